//! What a back end outside this crate needs in order to step a grid as the engine does.
//!
//! This serves the GDExtension, which is released together with this crate. It is not part of the
//! stable API.

use crate::cells::low_bits;
pub use crate::engine::{Exceptions, Logic};
pub use crate::grid::random::disturbed_cells;
pub use crate::rule::Counts;
use crate::{Grid, Point, Rule};

/// The number of bit planes that hold a cell's state: plane p is bit p of the state.
pub fn planes(rule: &Rule) -> usize {
    rule.planes()
}

/// Copies row `y` to `words`: each plane in turn, as `width.div_ceil(64)` words with the
/// westernmost cell in the lowest bit. Bits past the last column are zero.
pub fn read_row(grid: &Grid, y: u32, words: &mut [u64]) {
    let board = grid.board();
    let count = board.layout.cell_words();
    for (plane, words) in words.chunks_exact_mut(count).enumerate() {
        words.copy_from_slice(board.row(y, plane));
        words[count - 1] &= board.layout.cell_mask(count - 1);
    }
}

/// The reverse of [`read_row`]. Bits past the last column are ignored.
pub fn write_row(grid: &mut Grid, y: u32, words: &[u64]) {
    let width = grid.size().width;
    let count = width.div_ceil(64) as usize;
    for (index, x) in (0..width).step_by(64).enumerate() {
        let planes =
            std::array::from_fn(|plane| words.get(plane * count + index).copied().unwrap_or(0));
        grid.write(Point::new(x.into(), y.into()), &planes, low_bits((width - x).min(64)));
    }
}
