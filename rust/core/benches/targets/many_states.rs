//! Larger than Life and rule tables beside bgolly.

use std::process::Command;

use torus_life_core::{CellsBuilder, Engine, Grid, Point, Rule, Size, Topology};

use crate::bgolly::{self, Run};
use crate::memory::command_line;
use crate::plane::{best_cost, patterns};
use crate::table::{figure, verdict};
use crate::timing::{seconds_of, shortest};

const SIZE: Size = Size::new(1024, 1024);

/// A name, a rule or the name of one of Golly's files, the generations and the target.
const SOUPS: [(&str, &str, u64, f64); 7] = [
    ("Larger than Life, a square of range 5", "R5,C0,M1,S34..58,B34..45,NM", 100, 20.0),
    ("Larger than Life, a square of range 50", "R50,C0,M1,S5101..10201,B5101..10200,NM", 20, 20.0),
    ("Larger than Life, a circle of range 5", "R5,C0,M1,S27..47,B27..36,NC", 100, 50.0),
    ("Larger than Life, a circle of range 20", "R20,C0,M1,S657..1313,B657..1312,NC", 20, 50.0),
    ("A table run as a circuit, WireWorld", "WireWorld", 100, 20.0),
    ("A table run as logic, LifeHistory", "LifeHistory", 100, 20.0),
    ("A table that is looked up, Evoloop", "Evoloop", 100, 20.0),
];

pub fn print(wanted: &dyn Fn(&str) -> bool) {
    let mut rows = Vec::new();
    for (name, rule, generations, target) in SOUPS.into_iter().filter(|it| wanted(it.0)) {
        rows.push((
            format!("{name}, {generations} generations"),
            race_soup(rule, generations),
            target,
        ));
    }
    let primes = "A table under HashLife, `primes.mc`, 2^21 generations";
    rows.extend(wanted(primes).then(|| (primes.into(), race_primes(), 1.5)));
    if !rows.is_empty() {
        println!(
            "\n| Work | Seconds | bgolly's | Ratio | Target | Met |\n|---|--:|--:|--:|--:|---|"
        );
    }
    for (name, seconds, target) in rows {
        let ([ours, theirs], ratio) =
            (seconds.map_or([None; 2], |it| it.map(Some)), seconds.map(|it| it[1] / it[0]));
        let figures = [ours, theirs, ratio].map(figure).join(" | ");
        let met = verdict(ratio.map(|ratio| ratio >= target));
        println!("| {name} | {figures} | {target} | {met} |");
    }
}

/// Ours and bgolly's seconds on a torus, in which each cell is in any state with an even chance.
fn race_soup(rule: &str, generations: u64) -> Option<[f64; 2]> {
    let file = patterns().join(format!("../Rules/{rule}.rule"));
    let (rule, folder) =
        (Rule::load(file).or_else(|_| rule.parse()).ok()?, tempfile::tempdir().ok()?);
    let mut soup = Grid::new(&Engine::new(None, None).ok()?, SIZE, rule, Topology::Torus).ok()?;
    let mut cells = CellsBuilder::default();
    for (y, x) in (0..SIZE.height).flat_map(|y| (0..SIZE.width).map(move |x| (y, x))) {
        let number = xxhash_rust::xxh3::xxh3_64(&(y * SIZE.width + x).to_le_bytes());
        let state = (number % u64::from(rule.states())) as u8;
        if state > 0 {
            cells.set(x, y, state);
        }
    }
    soup.stamp(&cells.build(SIZE), Point::default());
    let ours = shortest(|| {
        let mut grid = soup.try_clone().ok()?;
        let seconds = seconds_of(|| grid.step(generations));
        // A soup that has died would be passed over.
        (grid.population() > 0).then_some(seconds)
    })?;

    let path = folder.path().join("start.rle");
    soup.save(&path, None).ok()?;
    let algorithm = match rule.rule_file() {
        Some(text) => {
            std::fs::write(folder.path().join(format!("{rule}.rule")), text).ok()?;
            "RuleLoader"
        }
        None => "Larger than Life",
    };
    Some([ours, bgolly::seconds(Run { algorithm, path: &path, generations })?])
}

/// Both command lines, from start to exit.
fn race_primes() -> Option<[f64; 2]> {
    let folder = patterns();
    let (path, generations) = (&folder.join("WireWorld/primes.mc"), (1 << 21).to_string());
    let (mut ours, mut theirs) = (Command::new(command_line()?), Command::new("bgolly"));
    ours.arg("run").arg(path).args(["--memory", "4000M", "--generations", &generations]);
    theirs.args([
        "-q",
        "-q",
        "-a",
        "RuleLoader",
        "-M",
        "4000",
        "-m",
        &generations,
        "-i",
        &generations,
    ]);
    theirs.arg("-s").arg(folder.join("../Rules/")).arg(path);
    Some([best_cost(&mut ours, 3, 60.0)?.seconds, best_cost(&mut theirs, 2, 60.0)?.seconds])
}
