//! Any rule's table as a small circuit, which every stepper runs.
//!
//! A circuit takes the nine cells of a block, and says whether the centre lives. Run on words or
//! vectors, it steps that many cells at once, so its size is the cost of a generation.
//!
//! # How one is found
//!
//! A function of nine cells is only 512 bits, so every signal is known by its whole truth table,
//! and every question about signals is a few operations on bits.
//!
//! 1. `seeds` offers signals that rules often need, such as the bits of the count of neighbours.
//! 2. `construct` splits the rule into ever smaller cases, until each is one gate away from signals
//!    that exist. That is tried several times with each seed.
//! 3. `shrink` takes the best, and rewires one gate after another at random, in ways that leave the
//!    output as it is. Now and then nothing needs some gate any more.
//! 4. For a processor with no three-input gate, `lower` spells each gate in simpler ones, and
//!    `shrink` goes to work again.
//!
//! The effort is counted, not timed, and the random numbers are seeded, so a rule has the same
//! circuit on every machine.

mod bits;
mod compiled;
mod construct;
mod formula;
mod gate;
mod life;
mod lower;
mod network;
mod search;
mod seeds;
mod shrink;
mod synthesis;

pub use compiled::Circuit;
pub use formula::GateSet;
pub(crate) use gate::{CELLS_OF_A_LINE, Direct, Gate, GateBuilder, INPUTS, Sharing, run_gate};
pub(crate) use life::life;
