//! All that one run prints: one answer, or the answers and headings of a question file.

use std::io::{self, Write};

use super::svg::{Picture, WIDE};
use super::text::for_markdown;
use super::{Format, Style, delimited, html, json, markdown, terminal, value};
use crate::present::Presentation;
use crate::present::chart::NoChart;

/// A picture states its height first, so it is held until the end.
const MOST_CHARTS: usize = 50;

#[derive(Default)]
pub(crate) struct Document {
    is_of_many: bool,
    /// Whether a format for people has been written, so that a gap must come before the next.
    has_text: bool,
    /// The header of the latest CSV or TSV, which is not repeated while it stays the same.
    header: Option<Vec<String>>,
    is_page_open: bool,
    picture: Option<Picture>,
    /// The heading that goes above the next chart.
    heading: Option<String>,
    charts: usize,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum WriteError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    NoChart(#[from] NoChart),
    #[error("one picture holds at most {MOST_CHARTS} charts; use --format html, or split the file")]
    TooManyCharts,
}

impl Document {
    pub(crate) fn of_many() -> Self {
        Self { is_of_many: true, ..Self::default() }
    }

    pub(crate) fn answer(
        &mut self,
        answer: &Presentation<'_>,
        style: &Style,
        out: &mut dyn Write,
    ) -> Result<(), WriteError> {
        match style.format {
            Format::Table => {
                self.gap(style, out).and_then(|()| terminal::write(answer, style, out))?
            }
            Format::Markdown => {
                self.gap(style, out).and_then(|()| markdown::write(answer, style, out))?
            }
            Format::Csv | Format::Tsv => delimited::write(answer, style, &mut self.header, out)?,
            Format::Json => json::write(answer, style, self.is_of_many, out)?,
            Format::Value => value::write(answer, style, out)?,
            Format::Html => {
                self.open_page(&answer.question().headline, out)?;
                html::write(answer, style, out)?;
            }
            Format::Svg => self.draw(answer, style)?,
        }
        Ok(())
    }

    fn draw(&mut self, answer: &Presentation<'_>, style: &Style) -> Result<(), WriteError> {
        if self.charts == MOST_CHARTS {
            return Err(WriteError::TooManyCharts);
        }
        let (chart, question) = (answer.chart()?, answer.question());
        let picture = self.picture.get_or_insert_with(|| Picture::new(WIDE));
        if let Some(heading) = self.heading.take() {
            picture.heading(&heading.to_uppercase());
        }
        if style.header {
            picture.question(&question);
        }
        picture.chart(&chart, &question.headline, style);
        self.charts += 1;
        Ok(())
    }

    pub(crate) fn heading(
        &mut self,
        text: &str,
        style: &Style,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match style.format {
            Format::Table => {
                self.gap(style, out).and_then(|()| terminal::heading(text, style, out))
            }
            Format::Markdown => {
                self.gap(style, out).and_then(|()| writeln!(out, "## {}", for_markdown(text)))
            }
            Format::Html => self.open_page(text, out).and_then(|()| html::heading(text, out)),
            Format::Svg => {
                self.heading = Some(text.into());
                Ok(())
            }
            Format::Csv | Format::Tsv | Format::Json | Format::Value => Ok(()),
        }
    }

    /// What stands in place of an answer, so that a program keeps count and a page has no silent
    /// gap.
    pub(crate) fn error(
        &mut self,
        message: &str,
        line: u64,
        format: Format,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match format {
            Format::Value => writeln!(out),
            Format::Json => json::error(message, line, out),
            Format::Html => {
                self.open_page("hyper", out)?;
                html::aside(&format!("line {line} has no answer: {message}"), out)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Self { is_page_open, picture, .. } = std::mem::take(self);
        if is_page_open {
            out.write_all(html::END.as_bytes())?;
        }
        picture.map_or(Ok(()), |picture| out.write_all(picture.finish().as_bytes()))
    }

    fn gap(&mut self, style: &Style, out: &mut dyn Write) -> io::Result<()> {
        if std::mem::replace(&mut self.has_text, true) && style.header {
            writeln!(out)
        } else {
            Ok(())
        }
    }

    fn open_page(&mut self, title: &str, out: &mut dyn Write) -> io::Result<()> {
        if std::mem::replace(&mut self.is_page_open, true) {
            Ok(())
        } else {
            html::start(title, out)
        }
    }
}
