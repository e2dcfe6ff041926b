//! The work that is measured, and the target for each.

use torus_life_core::{Kernel, Size, Topology};

use crate::bgolly::Mode;
use crate::rules::Family;
use crate::work::{Start, Work};

/// What a speed is compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Yardstick {
    LogicRoof(Kernel),
    /// The rate at which the machine copies a grid of this size.
    Copy(Size),
    Bgolly(Work, Mode),
    Engine(Work),
}

/// A description, the least multiple of a yardstick that meets the target if there is one, and that
/// yardstick.
type Comparison = (&'static str, Option<f64>, Yardstick);

pub struct Row {
    pub name: &'static str,
    pub work: Work,
    /// If this is given, the slowest of its rules takes the place of the work's.
    pub family: Option<Family>,
    pub targets: Vec<Comparison>,
    /// Whether bgolly's two modes are shown beside it.
    pub beside_bgolly: bool,
}

fn row(name: &'static str, work: Work, target: Comparison) -> Row {
    Row { name, work, family: None, targets: vec![target], beside_bgolly: false }
}

fn race(name: &'static str, work: Work, times: f64) -> Row {
    let target = ("bgolly", Some(times), Yardstick::Bgolly(work, Mode::Unbounded));
    Row { beside_bgolly: true, ..row(name, work, target) }
}

impl Row {
    /// The row's speed is that of the slowest of these.
    pub fn works(&self) -> Vec<Work> {
        let rules = self.family.map_or(vec![self.work.rule], Family::rules);
        rules.into_iter().map(|rule| Work { rule, ..self.work }).collect()
    }

    fn and(mut self, target: Comparison) -> Self {
        self.targets.push(target);
        self
    }
}

pub fn all() -> Vec<Row> {
    [large_grids(), small_grids(), surfaces(), sparse_grids(), rules()]
        .into_iter()
        .flatten()
        .collect()
}

const LARGE: Work = Work::soup(16_384);

fn like_the_large_torus(name: &'static str, work: Work) -> Row {
    row(name, work, ("the 16384² torus", Some(0.8), Yardstick::Engine(LARGE)))
}

fn large_grids() -> Vec<Row> {
    let on_threads = |count| Work { threads: Some(count), ..LARGE };
    let roof = |name, share, kernel| (name, Some(share), Yardstick::LogicRoof(kernel));
    vec![
        race("Soup, 16384²", LARGE, 120.0).and(roof("the logic roof", 0.45, Kernel::best())),
        row(
            "Soup, 16384², AVX2 forced",
            Work { kernel: Some(Kernel::Avx2), ..LARGE },
            ("bgolly", Some(50.0), Yardstick::Bgolly(LARGE, Mode::Unbounded)),
        )
        .and(roof("AVX2's roof", 0.5, Kernel::Avx2)),
        like_the_large_torus(
            "Soup, 16381 x 16383",
            Work { size: Size::new(16_381, 16_383), ..LARGE },
        ),
        like_the_large_torus("Soup, 65536²", Work::soup(65_536)),
        row(
            "Soup, 16384², one generation a call",
            Work { call: Some(1), generations: 256, ..LARGE },
            ("copying the grid", Some(0.6), Yardstick::Copy(LARGE.size)),
        ),
        row(
            "Soup, 16384², two threads",
            on_threads(2),
            ("one thread", Some(1.7), Yardstick::Engine(on_threads(1))),
        ),
    ]
}

fn small_grids() -> Vec<Row> {
    let medium = Work::soup(4096);
    let share = |share| ("4096²", Some(share), Yardstick::Engine(medium));
    vec![
        race("Soup, 4096²", medium, 60.0),
        race("Soup, 1024²", Work::soup(1024), 15.0).and(share(0.8)),
        row("Soup, 256²", Work::soup(256), share(0.5)),
        row("Soup, 384 x 128", Work { size: Size::new(384, 128), ..medium }, share(0.5)),
    ]
}

fn surfaces() -> Vec<Row> {
    let edges = |name, topology| like_the_large_torus(name, Work { topology, ..LARGE });
    let singular = |name, rule, topology, share| {
        let torus = Work { rule, ..Work::soup(8192) };
        row(name, Work { topology, ..torus }, ("that torus", share, Yardstick::Engine(torus)))
    };
    vec![
        edges("Soup, 16384², reflective edges", Topology::Reflective),
        edges("Soup, 16384², absorbing edges", Topology::Absorbing),
        edges("Soup, 16384², alive edges", Topology::Alive),
        singular("Soup, 8192², sphere", "B3/S23", Topology::Sphere, Some(0.7)),
        singular("Soup, 8192², cross-surface", "B3/S23", Topology::CrossSurface, Some(0.7)),
        singular("B24/S35H, 8192², reflective edges", "B24/S35H", Topology::Reflective, None),
    ]
}

fn sparse_grids() -> Vec<Row> {
    let sparse = |name, start| {
        let work = Work { start, generations: 5000, ..LARGE };
        let target = ("bgolly on that torus", Some(1.0), Yardstick::Bgolly(work, Mode::Torus));
        Row { beside_bgolly: true, ..row(name, work, target) }
    };
    vec![
        race("Settled ash, 4096²", Work { start: Start::Ash, ..Work::soup(4096) }, 4.0),
        sparse("Gosper gun, 16384²", Start::Gun),
        sparse("Acorn, 16384²", Start::Acorn),
    ]
}

fn rules() -> Vec<Row> {
    let life = Work::soup(2048);
    let rule = |rule| Work { rule, ..life };
    let of_life = |share| ("Life", Some(share), Yardstick::Engine(life));
    let slowest =
        |name, family, share| Row { family: Some(family), ..row(name, life, of_life(share)) };
    let interpreted = |name, work| {
        row(
            name,
            Work { is_interpreted: true, ..work },
            ("machine code", None, Yardstick::Engine(work)),
        )
    };
    vec![
        race("HighLife, 2048²", rule("B36/S23"), 25.0).and(of_life(0.6)),
        race("B368/S23, 2048²", rule("B368/S23"), 25.0).and(of_life(0.6)),
        race("B2/S013V, 2048²", rule("B2/S013V"), 25.0).and(of_life(0.6)),
        slowest("Slowest of 20 Life-like rules, 2048²", Family::Moore, 0.6),
        slowest("Slowest of 20 hexagonal rules, 2048²", Family::Hexagonal, 0.6),
        slowest("Slowest of 20 von Neumann rules, 2048²", Family::VonNeumann, 0.6),
        race("Brian's Brain, 2048²", Work { generations: 256, ..rule("B2/S/3") }, 500.0),
        row("Star Wars, 2048²", rule("Star Wars"), of_life(0.4)),
        race("B3/S2-i34q, 2048²", rule("B3/S2-i34q"), 4.0).and(of_life(0.28)),
        row("LeapLife, B2n3/S23-q, 2048²", rule("B2n3/S23-q"), of_life(0.28)),
        row("B2ce3-ak/S1c23-q4ny, 2048²", rule("B2ce3-ak/S1c23-q4ny"), of_life(0.2)),
        slowest("Slowest of 20 isotropic rules, 2048²", Family::Isotropic, 0.1),
        interpreted("Life, 2048², interpreted", life),
        interpreted("HighLife, 2048², interpreted", rule("B36/S23")),
    ]
}
