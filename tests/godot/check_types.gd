extends SceneTree
## Compiles every script in the project, and loads every scene and resource. The project's
## settings make an untyped declaration an error.

var _passed := 0
var _failed := 0


func _initialize() -> void:
	for folder: String in ["res://", "res://addons/torus_life"]:
		_check_that_typing_is_enforced(folder)
	_check_folder("res://")
	print("%d passed, %d failed, 0 skipped" % [_passed, _failed])
	quit(1 if _failed else 0)


func _check_that_typing_is_enforced(folder: String) -> void:
	var untyped := GDScript.new()
	untyped.resource_path = folder.path_join("untyped_on_purpose.gd")
	untyped.source_code = "var untyped = 1\n"
	Engine.print_error_messages = false
	var refused := untyped.reload() != OK
	Engine.print_error_messages = true
	_count(refused, "project.godot lets untyped code into " + folder)


func _check_folder(folder: String) -> void:
	for file: String in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		if file.get_extension() in ["gd", "tscn", "tres"]:
			var resource := load(path)
			var sound: bool = resource.can_instantiate() if resource is Script else resource != null
			_count(sound, path + " does not load")
	for child: String in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			_check_folder(folder.path_join(child))


func _count(held: bool, complaint: String) -> void:
	if held:
		_passed += 1
	else:
		_failed += 1
		print("FAIL ", complaint)
