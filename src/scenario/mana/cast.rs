//! What the casts of a question must not ask, and what they take for granted.

use crate::condition::Condition;
use crate::deck::{Assumed, Named, Pool};
use crate::fault::{Fault, Result};
use crate::inputs::Key;
use crate::scenario::inputs::Inputs;

/// What is assumed of the deck's mana, or `None` if no condition has a cast.
pub(crate) fn checked<'a>(
    conditions: impl Iterator<Item = &'a Condition<Named>>,
    pool: &Pool,
    inputs: &Inputs,
    is_simulated: bool,
) -> Result<Option<Assumed>> {
    // A side without `--turn` has made the turn 1 by now.
    let is_asked_turn = |turn| inputs.counts(Key::Turn).is_some_and(|turns| turns.contains(turn));
    let mut assumed = None;
    for condition in conditions {
        if let Some(rivals) = condition.rival_casts(&is_asked_turn) {
            return Err(Fault::RivalCasts(rivals.map(ToString::to_string)));
        }
        for spells in condition.spells() {
            let assumed = assumed.get_or_insert_with(|| Assumed::of(pool, is_simulated));
            if let (Some(total), [_, _, ..]) = (&spells.total, &spells.each[..]) {
                let costs: Vec<_> = spells.each.iter().flat_map(|spell| &spell.cost).collect();
                assumed.add_restricted(pool, &costs, total);
            }
        }
    }
    Ok(assumed)
}
