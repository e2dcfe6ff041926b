extends Button
## Appears while the grid is too large for undo or another safety net, and says which are off.

var _context: StudioContext
var _off := PackedStringArray()


func setup(context: StudioContext) -> void:
	_context = context
	context.grid.configured.connect(_refresh)
	context.grid.statistics_changed.connect(_refresh)
	pressed.connect(func() -> void: context.notices.warn(tooltip_text))


func _refresh() -> void:
	# A huge grid would keep the window waiting. Its statistics change when it has caught up.
	if _context.grid.has_pending_edits():
		return
	var off := _context.budgets.switched_off(_context.grid)
	if off == _off:
		return
	visible = not off.is_empty()
	tooltip_text = "Off, because the grid is too large: %s." % Wording.list(off)
	if off.size() > _off.size():
		_context.notices.warn(tooltip_text)
	_off = off
