//! The rules: every board that playing one card, or using one ability, can lead to.
//!
//! Each `try_` function calls `then` with one such board after another, and stops as soon as that
//! returns true.

use super::alike::Lands;
use super::board::{Board, InPlay, Offer, Source, different};
use super::cards::{Ability, BoardChange, CardIx, ManaCard, ManaCards};
use super::interest::{Asks, EVERY_LAND, Interest};
use super::price::Price;
use crate::cards::{Entry, When};

type Then<'a> = &'a mut dyn FnMut(Board) -> bool;

/// What a turn is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// Mana is of use only to buy what lasts into a later turn.
    Prepare,
    /// This is the turn of the cast, so nothing need last.
    PayNow,
}

#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub(super) cards: &'a ManaCards,
    /// What this game's cards ask of the lands.
    pub(super) asks: Asks,
    /// The kinds and types that those cards and the cast ask for together.
    pub(super) interest: Interest,
    /// The turn of the cast.
    pub(super) last_turn: u64,
}

impl Rules<'_> {
    pub(super) fn allows(&self, board: &Board, ability: &Ability) -> bool {
        ability.condition == Default::default()
            || board.in_play(self.cards).meets(ability.condition)
    }

    /// Lands are tried first, then abilities in play, then the other cards in hand.
    pub(super) fn try_moves(&self, board: &Board, purpose: Purpose, then: Then<'_>) -> bool {
        let cards = self.cards;
        if board.has_land_drop(cards) && self.try_land_drops(board, 1, Entry::Always, then) {
            return true;
        }
        let wants_mana = purpose == Purpose::PayNow || self.has_something_to_buy(board);
        let is_of_use = |ability: &&Ability| {
            (wants_mana || !ability.only_adds_mana())
                && (ability.when == When::Once || board.may_afford(&ability.price))
                && self.allows(board, ability)
        };
        for (zone, is_untapped) in [(&board.untapped, true), (&board.tapped, false)] {
            for card in different(zone) {
                for ability in &cards[card].abilities {
                    if (is_untapped || ability.when == When::Once)
                        && is_of_use(&ability)
                        && self.try_ability(board, card, is_untapped, ability, then)
                    {
                        return true;
                    }
                }
            }
        }
        for (front, face) in self.faces_in_hand(board) {
            let card = &cards[face];
            if card.is_land && card.discards.is_empty() {
                continue;
            }
            let mut discards = card.discards.iter().filter(is_of_use);
            if discards.any(|ability| self.try_paying(without(board, front), ability, then)) {
                return true;
            }
            let lasts = card.stays && (purpose == Purpose::Prepare || card.can_act_at_once());
            let is_worth_playing = |play: &&Ability| {
                let gives_more = !play.only_adds_mana() || (wants_mana && !play.adds.is_empty());
                !card.is_land
                    && (lasts || gives_more)
                    && board.may_afford(&play.price)
                    && self.allows(board, play)
            };
            if card
                .plays
                .iter()
                .filter(is_worth_playing)
                .any(|play| self.try_cast(without(board, front), face, play, then))
            {
                return true;
            }
        }
        wants_mana && self.asks.takes_mana_away && self.try_tapping_early(board, then)
    }

    /// Taps each card whose one mana depends on the others, while those are still in play.
    fn try_tapping_early(&self, board: &Board, then: Then<'_>) -> bool {
        let in_play = board.in_play(self.cards);
        different(&board.untapped).any(|card| {
            let unit = in_play.one_mana(self.cards, card);
            unit != self.cards.one_mana(card) && {
                let mut after = *board;
                after.tap(card);
                after.pool.insert(unit);
                then(after)
            }
        })
    }

    /// Each different card in hand, with each of its faces.
    fn faces_in_hand(&self, board: &Board) -> impl Iterator<Item = (CardIx, CardIx)> {
        different(&board.hand)
            .flat_map(|front| self.cards.faces_of(front).map(move |face| (front, face)))
    }

    /// Whether mana could now be turned into anything that lasts.
    fn has_something_to_buy(&self, board: &Board) -> bool {
        board.hand.iter().any(|&card| self.cards[card].nature.wants_mana_in_hand)
            || board.cards_in_play().any(|card| self.cards[card].nature.wants_mana_in_play)
    }

    pub(super) fn try_ability(
        &self,
        board: &Board,
        card: CardIx,
        is_untapped: bool,
        ability: &Ability,
        then: Then<'_>,
    ) -> bool {
        let mut board = *board;
        match ability.when {
            When::Once => self.leave_play(&mut board, card, is_untapped),
            _ => board.tap(card),
        }
        // A card that is sacrificed is still in play while the mana for its price is made.
        self.try_payments(board, &ability.price, &mut |mut paid| {
            if ability.when == When::TapOnce {
                paid.tapped.remove(card);
            }
            self.try_effects(paid, ability, then)
        })
    }

    fn try_paying(&self, board: Board, ability: &Ability, then: Then<'_>) -> bool {
        self.try_payments(board, &ability.price, &mut |paid| self.try_effects(paid, ability, then))
    }

    /// Each different way to pay a price. Mana that is left before the last turn is of use only to
    /// the other cards, so the colours of the cast do not tell it apart.
    fn try_payments(&self, board: Board, price: &Price, then: Then<'_>) -> bool {
        if price.size == 0 {
            return then(board);
        }
        let interest =
            if board.turn == self.last_turn { self.interest } else { self.asks.interest };
        let offers = board.mana(self.cards).map(|(source, unit)| {
            let has_other_use = |card: &ManaCard| {
                !card.abilities.is_empty()
                    || !card.one_mana_if.is_empty()
                    || card.is_like_lands
                    || (card.is_land && self.asks.untapped_lands)
            };
            let card = match source {
                Source::Untapped(card) if has_other_use(&self.cards[card]) => Some(card),
                _ => None,
            };
            Offer { pays: unit.colors_for(price), card, seen: interest.sees(unit), source }
        });
        board.try_payments(offers, price, then)
    }

    fn try_effects(&self, mut board: Board, ability: &Ability, then: Then<'_>) -> bool {
        ability.adds.iter().for_each(|&unit| board.pool.insert(unit));
        self.try_steps(board, &ability.steps, then)
    }

    fn try_cast(&self, board: Board, face: CardIx, play: &Ability, then: Then<'_>) -> bool {
        let card = &self.cards[face];
        self.try_payments(board, &play.price, &mut |paid| {
            let is_untapped = paid.enters_untapped(self.cards, card.entry);
            self.try_effects(paid, play, &mut |mut after| {
                if card.stays {
                    after.zone(is_untapped).insert(face);
                }
                then(after)
            })
        })
    }

    /// Plays each land of the hand, for so many of the turn's `drops`. `entry` holds for it beside its
    /// own rule.
    fn try_land_drops(&self, board: &Board, drops: u32, entry: Entry, then: Then<'_>) -> bool {
        let lands = self.faces_in_hand(board).filter(|&(_, face)| self.cards[face].is_land);
        let lands = lands.map(|(_, face)| face);
        let lands = match self.asks.sacrifices_land {
            true => self.interest.different(self.cards, lands),
            false => self.interest.best(self.cards, lands),
        };
        let leaves = |card: &CardIx| self.cards[*card].leaves_at_next_land;
        lands.iter().any(|face| {
            let mut before = without(board, self.cards.in_hand(face));
            before.lands_played += drops;
            if self.asks.held_back & EVERY_LAND == 0 {
                return self.try_entering(before, face, entry, then);
            }
            self.try_entering(before, face, entry, &mut |mut after| {
                for card in board.cards_in_play().filter(leaves) {
                    let is_untapped =
                        !after.tapped.contains(&card) && after.untapped.contains(&card);
                    self.leave_play(&mut after, card, is_untapped);
                }
                then(after)
            })
        })
    }

    /// What a land does as it enters happens first, so that it cannot return or sacrifice itself.
    fn try_entering(&self, mut board: Board, land: CardIx, entry: Entry, then: Then<'_>) -> bool {
        let card = &self.cards[land];
        let is_untapped =
            [entry, card.entry].iter().all(|&entry| board.enters_untapped(self.cards, entry));
        if matches!(&card.plays[..], [play] if play.is_nothing()) {
            board.zone(is_untapped).insert(land);
            return then(board);
        }
        card.plays.iter().filter(|play| self.allows(&board, play)).any(|play| {
            self.try_paying(board, play, &mut |mut after| {
                after.zone(is_untapped).insert(land);
                then(after)
            })
        })
    }

    fn try_steps(&self, mut board: Board, steps: &[BoardChange], then: Then<'_>) -> bool {
        let Some((step, later)) = steps.split_first() else { return then(board) };
        let then = &mut |after| self.try_steps(after, later, then);
        match step {
            BoardChange::Token(token) => {
                board.untapped.insert(*token);
                then(board)
            }
            BoardChange::Find(lands, Some(entry)) => {
                let may_find_none = self.asks.held_back & EVERY_LAND != 0
                    || !lands.iter().any(|&land| self.cards.is_plain_land(land));
                self.finds_to_try(lands)
                    .iter()
                    .any(|land| self.try_entering(board, land, *entry, then))
                    || (may_find_none && then(board))
            }
            BoardChange::Find(lands, None) => self.finds_to_try(lands).iter().any(|land| {
                let mut after = board;
                after.hand.insert(land);
                then(after)
            }),
            BoardChange::Drop(entry) => self.try_land_drops(&board, 0, *entry, then) || then(board),
            BoardChange::DiscardLand => {
                let cards = self.different(&board.hand);
                let mut lands = cards.iter().filter(|&card| self.cards[card].is_land_in_hand);
                lands.any(|land| then(without(&board, land)))
            }
            BoardChange::ReturnLand | BoardChange::SacrificeLand => {
                [false, true].into_iter().any(|is_untapped| {
                    let cards = self.different(board.zone(is_untapped));
                    cards.iter().filter(|&card| self.cards[card].is_land).any(|land| {
                        let mut after = board;
                        self.leave_play(&mut after, land, is_untapped);
                        if matches!(step, BoardChange::ReturnLand) {
                            after.hand.insert(self.cards.in_hand(land));
                        }
                        then(after)
                    })
                })
            }
        }
    }

    /// Each of some cards once, and only one of the lands that are alike to this search.
    fn different(&self, cards: &[CardIx]) -> Lands {
        self.interest.different(self.cards, different(cards))
    }

    /// The lands that a search tries to find in this game, with stand-ins where those are sound.
    fn finds_to_try(&self, lands: &[CardIx]) -> Lands {
        if self.asks.may_use_land_twice() {
            return self.interest.best(self.cards, lands.iter().copied());
        }
        self.interest.best(self.cards, self.asks.interest.stand_ins(self.cards, lands).iter())
    }

    /// An untapped card is first tapped for its one mana, which then lasts the turn.
    fn leave_play(&self, board: &mut Board, card: CardIx, is_untapped: bool) {
        let in_play: InPlay = board.in_play(self.cards);
        let unit = in_play.one_mana(self.cards, card);
        if is_untapped && !unit.all_colors().is_empty() {
            board.pool.insert(unit);
        }
        board.zone(is_untapped).remove(card);
    }
}

/// Pays an untapped card's own part of an ability: it is tapped, or leaves play.
pub(super) fn use_up(board: &mut Board, card: CardIx, when: When) {
    if when == When::Tap {
        board.tap(card);
    } else {
        board.untapped.remove(card);
    }
}

fn without(board: &Board, card: CardIx) -> Board {
    let mut after = *board;
    after.hand.remove(card);
    after
}
