#version 450
// The usual way to run Life on a GPU, and the benchmark's baseline: a thread for each cell of a
// torus, a byte for each cell, and a dispatch for each generation.

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0, r8ui) restrict readonly uniform uimage2D source;
layout(binding = 1, r8ui) restrict writeonly uniform uimage2D target;

void main() {
	// The sides are powers of two.
	ivec2 wrap = imageSize(source) - 1;
	ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
	uint total = 0u;
	for (int y = -1; y <= 1; y++) {
		for (int x = -1; x <= 1; x++) {
			total += imageLoad(source, (cell + ivec2(x, y)) & wrap).r;
		}
	}
	imageStore(target, cell, uvec4(total == 3u || total == 4u && imageLoad(source, cell).r == 1u));
}
