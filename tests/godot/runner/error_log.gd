extends Logger
## Collects the errors that Godot reports on any thread, so that each fails the test that caused it.

var _errors: Array[String] = []
var _mutex := Mutex.new()


func _init() -> void:
	OS.add_logger(self)


func stop() -> void:
	OS.remove_logger(self)


## Returns the errors since the last call.
func take() -> Array[String]:
	_mutex.lock()
	var errors := _errors
	_errors = []
	_mutex.unlock()
	return errors


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	if error_type != ERROR_TYPE_WARNING:
		_mutex.lock()
		_errors.append(rationale if rationale else code)
		_mutex.unlock()
