//! The work that is measured, and the target for each.

use torus_life_core::{Kernel, Size, Topology};

use crate::bgolly::Mode;
use crate::work::{Start, Work};

/// What a speed is compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Yardstick {
    LogicRoof,
    /// The rate at which the machine copies a grid of this size.
    Copy(Size),
    Bgolly(Work, Mode),
    Engine(Work),
}

pub struct Row {
    pub name: &'static str,
    pub work: Work,
    /// Each is a description, and the least multiple of a yardstick that meets the target.
    pub targets: Vec<(&'static str, f64, Yardstick)>,
    /// Whether bgolly's two modes are shown beside it.
    pub beside_bgolly: bool,
}

pub fn all() -> Vec<Row> {
    let large = Work::soup(16_384);
    let row = |name, work, target| Row { name, work, targets: vec![target], beside_bgolly: false };
    let bgolly = |times, work| ("bgolly", times, Yardstick::Bgolly(work, Mode::Unbounded));
    let race =
        |name, work, times| Row { beside_bgolly: true, ..row(name, work, bgolly(times, work)) };
    let variant = |name, work| row(name, work, ("the 16384² torus", 0.8, Yardstick::Engine(large)));
    let rule = |rule| Work { rule, ..Work::soup(2048) };
    let sparse = |name, start| {
        let work = Work { start, generations: 5000, ..large };
        let target = ("bgolly on that torus", 1.0, Yardstick::Bgolly(work, Mode::Torus));
        Row { beside_bgolly: true, ..row(name, work, target) }
    };
    let on_threads = |count| Work { threads: Some(count), ..large };

    let mut headline = race("Soup, 16384²", large, 120.0);
    headline.targets.insert(0, ("the logic roof", 0.35, Yardstick::LogicRoof));
    vec![
        headline,
        race("Soup, 4096²", Work::soup(4096), 60.0),
        race("Soup, 1024²", Work::soup(1024), 15.0),
        variant("Soup, 16381 x 16383", Work { size: Size::new(16_381, 16_383), ..large }),
        variant("Soup, 16384², reflective edges", Work { topology: Topology::Reflective, ..large }),
        variant("Soup, 16384², absorbing edges", Work { topology: Topology::Absorbing, ..large }),
        variant("Soup, 16384², alive edges", Work { topology: Topology::Alive, ..large }),
        variant("Soup, 65536²", Work::soup(65_536)),
        row(
            "Soup, 16384², one generation a call",
            Work { call: Some(1), generations: 256, ..large },
            ("copying the grid", 0.6, Yardstick::Copy(large.size)),
        ),
        row(
            "Soup, 16384², AVX2 forced",
            Work { kernel: Some(Kernel::Avx2), ..large },
            bgolly(50.0, large),
        ),
        row(
            "Soup, 16384², two threads",
            on_threads(2),
            ("one thread", 1.7, Yardstick::Engine(on_threads(1))),
        ),
        race("Settled ash, 4096²", Work { start: Start::Ash, ..Work::soup(4096) }, 4.0),
        sparse("Gosper gun, 16384²", Start::Gun),
        sparse("Acorn, 16384²", Start::Acorn),
        race("HighLife, 2048²", rule("B36/S23"), 25.0),
        // Named rules have stencils of their own. This one has no name, and needs the most gates.
        race("B368/S23, 2048²", rule("B368/S23"), 25.0),
        race("B2/S013V, 2048²", rule("B2/S013V"), 25.0),
        race("B3/S2-i34q, 2048²", rule("B3/S2-i34q"), 4.0),
        race("Brian's Brain, 2048²", Work { generations: 256, ..rule("B2/S/3") }, 500.0),
    ]
}
