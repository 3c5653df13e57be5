//! The one thing that a mana report asks: the chance that a deck pays a cost on a turn.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::answer::counting::counter::Counter;
use crate::answer::counting::estimate;
use crate::cards::Cost;
use crate::exact::Logic;
use crate::fault::{Fault, Result};
use crate::figure::Figure;
use crate::inputs::Key;
use crate::scenario::{Identity, LandQuestion, ListedSpell, Point, Situation};
use crate::simulate::Check;

/// The counts are forgotten when there are this many.
const MOST_KNOWN: usize = 100_000;

/// A cost, and the turn on which it is to be paid.
pub(super) type Cast = (Cost, u64);

/// Remembers what it has counted, for all threads. Many spells share a cost, and most changes of a
/// deck's lands make no difference to some costs.
#[derive(Default)]
pub(super) struct Payments(Mutex<FxHashMap<Counted, Figure>>);

/// All that a count depends on: the question, the deck's size and rules, and its piles.
type Counted = (LandQuestion, [Option<u64>; 4], Identity);

impl Payments {
    /// The chance of each cast for a point's deck and side, by the counter's method. Estimates all come
    /// from one run of games, as a way to pay one cost mostly pays the next too.
    pub(super) fn chances(
        &self,
        counter: &mut Counter<'_, '_>,
        deck: &Point,
        casts: &[Cast],
    ) -> Result<Vec<Figure>> {
        let Some(sampling) = counter.dealer.sampling else {
            return casts.iter().map(|cast| self.lands_alone(counter, deck, cast)).collect();
        };
        let deck = counter.dealer.deal_deck(deck)?;
        let aim = |(cost, turn): &Cast| {
            let ways = cost.ways()?.into_iter();
            Ok(Logic::Any(ways.map(|way| Logic::Leaf(Check::Cast(way, *turn))).collect()))
        };
        let played =
            estimate::play(counter.context, &deck, sampling, |_| casts.iter().map(aim).collect())?;
        Ok(played.tallies.iter().map(|tally| tally.mean()).collect())
    }

    /// The exact chance of a cast, if only lands pay.
    pub(super) fn lands_alone(
        &self,
        counter: &mut Counter<'_, '_>,
        deck: &Point,
        (cost, turn): &Cast,
    ) -> Result<Figure> {
        self.count(counter, deck, LandQuestion::Pay(cost.unprinted(), *turn))
    }

    pub(super) fn count(
        &self,
        counter: &mut Counter<'_, '_>,
        deck: &Point,
        question: LandQuestion,
    ) -> Result<Figure> {
        let situation = counter.dealer.deal_lands(deck, &question)?;
        let [on, mulligans, hand] =
            [Key::On, Key::Mulligans, Key::Hand].map(|key| situation.get(key));
        let key =
            (question, [on, mulligans, hand, Some(situation.room.deck)], situation.identity());
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(chance) = known().get(&key) {
            return Ok(chance.clone());
        }
        counter.engine().renew_budget();
        let chance = counter.holds(&situation, &situation.binding.goal)?.chance;
        let mut known = known();
        if known.len() == MOST_KNOWN {
            known.clear();
        }
        known.insert(key, chance.clone());
        Ok(chance)
    }
}

/// The spells that sum a deck up, by their casts.
pub(super) struct Judged {
    pub(super) casts: Vec<Cast>,
    /// How many copies of such spells have each of those casts.
    pub(super) copies: Vec<u64>,
}

impl Judged {
    /// The spells that the question is about, on the turn of `--turn` if there is one.
    pub(super) fn as_asked(deck: &Situation<'_>) -> Result<Self> {
        let (spells, list) = (deck.scenario.spells()?, deck.scenario.list_at(&deck.point));
        let judged = spells.each.iter().filter(|spell| spells.is_judged(spell, list));
        Ok(Self::new(deck, judged, deck.get(Key::Turn)))
    }

    /// The spells for which a deck's lands are chosen. They are the same whatever is asked.
    pub(super) fn of_whole_deck(deck: &Situation<'_>) -> Result<Self> {
        let meant = deck.scenario.spells()?.meant(deck.scenario.list_at(&deck.point));
        Ok(Self::new(deck, meant, None))
    }

    /// Without a `turn` each spell is cast on the turn that it costs, if the deck lasts so long.
    fn new<'s>(
        deck: &Situation<'_>,
        spells: impl Iterator<Item = &'s ListedSpell>,
        turn: Option<u64>,
    ) -> Self {
        let mut judged = Self { casts: vec![], copies: vec![] };
        for spell in spells {
            let cast = (spell.cost.unprinted(), turn.unwrap_or(spell.cost.turn()));
            let copies = deck.scenario.copies_in_play(spell.card, &deck.point);
            match judged.casts.iter().position(|known| *known == cast) {
                Some(at) => judged.copies[at] += copies,
                None if copies > 0 && deck.reaches(cast.1) => {
                    judged.casts.push(cast);
                    judged.copies.push(copies);
                }
                None => {}
            }
        }
        judged
    }

    /// *Spells on time*: the mean chance that a deck pays for these spells.
    pub(super) fn on_time(
        &self,
        payments: &Payments,
        counter: &mut Counter<'_, '_>,
        deck: &Point,
    ) -> Result<Figure> {
        let chances = payments.chances(counter, deck, &self.casts)?;
        Figure::mean(&self.copies.iter().copied().zip(chances).collect::<Vec<_>>())
            .ok_or(Fault::NoSpells)
    }
}
