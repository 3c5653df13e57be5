//! The most mana that a board could still reach, so that a hopeless one is not searched.
//!
//! That is the sum of each card's [`Supply`], where lands count only as far as there are land drops
//! left. A board is hopeless if the sum is short of the price, in all or in any set of kinds. On the
//! last turn, a move is hopeless if it loses more mana than the sum has to spare.

use super::asks::Asks;
use super::supply::{Amount, Reckoner, Supplies, Supply, Time, amount, less};
use crate::cards::Colors;
use crate::simulate::mana::board::{Board, Drawn};
use crate::simulate::mana::cards::{ManaCards, Piece};
use crate::simulate::mana::price::Price;
use crate::simulate::mana::rules::Move;

/// What the cards supply towards one price.
pub(in crate::simulate::mana) struct Bound {
    in_all: Need,
    /// Each set of kinds twice: where there may be mana to spare, and where there is none. Only spare
    /// mana can buy a colour at a loss, as from a rock that costs three and makes one.
    of_kinds: Vec<[Need; 2]>,
}

/// So much mana of these kinds, and what each card supplies of it.
struct Need {
    kinds: Colors,
    count: Amount,
    of_cards: Vec<Supplies>,
}

/// A board, and the cards that are seen by the `last` turn.
pub(super) struct Outlook<'a> {
    pub(super) board: &'a Board,
    pub(super) drawn: &'a [Drawn],
    pub(super) last: u64,
    pub(super) asks: Asks,
}

impl Bound {
    pub(in crate::simulate::mana) fn new(cards: &ManaCards, price: &Price) -> Self {
        let need = |(kinds, count): (Colors, usize), allows_loss: bool| Need {
            kinds,
            count: amount(count),
            of_cards: Reckoner::new(cards, kinds, allows_loss).of_each_card(),
        };
        let of_kinds = price.needs[1..].iter().map(|&own| [need(own, true), need(own, false)]);
        Self { in_all: need(price.needs[0], true), of_kinds: of_kinds.collect() }
    }

    /// The most mana that could be left over once the price is paid, or `None` if it cannot be paid.
    pub(super) fn spare_mana(&self, outlook: &Outlook<'_>) -> Option<Amount> {
        let in_all = self.in_all.most(outlook);
        let spare = less(in_all, self.in_all.count);
        let mut needs = self.of_kinds.iter().map(|both| &both[usize::from(spare == amount(0))]);
        // The supplies take no account of the kinds that Urborg and the like give to other lands.
        let is_met = |need: &Need| {
            outlook.asks.lands_make.meets(need.kinds) || need.most(outlook) >= need.count
        };
        (in_all >= self.in_all.count && needs.all(is_met)).then_some(spare)
    }

    /// The least mana that a move loses on the last turn, however its price is paid.
    pub(in crate::simulate::mana) fn loss(&self, chosen: Move<'_>) -> Amount {
        let of = |piece: Piece| &self.in_all.of_cards[piece.card.position()];
        match chosen {
            Move::Cast(face, _) | Move::Discard(face, _) => of(face).loss_in_hand,
            Move::Use { piece, .. } => of(piece).loss_in_play,
            Move::PlayLand(_) | Move::TapEarly(_) => amount(0),
        }
    }
}

impl Need {
    fn most(&self, &Outlook { board, drawn, last, asks }: &Outlook<'_>) -> Amount {
        let time_on = |turn: u64| if turn == last { Time::LastTurn } else { Time::Earlier };
        let of = |piece: Piece| &self.of_cards[piece.card.position()];
        let (now, mut all) = (time_on(board.turn), Supply::default());
        for &piece in board.untapped.iter() {
            all = all.and(of(piece).in_play(piece, true, now));
        }
        for &piece in board.tapped.iter() {
            all = all.and(of(piece).in_play(piece, false, now));
        }
        for &piece in board.hand.iter() {
            all = all.and(of(piece).in_hand(piece, now));
        }
        for &Drawn { piece, turn } in drawn.iter().filter(|drawn| drawn.turn > board.turn) {
            all = all.and(of(piece).in_hand(piece, time_on(turn)));
        }
        let in_pool = board.pool.iter().filter(|unit| unit.all_colors().meets(self.kinds));
        let in_pool = amount(if now == Time::LastTurn { in_pool.count() } else { 0 });

        let (each_turn, later_turns) = (all.drops_each_turn + amount(1), amount(last - board.turn));
        let this_turn =
            if board.turn == 0 { amount(0) } else { each_turn - amount(board.lands_played) };
        let drops = this_turn + each_turn * later_turns + all.drops;
        let from_lands = (all.lands + all.idle_lands.min(all.discards)).min(drops + all.discards);
        let from_returns =
            if asks.returns_land { all.if_returned + all.discards } else { amount(0) };
        in_pool + all.mana + from_lands + all.growth * later_turns + from_returns
    }
}
