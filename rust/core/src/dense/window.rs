//! A strip of cells and its surroundings, held in cache while it runs for several generations.

use std::ops::Range;

use super::dimensions::{MAX_BAND_ROWS, ROW_WORDS, Row, SPARE_ROWS};
use crate::simd::AlignedWords;
use crate::simd::Vector;
use crate::stencil::{Column, Input, Output, ROWS_AT_ONCE};
use crate::tables::Sheet;

const ROWS: usize = MAX_BAND_ROWS + SPARE_ROWS;
const ROW_BYTES: usize = size_of::<Row>();

/// Scratch space for one thread. A *column* of it is one vector wide, and is named by its first word.
#[derive(Default)]
pub(super) struct Window {
    /// The live cells of the present generation, and room for those of the next.
    present: AlignedWords,
    next: AlignedWords,
    /// With more than two states, each column's planes of them, as a stencil takes them.
    states: AlignedWords,
    state_planes: usize,
}

/// Cells that are being stepped.
pub(super) trait StatePlanes {
    /// One bit of each cell's state: the words from a row of a column on, and how far apart its rows are.
    fn column_from<V: Vector>(&self, plane: usize, row: usize, word: usize) -> (&[u64], usize);

    /// The same in that row alone.
    #[inline(always)]
    fn plane<V: Vector>(&self, plane: usize, row: usize, word: usize) -> V {
        V::load(self.column_from::<V>(plane, row, word).0, 0)
    }
}

/// A band's sheet is as wide as a window.
impl StatePlanes for Sheet {
    #[inline(always)]
    fn column_from<V: Vector>(&self, plane: usize, row: usize, word: usize) -> (&[u64], usize) {
        (&self.rows(plane, row)[word..], ROW_WORDS)
    }
}

impl StatePlanes for Window {
    #[inline(always)]
    fn column_from<V: Vector>(&self, plane: usize, row: usize, word: usize) -> (&[u64], usize) {
        match self.state_planes {
            0 => (&self.present[row * ROW_WORDS + word..], ROW_WORDS),
            planes => (
                &self.states[self.states_at::<V>(row, word) + plane * V::WORDS..],
                planes * V::WORDS,
            ),
        }
    }
}

impl Window {
    /// Makes room for so many planes of states.
    pub fn prepare(&mut self, state_planes: usize) {
        if self.present.is_empty() || self.state_planes != state_planes {
            let [present, next, states] =
                [1, 1, state_planes].map(|planes| AlignedWords::new(planes * ROWS * ROW_WORDS));
            *self = Self { present, next, states, state_planes };
        }
    }

    /// Fills some rows of a column, under a rule with more than two states. `from` has their first plane,
    /// and each other lies `plane_bytes` after the one before.
    #[inline(always)]
    pub fn load_states<V: Vector>(
        &mut self,
        rows: &Range<usize>,
        word: usize,
        from: Input<'_>,
        plane_bytes: usize,
    ) {
        let (first, planes) = (self.states_at::<V>(rows.start, word), self.state_planes);
        let (states, present) =
            (&mut self.states[first..], &mut self.present[rows.start * ROW_WORDS + word..]);
        for row in 0..rows.len() {
            let (at, states_at) = (from.at + row * from.stride, row * planes * V::WORDS);
            let mut alive = V::load(from.bytes, at);
            alive.store(states, states_at);
            for plane in 1..planes {
                let bits = V::load(from.bytes, at + plane * plane_bytes);
                bits.store(states, states_at + plane * V::WORDS);
                alive = alive.and_not(bits);
            }
            alive.store(present, row * ROW_WORDS);
        }
    }

    /// A column of the present generation from a row on, and room for the tallies of merging it.
    #[inline(always)]
    pub fn input_and_tallies(&mut self, row: usize, word: usize) -> (Input<'_>, &mut [u64]) {
        (
            Input::of_rows(self.present.bytes(), row * ROW_BYTES + 8 * word, ROW_BYTES),
            &mut self.next,
        )
    }

    /// The places that the last merge changed in some of these of its rows, and those that it set.
    #[inline(always)]
    pub fn tallies<V: Vector>(&self, rows: Range<usize>) -> [V; 2] {
        let [mut changed, mut occupied] = [V::zero(); 2];
        let words =
            rows.start / ROWS_AT_ONCE * 2 * V::WORDS..rows.end / ROWS_AT_ONCE * 2 * V::WORDS;
        for pair in self.next[words].chunks_exact(2 * V::WORDS) {
            (changed, occupied) =
                (changed.or(V::load(pair, 0)), occupied.or(V::load(pair, V::WORDS)));
        }
        [changed, occupied]
    }

    /// The step that writes these rows of a column of the next generation, from `source` or else
    /// from the present one.
    #[inline(always)]
    pub fn column<'a, V: Vector>(
        &'a mut self,
        source: Option<Input<'a>>,
        rows: &Range<usize>,
        word: usize,
    ) -> Column<'a> {
        let (at, states_at) =
            (rows.start * ROW_BYTES + 8 * word, self.states_at::<V>(rows.start, word));
        let from = source.unwrap_or(Input::of_rows(self.present.bytes(), at, ROW_BYTES));
        let to = Output { bytes: self.next.bytes_mut(), at, stride: ROW_BYTES };
        Column { states: &mut self.states[states_at..], ..Column::new(from, to, rows.len()) }
    }

    /// Makes the next generation the present one.
    #[inline(always)]
    pub fn advance(&mut self) {
        std::mem::swap(&mut self.present, &mut self.next);
    }

    /// Makes a whole row alive or dead.
    #[inline(always)]
    pub fn fill_row(&mut self, row: usize, is_alive: bool) {
        self.present[row * ROW_WORDS..][..ROW_WORDS].fill(u64::from(is_alive).wrapping_neg());
    }

    #[inline(always)]
    fn states_at<V: Vector>(&self, row: usize, word: usize) -> usize {
        (word * ROWS + row * V::WORDS) * self.state_planes
    }
}
