//! One effect, read from its text, with its names resolved.

use std::sync::Arc;

use crate::cards::{Recipe, Selector};
use crate::condition::{self, Name, Pick, parse_effect};
use crate::deck::{CardId, NameError, Named};
use crate::fault::{Cause, Limit, Result};
use crate::fold::fold;
use crate::game::CardGame;
use crate::scenario::names::Names;
use crate::scenario::request::Written;

/// The most steps in one effect.
const MAX_STEPS: usize = 400;

pub(crate) struct Effect {
    pub(crate) written: condition::Effect<Named>,
    /// How the cards of each step were picked, by the labels of their names.
    pub(crate) picks: Vec<Vec<Pick<Arc<str>>>>,
    /// The recipe that it is, unless the user wrote it.
    pub(crate) recipe: Option<Recipe>,
    /// The marks that playing it leaves on the turn, and those that forbid it, as the engine takes
    /// them: see [`crate::exact::Effect::marks`].
    pub(super) marks: u32,
    pub(super) barred_by: u32,
}

/// Looks up one name of an effect.
pub(super) type Find<'f> =
    &'f mut dyn FnMut(&mut Names<'_>, &Name) -> std::result::Result<Named, NameError>;

pub(crate) fn read(written: &Written, names: &mut Names<'_>, find: Find<'_>) -> Result<Effect> {
    let parsed = parse_effect(&written.text, names.pool.has_numeric_names());
    let condition::Effect { cards, mana, onto, once, bars_draws, steps: parsed } =
        parsed.map_err(|error| written.fault(Cause::Syntax(error.problem), error.span))?;
    if parsed.len() > MAX_STEPS {
        return Err(Limit::EffectSteps { steps: parsed.len(), most: MAX_STEPS }.into());
    }
    let mut resolve_all = |picks: &[Pick], is_in_step| -> Result<(Vec<Named>, Vec<_>)> {
        picks.iter().map(|pick| resolve(pick, is_in_step, written, names, find)).collect()
    };
    let cards = resolve_all(&cards, false)?.0;
    let onto = onto.map(|picks| resolve_all(&picks, false)).transpose()?.map(|(named, _)| named);
    let (mut steps, mut picks) = (vec![], vec![]);
    for step in parsed {
        let (named, own) = resolve_all(step.only.as_deref().unwrap_or_default(), true)?;
        steps.push(step.with(step.only.is_some().then_some(named)));
        picks.push(own);
    }
    let written = condition::Effect { cards, mana, onto, once, bars_draws, steps };
    Ok(Effect { written, picks, recipe: None, marks: 0, barred_by: 0 })
}

/// Every card, which a step names with the word `any`.
pub(super) fn any_card(names: &mut Names<'_>) -> Named {
    let any = names.pool.picked("any card", |_, _| true);
    names.pool.add_unnamed(&any);
    any
}

/// To a step, a card is only its front. So `land` finds no spell with a land on its back.
fn by_fronts(named: Named, names: &mut Names<'_>) -> Named {
    let pool = &*names.pool;
    let selector = Selector::of_word(&named.label, CardGame::Magic)
        .or_else(|| Selector::parse(&named.label)?.ok());
    let is_land =
        |card: &CardId| pool.knowledge.facts(*card).is_some_and(|facts| facts.faces[0].is_land);
    let cards: Vec<_> = match selector.filter(|_| pool.is_selection(named.target)) {
        Some(Selector::Land | Selector::Makes(_)) => {
            pool.members_anywhere(named.target).into_iter().filter(is_land).collect()
        }
        Some(Selector::Nonland) => pool.library_cards().filter(|card| !is_land(card)).collect(),
        _ => return named,
    };
    names.pool.picked(&named.label, |_, card| cards.contains(&card))
}

/// The cards of a pick under one name, and the pick by its labels. The word `any` is every card,
/// unless it names some.
fn resolve(
    pick: &Pick,
    is_in_step: bool,
    written: &Written,
    names: &mut Names<'_>,
    find: Find<'_>,
) -> Result<(Named, Pick<Arc<str>>)> {
    let parts = match pick {
        Pick::Name(name) => {
            let named = match find(names, name) {
                Err(NameError::Unknown { .. }) if fold(&name.text) == "any" => any_card(names),
                found => {
                    found.map_err(|error| written.fault(Cause::Name(error), name.span.clone()))?
                }
            };
            let label = Pick::Name(named.label.clone());
            return Ok((if is_in_step { by_fronts(named, names) } else { named }, label));
        }
        Pick::Any(parts) | Pick::All(parts) => &parts[..],
        Pick::Not(inner) => std::slice::from_ref(&**inner),
    };
    let parts = parts.iter().map(|part| resolve(part, is_in_step, written, names, find));
    let (parts, mut picks): (Vec<Named>, Vec<_>) = parts.collect::<Result<_>>()?;
    let labels: Vec<&str> = parts.iter().map(|part| &*part.label).collect();
    let (label, holders, pick) = match pick {
        Pick::All(_) => (labels.join(" and "), parts.len()..=parts.len(), Pick::All(picks)),
        Pick::Not(_) => (format!("not {}", labels[0]), 0..=0, Pick::Not(picks.remove(0).into())),
        _ => (format!("({})", labels.join(" or ")), 1..=parts.len(), Pick::Any(picks)),
    };
    let pool = &*names.pool;
    let members: Vec<Vec<_>> = (pool.lists())
        .map(|list| parts.iter().map(|part| pool.members(part.target, list)).collect())
        .collect();
    let holding_unnamed = parts.iter().filter(|part| pool.has_unnamed(part.target)).count();
    let picked = names.pool.picked(&label, |list, card| {
        let holding = members[list.0].iter().filter(|own| own.binary_search(&card).is_ok());
        holders.contains(&holding.count())
    });
    if holders.contains(&holding_unnamed) {
        names.pool.add_unnamed(&picked);
    }
    Ok((picked, pick))
}
