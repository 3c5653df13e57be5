//! What counting takes from a card's words, and what it leaves to a simulation.
//!
//! Counting knows only lands, and each of them makes one mana or fetches another land.

use super::cost::{Colors, Purposes};
use super::facts::Face;
use super::land::LandTypes;
use super::mana::{Ability, Assumption, Condition, Entry, Makes, ManaStep, Rule, When};
use crate::fold::has_word;

/// Mana that counting leaves out, and that a simulation plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Uncounted {
    /// The card is no land.
    NoLand,
    /// The land gives more than one mana for a tap: a second mana, mana for a price, or a search.
    MoreMana,
    /// The land is taken as tapped, though a revealed card would let it enter untapped.
    Reveal,
}

impl Ability {
    /// The mana of which counting takes any one, and the spells that it may pay for.
    pub(crate) fn counted_mana(&self) -> Option<(Vec<Makes>, Purposes)> {
        let (mana, purposes) = match (self.when, &self.steps[..]) {
            (When::Tap, [ManaStep::Add(mana, purposes)]) => (mana.clone(), *purposes),
            (When::Tap, &[ManaStep::AddOneColor(amount)]) => {
                (vec![Makes::These(Colors::FIVE); amount.into()], Purposes::default())
            }
            _ => return None,
        };
        let is_counted = match (&self.price, &self.condition) {
            (None, Some(Condition::EachOf(_))) | (Some(_), Some(_)) => false,
            (None, _) => true,
            // A filter land turns one mana into two, and is counted as if it needed none.
            (Some(price), None) => price.size() == 1 && mana.len() == 2 && purposes.is_empty(),
        };
        is_counted.then_some((mana, purposes))
    }

    /// Whether it only takes something as the card is played.
    fn is_drawback(&self) -> bool {
        let is_price = |step: &ManaStep| {
            matches!(step, ManaStep::ReturnLand | ManaStep::SacrificeLand | ManaStep::DiscardLand)
        };
        self.when == When::Play && self.steps.iter().all(is_price)
    }

    /// Whether it can give a land's player more than counting takes from it.
    fn gives_more_than_counted(&self) -> bool {
        match self.counted_mana() {
            Some((mana, _)) => {
                self.price.is_none() && (mana.len() > 1 || mana.contains(&Makes::LikeLands))
            }
            None => self.fetch().is_none() && !self.is_drawback(),
        }
    }
}

impl Face {
    fn has_words(&self) -> bool {
        !self.mana.abilities.is_empty() || !self.mana.rules.is_empty()
    }

    /// Whether it can leave the hand in any way.
    fn is_usable(&self) -> bool {
        let has_discard = self.mana.abilities.iter().any(|one| one.when == When::Discard);
        self.is_land || self.cost.is_some() || has_discard
    }

    pub(crate) fn uncounted(&self) -> Option<Uncounted> {
        let mana = &self.mana;
        if !self.is_land {
            (self.has_words() && self.is_usable()).then_some(Uncounted::NoLand)
        } else if mana.abilities.iter().any(Ability::gives_more_than_counted)
            || mana.rules.iter().any(|rule| *rule != Rule::UntilNextLand)
        {
            Some(Uncounted::MoreMana)
        } else {
            matches!(mana.entry, Entry::Revealing(_)).then_some(Uncounted::Reveal)
        }
    }

    /// Whether a land is worth more than the figures show: for mana that is not modelled, or, as
    /// any land that is no basic and makes fewer than two colours, for something other than mana.
    pub(crate) fn is_understated(&self, is_simulated: bool) -> bool {
        use Assumption::{Alone, OneMana, PlainMana, Tapped};
        let is_less = |one: Assumption| {
            one.is_unmodelled() || [PlainMana, OneMana, Tapped, Alone].contains(&one)
        };
        let counted = self.mana.abilities.iter().filter_map(Ability::counted_mana);
        let colors = counted
            .filter(|(_, only_for)| only_for.is_empty())
            .flat_map(|(mana, _)| mana)
            .map(|makes| match makes {
                Makes::These(colors) => colors.0 & Colors::FIVE.0,
                _ => Colors::FIVE.0,
            });
        let is_utility = colors.fold(0, |all, own| all | own).count_ones() < 2
            && self.mana.fetches().next().is_none()
            && has_word(&self.types, "Land")
            && !self.land_types().meets(LandTypes::BASIC);
        is_utility
            || self.always_assumed().any(is_less)
            || (!is_simulated && self.uncounted().is_some())
    }

    /// Where counting and a simulation both differ from the card.
    pub(crate) fn always_assumed(&self) -> impl Iterator<Item = Assumption> {
        let is_never_played = self.has_words() && !self.is_usable();
        self.mana.assumed.iter().copied().chain(is_never_played.then_some(Assumption::NoCost))
    }

    /// Where counting is kinder to a land than its words are.
    pub(crate) fn assumed_by_counting(&self) -> impl Iterator<Item = Assumption> {
        let abilities = || self.mana.abilities.iter();
        let filters = abilities().any(|one| one.price.is_some() && one.counted_mana().is_some());
        let has_drawback =
            abilities().any(Ability::is_drawback) || self.mana.rules.contains(&Rule::UntilNextLand);
        let each = [(filters, Assumption::Filter), (has_drawback, Assumption::NoDrawback)];
        each.into_iter().filter(|&(holds, _)| holds && self.is_land).map(|(_, one)| one)
    }
}
