//! Every card that a question can name, numbered once across all its lists.
//!
//! Groups fit the same model: each pile is a card without a name, and its names are tags. So do
//! cards picked by their facts, which get a tag that no list shows.

mod facts;
mod versions;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::doubt::NameDoubt;
use super::groups::Group;
use super::ids::{CardId, ListId, TagId};
use super::knowledge::Knowledge;
use super::list::{DeckList, Zone};
use super::namesakes::in_words;
use crate::cards::{Colors, Selector};
use crate::counts::is_digits;
use crate::fold::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Target {
    Card(CardId),
    Tag(TagId),
}

/// A resolved name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Named {
    pub(crate) target: Target,
    /// As people know it. That is the list's own spelling, unless the list has a passcode.
    pub(crate) label: Arc<str>,
}

impl AsRef<str> for Named {
    fn as_ref(&self) -> &str {
        &self.label
    }
}

#[derive(Default)]
pub(super) struct PoolCard {
    name: Arc<str>,
    /// The card's real name, where the list has only its passcode.
    title: Option<Arc<str>>,
    /// The library, if any list has the card there, or else the zone where it was first seen.
    pub(super) zone: Zone,
    /// The printings and the cost that its lines state, if any.
    printings: Vec<String>,
    cost: Option<u8>,
}

#[derive(Default)]
pub(super) struct Tag {
    pub(super) name: Arc<str>,
    /// Pairs of a list and a card: the lists may tag one card differently.
    pub(super) members: BTreeSet<(ListId, CardId)>,
    /// It also holds the lands that make any of this mana, which each library decides for itself.
    makes: Colors,
    /// Whether it also holds the deck's unnamed cards, as `any` does in the step of an effect.
    has_unnamed: bool,
    /// The tags whose definitions include this one.
    pub(super) takers: Vec<TagId>,
}

#[derive(Default)]
pub(crate) struct Library {
    /// The list's name as the user gave it. A library of groups has an empty name.
    pub(crate) name: Arc<str>,
    pub(crate) size: u64,
    counts: FxHashMap<CardId, u64>,
    /// The cards outside this library, each with its copies and its zone.
    pub(crate) left_out: Vec<(CardId, u64, Zone)>,
    commander_zone: Option<Zone>,
}

#[derive(Default)]
pub(crate) struct Pool {
    /// The library of each list. There is always at least one.
    libraries: Vec<Library>,
    pub(super) cards: Vec<PoolCard>,
    pub(super) tags: Vec<Tag>,
    card_by_key: FxHashMap<String, CardId>,
    /// For each name whose printings are different cards, the tag of them all, and those cards.
    versions: Vec<(TagId, Vec<CardId>)>,
    pub(super) tag_by_key: FxHashMap<String, TagId>,
    /// The cards that every library may get more of.
    put_in: BTreeSet<CardId>,
    /// Those of them that no list has and nobody named. They are only there to be tried.
    offered: BTreeSet<CardId>,
    /// The cards that are known only by a tag, and may be several.
    of_tags: BTreeSet<CardId>,
    selections: Vec<(Selector, TagId)>,
    pub(crate) knowledge: Knowledge,
    /// The doubts about the names that have been looked up so far.
    pub(crate) doubts: Vec<NameDoubt>,
}

impl PoolCard {
    pub(super) fn label(&self) -> &Arc<str> {
        self.title.as_ref().unwrap_or(&self.name)
    }
}

impl Library {
    pub(crate) fn count(&self, card: CardId) -> u64 {
        self.counts.get(&card).copied().unwrap_or(0)
    }

    /// The cards of the sideboard that are no commanders, each with its copies.
    pub(crate) fn sideboard(&self) -> impl Iterator<Item = (CardId, u64)> {
        let cards = self.left_out.iter().filter(|(.., zone)| *zone == Zone::Sideboard);
        cards
            .filter(|_| self.commander_zone != Some(Zone::Sideboard))
            .map(|&(card, copies, _)| (card, copies))
    }

    pub(crate) fn commanders(&self) -> impl Iterator<Item = (CardId, u64)> {
        let commanders =
            self.left_out.iter().filter(|(.., zone)| Some(*zone) == self.commander_zone);
        commanders.map(|&(card, copies, _)| (card, copies))
    }
}

impl Pool {
    pub(crate) fn new(knowledge: Knowledge) -> Self {
        Self { knowledge, ..Self::default() }
    }

    /// Card i is group i without its parts. Tag i, which no name finds, is that group with them.
    pub(crate) fn add_groups(&mut self, groups: &[Group], parents: &[Option<usize>]) {
        self.libraries.push(Library::default());
        let mut twins: FxHashMap<&[String], Vec<usize>> = FxHashMap::default();
        for (index, group) in groups.iter().enumerate() {
            twins.entry(&group.names).or_default().push(index);
        }
        let wholes: BTreeSet<usize> = parents.iter().flatten().copied().collect();
        for (index, group) in groups.iter().enumerate() {
            let name = match &twins[&group.names[..]][..] {
                [_] => group.label(),
                twins => {
                    format!("{} #{}", group.label(), twins.partition_point(|&twin| twin <= index))
                }
            };
            let own = if wholes.contains(&index) { format!("other {name}") } else { name.clone() };
            self.cards.push(PoolCard { name: own.into(), ..PoolCard::default() });
            self.tags.push(Tag { name: name.into(), ..Tag::default() });
            self.put_in.insert(CardId(index));
        }
        for card in 0..groups.len() {
            for whole in std::iter::successors(Some(card), |&part| parents[part]) {
                self.tags[whole].members.insert((ListId(0), CardId(card)));
                for name in &groups[whole].names {
                    let tag = self.tag(name);
                    self.tags[tag.0].members.insert((ListId(0), CardId(card)));
                }
            }
        }
    }

    pub(crate) fn add_list(&mut self, name: &str, list: &DeckList) {
        let mut library = Library {
            name: name.into(),
            commander_zone: list.commander_zone(),
            ..Library::default()
        };
        let mut out_at: FxHashMap<(CardId, Zone), usize> = FxHashMap::default();
        let (inside, outside): (Vec<_>, Vec<_>) =
            list.cards.iter().partition(|line| line.zone == Zone::Library);
        for line in inside.into_iter().chain(outside) {
            let card = self.card_of_line(line);
            let own = &mut self.cards[card.0];
            own.printings.extend(line.printing.clone());
            own.cost = own.cost.or(line.cost);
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
        for (tag, cards) in self.versions.clone() {
            cards.into_iter().for_each(|card| self.extend_tag(tag, Target::Card(card)));
        }
        self.join_namesakes();
    }

    /// A name that is both a tag and a card means both: players tag a searcher with its target.
    pub(super) fn join_namesakes(&mut self) {
        let both = self
            .tag_by_key
            .iter()
            .filter_map(|(key, &tag)| Some((tag, *self.card_by_key.get(key)?)));
        for (tag, card) in both.collect::<Vec<_>>() {
            self.extend_tag(tag, Target::Card(card));
        }
    }

    pub(crate) fn has_whole_name(&self, name: &str) -> bool {
        self.whole_card(name).is_some() || self.tag_by_key.contains_key(&fold(name))
    }

    /// Whether some library has this card or may get it.
    pub(crate) fn is_in_library(&self, card: CardId) -> bool {
        self.cards[card.0].zone == Zone::Library
    }

    /// Whether one list's library has this card or may get it.
    pub(crate) fn may_hold(&self, list: ListId, card: CardId) -> bool {
        self.library(list).count(card) > 0
            || self.put_in.contains(&card)
            || self.of_tags.contains(&card)
    }

    /// Whether the target's cards were picked by their facts, as by `type(elf)`.
    pub(crate) fn is_selection(&self, target: Target) -> bool {
        self.selections.iter().any(|&(_, tag)| target == Target::Tag(tag))
    }

    pub(crate) fn is_listed(&self) -> bool {
        !self.libraries[0].name.is_empty()
    }

    pub(crate) fn library(&self, list: ListId) -> &Library {
        &self.libraries[list.0]
    }

    pub(crate) fn libraries(&self) -> std::slice::Iter<'_, Library> {
        self.libraries.iter()
    }

    pub(crate) fn lists(&self) -> impl Iterator<Item = ListId> + use<> {
        (0..self.libraries.len()).map(ListId)
    }

    pub(crate) fn all_cards(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..self.cards.len()).map(CardId)
    }

    pub(crate) fn library_cards(&self) -> impl Iterator<Item = CardId> {
        self.all_cards().filter(|&card| self.is_in_library(card))
    }

    /// The cards of the libraries, and the commanders.
    pub(crate) fn cards_in_play(&self) -> BTreeSet<CardId> {
        let commanders = self.libraries().flat_map(Library::commanders).map(|(card, _)| card);
        self.library_cards().filter(|card| !self.offered.contains(card)).chain(commanders).collect()
    }

    /// The name that stands for a group together with its parts.
    pub(crate) fn whole_group(&self, group: usize) -> Named {
        self.named(Target::Tag(TagId(group)))
    }

    /// The card of exactly this name. Ids may be written with leading zeros.
    pub(crate) fn whole_card(&self, name: &str) -> Option<CardId> {
        let key = fold(&in_words(name));
        let id = || self.card_by_key.get(&key.parse::<u64>().ok()?.to_string());
        self.card_by_key.get(&key).or_else(id).copied()
    }

    /// The card of this name, which is added if it is new.
    pub(crate) fn card(&mut self, name: &str, zone: Zone) -> CardId {
        let card =
            *self.card_by_key.entry(fold(&in_words(name))).or_insert(CardId(self.cards.len()));
        if card.0 == self.cards.len() {
            self.cards.push(PoolCard { name: name.into(), zone, ..PoolCard::default() });
        } else if zone == Zone::Library {
            self.cards[card.0].zone = zone;
        }
        card
    }

    /// Lets every library get copies of a card.
    pub(crate) fn put_in(&mut self, card: CardId) {
        self.cards[card.0].zone = Zone::Library;
        self.put_in.insert(card);
        self.offered.remove(&card);
        // The facts pick among the library, so they must pick anew.
        self.selections.clear();
    }

    /// The same for a card that the program wants to try. It does not thereby count as in play.
    pub(crate) fn offer(&mut self, card: CardId) {
        let is_in_play = self.is_in_library(card) && !self.offered.contains(&card);
        self.put_in(card);
        self.offered.extend((!is_in_play).then_some(card));
    }

    /// A card that is known only by its tag, and so is in every tag that is defined from that.
    pub(crate) fn new_card_of(&mut self, tag: TagId) -> CardId {
        let card = self.card(&format!("new {}", self.tags[tag.0].name), Zone::Library);
        self.of_tags.insert(card);
        let (mut open, mut done) = (vec![tag], BTreeSet::new());
        while let Some(tag) = open.pop() {
            if done.insert(tag.0) {
                self.extend_tag(tag, Target::Card(card));
                open.extend(&self.tags[tag.0].takers);
            }
        }
        card
    }

    pub(crate) fn stands_for_tag(&self, card: CardId) -> bool {
        self.of_tags.contains(&card)
    }

    pub(super) fn tag(&mut self, name: &str) -> TagId {
        let tag = *self.tag_by_key.entry(fold(name)).or_insert(TagId(self.tags.len()));
        if tag.0 == self.tags.len() {
            self.tags.push(Tag { name: name.into(), ..Tag::default() });
        }
        tag
    }

    /// A tag that no name finds and no list shows.
    pub(super) fn unlisted_tag(&mut self, name: &str, cards: &[CardId]) -> TagId {
        let members = self.lists().flat_map(|list| cards.iter().map(move |&card| (list, card)));
        self.tags.push(Tag { name: name.into(), members: members.collect(), ..Tag::default() });
        TagId(self.tags.len() - 1)
    }

    /// The library's cards that pass a test in each list, under a name that is only shown.
    pub(crate) fn picked(
        &mut self,
        name: &str,
        is_picked: impl Fn(ListId, CardId) -> bool,
    ) -> Named {
        let all = self.lists().flat_map(|list| self.library_cards().map(move |card| (list, card)));
        let members = all.filter(|&(list, card)| is_picked(list, card)).collect();
        self.tags.push(Tag { name: name.into(), members, ..Tag::default() });
        self.named(Target::Tag(TagId(self.tags.len() - 1)))
    }

    /// Adds the deck's unnamed cards to those that were [`Self::picked`].
    pub(crate) fn add_unnamed(&mut self, picked: &Named) {
        if let Target::Tag(tag) = picked.target {
            self.tags[tag.0].has_unnamed = true;
        }
    }

    /// Whether the target holds the cards that no group or list names.
    pub(crate) fn has_unnamed(&self, target: Target) -> bool {
        matches!(target, Target::Tag(tag) if self.tags[tag.0].has_unnamed)
    }

    /// Whether a list or the user made it, and not the facts.
    pub(crate) fn is_own_tag(&self, tag: TagId) -> bool {
        self.tag_by_key.get(&fold(&self.tags[tag.0].name)) == Some(&tag)
    }

    /// Gives a tag, in every list, to the cards of `target` there.
    pub(super) fn extend_tag(&mut self, tag: TagId, target: Target) {
        let (members, makes) = match target {
            Target::Card(card) => (self.lists().map(|list| (list, card)).collect(), Colors::NONE),
            Target::Tag(inner) => (self.tags[inner.0].members.clone(), self.tags[inner.0].makes),
        };
        let tag = &mut self.tags[tag.0];
        tag.members.extend(members);
        tag.makes = tag.makes.or(makes);
    }

    /// Gives a tag, in every list, to the cards that are not of `target` there.
    pub(super) fn extend_tag_by_others(&mut self, tag: TagId, target: Option<Target>) {
        for list in self.lists() {
            let own = target.map_or(vec![], |target| self.members(target, list));
            let others = self.all_cards().filter(|card| own.binary_search(card).is_err());
            self.tags[tag.0].members.extend(others.map(|card| (list, card)));
        }
    }

    pub(crate) fn named(&self, target: Target) -> Named {
        let label = match target {
            Target::Card(card) => self.cards[card.0].label(),
            Target::Tag(tag) => &self.tags[tag.0].name,
        };
        Named { target, label: label.clone() }
    }

    pub(crate) fn label(&self, card: CardId) -> &Arc<str> {
        self.cards[card.0].label()
    }

    pub(crate) fn labels(&self, cards: &[CardId]) -> Vec<String> {
        cards.iter().map(|&card| self.label(card).to_string()).collect()
    }

    /// The first of the passcodes or printings that stand for this card, if there are several.
    pub(crate) fn first_artwork(&self, card: CardId) -> Option<CardId> {
        let Some(title) = &self.cards[card.0].title else {
            return self.with_versions(card).map(|(_, cards)| cards[0]);
        };
        let mut artworks = self.all_cards().filter(|other| self.label(*other) == title);
        artworks.next().filter(|_| artworks.next().is_some())
    }

    /// A name as the list spells it, which is what the formats for programs show.
    pub(crate) fn spelling(&self, target: Target) -> &Arc<str> {
        match target {
            Target::Card(card) => &self.cards[card.0].name,
            Target::Tag(tag) => &self.tags[tag.0].name,
        }
    }

    /// The target's cards in one list, in ascending order.
    pub(crate) fn members(&self, target: Target, list: ListId) -> Vec<CardId> {
        self.members_without(target, list, &[])
    }

    /// As [`Self::members`], in a deck that has no copy of the `absent` cards for a land to fetch.
    pub(crate) fn members_without(
        &self,
        target: Target,
        list: ListId,
        absent: &[CardId],
    ) -> Vec<CardId> {
        let tag = match target {
            Target::Card(card) => return vec![card],
            Target::Tag(tag) => &self.tags[tag.0],
        };
        let in_list = tag.members.range((list, CardId(0))..=(list, CardId(usize::MAX)));
        let mut cards: Vec<CardId> = in_list.map(|&(_, card)| card).collect();
        if !tag.makes.is_empty() {
            cards
                .extend(self.lands(list, absent).making(tag.makes, &crate::cards::Cost::default()));
            cards.sort_unstable();
            cards.dedup();
        }
        cards
    }

    /// The target's cards in any list, in ascending order.
    pub(crate) fn members_anywhere(&self, target: Target) -> Vec<CardId> {
        let cards: BTreeSet<_> = self.lists().flat_map(|list| self.members(target, list)).collect();
        cards.into_iter().collect()
    }

    /// The lists' and the user's tags, in the order of their first mention.
    fn own_tags(&self) -> impl Iterator<Item = TagId> {
        (0..self.tags.len()).map(TagId).filter(|&tag| self.is_own_tag(tag))
    }

    /// The cards of any library, then the tags that hold one of them.
    pub(crate) fn in_play(&self) -> Vec<Named> {
        let is_used = |tag: &Target| {
            self.members_anywhere(*tag).iter().any(|card| self.cards[card.0].zone == Zone::Library)
        };
        let tags = self.own_tags().map(Target::Tag).filter(is_used);
        let whole = |card: CardId| match self.with_versions(card) {
            Some((tag, cards)) => (cards[0] == card).then_some(Target::Tag(*tag)),
            None => Some(Target::Card(card)),
        };
        self.library_cards()
            .filter_map(whole)
            .chain(tags)
            .map(|target| self.named(target))
            .collect()
    }

    /// The names of the tags on each card.
    pub(crate) fn tags_by_card(&self) -> FxHashMap<(ListId, CardId), Vec<&str>> {
        let mut by_card: FxHashMap<_, Vec<&str>> = FxHashMap::default();
        for tag in self.own_tags() {
            for list in self.lists() {
                for card in self.members(Target::Tag(tag), list) {
                    by_card.entry((list, card)).or_default().push(&self.tags[tag.0].name);
                }
            }
        }
        by_card
    }

    /// Whether cards go by ids, as in a `.ydk` list.
    pub(crate) fn has_numeric_names(&self) -> bool {
        self.card_by_key.keys().any(|key| is_digits(key))
    }
}
