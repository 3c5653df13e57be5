//! All that a mulligan asks of the rest of the game: what is this kept hand worth?

use super::hands::Hand;
use crate::exact::event::Event;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::{Natural, lcm};

/// An aim as a sum of events, each with its multiplier. See [`Event::summands`].
pub(super) type Summands = Vec<(u128, Event)>;

/// Gives a kept hand its worth for each aim.
pub(super) trait Worth {
    /// For each aim, the denominator of all its worths.
    fn denominators(&self) -> &[Natural];

    /// The worth of holding `kept` when `dealt` is out of the deck.
    fn of(
        &mut self,
        aim: usize,
        dealt: Hand,
        kept: Hand,
        budget: &mut Budget,
    ) -> Result<Natural, TooBig>;

    /// The memory that it takes to remember worths, as far as that is not charged where they are found.
    fn bytes(&self) -> usize {
        0
    }

    /// Whether it is plain, without counting, that `kept` is worth as much as the whole of `dealt`,
    /// and that no other part of `dealt` is worth more. It is always safe to say no.
    fn is_as_good(&mut self, _kept: Hand, _dealt: Hand) -> bool {
        false
    }
}

/// Narrows the choices to those that are best for the first aim, then for the next, and so on.
/// Returns the worth of the remaining choices for each aim.
pub(super) fn best<T>(
    choices: &mut Vec<T>,
    aims: usize,
    mut worth: impl FnMut(usize, &T) -> Result<Natural, TooBig>,
) -> Result<Vec<Natural>, TooBig> {
    let mut worths = Vec::with_capacity(aims);
    for aim in 0..aims {
        let (mut top, mut tied) = (Natural::ZERO, 0);
        for index in 0..choices.len() {
            let worth = worth(aim, &choices[index])?;
            if worth > top {
                (top, tied) = (worth, 0);
            } else if worth < top {
                continue;
            }
            choices.swap(tied, index);
            tied += 1;
        }
        choices.truncate(tied);
        worths.push(top);
    }
    Ok(worths)
}

/// The least common multiple of some denominators, and the factor that brings each to it.
pub(super) fn over_one_denominator(denominators: &[Natural]) -> (Natural, Vec<Natural>) {
    let common = lcm(denominators);
    let scales = denominators.iter().map(|own| &common / own).collect();
    (common, scales)
}

/// Takes an aim's events and the denominator of each. Returns the aim's denominator, and the factor
/// by which each event's wins count towards the aim's worth.
pub(super) fn denominator_and_scales(
    events: &Summands,
    out_of: &[Natural],
) -> (Natural, Vec<Natural>) {
    let (common, scales) = over_one_denominator(out_of);
    let each = scales.iter().zip(events).map(|(scale, &(times, _))| scale * times);
    (common, each.collect())
}
