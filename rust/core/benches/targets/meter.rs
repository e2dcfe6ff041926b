//! The speeds that the rows need.

use std::collections::{HashMap, HashSet};

use crate::rows::{Row, Yardstick};
use crate::timing::shortest_in_turn;
use crate::{bgolly, machine};

/// Speeds are in cell updates a second. `None` is what cannot be run here.
pub struct Meter {
    with_bgolly: bool,
    known: HashMap<Yardstick, Option<f64>>,
}

impl Meter {
    /// Measures all but bgolly, whose runs are too long to take turns.
    pub fn new(rows: &[Row], threads: usize, with_bgolly: bool) -> Self {
        let (mut things, mut seen) = (Vec::new(), HashSet::new());
        for row in rows {
            things.extend(row.works().into_iter().map(Yardstick::Engine));
            things.extend(row.targets.iter().map(|&(_, _, yardstick)| yardstick));
        }
        things.retain(|&it| !matches!(it, Yardstick::Bgolly(..)) && seen.insert(it));
        eprintln!("Timing {} things in turn.", things.len());
        let seconds_a_cell = shortest_in_turn(&things, |&thing| match thing {
            Yardstick::LogicRoof(kernel) => machine::logic_roof(kernel, threads).map(f64::recip),
            Yardstick::Copy(size) => Some(machine::copy_rate(size, threads).recip()),
            Yardstick::Engine(work) => Some(work.seconds()? / work.cell_updates()),
            Yardstick::Bgolly(..) => None,
        });
        let speeds = seconds_a_cell.into_iter().map(|seconds| seconds.map(f64::recip));
        Self { with_bgolly, known: things.into_iter().zip(speeds).collect() }
    }

    pub fn speed(&mut self, of: Yardstick) -> Option<f64> {
        *self.known.entry(of).or_insert_with(|| match of {
            Yardstick::Bgolly(work, mode) => {
                self.with_bgolly.then(|| bgolly::measure(&work, mode))?
            }
            _ => unreachable!("{of:?} belongs to no row"),
        })
    }
}
