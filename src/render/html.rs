//! HTML: one page that has no script and loads nothing.

use std::io::{self, Write};

use super::Style;
use super::sheet::{Part, Sheet, SheetColumn, each_part};
use super::svg::{NARROW, Picture, WIDE};
use super::text::for_markup;
use crate::english::capitalised;
use crate::present::Presentation;
use crate::present::chart::NoChart;

pub(super) const END: &str = "</body>\n</html>\n";

pub(super) fn start(title: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>")?;
    writeln!(out, r#"<meta name="viewport" content="width=device-width, initial-scale=1"/>"#)?;
    writeln!(
        out,
        r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>"#
    )?;
    writeln!(
        out,
        "<title>{}</title>\n<style>\n{}</style>\n</head>\n<body>",
        for_markup(title),
        include_str!("page.css")
    )
}

pub(super) fn heading(text: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<h1>{}</h1>", for_markup(text))
}

pub(super) fn aside(text: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r#"<p class="aside">{}</p>"#, for_markup(&capitalised(text)))
}

pub(super) fn write(
    answer: &Presentation<'_>,
    style: &Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "<section>")?;
    // The chart follows the question, or the verdict where that comes first.
    let mut has_chart = !style.header;
    if has_chart {
        chart(answer, style, out)?;
    }
    each_part(answer, *style, |part| {
        match part {
            Part::Question(question) => {
                writeln!(out, "<h2>{}</h2>\n<dl>", for_markup(&question.headline))?;
                for (label, fact) in &question.facts {
                    writeln!(out, "<dt>{label}</dt><dd>{}</dd>", for_markup(fact))?;
                }
                writeln!(out, "</dl>")?;
            }
            Part::Text(text) => writeln!(out, "<p>{}</p>", for_markup(&text))?,
            Part::Sheet(sheet) => table(&sheet, out)?,
        }
        if std::mem::replace(&mut has_chart, true) { Ok(()) } else { chart(answer, style, out) }
    })?;
    if !answer.working.is_empty() {
        let lines: Vec<_> = answer.working.iter().map(|line| for_markup(line)).collect();
        writeln!(out, "<pre>{}</pre>", lines.join("\n"))?;
    }
    writeln!(out, "</section>")
}

fn chart(answer: &Presentation<'_>, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    match answer.chart() {
        // Scaled down to a phone, the wide one's text would be too small.
        Ok(chart) => {
            [("wide", WIDE), ("narrow", NARROW)].into_iter().try_for_each(|(class, pixels)| {
                let mut picture = Picture::new(pixels);
                picture.chart(&chart, &answer.question().headline, style);
                writeln!(out, "<div class=\"{class}\">{}</div>", picture.finish())
            })
        }
        Err(NoChart::NoFigures) => Ok(()),
        Err(why) => aside(&format!("no chart: {why}."), out),
    }
}

fn table(sheet: &Sheet<'_>, out: &mut dyn Write) -> io::Result<()> {
    let line = |out: &mut dyn Write, tag: &str, text: &dyn Fn(&SheetColumn<'_>) -> String| {
        write!(out, "<tr>")?;
        for column in &sheet.columns {
            let class = if column.is_words { r#" class="words""# } else { "" };
            write!(out, "<{tag}{class}>{}</{tag}>", for_markup(&text(column)))?;
        }
        writeln!(out, "</tr>")
    };
    writeln!(out, r#"<div class="table"><table>"#)?;
    if let Some(caption) = &sheet.caption {
        writeln!(out, "<caption>{}</caption>", for_markup(caption))?;
    }
    if sheet.columns.iter().any(|column| !column.title.is_empty()) {
        line(out, "th", &|column| column.title.clone())?;
    }
    (0..sheet.rows).try_for_each(|row| line(out, "td", &|column| (column.entry)(row).text))?;
    writeln!(out, "</table></div>")
}
