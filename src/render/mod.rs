//! A report to bytes, one file for each format. Those for programs share [`record`], and those
//! for people share [`sheet`].

mod delimited;
mod diagnostic;
mod document;
mod html;
mod json;
mod markdown;
mod number;
mod page;
mod record;
mod sheet;
mod svg;
mod terminal;
mod text;
mod value;

pub(crate) use diagnostic::{Severity, located, message};
pub(crate) use document::{Document, WriteError};
pub(crate) use page::page;
pub(crate) use text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Table,
    Csv,
    Tsv,
    Json,
    #[value(alias = "md")]
    Markdown,
    Value,
    Svg,
    Html,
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
        matches!(self, Self::Table | Self::Markdown | Self::Svg | Self::Html)
    }

    /// Where it has not, `--explain` and what is assumed of lands go to standard error.
    pub(crate) fn has_room_for_text(self) -> bool {
        self.is_for_people() && self != Self::Svg
    }
}
