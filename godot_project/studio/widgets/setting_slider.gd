extends HBoxContainer
## A titled slider for a number in the [Settings], over that setting's range.

@export var title := ""
@export var setting := ""
@export var step := 0.01
@export var logarithmic := false
## The value is multiplied by this, and then written with [member format].
@export var shown_scale := 100.0
@export var format := "%.0f%%"
## Actions whose keys the tooltip shows.
@export var actions: Array[StringName] = []

@onready var slider: HSlider = %Slider


func setup(context: StudioContext) -> void:
	(%Title as Label).text = title
	slider.step = step
	slider.min_value = Settings.RANGES[setting][0]
	slider.max_value = Settings.RANGES[setting][1]
	slider.exp_edit = logarithmic
	context.settings.watch(setting, _show)
	slider.value_changed.connect(func(value: float) -> void: context.settings.write(setting, value))
	context.actions.describe(slider, actions)


func _show(value: float) -> void:
	slider.set_value_no_signal(value)
	(%Value as Label).text = format % (value * shown_scale)
