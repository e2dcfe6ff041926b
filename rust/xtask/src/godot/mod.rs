//! Finds or fetches a Godot editor, and runs it.

mod debian;
mod official;
pub mod output;
pub mod templates;
mod version;

use std::env;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use self::output::Echo;
use self::version::Version;
use crate::process::find_program;

/// For what takes seconds when all is well.
pub const TIME_LIMIT: Duration = Duration::from_secs(300);

/// A Godot editor that is new enough.
pub struct Godot {
    path: PathBuf,
    version: Version,
}

impl Godot {
    /// Takes `$GODOT`, or else one on the `PATH`, or else Debian's, or else the official release.
    pub fn obtain() -> Result<Self> {
        if let Some(chosen) = env::var("GODOT").ok().filter(|chosen| !chosen.is_empty()) {
            let path = find_program(&chosen).unwrap_or(chosen.into());
            return Self::at(&path).context("$GODOT must name the program of a Godot editor");
        }
        for path in ["godot4", "godot", "Godot"].into_iter().filter_map(find_program) {
            match Self::at(&path) {
                Ok(godot) => return Ok(godot),
                Err(error) => eprintln!("note: {error:#}"),
            }
        }
        let fetched = if debian::is_this_system() { debian::editor() } else { official::editor() };
        Self::at(&fetched.context("cannot fetch Godot; install it and set $GODOT to its program")?)
    }

    fn at(path: &Path) -> Result<Self> {
        let path = path::absolute(path)?;
        // Godot 3 prints its version and then exits with a failure.
        let output = Command::new(&path).arg("--version").output();
        let output = output.with_context(|| format!("cannot start {}", path.display()))?;
        let version = String::from_utf8_lossy(&output.stdout).lines().find_map(Version::parse);
        let version =
            version.with_context(|| format!("{} prints no Godot version", path.display()))?;
        ensure!(
            version.is_supported(),
            "{} is Godot {}, and Torus Life needs 4.4 or later",
            path.display(),
            version.tag()
        );
        Ok(Self { path, version })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn in_project(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.path);
        // Where `RUST_BACKTRACE` is set, a debug library would capture one on every call.
        command.env("RUST_LIB_BACKTRACE", "0").arg("--path").arg(project);
        command
    }

    /// Imports a project's assets and registers its classes, as opening the editor would.
    pub fn import(&self, project: &Path) -> Result<()> {
        let mut import = self.in_project(project);
        output::run_cleanly(import.args(["--headless", "--import"]), TIME_LIMIT, Echo::OnFailure)
            .context("Godot could not import the project cleanly")?;
        Ok(())
    }
}
