//! Which lands are alike to one search. Of those, it tries only the first.
//!
//! To pay {3}{U} with a hand whose other mana cards ask only for green, a Plains and a Swamp are
//! alike: neither makes blue or green. So it does not matter which is played, found or tapped.
//!
//! Where a Plains and an Island could be found, only the cast tells them apart. The choice then waits
//! for the cast: one *stand-in* is found, which makes white or blue.

use tinyvec::TinyVec;

use super::cards::{CardIx, ManaCards};
use super::interest::{Interest, Types};
use crate::cards::Colors;

/// All that can be seen of a land that only taps for one mana.
#[derive(Clone, Copy, Default, PartialEq)]
struct Look {
    colors: Colors,
    types: Types,
    /// This is the land's [`super::cards::Nature::plain_sort`].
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

    /// Gives one land for all those that this interest cannot tell apart, with the kinds of mana of
    /// them all. The interest must be that of a game's cards: then only the cast asks which land it is,
    /// and only for one mana.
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
