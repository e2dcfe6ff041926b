//! Plaintext and Life 1.06, which hold only live cells and comments.

use std::io::{self, Write};

use super::{Sheet, Sink};
use crate::Run;

pub(super) fn write_plaintext(
    sheet: &Sheet,
    runs: impl Iterator<Item = Run>,
    sink: &mut Sink,
) -> io::Result<()> {
    sink.write_all(sheet.credit_lines(["!Name:", "!Author:", "!"]).as_bytes())?;
    let mut runs = runs.peekable();
    let mut row = vec![b'.'; sheet.size.width.max(1) as usize];
    for y in 0..sheet.size.height.max(1) {
        while let Some(run) = runs.next_if(|run| run.y == y) {
            row[run.x as usize..][..run.length as usize].fill(b'O');
        }
        sink.write_all(&row)?;
        sink.write_all(b"\n")?;
        row.fill(b'.');
    }
    Ok(())
}

pub(super) fn write_life_106(
    sheet: &Sheet,
    runs: impl Iterator<Item = Run>,
    sink: &mut Sink,
) -> io::Result<()> {
    write!(sink, "#Life 1.06\n{}", sheet.credit_lines(["#D Name:", "#D Author:", "#D"]))?;
    for run in runs {
        for x in run.x..run.x + run.length {
            sink.number(sheet.top_left.x + i64::from(x));
            sink.buffer.push(b' ');
            sink.number(sheet.top_left.y + i64::from(run.y));
            sink.write_all(b"\n")?;
        }
    }
    Ok(())
}
