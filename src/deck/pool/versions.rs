//! The versions of a name: printings of one Pokémon that differ in HP or Ability. Each version is a
//! card of the pool, and a tag that no list shows holds them all.

use super::{Pool, PoolCard, Target};
use crate::deck::ids::{CardId, TagId};
use crate::deck::list::CardLine;

impl Pool {
    /// Two printings of one name are two cards if their facts differ, as their HP may.
    pub(super) fn card_of_line(&mut self, line: &CardLine) -> CardId {
        let first = self.card(&line.name, line.zone);
        let version = |printing: &String| self.knowledge.version(&line.name, printing);
        let is_new = |printing: &&String| !self.cards[first.0].printings.contains(printing);
        let Some(printing) = line.printing.as_ref().filter(is_new) else { return first };
        let is_alike = |card: &CardId| {
            let known = self.cards[card.0].printings.iter().find_map(version);
            known.is_none() || version(printing).is_none_or(|own| known == Some(own))
        };
        if let Some(card) = self.versions(first).into_iter().find(is_alike) {
            return card;
        }
        let (card, name) = (CardId(self.cards.len()), self.cards[first.0].name.clone());
        self.cards.push(PoolCard { name: name.clone(), zone: line.zone, ..PoolCard::default() });
        match self.versions.iter_mut().find(|(_, cards)| cards[0] == first) {
            Some((_, cards)) => cards.push(card),
            None => {
                let tag = self.unlisted_tag(&name, &[]);
                self.versions.push((tag, vec![first, card]));
            }
        }
        card
    }

    /// All the cards that have this one's name, which is mostly just itself.
    pub(crate) fn versions(&self, card: CardId) -> Vec<CardId> {
        self.with_versions(card).map_or(vec![card], |(_, cards)| cards.clone())
    }

    /// The tag and the cards of this card's name, if it has several versions.
    pub(super) fn with_versions(&self, card: CardId) -> Option<&(TagId, Vec<CardId>)> {
        self.versions.iter().find(|(_, cards)| cards.contains(&card))
    }

    /// The card that a target is to a player, for whom all printings of a name are one.
    pub(crate) fn as_card(&self, target: Target) -> Option<CardId> {
        match target {
            Target::Card(card) => Some(card),
            Target::Tag(tag) => self.versions.iter().find(|own| own.0 == tag).map(|own| own.1[0]),
        }
    }
}
