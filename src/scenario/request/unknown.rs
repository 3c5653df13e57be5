//! Marks the input of a request that is to be searched for, and gives it a range if it has none.

use super::Request;
use super::shown_game;
use crate::counts::Counts;
use crate::deck::Group;
use crate::exact::MAX_NUMBER;
use crate::fault::{Fault, Result};
use crate::fold::fold;
use crate::inputs::Key;

/// Where the search for a deck's size stops when every size has to be tried.
const DECKS_TRIED: u64 = 1000;
/// Where the search for a number of games stops.
const GAMES_TRIED: u64 = 10_000;
/// The count flags that can be searched for.
const COUNTS: [Key; 7] =
    [Key::Copies, Key::Hand, Key::Turn, Key::Extra, Key::Draws, Key::Games, Key::Deck];

pub(crate) fn search_for(request: &mut Request, name: &str) -> Result<()> {
    let key = find(request, name)?;
    let listed = request.deck.lists.iter().map(|named| named.list.library_size()).max();
    let deck = request.counts.get(&Key::Deck).map(Counts::most).or(listed);
    let deck = deck.or(request.game.map(|game| game.deck)).unwrap_or(0);
    let game = request.game.or(shown_game::in_place_of_hand(request)?);
    let is_one_group = request.deck.groups.is_empty()
        && request.goal.needs.is_empty()
        && request.goal.given.is_empty()
        && request.goal.sums.is_empty()
        && request.goal.means.is_empty()
        && request.goal.times.is_none()
        && request.holding.is_empty()
        && request.effects.is_empty()
        && request.mulligan.keeps.is_empty()
        && !request.has(Key::Mulligans)
        && !game.is_some_and(|game| game.has_forced_redraw && listed.is_some());
    let range = Counts::range(match key {
        Key::Deck if is_one_group => 1..=MAX_NUMBER,
        Key::Deck => 1..=DECKS_TRIED,
        Key::Games => 1..=GAMES_TRIED,
        Key::Turn => 1..=deck.max(1),
        _ => 0..=deck,
    });
    match key {
        Key::Group(index) => request.deck.groups[index].counts.get_or_insert(range),
        Key::Without(index) => request.deck.without[index].counts.get_or_insert(range),
        Key::With(index) => request.deck.with[index].counts.get_or_insert(range),
        _ => request.counts.entry(key).or_insert(range),
    };
    request.searched = Some(key);
    Ok(())
}

/// The input that a name means: a group, then a `--without` or a `--with`, then a count flag.
fn find(request: &Request, name: &str) -> Result<Key> {
    let groups = request.deck.named_groups();
    match groups_named(&groups, name)[..] {
        [] => {}
        [index] => return Ok(Key::Group(index)),
        _ => return Err(Fault::UnknownIsAmbiguous(name.into())),
    }
    let is_meant = |other: &str| fold(other) == fold(name);
    let without = request.deck.without.iter().position(|change| is_meant(&change.name));
    let with = request.deck.with.iter().position(|change| is_meant(&change.name));
    let count = COUNTS.into_iter().find(|key| is_meant(key.flag()));
    without.map(Key::Without).or(with.map(Key::With)).or(count).ok_or_else(|| {
        let choices = COUNTS.map(Key::column).into_iter().chain(groups.iter().map(Group::label));
        Fault::NoSuchUnknown {
            name: name.into(),
            choices: choices.collect(),
            has_list: !request.deck.lists.is_empty(),
        }
    })
}

/// The positions of the groups that a name may mean. Where several share it, one with no count is
/// preferred, then one with a range, then one with no other name.
fn groups_named(groups: &[Group], path: &str) -> Vec<usize> {
    let name = path.rsplit('.').next().unwrap_or_default();
    let is_named = |group: &Group| group.has_name(name) || fold(&group.label()) == fold(name);
    let mut found: Vec<usize> = (0..groups.len()).filter(|&at| is_named(&groups[at])).collect();
    let preferences: [fn(&Group) -> bool; 3] = [
        |group| group.counts.is_none(),
        |group| group.counts.as_ref().is_some_and(Counts::is_swept),
        |group| group.names.len() == 1,
    ];
    for is_preferred in preferences {
        if found.iter().any(|&at| is_preferred(&groups[at])) {
            found.retain(|&at| is_preferred(&groups[at]));
        }
    }
    found
}
