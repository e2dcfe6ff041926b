//! One thread's share of a pass: the stale tiles of a band, each stretch of them through a window.

use std::ops::Range;

use super::dimensions::{FIRST_ROW, MAX_DEPTH, Row, STRIP_COLUMNS, TILE_ROWS, TileMask};
use super::lookahead::Lookahead;
use super::pass::{NEAR_SIDES, Pass, STEADY_REACH, Stretch};
use super::tiles::{Stack, TileWrites};
use super::window::{StatePlanes, Window};
use crate::simd::{Vector, VectorJob};
use crate::stencil::{Column, Mask, Merge, Output, Prefetch, ROWS_AT_ONCE, Stencil, Walls};

pub(super) struct Band<'a> {
    pub pass: &'a Pass<'a>,
    /// The grid's rows in this band.
    pub rows: Range<usize>,
    /// Those rows of the target board.
    pub target: &'a mut [u8],
    pub source_stacks: &'a mut [Stack],
    pub target_stacks: &'a mut [Stack],
}

impl VectorJob for (&mut Band<'_>, &Stencil, &mut Window) {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (band, stencil, window) = self;
        band.for_each_stretch(
            #[inline(always)]
            |band, stretch| band.step::<V>(stretch, stencil, window),
        );
    }
}

impl Band<'_> {
    #[inline(always)]
    pub fn for_each_stretch(&mut self, mut step: impl FnMut(&mut Self, &Stretch)) {
        // A single generation waits on memory, so it goes across the band a few rows at a time,
        // in the order that they are stored. More generations want the tallest windows instead.
        let tiles_at_once = if self.pass.depth == 1 { 1 } else { TileMask::BITS };
        for first in (0..self.rows.len().div_ceil(TILE_ROWS)).step_by(tiles_at_once as usize) {
            let sweep = TileMask::MAX >> (TileMask::BITS - tiles_at_once) << first;
            for strip in 0..self.source_stacks.len() {
                while let Some(tiles) = self.source_stacks[strip].take_stale(sweep) {
                    let stretch = self.stretch(strip, tiles);
                    step(self, &stretch);
                }
            }
        }
    }

    #[inline(always)]
    fn stretch(&self, strip: usize, tiles: Range<usize>) -> Stretch {
        let top = self.rows.start + tiles.start * TILE_ROWS;
        let height = (tiles.len() * TILE_ROWS).min(self.rows.end - top);
        let free_rows = match self.pass.is_wall_alive {
            Some(_) => FIRST_ROW.saturating_sub(top)..FIRST_ROW + self.pass.layout.height() - top,
            None => 0..usize::MAX,
        };
        Stretch { strip, tiles, top, height, free_rows }
    }

    #[inline(always)]
    fn step<V: Vector>(&mut self, stretch: &Stretch, stencil: &Stencil, window: &mut Window) {
        let Pass { layout, mut depth, .. } = *self.pass;
        let reach = if depth == 1 { 1 } else { MAX_DEPTH };
        // Copying would take a fifth of the time. So with two states, the first generation reads
        // the source, and the last writes the target, unless it would write too many rows.
        let reads_source = layout.planes == 1;
        let writes_target = reads_source && stretch.height.is_multiple_of(ROWS_AT_ONCE);
        if !reads_source {
            self.load::<V>(stretch, stretch.rows(reach), window);
        }
        let mut lookahead = self.lookahead(stretch);
        let mut generation = 0;
        while generation < depth - usize::from(writes_target) {
            generation += 1;
            // The test for period 2 needs the whole window, however short the pass.
            let margin = if generation <= 2 { reach - generation } else { depth - generation };
            let from_source = reads_source && generation == 1;
            self.step_window::<V>(
                stretch,
                stencil,
                stretch.rows(margin),
                from_source,
                window,
                &mut lookahead,
            );
            if generation == 2 && self.mark_steady_tiles::<V>(stretch, window) {
                depth = 3;
            }
        }
        for word in self.words::<V>(stretch) {
            let own = V::load(&self.pass.strips[stretch.strip].own, word);
            if writes_target {
                self.step_to_target(stretch, stencil, word, own, window, lookahead.rest());
                lookahead.finish();
            }
            for tile in stretch.tiles.clone() {
                let rows = stretch.tile_rows(tile);
                let tallies = match writes_target {
                    true => window.tallies::<V>(rows.start - FIRST_ROW..rows.end - FIRST_ROW),
                    false => self.copy_to_target(stretch, &rows, word, own, window),
                };
                self.record(stretch, tile, word, own, tallies);
            }
        }
    }

    /// Tells a tile of the target the places in a column that changed, and those that are set.
    #[inline(always)]
    pub fn record<V: Vector>(
        &mut self,
        stretch: &Stretch,
        tile: usize,
        word: usize,
        own: V,
        [changed, occupied]: [V; 2],
    ) {
        let changed = changed.and(own);
        let writes = TileWrites {
            changed: !changed.is_zero(),
            changed_west: !changed.and(V::load(&NEAR_SIDES[0], word)).is_zero(),
            changed_east: !changed.and(V::load(&NEAR_SIDES[1], word)).is_zero(),
            occupied: !occupied.and(own).is_zero(),
        };
        self.target_stacks[stretch.strip].record(tile, writes, word == 0);
    }

    /// The first word of each column of a stretch's window.
    #[inline(always)]
    pub fn words<V: Vector>(&self, stretch: &Stretch) -> impl Iterator<Item = usize> + use<V> {
        (0..self.pass.strips[stretch.strip].words.div_ceil(V::WORDS)).map(|at| at * V::WORDS)
    }

    #[inline(always)]
    pub fn source<V: Vector>(&self, stretch: &Stretch, plane: usize, row: usize, word: usize) -> V {
        V::load(self.pass.source, self.pass.source(stretch, plane, row, word).at)
    }

    /// Where that vector goes among the band's bytes of the target.
    #[inline(always)]
    fn target_at(&self, stretch: &Stretch, plane: usize, row: usize, word: usize) -> usize {
        let band_start = 8 * self.pass.layout.row_start(self.rows.start as isize);
        self.pass.source(stretch, plane, row, word).at - band_start
    }

    #[inline(always)]
    fn load<V: Vector>(&self, stretch: &Stretch, rows: Range<usize>, window: &mut Window) {
        for word in self.words::<V>(stretch) {
            let from = self.pass.source(stretch, 0, rows.start, word);
            window.load_states::<V>(&rows, word, from, 8 * self.pass.layout.plane_words);
        }
    }

    /// Runs these rows of the window for one generation.
    #[inline(always)]
    fn step_window<V: Vector>(
        &self,
        stretch: &Stretch,
        stencil: &Stencil,
        rows: Range<usize>,
        from_source: bool,
        window: &mut Window,
        lookahead: &mut Lookahead,
    ) {
        let (strip, free) = (&self.pass.strips[stretch.strip], stretch.free(rows.clone()));
        for word in self.words::<V>(stretch) {
            let walls = self.pass.is_wall_alive.filter(|_| strip.meets_side());
            let walls = walls.map(
                #[inline(always)]
                |is_alive| {
                    let inside = V::load(&strip.inside, word);
                    Walls {
                        free: mask(inside),
                        alive: mask(if is_alive { inside.not() } else { V::zero() }),
                    }
                },
            );
            let source = from_source.then(|| self.pass.source(stretch, 0, free.start, word));
            let prefetch = lookahead.of_one_board(free.len().div_ceil(ROWS_AT_ONCE));
            let column = window.column::<V>(source, &free, word);
            stencil.step(Column { walls: walls.as_ref(), prefetch, ..column });
        }
        window.advance();
        if let Some(is_alive) = self.pass.is_wall_alive {
            // Only the row of a wall that touches the grid is ever seen from it.
            let beyond = [free.start - 1, free.end].into_iter().filter(|row| rows.contains(row));
            beyond.for_each(|row| window.fill_row(row, is_alive));
        }
    }

    /// Runs the last generation of a column into its `own` cells of the target, and leaves the
    /// tallies of that in the window.
    #[inline(always)]
    fn step_to_target<V: Vector>(
        &mut self,
        stretch: &Stretch,
        stencil: &Stencil,
        word: usize,
        own: V,
        window: &mut Window,
        prefetch: Prefetch,
    ) {
        let source = self.pass.source(stretch, 0, FIRST_ROW, word);
        let (present, tallies) = window.input_and_tallies(FIRST_ROW, word);
        let from = if self.pass.depth == 1 { source } else { present };
        let at = self.target_at(stretch, 0, FIRST_ROW, word);
        let to = Output { bytes: self.target, at, stride: source.stride };
        let merge = Some(Merge { own: mask(own), tallies });
        stencil.step(Column { merge, prefetch, ..Column::new(from, to, stretch.height) });
    }

    /// Copies the `own` cells of some rows of a column to the target. Returns the places that this
    /// changed in some row, and those that are set in some row.
    #[inline(always)]
    pub fn copy_to_target<V: Vector>(
        &mut self,
        stretch: &Stretch,
        rows: &Range<usize>,
        word: usize,
        own: V,
        window: &impl StatePlanes,
    ) -> [V; 2] {
        let [mut changed, mut occupied] = [V::zero(); 2];
        for plane in 0..self.pass.layout.planes {
            let (from, pitch) = window.column_from::<V>(plane, rows.start, word);
            let first = self.target_at(stretch, plane, rows.start, word);
            let (target, stride) = (&mut self.target[first..], 8 * self.pass.layout.row_words());
            for row in 0..rows.len() {
                let (cells, old) = (V::load(from, row * pitch), V::load(target, row * stride));
                own.select(cells, old).store(target, row * stride);
                (changed, occupied) = (changed.or(cells.xor(old)), occupied.or(cells));
            }
        }
        [changed, occupied]
    }

    /// Marks the tiles whose surroundings are, after two generations, as they were at the start.
    /// Returns whether that is all of the stretch's. In a soup, the first row of each tile says no.
    #[inline(always)]
    pub fn mark_steady_tiles<V: Vector>(
        &mut self,
        stretch: &Stretch,
        window: &impl StatePlanes,
    ) -> bool {
        let surroundings = &self.pass.strips[stretch.strip].surroundings;
        let mut all_steady = true;
        'tiles: for tile in stretch.tiles.clone() {
            let rows = stretch.tile_rows(tile);
            for plane in 0..self.pass.layout.planes {
                for row in stretch.free(rows.start - STEADY_REACH..rows.end + STEADY_REACH) {
                    for word in self.words::<V>(stretch) {
                        let then: V = self.source(stretch, plane, row, word);
                        let changes = then.xor(window.plane(plane, row, word));
                        if !changes.and(V::load(surroundings, word)).is_zero() {
                            all_steady = false;
                            continue 'tiles;
                        }
                    }
                }
            }
            self.source_stacks[stretch.strip].mark_steady(tile);
        }
        all_steady
    }

    /// What to prefetch meanwhile: what comes next if the grid is as busy there as it is here.
    #[inline(always)]
    fn lookahead(&self, stretch: &Stretch) -> Lookahead {
        let Pass { layout, depth, source, .. } = *self.pass;
        let (rows, distance, stride) = if depth == 1 {
            // This strip's share of the rows of the next sweep, taken as one run of bytes.
            let share = TILE_ROWS * layout.planes * STRIP_COLUMNS / 8;
            let next_sweep = TILE_ROWS * 8 * layout.row_words();
            let distance = next_sweep + stretch.strip * (share - STRIP_COLUMNS / 8);
            (stretch.rows(0), distance, size_of::<Row>())
        } else if self.source_stacks.get(stretch.strip + 1).is_some_and(Stack::has_stale) {
            let last_byte = STRIP_COLUMNS / 8 + size_of::<Row>() - 1;
            (stretch.rows(MAX_DEPTH), last_byte, 8 * layout.plane_words)
        } else {
            return Lookahead::NONE;
        };
        let offset = self.pass.source(stretch, 0, rows.start, 0).at + distance;
        let target =
            self.target.as_ptr().wrapping_sub(8 * layout.row_start(self.rows.start as isize));
        let [first, second] = [source.as_ptr(), target].map(|board| board.wrapping_add(offset));
        Lookahead::new(Prefetch { first, second, stride }, rows.len() * layout.planes)
    }
}

#[inline(always)]
fn mask<V: Vector>(cells: V) -> Mask {
    let mut mask = Mask::default();
    cells.store(&mut mask, 0);
    mask
}
