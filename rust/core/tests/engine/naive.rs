//! Life one cell at a time, as the reference for the engine.

use torus_life_core::{Cells, CellsBuilder, Grid, Point, Rule, Size, Topology};

#[derive(Clone)]
pub struct Naive {
    pub size: Size,
    pub rule: Rule,
    pub topology: Topology,
    pub states: Vec<u8>,
}

impl Naive {
    pub fn of(grid: &Grid) -> Self {
        let size = grid.size();
        let states = points(size).map(|cell| grid.get(cell)).collect();
        Self { size, rule: grid.rule(), topology: grid.topology(), states }
    }

    pub fn get(&self, point: Point) -> u8 {
        let (width, height) = (i64::from(self.size.width), i64::from(self.size.height));
        // The plain edges are spelled out here. The others are checked against bgolly elsewhere.
        let cell = match self.topology {
            _ if self.size.contains(point) => point,
            Topology::Absorbing => return 0,
            Topology::Alive => return 1,
            Topology::Torus => Point::new(point.x.rem_euclid(width), point.y.rem_euclid(height)),
            Topology::Reflective => {
                Point::new(point.x.clamp(0, width - 1), point.y.clamp(0, height - 1))
            }
            joined => joined.resolve(self.size, point).unwrap(),
        };
        self.states[(cell.y * width + cell.x) as usize]
    }

    /// Sets a cell as an edit does: across joined edges, but not across the others.
    pub fn set(&mut self, point: Point, state: u8) {
        let seams =
            if self.topology == Topology::Reflective { Topology::Absorbing } else { self.topology };
        if let Some(cell) = seams.resolve(self.size, point) {
            self.states[(cell.y * i64::from(self.size.width) + cell.x) as usize] = state;
        }
    }

    pub fn step(&mut self) {
        let table: Vec<bool> = (0..512).map(|block| self.rule.lives(block)).collect();
        let (width, states) = (self.size.width as usize, self.rule.states());
        let line = |y: i64| -> Vec<u8> {
            let (west, east) = (self.get(Point::new(-1, y)), self.get(Point::new(width as i64, y)));
            let mut line = vec![west];
            if (0..i64::from(self.size.height)).contains(&y) {
                line.extend_from_slice(&self.states[y as usize * width..][..width]);
            } else {
                line.extend((0..width as i64).map(|x| self.get(Point::new(x, y))));
            }
            line.push(east);
            line
        };
        let lines: Vec<Vec<u8>> = (-1..=i64::from(self.size.height)).map(line).collect();
        for (row, lines) in self.states.chunks_mut(width).zip(lines.windows(3)) {
            let (above, middle, below) = (&lines[0], &lines[1], &lines[2]);
            let mut block = 0;
            for x in 0..width + 2 {
                let column = usize::from(above[x] == 1) << 6
                    | usize::from(middle[x] == 1) << 3
                    | usize::from(below[x] == 1);
                block = block << 1 & 0o666 | column;
                if x >= 2 {
                    row[x - 2] = match (middle[x - 1], table[block]) {
                        (0 | 1, true) => 1,
                        (0, false) => 0,
                        (state, _) if u16::from(state) + 1 == states => 0,
                        (state, _) => state + 1,
                    };
                }
            }
        }
    }

    pub fn cells(&self) -> Cells {
        let mut builder = CellsBuilder::default();
        for (cell, &state) in points(self.size).zip(&self.states).filter(|it| *it.1 != 0) {
            builder.set(cell.x as u32, cell.y as u32, state);
        }
        builder.build(self.size)
    }

    #[track_caller]
    pub fn assert_matches(&self, grid: &Grid) {
        if grid.cells() != self.cells() {
            let wrong = points(self.size).find(|&cell| grid.get(cell) != self.get(cell));
            panic!("{grid:?} on {:?} first differs at {wrong:?}", grid.engine());
        }
    }
}

/// Every cell of a grid, in reading order.
pub fn points(size: Size) -> impl Iterator<Item = Point> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| Point::new(x.into(), y.into())))
}
