//! The flags that choose a kernel and threads.

use std::num::NonZeroUsize;

use torus_life_core::{Engine, Kernel};

/// The arguments of every subcommand that steps a grid.
#[derive(clap::Args)]
pub struct EngineArguments {
    /// How many threads to step with [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Engine")]
    threads: Option<NonZeroUsize>,

    /// auto, portable, avx2, avx512 or neon
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = parse_kernel, help_heading = "Engine")]
    kernel: KernelChoice,
}

impl EngineArguments {
    pub fn start(&self) -> anyhow::Result<Engine> {
        Ok(Engine::new(self.kernel.0, self.threads.map(NonZeroUsize::get))?)
    }
}

/// `None` is the fastest that the processor has.
#[derive(Clone)]
struct KernelChoice(Option<Kernel>);

fn parse_kernel(text: &str) -> anyhow::Result<KernelChoice> {
    Ok(KernelChoice(if text.eq_ignore_ascii_case("auto") { None } else { Some(text.parse()?) }))
}
