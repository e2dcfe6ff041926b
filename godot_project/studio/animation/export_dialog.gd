class_name ExportDialog
extends ConfirmationDialog
## Asks how an animation should be, and where to put it. Each field is one setting.

const SUBJECTS: Array[String] = [
	AnimationExport.GRID, AnimationExport.SELECTION, AnimationExport.TORUS
]
const FORMATS: Array[String] = ["gif", "apng"]
const FILTERS := {"gif": "*.gif;GIF", "png": "*.png,*.apng;Animated PNG"}
## The window's height that the dialog needs apart from its preview, and the preview's limits.
const HEIGHT_OF_FIELDS := 460
const PREVIEW_HEIGHTS := Vector2i(80, 300)

## It lies outside this window, under which no viewport is drawn while it is hidden.
@export var exporter: AnimationExport

var _grid: LifeGrid
var _document: Document
var _playback: Playback
var _budgets: Budgets
var _stage: Stage
var _settings: Settings
var _dialogs: Dialogs
## The view that was on show when the dialog last opened.
var _last_view := ""

@onready var preview: ExportPreview = %Preview


func attach(
	grid: LifeGrid,
	document: Document,
	playback: Playback,
	budgets: Budgets,
	colours: Colours,
	stage: Stage,
	settings: Settings,
	actions: Actions,
	dialogs: Dialogs
) -> void:
	_grid = grid
	_document = document
	_playback = playback
	_budgets = budgets
	_stage = stage
	_settings = settings
	_dialogs = dialogs
	var schemes: Array[String] = [""]
	for scheme: LifePalette in colours.schemes:
		schemes.append(scheme.resource_name)
		(%Scheme as OptionButton).add_item(scheme.resource_name)
	settings.animation_subject.bind_list(%Subject, SUBJECTS)
	settings.animation_from_file.bind_list(%Start, [false, true])
	settings.animation_scheme.bind_list(%Scheme, schemes)
	settings.animation_format.bind_list(%Format, FORMATS)
	settings.animation_looping.bind_list(%Plays, [true, false])
	_bind_number(%CellSize, settings.animation_cell_size)
	_bind_number(%Width, settings.animation_torus_width)
	_bind_number(%Frames, settings.animation_frames)
	_bind_number(%Generations, settings.animation_stride)
	_bind_number(%Speed, settings.animation_speed)
	settings.animation_grid_lines.bind_switch(%GridLines)
	settings.animation_one_period.bind_switch(%OnePeriod)
	settings.animation_keep_frames.bind_switch(%KeepFrames)
	actions.handle(&"export_animation", _open)
	settings.changed.connect(_on_setting_changed)
	confirmed.connect(_choose_files)
	visibility_changed.connect(_on_visibility_changed)


func _open() -> void:
	if _document.selection.has_area():
		_settings.animation_subject.value = AnimationExport.SELECTION
	elif _settings.view_mode.value != _last_view:
		_follow_view()
	var room := int(_stage.get_viewport_rect().size.y) - HEIGHT_OF_FIELDS
	preview.custom_minimum_size.y = clampi(room, PREVIEW_HEIGHTS.x, PREVIEW_HEIGHTS.y)
	_refresh()
	popup_centered(Vector2i.ONE)


# What is on screen is the default. A choice that is made here holds until the view changes.
func _follow_view() -> void:
	_last_view = _settings.view_mode.value
	if not _stage.flat_view.visible:
		_settings.animation_subject.value = AnimationExport.TORUS
	elif not _stage.torus_view.visible:
		_settings.animation_subject.value = AnimationExport.GRID


# The animation starts from the cells that were on show when the dialog opened.
func _on_visibility_changed() -> void:
	if visible:
		_playback.hold()
	else:
		preview.stop()
		_playback.release()


func _on_setting_changed() -> void:
	if visible:
		_refresh()


func _refresh() -> void:
	var subjects: OptionButton = %Subject
	var has_selection := _document.selection.has_area()
	subjects.set_item_disabled(SUBJECTS.find(AnimationExport.SELECTION), not has_selection)
	var torus_item := SUBJECTS.find(AnimationExport.TORUS)
	subjects.set_item_disabled(torus_item, not exporter.has_torus())
	subjects.set_item_text(0, "The whole grid" if exporter.has_torus() else "The whole pattern")
	var is_doughnut := _stage.torus_view.torus.get_active_surface() == LifeTorus3D.SURFACE_TORUS
	subjects.set_item_text(
		torus_item, "The turning torus" if is_doughnut else "The turning surface"
	)
	subjects.select(SUBJECTS.find(exporter.subject()))
	var is_torus := exporter.subject() == AnimationExport.TORUS
	for control: Control in [%Width, %WidthTitle]:
		control.visible = is_torus
	for control: Control in [%CellSize, %CellSizeTitle]:
		control.visible = not is_torus
	var animation := exporter.plan()
	(%OnePeriod as Button).disabled = not animation.looping

	var is_possible := animation.check(_grid, "a." + exporter.extension()) == OK
	var summary: Label = %Summary
	get_ok_button().disabled = not is_possible
	summary.theme_type_variation = &"HintLabel" if is_possible else &"WarningLabel"
	var problem := Wording.with_separators(animation.get_error_message())
	summary.text = _describe(animation) if is_possible else "Not possible: %s." % problem
	if not is_possible:
		preview.stop()
	elif _settings.animation_from_file.value:
		preview.stop("You will choose the file next, so there is no preview.")
	elif not _budgets.allows(Budgets.SafetyNet.TIMELINE, _grid):
		preview.stop("This grid is too large for a preview.")
	else:
		preview.play(animation, _grid, _stage.torus_view)


func _describe(animation: LifeAnimation) -> String:
	var pixels := Wording.dimensions(animation.get_frame_size(_grid))
	var seconds := String.num(animation.frames / animation.frames_per_second, 1).trim_suffix(".0")
	var length := "%s seconds" % seconds
	if animation.one_period and animation.image_size:
		length = "at least %s, in whole periods if the pattern repeats" % length
	elif animation.one_period:
		length = "one period if the pattern repeats, and otherwise " + length
	var sentences := PackedStringArray(["%s pixels, %s." % [pixels, length]])
	return " ".join(sentences + animation.get_notes())


func _choose_files() -> void:
	_playback.hold()
	# This dialog finishes closing in the next frame.
	await get_tree().process_frame
	var from_file := _settings.animation_from_file.value
	var soup := await _dialogs.choose_file("Start from any file", []) if from_file else ""
	var path := ""
	if soup or not from_file:
		var title := soup.get_file() if soup else _document.title()
		var suggestion := "%s.%s" % [FileStem.suggest(title), exporter.extension()]
		var filters: PackedStringArray = [FILTERS[exporter.extension()]]
		path = await _dialogs.choose_new_file("Save the animation", filters, suggestion)
	if path:
		exporter.export_to(path, soup)
	_playback.release()


## What is typed counts at once, so that the summary follows it. Leaving shows what was understood.
func _bind_number(field: LineEdit, setting: Setting.OfNumber) -> void:
	var show_value := func() -> void:
		var value: float = setting.read()
		field.text = String.num(value, 2).trim_suffix(".0") if value else ""
	field.text_changed.connect(_on_number_typed.bind(field, setting))
	field.focus_exited.connect(show_value)
	about_to_popup.connect(show_value)
	register_text_enter(field)


func _on_number_typed(typed: String, field: LineEdit, setting: Setting.OfNumber) -> void:
	var is_whole := setting is Setting.OfInt
	var number := typed.strip_edges().replace(",", "" if is_whole else ".")
	if number.is_valid_float() or not number and field.placeholder_text:
		setting.write(number.to_float())
