class_name Shape
extends RefCounted
## A named pattern that a shape tool places. If it moves, it heads east or north-east.

var name := ""
## The heading that it is listed under, or "".
var group := ""
var pattern: LifePattern


func _init(shape_name: String, cells: LifePattern, shape_group := "") -> void:
	name = shape_name
	pattern = cells
	group = shape_group
