//! One panel of a chart: its axes, and its bars, columns or lines.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::canvas::{Anchor, Canvas, GAP, LINE, MARGIN, MARKER, PIXEL, Type, text_width, wrapped};
use crate::exact::{Fraction, Natural};
use crate::figure::Figure;
use crate::present::chart::{Chart, Panel, Shape};
use crate::present::report::{Cell, Measure};
use crate::render::Style;

const PLOT_HEIGHT: i64 = 240 * PIXEL;
const BAR: i64 = 13 * PIXEL;

/// The axis of the values, which all panels share. It starts at 0.
pub(super) struct Scale<'a> {
    chart: &'a Chart,
    style: &'a Style,
    /// The difference in value between two grid lines.
    step: Fraction,
    steps: u64,
}

impl<'a> Scale<'a> {
    pub(super) fn new(chart: &'a Chart, style: &'a Style) -> Self {
        if chart.is_chance {
            return Self { chart, style, step: Fraction::new(Natural::ONE, 4u64.into()), steps: 4 };
        }
        let values = chart.panels.iter().flat_map(|panel| &panel.values).flatten().flatten();
        let targets = chart.panels.iter().flat_map(|panel| &panel.missed).map(|it| &it.target);
        let most =
            values.map(Figure::value).chain(targets).max().cloned().unwrap_or(Fraction::whole(0));
        let mut unit = Fraction::new(Natural::ONE, 10u64.into());
        loop {
            for step in [1, 2, 5].map(|times| unit.times(&Fraction::whole(times))) {
                if let Some(steps) =
                    (1..=5).find(|&steps| step.times(&Fraction::whole(steps)) >= most)
                {
                    return Self { chart, style, step, steps };
                }
            }
            unit = unit.times(&Fraction::whole(10));
        }
    }

    /// How far along an axis of this length a value lies.
    fn place(&self, value: &Fraction, length: i64) -> i64 {
        let share = value.over(&self.step.times(&Fraction::whole(self.steps)));
        share
            .and_then(|share| share.rounded(&length.unsigned_abs().into()).try_into().ok())
            .unwrap_or(0) as i64
    }

    /// Each grid line's place and label.
    fn ticks(&self, length: i64) -> Vec<(i64, String)> {
        let each = (0..=self.steps).map(|steps| self.step.times(&Fraction::whole(steps)));
        each.map(|value| (self.place(&value, length), self.in_full(&value))).collect()
    }

    /// A grid line's value or a target, with all of its digits.
    fn in_full(&self, value: &Fraction) -> String {
        let (scale, unit) = if self.chart.is_chance { (100, "%") } else { (1, "") };
        let amount = Cow::Owned(value.times(&Fraction::whole(scale)));
        self.style.for_people(&Cell::Amount(amount)) + unit
    }

    /// A value as a label, with few decimal places, as a picture has no room for more.
    pub(super) fn text(&self, figure: &Figure) -> String {
        let (value, estimate) = (figure.value(), figure.estimate());
        let is_whole = !self.chart.is_chance && *value.denominator() == Natural::ONE;
        let usual = if self.chart.shape == Shape::Columns || (estimate.is_some() && !is_whole) {
            1
        } else if is_whole {
            0
        } else {
            2
        };
        let style = Style {
            decimals: Some(self.style.decimals.map_or(usual, |places| places.min(6))),
            ..*self.style
        };
        let measure = if self.chart.is_chance { Measure::Chance } else { Measure::Mean };
        let text = style.for_people(&measure.exact(value.clone()));
        match estimate {
            Some(estimate) => format!("{}{}", estimate.sign(), text.trim_start_matches(['<', '>'])),
            None => text,
        }
    }
}

/// The label of one value of a panel, which says so if the value misses its target.
pub(super) fn figure(
    scale: &Scale<'_>,
    panel: &Panel,
    series: usize,
    mark: usize,
) -> Option<String> {
    let text = scale.text(panel.values[series][mark].as_ref()?);
    let missed = panel.missed.iter().find(|missed| (missed.series, missed.mark) == (series, mark));
    Some(
        text + &missed
            .map(|it| format!(", below {}", scale.in_full(&it.target)))
            .unwrap_or_default(),
    )
}

pub(super) fn draw(canvas: &mut Canvas, scale: &Scale<'_>, panel: &Panel) {
    match &scale.chart.shape {
        Shape::Bars => bars(canvas, scale, panel),
        Shape::Columns => columns(canvas, scale, panel),
        Shape::Lines(numbers) => lines(canvas, scale, panel, numbers),
    }
}

fn widest<'a>(texts: impl Iterator<Item = &'a String>) -> i64 {
    texts.map(|text| text_width(text)).max().unwrap_or(0)
}

fn bars(canvas: &mut Canvas, scale: &Scale<'_>, panel: &Panel) {
    let has_series = panel.values.len() > 1;
    let marker = if has_series { 2 * MARKER + GAP / 2 } else { 0 };
    let places = (0..panel.values.len())
        .flat_map(|series| (0..panel.labels.len()).map(move |at| (series, at)));
    let figures: Vec<String> =
        places.filter_map(|(series, at)| figure(scale, panel, series, at)).collect();
    let label_width = widest(panel.labels.iter()).min(canvas.width * 36 / 100);
    let left = MARGIN + label_width + GAP;
    let length = canvas.width - left - MARGIN - marker - GAP / 2 - widest(figures.iter());
    let mut marks = Canvas { markup: String::new(), ..*canvas };
    for (at, label) in panel.labels.iter().enumerate() {
        let lines = wrapped(label, label_width);
        let height = LINE * lines.len().max(panel.values.len()) as i64;
        // The middle of the first of so many lines, which are centred on the row.
        let top = marks.y;
        let first = |count: usize| top + (height - LINE * (count as i64 - 1)) / 2;
        for (line, y) in lines.iter().zip((first(lines.len())..).step_by(LINE as usize)) {
            marks.text((left - GAP, y), Anchor::End, Type::Plain, line);
        }
        for ((series, values), y) in panel
            .values
            .iter()
            .enumerate()
            .zip((first(panel.values.len())..).step_by(LINE as usize))
        {
            let Some(value) = &values[at] else { continue };
            let end = left + scale.place(value.value(), length);
            marks.bar((left, y - BAR / 2), (end - left, BAR), series);
            if has_series {
                marks.marker((end + GAP / 2 + MARKER, y), series);
            }
            let is_missed = panel.missed.iter().any(|it| (it.series, it.mark) == (series, at));
            let kind = if is_missed { Type::Heading } else { Type::Plain };
            let text = figure(scale, panel, series, at).unwrap_or_default();
            marks.text((end + GAP / 2 + marker, y), Anchor::Start, kind, &text);
        }
        marks.y += height + if has_series { GAP } else { GAP / 2 };
    }
    // The grid goes under the marks.
    let ticks: Vec<_> =
        scale.ticks(length).into_iter().map(|(x, label)| (left + x, label)).collect();
    ticks.iter().for_each(|&(x, _)| canvas.grid_line((x, canvas.y), (x, marks.y)));
    canvas.markup += &marks.markup;
    canvas.y = marks.y;
    bottom_axis(canvas, &ticks, &scale.chart.measure);
}

/// The corner of a plot whose values go up, and its width.
struct Frame {
    left: i64,
    bottom: i64,
    width: i64,
}

/// Draws the axis of the values, and moves to its foot.
fn frame(canvas: &mut Canvas, scale: &Scale<'_>, panel: &Panel) -> Frame {
    canvas.paragraph(Type::Quiet, &scale.chart.measure);
    let ticks = scale.ticks(PLOT_HEIGHT);
    let left = MARGIN + widest(ticks.iter().map(|(_, label)| label)) + GAP;
    let right = canvas.width - MARGIN - widest(panel.labels.iter()) / 2;
    let bottom = canvas.y + LINE + PLOT_HEIGHT;
    for (height, label) in &ticks {
        canvas.grid_line((left, bottom - height), (right, bottom - height));
        canvas.text((left - GAP, bottom - height), Anchor::End, Type::Quiet, label);
    }
    let targets: BTreeSet<&Fraction> = panel.missed.iter().map(|missed| &missed.target).collect();
    for target in targets {
        let y = bottom - scale.place(target, PLOT_HEIGHT);
        canvas.target_line((left, y), right);
        let label = format!("target {}", scale.in_full(target));
        canvas.text((left + GAP, y - LINE / 2), Anchor::Start, Type::Heading, &label);
    }
    canvas.y = bottom + GAP / 2;
    Frame { left, bottom, width: right - left }
}

fn columns(canvas: &mut Canvas, scale: &Scale<'_>, panel: &Panel) {
    let Frame { left, bottom, width } = frame(canvas, scale, panel);
    let count = panel.labels.len() as i64;
    let (pitch, middle) =
        (width / count, |at: usize| left + width * (2 * at as i64 + 1) / (2 * count));
    let values =
        || panel.values[0].iter().enumerate().filter_map(|(at, value)| Some((at, value.as_ref()?)));
    let has_room = values().all(|(_, value)| text_width(&scale.text(value)) < pitch);
    for (at, value) in values() {
        let (height, thickness) =
            (scale.place(value.value(), PLOT_HEIGHT), (pitch * 4 / 5).min(60 * PIXEL));
        canvas.bar((middle(at) - thickness / 2, bottom - height), (thickness, height), 0);
        if has_room {
            canvas.text(
                (middle(at), bottom - height - LINE / 2),
                Anchor::Middle,
                Type::Plain,
                &scale.text(value),
            );
        }
    }
    let ticks: Vec<_> =
        panel.labels.iter().enumerate().map(|(at, label)| (middle(at), label.clone())).collect();
    bottom_axis(canvas, &ticks, &scale.chart.axis);
}

fn lines(canvas: &mut Canvas, scale: &Scale<'_>, panel: &Panel, numbers: &[u64]) {
    let Frame { left, bottom, width } = frame(canvas, scale, panel);
    let (first, span) = (numbers[0], (numbers[numbers.len() - 1] - numbers[0]).max(1));
    let places: Vec<i64> = numbers
        .iter()
        .map(|number| {
            left + (i128::from(number - first) * i128::from(width) / i128::from(span)) as i64
        })
        .collect();
    // Markers are thinned out where they would run together.
    let every = numbers.len().div_ceil((width / (6 * MARKER)).max(1) as usize);
    for (series, values) in panel.values.iter().enumerate() {
        let points = places.iter().zip(values).map(|(&x, value)| {
            Some((x, bottom - scale.place(value.as_ref()?.value(), PLOT_HEIGHT)))
        });
        // An impossible point breaks the line.
        for run in points.collect::<Vec<_>>().split(Option::is_none).filter(|run| !run.is_empty()) {
            let run: Vec<_> = run.iter().flatten().copied().collect();
            canvas.line("series", &run, series);
            run.iter().step_by(every).for_each(|&point| canvas.marker(point, series));
        }
    }
    let ticks: Vec<_> = places.into_iter().zip(panel.labels.iter().cloned()).collect();
    bottom_axis(canvas, &ticks, &scale.chart.axis);
}

/// Labels that would touch are left out, at even steps.
fn bottom_axis(canvas: &mut Canvas, ticks: &[(i64, String)], title: &str) {
    let room = widest(ticks.iter().map(|(_, label)| label)) + GAP / 2;
    let fits = |every: &usize| ticks.iter().step_by(*every).is_sorted_by(|a, b| b.0 - a.0 >= room);
    let every = [1, 2, 5, 10, 20, 50, 100].into_iter().find(fits).unwrap_or(ticks.len());
    for (x, label) in ticks.iter().step_by(every) {
        canvas.text((*x, canvas.y + LINE / 2), Anchor::Middle, Type::Quiet, label);
    }
    canvas.y += LINE;
    let (start, end) = (ticks[0].0, ticks[ticks.len() - 1].0);
    let middle = (start + end) / 2;
    for line in wrapped(title, 2 * (middle.min(canvas.width - middle) - MARGIN)) {
        canvas.text((middle, canvas.y + LINE / 2), Anchor::Middle, Type::Quiet, &line);
        canvas.y += LINE;
    }
}
