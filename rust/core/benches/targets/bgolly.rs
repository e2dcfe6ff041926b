//! The same work in Golly's command-line program.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use torus_life_core::Pattern;

use crate::timing::shortest;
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

    Some(
        work.cell_updates()
            / seconds(Run { algorithm, path: &path, generations: work.generations })?,
    )
}

/// A rule's file may lie beside the pattern's.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub algorithm: &'a str,
    pub path: &'a Path,
    pub generations: u64,
}

/// Not counting the time that it takes to load the cells.
pub fn seconds(run: Run) -> Option<f64> {
    let loading = shortest(|| time(Run { generations: 0, ..run }))?;
    let running = shortest(|| time(run))?;
    (running > loading).then_some(running - loading)
}

fn time(Run { algorithm, path, generations }: Run) -> Option<f64> {
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-M", "4000", "-a", algorithm, "-m", &generations.to_string()]);
    command.arg("-s").arg(path.with_file_name("")).arg(path);
    let started = Instant::now();
    let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status().ok()?;
    status.success().then(|| started.elapsed().as_secs_f64())
}
