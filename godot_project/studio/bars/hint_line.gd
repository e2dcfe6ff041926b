extends Label
## One line under the stage on what the mouse does now.

var _context: StudioContext


func setup(context: StudioContext) -> void:
	_context = context
	context.toolbox.tool_changed.connect(_refresh)
	context.stage.torus_view.visibility_changed.connect(_refresh)


func _refresh() -> void:
	var move := "turn" if _context.stage.torus_view.visible else "pan"
	text = "%s   ·   Right-drag to %s, scroll to zoom" % [_context.toolbox.current.hint, move]
