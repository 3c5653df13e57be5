//! An answer as a picture: which values stand against which, before anything is measured or drawn.

use crate::exact::Fraction;
use crate::figure::Figure;

pub(super) const MOST_SERIES: usize = 12;
pub(super) const MOST_PANELS: usize = 12;
/// Along one axis.
pub(super) const MOST_MARKS: usize = 500;

pub(crate) type Charted = Result<Chart, NoChart>;

pub(crate) struct Chart {
    pub(crate) shape: Shape,
    /// What the values are.
    pub(crate) measure: String,
    /// Chances have a scale from 0 to 100%.
    pub(crate) is_chance: bool,
    /// What the labels are of.
    pub(crate) axis: String,
    /// What the series are of, and their names. One series needs neither.
    pub(crate) series: (String, Vec<String>),
    pub(crate) panels: Vec<Panel>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Shape {
    /// Lying bars, as their labels may be long.
    Bars,
    /// Standing bars, of one series.
    Columns,
    /// With the number of each label, ascending.
    Lines(Vec<u64>),
}

pub(crate) struct Panel {
    pub(crate) caption: Option<String>,
    pub(crate) labels: Vec<String>,
    /// For each series, a value for each label.
    pub(crate) values: Vec<Vec<Option<Figure>>>,
    pub(crate) missed: Vec<Missed>,
}

/// A value that is below its target, by its positions in [`Panel::values`].
pub(crate) struct Missed {
    pub(crate) series: usize,
    pub(crate) mark: usize,
    pub(crate) target: Fraction,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum NoChart {
    #[error("this answer has no figures to draw; use another --format")]
    NoFigures,
    #[error(
        "{count} values of {input} are too many to tell apart in a chart, which has \
         at most {MOST_SERIES} series; narrow {input}"
    )]
    Series { input: String, count: usize },
    #[error("the chart would have {0} panels, past the limit of {MOST_PANELS}; sweep fewer inputs")]
    Panels(usize),
    #[error(
        "the chart would have {0} marks along one axis, past the limit of \
         {MOST_MARKS}; narrow the question"
    )]
    Marks(usize),
}
