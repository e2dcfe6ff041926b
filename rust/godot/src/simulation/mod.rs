//! A grid's cells, as the main thread deals with them.

mod drawing;
mod schedule;
mod state;
mod worker;

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

pub use drawing::Target;
pub use schedule::Pace;
use state::State;
pub use state::{Extras, Progress, Report, Sample};
use torus_life_core::{Axis, Engine, Grid, Rect};
use worker::Worker;

use crate::picture::Painting;

/// Up to this many cells, counting and painting a grid is quicker than asking the worker to.
const SMALL: u64 = 1 << 17;

/// All grids step on one pool of threads.
static ENGINE: Mutex<Option<Engine>> = Mutex::new(None);

pub fn engine() -> Engine {
    let start = || Engine::new(None, None).unwrap_or_else(|_| Engine::single_threaded());
    ENGINE.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(start).clone()
}

/// Joins the pool's threads, which must not outlive the library.
pub fn release_engine() {
    ENGINE.lock().unwrap_or_else(PoisonError::into_inner).take();
}

/// The cells that an edit or a read may touch.
#[derive(Clone, Copy, Debug)]
pub enum Reach {
    /// It may continue across joined edges.
    Within(#[expect(dead_code, reason = "only a GPU needs it")] Rect),
    Everywhere,
    /// Every cell is replaced, whatever it was.
    Overwrite,
}

pub struct Simulation {
    worker: Worker,
    /// The changes asked for so far. The report is exact when it has seen as many.
    changes: u64,
    report: Report,
    is_small: bool,
    /// Painted, and waiting for a frame with time to upload them.
    paintings: VecDeque<Painting>,
}

impl Simulation {
    pub fn new(grid: Grid) -> Self {
        let is_small = grid.size().area() <= SMALL;
        let worker = Worker::spawn(State::new(grid));
        let mut simulation = Self {
            worker,
            changes: 0,
            report: Report::default(),
            is_small,
            paintings: VecDeque::new(),
        };
        simulation.touch();
        simulation
    }

    /// Changes the cells between generations, without waiting.
    pub fn edit(&mut self, _reach: Reach, edit: impl FnOnce(&mut Grid) + Send + 'static) {
        self.send(move |state| edit(&mut state.grid));
    }

    /// Puts another grid in this one's place, without waiting.
    pub fn replace(&mut self, grid: Grid) {
        self.is_small = grid.size().area() <= SMALL;
        self.cancel();
        self.send(move |state| state.grid = grid);
    }

    /// Changes anything about the grid, now.
    pub fn change<R>(&mut self, change: impl FnOnce(&mut Grid) -> R) -> R {
        self.touch();
        let (result, size) =
            self.worker.visit(|state| (change(&mut state.grid), state.grid.size()));
        self.is_small = size.area() <= SMALL;
        result
    }

    /// Looks at the cells, with every edit applied.
    pub fn read<R>(&mut self, _reach: Reach, read: impl FnOnce(&Grid) -> R) -> R {
        let result = self.worker.visit(|state| read(&state.grid));
        self.collect_report();
        result
    }

    /// Looks at the cells from the worker, after the edits so far and before any later ones.
    pub fn read_later(&mut self, read: impl FnOnce(&Grid) + Send + 'static) {
        self.worker.mail(|mail| mail.jobs.push(Box::new(move |state| read(&state.grid))));
    }

    /// Steps now, and returns the generation reached.
    pub fn step(&mut self, generations: u64) -> u64 {
        self.touch();
        self.worker.visit(|state| {
            state.advance(generations, || true);
            state.grid.generation()
        })
    }

    pub fn request(&mut self, generations: u64) {
        self.worker.mail(|mail| mail.schedule.request(generations));
    }

    pub fn requested(&mut self) -> u64 {
        let requested = self.worker.mail(|mail| mail.schedule.requested());
        self.collect_report();
        requested
    }

    pub fn cancel(&mut self) {
        self.worker.mail(|mail| mail.schedule.cancel());
        self.touch();
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.worker.mail(|mail| {
            mail.schedule.set_pace(pace);
            mail.resting_until = None;
        });
    }

    pub fn set_extras(&mut self, extras: Extras) {
        self.send(move |state| state.set_extras(extras));
    }

    pub fn watch_edges(&mut self, edges: &[Axis]) {
        let edges = edges.to_vec();
        self.send(move |state| state.grid.watch_edges(&edges));
    }

    pub fn take_samples(&mut self) -> VecDeque<Sample> {
        self.worker.mail(|mail| std::mem::take(&mut mail.samples))
    }

    /// The best report that takes no time. On a large grid it may trail an edit.
    pub fn prompt_report(&mut self) -> &Report {
        if self.is_small || self.report.sample.populations.is_empty() {
            self.report()
        } else {
            &self.report
        }
    }

    /// A report that has seen every edit. It waits only if the last one has not.
    pub fn report(&mut self) -> &Report {
        if self.is_behind() {
            self.collect_report();
        }
        if self.is_behind() {
            self.report = self.worker.visit(|state| state.report());
        }
        &self.report
    }

    pub fn collect_report(&mut self) {
        let newer = |report: &Report| report.progress.revision() > self.report.progress.revision();
        if let Some(report) = self.worker.mail(|mail| mail.report.take()).filter(newer) {
            self.report = report;
        }
    }

    /// To be called each frame, so that the last report catches up.
    pub fn poll(&mut self) -> &Report {
        self.collect_report();
        if self.is_small {
            self.report();
        } else if self.is_behind() {
            self.worker.mail(|mail| mail.wants_report = true);
        }
        &self.report
    }

    /// Makes the next report wait for the pass in progress.
    pub fn touch(&mut self) {
        self.send(|_| ());
    }

    /// Whether the last report has yet to see some edit.
    pub fn is_behind(&self) -> bool {
        self.report.progress.changes < self.changes
    }

    fn send(&mut self, change: impl FnOnce(&mut State) + Send + 'static) {
        self.changes += 1;
        let job = move |state: &mut State| {
            state.progress.changes += 1;
            change(state);
        };
        self.worker.mail(|mail| mail.jobs.push(Box::new(job)));
    }
}
