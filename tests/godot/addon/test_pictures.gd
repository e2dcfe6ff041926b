extends "addon_case.gd"
## Reads back what each renderer draws.

const RENDERERS := ["gl_compatibility", "mobile", "forward_plus"]

var palette := LifePalette.new()


func pixel_of(image: Image, view: LifeView2D, cell: Vector2i) -> Color:
	return image.get_pixelv(view.cell_to_point(Vector2(cell) + Vector2(0.5, 0.5)))


## Counts the cells of `rect` that the torus shows, and fails on any that is lit wrongly.
func check_torus(torus: LifeTorus3D, rect: Rect2i, label: String, lift := 1.0) -> int:
	var camera := torus.get_viewport().get_camera_3d()
	torus.grid.update_views()
	var image := await screenshot(label, torus.get_viewport())
	var seen := 0
	var wrong := []
	for index in rect.get_area():
		@warning_ignore("integer_division")
		var cell := rect.position + Vector2i(index % rect.size.x, index / rect.size.x)
		cell = torus.grid.wrap_cell(cell)
		var centre := Vector2(cell) + Vector2(0.5, 0.5)
		var position := torus.cell_to_position(centre)
		var ray := (position - camera.position).normalized()
		var faces_us := torus.cell_to_normal(centre).dot(ray) < -0.6
		var from := position - ray * 9.0 * lift
		if (
			faces_us
			and camera.is_position_in_frustum(position)
			and torus.ray_to_cell(from, ray) == cell
		):
			seen += 1
			var is_lit := image.get_pixelv(camera.unproject_position(position)).g > 0.6
			if is_lit != (torus.grid.get_cell(cell) == 1):
				wrong.append(cell)
	assert_eq(wrong, [], label)
	return seen


func test_the_torus_shows_the_right_cells_across_both_seams() -> void:
	var grid := make_grid(Vector2i(60, 20), {start_density = 0.4})
	var torus := make_torus(grid)
	grid.step(2)
	assert_gt(await check_torus(torus, whole(grid), "addon-torus"), 150)
	torus.roll = Vector2(0.5, 0.6)
	assert_gt(await check_torus(torus, Rect2i(-2, -2, 4, 4), "addon-seams"), 15)
	torus.morph = 0.7
	assert_gt(await check_torus(torus, whole(grid), "addon-morph"), 100)


func test_a_huge_torus_shows_single_cells_from_close_by() -> void:
	var grid := make_grid(Vector2i(65536, 32768))
	var rect := Rect2i(-10, -8, 20, 16)
	grid.fill_random(rect, 0.5, 1)
	var torus := make_torus(grid)
	torus.roll = Vector2(0.45, 0.4)
	var camera := torus.get_viewport().get_camera_3d()
	var target := torus.cell_to_position(Vector2.ZERO)
	camera.near = 0.001
	camera.far = 1.0
	camera.look_at_from_position(target + torus.cell_to_normal(Vector2.ZERO) * 0.004, target)
	assert_gt(await check_torus(torus, rect, "addon-huge-torus", 0.001), 300)


func test_the_flat_view_and_the_texture_have_exact_colours() -> void:
	var grid := make_grid(Vector2i(16, 9), {rule = "B2/S/4", start_density = 0.3})
	var view := make_flat_view(grid, Vector2(320, 180))
	var sprite := Sprite2D.new()
	sprite.texture = grid.get_texture()
	sprite.centered = false
	sprite.position = Vector2(400, 0)
	add(sprite)
	await frames()
	grid.step(2)
	var image := await screenshot("addon-flat")
	for x in 16:
		for y in 9:
			var expected := palette.get_state_color(grid.get_cell(Vector2i(x, y)), 4)
			assert_near(pixel_of(image, view, Vector2i(x, y)), expected, 0.012)
			assert_near(image.get_pixel(400 + x, y), expected, 0.012)


func test_a_huge_flat_view_catches_up_without_being_asked() -> void:
	var grid := make_grid(Vector2i(65536, 65536))
	grid.stamp(glider(), Vector2i(65000, 40000))
	var view := make_flat_view(grid, Vector2(256, 256))
	await frames(2)
	grid.update_views()
	var far := await screenshot()
	var empty := far.get_pixel(9, 9).g
	assert_gt(pixel_of(far, view, Vector2i(65000, 40000)).g, empty, "a glider shows from afar")
	view.fit_rect(Rect2i(64996, 39996, 12, 12))
	grid.step(4)
	var expected := grid.get_cells(Rect2i(65000, 40000, 5, 5))
	var shown := PackedByteArray()
	var deadline := Time.get_ticks_msec() + 20000
	while shown != expected and Time.get_ticks_msec() < deadline:
		var image := await screenshot()
		shown.clear()
		for y in 5:
			for x in 5:
				shown.append(int(pixel_of(image, view, Vector2i(65000 + x, 40000 + y)).g > 0.9))
	assert_eq(shown, expected)


func test_cells_smaller_than_pixels_do_not_shimmer() -> void:
	var grid := make_grid(Vector2i(1536, 512))
	for x in range(0, 1536, 2):
		grid.fill_rect(Rect2i(x, 0, 1, 512), 1)
	var torus := make_torus(grid, Vector2i(240, 180))
	var view := make_flat_view(grid, Vector2(700, 100))
	view.zoom = 0.37
	await frames(2)
	grid.update_views()
	var before := [await screenshot("", torus.get_viewport()), await screenshot()]
	torus.roll.x = 1.0 / 1536
	view.pan(Vector2(0.37, 0))
	await frames()
	var after := [await screenshot("", torus.get_viewport()), await screenshot()]
	assert_gt(before[0].get_pixel(120, 120).g, 0.4)
	assert_lt(before[0].compute_image_metrics(after[0], false)["max"], 6.0)
	for x in range(100, 600):
		assert_near(after[1].get_pixel(x, 50), before[1].get_pixel(350, 50), 0.02)


func test_marks_and_lifespans_show_across_a_twisted_seam() -> void:
	var grid := make_grid(Vector2i(12, 8), {edges = LifeGrid.EDGES_KLEIN, lifespan_colors = true})
	var view := make_flat_view(grid, Vector2(246, 166))
	view.overlay = LifeOverlay.new()
	view.overlay.show_pattern(glider(), Vector2i(1, 6), Color.WHITE)
	view.overlay.selection = Rect2i(11, 2, 2, 2)
	var tint := Image.create_empty(2, 1, false, Image.FORMAT_RGBA8)
	tint.set_pixel(1, 0, Color.GREEN)
	view.overlay.show_tint(tint, Rect2i(6, 5, 2, 1))
	grid.fill_rect(Rect2i(5, 2, 2, 2), 1)
	grid.step(60)
	grid.set_cell(Vector2i(8, 3), 1)
	await frames()
	var image := await screenshot("addon-marks")
	for cell: Vector2i in [Vector2i(2, 6), Vector2i(3, 7), Vector2i(8, 0), Vector2i(10, 0)]:
		assert_near(pixel_of(image, view, cell), Color.WHITE, 0.01)
	for cell: Vector2i in [Vector2i(1, 6), Vector2i(2, 0), Vector2i(6, 5)]:
		assert_near(pixel_of(image, view, cell), palette.dead_color, 0.01)
	assert_near(pixel_of(image, view, Vector2i(7, 5)), Color.GREEN, 0.01)
	assert_gt(pixel_of(image, view, Vector2i(0, 3)).r, palette.dead_color.r + 0.1)
	assert_near(pixel_of(image, view, Vector2i(5, 2)), palette.old_color, 0.01)
	assert_near(pixel_of(image, view, Vector2i(8, 3)), palette.young_color, 0.01)
	assert_near(image.get_pixel(100, 1), palette.edge_color, 0.01)
	assert_ne(image.get_pixel(1, 100), image.get_pixel(100, 1))


func test_a_guns_gliders_are_seen_to_cross_both_seams() -> void:
	var gun := (
		"24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
		+ "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	)
	var grid := make_grid(Vector2i(120, 40))
	grid.stamp(LifePattern.from_text(gun), Vector2i(76, 14))
	grid.step(150)
	assert_eq(grid.get_population(), 36 + 5 * 5)
	var beyond := Rect2i(0, 0, 20, 14)
	assert_gt(grid.get_live_cells(beyond).size(), 4, "a glider has come back at the top left")
	var torus := make_torus(grid, Vector2i(640, 480))
	torus.roll = Vector2(0.52, 0.72)
	assert_gt(await check_torus(torus, beyond.grow_individual(14, 8, 0, 0), "addon-gun"), 250)
