extends "addon_case.gd"
## The GPU back end against the CPU, cell for cell.

const RENDERERS := ["mobile"]

## One of each kind that has code of its own. The MAP rule has no symmetry.
const RULES := [
	"B3/S23",
	"B36/S23",
	"B01368/S0348",
	"B2/S013V",
	"B24/S35H",
	"B3/S2-i34q",
	"MAPPE0auGV6JxcRBWaM6krM/cMPOIWJXEbHLNMbQzbx7QbUpM5CzEUxKk9KoN679drZ4V8W2JtWq2OBPy0/eUcW8Q",
	"B2/S/3",
	"B2-a3/S12k/6",
	"B2/S345/256",
]
## Each suffix takes the width and the height.
const JOINS := [":T%d,%d", ":T%d+3,%d", ":T%d,%d-2", ":K%d*+1,%d", ":K%d,%d*", ":C%d,%d"]
const WALLS := [LifeGrid.EDGES_REFLECTIVE, LifeGrid.EDGES_ABSORBING, LifeGrid.EDGES_ALIVE]

var cpu: LifeGrid
var gpu: LifeGrid


func before_each() -> void:
	time_limit = 300.0
	cpu = make_grid(Vector2i(100, 70), {backend = LifeGrid.BACKEND_CPU})
	gpu = make_grid(Vector2i(100, 70), {backend = LifeGrid.BACKEND_GPU})


func on_both(method: String, arguments := []) -> void:
	cpu.callv(method, arguments)
	gpu.callv(method, arguments)


func assert_alike(what := "") -> bool:
	assert_eq(gpu.get_active_backend(), LifeGrid.BACKEND_GPU, gpu.get_backend_message())
	assert_eq(gpu.get_generation(), cpu.get_generation(), what)
	assert_eq(gpu.get_population(), cpu.get_population(), what)
	return assert_true(same_cells(gpu, cpu), what)


func compare_soups(settings: Dictionary, steps := [1, 19]) -> void:
	on_both("clear")
	assert_eq([cpu.configure(settings), gpu.configure(settings)], [OK, OK], str(settings))
	on_both("fill_random", [whole(cpu), 0.4, hash(settings)])
	for generations: int in steps:
		on_both("step", [generations])
		assert_alike("%s at generation %d" % [settings, cpu.get_generation()])


func compare_on_every_edge(rule: String, size: Vector2i) -> void:
	for join: String in JOINS:
		compare_soups({rule = rule + join % [size.x, size.y]})
	compare_soups({rule = "%s:S%d" % [rule, size.x]})
	for edges: int in WALLS:
		compare_soups({rule = rule, size = size, edges = edges})


func test_every_rule_family_matches_on_every_edge() -> void:
	for rule: String in RULES:
		compare_on_every_edge(rule, Vector2i(70, 37))


func test_awkward_sizes_match_on_every_edge() -> void:
	for size: Vector2i in [Vector2i(1, 1), Vector2i(1, 9), Vector2i(9, 1), Vector2i(2, 2)]:
		compare_on_every_edge("B01368/S0348", size)
	for width: int in [15, 17, 31, 32, 33, 63, 64, 65]:
		compare_on_every_edge("B3/S23", Vector2i(width, 5 + width % 13))


func test_grids_of_many_tiles_and_dispatches_match() -> void:
	for size: Vector2i in [Vector2i(959, 223), Vector2i(960, 224), Vector2i(961, 225)]:
		compare_soups({size = size, edges = LifeGrid.EDGES_ALIVE}, [5, 16, 17])
	compare_soups({rule = "B3/S23:K2050*,1500"}, [5, 16, 47])
	compare_soups({rule = "B2/S345/256:T1000,150"}, [5, 300])


func test_edits_apply_in_place_across_the_seams() -> void:
	compare_soups({rule = "B2/S/3:K100,70*"})
	var shape := cpu.copy(Rect2i(3, 3, 90, 9))
	for edit: Array in [
		["set_cell", [Vector2i(-1, 3), 2]],
		["fill_rect", [Rect2i(90, 60, 40, 20), 1]],
		["fill_random", [Rect2i(-20, -9, 99, 30), 0.3, 7]],
		["fill_line", [Vector2i(5, 5), Vector2i(130, 90), 0, 3]],
		["stamp", [shape, Vector2i(95, 20), LifeGrid.ORIENTATION_ROTATE_90]],
		["paste", [shape, Vector2i(33, 65)]],
		["paste", [cpu.snapshot(), Vector2i.ZERO]],
		["set_generation", [1000]],
	]:
		on_both("step", [3])
		on_both(edit[0], edit[1])
		for rect: Rect2i in [Rect2i(40, 66, 9, 9), Rect2i(98, 2, 4, 4)]:
			assert_eq(gpu.get_cells(rect), cpu.get_cells(rect), edit[0])
		on_both("step")
		assert_alike(edit[0])


func test_statistics_and_disturbances_match() -> void:
	for rule: String in ["B3/S23", "B2/S345/256"]:
		on_both("set_record_statistics", [true])
		on_both("set_disturbance_rate", [0.002])
		compare_soups({rule = rule}, [150])
		assert_eq(gpu.take_statistics(), cpu.take_statistics())
		on_both("set_cell", [Vector2i(3, 3), 1])
		assert_alike()
		assert_eq(gpu.get_statistics(), cpu.get_statistics())


func test_a_touch_of_the_rim_inside_a_pass_is_seen() -> void:
	var blinker := LifePattern.from_text("3o!")
	for place: Array in [
		[Vector2i(50, 1), true], [Vector2i(50, 2), false], [Vector2i(9, 68), true]
	]:
		gpu.load_pattern(glider())
		gpu.step(22)
		gpu.fill_rect(Rect2i(40, 25, 30, 30), 0)
		gpu.stamp(blinker, place[0])
		gpu.step(16)
		assert_eq(gpu.has_reached_edge(), place[1], str(place))
		gpu.backend = LifeGrid.BACKEND_CPU
		gpu.step(2)
		assert_eq(gpu.has_reached_edge(), place[1])
		gpu.backend = LifeGrid.BACKEND_GPU
	gpu.load_pattern(glider())
	gpu.step(120)
	assert_false(gpu.has_reached_edge())
	gpu.step(100)
	assert_true(gpu.has_reached_edge())


func test_switching_in_mid_run_keeps_every_cell() -> void:
	compare_soups({size = Vector2i(500, 300)})
	var changes := record(gpu.configured)
	gpu.unlimited_speed = true
	gpu.running = true
	for backend: int in [LifeGrid.BACKEND_CPU, LifeGrid.BACKEND_GPU, LifeGrid.BACKEND_CPU]:
		await gpu.stepped
		gpu.backend = backend
		assert_eq(gpu.get_active_backend(), backend)
	gpu.backend = LifeGrid.BACKEND_GPU
	var before := gpu.get_generation()
	await wait_until(func() -> bool: return gpu.get_generation() > before + 20)
	gpu.running = false
	cpu.step(gpu.get_generation() - cpu.get_generation())
	assert_alike()
	assert_eq(changes.size(), 4)


func test_background_steps_finish_whether_or_not_frames_are_drawn() -> void:
	compare_soups({})
	var is_done := func() -> bool: return gpu.get_pending_generations() == 0
	for is_drawing: bool in [false, true]:
		RenderingServer.render_loop_enabled = is_drawing
		gpu.step_async(77)
		await wait_until(is_done)
		cpu.step(77)
		assert_alike()
	gpu.step_async(50)
	while not is_done.call():
		OS.delay_msec(1)
	gpu.step_async(50)
	remove_child(gpu)
	await wait_until(is_done)
	add_child(gpu)
	cpu.step(100)
	assert_alike()


func test_snapshots_and_files_hold_the_gpus_cells() -> void:
	compare_soups({})
	on_both("step", [5])
	var task := gpu.save_file_async("user://gpu.rle")
	gpu.step(7)
	var later := gpu.snapshot()
	assert_eq(task.wait(), OK)
	assert_eq(gpu.load_file("user://gpu.rle"), OK)
	assert_alike()
	gpu.load_pattern(later)
	cpu.step(7)
	assert_alike()


func test_a_grid_too_large_for_the_device_runs_on_the_cpu() -> void:
	gpu.stamp(glider(), Vector2i(50, 35))
	gpu.step(4)
	gpu.size = Vector2i(131072, 131072)
	gpu.step(4)
	assert_eq([gpu.get_active_backend(), gpu.get_population()], [LifeGrid.BACKEND_CPU, 5])
	assert_contains(gpu.get_backend_message(), "the limit on this device")
	gpu.size = cpu.size
	cpu.stamp(glider(), Vector2i(50, 35))
	cpu.step(8)
	assert_alike()
	assert_eq(gpu.get_backend_message(), "")


func test_auto_never_takes_a_software_device() -> void:
	if RenderingServer.get_video_adapter_type() != RenderingDevice.DEVICE_TYPE_CPU:
		skip("the device is not a software one")
		return
	var grid := make_grid(Vector2i(2048, 2048), {start_density = 0.3, running = true})
	await grid.stepped
	assert_eq([grid.get_active_backend(), grid.get_backend_message()], [LifeGrid.BACKEND_CPU, ""])


## Godot also reports any RID that is left when it quits, which fails the run.
func test_a_hundred_grids_leave_nothing_behind() -> void:
	var device := RenderingServer.get_rendering_device()
	var usage := []
	for index in 101:
		var grid := make_grid(Vector2i(40 + index, 30), {backend = LifeGrid.BACKEND_GPU})
		grid.lifespan_colors = index % 2 == 0
		grid.get_texture()
		for size: Vector2i in [grid.size, Vector2i(33, 20 + index)]:
			grid.size = size
			grid.step(2)
			grid.update_views()
		assert_eq(grid.get_active_backend(), LifeGrid.BACKEND_GPU)
		grid.free()
		if index % 100 == 0:
			await frames(6)
			var kinds := [RenderingDevice.MEMORY_BUFFERS, RenderingDevice.MEMORY_TEXTURES]
			usage.append(kinds.map(device.get_memory_usage))
	assert_eq(usage[1], usage[0])


func test_quitting_while_grids_run_is_clean() -> void:
	var options := ["--rendering-method", "mobile", "--audio-driver", "Dummy"]
	var lines := run_godot("quit_running.gd", options + ["--resolution", "64x64"])
	assert_contains(lines, "running on the GPU")
	assert_none_mention(lines, ["ERROR", "panic", "leaked"])
