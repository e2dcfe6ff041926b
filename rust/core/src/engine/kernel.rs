//! The instruction sets that the engine can run on.

use std::fmt;
use std::str::FromStr;

use super::{EngineError, simd};

/// An instruction set for stepping cells. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Plain 64-bit words, on any processor.
    Portable,
    /// 128-bit vectors on 64-bit Arm.
    Neon,
    /// 256-bit vectors on x86-64.
    Avx2,
    /// 512-bit vectors and three-input logic on x86-64.
    Avx512,
}

impl Kernel {
    /// Every kernel, from the slowest to the fastest, whether or not this processor can run it.
    pub const ALL: &'static [Self] = &[Self::Portable, Self::Neon, Self::Avx2, Self::Avx512];

    /// The fastest kernel that this processor can run.
    pub fn best() -> Self {
        Self::ALL.iter().copied().rfind(|kernel| kernel.is_available()).unwrap_or(Self::Portable)
    }

    /// Whether this processor can run it.
    pub fn is_available(self) -> bool {
        simd::entry_point(self).is_some()
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Neon => "neon",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kernel {
    type Err = EngineError;

    fn from_str(name: &str) -> Result<Self, EngineError> {
        let found = Self::ALL.iter().find(|kernel| kernel.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| EngineError::UnknownKernel(name.to_owned()))
    }
}
