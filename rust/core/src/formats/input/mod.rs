//! From a file's bytes to its content.

mod lines;
mod text;
mod utf16;

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

pub(super) use lines::Lines;
pub(super) use text::{Line, decode, strip_prefix_any_case};

use super::error::Cause;
use super::limits::{FREE_UNPACKED_BYTES, MAX_FILE_BYTES, MAX_UNPACK_RATIO, may_unpack};

pub(super) type Stream<'a> = Box<dyn Read + 'a>;

/// What a file holds once it is unpacked.
pub(super) enum Content<'a> {
    Png(Stream<'a>),
    /// In UTF-8, or in an encoding of one byte a character.
    Text(Stream<'a>),
}

pub(super) fn open<'a>(source: impl Read + 'a) -> io::Result<Content<'a>> {
    let (mut magic, mut stream) = peek(Box::new(Counted::new(source)))?;
    if magic.starts_with(b"\x1f\x8b") {
        let decoder = MultiGzDecoder::new(Counted::new(stream));
        (magic, stream) = peek(Box::new(Counted::new(Gunzip { decoder, unpacked: 0 })))?;
    }
    Ok(match magic[..] {
        [0x89, b'P', b'N', b'G'] => Content::Png(stream),
        [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0] => {
            Content::Text(Box::new(utf16::Transcoder::new(stream, u16::from_le_bytes)))
        }
        [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127] => {
            Content::Text(Box::new(utf16::Transcoder::new(stream, u16::from_be_bytes)))
        }
        _ => Content::Text(stream),
    })
}

/// The first four bytes, and a stream that still starts with them.
fn peek(mut stream: Stream<'_>) -> io::Result<(Vec<u8>, Stream<'_>)> {
    let mut magic = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut magic)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(stream))))
}

pub(super) fn check_file_size(bytes: u64) -> Result<(), Cause> {
    if bytes <= MAX_FILE_BYTES {
        return Ok(());
    }
    let limit = format!("{} GiB", MAX_FILE_BYTES >> 30);
    Err(Cause::too_large(format!("a file of at least {bytes} bytes"), limit))
}

/// Counts bytes, and holds them to the limit on a file.
struct Counted<R> {
    source: R,
    bytes: u64,
}

impl<R> Counted<R> {
    fn new(source: R) -> Self {
        Self { source, bytes: 0 }
    }
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.bytes += count as u64;
        check_file_size(self.bytes)?;
        Ok(count)
    }
}

/// Unpacks gzip, and stops a bomb as soon as it outgrows what has been read of it.
struct Gunzip<'a> {
    decoder: MultiGzDecoder<Counted<Stream<'a>>>,
    unpacked: u64,
}

impl Read for Gunzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use io::ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
        let count = self.decoder.read(buffer).map_err(|error| match error.kind() {
            InvalidData | InvalidInput | UnexpectedEof => {
                Cause::Damaged("gzip", error.to_string()).into()
            }
            _ => error,
        })?;
        self.unpacked += count as u64;
        let (packed, unpacked) = (self.decoder.get_ref().bytes, self.unpacked);
        if may_unpack(packed, unpacked) {
            return Ok(count);
        }
        let found = format!("{packed} bytes of gzip that unpack to {unpacked}");
        let free = FREE_UNPACKED_BYTES >> 20;
        let limit = format!("{free} MiB or {MAX_UNPACK_RATIO} times the packed size");
        Err(Cause::too_large(found, limit).into())
    }
}
