class_name Thumbnail
## Small pictures of patterns.

const BORDER := 0.1


## The pattern's live cells, in the middle of a picture of exactly `size` pixels.
static func of(pattern: LifePattern, size: Vector2i, palette: LifePalette) -> Texture2D:
	var picture := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	picture.fill(palette.dead_color)
	if pattern.get_population() > 0:
		var room := Vector2(size) * (1 - 2 * BORDER)
		# Drawn large and then reduced, because cells are only enlarged by whole factors.
		var cells := pattern.trimmed().to_image(Vector2i(room * 3), palette)
		var factor := minf(room.x / cells.get_width(), room.y / cells.get_height())
		var fitted := Vector2i(cells.get_size() * factor).maxi(1)
		cells.resize(fitted.x, fitted.y, Image.INTERPOLATE_TRILINEAR)
		cells.convert(Image.FORMAT_RGBA8)
		var whole := Rect2i(Vector2i.ZERO, cells.get_size())
		picture.blit_rect(cells, whole, (size - whole.size) / 2)
	return ImageTexture.create_from_image(picture)
