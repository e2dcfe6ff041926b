extends "../test_case.gd"
## The example scenes do what their scripts say.

const RENDERERS := ["gl_compatibility"]


func _open(example: String) -> Node:
	return add(load("res://examples/%s/%s.tscn" % [example, example]).instantiate())


func test_the_meshes_show_the_cells():
	var scene := _open("any_mesh")
	var grid: LifeGrid = scene.get_node("LifeGrid")
	await frames(3)
	await screenshot("example-any-mesh")
	grid.running = false
	var camera := get_viewport().get_camera_3d()
	var pictures := []
	for state in 2:
		grid.fill_rect(Rect2i(Vector2i.ZERO, grid.size), state)
		grid.update_views()
		pictures.append(await screenshot())
	for shape in scene.get_node("Shapes").get_children():
		var point := camera.unproject_position(shape.global_position)
		var dead: Color = pictures[0].get_pixelv(point)
		assert_gt(pictures[1].get_pixelv(point).v, dead.v + 0.3, shape.name)


func test_the_cave_follows_the_grid_and_the_button_digs_another():
	var scene := _open("cave")
	var grid: LifeGrid = scene.get_node("LifeGrid")
	var tiles: TileMapLayer = scene.get_node("TileMapLayer")
	await screenshot("example-cave")
	var first := tiles.tile_map_data
	await click(scene.get_node("NewCave"))
	assert_ne(tiles.tile_map_data, first)
	assert_eq(grid.edges, LifeGrid.EDGES_ALIVE)
	var floor_cells := tiles.get_used_cells_by_id(0, scene.FLOOR_TILE)
	assert_gt(floor_cells.size(), 0)
	assert_eq(floor_cells.size() + grid.get_population(), grid.size.x * grid.size.y)
	assert_true(floor_cells.all(func(cell): return grid.get_cell(cell) == 0))


func test_the_meadow_can_be_lost_and_then_won():
	var scene := _open("meadow")
	var grid: LifeGrid = scene.get_node("LifeGrid")
	var view: LifeView2D = scene.get_node("%LifeView2D")
	var status: Label = scene.get_node("%Status")
	await frames(2)
	assert_false(grid.running, "it waits for a seed")
	await click(view)
	assert_true(grid.running)
	grid.step(scene.generations_to_winter)
	await wait_until(func(): return "Winter" in status.text, "winter")

	await click(scene.get_node("Bar/Restart"))
	grid.generations_per_second = 0.01
	for x in [24, 72, 120]:
		for y in [19, 56]:
			await click(view.global_position + view.cell_to_point(Vector2(x + 0.5, y + 0.5)))
	assert_contains(status.text, "Seeds left: 0")
	for _day in scene.generations_to_winter:
		if grid.running:
			grid.step()
	await screenshot("example-meadow")
	assert_contains(status.text, "in bloom")
