//! A report to bytes, one file for each format. Those for programs share [`record`], and those
//! for people share [`sheet`].

mod delimited;
mod diagnostic;
mod json;
mod markdown;
mod number;
mod page;
mod record;
mod sheet;
mod terminal;
mod text;
mod value;

use std::io::{self, Write};

use crate::present::Report;
pub(crate) use diagnostic::{Severity, located, message};
pub(crate) use page::page;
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
    pub(crate) color: bool,
    pub(crate) width: usize,
}

impl Format {
    pub(crate) fn is_for_people(self) -> bool {
        matches!(self, Self::Table | Self::Markdown)
    }
}

pub(crate) fn write(report: &dyn Report, style: &Style, out: &mut dyn Write) -> io::Result<()> {
    match style.format {
        Format::Table => terminal::write(report, style, out),
        Format::Markdown => markdown::write(report, style, out),
        Format::Csv | Format::Tsv => delimited::write(report, style, out),
        Format::Json => json::write(report, style, out),
        Format::Value => value::write(report, style, out),
    }
}
