//! JSON. Numbers are written digit for digit: a library would pass them through a float.

use std::io::{self, Write};

use super::Style;
use super::record::{cells, fields};
use super::text::is_unsafe;
use crate::present::Presentation;
use crate::present::report::{Appendix, Cell, Records};

pub(super) fn write(
    answer: &Presentation<'_>,
    style: &Style,
    is_one_line: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let [outer, inner, last] = if is_one_line { [" "; 3] } else { ["\n  ", "\n    ", "\n"] };
    let style = Style { decimal_comma: false, ..*style };
    let (question, records) = (answer.question(), answer.records());
    let facts = question.facts.iter().map(|(label, fact)| format!(" {label}: {fact}."));
    let question = format!("{}.{}", question.headline, facts.collect::<String>());
    write!(out, "{{{outer}\"question\": {},{outer}\"rows\": ", string(&question))?;
    write_records(&records, &style, [outer, inner], out)?;
    if let Some(Appendix { verdict, tables }) = answer.report.appendix() {
        let style = Style { fraction: false, ..style };
        write!(out, ",{outer}\"verdict\": {}", string(&verdict))?;
        for (name, table) in tables {
            write!(out, ",{outer}\"{name}\": ")?;
            write_records(&Records { table, value: 0 }, &style, [outer, inner], out)?;
        }
    }
    writeln!(out, "{last}}}")
}

/// An array with an object for each record. `outer` and `inner` start its last line and the others.
fn write_records(
    records: &Records<'_>,
    style: &Style,
    [outer, inner]: [&str; 2],
    out: &mut dyn Write,
) -> io::Result<()> {
    let fields = fields(&records.table.columns, style.fraction, str::to_owned);
    let keys: Vec<String> = fields.iter().map(|(name, _)| string(name)).collect();
    write!(out, "[")?;
    for row in 0..records.table.rows {
        write!(out, "{}{inner}{{", if row == 0 { "" } else { "," })?;
        for (position, (cell, key)) in cells(records, &fields, row).zip(&keys).enumerate() {
            let value = match cell {
                Cell::Blank => "null".into(),
                cell @ (Cell::Text(_) | Cell::Name { .. } | Cell::Huge(_)) => {
                    string(&style.for_programs(&cell))
                }
                cell => style.for_programs(&cell),
            };
            write!(out, "{}{key}: {value}", if position == 0 { "" } else { ", " })?;
        }
        write!(out, "}}")?;
    }
    write!(out, "{outer}]")
}

pub(super) fn error(message: &str, line: u64, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{{\"error\": {}, \"line\": {line}}}", string(message))
}

fn string(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    if !quoted.contains(is_unsafe) {
        return quoted;
    }
    // JSON lets these through, but a terminal would act on them.
    let escaped = |character: char| match is_unsafe(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.into(),
    };
    quoted.chars().map(escaped).collect()
}
