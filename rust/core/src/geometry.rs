//! Sizes, points and rectangles of cells. The y axis runs down.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A width and a height in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Size {
    /// A size of `width` columns and `height` rows.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of cells.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// The cell of a grid of this size that pattern files call (0, 0).
    pub const fn centre(self) -> Point {
        Point::new((self.width / 2) as i64, (self.height / 2) as i64)
    }

    /// Whether `point` is a cell of a grid of this size.
    pub const fn contains(self, point: Point) -> bool {
        point.x >= 0 && point.y >= 0 && point.x < self.width as i64 && point.y < self.height as i64
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.width, self.height)
    }
}

/// The position of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// Its first cell.
    pub top_left: Point,
    /// Its width and height.
    pub size: Size,
}

impl Rect {
    /// The `width` by `height` rectangle whose top-left cell is (`x`, `y`).
    pub const fn new(x: i64, y: i64, width: u32, height: u32) -> Self {
        Self { top_left: Point::new(x, y), size: Size::new(width, height) }
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self { top_left: Point::default(), size }
    }
}

/// One of the eight ways to turn and mirror a pattern. Turns are clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// Unchanged.
    #[default]
    Identity,
    /// A quarter turn: east becomes south.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// Three quarter turns: east becomes north.
    Rotate270,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
    /// Mirrored in the diagonal through the top-left corner.
    Transpose,
    /// Mirrored in the diagonal through the top-right corner.
    AntiTranspose,
}

impl Orientation {
    /// All eight, in the order of declaration.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Where `offset` goes when the plane is turned or mirrored about (0, 0).
    pub const fn apply(self, offset: Point) -> Point {
        let Point { x, y } = offset;
        match self {
            Self::Identity => Point::new(x, y),
            Self::Rotate90 => Point::new(-y, x),
            Self::Rotate180 => Point::new(-x, -y),
            Self::Rotate270 => Point::new(y, -x),
            Self::FlipX => Point::new(-x, y),
            Self::FlipY => Point::new(x, -y),
            Self::Transpose => Point::new(y, x),
            Self::AntiTranspose => Point::new(-y, -x),
        }
    }
}
