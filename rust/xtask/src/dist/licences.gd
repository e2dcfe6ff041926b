extends SceneTree
## Writes Godot's licence, and those of the code within it, to licences.txt.


func _init() -> void:
	var file := FileAccess.open("res://licences.txt", FileAccess.WRITE)
	file.store_line("Torus Life is built on the Godot Engine, https://godotengine.org\n")
	file.store_line(Engine.get_license_text())
	file.store_line("Godot contains:\n")
	for component: Dictionary in Engine.get_copyright_info():
		file.store_line(component.name)
		for part: Dictionary in component.parts:
			for holder: String in part.copyright:
				file.store_line("    Copyright " + holder)
			file.store_line("    Licence: " + part.license)
	var texts := Engine.get_license_info()
	for licence: String in texts:
		file.store_line("\n======== %s\n\n%s" % [licence, texts[licence]])
	file.close()
	quit()
