//! The finite universe: its cells, its rule, its edges and its generation.

pub(crate) mod ages;
pub(crate) mod edit;
pub(crate) mod limits;
mod picture;
mod query;
pub(crate) mod random;
mod run;

use std::fmt;

use ages::Ages;
pub use limits::GridError;
pub use picture::{Picture, Texel};
pub use run::Turnover;
use run::Watchers;

use crate::engine::{Board, Stepper};
use crate::{Engine, Point, Rule, Size, Topology};

/// A finite grid of cells. Cell (0, 0) is its top left, and y runs down.
///
/// Reading and editing continue across edges that are joined, and stop at the others. A state
/// that the rule does not have is written as dead.
///
/// ```
/// use torus_life_core::{Engine, Grid, Point, Rect, Rule, Size, Topology};
///
/// let engine = Engine::new(None, None)?;
/// let mut grid = Grid::new(&engine, Size::new(64, 48), Rule::life(), Topology::Torus)?;
/// grid.fill(Rect::new(-1, 0, 3, 1), 1); // A blinker across the seam.
/// grid.step(1);
/// assert_eq!(grid.get(Point::new(0, 47)), 1);
/// assert_eq!(grid.population(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Grid {
    stepper: Stepper,
    rule: Rule,
    topology: Topology,
    generation: u64,
    watchers: Watchers,
    pub(crate) ages: Option<Ages>,
    /// Where every write is noted, while another back end wants to repeat an edit.
    pub(crate) journal: Option<Vec<edit::Written>>,
}

impl Grid {
    /// An empty grid at generation 0, which `engine` will step.
    pub fn new(
        engine: &Engine,
        size: Size,
        rule: Rule,
        topology: Topology,
    ) -> Result<Self, GridError> {
        Self::check(size, &rule, topology)?;
        let stepper = Stepper::new(engine, size, &rule, topology)
            .ok_or(GridError::OutOfMemory { size, bytes: limits::bytes_for(size, &rule) })?;
        Ok(Self {
            stepper,
            rule,
            topology,
            generation: 0,
            watchers: Watchers::default(),
            ages: None,
            journal: None,
        })
    }

    /// The engine that steps it.
    pub fn engine(&self) -> &Engine {
        self.stepper.engine()
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.stepper.present().layout.size
    }

    /// Its rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What lies beyond its edges.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The number of the present generation. It stops rising at `u64::MAX`.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Renumbers the present generation.
    pub fn set_generation(&mut self, generation: u64) {
        self.generation = generation;
    }

    /// Changes the rule. Cells in states that the new one lacks die.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), GridError> {
        if rule.states() != self.rule.states() {
            *self = self.rebuilt(self.size(), rule)?;
        } else if rule != self.rule {
            self.stepper.set_laws(&rule, self.topology);
            self.rule = rule;
        }
        Ok(())
    }

    /// Changes what lies beyond the edges.
    pub fn set_topology(&mut self, topology: Topology) -> Result<(), GridError> {
        limits::check_shape(self.size(), topology)?;
        if topology != self.topology {
            self.stepper.set_laws(&self.rule, topology);
            self.topology = topology;
        }
        Ok(())
    }

    /// Changes the size, keeping the centre. Cells that no longer fit are lost, and ages restart.
    pub fn resize(&mut self, size: Size) -> Result<(), GridError> {
        if size != self.size() {
            *self = self.rebuilt(size, self.rule)?;
        }
        Ok(())
    }

    /// A copy that runs on its own, if there is memory for one. Its ages restart.
    pub fn try_clone(&self) -> Result<Self, GridError> {
        self.rebuilt(self.size(), self.rule)
    }

    /// The present generation's cells.
    pub(crate) fn board(&self) -> &Board {
        self.stepper.present()
    }

    fn rebuilt(&self, size: Size, rule: Rule) -> Result<Self, GridError> {
        let mut grid = Self::new(self.engine(), size, rule, self.topology)?;
        grid.generation = self.generation;
        grid.watchers = self.watchers;
        grid.track_ages(self.ages.is_some())?;
        let (from, to) = (self.size().centre(), size.centre());
        for word in self.words() {
            let x = 64 * i64::from(word.index) + to.x - from.x;
            let start = Point::new(x, i64::from(word.y) + to.y - from.y);
            let planes = word.with_states_below(rule.states()).planes;
            grid.write_on(Topology::Absorbing, start, &planes, word.occupied());
        }
        Ok(grid)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("size", &self.size())
            .field("rule", &self.rule)
            .field("topology", &self.topology)
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}
