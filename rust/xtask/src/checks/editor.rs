//! What a Godot developer meets who opens a fresh copy of the project.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::files;
use crate::godot::output::{Echo, Tally, run_cleanly, warnings};
use crate::godot::{Godot, TIME_LIMIT};
use crate::library::{self, Profile};
use crate::places;
use crate::process::Run;

pub fn check(godot: &Godot) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let project = scratch.path();
    files::copy_sources(&places::godot_project(), project)?;
    files::list_extension(project)?;
    check_unbuilt(godot, project)?;

    library::install(Profile::Debug, project)?;
    add_plugin(project)?;
    let mut editor = godot.in_project(project);
    let lines = run_cleanly(editor.args(["--headless", "--editor"]), TIME_LIMIT, Echo::OnFailure)?;
    ensure!(warnings(&lines).is_empty(), "the editor warned: {:#?}", warnings(&lines));
    println!("{} checks passed in the editor", Tally::find(&lines)?.passed);
    Ok(())
}

fn add_plugin(project: &Path) -> Result<()> {
    let plugin = project.join("addons/check");
    for file in ["check_editor.gd", "runner/tally.gd"] {
        files::copy(&places::in_repository("tests/godot").join(file), &plugin.join(file))?;
    }
    let blanks = ["name", "description", "author", "version"].map(|key| format!("{key}=\"\"\n"));
    let manifest = format!("[plugin]\nscript=\"check_editor.gd\"\n{}", blanks.concat());
    files::write(&plugin.join("plugin.cfg"), manifest)?;
    let settings = project.join("project.godot");
    let enabling = "[editor_plugins]\nenabled=PackedStringArray(\"res://addons/check/plugin.cfg\")";
    files::write(&settings, files::read(&settings)? + enabling)
}

/// Godot cannot help reporting the missing library, but no scene or script may add to that.
fn check_unbuilt(godot: &Godot, project: &Path) -> Result<()> {
    let mut output = String::new();
    godot
        .in_project(project)
        .args(["--headless", "--quit-after", "3"])
        .watch(TIME_LIMIT, |line| output.extend([line, "\n"]))?;
    ensure!(
        output.contains("cargo xtask play") && !output.contains("SCRIPT ERROR"),
        "without its library, the project must only say what to run:\n{output}"
    );
    Ok(())
}
