//! Catagolue's names for objects, such as `xq4_153` for the glider.
//!
//! After the prefix, a code lists strips of five rows, one digit for each column.
//! [`identify`](crate::analysis::identify) finds an object's canonical code.
//!
//! ```
//! use torus_life_core::apgcode;
//!
//! let beehive = apgcode::decode("xs6_2552")?;
//! assert_eq!(apgcode::encode(&beehive), "2552");
//! # Ok::<(), torus_life_core::ReadError>(())
//! ```

use std::collections::BTreeMap;

use super::collector::Collector;
use super::error::{Cause, Place};
use crate::{Cells, Point, ReadError, Size};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP: u32 = 5;
/// The most empty columns that one `y` and its digit stand for.
const LONGEST_GAP: u32 = 39;

/// The part of a code after the underscore, for the cells as they lie. Margins are left out.
///
/// Cells with states above 1 give one layer for each bit of the state, joined by underscores.
pub fn encode(cells: &Cells) -> String {
    let corner = cells.used_rect().unwrap_or_default().top_left;
    let layers = (0..=cells.max_state().max(1).ilog2()).map(|bit| encode_layer(cells, corner, bit));
    layers.collect::<Vec<_>>().join("_")
}

fn encode_layer(cells: &Cells, corner: Point, bit: u32) -> String {
    let mut columns = BTreeMap::<(u32, u32), usize>::new();
    for (cell, _) in cells.iter().filter(|(_, state)| state >> bit & 1 == 1) {
        let (x, y) = ((cell.x - corner.x) as u32, (cell.y - corner.y) as u32);
        *columns.entry((y / STRIP, x)).or_default() |= 1 << (y % STRIP);
    }
    let mut code = String::new();
    let (mut current_strip, mut next_x) = (0, 0);
    for ((strip, x), bits) in columns {
        if strip != current_strip {
            code.extend((current_strip..strip).map(|_| 'z'));
            (current_strip, next_x) = (strip, 0);
        }
        let gap = x - next_x;
        code.extend((0..gap / LONGEST_GAP).map(|_| "yz"));
        match gap % LONGEST_GAP {
            0 => {}
            short @ 1..=3 => code.push(['0', 'w', 'x'][short as usize - 1]),
            long => code.extend(['y', char::from(DIGITS[long as usize - 4])]),
        }
        code.push(char::from(DIGITS[bits]));
        next_x = x + 1;
    }
    if code.is_empty() { "0".into() } else { code }
}

/// The cells of a whole two-state code that starts with `xs`, `xp` or `xq`.
pub fn decode(code: &str) -> Result<Cells, ReadError> {
    decode_at(code.trim().as_bytes(), Place { line: 1, column: 1 })
}

/// The length of `xs4_` or the like, if `text` starts with it.
pub(super) fn prefix_length(text: &[u8]) -> Option<usize> {
    let [b'x' | b'X', b's' | b'p' | b'q' | b'S' | b'P' | b'Q', rest @ ..] = text else {
        return None;
    };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (digits > 0 && rest.get(digits) == Some(&b'_')).then_some(digits + 3)
}

pub(super) fn decode_at(code: &[u8], start: Place) -> Result<Cells, ReadError> {
    let fail =
        |at: usize, cause: Cause| cause.at(Place { column: start.column + at as u64, ..start });
    let digit = |at: usize| {
        let value = code.get(at).and_then(|&byte| char::from(byte).to_digit(36));
        let found = &code[at..];
        value.ok_or_else(|| fail(at, Cause::stray(found, "a digit or a letter of an apgcode")))
    };
    let mut at = prefix_length(code)
        .ok_or_else(|| fail(0, Cause::unexpected(code, "an apgcode such as xq4_153")))?;
    digit(at)?;
    let mut cells = Collector::anchored();
    let (mut x, mut top) = (0, 0);
    while at < code.len() {
        let value = digit(at)?;
        match DIGITS[value as usize] {
            b'w' => x += 2,
            b'x' => x += 3,
            b'y' => {
                at += 1;
                x += 4 + i64::from(digit(at)?);
            }
            b'z' => (x, top) = (0, top + i64::from(STRIP)),
            _ => {
                for row in (0..STRIP).filter(|row| value >> row & 1 == 1) {
                    cells.push(x, top + i64::from(row), 1, 1).map_err(|cause| fail(at, cause))?;
                }
                x += 1;
            }
        }
        at += 1;
    }
    Ok(cells.finish(Size::default())?.0)
}
