class_name Studio
extends Control
## The app. It hands a [StudioContext] to its parts, and sees to starting and quitting.

const WELCOME := "res://studio/library/welcome.rle"

var context := StudioContext.new()
## Whether the first grid is in place: the last session's, a file's or the welcome scene.
var has_started := false
## The command line's words after `--`.
var arguments := OS.get_cmdline_user_args()
## What ends the program.
var exit: Callable = func() -> void: get_tree().quit()

var _quitting := false

@onready var _autosave: Autosave = %Autosave


func _ready() -> void:
	context.settings = %Settings
	context.actions = %Actions
	context.notices = %Notices
	context.dialogs = %Dialogs
	context.grid = %Grid
	context.document = %Document
	context.playback = %Playback
	context.timeline = %Timeline
	context.files = %PatternFiles
	context.colours = %Colours
	context.stage = %Stage
	context.toolbox = %Toolbox
	context.dock = %SideDock
	context.overlay.selection_color = get_theme_color(&"selection", &"Studio")
	for part: Node in find_children("*", "", true, false):
		if part.has_method(&"setup"):
			part.call(&"setup", context)
	for dialog: AcceptDialog in find_children("*", "AcceptDialog"):
		dialog.get_ok_button().theme_type_variation = &"PrimaryButton"
	context.actions.handle(&"quit", _quit)
	get_tree().auto_accept_quit = false
	_start()


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		context.actions.trigger(&"quit")


func _start() -> void:
	if not await _autosave.restore():
		context.grid.load_pattern(load(WELCOME))
		context.document.begin()
		context.stage.turntable.start()
	context.playback.playing = context.settings.read("time/playing")
	for argument: String in arguments:
		if not argument.begins_with("--"):
			await context.files.open(PatternFiles.from_command_line(argument))
			break
	has_started = true


func _quit() -> void:
	if _quitting:
		return
	_quitting = true
	await context.dialogs.dismiss()
	await _finish_work()
	if await _may_quit():
		exit.call()
	_quitting = false


# A file that is being saved must not be cut short.
func _finish_work() -> void:
	if context.notices.is_working():
		context.notices.tell("The studio will quit when this work is done, or cancelled.", &"quit")
	while context.notices.is_working():
		await get_tree().process_frame


func _may_quit() -> bool:
	context.settings.save()
	var problem := await _autosave.save_now()
	if not problem or not context.document.has_unsaved_work:
		return true
	var question := "%s\n\nThe grid as it is now will be lost." % problem
	return await context.dialogs.confirm("Quit without saving?", question, "Quit")
