//! `torus-life animate`.

mod framing;
mod style;

use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use anyhow::Context;
use serde::Serialize;
use torus_life_core::animation::{AnimationError, Container, Encoding};
use torus_life_core::{Note, Point, Rect, Size};

use self::framing::frame;
use self::style::Style;
use crate::engine::EngineArguments;
use crate::input::{GridArguments, is_standard, parse_size};
use crate::report::{Report, Table, usage};
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Animate {
    /// Save to FILE (.gif, or .png or .apng for an animated PNG), or - for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The output's format: gif or apng [default: by extension; gif for -]
    #[arg(short, long, value_name = "NAME")]
    format: Option<Container>,

    /// How many generations to run first
    #[arg(short, long, value_name = "N", default_value_t = 0)]
    generations: u64,

    /// How many frames [default: one period with --loop, and otherwise 100]
    #[arg(long, value_name = "N")]
    frames: Option<NonZeroU32>,

    /// Play for ever, and not once
    #[arg(long = "loop")]
    looping: bool,

    /// The generations from one frame to the next
    #[arg(long, value_name = "N", default_value = "1")]
    generations_per_frame: NonZeroU64,

    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = 10.0)]
    fps: f64,

    /// Show only these cells. X and Y count from the grid's centre, as in files
    #[arg(long, value_name = "X,Y,WxH", value_parser = parse_area, allow_hyphen_values = true)]
    area: Option<Rect>,

    /// Also save each frame as a PNG, in a new folder beside the output
    #[arg(long)]
    keep_frames: bool,

    #[command(flatten)]
    grid: GridArguments,

    #[command(flatten)]
    engine: EngineArguments,

    // Last, because its heading in the help also takes whatever follows it.
    #[command(flatten)]
    style: Style,
}

#[derive(Serialize)]
struct Outcome {
    frames: u32,
    width: u32,
    height: u32,
    seamless: bool,
    cell_size: u32,
    first_generation: u64,
    period: Option<u64>,
    frames_folder: Option<String>,
}

impl Animate {
    pub fn run(self, mut report: Report) -> anyhow::Result<()> {
        let encoding = self.encoding(&mut report)?;
        output::check_writable(&self.output, &mut report)?;

        let fits = |area: Size| encoding.check_size(area, self.style.cell_size(area));
        let (mut grid, shot) = frame(&self, &fits, &mut report)?;
        let size = fits(shot.area.size)?;
        let look = self.style.look(shot.area.size, grid.rule().states());
        report.notes(look.note());

        let first_generation = grid.generation().saturating_add(shot.skip);
        let stills = self.keep_frames.then(|| output::stills_beside(&self.output)).transpose()?;
        let seamless = output::write_to(&self.output, |out| {
            let bar = progress::count("Frame", shot.frames.into());
            let recorded = progress::watch(bar, |progress| {
                shot.record(&mut grid, &look, &encoding, out, stills.as_ref(), progress)
            });
            match recorded {
                Err(AnimationError::Io(error)) => Err(error.into()),
                result => Ok(result?),
            }
        })?;
        let folder = stills.map(|stills| stills.commit()).transpose();
        let folder = folder.context("cannot keep the frames")?;
        report.notes(grid.reached_edge().then_some(Note::ReachedEdge));

        let outcome = Outcome {
            frames: shot.frames,
            width: size.width,
            height: size.height,
            seamless,
            cell_size: look.cell_size,
            first_generation,
            period: shot.period,
            frames_folder: folder.map(|folder| folder.display().to_string()),
        };
        let mut table = Table::default();
        table.row("Frames", format!("{} from generation {first_generation}", shot.frames));
        table.row("Size", format!("{size} pixels, {} cells", shot.area.size));
        let join = if seamless { "for ever, with no jump" } else { "for ever, with a jump" };
        table.row("Plays", if self.looping { join } else { "once" });
        table.row_if("Kept in", outcome.frames_folder.as_ref());
        report.finish(&outcome, &table)
    }

    fn encoding(&self, report: &mut Report) -> anyhow::Result<Encoding> {
        let is_piped = is_standard(&self.output);
        if is_piped && self.keep_frames {
            return Err(usage("--keep-frames needs a file as --output"));
        }
        let mut encoding = Encoding::default();
        encoding.container = match self.format {
            Some(container) => container,
            None if is_piped => Container::Gif,
            None => Container::from_path(&self.output)
                .map_err(|error| usage(format!("{error}; --format can also name it")))?,
        };
        (encoding.frames_per_second, encoding.looping) = (self.fps, self.looping);
        report.notes(encoding.check_speed().map_err(|error| usage(error.to_string()))?);
        Ok(encoding)
    }
}

fn parse_area(text: &str) -> Result<Rect, &'static str> {
    let area = || {
        let (x, rest) = text.split_once(',')?;
        let (y, size) = rest.split_once(',')?;
        let start = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
        Some(Rect { top_left: Point::new(start(x)?, start(y)?), size: parse_size(size).ok()? })
    };
    area().ok_or("expected a corner and a size, such as -20,-10,40x20")
}
