//! Charts from tables and sweeps.

use super::chart::{
    Chart, Charted, MOST_MARKS, MOST_PANELS, MOST_SERIES, Missed, NoChart, Panel, Shape,
};
use super::report::{Cell, ColumnRole, Table};
use super::restate::going;
use crate::answer::counting::rows::{Row, Rows};
use crate::english::capitalised;
use crate::figure::Figure;
use crate::inputs::Key;
use crate::scenario::{Input, On, Point, Scenario, Values};

/// What a chart's values are: their name, and whether they are chances.
pub(super) type Scale<'a> = (&'a str, bool);

/// Of one series.
pub(super) fn simple(
    shape: Shape,
    (measure, is_chance): Scale<'_>,
    axis: &str,
    panels: Vec<Panel>,
) -> Charted {
    check_size(panels.len(), panels.iter().map(|panel| panel.labels.len()).max().unwrap_or(0))?;
    let series = (String::new(), vec![String::new()]);
    Ok(Chart { shape, measure: measure.into(), is_chance, axis: axis.into(), series, panels })
}

/// A bar for each row, named by the table's labels.
pub(super) fn of_table(table: &Table<'_>) -> Charted {
    let is_figure =
        |role| matches!(role, ColumnRole::Chance | ColumnRole::GridCell | ColumnRole::Mean);
    let figure =
        table.columns.iter().find(|column| is_figure(column.role)).ok_or(NoChart::NoFigures)?;
    check_size(1, table.rows)?;
    let labels: Vec<_> =
        table.columns.iter().filter(|column| column.role == ColumnRole::Label).collect();
    let label = |row: usize| {
        let each =
            labels.iter().filter_map(|column| match ((column.cell)(row), &*column.heading) {
                (Cell::Text(text), "") => Some(text.into()),
                (Cell::Text(text), heading) => Some(format!("{heading} {text}")),
                (Cell::Name { label, .. }, _) => Some(label.to_string()),
                (Cell::Count(count), heading) => Some(format!("{heading} {count}")),
                _ => None,
            });
        each.collect::<Vec<_>>().join(", ")
    };
    let panel = panel(
        None,
        (0..table.rows).map(|row| (label(row), (figure.cell)(row).as_figure().cloned())),
    );
    simple(Shape::Bars, (&figure.heading, figure.role != ColumnRole::Mean), "", vec![panel])
}

/// One input runs along the axis, one makes the series, and the others make panels. They are
/// taken from `preferred` first. Counts along the axis are joined by lines.
pub(super) fn of_sweep<T>(
    rows: &Rows<'_, T>,
    preferred: &[Key],
    scale: Scale<'_>,
    value: impl Fn(&Row<T>) -> Option<Figure>,
) -> Charted {
    let points: Vec<&Point> = rows.rows.iter().map(|row| &row.point).collect();
    of_points(rows.scenario(), &points, preferred, scale, &|at| value(&rows.rows[at]))
}

/// Does the work of [`of_sweep`]. It is not generic, so that it is compiled once for all answers.
fn of_points(
    scenario: &Scenario,
    points: &[&Point],
    preferred: &[Key],
    (measure, is_chance): Scale<'_>,
    value_at: &dyn Fn(usize) -> Option<Figure>,
) -> Charted {
    let inputs = &scenario.inputs;
    let mut others: Vec<&Input> = inputs.iter().filter(|input| input.is_swept()).collect();
    others.sort_by_key(|input| axis_order(input));
    others.retain(|input| !preferred.contains(&input.key));
    others.splice(0..0, preferred.iter().filter_map(|&key| inputs.find(key)));
    if others.is_empty() {
        return Err(NoChart::NoFigures);
    }
    let axis = others.remove(0);
    let series = (!others.is_empty()).then(|| others.remove(0));

    let taken = |input: &Input| distinct(points.iter().map(|point| input.value(point)));
    let (along, across) = (taken(axis), series.map_or(vec![0], taken));
    if let Some(input) = series.filter(|_| across.len() > MOST_SERIES) {
        return Err(NoChart::Series { input: input.name.clone(), count: across.len() });
    }
    let panel_of =
        |point: &Point| others.iter().map(|input| input.value(point)).collect::<Vec<_>>();
    let places = distinct(points.iter().map(|point| panel_of(point)));
    check_size(places.len(), along.len())?;

    let empty = |place: &Vec<u64>| Panel {
        caption: others
            .iter()
            .zip(place)
            .map(|(input, &value)| named(scenario, input, value))
            .reduce(|all, next| format!("{all}, {next}"))
            .map(|text| capitalised(&text)),
        labels: along.iter().map(|&value| label(scenario, axis, value)).collect(),
        values: vec![vec![None; along.len()]; across.len()],
        missed: vec![],
    };
    let mut panels: Vec<Panel> = places.iter().map(empty).collect();
    for (at, point) in points.iter().enumerate() {
        let own = series.map_or(0, |input| input.value(point));
        let found = (
            places.binary_search(&panel_of(point)),
            across.binary_search(&own),
            along.binary_search(&axis.value(point)),
        );
        if let (Ok(panel), Ok(series), Ok(mark)) = found {
            let value = value_at(at);
            let missed = value
                .as_ref()
                .filter(|_| {
                    !inputs.iter().any(Input::is_searched) && (is_chance || scenario.asks_means())
                })
                .and_then(|value| scenario.missed_target(point, value));
            panels[panel].missed.extend(missed.map(|target| Missed { series, mark, target }));
            panels[panel].values[series][mark] = value;
        }
    }
    Ok(Chart {
        measure: measure.into(),
        is_chance,
        axis: axis_name(axis).into(),
        series: (
            series.map_or("", axis_name).into(),
            across
                .iter()
                .map(|&value| series.map(|input| label(scenario, input, value)).unwrap_or_default())
                .collect(),
        ),
        panels,
        shape: if is_count(axis) && along.len() > 1 { Shape::Lines(along) } else { Shape::Bars },
    })
}

/// Of one series.
pub(super) fn panel(
    caption: Option<String>,
    marks: impl Iterator<Item = (String, Option<Figure>)>,
) -> Panel {
    let (labels, values) = marks.unzip();
    Panel { caption, labels, values: vec![values], missed: vec![] }
}

pub(super) fn check_size(panels: usize, marks: usize) -> Result<(), NoChart> {
    match (panels, marks) {
        (0, _) | (_, 0) => Err(NoChart::NoFigures),
        _ if panels > MOST_PANELS => Err(NoChart::Panels(panels)),
        _ if marks > MOST_MARKS => Err(NoChart::Marks(marks)),
        _ => Ok(()),
    }
}

pub(super) fn is_count(input: &Input) -> bool {
    matches!(input.values, Values::Counts(_))
}

/// The turn makes the best axis, then the longest range. Lists are best compared side by side, and
/// the play and the draw in panels.
fn axis_order(input: &Input) -> (u8, std::cmp::Reverse<u64>) {
    let rank = match input.key {
        Key::Turn => 0,
        Key::List => 3,
        Key::On => 4,
        _ if is_count(input) => 1,
        _ => 2,
    };
    (rank, std::cmp::Reverse(input.axis().len()))
}

fn distinct<T: Ord>(values: impl Iterator<Item = T>) -> Vec<T> {
    values.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

pub(super) fn axis_name(input: &Input) -> &str {
    if input.key == Key::On { "side" } else { &input.name }
}

fn label(scenario: &Scenario, input: &Input, value: u64) -> String {
    match (input.key, scenario.sides.get(value as usize)) {
        (Key::On, Some(On::Average)) => "both sides averaged".into(),
        (Key::On, Some(&side)) => going(scenario, side == On::Draw).into(),
        _ => input.text(value),
    }
}

/// A value of an input, as part of a caption.
pub(super) fn named(scenario: &Scenario, input: &Input, value: u64) -> String {
    let label = label(scenario, input, value);
    if input.key == Key::On { label } else { format!("{} {label}", input.name) }
}
