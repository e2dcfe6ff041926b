extends RefCounted
## Counts the checks of a script that runs without the test runner.

var _passed := 0
var _failed := 0


func check(held: bool, claim: String) -> void:
	if held:
		_passed += 1
	else:
		_failed += 1
		print("FAIL ", claim)


## Prints the closing count that `cargo xtask test` waits for, and returns the exit status.
func close() -> int:
	print("%d passed, %d failed, 0 skipped" % [_passed, _failed])
	return 1 if _failed else 0
