//! The objects that `census` and `identify` find, as JSON and as text.

use serde::Serialize;
use torus_life_core::analysis::Tally;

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
