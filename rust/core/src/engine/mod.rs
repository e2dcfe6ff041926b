//! The stepping engine.
//!
//! # How it works
//!
//! **Boards.** A grid is two boards of packed bits, row after row, with one plane of bits for each
//! bit of a cell's state. A pass reads one board and writes the other, and then they swap.
//!
//! **The halo.** Around each board is a margin, which is filled before a pass with whatever lies
//! across the edges. Nothing below that point knows what surface it is working on. Where the sides
//! of a row come from that same row, as on a torus, they are filled as soon as the row is written.
//!
//! **Several generations a pass.** Stepping is so cheap that fetching the cells would otherwise
//! take most of the time. So a pass cuts the board into bands of 256 rows, which threads share
//! out, and each band into strips of 480 columns. A strip is copied into a window that fits the
//! first-level cache, with the 15 cells around it, which makes a row exactly 512 bits. There it
//! runs for up to 15 generations. Each generation spoils one more cell at the window's border, so
//! the strip itself is still right at the end, and only that is written back. Meanwhile the next
//! strip is prefetched. Copies that cannot be trusted to evolve like their originals (around the
//! corners of a sphere, or mirrored under a rule that is not) limit a pass to one generation.
//!
//! **Logic.** A generation is bitwise logic on whole vectors of cells. Life has a circuit of its
//! own. Other Life-like rules add up the neighbours, and decide on the sum, by constant gates if the
//! rule has a name. Every other rule runs as the nearest Life-like one, and then flips the cells
//! whose surroundings are an exception. The code is written once, over a vector trait.
//!
//! **Sleep.** A strip is a stack of tiles, 16 rows each. A tile is *stale* if something within 15
//! cells of it has changed since it was last computed from this board. If it is not, the other
//! board already holds its result, and the pass skips it. The two boards alternate, so whatever
//! repeats after two passes falls asleep: at 15 generations a pass that is empty space, still
//! lifes, blinkers, pulsars and anything else whose period divides 30. A result only holds for the
//! number of generations that it was computed with. But that number is always odd, so a tile
//! whose surroundings are seen to have period 1 or 2 has the same result for every number, and
//! sleeps on however the caller divides up the run. Edits and the halo mark what they change just
//! as a pass does, and that is all that waking takes.

mod band;
mod board;
mod column;
mod exceptions;
mod halo;
mod kernel;
mod logic;
mod lookahead;
mod outcome;
mod pages;
mod pass;
mod seams;
mod simd;
mod stencil;
mod stepper;
mod tiles;
mod window;

use std::num::NonZero;
use std::sync::Arc;
use std::thread::JoinHandle;

pub(crate) use board::{Board, Layout};
pub use exceptions::Exceptions;
pub use kernel::Kernel;
pub use logic::Logic;
use rayon::prelude::*;
pub(crate) use stepper::Stepper;

/// The most generations in one pass, and so how far a pass looks beyond the cells that it writes.
pub(crate) const MAX_DEPTH: usize = 15;

/// Why an [`Engine`] cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// No kernel has this name.
    #[error("there is no kernel named {0:?}: expected portable, avx2, avx512 or neon")]
    UnknownKernel(String),
    /// The processor lacks the kernel's instructions.
    #[error("this processor cannot run the {0} kernel; its best is {best}", best = Kernel::best())]
    UnavailableKernel(Kernel),
    /// The number of threads is zero or absurd.
    #[error("cannot use {0} threads: expected 1 to {max}", max = Engine::MAX_THREADS)]
    ThreadCount(usize),
    /// The system refused to start a thread.
    #[error("cannot start the engine's threads: {0}")]
    Spawn(String),
}

/// A kernel and the threads that run it. Clones share the threads, and any number of grids can
/// use them at once. The threads are joined when the last clone is dropped.
#[derive(Clone, Debug)]
pub struct Engine {
    kernel: Kernel,
    pool: Option<Arc<Pool>>,
}

impl Engine {
    /// The most threads that an engine can have.
    pub const MAX_THREADS: usize = 1024;

    /// An engine with this kernel, or else the fastest, and this many threads, or else one a core.
    pub fn new(kernel: Option<Kernel>, threads: Option<usize>) -> Result<Self, EngineError> {
        let kernel = kernel.unwrap_or_else(Kernel::best);
        if !kernel.is_available() {
            return Err(EngineError::UnavailableKernel(kernel));
        }
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let pool = match threads.unwrap_or_else(|| cores().min(Self::MAX_THREADS)) {
            1 => None,
            threads @ 2..=Self::MAX_THREADS => Some(Arc::new(Pool::new(threads)?)),
            threads => return Err(EngineError::ThreadCount(threads)),
        };
        Ok(Self { kernel, pool })
    }

    /// The fastest kernel, run on the caller's own thread.
    pub fn single_threaded() -> Self {
        Self { kernel: Kernel::best(), pool: None }
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// The number of threads that share large jobs.
    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, |pool| pool.threads.len())
    }

    /// This engine if a job of so many vector operations repays waking its threads, and otherwise
    /// its kernel alone.
    pub(crate) fn sized_for(&self, operations: u64) -> Self {
        const WORTH_SHARING: u64 = 100_000;
        let pool = self.pool.as_ref().filter(|_| operations >= WORTH_SHARING).cloned();
        Self { kernel: self.kernel, pool }
    }

    /// Runs `job` on one of the threads, where it can share out work without waking the caller.
    pub(crate) fn install<R: Send>(&self, job: impl FnOnce() -> R + Send) -> R {
        match self.pool.as_ref().and_then(|pool| pool.rayon.as_ref()) {
            Some(pool) => pool.install(job),
            None => job(),
        }
    }

    /// Applies `job` to each item, on all threads, and returns the results in order.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: impl IntoIterator<Item = T>,
        job: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        if self.pool.is_none() {
            return items.into_iter().map(job).collect();
        }
        let items: Vec<T> = items.into_iter().collect();
        self.install(|| items.into_par_iter().with_max_len(1).map(job).collect())
    }
}

/// A rayon pool that waits for its threads, so that none outlives a library that is unloaded.
#[derive(Debug)]
struct Pool {
    rayon: Option<rayon::ThreadPool>,
    threads: Vec<JoinHandle<()>>,
}

impl Pool {
    fn new(count: usize) -> Result<Self, EngineError> {
        let mut threads = Vec::new();
        let rayon = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .spawn_handler(|worker| {
                let builder = std::thread::Builder::new().name(format!("life-{}", worker.index()));
                threads.push(builder.spawn(|| worker.run())?);
                Ok(())
            })
            .build()
            .map_err(|error| EngineError::Spawn(error.to_string()))?;
        Ok(Self { rayon: Some(rayon), threads })
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.rayon = None;
        for thread in self.threads.drain(..) {
            // A job's panic has already reached whoever started the job.
            let _ = thread.join();
        }
    }
}
