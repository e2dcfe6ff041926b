//! The same work in Golly's command-line program.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use torus_life_core::Pattern;

use crate::work::Work;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// The same cells on the infinite plane, where bgolly is fastest.
    Unbounded,
    /// The same torus.
    Torus,
}

/// The cell updates a second of bgolly, not counting the time that it takes to load the cells.
pub fn measure(work: &Work, mode: Mode) -> Option<f64> {
    const ENOUGH_SECONDS: f64 = 3.0;
    let (grid, folder) = (work.grid()?, tempfile::tempdir().ok()?);
    let path = folder.path().join("start.rle");
    match mode {
        Mode::Torus => grid.save(&path, None).ok()?,
        Mode::Unbounded => {
            let mut pattern = Pattern::new(grid.cells());
            pattern.rule = Some(grid.rule());
            pattern.save(&path).ok()?
        }
    };
    let algorithm = if grid.rule().states() > 2 { "Generations" } else { "QuickLife" };
    drop(grid);

    let (mut loading, mut running, began) = (f64::INFINITY, f64::INFINITY, Instant::now());
    for _ in 0..5 {
        loading = loading.min(time(algorithm, 0, &path)?);
        running = running.min(time(algorithm, work.generations, &path)?);
        if began.elapsed().as_secs_f64() > ENOUGH_SECONDS {
            break;
        }
    }
    (running > loading).then(|| work.cell_updates() / (running - loading))
}

fn time(algorithm: &str, generations: u64, path: &Path) -> Option<f64> {
    let mut command = Command::new("bgolly");
    command
        .args(["-q", "-q", "-M", "4000", "-a", algorithm, "-m", &generations.to_string()])
        .arg(path);
    let started = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().ok()?;
    status.success().then(|| started.elapsed().as_secs_f64())
}
