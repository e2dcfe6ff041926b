class_name Disturbances
extends Node
## Revives random cells after each generation, at the rate that the settings give.

const ON := "world/disturbances"
const RATE := "world/disturbances_per_million"

var _context: StudioContext
var _grid: LifeGrid


func setup(context: StudioContext) -> void:
	_context = context
	_grid = context.grid
	context.actions.handle_switch(&"toggle_disturbances", ON)
	context.actions.handle(&"more_disturbances", _scale.bind(2.0))
	context.actions.handle(&"fewer_disturbances", _scale.bind(0.5))
	context.settings.watch(ON, _apply.unbind(1))
	context.settings.watch(RATE, _apply.unbind(1))


func _scale(factor: float) -> void:
	var settings := _context.settings
	settings.write(RATE, roundf(settings.read(RATE) * factor))
	settings.write(ON, true)
	var news := "Disturbances revive %s cells in a million." % Wording.number(settings.read(RATE))
	_context.notices.tell(news, &"world")


func _apply() -> void:
	var on: bool = _context.settings.read(ON)
	var rate: float = _context.settings.read(RATE) / 1e6 if on else 0.0
	if rate != _grid.disturbance_rate:
		_context.playback.hold()
		_grid.disturbance_rate = rate
		_context.timeline.mark()
		_context.playback.release()
