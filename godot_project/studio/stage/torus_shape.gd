extends Node
## Gives the torus its radii, roll and glow, and plays the animation that glues its edges.

const ROLL_STEP := 1.0 / 32
## In turns. It brings the grid's middle up from the equator, to face the camera.
const HOME_ROLL := 0.15
const TUBE_STEP := 0.05
const ROUNDEST := 0.62

var _context: StudioContext
var _view: TorusView
var _animation: Tween


func setup(context: StudioContext) -> void:
	_context = context
	_view = context.stage.torus_view
	context.actions.handle(&"roll_up", _roll_up)
	context.actions.handle(&"roll_surface", _roll_surface)
	context.actions.handle(&"thicker_tube", _thicken.bind(TUBE_STEP))
	context.actions.handle(&"thinner_tube", _thicken.bind(-TUBE_STEP))
	context.actions.triggered.connect(_on_action_triggered)
	context.settings.changed.connect(_on_setting_changed)
	context.grid.configured.connect(_apply)
	_apply()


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


func _roll_up() -> void:
	if _animation:
		_stop()
		return
	if not _view.visible:
		_context.actions.trigger(&"view_torus")
		_set_morph(0.0)
	_context.actions.set_checked(&"roll_up", true)
	_animation = create_tween().set_trans(Tween.TRANS_SINE).set_ease(Tween.EASE_IN_OUT)
	_animation.tween_method(_set_morph, _view.torus.morph, 0.0, 1.2 * _view.torus.morph)
	_add_stage("The grid is a flat sheet…", 0.0, 0.0, 0.3)
	_add_stage("…with its top glued to its bottom, to make a tube…", 0.0, 0.5, 2.0)
	_add_stage("…and its left glued to its right, to make a torus.", 0.5, 1.0, 2.4)
	_animation.tween_callback(_stop)


func _add_stage(caption: String, from: float, to: float, seconds: float) -> void:
	_animation.tween_callback(_context.notices.tell.bind(caption, &"roll_up"))
	_animation.tween_method(_set_morph, from, to, seconds)
	_animation.tween_interval(0.7)


func _set_morph(morph: float) -> void:
	_view.torus.morph = morph
	_apply_roll()
	_view.fit()


func _stop() -> void:
	_animation.kill()
	_animation = null
	_context.actions.set_checked(&"roll_up", false)
	if _view.torus.morph != 1.0:
		_set_morph(1.0)


func _on_action_triggered(action: StringName) -> void:
	if action == &"cancel" and _animation:
		_stop()
