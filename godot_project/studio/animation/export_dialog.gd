extends ConfirmationDialog
## Asks how an animation should be, and where to put it. Each field is one setting.

const SUBJECTS: Array[String] = [
	AnimationExport.GRID, AnimationExport.SELECTION, AnimationExport.TORUS
]
const FORMATS: Array[String] = ["gif", "apng"]
const FILTERS := {"gif": "*.gif;GIF", "png": "*.png,*.apng;Animated PNG"}

## It lies outside this window, under which no viewport is drawn while it is hidden.
@export var exporter: AnimationExport

var _context: StudioContext
var _settings: Settings


func setup(context: StudioContext) -> void:
	_context = context
	_settings = context.settings
	var schemes: Array[String] = [""]
	for scheme: LifePalette in context.colours.schemes:
		schemes.append(scheme.resource_name)
		(%Scheme as OptionButton).add_item(scheme.resource_name)
	_settings.bind_list(%Subject, "animation/subject", SUBJECTS)
	_settings.bind_list(%Start, "animation/from_file", [false, true])
	_settings.bind_list(%Scheme, "animation/scheme", schemes)
	_settings.bind_list(%Format, "animation/format", FORMATS)
	_settings.bind_list(%Plays, "animation/looping", [true, false])
	_bind_number(%CellSize, "animation/cell_size")
	_bind_number(%Width, "animation/torus_width")
	_bind_number(%Frames, "animation/frames")
	_bind_number(%Generations, "animation/generations_per_frame")
	_bind_number(%Speed, "animation/frames_per_second")
	_settings.bind_switch(%GridLines, "animation/grid_lines")
	_settings.bind_switch(%OnePeriod, "animation/one_period")
	_settings.bind_switch(%KeepFrames, "animation/keep_frames")
	context.actions.handle(&"export_animation", _open)
	_settings.changed.connect(_on_setting_changed)
	confirmed.connect(_choose_files)
	visibility_changed.connect(_on_visibility_changed)


func _open() -> void:
	if _context.document.selection.has_area():
		_settings.write("animation/subject", AnimationExport.SELECTION)
	_refresh()
	popup_centered(Vector2i.ONE)


# The animation starts from the cells that were on show when the dialog opened.
func _on_visibility_changed() -> void:
	if visible:
		_context.playback.hold()
	else:
		_context.playback.release()


func _on_setting_changed(_key: String) -> void:
	if visible:
		_refresh()


func _refresh() -> void:
	var subjects: OptionButton = %Subject
	var has_selection := _context.document.selection.has_area()
	subjects.set_item_disabled(SUBJECTS.find(AnimationExport.SELECTION), not has_selection)
	subjects.select(SUBJECTS.find(exporter.subject()))
	var is_torus := exporter.subject() == AnimationExport.TORUS
	for control: Control in [%Width, %WidthTitle]:
		control.visible = is_torus
	for control: Control in [%CellSize, %CellSizeTitle]:
		control.visible = not is_torus
	var animation := exporter.plan()
	(%OnePeriod as Button).disabled = not animation.looping

	var is_possible := animation.check(_context.grid, "a." + exporter.extension()) == OK
	var summary: Label = %Summary
	get_ok_button().disabled = not is_possible
	summary.theme_type_variation = &"HintLabel" if is_possible else &"WarningLabel"
	var problem := animation.get_error_message()
	summary.text = _describe(animation) if is_possible else "Not possible: %s." % problem


func _describe(animation: LifeAnimation) -> String:
	var pixels := Wording.dimensions(animation.get_frame_size(_context.grid))
	var seconds := String.num(animation.frames / animation.frames_per_second, 1).trim_suffix(".0")
	var length := "%s seconds" % seconds
	if animation.one_period and animation.image_size:
		length = "at least %s, in whole periods if the pattern repeats" % length
	elif animation.one_period:
		length = "one period if the pattern repeats, and otherwise " + length
	var sentences := PackedStringArray(["%s pixels, %s." % [pixels, length]])
	return " ".join(sentences + animation.get_notes())


func _choose_files() -> void:
	var dialogs := _context.dialogs
	_context.playback.hold()
	# This dialog finishes closing in the next frame.
	await get_tree().process_frame
	var from_file: bool = _settings.read("animation/from_file")
	var soup := await dialogs.choose_file("Start from any file", []) if from_file else ""
	var path := ""
	if soup or not from_file:
		var title := soup.get_file() if soup else _context.document.title()
		var suggestion := "%s.%s" % [FileStem.suggest(title), exporter.extension()]
		var filters: PackedStringArray = [FILTERS[exporter.extension()]]
		path = await dialogs.choose_new_file("Save the animation", filters, suggestion)
	if path:
		exporter.export_to(path, soup)
	_context.playback.release()


## What is typed counts at once, so that the summary follows it. Leaving shows what was understood.
func _bind_number(field: LineEdit, key: String) -> void:
	var show_value := func() -> void:
		var value: float = _settings.read(key)
		field.text = String.num(value, 2).trim_suffix(".0") if value else ""
	field.text_changed.connect(_on_number_typed.bind(field, key))
	field.focus_exited.connect(show_value)
	about_to_popup.connect(show_value)
	register_text_enter(field)


func _on_number_typed(typed: String, field: LineEdit, key: String) -> void:
	var is_whole: bool = Settings.DEFAULTS[key] is int
	var number := typed.strip_edges().replace(",", "" if is_whole else ".")
	if number.is_valid_float() or not number and field.placeholder_text:
		_settings.write(key, number.to_float())
