extends SceneTree
## Runs the `test_*` methods of every `test_*.gd` below this folder:
##
##     godot --headless --path godot_project --script ../tests/godot/run.gd -- [FILTER...]
##
## A test runs if its name, such as `addon/test_grid.gd:test_steps`, contains any of the filters.
## A file runs headless, unless it lists the renderers that it needs: see test_case.gd.

const TestCase := preload("test_case.gd")
const UserFolder := preload("runner/user_folder.gd")
const HEADLESS := "headless"
const WINDOW_SIZE := Vector2i(1280, 720)

var _folder := ProjectSettings.globalize_path(get_script().resource_path).get_base_dir()
var _filters := Array(OS.get_cmdline_user_args())
var _user_folder := UserFolder.new()
var _error_log: RefCounted
var _other_renderers := {}
var _counts := {"passed": 0, "failed": 0, "skipped": 0}


func _initialize() -> void:
	# Tests need not be typed. `cargo xtask test types` checks the project's own scripts.
	ProjectSettings.set_setting("debug/gdscript/warnings/untyped_declaration", 0)
	# Logger came with Godot 4.5. Before that, only `cargo xtask test` sees errors, in the output.
	if ClassDB.class_exists("Logger"):
		_error_log = _load("runner/error_log.gd").new()
	await process_frame
	print("renderer: ", _renderer())
	for file: String in _test_files(""):
		await _run_file(file)
	_user_folder.remove()
	if _error_log:
		_error_log.stop()
	if _other_renderers:
		print("other renderers wanted: ", " ".join(_other_renderers.keys()))
	print("{passed} passed, {failed} failed, {skipped} skipped".format(_counts))
	quit(1 if _counts.failed else 0)


func _renderer() -> String:
	if DisplayServer.get_name() == HEADLESS:
		return HEADLESS
	return RenderingServer.get_current_rendering_method()


func _test_files(subfolder: String) -> Array[String]:
	var files: Array[String] = []
	for file: String in DirAccess.get_files_at(_folder.path_join(subfolder)):
		if file.match("test_*.gd") and subfolder:
			files.append(subfolder.path_join(file))
	for child: String in DirAccess.get_directories_at(_folder.path_join(subfolder)):
		files.append_array(_test_files(subfolder.path_join(child)))
	return files


## Spells the path as `preload` does: Godot takes another spelling for another script.
func _load(file: String) -> GDScript:
	return load(get_script().resource_path.get_base_dir().path_join(file))


func _is_chosen(test_name: String) -> bool:
	return _filters.is_empty() or _filters.any(func(part: String) -> bool: return part in test_name)


## Reads the names from the text, so that a broken file does not disturb a run that leaves it out.
func _chosen_methods(file: String) -> Array[String]:
	var methods: Array[String] = []
	var source := FileAccess.get_file_as_string(_folder.path_join(file))
	for found: RegExMatch in RegEx.create_from_string(r"(?m)^func (test_\w+)").search_all(source):
		if _is_chosen(file + ":" + found.get_string(1)):
			methods.append(found.get_string(1))
	return methods


func _run_file(file: String) -> void:
	var methods := _chosen_methods(file)
	if methods.is_empty():
		return
	var script := _load(file)
	if script == null or not script.can_instantiate():
		_take_errors()
		_record("failed", "FAIL %s: the script does not compile" % file)
		return
	var constants := script.get_script_constant_map()
	var renderers: Array = constants.get("RENDERERS", [HEADLESS])
	for renderer: String in renderers:
		if renderer != _renderer():
			_other_renderers[renderer] = true
	if _renderer() in renderers:
		for method: String in methods:
			await _run_test(script, method, file + ":" + method)


func _run_test(script: GDScript, method: String, test_name: String) -> void:
	_user_folder.empty()
	root.size = WINDOW_SIZE
	paused = false
	var started := Time.get_ticks_msec()
	var test: TestCase = script.new()
	root.add_child(test)
	test.run(method)
	while not test.finished and Time.get_ticks_msec() - started < test.time_limit * 1000:
		await process_frame
	if not test.finished:
		test.fail("still running after %s seconds" % test.time_limit)
	test.release_input()
	# The test's nodes go first, so that an error on their way out counts against it.
	for child: Node in test.get_children():
		child.queue_free()
	await process_frame
	await process_frame
	if _error_log:
		test.judge_errors(_take_errors())
	_report(test, "%s (%d ms)" % [test_name, Time.get_ticks_msec() - started])
	test.free()


func _take_errors() -> Array[String]:
	var errors: Array[String] = []
	if _error_log:
		errors = _error_log.take()
	return errors


func _report(test: TestCase, title: String) -> void:
	if test.failures:
		_record("failed", "FAIL %s\n     %s" % [title, "\n     ".join(test.failures)])
	elif test.skip_reason:
		_record("skipped", "skip %s: skipped, %s" % [title, test.skip_reason])
	elif test.assertions == 0:
		_record("failed", "FAIL %s\n     it asserts nothing" % title)
	else:
		_record("passed", "ok   " + title)


func _record(outcome: String, line: String) -> void:
	_counts[outcome] += 1
	print(line)
