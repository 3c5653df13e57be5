//! What the formats for programs share: distinct column names, and a row's exact fraction.

use rustc_hash::FxHashSet;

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
    let each = distinct_names(columns, written).into_iter().zip(columns.iter().map(Field::Column));
    let (last, mut fields): (Vec<_>, Vec<_>) = each.partition(
        |(_, field)| matches!(field, Field::Column(column) if column.role == ColumnRole::Last),
    );
    if has_fraction {
        fields.push(("numerator".into(), Field::Numerator));
        fields.push(("denominator".into(), Field::Denominator));
    }
    fields.extend(last);
    fields
}

/// A name that is taken gets a number. Figures keep theirs, as only a label can have a user's.
fn distinct_names(columns: &[Column<'_>], written: impl Fn(&str) -> String) -> Vec<String> {
    let mut names: Vec<String> = columns.iter().map(|column| written(&column.heading)).collect();
    let mut order: Vec<usize> = (0..columns.len()).collect();
    order.sort_by_key(|&index| columns[index].role == ColumnRole::Label);
    let mut taken = FxHashSet::default();
    order.retain(|&index| !taken.insert(names[index].clone()));
    let mut next_numbers = rustc_hash::FxHashMap::default();
    for index in order {
        let wanted = names[index].clone();
        let number = next_numbers.entry(wanted.clone()).or_insert(2);
        while !taken.insert(names[index].clone()) {
            names[index] = format!("{wanted}_{number}");
            *number += 1;
        }
    }
    names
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
