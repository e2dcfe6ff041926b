//! The threads that analyses and animations run on.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::JoinHandle;

use godot::classes::Engine;
use godot::classes::object::ConnectFlags;
use godot::global::Error;
use godot::prelude::*;
use torus_life_core::analysis::Progress;

use crate::failure::Failure;

pub struct Job<T> {
    result: Receiver<Result<T, Failure>>,
    /// Held by the thread until it has its result, or has panicked.
    working: Weak<()>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        progress: &Progress,
        work: impl FnOnce(&Progress) -> Result<T, Failure> + Send + 'static,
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

    pub fn wait(self) -> Result<T, Failure> {
        let crashed = |_| Err(Failure::new(Error::ERR_BUG, "the work crashed"));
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

/// Calls `poll` in each later frame until it returns true. The connection keeps `this` alive, so
/// that a script can await an object that it does not hold.
pub fn poll_each_frame<C: GodotClass>(this: Gd<C>, poll: fn(Gd<C>) -> bool) {
    let Some(Ok(mut tree)) = Engine::singleton().get_main_loop().map(Gd::try_cast::<SceneTree>)
    else {
        return;
    };
    let once = Callable::from_fn("poll", move |_| {
        if !poll(this.clone()) {
            poll_each_frame(this.clone(), poll);
        }
    });
    tree.connect_flags("process_frame", &once, ConnectFlags::ONE_SHOT);
}
