//! One generation of a column of vectors, under any rule.
//!
//! Going down a column lets what is known about the rows above stay in registers. A gate takes its
//! truth table only as a constant, so the loop is made when the rule is set: `program` unrolls the
//! rule's circuit over a few rows, `allocate` gives its values registers, and `x86` or `arm` writes
//! the instructions. Where the system forbids that, `interpret` runs the circuit instead, on the
//! same vectors.

// Other processors have no assembler to use the rest.
#![cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), allow(unused))]

mod allocate;
#[cfg(target_arch = "aarch64")]
mod arm;
mod assembler;
mod column;
mod decay;
mod executable;
mod interpret;
mod program;
mod routine;
mod succession;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::{Arc, OnceLock};

use column::Variant;
pub(crate) use column::{Column, Input, Mask, Merge, Output, Prefetch, ROWS_AT_ONCE, Walls};
pub(crate) use decay::decay;
use interpret::Interpreter;
use routine::Routine;
pub(crate) use succession::Succession;

use crate::circuit::{Circuit, GateSet};
use crate::engine::{Engine, Kernel};
use crate::recent::Recent;
use crate::rule::Rule;
use crate::simd;

/// A rule, made ready for one kernel.
pub(crate) struct Stencil {
    kernel: Kernel,
    succession: Succession,
    circuit: Arc<Circuit>,
    /// Machine code for each variant, made when it is first needed. `None` if there can be none.
    routines: [OnceLock<Option<Routine>>; Variant::COUNT],
    interpreter: Interpreter,
}

impl Stencil {
    /// The stencil for a rule on the engine's kernel. The last few are kept.
    pub fn of(engine: &Engine, rule: &Rule) -> Arc<Self> {
        Self::with(engine, rule, Succession::Decay(rule.states()))
    }

    /// The same where `rule` only gives the verdicts from which the states follow.
    pub fn with(engine: &Engine, rule: &Rule, succession: Succession) -> Arc<Self> {
        static KEPT: Recent<(Rule, Succession, Kernel, bool), Stencil> = Recent::new();
        let kernel = engine.kernel();
        let makes_code = engine.makes_code && Routine::is_possible(kernel);
        KEPT.get_or_make((*rule, succession, kernel, makes_code), || {
            // The interpreter pays for each gate, whatever its table.
            let set = if makes_code { routine::gate_set(kernel) } else { GateSet::ThreeInput };
            let routine = |_| if makes_code { OnceLock::new() } else { OnceLock::from(None) };
            let (circuit, routines) = (Circuit::of(rule, set), std::array::from_fn(routine));
            Self { kernel, succession, interpreter: Interpreter::new(&circuit), circuit, routines }
        })
    }

    /// The 64-cell words in one of its vectors.
    pub fn vector_words(&self) -> usize {
        simd::words_of(self.kernel)
    }

    /// The planes of states that go with each vector of live cells: none if there are two states.
    pub fn state_planes(&self) -> usize {
        self.succession.planes()
    }

    /// Roughly how many operations a vector takes.
    pub fn cost(&self) -> u64 {
        (2 + self.circuit.gate_count() + 4 * self.state_planes()) as u64
    }

    /// Whether it runs machine code of its own making.
    pub fn has_machine_code(&self) -> bool {
        self.routine(Variant::default()).is_some()
    }

    /// Steps a column.
    ///
    /// # Panics
    ///
    /// If the column reaches outside one of its slices.
    #[inline(always)]
    pub fn step(&self, column: Column<'_>) {
        match self.routine(Variant::of(&column, self.vector_words())) {
            Some(routine) => routine.run(column),
            None => {
                // Passing the column on whole would make every caller build it in memory.
                let Column { from, to, rows, states, walls, merge, prefetch: _ } = column;
                let column = Column { states, walls, merge, ..Column::new(from, to, rows) };
                self.interpreter.step(self.kernel, self.succession, column);
            }
        }
    }

    #[inline]
    fn routine(&self, variant: Variant) -> Option<&Routine> {
        let make = || Routine::new(self.kernel, &self.circuit, self.succession, variant);
        self.routines[variant.index()].get_or_init(make).as_ref()
    }
}
