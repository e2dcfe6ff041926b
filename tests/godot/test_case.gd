extends "runner/input.gd"
## The base of every test file, which begins with `extends "../test_case.gd"`.
##
## Each `test_*` method may await. It runs on a new instance, a node under the root of a
## 1280 x 720 window, with an empty `user://`. Children are freed afterwards.
##
## A file that needs a display lists its renderers, and runs once in each:
##
##     const RENDERERS := ["headless", "gl_compatibility", "mobile", "forward_plus"]
##
## Assertions are in runner/assertions.gd, and clicks and keys in runner/input.gd.

## Seconds until the test fails as stuck. A slow test raises it.
var time_limit := 120.0
var finished := false


func before_each() -> void:
	pass


func after_each() -> void:
	pass


## For the runner.
func run(method: String) -> void:
	await call("before_each")
	if not skip_reason:
		await call(method)
	await call("after_each")
	finished = true


## Adds `node` to the tree until the test ends, and returns it.
func add(node: Node) -> Node:
	add_child(node)
	return node


## Waits frame by frame until `condition` holds, and fails the test if it never does.
func wait_until(condition: Callable, what := "", seconds := 60.0) -> bool:
	var deadline := Time.get_ticks_msec() + seconds * 1000
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			return assert_true(
				false, "waited %s seconds for %s" % [seconds, what if what else "it"]
			)
		await frames()
	return assert_true(true)


## Returns a list that gains the arguments of each emission of `source`, as an array.
func record(source: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	source.connect(
		func(a: Variant = null, b: Variant = null, c: Variant = null, d: Variant = null) -> void:
			emissions.append(
				[a, b, c, d].filter(func(value: Variant) -> bool: return value != null)
			)
	)
	return emissions


## Returns what the window, or another viewport, shows on the next frame. With a `label`, it is
## also saved in target/screenshots for a person to look at.
func screenshot(label := "", viewport: Viewport = null) -> Image:
	if DisplayServer.get_name() == "headless":
		fail("a screenshot needs a display: list RENDERERS in this file")
		return null
	await frames()
	# An idle window draws no frame of its own accord.
	RenderingServer.force_draw()
	var image := (viewport if viewport else get_viewport()).get_texture().get_image()
	if label:
		var folder := repository_path("target/screenshots")
		DirAccess.make_dir_recursive_absolute(folder)
		var renderer := RenderingServer.get_current_rendering_method()
		image.save_png(folder.path_join("%s-%s.png" % [label, renderer]))
	return image


func repository_path(relative: String) -> String:
	return (
		ProjectSettings.globalize_path("res://").path_join("..").path_join(relative).simplify_path()
	)


## Returns the path of a file in the `shared` folder beside the repository. Where that is absent,
## it returns "" and marks the test as skipped.
func shared_path(relative: String) -> String:
	var path := repository_path("../shared".path_join(relative))
	if FileAccess.file_exists(path) or DirAccess.dir_exists_absolute(path):
		return path
	skip("../shared/%s is absent" % relative)
	return ""


## The same for a file of Golly's collection, whose absence is a failure in CI.
func golly_path(relative: String) -> String:
	var folder := OS.get_environment("GOLLY_PATTERNS")
	var path := (folder if folder else "/usr/share/golly/Patterns").path_join(relative)
	if FileAccess.file_exists(path):
		return path
	skip_outside_ci("%s is absent" % path)
	return ""


## Skips the test for want of something that CI installs. There, it fails instead.
func skip_outside_ci(reason: String) -> void:
	if OS.has_environment("CI"):
		fail(reason)
	else:
		skip(reason)
