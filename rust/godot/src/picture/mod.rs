//! From cells to textures. What a picture costs depends on its window, never on the grid.

mod canvas;
mod paint;
mod window;

pub use canvas::{Canvas, Order, Painting};
pub use paint::{FAINTEST, Style, paint, pixel};
pub use window::{Sight, Window};
