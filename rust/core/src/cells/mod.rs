//! A rectangle of cells apart from any grid, stored so that its dead parts cost nothing.

mod builder;
mod runs;
mod word;

pub use builder::CellsBuilder;
pub use runs::Run;
pub(crate) use runs::{rect_around, runs_of};
pub(crate) use word::{Word, low_bits, value_at};

use crate::{Orientation, Point, Rect, Size};

/// An immutable rectangle of cell states: a pattern's body, a selection, or a copy of a grid.
///
/// Memory and time follow the number of 64-cell words that hold something, not the area. Two
/// values are equal when their sizes and cells are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells {
    size: Size,
    /// Each non-empty word's row and index within the row, in reading order.
    places: Vec<(u32, u32)>,
    /// For each bit of the state, one entry for each place. The last plane is not all zero.
    planes: Vec<Vec<u64>>,
}

impl Cells {
    /// The rectangle's size, which may include dead margins.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The state of a cell, or 0 outside the rectangle.
    pub fn get(&self, cell: Point) -> u8 {
        if !self.size.contains(cell) {
            return 0;
        }
        let place = (cell.y as u32, cell.x as u32 / 64);
        self.places.binary_search(&place).map_or(0, |at| self.word(at).state(cell.x as u32 % 64))
    }

    /// The number of cells in any state but 0.
    pub fn population(&self) -> u64 {
        self.words().map(|word| u64::from(word.occupied().count_ones())).sum()
    }

    /// The highest state of any cell.
    pub fn max_state(&self) -> u8 {
        match self.planes.len() {
            planes @ (0 | 1) => planes as u8,
            _ => self.runs().map(|run| run.state).max().unwrap_or(0),
        }
    }

    /// The smallest rectangle around the cells that are not dead, if there are any.
    pub fn used_rect(&self) -> Option<Rect> {
        rect_around(self.words())
    }

    /// The longest runs of cells that are not dead, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        runs_of(self.words())
    }

    /// Every cell that is not dead, with its state, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, u8)> + '_ {
        self.runs().flat_map(|run| {
            (run.x..run.x + run.length)
                .map(move |x| (Point::new(x.into(), run.y.into()), run.state))
        })
    }

    /// The part within `rect`, which may reach outside this rectangle.
    pub fn cropped(&self, rect: Rect) -> Self {
        let Rect { top_left, size } = rect;
        let mut builder = CellsBuilder::default();
        for run in self.runs() {
            let y = i64::from(run.y).saturating_sub(top_left.y);
            let x = i64::from(run.x).saturating_sub(top_left.x);
            let (start, end) =
                (x.max(0), x.saturating_add(run.length.into()).min(size.width.into()));
            if start < end && (0..i64::from(size.height)).contains(&y) {
                builder.push(Run {
                    x: start as u32,
                    y: y as u32,
                    length: (end - start) as u32,
                    ..run
                });
            }
        }
        builder.build(size)
    }

    /// The same cells with no dead margins.
    pub fn trimmed(&self) -> Self {
        self.cropped(self.used_rect().unwrap_or_default())
    }

    /// The rectangle turned or mirrored.
    pub fn oriented(&self, orientation: Orientation) -> Self {
        if orientation == Orientation::Identity {
            return self.clone();
        }
        let far = orientation.apply(Point::new(self.size.width.into(), self.size.height.into()));
        let shift = |far: i64| (-far - 1).max(0);
        let mut builder = CellsBuilder::default();
        for (cell, state) in self.iter() {
            let Point { x, y } = orientation.apply(cell);
            builder.set((x + shift(far.x)) as u32, (y + shift(far.y)) as u32, state);
        }
        builder.build(Size::new(far.x.unsigned_abs() as u32, far.y.unsigned_abs() as u32))
    }

    /// The heap memory that the cells take, for callers that keep many within a budget.
    pub fn memory_bytes(&self) -> usize {
        self.places.len() * 8 * (1 + self.planes.len())
    }

    /// The non-empty words, in reading order.
    pub(crate) fn words(&self) -> impl Iterator<Item = Word> + '_ {
        (0..self.places.len()).map(|at| self.word(at))
    }

    fn word(&self, at: usize) -> Word {
        let (y, index) = self.places[at];
        let mut word = Word { y, index, planes: [0; 8] };
        for (bits, plane) in word.planes.iter_mut().zip(&self.planes) {
            *bits = plane[at];
        }
        word
    }
}
