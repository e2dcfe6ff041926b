//! The speed and memory targets, as ratios taken in one run. Prints Markdown tables.
//!
//! `cargo xtask bench [--no-bgolly] [--chart FILE.svg] [WORD...]` measures the rows whose names
//! hold any of the words, or all of them.

mod bgolly;
mod chart;
mod machine;
mod many_states;
mod memory;
mod meter;
mod plane;
mod rows;
mod rules;
mod table;
mod timing;
mod work;

use bgolly::Mode;
use meter::Meter;
use rows::{Row, Yardstick};
use table::{figure, verdict};
use torus_life_core::Engine;

/// The speeds of the engine, of bgolly unbounded and of bgolly on the torus, on the same cells.
struct Race {
    name: &'static str,
    speeds: [Option<f64>; 3],
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut words, mut chart, mut with_bgolly) = (Vec::new(), None, true);
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {}
            "--no-bgolly" => with_bgolly = false,
            "--chart" => chart = Some(arguments.next().ok_or("--chart needs a file name")?),
            flag if flag.starts_with('-') => return Err(format!("unknown option {flag}").into()),
            word => words.push(word.to_lowercase()),
        }
    }
    let wanted = |name: &str| {
        words.is_empty() || words.iter().any(|word| name.to_lowercase().contains(word))
    };

    let engine = Engine::new(None, None)?;
    println!("{}, {} kernel, {} threads.", machine::processor(), engine.kernel(), engine.threads());
    println!("G is 1e9 cell updates a second.\n");
    let rows: Vec<Row> = rows::all().into_iter().filter(|row| wanted(row.name)).collect();
    let mut meter = Meter::new(&rows, engine.threads(), with_bgolly);

    println!(
        "| Work | G | Against | Its G | Ratio | Target | Met |\n|---|--:|---|--:|--:|--:|---|"
    );
    rows.iter().for_each(|row| print_targets(row, &mut meter));
    if wanted("compiling") {
        let time = rules::longest_compilation();
        let (shown, met) = (figure(Some(time)), verdict(Some(time < 50.0)));
        println!(
            "| Compiling the slowest of 40 random rules | | milliseconds | | {shown} | 50 at most | {met} |"
        );
    }
    if wanted("peak memory") {
        let bits = memory::bits_a_cell(65_536);
        let (shown, met) = (figure(bits), verdict(bits.map(|bits| bits <= 2.3)));
        println!(
            "| Peak memory, 65536², command line | | bits a cell | | {shown} | 2.3 at most | {met} |"
        );
    }
    plane::print(&wanted, with_bgolly);
    if with_bgolly {
        many_states::print(&wanted);
        let races = print_races(&rows, &mut meter);
        if let Some(path) = chart {
            std::fs::write(path, chart::svg(&races))?;
        }
    }
    Ok(())
}

fn print_targets(row: &Row, meter: &mut Meter) {
    let ours = row.works().into_iter().filter_map(|work| meter.speed(Yardstick::Engine(work)));
    let ours = ours.reduce(f64::min);
    for &(against, target, yardstick) in &row.targets {
        let theirs = meter.speed(yardstick);
        let ratio = ours.zip(theirs).map(|(ours, theirs)| ours / theirs);
        let met = target.map_or("", |target| verdict(ratio.map(|ratio| ratio >= target)));
        println!(
            "| {} | {} | {against} | {} | {} | {} | {met} |",
            row.name,
            giga(ours),
            giga(theirs),
            figure(ratio),
            target.map(|target| target.to_string()).unwrap_or_default()
        );
    }
}

fn print_races(rows: &[Row], meter: &mut Meter) -> Vec<Race> {
    println!(
        "\n| Work | Generations | Torus Life | bgolly, unbounded | bgolly, torus |\n|---|--:|--:|--:|--:|"
    );
    let race = |&Row { name, work, .. }: &Row| {
        let golly = |mode| Yardstick::Bgolly(work, mode);
        let speeds = [Yardstick::Engine(work), golly(Mode::Unbounded), golly(Mode::Torus)]
            .map(|of| meter.speed(of));
        println!("| {name} | {} | {} |", work.generations, speeds.map(giga).join(" | "));
        Race { name, speeds }
    };
    rows.iter().filter(|row| row.beside_bgolly).map(race).collect()
}

fn giga(speed: Option<f64>) -> String {
    figure(speed.map(|speed| speed / 1e9))
}
