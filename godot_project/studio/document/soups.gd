class_name Soups
extends Node
## Fresh starts: an empty grid, or a random one.

## The grid was filled from this seed.
signal seeded(random_seed: int)

var _context: StudioContext
var _grid: LifeGrid


func setup(context: StudioContext) -> void:
	_context = context
	_grid = context.grid
	var actions := context.actions
	actions.handle(&"clear", func() -> void: context.document.replace("Clear", _clear))
	actions.handle(&"new_soup", func() -> void: fill_from_seed(randi_range(1, 999_999)))
	actions.handle(&"soup_from_file", _choose_file)


func fill_from_seed(random_seed: int) -> void:
	if await _context.document.replace("New soup", _fill.bind(random_seed)):
		seeded.emit(random_seed)


func _clear() -> void:
	# A grid that ran on would kill the first cells drawn on it.
	_context.playback.playing = false
	_grid.clear()
	_grid.pattern_info = {}


func _fill(random_seed: int) -> void:
	_grid.clear()
	_grid.fill_random(Rect2i(Vector2i.ZERO, _grid.size), _density(), random_seed)
	_name_soup("Soup %d" % random_seed, "the seed %d" % random_seed)


func _choose_file() -> void:
	var path := await _context.dialogs.choose_file("Make a soup from any file", [])
	if path:
		_context.document.replace("New soup", _fill_from_file.bind(path))


func _fill_from_file(path: String) -> Error:
	var task := _grid.fill_from_file_async(path, _density())
	if not await _context.notices.report(task, "Reading " + path.get_file()):
		return ERR_SKIP
	_grid.set_generation(0)
	_name_soup("Soup of " + path.get_file(), "the content of " + path.get_file())
	return OK


func _name_soup(title: String, source: String) -> void:
	var comment := "Random cells from %s, %d%% of them alive." % [source, roundi(_density() * 100)]
	_grid.pattern_info = {"name": title, "comments": comment}


func _density() -> float:
	return _context.settings.read("world/soup_density")
