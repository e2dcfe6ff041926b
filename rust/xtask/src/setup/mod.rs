//! Installs the tools that the commands need, other than Godot.

mod display;
mod packages;
mod python;

pub use display::Display;
pub use packages::{Need, require};
pub use python::gdtoolkit;

/// Golly's command line, which the tests and benchmarks compare us with.
pub const BGOLLY: Need = Need::program("bgolly", "golly");

/// The decoders, none of them ours, that read back the animations in the tests.
pub const DECODERS: [Need; 2] =
    [Need::program("identify", "imagemagick"), Need::program("apngdis", "apngdis")];
