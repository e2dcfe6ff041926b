use torus_life_core::analysis::{AnalysisError, Census, Kind, census};
use torus_life_core::{Axis, Rect, apgcode};

use crate::*;

const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
const PENTADECATHLON: &str = "xp15_4r4z4r4";
const QUEEN_BEE_SHUTTLE: &str = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!";

fn census_of(grid: &Grid) -> Census {
    census(&grid.cells(), grid.rule(), grid.topology(), &Progress::default()).unwrap()
}

fn torus_with(shapes: &[(&str, i64, i64)]) -> Grid {
    grid_with(Size::new(64, 48), Rule::life(), Topology::Torus, shapes)
}

#[test]
fn objects_in_several_pieces_are_one_in_every_phase_and_across_every_seam() {
    let hwss = "3b2o$bo4bo$o$o5bo$6o!";
    for (text, name) in [
        (PULSAR, "pulsar"),
        (PENTADECATHLON, "pentadecathlon"),
        (QUEEN_BEE_SHUTTLE, "queen bee shuttle"),
        (hwss, "heavyweight spaceship"),
        ("2o$o2bo$2b2o!", "aircraft carrier"),
        ("2o$2o$2b2o$2b2o!", "beacon"),
    ] {
        let klein = Topology::Klein { axis: Axis::Horizontal, shifted: false };
        let shifted = Topology::ShiftedTorus { axis: Axis::Vertical, shift: 5 };
        for (topology, x, y) in [
            (Topology::Torus, 20, 20),
            (Topology::Torus, -2, -2),
            (klein, -2, -2),
            (shifted, -2, -2),
            (Topology::CrossSurface, 20, -2),
            (Topology::Sphere, 30, -2),
        ] {
            let mut grid = grid_with(Size::new(64, 64), Rule::life(), topology, &[(text, x, y)]);
            for phase in 0..30 {
                assert_eq!(counts(census_of(&grid).tallies()), [(name, 1)], "{topology:?} {phase}");
                grid.step(1);
            }
        }
    }
}

#[test]
fn neighbours_that_do_not_need_each_other_are_apart() {
    let found = census_of(&torus_with(&[
        (BLOCK, -1, 5),
        (BLOCK, 2, 5),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", 20, 20),
    ]));
    assert_eq!(counts(found.tallies()), [("blinker", 4), ("block", 2)]);
    let across_the_seam = found.object_at(Point::new(63, 5)).unwrap();
    assert_eq!(found.object_at(Point::new(0, 6)), Some(across_the_seam));
    assert_ne!(found.object_at(Point::new(2, 6)), Some(across_the_seam));
    assert_eq!(found.objects()[across_the_seam].rect.size, Size::new(2, 2));
    assert_eq!(found.object_at(Point::new(1, 5)), None);
}

#[test]
fn an_oscillator_whose_parts_could_live_alone_is_still_one() {
    // In some phases the snacker is a pentadecathlon among four eaters, and Jolson is two of them
    // beside two blocks.
    for (code, name, period) in [
        ("xp9_32acxca23zy04r4zy04r4zo8a6x6a8o", "snacker", 9),
        ("xp15_3v3y64r4z9g9y0jjy04r4zcfcy011", "Jolson", 15),
    ] {
        let mut grid = torus_with(&[(code, -5, -5)]);
        for phase in 0..period {
            assert_eq!(counts(census_of(&grid).tallies()), [(name, 1)], "{phase}");
            grid.step(1);
        }
    }
}

#[test]
fn a_shuttle_does_not_swallow_its_neighbours() {
    let mut grid = torus_with(&[(QUEEN_BEE_SHUTTLE, 10, 10), (BLOCK, 20, 22), (BLINKER, 4, 12)]);
    for _ in 0..30 {
        let expected = [("blinker", 1), ("queen bee shuttle", 1), ("block", 1)];
        assert_eq!(counts(census_of(&grid).tallies()), expected);
        grid.step(1);
    }
}

#[test]
fn what_does_not_repeat_is_unidentified_and_spoils_nothing_else() {
    let ring = "64o!";
    let found = census_of(&torus_with(&[
        (R_PENTOMINO, 5, 5),
        (BLOCK, 12, 5),
        (ring, 0, 30),
        (LWSS, 40, 9),
    ]));
    let expected = [("lightweight spaceship", 1), ("block", 1), ("unidentified", 2)];
    assert_eq!(counts(found.tallies()), expected);
    assert_eq!((found.tallies()[2].kind, found.tallies()[2].population), (Kind::Unknown, 69));
    let ship = found.objects().iter().find(|object| object.tally == 0).unwrap();
    assert_eq!(ship.motion.unwrap().shift, Point::new(-2, 0));
}

#[test]
fn a_settled_soup_is_accounted_for_cell_by_cell() {
    let mut grid = grid_with(Size::new(1024, 1024), Rule::life(), Topology::Torus, &[]);
    grid.fill_random(Rect::new(0, 0, 1024, 1024), 0.5, 1);
    grid.step(40_000);
    let found = census_of(&grid);
    assert_eq!(
        found.tallies().iter().map(|tally| tally.population).sum::<u64>(),
        grid.population()
    );
    assert_eq!(found.cells().count() as u64, grid.population());
    for tally in found.tallies() {
        let code = tally.apgcode.as_ref().expect("nothing is unidentified");
        if tally.kind == Kind::StillLife {
            assert_eq!(tally.population, tally.count * apgcode::decode(code).unwrap().population());
        }
    }
    let commonest: Vec<_> = found.tallies()[..3].iter().map(Tally::label).collect();
    assert!(["block", "blinker", "beehive"].iter().all(|name| commonest.contains(name)));
}

#[test]
fn other_rules_split_by_their_own_neighbourhoods() {
    let grid = |text, shapes| grid_with(Size::new(32, 32), rule(text), Topology::Torus, shapes);
    let dots = census_of(&grid("B3/S0V", &[("o$bo!", 3, 3)]));
    assert_eq!(counts(dots.tallies()), [("xs1_1", 2)]);
    let photon = "x = 2, y = 2, rule = /2/3\n2A$2B!";
    let photons = [(photon, 0, -1), (photon, 9, 9)];
    let photons = census_of(&grid("B2/S/3", &photons));
    assert_eq!((photons.tallies()[0].kind, photons.tallies()[0].count), (Kind::Spaceship, 2));
}

#[test]
fn a_census_can_be_refused_or_cancelled() {
    let ask = |text, progress| census(&rle(BLOCK), rule(text), Topology::Absorbing, &progress);
    assert!(matches!(ask("B0/S", Progress::default()), Err(AnalysisError::BirthsOnZero { .. })));
    assert!(matches!(ask("Life", cancelled()), Err(AnalysisError::Cancelled)));
    assert!(census_of(&torus_with(&[])).tallies().is_empty());
}
