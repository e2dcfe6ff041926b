//! Any rule as a decision diagram, which evaluates with bitwise selects.

use crate::Rule;
use crate::rule::block;

/// A function of the nine cells of a block, as levels of four-way choices.
///
/// Values are numbered: 0 is dead, 1 is alive, and each node of each level in turn makes the next.
/// The last value is the result. Choosing on two cells at once halves the number of values that
/// are stored, which is what limits the speed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Diagram {
    /// From the leaves to the root.
    pub levels: Vec<Level>,
}

/// Nodes that all choose on the same two cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Level {
    /// The two cells, each from 0 (north-west) to 8 (south-east) in reading order.
    pub cells: [u8; 2],
    /// Each node is the earlier value `node[first + 2 * second]`, given those two cells.
    pub nodes: Vec<[u8; 4]>,
}

impl Diagram {
    /// The most values in any diagram: 2 constants, then 14, 32, 8, 2 and 1 nodes.
    pub const MAX_VALUES: usize = 59;

    /// A small diagram for `rule`. Its size depends on the order in which the cells are asked
    /// about, so pairs are swapped for as long as that helps.
    pub fn of(rule: &Rule) -> Self {
        let mut order = [0, 1, 2, 3, 5, 6, 7, 8, 4];
        let mut best = Self::in_order(rule, order);
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for (a, b) in (0..9).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let mut swapped = order;
                swapped.swap(a, b);
                let candidate = Self::in_order(rule, swapped);
                if candidate.len() < best.len() {
                    (best, order, improved) = (candidate, swapped, true);
                }
            }
        }
        best
    }

    /// The number of nodes.
    fn len(&self) -> usize {
        self.levels.iter().map(|level| level.nodes.len()).sum()
    }

    /// Folds the rule's table, two cells at a time, sharing the nodes that come out equal.
    fn in_order(rule: &Rule, order: [u8; 9]) -> Self {
        let block_at = |index: u16| {
            (0..9).fold(0, |block, place| block | (index >> place & 1) << (8 - order[place]))
        };
        let mut values: Vec<u8> =
            (0..block::COUNT).map(|index| rule.lives(block_at(index)).into()).collect();
        let mut levels = Vec::new();
        let mut first_value = 2;
        for cells in order.chunks(2) {
            let mut nodes = Vec::new();
            let value_of = |choices: &[u8]| {
                // The ninth cell has no partner, so it is asked about twice.
                let node: [u8; 4] = std::array::from_fn(|at| choices[at % choices.len()]);
                if cells.len() == 2 && node == [node[0]; 4] {
                    return node[0];
                }
                let at = nodes.iter().position(|&known| known == node).unwrap_or_else(|| {
                    nodes.push(node);
                    nodes.len() - 1
                });
                first_value + at as u8
            };
            values = values.chunks(4).map(value_of).collect();
            first_value += nodes.len() as u8;
            levels.push(Level { cells: [cells[0], cells[cells.len() - 1]], nodes });
        }
        Self { levels }
    }
}
