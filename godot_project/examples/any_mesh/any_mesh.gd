extends Node3D
## A grid's texture is an ordinary one: here it is in a StandardMaterial3D, on a ball and a box.

@export var material: StandardMaterial3D

@onready var _grid: LifeGrid = $LifeGrid
@onready var _shapes: Node3D = $Shapes


func _ready() -> void:
	# Once is enough: the texture stays current.
	material.albedo_texture = _grid.get_texture()
	material.emission_texture = _grid.get_texture()


func _process(delta: float) -> void:
	for shape: Node3D in _shapes.get_children():
		shape.rotate_y(0.2 * delta)
