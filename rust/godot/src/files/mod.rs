//! Reading and writing at Godot's paths, in a way that any thread can do, watch and cancel.

mod destination;
mod source;

use std::io;
use std::path::PathBuf;

pub use destination::Destination;
use godot::classes::ProjectSettings;
use godot::prelude::*;
pub use source::Source;
use torus_life_core::Progress;

pub fn system_path(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

fn unless_cancelled(progress: &Progress) -> io::Result<()> {
    if progress.is_cancelled() { Err(io::Error::other("cancelled")) } else { Ok(()) }
}
