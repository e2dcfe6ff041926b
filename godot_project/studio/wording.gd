class_name Wording
## Numbers and lists as the interface writes them.


## 1234567 as "1,234,567".
static func number(value: int) -> String:
	var text := str(absi(value))
	for place: int in range(text.length() - 3, 0, -3):
		text = text.insert(place, ",")
	return "-" + text if value < 0 else text


## As [method number] up to `exact_below`, and from there on as "12.3 k" or "4.56 M".
static func short_number(value: int, exact_below := 10_000) -> String:
	if absi(value) < exact_below:
		return number(value)
	var scaled := float(value)
	var prefix := -1
	while absf(scaled) >= 999.5:
		scaled /= 1000.0
		prefix += 1
	var decimals := 0 if absf(scaled) >= 99.95 else 1 if absf(scaled) >= 9.995 else 2
	return "%.*f %s" % [decimals, scaled, "kMGTPE"[prefix]]


## "1 cell" or "1,200 cells".
static func counted(count: int, noun: String) -> String:
	if count != 1:
		noun = noun.trim_suffix("f") + "ves" if noun.ends_with("af") else noun + "s"
	return "%s %s" % [number(count), noun]


static func dimensions(size: Vector2i) -> String:
	return "%d × %d" % [size.x, size.y]


## "a, b and c".
static func list(items: PackedStringArray) -> String:
	if items.size() < 2:
		return "".join(items)
	return "%s and %s" % [", ".join(items.slice(0, -1)), items[-1]]
