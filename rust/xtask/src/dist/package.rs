//! The addon's zip, which unpacks into the root of any Godot project.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{build_name, licences};
use crate::files;
use crate::library::{self, Profile};
use crate::places::{self, ADDON};

/// Writes the zip into `folder`, and returns its path.
pub fn package(profile: Profile, folder: &Path) -> Result<PathBuf> {
    let scratch = tempfile::tempdir()?;
    let project = scratch.path().join("project");
    let addon = project.join(ADDON);
    files::copy_sources(&places::godot_project().join(ADDON), &addon)?;
    library::install(profile, &project)?;
    files::copy(&places::in_repository("LICENSE"), &addon.join("LICENSE"))?;
    let manual = files::read(&places::in_repository("docs/addon.md"))?;
    files::write(&addon.join("MANUAL.md"), without_links_to_pages(&manual))?;
    files::write(&addon.join(licences::FILE), licences::of_library()?)?;

    // Only the tests package a debug library, which is large and slow to compress.
    let method = if profile == Profile::Debug {
        CompressionMethod::Stored
    } else {
        CompressionMethod::Deflated
    };
    let archive = scratch.path().join("addon.zip");
    let mut zip = ZipWriter::new(files::create(&archive)?);
    for file in files::below(&addon)? {
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file_from_path(file.strip_prefix(&project)?, options)?;
        io::copy(&mut File::open(&file)?, &mut zip)?;
    }
    zip.finish()?;

    let destination = folder.join(format!("torus-life-addon-{}.zip", build_name()));
    files::copy(&archive, &destination)?;
    Ok(destination)
}

/// The zip holds one page of the manual, so a link to another becomes directions.
fn without_links_to_pages(markdown: &str) -> String {
    let mut pieces = markdown.split("](");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match (text.rfind('['), piece.split_once(')')) {
            (Some(bracket), Some((page, rest))) if page.contains(".md") => {
                text.remove(bracket);
                text += &format!(" (`docs/{page}` in the repository){rest}");
            }
            _ => text.extend(["](", piece]),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_links_within_the_page_are_kept() {
        assert_eq!(
            without_links_to_pages("[Grids](#grids) of `Array[int]`: see [the GPU](gpu.md)."),
            "[Grids](#grids) of `Array[int]`: see the GPU (`docs/gpu.md` in the repository)."
        );
    }
}
