//! Pattern files. Everything streams: no file is held in memory, and no grid is copied.
//!
//! - `input` undoes gzip and text encodings, and cuts text into lines.
//! - `read` tells the format by the content, and has one reader for each.
//! - `write` has one writer for each format, fed by a pattern or a grid.

pub mod apgcode;
mod atomic;
mod collector;
mod error;
mod format;
mod input;
mod limits;
mod read;
mod seed;
pub(crate) mod write;

pub use atomic::AtomicFile;
pub use error::{ReadError, ReadErrorKind, WriteError};
pub use format::{FileType, Format};
pub use read::{Loaded, ReadOptions};
pub use seed::seed_from_bytes;

/// Starts the comment that names edges which Golly lacks, after a `:P` suffix. The number is the
/// version of this comment.
const EDGES_COMMENT: &str = "Torus Life v1 edges=";
