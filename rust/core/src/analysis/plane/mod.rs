//! The unbounded plane, on which patterns are identified.
//!
//! A [`Grid`](crate::Grid) is built for billions of cells within fixed edges. Analysis needs the
//! opposite: no edges, gliders far apart, and a million tiny patterns each stepped a few times.
//!
//! So the plane is a set of 8 x 8 tiles, one word each, made when life comes near. A tile holds
//! this generation and the one before, and a step overwrites the older. If nothing around a tile
//! differs from two generations ago, the older is already the right answer and the tile sleeps, so
//! still lifes and blinkers cost nothing.

mod bits;
mod cell_list;
mod compiled_rule;

use bits::{SEEN_BY, age, any, blocks, locate};
pub use cell_list::{Cell, CellList, Coord, Extent};
pub use compiled_rule::CompiledRule;

use rustc_hash::FxHashMap;

use super::Motion;
use super::budget::{Meter, Stop};

/// The tile that stands for all that have not been made. It stays empty.
const NOWHERE: u32 = 0;

#[derive(Clone, Default)]
struct Tile {
    at: Coord,
    /// The cells in state 1, in even and in odd generations.
    alive: [u64; 2],
    /// The nine tiles around and including this one, in reading order.
    around: [u32; 9],
    awake: bool,
}

/// A pattern that evolves with no edge in its way.
#[derive(Clone)]
pub struct Plane<'a> {
    compiled: &'a CompiledRule,
    tiles: Vec<Tile>,
    /// For Generations rules, each tile's dying cells by parity: word p holds bit p of the state.
    dying: Vec<[[u64; 8]; 2]>,
    index: FxHashMap<Coord, u32>,
    awake: Vec<u32>,
    /// Kept between steps only to save allocating it.
    spare: Vec<u32>,
    /// Likewise, for the circuit.
    wires: Vec<u64>,
    populations: [usize; 2],
    /// The steps since the tiles were laid out, and how many tiles there were then.
    steps: usize,
    tiles_at_first: usize,
}

impl<'a> Plane<'a> {
    pub fn new(compiled: &'a CompiledRule, shape: &CellList) -> Self {
        let mut plane = Self {
            compiled,
            tiles: vec![Tile::default()],
            dying: vec![Default::default(); usize::from(compiled.rule.states() > 2)],
            index: FxHashMap::default(),
            awake: Vec::new(),
            spare: Default::default(),
            wires: Vec::new(),
            populations: [shape.len(), 0],
            steps: 0,
            tiles_at_first: 0,
        };
        for cell in shape.cells() {
            let (at, bit) = locate(cell.at);
            let tile = plane.tile_at(at) as usize;
            if cell.state == 1 {
                plane.tiles[tile].alive[0] |= 1 << bit;
            } else {
                for (p, word) in plane.dying[tile][0].iter_mut().enumerate() {
                    *word |= u64::from(cell.state >> p & 1) << bit;
                }
            }
        }
        plane.tiles_at_first = plane.tiles.len();
        plane.wake_all_cells();
        plane
    }

    pub fn population(&self) -> usize {
        self.populations[self.steps % 2]
    }

    /// Whether every generation from now on is the same as the one two before it.
    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    pub fn get(&self, place: Coord) -> u8 {
        let (at, bit) = locate(place);
        self.index.get(&at).map_or(0, |&tile| self.state(tile as usize, bit))
    }

    pub fn shape(&self) -> CellList {
        let mut cells = Vec::with_capacity(self.population());
        for (n, tile) in self.tiles.iter().enumerate() {
            let mut left = self.occupied(n, self.steps % 2);
            while left != 0 {
                let bit = left.trailing_zeros();
                let at = tile.at * 8 + Coord::new(bit as i32 % 8, bit as i32 / 8);
                cells.push(Cell { at, state: self.state(n, bit) });
                left &= left - 1;
            }
        }
        cells.into_iter().collect()
    }

    /// How far `shape` has moved, if the plane holds it and nothing else.
    pub fn shift_from(&self, shape: &CellList) -> Option<Coord> {
        (self.population() == shape.len()).then(|| shape.shift_to(&self.shape()))?
    }

    pub fn advance(&mut self, generations: u64, meter: &Meter) -> Result<(), Stop> {
        for _ in 0..generations {
            meter.check()?;
            self.step();
        }
        Ok(())
    }

    pub fn step(&mut self) {
        // Spaceships leave empty tiles behind them.
        if self.tiles.len() > 8 * self.tiles_at_first + 256 {
            *self = Self::new(self.compiled, &self.shape());
        }
        let mut stepping = std::mem::take(&mut self.spare);
        std::mem::swap(&mut stepping, &mut self.awake);
        stepping.iter().for_each(|&tile| self.tiles[tile as usize].awake = false);
        for tile in stepping.drain(..) {
            let changed = self.step_tile(tile as usize);
            self.wake_around(tile as usize, changed);
        }
        self.spare = stepping;
        if self.steps == 0 {
            // The first generation did not come from the empty one that stands before it.
            self.wake_all_cells();
        }
        self.steps += 1;
    }

    /// Writes a tile's next generation, and returns the cells that differ from two before.
    #[inline]
    fn step_tile(&mut self, tile: usize) -> u64 {
        let (now, next) = (self.steps % 2, 1 - self.steps % 2);
        let words = self.tiles[tile].around.map(|n| self.tiles[n as usize].alive[now]);
        let mut lives = self.compiled.circuit.lives(&blocks(words), &mut self.wires);
        let replaced = self.occupied(tile, next);
        let mut changed = 0;
        if let Some(dying) = self.dying.get_mut(tile) {
            lives &= !any(dying[now]);
            let older = age(dying[now], words[4] & !lives, self.compiled.rule.states());
            changed = any(std::array::from_fn(|p| older[p] ^ dying[next][p]));
            dying[next] = older;
        }
        changed |= lives ^ std::mem::replace(&mut self.tiles[tile].alive[next], lives);
        if changed != 0 {
            self.populations[next] += self.occupied(tile, next).count_ones() as usize;
            self.populations[next] -= replaced.count_ones() as usize;
        }
        changed
    }

    #[inline]
    fn occupied(&self, tile: usize, parity: usize) -> u64 {
        self.tiles[tile].alive[parity] | self.dying.get(tile).map_or(0, |dying| any(dying[parity]))
    }

    fn state(&self, tile: usize, bit: u32) -> u8 {
        let now = self.steps % 2;
        let read = |state: u8, word: &u64| state << 1 | (word >> bit & 1) as u8;
        let dying = self.dying.get(tile).map_or(0, |dying| dying[now].iter().rev().fold(0, read));
        read(0, &self.tiles[tile].alive[now]) | dying
    }

    fn wake_all_cells(&mut self) {
        for tile in 1..self.tiles.len() {
            self.wake_around(tile, self.occupied(tile, 0));
        }
    }

    /// Wakes every tile that can see one of these cells, making it if need be.
    #[inline]
    fn wake_around(&mut self, tile: usize, cells: u64) {
        let seen =
            |sides, (side, seen): (usize, &u64)| sides | u32::from(cells & seen != 0) << side;
        let mut sides = SEEN_BY.iter().enumerate().fold(0, seen);
        while sides != 0 {
            let side = sides.trailing_zeros() as i32;
            sides &= sides - 1;
            let other = match self.tiles[tile].around[side as usize] {
                NOWHERE => {
                    self.tile_at(self.tiles[tile].at + Coord::new(side % 3 - 1, side / 3 - 1))
                }
                other => other,
            };
            if !std::mem::replace(&mut self.tiles[other as usize].awake, true) {
                self.awake.push(other);
            }
        }
    }

    fn tile_at(&mut self, at: Coord) -> u32 {
        let new = self.tiles.len() as u32;
        let tile = *self.index.entry(at).or_insert(new);
        if tile == new {
            self.tiles.push(Tile { at, ..Tile::default() });
            self.dying.extend(self.dying.first().copied());
            for (side, place) in at.around(1).enumerate() {
                if let Some(&other) = self.index.get(&place) {
                    self.tiles[new as usize].around[side] = other;
                    self.tiles[other as usize].around[8 - side] = new;
                }
            }
        }
        tile
    }
}

/// How `shape` repeats when left alone, if it does within `max_period` generations and without
/// growing past `max_population`.
pub fn recurrence(
    compiled: &CompiledRule,
    shape: &CellList,
    max_period: u64,
    max_population: usize,
    meter: &Meter,
) -> Result<Option<Motion>, Stop> {
    let mut plane = Plane::new(compiled, shape);
    for period in 1..=max_period {
        plane.advance(1, meter)?;
        if let Some(shift) = plane.shift_from(shape) {
            return Ok(Some(Motion { period, shift: shift.into() }));
        }
        if plane.population() > max_population || (period > 2 && plane.is_asleep()) {
            break;
        }
    }
    Ok(None)
}

/// `shape` and the generations after it, without end.
pub fn generations<'a>(
    compiled: &'a CompiledRule,
    shape: &CellList,
) -> impl Iterator<Item = CellList> + use<'a> {
    let mut plane = Plane::new(compiled, shape);
    (0_u64..).map(move |generation| {
        if generation > 0 {
            plane.step();
        }
        plane.shape()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::geometry::{Rect, Size};
    use crate::grid::Grid;
    use crate::rule::Rule;
    use crate::topology::Topology;

    #[test]
    fn the_plane_steps_as_a_roomy_grid_does() {
        let rules =
            ["B3/S23", "B36/S23", "B2/S/3", "B2/S345/4", "B3/S23/256", "B2-a/S12", "B2/S34H"];
        let lopsided = Rule::from_fn(2, |block| block != 0 && (u32::from(block) * 7919) % 11 < 3);
        for rule in rules.map(|rule| rule.parse().unwrap()).into_iter().chain([lopsided]) {
            let engine = Engine::single_threaded();
            let mut grid =
                Grid::new(&engine, Size::new(640, 640), rule, Topology::Absorbing).unwrap();
            grid.fill_random(Rect::new(310, 310, 20, 20), 0.4, 7);
            let (compiled, origin) = (CompiledRule::new(rule), Coord::new(-323, -317));
            let mut plane = Plane::new(&compiled, &CellList::from(&grid.cells()).moved(origin));
            for generation in 1..=300 {
                grid.step(1);
                plane.step();
                assert_eq!(plane.population() as u64, grid.population(), "{rule} at {generation}");
            }
            assert_eq!(plane.shape(), CellList::from(&grid.cells()).moved(origin), "{rule}");
        }
    }
}
