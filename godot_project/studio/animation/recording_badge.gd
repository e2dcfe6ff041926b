extends PanelContainer
## Shows over the stage that frames are being recorded, and how many.

@export var recorder: FrameRecorder


func _ready() -> void:
	(%Light as TextureRect).modulate = get_theme_color(&"danger", &"Studio")
	recorder.changed.connect(_refresh)


func _refresh() -> void:
	visible = recorder.is_recording()
	(%Count as Label).text = "Recording: %s" % Wording.number(recorder.saved)
