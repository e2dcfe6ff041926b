extends "../test_case.gd"
## The helpers that the other tests lean on do what they say.

const Assertions := preload("assertions.gd")
const RENDERERS := ["headless", "gl_compatibility"]


func test_assertions_can_fail():
	var probe: Assertions = add(Assertions.new())
	probe.assert_true(0)
	probe.assert_false("text")
	probe.assert_eq(1, "1")
	probe.assert_ne(1, 1.0)
	probe.assert_gt(1, 1)
	probe.assert_lt(1, 1)
	probe.assert_near(Color.RED, Color.BLUE, 0.5)
	probe.assert_contains([1], 2)
	probe.judge_errors(["unannounced"])
	assert_eq(probe.failures.size(), 9)


func test_an_announced_error_is_allowed():
	expect_error("on purpose")
	push_error("This error is on purpose.")


func test_user_data_is_private_and_empty():
	assert_contains(ProjectSettings.globalize_path("user://"), "torus-life-test-")
	assert_eq(DirAccess.get_files_at("user://").size(), 0)
	FileAccess.open("user://note.txt", FileAccess.WRITE).store_string("kept")
	assert_eq(FileAccess.get_file_as_string(OS.get_user_data_dir() + "/note.txt"), "kept")


func test_a_click_reaches_only_the_top_control():
	var buttons := [add(Button.new()), add(Button.new())]
	for button in buttons:
		button.position = Vector2(1000, 600)
		button.size = Vector2(80, 30)
	var covered := record(buttons[0].pressed)
	var top := record(buttons[1].pressed)
	await click(buttons[0])
	assert_eq([covered.size(), top.size()], [0, 1])


func test_keys_reach_a_field_in_a_scaled_dialog():
	get_window().content_scale_factor = 1.5
	var dialog: AcceptDialog = add(AcceptDialog.new())
	var field := LineEdit.new()
	dialog.add_child(field)
	dialog.popup_centered()
	await frames(2)
	await click(field)
	await type_text("B3/s23")
	await press_key(KEY_BACKSPACE)
	assert_eq(field.text, "B3/s2")
	await press_key(KEY_A | KEY_MASK_CMD_OR_CTRL)
	await press_key(KEY_X)
	assert_eq(field.text, "x")
	get_window().content_scale_factor = 1.0


func test_a_drag_moves_a_slider():
	var slider: HSlider = add(HSlider.new())
	slider.size = Vector2(200, 20)
	await drag(slider, Vector2(400, 10))
	assert_eq(slider.value, slider.max_value)
