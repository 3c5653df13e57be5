//! A deck's mana cards, ready to be played: with the commander's colours, the number of opponents
//! and the lands that each search can find all filled in.

use super::price::{Price, Unit};
use crate::cards::{Colors, Cost, Entry, LandTypes, When};

/// A face of a card, by its position in [`ManaCards`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CardIx(u16);

/// One card in a game. In hand it is known by its first face that can be used. The fields are in the
/// order of their bytes in [`Piece::word`], so that the word is read from memory in one step.
#[derive(Clone, Copy, Debug, Default, Eq)]
#[repr(C, align(4))]
pub(super) struct Piece {
    pub(super) types: LandTypes,
    /// The kinds of the one mana that tapping it gives for free, on any board and for any spell.
    pub(super) makes: Colors,
    pub(super) card: CardIx,
}

/// A set of the words of a type line that the deck's conditions ask for, such as `Mine`.
pub(super) type Words = u64;

#[derive(Default)]
pub(crate) struct ManaCards {
    pub(super) faces: Vec<ManaCard>,
    /// The commanders that are mana cards. They are always at hand.
    pub(super) commanders: Vec<CardIx>,
    /// For each search that a card has, the lands that it can find.
    pub(super) searches: Vec<Vec<Piece>>,
}

/// One face of a mana card, or a token.
#[derive(Clone, Default)]
pub(crate) struct ManaCard {
    pub(super) piece: Piece,
    /// What the card is in hand, and its next face that can be used.
    pub(super) front: CardIx,
    pub(super) next_face: Option<CardIx>,
    pub(super) is_land: bool,
    /// Whether it is a land card while in hand, as a spell with a land on its back is not.
    pub(super) is_land_in_hand: bool,
    pub(super) words: Words,
    pub(super) entry: Entry,
    /// More kinds for the piece's one mana: for some spells only, each while a condition holds, and
    /// those that the lands in play could make.
    pub(super) restricted_mana: Unit,
    pub(super) one_mana_if: Vec<(Condition, Colors)>,
    pub(super) is_like_lands: bool,
    /// Every kind that the card could make, beyond those of its piece.
    pub(super) could_make: Colors,
    /// The ways to play it from the hand, each with its whole price.
    pub(super) plays: Vec<Ability>,
    pub(super) discards: Vec<Ability>,
    /// Its abilities in play, other than its one mana.
    pub(super) abilities: Vec<Ability>,
    /// Whether it has any use in play. A sorcery has none.
    pub(super) stays: bool,
    /// While it is in play, every land has these types, and can make these kinds.
    pub(super) lands_are: LandTypes,
    pub(super) lands_make: Colors,
    pub(super) extra_drops: u32,
    pub(super) leaves_at_next_land: bool,
}

#[derive(Clone)]
pub(super) struct Ability {
    pub(super) price: Price,
    pub(super) when: When,
    pub(super) condition: Condition,
    /// The mana that it adds, before its other steps.
    pub(super) adds: Vec<Unit>,
    pub(super) steps: Vec<BoardChange>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BoardChange {
    /// This token enters play.
    Token(Piece),
    /// A land of this search enters play in this way, or with `None` goes to the hand.
    Find(usize, Option<Entry>),
    /// A land of the hand may enter play in this way.
    Drop(Entry),
    ReturnLand,
    SacrificeLand,
    DiscardLand,
}

/// What the lands in play must have. The default always holds.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Condition {
    pub(super) any_of: LandTypes,
    pub(super) each_of: Words,
    pub(super) lands: u8,
}

impl Piece {
    /// A piece is compared and hashed as one word, as the search does so with millions of them.
    fn word(self) -> u32 {
        u32::from(self.card.0) << 16 | u32::from(self.makes.0) << 8 | u32::from(self.types.0)
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.word() == other.word()
    }
}

impl Ord for Piece {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.word().cmp(&other.word())
    }
}

impl PartialOrd for Piece {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl std::hash::Hash for Piece {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u32(self.word());
    }
}

impl CardIx {
    pub(super) fn at(position: usize) -> Self {
        Self(position.try_into().expect("the limit on mana cards leaves room for their faces"))
    }

    pub(super) fn position(self) -> usize {
        self.0.into()
    }
}

impl std::ops::Index<CardIx> for ManaCards {
    type Output = ManaCard;

    fn index(&self, card: CardIx) -> &ManaCard {
        &self.faces[card.position()]
    }
}

impl std::ops::Index<Piece> for ManaCards {
    type Output = ManaCard;

    fn index(&self, piece: Piece) -> &ManaCard {
        &self[piece.card]
    }
}

impl Ability {
    pub(super) fn only_adds_mana(&self) -> bool {
        self.steps.is_empty()
    }

    /// Whether it neither asks for anything nor does anything, as with playing a basic land.
    pub(super) fn is_nothing(&self) -> bool {
        self.price.size == 0
            && self.adds.is_empty()
            && self.steps.is_empty()
            && self.condition == Condition::default()
    }
}

impl ManaCards {
    /// A cost without its text, and without the purposes that no mana of these cards asks for. Costs
    /// that are the same to the search are then equal.
    pub(crate) fn plain(&self, cost: &Cost) -> Cost {
        let added =
            self.faces.iter().flat_map(ManaCard::every_ability).flat_map(|ability| &ability.adds);
        let units = added.chain(self.faces.iter().map(|card| &card.restricted_mana));
        let mut plain = cost.unprinted();
        plain.purposes.0 &= units.fold(0, |all, unit| all | unit.only_for.0);
        plain
    }

    /// The faces of a card in hand.
    pub(super) fn faces_of(&self, front: Piece) -> impl Iterator<Item = Piece> {
        std::iter::successors(Some(front), |&face| Some(self[self[face].next_face?].piece))
    }

    /// What a face is once its card is back in hand.
    pub(super) fn in_hand(&self, face: Piece) -> Piece {
        let front = self[face].front;
        if front == face.card { face } else { self[front].piece }
    }
}

impl ManaCard {
    pub(super) fn every_ability(&self) -> impl Iterator<Item = &Ability> {
        self.plays.iter().chain(&self.discards).chain(&self.abilities)
    }

    /// Whether just being in play changes anything for other cards.
    pub(super) fn has_rules(&self) -> bool {
        !self.lands_are.is_empty() || !self.lands_make.is_empty() || self.extra_drops > 0
    }

    /// Whether the kinds of its one mana depend on the other cards in play.
    pub(super) fn has_dependent_mana(&self) -> bool {
        self.is_like_lands || !self.one_mana_if.is_empty()
    }

    /// Whether it is a land that asks for nothing and does nothing as it enters, and then stays.
    pub(super) fn is_plain_drop(&self) -> bool {
        self.is_land
            && !self.leaves_at_next_land
            && matches!(&self.plays[..], [play] if play.is_nothing())
    }

    /// Whether in play it does nothing but tap for one mana.
    pub(super) fn only_taps(&self) -> bool {
        self.stays
            && self.abilities.is_empty()
            && !self.has_dependent_mana()
            && !self.has_rules()
            && !self.leaves_at_next_land
    }

    /// Whether it is a land with one face that just enters play, and then only taps.
    pub(super) fn is_plain_land(&self) -> bool {
        self.is_plain_drop()
            && self.only_taps()
            && self.is_land_in_hand
            && self.next_face.is_none()
            && self.front == self.piece.card
            && self.discards.is_empty()
    }
}
