class_name TextFile
extends RefCounted
## A small text file, however an editor saved it: UTF-8, UTF-16 or Latin-1, with any line ends.

const MAX_BYTES := 8 << 20
## Well-formed UTF-8 sequences, matched on bytes that were read as Latin-1.
const MULTIBYTE := (
	"[\\xC2-\\xDF][\\x80-\\xBF]|[\\xE0-\\xEF][\\x80-\\xBF]{2}" + "|[\\xF0-\\xF4][\\x80-\\xBF]{3}"
)

## The content, with every line ended by "\n". Empty if the file does not exist.
var text := ""
## Why a file that exists could not be read, or "".
var problem := ""
## The line end that the file used.
var line_end := "\n"


func _init(path: String) -> void:
	if not FileAccess.file_exists(path):
		return
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		problem = "it cannot be read"
	elif file.get_length() > MAX_BYTES:
		problem = "it is larger than the limit of %s" % String.humanize_size(MAX_BYTES)
	else:
		var raw := _decode(file.get_buffer(file.get_length()))
		line_end = "\r\n" if "\r\n" in raw else "\n"
		text = raw.replace("\r\n", "\n").replace("\r", "\n")


func _decode(bytes: PackedByteArray) -> String:
	if bytes.slice(0, 2).hex_encode() in ["fffe", "feff"]:
		return bytes.get_string_from_utf16()
	if bytes.has(0):
		problem = "it is not a text file"
		return ""
	var latin := bytes.get_string_from_ascii()
	var rest := RegEx.create_from_string(MULTIBYTE).sub(latin, "", true)
	if RegEx.create_from_string("[\\x80-\\xFF]").search(rest):
		return latin
	return bytes.get_string_from_utf8()
