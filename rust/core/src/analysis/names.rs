//! The common names of well-known patterns. The table gives names only, never verdicts.
//!
//! Each line of `names.tsv` is a key, a tab and a name. The key of a still life, an oscillator or
//! a spaceship is its apgcode. The others are made in the same way, and apply only to Life:
//!
//! - `settles_` and the code of the first generation;
//! - `gun30_`, `puffer128_` or `rake20_`, by kind and period, and the code of the engine in its
//!   smallest phase, without what it has emitted.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("names.tsv").lines().filter_map(|line| line.split_once('\t')).collect()
});

pub(super) fn find(key: &str) -> Option<&'static str> {
    NAMES.get(key).copied()
}

pub(super) fn any_starts_with(prefix: &str) -> bool {
    NAMES.keys().any(|key| key.starts_with(prefix))
}
