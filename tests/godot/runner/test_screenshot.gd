extends "../test_case.gd"

const RENDERERS := ["gl_compatibility"]


func test_a_screenshot_shows_the_latest_frame():
	var patch: ColorRect = add(ColorRect.new())
	patch.size = Vector2(1280, 720)
	for colour in [Color.RED, Color.BLUE]:
		patch.color = colour
		var image := await screenshot()
		assert_near(image.get_pixel(1279, 719), colour, 0.01)
