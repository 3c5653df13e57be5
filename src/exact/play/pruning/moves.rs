//! The moves that are worth trying, the likeliest first.

use std::cmp::Reverse;

use super::Pruning;
use crate::exact::limits::TooBig;
use crate::exact::play::cards::Cards;
use crate::exact::play::game::{PackedEffect, PackedStep};
use crate::exact::play::goal::{Goal, Pursuit, Spares};
use crate::exact::play::position::{Move, Phase, Position};
use crate::exact::play::rules::Action;

impl Pruning {
    /// Adds the game's moves, without those that are no better than another.
    pub(crate) fn moves(
        &self,
        Pursuit { at, spares, is_hand_counted, .. }: &Pursuit,
        goal: &Goal,
        revealed: Cards,
        moves: &mut Vec<Move>,
    ) -> Result<(), TooBig> {
        let (game, blank, first) = (&*self.game, self.game.kinds.blank(), moves.len());
        match game.step_at(at) {
            // Blanks are discarded first, so only the rest of a discard is a choice. A card that
            // another discard names can be worth less than a blank, but no such discard lies
            // ahead of a counted hand, which must lose only blanks.
            Some(step @ PackedStep { action: Action::Discard(cards), only: None, .. })
                if self.do_cards_only_help
                    && (*is_hand_counted || at.hand & self.discarded == 0) =>
            {
                let blanks = blank.count(at.hand).min(cards);
                let at = Position { hand: at.hand - blank.of(blanks), ..*at };
                let rest = PackedStep { action: Action::Discard(cards - blanks), ..step };
                game.take_step(&at, rest, revealed, moves)
            }
            Some(mut step) => {
                if *spares == Spares::Plenty && !matches!(step.action, Action::Discard(_)) {
                    step.only = step
                        .only
                        .map(|only| only | blank.field | (self.bare & self.spare_kinds(goal)));
                }
                game.take_step(at, step, revealed, moves)?;
                self.put_likely_first(step.action, goal, &mut moves[first..]);
                self.split_optional_shuffle(step.next, moves, first);
                Ok(())
            }
            None if at.phase == Phase::Main => {
                moves.extend(game.land_plays(at));
                let effects = self.order.iter().map(|&effect| &game.effects[effect]);
                for effect in effects.filter(|effect| at.hand & effect.cards != 0) {
                    self.effect_plays(at, effect, moves)?;
                }
                moves.push(game.end_turn(at));
                Ok(())
            }
            None => game.moves(at, revealed, moves),
        }
    }

    /// If `next` is a `may shuffle`, settles it in the moves from `first` on. Moves that leave the
    /// same hand are equal after a shuffle, so one of them is added once more, to shuffle.
    fn split_optional_shuffle(&self, next: Phase, moves: &mut Vec<Move>, first: usize) {
        let Phase::May(shuffle) = next else { return };
        let PackedStep { action: Action::Shuffle, next: unshuffled, .. } =
            self.game.steps[usize::from(shuffle)]
        else {
            return;
        };
        for index in first..moves.len() {
            let Move { after, played } = moves[index];
            moves[index].after.phase = unshuffled;
            let is_new = |last: &Move| last.after.hand != after.hand || last.played != played;
            if index == first || is_new(&moves[index - 1]) {
                moves.push(Move {
                    after: Position { phase: Phase::Step(shuffle), ..after },
                    played,
                });
            }
        }
    }

    /// Puts first the moves that bring the goal's cards nearest. One of those often makes sure of the
    /// goal, and the others then need not be tried.
    fn put_likely_first(&self, action: Action, goal: &Goal, moves: &mut [Move]) {
        let (kinds, wanted) = (&self.game.kinds, goal.looks_at);
        match action {
            Action::Search(_) | Action::SearchToPlay(_) => {
                moves.sort_by_key(|it| Reverse(kinds.size((it.after.hand + it.played) & wanted)))
            }
            Action::Order(_) | Action::Scry(_) => {
                if let Some(likely) =
                    moves.iter().position(|it| kinds.is_on_top(wanted, it.after.top))
                {
                    moves.swap(0, likely);
                }
            }
            _ => {}
        }
    }

    /// Adds the ways to play an effect. A bare play can wait until an effect may take the card from
    /// the hand, so it is made only as the first part of such a move.
    pub(in crate::exact::play) fn effect_plays(
        &self,
        at: &Position,
        effect: &PackedEffect,
        moves: &mut Vec<Move>,
    ) -> Result<(), TooBig> {
        let reach = self.reach_of(effect);
        let at_risk = at.hand & self.bare;
        if at_risk == 0 || !(reach.takes_whole_hand || reach.loses > effect.price) {
            return self.game.effect_plays(at, effect, moves);
        }
        for saved in self.game.kinds.parts_up_to(at_risk, u64::MAX)?.into_iter().rev() {
            let first = moves.len();
            self.game.effect_plays(&Position { hand: at.hand - saved, ..*at }, effect, moves)?;
            moves[first..].iter_mut().for_each(|play| play.played += saved);
        }
        Ok(())
    }
}
