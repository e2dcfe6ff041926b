extends ActionButton
## A tool's button, with its key in the corner.

const KEY_SIZE := 9


func _draw() -> void:
	var key := _actions.bindings.key_text(action) if _actions else ""
	if key.length() == 1:
		var corner := Vector2(0, size.y - 2)
		var color := get_theme_color(&"muted", &"Studio")
		var font := get_theme_default_font()
		draw_string(font, corner, key, HORIZONTAL_ALIGNMENT_RIGHT, size.x - 1, KEY_SIZE, color)
