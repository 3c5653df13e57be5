//! Every combination of the inputs' values.

use super::error::invalid;
use super::{Error, Input, Key};
use crate::counts::Counts;

const MAX_ROWS: u64 = 2_000_000;

/// One value for each input.
#[derive(Clone)]
pub(super) struct Point<'a> {
    inputs: &'a [Input],
    pub(super) values: Vec<u64>,
}

impl Point<'_> {
    /// `None` where the input is absent or follows from the others.
    pub(super) fn get(&self, key: Key) -> Option<u64> {
        let index = self.inputs.binary_search_by_key(&key, |input| input.key).ok()?;
        self.inputs[index].counts.as_ref().map(|_| self.values[index])
    }

    pub(super) fn value(&self, key: Key) -> u64 {
        self.get(key).unwrap_or(0)
    }
}

pub(super) struct Sweep<'a> {
    inputs: &'a [Input],
    /// The swept inputs, by position.
    axes: Vec<(usize, &'a Counts)>,
    /// The totals that the swept groups may have.
    slots: Option<&'a Counts>,
}

impl Input {
    pub(super) fn fills_slots(&self) -> bool {
        self.is_swept() && matches!(self.key, Key::Group(_) | Key::Change(_))
    }
}

impl<'a> Sweep<'a> {
    pub(super) fn new(inputs: &'a [Input], slots: Option<&'a Counts>) -> Self {
        let swept = inputs.iter().enumerate().filter(|(_, input)| input.is_swept());
        let axes =
            swept.filter_map(|(index, input)| Some((index, input.counts.as_ref()?))).collect();
        Self { inputs, axes, slots }
    }

    /// The number of points, or a refusal.
    pub(super) fn len(&self) -> Result<u64, Error> {
        let product = |slots: bool| {
            let axes =
                self.axes.iter().filter(|(index, _)| slots || !self.inputs[*index].fills_slots());
            axes.fold(1u64, |rows, (_, counts)| rows.saturating_mul(counts.len()))
        };
        let mut rows = product(self.slots.is_none());
        if self.slots.is_some() && rows <= MAX_ROWS {
            rows = 0;
            self.visit(&mut |_| {
                rows += 1;
                if rows > MAX_ROWS { Err(too_many_rows()) } else { Ok(()) }
            })?;
        }
        check_rows(rows)?;
        Ok(rows)
    }

    /// Visits the points from the last to the first: the most cards seen tend to come last, and
    /// what is built for them serves the others.
    pub(super) fn visit(
        &self,
        each: &mut dyn FnMut(&Point<'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let values = self.inputs.iter().map(|input| input.counts.as_ref().map_or(0, Counts::least));
        let mut point = Point { inputs: self.inputs, values: values.collect() };
        self.descend(0, 0, &mut point, &mut 0, each)
    }

    fn descend(
        &self,
        axis: usize,
        filled: u64,
        point: &mut Point<'a>,
        misses: &mut u64,
        each: &mut dyn FnMut(&Point<'a>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(&(index, counts)) = self.axes.get(axis) else {
            if self
                .slots
                .is_none_or(|slots| slots.ranges().iter().any(|range| range.contains(&filled)))
            {
                return each(point);
            }
            *misses += 1;
            return if *misses > 50 * MAX_ROWS { Err(too_many_rows()) } else { Ok(()) };
        };
        let slots = self.slots.filter(|_| self.inputs[index].fills_slots());
        let (low, high) = slots.map_or((0, u64::MAX), |slots| {
            let later =
                self.axes[axis + 1..].iter().filter(|(index, _)| self.inputs[*index].fills_slots());
            let (least, most) = later.fold((filled, filled), |sum, (_, counts)| {
                (sum.0 + counts.least(), sum.1 + counts.most())
            });
            (slots.least().saturating_sub(most), slots.most().saturating_sub(least))
        });
        for range in counts.ranges().iter().rev() {
            for value in (low.max(*range.start())..=high.min(*range.end())).rev() {
                point.values[index] = value;
                self.descend(axis + 1, filled + slots.map_or(0, |_| value), point, misses, each)?;
            }
        }
        Ok(())
    }
}

pub(super) fn check_rows(rows: u64) -> Result<(), Error> {
    if rows > MAX_ROWS {
        let rows = if rows == u64::MAX { "over 10^19".into() } else { rows.to_string() };
        invalid!("this would be {rows} rows, past the limit of {MAX_ROWS}; narrow a range");
    }
    Ok(())
}

fn too_many_rows() -> Error {
    Error::Invalid(format!("the splits are past the limit of {MAX_ROWS} rows; narrow a range"))
}
