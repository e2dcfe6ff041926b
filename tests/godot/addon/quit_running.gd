extends SceneTree
## Quits while a grid steps on each back end. test_gpu.gd runs it, and reads what Godot prints.


func _initialize() -> void:
	var grid: LifeGrid
	for backend: int in [LifeGrid.BACKEND_CPU, LifeGrid.BACKEND_GPU]:
		grid = LifeGrid.new()
		grid.backend = backend
		grid.start_density = 0.3
		grid.unlimited_speed = true
		grid.running = true
		var sprite := Sprite2D.new()
		sprite.texture = grid.get_texture()
		root.add_child(sprite)
		root.add_child(grid)
	await grid.stepped
	if grid.get_active_backend() == LifeGrid.BACKEND_GPU:
		print("running on the GPU")
	quit()
