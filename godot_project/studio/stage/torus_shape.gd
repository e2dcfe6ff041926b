class_name TorusShape
extends Node
## Gives the torus its radii, roll and glow.

const ROLL_STEP := 1.0 / 32
## In turns. It brings the grid's middle up from the equator, to face the camera.
const HOME_ROLL := 0.15
const TUBE_STEP := 0.05
const ROUNDEST := 0.62

var _context: StudioContext
var _view: TorusView


func setup(context: StudioContext) -> void:
	_context = context
	_view = context.stage.torus_view
	context.actions.handle(&"roll_surface", _roll_surface)
	context.actions.handle(&"thicker_tube", _thicken.bind(TUBE_STEP))
	context.actions.handle(&"thinner_tube", _thicken.bind(-TUBE_STEP))
	context.settings.changed.connect(_on_setting_changed)
	context.grid.configured.connect(_apply)
	_apply()


## 0 is a flat sheet, 0.5 a tube, and 1 the torus.
func set_morph(morph: float) -> void:
	_view.torus.morph = morph
	_apply_roll()
	_view.fit()


func _on_setting_changed(key: String) -> void:
	var settings := _context.settings
	if (
		key.ends_with("_radius")
		and not is_equal_approx(settings.read("torus/tube_radius"), _square())
	):
		settings.write("torus/square_cells", false)
	if key.begins_with("torus/"):
		_apply()


## The tube's radius that makes the cells square, as far as the hole allows.
func _square() -> float:
	var ring: float = _context.settings.read("torus/ring_radius")
	var limits := Settings.RANGES["torus/tube_radius"]
	return clampf(ring * minf(1.0 / _context.grid.size.aspect(), ROUNDEST), limits[0], limits[1])


func _apply() -> void:
	var settings := _context.settings
	if settings.read("torus/square_cells"):
		settings.write("torus/tube_radius", _square())
	_view.torus.ring_radius = settings.read("torus/ring_radius")
	_view.torus.tube_radius = settings.read("torus/tube_radius")
	_apply_roll()
	_view.torus.glow = settings.read("torus/glow")
	_view.reframe()


# The sheet is shown unrolled, so that its edges are the grid's.
func _apply_roll() -> void:
	var roll := wrapf(HOME_ROLL + _context.settings.read("torus/roll"), -0.5, 0.5)
	_view.torus.roll = Vector2(0, roll * smoothstep(0.5, 1.0, _view.torus.morph))


func _roll_surface() -> void:
	var roll: float = _context.settings.read("torus/roll")
	_context.settings.write("torus/roll", fposmod(roll + ROLL_STEP, 1.0))


func _thicken(step: float) -> void:
	_context.settings.write("torus/tube_radius", _context.settings.read("torus/tube_radius") + step)
