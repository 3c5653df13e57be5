//! A report to bytes. [`machine`] serves programs; [`sheet`] lays out what people read, and
//! [`terminal`] and [`markdown`] draw it.

mod diagnostic;
mod machine;
mod markdown;
mod number;
mod sheet;
mod terminal;
mod text;

use std::io::{self, Write};

use crate::report::Report;
pub(crate) use diagnostic::{Severity, located, message};
pub(crate) use text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Table,
    Csv,
    Tsv,
    Json,
    Markdown,
    Value,
}

/// The flags of the same names, and what is known of the terminal.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) format: Format,
    pub(crate) decimals: Option<u32>,
    pub(crate) percent: bool,
    pub(crate) fraction: bool,
    pub(crate) header: bool,
    pub(crate) decimal_comma: bool,
    pub(crate) bom: bool,
    pub(crate) long: bool,
    pub(crate) color: bool,
    pub(crate) width: usize,
}

impl Format {
    pub(crate) fn is_for_people(self) -> bool {
        matches!(self, Self::Table | Self::Markdown)
    }
}

pub(crate) fn write(report: &Report, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    match style.format {
        Format::Table => terminal::write(report, style, out),
        Format::Markdown => markdown::write(report, style, out),
        Format::Csv | Format::Tsv => machine::delimited(report, style, out),
        Format::Json => machine::json(report, style, out),
        Format::Value => machine::values(report, style, out),
    }
}
