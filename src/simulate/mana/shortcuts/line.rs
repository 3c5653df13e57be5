//! One sensible line of play, which settles most casts before any search.
//!
//! On each turn it plays the land that gives the most mana and colours, and then whatever else lasts.
//! Its moves are those of the rules, so the mana that it has can really be had.

use std::ops::ControlFlow::{Break, Continue};

use super::View;
use crate::cards::{Colors, When};
use crate::simulate::mana::board::{Board, Drawn, Units};
use crate::simulate::mana::cards::{Ability, ManaCards};
use crate::simulate::mana::rules::{Move, Rules};

/// The line chooses among no more than this many boards for one move.
const MOST_BOARDS: usize = 16;

/// Plays the turn after a board, and calls `had` with the mana that it could have spent on a cast.
pub(in crate::simulate::mana) fn play_turn(
    rules: Rules<'_>,
    view: View<'_>,
    board: &mut Board,
    drawn: &[Drawn],
    mut had: impl FnMut(Units),
) {
    board.start_next_turn(drawn);
    loop {
        view.make_free_moves(rules, board, false);
        let next = best_next(rules, board);
        if next.as_ref().is_none_or(|next| next.most_mana() < board.most_mana()) {
            had(board.mana(rules.cards));
        }
        match next {
            Some(next) => *board = next,
            None => return,
        }
    }
}

/// The best board after any land drop, or else after the first other move that lasts.
fn best_next(rules: Rules<'_>, board: &Board) -> Option<Board> {
    let (mut best, mut boards) = (None::<((usize, u32), Board)>, 0);
    let _ = rules.each_move(board, |chosen| {
        if best.is_some() && !matches!(chosen, Move::PlayLand(_)) {
            return Break(());
        }
        if !lasts(rules.cards, chosen) {
            return Continue(());
        }
        rules.make(board, chosen, &mut |next| {
            let worth = worth(rules.cards, next);
            if best.as_ref().is_none_or(|(known, _)| worth > *known) {
                best = Some((worth, next.clone()));
            }
            boards += 1;
            if boards < MOST_BOARDS { Continue(()) } else { Break(()) }
        })
    });
    best.map(|(_, board)| board)
}

/// The mana that the cards in play give on each turn, and then how many kinds they have.
fn worth(cards: &ManaCards, board: &Board) -> (usize, u32) {
    let (mut mana, mut kinds) = (0, Colors::NONE);
    for piece in board.cards_in_play() {
        let taps = cards[piece].abilities.iter().filter(|ability| ability.when == When::Tap);
        mana += taps.map(gain).fold(1, usize::max);
        kinds = kinds.or(piece.makes).or(cards[piece].could_make);
    }
    (mana, kinds.0.count_ones())
}

/// The mana for any spell that an ability adds beyond its price.
fn gain(ability: &Ability) -> usize {
    let added = ability.adds.iter().filter(|unit| !unit.colors.is_empty());
    added.count().saturating_sub(ability.price.size)
}

/// Whether a move gives something for later turns, or more mana at no loss.
fn lasts(cards: &ManaCards, chosen: Move<'_>) -> bool {
    match chosen {
        Move::PlayLand(_) => true,
        Move::Cast(face, ability) => cards[face].stays || !ability.only_adds_mana(),
        Move::Discard(_, ability) => !ability.only_adds_mana(),
        Move::Use { piece, ability, .. } => {
            let one_mana = usize::from(!piece.makes.is_empty());
            !ability.only_adds_mana() || (ability.when == When::Tap && gain(ability) > one_mana)
        }
        Move::TapEarly(_) => false,
    }
}
