//! How often a thing is timed.

use std::time::Instant;

/// A shared host is slow for a while at a time, so nine runs of short work could all be unlucky.
const LEAST_SECONDS: f64 = 1.0;
const ENOUGH_SECONDS: f64 = 5.0;
const RUNS: usize = 9;

/// The fewest seconds that `run` reports, unless it reports none. It is run nine times: more if they take
/// under a second, and fewer if they would take over five.
pub fn shortest(mut run: impl FnMut() -> Option<f64>) -> Option<f64> {
    let (mut best, began) = (f64::INFINITY, Instant::now());
    for count in 1.. {
        best = best.min(run()?);
        let wanted = if count < RUNS { ENOUGH_SECONDS } else { LEAST_SECONDS };
        if began.elapsed().as_secs_f64() > wanted {
            break;
        }
    }
    Some(best)
}

pub fn seconds_of(job: impl FnOnce()) -> f64 {
    let started = Instant::now();
    job();
    started.elapsed().as_secs_f64()
}
