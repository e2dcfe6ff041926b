//! Whole grids in and out: snapshots and files.

use std::sync::mpsc;

use godot::global::Error;
use godot::prelude::*;
use torus_life_core::{
    Axis, Bounds, Cells, Grid, Margin, Pattern, Point, Setup, Topology, backend,
};

use super::LifeGrid;
use super::layout::Layout;
use crate::convert;
use crate::failure::{Failure, Notes, notes, text};
use crate::files::{Destination, Meter, Source};
use crate::pattern::LifePattern;
use crate::simulation::{Reach, engine};
use crate::task::{Delivery, LifeTask, Purpose};

/// The room around a pattern for which the grid has to grow.
const MARGIN: u32 = 64;

/// The edges that stand in for the unbounded plane, and whether the cells are known to have met them.
#[derive(Clone, Debug, Default)]
pub struct EdgeWatch {
    pub edges: Vec<Axis>,
    pub reached: bool,
}

/// New cells for a grid, made on any thread.
pub enum Arrival {
    Grid { grid: Box<Grid>, watch: EdgeWatch, info: [String; 3] },
    Soup { density: f64, seed: u64 },
}

const INFO_KEYS: [&str; 3] = ["name", "author", "comments"];

#[godot_api(secondary)]
impl LifeGrid {
    /// The cells, size, rule, edges, generation and `pattern_info`, for `load_pattern()` to restore.
    #[func]
    fn snapshot(&mut self) -> Gd<LifePattern> {
        let mut pattern = self.credits();
        let reached = self.simulation().read(Reach::Everywhere, |grid| {
            let (size, centre) = (grid.size(), grid.size().centre());
            (pattern.cells, pattern.generation) = (grid.cells(), grid.generation());
            pattern.position = Some(Point::new(-centre.x, -centre.y));
            pattern.rule = Some(grid.rule());
            pattern.bounds = Some(Bounds { size, topology: grid.topology() });
            grid.reached_edge()
        });
        // The worker's grid does not know what happened on the GPU.
        let reached = reached || self.has_reached_edge();
        let mut snapshot = LifePattern::wrap(pattern);
        snapshot.bind_mut().watch = Some(EdgeWatch { reached, ..self.watch.clone() });
        snapshot
    }

    /// An upper bound on the bytes that `snapshot()` would take: 2 bits a cell for a soup of two
    /// states, and little for a sparse grid of any size.
    #[func]
    fn estimate_snapshot_size(&mut self) -> i64 {
        let Layout { size, rule, .. } = self.layout;
        let words = u64::from(size.width.div_ceil(64)) * u64::from(size.height);
        let occupied = words.min(self.report().sample.population());
        convert::from_count(
            occupied * 8 * (1 + backend::planes(&rule) as u64) + LifePattern::OVERHEAD as u64,
        )
    }

    /// Clears the grid and takes the cells, and any rule, size, edges and generation that the pattern
    /// states. A pattern with no size is centred, and the grid grows if it must.
    #[func]
    fn load_pattern(&mut self, pattern: Option<Gd<LifePattern>>) -> Error {
        let delivery =
            pattern.ok_or_else(|| Failure::invalid("the pattern is null")).and_then(|pattern| {
                let pattern = pattern.bind();
                build(pattern.pattern(), self.layout, pattern.watch.clone())
            });
        self.deliver(delivery)
    }

    /// As `load_pattern()`, from a file in any format. On failure the grid stays as it was, and
    /// `get_error_message()` says why.
    #[func]
    fn load_file(&mut self, path: GString) -> Error {
        self.deliver(load(&Source::new(&path), self.layout, &Meter::default()))
    }

    /// As `load_file()`, in the background. A later load cancels it.
    #[func]
    fn load_file_async(&mut self, path: GString) -> Gd<LifeTask> {
        let (source, layout) = (Source::new(&path), self.layout);
        self.start_task(Purpose::Load, move |meter| load(&source, layout, meter))
    }

    /// Writes the grid and its `pattern_info`, whole or not at all, in the format of the extension.
    #[func]
    fn save_file(&mut self, path: GString) -> Error {
        let (destination, credits) = (Destination::new(&path), self.credits());
        let save = |grid: &Grid| save(grid, &credits, &destination, &Meter::default());
        let result = self.simulation().read(Reach::Everywhere, save);
        self.outcome.record(result)
    }

    /// As `save_file()`, in the background. It writes a copy of the grid as it is at the call.
    #[func]
    fn save_file_async(&mut self, path: GString) -> Gd<LifeTask> {
        let (destination, credits) = (Destination::new(&path), self.credits());
        let (sender, copy) = mpsc::channel();
        self.simulation().read_later(move |grid| _ = sender.send(grid.try_clone()));
        self.start_task(Purpose::Save, move |meter| {
            let grid = copy.recv().map_err(|_| Failure::cancelled())??;
            Ok((None, save(&grid, &credits, &destination, meter)?))
        })
    }

    /// Starts again from a soup that is seeded by the content of any file. The same bytes always give
    /// the same cells.
    #[func]
    fn fill_from_file(&mut self, path: GString, #[opt(default = 0.5)] density: f64) -> Error {
        self.deliver(soup(&Source::new(&path), density, &Meter::default()))
    }

    /// As `fill_from_file()`, in the background. A later load cancels it.
    #[func]
    fn fill_from_file_async(
        &mut self,
        path: GString,
        #[opt(default = 0.5)] density: f64,
    ) -> Gd<LifeTask> {
        let source = Source::new(&path);
        self.start_task(Purpose::Load, move |meter| soup(&source, density, meter))
    }
}

impl LifeGrid {
    /// Looks at the cells as they are now, from the worker.
    pub fn read_later(&mut self, read: impl FnOnce(&Grid) + Send + 'static) {
        self.simulation().read_later(read);
    }

    pub fn receive(&mut self, arrival: Arrival) {
        match arrival {
            Arrival::Soup { density, seed } => {
                self.restart();
                let fill =
                    move |grid: &mut Grid| grid.fill_random(grid.size().into(), density, seed);
                self.simulation().edit(Reach::Overwrite, fill);
            }
            Arrival::Grid { grid, watch, info } => {
                let before = self.layout;
                self.layout = before.of(&grid);
                self.replace(*grid);
                self.simulation().watch_edges(if watch.reached { &[] } else { &watch.edges });
                self.watch = watch;
                self.pattern_info = VarDictionary::new();
                INFO_KEYS
                    .into_iter()
                    .zip(info)
                    .for_each(|(key, value)| self.pattern_info.set(key, &text(&value)));
                if self.layout != before {
                    self.announce_layout();
                }
            }
        }
        self.announce_edit();
    }

    fn deliver(&mut self, delivery: Delivery) -> Error {
        let (arrival, result) = match delivery {
            Ok((arrival, notes)) => (arrival, Ok(notes)),
            Err(failure) => (None, Err(failure)),
        };
        let error = self.outcome.record(result);
        if let Some(arrival) = arrival {
            self.cancel_loads();
            self.receive(arrival);
        }
        error
    }

    fn start_task(
        &mut self,
        purpose: Purpose,
        work: impl FnOnce(&Meter) -> Delivery + Send + 'static,
    ) -> Gd<LifeTask> {
        if purpose == Purpose::Load {
            self.cancel_loads();
        }
        let task = LifeTask::start(self.base().instance_id(), purpose, work);
        self.tasks.retain(|task| !task.bind().is_finished());
        self.tasks.push(task.clone());
        task
    }

    fn cancel_loads(&self) {
        let tasks = self.tasks.iter().map(Gd::bind);
        tasks.filter(|task| task.purpose == Purpose::Load).for_each(|task| task.cancel());
    }

    /// `pattern_info`, as a pattern with no cells.
    fn credits(&self) -> Pattern {
        let [name, author, comments] = INFO_KEYS.map(|key| {
            self.pattern_info
                .get(key)
                .filter(|value| !value.is_nil())
                .map(|value| value.to_string())
                .filter(|value| !value.is_empty())
        });
        let mut credits = Pattern::new(Cells::default());
        (credits.name, credits.author) = (name, author);
        credits.comments = comments.unwrap_or_default().lines().map(Into::into).collect();
        credits
    }
}

fn save(
    grid: &Grid,
    credits: &Pattern,
    destination: &Destination,
    meter: &Meter,
) -> Result<Notes, Failure> {
    destination.write(meter, |file, file_type| grid.write_to(file, file_type, Some(credits)))
}

fn soup(source: &Source, density: f64, meter: &Meter) -> Delivery {
    Ok((Some(Arrival::Soup { density, seed: source.read_seed(meter)? }), Notes::new()))
}

fn load(source: &Source, present: Layout, meter: &Meter) -> Delivery {
    let (pattern, mut notes) = source.read_pattern(meter)?;
    let (arrival, more) =
        build(&pattern, present, None).map_err(|failure| failure.in_file(&source.name))?;
    notes.extend(more);
    Ok((arrival, notes))
}

/// A grid for `pattern`, which keeps what it can of the `present` one where the pattern is silent.
fn build(pattern: &Pattern, present: Layout, watch: Option<EdgeWatch>) -> Delivery {
    let mut setup = Setup::default();
    setup.rule = pattern.rule.is_none().then_some(present.rule);
    setup.topology = pattern.bounds.is_none().then(|| present.topology());
    setup.size = pattern.bounds.is_none().then_some(present.size);
    (setup.minimum_size, setup.margin) = (present.size, Margin::Cells(MARGIN));
    let plan = setup.plan(pattern).or_else(|_| {
        setup.size = None;
        setup.topology.take_if(|topology| *topology == Topology::Sphere);
        setup.plan(pattern)
    });
    let plan = plan.map_err(Failure::invalid)?;
    let grid = Box::new(plan.build(&engine(), pattern)?);

    let stated = pattern.bounds.map(|bounds| bounds.size).unwrap_or_default();
    let open = [(stated.height, Axis::Horizontal), (stated.width, Axis::Vertical)];
    let edges = open.into_iter().filter(|&(side, _)| side == 0).map(|(_, axis)| axis).collect();
    let watch = watch.unwrap_or(EdgeWatch { edges, reached: false });
    let [name, author] =
        [&pattern.name, &pattern.author].map(|credit| credit.clone().unwrap_or_default());
    Ok((
        Some(Arrival::Grid { grid, watch, info: [name, author, pattern.description()] }),
        notes(&plan.notes),
    ))
}
