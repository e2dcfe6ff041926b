//! How long each cell has been in the grid, for lifespan colours.

use super::{Grid, GridError, limits};
use crate::Point;
use crate::engine::{Board, Layout};

/// The number of bits that hold a cell's age.
pub const AGE_PLANES: usize = Grid::MAX_AGE.ilog2() as usize + 1;

/// The ages of 64 cells: entry p holds bit p of each.
pub(crate) type AgeWord = [u64; AGE_PLANES];

/// An age for every cell. Those of dead cells mean nothing.
pub(crate) struct Ages {
    words: Vec<AgeWord>,
    row_words: usize,
}

impl Grid {
    /// The age at which cells stop growing older.
    pub const MAX_AGE: u8 = 50;

    /// Starts or stops keeping each cell's age, from 0. While it is on, the last
    /// [`Grid::MAX_AGE`] generations of a step run one at a time, and a cell takes six more bits.
    pub fn track_ages(&mut self, on: bool) -> Result<(), GridError> {
        if !on {
            self.ages = None;
        } else if self.ages.is_none() {
            self.ages = Some(Ages::new(&self.board().layout)?);
        }
        Ok(())
    }

    /// How many generations have passed since a cell was born or drawn. `None` if it is dead, or
    /// ages are not tracked.
    pub fn age(&self, cell: Point) -> Option<u8> {
        let Point { x, y } = self.topology.joins().resolve(self.size(), cell)?;
        let ages = self.ages.as_ref().filter(|_| self.get(cell) != 0)?;
        Some(crate::cells::value_at(&ages.row(y as u32)[x as usize / 64], x as u32 % 64))
    }
}

impl Ages {
    fn new(layout: &Layout) -> Result<Self, GridError> {
        let (size, row_words) = (layout.size, layout.cell_words());
        let count = row_words * size.height as usize;
        let bytes = (count * size_of::<AgeWord>()) as u64;
        limits::check_memory(size, bytes)?;
        let words =
            bytemuck::try_zeroed_vec(count).map_err(|()| GridError::OutOfMemory { size, bytes })?;
        Ok(Self { words, row_words })
    }

    pub fn row(&self, y: u32) -> &[AgeWord] {
        &self.words[y as usize * self.row_words..][..self.row_words]
    }

    pub fn row_mut(&mut self, y: u32) -> &mut [AgeWord] {
        &mut self.words[y as usize * self.row_words..][..self.row_words]
    }

    /// Gives an age of 0 to the cells in `mask` among the 64 from (`x`, `y`).
    pub fn restart(&mut self, x: u32, y: u32, mask: u64) {
        let pair = u128::from(mask) << (x % 64);
        let words = &mut self.words[y as usize * self.row_words + x as usize / 64..];
        for (word, mask) in words.iter_mut().zip([pair as u64, (pair >> 64) as u64]) {
            word.iter_mut().for_each(|plane| *plane &= !mask);
        }
    }

    /// Moves on by the one generation from `before` to `now`. With no `before`, the ages restart.
    pub fn advance(&mut self, before: Option<&Board>, now: &Board) {
        for (y, indices) in now.occupied_parts(0..now.layout.size.height) {
            for index in indices {
                let age = &mut self.words[y as usize * self.row_words + index];
                let kept = before.map_or(0, |before| before.occupied(y, index));
                // No lower age has all the bits of the highest set.
                let is_set = |plane: &usize| Grid::MAX_AGE >> plane & 1 == 1;
                let mut carry =
                    !(0..age.len()).filter(is_set).fold(!0, |oldest, plane| oldest & age[plane]);
                for plane in age {
                    (*plane, carry) = ((*plane ^ carry) & kept, *plane & carry);
                }
            }
        }
    }
}
