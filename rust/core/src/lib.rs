//! Conway's Game of Life and its relatives on finite grids.

pub mod analysis;
pub mod animation;
#[doc(hidden)]
pub mod backend;
mod cells;
mod engine;
mod formats;
mod geometry;
mod grid;
mod note;
mod pattern;
mod quote;
mod rule;
mod setup;
mod topology;

pub use cells::{Cells, CellsBuilder, Run};
pub use engine::{Engine, EngineError, Kernel};
pub use formats::{
    AtomicFile, FileType, Format, Loaded, ReadError, ReadErrorKind, ReadOptions, WriteError,
    apgcode, seed_from_bytes,
};
pub use geometry::{Orientation, Point, Rect, Size};
pub use grid::{Grid, GridError, Picture, Texel, Turnover};
pub use note::Note;
pub use pattern::Pattern;
pub use rule::{Neighbourhood, Rule, RuleError};
pub use setup::{Layout, Margin, Setup, SetupError};
pub use topology::{Axis, BoundedRule, Bounds, Topology, UnknownTopology};
