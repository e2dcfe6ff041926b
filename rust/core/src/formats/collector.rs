//! Gathering the cells that a reader finds, within the limits.

use super::error::Cause;
use super::limits::{MAX_CELLS, MAX_SIDE};
use crate::grid::limits::free_memory;
use crate::{Cells, CellsBuilder, Point, Run, Size};

/// Runs wait unexpanded while they average more cells than this. Memory then stays in proportion
/// to the file until all of it is known to be within the limits.
const LONG_RUN: u64 = 256;
/// How often, in cells laid down, the free memory is looked at.
const CELLS_BETWEEN_CHECKS: u64 = 1 << 28;

pub(super) struct Collector {
    builder: CellsBuilder,
    /// Whether the file's (0, 0) is the corner of the result, margins and all.
    is_anchored: bool,
    /// The file's coordinates of the builder's (0, 0).
    origin: Point,
    /// The first and last column and row so far.
    extent: Option<(Point, Point)>,
    waiting: Vec<Run>,
    waiting_cells: u64,
    unchecked_cells: u64,
}

impl Collector {
    /// For formats that draw a rectangle from (0, 0).
    pub fn anchored() -> Self {
        Self { is_anchored: true, ..Self::floating() }
    }

    /// For formats that place cells anywhere within the limit on coordinates.
    pub fn floating() -> Self {
        Self {
            builder: CellsBuilder::default(),
            is_anchored: false,
            origin: Point::default(),
            extent: None,
            waiting: Vec::new(),
            waiting_cells: 0,
            unchecked_cells: 0,
        }
    }

    /// Adds `length` cells, at least one, in a state other than 0.
    #[inline]
    pub fn push(&mut self, x: i64, y: i64, length: u32, state: u8) -> Result<(), Cause> {
        let right = x + i64::from(length) - 1;
        let is_inside = self.extent.is_some_and(|(first, last)| {
            x >= first.x && y >= first.y && right <= last.x && y <= last.y
        });
        if !is_inside {
            self.extend(Point::new(x, y), Point::new(right, y))?;
        }
        let run =
            Run { x: (x - self.origin.x) as u32, y: (y - self.origin.y) as u32, length, state };
        if self.waiting.is_empty() && u64::from(length) <= LONG_RUN {
            return self.lay(run);
        }
        self.waiting.push(run);
        self.waiting_cells += u64::from(length);
        if self.waiting_cells <= LONG_RUN * self.waiting.len() as u64 {
            self.expand()?;
        }
        Ok(())
    }

    /// Adds a live cell for each set bit, the lowest at `x`.
    pub fn push_bits(&mut self, x: i64, y: i64, mut bits: u64) -> Result<(), Cause> {
        while bits != 0 {
            let start = bits.trailing_zeros();
            let length = (bits >> start).trailing_ones();
            self.push(x + i64::from(start), y, length, 1)?;
            bits &= !(u64::MAX >> (64 - length) << start);
        }
        Ok(())
    }

    /// The cells in a rectangle of at least `size`, and for a floating collector their position.
    pub fn finish(mut self, size: Size) -> Result<(Cells, Option<Point>), Cause> {
        self.expand()?;
        let cells = self.builder.build(size);
        Ok(match self.extent {
            Some((first, _)) if !self.is_anchored => (cells.trimmed(), Some(first)),
            _ => (cells, None),
        })
    }

    #[cold]
    fn extend(&mut self, start: Point, end: Point) -> Result<(), Cause> {
        if self.extent.is_none() && !self.is_anchored {
            self.origin = Point::new(start.x - i64::from(MAX_SIDE), start.y - i64::from(MAX_SIDE));
        }
        let (first, last) = self.extent.unwrap_or((start, end));
        let first = Point::new(first.x.min(start.x), first.y.min(start.y));
        let last = Point::new(last.x.max(end.x), last.y.max(end.y));
        let corner = if self.is_anchored { Point::default() } else { first };
        check_size((last.x - corner.x + 1) as u128, (last.y - corner.y + 1) as u128)?;
        self.extent = Some((first, last));
        Ok(())
    }

    fn expand(&mut self) -> Result<(), Cause> {
        self.waiting_cells = 0;
        std::mem::take(&mut self.waiting).into_iter().try_for_each(|run| self.lay(run))
    }

    #[inline]
    fn lay(&mut self, run: Run) -> Result<(), Cause> {
        self.builder.push(run);
        // A short run can still open a word of its own.
        self.unchecked_cells += u64::from(run.length.max(16));
        if self.unchecked_cells >= CELLS_BETWEEN_CHECKS {
            self.unchecked_cells = 0;
            check_memory(self.builder.memory_bytes())?;
        }
        Ok(())
    }
}

/// Refuses a pattern that no grid could hold.
pub(super) fn check_size(width: u128, height: u128) -> Result<(), Cause> {
    if width.max(height) <= MAX_SIDE.into() && width * height <= MAX_CELLS.into() {
        return Ok(());
    }
    Err(Cause::too_large(
        format!("a pattern of at least {width} x {height} cells"),
        format!("{MAX_SIDE} cells a side and {MAX_CELLS} in all"),
    ))
}

/// Refuses to go on once less memory is free than half of what is already `taken`.
pub(super) fn check_memory(taken: usize) -> Result<(), Cause> {
    match free_memory() {
        Some(free) if free < taken as u64 / 2 => Err(Cause::too_large(
            format!("a pattern that takes over {} MiB", taken >> 20),
            format!("the free memory, of which {} MiB are left", free >> 20),
        )),
        _ => Ok(()),
    }
}
