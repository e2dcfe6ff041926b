extends "studio_case.gd"
## One piece of work from start to end, on the GPU back end.

const RENDERERS := ["mobile"]


func assert_on_gpu(cells: Array, generation: int, what: String) -> void:
	assert_eq([live(), grid.get_generation()], [cells, generation], what)
	assert_eq(
		[grid.get_active_backend(), part("Backend").text], [LifeGrid.BACKEND_GPU, "GPU"], what
	)


func test_tools_undo_the_timeline_and_saving_work_unchanged() -> void:
	var row := block(10, 10, 3, 1)
	var column := block(11, 9, 1, 3)
	await sweep([at(10, 10), at(12, 10)])
	await press_key(KEY_RIGHT)
	await choose(part("Backend"), "GPU")
	assert_on_gpu(column, 1, "switched")
	await press_key(KEY_RIGHT)
	assert_on_gpu(row, 2, "stepped")
	await press_key(KEY_LEFT)
	assert_on_gpu(column, 1, "stepped back")
	await press_key(KEY_1)
	await sweep([at(47, 31), at(48, 32)])
	var both := sorted(column + block(47, 31, 2, 2))
	assert_on_gpu(both, 1, "drawn across the seams")
	await press_key(KEY_Z | CTRL)
	assert_on_gpu(column, 1, "undone")
	await press_key(KEY_Y | CTRL)
	await press_key(KEY_F5)
	await press_key(KEY_PAGEDOWN)
	await press_key(KEY_F9)
	assert_on_gpu(both, 1, "a snapshot, after a resize")
	await press_key(KEY_SPACE)
	await wait_until(func(): return grid.get_generation() > 4, "it to run")
	await press_key(KEY_SPACE)
	await press_key(KEY_F4)
	await wait_until(func(): return statistic("Births") == "2", "statistics")
	await move_mouse(part("TopBar/Title"))
	grid.update_views()
	assert_near((await screenshot()).get_pixelv(at(11, 10)), grid.palette.alive_color, 0.06)
	var end := [live(), grid.get_generation()]
	await press_key(KEY_Q | CTRL)
	await wait_until(func(): return has_quit, "it to save and quit")
	await launch()
	assert_on_gpu(end[0], end[1], "after a restart")
