extends "addon_case.gd"
## Editing and reading cells, and patterns.

const RENDERERS := ["headless", "mobile"]


func before_each() -> void:
	prefers_gpu = true


func test_edits_cross_joined_edges_and_stop_at_walls() -> void:
	var grid := make_grid(Vector2i(10, 8))
	var edits := record(grid.edited)
	grid.fill_rect(Rect2i(1, 1, -2, -2), 1)
	assert_eq(live_cells(grid), [Vector2i(0, 0), Vector2i(9, 0), Vector2i(0, 7), Vector2i(9, 7)])
	assert_eq(grid.get_cells(Rect2i(8, 7, 3, 1)), PackedByteArray([0, 1, 1]))
	assert_eq(edits.size(), 1)
	assert_eq(grid.wrap_cell(Vector2i(-1, 9)), Vector2i(9, 1))
	grid.clear()
	grid.edges = LifeGrid.EDGES_REFLECTIVE
	grid.fill_rect(Rect2i(-1, -1, 2, 2), 1)
	assert_eq(live_cells(grid), [Vector2i(0, 0)])
	assert_eq(grid.wrap_cell(Vector2i(-1, 0)), NO_CELL)


func test_each_orientation_flies_its_own_way() -> void:
	var headings := {
		LifeGrid.ORIENTATION_IDENTITY: Vector2i(1, 1),
		LifeGrid.ORIENTATION_ROTATE_90: Vector2i(-1, 1),
		LifeGrid.ORIENTATION_ROTATE_180: Vector2i(-1, -1),
		LifeGrid.ORIENTATION_ROTATE_270: Vector2i(1, -1),
		LifeGrid.ORIENTATION_FLIP_X: Vector2i(-1, 1),
		LifeGrid.ORIENTATION_FLIP_Y: Vector2i(1, -1),
		LifeGrid.ORIENTATION_TRANSPOSE: Vector2i(1, 1),
		LifeGrid.ORIENTATION_ANTI_TRANSPOSE: Vector2i(-1, -1),
	}
	var grid := make_grid(Vector2i(20, 20))
	for orientation: int in headings:
		grid.clear()
		grid.stamp(glider(), Vector2i(8, 8), orientation)
		grid.step(4)
		var moved := Rect2i(Vector2i(8, 8) + headings[orientation], Vector2i(3, 3))
		assert_true(grid.copy(moved).has_same_cells(glider().oriented(orientation)))


func test_paste_replaces_and_stamp_adds() -> void:
	var grid := make_grid(Vector2i(3, 3))
	grid.fill_rect(whole(grid), 1)
	grid.stamp(glider(), Vector2i.ZERO)
	assert_eq(grid.get_population(), 9)
	grid.paste(glider(), Vector2i(2, 2))
	assert_eq(grid.get_population(), 5)


func test_bulk_access_keeps_every_state() -> void:
	var grid := make_grid(Vector2i(70, 5), {rule = "B2/S/4"})
	var states := PackedByteArray(range(12).map(func(index: int) -> int: return index % 4))
	assert_eq(grid.set_cells(Rect2i(68, 4, 4, 3), states), OK)
	assert_eq(grid.get_cells(Rect2i(-2, -1, 4, 3)), states)
	assert_eq(grid.get_cell(Vector2i(1, 1)), 3)
	assert_eq(grid.set_cells(Rect2i(0, 0, 5, 5), states), ERR_INVALID_PARAMETER)
	var pattern := LifePattern.from_cells(Vector2i(4, 3), states)
	assert_eq(LifePattern.from_text(pattern.to_text()).get_cells(), states)


func test_a_line_has_no_gaps() -> void:
	var grid := make_grid(Vector2i(50, 50))
	grid.fill_line(Vector2i(40, 45), Vector2i(70, 55), 1)
	assert_eq([grid.get_population(), grid.get_cell(Vector2i(20, 5))], [31, 1])


func test_a_pattern_reads_writes_and_reports() -> void:
	var pattern := LifePattern.from_text("#N Pair\n#O Us\n#C Two.\nx = 4, y = 2\nb2o!")
	assert_eq([pattern.pattern_name, pattern.author, pattern.comments], ["Pair", "Us", "Two."])
	assert_eq([pattern.get_size(), pattern.trimmed().get_size()], [Vector2i(4, 2), Vector2i(2, 1)])
	assert_contains(pattern.to_text("cells"), ".OO")
	assert_eq(LifePattern.from_text("xq4_153").get_population(), 5)
	assert_contains(LifePattern.from_text("x = 3, y = 1\n2o?o!").get_error_message(), "?")
	assert_eq(pattern.to_text("png"), "")
	assert_contains(pattern.get_error_message(), "not text")


func test_a_pattern_survives_as_a_resource() -> void:
	var pattern := glider()
	pattern.pattern_name = "Glider"
	pattern.rule = "HighLife"
	assert_eq(ResourceSaver.save(pattern, "user://glider.tres"), OK)
	var loaded: LifePattern = load("user://glider.tres")
	assert_true(loaded.has_same_cells(glider()))
	assert_eq([loaded.pattern_name, loaded.rule], ["Glider", "B36/S23"])


func test_thumbnails_enlarge_and_reduce() -> void:
	var palette := LifePalette.new()
	var image := glider().to_image(Vector2i(40, 32), palette)
	assert_eq(image.get_size(), Vector2i(30, 30))
	assert_near(image.get_pixel(15, 5), palette.alive_color, 0.01)
	assert_near(image.get_pixel(15, 15), palette.dead_color, 0.01)
	var sparse := LifePattern.from_text("x = 6400, y = 3200\no!").to_image(Vector2i(64, 64), null)
	assert_eq(sparse.get_size(), Vector2i(64, 32))
	assert_gt(sparse.get_pixel(0, 0).g, sparse.get_pixel(1, 0).g + 0.1)
