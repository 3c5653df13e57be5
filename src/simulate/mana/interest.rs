//! What a price, or a game's mana cards, ask of the lands. A search tells lands apart by nothing else.

use super::price::{Price, Unit};
use crate::cards::Colors;

/// The basic land types in the low bits, as in [`crate::cards::LandTypes`], and above them the other words
/// of a type line that the deck's conditions ask for.
pub(super) type Types = u64;

/// In a set of the lands that may be better held back, this stands for every land.
pub(super) const EVERY_LAND: Types = 1 << 7;

/// The kinds of mana and the types of land that something asks for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Interest {
    pub(super) colors: Colors,
    pub(super) types: Types,
}

/// What some mana cards ask of the lands of their game. The less they ask, the less is searched.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Asks {
    pub(super) interest: Interest,
    /// One of the cards has another use for an untapped land, as Urborg and an aura have. No land is then
    /// tapped before it must be.
    pub(super) untapped_lands: bool,
    /// The types of land that one of the cards may be better off without, as a fast land is without any. It
    /// may then be best to miss a land drop, or to find nothing.
    pub(super) held_back: Types,
    /// One of the cards makes what the lands could, returns a land to the hand, or lets one more be played.
    pub(super) copies_lands: bool,
    pub(super) returns_land: bool,
    pub(super) plays_more_lands: bool,
    /// One of the cards sacrifices a land. It may then be best to play a poor land before a good one.
    pub(super) sacrifices_land: bool,
    /// One of the cards can take a card out of play that another's mana depends on. It may then be best to
    /// make that mana first.
    pub(super) takes_mana_away: bool,
}

impl Interest {
    pub(super) fn of_price(price: &Price) -> Self {
        Self {
            colors: price.needs.iter().map(|need| need.0).fold(Colors::NONE, Colors::or),
            types: 0,
        }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self { colors: self.colors.or(other.colors), types: self.types | other.types }
    }

    /// A mana with only the kinds that are asked for. Any other kind just pays generic costs.
    pub(super) fn sees(self, unit: Unit) -> Unit {
        let seen = |colors: Colors| match colors.is_empty() {
            true => colors,
            false => Colors(colors.0 & self.colors.0).or(Colors::GENERIC),
        };
        Unit { colors: seen(unit.colors), restricted: seen(unit.restricted), ..unit }
    }
}

impl Asks {
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            interest: self.interest.and(other.interest),
            untapped_lands: self.untapped_lands | other.untapped_lands,
            held_back: self.held_back | other.held_back,
            copies_lands: self.copies_lands | other.copies_lands,
            returns_land: self.returns_land | other.returns_land,
            plays_more_lands: self.plays_more_lands | other.plays_more_lands,
            sacrifices_land: self.sacrifices_land | other.sacrifices_land,
            takes_mana_away: self.takes_mana_away | other.takes_mana_away,
        }
    }

    /// Whether one land can give two kinds of mana in a turn. No land can then stand in for others.
    pub(super) fn may_use_land_twice(&self) -> bool {
        self.copies_lands || (self.returns_land && self.plays_more_lands)
    }
}
