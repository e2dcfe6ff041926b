@tool
extends EditorPlugin
## Runs in the editor, on a fresh copy of the project: before the build, and with the argument
## `built` after it. `cargo xtask test editor` adds the tally, and fails on any error or warning.

var _tally := preload("runner/tally.gd").new()


func _ready() -> void:
	# The editor opens the main scene last, after it has scanned the project and loaded its scripts.
	while EditorInterface.get_edited_scene_root() == null:
		await get_tree().process_frame
	var is_built := "built" in OS.get_cmdline_user_args()
	_tally.check(ClassDB.class_exists("LifeGrid") == is_built, "the library comes with the build")
	var said: Array[String] = []
	for dialog: AcceptDialog in get_tree().root.find_children("", "AcceptDialog", true, false):
		if dialog.visible:
			said.append(dialog.dialog_text)
	if is_built:
		_tally.check(said.is_empty(), "no dialog is open: %s" % [said])
	else:
		_tally.check(said.size() == 1 and "cargo xtask edit" in said[0], "it says what to run")
	get_tree().quit(_tally.close())
