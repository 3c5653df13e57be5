//! Tables of format 1, which have words only for lands.

use super::cost::Colors;
use super::land::LandTypes;
use super::mana::{Ability, Assumption, Condition, Entry, Find, Makes, Mana, ManaStep, When};

/// Reads a land as that format spells it, such as `B R:Swamp,Mountain tapped`.
pub(super) fn land(text: &str) -> Option<Mana> {
    let mut mana = Mana::default();
    let tap = |makes| Ability::free(When::Tap, ManaStep::add_one(makes));
    for word in text.split_whitespace() {
        let (head, rest) = word.split_once(':').unwrap_or((word, ""));
        match (head, Colors::parse(head)) {
            ("commanders-colors", _) => mana.abilities.push(tap(Makes::CommandersColors)),
            ("assumed", _) => mana.assume(Assumption::parse(rest)?),
            ("fetch" | "fetch-basic", _) => {
                let (types, entry) = rest.split_once(':')?;
                let find = Find {
                    types: LandTypes::parse(types)?.without_basic(),
                    only_basic: head == "fetch-basic",
                    entry: Some(Entry::parse(entry)?),
                };
                mana.abilities.push(Ability::free(When::TapOnce, ManaStep::Find(find)));
            }
            (_, Some(colors)) if rest.is_empty() => mana.abilities.push(tap(Makes::These(colors))),
            (_, Some(colors)) => {
                let condition = Some(Condition::AnyOf(LandTypes::parse(rest)?));
                mana.abilities.push(Ability { condition, ..tap(Makes::These(colors)) });
            }
            _ => mana.entry = Entry::parse(word)?,
        }
    }
    Some(mana)
}
