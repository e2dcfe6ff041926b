extends Node
## A test's assertions and its verdict. An assertion does not stop the test: it returns whether it
## held, so that the test can leave early with `if not assert_...: return`.

var assertions := 0
var failures: Array[String] = []
var skip_reason := ""

var _expected_errors: Array[String] = []


func assert_true(value: Variant, what := "") -> bool:
	return _check(true if value else false, "expected true, got %s", [value], what)


func assert_false(value: Variant, what := "") -> bool:
	return _check(not value, "expected false, got %s", [value], what)


func assert_eq(actual: Variant, expected: Variant, what := "") -> bool:
	return _check(_equal(actual, expected), "expected %s, got %s", [expected, actual], what)


func assert_ne(actual: Variant, other: Variant, what := "") -> bool:
	return _check(not _equal(actual, other), "expected anything but %s", [other], what)


func assert_gt(actual: Variant, bound: Variant, what := "") -> bool:
	return _check(actual > bound, "expected more than %s, got %s", [bound, actual], what)


func assert_lt(actual: Variant, bound: Variant, what := "") -> bool:
	return _check(actual < bound, "expected less than %s, got %s", [bound, actual], what)


## For numbers, vectors and colours.
func assert_near(actual: Variant, expected: Variant, tolerance: float, what := "") -> bool:
	var gap: Variant = actual - expected
	if gap is Color:
		gap = Vector4(gap.r, gap.g, gap.b, gap.a)
	var distance: float = absf(gap) if gap is float or gap is int else gap.length()
	var values := [expected, tolerance, actual]
	return _check(distance <= tolerance, "expected %s within %s, got %s", values, what)


## For strings, arrays and dictionaries.
func assert_contains(whole: Variant, part: Variant, what := "") -> bool:
	return _check(part in whole, "expected %s in %s", [part, whole], what)


func fail(message: String) -> void:
	failures.append(_place() + message)


## Marks the test as skipped. Return from it afterwards.
func skip(reason: String) -> void:
	skip_reason = reason


## Announces that Godot is about to report one error that contains `text`. Any other error fails
## the test, and so does this one's absence.
func expect_error(text: String) -> void:
	assertions += 1
	_expected_errors.append(text)
	# `cargo xtask test` reads this line, on the stream that the error will take.
	printerr("expecting: ", text)


## For the runner: compares the errors that were reported with those that were announced.
func judge_errors(errors: Array[String]) -> void:
	for error: String in errors:
		var index := _expected_errors.find_custom(func(text: String) -> bool: return text in error)
		if index < 0:
			failures.append("unexpected error: " + error)
		else:
			_expected_errors.remove_at(index)
	for text: String in _expected_errors:
		failures.append("no error contained " + var_to_str(text))


func _check(held: bool, template: String, values: Array, what: String) -> bool:
	assertions += 1
	if not held:
		fail((what + ": " if what else "") + template % values.map(_describe))
	return held


func _place() -> String:
	for frame: Dictionary in get_stack():
		if frame.source == get_script().resource_path:
			return "line %d: " % frame.line
	return ""


static func _describe(value: Variant) -> String:
	var text := '"%s"' % value if value is String else str(value)
	return text if text.length() <= 400 else text.left(400) + "..."


## Unlike `==`, this is false and no error where the types cannot be compared.
static func _equal(a: Variant, b: Variant) -> bool:
	for kin: Array in [
		[TYPE_INT, TYPE_FLOAT], [TYPE_STRING, TYPE_STRING_NAME], [TYPE_NIL, TYPE_OBJECT]
	]:
		if typeof(a) in kin and typeof(b) in kin:
			return a == b
	return typeof(a) == typeof(b) and a == b
