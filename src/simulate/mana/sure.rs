//! The choices that need no search, as one way is never worse than the others.
//!
//! Three things follow from hindsight. Free mana may as well be made at once. A land, or anything
//! else that lasts, may as well come a turn early. And a search need not find a land if it could
//! find one that does all the same and more.

use super::Drawn;
use super::board::{Board, different};
use super::cards::{Ability, BoardChange, ManaCard, ManaCards};
use super::interest::{Asks, EVERY_LAND, Interest, Types};
use super::moves::{Purpose, Rules, use_up};
use super::nature::{is_lasting_gain, is_no_loss};
use super::price::{Price, Unit};
use crate::cards::{Colors, Entry, When};

/// The sure choices of one game.
pub(super) struct Sure<'a> {
    pub(super) rules: Rules<'a>,
    /// How many of the game's mana cards are seen by the turn of the cast.
    pub(super) seen: usize,
}

impl<'a> Sure<'a> {
    pub(super) fn new(
        cards: &'a ManaCards,
        drawn: &[Drawn],
        price: &Price,
        last_turn: u64,
    ) -> Self {
        let asks = drawn.iter().map(|drawn| cards[drawn.card].nature.asks);
        let asks = asks.fold(Asks::default(), Asks::and);
        let interest = asks.interest.and(Interest::of_price(price));
        Self { rules: Rules { cards, asks, interest, last_turn }, seen: drawn.len() }
    }

    /// Makes the moves that can only help, so that their order is not searched.
    pub(super) fn take_free_gains(&self, board: &mut Board, purpose: Purpose) {
        while let Some(&card) =
            board.hand.iter().find(|&&card| self.rules.cards[card].nature.is_free_to_play)
        {
            board.hand.remove(card);
            let is_untapped = self.rules.cards[card].entry == Entry::Always;
            board.zone(is_untapped).insert(card);
        }
        let mut at = 0;
        while let Some(&card) = board.untapped.get(at) {
            match self.sure_ability(board, &self.rules.cards[card], purpose) {
                Some(ability) => {
                    use_up(board, card, ability.when);
                    ability.adds.iter().for_each(|&unit| board.pool.insert(unit));
                }
                None => at += 1,
            }
        }
    }

    /// The only ability of an untapped card, if it adds mana for free and the card has no better use.
    fn sure_ability(
        &self,
        board: &Board,
        card: &'a ManaCard,
        purpose: Purpose,
    ) -> Option<&'a Ability> {
        let [ability] = &card.abilities[..] else { return None };
        let is_spare = ability.when == When::Tap
            || (purpose == Purpose::PayNow && !card.is_land && !card.has_rules());
        let made = ability.adds.first().map_or(Colors::NONE, |unit| unit.colors);
        let beats_one_mana = made.or(card.one_mana.all_colors()) == made
            && card.one_mana_if.is_empty()
            && !card.is_like_lands;
        let is_sure = is_spare
            && ability.price.size == 0
            && ability.only_adds_mana()
            && beats_one_mana
            && (ability.when != When::Once || card.one_mana == Unit::default())
            && !(card.is_land && self.rules.asks.untapped_lands)
            && self.rules.allows(board, ability);
        is_sure.then_some(ability)
    }

    /// The types of land that some card may be better off without, for now.
    fn held_back(&self, board: &Board, drawn: &[Drawn]) -> Types {
        let cards = self.rules.cards;
        let (_, to_come) = Drawn::split(drawn, board.turn);
        let to_play = to_come.iter().map(|drawn| drawn.card).chain(board.hand.iter().copied());
        (to_play.map(|card| cards[card].nature.holds_back))
            .chain(board.cards_in_play().map(|card| cards[card].nature.holds_back_in_play))
            .fold(0, |all, types| all | types)
    }

    /// Whether ending the turn here would leave a move untaken that is no worse now than later. The
    /// search then need not end it, as it also tries that move. `drawn` has the cards seen by the
    /// turn of the cast.
    pub(super) fn has_move_left(&self, board: &Board, drawn: &[Drawn]) -> bool {
        let cards = self.rules.cards;
        let held_back =
            if self.rules.asks.held_back != 0 { self.held_back(board, drawn) } else { 0 };
        let is_wanted = |ability: &Ability| {
            let adds_land =
                ability.steps.iter().any(|step| matches!(step, BoardChange::Find(_, Some(_))));
            !adds_land || held_back & EVERY_LAND == 0
        };

        let in_hand = different(&board.hand).map(|card| &cards[card]);
        for card in in_hand.filter(|card| card.nature.is_best_used_early) {
            let is_possible = match card.plays.iter().chain(&card.discards).next() {
                _ if card.is_land => {
                    (card.types | EVERY_LAND) & held_back == 0 && board.has_land_drop(cards)
                }
                Some(only) => is_wanted(only) && board.can_pay(cards, &only.price),
                None => false,
            };
            if is_possible {
                return true;
            }
        }
        let untapped = different(&board.untapped).map(|card| (card, true));
        let mut in_play = untapped.chain(different(&board.tapped).map(|card| (card, false)));
        in_play.any(|(card, is_untapped)| {
            let [only] = &cards[card].abilities[..] else { return false };
            (is_untapped || only.when == When::Once)
                && is_lasting_gain(cards, only)
                && (only.when == When::Tap || is_no_loss(&cards[card], only))
                && is_wanted(only)
                && self.rules.try_ability(board, card, is_untapped, only, &mut |_| true)
        })
    }
}
