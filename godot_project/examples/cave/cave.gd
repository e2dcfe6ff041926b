extends Node2D
## Grows a cave from noise. The grid's rule, B5678/S45678, makes each cell side with the majority
## around it. Its edges are alive, so the rock at the rim never wears away.

const FLOOR_TILE := Vector2i(0, 0)
const ROCK_TILE := Vector2i(1, 0)
const CLIFF_TILE := Vector2i(2, 0)

@export_range(0.0, 1.0) var rock_density := 0.46
@export_range(0, 20) var smoothing_steps := 5

@onready var _grid: LifeGrid = $LifeGrid
@onready var _tiles: TileMapLayer = $TileMapLayer


func _ready() -> void:
	dig(1)


## One seed gives the same cave on every machine.
func dig(cave_seed: int) -> void:
	var area := Rect2i(Vector2i.ZERO, _grid.size)
	_grid.fill_rect(area, 1)
	_grid.fill_random(area.grow(-1), rock_density, cave_seed)
	_grid.step(smoothing_steps)

	# One call fetches every cell, a byte each, row by row.
	var rock := _grid.get_cells(area)
	for index: int in rock.size():
		var below := index + area.size.x
		var tile := FLOOR_TILE
		if rock[index]:
			tile = CLIFF_TILE if below < rock.size() and not rock[below] else ROCK_TILE
		@warning_ignore("integer_division")
		_tiles.set_cell(Vector2i(index % area.size.x, index / area.size.x), 0, tile)


func _on_new_cave_pressed() -> void:
	dig(randi())
