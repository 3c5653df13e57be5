//! The chances of a sweep, with two inputs as axes and a panel for each value of the others.

use super::chance::{Chance, Chances};
use super::counting::counter::Counter;
use super::counting::rows::Row;
use crate::counts::Counts;
use crate::fault::{Fault, Result};
use crate::fold::fold;
use crate::inputs::Key;
use crate::scenario::{Input, Inputs, Values};

/// Rows and columns, in order of preference.
const USUAL_AXES: [(Key, Key); 5] = [
    (Key::Copies, Key::Turn),
    (Key::Need, Key::List),
    (Key::Need, Key::Turn),
    (Key::Mean, Key::List),
    (Key::Mean, Key::Turn),
];
/// With nothing swept, the grid is one row, labelled by the first of these that there is.
const LAST_RESORTS: [Key; 7] =
    [Key::Need, Key::Mean, Key::Count, Key::Card, Key::Copies, Key::Turn, Key::Hand];

pub(crate) struct Grid<'a> {
    pub(crate) chances: Chances<'a>,
    /// The last varies fastest.
    pub(crate) panels: Vec<Axis<'a>>,
    pub(crate) rows: Axis<'a>,
    /// Without it there is one column.
    pub(crate) columns: Option<Axis<'a>>,
    /// Whether each cell is to have a row of its own.
    pub(crate) is_long: bool,
}

pub(crate) struct Axis<'a> {
    pub(crate) input: &'a Input,
    values: Counts,
    /// How far one step along it moves in the sweep.
    stride: usize,
}

/// The layout that the user asked for, with the inputs that were named as axes.
pub(crate) struct Wanted {
    pub(crate) rows: Option<String>,
    pub(crate) columns: Option<String>,
    pub(crate) is_long: bool,
}

impl Wanted {
    pub(crate) fn names(&self, key: Key) -> bool {
        self.rows.iter().chain(&self.columns).any(|name| fold(name) == fold(key.flag()))
    }
}

pub(crate) fn answer<'a>(counter: &mut Counter<'a, '_>, wanted: &Wanted) -> Result<Grid<'a>> {
    let inputs = &counter.scenario.inputs;
    let (rows, columns) = choose_axes(inputs, wanted)?;
    let chances = Chances::of_every_point(counter)?;
    let is_panel = |input: &&Input| {
        input.is_swept()
            && input.key != rows.key
            && columns.is_none_or(|axis| axis.key != input.key)
    };
    let axis = |input: &'a Input| {
        let faster = inputs.iter().filter(|other| other.key > input.key);
        let stride = faster.map(|other| other.axis().len() as usize).product();
        Axis { input, values: input.axis(), stride }
    };
    let panels = inputs.iter().filter(is_panel).map(axis).collect();
    // A cell has room for one figure, and not for needs beside it.
    let is_long = wanted.is_long || !counter.scenario.columns.is_empty();
    Ok(Grid { chances, panels, rows: axis(rows), columns: columns.map(axis), is_long })
}

impl Axis<'_> {
    pub(crate) fn len(&self) -> usize {
        self.values.len() as usize
    }

    pub(crate) fn value(&self, position: usize) -> u64 {
        self.values.nth(position as u64)
    }
}

impl Grid<'_> {
    pub(crate) fn width(&self) -> usize {
        self.columns.as_ref().map_or(1, Axis::len)
    }

    pub(crate) fn panel_count(&self) -> usize {
        self.panels.iter().map(Axis::len).product()
    }

    /// A panel's position along each of the panels' axes.
    pub(crate) fn positions(&self, mut panel: usize) -> Vec<usize> {
        let mut positions = vec![0; self.panels.len()];
        for (position, axis) in positions.iter_mut().zip(&self.panels).rev() {
            *position = panel % axis.len();
            panel /= axis.len();
        }
        positions
    }

    /// `None` where the combination is impossible.
    pub(crate) fn at(&self, panel: usize, row: usize, column: usize) -> Option<&Row<Chance>> {
        let along = self.panels.iter().zip(self.positions(panel));
        let along = along.chain([(&self.rows, row)]).chain(self.columns.iter().zip([column]));
        let number = along.map(|(axis, position)| axis.stride * position).sum();
        self.chances.rows.at_point(number)
    }
}

fn choose_axes<'a>(inputs: &'a Inputs, wanted: &Wanted) -> Result<(&'a Input, Option<&'a Input>)> {
    let has_values = |input: &&Input| !matches!(input.values, Values::Derived);
    let mut swept: Vec<&Input> = inputs.iter().filter(|input| input.is_swept()).collect();
    let find = |name: &String, is_rows: bool| {
        let is_meant = |input: &&Input| {
            fold(&input.name) == fold(name) || (input.key == Key::Mean && fold(name) == "mean")
        };
        let found = inputs.iter().filter(has_values).find(is_meant);
        let swept = swept.iter().map(|input| input.name.clone());
        found.ok_or_else(|| Fault::NoSuchAxis {
            is_rows,
            name: name.clone(),
            swept: swept.collect(),
        })
    };
    let rows = wanted.rows.as_ref().map(|name| find(name, true)).transpose()?;
    let columns = wanted.columns.as_ref().map(|name| find(name, false)).transpose()?;
    let differs =
        |input: &Input, other: Option<&Input>| other.is_none_or(|other| other.key != input.key);
    if let Some(both) = rows.filter(|rows| !differs(rows, columns)) {
        return Err(Fault::SameAxis(both.name.clone()));
    }
    // The play and the draw make a panel each, unless there is nothing else for an axis.
    swept.sort_by_key(|input| input.key == Key::On);
    let among_swept = |key| swept.iter().copied().find(|input| input.key == key);
    let usual =
        USUAL_AXES.iter().find_map(|&(down, across)| among_swept(down).zip(among_swept(across)));
    let (usual_rows, usual_columns) = usual.unzip();

    let mut for_rows: Vec<&Input> =
        [rows, usual_rows, usual_columns].into_iter().flatten().collect();
    for_rows.extend(&swept);
    for_rows.extend(LAST_RESORTS.iter().filter_map(|&key| inputs.find(key)).filter(has_values));
    let rows =
        for_rows.into_iter().find(|input| differs(input, columns)).ok_or(Fault::NoAxisLeft)?;
    let mut for_columns = [columns, usual_columns, usual_rows].into_iter().flatten().chain(swept);
    Ok((rows, for_columns.find(|input| input.key != rows.key)))
}
