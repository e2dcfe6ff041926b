//! Conway's Game of Life and its relatives on finite grids.

#[doc(hidden)]
pub mod backend;
mod cells;
mod engine;
mod geometry;
mod grid;
mod rule;
mod topology;

pub use cells::{Cells, CellsBuilder, Run};
pub use engine::{Engine, EngineError, Kernel};
pub use geometry::{Orientation, Point, Rect, Size};
pub use grid::{Grid, GridError, Picture, Texel, Turnover};
pub use rule::{Neighbourhood, Rule};
pub use topology::{Axis, Topology};
