//! Any text as a rule, an apgcode or a name. What is read must read the same from our own spelling.

#![no_main]

use libfuzzer_sys::fuzz_target;
use torus_life_core::{BoundedRule, FileType, Topology, apgcode};

fuzz_target!(|text: &str| {
    match text.parse::<BoundedRule>() {
        Ok(rule) => assert_eq!(rule.to_string().parse(), Ok(rule)),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
    if let Ok(cells) = apgcode::decode(text) {
        let again = apgcode::decode(&format!("xs0_{}", apgcode::encode(&cells)));
        assert_eq!(again.expect("we can read what we write"), cells.trimmed());
    }
    let _ = (text.parse::<Topology>(), text.parse::<FileType>(), FileType::from_path(text));
});
