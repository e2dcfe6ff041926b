class_name FileStem
## Names as the stems of files.

const LONGEST_STEM := 180
const LONGEST_SUGGESTION := 60
const DEVICE_NAMES := "(?i)^(con|prn|aux|nul|com\\d|lpt\\d)$"


## A stem that stays in its folder on every system, and that [method to_name] turns back.
## Empty if the name is too long.
static func from_name(name: String) -> String:
	var stem := ""
	for character: String in name:
		var code := character.unicode_at(0)
		var plain := code >= 32 and code != 127 and not character in '<>:"/\\|?*%.+'
		stem += character if plain else "%%%02X" % code
	if RegEx.create_from_string(DEVICE_NAMES).search(stem):
		stem = "%%%02X%s" % [stem.unicode_at(0), stem.substr(1)]
	return stem if stem.to_utf8_buffer().size() <= LONGEST_STEM else ""


static func to_name(stem: String) -> String:
	return stem.replace("+", "%2B").uri_decode()


## A readable stem for a file dialog to offer.
static func suggest(title: String) -> String:
	return title.trim_suffix(".rle").left(LONGEST_SUGGESTION).validate_filename()
