//! The threads that analyses run on.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::JoinHandle;

use godot::global::Error;
use torus_life_core::analysis::Progress;

use super::answer::Answer;
use crate::failure::Failure;

pub struct Job {
    result: Receiver<Result<Answer, Failure>>,
    /// Held by the thread until it has its result, or has panicked.
    working: Weak<()>,
}

impl Job {
    pub fn start(
        progress: &Progress,
        work: impl FnOnce(&Progress) -> Result<Answer, Failure> + Send + 'static,
    ) -> Self {
        let ((sender, result), token, theirs) = (mpsc::channel(), Arc::new(()), progress.clone());
        let working = Arc::downgrade(&token);
        let thread = std::thread::spawn(move || {
            let _token = token;
            _ = sender.send(work(&theirs));
        });
        let mut threads = threads();
        threads.retain(|(_, thread)| !thread.is_finished());
        threads.push((progress.clone(), thread));
        Self { result, working }
    }

    /// Whether `wait` would return at once.
    pub fn is_done(&self) -> bool {
        self.working.strong_count() == 0
    }

    pub fn wait(self) -> Result<Answer, Failure> {
        let crashed = |_| Err(Failure::new(Error::ERR_BUG, "the analysis crashed"));
        self.result.recv().unwrap_or_else(crashed)
    }
}

/// Cancels and joins every thread, since none may outlive the library.
pub fn stop_all() {
    let threads = std::mem::take(&mut *threads());
    threads.iter().for_each(|(progress, _)| progress.cancel());
    threads.into_iter().for_each(|(_, thread)| _ = thread.join());
}

fn threads() -> MutexGuard<'static, Vec<(Progress, JoinHandle<()>)>> {
    static THREADS: Mutex<Vec<(Progress, JoinHandle<()>)>> = Mutex::new(Vec::new());
    THREADS.lock().unwrap_or_else(PoisonError::into_inner)
}
