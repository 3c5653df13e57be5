//! What is still open of a number. Once all is decided, each value is a state of its own, so one
//! pass gives a whole distribution.

use std::rc::Rc;

use super::{NO_STEP, Node, Residuals, State, Terms};
use crate::exact::cost;
use crate::exact::engine::layout::Shape;
use crate::exact::engine::usage::Usage;
use crate::exact::event::Test;
use crate::exact::logic::{Bounds, Extreme, Logic, keep_contenders};

/// The residual of a number. Its parts are states, among which FALSE is 0 and TRUE is 1.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Number {
    /// What a list of terms adds up to, over the piles still to come.
    Count {
        list: u32,
    },
    /// A sum of parts in ascending order, each with its multiplier. A constant is a multiple of
    /// TRUE.
    Total(Rc<[(State, i128)]>),
    Extreme {
        which: Extreme,
        parts: Rc<[State]>,
    },
    InRange {
        number: State,
        most: i128,
    },
    Where {
        truth: State,
        number: State,
    },
}

impl Number {
    pub(super) fn parts(&self) -> Vec<State> {
        match self {
            Self::Count { .. } => vec![],
            Self::Total(parts) => parts.iter().map(|&(part, _)| part).collect(),
            Self::Extreme { parts, .. } => parts.to_vec(),
            Self::InRange { number, .. } => vec![*number],
            Self::Where { truth, number } => vec![*truth, *number],
        }
    }
}

impl Residuals {
    /// The value of a state that depends on no more piles.
    pub(in crate::exact::engine) fn value(&mut self, state: State) -> i128 {
        self.bounds_of(state).least
    }

    fn bounds_of(&mut self, state: State) -> Bounds {
        self.work += 4 * cost::WORD;
        let number = match &self.nodes.values[state.0 as usize] {
            Node::Decided(holds) => return Bounds::at((*holds).into()),
            Node::Number(number) => number.clone(),
            _ => return Bounds::TRUTH,
        };
        match number {
            Number::Count { list } => {
                let (least, most) = self.bounds_of_terms(Some(list));
                Bounds { least, most }
            }
            Number::Total(parts) => {
                Bounds::total(parts.iter().map(|&(part, times)| (times, self.bounds_of(part))))
            }
            Number::Extreme { which, parts } => {
                Bounds::extreme(which, parts.iter().map(|&part| self.bounds_of(part)))
            }
            Number::InRange { .. } => Bounds::TRUTH,
            Number::Where { number, .. } => self.bounds_of(number).only_where(Bounds::TRUTH),
        }
    }

    /// Like [`Self::start`], for a number, or a truth that is made from one.
    pub(super) fn start_number(&mut self, shape: &Shape, held: &dyn Fn(usize) -> u64) -> State {
        let parts: Vec<State> =
            shape.parts().into_iter().map(|part| self.start(part, held)).collect();
        match shape {
            Logic::Constant(value) => self.total([(State::TRUE, *value)]),
            Logic::Surplus(leaf) => {
                let Test::Sum { terms, at_least } = &leaf.test else { return State::FALSE };
                let (list, in_hand) = self.start_sum(leaf, terms, held);
                self.count(list, in_hand - at_least)
            }
            Logic::Total(own) => self.total(parts.into_iter().zip(own.iter().map(|part| part.0))),
            Logic::Least(_) => self.extreme(Extreme::Least, parts),
            Logic::Most(_) => self.extreme(Extreme::Most, parts),
            Logic::Where { .. } => self.only_where(parts[0], parts[1]),
            Logic::InRange { most, .. } => self.in_range(parts[0], *most),
            // A truth is 1 or 0, so it fails just where it is in the range from 0 to 0.
            Logic::Not(_) => self.in_range(parts[0], 0),
            Logic::All(_) | Logic::Any(_) | Logic::Leaf(_) => self.start(shape, held),
        }
    }

    pub(super) fn advance_number(&mut self, number: &Number, step: u32, spread: Usage) -> State {
        let parts: Vec<State> =
            number.parts().into_iter().map(|part| self.advance(part, step, spread)).collect();
        match number {
            Number::Count { list } => {
                let Terms { term, segments, rest, .. } = self.term_lists.values[*list as usize];
                self.count(rest, term.value(self.space.cards_in(spread, segments)))
            }
            Number::Total(own) => self.total(parts.into_iter().zip(own.iter().map(|part| part.1))),
            Number::Extreme { which, .. } => self.extreme(*which, parts),
            Number::InRange { most, .. } => self.in_range(parts[0], *most),
            Number::Where { .. } => self.only_where(parts[0], parts[1]),
        }
    }

    fn intern_number(&mut self, number: Number) -> State {
        let parts = number.parts();
        let first_step = parts.iter().map(|part| self.first_steps[part.0 as usize]).min();
        self.intern(Node::Number(number), first_step.unwrap_or(NO_STEP), 8 * parts.len())
    }

    /// The state for a list of terms plus a constant.
    fn count(&mut self, list: Option<u32>, plus: i128) -> State {
        let open = list.map_or(State::FALSE, |list| {
            let step = self.piles[self.term_lists.values[list as usize].term.pile].step;
            self.intern(Node::Number(Number::Count { list }), step, 0)
        });
        self.total([(open, 1), (State::TRUE, plus)])
    }

    /// The state for a sum of multiples. Nested sums are flattened and equal parts are merged, so
    /// that equal sums get one state.
    fn total(&mut self, parts: impl IntoIterator<Item = (State, i128)>) -> State {
        let mut flat: Vec<(State, i128)> = vec![];
        for (part, times) in parts {
            match &self.nodes.values[part.0 as usize] {
                Node::Number(Number::Total(inner)) => {
                    flat.extend(inner.iter().map(|&(part, own)| (part, own * times)));
                }
                _ => flat.push((part, times)),
            }
        }
        flat.sort_unstable();
        flat.dedup_by(|later, kept| {
            if later.0 == kept.0 {
                kept.1 += later.1;
            }
            later.0 == kept.0
        });
        flat.retain(|&(part, times)| part != State::FALSE && times != 0);
        match flat[..] {
            [] => State::FALSE,
            [(only, 1)] => only,
            _ => self.intern_number(Number::Total(flat.into())),
        }
    }

    fn extreme(&mut self, which: Extreme, mut parts: Vec<State>) -> State {
        parts.sort_unstable();
        parts.dedup();
        let mut parts = parts.into_iter().map(|part| (part, self.bounds_of(part))).collect();
        keep_contenders(which, &mut parts);
        match parts[..] {
            [(only, _)] => only,
            _ => self.intern_number(Number::Extreme {
                which,
                parts: parts.iter().map(|part| part.0).collect(),
            }),
        }
    }

    fn in_range(&mut self, number: State, most: i128) -> State {
        match self.bounds_of(number).in_range(most).only_value() {
            Some(truth) => State::decided(truth == 1),
            None => self.intern_number(Number::InRange { number, most }),
        }
    }

    fn only_where(&mut self, truth: State, number: State) -> State {
        match (truth, number) {
            (State::FALSE, _) | (_, State::FALSE) => State::FALSE,
            (State::TRUE, other) | (other, State::TRUE) => other,
            _ => self.intern_number(Number::Where { truth, number }),
        }
    }
}
