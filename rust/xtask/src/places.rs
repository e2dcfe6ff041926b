//! Where things are: in the repository, and in the user's own folders.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

/// The addon's folder within any Godot project.
pub const ADDON: &str = "addons/torus_life";

pub fn repository() -> PathBuf {
    // Cargo sets this at run time too, which stays right after the checkout has moved.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&xtask).ancestors().nth(2).expect("xtask lies in rust/xtask").to_owned()
}

/// `relative` is written with `/` on every system.
pub fn in_repository(relative: &str) -> PathBuf {
    relative.split('/').fold(repository(), |path, part| path.join(part))
}

/// Where cargo builds.
pub fn target_folder() -> PathBuf {
    repository().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub fn godot_project() -> PathBuf {
    in_repository("godot_project")
}

/// Where the system wants programs to keep their data.
pub fn user_data() -> Result<PathBuf> {
    user_folder("APPDATA", "Library/Application Support", "XDG_DATA_HOME", ".local/share")
}

/// Returns the cache's folder `name`, after running `fill` on it unless that has succeeded before.
pub fn cached(name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let folder = cache()?.join(name);
    fill_once(&folder, fill)?;
    Ok(folder)
}

/// Where fetched tools are kept, for all checkouts.
pub fn cache() -> Result<PathBuf> {
    Ok(user_folder("LOCALAPPDATA", "Library/Caches", "XDG_CACHE_HOME", ".cache")?
        .join("torus-life"))
}

fn user_folder(windows: &str, macos: &str, xdg: &str, xdg_default: &str) -> Result<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let in_home = |path| env::home_dir().map(|home| home.join(path));
    let folder = match env::consts::OS {
        "windows" => variable(windows),
        "macos" => in_home(macos),
        _ => variable(xdg).or_else(|| in_home(xdg_default)),
    };
    folder.context("cannot find your home folder")
}

/// Fills the folder in place, because what goes into it records its own path.
fn fill_once(folder: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let lock = files::create(&folder.with_added_extension("lock"))?;
    lock.lock()?;
    let ready = folder.join("ready");
    if !ready.exists() {
        files::empty_folder(folder)?;
        fill(folder)?;
        files::create(&ready)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use anyhow::bail;

    use super::*;

    #[test]
    fn an_interrupted_installation_starts_afresh_and_a_finished_one_is_kept() {
        let cache = tempfile::tempdir().unwrap();
        let tool = cache.path().join("tool-1.2");
        let interrupted = fill_once(&tool, |folder| {
            files::write(&folder.join("half"), "")?;
            bail!("interrupted")
        });
        assert!(interrupted.is_err());
        fill_once(&tool, |folder| files::write(&folder.join("whole"), "")).unwrap();
        fill_once(&tool, |_| bail!("installed twice")).unwrap();
        assert_eq!(files::below(&tool).unwrap(), [tool.join("ready"), tool.join("whole")]);
    }
}
