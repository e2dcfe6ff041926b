//! File operations whose errors name the file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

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

/// Copies a folder, but for what Godot and a build have put in it.
pub fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    const GENERATED: [&str; 5] = [
        ".godot",
        "target",
        "torus_life/bin",
        "torus_life/torus_life.gdextension",
        "torus_life/torus_life.gdextension.uid",
    ];
    let generated = |path: &Path| GENERATED.iter().any(|end| path.ends_with(end));
    for entry in WalkDir::new(from).into_iter().filter_entry(|entry| !generated(entry.path())) {
        let path = entry?.into_path();
        if path.is_file() {
            copy(&path, &to.join(path.strip_prefix(from)?))?;
        }
    }
    Ok(())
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
