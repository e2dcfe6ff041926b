extends Node
## Goes straight to a generation that the user types: back on the timeline, or on in the background.

var _context: StudioContext


func setup(context: StudioContext) -> void:
	_context = context
	context.actions.handle(&"jump", _ask)
	context.actions.triggered.connect(_on_action_triggered)


func _ask() -> void:
	var hint := "Type a generation, or + and the number of generations to run."
	var typed := await _context.dialogs.ask_text("Go to a generation", hint, "Go")
	var digits := RegEx.create_from_string("[ ,_]").sub(typed, "", true)
	if not typed or _context.document.refuse_while_busy():
		return
	if not digits.is_valid_int() or digits.length() > 15:
		_context.notices.warn("“%s” is not a whole number of up to 15 digits." % typed)
		return
	_context.playback.playing = false
	var origin := _context.timeline.position() if digits[0] in "+-" else 0
	_go_to(origin + digits.to_int())


func _go_to(generation: int) -> void:
	var timeline := _context.timeline
	if generation < timeline.first():
		var earliest := Wording.number(timeline.first())
		_context.notices.warn("The timeline reaches back only to generation %s." % earliest)
	elif generation <= timeline.last:
		timeline.seek(generation)
	else:
		timeline.run_on_to(generation)
		var key := _context.actions.bindings.key_text(&"cancel")
		var title := "Running to generation %s (%s stops)" % [Wording.number(generation), key]
		_context.notices.wait_while(_is_running_on, title)


func _is_running_on() -> bool:
	return _context.grid.get_pending_generations() > 0


func _on_action_triggered(action: StringName) -> void:
	if action in [&"cancel", &"play", &"quit"] and _is_running_on():
		_context.playback.hold()
		_context.playback.release()
