//! A rule's circuit, unrolled into the loop that goes down a column.

use std::collections::BTreeMap;

use super::assembler::{Address, Advance, Side, slot};
use super::column::{ROWS_AT_ONCE, Variant};
use super::succession::Succession;
use crate::circuit::{CELLS_OF_A_LINE, Circuit, Gate, GateBuilder, GateSet, INPUTS, Sharing};
use crate::simd::table::{self, A, B, C};

/// With more gates than this, the loop does two rows rather than four, to keep its code small.
const FEW_GATES: usize = 48;

/// Reading ahead doubles the values that must be moved back at the loop's end, so then the loop does
/// so many groups of rows.
const GROUPS_READING_AHEAD: usize = 4;

/// The result of the operation at that index.
pub(super) type Value = usize;

#[derive(Clone, Copy, Debug)]
pub(super) enum Operation {
    /// What the routine finds in a slot.
    Given(usize),
    Load(Address),
    Store(Address, Value),
    Advance(Advance),
    /// From the words on one side of some cells, and those cells.
    Neighbours(Side, [Value; 2]),
    /// The words on one side of a vector that is a whole row.
    Turn(Side, Value),
    Invert(Value),
    Gate(Gate<Value>),
}

impl Operation {
    pub fn inputs(&self) -> &[Value] {
        match self {
            Self::Given(_) | Self::Load(_) | Self::Advance(_) => &[],
            Self::Store(_, value) | Self::Turn(_, value) | Self::Invert(value) => {
                std::slice::from_ref(value)
            }
            Self::Neighbours(_, inputs) => inputs,
            Self::Gate(gate) => &gate.inputs,
        }
    }
}

pub(super) struct Program {
    pub operations: Vec<Operation>,
    /// For each of them, whether anything that is written depends on it.
    pub needed: Vec<bool>,
    /// The first operation of the loop's body.
    pub body: usize,
    /// The rows that the body writes after its last chance to leave.
    pub rows: usize,
    /// Values from before the body, each with the one that takes its place for the next turn.
    pub carried: Vec<(Value, Value)>,
}

/// What is known about a line of cells, by its table over the western, middle and eastern cell.
type Line = BTreeMap<u8, Value>;

impl Program {
    pub fn new(circuit: &Circuit, set: GateSet, succession: Succession, variant: Variant) -> Self {
        let operations = (0..slot::FIRST_SPILL).map(Operation::Given).collect();
        let is_small = circuit.gate_count() <= FEW_GATES;
        let rows = if is_small || variant.merges { ROWS_AT_ONCE } else { 2 };
        let mut writer = Writer {
            operations,
            circuit,
            set,
            succession,
            variant,
            lines: Vec::new(),
            tallies: None,
        };
        // A large circuit has enough to do meanwhile, and no registers to spare.
        let ahead = if is_small { variant.lines_ahead() } else { 0 };
        (0..2 + ahead).for_each(|_| writer.read_line());
        let (body, held) = (writer.operations.len(), writer.held_values());
        for group in 0..if ahead > 0 { GROUPS_READING_AHEAD } else { 1 } {
            if group > 0 {
                writer.push(Operation::Advance(Advance::LeaveIfDone(rows)));
            }
            (0..rows / 2).for_each(|_| writer.two_rows());
            match writer.tallies.take() {
                Some(tallies) => writer.store_extras(&tallies),
                None => _ = writer.push(Operation::Advance(Advance::Prefetch(0))),
            }
        }

        let mut carried: Vec<_> = held.into_iter().zip(writer.held_values()).collect();
        carried.extend([slot::FREE, slot::ALIVE, slot::OWN].map(|mask| (mask, mask)));
        let mut program = Self {
            operations: writer.operations,
            needed: Vec::new(),
            body,
            rows,
            carried: Vec::new(),
        };
        program.find_needed(carried);
        program
    }

    /// Works back from what is written. A value is carried only if the body reads it.
    fn find_needed(&mut self, mut candidates: Vec<(Value, Value)>) {
        self.needed = vec![false; self.operations.len()];
        let has_effect = |&at: &usize| {
            matches!(self.operations[at], Operation::Store(..) | Operation::Advance(_))
        };
        let mut found: Vec<Value> = (0..self.needed.len()).filter(has_effect).collect();
        while let Some(value) = found.pop() {
            if std::mem::replace(&mut self.needed[value], true) {
                continue;
            }
            let inputs = self.operations[value].inputs();
            found.extend(inputs);
            if value >= self.body {
                for pair in candidates.extract_if(.., |(old, _)| inputs.contains(old)) {
                    self.carried.push(pair);
                    found.push(pair.1);
                }
            }
        }
    }
}

struct Writer<'a> {
    operations: Vec<Operation>,
    circuit: &'a Circuit,
    set: GateSet,
    succession: Succession,
    variant: Variant,
    /// The lines that rows have yet to use.
    lines: Vec<Line>,
    /// The cells that have changed in this turn of a merge, and those that are occupied.
    tallies: Option<[Value; 2]>,
}

impl Writer<'_> {
    fn push(&mut self, operation: Operation) -> Value {
        self.operations.push(operation);
        self.operations.len() - 1
    }

    fn push_gate(&mut self, gate: Gate<Value>) -> Value {
        // The instructions with two inputs overwrite neither.
        let (gate, set) =
            gate.with_two_inputs().map_or((gate, self.set), |it| (it, GateSet::TwoInput));
        gate.build_from(set, |gate| self.push(Operation::Gate(gate)))
    }

    fn held_values(&self) -> Vec<Value> {
        self.lines.iter().flat_map(Line::values).copied().collect()
    }

    fn read_line(&mut self) {
        let cells = self.push(Operation::Load(Address::Cells));
        let sides = [(Side::West, Address::WordsBefore), (Side::East, Address::WordsAfter)];
        let [west, east] = sides.map(|(side, address)| {
            let words = if self.variant.turns {
                Operation::Turn(side, cells)
            } else {
                Operation::Load(address)
            };
            let words = self.push(words);
            self.push(Operation::Neighbours(side, [words, cells]))
        });
        self.push(Operation::Advance(Advance::Input));

        let mut line: Line = CELLS_OF_A_LINE.into_iter().zip([west, cells, east]).collect();
        let circuit = self.circuit;
        for &(Gate { table, inputs }, sharing) in &circuit.gates {
            if let Sharing::Line { function, .. } = sharing
                && !line.contains_key(&function)
            {
                let inputs = inputs.map(|wire| match circuit.sharing(wire.into()) {
                    Sharing::Line { function, .. } => line[&function],
                    _ => unreachable!("a gate that looks at one line reads only others that do"),
                });
                line.insert(function, self.push_gate(Gate { table, inputs }));
            }
        }
        self.lines.push(line);
    }

    /// Reads two more lines, and writes the next two rows.
    fn two_rows(&mut self) {
        (0..2).for_each(|_| self.read_line());
        let [above, upper, lower, below] = [0, 1, 2, 3].map(|at| self.lines[at].clone());
        self.lines.drain(..2);
        let first = self.row([&above, &upper, &lower], None);
        match self.circuit.is_mirror_symmetric {
            true => self.row([&below, &lower, &upper], Some(&first)),
            false => self.row([&upper, &lower, &below], None),
        };
    }

    /// Writes a row, and returns the value on each wire. `partner` has those of the row above, if
    /// this one is upside down.
    fn row(&mut self, lines: [&Line; 3], partner: Option<&[Value]>) -> Vec<Value> {
        let (circuit, mut wires) = (self.circuit, Vec::new());
        for wire in 0..INPUTS + circuit.gate_count() {
            wires.push(match (circuit.sharing(wire), partner) {
                (Sharing::Line { line, function }, _) => lines[usize::from(line)][&function],
                (Sharing::Pair, Some(partner)) => partner[wire],
                _ => {
                    let Gate { table, inputs } = circuit.gates[wire - INPUTS].0;
                    self.push_gate(Gate { table, inputs: inputs.map(|at| wires[usize::from(at)]) })
                }
            });
        }
        self.write(wires[usize::from(circuit.output)]);
        wires
    }

    fn write(&mut self, mut lives: Value) {
        if self.circuit.is_inverted {
            lives = self.push(Operation::Invert(lives));
        }
        let planes = 0..self.succession.planes();
        let mut planes: Vec<Value> =
            planes.map(|plane| self.push(Operation::Load(Address::Extra(plane)))).collect();
        lives = { self.succession }.apply(self, lives, &mut planes);
        if self.variant.has_walls {
            lives = self.gate::<{ A & B | C }>([lives, slot::FREE, slot::ALIVE]);
        }
        self.store_extras(&planes);
        if self.variant.merges {
            let old = self.push(Operation::Load(Address::Output));
            self.tallies = Some(match self.tallies {
                None => [self.gate::<{ table::XOR }>([lives, old, old]), lives],
                Some([changed, occupied]) => [
                    self.gate::<{ A | B ^ C }>([changed, lives, old]),
                    self.gate::<{ table::OR }>([occupied, lives, lives]),
                ],
            });
            lives = self.gate::<{ table::SELECT }>([slot::OWN, lives, old]);
            self.operations.extend([0, 1].map(|at| Operation::Advance(Advance::Prefetch(at))));
        }
        self.push(Operation::Store(Address::Output, lives));
        self.push(Operation::Advance(Advance::Output));
    }

    fn store_extras(&mut self, values: &[Value]) {
        for (at, &value) in values.iter().enumerate() {
            self.push(Operation::Store(Address::Extra(at), value));
        }
        if !values.is_empty() {
            self.push(Operation::Advance(Advance::Extras(values.len())));
        }
    }
}

impl GateBuilder for Writer<'_> {
    type Wire = Value;

    fn gate<const TABLE: i32>(&mut self, inputs: [Value; 3]) -> Value {
        self.push_gate(Gate { table: TABLE as u8, inputs })
    }

    fn any_gate(&mut self, gate: Gate<Value>) -> Value {
        self.push_gate(gate)
    }
}
