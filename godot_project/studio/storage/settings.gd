class_name Settings
extends Node
## The user's choices, kept in `settings.json`. A key is "section/name".
##
## A stored value of the wrong type reads as the default. Keys from later releases are kept.

signal changed(key: String)

const PATH := "user://settings.json"
const VERSION := 1
const SAVE_DELAY := 0.3

const DEFAULTS: Dictionary[String, Variant] = {
	"window/scale": 0.0,
	"window/size": [],
	"window/panel": "",
	"keys/bindings": {},
	"files/recent": [],
	"files/folder": "",
	"time/playing": true,
	"time/speed": 20,
	"tools/current": "tool_draw",
	"tools/density": 0.5,
	"tools/shape": "Glider",
	"tools/custom_shape": "",
	"lessons/offered": false,
	"world/backend": 0,
	"world/soup_density": 0.35,
	"world/disturbances": false,
	"world/disturbances_per_million": 200.0,
	"view/mode": "view_torus",
	"view/grid_lines": true,
	"torus/square_cells": true,
	"torus/ring_radius": 1.5,
	"torus/tube_radius": 0.5,
	"torus/roll": 0.0,
	"torus/glow": 1.0,
	"colours/scheme": "Aurora",
	"colours/custom": {},
	"colours/lifespan": false,
	"animation/subject": "grid",
	"animation/from_file": false,
	"animation/scheme": "",
	"animation/format": "gif",
	"animation/cell_size": 0,
	"animation/torus_width": 560,
	"animation/grid_lines": false,
	"animation/looping": true,
	"animation/one_period": false,
	"animation/frames": 120,
	"animation/generations_per_frame": 1,
	"animation/frames_per_second": 20.0,
	"animation/keep_frames": false,
	"recording/folder": "",
	"analysis/overlay": false,
	"analysis/pause_at_cycle": false,
	"music/on": true,
	"music/volume": 0.6,
}

## The least and the greatest value of each number.
const RANGES: Dictionary[String, Array] = {
	"window/scale": [0.0, 3.0],
	"tools/density": [0.01, 1.0],
	"world/backend": [0, 2],
	"world/soup_density": [0.01, 1.0],
	"world/disturbances_per_million": [1.0, 20000.0],
	"torus/ring_radius": [1.0, 2.5],
	"torus/tube_radius": [0.1, 1.0],
	"torus/roll": [0.0, 1.0],
	"torus/glow": [0.0, 2.0],
	"animation/cell_size": [0, 1000],
	"animation/torus_width": [64, 4096],
	"animation/frames": [1, 1_000_000],
	"animation/generations_per_frame": [1, 1_000_000_000],
	"animation/frames_per_second": [0.0, 1e6],
	"music/volume": [0.0, 1.0],
}

var _values := {"version": VERSION}
var _notices: Notices
var _unsaved := false
var _delay: Tween
var _last_problem := ""


func setup(context: StudioContext) -> void:
	_notices = context.notices
	if not FileAccess.file_exists(PATH):
		return
	var file := TextFile.new(PATH)
	var json := JSON.new()
	if json.parse(file.text) == OK and json.data is Dictionary:
		_values.merge(json.data, true)
		# JSON has no integers, and would write the version back as 1.0.
		_values.version = int(_values.version) if _values.version is float else VERSION
		return
	var aside := SafeFile.set_aside(PATH)
	_notices.warn(
		"The settings were damaged, so the defaults are back. The file is now %s." % aside
	)


func _exit_tree() -> void:
	save()


func read(key: String) -> Variant:
	var default: Variant = DEFAULTS[key]
	var value: Variant = _values.get(key)
	if (default is int or default is float) and (value is int or value is float):
		if RANGES.has(key):
			value = clamp(value, RANGES[key][0], RANGES[key][1])
		return type_convert(value, typeof(default))
	if typeof(value) != typeof(default):
		value = default
	return value.duplicate(true) if value is Array or value is Dictionary else value


func write(key: String, value: Variant) -> void:
	var before: Variant = read(key)
	_values[key] = String(value) if value is StringName else value
	_values[key] = read(key)
	if _values[key] == before:
		return
	_unsaved = true
	if is_inside_tree() and not (_delay and _delay.is_running()):
		_delay = create_tween()
		_delay.tween_callback(save).set_delay(SAVE_DELAY)
	changed.emit(key)


## Calls `apply` with the setting's value, now and after each change.
func watch(key: String, apply: Callable) -> void:
	changed.connect(
		func(changed_key: String) -> void:
			if changed_key == key and apply.is_valid():
				apply.call(read(key))
	)
	apply.call(read(key))


## Makes a switch show and change a setting that is true or false.
func bind_switch(button: Button, key: String) -> void:
	watch(key, button.set_pressed_no_signal)
	button.toggled.connect(func(on: bool) -> void: write(key, on))


## Makes a drop-down list show and change a setting. Its items stand for `values`.
func bind_list(list: OptionButton, key: String, values: Array) -> void:
	watch(key, func(value: Variant) -> void: list.select(maxi(0, values.find(value))))
	list.item_selected.connect(func(index: int) -> void: write(key, values[index]))


## Writes any changes now. They are also written soon after they are made.
func save() -> void:
	if not _unsaved:
		return
	var text := JSON.stringify(_values, "\t") + "\n"
	var problem := SafeFile.write_text(PATH, text)
	if problem and problem != _last_problem and _notices.is_inside_tree():
		_notices.warn(problem)
	_last_problem = problem
	_unsaved = problem != ""
