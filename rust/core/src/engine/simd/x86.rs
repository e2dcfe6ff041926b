//! The AVX2 and AVX-512 kernels.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable};

use super::{Band, EntryPoint, Vector, Window, intrinsic_methods};

pub(super) fn avx2() -> Option<EntryPoint> {
    #[target_feature(enable = "avx2")]
    fn step(band: &mut Band<'_>, window: &mut Window) {
        band.step::<Avx2>(window);
    }
    // SAFETY: the closure is returned only if the processor has AVX2.
    is_x86_feature_detected!("avx2").then_some(|band, window| unsafe { step(band, window) })
}

pub(super) fn avx512() -> Option<EntryPoint> {
    #[target_feature(enable = "avx512f")]
    fn step(band: &mut Band<'_>, window: &mut Window) {
        band.step::<Avx512>(window);
    }
    // With VBMI2 the compiler makes one funnel shift of the three operations in `west` or `east`.
    #[target_feature(enable = "avx512f,avx512vbmi2")]
    fn step_with_funnel_shifts(band: &mut Band<'_>, window: &mut Window) {
        band.step::<Avx512>(window);
    }
    if !is_x86_feature_detected!("avx512f") {
        None
    } else if is_x86_feature_detected!("avx512vbmi2") {
        // SAFETY: both features have just been detected.
        Some(|band, window| unsafe { step_with_funnel_shifts(band, window) })
    } else {
        // SAFETY: AVX-512F has just been detected.
        Some(|band, window| unsafe { step(band, window) })
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx2(__m256i);

impl Vector for Avx2 {
    intrinsic_methods! {
        fn splat(word: u64) -> Self = Self(_mm256_set1_epi64x(word as i64));
        fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(_mm256_xor_si256(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Self(_mm256_andnot_si256(other.0, self.0));
        fn west(self, before: Self) -> Self =
            Self(_mm256_slli_epi64::<1>(self.0)).or(Self(_mm256_srli_epi64::<63>(before.0)));
        fn east(self, after: Self) -> Self =
            Self(_mm256_srli_epi64::<1>(self.0)).or(Self(_mm256_slli_epi64::<63>(after.0)));
        fn is_zero(self) -> bool = _mm256_testz_si256(self.0, self.0) != 0;
        fn prefetch(address: *const u8) -> () = _mm_prefetch::<_MM_HINT_T1>(address.cast());
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Avx512(__m512i);

impl Vector for Avx512 {
    intrinsic_methods! {
        fn splat(word: u64) -> Self = Self(_mm512_set1_epi64(word as i64));
        fn and(self, other: Self) -> Self = Self(_mm512_and_si512(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm512_or_si512(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(_mm512_xor_si512(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Self(_mm512_andnot_si512(other.0, self.0));
        fn west(self, before: Self) -> Self =
            Self(_mm512_slli_epi64::<1>(self.0)).or(Self(_mm512_srli_epi64::<63>(before.0)));
        fn east(self, after: Self) -> Self =
            Self(_mm512_srli_epi64::<1>(self.0)).or(Self(_mm512_slli_epi64::<63>(after.0)));
        fn is_zero(self) -> bool = _mm512_test_epi64_mask(self.0, self.0) == 0;
        fn prefetch(address: *const u8) -> () = _mm_prefetch::<_MM_HINT_T1>(address.cast());
        fn gate<const TABLE>(a: Self, b: Self, c: Self) -> Self =
            Self(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0));
    }
}
