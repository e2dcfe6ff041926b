extends "addon_case.gd"
## How the nodes behave in somebody else's scene.

const READY_SCENE := "res://addons/torus_life/living_torus.tscn"


func until_stepped(grid: LifeGrid) -> void:
	var start := grid.get_generation()
	await wait_until(func() -> bool: return grid.get_generation() > start, "a generation")


func test_the_ready_scene_loads_on_a_thread_and_lives() -> void:
	ResourceLoader.load_threaded_request(READY_SCENE)
	var scene: PackedScene = ResourceLoader.load_threaded_get(READY_SCENE)
	var thread := Thread.new()
	thread.start(scene.instantiate)
	var torus: LifeTorus3D = add(thread.wait_to_finish())
	await until_stepped(torus.grid)
	assert_gt(torus.grid.get_population(), 1000)
	assert_true(torus.mesh is TorusMesh)


func test_a_saved_scene_holds_nothing_generated() -> void:
	var torus: LifeTorus3D = add(load(READY_SCENE).instantiate())
	torus.grid.pattern = glider()
	torus.grid.palette = LifePalette.new()
	var flat := LifeView2D.new()
	flat.grid = torus.grid
	torus.add_child(flat)
	flat.owner = torus
	await frames(3)
	var scene := PackedScene.new()
	scene.pack(torus)
	assert_eq(ResourceSaver.save(scene, "user://saved.tscn"), OK)
	var text := FileAccess.get_file_as_string("user://saved.tscn")
	for word: String in ["Image", "Shader", 'Mesh"', "mesh =", "zoom"]:
		assert_false(word in text, word)
	ResourceLoader.load_threaded_request("user://saved.tscn")
	var copy: LifeTorus3D = add(ResourceLoader.load_threaded_get("user://saved.tscn").instantiate())
	assert_eq(copy.grid.get_population(), 5)


func test_a_duplicate_runs_on_its_own() -> void:
	var torus: LifeTorus3D = add(load(READY_SCENE).instantiate())
	await until_stepped(torus.grid)
	var copy: LifeTorus3D = add(torus.duplicate())
	assert_true(copy.grid != torus.grid and copy.mesh != torus.mesh)
	torus.free()
	await until_stepped(copy.grid)


func test_a_grid_pauses_with_the_tree_and_survives_a_move() -> void:
	var grid := make_grid(Vector2i(600, 600), {start_density = 0.3, unlimited_speed = true})
	grid.process_mode = Node.PROCESS_MODE_PAUSABLE
	grid.running = true
	await until_stepped(grid)
	get_tree().paused = true
	var generation := grid.get_generation()
	await frames(5)
	assert_eq(grid.get_generation(), generation)
	get_tree().paused = false
	await until_stepped(grid)
	remove_child(grid)
	generation = grid.get_generation()
	await frames(5)
	assert_eq(grid.get_generation(), generation)
	add(Node.new()).add_child(grid)
	grid.reparent(self)
	await until_stepped(grid)


func test_a_script_can_have_its_own_process() -> void:
	var script := GDScript.new()
	script.source_code = "extends LifeGrid\nvar count: int\n"
	script.source_code += "func _process(_delta: float) -> void: count += 1"
	script.reload()
	var grid: LifeGrid = add(script.new())
	grid.running = true
	await until_stepped(grid)
	assert_gt(grid.get("count"), 0)


func test_views_outlive_a_running_grid() -> void:
	var grid := make_grid(Vector2i(2048, 2048), {start_density = 0.3, unlimited_speed = true})
	var torus := make_torus(grid)
	var flat := make_flat_view(grid, Vector2(200, 200))
	grid.running = true
	await until_stepped(grid)
	grid.free()
	await frames(2)
	assert_true(torus.grid == null and flat.grid == null)
	flat.grid = make_grid(Vector2i(10, 10))
	assert_eq(flat.point_to_cell(Vector2(199, 1)), Vector2i(9, 0))


func test_handlers_may_call_back() -> void:
	var grid := make_grid(Vector2i(9, 9))
	grid.edited.connect(func() -> void: grid.set_cell(Vector2i(1, 1), 1))
	grid.stepped.connect(func(_generation: int) -> void: grid.step())
	grid.clear()
	assert_eq(grid.get_population(), 1)
	grid.step()
	assert_eq(grid.get_generation(), 2)


func test_a_handler_may_free_the_grids_parent() -> void:
	var parent: Node = add(Node.new())
	var grid := make_grid(Vector2i(9, 9), {running = true})
	grid.reparent(parent)
	grid.stepped.connect(func(_generation: int) -> void: parent.queue_free())
	await wait_until(func() -> bool: return get_child_count() == 0)


func test_the_inspectors_buttons_step_and_reset() -> void:
	var grid := make_grid(Vector2i(9, 9), {pattern = glider()})
	grid.step_button.call()
	assert_eq(grid.get_generation(), 1)
	grid.reset_button.call()
	assert_eq([grid.get_generation(), grid.get_population()], [0, 5])


func test_a_grid_at_its_start_follows_changes_to_its_pattern() -> void:
	var grid := make_grid(Vector2i(9, 9), {pattern = glider()})
	assert_eq(grid.get_population(), 5)
	grid.pattern.text = "3o!"
	await wait_until(func() -> bool: return grid.get_population() == 3)
	grid.step()
	grid.pattern.text = "o!"
	await frames(2)
	assert_eq(grid.get_population(), 3)
