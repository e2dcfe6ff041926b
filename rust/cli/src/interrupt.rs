//! Removes half-written files when the user interrupts the program.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

const EXIT_STATUS: i32 = 130;

/// The temporary files and folders that an interrupt removes. It waits while this is held, so
/// create a path and add it under one guard.
pub fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    // Until a file is begun, a signal can simply end the process.
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler the target is still safe, and only a hidden file stays behind.
        let _ = ctrlc::set_handler(|| {
            let paths = unfinished();
            paths.iter().for_each(|path| remove(path));
            std::process::exit(EXIT_STATUS);
        });
    });
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove(path: &Path) {
    // A folder can gain a file while it is being emptied.
    for _ in 0..100 {
        let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        if !path.exists() {
            return;
        }
    }
}
