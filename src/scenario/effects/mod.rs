//! `--effect`: what playing a card does, checked against the rest of the question.

pub(super) mod effect;
mod in_play;
pub(super) mod recipes;

use std::sync::Arc;

use super::inputs::InputList;
use super::names::Names;
use super::request::{Request, Written};
use crate::cards::Recipe;
use crate::condition::{Condition, Window};
use crate::deck::{CardId, NameError, Named};
use crate::exact::{self, Action, MAX_MARKS};
use crate::fault::{Cause, EffectClash, Fault, Result};
use crate::fold::fold;
use crate::game::POKEMON;
use crate::inputs::Key;
use crate::note::Note;
use effect::{Effect, read};
use in_play::{Lands, PilesOf, Pokemon};

/// The most turns for which effects are played.
pub(super) const MAX_TURNS: u64 = 200;

/// All the effects of a question, with their names resolved.
#[derive(Default)]
pub(crate) struct Effects {
    pub(crate) all: Vec<Effect>,
    /// The cards that make mana. They are looked up only if some effect has a `pay` step.
    pub(crate) lands: Option<Lands>,
    pub(crate) pokemon: Pokemon,
    /// The mark of the turn's Energy.
    energy_mark: u32,
    /// The marks that the first player's first turn starts with: in Pokémon, the Supporter's.
    pub(crate) barred_at_start: u32,
    /// The list's cards that draw or search and have no recipe.
    pub(crate) without_recipe: Vec<Arc<str>>,
    /// Whether every card of the list that draws or searches has an effect.
    pub(crate) is_complete: bool,
    /// The list's cards that would make mana for a price, but are no lands.
    pub(crate) mana_cards: Vec<Arc<str>>,
}

/// What playing an effect can leave on a turn, to bar others.
#[derive(PartialEq)]
enum Mark {
    Once(String),
    /// The bare `once` of the effect at this position.
    OwnOnce(usize),
    Drew,
    NoDraws,
}

impl Effects {
    pub(super) fn new(
        request: &Request,
        names: &mut Names<'_>,
        inputs: &mut InputList,
    ) -> Result<Self> {
        let mut effects = Self::default();
        if request.effects.is_empty() {
            return Ok(effects);
        }
        if request.has(Key::Cantrips) {
            return Err(Fault::EffectsWith(EffectClash::Cantrips));
        }
        let (by_recipe, with_steps): (Vec<_>, Vec<_>) =
            request.effects.iter().partition(|written| recipes::has_no_steps(written, names));
        let mut texts = vec![];
        for written in with_steps {
            effects.all.push(read(written, names, &mut |names, name| names.find(&name.text))?);
            texts.push(written.clone());
        }
        for (written, effect) in recipes::read(request, &by_recipe, &effects.all, names)? {
            effects.all.push(effect);
            texts.push(written);
        }
        names.pool.learn()?;
        effects.find_lands(&texts, names)?;
        effects.find_cards_left_out(names);
        if effects.is_empty() {
            names.notes.push(Note::NoRecipes(effects.without_recipe.clone()));
        }
        let is_pokemon = request.game.is_some_and(|game| game.is(&POKEMON)) && !effects.is_empty();
        if is_pokemon {
            let has_later_turns =
                request.counts.get(&Key::Turn).is_some_and(|turns| turns.most() > 1);
            effects.pokemon = Pokemon::new(&effects.all, has_later_turns, names);
        }
        let marks = effects.assign_marks()?;
        let bit_of = |name: &str| {
            marks.iter().position(|mark| *mark == Mark::Once(name.into())).map_or(0, |bit| 1 << bit)
        };
        if is_pokemon {
            (effects.barred_at_start, effects.energy_mark) =
                (bit_of("supporter"), bit_of("energy"));
        }
        inputs.add_joined(Key::Effect, request.effects.iter().map(|written| written.text.trim()));
        Ok(effects)
    }

    /// Looks up the lands if any effect has a price. `texts` are the effects as they were written.
    fn find_lands(&mut self, texts: &[Written], names: &mut Names<'_>) -> Result<()> {
        let mut prices = self
            .all
            .iter()
            .zip(texts)
            .filter_map(|(it, text)| Some((it.written.mana.as_ref()?, text)));
        if let Some(((_, span), written)) = prices.next() {
            let lands = names.find("land").map_err(|error| match error {
                NameError::Table(error) => Fault::Table(error),
                _ => written.fault(Cause::NoLands, span.clone()),
            })?;
            self.lands = Some(Lands::new(lands, &self.all, names));
        }
        Ok(())
    }

    fn find_cards_left_out(&mut self, names: &Names<'_>) {
        let (pool, game) = (&*names.pool, names.pool.knowledge.game());
        let played = self.all.iter().flat_map(|effect| &effect.written.cards);
        let played: Vec<CardId> =
            played.flat_map(|cards| pool.members_anywhere(cards.target)).collect();
        self.is_complete = true;
        for card in pool.library_cards().filter(|card| !played.contains(card)) {
            let Some((game, facts)) = game.zip(pool.knowledge.facts(card)) else {
                // A card that the table lacks may well draw or search.
                self.is_complete &= game.is_none() || !pool.is_listed();
                continue;
            };
            let (label, makes_mana) =
                (pool.label(card).clone(), !facts.faces[0].mana.abilities.is_empty());
            if self.lands.is_some() && makes_mana && !facts.is_land() {
                self.mana_cards.push(label);
            } else if facts.finds_cards
                && Recipe::of(game, facts).is_empty()
                && !self.without_recipe.contains(&label)
            {
                self.without_recipe.push(label);
            }
            self.is_complete &= !facts.finds_cards;
        }
    }

    /// Gives each effect the marks that it leaves and is barred by. Returns the mark of each bit.
    fn assign_marks(&mut self) -> Result<Vec<Mark>> {
        let mut known = vec![];
        let mut bit_of = |mark: Mark| {
            let bit = known.iter().position(|own| *own == mark).unwrap_or(known.len());
            if bit == known.len() {
                known.push(mark);
            }
            if bit < MAX_MARKS { Ok(1u32 << bit) } else { Err(Fault::TooManyOnceNames) }
        };
        if self.pokemon.energy.is_some() {
            bit_of(Mark::Once("energy".into()))?;
        }
        let are_draws_barred = self.all.iter().any(|effect| effect.written.bars_draws);
        for (index, Effect { written, marks, barred_by, .. }) in self.all.iter_mut().enumerate() {
            for name in &written.once {
                *marks |=
                    bit_of(name.as_deref().map(fold).map_or(Mark::OwnOnce(index), Mark::Once))?;
            }
            *barred_by = *marks;
            if written.bars_draws {
                *marks |= bit_of(Mark::NoDraws)?;
                *barred_by |= bit_of(Mark::Drew)?;
            }
            if are_draws_barred
                && written.steps.iter().any(|step| matches!(step.action, Action::Draw(_)))
            {
                *marks |= bit_of(Mark::Drew)?;
                *barred_by |= bit_of(Mark::NoDraws)?;
            }
        }
        Ok(known)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Each recipe that is only near its card: the card, and how they differ.
    pub(crate) fn near(&self) -> Vec<(Arc<str>, &'static str)> {
        let each = self.all.iter().map(|effect| {
            (&effect.written.cards[0].label, effect.recipe.and_then(|it| it.differs))
        });
        each.filter_map(|(card, differs)| Some((card.clone(), differs?))).collect()
    }

    /// Every set of names that the effects mention.
    pub(super) fn sets(&self) -> impl Iterator<Item = &[Named]> {
        let own = self.all.iter().flat_map(|Effect { written, .. }| {
            [&written.cards]
                .into_iter()
                .chain(&written.onto)
                .chain(written.steps.iter().flat_map(|step| &step.only))
        });
        own.map(Vec::as_slice)
            .chain(self.lands.iter().flat_map(Lands::sets))
            .chain(self.pokemon.sets().map(std::slice::from_ref))
    }

    /// The effects and the game's own plays as the engine takes them, with piles in place of names.
    pub(super) fn on_piles(&self, piles_of: PilesOf<'_>) -> (Vec<exact::Effect>, exact::InPlay) {
        let piles = |named: &Named| piles_of(std::slice::from_ref(named));
        let each = self.all.iter().map(|Effect { written, marks, barred_by, .. }| {
            let price = written.mana.as_ref().zip(self.lands.as_ref()).map(|((cost, _), lands)| {
                cost.symbols
                    .iter()
                    .map(|&(symbol, count)| (piles_of(lands.paying(symbol)), count))
                    .collect()
            });
            exact::Effect {
                cards: piles_of(&written.cards),
                mana: price.unwrap_or_default(),
                onto: written.onto.as_deref().map(piles_of),
                marks: *marks,
                barred_by: *barred_by,
                steps: written
                    .steps
                    .iter()
                    .map(|it| it.with(it.only.as_deref().map(piles_of)))
                    .collect(),
            }
        });
        let mut effects = each.collect();
        let starters = self.pokemon.add_rules(&mut effects, self.energy_mark, piles_of);
        let (lands, tapped) =
            self.lands.as_ref().map(|it| (piles(&it.all), piles(&it.tapped))).unwrap_or_default();
        (effects, exact::InPlay { lands, tapped, starters })
    }
}

/// Refuses the conditions that have no meaning once effects are played. `all` has the goals'
/// conditions as well as the `givens`.
pub(super) fn check<'a>(
    all: impl Iterator<Item = &'a Condition<Named>>,
    mut givens: impl Iterator<Item = &'a Condition<Named>>,
) -> Result<()> {
    for condition in all {
        if !condition.casts().is_empty() {
            return Err(Fault::EffectsWith(EffectClash::Cast));
        }
        if let Some(window) = condition
            .windows()
            .find(|window| !matches!(window, Window::Hand | Window::ByTurn(_) | Window::Deck))
        {
            return Err(Fault::EffectsWith(EffectClash::Window(window)));
        }
    }
    if givens.all(Condition::looks_only_at_hand) {
        Ok(())
    } else {
        Err(Fault::EffectsWith(EffectClash::Given))
    }
}
