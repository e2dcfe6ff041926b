//! Gates, and the wires between them.

use std::cell::Cell;
use std::marker::PhantomData;

use seq_macro::seq;

use crate::simd::Logic;
use crate::simd::table::{A, B, C};

/// The first wires of a circuit are the cells of a block, in reading order.
pub(crate) const INPUTS: usize = 9;

/// The western, middle and eastern cell of a line, each as its table over the three.
pub(crate) const CELLS_OF_A_LINE: [u8; 3] = [A as u8, B as u8, C as u8];

/// The number of a cell, or of a gate after them.
pub(crate) type Wire = u8;

/// A function of three wires, which need not all differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Gate<W = Wire> {
    /// Bit `4a + 2b + c` is the output for inputs a, b and c. Bit 0 is clear, as in every function
    /// that can be made without NOT.
    pub table: u8,
    pub inputs: [W; 3],
}

#[cfg(target_arch = "x86_64")]
impl<W: Copy> Gate<W> {
    /// The same function with its inputs in another order: input n is the one that was `order[n]`.
    pub fn reordered(self, order: [usize; 3]) -> Self {
        let mut columns = [0; 3];
        for (place, column) in order.into_iter().zip([0xf0, 0xcc, 0xaa]) {
            columns[place] = column;
        }
        Self { table: apply(self.table, columns) as u8, inputs: order.map(|at| self.inputs[at]) }
    }
}

impl<W: Copy + PartialEq> Gate<W> {
    /// The same as a function of its first two inputs alone, if its last two are one wire.
    pub fn with_two_inputs(self) -> Option<Self> {
        let table = apply(self.table, [0xf0, 0xcc, 0xcc]) as u8;
        (self.inputs[1] == self.inputs[2]).then_some(Self { table, ..self })
    }
}

/// The function that has this table, bit by bit.
#[inline]
pub(super) fn apply(table: u8, [a, b, c]: [u64; 3]) -> u64 {
    let bit = |at: u8| u64::from(table >> at & 1).wrapping_neg();
    let of_c = |at| c.select(bit(at + 1), bit(at));
    a.select(b.select(of_c(6), of_c(4)), b.select(of_c(2), of_c(0)))
}

/// Runs a gate on `count` sets of inputs. Each of its wires, and `output`, is the place of the first among
/// `signals`.
#[inline(always)]
pub(crate) fn run_gate<L: Logic>(
    gate: Gate<usize>,
    output: usize,
    count: usize,
    signals: &[Cell<L>],
) {
    let [a, b, c] = gate.inputs;
    let (a, b, c) = (&signals[a..][..count], &signals[b..][..count], &signals[c..][..count]);
    let output = &signals[output..][..count];
    // A gate takes its table only as a constant.
    seq!(HALF in 0..128 {
        match gate.table / 2 {
            #(HALF => for at in 0..count {
                output[at].set(L::gate::<{ HALF << 1 }>(a[at].get(), b[at].get(), c[at].get()));
            },)*
            _ => unreachable!(),
        }
    });
}

/// Which other rows of cells can use a gate's output, if a stepper goes down a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sharing {
    /// It looks at one line of three cells. Gates with the same table over their line's western,
    /// middle and eastern cell are one, whichever line of the block they look at.
    Line {
        /// 0, 1 or 2, from the top.
        line: u8,
        function: u8,
    },
    /// It ignores the top line, and treats the other two alike. So it also serves the row below,
    /// if that row runs the circuit upside down.
    Pair,
    None,
}

/// Something that gates are made in. Logic that is written over this can be run, or compiled.
pub(crate) trait GateBuilder {
    type Wire: Copy;

    fn gate<const TABLE: i32>(&mut self, inputs: [Self::Wire; 3]) -> Self::Wire;

    /// The same for a table that is no constant.
    fn any_gate(&mut self, gate: Gate<Self::Wire>) -> Self::Wire;
}

/// Runs each gate as it is made.
pub(crate) struct Direct<L>(PhantomData<L>);

impl<L> Direct<L> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(PhantomData)
    }
}

impl<L: Logic> GateBuilder for Direct<L> {
    type Wire = L;

    #[inline(always)]
    fn gate<const TABLE: i32>(&mut self, [a, b, c]: [L; 3]) -> L {
        L::gate::<TABLE>(a, b, c)
    }

    #[inline(always)]
    fn any_gate(&mut self, Gate { table, inputs: [a, b, c] }: Gate<L>) -> L {
        let mut bits = [L::zero(); 8];
        for (at, bit) in bits.iter_mut().enumerate() {
            *bit = if table >> at & 1 == 1 { bit.not() } else { *bit };
        }
        let without_a = b.select(c.select(bits[3], bits[2]), c.select(bits[1], bits[0]));
        a.select(b.select(c.select(bits[7], bits[6]), c.select(bits[5], bits[4])), without_a)
    }
}
