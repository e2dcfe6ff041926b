//! Where things are, and file operations whose errors name the file.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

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
    let lock = create(&folder.with_added_extension("lock"))?;
    lock.lock()?;
    let ready = folder.join("ready");
    if !ready.exists() {
        empty_folder(folder)?;
        fill(folder)?;
        create(&ready)?;
    }
    Ok(())
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Creates a file and the folders above it.
pub fn create(path: &Path) -> Result<File> {
    create_parent(path)?;
    File::create(path).with_context(|| format!("cannot write {}", path.display()))
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    create_parent(path)?;
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces `to` in one move: a running Godot that has mapped the old file keeps it.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    create_parent(to)?;
    let partial = to.with_added_extension("partial");
    fs::copy(from, &partial)
        .and_then(|_| fs::rename(&partial, to))
        .with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))
}

/// Copies a folder, but for what Godot and cargo have generated in it.
pub fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    let generated =
        |path: &Path| [".godot", "torus_life/bin", "target"].iter().any(|end| path.ends_with(end));
    for entry in WalkDir::new(from).into_iter().filter_entry(|entry| !generated(entry.path())) {
        let path = entry?.into_path();
        if path.is_file() {
            copy(&path, &to.join(path.strip_prefix(from)?))?;
        }
    }
    Ok(())
}

/// Tells Godot of the extension beforehand: a headless import that first meets one aborts at exit.
pub fn list_extension(project: &Path) -> Result<()> {
    let list = ".godot/extension_list.cfg";
    copy(&godot_project().join(list), &project.join(list))
}

/// Leaves an empty folder at `path`, whatever was there.
pub fn empty_folder(path: &Path) -> Result<()> {
    let context = || format!("cannot make an empty folder at {}", path.display());
    if path.exists() {
        fs::remove_dir_all(path).with_context(context)?;
    }
    fs::create_dir_all(path).with_context(context)
}

/// Every file below `folder`, in order of name. Links are left out.
pub fn below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect())
}

fn create_parent(path: &Path) -> Result<()> {
    let parent = path.parent().unwrap_or(path);
    fs::create_dir_all(parent).with_context(|| format!("cannot create {}", parent.display()))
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
            write(&folder.join("half"), "")?;
            bail!("interrupted")
        });
        assert!(interrupted.is_err());
        fill_once(&tool, |folder| write(&folder.join("whole"), "")).unwrap();
        fill_once(&tool, |_| bail!("installed twice")).unwrap();
        assert_eq!(below(&tool).unwrap(), [tool.join("ready"), tool.join("whole")]);
    }
}
