//! Specialises the step shader for a rule and a device.

use std::sync::Arc;

use torus_life_core::Rule;
use torus_life_core::internal::{self, Counts, Logic, Neighbourhood};

use super::device::{Device, Refusal};
use super::layout::HALO_ROWS;
use super::program::Program;

/// The words across a tile, one for each thread of a warp.
const COLUMNS: u32 = 32;

/// More threads than this in a workgroup would leave each too few registers.
const MAX_THREADS: u32 = 512;

pub struct StepShader {
    pub program: Arc<Program>,
    tile_rows: u32,
}

impl StepShader {
    /// The words across that a tile writes.
    pub const COLUMNS_WRITTEN: u32 = COLUMNS - 2;

    pub fn new(device: &Device, rule: &Rule) -> Result<Self, Refusal> {
        let (logic, planes) = (Logic::of(rule), internal::planes(rule));
        // The rows are unrolled, so long logic and many planes get fewer.
        let rows = match logic {
            Logic::Exceptions(_) => 4,
            _ if planes > 4 => 4,
            _ if planes > 1 => 8,
            _ => 16,
        };
        let strips = (device.max_threads.min(MAX_THREADS) / COLUMNS)
            .min(device.max_shared_bytes / (4 * COLUMNS * rows));
        let source = format!(
            "#define COLUMNS {COLUMNS}\n#define STRIPS {strips}\n#define ROWS {rows}\n\
             #define STATES {}\n#define PLANES {planes}\n{}\n{}",
            rule.states(),
            definitions(&logic),
            include_str!("../../../../shaders/compute/step.glsl")
        );
        Ok(Self { program: Program::get(&source)?, tile_rows: strips * rows })
    }

    /// Deeper passes would spend more than a quarter of their work on the tiles' overlap.
    pub fn max_depth(&self) -> u32 {
        (self.tile_rows / 8).clamp(1, HALO_ROWS)
    }

    pub fn rows_written(&self, depth: u32) -> u32 {
        self.tile_rows - 2 * depth
    }
}

/// The rule as `logic.glsl` takes it.
fn definitions(logic: &Logic) -> String {
    let (Counts { neighbourhood, birth, survival }, terms) = match logic {
        Logic::Life => return "#define LIFE\n#define NEIGHBOURS 8".into(),
        Logic::Counts(counts) => (*counts, &[][..]),
        Logic::Exceptions(exceptions) => (exceptions.counts, &exceptions.terms[..]),
    };
    let neighbours = match neighbourhood {
        Neighbourhood::VonNeumann => 4,
        Neighbourhood::Hexagonal => 6,
        Neighbourhood::Moore => 8,
    };
    let terms =
        terms.iter().map(|[top, middle, bottom]| format!("TERM({top}u, {middle}u, {bottom}u) "));
    format!(
        "#define NEIGHBOURS {neighbours}\n#define BIRTH {birth}u\n#define SURVIVAL {survival}u\n\
         #define EXCEPTIONS {}",
        terms.collect::<String>()
    )
}
