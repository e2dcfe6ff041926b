//! LifeWiki's files and the answers published with them.

use std::io::Write;
use std::path::Path;

use torus_life_core::analysis::{Kind, Verdict, World, find_predecessor};

use crate::*;

/// The files are not ours to ship, so their tests are skipped where they are absent.
fn load(name: &str) -> Option<Cells> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/patterns/lifewiki-2021");
    if !folder.is_dir() {
        // The harness hides what a passing test prints with `eprintln!`.
        _ = writeln!(std::io::stderr(), "skipped: {} is absent", folder.display());
        return None;
    }
    Some(Pattern::load(folder.join(format!("{name}.rle"))).unwrap().pattern.cells)
}

#[test]
fn periods_and_speeds() {
    use Kind::*;
    for (name, kind, period, far, near) in [
        ("blinker", Oscillator, 2, 0, 0),
        ("toad", Oscillator, 2, 0, 0),
        ("beacon", Oscillator, 2, 0, 0),
        ("pulsar", Oscillator, 3, 0, 0),
        ("figureeight", Oscillator, 8, 0, 0),
        ("koksgalaxy", Oscillator, 8, 0, 0),
        ("pentadecathlon", Oscillator, 15, 0, 0),
        ("queenbeeshuttle", Oscillator, 30, 0, 0),
        ("twinbeesshuttle", Oscillator, 46, 0, 0),
        ("glider", Spaceship, 4, 1, 1),
        ("crab", Spaceship, 4, 1, 1),
        ("lwss", Spaceship, 4, 2, 0),
        ("mwss", Spaceship, 4, 2, 0),
        ("hwss", Spaceship, 4, 2, 0),
        ("loafer", Spaceship, 7, 1, 0),
        ("weekender", Spaceship, 7, 2, 0),
        ("copperhead", Spaceship, 10, 1, 0),
        ("sirrobin", Spaceship, 6, 2, 1),
        ("gosperglidergun", Gun, 30, 0, 0),
        ("simkinglidergun", Gun, 120, 0, 0),
        ("p46gun", Gun, 46, 0, 0),
        ("trueperiod22gun", Gun, 22, 0, 0),
        ("period20glidergun", Gun, 20, 0, 0),
        ("puffer1", Puffer, 128, 64, 0),
        ("blocklayingswitchengine", Puffer, 288, 24, 24),
        ("spacerake", Rake, 20, 10, 0),
    ] {
        let Some(cells) = load(name) else { return };
        let found = identity(&cells, Rule::life());
        let motion = found.motion.unwrap_or_else(|| panic!("{name}: {found}"));
        let (x, y) = (motion.shift.x.abs(), motion.shift.y.abs());
        assert_eq!(
            (found.kind, motion.period, x.max(y), x.min(y)),
            (kind, period, far, near),
            "{name}"
        );
        assert!(found.name.is_some(), "{name}");
    }
}

#[test]
fn lifespans() {
    for (name, lifespan, population) in [
        ("rpentomino", 1103, 116),
        ("acorn", 5206, 633),
        ("diehard", 130, 0),
        ("bheptomino", 148, 28),
        ("piheptomino", 173, 55),
        ("herschel", 128, 24),
        ("thunderbird", 243, 46),
        ("rabbits", 17331, 1744),
        ("bunnies", 17332, 1744),
        ("lidka", 29055, 1625),
        ("blom", 23314, 2740),
        ("edna", 31192, 3600),
        ("52513m", 52513, 5052),
    ] {
        let Some(cells) = load(name) else { return };
        let found = identity(&cells, Rule::life());
        assert_eq!(
            (found.lifespan, found.final_population),
            (Some(lifespan), Some(population)),
            "{name}"
        );
    }
}

#[test]
fn a_parent_may_lie_far_outside_the_box() {
    // It has none within three cells of its box.
    let Some(cells) = load("grandfatherproblemsolved") else { return };
    let found =
        find_predecessor(&cells, Rule::life(), World::Plane, patient(), &Progress::default());
    let Ok(Verdict::HasPredecessor(parent)) = found else { panic!("{found:?}") };
    assert_eq!(evolved(&parent.cells, Rule::life(), 1), cells.trimmed());
}
