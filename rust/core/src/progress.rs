//! Watching and cancelling long work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// A handle on an analysis or an animation. Its clones all refer to the same work.
///
/// One handle can serve several calls in turn. Each counts from 0, and cancelling stops them all.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    /// The bits of an `f32`.
    fraction: AtomicU32,
}

impl Progress {
    /// Makes the work end soon, with its `Cancelled` error.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`Progress::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// How much of the work or of the budget is used, from 0 to 1. Within a call it never falls.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.fraction.load(Relaxed))
    }

    /// Sets that fraction, for work of your own that shares the handle.
    pub fn set_fraction(&self, fraction: f32) {
        let fraction = if fraction > 0.0 { fraction.min(1.0) } else { 0.0 };
        self.0.fraction.store(fraction.to_bits(), Relaxed);
    }

    /// Raises the fraction, for work that has several measures of it.
    pub(crate) fn reach(&self, fraction: f32) {
        if fraction > self.fraction() {
            self.set_fraction(fraction);
        }
    }
}
