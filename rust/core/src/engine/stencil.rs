//! One generation of live and dead cells.
//!
//! Each stencil walks down a column of vectors, so that what it knows about the rows above stays
//! in registers.

use std::ops::Range;

use super::column::{InSheet, Input, Output};
use super::lookahead::Lookahead;
use super::simd::{Vector, table};
use super::window::{ROW_WORDS, Words};
use super::{Exceptions, Logic};
use crate::rule::Counts;
use crate::rule::Neighbourhood;

/// The most rows that a stencil computes beyond those that it is asked for.
pub(super) const OVERSHOOT: usize = 7;

/// Writes the next generation of `rows` of `from` to the same rows of `to`, exceptions aside.
#[inline(always)]
pub(super) fn step<V: Vector>(
    logic: &Logic,
    from: &Words,
    to: &mut Words,
    rows: &Range<usize>,
    lookahead: &mut Lookahead,
) {
    for word in (0..ROW_WORDS).step_by(V::WORDS) {
        macro_rules! outlined {
            ($stencil:expr $(, $rule:expr)?) => {
                V::outlined(#[inline(always)] || {
                    let (from, mut to) = (InSheet { sheet: from, word }, InSheet { sheet: &mut *to, word });
                    $stencil($($rule,)? &from, &mut to, rows.clone(), lookahead)
                })
            };
        }
        let (Logic::Counts(counts) | Logic::Exceptions(Exceptions { counts, .. })) = logic else {
            outlined!(life::<V>);
            continue;
        };
        match counts.neighbourhood {
            Neighbourhood::VonNeumann => outlined!(counted::<V, 4>, counts),
            Neighbourhood::Hexagonal => outlined!(counted::<V, 6>, counts),
            Neighbourhood::Moore => outlined!(counted::<V, 8>, counts),
        }
    }
}

/// The low and high bits of a sum of three bits.
#[inline(always)]
fn add<V: Vector>([a, b, c]: [V; 3]) -> [V; 2] {
    [V::gate::<{ table::SUM }>(a, b, c), V::gate::<{ table::CARRY }>(a, b, c)]
}

/// B3/S23 in eight three-input gates a vector. Two rows are done together, because the sum of
/// their two lines serves both.
#[inline(always)]
pub(super) fn life<V: Vector>(
    from: &impl Input<V>,
    to: &mut impl Output<V>,
    rows: Range<usize>,
    lookahead: &mut Lookahead,
) {
    #[inline(always)]
    fn next<V: Vector>(pair: [V; 3], third: [V; 2], cells: V) -> V {
        let x = V::gate::<{ table::LIFE[0] }>(pair[0], third[0], cells);
        let y = V::gate::<{ table::LIFE[1] }>(pair[1], pair[2], third[1]);
        let z = V::gate::<{ table::LIFE[2] }>(pair[2], cells, y);
        V::gate::<{ table::LIFE[3] }>(x, y, z)
    }

    from.check(&rows);
    to.check(&rows);
    let (Range { start: mut row, end }, mut ahead) = (rows, *lookahead);
    let first = from.line(row);
    let (mut above, mut upper, mut upper_cells) = (add(from.line(row - 1)), add(first), first[1]);
    while row < end {
        // Twice round spares the moves that would carry values from one turn to the next.
        for row in [row, row + 2] {
            let (lower_line, below_line) = (from.line(row + 1), from.line(row + 2));
            let (lower, below) = (add(lower_line), add(below_line));
            let [twos, fours] = add([upper[1], lower[1], upper[0].and(lower[0])]);
            let pair = [upper[0].xor(lower[0]), twos, fours];
            to.write(row, next(pair, above, upper_cells));
            to.write(row + 1, next(pair, below, lower_line[1]));
            (above, upper, upper_cells) = (lower, below, below_line[1]);
        }
        ahead.advance::<V>(4);
        row += 4;
    }
    lookahead.catch_up(&ahead);
}

/// Any Life-like rule: adds up the neighbours and the cell, and selects on the bits of the total.
#[inline(always)]
fn counted<V: Vector, const NEIGHBOURS: usize>(
    counts: &Counts,
    from: &impl Input<V>,
    to: &mut impl Output<V>,
    rows: Range<usize>,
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

    // For each two totals, the outcome as a polynomial in the cell and the total's lowest bit. Unlike
    // a tree of selects, that needs no copies of its constants.
    let mut polynomials = [[V::zeroed(); 4]; 5];
    let (if_dead, if_alive) = (counts.birth, counts.survival << 1);
    // A live cell has no total of 0, nor a dead one of 9. Treating those as 8 and 1 lets most rules
    // ignore the total's highest bit.
    let (if_dead, if_alive) = (if_dead | (if_dead & 2) << 8, if_alive | if_alive >> 8 & 1);
    let counts_to_eight =
        NEIGHBOURS == 8 && (if_dead ^ if_dead >> 8 | if_alive ^ if_alive >> 8) & 3 != 0;
    for (pair, polynomial) in polynomials.iter_mut().enumerate() {
        let (dead, life_adds) = (if_dead >> (2 * pair), (if_dead ^ if_alive) >> (2 * pair));
        for (term, bit) in polynomial.iter_mut().zip([
            dead,
            life_adds,
            dead ^ dead >> 1,
            life_adds ^ life_adds >> 1,
        ]) {
            *term = V::splat(u64::from(bit & 1).wrapping_neg());
        }
    }

    from.check(&rows);
    to.check(&rows);
    let first = from.line(rows.start);
    let mut above = shares::<V, NEIGHBOURS>(from.line(rows.start - 1))[0];
    let (mut current, mut cells) = (shares::<V, NEIGHBOURS>(first), first[1]);
    let (Range { start: mut row, end }, mut ahead) = (rows, *lookahead);
    while row < end {
        for row in [row, row + 1] {
            let next_line = from.line(row + 1);
            let next = shares::<V, NEIGHBOURS>(next_line);
            let [ones, carry] = add([above[0], current[1][0], next[2][0]]);
            let [low, high] = if NEIGHBOURS == 4 {
                [current[1][1], V::zeroed()]
            } else {
                add([above[1], current[1][1], next[2][1]])
            };
            let (twos, fours) = (low.xor(carry), high.flip_if_both(low, carry));

            let both = cells.and(ones);
            let mut outcomes = [V::zeroed(); 5];
            for (outcome, [constant, a, b, c]) in outcomes.iter_mut().zip(&polynomials) {
                *outcome =
                    constant.flip_if_both(*a, cells).flip_if_both(*b, ones).flip_if_both(*c, both);
            }
            let from_four =
                if NEIGHBOURS > 4 { twos.select(outcomes[3], outcomes[2]) } else { outcomes[2] };
            let mut lives = fours.select(from_four, twos.select(outcomes[1], outcomes[0]));
            if counts_to_eight {
                lives = high.and_not(fours).select(outcomes[4], lives);
            }
            to.write(row, lives);
            (above, current, cells) = (current[0], next, next_line[1]);
        }
        ahead.advance::<V>(2);
        row += 2;
    }
    lookahead.catch_up(&ahead);
}
