// Lays the torus's picture over a dark room with a pool of light. The room is drawn here, in 2D,
// because each 3D renderer bands or shifts such dark colours in its own way.
shader_type canvas_item;

uniform vec3 middle : source_color = vec3(0.1, 0.135, 0.25);
uniform vec3 rim : source_color = vec3(0.043, 0.055, 0.09);

void fragment() {
	float grain = fract(52.98 * fract(dot(FRAGCOORD.xy, vec2(0.0671, 0.0058)))) - 0.5;
	vec3 room = mix(middle, rim, smoothstep(0.0, 0.5, length(UV - 0.5))) + grain / 255.0;
	// Where the picture is clear, its colour is the glow, which must not end in a hard line.
	vec4 picture = texture(TEXTURE, UV);
	vec2 inside = smoothstep(0.0, 0.06, min(UV, 1.0 - UV));
	picture.rgb *= max(picture.a, inside.x * inside.y);
	COLOR = vec4(picture.rgb + room * (1.0 - picture.a), 1.0);
}
