extends "studio_case.gd"
## Lending the grid, as to a lesson.


func borrow() -> void:
	await sweep([at(10, 10), at(12, 10)])
	assert_true(await context.loan.begin())
	grid.clear()
	grid.configure({"size": Vector2i(8, 8), "rule": "B2/S"})
	context.document.begin()
	await press_key(KEY_1)
	await press_key(KEY_UP)
	await click(at(3, 3))
	assert_eq(live(), [Vector2i(3, 3)])


func assert_own_work_is_back() -> void:
	assert_eq([grid.size, grid.rule, live()], [SIZE, "B3/S23", block(10, 10, 3, 1)])
	assert_eq([grid.generations_per_second, context.toolbox.current.action], [20, &"tool_draw"])


func test_the_grid_settings_and_undo_steps_come_back() -> void:
	await borrow()
	context.loan.end()
	assert_own_work_is_back()
	await press_key(KEY_Z | CTRL)
	assert_eq(live(), [])


func test_a_kill_meanwhile_loses_nothing() -> void:
	await borrow()
	await studio.get_node("%Autosave").save_now()
	await launch()
	assert_own_work_is_back()
