//! The deck of a scenario: from groups or from lists, with the inputs that change its counts.

use super::inputs::{InputList, Inputs, Point, Values};
use super::request::{CardChange, Cards, NamedList, Request};
use crate::cards::Treatment;
use crate::counts::Counts;
use crate::deck::{
    CardId, Group, Knowledge, ListId, NameError, Named, Pool, Scope, Target, Zone, card_with_face,
    define_tags, find, parents,
};
use crate::exact::MAX_NUMBER;
use crate::fault::{Fault, Impossible, Limit, Result};
use crate::fold::fold;
use crate::inputs::Key;
use crate::note::Note;

const MAX_GROUPS: usize = 5000;

pub(crate) struct Deck {
    pub(crate) pool: Pool,
    pub(crate) source: Source,
    pub(crate) adjustments: Vec<Adjustment>,
}

pub(crate) enum Source {
    Lists,
    /// For each group, the group that it is part of. `--copies` is the last.
    Groups {
        parents: Vec<Option<usize>>,
    },
}

impl Source {
    /// The cards of `--copies`, where no `--card` names them.
    pub(super) fn copies(&self, pool: &mut Pool) -> Named {
        match self {
            Self::Groups { parents } => pool.whole_group(parents.len() - 1),
            Self::Lists => {
                let card = pool.card(&Key::Copies.column(), Zone::Library);
                pool.named(Target::Card(card))
            }
        }
    }
}

/// An input's value is added to a card's count, or taken from it.
pub(crate) struct Adjustment {
    pub(crate) card: CardId,
    pub(crate) key: Key,
    pub(crate) adds: bool,
}

/// The cards in the deck, and how many of them the list or the groups describe.
pub(super) struct DeckSize {
    pub(super) cards: u64,
    pub(super) described: u64,
}

impl Deck {
    pub(super) fn new(
        request: &Request,
        inputs: &mut InputList,
        notes: &mut Vec<Note>,
    ) -> Result<Self> {
        let asked = &request.deck;
        if !asked.lists.is_empty() {
            if !asked.groups.is_empty() {
                return Err(Fault::GroupsWithList);
            }
            if !inputs.has(Key::Deck) {
                inputs.add(Key::Deck, Values::Derived);
            }
            return Self::of_lists(request, inputs, notes);
        }
        if !(asked.tags.is_empty() && asked.with.is_empty() && asked.without.is_empty()) {
            return Err(Fault::ChangesWithoutList);
        }
        if asked.groups.is_empty() && !request.goal.cards.names().is_empty() {
            return Err(Fault::CardWithoutList);
        }
        if !inputs.has(Key::Deck) {
            let game = request.game.ok_or(Fault::NoDeck)?;
            inputs.add(Key::Deck, Values::Counts(Counts::one(game.deck)));
        }
        Self::of_groups(request, inputs)
    }

    pub(crate) fn is_listed(&self) -> bool {
        matches!(self.source, Source::Lists)
    }

    fn of_groups(request: &Request, inputs: &mut InputList) -> Result<Self> {
        let mut groups = request.deck.named_groups();
        if groups.len() > MAX_GROUPS {
            return Err(Limit::Groups { groups: groups.len(), most: MAX_GROUPS }.into());
        }
        let mut keys = vec![];
        for (index, group) in groups.iter().enumerate() {
            let counts = group.counts.clone();
            let counts = counts.ok_or_else(|| Fault::GroupWithoutCount(group.label()))?;
            inputs.add_named(Key::Group(index), &group.label(), counts);
            keys.push(Key::Group(index));
        }
        if request.has(Key::Copies) {
            groups.push(Group { names: vec![Key::Copies.column()], ..Group::default() });
            keys.push(Key::Copies);
        }
        let parents = parents(&groups).map_err(Fault::Parent)?;
        let mut pool = new_pool(request);
        pool.add_groups(&groups, &parents);
        treat(&mut pool, request.deck.treatments.iter())?;
        let mut adjustments = vec![];
        for (group, &key) in keys.iter().enumerate() {
            adjustments.push(Adjustment { card: CardId::of_group(group), key, adds: true });
            if let Some(whole) = parents[group] {
                adjustments.push(Adjustment { card: CardId::of_group(whole), key, adds: false });
            }
        }
        Ok(Self { pool, source: Source::Groups { parents }, adjustments })
    }

    fn of_lists(request: &Request, inputs: &mut InputList, notes: &mut Vec<Note>) -> Result<Self> {
        let asked = &request.deck;
        let mut deck = Self { pool: new_pool(request), source: Source::Lists, adjustments: vec![] };
        for named in &asked.lists {
            note_doubts(request, named, notes);
            deck.pool.add_list(&named.name, &named.list);
        }
        // Passcodes get their names, but a question that has only passcodes can do without.
        if deck.pool.has_numeric_names()
            && let Err(error) = deck.pool.learn()
        {
            notes.push(Note::TableUnusable(error));
        }
        inputs.add_choice(Key::List, asked.lists.iter().map(|named| named.name.clone()).collect());
        let mut adjust = |deck: &mut Self, key: Key, card: CardId, change: &CardChange| {
            inputs.add_named(key, &change.name, change.counts.clone().unwrap_or(Counts::one(1)));
            deck.adjustments.push(Adjustment { card, key, adds: matches!(key, Key::With(_)) });
        };

        // New cards come first, so that tags can name them.
        let is_own_tag = |name: &str| asked.tags.iter().any(|tag| tag.defines(name));
        let (of_tags, of_cards): (Vec<_>, Vec<_>) =
            asked.with.iter().enumerate().partition(|(_, change)| is_own_tag(&change.name));
        for (index, change) in of_cards {
            let card = card_to_put_in(&mut deck.pool, &change.name, notes)?;
            adjust(&mut deck, Key::With(index), card, change);
        }
        // Tags may be defined by facts, so those come first, unless they are stated of a tag.
        let (of_own_tags, others): (Vec<_>, Vec<_>) =
            asked.treatments.iter().partition(|treatment| is_own_tag(&treatment.name));
        treat(&mut deck.pool, others.into_iter())?;
        define_tags(&mut deck.pool, &asked.tags).map_err(Fault::Tag)?;
        for (index, change) in of_tags {
            let card = card_to_put_in(&mut deck.pool, &change.name, notes)?;
            adjust(&mut deck, Key::With(index), card, change);
        }
        treat(&mut deck.pool, of_own_tags.into_iter())?;
        for (index, change) in asked.without.iter().enumerate() {
            let card = card_to_take_out(&mut deck.pool, &change.name)?;
            adjust(&mut deck, Key::Without(index), card, change);
        }
        if request.has(Key::Copies) && matches!(request.goal.cards, Cards::None) {
            // It is made now, so that conditions can name it.
            deck.source.copies(&mut deck.pool);
        }
        Ok(deck)
    }

    /// The copies of a card in a point's library.
    pub(super) fn count(&self, card: CardId, inputs: &Inputs, point: &Point) -> u64 {
        let library = self.pool.library(ListId(inputs.value(Key::List, point) as usize));
        let total = |adds: bool| self.adjusted(adds, Some(card), inputs, point);
        (library.count(card) + total(true)).saturating_sub(total(false))
    }

    /// What a point puts in or takes out, of one card or of all.
    fn adjusted(&self, adds: bool, card: Option<CardId>, inputs: &Inputs, point: &Point) -> u64 {
        let changes = self.adjustments.iter().filter(|change| change.adds == adds);
        let changes = changes.filter(|change| card.is_none_or(|card| card == change.card));
        changes.map(|change| inputs.value(change.key, point)).sum()
    }

    /// No row has a larger deck.
    pub(crate) fn largest(&self, inputs: &Inputs) -> u64 {
        if let Some(deck) = inputs.counts(Key::Deck) {
            return deck.most();
        }
        let added = self.adjustments.iter().filter(|change| change.adds);
        let added: u64 =
            added.filter_map(|change| inputs.counts(change.key)).map(Counts::most).sum();
        self.pool.libraries().map(|library| library.size).max().unwrap_or(0) + added
    }

    /// Refuses a point that takes out more of a card than there is.
    pub(super) fn size(&self, inputs: &Inputs, point: &Point) -> Result<DeckSize> {
        let library = self.pool.library(ListId(inputs.value(Key::List, point) as usize));
        let total = |adds: bool, card: Option<CardId>| self.adjusted(adds, card, inputs, point);
        for change in self.adjustments.iter().filter(|change| !change.adds) {
            let held = library.count(change.card) + total(true, Some(change.card));
            let taken = total(false, Some(change.card));
            if taken > held && self.is_listed() {
                let card = self.pool.named(Target::Card(change.card)).label.to_string();
                let list = library.name.to_string();
                return Err(Impossible::TakesOutTooMany { card, list, taken, held }.into());
            } else if taken > held {
                let group = self.pool.whole_group(change.card.group()).label.to_string();
                return Err(Impossible::PartsOverWhole { group, parts: taken, whole: held }.into());
            }
        }
        let described = library.size + total(true, None) - total(false, None);
        let cards = inputs.get(Key::Deck, point).unwrap_or(described);
        if self.is_listed() && cards < described {
            let list = library.name.to_string();
            return Err(Impossible::DeckUnderList { deck: cards, listed: described, list }.into());
        }
        if cards > MAX_NUMBER {
            return Err(Impossible::DeckTooLarge(cards).into());
        }
        Ok(DeckSize { cards, described })
    }
}

fn note_doubts(request: &Request, NamedList { name, list }: &NamedList, notes: &mut Vec<Note>) {
    let (asked, size) = (&request.deck, list.library_size());
    let total = |changes: &[CardChange]| -> u64 {
        changes.iter().map(|change| change.counts.as_ref().map_or(1, Counts::least)).sum()
    };
    let changed = (size + total(&asked.with)).saturating_sub(total(&asked.without));
    if let Some(game) = request.game
        && !request.has(Key::Deck)
        && ![size, changed].contains(&game.deck)
    {
        notes.push(Note::NotTheGamesSize { list: name.clone(), size, game });
    }
    if list.may_hide_commander() && asked.without.is_empty() {
        notes.push(Note::UnmarkedCommander { list: name.clone(), size });
    }
}

fn new_pool(request: &Request) -> Pool {
    let mut pool = Pool::new(Knowledge::new(request.deck.tables.clone(), request.game));
    if !request.deck.treatments.is_empty() {
        pool.expect_treatments();
    }
    pool
}

fn treat<'a>(pool: &mut Pool, treatments: impl Iterator<Item = &'a Treatment>) -> Result<()> {
    for treatment in treatments {
        pool.learn()?;
        let target = match card_with_face(pool, &treatment.name) {
            Some(card) => Ok(Target::Card(card)),
            None => find(pool, &treatment.name, Scope::Anywhere),
        };
        pool.treat(
            target.map_err(|problem| Fault::Name { flag: Key::Treat, problem })?,
            treatment,
        )?;
    }
    Ok(())
}

fn card_to_put_in(pool: &mut Pool, name: &str, notes: &mut Vec<Note>) -> Result<CardId> {
    let card = match (find(pool, name, Scope::Anywhere), pool.whole_card(name)) {
        (Ok(_), Some(card)) => card,
        (Ok(Target::Tag(tag)), _) if pool.is_own_tag(tag) => {
            notes.push(Note::WithTag(name.into()));
            pool.new_card_of(tag)
        }
        (Ok(target), _) => {
            let label = pool.named(target).label;
            let mut cards = pool.members_anywhere(target).into_iter();
            let card = cards.find(|&card| *pool.label(card) == label);
            if fold(&label) != fold(name) && card.is_some() {
                notes.push(Note::WithTakenFor { name: name.into(), card: label });
            }
            card.ok_or_else(|| Fault::WithType(name.into()))?
        }
        (Err(NameError::Unknown { near, .. }), _) => {
            notes.push(Note::WithNewCard { name: name.into(), near });
            pool.card(name, Zone::Library)
        }
        (Err(NameError::NoFacts { .. }), _) => return Err(Fault::WithType(name.into())),
        (Err(problem), _) => return Err(Fault::Name { flag: Key::With(0), problem }),
    };
    Ok(pool.put_in(card))
}

fn card_to_take_out(pool: &mut Pool, name: &str) -> Result<CardId> {
    let found = find(pool, name, Scope::Library);
    let target = found.map_err(|problem| Fault::Name { flag: Key::Without(0), problem })?;
    let target = pool.whole_card(name).map_or(target, Target::Card);
    match pool.members_anywhere(target)[..] {
        [card] => Ok(card),
        ref cards => {
            let cards = cards.iter().map(|&card| pool.named(Target::Card(card)).label.to_string());
            Err(Fault::WithoutTag { tag: name.into(), cards: cards.collect() })
        }
    }
}
