//! `--with` and `--without`: which cards a name puts in or takes out.

use std::sync::Arc;

use crate::counts::Counts;
use crate::deck::{CardId, NameError, Pool, Scope, Target, Zone, find};
use crate::fault::{Fault, Result};
use crate::fold::fold;
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::request::{CardChange, RowCards};

/// A name and its counts, from `--with`, `--without` or `--holding`.
pub(crate) struct Change {
    pub(crate) name: String,
    pub(crate) counts: Counts,
}

/// The label of the cards that a change moves, and those cards in ascending order.
pub(super) type Changed = (Arc<str>, Vec<CardId>);

/// Reads the count of `2 Swamp`, unless that is a whole name, as `7 Colored Fish` is.
pub(crate) fn counted(pool: &Pool, changes: &[CardChange]) -> Vec<Change> {
    let each = changes.iter().map(|CardChange { name, counts }| {
        let leading = name.split_once(' ').and_then(|(count, rest)| {
            let count: Counts = count.trim_end_matches(['x', 'X']).parse().ok()?;
            let is_name = pool.has_whole_name(name) || pool.knowledge.are_one_games_cards(&[name]);
            (counts.is_none() && !is_name).then(|| (count, rest.trim()))
        });
        let (count, name) = leading.unwrap_or((Counts::one(1), name));
        Change { name: name.into(), counts: counts.clone().unwrap_or(count) }
    });
    each.collect()
}

/// The card that a name puts in. A card that the pool lacks is added to it. A real card of just that
/// name wins over one of the list that has the name as a part, so Island is no Volcanic Island.
pub(super) fn to_put_in(
    pool: &mut Pool,
    flag: Key,
    name: &str,
    notes: &mut Vec<Note>,
) -> Result<Changed> {
    let doubts = pool.doubts.len();
    let card = match (find(pool, name, Scope::Anywhere), pool.whole_card(name)) {
        (Ok(_), Some(card)) => card,
        (Ok(Target::Tag(tag)), _) if pool.is_own_tag(tag) => {
            notes.push(Note::WithTag(name.into()));
            pool.new_card_of(tag)
        }
        (found @ (Ok(_) | Err(NameError::Ambiguous { .. })), _) if is_other_card(pool, name) => {
            // Nobody means Volcanic Island by Island, but Dragapult may well stand for Dragapult ex.
            let listed =
                found.ok().and_then(|target| pool.as_card(target)).filter(|&it| !pool.is_land(it));
            notes.extend(
                listed.map(|card| Note::WithOtherCard(name.into(), pool.label(card).clone())),
            );
            pool.doubts.truncate(doubts);
            pool.card(name, Zone::Library)
        }
        (Ok(target), _) => {
            let (label, cards) = (pool.named(target).label, pool.members_anywhere(target));
            let Some(&card) = cards.iter().find(|&&card| *pool.label(card) == label) else {
                return Err(if pool.is_selection(target) {
                    Fault::WithType(name.into())
                } else {
                    ambiguous(pool, name, &cards)
                });
            };
            if fold(&label) != fold(name) {
                notes.push(Note::WithTakenFor { flag, name: name.into(), card: label });
            }
            card
        }
        (Err(NameError::Unknown { mut near, .. }), _) => {
            if !pool.knowledge.are_one_games_cards(&[name]) {
                // A hint can do without a table that cannot be read.
                _ = pool.learn();
                let known = pool.knowledge.near(name).into_iter();
                near.extend(known.filter(|known| !near.contains(known)).collect::<Vec<_>>());
                notes.push(Note::WithNewCard { flag, name: name.into(), near });
            }
            pool.card(name, Zone::Library)
        }
        (Err(NameError::NoFacts { .. }), _) => return Err(Fault::WithType(name.into())),
        (Err(problem), _) => return Err(Fault::Name { flag: Key::With(0), problem }),
    };
    pool.put_in(card);
    Ok((pool.label(card).clone(), vec![card]))
}

/// Whether a name is that of a real card which the pool has under none of its names.
fn is_other_card(pool: &mut Pool, name: &str) -> bool {
    let true_name = pool.learn().ok().and_then(|()| pool.knowledge.true_name(name));
    let is_it = |card| pool.knowledge.facts(card).map(|facts| facts.name()) == true_name;
    true_name.is_some() && !pool.all_cards().any(is_it)
}

/// Refuses a text such as `Swamp, Shock`, which is not a name although each of its parts is.
pub(crate) fn check_no_commas(pool: &mut Pool, flag: Key, name: &str) -> Result<()> {
    let mut is_found = |name: &str| {
        find(pool, name.trim(), Scope::Anywhere).is_ok()
            || pool.knowledge.are_one_games_cards(&[name])
    };
    let uncounted = |part: &str| {
        part.trim_start_matches(|next: char| next.is_ascii_digit() || next == ' ').to_owned()
    };
    if name.contains(',')
        && !is_found(name)
        && name.split(',').map(uncounted).all(|part| part == "other" || is_found(&part))
    {
        return Err(Fault::Commas(flag, name.into()));
    }
    Ok(())
}

fn ambiguous(pool: &Pool, name: &str, cards: &[CardId]) -> Fault {
    let candidates = pool.labels(cards);
    Fault::Name {
        flag: Key::With(0),
        problem: NameError::Ambiguous { name: name.into(), candidates },
    }
}

/// The cards that a name takes out. A commander or a leader gives no cards, since it is outside the
/// library already.
pub(super) fn to_take_out(pool: &mut Pool, name: &str, asked: &RowCards) -> Result<Changed> {
    let target = match find(pool, name, Scope::Library) {
        Err(NameError::LeftOut { zone: Zone::Commander | Zone::Leader, .. }) => {
            return Ok((name.into(), vec![]));
        }
        found => found.map_err(|problem| Fault::Name { flag: Key::Without(0), problem })?,
    };
    let whole = pool.whole_card(name).map(|card| pool.versions(card));
    let mut cards = whole.unwrap_or_else(|| pool.members_anywhere(target));
    cards.retain(|&card| pool.is_in_library(card));
    match cards[..] {
        [card] => Ok((pool.label(card).clone(), cards)),
        // A mana report tells every card apart, by its row or by what it makes.
        [_, ..] if !matches!(asked, RowCards::Spells(_)) => Ok((pool.named(target).label, cards)),
        _ => Err(told_apart(pool, name, &cards)),
    }
}

/// The refusal to take out a tag whose cards the question treats differently.
pub(crate) fn told_apart(pool: &Pool, tag: &str, cards: &[CardId]) -> Fault {
    Fault::WithoutTag { tag: tag.into(), cards: pool.labels(cards) }
}
