//! All that a mulligan asks of the rest of the game: what is this kept hand worth?

use super::hands::Hand;
use crate::exact::engine::Resources;
use crate::exact::event::Event;
use crate::exact::limits::TooBig;
use crate::exact::natural::Natural;

/// An aim as its parts, each with its weight.
pub(super) type Summands = Vec<(u128, Event)>;

/// A hand has a worth for each of some aims. Choices serve the first aim, then the second.
pub(super) trait Worth {
    /// For each aim, what its worths are out of.
    fn denominators(&self) -> &[Natural];

    /// The worth of holding `kept` when `dealt` is out of the deck.
    fn of(
        &mut self,
        aim: usize,
        dealt: Hand,
        kept: Hand,
        resources: &mut Resources,
    ) -> Result<Natural, TooBig>;

    /// Whether it is plain, without counting, that `kept` is worth as much as all of `dealt`, and
    /// no other part of it more.
    fn is_as_good(&mut self, _kept: Hand, _dealt: Hand) -> bool {
        false
    }
}

/// Narrows the choices to those that are best for the first aim, then for the next, and so on.
/// Returns their worths.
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

/// The least common multiple of some denominators, and what brings each to it.
pub(super) fn over_one_denominator(denominators: &[Natural]) -> (Natural, Vec<Natural>) {
    let common = denominators.iter().fold(Natural::ONE, |all, next| all.lcm(next));
    let scales = denominators.iter().map(|own| &common / own).collect();
    (common, scales)
}

/// For an aim whose events are out of these numbers: its denominator, and for each event its
/// weight times what brings it to that.
pub(super) fn weighed(events: &Summands, out_of: &[Natural]) -> (Natural, Vec<Natural>) {
    let (common, scales) = over_one_denominator(out_of);
    let each = scales.iter().zip(events).map(|(scale, &(times, _))| scale * &times.into());
    (common, each.collect())
}
