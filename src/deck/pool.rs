//! Every card that a question can name, numbered once across all its lists.
//!
//! Groups fit the same model: each pile is a card without a name, and its names are tags.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::fold::fold;
use super::groups::Group;
use super::list::{DeckList, Zone};
use crate::counts::is_digits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CardId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TagId(pub(super) usize);

/// A list's position on the command line. Groups are list 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ListId(pub(crate) usize);

impl CardId {
    /// A group's cards, without those of its parts.
    pub(crate) fn of_group(group: usize) -> Self {
        Self(group)
    }

    pub(crate) fn group(self) -> usize {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Card(CardId),
    Tag(TagId),
}

/// A resolved name, spelled as the deck spells it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Named {
    pub(crate) target: Target,
    pub(crate) label: Rc<str>,
}

impl AsRef<str> for Named {
    fn as_ref(&self) -> &str {
        &self.label
    }
}

pub(super) struct Card {
    pub(super) name: Rc<str>,
    /// Where it was first seen, unless some library has it.
    pub(super) zone: Zone,
}

pub(super) struct Tag {
    pub(super) name: Rc<str>,
    /// Pairs of a list and a card: the lists may tag one card differently.
    pub(super) members: BTreeSet<(ListId, CardId)>,
}

#[derive(Default)]
pub(crate) struct Library {
    /// As the user gave it; empty for groups.
    pub(crate) name: Rc<str>,
    pub(crate) size: u64,
    counts: FxHashMap<CardId, u64>,
    /// The cards outside it: which, how many and why.
    pub(crate) left_out: Vec<(CardId, u64, Zone)>,
}

#[derive(Default)]
pub(crate) struct Pool {
    /// At least one.
    pub(super) libraries: Vec<Library>,
    pub(super) cards: Vec<Card>,
    pub(super) tags: Vec<Tag>,
    pub(super) card_by_key: FxHashMap<String, CardId>,
    pub(super) tag_by_key: FxHashMap<String, TagId>,
}

impl Library {
    pub(crate) fn count(&self, card: CardId) -> u64 {
        self.counts.get(&card).copied().unwrap_or(0)
    }
}

impl Pool {
    /// Card i is group i without its parts. Tag i, which no name finds, is that group with them.
    pub(crate) fn of_groups(groups: &[Group], parents: &[Option<usize>]) -> Self {
        let mut pool = Self { libraries: vec![Library::default()], ..Self::default() };
        let mut twins: FxHashMap<&[String], Vec<usize>> = FxHashMap::default();
        (0..groups.len())
            .for_each(|index| twins.entry(&groups[index].names).or_default().push(index));
        let wholes: BTreeSet<usize> = parents.iter().flatten().copied().collect();
        for (index, group) in groups.iter().enumerate() {
            let name = match &twins[&group.names[..]][..] {
                [_] => group.label(),
                twins => {
                    format!("{} #{}", group.label(), twins.partition_point(|&twin| twin <= index))
                }
            };
            let own = if wholes.contains(&index) { format!("other {name}") } else { name.clone() };
            pool.cards.push(Card { name: own.into(), zone: Zone::Library });
            pool.tags.push(Tag { name: name.into(), members: BTreeSet::new() });
        }
        for card in 0..groups.len() {
            for whole in std::iter::successors(Some(card), |&part| parents[part]) {
                pool.tags[whole].members.insert((ListId(0), CardId(card)));
                for name in &groups[whole].names {
                    let tag = pool.tag(name);
                    pool.tags[tag.0].members.insert((ListId(0), CardId(card)));
                }
            }
        }
        pool
    }

    pub(crate) fn add_list(&mut self, name: &str, list: &DeckList) {
        let mut library = Library { name: name.into(), ..Library::default() };
        let mut out_at: FxHashMap<(CardId, Zone), usize> = FxHashMap::default();
        let (inside, outside): (Vec<_>, Vec<_>) =
            list.cards.iter().partition(|line| line.zone == Zone::Library);
        for line in inside.into_iter().chain(outside) {
            let card = self.card(&line.name, line.zone);
            if line.zone == Zone::Library {
                *library.counts.entry(card).or_default() += line.count;
                library.size += line.count;
            } else {
                let at = *out_at.entry((card, line.zone)).or_insert(library.left_out.len());
                if at == library.left_out.len() {
                    library.left_out.push((card, 0, line.zone));
                }
                library.left_out[at].1 += line.count;
            }
            // A sideboard line's tags serve `--with`, but say nothing of the library's copies.
            if line.zone == Zone::Library || !library.counts.contains_key(&card) {
                for tag in &line.tags {
                    let tag = self.tag(tag);
                    self.tags[tag.0].members.insert((ListId(self.libraries.len()), card));
                }
            }
        }
        self.libraries.push(library);
    }

    pub(crate) fn library(&self, list: ListId) -> &Library {
        &self.libraries[list.0]
    }

    pub(crate) fn libraries(&self) -> std::slice::Iter<'_, Library> {
        self.libraries.iter()
    }

    fn lists(&self) -> impl Iterator<Item = ListId> + use<> {
        (0..self.libraries.len()).map(ListId)
    }

    /// A group with its parts.
    pub(crate) fn whole_group(&self, group: usize) -> Named {
        self.named(Target::Tag(TagId(group)))
    }

    /// The card of this name, which is added if it is new.
    pub(crate) fn card(&mut self, name: &str, zone: Zone) -> CardId {
        let card = *self.card_by_key.entry(fold(name)).or_insert(CardId(self.cards.len()));
        if card.0 == self.cards.len() {
            self.cards.push(Card { name: name.into(), zone });
        } else if zone == Zone::Library {
            self.cards[card.0].zone = zone;
        }
        card
    }

    /// A card that is known only by its tag.
    pub(crate) fn new_card_of(&mut self, tag: TagId) -> CardId {
        let card = self.card(&format!("new {}", self.tags[tag.0].name), Zone::Library);
        self.extend_tag(tag, Target::Card(card));
        card
    }

    pub(super) fn tag(&mut self, name: &str) -> TagId {
        let tag = *self.tag_by_key.entry(fold(name)).or_insert(TagId(self.tags.len()));
        if tag.0 == self.tags.len() {
            self.tags.push(Tag { name: name.into(), members: BTreeSet::new() });
        }
        tag
    }

    /// Gives a tag, in every list, to the cards of `target` there.
    pub(super) fn extend_tag(&mut self, tag: TagId, target: Target) {
        for list in self.lists() {
            let members = self.members(target, list);
            self.tags[tag.0].members.extend(members.into_iter().map(|card| (list, card)));
        }
    }

    pub(crate) fn named(&self, target: Target) -> Named {
        let label = match target {
            Target::Card(card) => &self.cards[card.0].name,
            Target::Tag(tag) => &self.tags[tag.0].name,
        };
        Named { target, label: label.clone() }
    }

    /// Ascending.
    pub(crate) fn members(&self, target: Target, list: ListId) -> Vec<CardId> {
        match target {
            Target::Card(card) => vec![card],
            Target::Tag(tag) => {
                let in_list = (list, CardId(0))..=(list, CardId(usize::MAX));
                self.tags[tag.0].members.range(in_list).map(|&(_, card)| card).collect()
            }
        }
    }

    /// The members in any list, ascending.
    pub(crate) fn members_anywhere(&self, target: Target) -> Vec<CardId> {
        let cards: BTreeSet<_> = self.lists().flat_map(|list| self.members(target, list)).collect();
        cards.into_iter().collect()
    }

    /// The cards of any library, then the tags that hold one of them.
    pub(crate) fn in_play(&self) -> Vec<Named> {
        let inside = |card: CardId| self.cards[card.0].zone == Zone::Library;
        let cards = (0..self.cards.len()).map(CardId).filter(|&card| inside(card));
        let used = |tag: &TagId| self.tags[tag.0].members.iter().any(|&(_, card)| inside(card));
        let tags = (0..self.tags.len()).map(TagId).filter(used).map(Target::Tag);
        cards.map(Target::Card).chain(tags).map(|target| self.named(target)).collect()
    }

    /// The names of the tags on each card.
    pub(crate) fn tags_by_card(&self) -> FxHashMap<(ListId, CardId), Vec<&str>> {
        let mut by_card: FxHashMap<_, Vec<&str>> = FxHashMap::default();
        for tag in &self.tags {
            for &member in &tag.members {
                by_card.entry(member).or_default().push(&tag.name);
            }
        }
        by_card
    }

    /// Whether cards go by ids, as in a `.ydk` list.
    pub(crate) fn has_numeric_names(&self) -> bool {
        self.card_by_key.keys().any(|key| is_digits(key))
    }
}
