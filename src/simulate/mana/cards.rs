//! A deck's mana cards, ready to be played: with the commander's colours, the number of opponents
//! and the lands that each search can find all filled in.

use super::interest::{Asks, Types};
use super::price::{Price, Unit};
use crate::cards::{Colors, Cost, Entry, When};

/// A card of a game, by its position in [`ManaCards`]. A card in hand is known by its first face that
/// can be used. A land that stands in for others also has their kinds of mana.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CardIx(u16);

impl CardIx {
    /// There must be no more than [`u8::MAX`] positions.
    pub(super) fn at(position: usize) -> Self {
        Self((position as u16) << u8::BITS)
    }

    pub(super) fn position(self) -> usize {
        usize::from(self.0 >> u8::BITS)
    }

    /// The kinds of mana that a stand-in makes for the lands that it stands for.
    pub(super) fn borrowed(self) -> Colors {
        Colors(self.0 as u8)
    }

    pub(super) fn borrowing(self, colors: Colors) -> Self {
        Self(self.0 | u16::from(colors.0))
    }
}

#[derive(Default)]
pub(crate) struct ManaCards {
    pub(super) faces: Vec<ManaCard>,
    /// The commanders that are mana cards. They are always at hand.
    pub(super) commanders: Vec<CardIx>,
    /// Every kind that some card lets all lands make.
    pub(super) lands_make: Colors,
    /// The same cards as [`super::blur`] makes them. Those have no blurred cards of their own.
    pub(super) blurred: Option<Box<Self>>,
}

/// One face of a mana card, or a token.
#[derive(Clone, Default)]
pub(crate) struct ManaCard {
    /// What the card is in hand, and its next face that can be used.
    pub(super) front: CardIx,
    pub(super) next_face: Option<CardIx>,
    pub(super) is_land: bool,
    /// Whether it is a land card while in hand, as a spell with a land on its back is not.
    pub(super) is_land_in_hand: bool,
    pub(super) types: Types,
    pub(super) entry: Entry,
    /// The one mana that tapping it gives for free. It is tapped for that only as a price is paid.
    pub(super) one_mana: Unit,
    /// More kinds for that mana, each while a condition holds.
    pub(super) one_mana_if: Vec<(Condition, Colors)>,
    /// Whether that mana can also be what the other lands could make.
    pub(super) is_like_lands: bool,
    /// Every kind that any of its abilities could make.
    pub(super) could_make: Colors,
    /// The ways to play it from the hand, each with its whole price.
    pub(super) plays: Vec<Ability>,
    pub(super) discards: Vec<Ability>,
    /// Its abilities in play, other than `one_mana`.
    pub(super) abilities: Vec<Ability>,
    /// Whether it has any use in play. A sorcery has none.
    pub(super) stays: bool,
    /// While it is in play, every land has these types, and can make these kinds.
    pub(super) lands_are: Types,
    pub(super) lands_make: Colors,
    pub(super) extra_drops: u32,
    pub(super) leaves_at_next_land: bool,
    pub(super) nature: Nature,
}

/// What is sure of a card in any game. [`super::nature`] works it out.
#[derive(Clone, Copy, Default)]
pub(super) struct Nature {
    /// In hand, the card has one use, and that is no worse for coming a turn early.
    pub(super) is_best_used_early: bool,
    /// In hand, the card costs nothing and asks nothing, as a Mox does.
    pub(super) is_free_to_play: bool,
    /// Whether the card can turn mana into something that lasts, from the hand and in play.
    pub(super) wants_mana_in_hand: bool,
    pub(super) wants_mana_in_play: bool,
    /// The types of land that may be better held back for its sake: while it is still to be played,
    /// and while it is in play.
    pub(super) holds_back: Types,
    pub(super) holds_back_in_play: Types,
    /// What the card asks of the other lands, and what the lands that it finds do.
    pub(super) asks: Asks,
    /// Only a land that does nothing but tap for one mana has a sort. That is the first card which
    /// enters as the land does, and whose mana is restricted in the same way.
    pub(super) plain_sort: Option<CardIx>,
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

#[derive(Clone, PartialEq)]
pub(super) enum BoardChange {
    /// This token enters play.
    Token(CardIx),
    /// Any one of these lands enters play in this way, or with `None` goes to the hand.
    Find(Vec<CardIx>, Option<Entry>),
    Drop(Entry),
    ReturnLand,
    SacrificeLand,
    DiscardLand,
}

/// What the lands in play must have. The default always holds.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Condition {
    pub(super) any_of: Types,
    pub(super) each_of: Types,
    pub(super) lands: u8,
}

impl std::ops::Index<CardIx> for ManaCards {
    type Output = ManaCard;

    fn index(&self, card: CardIx) -> &ManaCard {
        &self.faces[card.position()]
    }
}

impl Ability {
    pub(super) fn only_adds_mana(&self) -> bool {
        self.steps.is_empty()
    }

    pub(super) fn has(&self, step: BoardChange) -> bool {
        self.steps.contains(&step)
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
        let units = added.chain(self.faces.iter().map(|card| &card.one_mana));
        let mut plain = Cost::default();
        plain.purposes.0 = cost.purposes.0 & units.fold(0, |all, unit| all | unit.only_for.0);
        plain.symbols.clone_from(&cost.symbols);
        plain
    }

    pub(crate) fn is_plain_land(&self, card: CardIx) -> bool {
        self[card].nature.plain_sort.is_some()
    }

    /// The one mana that tapping a card gives on any board.
    pub(super) fn one_mana(&self, card: CardIx) -> Unit {
        let own = self[card].one_mana;
        Unit { colors: own.colors.or(card.borrowed()), ..own }
    }

    pub(super) fn all(&self) -> &[ManaCard] {
        &self.faces
    }

    /// What a face is while its card is in hand.
    pub(super) fn in_hand(&self, face: CardIx) -> CardIx {
        self[face].front.borrowing(face.borrowed())
    }

    /// The faces of a card in hand.
    pub(super) fn faces_of(&self, front: CardIx) -> impl Iterator<Item = CardIx> {
        std::iter::successors(Some(front), |&face| self[face].next_face)
    }
}

impl ManaCard {
    pub(super) fn every_ability(&self) -> impl Iterator<Item = &Ability> {
        self.plays.iter().chain(&self.discards).chain(&self.abilities)
    }

    /// Whether just being in play changes anything for other cards.
    pub(super) fn has_rules(&self) -> bool {
        self.lands_are != 0 || !self.lands_make.is_empty() || self.extra_drops > 0
    }

    /// Whether it can be of use in play on the turn that it enters, as a creature's tap is not.
    pub(super) fn can_act_at_once(&self) -> bool {
        self.entry != Entry::Never
            || self.has_rules()
            || self.abilities.iter().any(|ability| ability.when == When::Once)
    }
}
