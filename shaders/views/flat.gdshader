shader_type canvas_item;
render_mode blend_premul_alpha;

#include "cells.gdshaderinc"

// The cell at the control's top left, split so that it stays exact on very large grids.
uniform vec2 corner_cell;
uniform vec2 corner_fraction;
uniform float zoom = 1.0;

varying vec2 offset;
varying vec4 modulation;

void vertex() {
	offset = corner_fraction + VERTEX / zoom;
	modulation = COLOR;
}

void fragment() {
	vec2 cell = corner_cell + offset;
	vec2 width = max(fwidth(offset), 1e-6);
	// The grid's rim is not filtered with the opposite one.
	vec2 inset = min(width, grid_size) * 0.5;
	Footprint pixel = Footprint(clamp(cell, inset, grid_size - inset), dFdx(offset), dFdy(offset), width);

	vec4 life = life_at(pixel).sharp;
	vec4 color = vec4(dead_color.rgb, 1.0) * dead_color.a * (1.0 - life.a) + life;
	color = over(color, line_color.rgb, line_cover(pixel));
	vec4 marks = marks_at(pixel);
	color = color * (1.0 - marks.a) + marks;

	vec2 pixels_out = max(-cell, cell - grid_size) / width;
	vec2 framed = step(0.0, pixels_out) * odd_edges;
	float furthest = max(pixels_out.x, pixels_out.y);
	if (furthest > 0.0) {
		bool marked = edge_marks && furthest < 3.0 && max(framed.x, framed.y) > 0.0;
		color = marked ? vec4(edge_color.rgb, 1.0) * edge_color.a : vec4(0.0);
	}
	COLOR = color * vec4(modulation.rgb, 1.0) * modulation.a;
}
