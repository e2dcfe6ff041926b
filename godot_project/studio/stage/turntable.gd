class_name Turntable
extends Node
## Turns the welcome scene slowly, until the user takes hold of the torus or changes the grid.

const RADIANS_PER_SECOND := 0.07

var _context: StudioContext


func setup(context: StudioContext) -> void:
	_context = context
	set_process(false)
	context.document.replaced.connect(set_process.bind(false))
	context.stage.torus_view.gui_input.connect(_on_view_input)


func _process(delta: float) -> void:
	if _context.grid.running:
		_context.stage.torus_view.camera.yaw -= RADIANS_PER_SECOND * delta


func start() -> void:
	set_process(true)


func _on_view_input(event: InputEvent) -> void:
	if not event is InputEventMouseMotion:
		set_process(false)
