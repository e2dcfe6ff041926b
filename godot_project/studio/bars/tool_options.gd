extends PanelContainer
## The options of the current tool, or the commands for the selection.

const THUMBNAIL := Vector2i(72, 72)

var _context: StudioContext
var _listed: Array[Shape] = []

@onready var _shape_list: OptionButton = %ShapeList


func setup(context: StudioContext) -> void:
	_context = context
	var toolbox := context.toolbox
	for news: Signal in [
		toolbox.tool_changed,
		toolbox.shape_tool.changed,
		toolbox.custom_shape_tool.changed,
		context.document.selection_changed,
	]:
		news.connect(_refresh)
	_shape_list.item_selected.connect(_on_shape_selected)
	_shape_list.get_popup().max_size.y = 420
	(%EditFile as Button).pressed.connect(context.dialogs.reveal.bind(CustomShapeFile.PATH))


func _refresh() -> void:
	var tool := _context.toolbox.current
	if tool == null:
		return
	var shape_tool := tool as ShapeTool
	var is_selecting := tool.action == &"tool_select" and _context.document.selection.has_area()
	var has_shapes := shape_tool != null and not shape_tool.shapes.is_empty()
	var is_custom := tool == _context.toolbox.custom_shape_tool
	var shown: Dictionary[Control, bool] = {
		%Density: tool.action == &"tool_random",
		%Shapes: has_shapes,
		%Selection: is_selecting,
		%Turns: has_shapes or is_selecting or tool is PasteTool,
		%SaveShape: is_custom or is_selecting,
		%EditFile: is_custom and FileAccess.file_exists(CustomShapeFile.PATH),
	}
	for control: Control in shown:
		control.visible = shown[control]
	visible = true in shown.values()
	(%SelectionSize as Label).text = Wording.dimensions(_context.document.selection.size)
	if has_shapes:
		_show_shapes(shape_tool)


func _show_shapes(tool: ShapeTool) -> void:
	if not is_same(tool.shapes, _listed):
		_listed = tool.shapes
		_shape_list.clear()
		var group := ""
		for index: int in _listed.size():
			if _listed[index].group != group:
				group = _listed[index].group
				_shape_list.add_separator(group)
				_shape_list.set_item_id(_shape_list.item_count - 1, _listed.size())
			_shape_list.add_item(_listed[index].name.left(60), index)
	_shape_list.select(_shape_list.get_item_index(tool.index))
	(%Picture as TextureRect).texture = Thumbnail.of(tool.pattern, THUMBNAIL, _context.grid.palette)


func _on_shape_selected(item: int) -> void:
	(_context.toolbox.current as ShapeTool).choose(_shape_list.get_item_id(item))
