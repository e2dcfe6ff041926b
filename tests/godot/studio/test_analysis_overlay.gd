extends "studio_case.gd"
## The census overlay in the window, for cells that live on the GPU.

const RENDERERS := ["mobile"]


func test_each_kind_gets_its_colour_until_the_overlay_is_off() -> void:
	time_limit = 240.0
	await choose(part("Backend"), "GPU")
	# This becomes a block only once the GPU has stepped it.
	given("2o$o!", 10, 10)
	given("3o!", 20, 10)
	grid.step(8)
	assert_eq(grid.get_active_backend(), LifeGrid.BACKEND_GPU)
	await press_key(KEY_A)
	var watch: CensusWatch = part("CensusWatch")
	await wait_for_census()
	assert_eq(watch.generation, 8)
	assert_eq(watch.census.get_object_at(Vector2i(11, 11)).name, "block")
	grid.update_views()
	var picture := await screenshot("census")
	var dead := grid.palette.dead_color
	var beside_block := picture.get_pixelv(at(9, 10))
	var beside_blinker := picture.get_pixelv(at(19, 10))
	assert_gt(beside_block.b - beside_block.r, dead.b - dead.r + 0.1, "blue")
	assert_gt(beside_blinker.r, beside_blinker.b + 0.1, "yellow")
	assert_near(picture.get_pixelv(at(15, 20)), dead, 0.06)
	await press_key(KEY_A)
	grid.update_views()
	assert_near((await screenshot()).get_pixelv(at(9, 10)), dead, 0.06)
