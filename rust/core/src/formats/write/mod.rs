//! Writing a pattern or a grid, as a stream of runs, in any format that we write.

mod macrocell;
pub(crate) mod png;
mod rle;
mod sheet;
mod sink;
mod text;

use std::io::Write;
use std::path::Path;

use self::sheet::Sheet;
use self::sink::Sink;
use super::{AtomicFile, FileType, Format, WriteError};
use crate::{Grid, Note, Pattern, Rect, Run};

impl Pattern {
    /// Writes the pattern, and says what the format had to drop. `out` needs no buffer.
    ///
    /// ```
    /// use torus_life_core::{Format, Pattern};
    ///
    /// let mut rle = Vec::new();
    /// Pattern::read(".O\n..O\nOOO".as_bytes())?.pattern.write_to(&mut rle, Format::Rle.into())?;
    /// assert_eq!(rle, b"x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_to(
        &self,
        mut out: impl Write,
        file_type: FileType,
    ) -> Result<Vec<Note>, WriteError> {
        write(&Sheet::of_pattern(self), self.cells.runs(), &mut out, file_type)
    }

    /// Writes the pattern to a file, whole or not at all, in the format that its extension names.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<Note>, WriteError> {
        save(path.as_ref(), |file, file_type| self.write_to(file, file_type))
    }
}

impl Grid {
    /// Writes the cells with their position, generation, rule, size and edges, as far as the format
    /// holds them, and says what it dropped. The name, author and comments come from `credits`.
    ///
    /// The cells are not copied. A PNG shows the whole grid, and plaintext the box of its cells.
    pub fn write_to(
        &self,
        mut out: impl Write,
        file_type: FileType,
        credits: Option<&Pattern>,
    ) -> Result<Vec<Note>, WriteError> {
        let rect = match file_type.format {
            Format::Png => self.size().into(),
            _ => self
                .used_rect()
                .unwrap_or(Rect { top_left: self.size().centre(), ..Rect::default() }),
        };
        let (left, top) = (rect.top_left.x as u32, rect.top_left.y as u32);
        let runs = self.runs().map(|run| Run { x: run.x - left, y: run.y - top, ..run });
        write(&Sheet::of_grid(self, rect, credits), runs, &mut out, file_type)
    }

    /// Writes the grid to a file, whole or not at all, in the format that its extension names.
    pub fn save(
        &self,
        path: impl AsRef<Path>,
        credits: Option<&Pattern>,
    ) -> Result<Vec<Note>, WriteError> {
        save(path.as_ref(), |file, file_type| self.write_to(file, file_type, credits))
    }
}

fn save(
    path: &Path,
    write: impl FnOnce(&mut AtomicFile, FileType) -> Result<Vec<Note>, WriteError>,
) -> Result<Vec<Note>, WriteError> {
    let file_type = FileType::from_path(path)?;
    let attempt = || {
        let mut file = AtomicFile::create(path)?;
        let notes = write(&mut file, file_type)?;
        file.commit()?;
        Ok(notes)
    };
    attempt().map_err(|error| match error {
        WriteError::Io(error) => WriteError::File { path: path.into(), error },
        other => other,
    })
}

/// `runs` are in reading order, and counted from the corner of the sheet.
fn write(
    sheet: &Sheet,
    runs: impl Iterator<Item = Run>,
    out: &mut dyn Write,
    FileType { format, gzip }: FileType,
) -> Result<Vec<Note>, WriteError> {
    sheet.check_credits()?;
    let mut sink = Sink::new(out, gzip);
    let mut has_dying_cells = false;
    if matches!(format, Format::Rle | Format::Macrocell) {
        let write = if format == Format::Rle { rle::write } else { macrocell::write };
        write(sheet, runs, &mut sink)?;
    } else {
        let live = runs.filter(|run| {
            has_dying_cells |= run.state != 1;
            run.state == 1
        });
        match format {
            Format::Plaintext => text::write_plaintext(sheet, live, &mut sink)?,
            Format::Life106 => text::write_life_106(sheet, live, &mut sink)?,
            Format::Png => png::write(sheet, live, &mut sink)?,
            _ => return Err(WriteError::ReadOnlyFormat(format)),
        }
    }
    sink.finish()?;
    Ok(sheet.dropped(format, has_dying_cells).into_iter().collect())
}
