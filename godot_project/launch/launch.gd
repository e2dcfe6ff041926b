@tool
extends Label
## The main scene. It opens the studio, or says how to build the library that the studio needs.
## It names no class of the addon, so that it loads either way.

const STUDIO := "res://studio/studio.tscn"
const NOT_BUILT := """The Torus Life library has not been built yet.

Close Godot, and run one of these in the repository's folder:

cargo xtask play   (opens the studio)
cargo xtask edit   (opens the editor)"""
const BUILT := """Torus Life is ready. Press F5 to run the studio, whose scene is
%s

To use the addon in a scene of your own, start from
res://examples/"""
const LOST := """Torus Life cannot load its library.

Keep all the files that came with this program together in one folder."""


func _ready() -> void:
	if not ClassDB.class_exists("LifeGrid"):
		text = NOT_BUILT if OS.has_feature("editor") else LOST
		printerr(text)
		if Engine.is_editor_hint():
			_tell_in_editor.call_deferred()
	elif Engine.is_editor_hint():
		text = BUILT % STUDIO
	else:
		get_tree().change_scene_to_file.call_deferred(STUDIO)


## The editor buries the scene under complaints about every script that names a missing class.
func _tell_in_editor() -> void:
	var dialog := AcceptDialog.new()
	dialog.title = "Build Torus Life first"
	dialog.dialog_text = NOT_BUILT
	dialog.exclusive = false
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	# By name, because an exported program has no such class.
	Engine.get_singleton(&"EditorInterface").call(&"popup_dialog_centered", dialog)


func _validate_property(property: Dictionary) -> void:
	if property.name == "text":
		property.usage &= ~PROPERTY_USAGE_STORAGE
