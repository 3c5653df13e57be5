//! CSV, TSV, JSON and bare values.

use std::io::{self, Write};

use super::text::{for_spreadsheet, is_unsafe};
use super::{Format, Style};
use crate::exact::Fraction;
use crate::report::{Cell, Grid, Report};

const FRACTION_COLUMNS: [&str; 2] = ["numerator", "denominator"];

/// The positions and names of the columns that programs get.
fn named_columns(report: &Report) -> Vec<(usize, &str)> {
    let columns = report.table.columns.iter().enumerate();
    columns.filter_map(|(index, column)| Some((index, column.name.as_deref()?))).collect()
}

/// The reduced answer of a row or, where the answer is a count, its probability.
fn exact_parts(report: &Report, row: &[Cell]) -> Option<[String; 2]> {
    let exact = row[report.answer]
        .fraction()
        .or_else(|| row[report.table.column("probability")?].fraction())?
        .reduced();
    Some([exact.numerator().to_string(), exact.denominator().to_string()])
}

pub(super) fn values(report: &Report, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    for row in report.table.rows() {
        let answer = &row[report.answer];
        match answer.fraction().filter(|_| style.fraction).map(Fraction::reduced) {
            Some(exact) => writeln!(out, "{exact}")?,
            None => writeln!(out, "{}", style.for_programs(answer))?,
        }
    }
    Ok(())
}

pub(super) fn delimited(report: &Report, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    if style.bom {
        out.write_all("\u{feff}".as_bytes())?;
    }
    let separator = match style.format {
        Format::Tsv => b'\t',
        _ if style.decimal_comma => b';',
        _ => b',',
    };
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(out);
    // A grid has no room for numerators and denominators.
    let written = match report.grid.as_ref().filter(|_| !style.long && !style.fraction) {
        Some(grid) => grid_records(report, grid, style, &mut writer),
        None => row_records(report, style, &mut writer),
    };
    // The caller must see a closed pipe for what it is.
    written.map_err(|error| match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    })?;
    writer.flush()
}

fn field(style: &Style, cell: &Cell) -> String {
    match cell {
        Cell::Text(text) => for_spreadsheet(text).into_owned(),
        _ => style.for_programs(cell),
    }
}

fn row_records(
    report: &Report,
    style: &Style,
    writer: &mut csv::Writer<impl Write>,
) -> csv::Result<()> {
    let columns = named_columns(report);
    if style.header {
        let names = columns
            .iter()
            .map(|&(_, name)| name)
            .chain(FRACTION_COLUMNS.into_iter().filter(|_| style.fraction));
        writer.write_record(names.map(|name| for_spreadsheet(name).into_owned()))?;
    }
    for row in report.table.rows() {
        let exact = style.fraction.then(|| exact_parts(report, row).unwrap_or_default());
        writer.write_record(
            columns
                .iter()
                .map(|&(index, _)| field(style, &row[index]))
                .chain(exact.into_iter().flatten()),
        )?;
    }
    Ok(())
}

fn grid_records(
    report: &Report,
    grid: &Grid,
    style: &Style,
    writer: &mut csv::Writer<impl Write>,
) -> csv::Result<()> {
    if style.header {
        let across = grid.columns.as_ref().map_or(vec!["probability".into()], |axis| {
            axis.labels
                .iter()
                .map(|label| format!("{}_{}", axis.name, style.for_programs(label)))
                .collect()
        });
        let names =
            grid.panels.iter().chain([&grid.rows]).map(|axis| axis.name.clone()).chain(across);
        writer.write_record(names.map(|name| for_spreadsheet(&name).into_owned()))?;
    }
    for (panel, cells) in grid.each_panel() {
        for (label, cells) in grid.rows.labels.iter().zip(cells.chunks(grid.width())) {
            let answers = cells.iter().map(|row| {
                row.map_or(&Cell::Blank, |row| &report.table.row(row as usize)[report.answer])
            });
            writer.write_record(
                panel.iter().copied().chain([label]).chain(answers).map(|cell| field(style, cell)),
            )?;
        }
    }
    Ok(())
}

fn json_string(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    if !quoted.contains(is_unsafe) {
        return quoted;
    }
    // JSON lets these through, but a terminal would act on them.
    let escaped = |character: char| {
        if is_unsafe(character) {
            format!("\\u{:04x}", u32::from(character))
        } else {
            character.into()
        }
    };
    quoted.chars().map(escaped).collect()
}

/// Numbers are written digit for digit: a JSON library would pass them through a float.
pub(super) fn json(report: &Report, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let style = Style { decimal_comma: false, ..*style };
    let facts = report.question.facts.iter().map(|(label, fact)| format!(" {label}: {fact}."));
    let question = format!("{}.{}", report.question.headline, facts.collect::<String>());
    write!(out, "{{\n  \"question\": {},\n  \"rows\": [", json_string(&question))?;
    let columns: Vec<_> =
        named_columns(report).into_iter().map(|(index, name)| (index, json_string(name))).collect();
    for (number, row) in report.table.rows().enumerate() {
        write!(out, "{}\n    {{", if number == 0 { "" } else { "," })?;
        for (position, (index, key)) in columns.iter().enumerate() {
            let value = match &row[*index] {
                Cell::Blank => "null".into(),
                cell @ (Cell::Text(_) | Cell::Huge(_)) => json_string(&style.for_programs(cell)),
                cell => style.for_programs(cell),
            };
            write!(out, "{}{key}: {value}", if position == 0 { "" } else { ", " })?;
        }
        if style.fraction {
            let parts = exact_parts(report, row)
                .map_or(["null", "null"].map(String::from), |parts| {
                    parts.map(|part| format!("\"{part}\""))
                });
            FRACTION_COLUMNS
                .iter()
                .zip(parts)
                .try_for_each(|(key, part)| write!(out, ", \"{key}\": {part}"))?;
        }
        write!(out, "}}")?;
    }
    writeln!(out, "\n  ]\n}}")
}
