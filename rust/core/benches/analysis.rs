//! The analyses' time targets. Prints a Markdown table.
//!
//! `cargo xtask bench [WORD...]` measures the rows whose names hold any of the words, or all.

use std::time::Instant;

use torus_life_core::analysis::{Budget, Verdict, World, census, find_predecessor, identify};
use torus_life_core::{Cells, Engine, Grid, Pattern, Progress, Rule, Size, Topology};

const GARDENS: &str = include_str!("../tests/analysis/gardens.tsv");
const ACORN: &str = "bo$3bo$2o2b3o!";
const SETTLING_GENERATIONS: u64 = 30_000;

fn main() {
    // The options, and the file of `--chart`, are for the engine's benchmark.
    let arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let words: Vec<String> =
        arguments.filter(|word| !word.ends_with(".svg")).map(|word| word.to_lowercase()).collect();
    let wanted = |name: &str| {
        let name = format!("analysis {name}").to_lowercase();
        words.is_empty() || words.iter().any(|word| name.contains(word))
    };
    let (life, budget, progress) = (Rule::life(), Budget::default(), &Progress::default());

    println!("\n| Analysis | Seconds | Target | Met |\n|---|--:|--:|---|");
    let gardens = GARDENS.lines().filter_map(|line| line.split_once('\t'));
    for (name, text) in gardens.filter(|(name, _)| wanted(name)) {
        let cells = read(text);
        row(name, 5.0, || {
            let verdict = find_predecessor(&cells, life, World::Plane, budget, progress);
            assert_eq!(verdict.unwrap(), Verdict::GardenOfEden);
        });
    }
    let name = "Identify the acorn";
    if wanted(name) {
        let cells = read(ACORN);
        row(name, 1.0, || {
            assert_eq!(identify(&cells, life, budget, progress).unwrap().lifespan, Some(5206));
        });
    }
    let name = "Census of a settled 4096² soup";
    if wanted(name) {
        let (engine, size) = (Engine::new(None, None).unwrap(), Size::new(4096, 4096));
        let mut grid = Grid::new(&engine, size, life, Topology::Torus).unwrap();
        grid.fill_random(size.into(), 0.5, 0);
        grid.step(SETTLING_GENERATIONS);
        row(name, 3.0, || {
            let found = census(&grid.cells(), life, grid.topology(), progress).unwrap();
            let counted: u64 = found.tallies().iter().map(|tally| tally.population).sum();
            assert_eq!(counted, grid.population());
        });
    }
}

fn read(text: &str) -> Cells {
    Pattern::read(text.as_bytes()).unwrap().pattern.cells
}

fn row(name: &str, target: f64, work: impl FnOnce()) {
    let started = Instant::now();
    work();
    let seconds = started.elapsed().as_secs_f64();
    let met = if seconds < target { "yes" } else { "NO" };
    println!("| {name} | {seconds:.3} | {target} | {met} |");
}
