class_name GridLoan
extends Node
## Lends the grid, as to a lesson, and gives the user's own work back afterwards.
##
## Meanwhile autosave keeps the user's grid on disk, so not even a kill loses it.

signal began
## The user's grid is back. Quitting ends a loan too.
signal ended

## Settings that the borrower may change freely.
const LENT_SETTINGS: PackedStringArray = [
	"time/playing",
	"time/speed",
	"tools/current",
	"tools/shape",
	"world/disturbances",
	"view/mode",
	"view/grid_lines",
	"colours/lifespan",
]

@export var autosave: Autosave

var _context: StudioContext
var _own: GridState
var _own_history: History
var _had_unsaved_work := false


func setup(context: StudioContext) -> void:
	_context = context


func is_active() -> bool:
	return _own != null


## Sets the user's work aside, pauses, and returns whether the grid is now the caller's. Await it,
## put cells on the grid, and call [method Document.begin].
func begin() -> bool:
	if is_active():
		return true
	var document := _context.document
	if document.refuse_while_busy():
		return false
	await autosave.save_now()
	if is_active() or document.refuse_while_busy():
		return is_active()
	_own = document.capture(Budgets.Net.SNAPSHOTS)
	if _own == null:
		_context.notices.warn("Your grid is too large to set aside. Save it, and make it smaller.")
		return false
	_own_history = document.history
	_had_unsaved_work = document.has_unsaved_work
	autosave.suspended = true
	_context.settings.set_aside(LENT_SETTINGS)
	_context.playback.playing = false
	_context.settings.write("world/disturbances", false)
	began.emit()
	return true


## Brings back the user's grid, undo steps and settings.
func end() -> void:
	if not is_active():
		return
	var own := _own
	_own = null
	_context.playback.hold()
	_context.document.resume(own, _own_history)
	_context.document.has_unsaved_work = _had_unsaved_work
	_own_history = null
	_context.settings.take_back()
	_context.playback.playing = _context.settings.read("time/playing")
	_context.playback.release()
	_context.stage.fit()
	autosave.suspended = false
	ended.emit()
