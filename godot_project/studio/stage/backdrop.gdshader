// A dark room with a pool of light behind the torus.
shader_type sky;

uniform vec3 middle : source_color = vec3(0.085, 0.115, 0.2);
uniform vec3 rim : source_color = vec3(0.043, 0.055, 0.09);

void sky() {
	COLOR = mix(middle, rim, smoothstep(0.0, 0.56, length(SCREEN_UV - 0.5)));
}
