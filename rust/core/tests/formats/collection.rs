//! Files from LifeWiki and Golly, which are not part of this repository, with bgolly's counts.

use std::path::{Path, PathBuf};

use torus_life_core::{Pattern, ReadErrorKind};

use crate::support::{as_people_save_it, grid_for, read, skip};

const REFUSED: [(&str, &str); 3] =
    [("gate-NOT.mcl", "WireWorld"), ("bosco.rle", "R5,C2"), ("ttetrominotlife.rle", "tlife")];

/// A file, with its cells at generations 0 and 100 where they are known.
struct Entry {
    path: PathBuf,
    counts: [Option<u64>; 2],
}

fn manifest() -> Vec<Entry> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/patterns");
    let Ok(table) = std::fs::read_to_string(folder.join("MANIFEST.tsv")) else {
        skip("there is no shared/patterns beside the repository");
        return Vec::new();
    };
    let entry = |line: &str| {
        let fields: Vec<&str> = line.split('\t').collect();
        Entry { path: folder.join(fields[0]), counts: [2, 3].map(|at| fields[at].parse().ok()) }
    };
    table.lines().skip(1).map(entry).collect()
}

#[test]
fn every_file_gives_its_counts_or_its_refusal() {
    for Entry { path, counts } in manifest() {
        if let Some((_, rule)) = REFUSED.iter().find(|(file, _)| path.ends_with(file)) {
            let error = Pattern::load(&path).unwrap_err();
            assert!(
                error.kind() == ReadErrorKind::Rule && error.to_string().contains(rule),
                "{error}"
            );
            continue;
        }
        let mut grid = grid_for(&Pattern::load(&path).unwrap().pattern, 100);
        for count in counts {
            assert!(count.is_none_or(|count| count == grid.population()), "{}", path.display());
            grid.step(100);
        }
    }
}

#[test]
fn every_file_gives_the_same_cells_however_it_was_saved() {
    for Entry { path, .. } in manifest() {
        let Ok(clean) = Pattern::load(&path).map(|loaded| loaded.pattern) else { continue };
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        for (how, bytes) in as_people_save_it(&text) {
            let other = read(bytes).pattern;
            let same = other.cells == clean.cells
                && (other.rule, other.bounds, other.position)
                    == (clean.rule, clean.bounds, clean.position);
            assert!(same, "{} with {how}", path.display());
        }
    }
}
