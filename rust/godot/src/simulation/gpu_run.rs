//! Stepping on the GPU, with the same extras and reports as on the CPU.

use std::ops::Range;
use std::time::{Duration, Instant};

use godot::classes::Engine;
use godot::prelude::*;
use torus_life_core::{Grid, Point, Rect, Size, Topology, backend};

use super::state::{MAX_SAMPLES, State};
use super::{Extras, Progress, Reach, Report, Sample, Target};
use crate::gpu::{Board, Census, Count, Refusal, Throttle};

/// The GPU's time for stepping in each frame.
const FRAME_BUDGET: Duration = Duration::from_millis(8);

/// How much of a blocking step is submitted at once. Drivers give up on the GPU after two seconds.
const BATCH_BUDGET: Duration = Duration::from_millis(200);

/// A generation on its own is this many times the work of one in a deep pass.
const SINGLE_WORK: u64 = 8;

/// The most writes of 64 cells that an edit sends as patches. A larger one is made on the CPU.
const MAX_WRITES: u64 = 1 << 16;

/// The CPU's copy is brought up to date this many rows at a time.
const BAND_ROWS: u32 = 32;

#[derive(Clone, Copy)]
struct Moment {
    generation: u64,
    progress: Progress,
}

pub struct GpuRun {
    board: Board,
    census: Census<Moment>,
    throttle: Throttle,
    extras: Extras,
    now: Moment,
    /// The progress that was last counted.
    counted: Option<Progress>,
    /// The count of steps at which the last requested generation was done.
    pub requests_end: u64,
    turnover: (u64, u64),
    reached_edge: bool,
    /// Which bands of rows the CPU's copy has right.
    fetched: Vec<bool>,
    /// How many frames had been drawn when this one began, and when that was.
    frame: (i32, Instant),
    /// The frame in which a script last asked what is pending, and when it first did.
    asked: Option<(u64, Instant)>,
}

impl GpuRun {
    pub fn new(state: &State) -> Result<Self, Refusal> {
        let State { grid, .. } = state;
        let board = Board::new(grid, if state.reached_edge() { &[] } else { &state.edges })?;
        Ok(Self {
            census: Census::new(&board, grid.rule().states())?,
            board,
            throttle: Throttle::new(),
            extras: state.extras,
            now: Moment { generation: grid.generation(), progress: state.progress },
            counted: None,
            requests_end: 0,
            turnover: state.turnover,
            reached_edge: state.reached_edge(),
            fetched: vec![true; grid.size().height.div_ceil(BAND_ROWS) as usize],
            frame: (-1, Instant::now()),
            asked: None,
        })
    }

    /// Gives the CPU all but the cells and their ages.
    pub fn hand_back(&self, state: &mut State) {
        state.grid.set_generation(self.now.generation);
        state.progress.steps = self.now.progress.steps;
        (state.turnover, state.reached_on_gpu) = (self.turnover, self.reached_edge);
    }

    /// Returns false if the board would have to be made anew.
    pub fn adopt(&mut self, extras: Extras) -> bool {
        if !self.extras.statistics {
            self.turnover = (0, 0);
        }
        std::mem::replace(&mut self.extras, extras).ages == extras.ages
    }

    pub fn can_patch(&self, reach: Reach) -> bool {
        let Size { width, height } = self.board.size();
        match reach {
            Reach::Within(Rect { size, .. }) => {
                let across = size.width.min(width).div_ceil(64);
                Size::new(across, size.height.min(height)).area() <= MAX_WRITES
            }
            Reach::Scattered(writes) => writes <= MAX_WRITES,
            Reach::Everywhere | Reach::Overwrite => false,
        }
    }

    /// Makes the edit here and in the CPU's `copy`, whose rows stay as right as they were.
    pub fn edit(&mut self, copy: &mut Grid, edit: impl FnOnce(&mut Grid)) {
        copy.set_generation(self.now.generation);
        self.board.edit(copy, edit);
        self.now.generation = copy.generation();
    }

    pub fn fetch(&mut self, copy: &mut Grid, reach: Reach) {
        copy.set_generation(self.now.generation);
        let height = copy.size().height;
        let mut missing = vec![false; self.fetched.len()];
        for rows in rows_reached(reach, copy.size(), copy.topology()) {
            let bands = (rows.start / BAND_ROWS) as usize..rows.end.div_ceil(BAND_ROWS) as usize;
            bands.for_each(|band| {
                missing[band] |= !std::mem::replace(&mut self.fetched[band], true)
            });
        }
        let mut top = 0;
        for alike in missing.chunk_by(|a, b| a == b) {
            let bottom = height.min(top + alike.len() as u32 * BAND_ROWS);
            if alike[0] {
                self.board.copy_rows_to(copy, top..bottom);
            }
            top = bottom;
        }
    }

    pub fn fetch_ages(&mut self, copy: &mut Grid) {
        self.board.copy_ages_to(copy);
    }

    /// Steps and waits. Returns the generation reached.
    pub fn step(&mut self, generations: u64, changes: u64) -> u64 {
        self.now.progress.changes = changes;
        let mut left = generations;
        while left > 0 {
            let (batch, begun) = (self.plan(left, BATCH_BUDGET), Instant::now());
            self.record(batch);
            self.census.send();
            self.board.finish();
            self.throttle.learn(batch.work(), begun.elapsed());
            left -= batch.generations;
        }
        self.now.generation
    }

    /// Starts on what fits in a frame of the generations that are `due`, and returns how many.
    pub fn run(&mut self, due: u64, requested: u64, changes: u64) -> u64 {
        let batch = self.plan(due, FRAME_BUDGET);
        self.now.progress.changes = changes;
        self.now.progress.count_steps(batch.generations);
        if requested > 0 {
            self.requests_end = self.now.progress.steps;
        }
        let begun = self.throttle.begin(batch.work());
        self.record(batch);
        self.throttle.end(batch.work(), begun);
        self.count(changes);
        batch.generations
    }

    /// Starts a report of the present cells on its way, unless one is.
    pub fn count(&mut self, changes: u64) {
        self.now.progress.changes = changes;
        if self.counted.replace(self.now.progress) != Some(self.now.progress) {
            self.census.count(&mut self.board, self.now, false);
        }
        self.census.send();
    }

    /// Waits for every report that is on its way.
    pub fn finish(&mut self) {
        if self.census.is_awaited() {
            self.board.finish();
        }
    }

    pub fn finish_and_time(&mut self) {
        self.finish();
        self.throttle.read_timestamps(self.frame.1.elapsed().min(FRAME_BUDGET));
    }

    /// The newest report that has arrived. The samples that came with it are added to `samples`.
    pub fn collect(&mut self, samples: &mut Vec<Sample>) -> Option<Report> {
        let mut newest = None;
        for Count { label, populations, turnover, reached_edge } in self.census.collect() {
            self.turnover = turnover.unwrap_or(self.turnover);
            self.reached_edge |= reached_edge;
            let mut sample = Sample { generation: label.generation, populations, turnover };
            samples.extend(turnover.map(|_| sample.clone()));
            sample.turnover = self.extras.statistics.then_some(self.turnover);
            newest =
                Some(Report { sample, reached_edge: self.reached_edge, progress: label.progress });
        }
        newest
    }

    pub fn begin_frame(&mut self) {
        let frame = (Engine::singleton().get_frames_drawn(), Instant::now());
        let (drawn_before, begun) = std::mem::replace(&mut self.frame, frame);
        // Godot submits nothing while the window is minimised, or has nothing new to draw.
        if drawn_before == frame.0 {
            self.finish();
        }
        self.throttle.read_timestamps(begun.elapsed());
    }

    /// Whether this has been asked for a while, and the frame has not ended.
    pub fn is_frame_held_up(&mut self) -> bool {
        let frame = Engine::singleton().get_process_frames();
        self.asked.take_if(|(then, _)| *then != frame);
        self.asked.get_or_insert((frame, Instant::now())).1.elapsed() > BATCH_BUDGET
    }

    pub fn paint(&mut self, targets: &mut [Target], changes: u64) {
        let revision = Progress { changes, ..self.now.progress }.revision();
        for (canvas, order) in targets {
            if canvas.revision(order) != Some(revision) {
                canvas.paint(&mut self.board, order, revision);
            }
        }
    }

    /// As many of the generations that are `left` as fit in `budget`.
    fn plan(&self, left: u64, budget: Duration) -> Batch {
        // As on the CPU, only generations whose samples can be kept are recorded one by one.
        let unsampled = left.saturating_sub(MAX_SAMPLES as u64);
        let is_each_sampled = self.extras.statistics && unsampled == 0;
        let singles = if is_each_sampled || self.extras.disturbance_rate > 0.0 {
            u64::MAX
        } else if self.board.has_ages() {
            Grid::MAX_AGE.into()
        } else {
            self.extras.statistics.into()
        };
        let allowance = self.throttle.allowance(budget);
        let singles = singles.min(allowance.div_ceil(SINGLE_WORK));
        let most = if self.extras.statistics && unsampled > 0 { unsampled } else { left };
        let generations = most.min(singles + allowance.saturating_sub(singles * SINGLE_WORK));
        Batch { generations, singles: singles.min(generations), is_each_sampled }
    }

    fn record(&mut self, Batch { generations, singles, is_each_sampled }: Batch) {
        self.fetched.fill(false);
        self.board.leap(generations - singles);
        self.now.generation = self.now.generation.saturating_add(generations - singles);
        for left in (0..singles).rev() {
            self.board.step();
            self.now.generation = self.now.generation.saturating_add(1);
            let Extras { disturbance_rate: rate, disturbance_seed: seed, statistics, .. } =
                self.extras;
            if rate > 0.0 {
                let size = self.board.size();
                self.board.revive(backend::disturbed_cells(size, rate, seed, self.now.generation));
            }
            if is_each_sampled || statistics && left == 0 {
                self.census.count(&mut self.board, self.now, true);
                self.counted = Some(self.now.progress);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Batch {
    generations: u64,
    /// How many of them, at the end, run one at a time: for ages, disturbances or statistics.
    singles: u64,
    is_each_sampled: bool,
}

impl Batch {
    fn work(self) -> u64 {
        self.generations + self.singles * (SINGLE_WORK - 1)
    }
}

/// Rows of the grid that hold all the cells within `reach`.
fn rows_reached(reach: Reach, size: Size, topology: Topology) -> Vec<Range<u32>> {
    let everything = Vec::from_iter(Some(0..size.height));
    let Reach::Within(Rect { top_left: Point { x, y }, size: extent }) = reach else {
        return everything;
    };
    let is_within_sides = x >= 0 && x + i64::from(extent.width) <= size.width.into();
    let rows_stay_level = match topology {
        Topology::Torus | Topology::Reflective | Topology::Absorbing | Topology::Alive => true,
        Topology::Sphere => {
            is_within_sides && y >= 0 && y + i64::from(extent.height) <= size.height.into()
        }
        _ => is_within_sides,
    };
    if !rows_stay_level || extent.height >= size.height {
        return everything;
    }
    let row =
        |y| topology.resolve(size, Point::new(0, y)).map(|cell| cell.y as u32..cell.y as u32 + 1);
    (y..y + i64::from(extent.height)).filter_map(row).collect()
}
