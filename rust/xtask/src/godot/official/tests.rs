//! Downloads from a server of the test's own.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::thread;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::files;

const ARCHIVE: &str = "Godot.zip";

fn archive() -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("godot", SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
    zip.write_all(b"#!/bin/sh\necho 4.6.3.stable.official\n").unwrap();
    zip.finish().unwrap().into_inner()
}

fn checksums(archive: &[u8]) -> Vec<u8> {
    format!("{:0128}  Old_{ARCHIVE}\n{:x}  {ARCHIVE}\n", 0, Sha512::digest(archive)).into_bytes()
}

/// Serves `release` on the loopback interface, and fetches [`ARCHIVE`] from it.
fn fetch_from(release: Vec<(&'static str, Vec<u8>)>, folder: &Path) -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for mut client in listener.incoming().map_while(Result::ok) {
            let lines = BufReader::new(&client).lines().map_while(Result::ok);
            let request: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
            let file =
                release.iter().find(|(name, _)| request[0].contains(&format!("/tag/{name} ")));
            let (status, body) =
                file.map_or(("404 Not Found", &[][..]), |(_, body)| ("200 OK", body));
            write!(client, "HTTP/1.0 {status}\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
            client.write_all(body).unwrap();
        }
    });
    fetch(&format!("http://{address}/tag"), ARCHIVE, folder)
}

#[test]
fn a_sound_download_is_unpacked_ready_to_run() {
    let folder = tempfile::tempdir().unwrap();
    let archive = archive();
    fetch_from(vec![(CHECKSUMS, checksums(&archive)), (ARCHIVE, archive)], folder.path()).unwrap();
    let program = folder.path().join("godot");
    assert_eq!(files::below(folder.path()).unwrap(), [program.as_path()]);
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&program.metadata().unwrap()) & 0o100, 0o100);
}

#[test]
fn an_unsound_download_is_refused_and_leaves_nothing() {
    let archive = archive();
    let sums = checksums(&archive);
    for (release, complaint) in [
        (vec![(CHECKSUMS, sums.clone()), (ARCHIVE, archive[1..].to_vec())], "not the published"),
        (vec![(CHECKSUMS, b"<html>".to_vec()), (ARCHIVE, archive.clone())], "does not list"),
        (vec![(ARCHIVE, archive)], "404"),
        (vec![(CHECKSUMS, sums)], ARCHIVE),
        (vec![(CHECKSUMS, checksums(b"text")), (ARCHIVE, b"text".to_vec())], "cannot unpack"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let error = format!("{:#}", fetch_from(release, folder.path()).unwrap_err());
        assert!(error.contains(complaint), "{error}");
        assert!(files::below(folder.path()).unwrap().is_empty());
    }
}

#[test]
fn each_desktop_has_its_archive_and_program() {
    let names = |os, architecture| {
        let (archive, program) = editor_files(os, architecture).unwrap();
        format!("{archive} {program}").replace(EDITOR_TAG, "X")
    };
    assert_eq!(names("linux", "aarch64"), "Godot_vX_linux.arm64.zip Godot_vX_linux.arm64");
    assert_eq!(names("windows", "x86_64"), "Godot_vX_win64.exe.zip Godot_vX_win64_console.exe");
    assert_eq!(
        names("macos", "aarch64"),
        "Godot_vX_macos.universal.zip Godot.app/Contents/MacOS/Godot"
    );
    assert!(editor_files("freebsd", "x86_64").is_err());
}
