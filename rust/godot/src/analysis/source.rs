//! The cells that a question is about, on their way to the thread that answers it.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use godot::prelude::*;
use torus_life_core::analysis::AnalysisError;
use torus_life_core::{Bounds, Engine, Grid, Pattern, Setup, Size};

use crate::failure::Failure;
use crate::grid::LifeGrid;
use crate::pattern::LifePattern;

/// Refuses a grid that is too large for a question, before its cells are copied.
pub type Check = fn(&Grid) -> Result<(), AnalysisError>;

pub struct Source {
    pattern: Receiver<Result<Arc<Pattern>, Failure>>,
    check: Check,
}

impl Source {
    /// Never waits: a grid's own worker copies its cells.
    pub fn new(object: Option<Gd<Object>>, check: Check) -> Self {
        let (sender, pattern) = mpsc::channel();
        match object.map(|it| it.try_cast::<LifeGrid>().map_err(Gd::try_cast::<LifePattern>)) {
            Some(Ok(mut grid)) => {
                grid.bind_mut().read_later(move |grid| _ = sender.send(copy(grid, check)));
            }
            Some(Err(Ok(pattern))) => _ = sender.send(Ok(pattern.bind().pattern().clone())),
            _ => _ = sender.send(Err(Failure::invalid("the source is no LifeGrid or LifePattern"))),
        }
        Self { pattern, check }
    }

    pub fn pattern(&self) -> Result<Arc<Pattern>, Failure> {
        self.pattern.recv().map_err(|_| Failure::cancelled())?
    }

    /// A pattern with no bounds, or else one whose cells fill its bounds.
    pub fn placed(&self) -> Result<Arc<Pattern>, Failure> {
        let pattern = self.pattern()?;
        match pattern.bounds {
            Some(bounds) if bounds.size == Size::default() => {
                let mut unbounded = Arc::unwrap_or_clone(pattern);
                unbounded.bounds = None;
                Ok(Arc::new(unbounded))
            }
            Some(bounds) if bounds.size != pattern.cells.size() => {
                copy(&build(&pattern)?, self.check)
            }
            _ => Ok(pattern),
        }
    }

    pub fn grid(&self) -> Result<Grid, Failure> {
        build(&*self.pattern()?)
    }
}

fn copy(grid: &Grid, check: Check) -> Result<Arc<Pattern>, Failure> {
    check(grid)?;
    let mut pattern = Pattern::new(grid.cells());
    (pattern.rule, pattern.generation) = (Some(grid.rule()), grid.generation());
    pattern.bounds = Some(Bounds { size: grid.size(), topology: grid.topology() });
    Ok(Arc::new(pattern))
}

/// The grid stays off the shared pool of threads, so that it does not hold up those on the screen.
fn build(pattern: &Pattern) -> Result<Grid, Failure> {
    let layout = Setup::default().plan(pattern).map_err(Failure::invalid)?;
    if layout.is_open() {
        return Err(Failure::invalid("the pattern does not state both sides of its grid"));
    }
    Ok(layout.build(&Engine::single_threaded(), pattern)?)
}
