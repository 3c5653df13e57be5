//! The chance of every value of a number, from one pass of the engine for each side.

use std::collections::BTreeMap;

use super::counter::Counter;
use crate::exact::{Fraction, Logic};
use crate::fault::{Impossible, Limit, Result};
use crate::scenario::{Leaf, MAX_ROWS, Situation};

/// Values, ascending, each with its chance.
pub(crate) type Chances = Vec<(u64, Fraction)>;

/// Given what is given, where no choice is made. The chances have one denominator.
pub(crate) fn of(
    counter: &mut Counter<'_, '_>,
    situation: &Situation<'_>,
    number: &Logic<Leaf>,
) -> Result<Chances> {
    let mut by_value: BTreeMap<u128, Vec<Fraction>> = BTreeMap::new();
    let mut givens = vec![];
    for &side in &situation.sides {
        let (mut number, mut given) = (situation.event(number, side)?, Fraction::whole(1));
        if let Some(truth) = situation.given() {
            let truth = situation.event(truth, side)?;
            let route = counter.route(situation);
            (given, _) = counter.engine().mean(&situation.shuffle, &truth, route)?;
            number = number.only_where(truth);
        }
        let (values, chances): (Vec<_>, Vec<_>) =
            counter.engine().distribution(&situation.shuffle, &number)?.into_iter().unzip();
        by_value.entry(0).or_default().push(given.minus(&Fraction::sum(&chances)));
        values
            .into_iter()
            .zip(chances)
            .for_each(|(value, chance)| by_value.entry(value).or_default().push(chance));
        givens.push(given);
    }
    let (given, mut values, mut chances) = (Fraction::sum(&givens), vec![], vec![]);
    for (value, by_side) in by_value {
        values.push(u64::try_from(value).map_err(|_| Limit::Rows { rows: None, most: MAX_ROWS })?);
        chances.push(Fraction::sum(&by_side).over(&given).ok_or(Impossible::GivenNeverHolds)?);
    }
    Ok(values.into_iter().zip(Fraction::over_one_denominator(&chances)).collect())
}
