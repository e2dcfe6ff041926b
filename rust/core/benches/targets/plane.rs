//! The unbounded plane beside bgolly's two algorithms.
//!
//! Files are run by both command lines, and timed from start to exit.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use torus_life_core::{Algorithm, Engine, Grid, Rect, Rule};

use crate::memory::{command_line, high_water_kibibytes};
use crate::timing::shortest_in_turn;
use crate::work::Work;

/// Each file of Golly's `Patterns/HashLife`, and the power of two from which to look for a run that
/// takes bgolly a second. No run of `wolfram22.mc` does.
const FILES: [(&str, u32); 25] = [
    ("broken-lines.mc", 21),
    ("catacryst.mc", 26),
    ("demonoid-c512-hashlife-friendly.mc.gz", 16),
    ("gotts-dots.mc", 24),
    ("hashlife-oddity1.mc", 13),
    ("hashlife-oddity2.mc", 13),
    ("hexadecimal.mc.gz", 15),
    ("jagged.mc", 21),
    ("jagged2.mc", 18),
    ("linear-propagator-p237228340.mc.gz", 22),
    ("loafer-gun-p8388608-linear.mc.gz", 17),
    ("logarithmic-width.mc", 25),
    ("metacatacryst.mc", 28),
    ("metapixel-galaxy.mc.gz", 20),
    ("metapixel-p216-gun.mc.gz", 16),
    ("metapixel-parity64.mc.gz", 19),
    ("mosquito5.mc", 14),
    ("nick-gotts-1.mc", 19),
    ("nick-gotts-2.mc", 22),
    ("puzzle.mc", 13),
    ("ruler.mc", 38),
    ("totalperiodic.mc", 19),
    ("triple-Snark-wick-extruder.rle.gz", 13),
    ("unlimited-novelty.mc", 15),
    ("wedge-grow.mc", 26),
];

/// By Andrzej Okrasinski and David Bell, and by Dylan Chen.
const METHUSELAHS: [(&str, &str); 2] = [
    ("Lidka", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"),
    (
        "52513m",
        "3o2b2obob2ob3o$2obob3o4bobo$bo2bo2bobob3obo$2bo2b2o3bo2bo$2bo5bobo3b2o$o4b2o3b3obo$\
         3b2o2bo2bobo2bo$2b4obo2bob2o$2ob2o2b2o5b2o$ob4obo4b3o$o3b4o2b3o$b10o2b3o$2o3bob3obob3o$\
         b2ob6o3bobo$obo5b4obo$3obobob2o5bo!",
    ),
];

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    mebibytes: f64,
}

/// One piece of work: their seconds, and ours by the stencil, HashLife and `auto`. The stencil has
/// none where it was stopped for being far behind.
struct Race {
    theirs: f64,
    stencil: Option<f64>,
    hashlife: f64,
    auto: f64,
}

impl Race {
    fn auto_against_better(&self) -> f64 {
        self.auto / self.stencil.map_or(self.hashlife, |stencil| stencil.min(self.hashlife))
    }

    fn columns(&self) -> String {
        let Self { theirs, hashlife, auto, .. } = self;
        let stencil = self.stencil.map_or("slower".into(), |seconds| format!("{seconds:.3}"));
        format!("{theirs:.3} | {hashlife:.3} | {stencil} | {auto:.3}")
    }
}

/// Measures the rows whose names, each after the word "plane", are `wanted`.
pub fn print(wanted: &dyn Fn(&str) -> bool, with_bgolly: bool) {
    let wanted = |name: &str| wanted(&format!("plane {name}"));
    let (mut races, mut targets) = (Vec::new(), Vec::new());
    let mut add_race = |name: &str, race: Race, memory: String| {
        if races.is_empty() {
            println!(
                "\n| On the plane, in seconds | Theirs | HashLife | Stencil | `auto` | MiB, theirs and \
                 HashLife's |\n|---|--:|--:|--:|--:|--:|"
            );
        }
        println!("| {name} | {} | {memory} |", race.columns());
        races.push(race);
    };

    let (mut speeds, mut memories) = (Vec::new(), Vec::new());
    for (name, power) in
        FILES.into_iter().filter(|it| with_bgolly && wanted(&format!("hashlife {}", it.0)))
    {
        let Some((power, race, [theirs, ours])) = race_file(name, power) else {
            println!("Skipped {name}: it needs bgolly, Golly's patterns and the command line.");
            continue;
        };
        speeds.push(race.theirs / race.hashlife);
        memories.push(ours / theirs);
        add_race(&format!("{name}, 2^{power}"), race, format!("{theirs:.0}, {ours:.0}"));
    }
    if !speeds.is_empty() {
        let mean = (speeds.iter().map(|it| it.ln()).sum::<f64>() / speeds.len() as f64).exp();
        let (least, most) =
            (speeds.into_iter().fold(f64::MAX, f64::min), memories.into_iter().fold(0.0, f64::max));
        targets.push((
            "HashLife's speed over bgolly's, geometric mean".into(),
            mean,
            2.0..=f64::MAX,
        ));
        targets.push(("The same, at the least".into(), least, 1.0..=f64::MAX));
        targets.push(("HashLife's memory over bgolly's, at the most".into(), most, 0.0..=1.0));
    }
    for (name, rle) in METHUSELAHS.into_iter().filter(|it| with_bgolly && wanted(it.0)) {
        let Some(race) = race_methuselah(rle) else {
            println!("Skipped {name}: it needs bgolly and the command line.");
            continue;
        };
        targets.push((
            format!("{name}, `auto` over QuickLife"),
            race.theirs / race.auto,
            1.5..=f64::MAX,
        ));
        add_race(&format!("{name}, 50,000, against QuickLife"), race, String::new());
    }
    if let Some(race) = wanted("soup").then(race_soup).flatten() {
        targets.push((
            "Soup, 4096², `auto` over our torus".into(),
            race.theirs / race.auto,
            0.7..=f64::MAX,
        ));
        add_race("Soup, 4096², 1,024, against our torus", race, String::new());
    }

    let Some(worst) = races.iter().map(Race::auto_against_better).reduce(f64::max) else { return };
    targets.push((
        "`auto`'s time over the better algorithm's, at the most".into(),
        worst,
        0.0..=1.5,
    ));
    println!("\n| On the plane | Ratio | Target | Met |\n|---|--:|--:|---|");
    for (name, ratio, range) in targets {
        let target = if *range.start() > 0.0 { range.start() } else { range.end() };
        println!(
            "| {name} | {ratio:.2} | {target} | {} |",
            if range.contains(&ratio) { "yes" } else { "NO" }
        );
    }
}

/// The folder of Golly's collection.
pub fn patterns() -> PathBuf {
    std::env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()).into()
}

/// Also gives the power of two that was run, and the peak memory of bgolly and of our HashLife.
fn race_file(name: &str, first_power: u32) -> Option<(u32, Race, [f64; 2])> {
    let path = patterns().join("HashLife").join(name);
    let mut runs =
        (first_power..64).map(|power| Some((power, bgolly("HashLife", &path, 1 << power, 2)?)));
    let (power, theirs) = runs.find(|run| run.is_none_or(|(_, cost)| cost.seconds >= 1.0))??;
    let (race, ours) = race(theirs, &path, 1 << power, 3)?;
    Some((power, race, [theirs.mebibytes, ours.mebibytes]))
}

fn race_methuselah(rle: &str) -> Option<Race> {
    let folder = tempfile::tempdir().ok()?;
    let path = folder.path().join("start.rle");
    std::fs::write(&path, format!("x = 16, y = 16, rule = B3/S23\n{rle}\n")).ok()?;
    Some(race(bgolly("QuickLife", &path, 50_000, 5)?, &path, 50_000, 5)?.0)
}

fn race(theirs: Cost, path: &Path, generations: u64, tries: usize) -> Option<(Race, Cost)> {
    let ours = |algorithm: Algorithm, patience| {
        let mut command = Command::new(command_line()?);
        command.arg("run").arg(path).args(["--edges", "unbounded", "--memory", "4000M"]);
        command.args(["--algorithm", algorithm.name(), "--generations", &generations.to_string()]);
        best_cost(&mut command, tries, patience)
    };
    let (hashlife, auto) = (ours(Algorithm::HashLife, 60.0)?, ours(Algorithm::Auto, 60.0)?.seconds);
    let stencil = ours(Algorithm::Stencil, 2.0 * hashlife.seconds).map(|cost| cost.seconds);
    Some((Race { theirs: theirs.seconds, stencil, hashlife: hashlife.seconds, auto }, hashlife))
}

fn race_soup() -> Option<Race> {
    let (work, engine) = (Work::soup(4096), Engine::new(None, None).ok()?);
    // The torus has no algorithm to choose.
    let runners =
        [None, Some(Algorithm::Stencil), Some(Algorithm::HashLife), Some(Algorithm::Auto)];
    let seconds = shortest_in_turn(&runners, |&runner| {
        let Some(algorithm) = runner else { return work.seconds() };
        let mut grid = Grid::unbounded(&engine, Rule::life()).ok()?;
        grid.set_algorithm(algorithm).ok()?;
        grid.fill_random(Rect::from(work.size), 0.5, 1);
        let started = Instant::now();
        grid.advance(work.generations.into()).ok()?;
        Some(started.elapsed().as_secs_f64())
    });
    Some(Race {
        theirs: seconds[0]?,
        stencil: seconds[1],
        hashlife: seconds[2]?,
        auto: seconds[3]?,
    })
}

fn bgolly(algorithm: &str, path: &Path, generations: u64, tries: usize) -> Option<Cost> {
    let (mut command, generations) = (Command::new("bgolly"), generations.to_string());
    command.args([
        "-q",
        "-q",
        "-a",
        algorithm,
        "-M",
        "4000",
        "-m",
        &generations,
        "-i",
        &generations,
    ]);
    best_cost(command.arg(path), tries, 60.0)
}

/// The quickest of some runs, unless the first fails or takes more than `patience` seconds. Only the
/// first is watched for its memory, since that takes a core from it now and then.
pub fn best_cost(command: &mut Command, tries: usize, patience: f64) -> Option<Cost> {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()?;
    let mut peak = 0.0;
    while child.try_wait().ok()?.is_none() {
        if started.elapsed().as_secs_f64() > patience {
            child.kill().ok()?;
        }
        peak = high_water_kibibytes(child.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(2));
    }
    let mut seconds = started.elapsed().as_secs_f64();
    child.wait().ok().filter(|status| status.success())?;
    for _ in 1..tries {
        let started = Instant::now();
        command.status().ok().filter(|status| status.success())?;
        seconds = seconds.min(started.elapsed().as_secs_f64());
    }
    Some(Cost { seconds, mebibytes: peak / 1024.0 })
}
