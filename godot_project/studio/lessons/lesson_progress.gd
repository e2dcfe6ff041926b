class_name LessonProgress
extends RefCounted
## How far the player has got in each lesson, and their best score in each challenge.
##
## What it does not understand is kept, so that a file from a later release loses nothing.

## The file could not be read or written.
signal failed(problem: String)

const PATH := "user://lessons.json"
const VERSION := 1

var _data := {"version": VERSION, "steps_done": {}, "best_scores": {}}


func read() -> void:
	if not FileAccess.file_exists(PATH):
		return
	var json := JSON.new()
	if json.parse(TextFile.new(PATH).text) == OK and _is_sound(json.data):
		_data = json.data
		_data.version = int(_data.version)
		return
	var aside := SafeFile.set_aside(PATH)
	failed.emit("Your progress could not be read, so it starts afresh. The file is now %s." % aside)


func steps_done(lesson: Lesson) -> int:
	return clampi(_number(_data.steps_done, lesson), 0, lesson.steps.size())


func is_done(lesson: Lesson) -> bool:
	return steps_done(lesson) == lesson.steps.size()


func note_steps(lesson: Lesson, count: int) -> void:
	if count > steps_done(lesson):
		_data.steps_done[lesson.id] = count
		_write()


## The best score, or -1 if there is none yet.
func best(challenge: Lesson) -> int:
	return _number(_data.best_scores, challenge)


func stars(challenge: Lesson) -> int:
	return challenge.stars_for(best(challenge)) if best(challenge) >= 0 else 0


## Returns whether it is a new best.
func note_score(challenge: Lesson, score: int) -> bool:
	if best(challenge) >= 0 and not challenge.beats(score, best(challenge)):
		return false
	_data.best_scores[challenge.id] = score
	_write()
	return true


func _is_sound(data: Variant) -> bool:
	return (
		data is Dictionary
		and data.get("version") is float
		and data.get("steps_done") is Dictionary
		and data.get("best_scores") is Dictionary
	)


func _number(section: Dictionary, lesson: Lesson) -> int:
	var stored: Variant = section.get(lesson.id)
	return int(clampf(stored, -1, 1e9)) if stored is float or stored is int else -1


func _write() -> void:
	var problem := SafeFile.write_text(PATH, JSON.stringify(_data, "\t") + "\n")
	if problem:
		failed.emit(problem)
