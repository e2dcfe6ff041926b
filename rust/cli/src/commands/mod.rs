//! The subcommands, one module each.

mod convert;
mod info;
mod run;

use crate::report::Report;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Run a pattern or a random soup, and report or save the result
    Run(run::Run),
    /// Describe a pattern file
    Info(info::Info),
    /// Write a pattern file in another format
    Convert(convert::Convert),
}

impl Command {
    pub fn run(self, report: Report) -> anyhow::Result<()> {
        match self {
            Self::Run(command) => command.run(report),
            Self::Info(command) => command.run(report),
            Self::Convert(command) => command.run(report),
        }
    }
}
