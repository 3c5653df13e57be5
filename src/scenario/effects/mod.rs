//! `--effect`: what playing a card does, checked against the rest of the question.

pub(super) mod effect;
pub(super) mod recipes;

use std::sync::Arc;

use super::inputs::InputList;
use super::names::Names;
use super::request::{Request, Written};
use crate::condition::{self, Condition, Window};
use crate::deck::{NameError, Named};
use crate::exact::{self, Action, MAX_MARKS};
use crate::fault::{Cause, EffectClash, Fault, Result};
use crate::fold::fold;
use crate::game::POKEMON;
use crate::inputs::Key;
use effect::{Effect, read};
use recipes::Recipes;

/// The most turns for which effects are played.
pub(super) const MAX_TURNS: u64 = 200;

/// All the effects of a question, with their names resolved.
#[derive(Default)]
pub(crate) struct Effects {
    pub(crate) all: Vec<Effect>,
    /// The cards that make mana. They are looked up only if some effect has a `pay` step.
    pub(crate) lands: Option<Named>,
    /// The Basic Pokémon, if an effect could take one from the hand that might have been benched.
    pub(crate) benched: Option<Named>,
    /// The marks that the first player's first turn starts with: in Pokémon, the Supporter's.
    pub(crate) barred_at_start: u32,
    /// The cards for which `--effect all` found no recipe.
    pub(crate) without_recipe: Vec<Arc<str>>,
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
        for written in with_steps {
            let effect = read(written, names, &mut |names, name| names.find(&name.text))?;
            effects.all.push(Effect::new(effect, None));
            effects.find_lands(written, names)?;
        }
        let Recipes { found, lacking } = recipes::read(request, &by_recipe, &effects.all, names)?;
        for (written, effect) in found {
            effects.all.push(effect);
            effects.find_lands(&written, names)?;
        }
        effects.without_recipe = lacking;
        let marks = effects.assign_marks()?;
        if request.game.is_some_and(|game| game.is(&POKEMON)) {
            let supporter = marks.iter().position(|mark| *mark == Mark::Once("supporter".into()));
            effects.barred_at_start = supporter.map_or(0, |bit| 1 << bit);
            if effects.all.iter().any(|effect| takes_more_than_its_price(&effect.written)) {
                effects.benched = names.basic_pokemon();
            }
        }
        inputs.add_joined(Key::Effect, request.effects.iter().map(|written| written.text.trim()));
        Ok(effects)
    }

    /// Looks up the lands if the last effect, which was `written` so, is the first to need them.
    fn find_lands(&mut self, written: &Written, names: &mut Names<'_>) -> Result<()> {
        let price = self.all.last().and_then(|effect| effect.written.mana.as_ref());
        if let Some((_, span)) = price.filter(|_| self.lands.is_none()) {
            self.lands = Some(names.find("land").map_err(|error| match error {
                NameError::Table(error) => Fault::Table(error),
                _ => written.fault(Cause::NoLands, span.clone()),
            })?);
        }
        Ok(())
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
        let each = self.all.iter().map(|effect| (&effect.written.cards[0].label, effect.differs));
        each.filter_map(|(card, differs)| Some((card.clone(), differs?))).collect()
    }

    /// Every set of names that the effects mention.
    pub(super) fn sets(&self) -> impl Iterator<Item = &[Named]> {
        let own = self.all.iter().flat_map(|Effect { written, .. }| {
            [&written.cards].into_iter().chain(written.steps.iter().flat_map(|step| &step.only))
        });
        own.map(Vec::as_slice)
            .chain(self.lands.iter().chain(&self.benched).map(std::slice::from_ref))
    }

    /// The effects as the engine takes them, with piles in place of names. Benching comes last.
    pub(super) fn on_piles(&self, piles_of: impl Fn(&[Named]) -> Vec<usize>) -> Vec<exact::Effect> {
        let each = self.all.iter().map(|Effect { written, marks, barred_by, .. }| exact::Effect {
            cards: piles_of(&written.cards),
            mana: written.mana.as_ref().map_or(0, |(mana, _)| *mana),
            marks: *marks,
            barred_by: *barred_by,
            steps: (written.steps.iter())
                .map(|step| step.with(step.only.as_deref().map(&piles_of)))
                .collect(),
        });
        let benching = self.benched.iter().map(|basics| exact::Effect {
            cards: piles_of(std::slice::from_ref(basics)),
            ..exact::Effect::default()
        });
        each.chain(benching).collect()
    }
}

fn takes_more_than_its_price(effect: &condition::Effect<Named>) -> bool {
    let has_price = effect.steps.first().is_some_and(|step| step.price() > 0);
    effect.steps.iter().skip(has_price.into()).any(exact::EffectStep::takes_from_hand)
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
