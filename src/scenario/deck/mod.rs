//! The deck of a scenario: from groups or from lists, with the inputs that change its counts.

pub(super) mod changes;
pub(super) mod legal;
pub(super) mod piles;
pub(super) mod swaps;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::inputs::{InputList, Inputs, Point, Values};
use super::request::{NamedList, Request, RowCards};
use crate::cards::{Selector, Treatment};
use crate::counts::Counts;
use crate::deck::{
    CardId, Group, Knowledge, ListId, NameError, Named, Pool, Target, Zone, define_tags,
    find_with_faces, parents,
};
use crate::exact::MAX_NUMBER;
use crate::fault::{Fault, Impossible, Limit, Result};
use crate::game::LIMITED;
use crate::inputs::Key;
use crate::note::Note;
use changes::{Change, Changed};
use swaps::Swaps;

const MAX_GROUPS: usize = 5000;
const POOL_SIZES: RangeInclusive<u64> = 21..=25;

/// The cards that a question can name, and what changes their counts from row to row.
pub(crate) struct Deck {
    pub(crate) pool: Pool,
    pub(crate) source: Source,
    pub(crate) adjustments: Vec<Adjustment>,
    pub(crate) swaps: Option<Swaps>,
    /// Whether a tag is defined by `makes()`, so that its cards depend on what can be fetched.
    pub(super) has_makes_tag: bool,
}

/// Whether the deck was given as lists or as groups.
pub(crate) enum Source {
    Lists,
    /// `parents` has, for each group, the group that it is part of. `--copies` is the last group.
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

/// The rule that an input's value is added to the count of some cards, or taken from it.
pub(crate) struct Adjustment {
    pub(crate) label: Arc<str>,
    /// The cards, in ascending order. There are several where a tag is taken out, and the question
    /// does not say which of them go.
    pub(crate) cards: Vec<CardId>,
    pub(crate) key: Key,
    pub(crate) adds: bool,
}

/// The library of a row, as far as its binding depends on it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct RowLibrary {
    pub(super) list: ListId,
    /// The lands of which the row has no copy, and which a fetch land therefore cannot find.
    pub(super) absent_lands: Vec<CardId>,
}

impl RowLibrary {
    /// The cards that a name stands for in this library, ascending.
    pub(super) fn members(&self, pool: &Pool, target: Target) -> Vec<CardId> {
        pool.members_without(target, self.list, &self.absent_lands)
    }

    /// Those of `cards` that are not absent, or all of them if every one is. The copies of a tag
    /// are to be found among these, so only their piles matter.
    pub(super) fn present_or_all(&self, cards: &[CardId]) -> Vec<CardId> {
        let present: Vec<CardId> =
            cards.iter().copied().filter(|card| !self.absent_lands.contains(card)).collect();
        if present.is_empty() { cards.to_vec() } else { present }
    }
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
        let treatments = asked.treatments.iter().map(|one| format!("{}={}", one.name, one.written));
        inputs.add_joined(Key::Treat, treatments);
        if !asked.among.is_empty() && !request.has(Key::Swaps) {
            return Err(Fault::AmongWithoutSwaps);
        }
        if !asked.lists.is_empty() {
            if !asked.groups.is_empty() {
                return Err(Fault::GroupsWithList);
            }
            if !inputs.has(Key::Deck) {
                inputs.add(Key::Deck, Values::Derived);
            }
            return Self::of_lists(request, inputs, notes);
        }
        if request.has(Key::Swaps) {
            return Err(Fault::SwapsWithoutList);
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

    pub(super) fn selects_by_makes(&self) -> bool {
        self.has_makes_tag || self.pool.selectors().any(|one| matches!(one, Selector::Makes(_)))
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
            let of_group = |group, adds| Adjustment {
                label: pool.whole_group(group).label,
                cards: vec![CardId::of_group(group)],
                key,
                adds,
            };
            adjustments.push(of_group(group, true));
            adjustments.extend(parents[group].map(|whole| of_group(whole, false)));
        }
        let source = Source::Groups { parents };
        Ok(Self { pool, source, adjustments, swaps: None, has_makes_tag: false })
    }

    fn of_lists(request: &Request, inputs: &mut InputList, notes: &mut Vec<Note>) -> Result<Self> {
        let asked = &request.deck;
        let mut deck = Self {
            pool: new_pool(request),
            source: Source::Lists,
            adjustments: vec![],
            swaps: None,
            has_makes_tag: false,
        };
        for named in &asked.lists {
            deck.pool.add_list(&named.name, &named.list);
        }
        // Passcodes get their names, but a question that has only passcodes can do without.
        if deck.pool.has_numeric_names()
            && let Err(error) = deck.pool.learn()
        {
            notes.push(Note::TableUnusable(error));
        }
        inputs.add_choice(Key::List, asked.lists.iter().map(|named| named.name.clone()).collect());
        inputs.add_joined(Key::Among, &asked.among);
        let [with, without] =
            [&asked.with, &asked.without].map(|all| changes::counted(&deck.pool, all));
        for named in &asked.lists {
            let total =
                |all: &[Change]| all.iter().map(|change| change.counts.least()).sum::<u64>();
            let changed =
                (named.list.library_size() + total(&with)).saturating_sub(total(&without));
            note_size(request, named, changed, notes);
        }
        let mut adjust = |deck: &mut Self, key: Key, (label, cards): Changed, change: &Change| {
            inputs.add_named(key, &change.name, change.counts.clone());
            if !cards.is_empty() {
                deck.adjustments.push(Adjustment {
                    label,
                    cards,
                    key,
                    adds: matches!(key, Key::With(_)),
                });
            }
        };

        // New cards come first, so that tags can name them.
        let is_own_tag = |name: &str| asked.tags.iter().any(|tag| tag.defines(name));
        let (of_tags, of_cards): (Vec<_>, Vec<_>) =
            with.iter().enumerate().partition(|(_, change)| is_own_tag(&change.name));
        for (index, change) in of_cards {
            let card = changes::to_put_in(&mut deck.pool, Key::With(index), &change.name, notes)?;
            adjust(&mut deck, Key::With(index), card, change);
        }
        swaps::admit_candidates(request, &mut deck.pool, notes)?;
        // Tags may be defined by facts, so `--treat` comes first, except where it names a tag.
        let (of_own_tags, others): (Vec<_>, Vec<_>) =
            asked.treatments.iter().partition(|treatment| is_own_tag(&treatment.name));
        treat(&mut deck.pool, others.into_iter())?;
        define_tags(&mut deck.pool, &asked.tags).map_err(Fault::Tag)?;
        // The pool forgets its selectors when a card is put in or treated, so this is noted now.
        deck.has_makes_tag = deck.selects_by_makes();
        for (index, change) in of_tags {
            let card = changes::to_put_in(&mut deck.pool, Key::With(index), &change.name, notes)?;
            adjust(&mut deck, Key::With(index), card, change);
        }
        treat(&mut deck.pool, of_own_tags.into_iter())?;
        for (index, change) in without.iter().enumerate() {
            let card = changes::to_take_out(&mut deck.pool, &change.name, &request.goal.cards)?;
            adjust(&mut deck, Key::Without(index), card, change);
        }
        if request.has(Key::Copies) && matches!(request.goal.cards, RowCards::None) {
            // The card that stands for `--copies` is made now, so that conditions can name it.
            deck.source.copies(&mut deck.pool);
        }
        if matches!(request.goal.cards, RowCards::All) {
            // A list can be looked at without its table.
            notes.extend(deck.pool.learn().err().map(Note::TableUnusable));
            deck.pool.tag_ink_and_costs();
        }
        if matches!(request.goal.cards, RowCards::Spells(_)) && request.holding.is_empty() {
            swaps::offer_lands(request, &mut deck.pool)?;
        }
        Ok(deck)
    }

    /// The copies of some cards, which must be ascending, in a point's library.
    pub(super) fn count(&self, cards: &[CardId], inputs: &Inputs, point: &Point) -> u64 {
        let (held, taken) = self.held_and_taken(cards, inputs, point);
        held.saturating_sub(taken)
    }

    /// How many copies of some cards are listed or put in at a point, and how many are taken out.
    fn held_and_taken(&self, cards: &[CardId], inputs: &Inputs, point: &Point) -> (u64, u64) {
        let library = self.pool.library(ListId(inputs.value(Key::List, point) as usize));
        let listed: u64 = cards.iter().map(|&card| library.count(card)).sum();
        let is_within = |change: &&Adjustment| {
            change.cards.iter().all(|card| cards.binary_search(card).is_ok())
        };
        let (added, taken) = added_and_taken(
            self.adjustments.iter().filter(is_within),
            |card| cards.binary_search(&card).is_ok(),
            inputs,
            point,
        );
        (listed + added, taken)
    }

    /// A size that no row's deck exceeds.
    pub(crate) fn largest(&self, inputs: &Inputs) -> u64 {
        if let Some(deck) = inputs.counts(Key::Deck) {
            return deck.most();
        }
        let added = self.adjustments.iter().filter(|change| change.adds);
        let added: u64 =
            added.filter_map(|change| inputs.counts(change.key)).map(Counts::most).sum();
        self.pool.libraries().map(|library| library.size).max().unwrap_or(0) + added
    }

    /// The size of a point's deck. A point that takes out more of a card than there is, is refused.
    pub(super) fn size(&self, inputs: &Inputs, point: &Point) -> Result<DeckSize> {
        let library = self.pool.library(ListId(inputs.value(Key::List, point) as usize));
        for change in self.adjustments.iter().filter(|change| !change.adds) {
            let (held, taken) = self.held_and_taken(&change.cards, inputs, point);
            let name = || change.label.to_string();
            if taken > held && self.is_listed() {
                let list = library.name.to_string();
                return Err(Impossible::TakesOutTooMany { card: name(), list, taken, held }.into());
            } else if taken > held {
                return Err(Impossible::PartsOverWhole {
                    group: name(),
                    parts: taken,
                    whole: held,
                }
                .into());
            }
        }
        let (added, taken) = added_and_taken(self.adjustments.iter(), |_| true, inputs, point);
        let held = library.size + added;
        let described =
            held.checked_sub(taken).ok_or(Impossible::TagsTakeOutTooMany { taken, held })?;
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

/// Notes a list that seems to be of the wrong size. `changed` is its size after `--with` and
/// `--without`.
fn note_size(
    request: &Request,
    NamedList { name, list }: &NamedList,
    changed: u64,
    notes: &mut Vec<Note>,
) {
    let size = list.library_size();
    let commanders = list.commander_zone().map_or(0, |zone| list.size_of(zone));
    // The sizes of a sweep are judged row by row.
    let mut changes = request.deck.with.iter().chain(&request.deck.without);
    let is_one_plan = request.searched.is_none()
        && changes.all(|change| change.counts.as_ref().is_none_or(|counts| !counts.is_swept()));
    if let Some(game) = request.game
        && !request.has(Key::Deck)
        && !request.has(Key::Lands)
        && !is_draft_pool(request, changed)
        && !game.allows(changed, commanders)
    {
        if !game.allows(size, commanders) {
            notes.push(Note::NotTheGamesSize { list: name.clone(), size, game });
        } else if is_one_plan {
            notes.push(Note::SizeAfterChanges { list: name.clone(), size: changed, game });
        }
    }
    if list.may_hide_commander() && request.deck.without.is_empty() {
        notes.push(Note::UnmarkedCommander { list: name.clone(), size });
    }
}

/// Whether a mana report's list of this size is the spells of a Limited deck, which lack their lands.
pub(super) fn is_draft_pool(request: &Request, size: u64) -> bool {
    matches!(request.goal.cards, RowCards::Spells(_))
        && request.game.is_some_and(|game| game.is(&LIMITED))
        && POOL_SIZES.contains(&size)
        && !request.has(Key::Swaps)
}

fn new_pool(request: &Request) -> Pool {
    let has_treatments = !request.deck.treatments.is_empty();
    Pool::new(Knowledge::new(request.deck.tables.clone(), request.game, has_treatments))
}

fn treat<'a>(pool: &mut Pool, treatments: impl Iterator<Item = &'a Treatment>) -> Result<()> {
    for treatment in treatments {
        let target = find_with_faces(pool, &treatment.name).map_err(|problem| match problem {
            NameError::Table(error) => Fault::Table(error),
            problem => Fault::Name { flag: Key::Treat, problem },
        })?;
        pool.treat(target, treatment);
    }
    Ok(())
}

/// How many cards are put in at a point, and how many are taken out, by `changes` and by the
/// point's build. Of the build, only the cards that pass `is_counted` count.
pub(super) fn added_and_taken<'a>(
    changes: impl Iterator<Item = &'a Adjustment>,
    is_counted: impl Fn(CardId) -> bool,
    inputs: &Inputs,
    point: &Point,
) -> (u64, u64) {
    let (mut added, mut taken) =
        point.build.as_ref().map_or((0, 0), |build| build.added_and_taken(is_counted));
    for change in changes {
        let total = if change.adds { &mut added } else { &mut taken };
        *total += inputs.value(change.key, point);
    }
    (added, taken)
}
