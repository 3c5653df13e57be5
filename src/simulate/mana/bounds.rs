//! The most mana that a board could still reach, so that a hopeless one is not searched.
//!
//! That bound is the sum of each card's [`super::supply`], for the mana in all and for the sets of kinds that
//! the cost needs.

use std::sync::OnceLock;

use super::Drawn;
use super::amounts::{Amounts, Lanes, capped};
use super::board::Board;
use super::cards::{CardIx, ManaCards};
use super::price::Price;
use super::supply::{Reckoner, Supplies, Supply};

pub(super) struct Bounds {
    /// A cost that needs more sets of kinds than there are lanes is bounded by its smallest ones.
    lanes: Lanes,
    of_cards: Vec<Supplies>,
    /// These are the supplies where the cards help each other. Few games need them, so they are worked
    /// out when one does.
    with_help: OnceLock<Vec<Supplies>>,
}

fn supplies(cards: &ManaCards, lanes: &Lanes, is_helped: bool) -> Vec<Supplies> {
    let reckoner = Reckoner { cards, lanes, is_helped };
    (0..cards.all().len()).map(|card| reckoner.supplies(CardIx::at(card))).collect()
}

impl Bounds {
    pub(super) fn new(cards: &ManaCards, price: &Price) -> Self {
        let lanes = price.lanes[0].clone();
        Self { of_cards: supplies(cards, &lanes, false), with_help: OnceLock::new(), lanes }
    }

    /// Whether the cost might yet be paid on the `last` turn. `drawn` has the cards seen by then.
    pub(super) fn allow(
        &self,
        cards: &ManaCards,
        board: &Board,
        drawn: &[Drawn],
        last: u64,
    ) -> bool {
        let (_, to_come) = Drawn::split(drawn, board.turn);
        let outlook = Outlook { lanes: &self.lanes, table: &self.of_cards, board, to_come, last };
        let alone = outlook.supply();
        let is_enough = outlook.is_enough(&alone);
        if is_enough || !alone.may_combine() {
            return is_enough;
        }
        let table = self.with_help.get_or_init(|| supplies(cards, &self.lanes, true));
        let helped = Outlook { table, ..outlook };
        helped.is_enough(&helped.supply())
    }
}

/// A board, and the cards that are still to come by the `last` turn.
struct Outlook<'a> {
    lanes: &'a Lanes,
    table: &'a [Supplies],
    board: &'a Board,
    to_come: &'a [Drawn],
    last: u64,
}

impl Outlook<'_> {
    fn supply(&self) -> Supply {
        let (board, mut all) = (self.board, Supply::default());
        if board.turn == self.last {
            all.mana = self.lanes.count(board.pool.iter().map(|unit| unit.all_colors()));
            all = self.add(all, &board.untapped, |card| &card.untapped_now);
            all = self.add(all, &board.tapped, |card| &card.tapped_now);
            all = self.add(all, &board.hand, |card| &card.in_hand_now);
        } else {
            all = self.add(all, &board.untapped, |card| &card.in_play_later);
            all = self.add(all, &board.tapped, |card| &card.in_play_later);
            all = self.add(all, &board.hand, |card| &card.in_hand_later);
            for &Drawn { card, turn } in self.to_come {
                let card = &self.table[card.position()];
                all =
                    all.and(if turn == self.last { card.in_hand_now } else { card.in_hand_later });
            }
        }
        if all.has_more_at_a_loss { self.with_losses(all) } else { all }
    }

    /// Adds the supply of each card. The one mana of a stand-in is also of the kinds that it borrows.
    #[inline]
    fn add(
        &self,
        mut all: Supply,
        cards: &[CardIx],
        pick: impl Fn(&Supplies) -> &Supply,
    ) -> Supply {
        for &card in cards {
            let mut own = *pick(&self.table[card.position()]);
            if !card.borrowed().is_empty() {
                let borrowed = self.lanes.one(card.borrowed());
                let widen =
                    |own: Amounts| if own == Amounts::default() { own } else { own.max(borrowed) };
                (own.mana, own.lands) = (widen(own.mana), widen(own.lands));
            }
            all = all.and(own);
        }
        all
    }

    /// A card that costs more than it brings counts only if there could be that much to spare.
    #[cold]
    fn with_losses(&self, mut all: Supply) -> Supply {
        let held = self.board.hand.iter().copied().filter(|_| self.board.turn == self.last);
        let drawn_last = self.to_come.iter().filter(|drawn| drawn.turn == self.last);
        for card in held.chain(drawn_last.map(|drawn| drawn.card)) {
            let Some((loss, gain)) = self.table[card.position()].at_a_loss else { continue };
            let wanted = self.lanes.needed.in_all().saturating_add(loss);
            if all.returns_land || self.most_mana(&all).in_all() >= wanted {
                all = all.and(gain);
            }
        }
        all
    }

    fn is_enough(&self, supply: &Supply) -> bool {
        self.most_mana(supply).covers(self.lanes.needed)
    }

    /// The mana of a supply, with as many of its lands as there are land drops left.
    fn most_mana(&self, supply: &Supply) -> Amounts {
        let (drops, drops_each_turn) = (u64::from(supply.drops), u64::from(supply.drops_each_turn));
        if supply.returns_land && drops + drops_each_turn > 0 {
            return Amounts::PLENTY;
        }
        let (each_turn, later_turns) = (drops_each_turn + 1, self.last - self.board.turn);
        let this_turn = each_turn.saturating_sub(self.board.lands_played.into());
        let drops = capped(this_turn + each_turn.saturating_mul(later_turns) + drops);
        supply.mana.plus(supply.lands.at_most(drops))
    }
}
