//! What the readers share: the pattern so far, its rule, its comments and the text around it.

use super::Loaded;
use crate::formats::EDGES_COMMENT;
use crate::formats::error::Cause;
use crate::formats::input::{Line, decode, strip_prefix_any_case};
use crate::formats::limits::MAX_COMMENT_BYTES;
use crate::rule::parse_layered;
use crate::{Bounds, Format, Note, Pattern, ReadError, Rule, Topology};

/// In History and Super rules, the dead state that kills its neighbours.
const WALL: u8 = 6;

#[derive(Default)]
pub(super) struct Draft {
    pub pattern: Pattern,
    pub notes: Vec<Note>,
    replacement: Option<Rule>,
    /// Whether the file's states are those of a History or Super rule.
    is_layered: bool,
    /// Whether a state above 1 has been judged by the rule, which then cannot change.
    has_higher_states: bool,
    has_walls: bool,
    stated_edges: Option<Topology>,
    comment_bytes: usize,
    /// The first line of text after the cells, as the error that it is if more cells follow.
    trailing_text: Option<ReadError>,
}

impl Draft {
    pub fn new(replacement: Option<Rule>) -> Self {
        Self { replacement, ..Self::default() }
    }

    /// Takes a rule, with any bounded suffix, from the whole of `line`.
    pub fn set_rule(&mut self, line: Line) -> Result<(), ReadError> {
        if line.text.is_empty() {
            return Ok(());
        }
        if self.has_higher_states {
            return Err(line.unexpected("the rule once, before the cells"));
        }
        let text = decode(line.text);
        let (rule, bounds) = Bounds::split_off(text.trim_matches(['"', '\'', ',', ';']));
        let fail = |error| line.fail(0, Cause::Rule(error));
        (self.pattern.rule, self.is_layered) = match parse_layered(rule) {
            Ok((rule, is_layered)) => (Some(rule), is_layered),
            Err(_) if self.replacement.is_some() => (None, false),
            Err(error) => return Err(fail(error)),
        };
        self.pattern.bounds = bounds.map_err(fail)?;
        Ok(())
    }

    pub fn replaces_rule(&self) -> bool {
        self.replacement.is_some()
    }

    /// For the formats in which no rule means Life.
    pub fn default_to_life(&mut self) {
        self.pattern.rule.get_or_insert_with(Rule::life);
    }

    /// The state to store for one that the file gives.
    #[inline]
    pub fn state(&mut self, state: u32) -> Result<u8, Cause> {
        if state <= 1 {
            return Ok(state as u8);
        }
        let states = match self.pattern.rule {
            _ if self.is_layered || self.replacement.is_some() => Rule::MAX_STATES,
            rule => rule.map_or(2, |rule| rule.states()),
        };
        if state >= states.into() {
            let rule = self.replacement.or(self.pattern.rule).unwrap_or_default();
            return Err(Cause::Unexpected {
                found: format!("a cell in state {state}"),
                expected: format!("a state from 0 to {} under the rule {rule}", states - 1),
            });
        }
        self.has_higher_states = true;
        self.has_walls |= self.is_layered && state == WALL.into();
        Ok(if self.is_layered { state % 2 } else { state } as u8)
    }

    /// Takes a line such as `#N name`, `#O author`, `#C comment` or `# comment`.
    pub fn hash_comment(&mut self, line: Line) -> Result<(), ReadError> {
        let text = line.whole()?.text;
        let kept = match (text.get(1), text.get(2)) {
            (Some(b'N' | b'n'), None | Some(b' ' | b'\t')) => self.name(&decode(&text[2..])),
            (Some(b'O' | b'o'), None | Some(b' ' | b'\t')) => self.author(&decode(&text[2..])),
            (Some(b'C' | b'c' | b'D' | b'd'), next)
                if !next.is_some_and(u8::is_ascii_lowercase) =>
            {
                self.comment(&decode(&text[2..]))
            }
            _ => self.comment(&decode(&text[1..])),
        };
        kept.map_err(|cause| line.fail(0, cause))
    }

    /// Takes the comment from byte `at`, in a format that credits by `Name:` and `Author:`.
    pub fn labelled_comment(&mut self, line: Line, at: usize) -> Result<(), ReadError> {
        let labelled = |label| strip_prefix_any_case(line.rest(at).text, label).map(decode);
        let kept = match (labelled("Name:"), labelled("Author:")) {
            (Some(name), _) if self.pattern.name.is_none() => self.name(&name),
            (_, Some(author)) if self.pattern.author.is_none() => self.author(&author),
            _ => self.comment(&decode(&line.text[at..])),
        };
        line.whole().and(kept.map_err(|cause| line.fail(0, cause)))
    }

    /// Takes the name. A second one is kept as a comment.
    pub fn name(&mut self, text: &str) -> Result<(), Cause> {
        self.credit(text, |pattern| &mut pattern.name)
    }

    /// Takes the author. A second one is kept as a comment.
    pub fn author(&mut self, text: &str) -> Result<(), Cause> {
        self.credit(text, |pattern| &mut pattern.author)
    }

    fn credit(
        &mut self,
        text: &str,
        field: fn(&mut Pattern) -> &mut Option<String>,
    ) -> Result<(), Cause> {
        match (text.trim(), field(&mut self.pattern)) {
            ("", _) => Ok(()),
            (text, Some(_)) => self.comment(text),
            (text, empty) => {
                *empty = Some(text.into());
                self.count_comment(text)
            }
        }
    }

    /// Takes a line of comment. Indentation beyond one space is kept, for diagrams.
    pub fn comment(&mut self, text: &str) -> Result<(), Cause> {
        let text = text.strip_prefix([' ', '\t']).unwrap_or(text).trim_end();
        self.count_comment(text)?;
        match text.strip_prefix(EDGES_COMMENT).map(str::parse) {
            Some(Ok(edges @ (Topology::Reflective | Topology::Alive))) => {
                self.stated_edges = Some(edges);
            }
            _ => self.pattern.comments.push(text.into()),
        }
        Ok(())
    }

    fn count_comment(&mut self, text: &str) -> Result<(), Cause> {
        self.comment_bytes += text.len() + 1;
        if self.comment_bytes <= MAX_COMMENT_BYTES {
            return Ok(());
        }
        let limit = format!("{} MiB of comments", MAX_COMMENT_BYTES >> 20);
        Err(Cause::too_large("more", limit))
    }

    /// Takes a line that is not cells, once cells have begun. It is the `error` that it makes,
    /// unless it is a person's text with no more cells after it.
    pub fn stray_line(&mut self, line: Line, error: ReadError) -> Result<(), ReadError> {
        if self.trailing_text.is_none() {
            if !line.is_prose() {
                return Err(error);
            }
            self.notes.push(Note::TextIgnored { line: line.number });
            self.trailing_text = Some(error);
        }
        Ok(())
    }

    /// To be called before each line of cells: text in the middle of a pattern is a fault.
    pub fn more_cells(&mut self) -> Result<(), ReadError> {
        self.trailing_text.take().map_or(Ok(()), Err)
    }

    pub fn has_trailing_text(&self) -> bool {
        self.trailing_text.is_some()
    }

    pub fn finish(self, format: Format) -> Loaded {
        let Self { mut pattern, mut notes, .. } = self;
        pattern.rule = self.replacement.or(pattern.rule);
        // Golly keeps the comment when its user changes the edges, so it counts only beside `:P`.
        if let (Some(bounds), Some(edges)) = (&mut pattern.bounds, self.stated_edges)
            && bounds.topology == Topology::Absorbing
        {
            bounds.topology = edges;
        }
        notes.extend(self.is_layered.then_some(Note::Flattened));
        notes.extend(self.has_walls.then_some(Note::WallsRemoved));
        Loaded { pattern, format, notes }
    }
}
