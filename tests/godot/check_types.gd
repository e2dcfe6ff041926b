extends SceneTree
## Compiles every script in the project, and loads every scene and resource. The project's
## settings make an untyped declaration an error.

var _tally := preload("runner/tally.gd").new()


func _initialize() -> void:
	for folder: String in ["res://", "res://addons/torus_life"]:
		_check_that_typing_is_enforced(folder)
	_check_folder("res://")
	quit(_tally.close())


func _check_that_typing_is_enforced(folder: String) -> void:
	var untyped := GDScript.new()
	untyped.resource_path = folder.path_join("untyped_on_purpose.gd")
	untyped.source_code = "var untyped = 1\n"
	Engine.print_error_messages = false
	var refused := untyped.reload() != OK
	Engine.print_error_messages = true
	_tally.check(refused, "project.godot keeps untyped code out of " + folder)


func _check_folder(folder: String) -> void:
	for file: String in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		if file.get_extension() in ["gd", "tscn", "tres"]:
			var resource := load(path)
			var sound: bool = resource.can_instantiate() if resource is Script else resource != null
			_tally.check(sound, path + " loads")
	for child: String in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			_check_folder(folder.path_join(child))
