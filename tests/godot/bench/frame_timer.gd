extends Node
## Times the main thread while a grid runs at full speed and a 1080p view of it moves.
##
## The scene holds only our nodes, so all its processing is counted as ours, from the start of
## the frame to the last deferred call. That includes handing textures to the renderer.

const SCREEN := Vector2i(1920, 1080)
const FRAMES := 240
const TARGET_MS := 4.0

var _began := 0
var _times: Array[float] = []


func _ready() -> void:
	process_priority = 1000
	Engine.max_fps = 60
	get_tree().process_frame.connect(func() -> void: _began = Time.get_ticks_usec())


func _process(_delta: float) -> void:
	_note_time.call_deferred()


static func print_heading() -> void:
	print("| Main-thread time a frame, 1080p | Median | 95% | Longest | Target | Generations/s |")
	print("|---|---|---|---|---|---|")


## Prints a row for the torus and one for the flat view.
func measure(size: Vector2i, backend: int) -> void:
	var grid := LifeGrid.new()
	grid.size = size
	# Life would settle, and leave the worker idle.
	grid.rule = "B34/S34"
	grid.backend = backend
	grid.start_density = 0.3
	grid.unlimited_speed = true
	var viewport := SubViewport.new()
	viewport.size = SCREEN
	# A software renderer would take the cores from the grid. The pictures are uploaded all the same.
	if not "llvmpipe" in RenderingServer.get_video_adapter_name():
		viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.add_child(grid)
	add_child(viewport)
	# Waits for the soup.
	grid.get_population()
	grid.running = true

	var torus := LifeTorus3D.new()
	var camera := Camera3D.new()
	torus.add_child(camera)
	var flat := LifeView2D.new()
	flat.size = SCREEN
	await _time("torus", torus, grid, _dive.bind(torus, camera))
	await _time("flat", flat, grid, _zoom.bind(flat))
	viewport.free()


func _time(title: String, view: Node, grid: LifeGrid, move: Callable) -> void:
	view.grid = grid
	grid.add_sibling(view)
	# The first frames compile the view's shader.
	for frame in 10:
		move.call(0.0)
		await get_tree().process_frame
	_times.clear()
	var start := [Time.get_ticks_usec(), grid.get_generation()]
	for frame in FRAMES:
		move.call(float(frame) / FRAMES)
		await get_tree().process_frame
	var speed: float = (grid.get_generation() - start[1]) * 1e6 / (Time.get_ticks_usec() - start[0])
	view.free()
	_times.sort()
	var usual := _times[int(_times.size() * 0.95)]
	var row := "| %d x %d, %s | %.2f ms | %.2f ms | %.2f ms | 95%% within %d ms: %s | %d |"
	var figures := [_times[int(_times.size() * 0.5)], usual, _times[-1], TARGET_MS]
	var verdict := "met" if usual <= TARGET_MS else "SHORT"
	print(row % ([grid.size.x, grid.size.y, title] + figures + [verdict, speed]))


## Orbits the torus, and comes down from afar to where 100 cells fill the view.
func _dive(progress: float, torus: LifeTorus3D, camera: Camera3D) -> void:
	var size := Vector2(torus.grid.size)
	var height := 4.0 * pow(150.0 / size.y / 4.0, progress)
	var cell := size * Vector2(0.5 + 0.1 * height, 0.4)
	var target := torus.cell_to_position(cell)
	camera.near = height * 0.1
	camera.far = height * 100.0
	camera.look_at_from_position(target + torus.cell_to_normal(cell) * height, target)


## Pans, and zooms from the whole grid to 16 pixels a cell.
func _zoom(progress: float, flat: LifeView2D) -> void:
	var size := Vector2(flat.grid.size)
	var widest := minf(SCREEN.x / size.x, SCREEN.y / size.y)
	flat.zoom = widest * pow(16.0 / widest, progress)
	flat.center = size / 2.0 + Vector2(300.0, 200.0) * sin(progress * 20.0) / flat.zoom


func _note_time() -> void:
	_times.append((Time.get_ticks_usec() - _began) / 1000.0)
