extends "addon_case.gd"
## Snapshots, files and tasks.

const RENDERERS := ["headless", "mobile"]


func before_each() -> void:
	prefers_gpu = true


func soup() -> LifeGrid:
	var grid := make_grid(Vector2i(9, 9), {rule = "B2/S34/5:T97,41+3", start_density = 0.4})
	grid.step(6)
	return grid


func assert_same_grid(grid: LifeGrid, other: LifeGrid) -> void:
	for property: String in ["size", "rule", "edges", "edge_shift"]:
		assert_eq(grid.get(property), other.get(property), property)
	assert_eq(grid.get_generation(), other.get_generation())
	assert_true(same_cells(grid, other))


func test_a_snapshot_restores_everything() -> void:
	var grid := soup()
	var estimate := grid.estimate_snapshot_size()
	var snapshot := grid.snapshot()
	assert_true(snapshot.get_byte_size() <= estimate and estimate < 2 * snapshot.get_byte_size())
	grid.configure({rule = "Life", size = Vector2i(5, 5), edges = LifeGrid.EDGES_ALIVE})
	grid.step(3)
	assert_eq(grid.load_pattern(snapshot), OK)
	assert_same_grid(grid, soup())


func test_a_saved_grid_loads_as_it_was() -> void:
	var grid := soup()
	grid.pattern_info = {name = "Soup", comments = "One\nTwo"}
	for path: String in ["user://soup.rle", "user://soup.mc.gz"]:
		assert_eq(grid.save_file(path), OK, grid.get_error_message())
		var other := make_grid(Vector2i(4, 4))
		assert_eq(other.load_file(path), OK, other.get_error_message())
		assert_same_grid(other, grid)
		assert_eq(other.pattern_info, {name = "Soup", author = "", comments = "One\nTwo"})
	assert_eq(grid.save_file("user://soup.cells"), OK)
	assert_contains(grid.get_notes()[0], "rule")


func test_a_failure_names_the_file_and_changes_nothing() -> void:
	var grid := soup()
	assert_eq(grid.load_file("user://absent.rle"), ERR_FILE_NOT_FOUND)
	assert_contains(grid.get_error_message(), "absent.rle")
	for text: String in ["x = 3, y = 1\n2o?!", "x = 1, y = 1, rule = B3/S23:T999999,999999\no!"]:
		assert_ne(grid.load_file(write_text("user://bad.rle", text)), OK)
		assert_contains(grid.get_error_message(), "bad.rle")
	assert_ne(grid.load_file("user://"), OK)
	assert_eq(grid.save_file("user://absent/soup.rle"), ERR_FILE_CANT_WRITE)
	assert_eq(grid.save_file("user://soup.doc"), ERR_FILE_UNRECOGNIZED)
	assert_same_grid(grid, soup())


func test_an_unbounded_pattern_keeps_the_size_and_reports_the_edge() -> void:
	var grid := make_grid(Vector2i(20, 12))
	assert_eq(grid.load_file(write_text("user://glider.rle", GLIDER)), OK)
	assert_eq([grid.size, grid.has_reached_edge()], [Vector2i(20, 12), false])
	var before := grid.snapshot()
	grid.step(48)
	assert_true(grid.has_reached_edge())
	var after := grid.snapshot()
	grid.load_pattern(before)
	assert_false(grid.has_reached_edge())
	grid.step(48)
	assert_true(grid.has_reached_edge())
	grid.load_pattern(after)
	assert_true(grid.has_reached_edge())
	grid.load_pattern(LifePattern.from_text("300o!"))
	assert_gt(grid.size.x, 300)
	assert_eq([grid.get_population(), grid.has_reached_edge()], [300, false])


func test_gollys_acorn_ends_with_its_published_population() -> void:
	var path := golly_path("Life/Methuselahs/acorn.lif")
	if not path:
		return
	var grid: LifeGrid = add(LifeGrid.new())
	grid.size = Vector2i(4096, 4096)
	assert_eq(grid.load_file(path), OK)
	assert_eq(grid.get_population(), 7)
	grid.step(5206)
	assert_eq(grid.get_population(), 633)


func test_the_gosper_gun_fires() -> void:
	var path := shared_path("patterns/lifewiki-2021/gosperglidergun.rle")
	if not path:
		return
	var grid: LifeGrid = add(LifeGrid.new())
	assert_eq(grid.load_file(path), OK)
	grid.step(30 * 28)
	assert_eq(grid.get_population(), 36 + 5 * 28)
	assert_eq(grid.get_used_rect().position.x, 0, "a glider has crossed the second seam")


func test_tasks_save_the_grid_as_it_was_at_the_call() -> void:
	var grid := soup()
	var task := grid.save_file_async("user://soup.rle")
	grid.clear()
	assert_eq(await task.finished, OK)
	task = grid.load_file_async("user://soup.rle")
	assert_eq(grid.get_population(), 0)
	get_tree().paused = true
	assert_eq(await task.finished, OK)
	get_tree().paused = false
	assert_eq(task.get_progress(), 1.0)
	assert_same_grid(grid, soup())


func test_a_cancelled_or_failed_load_changes_nothing() -> void:
	var grid := soup()
	var task := grid.load_file_async(write_text("user://glider.rle", GLIDER))
	task.cancel()
	assert_eq(await task.finished, ERR_SKIP)
	task = grid.load_file_async("user://absent.rle")
	assert_eq(task.wait(), ERR_FILE_NOT_FOUND)
	assert_contains(task.get_error_message(), "absent.rle")
	assert_same_grid(grid, soup())


func test_a_save_outlives_its_grid() -> void:
	var grid := soup()
	var task := grid.save_file_async("user://soup.rle")
	grid.free()
	assert_eq(task.wait(), OK)
	assert_eq(LifePattern.from_file("user://soup.rle").get_population(), soup().get_population())


func test_a_task_finishes_wherever_its_grid_is() -> void:
	var grid := soup()
	remove_child(grid)
	var saved := record(grid.save_file_async("user://soup.rle").finished)
	await wait_until(func() -> bool: return saved == [[OK]], "a save outside the tree")
	var loaded := record(grid.load_file_async("user://soup.rle").finished)
	saved = record(grid.save_file_async("user://other.rle").finished)
	grid.free()
	await wait_until(func() -> bool: return saved.size() + loaded.size() == 2, "both tasks")
	assert_eq([loaded, saved], [[[ERR_SKIP]], [[OK]]])


func test_a_slow_save_does_not_replace_a_later_one() -> void:
	var grid := make_grid(Vector2i(2048, 2048), {start_density = 0.5})
	var slow := grid.save_file_async("user://both.rle")
	assert_eq(glider().save_file("user://both.rle"), OK)
	assert_eq(slow.wait(), OK)
	assert_eq(LifePattern.from_file("user://both.rle").get_population(), 5)
	assert_eq(DirAccess.get_files_at("user://"), PackedStringArray(["both.rle"]))


func test_a_stored_pattern_with_no_rule_takes_the_grids() -> void:
	assert_eq(ResourceSaver.save(LifePattern.from_text(".O\n..O\nOOO"), "user://plain.tres"), OK)
	var stored: LifePattern = ResourceLoader.load("user://plain.tres")
	assert_eq([stored.rule, stored.comments, stored.get_notes().size()], ["", "", 0])
	var grid := make_grid(Vector2i(9, 9), {rule = "B36/S23"})
	assert_eq(grid.load_pattern(stored), OK)
	assert_eq([grid.rule, grid.get_population()], ["B36/S23", 5])
	stored.text = stored.text.replace("B3/S23", "B2/S")
	assert_eq(stored.rule, "B2/S", "a rule typed into the text")
	assert_eq(glider().duplicate().rule, "B3/S23")


func test_a_files_content_is_a_seed() -> void:
	var grids := [soup(), soup(), soup()]
	assert_eq(grids[0].fill_from_file(write_text("user://a.bin", "same")), OK)
	assert_eq(await grids[1].fill_from_file_async(write_text("user://b.bin", "same")).finished, OK)
	grids[2].fill_from_file(write_text("user://c.bin", "other"))
	assert_same_grid(grids[0], grids[1])
	assert_false(same_cells(grids[0], grids[2]))
	assert_near(grids[0].get_population(), 97 * 41 / 2.0, 200)
