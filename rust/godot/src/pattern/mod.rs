//! Cells apart from any grid.

pub mod bulk;
mod reduction;

use std::sync::Arc;

use godot::classes::image::{Format as ImageFormat, Interpolation};
use godot::classes::{IResource, Image};
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
pub use reduction::Reduction;
use torus_life_core::{BoundedRule, Cells, FileType, Pattern, Point, Rule};

use crate::convert;
use crate::failure::{Failure, Notes, Outcome, notes, text};
use crate::files::{Destination, Meter, Source};
use crate::grid::EdgeWatch;
use crate::palette::LifePalette;
use crate::picture::{Style, pixel};

/// The inspector shows the text of a pattern up to this many live cells.
const MAX_INSPECTED: u64 = 10_000;

const MAX_THUMBNAIL_SIDE: i32 = 4096;

/// Cells apart from any grid: a shape, a file's content, or a snapshot of a whole grid.
///
/// Pattern files in a project are imported as this class. Drag one onto a `LifeGrid`'s `pattern`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct LifePattern {
    /// The whole pattern as RLE, which is how it is stored. It accepts any text format.
    #[export(multiline)]
    #[var(get, set)]
    text: PhantomVar<GString>,
    /// What the pattern is called.
    #[var(get, set, usage_flags = [EDITOR])]
    pattern_name: PhantomVar<GString>,
    /// Who found or made it.
    #[var(get, set, usage_flags = [EDITOR])]
    author: PhantomVar<GString>,
    /// Its comments, without the scripts of other viewers.
    #[var(get, set, hint = MULTILINE_TEXT, usage_flags = [EDITOR])]
    comments: PhantomVar<GString>,
    /// The rule that it is meant for, or an empty string if it states none.
    #[var(get, set, usage_flags = [EDITOR])]
    rule: PhantomVar<GString>,

    pattern: Arc<Pattern>,
    /// For a snapshot, its grid's watch on the edges.
    pub watch: Option<EdgeWatch>,
    outcome: Outcome,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for LifePattern {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "text" && self.pattern.cells.population() > MAX_INSPECTED {
            property.usage = PropertyUsageFlags::STORAGE;
        }
    }
}

#[godot_api]
impl LifePattern {
    /// Reads a pattern in any text format, or an apgcode. On failure the pattern is empty, and its
    /// `get_error_message()` says why.
    #[func]
    fn from_text(text: GString) -> Gd<Self> {
        Self::from_result(parse(&text))
    }

    /// Reads a pattern file in any format. On failure the pattern is empty, and its
    /// `get_error_message()` says why.
    #[func]
    fn from_file(path: GString) -> Gd<Self> {
        Self::from_result(Source::new(&path).read_pattern(&Meter::default()))
    }

    /// Makes a pattern from one byte a cell, row by row. With states above 1, its rule is Life with
    /// that many states.
    #[func]
    fn from_cells(size: Vector2i, states: PackedByteArray) -> Gd<Self> {
        Self::from_result(bulk::from_bytes(convert::size(size), states.as_slice()).map(|cells| {
            let (states, life) = (u16::from(cells.max_state()) + 1, Rule::life());
            let mut pattern = Pattern::new(cells);
            pattern.rule = (states > 2).then(|| Rule::from_fn(states, |block| life.lives(block)));
            (Arc::new(pattern), Notes::new())
        }))
    }

    /// The pattern in the text format that has this file extension: `rle`, `cells`, `lif` or `mc`.
    #[func(rename = to_text)]
    fn write_text(&mut self, #[opt(default = "rle")] format: GString) -> GString {
        let written =
            format.to_string().parse().map_err(Failure::from).and_then(|kind| self.write(kind));
        let (text, notes) = written.clone().unwrap_or_default();
        self.outcome.record(written.map(|_| notes));
        text
    }

    /// Writes a file, whole or not at all, in the format of its extension.
    #[func]
    fn save_file(&mut self, path: GString) -> Error {
        let saved = Destination::new(&path)
            .write(&Meter::default(), |file, kind| self.pattern.write_to(file, kind));
        self.outcome.record(saved)
    }

    /// The width and height, with any dead margins.
    #[func]
    fn get_size(&self) -> Vector2i {
        convert::from_size(self.pattern.cells.size())
    }

    /// The number of cells in any state but 0.
    #[func]
    fn get_population(&self) -> i64 {
        convert::from_count(self.pattern.cells.population())
    }

    /// The generation that the cells are at.
    #[func]
    fn get_generation(&self) -> i64 {
        convert::from_count(self.pattern.generation)
    }

    /// The memory that the pattern takes. Dead regions cost nothing.
    #[func]
    fn get_byte_size(&self) -> i64 {
        (self.pattern.cells.memory_bytes() + Self::OVERHEAD) as i64
    }

    /// The state of a cell, or 0 outside the pattern.
    #[func]
    fn get_cell(&self, cell: Vector2i) -> i64 {
        self.pattern.cells.get(convert::point(cell)).into()
    }

    /// One byte a cell, row by row, for up to 2^28 cells.
    #[func]
    fn get_cells(&mut self) -> PackedByteArray {
        self.outcome.or_log(bulk::to_bytes(&self.pattern.cells))
    }

    /// The cells in any state but 0, for up to 2^22 of them.
    #[func]
    fn get_live_cells(&mut self) -> Array<Vector2i> {
        self.outcome.or_log(bulk::to_list(&self.pattern.cells, Point::default()))
    }

    /// The smallest rectangle around the cells in any state but 0.
    #[func]
    fn get_used_rect(&self) -> Rect2i {
        convert::from_rect(self.pattern.cells.bounds().unwrap_or_default())
    }

    /// A copy in one of `LifeGrid`'s eight orientations. It states no place, size or edges.
    #[func]
    fn oriented(&self, orientation: i64) -> Gd<Self> {
        self.with_cells(
            self.pattern.cells.oriented(convert::orientation(orientation).unwrap_or_default()),
        )
    }

    /// A copy with no dead margins. It states no place, size or edges.
    #[func]
    fn trimmed(&self) -> Gd<Self> {
        self.with_cells(self.pattern.cells.trimmed())
    }

    /// Whether the two have the same size and the same cells.
    #[func]
    fn has_same_cells(&self, other: Option<Gd<Self>>) -> bool {
        other.is_some_and(|other| other.bind().pattern.cells == self.pattern.cells)
    }

    /// A thumbnail that fits `max_size`: enlarged by a whole factor, or reduced by density. A null
    /// `palette` gives the default colours.
    #[func]
    fn to_image(&self, max_size: Vector2i, palette: Option<Gd<LifePalette>>) -> Option<Gd<Image>> {
        let max_size = max_size.clamp(Vector2i::ONE, Vector2i::splat(MAX_THUMBNAIL_SIDE));
        let states = self.pattern.rule.map_or(Rule::MAX_STATES, |rule| rule.states());
        let colors = palette.unwrap_or_default().bind().colors(states, false);
        let reduction = Reduction::new(&self.pattern.cells, convert::size(max_size));
        let paint =
            |(density, state)| pixel(Style::Plain, colors.of(0, 0), colors.of(state, 0), density);
        let pixels: Vec<[u8; 4]> = reduction.texels().map(paint).collect();
        let size = convert::from_size(reduction.size);
        let mut image = Image::create_from_data(
            size.x,
            size.y,
            false,
            ImageFormat::RGBA8,
            &pixels.as_flattened().into(),
        )?;
        let enlarged = size * (max_size.x / size.x).min(max_size.y / size.y);
        image.resize_ex(enlarged.x, enlarged.y).interpolation(Interpolation::NEAREST).done();
        Some(image)
    }

    /// Why reading or writing the pattern failed, or an empty string.
    #[func]
    fn get_error_message(&self) -> GString {
        self.outcome.message()
    }

    /// What reading or writing the pattern has to tell the user, such as what a format dropped.
    #[func]
    fn get_notes(&self) -> PackedStringArray {
        self.outcome.notes()
    }

    #[func]
    fn get_text(&self) -> GString {
        let is_blank = *self.pattern == Pattern::default();
        if is_blank {
            GString::new()
        } else {
            Outcome::default().or_log(self.write(FileType::default())).0
        }
    }

    #[func]
    fn set_text(&mut self, text: GString) {
        let parsed = if text.is_empty() { Ok(Default::default()) } else { parse(&text) };
        if let Some((pattern, notes)) = self.outcome.or_log(parsed.map(Some)) {
            self.outcome.record(Ok(notes));
            (self.pattern, self.watch) = (pattern, None);
            self.base_mut().emit_changed();
        }
    }

    #[func]
    fn get_pattern_name(&self) -> GString {
        text(self.pattern.name.as_deref().unwrap_or_default())
    }

    #[func]
    fn set_pattern_name(&mut self, name: GString) {
        let name = name.to_string();
        self.change(|pattern| pattern.name = (!name.is_empty()).then_some(name));
    }

    #[func]
    fn get_author(&self) -> GString {
        text(self.pattern.author.as_deref().unwrap_or_default())
    }

    #[func]
    fn set_author(&mut self, author: GString) {
        let author = author.to_string();
        self.change(|pattern| pattern.author = (!author.is_empty()).then_some(author));
    }

    #[func]
    fn get_comments(&self) -> GString {
        text(&self.pattern.description())
    }

    #[func]
    fn set_comments(&mut self, comments: GString) {
        let comments = comments.to_string();
        self.change(|pattern| pattern.comments = comments.lines().map(Into::into).collect());
    }

    #[func]
    fn get_rule(&self) -> GString {
        text(&self.pattern.rule.map(|rule| rule.to_string()).unwrap_or_default())
    }

    #[func]
    fn set_rule(&mut self, rule: GString) {
        let rule = rule.to_string();
        let parsed = (!rule.is_empty()).then(|| rule.parse::<BoundedRule>()).transpose();
        let checked = parsed.map_err(Failure::from).and_then(|parsed| {
            let highest = self.pattern.cells.max_state();
            if u16::from(highest) >= parsed.unwrap_or_default().rule.states() {
                return Err(Failure::invalid(format!(
                    "the pattern has cells in state {highest}, which \"{rule}\" lacks"
                )));
            }
            Ok(Some(parsed))
        });
        if let Some(parsed) = self.outcome.or_log(checked) {
            self.change(|pattern| {
                pattern.rule = parsed.map(|parsed| parsed.rule);
                pattern.bounds = parsed.and_then(|parsed| parsed.bounds).or(pattern.bounds);
            });
        }
    }
}

impl LifePattern {
    /// Roughly what a pattern with no cells takes, with its Godot object.
    pub const OVERHEAD: usize = 1024;

    pub fn wrap(pattern: impl Into<Arc<Pattern>>) -> Gd<Self> {
        Self::from_result(Ok((pattern.into(), Notes::new())))
    }

    pub fn pattern(&self) -> &Arc<Pattern> {
        &self.pattern
    }

    fn from_result(result: Result<(Arc<Pattern>, Notes), Failure>) -> Gd<Self> {
        let mut made = Self::new_gd();
        let mut this = made.bind_mut();
        this.pattern = result.as_ref().map(|(pattern, _)| pattern.clone()).unwrap_or_default();
        this.outcome.record(result.map(|(_, notes)| notes));
        drop(this);
        made
    }

    fn with_cells(&self, cells: Cells) -> Gd<Self> {
        let (mut pattern, Pattern { rule, name, author, comments, .. }) =
            (Pattern::new(cells), &*self.pattern);
        (pattern.rule, pattern.name, pattern.author) = (*rule, name.clone(), author.clone());
        pattern.comments.clone_from(comments);
        Self::wrap(pattern)
    }

    fn change(&mut self, change: impl FnOnce(&mut Pattern)) {
        change(Arc::make_mut(&mut self.pattern));
        self.base_mut().emit_changed();
    }

    fn write(&self, file_type: FileType) -> Result<(GString, Notes), Failure> {
        let mut bytes = Vec::new();
        let dropped = self.pattern.write_to(&mut bytes, file_type)?;
        let written =
            str::from_utf8(&bytes).map_err(|_| Failure::invalid("that format is not text"))?;
        Ok((text(written), notes(&dropped)))
    }
}

fn parse(text: &GString) -> Result<(Arc<Pattern>, Notes), Failure> {
    let loaded = Pattern::read(text.to_string().as_bytes())?;
    Ok((Arc::new(loaded.pattern), notes(&loaded.notes)))
}
