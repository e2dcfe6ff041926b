//! Stepping a column with no machine code of our own making.
//!
//! Finding a gate's instructions costs more than running them, so each gate runs on a whole *batch* of
//! rows before the next one does.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::column::{Column, Input, Merge, ROWS_AT_ONCE};
use super::succession::Succession;
use crate::circuit::{CELLS_OF_A_LINE, Circuit, Direct, Gate, INPUTS, Sharing, life, run_gate};
use crate::engine::Kernel;
use crate::simd::{self, AlignedWords, Vector, VectorJob};

const BATCH_ROWS: usize = 8 * ROWS_AT_ONCE;

/// The vectors in a *buffer*, which holds a signal for a batch and for the lines above and below it.
const BUFFER: usize = BATCH_ROWS + 2;

/// A circuit whose wires are places among the vectors of some buffers. The first three buffers hold the
/// western, middle and eastern cells of each line.
pub(super) struct Interpreter {
    steps: Vec<Step>,
    buffers: usize,
    output: usize,
    is_inverted: bool,
    is_built_in: bool,
}

struct Step {
    gate: Gate<usize>,
    output: usize,
    /// 2 if it looks at one line, and so serves the rows above and below too.
    more_lines: usize,
}

impl Interpreter {
    pub fn new(circuit: &Circuit) -> Self {
        let mut of_lines: BTreeMap<u8, usize> =
            CELLS_OF_A_LINE.into_iter().zip((0..).step_by(BUFFER)).collect();
        let mut places: Vec<usize> = (0..INPUTS).map(|cell| cell % 3 * BUFFER + cell / 3).collect();
        let (mut steps, mut buffers, mut free) = (Vec::new(), of_lines.len(), Vec::new());
        for (at, &(Gate { table, inputs }, sharing)) in circuit.gates.iter().enumerate() {
            let mut new_buffer = || {
                buffers += 1;
                (buffers - 1) * BUFFER
            };
            let wires = inputs.map(|wire| places[usize::from(wire)]);
            if let Sharing::Line { line, function } = sharing {
                let output = *of_lines.entry(function).or_insert_with(|| {
                    let gate = Gate { table, inputs: wires.map(|place| place - place % BUFFER) };
                    let output = new_buffer();
                    steps.push(Step { gate, output, more_lines: 2 });
                    output
                });
                places.push(output + usize::from(line));
                continue;
            }
            let output = free.pop().unwrap_or_else(new_buffer);
            steps.push(Step { gate: Gate { table, inputs: wires }, output, more_lines: 0 });
            places.push(output);
            // Using buffers again keeps a large circuit in the first-level cache.
            for (wire, place) in inputs.into_iter().zip(wires) {
                let is_read = circuit.gates[at + 1..].iter().any(|it| it.0.inputs.contains(&wire));
                let is_shared = matches!(circuit.sharing(wire.into()), Sharing::Line { .. });
                if !is_read && !is_shared && !free.contains(&place) {
                    free.push(place);
                }
            }
        }
        let (output, &Circuit { is_inverted, is_built_in, .. }) =
            (places[usize::from(circuit.output)], circuit);
        Self { steps, buffers, output, is_inverted, is_built_in }
    }

    pub fn step(&self, kernel: Kernel, succession: Succession, column: Column<'_>) {
        thread_local!(static SPACE: Cell<AlignedWords> = Cell::default());
        let (mut space, words) = (SPACE.take(), self.buffers * BUFFER * simd::words_of(kernel));
        if space.len() < words {
            space = AlignedWords::new(words);
        }
        let job = Interpretation { interpreter: self, succession, column, space: &mut space };
        simd::dispatch(kernel, job);
        SPACE.set(space);
    }

    /// Which cells live, in so many rows from the one at `from.at`.
    #[inline(always)]
    fn lives<'a, V: Vector>(
        &self,
        from: Input<'_>,
        rows: usize,
        space: &'a mut [V],
    ) -> &'a mut [V] {
        if self.is_built_in {
            step_life(from, &mut space[..rows]);
            return &mut space[..rows];
        }
        let vectors = Cell::from_mut(space).as_slice_of_cells();
        for at in 0..rows + 2 {
            let cells = line::<V>(&from, from.at + at * from.stride - from.stride);
            for (buffer, cells) in cells.into_iter().enumerate() {
                vectors[buffer * BUFFER + at].set(cells);
            }
        }
        for &Step { gate, output, more_lines } in &self.steps {
            run_gate(gate, output, rows + more_lines, vectors);
        }
        let lives = &mut space[self.output..][..rows];
        if self.is_inverted {
            for cells in &mut *lives {
                *cells = cells.not();
            }
        }
        lives
    }
}

struct Interpretation<'a, 'c> {
    interpreter: &'a Interpreter,
    succession: Succession,
    column: Column<'c>,
    space: &'a mut [u64],
}

impl VectorJob for Interpretation<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { interpreter, succession, mut column, space } = self;
        let (space, rows) =
            (bytemuck::cast_slice_mut::<_, V>(space), column.rows.next_multiple_of(ROWS_AT_ONCE));
        for top in (0..rows).step_by(BATCH_ROWS) {
            let from = Input { at: column.from.at + top * column.from.stride, ..column.from };
            let lives = interpreter.lives(from, BATCH_ROWS.min(rows - top), space);
            if succession.planes() > 0 {
                let states = &mut column.states[top * succession.planes() * V::WORDS..];
                move_states_on(succession, lives, states);
            }
            write(&mut column, top, lives);
        }
    }
}

/// The western neighbours, the cells and the eastern neighbours, for the vector at an offset.
#[inline(always)]
fn line<V: Vector>(from: &Input<'_>, at: usize) -> [V; 3] {
    let cells = V::load(from.bytes, at);
    let before = V::load(from.bytes, at.wrapping_add_signed(from.west));
    let after = V::load(from.bytes, at.wrapping_add_signed(from.east));
    [cells.west(before), cells, cells.east(after)]
}

/// Runs the circuit that was compiled with the program, on an even number of rows.
#[inline(always)]
fn step_life<V: Vector>(from: Input<'_>, lives: &mut [V]) {
    let (mut above, mut upper) = (line(&from, from.at - from.stride), line(&from, from.at));
    for (pair, lives) in lives.as_chunks_mut().0.iter_mut().enumerate() {
        let at = from.at + (2 * pair + 1) * from.stride;
        let (lower, below) = (line(&from, at), line(&from, at + from.stride));
        // The second row goes upside down, so that the compiler finds what the two share.
        *lives = [built_in([above, upper, lower]), built_in([below, lower, upper])];
        (above, upper) = (lower, below);
    }
}

#[inline(always)]
fn built_in<V: Vector>([[a, b, c], [d, e, f], [g, h, i]]: [[V; 3]; 3]) -> V {
    life(&mut Direct::new(), &[a, b, c, d, e, f, g, h, i])
}

/// Updates each row's states, and leaves in `lives` the cells that are then in state 1.
#[inline(always)]
fn move_states_on<V: Vector>(succession: Succession, lives: &mut [V], states: &mut [u64]) {
    let count = succession.planes();
    for (row, lives) in lives.iter_mut().enumerate() {
        let (mut planes, words) = ([*lives; 8], &mut states[row * count * V::WORDS..]);
        for (at, plane) in planes[..count].iter_mut().enumerate() {
            *plane = V::load(words, at * V::WORDS);
        }
        *lives = succession.apply(&mut Direct::new(), *lives, &mut planes[..count]);
        for (at, plane) in planes[..count].iter().enumerate() {
            plane.store(words, at * V::WORDS);
        }
    }
}

/// Writes a batch that begins at row `top`.
#[inline(always)]
fn write<V: Vector>(column: &mut Column<'_>, top: usize, lives: &mut [V]) {
    let (bytes, stride) = (&mut *column.to.bytes, column.to.stride);
    let first = column.to.at + top * stride;
    if let Some(walls) = column.walls {
        let (free, alive) = (V::load(&walls.free, 0), V::load(&walls.alive, 0));
        for cells in &mut *lives {
            *cells = cells.and(free).or(alive);
        }
    }
    if let Some(Merge { own, tallies }) = &mut column.merge {
        let (own, tallies) = (V::load(own, 0), &mut tallies[top / ROWS_AT_ONCE * 2 * V::WORDS..]);
        for (group, lives) in lives.chunks_exact_mut(ROWS_AT_ONCE).enumerate() {
            let [mut changed, mut occupied] = [V::zero(); 2];
            for (row, cells) in (group * ROWS_AT_ONCE..).zip(lives) {
                let old = V::load(bytes, first + row * stride);
                (changed, occupied) = (changed.or(cells.xor(old)), occupied.or(*cells));
                *cells = own.select(*cells, old);
            }
            changed.store(tallies, 2 * group * V::WORDS);
            occupied.store(tallies, (2 * group + 1) * V::WORDS);
        }
    }
    for (row, cells) in lives.iter().enumerate() {
        cells.store(bytes, first + row * stride);
    }
}
