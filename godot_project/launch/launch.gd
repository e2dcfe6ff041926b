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


static func has_library() -> bool:
	return ClassDB.class_exists("LifeGrid")


func _ready() -> void:
	if Engine.is_editor_hint():
		text = BUILT % STUDIO if has_library() else NOT_BUILT
	elif has_library():
		get_tree().change_scene_to_file.call_deferred(STUDIO)
	else:
		text = NOT_BUILT if OS.has_feature("editor") else LOST
		printerr(text)


func _validate_property(property: Dictionary) -> void:
	if property.name == "text":
		property.usage &= ~PROPERTY_USAGE_STORAGE
