//! What the facts say of a pool's cards: which a selector picks, and what a library's lands do.

use std::collections::BTreeSet;

use super::{Pool, PoolCard, Target};
use crate::cards::{Assumption, Colors, Number, Selector, StoreError, Treatment};
use crate::counts::is_digits;
use crate::deck::ids::{CardId, ListId, TagId};
use crate::deck::knowledge::Listed;
use crate::deck::lands::{Lands, Setting};
use crate::game::CardGame;

impl Pool {
    /// Looks up the facts of the cards that are new, and with them the names of passcodes.
    pub(crate) fn learn(&mut self) -> Result<(), StoreError> {
        let named = if self.is_listed() { &self.cards[..] } else { &[] };
        let listed = named.iter().map(|PoolCard { name, printings, cost, .. }| Listed {
            name,
            printings,
            cost: *cost,
        });
        self.knowledge.learn(&listed.collect::<Vec<_>>(), self.cards.len())?;
        for (index, card) in
            self.cards.iter_mut().enumerate().filter(|(_, card)| is_digits(&card.name))
        {
            card.title = self.knowledge.facts(CardId(index)).map(|facts| facts.name().into());
        }
        Ok(())
    }

    /// Gives the target's cards the facts that the user states. Call it after `learn`.
    pub(crate) fn treat(&mut self, target: Target, treatment: &Treatment) {
        for card in self.members_anywhere(target) {
            self.knowledge.treat(card, self.cards[card.0].label(), treatment);
        }
        // What was picked by the old facts is picked anew.
        self.selections.clear();
    }

    /// The tag of the cards that the facts pick, which must have been learnt.
    pub(in crate::deck) fn selection(&mut self, selector: &Selector) -> TagId {
        if let Some((_, tag)) = self.selections.iter().find(|(known, _)| known == selector) {
            return *tag;
        }
        let picked =
            self.library_cards().filter(|&card| selector.picks(self.knowledge.facts(card)));
        let tag = self.unlisted_tag(&selector.to_string(), &picked.collect::<Vec<_>>());
        if let Selector::Makes(colors) = selector {
            self.tags[tag.0].makes = *colors;
        }
        self.knowledge.is_used = true;
        self.selections.push((selector.clone(), tag));
        tag
    }

    /// Tags a Lorcana list's uninkable cards, and its cards by cost, as its players look at those first.
    pub(crate) fn tag_ink_and_costs(&mut self) {
        if self.knowledge.game() != Some(CardGame::Lorcana) {
            return;
        }
        let costs =
            self.library_cards().filter_map(|card| self.knowledge.facts(card)?.mana_value());
        let by_cost = costs.collect::<BTreeSet<u64>>().into_iter();
        let by_cost = by_cost
            .map(|cost| (format!("cost({cost})"), Selector::Number(Number::Cost, cost..=cost)));
        let uninkable = ("uninkable".to_owned(), Selector::Type("uninkable".into()));
        for (name, selector) in [uninkable].into_iter().chain(by_cost) {
            if !self.has_whole_name(&name) {
                let (tag, cards) = (self.tag(&name), self.selection(&selector));
                self.extend_tag(tag, Target::Tag(cards));
            }
        }
    }

    /// Whether a card is a land, by the facts that have been learnt so far.
    pub(crate) fn is_land(&self, card: CardId) -> bool {
        self.knowledge.facts(card).is_some_and(|facts| facts.is_land())
    }

    /// Whether counting, or else a simulation, ignores mana that this card makes or finds.
    pub(crate) fn has_ignored_mana(&self, card: CardId, is_simulated: bool) -> bool {
        let mut faces = self.knowledge.facts(card).into_iter().flat_map(|facts| &facts.faces);
        let is_mana = |one| matches!(one, Assumption::NoMana | Assumption::NoSearch);
        faces.any(|face| {
            (!is_simulated && face.uncounted().is_some()) || face.always_assumed().any(is_mana)
        })
    }

    pub(crate) fn selectors(&self) -> impl Iterator<Item = &Selector> {
        self.selections.iter().map(|(selector, _)| selector)
    }

    /// The colours that a list's commanders allow, if it marks any that are known.
    pub(crate) fn commanders_colors(&self, list: ListId) -> Option<Colors> {
        let commanders =
            self.library(list).commanders().filter_map(|(card, _)| self.knowledge.facts(card));
        commanders.map(|facts| facts.identity()).reduce(Colors::or)
    }

    /// The lands of a library that has no copy of the `absent` cards.
    pub(crate) fn lands(&self, list: ListId, absent: &[CardId]) -> Lands {
        let mut lands = self.possible_lands(list, absent);
        lands.uses.retain(|(card, _)| !absent.contains(card));
        lands
    }

    /// The same with the `absent` cards too, though no search finds them.
    pub(crate) fn possible_lands(&self, list: ListId, absent: &[CardId]) -> Lands {
        let library = self.library(list);
        let held =
            self.all_cards().filter(|card| library.count(*card) > 0 || self.put_in.contains(card));
        let known: Vec<_> =
            held.filter_map(|card| Some((card, self.knowledge.facts(card)?))).collect();
        Lands::new(&known, absent, self.setting(list))
    }

    pub(crate) fn setting(&self, list: ListId) -> Setting {
        let has_commander = self.library(list).commanders().next().is_some();
        let is_multiplayer =
            self.knowledge.preset().map_or(has_commander, |game| game.is_multiplayer);
        Setting { commanders_colors: self.commanders_colors(list), is_multiplayer }
    }
}
