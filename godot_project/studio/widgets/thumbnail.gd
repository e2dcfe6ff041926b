class_name Thumbnail
## Small pictures of patterns.

const BORDER := 0.1


## The pattern's live cells, in the middle of a picture of exactly `size` pixels.
static func of(pattern: LifePattern, size: Vector2i, palette: LifePalette) -> Texture2D:
	var picture := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	picture.fill(palette.dead_color)
	if pattern.get_population() > 0:
		var cells := _fitted(pattern.trimmed(), Vector2(size) * (1 - 2 * BORDER), palette)
		cells.convert(Image.FORMAT_RGBA8)
		var whole := Rect2i(Vector2i.ZERO, cells.get_size())
		picture.blit_rect(cells, whole, (size - whole.size) / 2)
	return ImageTexture.create_from_image(picture)


static func _fitted(pattern: LifePattern, room: Vector2, palette: LifePalette) -> Image:
	var cells := pattern.to_image(Vector2i(room), palette)
	var factor := minf(room.x / cells.get_width(), room.y / cells.get_height())
	if factor < 1.2:
		return cells
	# Cells are scaled only by whole factors, so this one is drawn too large, and then reduced.
	var size := Vector2i(cells.get_size() * factor).maxi(1)
	cells = pattern.to_image(Vector2i(room * 2), palette)
	cells.resize(size.x, size.y, Image.INTERPOLATE_BILINEAR)
	return cells
