//! One line of a text, and the small things that every text format asks of it.

use std::borrow::Cow;
use std::str::FromStr;

use crate::ReadError;
use crate::formats::error::{Cause, Place};
use crate::formats::limits::{MAX_COORDINATE, MAX_LINE_BYTES};

/// A line, or a part of one, that knows its place in the file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line<'a> {
    /// With no blanks, byte-order mark or forum markup at the ends of the line.
    pub text: &'a [u8],
    pub number: u64,
    /// The columns before `text`.
    offset: u64,
    /// Whether earlier pieces of this line came before.
    pub is_continuation: bool,
    /// Whether more pieces of this line follow.
    pub is_cut: bool,
}

impl<'a> Line<'a> {
    #[inline]
    pub fn new(raw: &'a [u8], number: u64, offset: u64, is_cut: bool) -> Self {
        let mut line = Self { text: raw, number, offset, is_continuation: offset > 0, is_cut };
        while !line.is_continuation {
            let (bytes, columns) = match line.text {
                [b' ' | b'\t' | 0xa0, ..] => (1, 1),
                [0xc2, 0xa0, ..] => (2, 1),
                [0xef, 0xbb, 0xbf, ..] => (3, 0),
                [b'[', ..] if strip_prefix_any_case(line.text, "[code]").is_some() => (6, 6),
                _ => break,
            };
            (line.text, line.offset) = (&line.text[bytes..], line.offset + columns);
        }
        while !line.is_cut {
            line.text = match line.text {
                // 0x1a ends a DOS file.
                [rest @ .., b' ' | b'\t' | 0x1a] | [rest @ .., 0xc2, 0xa0] => rest,
                [rest @ .., b'[', b'/', b'c', b'o', b'd', b'e', b']'] => rest,
                _ => break,
            };
        }
        line
    }

    /// The line itself, unless it is too long to have come in one piece.
    pub fn whole(self) -> Result<Self, ReadError> {
        if !self.is_cut {
            return Ok(self);
        }
        let limit = format!("{} MiB for a line of this kind", MAX_LINE_BYTES >> 20);
        Err(self.fail(0, Cause::too_large("a longer line", limit)))
    }

    pub fn starts_with(self, mark: u8) -> bool {
        !self.is_continuation && self.text.first() == Some(&mark)
    }

    /// The rest of the line from byte `at`, without leading blanks.
    pub fn rest(self, at: usize) -> Self {
        let text = self.text[at..].trim_ascii_start();
        Self { text, offset: self.offset + (self.text.len() - text.len()) as u64, ..self }
    }

    /// The text before byte `at`, and the rest from there.
    pub fn split_at(self, at: usize) -> (Self, Self) {
        (Self { text: self.text[..at].trim_ascii_end(), ..self }, self.rest(at))
    }

    /// The text before the first byte that `is_end` accepts, and the rest from that byte.
    pub fn split_where(self, is_end: impl Fn(u8) -> bool) -> (Self, Self) {
        self.split_at(self.text.iter().position(|&byte| is_end(byte)).unwrap_or(self.text.len()))
    }

    /// The rest of the line, if it starts with `prefix` in any case.
    pub fn after(self, prefix: &str) -> Option<Self> {
        strip_prefix_any_case(self.text, prefix).map(|_| self.rest(prefix.len()))
    }

    /// The whole text as a number.
    pub fn parse<T: FromStr>(self, expected: &str) -> Result<T, ReadError> {
        let number = str::from_utf8(self.text).ok().and_then(|text| text.parse().ok());
        number.ok_or_else(|| self.unexpected(expected))
    }

    /// The two integers that are all of the text, apart by blanks or a comma.
    pub fn integer_pair(self) -> Option<(Self, Self)> {
        let (x, rest) = self.split_where(|byte| matches!(byte, b' ' | b'\t' | b','));
        let y = rest.after(",").unwrap_or(rest);
        (x.is_integer() && y.is_integer()).then_some((x, y))
    }

    pub fn is_integer(self) -> bool {
        let digits = if let [b'-' | b'+', digits @ ..] = self.text { digits } else { self.text };
        !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
    }

    /// The whole text as a coordinate within the limit.
    pub fn coordinate(self) -> Result<i64, ReadError> {
        match self.parse::<i64>("a coordinate") {
            Ok(value) if (-MAX_COORDINATE..=MAX_COORDINATE).contains(&value) => Ok(value),
            Err(error) if !self.is_integer() => Err(error),
            _ => {
                let found = format!("the coordinate {:.40}", decode(self.text));
                Err(self.fail(0, Cause::too_large(found, format!("{MAX_COORDINATE} either way"))))
            }
        }
    }

    /// Whether this is a person's text or markup, and not cells with a slip in them.
    pub fn is_prose(self) -> bool {
        // No pasted format uses these letters for cells.
        let foreign = |byte: &&u8| matches!(byte, b'a' | b'c'..=b'n' | 0x80..);
        let has_words = || self.text.iter().filter(foreign).nth(1).is_some();
        let is_one_word = !self.text.contains(&b' ');
        let is_markup = self.text.len() > 1 && self.text.iter().all(|byte| b"-=_~`".contains(byte));
        let is_like_cells = match self.text {
            [b'0'..=b'9' | b'-', ..] => self.text.iter().filter(|&&byte| byte == b' ').count() < 2,
            [b'.' | b'*', ..] => is_one_word,
            _ => is_one_word && self.text.contains(&b'$'),
        };
        !self.is_continuation && (is_markup || !is_like_cells && has_words())
    }

    pub fn place(self, at: usize) -> Place {
        Place { line: self.number, column: self.offset + at as u64 + 1 }
    }

    pub fn fail(self, at: usize, cause: Cause) -> ReadError {
        cause.at(self.place(at))
    }

    /// An error that quotes the whole text.
    pub fn unexpected(self, expected: &str) -> ReadError {
        self.fail(0, Cause::unexpected(self.text, expected))
    }

    /// An error that quotes the character at byte `at`.
    pub fn stray(self, at: usize, expected: &str) -> ReadError {
        self.fail(at, Cause::stray(&self.text[at..], expected))
    }
}

pub(crate) fn strip_prefix_any_case<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

/// UTF-8 where the text is that, and otherwise Windows-1252, which is Latin-1 with punctuation.
pub(crate) fn decode(text: &[u8]) -> Cow<'_, str> {
    const FROM_0X80: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
    let character = |&byte: &u8| match byte {
        0x80..0xa0 => FROM_0X80.chars().nth(usize::from(byte - 0x80)).unwrap_or_default(),
        _ => char::from(byte),
    };
    str::from_utf8(text).map_or_else(|_| text.iter().map(character).collect(), Cow::Borrowed)
}
