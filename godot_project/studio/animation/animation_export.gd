class_name AnimationExport
extends Node
## Turns the settings under "animation/" into a file. The open grid is only read.

## An export has ended, for whatever reason.
signal finished

const GRID := "grid"
const SELECTION := "selection"
const TORUS := "torus"
const TORUS_FILM := preload("torus_film.tscn")
const TORUS_ASPECT := 1.6

var _context: StudioContext
var _settings: Settings


func setup(context: StudioContext) -> void:
	_context = context
	_settings = context.settings


## What would be shown. With nothing selected, that is the whole grid.
func subject() -> String:
	var chosen: String = _settings.read("animation/subject")
	if chosen == TORUS or chosen == SELECTION and _context.document.selection.has_area():
		return chosen
	return GRID


func extension() -> String:
	return "png" if _settings.read("animation/format") == "apng" else "gif"


## An animation as the settings describe it, not yet begun.
func plan() -> LifeAnimation:
	var animation := LifeAnimation.new()
	animation.frames = _settings.read("animation/frames")
	animation.generations_per_frame = _settings.read("animation/generations_per_frame")
	animation.frames_per_second = _settings.read("animation/frames_per_second")
	animation.looping = _settings.read("animation/looping")
	animation.one_period = animation.looping and _settings.read("animation/one_period")
	animation.cell_size = _settings.read("animation/cell_size")
	animation.grid_lines = _settings.read("animation/grid_lines")
	animation.keep_frames = _settings.read("animation/keep_frames")
	animation.palette = _context.grid.palette
	for scheme: LifePalette in _context.colours.schemes:
		if scheme.resource_name == _settings.read("animation/scheme"):
			animation.palette = scheme
	if subject() == SELECTION:
		animation.area = _context.document.selection
	elif subject() == TORUS:
		var width: int = _settings.read("animation/torus_width")
		animation.image_size = Vector2i(width, roundi(width / TORUS_ASPECT))
	return animation


## Writes the animation to `path`. With a `soup_file`, it starts from a soup of that file's content.
func export_to(path: String, soup_file := "") -> void:
	var animation := plan()
	var is_torus := subject() == TORUS
	var source := _context.grid
	if is_torus or soup_file:
		source = await _make_copy(animation.palette, soup_file)
	if source:
		var film: TorusFilm = TORUS_FILM.instantiate() if is_torus else null
		if film:
			add_child(film)
			film.serve(animation, source, _context.stage.torus_view)
			if path.get_extension().to_lower() == "gif":
				film.leave_out_halo()
		await _record(animation, source, path)
		if film:
			await film.close()
		if source != _context.grid:
			source.queue_free()
	finished.emit()


func _record(animation: LifeAnimation, source: LifeGrid, path: String) -> void:
	var notices := _context.notices
	var error: int = animation.record(source, path)
	if error == OK:
		error = await notices.track(animation, "Making " + path.get_file())
	if error == OK:
		var result := animation.get_result()
		var count := Wording.counted(result.frames, "frame")
		var lines := PackedStringArray(["Saved %s: %s." % [path, count]])
		if result.frames_folder:
			lines.append("The frames are in %s." % result.frames_folder)
		notices.tell("\n".join(lines + animation.get_notes()))
	elif error != ERR_SKIP:
		notices.warn("Could not make the animation: %s." % animation.get_error_message())


## A grid like the open one that can be stepped or refilled, or null.
func _make_copy(palette: LifePalette, soup_file: String) -> LifeGrid:
	var original := _context.grid
	if not _context.budgets.allows(Budgets.Net.SNAPSHOTS, original):
		_context.notices.warn("This grid is too large to be copied for such an animation.")
		return null
	var copy := LifeGrid.new()
	copy.backend = LifeGrid.BACKEND_CPU
	copy.palette = palette
	copy.start_seed = original.start_seed
	copy.disturbance_rate = original.disturbance_rate
	add_child(copy)
	var is_ready := copy.load_pattern(original.snapshot()) == OK
	copy.lifespan_colors = original.lifespan_colors
	if not is_ready:
		_context.notices.warn(copy.get_error_message())
	elif soup_file:
		var task := copy.fill_from_file_async(soup_file, _settings.read("world/soup_density"))
		is_ready = await _context.notices.report(task, "Reading " + soup_file.get_file())
	if is_ready:
		return copy
	copy.queue_free()
	return null
