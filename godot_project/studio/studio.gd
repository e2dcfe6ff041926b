class_name Studio
extends Control
## The app. It hands a [StudioContext] to its parts, and sees to starting and quitting.

## The first grid is in place: the last session's, a file's or the welcome scene.
signal started

var context := StudioContext.new()
var has_started := false
## The command line's words after `--`.
var arguments := OS.get_cmdline_user_args()
## What ends the program.
var exit: Callable = func() -> void: get_tree().quit()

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
	context.stage = %Stage
	context.toolbox = %Toolbox
	context.dock = %SideDock
	for part: Node in find_children("*", "", true, false):
		if part.has_method(&"setup"):
			part.call(&"setup", context)
	context.actions.handle(&"quit", _quit)
	get_tree().auto_accept_quit = false
	_start()


func _notification(what: int) -> void:
	if what == NOTIFICATION_WM_CLOSE_REQUEST:
		_quit()


func _start() -> void:
	if not await _autosave.restore():
		context.grid.load_pattern(Welcome.scene())
		context.document.begin()
	context.playback.playing = context.settings.read("time/playing")
	for argument: String in arguments:
		if not argument.begins_with("--"):
			await context.files.open(PatternFiles.from_command_line(argument))
			break
	has_started = true
	started.emit()


func _quit() -> void:
	context.settings.save()
	var problem := await _autosave.save_now()
	if problem and context.document.has_unsaved_work:
		var question := "%s\n\nThe grid as it is now will be lost." % problem
		if not await context.dialogs.confirm("Quit without saving?", question, "Quit"):
			return
	exit.call()
