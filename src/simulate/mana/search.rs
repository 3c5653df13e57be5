//! The search of one game for a way to pay one cost: every move in turn, depth first.

use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashSet;

use super::board::{Board, Drawn, Units};
use super::rules::Rules;
use super::shortcuts::{Amount, View};
use super::{Cast, GaveUp, Outcome};

/// The most moves and turns that a search makes in a row. Each takes some of the stack.
pub(crate) const MAX_MOVES: u32 = 300;

pub(super) struct Search<'a> {
    pub(super) rules: Rules<'a>,
    pub(super) view: View<'a>,
    pub(super) cast: &'a Cast,
    /// The cards that are seen by the turn of the cast.
    pub(super) drawn: &'a [Drawn],
    /// The boards that have been met. None of them needs to be searched again.
    pub(super) seen: &'a mut FxHashSet<Board>,
    pub(super) boards_left: u64,
    /// The mana that was last tried on the cost.
    pub(super) mana: Units,
}

/// Each function breaks once the cost is paid or the search is given up, and otherwise continues.
impl Search<'_> {
    /// Tries every way to go on in the turn after a board, which took so many `moves` to reach.
    pub(super) fn next_turn(&mut self, board: &Board, moves: u32) -> ControlFlow<Outcome> {
        let next = &mut board.clone();
        next.start_next_turn(self.drawn);
        self.go_on(next, moves + 1, true)
    }

    fn go_on(&mut self, board: &mut Board, moves: u32, is_new_turn: bool) -> ControlFlow<Outcome> {
        let Self { rules, view, cast, drawn, .. } = *self;
        if self.boards_left == 0 {
            return Break(Outcome::GaveUp(GaveUp::Boards));
        }
        if moves > MAX_MOVES {
            return Break(Outcome::GaveUp(GaveUp::Moves));
        }
        self.boards_left -= 1;
        let is_last_turn = board.turn == cast.turn;
        // Within an earlier turn the bound hardly changes, so it is not asked again.
        let spare_mana = match is_new_turn || is_last_turn {
            true => view.spare_mana(&cast.bound, board, drawn, cast.turn),
            false => Some(Amount::MAX),
        };
        let Some(spare_mana) = spare_mana else { return Continue(()) };
        if is_new_turn {
            view.forget(board);
        }
        view.make_free_moves(rules, board, is_last_turn);
        if is_last_turn && board.most_mana() >= cast.price.size {
            self.mana = board.mana(rules.cards);
            if cast.price.is_paid_by(&self.mana) {
                return Break(Outcome::Paid);
            }
        }
        if !self.seen.insert(board.clone()) {
            return Continue(());
        }
        let is_mana_spent = is_last_turn || view.has_something_to_buy(board);
        let mut may_end_turn = !is_last_turn;
        rules.each_move(board, |chosen| {
            let loses_too_much = is_last_turn && cast.bound.loss(chosen) > spare_mana;
            if loses_too_much || view.is_idle(chosen, is_mana_spent) {
                return Continue(());
            }
            rules.make(board, chosen, &mut |next| {
                may_end_turn = may_end_turn && !view.is_pure_gain(board, chosen);
                self.go_on(next, moves + 1, false)
            })
        })?;
        if may_end_turn {
            self.next_turn(board, moves)?;
        }
        Continue(())
    }
}
