class_name StageCopy
extends SubViewport
## The stage's views as the window shows them, without the cards and messages that lie over them.

var stage: Stage

@onready var _torus: TextureRect = $Torus
@onready var _flat: LifeView2D = $Flat


func _ready() -> void:
	_torus.texture = stage.torus_view.viewport.get_texture()
	_flat.grid = stage.flat_view.view.grid
	follow()


## Takes over the views' places, sizes and zoom.
func follow() -> void:
	var scale := stage.get_window().content_scale_factor
	size = Vector2i((stage.size * scale).round()).maxi(2)
	_place(_torus, stage.torus_view, scale)
	var view := stage.flat_view.view
	_place(_flat, view, scale)
	_flat.zoom = view.zoom * scale
	_flat.center = view.center
	_flat.grid_lines = view.grid_lines


## Makes sure that a frame is drawn, which an idle window would not do.
func redraw() -> void:
	_torus.queue_redraw()
	_flat.queue_redraw()


func _place(copy: Control, original: Control, scale: float) -> void:
	copy.visible = original.is_visible_in_tree()
	copy.position = (original.global_position - stage.global_position) * scale
	copy.size = original.size * scale
