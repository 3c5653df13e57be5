//! `table`: the rows of a sweep, with two inputs as axes.

use super::odds::sweep_report;
use crate::deck::fold;
use crate::english::{listed, quoted};
use crate::question::calculator::Calculator;
use crate::question::error::invalid;
use crate::question::sweep::Sweep;
use crate::question::{Error, Input, Key};
use crate::report::{Axis, Grid, Report};

/// Rows and columns, in order of preference.
const USUAL_AXES: [(Key, Key); 3] =
    [(Key::Copies, Key::Turn), (Key::Need, Key::List), (Key::Need, Key::Turn)];

pub(super) fn report(
    calculator: &mut Calculator<'_>,
    rows: Option<&str>,
    columns: Option<&str>,
) -> Result<Report, Error> {
    let inputs = &calculator.question.inputs;
    let (rows, columns) = axes(inputs, rows, columns)?;
    let sweep = Sweep::new(inputs, None);
    let (mut report, possible) = sweep_report(calculator, &sweep, "Chance of drawing")?;
    report.working = calculator.working(&sweep, &possible, Calculator::explain)?;

    let length =
        |index: usize| inputs[index].counts.as_ref().map_or(1, |counts| counts.len() as usize);
    let axis = |index: usize| {
        let input = &inputs[index];
        let labels =
            input.counts.iter().flat_map(|counts| counts.values()).map(|value| input.cell(value));
        Axis { name: input.name.clone(), labels: labels.collect() }
    };
    let is_panel =
        |index: &usize| inputs[*index].is_swept() && *index != rows && Some(*index) != columns;
    let panels: Vec<usize> = (0..inputs.len()).filter(is_panel).collect();
    // How far one step along each input moves in the grid.
    let mut strides = vec![0; inputs.len()];
    let mut stride = 1;
    for &index in columns.iter().chain([&rows]).chain(panels.iter().rev()) {
        strides[index] = stride;
        stride *= length(index);
    }
    let mut cells = vec![None; possible.len()];
    for (row, mut point) in (0..).zip((0..possible.len()).filter(|&point| possible[point])) {
        let mut cell = 0;
        for index in (0..inputs.len()).rev().filter(|&index| inputs[index].is_swept()) {
            cell += point % length(index) * strides[index];
            point /= length(index);
        }
        cells[cell] = Some(row);
    }
    let panels = panels.into_iter().map(axis).collect();
    report.grid = Some(Grid { panels, rows: axis(rows), columns: columns.map(axis), cells });
    Ok(report)
}

/// The positions of the inputs on the rows and the columns.
fn axes(
    inputs: &[Input],
    rows: Option<&str>,
    columns: Option<&str>,
) -> Result<(usize, Option<usize>), Error> {
    let mut swept: Vec<usize> =
        (0..inputs.len()).filter(|&index| inputs[index].is_swept()).collect();
    let find = |flag: &str, name: &str| {
        let named = |input: &Input| input.counts.is_some() && fold(&input.name) == fold(name);
        let Some(index) = inputs.iter().position(named) else {
            let choices = listed(swept.iter().map(|&index| &inputs[index].name), "or");
            let advice = if swept.is_empty() {
                "give an input a range first".into()
            } else {
                format!("choose {choices}")
            };
            invalid!("{flag} {}: no such input is swept; {advice}", quoted(name));
        };
        Ok(index)
    };
    let rows = rows.map(|name| find("--rows", name)).transpose()?;
    let columns = columns.map(|name| find("--columns", name)).transpose()?;
    if let Some(both) = rows.filter(|_| rows == columns) {
        invalid!(
            "--rows and --columns are both {}; choose two different inputs",
            inputs[both].name
        );
    }
    // The play and the draw make a chart each, unless there is nothing else for an axis.
    swept.sort_by_key(|&index| inputs[index].key == Key::On);
    let among_swept = |key| swept.iter().copied().find(|&index| inputs[index].key == key);
    let usual = USUAL_AXES
        .into_iter()
        .find_map(|(rows, columns)| among_swept(rows).zip(among_swept(columns)));
    let (usual_rows, usual_columns) = usual.unzip();
    // With nothing swept, the grid is one row.
    let unswept = [Key::Need, Key::Card, Key::Copies, Key::Turn, Key::Hand]
        .map(|key| inputs.iter().position(|input| input.key == key && input.counts.is_some()));
    let for_rows =
        [rows, usual_rows, usual_columns].into_iter().flatten().chain(swept.iter().copied());
    let Some(rows) =
        for_rows.chain(unswept.into_iter().flatten()).find(|&index| Some(index) != columns)
    else {
        invalid!("no input is left for the rows of the grid; give one a range");
    };
    let for_columns = [columns, usual_columns, usual_rows].into_iter().flatten();
    Ok((rows, for_columns.chain(swept).find(|&index| index != rows)))
}
