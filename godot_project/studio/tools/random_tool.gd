extends RectangleTool
## Fills a rectangle at random.


func _preview(rect: Rect2i) -> void:
	_context.overlay.show_rect(rect, Color(ADD_COLOR, 0.4))


func _fill(area: Rect2i) -> void:
	_context.grid.fill_random(area, _context.settings.read("tools/density"), randi())
