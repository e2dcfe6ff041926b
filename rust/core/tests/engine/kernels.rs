//! Every kernel and number of threads gives the naive stepper's cells.

use std::io::{Write, stderr};

use torus_life_core::{Engine, EngineError, Kernel, Rule, Size, Topology};

use crate::naive::Naive;
use crate::random::{MOORE, PLAIN_EDGES, Random, VON_NEUMANN, engines, grid_of, life_like};

/// Runs a soup on each engine, in calls of these many generations.
fn check(
    engines: &[Engine],
    random: &mut Random,
    size: Size,
    rule: Rule,
    topology: Topology,
    calls: &[u64],
) {
    let cells = random.cells(size, rule.states());
    let mut grids: Vec<_> =
        engines.iter().map(|engine| grid_of(engine, &cells, rule, topology)).collect();
    let mut naive = Naive::of(&grids[0]);
    assert_eq!(naive.cells(), cells);
    for &generations in calls {
        (0..generations).for_each(|_| naive.step());
        let expected = naive.cells();
        for grid in &mut grids {
            grid.step(generations);
            if grid.cells() != expected {
                naive.assert_matches(grid);
            }
        }
    }
}

#[test]
fn plain_edges_at_every_awkward_size() {
    let (engines, mut random) = (engines(&[1, 2, 7]), Random::new(1));
    // One either side of a halo, a word, each vector, a strip and a band.
    let sides = [16, 64, 128, 256, 480, 512, 960].into_iter().flat_map(|side| side - 1..=side + 1);
    for side in [1, 2, 3].into_iter().chain(sides) {
        let short = 1 + random.below(20);
        for (width, height) in [(side, 1), (1, side), (side, 2), (side, short), (short, side)] {
            for topology in PLAIN_EDGES {
                let neighbours = random.pick(&[MOORE, VON_NEUMANN]);
                for rule in [Rule::life(), life_like(neighbours, random.bits(), random.bits(), 2)] {
                    check(
                        &engines,
                        &mut random,
                        Size::new(width, height),
                        rule,
                        topology,
                        &[1, 17],
                    );
                }
            }
        }
    }
}

#[test]
fn every_rule_family_on_every_surface() {
    let (engines, mut random) = (engines(&[1]), Random::new(2));
    for (width, height) in
        [(1, 1), (2, 2), (3, 3), (1, 9), (8, 1), (4, 6), (14, 14), (17, 30), (66, 66), (490, 21)]
    {
        let size = Size::new(width, height);
        for topology in random.topologies(size) {
            for _ in 0..6 {
                let (rule, odd) = (random.rule(), 2 + u64::from(random.below(13)));
                check(&engines, &mut random, size, rule, topology, &[1, odd, 16]);
            }
        }
    }
}

/// These have stencils of their own.
#[test]
fn every_named_rule_from_every_block() {
    let (engines, mut random) = (engines(&[1]), Random::new(4));
    for (_, named) in Rule::named() {
        // With two states, a soup this large holds each of the 512 blocks about 20 times.
        let rule = Rule::from_fn(2, |block| named.lives(block));
        check(&engines, &mut random, Size::new(130, 80), rule, Topology::Torus, &[1, 3]);
    }
}

#[test]
fn grids_that_are_shared_between_threads() {
    let (engines, mut random) = (engines(&[1, 2, 7]), Random::new(3));
    let size = Size::new(963, 963);
    for topology in random.topologies(size) {
        let rule = if PLAIN_EDGES.contains(&topology) { Rule::life() } else { random.rule() };
        check(&engines, &mut random, size, rule, topology, &[16]);
    }
}

#[test]
fn a_kernel_is_used_when_forced_and_refused_when_absent() {
    for &kernel in Kernel::ALL {
        assert_eq!(kernel.name().parse::<Kernel>().unwrap(), kernel);
        match Engine::new(Some(kernel), Some(3)) {
            Ok(engine) => assert_eq!((engine.kernel(), engine.threads()), (kernel, 3)),
            Err(error) => {
                assert!(
                    matches!(error, EngineError::UnavailableKernel(refused) if refused == kernel)
                );
                // Past the harness, which hides what passing tests print.
                _ = writeln!(stderr(), "skipped: this processor cannot run the {kernel} kernel");
            }
        }
    }
    assert_eq!(Kernel::Neon.is_available(), cfg!(target_arch = "aarch64"));
    assert!(matches!(Engine::new(None, Some(0)), Err(EngineError::ThreadCount(0))));
}
