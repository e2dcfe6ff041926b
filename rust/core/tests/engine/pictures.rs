//! Pictures, against counting each texel's cells one by one.

use torus_life_core::internal::{Texel, picture, size_at_level};
use torus_life_core::{Engine, Grid, Point, Rect, Rule, Size, Topology};

use crate::naive::points;
use crate::random::{MOORE, Random, grid_of, life_like};

fn expected_texel(grid: &Grid, texel: Point, level: u32) -> Texel {
    let (whole, side) = (size_at_level(grid.size(), level), 1 << level);
    let left = texel.x.rem_euclid(whole.width.into()) << level;
    let top = texel.y.rem_euclid(whole.height.into()) << level;
    // Column by column, since the sample is the topmost cell of the westernmost.
    let square = points(Size::new(side, side)).map(|at| Point::new(left + at.y, top + at.x));
    let cells: Vec<Point> = square.filter(|&cell| grid.size().contains(cell)).collect();
    let occupied: Vec<Point> = cells.iter().copied().filter(|&cell| grid.get(cell) != 0).collect();
    occupied.first().map_or_else(Texel::default, |&first| Texel {
        density: (occupied.len() * 255 / cells.len()).max(1) as u8,
        state: grid.get(first),
        age: grid.age(first).unwrap_or(0),
    })
}

#[test]
fn every_level_counts_every_cell() {
    let (engine, mut random) = (Engine::new(None, Some(2)).unwrap(), Random::new(13));
    for (states, ages) in [(2, false), (2, true), (5, false)] {
        let cells = random.cells(Size::new(1100, 150), states);
        let mut grid = grid_of(&engine, &cells, life_like(MOORE, 8, 12, states), Topology::Torus);
        grid.track_ages(ages).unwrap();
        grid.fill(Rect::new(400, 20, 600, 100), 0);
        grid.step(6);
        grid.fill(Rect::new(0, 0, 140, 140), 1);
        for level in 0..=8 {
            let whole = size_at_level(grid.size(), level);
            let (origin, size) =
                (random.point(whole, 5), Size::new(whole.width + 1, whole.height.min(40)));
            let texels = picture(&grid, origin, size, level);
            for (at, &texel) in points(size).zip(&texels) {
                let at = Point::new(origin.x + at.x, origin.y + at.y);
                assert_eq!(texel, expected_texel(&grid, at, level), "{at:?} at level {level}");
            }
        }
    }
}

#[test]
fn one_cell_in_four_billion_shows() {
    let size = Size::new(65_536, 65_536);
    let mut grid =
        Grid::new(&Engine::single_threaded(), size, Rule::life(), Topology::Torus).unwrap();
    grid.set(Point::new(65_535, 40_000), 1);
    let texels = picture(&grid, Point::default(), size_at_level(grid.size(), 8), 8);
    let lit: Vec<_> =
        points(size_at_level(grid.size(), 8)).zip(texels).filter(|it| it.1.density > 0).collect();
    assert_eq!(lit, [(Point::new(255, 156), Texel { density: 1, state: 1, age: 0 })]);
}
