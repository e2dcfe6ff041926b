//! A finished circuit, and running it without making machine code.

use std::cell::Cell;
use std::fmt::Write;
use std::sync::Arc;

use super::formula::GateSet;
use super::gate::{CELLS_OF_A_LINE, Direct, Gate, INPUTS, Sharing, Wire, run_gate};
use super::life::life;
use super::synthesis::synthesise;
use crate::geometry::Orientation;
use crate::recent::Recent;
use crate::rule::Rule;
use crate::simd::{Logic, table};

/// Which cells a rule lets live, as gates. The dying states of Generations are no part of it.
#[derive(Debug)]
pub struct Circuit {
    /// Gate n drives wire [`INPUTS`] + n, and reads only earlier wires.
    pub(crate) gates: Vec<(Gate, Sharing)>,
    pub(crate) output: Wire,
    /// Whether a cell lives where the output is clear, as under B0.
    pub(crate) is_inverted: bool,
    /// Whether it gives the same for a block that is upside down.
    pub is_mirror_symmetric: bool,
    /// Whether [`life`] gives the same. That circuit was compiled with the program, so it is fast
    /// even where no machine code can be made.
    pub(crate) is_built_in: bool,
}

impl Circuit {
    /// A circuit that is short in the gates of `set`. The last few are kept.
    pub fn of(rule: &Rule, set: GateSet) -> Arc<Self> {
        static KEPT: Recent<(Rule, GateSet), Circuit> = Recent::new();
        let rule = Rule::from_fn(2, |block| rule.lives(block));
        KEPT.get_or_make((rule, set), || Self::new(&rule, set))
    }

    fn new(rule: &Rule, set: GateSet) -> Self {
        let network = synthesise(rule, set);
        let mut circuit = Self {
            gates: Vec::new(),
            output: 0,
            is_inverted: rule.births_on_zero(),
            is_mirror_symmetric: rule.is_symmetric_under(Orientation::FlipY),
            is_built_in: *rule == Rule::life(),
        };
        // Depth first, so that few signals wait for their readers at any one time.
        let mut numbers: [Option<Wire>; 256] =
            std::array::from_fn(|wire| (wire < INPUTS).then_some(wire as Wire));
        let mut path = vec![network.output];
        while let Some(wire) = path.pop() {
            if numbers[usize::from(wire)].is_some() {
                continue;
            }
            let Gate { table, inputs } = network.gate_at(wire);
            let missing = inputs.into_iter().filter(|&input| numbers[usize::from(input)].is_none());
            if let Some(largest) = missing.max_by_key(|&input| network.cone(input).len()) {
                path.extend([wire, largest]);
            } else {
                numbers[usize::from(wire)] = Some((INPUTS + circuit.gates.len()) as Wire);
                let inputs = inputs.map(|input| numbers[usize::from(input)].unwrap_or_default());
                circuit.gates.push((Gate { table, inputs }, network.sharing(wire)));
            }
        }
        circuit.output = numbers[usize::from(network.output)].unwrap_or_default();
        circuit
    }

    /// The number of gates, with those that rows can share counted for each.
    pub fn gate_count(&self) -> usize {
        self.gates.len()
    }

    /// Which other rows can use the signal on a wire.
    pub(crate) fn sharing(&self, wire: usize) -> Sharing {
        match wire.checked_sub(INPUTS) {
            Some(gate) => self.gates[gate].1,
            None => Sharing::Line { line: wire as u8 / 3, function: CELLS_OF_A_LINE[wire % 3] },
        }
    }

    /// Which cells live, given their blocks in reading order. `wires` is scratch space.
    #[inline(always)]
    pub(crate) fn lives<L: Logic>(&self, block: &[L; INPUTS], wires: &mut Vec<L>) -> L {
        match self.is_built_in {
            true => life(&mut Direct::new(), block),
            false => self.run_gates(block, wires),
        }
    }

    #[inline(always)]
    fn run_gates<L: Logic>(&self, block: &[L; INPUTS], wires: &mut Vec<L>) -> L {
        wires.resize(INPUTS + self.gates.len(), L::zero());
        wires[..INPUTS].copy_from_slice(block);
        let signals = Cell::from_mut(&mut wires[..]).as_slice_of_cells();
        for (output, &(Gate { table, inputs }, _)) in (INPUTS..).zip(&self.gates) {
            run_gate(Gate { table, inputs: inputs.map(usize::from) }, output, 1, signals);
        }
        let lives = wires[usize::from(self.output)];
        if self.is_inverted { lives.not() } else { lives }
    }

    /// The body of a function in a language like C, given the names of the block's nine cells in
    /// reading order, and that of their type.
    pub fn to_source(&self, cells: [&str; INPUTS], word: &str) -> String {
        let mut source = String::new();
        let mut names = cells.map(str::to_owned).to_vec();
        for (at, (gate, _)) in self.gates.iter().enumerate() {
            let mut terms = gate.inputs.map(|input| names[usize::from(input)].clone()).to_vec();
            let whole = Gate { table: gate.table, inputs: [0, 1, 2] };
            let last = whole.build_from(GateSet::TwoInput, |Gate { table, inputs: [a, b, _] }| {
                let operator = match table.into() {
                    table::AND => "&",
                    table::OR => "|",
                    table::XOR => "^",
                    _ => "& ~",
                };
                terms.push(format!("({} {operator} {})", terms[a], terms[b]));
                terms.len() - 1
            });
            names.push(format!("gate_{at}"));
            _ = writeln!(source, "{word} gate_{at} = {};", terms[last]);
        }
        let not = if self.is_inverted { "~" } else { "" };
        source + &format!("return {not}{};\n", names[usize::from(self.output)])
    }
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::rand_core::{RngCore, SeedableRng};

    use super::*;
    use crate::circuit::search::Random;
    use crate::rule::{Neighbourhood, block, orient};

    const SETS: [GateSet; 3] = [GateSet::ThreeInput, GateSet::TwoInput, GateSet::TwoInputAndSelect];

    fn isotropic(random: &mut Random) -> Rule {
        let bits: Vec<bool> = (0..block::COUNT).map(|_| random.next_u64() & 1 == 1).collect();
        let least = |block| Orientation::ALL.map(|turn| orient(block, turn)).into_iter().min();
        Rule::from_fn(2, |block| bits[usize::from(least(block).unwrap())])
    }

    fn life_like(random: &mut Random, neighbourhood: Neighbourhood) -> Rule {
        let bits = random.next_u64();
        Rule::from_fn(2, |block| {
            bits >> ((block & neighbourhood.mask()).count_ones() + u32::from(block & 16)) & 1 == 1
        })
    }

    #[test]
    fn every_circuit_agrees_with_its_rule_on_all_blocks() {
        let random = &mut Random::seed_from_u64(1);
        let mut rules: Vec<Rule> = Rule::named().map(|(_, rule)| rule).collect();
        rules.extend([false, true].map(|lives| Rule::from_fn(2, |_| lives)));
        rules.extend((0..18).map(|n| Rule::from_fn(2, |block| block >> (n / 2) & 1 == n % 2)));
        for rarity in 1..=12 {
            rules.extend(Neighbourhood::ALL.map(|neighbourhood| life_like(random, neighbourhood)));
            rules.push(isotropic(random));
            rules.push(Rule::from_fn(2, |_| random.next_u64().is_multiple_of(1 + rarity * rarity)));
        }
        for (rule, set) in rules.into_iter().flat_map(|rule| SETS.map(|set| (rule, set))) {
            let circuit = Circuit::of(&rule, set);
            for block in 0..block::COUNT {
                let cells = std::array::from_fn(|cell| u64::from(block >> (8 - cell) & 1));
                let wires = &mut Vec::new();
                for lives in [circuit.run_gates(&cells, wires), circuit.lives(&cells, wires)] {
                    assert_eq!(lives & 1 == 1, rule.lives(block), "{rule} in {set:?} at {block:o}");
                }
            }
        }
    }
}
