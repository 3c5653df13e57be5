//! Every combination of the inputs' values.

pub(super) mod builds;
pub(super) mod slots;

use super::inputs::{Input, Inputs, Point};
use crate::counts::Counts;
use crate::fault::{Fault, Limit, Result};
use crate::inputs::Key;
use builds::Builds;
use slots::Slots;

pub(crate) const MAX_ROWS: u64 = 2_000_000;

/// The points of a scenario, one for each row to be counted.
pub(crate) struct Sweep<'a> {
    inputs: &'a Inputs,
    axes: Vec<Axis<'a>>,
    slots: Option<Slots>,
    /// The builds of `--swaps`, which vary faster than any input.
    pub(crate) builds: Option<Builds>,
    /// How many points there are, which is at least one.
    pub(crate) len: usize,
}

/// A swept input, and the values that it goes through.
struct Axis<'a> {
    input: &'a Input,
    values: Counts,
    /// If the input shares the cards of `--slots`, its position among those that do.
    share: Option<usize>,
}

impl<'a> Sweep<'a> {
    pub(crate) fn new(inputs: &'a Inputs) -> Result<Self> {
        let axes = axes(inputs);
        let len = check_rows(product(axes.iter()))?;
        Ok(Self { inputs, axes, slots: None, builds: None, len })
    }

    /// A sweep of every build at every combination of the other inputs.
    pub(crate) fn swapping(inputs: &'a Inputs, builds: Builds) -> Result<Self> {
        let mut axes = axes(inputs);
        axes.retain(|axis| !axis.input.is_change());
        let len =
            check_rows(product(axes.iter()).and_then(|others| others.checked_mul(builds.len)))?;
        Ok(Self { inputs, axes, slots: None, builds: Some(builds), len })
    }

    /// A sweep of only those points whose swept groups, or cards put in and taken out, add up to
    /// `slots`.
    pub(crate) fn filling(inputs: &'a Inputs, slots: &Counts) -> Result<Self> {
        let mut axes = axes(inputs);
        let shares = |key| matches!(key, Key::Group(_) | Key::With(_) | Key::Without(_));
        for (index, axis) in axes.iter_mut().filter(|axis| shares(axis.input.key)).enumerate() {
            axis.share = Some(index);
        }
        let shared = axes.iter().filter(|axis| axis.share.is_some());
        let counts: Vec<&Counts> = shared.map(|axis| &axis.values).collect();
        if counts.is_empty() {
            return Err(Fault::SlotsWithoutRanges);
        }
        let slots = Slots::new(&counts, slots)?;
        let splits = slots.count(&counts, MAX_ROWS)?;
        let splits = splits.ok_or(Limit::Rows { rows: None, most: MAX_ROWS })?;
        if splits == 0 {
            let total = |end: fn(&Counts) -> u64| counts.iter().copied().map(end).sum();
            let (least, most) = (total(Counts::least), total(Counts::most));
            return Err(Fault::SlotsUnfilled { least, most });
        }
        let others = product(axes.iter().filter(|axis| axis.share.is_none()));
        let len = check_rows(others.and_then(|others| others.checked_mul(splits)))?;
        Ok(Self { inputs, axes, slots: Some(slots), builds: None, len })
    }

    /// Visits the points from the last to the first: the most cards seen tend to come last, and
    /// what is built for them serves the others.
    pub(crate) fn visit(&self, each: &mut dyn FnMut(&Point) -> Result<()>) -> Result<()> {
        let mut point = Point { number: self.len, ..self.inputs.origin() };
        self.descend(&self.axes, 0, &mut point, each)
    }

    /// Visits every combination of the values of `axes`. `filled` is how many slots the earlier
    /// axes have taken.
    fn descend(
        &self,
        axes: &[Axis<'_>],
        filled: u64,
        point: &mut Point,
        each: &mut dyn FnMut(&Point) -> Result<()>,
    ) -> Result<()> {
        let Some((axis, later)) = axes.split_first() else {
            let Some(builds) = &self.builds else {
                point.number -= 1;
                return each(point);
            };
            return builds.each().try_for_each(|build| {
                self.inputs.apply(build, point);
                point.number -= 1;
                each(point)
            });
        };
        if let Some((slots, share)) = self.slots.as_ref().zip(axis.share) {
            for value in slots.values(share, &axis.values, filled).rev() {
                axis.input.set(point, value);
                self.descend(later, filled + value, point, each)?;
            }
        } else {
            for value in axis.values.values().rev() {
                axis.input.set(point, value);
                self.descend(later, filled, point, each)?;
            }
        }
        Ok(())
    }
}

fn axes(inputs: &Inputs) -> Vec<Axis<'_>> {
    let swept = inputs.iter().filter(|input| input.is_swept());
    swept.map(|input| Axis { input, values: input.axis(), share: None }).collect()
}

fn product<'a>(mut axes: impl Iterator<Item = &'a Axis<'a>>) -> Option<u64> {
    axes.try_fold(1u64, |rows, axis| rows.checked_mul(axis.values.len()))
}

/// Refuses too many rows. `None` stands for more than 64 bits can count.
pub(crate) fn check_rows(rows: Option<u64>) -> std::result::Result<usize, Limit> {
    match rows {
        Some(rows @ ..=MAX_ROWS) => Ok(rows as usize),
        _ => Err(Limit::Rows { rows, most: MAX_ROWS }),
    }
}
