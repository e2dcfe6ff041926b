class_name AnalysisPanel
extends SidePanel
## What the cells are, where they are going and where they came from. Each section has a script.

var _context: StudioContext


func setup(context: StudioContext) -> void:
	_context = context


## Opens the panel, scrolled to one of its sections.
func reveal(section: Control) -> void:
	_context.dock.open(self)
	var scroll: ScrollContainer = get_parent().get_parent()
	# The section's size is known once its containers have been laid out.
	var delay := create_tween().tween_interval(0.05)
	delay.finished.connect(scroll.ensure_control_visible.bind(section))


## Whether a part of the grid is selected, rather than none or all of it.
static func has_selection(context: StudioContext) -> bool:
	var selection := context.document.selection
	return selection.has_area() and selection != Rect2i(Vector2i.ZERO, context.grid.size)


## What a question is about: the selection's cells, or else the grid. Null, with a message, if
## the selection is too large.
static func subject_of(context: StudioContext) -> Object:
	if has_selection(context):
		return context.document.lift(context.document.selection)
	return context.grid


## What to call a sort of object. An apgcode would mean little to most people.
static func label_of(sort: Dictionary) -> String:
	if sort.name or sort.kind == "unknown":
		return sort.label
	if sort.kind == "still-life":
		return "%d-cell still life" % (sort.population / sort.get("count", 1))
	return "period-%d %s" % [sort.period, sort.kind]
