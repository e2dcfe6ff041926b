use std::collections::HashMap;

use torus_life_core::Rect;
use torus_life_core::analysis::{AnalysisError, find_cycle};

use crate::*;

fn cycle(grid: &Grid, generations: u64) -> Option<(u64, u64, bool)> {
    let budget = Budget::default().with_generations(generations);
    let found = find_cycle(grid, budget, &Progress::default()).unwrap();
    found.map(|cycle| (cycle.start, cycle.period, cycle.died))
}

#[test]
fn a_glider_repeats_once_it_is_back_where_it_was() {
    let mut grid = grid_with(Size::new(384, 128), Rule::life(), Topology::Torus, &[(GLIDER, 0, 0)]);
    grid.set_generation(70);
    assert_eq!(cycle(&grid, 3 * 1536), Some((70, 1536, false)));
    assert_eq!(cycle(&grid, 1500), None);
    assert_eq!(grid.generation(), 70);
    let stopped = find_cycle(&grid, Budget::default(), &cancelled());
    assert!(matches!(stopped, Err(AnalysisError::Cancelled)));
}

#[test]
fn death_is_a_cycle_too() {
    let diehard = [("6bo$2o$bo3b3o!", 30, 30)];
    let grid = grid_with(Size::new(64, 64), Rule::life(), Topology::Torus, &diehard);
    assert_eq!(cycle(&grid, 1000), Some((130, 1, true)));
    let flashing = grid_with(Size::new(8, 8), rule("B0/S"), Topology::Torus, &[]);
    assert_eq!(cycle(&flashing, 1000), Some((0, 2, false)));
}

#[test]
fn cycles_agree_with_remembering_every_generation() {
    let topologies = [Topology::Torus, Topology::Reflective, Topology::Alive, Topology::Sphere];
    for seed in 0..48 {
        let rule = rule(["Life", "B2/S/3", "B36/S125"][seed as usize % 3]);
        let mut grid = grid_with(Size::new(8, 8), rule, topologies[seed as usize % 4], &[]);
        grid.fill_random(Rect::new(0, 0, 8, 8), 0.3, seed);
        let (found, mut seen) = (cycle(&grid, 1_000_000), HashMap::new());
        let start = loop {
            match seen.insert(grid.cells(), grid.generation()) {
                Some(start) => break start,
                None => grid.step(1),
            }
        };
        let expected = (start, grid.generation() - start, grid.population() == 0);
        assert_eq!(found, Some(expected), "seed {seed}");
    }
}
