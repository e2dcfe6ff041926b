//! One generation of live and dead cells, from one sheet of a window to another.
//!
//! Each stencil walks down a column of vectors, so that what it knows about the rows above stays
//! in registers. It may compute up to [`OVERSHOOT`] rows more than it is asked for.

use std::ops::Range;

use super::simd::{Vector, table};
use super::window::{Lookahead, ROW_WORDS};
use super::{Diagram, Logic};
use crate::Neighbourhood;
use crate::rule::Counts;

/// How many rows a diagram is evaluated on at once, to spread the cost of decoding its nodes.
const DIAGRAM_ROWS: usize = 4;

pub(super) const OVERSHOOT: usize = DIAGRAM_ROWS - 1;

/// Writes the next generation of `rows` of `from` to the same rows of `to`.
#[inline(always)]
pub(super) fn step<V: Vector>(
    logic: &Logic,
    from: &[u64],
    to: &mut [u64],
    rows: &Range<usize>,
    lookahead: &mut Lookahead,
) {
    for first_word in (0..ROW_WORDS).step_by(V::WORDS) {
        // A column's rows start one row above its first output and one word to the west.
        let start = rows.start * ROW_WORDS + first_word;
        let column =
            Column { from: &from[start - ROW_WORDS - 1..], to: &mut to[start..], rows: rows.len() };
        match logic {
            Logic::Life => life::<V>(column, lookahead),
            Logic::Counts(counts) => match counts.neighbourhood {
                Neighbourhood::VonNeumann => counted::<V, 4>(counts, column, lookahead),
                Neighbourhood::Hexagonal => counted::<V, 6>(counts, column, lookahead),
                Neighbourhood::Moore => counted::<V, 8>(counts, column, lookahead),
            },
            Logic::Diagram(diagram) => decided::<V>(diagram, column, lookahead),
        }
    }
}

/// One vector's width of a window. Output row n depends on input rows n, n + 1 and n + 2.
struct Column<'a> {
    from: &'a [u64],
    to: &'a mut [u64],
    rows: usize,
}

/// The western neighbours, the cells and the eastern neighbours in one row of a column.
#[inline(always)]
fn line<V: Vector>(from: &[u64], row: usize) -> [V; 3] {
    // Loading again one word either side is cheaper than moving words across a vector.
    let words = &from[row * ROW_WORDS..][..V::WORDS + 2];
    let cells = V::load(words, 1);
    [cells.west(V::load(words, 0)), cells, cells.east(V::load(words, 2))]
}

/// The low and high bits of a sum of three bits.
#[inline(always)]
fn add<V: Vector>([a, b, c]: [V; 3]) -> [V; 2] {
    [V::gate::<{ table::SUM }>(a, b, c), V::gate::<{ table::CARRY }>(a, b, c)]
}

/// B3/S23 in eight three-input gates a vector. Two rows are done together, because the sum of
/// their two lines serves both.
#[inline(always)]
fn life<V: Vector>(column: Column<'_>, lookahead: &mut Lookahead) {
    #[inline(always)]
    fn next<V: Vector>(pair: [V; 3], third: [V; 2], cells: V) -> V {
        let x = V::gate::<{ table::LIFE[0] }>(pair[0], third[0], cells);
        let y = V::gate::<{ table::LIFE[1] }>(pair[1], pair[2], third[1]);
        let z = V::gate::<{ table::LIFE[2] }>(pair[2], cells, y);
        V::gate::<{ table::LIFE[3] }>(x, y, z)
    }

    let Column { from, to, rows } = column;
    let first = line::<V>(from, 1);
    let (mut above, mut upper, mut upper_cells) = (add(line::<V>(from, 0)), add(first), first[1]);
    let inputs = from[2 * ROW_WORDS..].windows(ROW_WORDS + V::WORDS + 2).step_by(2 * ROW_WORDS);
    let outputs = to[..rows.next_multiple_of(2) * ROW_WORDS].chunks_exact_mut(2 * ROW_WORDS);
    for (input, output) in inputs.zip(outputs) {
        let (lower_line, below_line) = (line::<V>(input, 0), line::<V>(input, 1));
        let (lower, below) = (add(lower_line), add(below_line));
        let [twos, fours] = add([upper[1], lower[1], upper[0].and(lower[0])]);
        let pair = [upper[0].xor(lower[0]), twos, fours];
        next(pair, above, upper_cells).store(output, 0);
        next(pair, below, lower_line[1]).store(output, ROW_WORDS);
        (above, upper, upper_cells) = (lower, below, below_line[1]);
        lookahead.advance::<V>(2);
    }
}

/// Any Life-like rule: adds up the neighbours and the cell, and selects on the bits of the total.
#[inline(always)]
fn counted<V: Vector, const NEIGHBOURS: usize>(
    counts: &Counts,
    column: Column<'_>,
    lookahead: &mut Lookahead,
) {
    /// What a line adds to the totals of the rows below it, on it and above it.
    #[inline(always)]
    fn shares<V: Vector, const NEIGHBOURS: usize>(line: [V; 3]) -> [[V; 2]; 3] {
        let ([west, cells, east], all) = (line, add(line));
        match NEIGHBOURS {
            4 => [[cells, V::zeroed()], all, [cells, V::zeroed()]],
            6 => [[west.xor(cells), west.and(cells)], all, [east.xor(cells), east.and(cells)]],
            _ => [all; 3],
        }
    }

    let (mut if_dead, mut if_alive) = ([V::zeroed(); 10], [V::zeroed(); 10]);
    for count in 0..=NEIGHBOURS {
        if_dead[count] = V::splat(u64::from(counts.birth >> count & 1).wrapping_neg());
        if_alive[count + 1] = V::splat(u64::from(counts.survival >> count & 1).wrapping_neg());
    }
    // No live cell has a total of 0, and no dead cell has the highest.
    (if_alive[0], if_dead[NEIGHBOURS + 1]) = (if_dead[0], if_alive[NEIGHBOURS + 1]);

    let Column { from, to, rows } = column;
    let first = line::<V>(from, 1);
    let mut above = shares::<V, NEIGHBOURS>(line(from, 0))[0];
    let (mut current, mut cells) = (shares::<V, NEIGHBOURS>(first), first[1]);
    for row in 0..rows {
        let next_line = line::<V>(from, row + 2);
        let next = shares::<V, NEIGHBOURS>(next_line);
        let [ones, carry] = add([above[0], current[1][0], next[2][0]]);
        let [low, high] = add([above[1], current[1][1], next[2][1]]);
        let (twos, fours, eights) =
            (low.xor(carry), high.xor(low.and(carry)), high.and(low.and(carry)));

        let mut by_pair = [V::zeroed(); 5];
        for (pair, outcome) in by_pair.iter_mut().enumerate().take(NEIGHBOURS / 2 + 1) {
            let even = cells.select(if_alive[2 * pair], if_dead[2 * pair]);
            *outcome =
                ones.select(cells.select(if_alive[2 * pair + 1], if_dead[2 * pair + 1]), even);
        }
        let from_four =
            if NEIGHBOURS > 4 { twos.select(by_pair[3], by_pair[2]) } else { by_pair[2] };
        let to_seven = fours.select(from_four, twos.select(by_pair[1], by_pair[0]));
        let lives = if NEIGHBOURS > 6 { eights.select(by_pair[4], to_seven) } else { to_seven };
        lives.store(to, row * ROW_WORDS);
        (above, current, cells) = (current[0], next, next_line[1]);
        lookahead.advance::<V>(1);
    }
}

/// Any rule at all, by its decision diagram.
#[inline(always)]
fn decided<V: Vector>(diagram: &Diagram, column: Column<'_>, lookahead: &mut Lookahead) {
    // A power of two, so that a mask does the work of a bounds check.
    const VALUES: usize = Diagram::MAX_VALUES.next_power_of_two();

    let Column { from, to, rows } = column;
    let mut values = [[V::zeroed(); DIAGRAM_ROWS]; VALUES];
    values[1] = [V::splat(!0); DIAGRAM_ROWS];
    let mut lines = [[V::zeroed(); 3]; DIAGRAM_ROWS + 2];
    for top in (0..rows).step_by(DIAGRAM_ROWS) {
        for (row, slot) in lines.iter_mut().enumerate() {
            *slot = line(from, top + row);
        }
        let mut newest = 1;
        for level in &diagram.levels {
            let mut cells = [[V::zeroed(); 2]; DIAGRAM_ROWS];
            for (row, pair) in cells.iter_mut().enumerate() {
                let inputs = &lines.as_flattened()[3 * row..];
                *pair = [inputs[usize::from(level.cells[0])], inputs[usize::from(level.cells[1])]];
            }
            for node in &level.nodes {
                newest = (newest + 1) % VALUES;
                let [a, b, c, d] = node.map(|value| usize::from(value) % VALUES);
                for (row, &[first, second]) in cells.iter().enumerate() {
                    let without_second = first.select(values[b][row], values[a][row]);
                    let with_second = first.select(values[d][row], values[c][row]);
                    values[newest][row] = second.select(with_second, without_second);
                }
            }
        }
        for (row, lives) in values[newest].iter().enumerate() {
            lives.store(to, (top + row) * ROW_WORDS);
        }
        lookahead.advance::<V>(DIAGRAM_ROWS);
    }
}
