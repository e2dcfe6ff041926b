//! Any bytes as a file. What is read must also find a grid or a refusal, and survive being saved.

#![no_main]

use libfuzzer_sys::fuzz_target;
use torus_life_core::{Format, Pattern, Setup};

fuzz_target!(|file: &[u8]| {
    let pattern = match Pattern::read(file) {
        Ok(loaded) => loaded.pattern,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    let _ = Setup::default().plan(&pattern);
    for format in [Format::Rle, Format::Macrocell] {
        let mut saved = Vec::new();
        if pattern.write_to(&mut saved, format.into()).is_ok() {
            let again = Pattern::read(&saved[..]).expect("we can read what we write").pattern;
            assert_eq!(again.cells.trimmed(), pattern.cells.trimmed());
            assert_eq!(again.rule, Some(pattern.rule.unwrap_or_default()));
            assert_eq!((again.bounds, again.generation), (pattern.bounds, pattern.generation));
        }
    }
});
