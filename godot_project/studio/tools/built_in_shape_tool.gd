extends ShapeTool
## Places the shapes of the library.


func setup(context: StudioContext) -> void:
	super(context)
	shapes = ShapeLibrary.load_shapes()
