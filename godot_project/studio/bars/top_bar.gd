extends PanelContainer
## The menu, the pattern's name, the choice of view, undo, music and help.

const MUSIC := preload("res://studio/icons/music.svg")
const MUTED := preload("res://studio/icons/muted.svg")

var _context: StudioContext


func setup(context: StudioContext) -> void:
	_context = context
	context.document.replaced.connect(_show_title)
	context.files.saved.connect(_show_title)
	context.settings.watch(Music.ON, _show_music)


func _show_music(on: bool) -> void:
	(%Mute as Button).icon = MUSIC if on else MUTED


func _show_title() -> void:
	var title := _context.document.title().left(200).strip_escapes()
	(%Title as Label).text = title
	get_window().title = "%s – Torus Life" % title
