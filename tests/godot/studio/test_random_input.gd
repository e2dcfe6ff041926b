extends "studio_case.gd"
## Seeded random clicks, drags and keys must cause no error and no growth.
##
## For a longer run, set TORUS_LIFE_SOAK_SECONDS, and TORUS_LIFE_SOAK_SEED for another one.

const SHORT_RUN_GESTURES := 400
const LARGEST_AREA := 1 << 18
## What the timeline, the statistics and undo may fill during a run.
const MEMORY_ALLOWANCE := 48 << 20
const TEXTS := ["", "B36/S23", "B2/S/5", "../x", "[b]", "64x64", "1", "0", "-5", "a]b", "Life"]

var random := RandomNumberGenerator.new()
var keys := []


func test_random_input() -> void:
	var seconds := OS.get_environment("TORUS_LIFE_SOAK_SECONDS").to_int()
	time_limit = seconds + 90.0
	random.seed = OS.get_environment("TORUS_LIFE_SOAK_SEED").to_int()
	keys = Array(ActionTable.ids()).map(context.actions.bindings.key_of)
	keys += [KEY_ENTER, KEY_ESCAPE, KEY_ESCAPE, KEY_TAB]
	keep_inside_the_studio()
	for _warm_up in 100:
		await gesture()
	await press_key(KEY_ESCAPE)
	context.actions.trigger(&"help")
	var nodes := get_tree().get_node_count()
	var memory := OS.get_static_memory_usage()
	var deadline := Time.get_ticks_msec() + seconds * 1000
	var gestures := 0
	while gestures < SHORT_RUN_GESTURES or Time.get_ticks_msec() < deadline:
		await gesture()
		gestures += 1
		if seconds and gestures % 5000 == 0:
			print(
				"%d gestures, %s" % [gestures, String.humanize_size(OS.get_static_memory_usage())]
			)
	assert_lt(OS.get_static_memory_usage() - memory, MEMORY_ALLOWANCE, "growth in bytes")
	# Colour pickers are built when they are first opened.
	assert_lt(get_tree().get_node_count() - nodes, 1000, "growth in nodes")
	assert_eq(Performance.get_monitor(Performance.OBJECT_ORPHAN_NODE_COUNT), 0)


## Random clicks must not open other programs, nor browse and write the machine's files.
func keep_inside_the_studio() -> void:
	var dialog := context.dialogs.file_dialog
	dialog.about_to_popup.connect(dialog.canceled.emit, CONNECT_DEFERRED)
	dialog.gui_disable_input = true
	context.dialogs.open_outside = func(_path): pass


func gesture() -> void:
	var modifiers: int = pick([0, 0, 0, SHIFT, KEY_MASK_ALT])
	var button: MouseButton = pick([1, 1, 1, 2, 3])
	match random.randi_range(0, 9):
		0, 1, 2, 3:
			await press_key(pick(keys))
		4, 5:
			await click(any_control())
		6:
			await drag(any_point(), any_point(), button, modifiers)
		7:
			await move_mouse(any_point())
			await mouse_down(button, modifiers)
			await press_key(pick(keys))
			await move_mouse(any_point())
			await mouse_up(button, modifiers)
		8:
			await scroll(any_point(), random.randi_range(-3, 3))
		9:
			await type_text(pick(TEXTS))
	keep_playable()


## Left alone, random input doubles the grid until memory runs out, and rebinds every key.
func keep_playable() -> void:
	if grid.size.x * grid.size.y > LARGEST_AREA and not context.document.is_busy():
		grid.configure({"size": SIZE})
		context.document.begin()
	if random.randf() < 0.01:
		context.actions.bindings.restore_defaults()


func pick(options: Array) -> Variant:
	return options[random.randi_range(0, options.size() - 1)]


func any_point() -> Vector2:
	return Vector2(random.randf(), random.randf()) * Vector2(get_window().size)


func any_control() -> Vector2:
	var controls := studio.find_children("*", "Control").filter(
		func(control):
			return control.is_visible_in_tree() and control.get_viewport() == get_viewport()
	)
	var control: Control = pick(controls)
	return in_window(control, control.size * Vector2(random.randf(), random.randf()))
