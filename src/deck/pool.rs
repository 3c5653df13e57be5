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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Card(usize),
    Tag(usize),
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
    pub(super) members: BTreeSet<(usize, usize)>,
}

#[derive(Default)]
pub(crate) struct Library {
    /// As the user gave it; empty for groups.
    pub(crate) name: Rc<str>,
    pub(crate) size: u64,
    counts: FxHashMap<usize, u64>,
    /// The cards outside it: which, how many and why.
    pub(crate) left_out: Vec<(usize, u64, Zone)>,
}

#[derive(Default)]
pub(crate) struct Pool {
    /// At least one.
    pub(crate) libraries: Vec<Library>,
    pub(super) cards: Vec<Card>,
    pub(super) tags: Vec<Tag>,
    pub(super) card_by_key: FxHashMap<String, usize>,
    pub(super) tag_by_key: FxHashMap<String, usize>,
}

impl Library {
    pub(crate) fn count(&self, card: usize) -> u64 {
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
                pool.tags[whole].members.insert((0, card));
                for name in &groups[whole].names {
                    let tag = pool.tag(name);
                    pool.tags[tag].members.insert((0, card));
                }
            }
        }
        pool
    }

    pub(crate) fn add_list(&mut self, name: &str, list: DeckList) {
        let mut library = Library { name: name.into(), ..Library::default() };
        let mut out_at: FxHashMap<(usize, Zone), usize> = FxHashMap::default();
        let (inside, outside): (Vec<_>, Vec<_>) =
            list.cards.into_iter().partition(|line| line.zone == Zone::Library);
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
                    self.tags[tag].members.insert((self.libraries.len(), card));
                }
            }
        }
        self.libraries.push(library);
    }

    /// The card of this name, which is added if it is new.
    pub(crate) fn card(&mut self, name: &str, zone: Zone) -> usize {
        let card = *self.card_by_key.entry(fold(name)).or_insert(self.cards.len());
        if card == self.cards.len() {
            self.cards.push(Card { name: name.into(), zone });
        } else if zone == Zone::Library {
            self.cards[card].zone = zone;
        }
        card
    }

    pub(super) fn tag(&mut self, name: &str) -> usize {
        let tag = *self.tag_by_key.entry(fold(name)).or_insert(self.tags.len());
        if tag == self.tags.len() {
            self.tags.push(Tag { name: name.into(), members: BTreeSet::new() });
        }
        tag
    }

    /// Gives a tag, in every list, to the cards of `target` there.
    pub(crate) fn extend_tag(&mut self, tag: usize, target: Target) {
        for list in 0..self.libraries.len() {
            let members = self.members(target, list);
            self.tags[tag].members.extend(members.into_iter().map(|card| (list, card)));
        }
    }

    pub(crate) fn named(&self, target: Target) -> Named {
        let label = match target {
            Target::Card(card) => &self.cards[card].name,
            Target::Tag(tag) => &self.tags[tag].name,
        };
        Named { target, label: label.clone() }
    }

    /// Ascending.
    pub(crate) fn members(&self, target: Target, list: usize) -> Vec<usize> {
        match target {
            Target::Card(card) => vec![card],
            Target::Tag(tag) => self.tags[tag]
                .members
                .range((list, 0)..(list + 1, 0))
                .map(|&(_, card)| card)
                .collect(),
        }
    }

    /// The cards of any library, then the tags that hold one of them.
    pub(crate) fn in_play(&self) -> Vec<Named> {
        let inside = |card: usize| self.cards[card].zone == Zone::Library;
        let cards = (0..self.cards.len()).filter(|&card| inside(card)).map(Target::Card);
        let used = |tag: &usize| self.tags[*tag].members.iter().any(|&(_, card)| inside(card));
        let tags = (0..self.tags.len()).filter(used).map(Target::Tag);
        cards.chain(tags).map(|target| self.named(target)).collect()
    }

    /// The names of the tags on each card, by list and card.
    pub(crate) fn tags_by_card(&self) -> FxHashMap<(usize, usize), Vec<&str>> {
        let mut by_card: FxHashMap<_, Vec<&str>> = FxHashMap::default();
        for tag in &self.tags {
            tag.members
                .iter()
                .for_each(|&member| by_card.entry(member).or_default().push(&tag.name));
        }
        by_card
    }

    /// Whether cards go by ids, as in a `.ydk` list.
    pub(crate) fn has_numeric_names(&self) -> bool {
        self.card_by_key.keys().any(|key| is_digits(key))
    }
}
