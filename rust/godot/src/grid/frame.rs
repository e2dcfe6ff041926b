//! A grid's life in the tree: its frames, signals and pictures.

use std::cell::RefCell;
use std::rc::Weak;
use std::time::{Duration, Instant};

use godot::classes::Texture2D;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::backend::Urgency;
use super::{Layout, LifeGrid};
use crate::convert;
use crate::frame_hook;
use crate::palette::LifePalette;
use crate::simulation::{Pace, Progress, Simulation, Target};
use crate::task::LifeTask;
use crate::views::{self, Screen};

/// How long getters keep to one report in a script that never lets the frame end.
const REPORT_LIFETIME: Duration = Duration::from_millis(50);

/// What scripts have been told.
#[derive(Default)]
pub struct Announced {
    progress: Progress,
    /// The frame and the time at which a getter last collected a report.
    collected: Option<(u64, Instant)>,
    /// The signals being emitted now. A handler that would raise its own signal again does not.
    in_progress: Vec<&'static str>,
}

impl Announced {
    pub fn is_report_old(&mut self, frame: u64) -> bool {
        let is_fresh =
            |(then, time): (u64, Instant)| then == frame && time.elapsed() < REPORT_LIFETIME;
        let is_old = !self.collected.is_some_and(is_fresh);
        if is_old {
            self.collected = Some((frame, Instant::now()));
        }
        is_old
    }
}

#[godot_api]
impl INode for LifeGrid {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                let this = self.to_gd();
                self.hook.attach(&this, |this| {
                    if !this.is_inside_tree() || !this.can_process() {
                        Self::frame(this);
                    }
                });
                self.base_mut().set_process_internal(true);
            }
            // After all scripts have processed, so that they find the worker idle.
            NodeNotification::INTERNAL_PROCESS => {
                frame_hook::callable(&self.to_gd(), Self::frame).call_deferred(&[]);
            }
            NodeNotification::PAUSED => self.stop(),
            NodeNotification::EXIT_TREE => {
                self.hook.detach();
                self.stop();
                self.step_without_frames();
            }
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let edges = self.layout.edges;
        let is_idle = property.property_name == "twist_axis" && edges != Self::EDGES_KLEIN
            || property.property_name == "edge_shift"
                && edges != Self::EDGES_KLEIN
                && edges != Self::EDGES_TORUS;
        if is_idle {
            property.usage = PropertyUsageFlags::STORAGE;
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

#[godot_api(secondary)]
impl LifeGrid {
    /// The cells in colour, for any material or sprite. It is always the same object, and stays
    /// current. A grid of more than 4096 x 4096 cells is shown reduced.
    #[func]
    fn get_texture(&mut self) -> Gd<Texture2D> {
        let is_new = !self.display.has_texture();
        let texture = self.display.texture();
        if is_new || !self.running && self.simulation().requested() == 0 {
            self.with_targets(Simulation::draw_now);
        }
        texture.upcast()
    }

    /// Waits until the texture and all views show the present cells, as when recording frames.
    #[func(gd_self)]
    fn update_views(mut this: Gd<Self>) {
        views::aim_all();
        this.bind_mut().with_targets(Simulation::draw_now);
    }
}

impl LifeGrid {
    pub fn add_screen(&mut self, screen: Weak<RefCell<Screen>>) {
        self.display.add_screen(screen);
    }

    /// Updates the pictures of a grid that is outside the tree.
    pub fn draw(&mut self) {
        self.with_targets(|simulation, targets| {
            simulation.poll();
            simulation.frame(Pace::Stopped, targets);
        });
    }

    /// Signals are emitted with the node unbound, since a handler may do anything to it.
    fn frame(mut this: Gd<Self>) {
        let is_alive = |this: &Gd<Self>| this.is_instance_valid() && this.is_inside_tree();
        if !is_alive(&this) {
            return;
        }
        let ready: Vec<_> =
            this.bind_mut().tasks.extract_if(.., |task| task.bind().is_ready()).collect();
        ready.into_iter().for_each(|task| _ = LifeTask::wait(task));
        if !is_alive(&this) {
            return;
        }
        let (stepped, has_news) = this.bind_mut().gather_news();
        if let Some(generation) = stepped {
            this.signals().stepped().emit(convert::from_count(generation));
        }
        if has_news && is_alive(&this) {
            this.signals().statistics_changed().emit();
        }
        if is_alive(&this) {
            this.bind_mut().advance();
        }
    }

    /// The generation that background steps have reached, if any, and whether statistics changed.
    fn gather_news(&mut self) -> (Option<u64>, bool) {
        let is_stepping =
            self.base().can_process() && (self.running || self.simulation().requested() > 0);
        let report = self.simulation().poll();
        let (progress, generation) = (report.progress, report.sample.generation);
        let before = std::mem::replace(&mut self.announced.progress, progress);
        let speed_changed = self.clock.measure(progress.steps, is_stepping);
        ((progress.steps > before.steps).then_some(generation), progress != before || speed_changed)
    }

    fn advance(&mut self) {
        self.follow_pattern();
        let pace = self.pace();
        self.choose_backend(Urgency::WhenIdle);
        self.with_targets(|simulation, targets| simulation.frame(pace, targets));
    }

    /// The grid's size and rule, its palette, and whether it is coloured by age.
    pub fn appearance(&self) -> (Layout, Gd<LifePalette>, bool) {
        let palette = self.palette.as_ref().unwrap_or(&self.default_palette);
        (self.layout, palette.clone(), self.shows_ages())
    }

    fn with_targets(&mut self, draw: impl FnOnce(&mut Simulation, &mut [Target])) {
        self.simulation();
        let by_age = self.shows_ages();
        let palette = self.palette.as_ref().unwrap_or(&self.default_palette).bind();
        if let Some(simulation) = &mut self.simulation {
            self.display.update(self.layout, &palette, by_age, |targets| draw(simulation, targets));
        }
    }

    pub(super) fn announce(&mut self, signal: &'static str, arguments: &[Variant]) {
        if !self.announced.in_progress.contains(&signal) {
            self.announced.in_progress.push(signal);
            self.base_mut().emit_signal(signal, arguments);
            self.announced.in_progress.pop();
        }
    }

    pub(super) fn announce_edit(&mut self) {
        self.touched = true;
        self.announce("edited", &[]);
    }

    pub(super) fn announce_layout(&mut self) {
        self.base_mut().notify_property_list_changed();
        self.base_mut().update_configuration_warnings();
        self.announce("configured", &[]);
    }
}
