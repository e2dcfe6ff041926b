extends "assertions.gd"
## Sends input as the operating system would, so that focus, shortcuts and covering controls all
## count. Await each call. A target is a point in the window, or a Control for its centre.
## `modifiers` is a sum of `KEY_MASK_` constants.

var _pointer := Vector2.ZERO
var _held_buttons := 0
var _held_keys := {}


func frames(count := 1) -> void:
	for _frame: int in count:
		await get_tree().process_frame


func move_mouse(target: Variant, modifiers := 0) -> void:
	var event := InputEventMouseMotion.new()
	var point := _point_of(target)
	event.relative = point - _pointer
	event.screen_relative = event.relative
	_pointer = point
	await _send_mouse(event, modifiers)


func mouse_down(button := MOUSE_BUTTON_LEFT, modifiers := 0) -> void:
	await _send_mouse(_button_event(button, true), modifiers)


func mouse_up(button := MOUSE_BUTTON_LEFT, modifiers := 0) -> void:
	await _send_mouse(_button_event(button, false), modifiers)


func click(target: Variant, button := MOUSE_BUTTON_LEFT, modifiers := 0) -> void:
	await move_mouse(target, modifiers)
	await mouse_down(button, modifiers)
	await mouse_up(button, modifiers)


func drag(from: Variant, to: Variant, button := MOUSE_BUTTON_LEFT, modifiers := 0) -> void:
	const STEPS := 4
	await move_mouse(from, modifiers)
	var start := _pointer
	await mouse_down(button, modifiers)
	for step: int in STEPS:
		await move_mouse(start.lerp(_point_of(to), (step + 1.0) / STEPS), modifiers)
	await mouse_up(button, modifiers)


## Turns the wheel: up for a positive count, down for a negative one.
func scroll(target: Variant, notches: int, modifiers := 0) -> void:
	var button := MOUSE_BUTTON_WHEEL_UP if notches > 0 else MOUSE_BUTTON_WHEEL_DOWN
	for _notch: int in absi(notches):
		await click(target, button, modifiers)


## `key` may include modifiers, as in `KEY_Z | KEY_MASK_CTRL`.
func key_down(key: int) -> void:
	await _send(_key_event(key, true))


func key_up(key: int) -> void:
	await _send(_key_event(key, false))


func press_key(key: int) -> void:
	await key_down(key)
	await key_up(key)


func type_text(text: String) -> void:
	for character: String in text:
		for pressed: bool in [true, false]:
			var event := _key_event(character.to_upper().unicode_at(0), pressed)
			event.unicode = character.unicode_at(0)
			Input.parse_input_event(event)
	# A field's `text_changed` is deferred, so the keys must arrive before this frame ends.
	Input.flush_buffered_events()
	await frames()


## For the runner: lets go of what a test left pressed.
func release_input() -> void:
	for key: int in _held_keys.keys():
		Input.parse_input_event(_key_event(key, false))
	for button: MouseButton in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT, MOUSE_BUTTON_MIDDLE]:
		if Input.is_mouse_button_pressed(button):
			Input.parse_input_event(_button_event(button, false))


func _point_of(target: Variant) -> Vector2:
	if not target is Control:
		return target
	if not target.is_visible_in_tree():
		fail("%s is hidden, so nobody could point at it" % target.name)
	var in_viewport: Vector2 = target.get_global_transform_with_canvas() * (target.size / 2)
	return target.get_viewport().get_screen_transform() * in_viewport


func _button_event(button: MouseButton, pressed: bool) -> InputEventMouseButton:
	var event := InputEventMouseButton.new()
	event.button_index = button
	event.pressed = pressed
	var bit := 1 << (button - 1)
	_held_buttons = _held_buttons | bit if pressed else _held_buttons & ~bit
	return event


func _key_event(key: int, pressed: bool) -> InputEventKey:
	var event := InputEventKey.new()
	event.keycode = (key & KEY_CODE_MASK) as Key
	event.physical_keycode = event.keycode
	event.pressed = pressed
	_set_modifiers(event, key)
	if event.keycode < KEY_SPECIAL and not (event.ctrl_pressed or event.meta_pressed):
		var character := char(event.keycode)
		event.unicode = (character if event.shift_pressed else character.to_lower()).unicode_at(0)
	if pressed:
		_held_keys[event.keycode] = true
	else:
		_held_keys.erase(event.keycode)
	return event


func _send_mouse(event: InputEventMouse, modifiers: int) -> void:
	event.position = _pointer
	event.global_position = _pointer
	event.button_mask = _held_buttons
	_set_modifiers(event, modifiers)
	await _send(event)


func _send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	await frames()


static func _set_modifiers(event: InputEventWithModifiers, mask: int) -> void:
	event.shift_pressed = mask & KEY_MASK_SHIFT != 0
	event.alt_pressed = mask & KEY_MASK_ALT != 0
	event.ctrl_pressed = mask & KEY_MASK_CTRL != 0
	event.meta_pressed = mask & KEY_MASK_META != 0
	if mask & KEY_MASK_CMD_OR_CTRL:
		event.set("meta_pressed" if OS.has_feature("macos") else "ctrl_pressed", true)
