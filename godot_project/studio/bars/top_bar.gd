extends PanelContainer
## The menu, the pattern's name, the choice of view, undo and help.

var _context: StudioContext


func setup(context: StudioContext) -> void:
	_context = context
	context.document.replaced.connect(_show_title)
	context.files.saved.connect(_show_title)


func _show_title() -> void:
	var title := _context.document.title().left(200).strip_escapes()
	(%Title as Label).text = title
	get_window().title = "%s – Torus Life" % title
