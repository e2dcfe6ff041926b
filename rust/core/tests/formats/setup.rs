//! Choosing a grid for a pattern.

use torus_life_core::{
    Axis, Engine, GridError, Margin, Note, Plan, Point, Setup, SetupError, Size, Topology,
};

use crate::support::{GLIDER, grid_for, picture, read};

fn plan(text: &str, choose: impl FnOnce(&mut Setup)) -> Result<Plan, SetupError> {
    let mut setup = Setup::default();
    choose(&mut setup);
    setup.plan(&read(text).pattern)
}

/// A long line in Life, and anything in B1, spreads at the speed of light.
#[test]
fn the_margin_is_wide_enough_for_the_generations() {
    for text in [
        "200o!",
        "x = 1, y = 1, rule = B1/S\no!",
        "x = 1, y = 9, rule = B3/S23:T0,9\no$o$o$o$o$o$o$o$o!",
    ] {
        for generations in [0, 1, 7, 98, 300] {
            let mut grid = grid_for(&read(text).pattern, generations);
            grid.step(generations);
            assert!(!grid.reached_edge(), "{text} for {generations}");
        }
    }
}

#[test]
fn the_margin_has_a_cap_and_the_edge_is_watched() {
    let capped = plan("o!", |setup| setup.margin = Margin::Generations(u64::MAX)).unwrap();
    assert_eq!(capped.size, Size::new(2 * Margin::MAX_CELLS + 1, 2 * Margin::MAX_CELLS + 1));
    let mut grid = grid_for(&read("bo$2bo$3o!").pattern, 4);
    grid.step(100);
    assert!(grid.reached_edge());
}

#[test]
fn a_tube_is_open_one_way_and_says_so() {
    let tube =
        plan("x = 3, y = 1, rule = B3/S23:T0,7\n3o!", |setup| setup.margin = Margin::Cells(10))
            .unwrap();
    assert_eq!((tube.size, tube.open_edges), (Size::new(23, 7), vec![Axis::Vertical]));
    assert_eq!(tube.notes, [Note::InfiniteSize { chosen: tube.size }]);
}

#[test]
fn choices_win_over_the_file() {
    let text = "x = 2, y = 1, rule = /2/3:P9,9\nAB!";
    let layout = plan(text, |setup| {
        setup.rule = Some("B0/S".parse().unwrap());
        (setup.size, setup.topology) = (Some(Size::new(5, 4)), Some(Topology::Alive));
    })
    .unwrap();
    assert_eq!(
        (layout.size, layout.topology, layout.is_open()),
        (Size::new(5, 4), Topology::Alive, false)
    );
    assert_eq!(layout.notes, [Note::StatesRemoved { states: 2 }, Note::BirthOnZero]);
    let grid = layout.build(&Engine::single_threaded(), &read(text).pattern).unwrap();
    assert_eq!(picture(&grid.cells()), "o");
}

#[test]
fn a_chosen_size_respects_the_minimum_and_the_sphere() {
    let roomy = plan("3o!", |setup| setup.minimum_size = Size::new(384, 2)).unwrap();
    assert_eq!(roomy.size, Size::new(384, 129));
    let sphere = plan("40o!", |setup| setup.topology = Some(Topology::Sphere)).unwrap();
    assert_eq!(sphere.size, Size::new(168, 168));
    let oblong =
        plan("x = 1, y = 1, rule = B3/S23:S9\no!", |setup| setup.size = Some(Size::new(9, 8)));
    assert_eq!(oblong, Err(GridError::SphereNotSquare(Size::new(9, 8)).into()));
}

#[test]
fn a_position_that_no_grid_reaches_is_given_up_with_a_note() {
    for (at, suffix) in [(900_000_000_000_000_000, ""), (-60_000, ""), (9, ":T20,20")] {
        let text = format!("#CXRLE Pos={at},{at}\nx = 3, y = 3, rule = B3/S23{suffix}\nbo$2bo$3o!");
        assert_eq!(plan(&text, |_| {}).unwrap().notes, [Note::Moved { from: Point::new(at, at) }]);
        assert_eq!(picture(&grid_for(&read(text).pattern, 0).cells()), GLIDER);
    }
}

#[test]
fn cells_are_never_cut_off() {
    let error = plan("x = 6, y = 1, rule = B3/S23:T5,5\n6o!", |_| {}).unwrap_err();
    assert_eq!(error, SetupError::DoesNotFit { pattern: Size::new(6, 1), grid: Size::new(5, 5) });
    assert_eq!(plan("1048576o!", |_| {}).unwrap().size.width, 1 << 20);
}
