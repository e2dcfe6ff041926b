//! The time limit of the subcommands that search.

use std::time::Duration;

use torus_life_core::analysis::Budget;

#[derive(clap::Args)]
pub struct Timeout {
    /// Give up, with the answer "unknown", after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,
}

impl Timeout {
    pub fn budget(&self) -> Budget {
        Budget::default().with_time(self.timeout)
    }
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 30 or 0.5")
}
