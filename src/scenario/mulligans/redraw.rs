//! Pokémon's mulligan: a hand without a Basic Pokémon is dealt again, at no cost. So the opening hand
//! is one of those that have a Basic, which is just what `--given 'basic in hand'` would say.

use crate::condition::{Condition, CountTest, Window};
use crate::deck::{CardId, Named, Pool, Target};
use crate::exact::{Event, Logic};
use crate::fault::{Fault, Result};
use crate::fold::fold;
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::dealing::lower::Leaf;
use crate::scenario::dealing::situation::Situation;
use crate::scenario::names::Names;
use crate::scenario::request::Request;

/// Whether an opening hand is dealt by the rules of a game that has the redraw.
pub(crate) fn is_in_force(request: &Request) -> bool {
    request.game.is_some_and(|game| game.has_forced_redraw)
        && !request.has_draws()
        && !request.has(Key::Mulligans)
        && request.holding.is_empty()
}

/// The condition that a hand is kept, if the redraw is in force and the Basics are known.
pub(crate) fn forced(request: &Request, names: &mut Names<'_>) -> Result<Option<Condition<Named>>> {
    if !is_in_force(request) {
        return Ok(None);
    }
    // A look that the user did not ask for must not bring a note on every unknown card.
    let was_used = names.pool.knowledge.is_used;
    let basics = names.basic_pokemon();
    names.pool.knowledge.is_used = was_used;
    let Some(basics) = basics else {
        names.notes.extend(names.pool.is_listed().then_some(Note::NoKnownBasics));
        return Ok(None);
    };
    if request.counts.get(&Key::Cantrips).is_some_and(|cantrips| cantrips.most() > 0) {
        return Err(Fault::RedrawWithCantrips);
    }
    let unknown = unknown_pokemon(request, names.pool);
    if names.pool.is_selection(basics.target) && !unknown.is_empty() {
        names.notes.push(Note::UnknownPokemon(names.pool.labels(&unknown)));
    }
    Ok(Some(CountTest::AT_LEAST_ONE.of(basics).within(Some(Window::Hand))))
}

/// The cards that have no facts, and that no list has under a heading for other cards.
fn unknown_pokemon(request: &Request, pool: &Pool) -> Vec<CardId> {
    let is_heading = |tag: &&Named| {
        let name = fold(&tag.label);
        matches!(tag.target, Target::Tag(_))
            && (name.starts_with("trainer") || name.starts_with("energ"))
    };
    let tags = pool.in_play();
    let others = tags.iter().filter(is_heading).flat_map(|tag| pool.members_anywhere(tag.target));
    let mut known: Vec<CardId> = others.collect();
    known.extend(pool.whole_card(&Key::Copies.column()).filter(|_| request.has(Key::Copies)));
    let is_unknown = |card: &CardId| {
        pool.knowledge.facts(*card).is_none()
            && !pool.stands_for_tag(*card)
            && !known.contains(card)
    };
    pool.library_cards().filter(is_unknown).collect()
}

impl Situation<'_> {
    /// The piles of Basics that have cards in this row. With none, no hand is dealt again.
    pub(crate) fn basics(&self) -> Vec<usize> {
        let piles = self.binding.redraw.iter().flat_map(|redraw| &redraw.basics);
        piles.copied().filter(|&pile| self.shuffle.piles[pile].cards > 0).collect()
    }

    /// Whether the redraw alone would settle the goal, as it does "at least one Basic", or would rule
    /// out what is given. Such a question can only be about the hand as dealt.
    pub(crate) fn is_about_the_deal(&self) -> bool {
        let value_with_a_basic = |logic: &Logic<Leaf>| {
            // An event that cannot be made is refused when the row is counted.
            self.settled_by_a_basic(&self.event(logic, self.sides[0]).ok()?)
        };
        let asks_every_count =
            self.goal.hits.is_some() && self.scenario.inputs.find(Key::Want).is_none();
        self.basics().is_empty()
            || (!asks_every_count && value_with_a_basic(&self.binding.goal).is_some())
            || self.binding.given.as_ref().and_then(value_with_a_basic) == Some(0)
    }

    /// The value that an event has with any one Basic in the opening hand, whatever the other cards
    /// are. It is `None` if that leaves the value open, or if it is settled without the Basic.
    fn settled_by_a_basic(&self, event: &Event) -> Option<i128> {
        let cards = |pile| self.shuffle.cards_of(pile);
        let value_with = |basic: Option<usize>| {
            let bounds = event.bounds(&|leaf| {
                let sees_hand = leaf.places.start == 0 && leaf.places.end >= self.sides[0].hand;
                let fewest = |pile| u64::from(sees_hand && basic == Some(pile));
                leaf.test.bounds_between(&fewest, &cards)
            });
            bounds.only_value()
        };
        let mut values = self.basics().into_iter().map(|pile| value_with(Some(pile)));
        let first = values.next()??;
        (value_with(None).is_none() && values.all(|value| value == Some(first))).then_some(first)
    }
}
