// One generation of 32 cells. `gpu/rule.rs` defines the rule's constants, from the `Logic` that the
// CPU's kernels run.

uint choose(uint bits, uint if_set, uint if_clear) {
	return bits & if_set | ~bits & if_clear;
}

// The low and high bits of a sum of three bits.
uvec2 add(uint a, uint b, uint c) {
	return uvec2(a ^ b ^ c, choose(a ^ b, c, a));
}

// A line is the western neighbours, the cells and the eastern neighbours in one row. The compiler
// shares what is worked out from a line among the three rows that use it.

// The neighbours and the cell itself, as ones + 2 * (carry + low) + 4 * high.
struct Total {
	uint ones, carry, low, high;
};

Total total_of(uvec3 above, uvec3 here, uvec3 below) {
	// A hexagon has the north-west and south-east corners, and von Neumann's cross has none.
	const uint falling = NEIGHBOURS >= 6 ? ~0u : 0u;
	const uint rising = NEIGHBOURS == 8 ? ~0u : 0u;
	uvec2 top = add(above.x & falling, above.y, above.z & rising);
	uvec2 middle = add(here.x, here.y, here.z);
	uvec2 bottom = add(below.x & rising, below.y, below.z & falling);
	uvec2 units = add(top.x, middle.x, bottom.x);
	uvec2 pairs = add(top.y, middle.y, bottom.y);
	return Total(units.x, units.y, pairs.x, pairs.y);
}

#ifdef LIFE

// A total of 3, or of 4 around a live cell.
uint lives(uvec3 above, uvec3 here, uvec3 below) {
	Total total = total_of(above, here, below);
	uint twos = total.carry ^ total.low;
	return choose(total.ones, twos & ~total.high, here.y & ~twos & (total.carry ^ total.high));
}

#else

// The outcome for a total of `even` or one more. BIRTH and SURVIVAL are constants, so most of this
// folds away.
uint outcome(uint even, uint ones, uint cells) {
	uint if_even = choose(cells, spread(SURVIVAL << 1, even), spread(BIRTH, even));
	uint if_odd = choose(cells, spread(SURVIVAL, even), spread(BIRTH, even + 1u));
	return choose(ones, if_odd, if_even);
}

// The lines that are in a constant set, whose bit 4 * west + 2 * centre + east stands for each.
uint among(uint set, uvec3 line) {
	uint by_pair[4];
	[[unroll]] for (uint pair = 0u; pair < 4u; pair++) {
		by_pair[pair] = choose(line.z, spread(set, 2u * pair + 1u), spread(set, 2u * pair));
	}
	return choose(line.x, choose(line.y, by_pair[3], by_pair[2]), choose(line.y, by_pair[1], by_pair[0]));
}

#define TERM(top, middle, bottom) | among(top, above) & among(middle, here) & among(bottom, below)

// What the count says, except on the blocks that match one of the EXCEPTIONS.
uint lives(uvec3 above, uvec3 here, uvec3 below) {
	Total total = total_of(above, here, below);
	uvec2 upper = add(total.carry & total.low, total.high, 0u);
	uint twos = total.carry ^ total.low;
	uint from_0 = choose(twos, outcome(2u, total.ones, here.y), outcome(0u, total.ones, here.y));
	uint from_4 = choose(twos, outcome(6u, total.ones, here.y), outcome(4u, total.ones, here.y));
	uint counted = choose(upper.y, outcome(8u, total.ones, here.y), choose(upper.x, from_4, from_0));
	return counted ^ (0u EXCEPTIONS);
}

#endif

// Plane p holds bit p of 32 cells' states.
struct Cells {
	uint plane[PLANES];
};

uint dying(Cells cells) {
	uint found = 0u;
	[[unroll]] for (uint p = 1u; p < PLANES; p++) {
		found |= cells.plane[p];
	}
	return found;
}

uint alive(Cells cells) {
	return cells.plane[0] & ~dying(cells);
}

// Cells that are born, fail to survive or are dying move on to the next state, and the last state
// leads to 0.
Cells advanced(Cells cells, uint living) {
#if STATES == 2
	cells.plane[0] = living;
#else
	uint carry = dying(cells) | (living ^ cells.plane[0]);
	uint in_range = 0u;
	[[unroll]] for (uint p = 0u; p < PLANES; p++) {
		cells.plane[p] ^= carry;
		carry &= ~cells.plane[p];
		in_range |= cells.plane[p] ^ spread(STATES, p);
	}
	[[unroll]] for (uint p = 0u; p < PLANES; p++) {
		cells.plane[p] &= in_range;
	}
#endif
	return cells;
}
