//! Seeded rules of every family.

use proptest::prelude::{Just, ProptestConfig, Strategy, any, prop_oneof};
use proptest::test_runner::RngSeed;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};
use torus_life_core::Rule;

/// Life-like, isotropic and MAP rules, on each neighbourhood that has them.
pub const FAMILIES: u32 = 7;

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    fn some_of(&mut self, characters: &str) -> String {
        characters.chars().filter(|_| self.below(2) == 0).collect()
    }
}

/// The text of a rule with no B0, which Golly only imitates.
pub fn random_rule(family: u32, states: u16, dice: &mut Dice) -> String {
    const BASE64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const LETTERS: [&str; 5] = ["", "ce", "ceaikn", "ceaiknjqry", "ceaiknjqrytwz"];
    let tail = if states == 2 { String::new() } else { format!("/{states}") };
    let mut isotropic = |first: usize| -> String {
        let condition = |count: usize| {
            let letters = dice.some_of(LETTERS[count.min(8 - count)]);
            let sign = if letters.is_empty() || dice.below(2) == 0 { "" } else { "-" };
            if dice.below(3) == 0 { String::new() } else { format!("{count}{sign}{letters}") }
        };
        (first..=8).map(condition).collect()
    };
    match family {
        0 => format!("B{}/S{}{tail}", isotropic(1), isotropic(0)),
        1..=3 => {
            let (counts, suffix) =
                [("012345678", ""), ("0123456", "H"), ("01234", "V")][family as usize - 1];
            format!("B{}/S{}{tail}{suffix}", dice.some_of(&counts[1..]), dice.some_of(counts))
        }
        _ => {
            let digit = |at| char::from(BASE64[dice.below(if at == 0 { 32 } else { 64 }) as usize]);
            let digits: String = (0..[86, 22, 6][family as usize - 4]).map(digit).collect();
            format!("MAP{digits}{tail}")
        }
    }
}

/// Any rule of any family.
pub fn any_rule() -> impl Strategy<Value = Rule> {
    let states = prop_oneof![3 => Just(2u16), 1 => 3..6u16, 1 => 3..=256u16];
    (0..FAMILIES, states, any::<u64>()).prop_map(|(family, states, seed)| {
        random_rule(family, states, &mut Dice::new(seed)).parse().unwrap()
    })
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
