//! One deck and side of a mana report: its spells, its commanders and its mana by turn, its sources,
//! what its spells miss their turns for, and the advice.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Detail;
use super::advice::{Advice, Adviser};
use super::payments::{Cast, Judged, Payments};
use super::sources::{self, Sources};
use super::spell::{Casting, Lack, Verdict};
use crate::answer::counting::counter::Counter;
use crate::cards::Cost;
use crate::deck::Regression;
use crate::exact::Fraction;
use crate::fault::{Fault, Result};
use crate::figure::Figure;
use crate::inputs::Key;
use crate::note::RowName;
use crate::scenario::{LandQuestion, ListedSpell, Point, Situation};

/// The turns for which the mana is shown.
const TURNS: RangeInclusive<u64> = 1..=6;
/// A commander is followed for this many turns from the first on which it can be cast, and at most
/// this far past the turn that it costs.
const COMMANDERS_TURNS: usize = 6;
const TURNS_PAST_COST: u64 = 3;
/// With this many lands, as in Commander, some costs are slow to count.
const MANY_LANDS: u64 = 30;

pub(crate) struct Review<'a> {
    /// The inputs that tell this deck and side from the others.
    pub(crate) name: RowName,
    /// Its build, if it has one, has the basic lands that were added, or undoes `--with` and `--without`.
    pub(crate) deck: Point,
    /// The basic lands that were added, as `--with` takes them.
    pub(crate) added: Option<String>,
    /// The cards in the library, in the opening hand, and the lands in the library.
    pub(crate) size: u64,
    pub(crate) hand: u64,
    pub(crate) lands: u64,
    /// Every spell on every turn that is asked about.
    pub(crate) castings: Vec<Casting<'a>>,
    /// Spells on time, unless several turns are asked about.
    pub(crate) on_time: Option<Figure>,
    pub(crate) commanders: Vec<(Arc<str>, Curve)>,
    /// As much mana as the turn's number, and one more. Both are empty for a part of a deck.
    pub(crate) mana: Curve,
    pub(crate) ahead: Curve,
    /// The rest is left out unless [`Detail::is_reviewed`].
    pub(crate) misses: Option<Misses>,
    pub(crate) regression: Option<Regression>,
    pub(crate) sources: Vec<Sources>,
    /// There is none for a part of a deck, nor for one whose lands were just chosen.
    pub(crate) advice: Option<Advice>,
}

/// The share of the spells that miss their turn for each cause. With spells on time, they add up to 1.
pub(crate) struct Misses {
    pub(crate) few_lands: Figure,
    pub(crate) tapped_lands: Figure,
    pub(crate) colors: Figure,
}

pub(crate) type Curve = Vec<OnTurn>;

pub(crate) struct OnTurn {
    pub(crate) turn: u64,
    pub(crate) chance: Figure,
    /// The exact figure beside an estimate.
    pub(crate) lands_alone: Option<Figure>,
}

pub(super) struct Reviewer<'r, 'a, 'c> {
    pub(super) counter: &'r mut Counter<'a, 'c>,
    pub(super) payments: Payments,
    pub(super) detail: Detail,
}

/// Some casts of one deck, with their chances.
struct Chances(Vec<Cast>, Vec<Figure>);

impl Chances {
    /// The cast must be among them.
    fn of(&self, cost: &Cost, turn: u64) -> &Figure {
        let cast = (cost.unprinted(), turn);
        &self.1[self.0.partition_point(|known| *known < cast)]
    }
}

impl<'a, 'c> Reviewer<'_, 'a, 'c> {
    /// The deck of a point, with the basic lands that it is to get, and with advice.
    pub(super) fn review(&mut self, point: &Point) -> Result<Review<'a>> {
        let scenario = self.counter.scenario;
        let mut deck = point.clone();
        if let Some(count) = scenario.lands_to_add(point)? {
            let any_lands = scenario.useful_basics(point)?.into_iter().take(1);
            let any_lands = any_lands.map(|card| (card, count.try_into().unwrap_or(i64::MAX)));
            let judged = Judged::of_whole_deck(
                &self.counter.dealer.deal_deck(&scenario.changed(point, &any_lands.collect()))?,
            )?;
            deck = self.adviser(&judged, point).with_basics(count)?;
        }
        let mut review = self.without_advice(&deck)?;
        review.added = deck.build.as_ref().and_then(|build| build.card_lists()[1].clone());
        let is_advised = self.detail.is_reviewed && deck.build.is_none() && self.is_all_of_deck();
        if let Some(on_time) = review.on_time.as_ref().filter(|_| is_advised) {
            let judged = Judged::as_asked(&self.counter.dealer.deal_deck(point)?)?;
            review.advice = Some(self.adviser(&judged, point).advice(on_time)?);
        }
        Ok(review)
    }

    fn adviser<'s>(&'s mut self, judged: &'s Judged, deck: &'s Point) -> Adviser<'s, 'a, 'c> {
        let counts_all = self.counter.scenario.inventory(deck).land_count() < MANY_LANDS;
        Adviser { counter: self.counter, payments: Payments::default(), judged, deck, counts_all }
    }

    /// Whether the report is about all of a deck's spells, and all of its hands.
    fn is_all_of_deck(&self) -> bool {
        let scenario = self.counter.scenario;
        scenario.holding.is_empty() && scenario.spells().is_ok_and(|spells| !spells.has_picks)
    }

    pub(super) fn without_advice(&mut self, point: &Point) -> Result<Review<'a>> {
        let (scenario, deck) = (self.counter.scenario, self.counter.dealer.deal_deck(point)?);
        let (spells, inventory) = (self.spells(&deck)?, scenario.inventory(point));
        let is_whole = self.is_all_of_deck() && scenario.turns_are_costs();
        // A simulation plays the curves even when they are not shown. One cast can settle a game for
        // another, so leaving them out would change the figures.
        let has_curves = self.detail.is_reviewed || scenario.sampling().is_some();
        let turns = || TURNS.filter(|&turn| has_curves && is_whole && deck.reaches(turn));
        let [mana, ahead] = [0, 1]
            .map(|more| turns().map(|turn| (Cost::generic(turn + more), turn)).collect::<Vec<_>>());
        let is_followed = |spell: &ListedSpell| {
            has_curves
                && spell.is_first_face
                && scenario.turns_are_costs()
                && scenario.copies_as_commander(spell.card, point) > 0
        };
        let commanders =
            spells.iter().filter(|(spell, ..)| is_followed(spell)).map(|(spell, name, turn)| {
                let turns = (1..=turn + TURNS_PAST_COST).take_while(|&turn| deck.reaches(turn));
                (name.clone(), turns.map(|turn| (spell.cost.clone(), turn)).collect::<Vec<_>>())
            });
        let commanders: Vec<_> = commanders.collect();

        let mut casts = [&mana[..], &ahead].concat();
        casts.extend(commanders.iter().flat_map(|(_, casts)| casts).cloned());
        for (spell, _, turn) in &spells {
            casts.extend([(spell.cost.clone(), *turn), (spell.cost.of_any_kind(), *turn)]);
        }
        casts.iter_mut().for_each(|(cost, _)| *cost = cost.unprinted());
        casts.sort_unstable();
        casts.dedup();
        let figures = self.payments.chances(self.counter, point, &casts)?;
        let chances = Chances(casts, figures);

        let mut name = scenario.inputs.name_of(&point.with_build(None));
        name.retain(|(input, _)| {
            *input != Key::Card.column() && (self.detail.is_summary || *input != Key::Turn.column())
        });
        let mut review = Review {
            name,
            deck: point.clone(),
            added: None,
            size: deck.room.deck,
            hand: deck.sides[0].hand,
            lands: inventory.land_count(),
            castings: spells
                .into_iter()
                .map(|spell| self.casting(point, spell, &chances))
                .collect::<Result<_>>()?,
            on_time: None,
            commanders: vec![],
            mana: self.curve(point, &mana, &chances)?,
            ahead: self.curve(point, &ahead, &chances)?,
            misses: None,
            regression: inventory.regression().filter(|_| is_whole),
            sources: vec![],
            advice: None,
        };
        for (name, casts) in commanders {
            // A commander that is never cast is shown from the turn that it costs.
            let is_too_soon = |(cost, turn): &&Cast| {
                chances.of(cost, *turn).value().is_zero() && *turn < cost.turn()
            };
            let casts: Vec<_> =
                casts.iter().skip_while(is_too_soon).take(COMMANDERS_TURNS).cloned().collect();
            review.commanders.push((name, self.curve(point, &casts, &chances)?));
        }
        if self.turns(&deck).len() == 1 {
            review.on_time = mean(&review.castings, |casting| Ok(casting.on_time.clone()))?;
        }
        // The sources that a deck needs are a matter of all its hands, and of each spell's own turn.
        if self.detail.is_reviewed && scenario.holding.is_empty() && scenario.turns_are_costs() {
            review.sources =
                sources::of_deck(self.counter, point, &inventory, &mut review.castings)?;
            review.misses = self.misses(&review)?;
        }
        Ok(review)
    }

    /// The turns of `--turn` that this review covers. `None` stands for the turn that each spell costs.
    fn turns(&self, deck: &Situation<'_>) -> Vec<Option<u64>> {
        match deck.scenario.inputs.counts(Key::Turn).filter(|_| !self.detail.is_summary) {
            Some(turns) => turns.values().map(Some).collect(),
            None => vec![deck.get(Key::Turn)],
        }
    }

    /// Each spell that the deck has or that was picked, with its name, on each turn that the deck reaches.
    fn spells(&self, deck: &Situation<'a>) -> Result<Vec<(&'a ListedSpell, Arc<str>, u64)>> {
        let (scenario, spells) = (deck.scenario, deck.scenario.spells()?);
        let (names, mut all) = (scenario.inputs.find(Key::Card).ok_or(Fault::NoSpells)?, vec![]);
        for (position, spell) in (0..).zip(&spells.each) {
            if spells.has_picks || scenario.copies_in_play(spell.card, &deck.point) > 0 {
                let turns =
                    self.turns(deck).into_iter().map(|turn| turn.unwrap_or(spell.cost.turn()));
                let name: Arc<str> = names.text(position).into();
                all.extend(
                    turns
                        .filter(|&turn| deck.reaches(turn))
                        .map(|turn| (spell, name.clone(), turn)),
                );
            }
        }
        Ok(all)
    }

    fn casting(
        &mut self,
        deck: &Point,
        (spell, name, turn): (&'a ListedSpell, Arc<str>, u64),
        chances: &Chances,
    ) -> Result<Casting<'a>> {
        let (scenario, list) = (self.counter.scenario, self.counter.scenario.list_at(deck));
        let [on_time, enough] =
            [&spell.cost, &spell.cost.of_any_kind()].map(|cost| chances.of(cost, turn).clone());
        let given_enough = on_time.among(&enough);
        Ok(Casting {
            spell,
            name,
            copies: scenario.copies_in_play(spell.card, deck),
            turn,
            is_judged: scenario.spells()?.is_judged(spell, list),
            verdict: match spell.has_other_cost(list) {
                true => Verdict::OtherCost,
                false => Verdict::of(&enough, given_enough.as_ref(), turn),
            },
            on_time,
            enough,
            given_enough,
            lands_alone: self.beside_estimate(deck, &(spell.cost.clone(), turn))?,
            lack: None,
        })
    }

    fn curve(&mut self, deck: &Point, casts: &[Cast], chances: &Chances) -> Result<Curve> {
        let each = casts.iter().map(|cast @ (cost, turn)| {
            let chance = chances.of(cost, *turn).clone();
            Ok(OnTurn { turn: *turn, chance, lands_alone: self.beside_estimate(deck, cast)? })
        });
        each.collect()
    }

    /// For a long report that is simulated, the exact chance for lands alone, if that can be counted.
    fn beside_estimate(&mut self, deck: &Point, cast: &Cast) -> Result<Option<Figure>> {
        if !self.detail.is_long || self.counter.scenario.sampling().is_none() {
            return Ok(None);
        }
        let payments = &self.payments;
        self.counter.comparison(|counter| payments.lands_alone(counter, deck, cast))
    }

    /// A spell that has its lands but not the mana misses its turn for tapped lands, and so does a spell
    /// on the first turn whose sources enter tapped. Mana cards make up for some of those games.
    fn misses(&mut self, review: &Review<'_>) -> Result<Option<Misses>> {
        let Some(on_time) = review.on_time.as_ref().filter(|it| !it.is_lower_bound()) else {
            return Ok(None);
        };
        let exact = |value: Fraction| Ok(Figure::Exact(value));
        let with_lands = mean(&review.castings, |casting| {
            let question =
                LandQuestion::Come { lands: casting.spell.cost.size(), turn: casting.turn };
            let lands = self.payments.count(self.counter, &review.deck, question)?;
            exact(lands.value().max(casting.enough.value()).max(casting.on_time.value()).clone())
        })?;
        let for_colors = mean(&review.castings, |casting| match casting.lack {
            Some(Lack::Tapped) if casting.turn == 1 => exact(Fraction::whole(0)),
            _ => exact(
                casting.enough.value().max(casting.on_time.value()).minus(casting.on_time.value()),
            ),
        })?;
        Ok(with_lands.zip(for_colors).map(|(with_lands, colors)| Misses {
            few_lands: on_time.with_value(with_lands.value().complement()),
            tapped_lands: on_time
                .with_value(with_lands.value().minus(on_time.value()).minus(colors.value())),
            colors: on_time.with_value(colors.value().clone()),
        }))
    }
}

/// The mean of a figure over the copies of the spells that are judged.
fn mean(
    castings: &[Casting<'_>],
    mut figure: impl FnMut(&Casting<'_>) -> Result<Figure>,
) -> Result<Option<Figure>> {
    let judged = castings.iter().filter(|casting| casting.is_judged);
    let parts = judged.map(|casting| Ok((casting.copies, figure(casting)?)));
    Ok(Figure::mean(&parts.collect::<Result<Vec<_>>>()?))
}
