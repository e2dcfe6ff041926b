//! One thread's share of a pass: the stale tiles of a band, each run of them through a window.

use std::ops::Range;

use super::simd::Vector;
use super::tiles::{STRIP_COLUMNS, Stack, TILE_ROWS, TileMask};
use super::window::{self, FIRST_ROW, Lookahead, ROW_WORDS, Row, SIDE_COLUMNS, Window};
use super::{Layout, Logic, MAX_DEPTH};

/// How far around a tile period 2 must hold for every odd depth to give the same result.
const STEADY_REACH: usize = MAX_DEPTH - 2;

/// What every band of a pass has in common.
pub(super) struct Pass<'a> {
    pub layout: &'a Layout,
    pub logic: &'a Logic,
    pub strips: &'a [Strip],
    /// The number of generations, which is odd.
    pub depth: usize,
    /// Whether the halo keeps its state, rather than evolving with the grid.
    pub fixed_halo: bool,
    /// The whole source board.
    pub source: &'a [u8],
}

/// Sets of columns of a strip's window.
pub(super) struct Strip {
    /// The strip's own.
    own: Row,
    /// Those and [`STEADY_REACH`] more on either side.
    surroundings: Row,
    /// Those within the grid.
    inside: Row,
}

impl Strip {
    pub fn all(layout: &Layout) -> Vec<Self> {
        let width = layout.size.width as usize;
        let strip_from = |left: usize| {
            let end = SIDE_COLUMNS + STRIP_COLUMNS.min(width - left);
            Self {
                own: window::columns(SIDE_COLUMNS..end),
                surroundings: window::columns(SIDE_COLUMNS - STEADY_REACH..end + STEADY_REACH),
                inside: window::columns(
                    SIDE_COLUMNS.saturating_sub(left)..SIDE_COLUMNS + width - left,
                ),
            }
        };
        (0..width).step_by(STRIP_COLUMNS).map(strip_from).collect()
    }
}

pub(super) struct Band<'a> {
    pub pass: &'a Pass<'a>,
    /// The grid's rows in this band.
    pub rows: Range<usize>,
    /// Those rows of the target board.
    pub target: &'a mut [u8],
    pub source_stacks: &'a mut [Stack],
    pub target_stacks: &'a mut [Stack],
}

/// Stale tiles, one above the other, that go through the window together.
struct Job {
    strip: usize,
    tiles: Range<usize>,
    /// The grid's row at the top of the first tile.
    top: usize,
    height: usize,
}

impl Job {
    /// The window's rows for the job, and `margin` more on either side.
    fn rows(&self, margin: usize) -> Range<usize> {
        FIRST_ROW - margin..FIRST_ROW + self.height + margin
    }

    /// The window's rows for one of its tiles.
    fn tile_rows(&self, tile: usize) -> Range<usize> {
        let top = FIRST_ROW + (tile - self.tiles.start) * TILE_ROWS;
        top..(top + TILE_ROWS).min(FIRST_ROW + self.height)
    }
}

impl Band<'_> {
    #[inline(always)]
    pub fn step<V: Vector>(&mut self, window: &mut Window) {
        // A single generation waits on memory, so it goes across the band a few rows at a time,
        // in the order that they are stored. More generations want the tallest windows instead.
        let tiles_at_once = if self.pass.depth == 1 { 1 } else { TileMask::BITS };
        for first in (0..self.rows.len().div_ceil(TILE_ROWS)).step_by(tiles_at_once as usize) {
            let sweep = TileMask::MAX >> (TileMask::BITS - tiles_at_once) << first;
            for strip in 0..self.source_stacks.len() {
                while let Some(tiles) = self.source_stacks[strip].take_stale(sweep) {
                    let top = self.rows.start + tiles.start * TILE_ROWS;
                    let height = (tiles.len() * TILE_ROWS).min(self.rows.end - top);
                    self.run::<V>(&Job { strip, tiles, top, height }, window);
                }
            }
        }
    }

    #[inline(always)]
    fn run<V: Vector>(&mut self, job: &Job, window: &mut Window) {
        let Pass { layout, logic, strips, mut depth, fixed_halo, .. } = *self.pass;
        let reach = if depth == 1 { 1 } else { MAX_DEPTH };
        self.load::<V>(job, &job.rows(reach), window);

        let inside_rows = FIRST_ROW.saturating_sub(job.top)..FIRST_ROW + layout.height() - job.top;
        let inside_columns = &strips[job.strip].inside;
        let meets_edge = inside_rows.start > 0
            || inside_rows.end < job.rows(reach).end
            || *inside_columns != [!0; ROW_WORDS];
        let free =
            (fixed_halo && meets_edge && depth > 1).then_some((&inside_rows, inside_columns));

        let mut lookahead = self.lookahead::<V>(job);
        let mut generation = 0;
        while generation < depth {
            generation += 1;
            // The test for period 2 needs the whole window, however short the pass.
            let margin = if generation <= 2 { reach - generation } else { depth - generation };
            window.step::<V>(logic, &job.rows(margin), free, &mut lookahead);
            if generation == 2 && self.mark_steady_tiles::<V>(job, window) {
                depth = 3;
            }
        }
        self.store::<V>(job, window);
    }

    /// Where a plane of a row of the job's window starts in the source board.
    #[inline(always)]
    fn source_offset(&self, job: &Job, row: usize, plane: usize) -> usize {
        let y = (job.top + row) as isize - FIRST_ROW as isize;
        let x = (job.strip * STRIP_COLUMNS) as isize - SIDE_COLUMNS as isize;
        self.pass.layout.bit_at(x, y, plane) / 8
    }

    /// The same in this band of the target board.
    #[inline(always)]
    fn target_offset(&self, job: &Job, row: usize, plane: usize) -> usize {
        self.source_offset(job, row, plane)
            - 8 * self.pass.layout.row_start(self.rows.start as isize)
    }

    #[inline(always)]
    fn load<V: Vector>(&self, job: &Job, rows: &Range<usize>, window: &mut Window) {
        let Pass { layout, source, .. } = *self.pass;
        for plane in 0..layout.planes {
            let mut offset = self.source_offset(job, rows.start, plane);
            let sheet = &mut window.plane(plane)[rows.start * ROW_WORDS..rows.end * ROW_WORDS];
            for row in sheet.chunks_exact_mut(ROW_WORDS) {
                let bytes = &source[offset..][..size_of::<Row>()];
                for word in (0..ROW_WORDS).step_by(V::WORDS) {
                    V::load(bytes, 8 * word).store(row, word);
                }
                offset += 8 * layout.row_words();
            }
        }
        window.find_live_cells::<V>(rows);
    }

    /// Marks the tiles whose surroundings are, after two generations, as they were at the start.
    /// Returns whether that is all of the job's. In a soup, the first row of each tile says no.
    #[inline(always)]
    fn mark_steady_tiles<V: Vector>(&mut self, job: &Job, window: &mut Window) -> bool {
        let Pass { layout, strips, source, .. } = *self.pass;
        let mut all_steady = true;
        'tiles: for tile in job.tiles.clone() {
            let rows = job.tile_rows(tile);
            for plane in 0..layout.planes {
                let sheet = window.plane(plane);
                for row in rows.start - STEADY_REACH..rows.end + STEADY_REACH {
                    let offset = self.source_offset(job, row, plane);
                    for word in (0..ROW_WORDS).step_by(V::WORDS) {
                        let then = V::load(source, offset + 8 * word);
                        let changes = V::load(sheet, row * ROW_WORDS + word).xor(then);
                        if !changes.and(V::load(&strips[job.strip].surroundings, word)).is_zero() {
                            all_steady = false;
                            continue 'tiles;
                        }
                    }
                }
            }
            self.source_stacks[job.strip].mark_steady(tile);
        }
        all_steady
    }

    /// Writes the strip's own columns to the target, and notes what that changed there.
    #[inline(always)]
    fn store<V: Vector>(&mut self, job: &Job, window: &mut Window) {
        let Pass { layout, strips, .. } = *self.pass;
        let row_bytes = 8 * layout.row_words();
        for tile in job.tiles.clone() {
            let rows = job.tile_rows(tile);
            let mut changed_columns: Row = [0; ROW_WORDS];
            let mut occupied = V::zeroed();
            for word in (0..ROW_WORDS).step_by(V::WORDS) {
                let own = V::load(&strips[job.strip].own, word);
                let mut changed = V::zeroed();
                for plane in 0..layout.planes {
                    let mut offset = self.target_offset(job, rows.start, plane) + 8 * word;
                    let sheet = &window.plane(plane)[rows.start * ROW_WORDS..rows.end * ROW_WORDS];
                    let target = &mut *self.target;
                    for row in sheet.chunks_exact(ROW_WORDS) {
                        let (new, old) = (V::load(row, word), V::load(target, offset));
                        own.select(new, old).store(target, offset);
                        changed = changed.or(new.xor(old));
                        occupied = occupied.or(new.and(own));
                        offset += row_bytes;
                    }
                }
                changed.and(own).store(&mut changed_columns, word);
            }
            self.target_stacks[job.strip].record(tile, &changed_columns, !occupied.is_zero());
        }
    }

    /// What to prefetch during a job: what comes next if the grid is as busy there as it is here.
    #[inline(always)]
    fn lookahead<V: Vector>(&self, job: &Job) -> Lookahead {
        let Pass { layout, depth, source, .. } = *self.pass;
        let vectors_a_row = ROW_WORDS / V::WORDS;
        let (row, distance, stride) = if depth == 1 {
            // This strip's share of the rows of the next sweep, taken as one run of bytes.
            let share = TILE_ROWS * layout.planes * STRIP_COLUMNS / 8;
            let distance =
                TILE_ROWS * 8 * layout.row_words() + job.strip * (share - STRIP_COLUMNS / 8);
            (FIRST_ROW, distance, size_of::<Row>() * layout.planes)
        } else if self.source_stacks.get(job.strip + 1).is_some_and(Stack::has_stale) {
            (
                FIRST_ROW - MAX_DEPTH,
                STRIP_COLUMNS / 8 + size_of::<Row>() - 1,
                8 * layout.plane_words,
            )
        } else {
            return Lookahead::NONE;
        };
        let offset = self.source_offset(job, row, 0) + distance;
        let target_board =
            self.target.as_ptr().wrapping_sub(8 * layout.row_start(self.rows.start as isize));
        // Slightly faster than the work, since the window has more rows than most generations.
        let interval = ((depth - depth / 8) * vectors_a_row / layout.planes).max(1) as isize;
        let lines = [source.as_ptr().wrapping_add(offset), target_board.wrapping_add(offset)];
        Lookahead { lines, stride, interval, countdown: 0 }
    }
}
