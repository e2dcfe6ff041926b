//! `torus-life convert`.

use std::path::PathBuf;

use anyhow::Context;
use serde::Serialize;

use crate::input;
use crate::output::OutputArguments;
use crate::report::Report;

#[derive(clap::Args)]
#[command(mut_arg("output", |output| output.required(true)))]
pub struct Convert {
    /// A pattern file in any format, or - for standard input
    file: PathBuf,

    #[command(flatten)]
    output: OutputArguments,
}

#[derive(Serialize)]
struct Converted {
    from: &'static str,
    to: &'static str,
    population: u64,
}

impl Convert {
    pub fn run(self, mut report: Report) -> anyhow::Result<()> {
        let destination = self.output.destination(&mut report)?.context("--output is required")?;
        let loaded = input::load(&self.file, None, &mut report)?;
        report.notes(destination.write(|out, kind| loaded.pattern.write_to(out, kind))?);
        let converted = Converted {
            from: loaded.format.name(),
            to: destination.file_type.format.name(),
            population: loaded.pattern.cells.population(),
        };
        report.finish(&converted, &"")
    }
}
