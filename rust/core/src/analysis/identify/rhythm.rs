//! Periods worth trying, from the way the population changes.

/// The fewest generations for which a rhythm must have foretold the population.
const MIN_FORETOLD: usize = 24;

/// The period that has described the population for longest, up to now, if any has for three
/// periods.
///
/// A period describes it if it gains as much in each period as in the one before. The gain may
/// depend on the phase: a stream of spaceships swells and shrinks as one.
pub fn rhythm(populations: &[u32]) -> Option<u64> {
    let ago = |generations: usize| i64::from(populations[populations.len() - 1 - generations]);
    let (mut best, mut span_to_beat) = (None, 0_usize);
    for period in 1..=populations.len() / 3 {
        let foretold = |n: usize| ago(n) - ago(n + period) == ago(n + period) - ago(n + 2 * period);
        let needed = period.max(MIN_FORETOLD).max(span_to_beat.saturating_sub(2 * period));
        let available = populations.len() - 2 * period;
        // Starting with the oldest rules out the multiples of the best period at once.
        if needed <= available && (0..needed).rev().all(foretold) {
            let span =
                (needed..available).find(|&n| !foretold(n)).unwrap_or(available) + 2 * period;
            (best, span_to_beat) = (Some(period as u64), span + span / 8);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rhythm_shows_through_uneven_growth_and_after_noise() {
        let noise = (0..50_u32).map(|n| n * n * n % 97);
        let growth = (0..60).map(|n| 200 + n / 5 * [7, 9, 2, 2, 4][n as usize % 5]);
        assert_eq!(rhythm(&noise.clone().collect::<Vec<_>>()), None);
        assert_eq!(rhythm(&noise.chain(growth).collect::<Vec<_>>()), Some(5));
    }
}
