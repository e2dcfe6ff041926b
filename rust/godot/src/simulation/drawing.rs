//! Keeping canvases up to date with the cells.

use super::Simulation;
use super::worker::painting;
use crate::picture::{Canvas, Order};

/// A frame uploads pictures until they add up to this many pixels. The rest wait for the next.
const PIXELS_PER_FRAME: usize = 1 << 19;

/// A canvas, and what it should show.
pub type Target<'a> = (&'a mut Canvas, Order);

impl Simulation {
    /// Paints every canvas that is out of date, and waits for it.
    pub fn draw_now(&mut self, targets: &mut [Target]) {
        self.paintings.clear();
        self.worker.visit(|state| {
            self.worker.mail(|mail| (mail.orders.clear(), mail.paintings.clear()));
            for (canvas, order) in targets {
                if canvas.revision(order) != Some(state.progress.revision()) {
                    canvas.upload(painting(state, order.clone()));
                }
            }
        });
    }

    /// Shows the newest finished pictures.
    pub fn draw(&mut self, targets: &mut [Target]) {
        if self.is_small {
            if self.any_stale(targets) {
                self.draw_now(targets);
            }
            return;
        }
        self.paintings.extend(self.worker.mail(|mail| std::mem::take(&mut mail.paintings)));
        let mut uploaded = 0;
        while uploaded < PIXELS_PER_FRAME
            && let Some(painting) = self.paintings.pop_front()
        {
            if let Some((canvas, _)) =
                targets.iter_mut().find(|(_, order)| order.canvas == painting.order.canvas)
            {
                uploaded += painting.pixels.len();
                canvas.upload(painting);
            }
        }
    }

    /// Asks the worker for the next pictures, unless the last are still on their way.
    pub fn order_pictures(&mut self, targets: &[Target]) {
        if self.is_small || !self.paintings.is_empty() {
            return;
        }
        let stale = self.any_stale(targets);
        self.worker.mail(|mail| {
            if (stale || mail.schedule.due() > 0) && !mail.is_painting && mail.paintings.is_empty()
            {
                mail.orders = targets
                    .iter()
                    .map(|(canvas, order)| (order.clone(), canvas.revision(order)))
                    .collect();
            }
        });
    }

    pub fn any_stale(&self, targets: &[Target]) -> bool {
        let newest = self.changes + self.report.progress.steps;
        targets
            .iter()
            .any(|(canvas, order)| canvas.revision(order).is_none_or(|shown| shown < newest))
    }
}
