class_name Course
## The lessons and the challenges, in order. docs/lessons.md describes their files.

const LESSONS: JSON = preload("lessons.json")
const CHALLENGES: JSON = preload("challenges.json")


static func lessons() -> Array[Lesson]:
	return _read(LESSONS.data.lessons)


static func challenges() -> Array[Lesson]:
	return _read(CHALLENGES.data.challenges)


static func _read(list: Array) -> Array[Lesson]:
	var all: Array[Lesson] = []
	for data: Dictionary in list:
		all.append(Lesson.new(data, all.size() + 1))
	return all
