//! CSV and TSV.

use std::io::{self, Write};

use super::record::{cells, fields};
use super::text::for_spreadsheet;
use super::{Format, Style};
use crate::present::Presentation;
use crate::present::report::{Cell, Records};

/// `header` is that of the answer before, if there was one. It is not written again.
pub(super) fn write(
    answer: &Presentation<'_>,
    style: &Style,
    header: &mut Option<Vec<String>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if style.bom && header.is_none() {
        out.write_all("\u{feff}".as_bytes())?;
    }
    let separator = match style.format {
        Format::Tsv => b'\t',
        _ if style.decimal_comma => b';',
        _ => b',',
    };
    let mut writer =
        csv::WriterBuilder::new().delimiter(separator).buffer_capacity(1024).from_writer(out);
    // A grid has no room for numerators and denominators.
    let records = match answer.spreadsheet().filter(|_| !style.fraction) {
        Some(table) => Records { table, value: 0 },
        None => answer.records(),
    };
    // The caller must see a closed pipe for what it is.
    write_records(&records, style, header, &mut writer).map_err(|error| {
        match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        }
    })?;
    writer.flush()
}

fn write_records(
    records: &Records<'_>,
    style: &Style,
    header: &mut Option<Vec<String>>,
    writer: &mut csv::Writer<impl Write>,
) -> csv::Result<()> {
    let table = &records.table;
    let fields = fields(&table.columns, style.fraction, |name| for_spreadsheet(name).into_owned());
    let names: Vec<String> = fields.iter().map(|(name, _)| name.clone()).collect();
    if style.header && header.as_ref() != Some(&names) {
        writer.write_record(&names)?;
    }
    *header = Some(names);
    for row in 0..table.rows {
        for cell in cells(records, &fields, row) {
            match cell {
                Cell::Name { spelling, .. } => writer.write_field(&*for_spreadsheet(&spelling))?,
                Cell::Text(text) => writer.write_field(&*for_spreadsheet(&text))?,
                number => writer.write_field(style.for_programs(&number))?,
            }
        }
        writer.write_record(None::<&[u8]>)?;
    }
    Ok(())
}
