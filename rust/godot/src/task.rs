//! File work on a thread of its own.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use godot::global::Error;
use godot::prelude::*;

use crate::failure::{Failure, Notes, Outcome};
use crate::files::Meter;
use crate::grid::{Arrival, LifeGrid};

/// What a task brings back: new cells for its grid, if any, and notes.
pub type Delivery = Result<(Option<Arrival>, Notes), Failure>;

/// Threads whose tasks were freed. A save runs to its end, even when the program quits.
static ABANDONED: Mutex<Vec<JoinHandle<Delivery>>> = Mutex::new(Vec::new());

pub fn join_abandoned() {
    let threads = std::mem::take(&mut *ABANDONED.lock().unwrap_or_else(PoisonError::into_inner));
    threads.into_iter().for_each(|thread| _ = thread.join());
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Load,
    Save,
}

/// A file that a `LifeGrid` is reading or writing in the background.
///
/// ```gdscript
/// var task := grid.load_file_async("user://soup.rle")
/// if await task.finished != OK:
///     print(task.get_error_message())
/// ```
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct LifeTask {
    pub purpose: Purpose,
    grid: InstanceId,
    meter: Arc<Meter>,
    /// `None` once the task has finished.
    thread: Option<JoinHandle<Delivery>>,
    error: Error,
    outcome: Outcome,
    base: Base<RefCounted>,
}

#[godot_api]
impl LifeTask {
    /// Emitted once, in a later frame, while the grid is in the tree. `error` is `OK`, `ERR_SKIP` if
    /// the task was cancelled, or the failure that `get_error_message()` describes.
    #[signal]
    fn finished(error: i64);

    /// The share that is done, from 0 to 1, or -1 where that is not known.
    #[func]
    fn get_progress(&self) -> f64 {
        if self.is_finished() { 1.0 } else { self.meter.fraction().unwrap_or(-1.0) }
    }

    /// Stops the task. The grid and the file stay as they were, unless a save has just completed.
    #[func]
    pub fn cancel(&self) {
        self.meter.cancel();
    }

    /// Whether `finished` has been emitted.
    #[func]
    pub fn is_finished(&self) -> bool {
        self.thread.is_none()
    }

    /// Blocks until the task has finished, and returns its result.
    #[func(gd_self)]
    pub fn wait(mut this: Gd<Self>) -> Error {
        let Some(thread) = this.bind_mut().thread.take() else { return this.bind().error };
        let delivery =
            thread.join().unwrap_or_else(|_| Err(Failure::new(Error::ERR_BUG, "the task crashed")));
        let grid = Gd::<LifeGrid>::try_from_instance_id(this.bind().grid).ok();
        let cancelled = this.bind().meter.is_cancelled();
        let (arrival, result) = match delivery {
            Ok((Some(_), _)) | Err(_) if cancelled => (None, Err(Failure::cancelled())),
            Ok((arrival, notes)) => (arrival, Ok(notes)),
            Err(failure) => (None, Err(failure)),
        };
        let error = this.bind_mut().outcome.record(result);
        this.bind_mut().error = error;
        if let Some((mut grid, arrival)) = grid.zip(arrival) {
            grid.bind_mut().receive(arrival);
        }
        this.signals().finished().emit(i64::from(error.ord()));
        error
    }

    /// Why the task failed, or an empty string.
    #[func]
    fn get_error_message(&self) -> GString {
        self.outcome.message()
    }

    /// What the finished task has to tell the user, such as what a format dropped.
    #[func]
    fn get_notes(&self) -> PackedStringArray {
        self.outcome.notes()
    }
}

impl LifeTask {
    pub fn start(
        grid: InstanceId,
        purpose: Purpose,
        work: impl FnOnce(&Meter) -> Delivery + Send + 'static,
    ) -> Gd<Self> {
        let meter = Arc::new(Meter::default());
        let theirs = meter.clone();
        let thread = Some(std::thread::spawn(move || work(&theirs)));
        let (error, outcome) = (Error::OK, Outcome::default());
        Gd::from_init_fn(|base| Self { purpose, grid, meter, thread, error, outcome, base })
    }

    /// Whether `wait` would return at once.
    pub fn is_ready(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

impl Drop for LifeTask {
    fn drop(&mut self) {
        if self.purpose == Purpose::Load {
            self.cancel();
        }
        let mut abandoned = ABANDONED.lock().unwrap_or_else(PoisonError::into_inner);
        abandoned.retain(|thread| !thread.is_finished());
        abandoned.extend(self.thread.take());
    }
}
