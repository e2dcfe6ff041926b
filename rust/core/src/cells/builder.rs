//! Collecting runs, in any order, into [`Cells`].

use super::{Cells, Run, Word, low_bits};
use crate::Size;

/// Builds [`Cells`]. Reading order is fastest; any other costs one sort at the end.
#[derive(Clone, Debug, Default)]
pub struct CellsBuilder {
    cells: Cells,
    out_of_order: bool,
}

impl CellsBuilder {
    /// Gives one cell a state. See [`CellsBuilder::push`].
    pub fn set(&mut self, x: u32, y: u32, state: u8) {
        self.push(Run { x, y, length: 1, state });
    }

    /// Gives a run of cells a state, replacing any given before. A run of dead cells does nothing,
    /// and so do cells in column or row `u32::MAX` and beyond.
    pub fn push(&mut self, run: Run) {
        if run.state == 0 || run.y == u32::MAX {
            return;
        }
        let (mut x, end) = (run.x, run.x.saturating_add(run.length));
        while x < end {
            let length = (end - x).min(64 - x % 64);
            let word = Word::filled(run.state, low_bits(length) << (x % 64));
            self.push_word(Word { y: run.y, index: x / 64, ..word });
            x += length;
        }
    }

    /// The heap memory taken so far.
    pub(crate) fn memory_bytes(&self) -> usize {
        self.cells.memory_bytes()
    }

    /// The cells, in a rectangle of `size`, or larger where they need it.
    pub fn build(self, size: Size) -> Cells {
        let mut cells = self.cells;
        if self.out_of_order {
            let mut order: Vec<usize> = (0..cells.places.len()).collect();
            order.sort_by_key(|&at| cells.places[at]);
            let mut sorted = Self::default();
            order.into_iter().for_each(|at| sorted.push_word(cells.word(at)));
            cells = sorted.cells;
        }
        while cells.planes.last().is_some_and(|plane| plane.iter().all(|&bits| bits == 0)) {
            cells.planes.pop();
        }
        cells.places.shrink_to_fit();
        cells.planes.iter_mut().for_each(Vec::shrink_to_fit);
        let used = cells.used_rect().unwrap_or_default();
        cells.size = Size::new(
            size.width.max(used.top_left.x as u32 + used.size.width),
            size.height.max(used.top_left.y as u32 + used.size.height),
        );
        cells
    }

    /// Lays the cells of `word` that are not dead over those given before.
    #[inline]
    pub(crate) fn push_word(&mut self, word: Word) {
        let Some(top_plane) = word.planes.iter().rposition(|&bits| bits != 0) else { return };
        let Cells { places, planes, .. } = &mut self.cells;
        if planes.len() <= top_plane {
            planes.resize_with(top_plane + 1, || vec![0; places.len()]);
        }
        let place = (word.y, word.index);
        if places.last() != Some(&place) {
            self.out_of_order |= places.last() > Some(&place);
            places.push(place);
            planes.iter_mut().for_each(|plane| plane.push(0));
        }
        let (at, replaced) = (places.len() - 1, word.occupied());
        for (plane, bits) in planes.iter_mut().zip(word.planes) {
            plane[at] = plane[at] & !replaced | bits;
        }
    }
}
