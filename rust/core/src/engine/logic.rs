//! A rule in the form that the kernels and shaders evaluate.

use super::Diagram;
use crate::Rule;
use crate::rule::Counts;

/// The cheapest known way to compute which cells a rule lets live.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Logic {
    /// B3/S23.
    Life,
    /// Count the neighbours, and look the count up.
    Counts(Counts),
    /// Any other function of the nine cells.
    Diagram(Diagram),
}

impl Logic {
    /// The logic for `rule`. The dying states of a Generations rule are not part of it.
    pub fn of(rule: &Rule) -> Self {
        match rule.counts() {
            Some(Counts::LIFE) => Self::Life,
            Some(counts) => Self::Counts(counts),
            None => Self::Diagram(Diagram::of(rule)),
        }
    }

    /// Roughly how many operations a vector of cells takes each generation.
    pub(super) fn cost(&self) -> u64 {
        match self {
            Self::Life => 10,
            Self::Counts(_) => 30,
            Self::Diagram(diagram) => 4 * diagram.len() as u64,
        }
    }
}
