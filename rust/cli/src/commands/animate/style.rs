//! The flags that say how cells are drawn.

use std::num::NonZeroU32;

use torus_life_core::Size;
use torus_life_core::animation::{Look, Rgb};

#[derive(clap::Args)]
#[command(next_help_heading = "Look")]
pub struct Style {
    /// A cell's side in pixels [default: what fits 800 pixels, from 1 to 16]
    #[arg(long, value_name = "N")]
    cell_size: Option<NonZeroU32>,

    /// Draw lines between the cells
    #[arg(long)]
    grid_lines: bool,

    /// The colour of live cells
    #[arg(long, value_name = "RRGGBB", default_value = "5ef2d0", value_parser = parse_colour)]
    alive_color: Rgb,

    /// The colour of dead cells
    #[arg(long, value_name = "RRGGBB", default_value = "161d36", value_parser = parse_colour)]
    dead_color: Rgb,

    /// The colour of state 2. Later states fade towards the dead colour
    #[arg(long, value_name = "RRGGBB", default_value = "8c5cf0", value_parser = parse_colour)]
    dying_color: Rgb,

    /// The colour of the lines, which it turns on [default: between dead and alive]
    #[arg(long, value_name = "RRGGBB", value_parser = parse_colour)]
    grid_color: Option<Rgb>,
}

impl Style {
    pub fn cell_size(&self, area: Size) -> u32 {
        self.cell_size.map_or(Look::cell_size_for(area), NonZeroU32::get)
    }

    pub fn look(&self, area: Size, states: u16) -> Look {
        let fade = |state| 0.9 * f32::from(state - 2) / f32::from(states - 2);
        let dying = (2..states).map(|state| mix(self.dying_color, self.dead_color, fade(state)));
        let faint = self.grid_lines.then(|| mix(self.dead_color, self.alive_color, 0.15));
        let mut look = Look::default();
        look.cell_size = self.cell_size(area);
        look.state_colours = [self.dead_color, self.alive_color].into_iter().chain(dying).collect();
        look.grid_lines = self.grid_color.or(faint);
        look
    }
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let channel = |at: usize| f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share;
    [0, 1, 2].map(|at| channel(at).round() as u8)
}

fn parse_colour(text: &str) -> Result<Rgb, &'static str> {
    let digits = text.trim().trim_start_matches('#').chars().map(|digit| digit.to_digit(16));
    match digits.collect::<Option<Vec<u32>>>().as_deref() {
        Some(&[r, g, b]) => Ok([r, g, b].map(|digit| 17 * digit as u8)),
        Some(digits @ [_, _, _, _, _, _]) => {
            Ok([0, 2, 4].map(|at| (16 * digits[at] + digits[at + 1]) as u8))
        }
        _ => Err("expected a colour in hexadecimal, such as ffb03b or fff"),
    }
}
