//! Any file as the seed of a soup.

use std::io::{self, BufReader, Read};

use xxhash_rust::xxh3::Xxh3Default;

/// A seed for a random fill: the 64-bit XXH3 hash of all the bytes, taken as a stream.
///
/// The same bytes give the same seed on every machine and in every release.
pub fn seed_from_bytes(bytes: impl Read) -> io::Result<u64> {
    let mut hasher = Xxh3Default::new();
    io::copy(&mut BufReader::with_capacity(1 << 16, bytes), &mut hasher)?;
    Ok(hasher.digest())
}
