extends SceneTree
## The last row of `cargo xtask bench`: what a frame costs on the CPU back end.

const FrameTimer := preload("frame_timer.gd")
const SIZES := [Vector2i(384, 128), Vector2i(1024, 1024), Vector2i(65536, 65536)]


func _initialize() -> void:
	var timer := FrameTimer.new()
	root.add_child(timer)
	await process_frame
	FrameTimer.print_heading()
	for size: Vector2i in SIZES:
		await timer.measure(size, LifeGrid.BACKEND_CPU)
	quit()
