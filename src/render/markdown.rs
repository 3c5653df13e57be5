//! Markdown, for a post or a primer.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Style;
use super::sheet::{Part, Sheet, SheetColumn, each_part};
use super::text::{for_markdown, printable};
use crate::present::Presentation;

pub(super) fn write(
    answer: &Presentation<'_>,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut gap = "";
    each_part(answer, *style, |part| {
        write!(out, "{}", std::mem::replace(&mut gap, "\n"))?;
        match part {
            Part::Question(question) => {
                let gap = if question.facts.is_empty() { "" } else { "\n" };
                writeln!(out, "**{}**{gap}", for_markdown(&question.headline))?;
                question.facts.iter().try_for_each(|(label, fact)| {
                    writeln!(out, "- {label}: {}", for_markdown(fact))
                })
            }
            Part::Text(text) => writeln!(out, "{}", for_markdown(&text)),
            Part::Sheet(sheet) => table(&sheet, style, out),
        }
    })?;
    if !answer.working.is_empty() {
        writeln!(out, "\nWorking:\n")?;
        // An indented block is code whatever it holds; a name could end a fenced one.
        answer.working.iter().try_for_each(|line| writeln!(out, "    {}", printable(line)))?;
    }
    Ok(())
}

fn table(sheet: &Sheet<'_>, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let text = |column: &SheetColumn<'_>, row| match (column.entry)(row).text {
        words if column.is_words => for_markdown(&words),
        number => number,
    };
    let titles: Vec<String> =
        sheet.columns.iter().map(|column| for_markdown(&column.title)).collect();
    let width = |(column, title): (&SheetColumn<'_>, &String)| {
        (0..sheet.rows)
            .map(|row| text(column, row).width())
            .chain([title.width(), 3])
            .max()
            .unwrap_or(0)
    };
    // One long name should not pad every row.
    let widths: Vec<usize> =
        sheet.columns.iter().zip(&titles).map(|pair| width(pair).min(60)).collect();
    let line = |out: &mut dyn Write, cell: &dyn Fn(usize) -> String| {
        for (index, column) in sheet.columns.iter().enumerate() {
            let cell = cell(index);
            let padding = " ".repeat(widths[index].saturating_sub(cell.width()));
            if column.is_words {
                write!(out, "| {cell}{padding} ")?
            } else {
                write!(out, "| {padding}{cell} ")?
            }
        }
        writeln!(out, "|")
    };
    if style.header {
        if let Some(caption) = &sheet.caption {
            writeln!(out, "{}:\n", for_markdown(caption))?;
        }
        line(out, &|index| titles[index].clone())?;
        line(out, &|index| {
            "-".repeat(widths[index] - 1) + if sheet.columns[index].is_words { "-" } else { ":" }
        })?;
    }
    (0..sheet.rows).try_for_each(|row| line(out, &|index| text(&sheet.columns[index], row)))
}
