//! Filling the margin around a board with what lies across its edges.

use super::{Board, Layout};
use crate::cells::low_bits;
use crate::topology::reverse_if;
use crate::{Point, Topology};

/// A list of copies that fills a halo. The topology is consulted once, to make the list.
pub(super) struct Halo {
    pieces: Vec<Piece>,
    fixed_state: Option<u8>,
}

/// Up to 64 cells of one row of the halo.
struct Piece {
    x: i32,
    y: i32,
    /// The westernmost cell that it copies, unless the halo is fixed.
    source: (u32, u32),
    length: u8,
    reversed: bool,
}

impl Halo {
    /// The halo `reach` cells wide around a grid.
    pub fn new(layout: &Layout, topology: Topology, reach: usize) -> Self {
        let (size, reach) = (layout.size, reach as i64);
        let (width, height) = (i64::from(size.width), i64::from(size.height));
        let mut pieces = Vec::new();
        for y in -reach..height + reach {
            let above_or_below = if (0..height).contains(&y) { 0..0 } else { 0..width };
            for columns in [-reach..0, above_or_below, width..width + reach] {
                for x in columns.clone().step_by(64) {
                    let length = (columns.end - x).min(64) as u32;
                    topology.for_each_span(size, Point::new(x, y), length, &mut |span| {
                        let source = span.cells.unwrap_or_default();
                        pieces.push(Piece {
                            x: x as i32 + span.offset as i32,
                            y: y as i32,
                            source: (source.x as u32, source.y as u32),
                            length: span.length as u8,
                            reversed: span.reversed,
                        });
                    });
                }
            }
        }
        Self { pieces, fixed_state: topology.fixed_state() }
    }

    pub fn is_fixed(&self) -> bool {
        self.fixed_state.is_some()
    }

    /// Brings the board's halo up to date, and wakes the tiles near whatever that changes.
    pub fn fill(&self, board: &mut Board) {
        for piece in &self.pieces {
            let (x, y, length) = (piece.x as isize, piece.y as isize, u32::from(piece.length));
            let mut changed = 0;
            for plane in 0..board.layout.planes {
                let bits = match self.fixed_state {
                    Some(state) => u64::from(state >> plane & 1).wrapping_neg(),
                    None => {
                        let cells = board.cells_from(piece.source.0, piece.source.1, length, plane);
                        reverse_if(piece.reversed, cells, length)
                    }
                };
                changed |=
                    board.replace_bits(board.layout.bit_at(x, y, plane), bits, low_bits(length));
            }
            if changed != 0 {
                board.tiles.wake_around(x, y, length as usize);
            }
        }
    }
}
