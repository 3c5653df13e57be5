//! What is sure of one card in any game. It is worked out once for a deck, so that a search can skip
//! choices without reading the card again.

use super::cards::{Ability, BoardChange, CardIx, ManaCard, ManaCards, Nature};
use super::interest::{Asks, EVERY_LAND, Interest, Types};
use crate::cards::{Colors, Entry, When};

impl Interest {
    /// What a face's entry, prices and conditions ask for.
    fn of_face(face: &ManaCard) -> Self {
        let of_entry = match face.entry {
            Entry::With(_, types) | Entry::Revealing(types) => types.0.into(),
            _ => 0,
        };
        let conditions = face.every_ability().map(|ability| ability.condition);
        let conditions = conditions.chain(face.one_mana_if.iter().map(|&(condition, _)| condition));
        let types =
            conditions.fold(of_entry, |all, condition| all | condition.any_of | condition.each_of);
        let prices = face.every_ability().map(|ability| Self::of_price(&ability.price));
        prices.fold(Self { colors: Colors::NONE, types }, Self::and)
    }
}

impl Asks {
    fn of_face(cards: &ManaCards, face: &ManaCard) -> Self {
        let steps = || face.every_ability().flat_map(|ability| &ability.steps);
        let returns_land =
            |face: &ManaCard| face.every_ability().any(|one| one.has(BoardChange::ReturnLand));
        let sacrifices_land = steps().any(|step| *step == BoardChange::SacrificeLand);
        let is_depended_on =
            face.has_rules() || face.types != 0 || (face.is_land && !face.could_make.is_empty());
        Self {
            interest: Interest::of_face(face),
            untapped_lands: !face.lands_make.is_empty() || face.entry == Entry::OnUntappedLand,
            held_back: holds_back(face) | if face.leaves_at_next_land { EVERY_LAND } else { 0 },
            copies_lands: face.is_like_lands,
            returns_land: returns_land(face),
            // A land that is returned without a drop leaves that drop to play it again.
            plays_more_lands: face.extra_drops > 0
                || steps().any(|step| matches!(step, BoardChange::Drop(_)))
                || found_by(cards, face).any(returns_land)
                || (returns_land(face) && !face.is_land)
                || face
                    .discards
                    .iter()
                    .chain(&face.abilities)
                    .any(|one| one.has(BoardChange::ReturnLand)),
            sacrifices_land,
            takes_mana_away: sacrifices_land
                || returns_land(face)
                || face.leaves_at_next_land
                || (is_depended_on && face.abilities.iter().any(|one| one.when != When::Tap)),
        }
    }
}

impl Nature {
    /// What is sure of a card, by all its faces from this one on.
    pub(super) fn of(cards: &ManaCards, front: CardIx) -> Self {
        let faces = || cards.faces_of(front).map(|face| &cards[face]);
        let card = &cards[front];
        let is_best_used_early = match (&card.plays[..], &card.discards[..]) {
            _ if card.is_land => {
                faces().all(|face| is_plain_drop(face) && face.discards.is_empty())
            }
            ([only], []) | ([], [only]) => card.next_face.is_none() && is_lasting_gain(cards, only),
            _ => false,
        };
        let with_found = || faces().chain(faces().flat_map(|face| found_by(cards, face)));
        let held_back = |all: Types, face: &ManaCard| all | holds_back(face);
        let leaves = if card.leaves_at_next_land { EVERY_LAND } else { 0 };
        let discards = card.abilities.iter().any(|one| one.has(BoardChange::DiscardLand));
        let is_plain_land = card.front == front
            && only_taps(card)
            && card.one_mana_if.is_empty()
            && is_plain_drop(card);
        let sort = |card: &ManaCard| (card.entry, card.one_mana.restricted, card.one_mana.only_for);
        let is_of_sort = |other: &ManaCard| sort(other) == sort(card);
        Self {
            is_best_used_early,
            is_free_to_play: is_free_to_play(card),
            wants_mana_in_hand: faces().any(|face| {
                let is_priced = |play: &Ability| play.price.size > 0 && face.stays;
                face.plays.iter().any(is_priced) || face.every_ability().any(buys)
            }),
            wants_mana_in_play: card.abilities.iter().any(buys),
            asks: with_found()
                .map(|face| Asks::of_face(cards, face))
                .fold(Asks::default(), Asks::and),
            plain_sort: cards
                .all()
                .iter()
                .position(is_of_sort)
                .filter(|_| is_plain_land)
                .map(CardIx::at),
            holds_back: with_found().fold(0, held_back),
            holds_back_in_play: found_by(cards, card)
                .fold(if discards { EVERY_LAND } else { leaves }, held_back),
        }
    }
}

/// Whether an ability turns mana into something else.
fn buys(ability: &Ability) -> bool {
    ability.price.size > 0 && !ability.only_adds_mana()
}

/// The lands that any ability of a face can find.
fn found_by<'a>(cards: &'a ManaCards, face: &'a ManaCard) -> impl Iterator<Item = &'a ManaCard> {
    let steps = face.every_ability().flat_map(|ability| &ability.steps);
    let lands = steps
        .flat_map(|step| if let BoardChange::Find(lands, _) = step { &lands[..] } else { &[] });
    lands.map(|&land| &cards[land])
}

/// The types of land that may be better kept out of play until this face is played.
fn holds_back(face: &ManaCard) -> Types {
    let wants_fewer = |step: &BoardChange| {
        matches!(
            step,
            BoardChange::DiscardLand | BoardChange::Find(_, Some(Entry::AtMostOthers(_)))
        )
    };
    match face.entry {
        _ if face.every_ability().flat_map(|one| &one.steps).any(wants_fewer) => EVERY_LAND,
        Entry::AtMostOthers(_) => EVERY_LAND,
        Entry::Revealing(types) => types.0.into(),
        _ => 0,
    }
}

/// Whether a face is a land that asks for nothing as it enters, and then stays.
fn is_plain_drop(face: &ManaCard) -> bool {
    face.is_land
        && !face.leaves_at_next_land
        && matches!(&face.plays[..], [play] if play.is_nothing())
}

/// Whether all that an ability gives lasts, and it takes nothing but mana.
pub(super) fn is_lasting_gain(cards: &ManaCards, ability: &Ability) -> bool {
    let lasts = |step: &BoardChange| match step {
        BoardChange::Token(_) | BoardChange::Find(_, None) => true,
        BoardChange::Find(lands, Some(_)) => lands.iter().all(|&land| is_plain_drop(&cards[land])),
        BoardChange::Drop(_)
        | BoardChange::ReturnLand
        | BoardChange::SacrificeLand
        | BoardChange::DiscardLand => false,
    };
    ability.adds.is_empty()
        && ability.condition == Default::default()
        && ability.steps.iter().all(lasts)
}

/// Whether a card has no use but its only ability, which for a land leaves another in its place.
pub(super) fn is_no_loss(card: &ManaCard, only: &Ability) -> bool {
    let is_replaced =
        matches!(only.steps.first(), Some(BoardChange::Find(_, Some(_)))) && card.types == 0;
    card.could_make.is_empty()
        && !card.is_like_lands
        && !card.has_rules()
        && (!card.is_land || is_replaced)
}

fn is_free_to_play(card: &ManaCard) -> bool {
    !card.is_land
        && matches!(&card.plays[..], [play] if play.is_nothing())
        && matches!(card.entry, Entry::Always | Entry::Never)
        && card.discards.is_empty()
        && card.next_face.is_none()
        && !card.leaves_at_next_land
}

/// Those of some lands that a search might choose. Of lands that are as good as each other, the
/// first is kept.
pub(super) fn worth_finding(cards: &ManaCards, lands: &[CardIx]) -> Vec<CardIx> {
    let asked = cards.all().iter().fold(0, |all, card| all | Interest::of_face(card).types);
    let is_as_good = |one: CardIx, other: CardIx| is_as_good(&cards[one], &cards[other], asked);
    let mut kept: Vec<CardIx> = vec![];
    for &land in lands {
        if !kept.iter().any(|&known| is_as_good(known, land)) {
            kept.retain(|&known| !is_as_good(land, known));
            kept.push(land);
        }
    }
    kept
}

fn only_taps(land: &ManaCard) -> bool {
    land.abilities.is_empty()
        && land.discards.is_empty()
        && land.next_face.is_none()
        && !land.is_like_lands
        && !land.has_rules()
}

/// Whether one land does all that another does, in a deck that depends on the `asked` types.
fn is_as_good(one: &ManaCard, other: &ManaCard, asked: Types) -> bool {
    only_taps(other)
        && is_plain_drop(one)
        && is_plain_drop(other)
        && one.one_mana.colors.or(other.could_make) == one.one_mana.colors
        && other.types & asked & !one.types == 0
        && (one.entry == Entry::Always || other.entry == Entry::Never || one.entry == other.entry)
}
