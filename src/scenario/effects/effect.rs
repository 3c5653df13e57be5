//! One effect, read from its text, with its names resolved.

use crate::condition::{self, Name, Pick, parse_effect};
use crate::deck::{NameError, Named};
use crate::fault::{Cause, Limit, Result};
use crate::fold::fold;
use crate::scenario::names::Names;
use crate::scenario::request::Written;

/// The most steps in one effect.
const MAX_STEPS: usize = 400;

pub(crate) struct Effect {
    pub(crate) written: condition::Effect<Named>,
    /// How it differs from its card, if it is a recipe that is only near that.
    pub(crate) differs: Option<&'static str>,
    /// The marks that playing it leaves on the turn, and those that forbid it, as the engine takes
    /// them: see [`crate::exact::Effect::marks`].
    pub(super) marks: u32,
    pub(super) barred_by: u32,
}

impl Effect {
    pub(crate) fn new(written: condition::Effect<Named>, differs: Option<&'static str>) -> Self {
        Self { written, differs, marks: 0, barred_by: 0 }
    }
}

/// Looks up one name of an effect.
pub(super) type Find<'f> =
    &'f mut dyn FnMut(&mut Names<'_>, &Name) -> std::result::Result<Named, NameError>;

pub(crate) fn read(
    written: &Written,
    names: &mut Names<'_>,
    find: Find<'_>,
) -> Result<condition::Effect<Named>> {
    let parsed = parse_effect(&written.text, names.pool.has_numeric_names());
    let condition::Effect { cards, mana, once, bars_draws, steps } =
        parsed.map_err(|error| written.fault(Cause::Syntax(error.problem), error.span))?;
    if steps.len() > MAX_STEPS {
        return Err(Limit::EffectSteps { steps: steps.len(), most: MAX_STEPS }.into());
    }
    let mut resolve_all = |picks: &[Pick]| -> Result<Vec<Named>> {
        picks.iter().map(|pick| resolve(pick, written, names, find)).collect()
    };
    let cards = resolve_all(&cards)?;
    let steps = (steps.iter())
        .map(|step| Ok(step.with(step.only.as_deref().map(&mut resolve_all).transpose()?)));
    Ok(condition::Effect { cards, mana, once, bars_draws, steps: steps.collect::<Result<_>>()? })
}

/// Every card, which a step names with the word `any`.
pub(super) fn any_card(names: &mut Names<'_>) -> Named {
    let any = names.pool.picked("any card", |_, _| true);
    names.pool.add_unnamed(&any);
    any
}

/// The cards of a pick, under one name. The word `any` is every card, unless it names some.
fn resolve(pick: &Pick, written: &Written, names: &mut Names<'_>, find: Find<'_>) -> Result<Named> {
    let parts = match pick {
        Pick::Name(name) => {
            return match find(names, name) {
                Err(NameError::Unknown { .. }) if fold(&name.text) == "any" => Ok(any_card(names)),
                found => {
                    found.map_err(|error| written.fault(Cause::Name(error), name.span.clone()))
                }
            };
        }
        Pick::Any(parts) | Pick::All(parts) => &parts[..],
        Pick::Not(inner) => std::slice::from_ref(&**inner),
    };
    let parts = parts.iter().map(|part| resolve(part, written, names, find));
    let parts: Vec<Named> = parts.collect::<Result<_>>()?;
    let labels: Vec<&str> = parts.iter().map(|part| &*part.label).collect();
    let (label, holders) = match pick {
        Pick::All(_) => (labels.join(" and "), parts.len()..=parts.len()),
        Pick::Not(_) => (format!("not {}", labels[0]), 0..=0),
        _ => (format!("({})", labels.join(" or ")), 1..=parts.len()),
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
    Ok(picked)
}
