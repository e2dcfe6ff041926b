//! What the subcommands that analyse a pattern share: a time limit, a bar, and lists of objects.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::ProgressBar;
use serde::Serialize;
use torus_life_core::analysis::{Budget, Progress, Tally};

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

/// Runs `search`, and keeps `bar`, which counts to 100, up with it.
pub fn watch<T>(bar: ProgressBar, search: impl FnOnce(&Progress) -> T) -> T {
    const REDRAW: Duration = Duration::from_millis(100);
    let progress = &Progress::default();
    std::thread::scope(|scope| {
        let (_searching, end) = mpsc::channel::<()>();
        scope.spawn(move || {
            while end.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((progress.fraction() * 100.0) as u64);
            }
        });
        search(progress)
    })
}

/// One sort of object, as JSON.
#[derive(Serialize)]
pub struct Sort<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'a str>,
    count: u64,
    kind: &'static str,
    period: Option<u64>,
    population: u64,
}

impl<'a> From<&'a Tally> for Sort<'a> {
    fn from(tally: &'a Tally) -> Self {
        let &Tally { name, count, period, population, .. } = tally;
        let (apgcode, kind) = (tally.apgcode.as_deref(), tally.kind.key());
        Self { apgcode, name, count, kind, period, population }
    }
}

/// A line for each sort, in columns: count, name and apgcode.
pub fn list(tallies: &[Tally]) -> String {
    let digits = tallies.iter().map(|tally| tally.count.to_string().len()).max().unwrap_or(0);
    let name = |tally: &Tally| match (tally.name, &tally.apgcode) {
        (Some(name), _) => name.to_owned(),
        (None, Some(_)) => format!("({})", tally.kind),
        (None, None) => format!("{} ({} cells)", tally.label(), tally.population),
    };
    let letters = tallies.iter().map(|tally| name(tally).len()).max().unwrap_or(0);
    let line = |tally: &Tally| {
        let apgcode = tally.apgcode.as_deref().unwrap_or_default();
        format!("{:digits$}  {:letters$}  {apgcode}", tally.count, name(tally))
            .trim_end()
            .to_owned()
    };
    tallies.iter().map(line).collect::<Vec<_>>().join("\n")
}
