@tool
extends EditorPlugin
## Until the library is built, this says what to run, and keeps the editor from burying that under
## errors. With the library, it does nothing.

const Launch := preload("launch.gd")
const FOLDERS_THAT_NEED_THE_LIBRARY: Array[String] = ["res://studio", "res://examples"]

var _uncompiled: Array[GDScript] = []


func _ready() -> void:
	if Launch.has_library():
		return
	for folder: String in FOLDERS_THAT_NEED_THE_LIBRARY:
		_hold_uncompiled(folder)
	_remind.call_deferred()


## The editor's first scan loads every script for its documentation, and reports each one that
## names a missing class. It does not compile a script that it finds loaded already.
func _hold_uncompiled(folder: String) -> void:
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var held := GDScript.new()
			# Assigning the property would mark it as edited, and the editor would save it.
			held.set_source_code(FileAccess.get_file_as_string(folder.path_join(file)))
			held.take_over_path(folder.path_join(file))
			_uncompiled.append(held)
	for child: String in DirAccess.get_directories_at(folder):
		_hold_uncompiled(folder.path_join(child))


func _remind() -> void:
	print(Launch.NOT_BUILT)
	var dialog := AcceptDialog.new()
	dialog.title = "Build Torus Life first"
	dialog.dialog_text = Launch.NOT_BUILT
	dialog.exclusive = false
	add_child(dialog)
	dialog.popup_centered()
