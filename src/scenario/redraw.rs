//! Pokémon's forced redraw, which people get without asking for it.

use super::names::Names;
use super::request::{Request, Written};
use crate::condition::{Condition, Form};
use crate::deck::Named;
use crate::inputs::Key;

/// The condition that a hand is not dealt again, if it is to be assumed and the Basics are known. A
/// search, a ranking or a target goes by the chance as dealt, as its result and its exit code must not
/// depend on the format.
pub(super) fn forced(request: &Request, names: &mut Names<'_>) -> Option<Condition<Named>> {
    let resizes_a_list = names.pool.is_listed() && request.has(Key::Copies);
    let decides =
        request.searched.is_some() || request.goal.has_constraints || request.goal.target.is_some();
    let is_assumed = request.assumes_redraw
        && request.game.is_some_and(|game| game.has_forced_redraw)
        && !request.has(Key::Draws)
        && !request.has(Key::Hand)
        && !resizes_a_list
        && !decides;
    if !is_assumed || !names.knows_every_basic() {
        return None;
    }
    let written = Written { origin: "the forced redraw".into(), text: "basic in hand".into() };
    Some(names.read_all(&[written], Form::Condition).ok()?.pop()?.condition)
}
