//! What the mana cards of a game ask of its lands. The less they ask, the more shortcuts hold.

use crate::cards::{Colors, Entry, LandTypes, When};
use crate::simulate::mana::cards::{Ability, BoardChange, ManaCard, ManaCards, Piece};

#[derive(Clone, Copy, Default)]
pub(super) struct Asks {
    /// The kinds of mana in the cards' prices, and the land types in their conditions.
    pub(super) colors: Colors,
    pub(super) types: LandTypes,
    /// The kinds that a card lets all lands make, as Urborg does.
    pub(super) lands_make: Colors,
    /// An aura needs an untapped land.
    pub(super) untapped_land: bool,
    /// So many lands may be better kept in hand: for a Snarl to reveal, or for Mox Diamond to discard.
    pub(super) lands_in_hand: u8,
    /// A fast land enters untapped only while fewer than this many lands are in play.
    pub(super) lands_under: u8,
    /// A card returns a land to the hand.
    pub(super) returns_land: bool,
    /// A card takes a land out of play, or leaves itself, so that another may lose some of its mana.
    pub(super) takes_mana_away: bool,
}

impl Asks {
    /// What a card in hand asks, by all its faces.
    pub(super) fn of_card(cards: &ManaCards, front: Piece) -> Self {
        Self::all(cards.faces_of(front).map(|face| {
            let card = &cards[face];
            let uses = card.plays.iter().chain(&card.discards);
            let of_uses = Self::all(uses.map(|ability| Self::of_ability(cards, ability)));
            of_uses.and(Self::of_entry(card.entry)).and(Self::in_play(cards, card))
        }))
    }

    fn in_play(cards: &ManaCards, card: &ManaCard) -> Self {
        // A fetch land gives the others nothing but its number, and leaves a land in its place.
        let is_depended_on = card.has_rules() || (card.is_land && !is_only_a_fetch(card));
        let may_leave = card.abilities.iter().any(|ability| ability.when != When::Tap);
        let conditions = card.one_mana_if.iter().map(|(condition, _)| condition.any_of.0);
        let own = Self {
            types: LandTypes(conditions.fold(0, |all, types| all | types)),
            lands_make: card.lands_make,
            takes_mana_away: card.leaves_at_next_land || (is_depended_on && may_leave),
            ..Self::default()
        };
        own.and(Self::all(card.abilities.iter().map(|ability| Self::of_ability(cards, ability))))
    }

    /// A search asks all that the lands ask which it can find.
    fn of_ability(cards: &ManaCards, ability: &Ability) -> Self {
        let none = Self::default();
        let of_steps = ability.steps.iter().map(|&step| match step {
            BoardChange::Find(search, entry) => {
                let found = cards.searches[search].iter().map(|&land| Self::of_card(cards, land));
                Self::all(found.chain(entry.map(Self::of_entry)))
            }
            BoardChange::ReturnLand => Self { returns_land: true, takes_mana_away: true, ..none },
            BoardChange::SacrificeLand => Self { takes_mana_away: true, ..none },
            BoardChange::DiscardLand => Self { lands_in_hand: 1, ..none },
            BoardChange::Token(_) | BoardChange::Drop(_) => none,
        });
        let own = Self { colors: ability.price.colors(), types: ability.condition.any_of, ..none };
        let mut asks = own.and(Self::all(of_steps));
        // An ability that can be used on every turn may want any number of lands.
        if ability.when == When::Tap && asks.lands_in_hand > 0 {
            asks.lands_in_hand = u8::MAX;
        }
        asks
    }

    fn of_entry(entry: Entry) -> Self {
        let none = Self::default();
        match entry {
            Entry::AtMostOthers(most) => Self { lands_under: most.saturating_add(1), ..none },
            Entry::Revealing(types) => Self { types, lands_in_hand: 1, ..none },
            Entry::With(_, types) => Self { types, ..none },
            Entry::OnUntappedLand => Self { untapped_land: true, ..none },
            _ => none,
        }
    }

    pub(super) fn all(each: impl Iterator<Item = Self>) -> Self {
        each.fold(Self::default(), Self::and)
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self {
            colors: self.colors.or(other.colors),
            types: LandTypes(self.types.0 | other.types.0),
            lands_make: self.lands_make.or(other.lands_make),
            untapped_land: self.untapped_land | other.untapped_land,
            lands_in_hand: self.lands_in_hand.saturating_add(other.lands_in_hand),
            lands_under: self.lands_under.max(other.lands_under),
            returns_land: self.returns_land | other.returns_land,
            takes_mana_away: self.takes_mana_away | other.takes_mana_away,
        }
    }
}

/// Whether all that a land does is to be tapped and sacrificed for another.
pub(super) fn is_only_a_fetch(land: &ManaCard) -> bool {
    let is_fetch = |ability: &Ability| {
        ability.when == When::TapOnce
            && matches!(ability.steps.first(), Some(BoardChange::Find(_, Some(_))))
    };
    land.abilities.iter().all(is_fetch)
        && land.piece.makes.or(land.could_make).is_empty()
        && (land.piece.types.is_empty() && land.words == 0)
}
