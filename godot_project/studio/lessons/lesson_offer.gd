class_name LessonOffer
extends PanelContainer
## A card in the corner that offers the lessons, until they have been opened or declined once.

const SETTING := "lessons/offered"

@export var screen: LessonsScreen


func setup(context: StudioContext) -> void:
	context.settings.watch(SETTING, func(offered: bool) -> void: visible = not offered)
	context.files.opened.connect(hide)
	(%Accept as Button).pressed.connect(screen.open.bind(true))
	(%Decline as Button).pressed.connect(_decline.bind(context))


func _decline(context: StudioContext) -> void:
	context.settings.write(SETTING, true)
	context.notices.tell(context.actions.tooltip(&"lessons", "They will wait under Learn"))
