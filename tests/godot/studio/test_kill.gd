extends "studio_case.gd"
## A studio that is killed while it saves loses nothing that it had saved before.

const KILLS := 4


func before_each() -> void:
	time_limit = 120.0


func kill_while_saving(after_seconds: float) -> void:
	DirAccess.remove_absolute("user://saved_once")
	var arguments := ["--headless", "--quiet", "--path", ProjectSettings.globalize_path("res://")]
	arguments += ["--script", repository_path("tests/godot/studio/endless_saver.gd")]
	arguments += ["--", OS.get_user_data_dir().get_file()]
	var process := OS.create_process(OS.get_executable_path(), arguments)
	await wait_until(func(): return FileAccess.file_exists("user://saved_once"), "a first save")
	await get_tree().create_timer(after_seconds).timeout
	assert_true(OS.is_process_running(process))
	OS.kill(process)


func test_every_file_is_whole_after_a_kill() -> void:
	for kill in KILLS:
		await kill_while_saving(0.05 + kill * 0.037)
		await launch()
		await press_key(KEY_5)
		assert_eq(notices, [], "complaints about damaged files")
		assert_eq(context.toolbox.custom_shape_tool.shapes.size(), 1)
		assert_true(context.settings.read("tools/custom_shape").is_valid_int())
		var restored := grid.snapshot()
		part("Soups").fill_from_seed(context.document.title().trim_prefix("Soup ").to_int())
		assert_eq(grid.size, Vector2i(1024, 512))
		assert_true(restored.has_same_cells(grid.snapshot()), "the soup that its name promises")
		await shut_down()
