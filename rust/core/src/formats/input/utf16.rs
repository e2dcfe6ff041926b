//! UTF-16, as Notepad saves it, turned into UTF-8 on the way.

use std::io::{self, Cursor, Read};

pub(super) struct Transcoder<R> {
    source: R,
    unit: fn([u8; 2]) -> u16,
    /// The first half of a surrogate pair that the last chunk ended in.
    held: Option<u16>,
    ready: Cursor<String>,
}

impl<R: Read> Transcoder<R> {
    /// `unit` gives the byte order.
    pub fn new(source: R, unit: fn([u8; 2]) -> u16) -> Self {
        Self { source, unit, held: None, ready: Cursor::default() }
    }

    fn refill(&mut self) -> io::Result<()> {
        const CHUNK: usize = 1 << 16;
        let mut bytes = Vec::with_capacity(CHUNK);
        self.source.by_ref().take(CHUNK as u64).read_to_end(&mut bytes)?;
        let fresh = bytes.as_chunks().0.iter().map(|&pair| (self.unit)(pair));
        let mut units: Vec<u16> = self.held.take().into_iter().chain(fresh).collect();
        self.held = units.pop_if(|unit| bytes.len() == CHUNK && (0xd800..0xdc00).contains(unit));
        self.ready = Cursor::new(String::from_utf16_lossy(&units));
        Ok(())
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            self.refill()?;
        }
        self.ready.read(buffer)
    }
}
