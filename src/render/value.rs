//! The bare answer of each row.

use std::io::{self, Write};

use super::Style;
use crate::present::Presentation;

pub(super) fn write(
    answer: &Presentation<'_>,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let records = answer.records();
    for row in 0..records.table.rows {
        let answer = (records.table.columns[records.value].cell)(row);
        match answer.fraction().filter(|_| style.fraction) {
            Some(exact) => writeln!(out, "{}", exact.reduced())?,
            None => writeln!(out, "{}", style.for_programs(&answer))?,
        }
    }
    Ok(())
}
