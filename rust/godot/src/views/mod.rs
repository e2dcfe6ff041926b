//! The two views. Each says what it can see, and its grid keeps a picture of that in its material.

mod flat;
mod link;
mod screen;
mod surface;
mod torus;
mod torus_sight;
mod uniforms;

pub use screen::{Look, Screen, WHOLE_TEXELS};
pub use uniforms::Uniforms;
