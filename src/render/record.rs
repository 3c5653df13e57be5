//! What the formats for programs share: distinct column names, and a row's exact fraction.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::exact::Fraction;
use crate::present::report::{Cell, Column, ColumnRole, Records};

/// A column of a record: one of the table's, or a part of the row's exact fraction.
pub(super) enum Field<'t, 'a> {
    Column(&'t Column<'a>),
    Numerator,
    Denominator,
}

/// The fields of a record in their order, each with its name as `written` gives it.
pub(super) fn fields<'t, 'a>(
    columns: &'t [Column<'a>],
    has_fraction: bool,
    written: impl Fn(&str) -> String,
) -> Vec<(String, Field<'t, 'a>)> {
    let field = |column: &'t Column<'a>| (written(&column.heading), Field::Column(column));
    let mut fields: Vec<_> =
        columns.iter().filter(|column| column.role != ColumnRole::Last).map(field).collect();
    if has_fraction {
        fields.push(("numerator".into(), Field::Numerator));
        fields.push(("denominator".into(), Field::Denominator));
    }
    fields.extend(columns.iter().filter(|column| column.role == ColumnRole::Last).map(field));
    number_repeats(&mut fields);
    fields
}

/// Adds a number to each name that is taken. A user's name gives way to the program's own.
fn number_repeats(fields: &mut [(String, Field<'_, '_>)]) {
    let mut order: Vec<usize> = (0..fields.len()).collect();
    order.sort_by_key(|&at| matches!(fields[at].1, Field::Column(own) if own.is_named_by_user));
    let mut taken = FxHashSet::default();
    order.retain(|&at| !taken.insert(fields[at].0.clone()));
    let mut next_numbers = FxHashMap::default();
    for at in order {
        let name = &mut fields[at].0;
        let wanted = name.clone();
        let number = next_numbers.entry(wanted.clone()).or_insert(2);
        while !taken.insert(name.clone()) {
            *name = format!("{wanted}_{number}");
            *number += 1;
        }
    }
}

/// The reduced answer of a row or, where the answer is a count, its chance or mean.
fn exact_fraction(records: &Records<'_>, row: usize) -> Option<Fraction> {
    let columns = &records.table.columns;
    let mut cell = (columns[records.value].cell)(row);
    if cell.fraction().is_none() {
        cell = (columns
            .iter()
            .find(|column| matches!(column.role, ColumnRole::Chance | ColumnRole::Mean))?
            .cell)(row);
    }
    Some(cell.fraction()?.reduced())
}

/// The cells of one record. The parts of a fraction are text, as they can be too long for a number.
pub(super) fn cells<'a>(
    records: &Records<'a>,
    fields: &[(String, Field<'_, 'a>)],
    row: usize,
) -> impl Iterator<Item = Cell<'a>> {
    let mut exact = None;
    fields.iter().map(move |(_, field)| {
        let part = match field {
            Field::Column(column) => return (column.cell)(row),
            Field::Numerator => Fraction::numerator,
            Field::Denominator => Fraction::denominator,
        };
        let exact = exact.get_or_insert_with(|| exact_fraction(records, row)).as_ref();
        exact.map_or(Cell::Blank, |exact| Cell::Text(part(exact).to_string().into()))
    })
}
