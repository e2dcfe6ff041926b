//! Dividing a run into passes, and what watches over it.

use std::time::{Duration, Instant};

use super::Grid;
use super::random::disturbed_cells;
use crate::Axis;
use crate::engine::{Board, MAX_DEPTH};

/// How long passes follow each other before the caller is asked whether to go on.
const SLICE: Duration = Duration::from_millis(4);

/// What changed in the last generation. The population rose by `births` and fell by `deaths`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turnover {
    /// The cells that left state 0.
    pub births: u64,
    /// The cells that entered state 0.
    pub deaths: u64,
}

/// The optional extras of a run. Each costs nothing while it is off.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watchers {
    turnover: Option<Turnover>,
    /// The rate and the seed.
    disturbance: Option<(f64, u64)>,
    /// The edges that are watched and have not been reached.
    edges: [Option<Axis>; 2],
    reached_edge: bool,
}

/// How far a call to [`Grid::step_while`] has come.
struct Course {
    left: u64,
    /// The depth of the last pass, if every tile slept through it.
    idle_depth: Option<usize>,
    /// Whether generations have passed since the ages were brought up to date.
    ages_behind: bool,
}

impl Grid {
    /// Runs so many generations.
    pub fn step(&mut self, generations: u64) {
        self.step_while(generations, |_| true);
    }

    /// Runs up to so many generations, and returns how many it ran.
    ///
    /// Every few milliseconds, or after each pass over a very large grid, `go_on` is told how many
    /// are done so far. If it returns false, the run stops there, at a whole generation.
    pub fn step_while(&mut self, generations: u64, mut go_on: impl FnMut(u64) -> bool) -> u64 {
        let mut course = Course { left: generations, idle_depth: None, ages_behind: false };
        self.look_at_edges();
        while course.left > 0 {
            // A whole slice goes to the engine's threads, as waking them for each pass would cost
            // a small grid more than the pass.
            let depth = self.next_depth(course.left);
            let operations = self.stepper.prepare(depth);
            self.engine().sized_for(operations).install(|| self.run_slice(&mut course));
            if !go_on(generations - course.left) {
                break;
            }
        }
        let needs_last_generation = self.watchers.turnover.is_some() && course.left > 0;
        if needs_last_generation {
            self.pass(1, &mut course);
        }
        if self.watchers.turnover.is_some() && course.left < generations {
            let (before, now) = (self.stepper.previous(), self.stepper.present());
            self.watchers.turnover = Some(Turnover {
                births: self.only_in(now, before),
                deaths: self.only_in(before, now),
            });
        }
        if let Some(ages) = self.ages.as_mut().filter(|_| course.ages_behind) {
            ages.advance(None, self.stepper.present());
        }
        generations - course.left
    }

    /// Starts or stops counting births and deaths. While it is on, each step ends with a single
    /// generation and a count; a run that is stopped early goes on for that one generation.
    pub fn track_turnover(&mut self, on: bool) {
        self.watchers.turnover = on.then(|| self.watchers.turnover.unwrap_or_default());
    }

    /// The births and deaths of the last generation that was run, if they are tracked.
    pub fn turnover(&self) -> Option<Turnover> {
        self.watchers.turnover
    }

    /// After each generation, revives random cells: on average `rate` of all cells, from 0 to 1.
    /// Which ones depends only on the seed, the grid's size and the generation's number.
    pub fn set_disturbance(&mut self, rate: f64, seed: u64) {
        self.watchers.disturbance = (rate > 0.0).then_some((rate, seed));
    }

    /// Watches these pairs of edges from now on, for [`Grid::reached_edge`], and no others.
    pub fn watch_edges(&mut self, edges: &[Axis]) {
        let watched = |axis| edges.contains(&axis).then_some(axis);
        self.watchers.edges = [Axis::Horizontal, Axis::Vertical].map(watched);
        self.watchers.reached_edge = false;
        self.look_at_edges();
    }

    /// Whether a cell beside a watched edge has been anything but dead, in any generation. Until
    /// then, the grid has run exactly as it would with no such edges.
    pub fn reached_edge(&self) -> bool {
        self.watchers.reached_edge
    }

    fn run_slice(&mut self, course: &mut Course) {
        let started = Instant::now();
        loop {
            self.pass(self.next_depth(course.left), course);
            if course.left == 0 || started.elapsed() >= SLICE {
                return;
            }
        }
    }

    /// How many generations at the end of a step must be seen one by one.
    fn single_generations(&self) -> u64 {
        if self.ages.is_some() {
            Self::MAX_AGE.into()
        } else {
            self.watchers.turnover.is_some().into()
        }
    }

    fn next_depth(&self, left: u64) -> usize {
        let mut most = left.saturating_sub(self.single_generations());
        if self.watchers.disturbance.is_some() {
            most = 1;
        }
        // Nothing outruns a cell a generation, except births out of nothing.
        let fastest = if self.rule.births_on_zero() { 1 } else { MAX_DEPTH as u32 };
        for edges in self.watchers.edges.into_iter().flatten() {
            most = most.min(self.clearance(edges, fastest).into());
        }
        self.stepper.depth_within(most)
    }

    fn pass(&mut self, depth: usize, course: &mut Course) {
        if course.left <= Self::MAX_AGE.into()
            && let Some(ages) = &mut self.ages
            && std::mem::take(&mut course.ages_behind)
        {
            ages.advance(None, self.stepper.present());
        }
        let idle = !self.stepper.pass(depth) && self.watchers.disturbance.is_none();
        let mut done = depth as u64;
        if idle && course.idle_depth == Some(depth) {
            // Each board is the other's result, so any number of pairs of passes changes nothing.
            let spare = (course.left - done).saturating_sub(self.single_generations());
            done += spare - spare % (2 * done);
        }
        course.idle_depth = idle.then_some(depth);
        course.ages_behind |= course.left > Self::MAX_AGE.into();
        course.left -= done;
        self.generation = self.generation.saturating_add(done);

        if let Some(ages) = self.ages.as_mut().filter(|_| !course.ages_behind) {
            ages.advance(Some(self.stepper.previous()), self.stepper.present());
        }
        if let Some((rate, seed)) = self.watchers.disturbance {
            disturbed_cells(self.size(), rate, seed, self.generation)
                .for_each(|cell| self.set(cell, 1));
        }
        self.look_at_edges();
    }

    fn look_at_edges(&mut self) {
        if self.watchers.edges.into_iter().flatten().any(|edges| self.clearance(edges, 1) == 0) {
            self.watchers.edges = [None; 2];
            self.watchers.reached_edge = true;
        }
    }

    /// The number of cells that are dead in `other` but not in `board`.
    fn only_in(&self, board: &Board, other: &Board) -> u64 {
        self.count(board, |y, words| {
            let only = words.map(|index| board.occupied(y, index) & !other.occupied(y, index));
            only.map(|cells| u64::from(cells.count_ones())).sum()
        })
    }
}
