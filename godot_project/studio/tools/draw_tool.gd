extends StudioTool
## Draws or erases freehand. The stroke lands whole when the button is let go, so that a running
## grid does not eat its beginning.

## The ends of each straight piece, in pairs.
var _segments: Array[Vector2i] = []
var _erasing := false
## The stroke's cells as Life 1.06 text, which costs no more than the stroke however wide it is.
var _listing := ""
var _top_left := Vector2i.ZERO
var _preview_is_stale := false


func begin(cell: Vector2i, alternate: bool) -> void:
	_erasing = alternate
	_segments = []
	_listing = "#Life 1.06\n"
	_top_left = cell
	drag(cell, false)


func drag(cell: Vector2i, joined: bool) -> void:
	var from := _segments[-1] if joined else cell
	if joined and from == cell:
		return
	_segments.append_array([from, cell])
	_top_left = _top_left.min(cell)
	for passed: Vector2i in Geometry2D.bresenham_line(from, cell):
		_listing += "%d %d\n" % [passed.x, passed.y]
	if not _preview_is_stale:
		_preview_is_stale = true
		_preview.call_deferred()


func finish() -> void:
	_preview_is_stale = false
	var state := 0 if _erasing else 1
	_context.document.edit("Erase" if _erasing else "Draw", _apply.bind(_segments, state))


func cancel() -> void:
	_preview_is_stale = false


func _preview() -> void:
	if _preview_is_stale:
		_preview_is_stale = false
		var color := REMOVE_COLOR if _erasing else ADD_COLOR
		_context.overlay.show_pattern(LifePattern.from_text(_listing), _top_left, color)


func _apply(segments: Array[Vector2i], state: int) -> void:
	for index: int in range(0, segments.size(), 2):
		_context.grid.fill_line(segments[index], segments[index + 1], state)
