//! The NEON kernel.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable};

use super::{Band, EntryPoint, Vector, Window, intrinsic_methods};

pub(super) fn neon() -> Option<EntryPoint> {
    #[target_feature(enable = "neon")]
    fn step(band: &mut Band<'_>, window: &mut Window) {
        band.step::<Neon>(window);
    }
    let detected = std::arch::is_aarch64_feature_detected!("neon");
    // SAFETY: the closure is returned only if the processor has NEON.
    detected.then_some(|band, window| unsafe { step(band, window) })
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Neon(uint64x2_t);

impl Vector for Neon {
    intrinsic_methods! {
        fn splat(word: u64) -> Self = Self(vdupq_n_u64(word));
        fn and(self, other: Self) -> Self = Self(vandq_u64(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(vorrq_u64(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(veorq_u64(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Self(vbicq_u64(self.0, other.0));
        fn west(self, before: Self) -> Self =
            Self(vsliq_n_u64::<1>(vshrq_n_u64::<63>(before.0), self.0));
        fn east(self, after: Self) -> Self =
            Self(vsriq_n_u64::<1>(vshlq_n_u64::<63>(after.0), self.0));
        fn is_zero(self) -> bool = vmaxvq_u32(vreinterpretq_u32_u64(self.0)) == 0;
        fn select(self, chosen: Self, otherwise: Self) -> Self =
            Self(vbslq_u64(self.0, chosen.0, otherwise.0));
    }
}
