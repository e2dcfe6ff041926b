extends SceneTree
## `cargo xtask bench --gpu`: the GPU back end, beside a one-cell-a-thread shader and the CPU.

const Baseline := preload("baseline.gd")
const FrameTimer := preload("frame_timer.gd")
const RULES := ["B3/S23", "B36/S23", "B3/S2-i34q", "B2/S/3"]
const KINDS := ["other", "integrated", "discrete", "virtual", "software"]
const TARGET_RATIO := 10.0
## A run is lengthened until it takes this many seconds.
const LONG_ENOUGH := 0.3


func _initialize() -> void:
	await process_frame
	if not RenderingServer.get_rendering_device():
		printerr("ERROR: Godot found no Vulkan, Direct3D 12 or Metal device")
		quit(1)
		return
	var kind := RenderingServer.get_video_adapter_type()
	var side := 2048 if kind == RenderingDevice.DEVICE_TYPE_CPU else 16384
	print("Device: %s (%s)\n" % [RenderingServer.get_video_adapter_name(), KINDS[kind]])
	print("| Soup, %d x %d torus | Cell updates a second | Against the baseline |" % [side, side])
	print("|---|---|---|")
	var baseline := _baseline_speed(side)
	print("| One cell a thread, B3/S23 | %.2f G | 1 |" % baseline)
	var speeds := []
	for rule: String in RULES:
		speeds.append(_print_speed("GPU", LifeGrid.BACKEND_GPU, rule, side, baseline))
	_print_speed("CPU", LifeGrid.BACKEND_CPU, RULES[0], side, baseline)
	var verdict := "met" if speeds[0] >= TARGET_RATIO * baseline else "SHORT"
	print("\nTarget, %d times the baseline on B3/S23: %s\n" % [TARGET_RATIO, verdict])

	var timer := FrameTimer.new()
	root.add_child(timer)
	FrameTimer.print_heading()
	await timer.measure(Vector2i(side, side), LifeGrid.BACKEND_GPU)
	quit()


func _soup(backend: int, rule: String, side: int) -> LifeGrid:
	var grid := LifeGrid.new()
	grid.configure({size = Vector2i(side, side), rule = rule})
	grid.start_density = 0.5
	grid.backend = backend
	if grid.get_active_backend() != backend:
		printerr("ERROR: ", grid.get_backend_message())
	return grid


func _baseline_speed(side: int) -> float:
	var grid := _soup(LifeGrid.BACKEND_GPU, RULES[0], side)
	var everything := Rect2i(0, 0, side, side)
	var baseline := Baseline.new(side, grid.get_cells(everything))
	baseline.step(3)
	grid.step(3)
	if baseline.get_cells() != grid.get_cells(everything):
		printerr("ERROR: the baseline and the back end disagree")
	var speed := _speed(side, 1, baseline.step, func() -> void: pass)
	baseline.release()
	grid.free()
	return speed


func _print_speed(title: String, backend: int, rule: String, side: int, baseline: float) -> float:
	var grid := _soup(backend, rule, side)
	# The CPU is quicker on a soup that has settled, so it starts afresh. The GPU takes no notice.
	var renew := func() -> void:
		if backend == LifeGrid.BACKEND_CPU:
			grid.reset()
			grid.get_population()
	var speed := _speed(side, 16, grid.step, renew, 1024 if title == "CPU" else 1 << 20)
	grid.free()
	print("| %s back end, %s | %.1f G | %.0f |" % [title, rule, speed, speed / baseline])
	return speed


## The best of three runs, in billions of cell updates a second.
func _speed(side: int, generations: int, step: Callable, renew: Callable, most := 1 << 20) -> float:
	# The driver compiles a shader when it first runs.
	step.call(generations)
	var speeds := []
	while speeds.size() < 3:
		renew.call()
		var start := Time.get_ticks_usec()
		step.call(generations)
		var seconds := (Time.get_ticks_usec() - start) / 1e6
		if seconds < LONG_ENOUGH and generations < most:
			generations *= 2
		else:
			speeds.append(side * side * generations / seconds / 1e9)
	return speeds.max()
