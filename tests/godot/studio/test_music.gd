extends "studio_case.gd"
## The music, measured as it leaves the mixer.

var music: Music
var capture := AudioEffectCapture.new()


func before_each() -> void:
	await super()
	music = part("Music")
	capture.buffer_length = 5.0
	AudioServer.add_bus_effect(0, capture)


func after_each() -> void:
	AudioServer.remove_bus_effect(0, 0)


## The peak and the root mean square of the next seconds of sound.
func listen(seconds: float) -> Dictionary:
	capture.clear_buffer()
	var count := int(seconds * AudioServer.get_mix_rate())
	await wait_until(capture.can_get_buffer.bind(count), "sound")
	var peak := 0.0
	var energy := 0.0
	for frame in capture.get_buffer(count):
		peak = maxf(peak, maxf(absf(frame.x), absf(frame.y)))
		energy += frame.length_squared() / 2
	return {"peak": peak, "rms": sqrt(energy / count)}


func run_a_soup() -> void:
	await press_key(KEY_N)
	await press_key(KEY_D)
	await press_key(KEY_SPACE)
	await wait_until(func(): return music.playing, "the music to begin")


func test_it_is_heard_does_not_clip_and_is_silent_when_muted() -> void:
	await press_key(KEY_COMMA | CTRL)
	await slide(part("Pages/Volume").slider, 1.0)
	await run_a_soup()
	var full := await listen(3.0)
	assert_gt(full.rms, 0.02, "not silent")
	assert_lt(full.peak, 0.7, "not even at the limiter")
	await slide(part("Pages/Volume").slider, 0.2)
	await listen(0.2)
	var quiet := await listen(0.5)
	assert_gt(quiet.rms, 0.0)
	assert_lt(quiet.rms, full.rms / 4)
	await press_key(KEY_M)
	await listen(0.2)
	assert_eq((await listen(0.5)).peak, 0.0, "muted")


func test_mute_and_volume_are_remembered() -> void:
	await press_key(KEY_COMMA | CTRL)
	await slide(part("Pages/Volume").slider, 1.0)
	await click(part("TopBar/Mute"))
	await launch()
	var bus := AudioServer.get_bus_index(&"Music")
	assert_true(AudioServer.is_bus_mute(bus))
	await press_key(KEY_M)
	assert_eq([AudioServer.is_bus_mute(bus), AudioServer.get_bus_volume_db(bus)], [false, 0.0])


func test_it_follows_the_grid_and_stops_after_a_pause() -> void:
	await run_a_soup()
	await wait_until(func(): return music.activity > 0.5, "a busy tune")
	await press_key(KEY_D)
	await press_key(KEY_N | CTRL)
	await press_key(KEY_SPACE)
	await wait_until(func(): return music.activity < 0.2, "a calm one")
	await press_key(KEY_SPACE)
	Engine.time_scale = 50.0
	await wait_until(func(): return not music.playing, "the mixer to rest")
	Engine.time_scale = 1.0


func test_a_busier_grid_gets_more_notes_and_a_growing_one_higher_notes() -> void:
	var melody := func(activity: float, trend: int) -> Array:
		var composer := Composer.new(1)
		var notes := []
		for _beat in 512:
			notes += composer.next_beat(activity, trend)
		var bells := notes.filter(func(note): return note.instrument == Instruments.Kind.BELL)
		return bells.map(func(note): return note.pitch)
	var mean := func(pitches: Array): return pitches.reduce(func(a, b): return a + b) / 416.0
	assert_eq(melody.call(0.0, 0), [])
	assert_gt(melody.call(1.0, 0).size(), melody.call(0.2, 0).size() * 2)
	assert_gt(mean.call(melody.call(1.0, 1)), mean.call(melody.call(1.0, -1)) + 2)
	assert_true(melody.call(1.0, 1).all(func(pitch): return pitch in Composer.SCALE))
