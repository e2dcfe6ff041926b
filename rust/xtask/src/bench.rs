//! Runs the benchmarks.

use anyhow::Result;

use crate::process::{Run, cargo};
use crate::setup;

#[derive(clap::Args)]
pub struct Options {
    /// Arguments for the benchmarks
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    arguments: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    if let Err(error) = setup::require(&[setup::BGOLLY]) {
        eprintln!("warning: there will be no comparison with bgolly: {error:#}");
    }
    cargo("bench --package torus-life-core --bench targets --").args(&options.arguments).run()
}
