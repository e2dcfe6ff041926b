extends "../test_case.gd"

const Decoder := preload("decoder.gd")
const PATH := "user://out/a.gif"

var grid: LifeGrid
var animation := LifeAnimation.new()


func before_each():
	DirAccess.make_dir_absolute(PATH.get_base_dir())
	grid = add(LifeGrid.new())
	grid.size = Vector2i(12, 12)
	grid.palette = LifePalette.new()
	grid.stamp(LifePattern.from_text("bo$2bo$3o!"), Vector2i(2, 2))


func _record() -> Dictionary:
	if assert_eq(animation.record(grid, PATH), OK, animation.get_error_message()):
		assert_eq(await animation.finished, OK, animation.get_error_message())
	return animation.get_result()


func _written() -> Array:
	var folder := DirAccess.open(PATH.get_base_dir())
	folder.include_hidden = true
	return Array(folder.get_files() + folder.get_directories())


func test_one_period_shows_the_grids_future_and_leaves_the_grid_alone():
	if not Decoder.is_there(self):
		return
	animation.one_period = true
	animation.generations_per_frame = 4
	animation.cell_size = 2
	var result := await _record()
	assert_eq([result.frames, result.period, result.seamless], [12, 48, true])
	assert_eq(grid.get_generation(), 0)
	var pictures := Decoder.frames_of(PATH)
	assert_eq(pictures.size(), 12)
	for picture in pictures:
		var cells := Array(grid.get_live_cells(Rect2i(Vector2i.ZERO, grid.size)))
		cells.sort()
		assert_eq(Decoder.cells_in(picture, 2, grid.palette.alive_color), cells)
		grid.step(4)


func test_lifespan_colours_loop_too():
	if not Decoder.is_there(self):
		return
	grid.clear()
	grid.fill_rect(Rect2i(1, 2, 3, 1), 1)
	grid.lifespan_colors = true
	animation.one_period = true
	animation.cell_size = 1
	assert_true((await _record()).seamless)
	var first := Decoder.frames_of(PATH)[0]
	assert_eq(Decoder.cells_in(first, 1, grid.palette.old_color), [Vector2i(2, 2)])
	assert_eq(Decoder.cells_in(first, 1, grid.palette.young_color).size(), 2)


func test_a_script_can_draw_the_frames_in_more_colours_than_a_gif_has():
	if not Decoder.is_there(self):
		return
	var drawn: Array[Image] = []
	var draw := func(_generation, phase):
		var image := Image.create_empty(64, 48, false, Image.FORMAT_RGB8)
		for x in 64:
			for y in 48:
				image.set_pixel(x, y, Color(x / 64.0, y / 48.0, phase))
		drawn.append(image)
		animation.add_frame(image)
	animation.frame_requested.connect(draw)
	var requests := record(animation.frame_requested)
	animation.image_size = Vector2i(64, 48)
	animation.frames = 3
	animation.one_period = true
	animation.generations_per_frame = 24
	await _record()
	assert_eq(requests, [[0, 0.0], [24, 0.25], [48, 0.5], [72, 0.75]], "two whole periods")
	var pictures := Decoder.frames_of(PATH)
	for frame in 4:
		assert_lt(Decoder.difference(pictures[frame], drawn[frame]).mean, 5.0)


func test_a_wrong_frame_or_cancelling_leaves_nothing():
	animation.keep_frames = true
	animation.frames = 1_000_000_000
	animation.record(grid, PATH)
	assert_eq(animation.record(grid, PATH), ERR_BUSY)
	await wait_until(func(): return animation.get_progress() > 0, "the first frames")
	animation.cancel()
	assert_eq(await animation.finished, ERR_SKIP)

	animation.image_size = Vector2i(8, 8)
	animation.record(grid, PATH)
	await animation.frame_requested
	animation.add_frame(Image.create_empty(9, 8, false, Image.FORMAT_RGB8))
	assert_ne(await animation.finished, OK)
	assert_contains(animation.get_error_message(), "8 x 8")
	assert_eq(_written(), [])


func test_bad_requests_are_refused_with_their_cause():
	for case in [
		["frames", 0, "at least one frame"],
		["frames_per_second", 60, "at most 50"],
		["cell_size", 1 << 40, "the limit is"],
		["image_size", Vector2i(70000, 2), "65535"],
		["image_size", Vector2i(-4, 2), "one pixel"],
	]:
		var bad := LifeAnimation.new()
		bad.set(case[0], case[1])
		assert_eq(bad.record(grid, PATH), ERR_INVALID_PARAMETER)
		assert_contains(bad.get_error_message(), case[2])
	assert_eq(animation.record(null, PATH), ERR_INVALID_PARAMETER)
	assert_eq(animation.check(grid, "user://a.avi"), ERR_INVALID_PARAMETER)
	animation.record(grid, "user://absent/a.gif")
	assert_eq(await animation.finished, ERR_FILE_CANT_WRITE)
	assert_contains(animation.get_error_message(), "absent/a.gif")
