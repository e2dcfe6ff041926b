//! Reading a pattern in whichever format it is.

mod coordinates;
mod detect;
mod draft;
mod macrocell;
mod mcell;
mod picture;
mod png;
mod quadtree;
mod rle;
mod run_lengths;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use self::draft::Draft;
use super::input::{self, Content, Lines};
use super::{Format, ReadError, apgcode};
use crate::{Note, Pattern, Rule};

/// A pattern, and what was learned in reading it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern.
    pub pattern: Pattern,
    /// The format that it was in.
    pub format: Format,
    /// What the user should be told.
    pub notes: Vec<Note>,
}

impl Pattern {
    /// Reads a pattern in any format, gzipped or not. The content tells which.
    ///
    /// ```
    /// use torus_life_core::{Format, Pattern};
    ///
    /// let loaded = Pattern::read("x = 3, y = 3\nbo$2bo$3o!".as_bytes())?;
    /// assert_eq!((loaded.format, loaded.pattern.cells.population()), (Format::Rle, 5));
    /// # Ok::<(), torus_life_core::ReadError>(())
    /// ```
    pub fn read(source: impl Read) -> Result<Loaded, ReadError> {
        ReadOptions::default().read(source)
    }

    /// Reads the file at `path`, as [`Pattern::read`] does.
    pub fn load(path: impl AsRef<Path>) -> Result<Loaded, ReadError> {
        ReadOptions::default().load(path)
    }
}

/// Ways to read a pattern other than as its file says.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Replaces the file's rule, which then need not be a supported one.
    pub rule: Option<Rule>,
    /// The length of what a reader holds, if known, so that too long a file is refused at once.
    pub expected_bytes: Option<u64>,
}

impl ReadOptions {
    /// As [`Pattern::read`], with these options.
    pub fn read(&self, source: impl Read) -> Result<Loaded, ReadError> {
        input::check_file_size(self.expected_bytes.unwrap_or(0))?;
        let mut draft = Draft::new(self.rule);
        let format = match input::open(source)? {
            Content::Png(stream) => png::read(stream, &mut draft).map(|()| Format::Png)?,
            Content::Text(stream) => read_text(&mut Lines::new(stream)?, &mut draft)?,
        };
        Ok(draft.finish(format))
    }

    /// As [`Pattern::load`], with these options.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded, ReadError> {
        let read = || {
            let file = File::open(&path)?;
            Self { expected_bytes: Some(file.metadata()?.len()), ..self.clone() }.read(file)
        };
        read().map_err(|error| error.in_file(&path))
    }
}

fn read_text(lines: &mut Lines, draft: &mut Draft) -> Result<Format, ReadError> {
    let (format, start) = detect::detect(lines)?;
    match format {
        Format::Rle => rle::read(lines, start, draft)?,
        Format::Plaintext | Format::Life105 => picture::read(lines, format, start, draft)?,
        Format::Life106 | Format::Jglf => coordinates::read(lines, format, draft)?,
        Format::Macrocell => macrocell::read(lines, start, draft)?,
        Format::MCell => mcell::read(lines, start, draft)?,
        Format::Apgcode => read_apgcode(lines, start, draft)?,
        Format::Png => unreachable!("a text is never taken for an image"),
    }
    // Gzip's checksum comes last.
    lines.skip_to(u64::MAX)?;
    Ok(format)
}

fn read_apgcode(lines: &mut Lines, start: u64, draft: &mut Draft) -> Result<(), ReadError> {
    lines.skip_to(start)?;
    while let Some(line) = lines.next_piece()? {
        if line.number == start {
            draft.pattern.cells = apgcode::decode_at(line.whole()?.text, line.place(0))?;
        } else if !line.text.is_empty() {
            draft.notes.push(Note::TextIgnored { line: line.number });
            break;
        }
    }
    Ok(())
}
