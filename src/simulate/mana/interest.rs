//! What one search can tell lands apart by. Of lands that are alike to it, it tries only the first.
//!
//! To pay {3}{U} with a hand whose other mana cards ask only for green, a Plains and a Swamp are
//! alike: neither makes blue or green. So it does not matter which is played, found or tapped.
//!
//! Where a Plains and an Island could be found, only the cast tells them apart. The choice then waits
//! for the cast: one *stand-in* is found, which makes white or blue.

use tinyvec::TinyVec;

use super::cards::{CardIx, ManaCards};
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
    /// One of them has another use for an untapped land, as Urborg and an aura have. No land is then
    /// tapped before it must be.
    pub(super) untapped_lands: bool,
    /// The types of land that one of them may be better off without, as a fast land is without any. It
    /// may then be best to miss a land drop, or to find nothing.
    pub(super) held_back: Types,
    /// One of them makes what the lands could, returns a land to the hand, or lets one more be played.
    pub(super) copies_lands: bool,
    pub(super) returns_land: bool,
    pub(super) plays_more_lands: bool,
    /// One of them sacrifices a land. It may then be best to play a poor land before a good one.
    pub(super) sacrifices_land: bool,
    /// One of them can take a card out of play that another's mana depends on. It may then be best to
    /// make that mana first.
    pub(super) takes_mana_away: bool,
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

/// All that can be seen of a land that only taps for one mana.
#[derive(Clone, Copy, Default, PartialEq)]
struct Look {
    colors: Colors,
    types: Types,
    /// See [`super::nature::Nature::plain_sort`].
    sort: CardIx,
}

/// Some lands, each with its look. A card that does more than tap has none, as it is like no other.
#[derive(Default)]
pub(super) struct Lands(TinyVec<[(CardIx, Option<Look>); 6]>);

impl Look {
    /// Whether the lands differ at most in that this one makes more kinds of mana.
    fn covers(self, other: Self) -> bool {
        self == Self { colors: self.colors.or(other.colors), ..other }
    }
}

impl Lands {
    pub(super) fn iter(&self) -> impl Iterator<Item = CardIx> {
        self.0.iter().map(|&(land, _)| land)
    }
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

    fn look(self, cards: &ManaCards, land: CardIx) -> Option<Look> {
        Some(Look {
            sort: cards[land].nature.plain_sort?,
            colors: self.sees(cards.one_mana(land)).colors,
            types: cards[land].types & self.types,
        })
    }

    /// The first of the lands that are alike.
    pub(super) fn different(self, cards: &ManaCards, lands: impl Iterator<Item = CardIx>) -> Lands {
        let mut different = Lands::default();
        for land in lands {
            let look = self.look(cards, land);
            if look.is_none() || different.0.iter().all(|&(_, known)| known != look) {
                different.0.push((land, look));
            }
        }
        different
    }

    /// The lands that no other one covers. That other one may as well come into play first.
    pub(super) fn best(self, cards: &ManaCards, lands: impl Iterator<Item = CardIx>) -> Lands {
        let mut best = Lands::default();
        for land in lands {
            let look = self.look(cards, land);
            if let Some(look) = look {
                if best.0.iter().any(|(_, known)| known.is_some_and(|known| known.covers(look))) {
                    continue;
                }
                best.0.retain(|(_, known)| !known.is_some_and(|known| look.covers(known)));
            }
            best.0.push((land, look));
        }
        best
    }

    /// For the interest of a game's cards: one land for all those that they cannot tell apart, with the
    /// kinds of mana of them all. Only the cast asks which of those it is, and only for one mana.
    pub(super) fn stand_ins(self, cards: &ManaCards, lands: &[CardIx]) -> Lands {
        let mut stand_ins = Lands::default();
        for &land in lands {
            let look = self.look(cards, land);
            match stand_ins.0.iter_mut().find(|(_, known)| look.is_some() && *known == look) {
                Some((known, _)) => *known = known.borrowing(cards[land].one_mana.colors),
                None => stand_ins.0.push((land, look)),
            }
        }
        stand_ins
    }
}
