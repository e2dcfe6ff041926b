extends PanelContainer
## Start, pause and step, the timeline, the speed, and the generation and population.

const PLAY := preload("res://studio/icons/play.svg")
const PAUSE := preload("res://studio/icons/pause.svg")
## Larger counts are rounded, to keep the bar's width.
const EXACT_BELOW := 100_000_000

var _context: StudioContext
var _showing := false

@onready var _timeline: HSlider = %Timeline
@onready var _speed: HSlider = %Speed


func setup(context: StudioContext) -> void:
	_context = context
	_speed.max_value = Playback.SPEEDS.size() - 1
	_speed.value_changed.connect(
		func(index: float) -> void: context.playback.speed_index = int(index)
	)
	_timeline.value_changed.connect(_on_timeline_moved)
	context.actions.describe(_speed, [&"slower", &"faster"])
	context.actions.describe(_timeline, [&"scrub_back", &"scrub_forward"])
	context.playback.changed.connect(_show_playback)
	context.timeline.changed.connect(_show_timeline)
	context.grid.statistics_changed.connect(_show_counts)
	_show_playback()


func _show_playback() -> void:
	var playback := _context.playback
	var speed := Playback.SPEEDS[playback.speed_index]
	(%Play as Button).icon = PAUSE if playback.playing else PLAY
	_speed.set_value_no_signal(playback.speed_index)
	(%SpeedValue as Label).text = "Fastest" if speed == Playback.UNLIMITED else "%d / s" % speed


func _show_timeline() -> void:
	var timeline := _context.timeline
	# Changing a slider's range can move its value.
	_showing = true
	_timeline.editable = timeline.is_on() and timeline.last > timeline.first()
	_timeline.max_value = maxi(timeline.last - timeline.first(), 1)
	_timeline.value = timeline.position() - timeline.first()
	_showing = false


func _show_counts() -> void:
	var statistics := _context.grid.get_statistics()
	(%Generation as Label).text = Wording.short_number(statistics.generation, EXACT_BELOW)
	(%Population as Label).text = Wording.short_number(statistics.population, EXACT_BELOW)


func _on_timeline_moved(offset: float) -> void:
	if not _showing:
		_context.timeline.seek(_context.timeline.first() + int(offset))
