//! The pictures of one grid: its plain texture, and what its views need.

use std::cell::RefCell;
use std::rc::Weak;
use std::sync::Arc;
use std::time::{Duration, Instant};

use godot::classes::ImageTexture;
use godot::prelude::*;

use super::layout::Layout;
use crate::palette::{Colors, LifePalette};
use crate::picture::{Canvas, Style, Window};
use crate::simulation::Target;
use crate::views::{Look, Screen, WHOLE_TEXELS};

/// The most pixels in the plain texture.
const PLAIN_TEXELS: u64 = 4096 * 4096;

/// How often the whole grid is painted while every view is zoomed in. It fills in for a moment when
/// one of them moves.
const STANDBY_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Display {
    /// Painted only once somebody has asked for it.
    plain: Option<Canvas>,
    whole: Option<Canvas>,
    /// The revision that `whole` was last seen to show, and since when.
    whole_seen: Option<(u64, Instant)>,
    screens: Vec<Weak<RefCell<Screen>>>,
    colors: Arc<Colors>,
}

impl Display {
    pub fn add_screen(&mut self, screen: Weak<RefCell<Screen>>) {
        self.screens.push(screen);
    }

    pub fn has_texture(&self) -> bool {
        self.plain.is_some()
    }

    pub fn texture(&mut self) -> Gd<ImageTexture> {
        self.plain.get_or_insert_with(|| Canvas::new(Style::Plain)).texture().clone()
    }

    /// Lets `draw` paint the canvases that are in use, and then shows them in the views.
    pub fn update(
        &mut self,
        layout: Layout,
        palette: &LifePalette,
        by_age: bool,
        draw: impl FnOnce(&mut [Target]),
    ) {
        self.screens.retain(|screen| screen.strong_count() > 0);
        let screens: Vec<_> = self.screens.iter().filter_map(Weak::upgrade).collect();
        let mut screens: Vec<_> = screens.iter().map(|screen| screen.borrow_mut()).collect();
        screens.retain(|screen| screen.visible);
        let colors = palette.colors(layout.rule.states(), by_age);
        if *self.colors != colors {
            self.colors = Arc::new(colors);
        }

        let size = layout.size;
        let resting = self.whole_rests() && screens.iter().all(|screen| screen.covered);
        let mut wanted: Vec<(&mut Canvas, Window)> = Vec::new();
        let has_views = !screens.is_empty();
        for screen in &mut screens {
            let Screen { details, sights, .. } = &mut **screen;
            wanted.extend(
                details
                    .iter_mut()
                    .zip(sights)
                    .filter_map(|(canvas, sight)| Some((canvas, sight.as_ref()?.window(size)))),
            );
        }
        if has_views && !resting {
            let canvas = self.whole.get_or_insert_with(|| Canvas::new(Style::Live));
            wanted.push((canvas, Window::whole(size, WHOLE_TEXELS)));
        }
        wanted
            .extend(self.plain.as_mut().map(|canvas| (canvas, Window::whole(size, PLAIN_TEXELS))));
        let mut targets = Vec::new();
        for (canvas, window) in wanted {
            let order = canvas.order(size, window, &self.colors);
            targets.push((canvas, order));
        }
        draw(&mut targets);

        let look = Look { size, topology: layout.topology(), palette, whole: self.whole.as_ref() };
        screens.iter_mut().for_each(|screen| screen.show(&look));
    }

    fn whole_rests(&mut self) -> bool {
        let shown = self.whole.as_ref().and_then(|canvas| canvas.revision(canvas.shown()?));
        if shown != self.whole_seen.map(|(revision, _)| revision) {
            self.whole_seen = shown.map(|revision| (revision, Instant::now()));
        }
        self.whole_seen.is_some_and(|(_, since)| since.elapsed() < STANDBY_INTERVAL)
    }
}
