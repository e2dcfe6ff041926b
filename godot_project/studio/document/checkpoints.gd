extends Node
## The two moments that one key returns to: the starting pattern, and the quick snapshot.

var _context: StudioContext
var _snapshot: GridState


func setup(context: StudioContext) -> void:
	_context = context
	context.actions.handle(&"reset", _reset)
	context.actions.handle(&"save_snapshot", _save_snapshot)
	context.actions.handle(&"restore_snapshot", _restore_snapshot)


func _reset() -> void:
	var document := _context.document
	if document.start:
		_context.playback.playing = false
		document.revisit("Reset", _load_start)
	elif document.path:
		_context.files.open(document.path)
	else:
		_context.notices.tell("Reset is off: the starting pattern was too large to keep.")


# The rule, size and edges stay, so that one pattern can be tried in several worlds.
func _load_start() -> Error:
	var grid := _context.grid
	var info := grid.pattern_info
	var world := {}
	for property: String in ["size", "rule", "edges", "edge_shift", "twist_axis"]:
		world[property] = grid.get(property)
	var error := grid.load_pattern(_context.document.start) as Error
	if error == OK:
		grid.pattern_info = info
		if grid.configure(world) != OK:
			_context.notices.warn(grid.get_error_message())
	return error


func _save_snapshot() -> void:
	var state := _context.document.capture(Budgets.Net.SNAPSHOTS)
	if state == null:
		_context.notices.warn("Snapshots are off: this grid is too large for them.")
		return
	_snapshot = state
	var generation := Wording.number(state.cells.get_generation())
	_context.notices.tell("Took a snapshot at generation %s." % generation, &"snapshot")


func _restore_snapshot() -> void:
	if _snapshot:
		_context.document.revisit("Restore the snapshot", _context.document.restore.bind(_snapshot))
	else:
		var how := _context.actions.tooltip(&"save_snapshot", "Take one first")
		_context.notices.tell("There is no snapshot yet. " + how, &"snapshot")
