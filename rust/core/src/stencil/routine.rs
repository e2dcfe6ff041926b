//! Making the machine code for a column, and calling it safely.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use super::allocate::assemble;
use super::assembler::Frame;
use super::column::{Column, Merge, Prefetch, ROWS_AT_ONCE, Variant};
use super::executable::Executable;
use super::program::Program;
use super::succession::Succession;
use crate::circuit::{Circuit, GateSet};
use crate::engine::Kernel;
use crate::simd;

#[cfg(target_arch = "x86_64")]
type EntryPoint = unsafe extern "sysv64" fn(*mut Frame);
#[cfg(not(target_arch = "x86_64"))]
type EntryPoint = unsafe extern "C" fn(*mut Frame);

/// The gates that take one instruction on a kernel.
pub(super) fn gate_set(kernel: Kernel) -> GateSet {
    match kernel {
        Kernel::Avx512 => GateSet::ThreeInput,
        Kernel::Neon => GateSet::TwoInputAndSelect,
        Kernel::Avx2 | Kernel::Portable => GateSet::TwoInput,
    }
}

pub(super) struct Routine {
    code: Executable,
    variant: Variant,
    vector_words: usize,
    state_planes: usize,
}

impl Routine {
    /// Whether there is an assembler for this kernel, and the system lets us run what it writes.
    pub fn is_possible(kernel: Kernel) -> bool {
        kernel != Kernel::Portable && Executable::new(&[0; 4]).is_some()
    }

    pub fn new(
        kernel: Kernel,
        circuit: &Circuit,
        succession: Succession,
        variant: Variant,
    ) -> Option<Self> {
        assert!(succession.planes() == 0 || !variant.merges, "a merge takes only two states");
        let program = Program::new(circuit, gate_set(kernel), succession, variant);
        let code: Option<Vec<u8>> = match kernel {
            _ if !kernel.is_available() => None,
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 | Kernel::Avx512 => {
                assemble(&program, super::x86::X86Assembler::new(kernel, variant.stride))
            }
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon => assemble(&program, super::arm::ArmAssembler::new()),
            _ => None,
        };
        let (vector_words, state_planes) = (simd::words_of(kernel), succession.planes());
        Some(Self { code: Executable::new(&code?)?, variant, vector_words, state_planes })
    }

    /// Steps a column of the routine's variant.
    #[inline(always)]
    pub fn run(&self, column: Column<'_>) {
        let Column { from, to, rows, states, walls, merge, prefetch } = column;
        let Variant { has_walls, merges, stride, .. } = self.variant;
        assert!(has_walls == walls.is_some() && merges == merge.is_some());
        assert!(stride.is_none_or(|stride| stride == from.stride && stride == to.stride));
        let rows = rows.next_multiple_of(ROWS_AT_ONCE);
        if rows == 0 {
            return;
        }
        let (own, extras, vectors) = match merge {
            Some(Merge { own, tallies }) => {
                (MaybeUninit::new(own), tallies, 2 * rows / ROWS_AT_ONCE)
            }
            None => (MaybeUninit::uninit(), states, rows * self.state_planes),
        };
        // With every number below 2^31 or within a slice, none of these sums can overflow.
        let (west, east) = (from.west.unsigned_abs(), from.east.unsigned_abs());
        assert!((rows | from.stride | to.stride | west | east) >> 31 == 0);
        let (back, on) = (from.west.min(from.east).min(0), from.west.max(from.east).max(0));
        let (lines, vector) = (rows + self.variant.lines_ahead(), 8 * self.vector_words);
        assert!(from.stride + back.unsigned_abs() <= from.at);
        assert!(lines * from.stride + on.unsigned_abs() + vector <= from.bytes[from.at..].len());
        assert!((rows - 1) * to.stride + vector <= to.bytes[to.at..].len());
        assert!(vectors * self.vector_words <= extras.len());

        let mut frame = Frame {
            walls: MaybeUninit::uninit(),
            own,
            spills: MaybeUninit::uninit(),
            from: from.bytes.as_ptr().wrapping_add(from.at - from.stride),
            from_stride: from.stride,
            west: from.west,
            east: from.east,
            to: to.bytes.as_mut_ptr().wrapping_add(to.at),
            to_stride: to.stride,
            extras: extras.as_mut_ptr(),
            rows,
            prefetch: Prefetch {
                first: prefetch.first,
                second: prefetch.second,
                stride: prefetch.stride,
            },
        };
        if let Some(walls) = walls {
            frame.walls.write([walls.free, walls.alive]);
        }
        // SAFETY: the code is a function of that type, for instructions that this processor has. It
        // reads `lines + 2` lines at `from`, `rows` vectors at `to` and `vectors` at `extras`, and
        // writes the last two kinds, all of which were just checked to lie in slices that we hold. Of
        // the frame's slots it reads those of its variant, which were just filled, and those that it
        // has written itself. Prefetching touches no memory.
        unsafe { std::mem::transmute::<*const u8, EntryPoint>(self.code.address())(&raw mut frame) }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use std::io::{Write, stderr};

    use super::*;
    use crate::rule::Rule;
    use crate::stencil::column::{Input, Output};
    use crate::stencil::interpret::Interpreter;
    use crate::stencil::x86::X86Assembler;

    /// The engine's tests reach only one of the two on any one processor.
    #[test]
    fn avx512_finds_the_same_neighbours_with_and_without_funnel_shifts() {
        let (kernel, variant) = (Kernel::Avx512, Variant::default());
        if !kernel.is_available() {
            // Past the harness, which hides what passing tests print.
            _ = writeln!(stderr(), "skipped: this processor lacks AVX-512");
            return;
        }
        let circuit = Circuit::of(&Rule::life(), GateSet::ThreeInput);
        let two_states = Succession::Decay(2);
        let with = Routine::new(kernel, &circuit, two_states, variant).unwrap();
        let mut assembler = X86Assembler::new(kernel, None);
        assembler.has_funnel_shifts = false;
        let code =
            assemble(&Program::new(&circuit, GateSet::ThreeInput, two_states, variant), assembler);
        let without = Routine { code: Executable::new(&code.unwrap()).unwrap(), ..with };

        let words: [u64; 64] =
            std::array::from_fn(|at| 0x9e37_79b9_7f4a_7c15_u64.wrapping_pow(at as u32) >> (at % 2));
        let result = |step: &dyn Fn(Column<'_>)| {
            let (from, mut bytes) = (Input::of_rows(bytemuck::bytes_of(&words), 128, 64), [0; 256]);
            step(Column::new(from, Output { bytes: &mut bytes, at: 0, stride: 64 }, 4));
            bytes
        };
        let expected =
            result(&|column| Interpreter::new(&circuit).step(kernel, two_states, column));
        assert_ne!(expected, [0; 256]);
        assert_eq!(result(&|column| with.run(column)), expected);
        assert_eq!(result(&|column| without.run(column)), expected);
    }
}
