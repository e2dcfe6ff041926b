//! Reading and writing at Godot's paths, in a way that any thread can do, watch and cancel.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use godot::classes::{FileAccess, ProjectSettings, ResourceLoader};
use godot::global::Error;
use godot::prelude::*;
use torus_life_core::{AtomicFile, FileType, Note, Pattern, WriteError, seed_from_bytes};

use crate::failure::{Failure, Notes, notes};
use crate::pattern::LifePattern;

/// How far a transfer has come, and whether it should stop.
#[derive(Default)]
pub struct Meter {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl Meter {
    pub fn fraction(&self) -> Option<f64> {
        let total = self.total.load(Relaxed);
        (total > 0).then(|| (self.done.load(Relaxed) as f64 / total as f64).min(1.0))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    fn count(&self, transfer: impl FnOnce() -> io::Result<usize>) -> io::Result<usize> {
        if self.is_cancelled() {
            return Err(io::Error::other("cancelled"));
        }
        transfer().inspect(|&bytes| _ = self.done.fetch_add(bytes as u64, Relaxed))
    }
}

struct Metered<'a, T>(T, &'a Meter);

impl<T: Read> Read for Metered<'_, T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.count(|| self.0.read(buffer))
    }
}

impl<T: Write> Write for Metered<'_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.count(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A file to be read.
pub struct Source {
    pub name: String,
    content: Content,
}

enum Content {
    OnDisk(PathBuf),
    /// A file inside an exported build's pack.
    Packed(Vec<u8>),
    /// An exported build holds a pattern file only as the resource that it was imported to.
    Imported(Arc<Pattern>),
}

impl Source {
    pub fn new(path: &GString) -> Self {
        let on_disk = system_path(path);
        let content = if !path.begins_with("res://") || on_disk.is_absolute() && on_disk.exists() {
            Content::OnDisk(on_disk)
        } else if FileAccess::file_exists(path) {
            Content::Packed(FileAccess::get_file_as_bytes(path).to_vec())
        } else if ResourceLoader::singleton().exists(path)
            && let Ok(imported) = try_load::<LifePattern>(path)
        {
            Content::Imported(imported.bind().pattern().clone())
        } else {
            Content::OnDisk(on_disk)
        };
        Self { name: path.to_string(), content }
    }

    pub fn read_pattern(&self, meter: &Meter) -> Result<(Arc<Pattern>, Notes), Failure> {
        if let Content::Imported(pattern) = &self.content {
            return Ok((pattern.clone(), Notes::new()));
        }
        let loaded = Pattern::read(self.open(meter)?).map_err(|error| error.in_file(&self.name))?;
        Ok((Arc::new(loaded.pattern), notes(&loaded.notes)))
    }

    pub fn read_seed(&self, meter: &Meter) -> Result<u64, Failure> {
        seed_from_bytes(self.open(meter)?).map_err(|error| Failure::from(error).in_file(&self.name))
    }

    fn open<'a>(&'a self, meter: &'a Meter) -> Result<impl Read + 'a, Failure> {
        let open = || -> io::Result<(Box<dyn Read + 'a>, u64)> {
            match &self.content {
                Content::OnDisk(path) => match path.metadata()? {
                    facts if facts.is_file() => Ok((Box::new(File::open(path)?), facts.len())),
                    // A pipe or a device may never end.
                    _ => Err(io::Error::other("this is a folder or a device, not a file")),
                },
                Content::Packed(bytes) => Ok((Box::new(Cursor::new(bytes)), bytes.len() as u64)),
                Content::Imported(_) => {
                    Err(io::Error::other("only the imported pattern was exported, not the file"))
                }
            }
        };
        let (reader, length) = open().map_err(|error| Failure::from(error).in_file(&self.name))?;
        meter.total.store(length, Relaxed);
        Ok(Metered(reader, meter))
    }
}

/// A file to be written.
pub struct Destination {
    name: String,
    path: PathBuf,
}

impl Destination {
    pub fn new(path: &GString) -> Self {
        Self { name: path.to_string(), path: system_path(path) }
    }

    /// Writes the file whole or not at all, in the format of its extension.
    pub fn write(
        &self,
        meter: &Meter,
        write: impl FnOnce(&mut dyn Write, FileType) -> Result<Vec<Note>, WriteError>,
    ) -> Result<Notes, Failure> {
        let file_type = FileType::from_path(&self.name)?;
        let attempt = || -> Result<Notes, WriteError> {
            let mut file = Metered(AtomicFile::create(&self.path)?, meter);
            let dropped = write(&mut file, file_type)?;
            file.0.commit()?;
            Ok(notes(&dropped))
        };
        attempt()
            .map_err(|error| Failure::new(Error::ERR_FILE_CANT_WRITE, error).in_file(&self.name))
    }
}

pub fn system_path(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}
