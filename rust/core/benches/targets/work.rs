//! A piece of work, and how long the engine takes over it.

use torus_life_core::{Engine, Grid, Kernel, Pattern, Rule, Size, Topology, internal};

use crate::timing::seconds_of;

const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const ACORN: &str = "bo$3bo$2o2b3o!";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    /// Half the cells alive.
    Soup,
    /// What is left of a soup after 30,000 generations.
    Ash,
    Gun,
    Acorn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Work {
    pub start: Start,
    pub size: Size,
    pub rule: &'static str,
    pub topology: Topology,
    pub generations: u64,
    /// The generations in each call, if not all of them.
    pub call: Option<u64>,
    pub kernel: Option<Kernel>,
    pub threads: Option<usize>,
    /// Whether to run as where the system forbids making machine code.
    pub is_interpreted: bool,
}

impl Work {
    /// 1,024 generations of Life from a soup on a square torus, with the best kernel on all cores.
    pub const fn soup(side: u32) -> Self {
        Self {
            start: Start::Soup,
            size: Size::new(side, side),
            rule: "B3/S23",
            topology: Topology::Torus,
            generations: 1024,
            call: None,
            kernel: None,
            threads: None,
            is_interpreted: false,
        }
    }

    pub fn cell_updates(&self) -> f64 {
        self.size.area() as f64 * self.generations as f64
    }

    /// A new grid that holds the starting cells, unless this machine cannot run it.
    pub fn grid(&self) -> Option<Grid> {
        let engine = Engine::new(self.kernel, self.threads).ok()?;
        let engine =
            if self.is_interpreted { internal::without_machine_code(&engine) } else { engine };
        let rule: Rule = self.rule.parse().expect("the benchmark's rules are valid");
        let mut grid = Grid::new(&engine, self.size, rule, self.topology).ok()?;
        if let Start::Gun | Start::Acorn = self.start {
            let rle = if self.start == Start::Gun { GOSPER_GUN } else { ACORN };
            let loaded = Pattern::read(rle.as_bytes()).expect("the benchmark's patterns are valid");
            grid.stamp(&loaded.pattern.cells, self.size.centre());
            return Some(grid);
        }
        grid.fill_random(self.size.into(), 0.5, 1);
        if self.start == Start::Ash {
            grid.step(30_000);
            // A copy knows nothing of which tiles were asleep, as bgolly will not.
            grid = grid.try_clone().ok()?;
            grid.set_generation(0);
        }
        Some(grid)
    }

    /// The engine's seconds for one run, on a new grid.
    pub fn seconds(&self) -> Option<f64> {
        let (mut grid, call) = (self.grid()?, self.call.unwrap_or(self.generations));
        Some(seconds_of(|| (0..self.generations / call).for_each(|_| grid.step(call))))
    }
}
