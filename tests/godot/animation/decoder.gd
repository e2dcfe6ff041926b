## Reads animations back with ImageMagick, which shares no code with our encoder.

## Whether it is installed. If not, the test is skipped, or in CI fails.
static func is_there(test: Node) -> bool:
	for folder in OS.get_environment("PATH").split(":"):
		if FileAccess.file_exists(folder.path_join("identify")):
			return true
	test.skip_outside_ci("ImageMagick is not installed")
	return false


## The frames as a viewer shows them.
static func frames_of(path: String) -> Array[Image]:
	var folder := DirAccess.create_temp("frames")
	var pattern := "PNG24:" + folder.get_current_dir().path_join("%04d.png")
	OS.execute("convert", [ProjectSettings.globalize_path(path), "-coalesce", pattern])
	return images_in(folder.get_current_dir())


## The files of a folder in the order of their names.
static func images_in(folder: String) -> Array[Image]:
	var images: Array[Image] = []
	for file in DirAccess.get_files_at(folder):
		images.append(Image.load_from_file(folder.path_join(file)))
	return images


## What `identify -verbose` says of the first frame.
static func facts_of(path: String) -> String:
	var output := []
	OS.execute("identify", ["-verbose", ProjectSettings.globalize_path(path) + "[0]"], output)
	return output[0]


## The cells whose middle pixel has this colour, sorted.
static func cells_in(image: Image, cell_size: int, color: Color) -> Array:
	var cells := []
	for x in image.get_width() / cell_size:
		for y in image.get_height() / cell_size:
			var pixel := image.get_pixelv(Vector2i(x, y) * cell_size + Vector2i.ONE * cell_size / 2)
			if pixel.to_html(false) == color.to_html(false):
				cells.append(Vector2i(x, y))
	return cells


## The mean and the greatest difference between two pictures' channels, out of 255.
static func difference(a: Image, b: Image) -> Dictionary:
	return a.compute_image_metrics(b, false)
