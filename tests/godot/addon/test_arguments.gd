extends "addon_case.gd"


func test_no_argument_crashes_godot_or_panics() -> void:
	var folder := ProjectSettings.globalize_path("user://")
	var lines := run_godot("odd_arguments.gd", ["--headless", "--", folder])
	assert_true(lines.any(func(line: String) -> bool: return line.begins_with("survived")))
	assert_none_mention(lines, ["panic", "SCRIPT ERROR", "leaked"])
