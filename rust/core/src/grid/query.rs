//! Reading and counting cells. Empty tiles are passed over without being read.

use std::ops::Range;

use super::Grid;
use super::edit::words_of;
use crate::cells::{Word, rect_around, runs_of};
use crate::engine::Board;
use crate::topology::{Span, reverse_if};
use crate::{Axis, Cells, CellsBuilder, Point, Rect, Run};

impl Grid {
    /// The state of a cell, or 0 beyond an edge that is not joined.
    pub fn get(&self, cell: Point) -> u8 {
        self.topology.joins().resolve(self.size(), cell).map_or(0, |Point { x, y }| {
            self.board().word(y as u32, x as usize / 64).state(x as u32 % 64)
        })
    }

    /// The cells of a rectangle. One that is larger than the grid holds each cell only once.
    pub fn copy(&self, rect: Rect) -> Cells {
        if rect == self.size().into() {
            return self.cells();
        }
        let (part, board, edges) = (self.reachable_part(rect), self.board(), self.topology.joins());
        // How far the part is from the corner that was asked for, if an edge has cut that off.
        let cut = |part: i64, whole: i64| u32::try_from(part.saturating_sub(whole)).unwrap_or(0);
        let (left, top) =
            (cut(part.top_left.x, rect.top_left.x), cut(part.top_left.y, rect.top_left.y));
        // Starting on a multiple of 64 from that corner lines the words up with the result's.
        let lead = if part.size.area() == 0 { 0 } else { left % 64 };
        let aligned = Rect::new(
            part.top_left.x - i64::from(lead),
            part.top_left.y,
            part.size.width + lead,
            part.size.height,
        );
        let mut builder = CellsBuilder::default();
        for (start, mask) in words_of(aligned) {
            let y = top + (start.y - aligned.top_left.y) as u32;
            let index = left / 64 + (start.x - aligned.top_left.x) as u32 / 64;
            let mut word = Word { y, index, planes: [0; 8] };
            edges.for_each_span(self.size(), start, mask.count_ones(), &mut |span| {
                let Span { offset, length, cells: Some(cell), reversed } = span else { return };
                for plane in 0..board.layout.planes {
                    let bits = board.cells_from(cell.x as u32, cell.y as u32, length, plane);
                    word.planes[plane] |= reverse_if(reversed, bits, length) << offset;
                }
            });
            builder.push_word(word);
        }
        builder.build(rect.size)
    }

    /// All the cells.
    pub fn cells(&self) -> Cells {
        let mut builder = CellsBuilder::default();
        self.words().for_each(|word| builder.push_word(word));
        builder.build(self.size())
    }

    /// The longest runs of cells that are not dead, in reading order. Nothing is copied.
    pub fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        runs_of(self.words())
    }

    /// The smallest rectangle around the cells that are not dead, if there are any.
    pub fn used_rect(&self) -> Option<Rect> {
        let board = self.board();
        // Only the first and last words that hold something can widen the box.
        let ends = board.occupied_parts(0..self.size().height).flat_map(|(y, words)| {
            let mut occupied = words.filter(move |&index| board.occupied(y, index) != 0);
            [occupied.next(), occupied.next_back()]
                .into_iter()
                .flatten()
                .map(move |index| board.word(y, index))
        });
        rect_around(ends)
    }

    /// The number of cells in any state but 0.
    pub fn population(&self) -> u64 {
        let board = self.board();
        self.count(board, |y, words| {
            if board.layout.planes > 1 {
                return words.map(|index| u64::from(board.occupied(y, index).count_ones())).sum();
            }
            // A plain slice, which the compiler vectorises. Only the last word can hold halo.
            let whole = &board.row(y, 0)[words.start..words.end - 1];
            let last = board.occupied(y, words.end - 1);
            whole.iter().map(|word| u64::from(word.count_ones())).sum::<u64>()
                + u64::from(last.count_ones())
        })
    }

    /// The number of cells in each of the rule's states, from 0.
    pub fn populations(&self) -> Vec<u64> {
        let mut populations = vec![0; self.rule.states().into()];
        if let [_, alive] = &mut populations[..] {
            *alive = self.population();
        } else {
            let counts = self.map_rows(|rows| {
                let mut counts = [0; 256];
                self.words_in(rows).for_each(|word| word.count_states(&mut counts));
                counts
            });
            for (state, population) in populations.iter_mut().enumerate() {
                *population = counts.iter().map(|counts| counts[state]).sum();
            }
        }
        populations[0] = self.size().area() - populations.iter().sum::<u64>();
        populations
    }

    /// How many rows or columns are wholly dead inside each of a pair of edges, up to `most` (64).
    pub(super) fn clearance(&self, edges: Axis, most: u32) -> u32 {
        let (board, size) = (self.board(), self.size());
        let mut clearance = most;
        match edges {
            Axis::Horizontal => {
                let rows = most.min(size.height);
                for word in
                    self.words_in(0..rows).chain(self.words_in(size.height - rows..size.height))
                {
                    clearance = clearance.min(word.y).min(size.height - 1 - word.y);
                }
            }
            Axis::Vertical => {
                let columns = most.min(size.width);
                for y in board.rows_occupied_near_sides() {
                    for plane in 0..board.layout.planes {
                        let west = board.cells_from(0, y, columns, plane);
                        let east = board.cells_from(size.width - columns, y, columns, plane);
                        clearance = clearance
                            .min((west | reverse_if(true, east, columns)).trailing_zeros());
                    }
                }
            }
        }
        clearance
    }

    /// The words that are not empty, in reading order.
    pub(crate) fn words(&self) -> impl Iterator<Item = Word> + '_ {
        self.words_in(0..self.size().height)
    }

    fn words_in(&self, rows: Range<u32>) -> impl Iterator<Item = Word> + '_ {
        self.words_within(rows, 0..self.size().width)
    }

    /// The words of `rows` that are not empty, and hold some of `columns`.
    pub(super) fn words_within(
        &self,
        rows: Range<u32>,
        columns: Range<u32>,
    ) -> impl Iterator<Item = Word> + '_ {
        let board = self.board();
        let (first, end) = (columns.start as usize / 64, columns.end.div_ceil(64) as usize);
        board.occupied_parts(rows).flat_map(move |(y, words)| {
            (words.start.max(first)..words.end.min(end))
                .filter(move |&index| board.occupied(y, index) != 0)
                .map(move |index| board.word(y, index))
        })
    }

    /// The sum of `count` over the parts of rows of `board` that may hold something.
    pub(super) fn count(
        &self,
        board: &Board,
        count: impl Fn(u32, Range<usize>) -> u64 + Sync,
    ) -> u64 {
        let in_rows =
            |rows| board.occupied_parts(rows).map(|(y, words)| count(y, words)).sum::<u64>();
        self.map_rows(in_rows).into_iter().sum()
    }

    /// Applies `job` to the grid a few hundred rows at a time, on all threads if it is large.
    fn map_rows<R: Send>(&self, job: impl Fn(Range<u32>) -> R + Send + Sync) -> Vec<R> {
        const ROWS: u32 = 256;
        let size = self.size();
        let bands =
            (0..size.height).step_by(ROWS as usize).map(|top| top..size.height.min(top + ROWS));
        self.engine().sized_for(size.area() / 64).map(bands, job)
    }
}
