class_name Welcome
## What the studio opens on the first time.


static func scene() -> LifePattern:
	return load("res://studio/library/welcome.rle")
