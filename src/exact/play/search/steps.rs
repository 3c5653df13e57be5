//! What each step of an effect does: the cards that it shows, and the choices that it gives.

use super::{Found, Search};
use crate::exact::limits::TooBig;
use crate::exact::play::cards::{Cards, MAX_PARTS};
use crate::exact::play::position::Position;
use crate::exact::play::prospect::PackedStep;
use crate::exact::play::rules::Action;

impl Search<'_> {
    pub(super) fn take_step(&mut self, at: Position, step: PackedStep) -> Found {
        let after = Position { phase: step.next, ..at };
        let taken = if step.action.shuffles() && !at.knows_prizes {
            self.mean(at.library, self.rules.prizes, |search, prizes| {
                let after = Position { library: at.library - prizes, knows_prizes: true, ..after };
                search.act(after, step.action, step.only)
            })?
        } else {
            self.act(after, step.action, step.only)?
        };
        if !step.is_optional {
            return Ok(taken);
        }
        let skipped = self.value(after)?;
        Ok(if self.denominator.is_more(&taken, &skipped) { taken } else { skipped })
    }

    /// `at` has the phase that follows.
    pub(super) fn act(&mut self, at: Position, action: Action, only: Cards) -> Found {
        let kinds = self.kinds.clone();
        let shuffled = |back: Cards| {
            let library = at.library + at.bottom + kinds.take(at.top, u64::MAX).0 + back;
            Position { library, top: 0, bottom: 0, hand: at.hand - back, ..at }
        };
        match action {
            Action::Draw(cards) => self.see(at, cards, |search, at, seen| {
                let at = search.gain(at, seen);
                search.value(at)
            }),
            Action::Mill(cards) => self.see(at, cards, |search, at, _| search.value(at)),
            Action::Look { cards, take } => self.see(at, cards, |search, at, seen| {
                let each = kinds.parts(seen & only, take, true)?.into_iter().rev();
                let choices = each.map(|taken| {
                    search.gain(Position { bottom: at.bottom + seen - taken, ..at }, taken)
                });
                let choices = choices.collect();
                search.best(at, choices)
            }),
            Action::Scry(cards) | Action::Order(cards) => {
                self.see(at, cards, |search, at, seen| {
                    let most_under = if action == Action::Scry(cards) { cards } else { 0 };
                    let each = kinds.parts(seen, most_under, true)?.into_iter();
                    search.best_order(
                        at,
                        each.map(|under| {
                            (Position { bottom: at.bottom + under, ..at }, seen - under)
                        }),
                    )
                })
            }
            Action::Search(take) => {
                let at = shuffled(0);
                let each = kinds.parts(at.library & only, take, true)?.into_iter().rev();
                let choices = each
                    .map(|taken| self.gain(Position { library: at.library - taken, ..at }, taken));
                let choices = choices.collect();
                self.best(at, choices)
            }
            // It had blanks enough.
            Action::Discard(_) if at.is_hand_safe => self.value(at),
            Action::Discard(cards) => {
                // Where more cards can only help, any card is worth at least a blank.
                let blanks = if self.goals.do_cards_only_help {
                    kinds.blank().count(at.hand).min(cards)
                } else {
                    0
                };
                let hand = at.hand - kinds.blank().of(blanks);
                let each =
                    kinds.parts(hand, (cards - blanks).min(kinds.size(hand)), false)?.into_iter();
                let each = each.map(|gone| Position { hand: hand - gone, ..at });
                self.best(at, each.collect())
            }
            Action::Return(cards) => {
                let each = kinds.parts(at.hand, cards.min(kinds.size(at.hand)), false)?.into_iter();
                self.best_order(
                    at,
                    each.map(|back| (Position { hand: at.hand - back, ..at }, back)),
                )
            }
            Action::DiscardHand => self.value(Position { hand: 0, ..at }),
            Action::Shuffle => self.value(shuffled(0)),
            Action::ShuffleHand => self.value(shuffled(at.hand)),
        }
    }

    /// Each choice is a position, and cards that go on top of its library in any order.
    fn best_order(
        &mut self,
        at: Position,
        choices: impl Iterator<Item = (Position, Cards)>,
    ) -> Found {
        // A shuffle undoes any order, so only one of them needs that option.
        let unshuffled = match self.book.step_of(&at) {
            Some(step) if step.action == Action::Shuffle && step.is_optional => step.next,
            _ => at.phase,
        };
        let (mut ordered, mut tops) = (vec![], vec![]);
        for (choice, cards) in choices {
            tops.clear();
            self.kinds.orders(cards, choice.top, &mut tops)?;
            ordered.extend(tops[1..].iter().map(|&top| Position {
                top,
                phase: unshuffled,
                ..choice
            }));
            ordered.push(Position { top: tops[0], ..choice });
            if ordered.len() > MAX_PARTS {
                return Err(TooBig::Plays);
            }
        }
        self.best(at, ordered)
    }
}
