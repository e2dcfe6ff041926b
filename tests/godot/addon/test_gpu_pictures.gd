extends "addon_case.gd"
## Both back ends draw the same picture.

const RENDERERS := ["mobile", "forward_plus"]


func make_pair(size: Vector2i, properties: Dictionary) -> Array:
	return [LifeGrid.BACKEND_CPU, LifeGrid.BACKEND_GPU].map(
		func(backend: int) -> LifeGrid:
			return make_grid(size, properties.merged({backend = backend, start_density = 0.3}))
	)


func texture_bytes(grid: LifeGrid) -> PackedByteArray:
	return grid.get_texture().get_image().get_data()


func test_the_textures_have_the_same_bytes_and_mipmaps() -> void:
	for rule: String in ["B3/S23", "B2/S345/7"]:
		var pair := make_pair(Vector2i(101, 43), {rule = rule, lifespan_colors = true})
		for generations: int in [3, 70]:
			for grid: LifeGrid in pair:
				grid.step(generations)
				grid.paste(grid.copy(Rect2i(0, 0, 30, 30)), Vector2i.ZERO)
				grid.step(2)
			assert_eq(pair[1].get_active_backend(), LifeGrid.BACKEND_GPU)
			assert_true(texture_bytes(pair[1]) == texture_bytes(pair[0]), rule)
		for backend: int in [LifeGrid.BACKEND_CPU, LifeGrid.BACKEND_GPU]:
			pair[1].backend = backend
			pair.map(func(grid: LifeGrid) -> void: grid.step(4))
			assert_true(texture_bytes(pair[1]) == texture_bytes(pair[0]), "ages move too")


func test_the_views_look_the_same_from_afar_and_close_by() -> void:
	var grid := make_grid(Vector2i(3001, 999), {rule = "B3/S23/3", lifespan_colors = true})
	var torus := make_torus(grid, Vector2i(240, 180))
	var views := [make_flat_view(grid, Vector2(300, 100)), make_flat_view(grid, Vector2(200, 100))]
	views[1].position.y = 100
	views[1].fit_rect(Rect2i(2970, 980, 40, 20))
	var shots := []
	for backend: int in [LifeGrid.BACKEND_CPU, LifeGrid.BACKEND_GPU]:
		grid.backend = backend
		grid.clear()
		grid.fill_random(Rect2i(1200, 300, 1801, 699), 0.3, 1)
		grid.step(9)
		grid.update_views()
		assert_eq(grid.get_active_backend(), backend)
		var label := "addon-backend-%d" % backend
		shots.append([await screenshot(label), await screenshot("", torus.get_viewport())])
	for index in 2:
		assert_true(shots[1][index].get_data() == shots[0][index].get_data(), "view %d" % index)
	assert_gt(shots[1][0].get_pixel(200, 60).r, shots[1][0].get_pixel(20, 60).r + 0.1)
	assert_gt(shots[1][1].get_pixel(130, 125).r, 0.2)


func test_a_material_that_holds_the_texture_stays_current() -> void:
	var grid := make_grid(Vector2i(8, 8), {rule = "B012345678/S"})
	var quad := MeshInstance3D.new()
	quad.mesh = QuadMesh.new()
	quad.material_override = StandardMaterial3D.new()
	quad.material_override.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	quad.material_override.albedo_texture = grid.get_texture()
	quad.position = Vector3(0, -0.2, 0)
	var torus := make_torus(null, Vector2i(64, 64))
	torus.add_sibling(quad)
	torus.hide()
	var palette := LifePalette.new()
	var expected: Color
	for backend: int in [LifeGrid.BACKEND_GPU, LifeGrid.BACKEND_CPU, LifeGrid.BACKEND_GPU]:
		grid.backend = backend
		for side: int in [9, 9, 8]:
			grid.size = Vector2i(side, side)
			grid.fill_rect(whole(grid), grid.get_cell(Vector2i(4, 4)))
			grid.step()
			expected = palette.get_state_color(grid.get_generation() % 2, 2)
			var image := await screenshot("", quad.get_viewport())
			assert_near(image.get_pixel(32, 32), expected, 0.03, "back end %d" % backend)
			assert_eq(quad.material_override.albedo_texture.get_size(), Vector2(side, side))
	grid.free()
	var last := await screenshot("", quad.get_viewport())
	assert_near(last.get_pixel(32, 32), expected, 0.03, "the picture outlives the grid")


func test_an_idle_window_draws_what_the_gpu_paints() -> void:
	var grid: LifeGrid = make_pair(Vector2i(64, 64), {})[1]
	make_flat_view(grid, Vector2(64, 64))
	await frames(4)
	OS.low_processor_usage_mode = true
	await frames(4)
	var drawn := Engine.get_frames_drawn()
	await frames(4)
	assert_eq(Engine.get_frames_drawn(), drawn, "at rest")
	grid.step()
	await frames(2)
	OS.low_processor_usage_mode = false
	assert_gt(Engine.get_frames_drawn(), drawn)
