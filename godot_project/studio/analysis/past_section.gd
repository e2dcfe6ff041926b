extends VBoxContainer
## Finds a generation that leads to the selection, or else to the whole grid, and offers it.

const PICTURE_SIZE := Vector2i(250, 110)
const PREVIEW_OPACITY := 0.6
const GARDEN := (
	"Nothing turns into this pattern, whatever surrounds it: that has just been proved. "
	+ "Every pattern has one future, but it may have many pasts, or none. "
	+ "One with none can only be drawn, as the very first generation."
)
const ONE_OF_MANY := "One step from this past leads exactly to the grid. It may have others."
const ALONE := "With nothing else near it, one step from this past leads exactly to the selection."

var _context: StudioContext
## The cells that were asked about, and the past that was found for them.
var _asked := Rect2i()
var _generation := 0
var _parent: LifePattern
var _top_left := Vector2i.ZERO

@onready var _inquiry: Inquiry = $Inquiry
@onready var _card: AnswerCard = $Answer
@onready var _offer: Control = $Offer


func setup(context: StudioContext) -> void:
	_context = context
	context.actions.handle(&"find_past", _find)
	context.document.selection_changed.connect(_name_button)
	context.grid.stepped.connect(_on_stepped)
	context.grid.edited.connect(_forget)
	context.grid.configured.connect(_forget)
	_inquiry.answered.connect(_show_answer)
	_inquiry.refused.connect(_show_refusal)
	($Offer/Apply as Button).pressed.connect(_apply)
	($Offer/Apply as Button).mouse_entered.connect(_preview)
	visibility_changed.connect(_end_preview)


func _name_button() -> void:
	var is_part := _context.document.is_part_selected()
	($Find as Button).text = "Find a past for the selection" if is_part else "Find a past"


func _find() -> void:
	_context.playback.playing = false
	_forget()
	_context.dock.reveal(self)
	var grid := _context.grid
	var is_part := _context.document.is_part_selected()
	_asked = _context.document.selection if is_part else Rect2i(Vector2i.ZERO, grid.size)
	var subject := _context.document.subject()
	if subject:
		_inquiry.ask(LifeAnalysis.find_predecessor(subject))
	_generation = grid.get_generation()


# A grid that has just been paused still reports its last step.
func _on_stepped(generation: int) -> void:
	if generation != _generation:
		_forget()


func _forget() -> void:
	_end_preview()
	_parent = null
	_inquiry.cancel()
	_card.hide()
	_offer.hide()


func _show_answer(found: Dictionary) -> void:
	match found.verdict:
		"garden-of-eden":
			_card.show_answer("Garden of Eden", GARDEN)
		"unknown":
			_card.show_answer("No verdict", found.description + " Try a smaller selection.")
		_:
			_parent = found.parent
			_top_left = _asked.position + found.top_left
			_show_offer()
	_context.dock.reveal(self)


func _show_refusal(reason: String) -> void:
	_card.show_refusal(reason)
	_context.dock.reveal(self)


func _show_offer() -> void:
	var count := _parent.get_population()
	var title := "Found: " + Wording.counted(count, "cell")
	_card.show_answer(title, ONE_OF_MANY if _is_for_grid() else ALONE)
	var picture: TextureRect = $Offer/Picture
	picture.visible = count > 0
	if picture.visible:
		var image := _parent.trimmed().to_image(PICTURE_SIZE, _context.grid.palette)
		picture.texture = ImageTexture.create_from_image(image)
	_offer.show()
	_preview()


func _is_for_grid() -> bool:
	return _asked == Rect2i(Vector2i.ZERO, _context.grid.size)


func _preview() -> void:
	var colour := Color(get_theme_color(&"warning", &"Studio"), PREVIEW_OPACITY)
	_context.overlay.show_pattern(_parent, _top_left, colour)


func _end_preview() -> void:
	if _parent:
		_context.overlay.clear_preview()


func _apply() -> void:
	if await _context.document.edit("Go to a past", _replace.bind(_parent)):
		var how := _context.actions.tooltip(&"undo", "Step to see it come true, or undo")
		_context.notices.tell(how, &"past")


func _replace(parent: LifePattern) -> void:
	_context.grid.fill_rect(_asked, 0)
	_context.grid.stamp(parent, _top_left)
	if not _is_for_grid():
		_context.document.selection = _asked.merge(Rect2i(_top_left, parent.get_size()))
