class_name Colours
extends Node
## Gives the grid its palette: one of the schemes, or the user's own, with or without lifespans.

## The palette or the list of schemes changed.
signal changed

const CUSTOM := "Custom"
## The slot of the grid lines' colour. Other slots are states.
const GRID_LINES := -1

## The settings store their names, so never change one.
@export var schemes: Array[LifePalette] = []

var _context: StudioContext
var _settings: Settings


func setup(context: StudioContext) -> void:
	_context = context
	_settings = context.settings
	context.actions.handle(&"next_scheme", _step.bind(1))
	context.actions.handle(&"previous_scheme", _step.bind(-1))
	context.actions.handle_switch(&"toggle_lifespan", "colours/lifespan")
	context.actions.triggered.connect(_on_action_triggered)
	context.grid.configured.connect(_apply)
	_settings.watch("colours/scheme", _apply.unbind(1))
	_settings.watch("colours/custom", _apply.unbind(1))
	_settings.watch("colours/lifespan", _apply.unbind(1))


## The schemes' names, and last the user's own if there is one.
func names() -> PackedStringArray:
	var all := PackedStringArray()
	for scheme: LifePalette in schemes:
		all.append(scheme.resource_name)
	if _settings.read("colours/custom"):
		all.append(CUSTOM)
	return all


## The position in [method names] of the scheme in use.
func current() -> int:
	return maxi(0, names().find(_settings.read("colours/scheme")))


func choose(index: int) -> void:
	_settings.write("colours/scheme", names()[index])


func color_of(slot: int) -> Color:
	var grid := _context.grid
	if slot == GRID_LINES:
		return grid.palette.grid_line_color
	return grid.palette.get_state_color(slot, grid.get_state_count())


## Makes the user's own scheme from the one in use, with one colour changed.
func set_color(slot: int, color: Color) -> void:
	var custom: Dictionary = _settings.read("colours/custom")
	if current() < schemes.size():
		custom = {"base": names()[current()]}
	custom[_key_of(slot)] = color.to_html()
	_settings.write("colours/custom", custom)
	_settings.write("colours/scheme", CUSTOM)


func _step(direction: int) -> void:
	choose(posmod(current() + direction, names().size()))
	var news := "Colours: " + names()[current()]
	if _context.grid.lifespan_colors:
		news += ". Lifespan colours are on, and override it."
	_context.notices.tell(news, &"colours")


func _apply() -> void:
	var grid := _context.grid
	grid.palette = schemes[current()] if current() < schemes.size() else _custom_palette()
	grid.lifespan_colors = (
		_settings.read("colours/lifespan") and _context.budgets.allows_lifespan(grid)
	)
	changed.emit()


func _custom_palette() -> LifePalette:
	var custom: Dictionary = _settings.read("colours/custom")
	var base := clampi(names().find(str(custom.get("base"))), 0, schemes.size() - 1)
	var palette: LifePalette = schemes[base].duplicate()
	var pick := func(slot: int, otherwise: Color) -> Color:
		return Color.from_string(str(custom.get(_key_of(slot))), otherwise)
	palette.grid_line_color = pick.call(GRID_LINES, palette.grid_line_color)
	palette.dead_color = pick.call(0, palette.dead_color)
	palette.alive_color = pick.call(1, palette.alive_color)
	var count := _context.grid.get_state_count()
	var later_states := PackedColorArray()
	for state: int in range(2, count):
		later_states.append(pick.call(state, palette.get_state_color(state, count)))
	palette.state_colors = later_states
	return palette


func _on_action_triggered(action: StringName) -> void:
	if action == &"toggle_lifespan" and not _context.budgets.allows_lifespan(_context.grid):
		_context.notices.warn("Lifespan colours are off: this grid is too large for them.")


static func _key_of(slot: int) -> String:
	return "grid_lines" if slot == GRID_LINES else "state_%d" % slot
