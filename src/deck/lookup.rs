//! From a name as typed to a card or tag: a whole name, a type of card, one face, then whole words.

use std::collections::BTreeSet;

use super::doubt::NameDoubt;
use super::ids::CardId;
use super::knowledge::face_named;
use super::list::{Zone, is_kind_of_card};
use super::namesakes::{in_words, shared_name};
use super::pool::{Pool, Target};
use crate::cards::{Cost, Facts, Selector, SelectorError, StoreError};
use crate::counts::is_digits;
use crate::fold::{fold, fold_words, has_words};
use crate::game::CardGame;

/// Which cards a name may mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Library,
    /// The library first, then the sideboard and the like.
    Anywhere,
}

#[derive(Debug)]
pub(crate) enum NameError {
    /// Nothing has this name. `near` has the names that resemble it, and `known` has all names.
    Unknown {
        name: String,
        near: Vec<String>,
        known: Vec<String>,
    },
    Ambiguous {
        name: String,
        candidates: Vec<String>,
    },
    LeftOut {
        name: String,
        zone: Zone,
    },
    /// The name selects by facts that these cards do not have.
    NoFacts {
        name: String,
        lacking: Lacking,
    },
    /// No card of the game has this type, in this deck or any other. `near` has the archetypes with
    /// these words.
    NoSuchType {
        words: String,
        near: Vec<String>,
    },
    NoCost(String),
    Selector(SelectorError),
    Table(Box<StoreError>),
}

#[derive(Debug)]
pub(crate) enum Lacking {
    List,
    /// The game has no table, or none with this kind of fact. It has cards of the list that may
    /// be meant.
    Game(Vec<String>),
}

impl From<StoreError> for NameError {
    fn from(error: StoreError) -> Self {
        Self::Table(error.into())
    }
}

pub(crate) fn find(pool: &mut Pool, name: &str, scope: Scope) -> Result<Target, NameError> {
    let key = fold(name);
    let tag = pool.tag_by_key.get(&key).copied();
    // `mv(1)` and a tag `mv1` fold alike, so only the very same spelling hides the function.
    let is_hidden = tag.is_some_and(|tag| pool.tags[tag.0].name.eq_ignore_ascii_case(name.trim()));
    if let Some(selector) = Selector::parse(name).filter(|_| !is_hidden) {
        return select(pool, name, selector.map_err(NameError::Selector)?);
    }
    if let Some(tag) = tag {
        return Ok(Target::Tag(tag));
    }
    if pool.whole_card(name).is_none()
        && let Some(&tag) = other_numbers(&key).iter().find_map(|key| pool.tag_by_key.get(key))
    {
        return Ok(Target::Tag(tag));
    }
    find_cards(pool, name, scope)
}

/// As [`find`], but never a tag of the list's or the user's.
pub(crate) fn find_cards(pool: &mut Pool, name: &str, scope: Scope) -> Result<Target, NameError> {
    if pool.whole_card(name).is_none() && is_kind_of_card(name) {
        let selector = of_word(pool, name)?.ok_or_else(|| no_facts(pool, name))?;
        return select(pool, name, selector);
    }
    let candidates = pool
        .whole_card(name)
        .map_or_else(|| partial_matches(pool, name), |card| pool.versions(card));
    // A rarer word for a type, such as `tool`, gives way to the one card that has it in its name.
    let is_type = CardGame::ALL.iter().any(|&game| Selector::of_word(name, game).is_some());
    if candidates.len() != 1
        && is_type
        && let Some(selector) = of_word(pool, name)?
    {
        return select(pool, name, selector);
    }
    let Some(first) = candidates.first().map(|card| &pool.cards[card.0]) else {
        return Err(unknown(pool, name));
    };
    let (label, zone) = (first.label().clone(), first.zone);
    let mut labels: Vec<String> = pool.labels(&candidates);
    labels.dedup();
    let shared = shared_name(&label);
    if labels.iter().any(|other| shared_name(other) != shared) {
        return Err(NameError::Ambiguous { name: name.into(), candidates: labels });
    }
    if scope == Scope::Library && zone != Zone::Library {
        return Err(NameError::LeftOut { name: label.to_string(), zone });
    }
    if labels.len() > 1 {
        pool.doubts.push(NameDoubt::Namesakes { name: name.into(), cards: labels });
        return Ok(Target::Tag(pool.unlisted_tag(&shared, &candidates)));
    }
    if !is_named_in_full(&in_words(&label), &fold(&in_words(name)))
        && !is_digits(name)
        && pool.knowledge.are_one_games_cards(&[name, &label])
    {
        pool.doubts.push(NameDoubt::PartOfAnother { name: name.into(), card: label.to_string() });
    }
    match candidates[..] {
        [card] => Ok(Target::Card(card)),
        // One card's artworks have a passcode each, and its printings may be different cards.
        _ => Ok(Target::Tag(pool.unlisted_tag(&label, &candidates))),
    }
}

fn of_word(pool: &mut Pool, word: &str) -> Result<Option<Selector>, NameError> {
    pool.learn()?;
    Ok(pool.knowledge.game().and_then(|game| Selector::of_word(word, game)))
}

fn no_facts(pool: &Pool, name: &str) -> NameError {
    let lacking =
        if pool.is_listed() { Lacking::Game(likely_meant(pool, name)) } else { Lacking::List };
    NameError::NoFacts { name: name.into(), lacking }
}

/// The Basics are among a list's Pokémon. For any other word, some cards must do as examples.
fn likely_meant(pool: &Pool, name: &str) -> Vec<String> {
    let pokemon = pool.tag_by_key.get("pokemon").filter(|_| fold(name).starts_with("basic"));
    let cards = pokemon.map_or_else(
        || pool.library_cards().take(2).collect(),
        |&tag| pool.members_anywhere(Target::Tag(tag)),
    );
    pool.labels(&cards)
}

/// `name` is how the user wrote the selector.
pub(crate) fn select(pool: &mut Pool, name: &str, selector: Selector) -> Result<Target, NameError> {
    pool.learn()?;
    let selector = pool.knowledge.meaning(selector).ok_or_else(|| no_facts(pool, name))?;
    let tag = pool.selection(&selector);
    if let Selector::Type(words) = &selector
        && pool.tags[tag.0].members.is_empty()
    {
        for other in other_numbers(words) {
            let other = pool.selection(&Selector::Type(other));
            if !pool.tags[other.0].members.is_empty() {
                return Ok(Target::Tag(other));
            }
        }
        if let Some(table) = &pool.knowledge.table
            && !table.each().any(|facts| facts.has_type(words))
        {
            let near = pool
                .knowledge
                .archetypes()
                .into_iter()
                .filter(|it| has_words(it, &fold_words(words)));
            return Err(NameError::NoSuchType {
                words: words.clone(),
                near: near.take(3).collect(),
            });
        }
    }
    Ok(Target::Tag(tag))
}

/// As [`find`], wherever the card is, but first by a face, which the list may leave out.
pub(crate) fn find_with_faces(pool: &mut Pool, name: &str) -> Result<Target, NameError> {
    pool.learn()?;
    let has_face = |card: &CardId| {
        pool.knowledge.facts(*card).is_some_and(|facts| face_named(facts, name).is_some())
    };
    match pool.whole_card(name).or_else(|| pool.all_cards().find(has_face)) {
        Some(card) => Ok(Target::Card(card)),
        None => find(pool, name, Scope::Anywhere),
    }
}

/// The name and the cost of a card or one of its faces: in the deck, or else anywhere in Magic.
pub(crate) fn find_spell(pool: &mut Pool, name: &str) -> Result<(String, Cost), NameError> {
    let found = find_with_faces(pool, name);
    let (label, facts) =
        match found.map(|target| (pool.named(target).label, pool.members_anywhere(target))) {
            Ok((label, cards)) if cards.len() == 1 => {
                (label.to_string(), pool.knowledge.facts(cards[0]).cloned())
            }
            Ok((_, cards)) => {
                let candidates = pool.labels(&cards);
                return Err(NameError::Ambiguous { name: name.into(), candidates });
            }
            Err(error @ (NameError::Unknown { .. } | NameError::Ambiguous { .. })) => {
                (name.into(), Some(pool.knowledge.magic_card(name)?.ok_or(error)?))
            }
            Err(error) => return Err(error),
        };
    let priced = |facts: Facts| {
        let first = facts.faces.iter().position(|face| face.cost.is_some());
        let face = facts.faces.get(face_named(&facts, name).or(first)?)?;
        Some((face.name.clone(), face.cost.clone()?))
    };
    let named_face =
        facts.as_ref().and_then(|facts| Some(facts.faces[face_named(facts, name)?].name.clone()));
    facts.and_then(priced).ok_or(NameError::NoCost(named_face.unwrap_or(label)))
}

/// Whether `key` is a card's whole name, one of its faces, or the name that it shares with others.
fn is_named_in_full(card: &str, key: &str) -> bool {
    let shared = fold(&shared_name(card));
    fold(card) == key
        || shared == key
        || key.strip_prefix("basic") == Some(&shared)
        || card.split('/').any(|face| fold(face) == key)
}

fn partial_matches(pool: &Pool, name: &str) -> Vec<CardId> {
    let name = &in_words(name);
    let (key, words) = (fold(name), fold_words(name));
    let is_face = |card: &str| is_named_in_full(card, &key);
    let in_any_order = |card: &str| has_words(card, &words);
    let in_order = |card: &str| format!(" {} ", fold_words(card)).contains(&format!(" {words} "));
    let owns_words = |card: &str| in_any_order(&card.replace("'s", "").replace("’s", ""));
    let rules: [&dyn Fn(&str) -> bool; 4] = [&is_face, &in_order, &in_any_order, &owns_words];
    // The cards of groups have no names to match.
    for rule in rules.into_iter().filter(|_| pool.is_listed()) {
        let matches = pool.all_cards().filter(|card| rule(&in_words(pool.label(*card))));
        let (inside, outside): (Vec<_>, Vec<_>) =
            matches.partition(|card| pool.cards[card.0].zone == Zone::Library);
        if let Some(found) = [inside, outside].into_iter().find(|found| !found.is_empty()) {
            return found;
        }
    }
    vec![]
}

fn unknown(pool: &Pool, name: &str) -> NameError {
    let mut tags: Vec<usize> = pool.tag_by_key.values().map(|tag| tag.0).collect();
    tags.sort_unstable();
    let mut names: Vec<&str> = tags.into_iter().map(|tag| &*pool.tags[tag].name).collect();
    if pool.is_listed() {
        names.extend(pool.cards.iter().map(|card| &**card.label()));
    }
    let key = fold(name);
    let allowed = key.chars().count().min(12) / 3;
    let distance = |name: &str| {
        let words = fold_words(name);
        let whole = words.replace(' ', "");
        let comparable =
            words.split(' ').chain([&*whole]).filter(|word| word.len().abs_diff(key.len()) < 12);
        let typos =
            comparable.filter(|word| word.len() < 100).map(|word| strsim::osa_distance(word, &key));
        typos.chain((key.len() > 2 && whole.contains(&key)).then_some(allowed)).min()
    };
    // Types are offered for slips of the finger only, as part of a type's word means nothing.
    let types = CardGame::ALL
        .into_iter()
        .flat_map(Selector::type_words)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter(|word| pool.is_listed() && strsim::osa_distance(word, &key) == 1);
    let types: Vec<&str> =
        types.filter(|word| !names.iter().any(|name| fold(name) == *word)).collect();
    let mut near: Vec<_> =
        names.iter().chain(&types).filter_map(|name| Some((distance(name)?, *name))).collect();
    near.retain(|&(distance, _)| distance <= allowed);
    near.sort_by_key(|&(distance, _)| distance);
    let game = pool.knowledge.preset().and_then(|game| game.cards).filter(|_| pool.is_listed());
    let calls = game.into_iter().flat_map(|game| calls_like(name, game));
    NameError::Unknown {
        name: name.into(),
        near: calls.chain(near.iter().map(|&(_, name)| name.into())).take(3).collect(),
        known: names.into_iter().map(String::from).collect(),
    }
}

/// The selectors that plain words such as `cost 2` or `blue` may stand for.
fn calls_like(words: &str, game: CardGame) -> Vec<String> {
    let mut calls = match words.split_once(' ') {
        Some((function, argument)) => vec![format!("{function}({argument})")],
        None => vec![format!("makes({words})"), format!("color({words})")],
    };
    calls.retain(|call| Selector::parse(call).and_then(|it| it.ok()?.in_game(game)).is_some());
    calls
}

/// The plural and singular forms that a key may stand for.
fn other_numbers(key: &str) -> Vec<String> {
    let mut forms = vec![format!("{key}s")];
    forms.extend(key.strip_suffix('s').map(String::from));
    forms.extend(key.strip_suffix('y').map(|stem| format!("{stem}ies")));
    forms.extend(key.strip_suffix("ies").map(|stem| format!("{stem}y")));
    forms.extend(key.strip_suffix("ves").map(|stem| format!("{stem}f")));
    forms
}
