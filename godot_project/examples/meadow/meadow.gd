extends Control
## A small game made of a grid's signals: sow a few seeds so that the meadow blooms before winter.
## `edited` tells it that a seed has gone in, and `stepped` that time has passed.

@export var seed_pattern: LifePattern
@export var seed_count := 6
@export var flowers_to_win := 700
@export var generations_to_winter := 300

var _seeds_left := 0

@onready var _grid: LifeGrid = $LifeGrid
@onready var _view: LifeView2D = %LifeView2D
@onready var _status: Label = %Status
@onready var _bloom: ProgressBar = %Bloom


func _ready() -> void:
	_bloom.max_value = flowers_to_win
	restart()


func restart() -> void:
	_seeds_left = seed_count
	_grid.clear()


func _on_view_gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT and _seeds_left > 0:
		_seeds_left -= 1
		_grid.stamp(seed_pattern, _view.point_to_cell(click.position) - Vector2i.ONE)


func _on_grid_edited() -> void:
	# The season starts with the first seed.
	_grid.running = _seeds_left < seed_count
	_on_grid_stepped(_grid.get_generation())


func _on_grid_stepped(generation: int) -> void:
	if not is_node_ready():
		return
	var flowers := _grid.get_population()
	var days_left := generations_to_winter - generation
	_bloom.value = flowers
	if flowers >= flowers_to_win:
		_finish("The meadow is in bloom, with %d days to spare!" % days_left)
	elif days_left <= 0:
		_finish("Winter has come, with %d flowers of %d." % [flowers, flowers_to_win])
	else:
		var advice := "Click to sow. Grow %d flowers in %d days. Seeds left: %d"
		_status.text = advice % [flowers_to_win, days_left, _seeds_left]


func _finish(verdict: String) -> void:
	_grid.running = false
	_seeds_left = 0
	_status.text = verdict
