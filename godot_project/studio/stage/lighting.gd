extends Node
## Suits the bloom and the rim lights to the colours. What flatters a dark torus burns a pale one.

const BLOOM := 0.9
const RIM_ENERGY := 3.2

@export var camera: Camera3D
@export var rims: Array[Light3D] = []

var _context: StudioContext


func setup(context: StudioContext) -> void:
	_context = context
	context.colours.changed.connect(_apply)
	context.settings.watch("torus/glow", _apply.unbind(1))


func _apply() -> void:
	var darkness := 1.0 - smoothstep(0.2, 0.5, _context.grid.palette.dead_color.get_luminance())
	var bloom: float = BLOOM * darkness * _context.settings.read("torus/glow")
	camera.environment.glow_enabled = bloom > 0.0
	camera.environment.glow_intensity = bloom
	for rim: Light3D in rims:
		rim.light_energy = RIM_ENERGY * lerpf(0.12, 1.0, darkness)
