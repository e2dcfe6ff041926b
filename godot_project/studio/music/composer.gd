class_name Composer
extends RefCounted
## Decides the notes, a beat at a time: slow chords, and over them a motif that keeps evolving.
##
## The melody keeps to a pentatonic scale, in which no two notes clash. The busier the grid, the
## more of the motif is heard, strong beats first.

const SECONDS_PER_BEAT := 0.45
const BEATS_PER_CHORD := 16
## D major pentatonic from A3 up, as MIDI numbers.
const SCALE: PackedInt32Array = [57, 59, 62, 64, 66, 69, 71, 74, 76, 78, 81, 83]
## Open voicings, bass first: D, B minor, G, A suspended, then G, D over F sharp, E minor and A.
const CHORDS: Array[Array] = [
	[50, 57, 64, 66],
	[47, 57, 62, 66],
	[43, 55, 62, 71],
	[45, 57, 62, 64],
	[43, 55, 59, 69],
	[42, 57, 62, 69],
	[52, 55, 62, 71],
	[45, 57, 64, 71],
]
## The activity from which each beat of the motif sounds.
const THRESHOLDS: PackedFloat32Array = [0.02, 0.9, 0.45, 0.25, 0.65, 0.8, 0.15, 0.55]

var _random := RandomNumberGenerator.new()
var _beat := 0
## Steps of the scale above or below the melody's middle.
var _motif: PackedInt32Array = [0, 1, 2, 3, 2, -1, 1, -2]


class Note:
	var instrument: Instruments.Kind
	## As a MIDI number.
	var pitch: int
	## From 0 to 1.
	var loudness: float

	func _init(kind: Instruments.Kind, midi_number: int, strength: float) -> void:
		instrument = kind
		pitch = midi_number
		loudness = strength


func _init(random_seed: int) -> void:
	_random.seed = random_seed


## `activity` runs from 0 for a still grid to 1 for a boiling one. The melody is higher when `trend`
## is 1, for a growing population, and lower when it is -1.
func next_beat(activity: float, trend: int) -> Array[Note]:
	var notes: Array[Note] = []
	var chord := CHORDS[_beat / BEATS_PER_CHORD % CHORDS.size()]
	var place := _beat % BEATS_PER_CHORD
	# A chord is spread over its first beats, from the bass up.
	if place < chord.size():
		var instrument := Instruments.Kind.BASS if place == 0 else Instruments.Kind.PAD
		notes.append(Note.new(instrument, chord[place], 0.45 if place == 0 else 0.3))
	var step := place % _motif.size()
	# The melody takes a breath before each new chord.
	if activity >= THRESHOLDS[step] and place < BEATS_PER_CHORD - 3:
		var degree := clampi(SCALE.size() / 2 + _motif[step] + trend, 0, SCALE.size() - 1)
		var pitch := _nearest_in(chord, SCALE[degree]) if step == 0 else SCALE[degree]
		var loudness := lerpf(0.75, 0.35, THRESHOLDS[step]) * _random.randf_range(0.8, 1.0)
		notes.append(Note.new(Instruments.Kind.BELL, pitch, loudness))
	if step == _motif.size() - 1:
		_vary_motif()
	_beat += 1
	return notes


## After a silence, the music begins with a new chord.
func begin_phrase() -> void:
	_beat += posmod(-_beat, BEATS_PER_CHORD)


# One note changes at a time, so the tune is always familiar and never the same.
func _vary_motif() -> void:
	var step := _random.randi_range(0, _motif.size() - 1)
	var move: int = [-2, -1, 1, 2][_random.randi_range(0, 3)]
	_motif[step] = clampi(_motif[step - 1] + move, -4, 4)


static func _nearest_in(chord: Array, pitch: int) -> int:
	var nearest := 0
	for candidate: int in SCALE:
		var is_in_chord := chord.any(func(tone: int) -> bool: return (tone - candidate) % 12 == 0)
		if is_in_chord and absi(candidate - pitch) < absi(nearest - pitch):
			nearest = candidate
	return nearest
