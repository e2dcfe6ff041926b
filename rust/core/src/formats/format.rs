//! The formats and their names.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::WriteError;

/// A format of pattern files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoded, with Golly's extensions.
    #[default]
    Rle,
    /// Rows of `.` and `O`.
    Plaintext,
    /// Blocks of `.` and `*`. Read only.
    Life105,
    /// One `x y` a line.
    Life106,
    /// Golly's quadtree.
    Macrocell,
    /// Mirek's Cellebration. Read only.
    MCell,
    /// One `row:column;` a line. Read only.
    Jglf,
    /// One object's [code](crate::apgcode). Read only.
    Apgcode,
    /// An image in which bright pixels are alive.
    Png,
}

impl Format {
    /// The name for programs, such as `rle` or `life-1.06`.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// The name for people, such as `RLE` or `Life 1.06`.
    pub(crate) fn title(self) -> &'static str {
        self.names().1
    }

    /// Whether patterns can be written in this format.
    fn is_writable(self) -> bool {
        !matches!(self, Self::Life105 | Self::MCell | Self::Jglf | Self::Apgcode)
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Rle => ("rle", "RLE"),
            Self::Plaintext => ("plaintext", "Plaintext"),
            Self::Life105 => ("life-1.05", "Life 1.05"),
            Self::Life106 => ("life-1.06", "Life 1.06"),
            Self::Macrocell => ("macrocell", "Macrocell"),
            Self::MCell => ("mcell", "MCell"),
            Self::Jglf => ("jglf", "JGLF"),
            Self::Apgcode => ("apgcode", "An apgcode"),
            Self::Png => ("png", "PNG"),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How to write a file: its format, and whether to gzip it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FileType {
    /// The format.
    pub format: Format,
    /// Whether the file is gzipped.
    pub gzip: bool,
}

impl FileType {
    /// The type that a file's extension names, such as `.rle` or `.mc.gz`.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, WriteError> {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let stem = name.strip_suffix(".gz").unwrap_or(&name);
        let extension = stem.rfind('.').map_or("", |dot| &name[dot + 1..]);
        extension.parse().map_err(|error| match error {
            WriteError::UnknownFormat(_) => WriteError::UnknownFormat(path.display().to_string()),
            other => other,
        })
    }
}

impl From<Format> for FileType {
    fn from(format: Format) -> Self {
        Self { format, gzip: false }
    }
}

/// Reads the name or the extension of a format that can be written, with or without `.gz`.
impl FromStr for FileType {
    type Err = WriteError;

    fn from_str(text: &str) -> Result<Self, WriteError> {
        let name = text.to_ascii_lowercase().replace(['.', '-', '_', ' '], "");
        let format = match name.strip_suffix("gz").unwrap_or(&name) {
            "rle" => Format::Rle,
            "cells" | "plaintext" | "txt" => Format::Plaintext,
            "lif" | "life" | "life106" => Format::Life106,
            "mc" | "macrocell" => Format::Macrocell,
            "png" => Format::Png,
            "life105" => Format::Life105,
            "mcl" | "mcell" => Format::MCell,
            "jglf" => Format::Jglf,
            "apgcode" => Format::Apgcode,
            _ => return Err(WriteError::UnknownFormat(text.into())),
        };
        if !format.is_writable() {
            return Err(WriteError::ReadOnlyFormat(format));
        }
        Ok(Self { format, gzip: name.ends_with("gz") })
    }
}
