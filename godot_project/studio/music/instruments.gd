class_name Instruments
## Synthesises one note of each instrument. Every other note is that one, played faster or slower.

enum Kind { BELL, PAD, BASS }

const SAMPLE_RATE := 22_050
## The note that each sample sounds, as a MIDI number. A note far below it would outlast its chord.
const ROOTS: Dictionary[Kind, int] = {Kind.BELL: 69, Kind.PAD: 60, Kind.BASS: 45}
## Each is (multiple of the pitch, strength, decay a second). The high ones die first, as on a tine.
const BELL_PARTIALS: PackedVector3Array = [
	Vector3(1.0, 0.5, 1.3),
	Vector3(1.003, 0.16, 0.9),
	Vector3(2.0, 0.14, 2.6),
	Vector3(3.0, 0.04, 4.5),
	Vector3(4.02, 0.03, 8.0),
]
## Pairs that are slightly out of tune beat slowly against each other.
const PAD_PARTIALS: PackedVector3Array = [
	Vector3(0.9985, 0.42, 0.0),
	Vector3(1.0018, 0.24, 0.0),
	Vector3(2.001, 0.14, 0.08),
	Vector3(2.997, 0.05, 0.15),
]
const BASS_PARTIALS: PackedVector3Array = [Vector3(1.0, 0.55, 0.1), Vector3(2.0, 0.2, 0.15)]


## Takes a tenth of a second or so, and may be called on any thread.
static func synthesise(kind: Kind) -> AudioStreamWAV:
	var hertz := 440.0 * pow(2.0, (ROOTS[kind] - 69) / 12.0)
	if kind == Kind.BELL:
		return _render(hertz, BELL_PARTIALS, 0.008, 3.5, 1.5)
	if kind == Kind.BASS:
		return _render(hertz, BASS_PARTIALS, 1.0, 7.0, 3.0)
	return _render(hertz, PAD_PARTIALS, 2.0, 7.5, 3.5)


## The speed at which a sample sounds this note.
static func pitch_scale(kind: Kind, note: int) -> float:
	return pow(2.0, (note - ROOTS[kind]) / 12.0)


static func _render(
	hertz: float, partials: PackedVector3Array, attack: float, seconds: float, release: float
) -> AudioStreamWAV:
	var count := int(seconds * SAMPLE_RATE)
	var bytes := PackedByteArray()
	bytes.resize(count * 2)
	for index: int in count:
		var time := float(index) / SAMPLE_RATE
		var phase := TAU * hertz * time
		var value := 0.0
		for partial: Vector3 in partials:
			value += sin(phase * partial.x) * partial.y * exp(-partial.z * time)
		value *= smoothstep(0.0, attack, time) * smoothstep(0.0, release, seconds - time)
		bytes.encode_s16(index * 2, int(value * 32767))
	var sample := AudioStreamWAV.new()
	sample.format = AudioStreamWAV.FORMAT_16_BITS
	sample.mix_rate = SAMPLE_RATE
	sample.data = bytes
	return sample
