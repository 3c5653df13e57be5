//! The terminal: the question restated, then tables fitted to the width. A number never wraps.

use std::io::{self, Write};

use comfy_table::{
    Attribute, Cell, CellAlignment, Color, ColumnConstraint, LineStyle, Table, TableStyle, Width,
};
use unicode_width::UnicodeWidthStr;

use super::Style;
use super::number::bar;
use super::sheet::{Bars, Entry, Part, SHADES, Sheet, SheetColumn, WhenNarrow, each_part};
use super::text::{printable, styled, wrap};
use crate::present::Presentation;

/// Purple through teal to yellow, in the 256 colours. Each sets its own text colour, so the map
/// reads on any background, and lightness alone shows the order.
const HEAT: [u8; SHADES] = [53, 54, 24, 30, 36, 42, 78, 113, 149, 185, 227];
/// The shades that take white text; the others take black.
const DARK_SHADES: usize = 4;
const HEADING: anstyle::Style = anstyle::Style::new().bold();
const LABEL: anstyle::Style = anstyle::Style::new().dimmed();
const BAR_COLOR: Color = Color::AnsiValue(36);
const BAR_WIDTHS: [usize; 2] = [20, 10];
/// A column of words is never squeezed narrower than this.
const NARROWEST_WORDS: usize = 16;
/// Tables are drawn this many rows at a time, to keep the memory flat.
const BATCH: usize = 512;

pub(super) fn write(
    answer: &Presentation<'_>,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    // The choice is already made, `NO_COLOR` included.
    crossterm::style::force_color_output(style.color);
    let paragraph = |text: &str, indent: usize| {
        wrap(&printable(text), style.width.saturating_sub(indent))
            .join(&format!("\n{:indent$}", ""))
    };
    let mut gap = "";
    each_part(answer, *style, |part| {
        write!(out, "{}", std::mem::replace(&mut gap, "\n"))?;
        match part {
            Part::Question(question) => {
                writeln!(
                    out,
                    "{}",
                    styled(&paragraph(&question.headline, 0), HEADING, style.color)
                )?;
                let widest = question.facts.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
                question.facts.iter().try_for_each(|(label, fact)| {
                    let label = styled(&format!("{label:widest$}"), LABEL, style.color);
                    writeln!(out, "  {label}  {}", paragraph(fact, widest + 4))
                })
            }
            Part::Text(text) => writeln!(out, "{}", paragraph(&text, 0)),
            Part::Sheet(sheet) => {
                if let Some(caption) = sheet.caption.as_ref().filter(|_| style.header) {
                    writeln!(out, "{}", styled(&paragraph(caption, 0), HEADING, style.color))?;
                }
                draw(sheet, style, out)
            }
        }
    })?;
    if !answer.working.is_empty() {
        writeln!(out, "\n{}", styled("Working", HEADING, style.color))?;
        for line in &answer.working {
            let indent = line.len() - line.trim_start().len() + 2;
            let text = format!("{:indent$}{}", "", paragraph(line.trim_start(), indent + 2));
            writeln!(out, "{}", text.trim_end())?;
        }
    }
    Ok(())
}

pub(super) fn heading(text: &str, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let lines = wrap(&printable(text), style.width);
    let rule =
        "═".repeat(lines.iter().map(|line| line.width()).max().unwrap_or(0).min(style.width));
    writeln!(out, "{}\n{rule}", styled(&lines.join("\n"), HEADING, style.color))
}

struct Fitted<'a> {
    column: SheetColumn<'a>,
    width: usize,
    is_bar: bool,
}

fn draw(sheet: Sheet<'_>, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    let Sheet { rows, columns, bars, leads_with_answer, .. } = sheet;
    let measure = |column: &SheetColumn<'_>| {
        let widest =
            (0..rows).map(|row| printable(&(column.entry)(row).text).width()).max().unwrap_or(0);
        widest.max(printable(&column.title).width().min(NARROWEST_WORDS + 8)).max(1)
    };
    let mut columns: Vec<Fitted<'_>> = columns
        .into_iter()
        .map(|column| Fitted { width: measure(&column), column, is_bar: false })
        .collect();
    let gap = fit(&mut columns, style.width);
    let room = style.width.saturating_sub(span(&columns, gap) + gap);
    if let Some((Bars { title, chance }, width)) =
        bars.zip(BAR_WIDTHS.into_iter().find(|&width| width <= room))
    {
        let entry = move |row| Entry {
            text: chance(row).fraction().map(|chance| bar(chance, width)).unwrap_or_default(),
            shade: None,
        };
        let title =
            format!("0%{:^1$}100%", if title.len() + 8 <= width { &title } else { "" }, width - 6);
        columns.push(Fitted {
            column: SheetColumn {
                title,
                when_narrow: WhenNarrow::Drop,
                is_words: true,
                entry: Box::new(entry),
            },
            width,
            is_bar: true,
        });
    }
    let labels =
        columns.iter().take_while(|fitted| fitted.column.when_narrow == WhenNarrow::Repeat).count();
    let (labels, mut values) = columns.split_at(labels);
    loop {
        let mut used = span(labels, gap);
        let fitting = values.iter().take_while(|fitted| {
            used += fitted.width + gap;
            used <= style.width
        });
        let (page, later) = values.split_at(fitting.count().max(1).min(values.len()));
        let page: Vec<&Fitted<'_>> = labels.iter().chain(page).collect();
        for start in (0..rows).step_by(BATCH) {
            let table =
                some_rows(&page, start..rows.min(start + BATCH), gap, leads_with_answer, style);
            table.lines().try_for_each(|line| writeln!(out, "{}", line.trim_end()))?;
        }
        values = later;
        if values.is_empty() {
            return Ok(());
        }
        writeln!(out)?;
    }
}

fn span(columns: &[Fitted<'_>], gap: usize) -> usize {
    columns.iter().map(|fitted| fitted.width + gap).sum::<usize>().saturating_sub(gap)
}

/// Gives up asides, long lines of words and spacing, in that order. Returns the gap between
/// columns.
fn fit(columns: &mut Vec<Fitted<'_>>, width: usize) -> usize {
    while span(columns, 2) > width {
        let Some(aside) =
            columns.iter().rposition(|fitted| fitted.column.when_narrow == WhenNarrow::Drop)
        else {
            break;
        };
        columns.remove(aside);
    }
    let is_long = |fitted: &Fitted<'_>| fitted.column.is_words && fitted.width > NARROWEST_WORDS;
    let slack: usize = columns
        .iter()
        .filter(|fitted| is_long(fitted))
        .map(|fitted| fitted.width - NARROWEST_WORDS)
        .sum();
    if span(columns, 2) - slack > width {
        // It may have to be split whatever is done, so words keep a fair share of each part.
        let long = columns.iter_mut().filter(|fitted| is_long(fitted));
        long.for_each(|fitted| fitted.width = fitted.width.min(NARROWEST_WORDS.max(width / 3)));
        return 1;
    }
    while let Some(excess @ 1..) = span(columns, 2).checked_sub(width) {
        let Some(widest) =
            columns.iter_mut().filter(|fitted| is_long(fitted)).max_by_key(|fitted| fitted.width)
        else {
            break;
        };
        widest.width -= excess.div_ceil(2).min(widest.width - NARROWEST_WORDS);
    }
    2
}

fn some_rows(
    page: &[&Fitted<'_>],
    rows: std::ops::Range<usize>,
    gap: usize,
    leads_with_answer: bool,
    style: &Style,
) -> Table {
    let mut table = Table::new();
    table
        .load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')))
        .force_no_tty();
    if style.color {
        table.enforce_styling();
    }
    if style.header && rows.start == 0 && page.iter().any(|fitted| !fitted.column.title.is_empty())
    {
        table.set_header(page.iter().map(|fitted| Cell::new(printable(&fitted.column.title))));
    }
    for row in rows {
        table.add_row(page.iter().map(|fitted| {
            let Entry { text, shade } = (fitted.column.entry)(row);
            let cell = Cell::new(printable(&text));
            match shade {
                Some(shade) => cell
                    .bg(Color::AnsiValue(HEAT[shade]))
                    .fg(Color::AnsiValue(if shade < DARK_SHADES { 231 } else { 16 })),
                None if fitted.is_bar => cell.fg(BAR_COLOR),
                None if leads_with_answer && row == 0 => cell.add_attribute(Attribute::Bold),
                None => cell,
            }
        }));
    }
    let last = page.len() - 1;
    let has_slack = page.iter().map(|fitted| fitted.width + gap).sum::<usize>() <= style.width;
    for (index, (column, fitted)) in table.column_iter_mut().zip(page).enumerate() {
        // A gap of two is shared between neighbours, which centres a figure in its shading.
        let padding =
            (u16::from(index > 0), u16::from((gap > 1 || index == 0 && has_slack) && index < last));
        column.set_padding(padding);
        column.set_cell_alignment(if fitted.column.is_words {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
        if let Ok(width @ ..60_000) = u16::try_from(fitted.width) {
            column.set_constraint(ColumnConstraint::Absolute(Width::Fixed(
                width + padding.0 + padding.1,
            )));
        }
    }
    table
}
