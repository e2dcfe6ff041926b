extends "addon_case.gd"
## The views' geometry and input. test_pictures.gd looks at what they draw.


func test_the_flat_view_fits_zooms_and_pans() -> void:
	var view := make_flat_view(make_grid(Vector2i(40, 20)), Vector2(400, 400))
	assert_eq([view.zoom, view.center], [10.0, Vector2(20, 10)])
	assert_eq(view.point_to_cell(Vector2(5, 95)), Vector2i(0, -1))
	assert_eq(view.cell_to_point(Vector2(3, 2)), Vector2(30, 120))
	await frames(2)
	var changes := record(view.view_changed)
	await scroll(Vector2(35, 125), 3)
	assert_gt(view.zoom, 15.0)
	assert_near(view.cell_to_point(Vector2(3.5, 2.5)), Vector2(35, 125), 0.01)
	await drag(Vector2(35, 125), Vector2(85, 135), MOUSE_BUTTON_MIDDLE)
	assert_near(view.cell_to_point(Vector2(3.5, 2.5)), Vector2(85, 135), 0.01)
	assert_gt(changes.size(), 1)
	view.fit_rect(Rect2i(4, 4, 8, 2))
	assert_eq([view.zoom, view.center, view.auto_fit], [50.0, Vector2(8, 5), false])
	view.fit()
	view.size = Vector2(200, 400)
	assert_eq(view.zoom, 5.0)


func test_rays_and_positions_agree_however_the_torus_is_bent() -> void:
	var torus := make_torus(make_grid(Vector2i(96, 32)))
	torus.transform = Transform3D(Basis.from_euler(Vector3(1, 2, 3)) * 2.0, Vector3(5, 0, 1))
	torus.roll = Vector2(0.2, 0.45)
	for morph: float in [0.0, 0.3, 0.5, 0.8, 1.0]:
		torus.morph = morph
		for cell: Vector2i in [Vector2i(0, 0), Vector2i(95, 31), Vector2i(17, 9)]:
			var centre := Vector2(cell) + Vector2(0.5, 0.5)
			var normal := torus.cell_to_normal(centre)
			var from := torus.cell_to_position(centre) + normal * 0.3
			assert_eq(torus.ray_to_cell(from, -normal), cell, "morph %s" % morph)


func test_the_grids_centre_faces_the_front() -> void:
	var torus := make_torus(make_grid(Vector2i(97, 33)))
	assert_eq(torus.ray_to_cell(Vector3(0, 0, 9), Vector3.FORWARD), Vector2i(48, 16))
	var right_and_up := torus.ray_to_cell(Vector3(0.5, 0.2, 9), Vector3.FORWARD)
	assert_true(right_and_up.x > 48 and right_and_up.y < 16)
	assert_eq(torus.ray_to_cell(Vector3(0, 9, 0), Vector3.DOWN), NO_CELL)


func test_a_stored_view_keeps_a_zoom_and_centre_that_equal_the_defaults() -> void:
	# An instance of a scene has its size before its own values load, and these two are not among them.
	var view := LifeView2D.new()
	view.size = Vector2(200, 100)
	view.auto_fit = false
	add(view)
	assert_eq([view.zoom, view.center], [1.0, Vector2.ZERO])
