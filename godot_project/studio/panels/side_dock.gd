class_name SideDock
extends HBoxContainer
## A button for each [SidePanel] under `Pages`, and room for one of them at a time.

const SETTING := "window/panel"
## Not preloaded: its script names the context, which names this dock, and that cycle fails to load.
const BUTTON := "res://studio/panels/dock_button.tscn"

var _context: StudioContext

@onready var _pages: Control = %Pages
@onready var _scroll: ScrollContainer = %Scroll


func setup(context: StudioContext) -> void:
	_context = context
	for page: SidePanel in _pages.get_children():
		context.actions.handle(page.action, _toggle.bind(page))
		var button: ActionButton = (load(BUTTON) as PackedScene).instantiate()
		button.action = page.action
		%Buttons.add_child(button)
		button.setup(context)
	(%Close as Button).pressed.connect(close)
	# The pages are set up after this.
	context.settings.watch.call_deferred(SETTING, _show)


func open(page: SidePanel) -> void:
	_context.settings.write(SETTING, page.action)


## Opens the page that holds `section`, scrolled to it.
func reveal(section: Control) -> void:
	for page: SidePanel in _pages.get_children():
		if page.is_ancestor_of(section):
			open(page)
	# The section's size is known once its containers have been laid out.
	var delay := create_tween().tween_interval(0.05)
	delay.finished.connect(_scroll.ensure_control_visible.bind(section))


func close() -> void:
	_context.settings.write(SETTING, "")


func _toggle(page: SidePanel) -> void:
	if page.visible:
		close()
	else:
		open(page)


func _show(action: StringName) -> void:
	var drawer: Control = %Drawer
	var any := false
	for page: SidePanel in _pages.get_children():
		page.visible = page.action == action
		_context.actions.set_checked(page.action, page.visible)
		if page.visible:
			any = true
			(%Title as Label).text = ActionTable.label(action)
	drawer.visible = any
	_scroll.scroll_vertical = 0
