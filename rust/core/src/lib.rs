//! Conway's Game of Life and its relatives on finite grids.

mod cells;
mod geometry;
mod rule;
mod topology;

pub use cells::{Cells, CellsBuilder, Run};
pub use geometry::{Orientation, Point, Rect, Size};
pub use rule::{Neighbourhood, Rule};
pub use topology::{Axis, Topology};
