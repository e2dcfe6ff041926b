class_name ShapeLibrary
## The built-in shapes, from `shapes.json`: groups of entries, each with a `name` and RLE `cells`.

const SOURCE: JSON = preload("shapes.json")


static func load_shapes() -> Array[Shape]:
	var shapes: Array[Shape] = []
	for group: Dictionary in SOURCE.data.groups:
		for entry: Dictionary in group.shapes:
			var pattern := LifePattern.from_text("x = 0, y = 0\n%s" % entry.cells).trimmed()
			shapes.append(Shape.new(entry.name, pattern, group.name))
	return shapes
