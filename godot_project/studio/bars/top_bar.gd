extends PanelContainer
## The menu, the pattern's name and world, the choice of view, undo, music and help.

const MUSIC := preload("res://studio/icons/music.svg")
const MUTED := preload("res://studio/icons/muted.svg")

var _context: StudioContext


func setup(context: StudioContext) -> void:
	_context = context
	context.document.replaced.connect(_show_title)
	context.files.saved.connect(_show_title)
	context.grid.configured.connect(_show_world)
	context.settings.watch(Music.ON, _show_music)
	_show_world()


func _show_world() -> void:
	var grid := _context.grid
	var rule_name: String = LifeGrid.describe_rule(grid.rule).name
	var facts: PackedStringArray = [
		rule_name if rule_name else grid.rule.left(30),
		Wording.dimensions(grid.size),
		World.EDGES[grid.edges][0],
	]
	(%Summary as Label).text = "  ·  ".join(facts)


func _show_music(on: bool) -> void:
	(%Mute as Button).icon = MUSIC if on else MUTED


func _show_title() -> void:
	var title := _context.document.title().left(200).strip_escapes()
	(%Title as Label).text = title
	get_window().title = "%s – Torus Life" % title
