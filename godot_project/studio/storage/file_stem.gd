class_name FileStem
## Any name as the stem of a file that stays in its folder on every system, and back again.

const LONGEST_STEM := 180
const DEVICE_NAMES := "(?i)^(con|prn|aux|nul|com\\d|lpt\\d)$"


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
