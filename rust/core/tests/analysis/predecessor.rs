use std::time::Duration;

use rayon::prelude::*;
use torus_life_core::analysis::{AnalysisError, Limit, Verdict, World, find_predecessor};
use torus_life_core::{Axis, CellsBuilder, Orientation, Rect};

use crate::*;

const PLAIN_EDGES: [Topology; 4] =
    [Topology::Torus, Topology::Reflective, Topology::Absorbing, Topology::Alive];

fn verdict(cells: &Cells, rule: Rule, world: World) -> Verdict {
    find_predecessor(cells, rule, world, patient(), &Progress::default()).unwrap()
}

/// A grid of up to 16 cells, one bit each in reading order.
fn cells_of(size: Size, bits: usize) -> Cells {
    let mut cells = CellsBuilder::default();
    (0..size.area() as u32)
        .for_each(|n| cells.set(n % size.width, n / size.width, (bits >> n & 1) as u8));
    cells.build(size)
}

fn bits_of(cells: &Cells) -> usize {
    cells.iter().map(|(at, _)| 1 << (at.y * i64::from(cells.size().width) + at.x)).sum()
}

/// Steps every possible grid, and checks the verdicts on those that `wanted` picks.
fn agrees_with_brute_force(size: Size, rule: Rule, topology: Topology, wanted: fn(&Cells) -> bool) {
    let mut grid = grid_with(size, rule, topology, &[]);
    let step = |bits| {
        grid.paste(&cells_of(size, bits), Point::default());
        grid.step(1);
        bits_of(&grid.cells())
    };
    let children: Vec<usize> = (0..1 << size.area()).map(step).collect();
    let mut has_parent = vec![false; children.len()];
    children.iter().for_each(|&child| has_parent[child] = true);
    has_parent.par_iter().enumerate().for_each(|(bits, &expected)| {
        let cells = cells_of(size, bits);
        if wanted(&cells) {
            match verdict(&cells, rule, World::Grid(topology)) {
                Verdict::HasPredecessor(parent) => {
                    assert_eq!(children[bits_of(&parent.cells)], bits)
                }
                Verdict::GardenOfEden => assert!(!expected, "{size} {topology:?} {bits:b}"),
                other => panic!("{other:?}"),
            }
        }
    });
}

fn every_small_life_grid(wanted: fn(&Cells) -> bool) {
    for size in (1..=4).flat_map(|width| (1..=4).map(move |height| Size::new(width, height))) {
        for topology in PLAIN_EDGES {
            agrees_with_brute_force(size, Rule::life(), topology, wanted);
        }
    }
}

#[test]
fn every_grid_up_to_4_by_4_agrees_with_brute_force_but_for_turns_and_mirrors() {
    every_small_life_grid(|cells| {
        let key = |cells: &Cells| (cells.size().width, bits_of(cells));
        Orientation::ALL.iter().all(|&turn| key(cells) <= key(&cells.oriented(turn)))
    });
}

#[test]
#[ignore = "takes minutes; the test above asks about one of each eight"]
fn every_grid_up_to_4_by_4_agrees_with_brute_force() {
    every_small_life_grid(|_| true);
}

#[test]
fn other_rules_and_surfaces_agree_with_brute_force() {
    let lopsided = Rule::from_fn(2, |block| (u32::from(block) * 7919) % 11 > 6);
    let klein = Topology::Klein { axis: Axis::Vertical, shifted: true };
    let shifted = Topology::ShiftedTorus { axis: Axis::Horizontal, shift: 1 };
    let surfaces = [klein, shifted, Topology::CrossSurface, Topology::Sphere];
    for (n, topology) in PLAIN_EDGES.into_iter().chain(surfaces).enumerate() {
        for rule in [lopsided, rule(["B017/S01", "B2/S34H", "B2-a/S12"][n % 3])] {
            agrees_with_brute_force(Size::new(3, 3), rule, topology, |_| true);
        }
    }
}

#[test]
fn a_parent_on_the_plane_gives_the_pattern_and_nothing_else() {
    for (seed, text) in (0..).zip(["Life", "Life", "B36/S23", "B3678/S34678", "B2/S"]) {
        let mut soup = grid_with(Size::new(8, 8), rule(text), Topology::Absorbing, &[]);
        soup.fill_random(Rect::new(0, 0, 8, 8), 0.4, seed);
        let child = evolved(&soup.cells(), rule(text), 1);
        let Verdict::HasPredecessor(parent) = verdict(&child, rule(text), World::Plane) else {
            panic!("no parent for seed {seed}");
        };
        let mut grid = grid_with(Size::new(64, 64), rule(text), Topology::Absorbing, &[]);
        grid.stamp(&parent.cells, Point::new(20 + parent.top_left.x, 20 + parent.top_left.y));
        grid.step(1);
        assert_eq!(grid.copy(Rect { top_left: Point::new(20, 20), size: child.size() }), child);
        assert_eq!(grid.population(), child.population());
    }
}

#[test]
fn published_gardens_of_eden_are_proved_whichever_way_they_are_turned() {
    let gardens = include_str!("gardens.tsv").lines().map(|line| line.split_once('\t').unwrap());
    for ((name, text), turn) in gardens.zip(Orientation::ALL) {
        let found = verdict(&rle(text).oriented(turn), Rule::life(), World::Plane);
        assert_eq!(found, Verdict::GardenOfEden, "{name}");
    }
}

#[test]
fn a_gliders_past_is_a_glider() {
    let Verdict::HasPredecessor(parent) = verdict(&rle(GLIDER), Rule::life(), World::Plane) else {
        panic!("no parent");
    };
    assert_eq!(identity(&parent.cells, Rule::life()).name, Some("glider"));
}

#[test]
fn a_few_cells_on_a_large_grid_are_no_more_work() {
    let shapes = [(R_PENTOMINO, -1, -1), ("o!", 3000, 3000)];
    let grid = grid_with(Size::new(8192, 8192), Rule::life(), Topology::Torus, &shapes);
    let found = verdict(&grid.cells(), grid.rule(), World::Grid(Topology::Torus));
    assert_eq!(found.key(), "has-predecessor");
}

#[test]
fn a_rule_can_make_a_garden_of_one_cell() {
    // Only the middle of a full block survives, so a lone cell has a parent, but two cells with
    // one between them have none.
    assert_eq!(verdict(&rle("o!"), rule("B/S8"), World::Plane).key(), "has-predecessor");
    assert_eq!(verdict(&rle("obo!"), rule("B/S8"), World::Plane), Verdict::GardenOfEden);
    assert_eq!(verdict(&rle("o!"), rule("B/S"), World::Plane), Verdict::GardenOfEden);
}

#[test]
fn an_infinite_parent_is_neither_verdict() {
    // Each cell becomes the exclusive or of itself and its western neighbour. Only a ray of cells
    // leads to a lone one.
    let xor = Rule::from_fn(2, |block| (block >> 4 ^ block >> 5) & 1 == 1);
    let budget = Budget::default().with_time(Duration::from_millis(300));
    let found = find_predecessor(&rle("o!"), xor, World::Plane, budget, &Progress::default());
    assert!(matches!(found, Ok(Verdict::Unknown(_))), "{found:?}");
}

#[test]
fn limits_give_unknown_and_bad_requests_are_refused() {
    let ask = |text, rule_text, budget, progress| {
        find_predecessor(&rle(text), rule(rule_text), World::Plane, budget, &progress)
    };
    let budget = Budget::default();
    let hurried = ask(R_PENTOMINO, "Life", budget.with_time(Duration::ZERO), Progress::default());
    assert_eq!(hurried.unwrap(), Verdict::Unknown(Limit::Time(Duration::ZERO)));
    assert!(matches!(ask(R_PENTOMINO, "Life", budget, cancelled()), Err(AnalysisError::Cancelled)));
    let refusal =
        |text, rule| ask(text, rule, budget, Progress::default()).unwrap_err().to_string();
    assert!(refusal(BLOCK, "B03/S23").contains("B0"));
    assert!(refusal(BLOCK, "B2/S/3").contains("two states"));
    assert!(refusal("9000o!", "Life").contains("the limit is 20000. Select less"));
}
