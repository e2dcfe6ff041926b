extends MenuButton
## Shows which back end steps the grid, and lets the user choose.

const SETTING := "world/backend"
const NAMES: Dictionary[int, String] = {
	LifeGrid.BACKEND_AUTO: "Automatic",
	LifeGrid.BACKEND_CPU: "CPU",
	LifeGrid.BACKEND_GPU: "GPU",
}

var _context: StudioContext


func setup(context: StudioContext) -> void:
	_context = context
	for backend: int in NAMES:
		get_popup().add_radio_check_item(NAMES[backend], backend)
	get_popup().id_pressed.connect(_choose)
	get_popup().about_to_popup.connect(_open_upwards)
	context.actions.handle(&"next_backend", _choose_next)
	context.actions.bindings.changed.connect(_refresh)
	context.grid.configured.connect(_refresh)
	context.settings.watch(SETTING, _apply)


# Pushed up by the window's edge, the menu would lie under the pointer, and the click would choose.
func _open_upwards() -> void:
	var menu := get_popup()
	menu.position = Vector2i(
		global_position + Vector2(size.x, 0) - menu.get_contents_minimum_size()
	)


func _choose_next() -> void:
	_choose((_context.grid.backend + 1) % NAMES.size())


func _choose(backend: int) -> void:
	_context.settings.write(SETTING, backend)
	var active := _context.grid.get_active_backend()
	if backend == LifeGrid.BACKEND_GPU and active != backend:
		_context.notices.warn(_context.grid.get_backend_message())
	else:
		var names := [NAMES[backend], NAMES[active]]
		_context.notices.tell("Back end: %s. The %s steps the grid." % names, &"backend")


func _apply(backend: int) -> void:
	_context.grid.backend = backend
	_refresh()


func _refresh() -> void:
	var grid := _context.grid
	text = NAMES[grid.get_active_backend()]
	tooltip_text = "The %s steps the grid.\n%s" % [text, _context.actions.tooltip(&"next_backend")]
	for backend: int in NAMES:
		get_popup().set_item_checked(get_popup().get_item_index(backend), backend == grid.backend)
