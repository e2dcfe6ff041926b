//! What the machine itself can do: the most logic, and the fastest copy.

use std::hint::black_box;

use torus_life_core::{Kernel, Size};

use crate::timing::seconds_of;

/// The processor's name, where the system gives one.
pub fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    name.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).to_owned()
}

/// The cells a second at which `threads` copy a packed grid back and forth between two buffers.
pub fn copy_rate(size: Size, threads: usize) -> f64 {
    const COPIES: usize = 16;
    let words = (size.area() / 64) as usize;
    let (mut first, mut second) = (vec![1u64; words], vec![2u64; words]);
    let copy = || {
        let share = words.div_ceil(threads);
        std::thread::scope(|scope| {
            for (mut from, mut to) in first.chunks_mut(share).zip(second.chunks_mut(share)) {
                scope.spawn(move || {
                    for _ in 0..COPIES {
                        to.copy_from_slice(black_box(from));
                        std::mem::swap(&mut from, &mut to);
                    }
                });
            }
        });
    };
    (size.area() * COPIES as u64) as f64 / seconds_of(copy)
}

/// The logic roof: the cell updates a second if the vector units did nothing but the fewest known
/// gates for B3/S23, which are 8 with three inputs and 19 with two. Only known for x86-64.
pub fn logic_roof(kernel: Kernel, threads: usize) -> Option<f64> {
    let (spin, cells_an_instruction) = spinner(kernel).filter(|_| kernel.is_available())?;
    let spin_all =
        || std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(spin))));
    let seconds = seconds_of(spin_all);
    Some((ROUNDS * INSTRUCTIONS_A_ROUND * threads) as f64 * cells_an_instruction / seconds)
}

const ROUNDS: usize = 10_000_000;
const INSTRUCTIONS_A_ROUND: usize = 36;

/// A loop of independent logic instructions for `kernel`, which must be available.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
fn spinner(kernel: Kernel) -> Option<(fn(), f64)> {
    macro_rules! spin {
        ($instruction:literal) => {
            // SAFETY: the kernel is available, so the instruction exists. The loop touches no
            // memory, and every vector register is declared as clobbered.
            || unsafe {
                std::arch::asm!(
                    "2:", ".rept 3", ".irp r,0,1,2,3,4,5,6,7,8,9,10,11", $instruction, ".endr", ".endr",
                    "dec rcx", "jnz 2b", "vzeroupper",
                    inout("rcx") ROUNDS => _, clobber_abi("sysv64"),
                )
            }
        };
    }
    match kernel {
        Kernel::Avx512 => Some((spin!(r"vpternlogq zmm\r, zmm14, zmm15, 0x96"), 512.0 / 8.0)),
        Kernel::Avx2 => Some((spin!(r"vpxor ymm\r, ymm\r, ymm14"), 256.0 / 19.0)),
        _ => None,
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn spinner(_: Kernel) -> Option<(fn(), f64)> {
    None
}
