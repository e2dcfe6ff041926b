//! Where the writers put their bytes: a buffer, then gzip if asked, then the caller's writer.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::formats::limits::{MAX_FILE_BYTES, may_unpack};

const PLAIN_CHUNK: usize = 1 << 16;
/// Each chunk of a gzipped file is a member of its own.
const GZIP_CHUNK: usize = 4 << 20;

/// Never writes a file that the limits on reading would refuse.
pub(super) struct Sink<'a> {
    /// Writers append to this directly, and call [`Sink::spill`] now and then.
    pub buffer: Vec<u8>,
    out: &'a mut dyn Write,
    gzip: bool,
    chunk: usize,
    unpacked: u64,
    packed: u64,
}

impl<'a> Sink<'a> {
    pub fn new(out: &'a mut dyn Write, gzip: bool) -> Self {
        let chunk = if gzip { GZIP_CHUNK } else { PLAIN_CHUNK };
        Self { buffer: Vec::new(), out, gzip, chunk, unpacked: 0, packed: 0 }
    }

    /// Passes the buffer on if it is full.
    #[inline]
    pub fn spill(&mut self) -> io::Result<()> {
        if self.buffer.len() >= self.chunk { self.pass_on() } else { Ok(()) }
    }

    /// Appends a number in decimal.
    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) {
        self.buffer.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.pass_on()?;
        self.out.flush()
    }

    #[cold]
    fn pass_on(&mut self) -> io::Result<()> {
        self.unpacked += self.buffer.len() as u64;
        if self.unpacked > MAX_FILE_BYTES {
            let message = format!("the file would pass the limit of {} GiB", MAX_FILE_BYTES >> 30);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        if self.gzip {
            // A huge, regular grid packs as well as a bomb does. A rare stored member keeps the
            // next one within the ratio that the reader allows.
            let is_safe = may_unpack(self.packed, self.unpacked + 2 * GZIP_CHUNK as u64);
            let level = if is_safe { Compression::new(4) } else { Compression::none() };
            let mut encoder = GzEncoder::new(Vec::new(), level);
            encoder.write_all(&self.buffer)?;
            let member = encoder.finish()?;
            self.packed += member.len() as u64;
            self.out.write_all(&member)?;
        } else {
            self.out.write_all(&self.buffer)?;
        }
        self.buffer.clear();
        Ok(())
    }
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.extend_from_slice(bytes);
        self.spill().map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
