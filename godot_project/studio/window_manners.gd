extends Node
## Sizes and scales the window, and lets it rest while nothing happens.

## The least room, before scaling, in which the whole interface fits.
const LEAST_ROOM := Vector2i(960, 540)
const PLAIN_DPI := 96.0
const BUSY_SLEEP_USEC := 4000
const IDLE_SLEEP_USEC := 40_000
const IDLE_AFTER_MSEC := 700
const DEEP_SLEEP_USEC := 100_000
const DEEP_AFTER_MSEC := 5000

var _settings: Settings
var _grid: LifeGrid
var _window: Window
var _frames_drawn := 0
var _active_at_msec := 0


func setup(context: StudioContext) -> void:
	_settings = context.settings
	_grid = context.grid
	_window = get_window()
	context.actions.handle(&"full_screen", _toggle_full_screen)
	var has_screen := DisplayServer.get_name() != "headless"
	set_process(has_screen)
	if has_screen and get_tree().current_scene == owner:
		_size_window()
	_settings.watch("window/scale", _rescale.unbind(1))
	_window.size_changed.connect(_on_window_resized)


func _exit_tree() -> void:
	_window.size_changed.disconnect(_on_window_resized)
	_window.content_scale_factor = 1.0
	OS.low_processor_usage_mode = false


# Godot draws only after a change in this mode, but still wakes to look for one.
func _process(_delta: float) -> void:
	if _grid.running or Engine.get_frames_drawn() != _frames_drawn:
		_frames_drawn = Engine.get_frames_drawn()
		_active_at_msec = Time.get_ticks_msec()
	var still_msec := Time.get_ticks_msec() - _active_at_msec
	var sleep_usec := BUSY_SLEEP_USEC
	if still_msec > DEEP_AFTER_MSEC:
		sleep_usec = DEEP_SLEEP_USEC
	elif still_msec > IDLE_AFTER_MSEC:
		sleep_usec = IDLE_SLEEP_USEC
	OS.low_processor_usage_mode = true
	OS.low_processor_usage_mode_sleep_usec = sleep_usec


func _input(_event: InputEvent) -> void:
	_active_at_msec = Time.get_ticks_msec()


func _wanted_scale() -> float:
	var chosen: float = _settings.read("window/scale")
	if chosen >= 1.0:
		return chosen
	# X11 and Windows report no scale. Some screens overstate their density, so this rounds down.
	if DisplayServer.get_name() in ["X11", "Windows"]:
		return maxf(1.0, floorf(DisplayServer.screen_get_dpi() / PLAIN_DPI * 4 + 0.1) / 4)
	return DisplayServer.screen_get_scale()


func _size_window() -> void:
	var designed := Vector2i(
		ProjectSettings.get_setting("display/window/size/viewport_width"),
		ProjectSettings.get_setting("display/window/size/viewport_height")
	)
	_window.min_size = LEAST_ROOM
	# Another size was asked for on the command line.
	if _window.size != designed:
		return
	var size := Vector2i(designed * _wanted_scale())
	var stored: Array = _settings.read("window/size")
	if stored.size() == 2 and stored.all(func(side: Variant) -> bool: return side is float):
		size = Vector2i(stored[0], stored[1])
	size = size.min(DisplayServer.screen_get_usable_rect().size).max(LEAST_ROOM)
	if size != designed:
		_window.size = size
		_window.move_to_center()


func _rescale() -> void:
	var room := Vector2(_window.size) / Vector2(LEAST_ROOM)
	var scale := clampf(minf(room.x, room.y), 1.0, _wanted_scale())
	if not is_equal_approx(scale, _window.content_scale_factor):
		_window.content_scale_factor = scale


func _on_window_resized() -> void:
	_rescale.call_deferred()
	if _window.mode == Window.MODE_WINDOWED:
		_settings.write("window/size", [float(_window.size.x), float(_window.size.y)])


func _toggle_full_screen() -> void:
	var is_full := _window.mode == Window.MODE_FULLSCREEN
	_window.mode = Window.MODE_WINDOWED if is_full else Window.MODE_FULLSCREEN
