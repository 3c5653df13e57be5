//! The flags of the output, and what is known of the terminal, as a style.

use anyhow::{Result, bail};
use clap::ColorChoice;

use super::args::sets::{FormatFlags, OutputFlags};
use super::console::Console;
use crate::render::{Format, Style};

impl FormatFlags {
    pub(super) fn format(&self) -> Format {
        match self.format {
            Some(format) => format,
            None if self.csv => Format::Csv,
            None if self.json => Format::Json,
            None => Format::Table,
        }
    }

    pub(super) fn style(&self, console: &Console) -> Result<Style> {
        let format = self.format();
        if self.bom && !matches!(format, Format::Csv | Format::Tsv) {
            bail!("--bom is for spreadsheets; add --csv or --format tsv");
        }
        let wants_color = match self.color {
            Some(ColorChoice::Always) => true,
            Some(ColorChoice::Never) => false,
            Some(ColorChoice::Auto) | None => console.colors_stdout(),
        };
        Ok(Style {
            format,
            decimals: None,
            percent: false,
            fraction: false,
            header: !self.no_header,
            decimal_comma: self.decimal_comma,
            bom: self.bom,
            color: format == Format::Table && wants_color,
            width: console.width,
        })
    }
}

impl OutputFlags {
    pub(super) fn style(&self, console: &Console) -> Result<Style> {
        let Self { decimals, percent, fraction, .. } = *self;
        Ok(Style { decimals, percent, fraction, ..self.formats.style(console)? })
    }
}
