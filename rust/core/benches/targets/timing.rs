//! How often things are timed, and in what order.
//!
//! A shared host is slow for seconds or minutes at a time. So the things that are to be compared take
//! turns, and each keeps its best time.

use std::time::Instant;

const ROUNDS: usize = 9;
/// Short work is repeated for so many seconds in each turn.
const TURN: f64 = 0.1;
/// A thing that has taken so many seconds in all gets no more turns.
const ENOUGH: f64 = 8.0;

/// The least that `time` reports for each of the things, or `None` for one that cannot be run.
pub fn shortest_in_turn<T>(
    things: &[T],
    mut time: impl FnMut(&T) -> Option<f64>,
) -> Vec<Option<f64>> {
    let mut records = vec![(Some(f64::INFINITY), 0.0); things.len()];
    for _ in 0..ROUNDS {
        for (thing, (best, spent)) in things.iter().zip(&mut records).filter(|it| it.1.1 < ENOUGH) {
            let began = Instant::now();
            while let Some(so_far) = best.filter(|_| began.elapsed().as_secs_f64() < TURN) {
                *best = time(thing).map(|time| time.min(so_far));
            }
            *spent += began.elapsed().as_secs_f64();
        }
    }
    records.into_iter().map(|(best, _)| best).collect()
}

/// The same for one thing.
pub fn shortest(mut time: impl FnMut() -> Option<f64>) -> Option<f64> {
    shortest_in_turn(&[()], |()| time())[0]
}

pub fn seconds_of(job: impl FnOnce()) -> f64 {
    let started = Instant::now();
    job();
    started.elapsed().as_secs_f64()
}
