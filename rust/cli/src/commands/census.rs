//! `torus-life census`.

use serde::Serialize;
use torus_life_core::analysis::{Census as Found, census};
use torus_life_core::{Margin, Note};

use crate::input::GridArguments;
use crate::progress;
use crate::report::{Report, Table, describe_grid, describe_rule};
use crate::search::{self, Sort};

/// Extra room around a pattern with no size, so that no object is looked for across a seam.
const CLEARANCE: u64 = 80;

#[derive(clap::Args)]
pub struct Census {
    /// How many generations to run first
    #[arg(short, long, value_name = "N", default_value_t = 0)]
    generations: u64,

    #[command(flatten)]
    grid: GridArguments,
}

#[derive(Serialize)]
struct Count<'a> {
    width: u32,
    height: u32,
    rule: String,
    edges: &'static str,
    generation: u64,
    population: u64,
    objects: Vec<Sort<'a>>,
}

impl Census {
    pub fn run(self, mut report: Report) -> anyhow::Result<()> {
        let margin = Margin::Generations(self.generations.saturating_add(CLEARANCE));
        let mut grid = self.grid.build(margin, &mut report)?.grid;
        Found::check(grid.rule(), 0)?;
        progress::step(&mut grid, self.generations);
        report.notes(grid.reached_edge().then_some(Note::ReachedEdge));
        Found::check(grid.rule(), grid.population())?;
        let found = search::watch(progress::share("Counting"), |progress| {
            census(&grid.cells(), grid.rule(), grid.topology(), progress)
        })?;

        let count = Count {
            width: grid.size().width,
            height: grid.size().height,
            rule: grid.rule().to_string(),
            edges: grid.topology().name(),
            generation: grid.generation(),
            population: grid.population(),
            objects: found.tallies().iter().map(Sort::from).collect(),
        };
        let mut table = Table::default();
        table.row("Grid", describe_grid(grid.size(), grid.topology()));
        table.row("Rule", describe_rule(grid.rule()));
        table.row("Generation", count.generation);
        table.row("Population", count.population);
        table.row(
            "Objects",
            format!("{}\n{}", found.objects().len(), search::list(found.tallies())),
        );
        report.finish(&count, &table)
    }
}
