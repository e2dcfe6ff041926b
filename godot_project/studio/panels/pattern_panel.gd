extends SidePanel
## The open pattern's name, author and comments, as plain text.

const LONGEST_TEXT := 20_000

var _context: StudioContext


func setup(context: StudioContext) -> void:
	_context = context
	context.document.replaced.connect(_refresh)
	context.files.saved.connect(_refresh)
	context.files.opened.connect(_show_if_commented)


func _refresh() -> void:
	var info := _context.grid.pattern_info
	var author: String = info.get("author", "")
	var comments: String = info.get("comments", "")
	var path := _context.document.path
	(%Name as Label).text = _context.document.title().left(200)
	(%Author as Label).text = author.left(200)
	(%Author as Label).visible = author != ""
	(%Comments as RichTextLabel).text = comments.left(LONGEST_TEXT) if comments else "No comments."
	(%Path as Label).text = ProjectSettings.globalize_path(path) if path else ""
	(%Path as Label).visible = path != ""


func _show_if_commented() -> void:
	if _context.grid.pattern_info.get("comments") and not _context.settings.read(SideDock.SETTING):
		_context.dock.open(self)
