extends "../test_case.gd"

const GLIDER := "bo$2bo$3o!"
const R_PENTOMINO := "b2o$2o$bo!"
## It grows for ever, with no pattern to it.
const CHAOS := "x = 3, y = 3, rule = B23/S23\n2o$2bo$obo!"


func _pattern(text: String) -> LifePattern:
	return LifePattern.from_text(text)


func _grid(size: Vector2i, shapes := {}) -> LifeGrid:
	var grid: LifeGrid = add(LifeGrid.new())
	grid.size = size
	for place in shapes:
		grid.stamp(_pattern(shapes[place]), place)
	return grid


func _result(analysis: LifeAnalysis) -> Dictionary:
	assert_eq(analysis.wait(), OK, analysis.get_error_message())
	return analysis.get_result()


func _refusal(analysis: LifeAnalysis) -> String:
	assert_eq(analysis.wait(), ERR_INVALID_PARAMETER)
	assert_eq(analysis.get_result(), {})
	return analysis.get_error_message()


func test_it_finishes_once_in_a_later_frame():
	var analysis := LifeAnalysis.identify(_pattern(GLIDER))
	var emissions := record(analysis.finished)
	assert_false(analysis.is_finished())
	assert_eq(analysis.get_result(), {})
	assert_eq(await analysis.finished, OK)
	assert_eq(analysis.wait(), OK)
	await frames(2)
	assert_eq(emissions.size(), 1)
	assert_eq(analysis.get_progress(), 1.0)
	var found := analysis.get_result()
	assert_eq([found.kind, found.name, found.apgcode], ["spaceship", "glider", "xq4_153"])
	assert_eq([found.period, found.shift, found.lifespan], [4, Vector2i(1, 1), -1])
	assert_eq([found.speed, found.direction], ["c/4 diagonal", "south-east"])


func test_one_that_nobody_holds_can_be_awaited_and_is_then_freed():
	var weak: WeakRef = weakref(LifeAnalysis.identify(_pattern(R_PENTOMINO)))
	assert_eq(await weak.get_ref().finished, OK)
	await wait_until(func(): return weak.get_ref() == null)


func test_a_grid_is_taken_as_it_is_at_the_call():
	var grid := _grid(Vector2i(32, 32), {Vector2i(9, 9): R_PENTOMINO})
	var analysis := LifeAnalysis.identify(grid)
	grid.clear()
	grid.free()
	var found := _result(analysis)
	assert_eq([found.kind, found.lifespan, found.final_population], ["settles", 1103, 116])
	assert_eq([found.products[0].name, found.products[0].count], ["block", 8])


func test_a_search_reports_progress_and_can_be_cancelled():
	var analysis := LifeAnalysis.identify(_pattern(CHAOS), INF)
	await wait_until(func(): return analysis.get_progress() > 0)
	analysis.cancel()
	assert_eq(await analysis.finished, ERR_SKIP)
	assert_eq(analysis.get_result(), {})


func test_a_spent_budget_is_unknown():
	assert_eq(_result(LifeAnalysis.identify(_pattern(R_PENTOMINO), 60, 100)).kind, "unknown")
	var past := _result(LifeAnalysis.find_predecessor(_pattern(R_PENTOMINO), 0))
	assert_eq([past.verdict, past.parent], ["unknown", null])


func test_bad_requests_are_refused():
	assert_contains(_refusal(LifeAnalysis.identify(null)), "LifeGrid")
	assert_contains(_refusal(LifeAnalysis.census(self)), "LifeGrid")
	assert_contains(_refusal(LifeAnalysis.find_cycle(_pattern(GLIDER))), "both sides")
	var grid := _grid(Vector2i(256, 256))
	grid.fill_rect(Rect2i(0, 0, 256, 256), 1)
	assert_contains(_refusal(LifeAnalysis.find_predecessor(grid)), "20000. Select less")
	grid.rule = "B03/S23"
	assert_contains(_refusal(LifeAnalysis.identify(grid)), "B0")


func test_a_census_finds_objects_across_a_seam():
	var shapes := {Vector2i(-1, 5): "2o$2o!", Vector2i(2, 5): "2o$2o!", Vector2i(20, 20): GLIDER}
	var grid := _grid(Vector2i(40, 32), shapes)
	grid.step(4)
	var census := LifeAnalysis.census(grid)
	var found := _result(census)
	assert_eq(found.generation, 4)
	var counts: Array = found.objects.map(func(sort): return [sort.label, sort.count])
	assert_eq(counts, [["block", 2], ["glider", 1]])
	assert_eq(census.get_object_at(Vector2i(39, 6)), census.get_object_at(Vector2i(0, 5)))
	assert_eq(census.get_object_at(Vector2i(20, 20)), {})
	var glider := census.get_object_at(Vector2i(20, 20), 2)
	assert_eq([glider.rect, glider.shift], [Rect2i(21, 21, 3, 3), Vector2i(1, 1)])
	assert_eq(census.get_object(1, 0), glider)
	assert_eq([census.get_object(1, 1), census.get_object(-1, 0)], [{}, {}])
	var tint := census.get_tint()
	assert_eq(tint.get_size(), grid.size)
	assert_eq(Color(tint.get_pixel(22, 22), 1), glider.color)
	assert_eq(Color(tint.get_pixel(38, 5), 1), found.objects[0].color)
	assert_eq(tint.get_pixel(10, 10).a, 0.0)


func test_a_glider_comes_round_the_torus():
	var grid := _grid(Vector2i(48, 32), {Vector2i.ZERO: GLIDER})
	var expected := {"found": true, "start": 0, "period": 384, "died": false}
	assert_eq(_result(LifeAnalysis.find_cycle(grid)), expected)
	assert_eq(_result(LifeAnalysis.find_cycle(grid.snapshot())), expected)
	assert_false(_result(LifeAnalysis.find_cycle(grid, 60, 100)).found)
	var from_a_file := _pattern("x = 3, y = 3, rule = B3/S23:T48,32\n" + GLIDER)
	assert_eq(_result(LifeAnalysis.find_cycle(from_a_file)), expected)


func test_a_parent_steps_to_its_child():
	var grid := _grid(Vector2i(24, 24), {Vector2i(10, 10): R_PENTOMINO})
	var child := grid.snapshot()
	grid.load_pattern(_result(LifeAnalysis.find_predecessor(grid)).parent)
	grid.step()
	assert_true(grid.snapshot().has_same_cells(child))

	var on_plane := _result(LifeAnalysis.find_predecessor(_pattern(R_PENTOMINO)))
	grid.clear()
	grid.stamp(on_plane.parent, Vector2i(10, 10) + on_plane.top_left)
	grid.step()
	assert_true(grid.snapshot().has_same_cells(child))


func test_a_file_that_states_its_grid_is_asked_about_that_grid():
	# In one row between dead edges a cell has at most two neighbours, so only survivors are alive.
	var row := _pattern("x = 3, y = 1, rule = B3/S23:P9,1\nobo!")
	assert_eq(_result(LifeAnalysis.find_predecessor(row)).verdict, "garden-of-eden")
	assert_eq(_result(LifeAnalysis.find_predecessor(row.trimmed())).verdict, "has-predecessor")
