//! Runs some stages in a second process. Godot's tests, and the compiling of its bindings, each keep
//! only one core busy for minutes.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Result, ensure};

use crate::files;
use crate::places;
use crate::process::Running;

pub struct Aside {
    process: Running,
    log: PathBuf,
}

impl Aside {
    pub fn start(stages: &[String]) -> Result<Self> {
        // Two cargos in one folder would take turns.
        let folder = places::target_folder().join("aside");
        let log = folder.join("checks.log");
        let output = files::create(&log)?;
        println!("Running {} meanwhile, into {}", stages.join(", "), log.display());
        let half_the_cores = thread::available_parallelism()?.get().div_ceil(2);
        let mut command = Command::new(env::current_exe()?);
        command.arg("test").args(stages).stdout(output.try_clone()?).stderr(output);
        command.env("CARGO_TARGET_DIR", folder).env("CARGO_BUILD_JOBS", half_the_cores.to_string());
        Ok(Self { process: Running::start(&mut command)?, log })
    }

    /// Waits for the stages, and shows their output.
    pub fn finish(mut self) -> Result<()> {
        println!("\nWaiting for the stages in {}", self.log.display());
        let status = self.process.0.wait()?;
        print!("{}", String::from_utf8_lossy(&fs::read(&self.log)?));
        ensure!(status.success(), "a stage in the first summary failed");
        Ok(())
    }
}
