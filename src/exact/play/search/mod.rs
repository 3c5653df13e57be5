//! The value of a position under best play. A choice sees only the position, and so only the
//! cards that have been seen.

mod chance;
mod first_plays;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cards::Cards;
use super::game::Game;
use super::goal::{GoalId, Goals, Pursuit, Spares};
use super::position::{Move, Phase};
use super::pruning::{Library, Pruning, Simplified};
use super::rules::Rules;
use super::value::{Value, Values};
use crate::exact::cost;
use crate::exact::engine::Shuffle;
use crate::exact::event::Event;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::{Natural, Size};
use chance::Outcomes;

/// The most chances and choices in one game. Each takes some of the stack.
const MAX_DEPTH: u32 = 800;
/// The work of a brief search, which is about half a second.
const BRIEF_WORK: u64 = 400_000_000;
/// From this many cards at once, chance reveals them in two stages.
const MANY_CARDS: u64 = 5;

pub(in crate::exact) struct Search {
    game: Rc<Game>,
    goals: Goals,
    aims: Vec<GoalId>,
    /// `None` only in the tests that compare the search with and without it.
    pub(super) pruning: Option<Pruning>,
    values: Values,
    /// The values that have been found.
    pub(super) known: FxHashMap<Pursuit, Value>,
    /// The outcomes that have been listed, by the library and the number of cards revealed.
    outcomes: FxHashMap<(Cards, u64), Rc<Outcomes>>,
    outcome_bytes: usize,
    /// The moves of the positions that are being explored, the innermost last.
    moves: Vec<Move>,
    depth: u32,
    /// The total work at which the search is given up.
    most_work: u64,
}

impl Search {
    pub(in crate::exact) fn new(
        shuffle: &Shuffle,
        rules: &Rules<'_>,
        aims: &[Event],
    ) -> Result<Self, TooBig> {
        let game = Rc::new(Game::new(shuffle, rules, aims)?);
        let mut goals = Goals::new(game.kinds.clone(), game.deck);
        Ok(Self {
            aims: aims.iter().map(|aim| goals.start(aim)).collect(),
            pruning: Some(Pruning::new(game.clone(), aims, Library::Real)),
            game,
            goals,
            values: Values::new(),
            known: FxHashMap::default(),
            outcomes: FxHashMap::default(),
            outcome_bytes: 0,
            moves: vec![],
            depth: 0,
            most_work: u64::MAX,
        })
    }

    /// What the worths so far are out of. It grows as new hands are played.
    pub(in crate::exact) fn denominator(&self) -> &Natural {
        self.values.denominator()
    }

    /// Gives the search only a small part of the work limit, from now on.
    pub(in crate::exact) fn keep_brief(&mut self, budget: &Budget) {
        self.most_work = budget.total().saturating_add(BRIEF_WORK);
    }

    /// The worth of a game that starts with the `kept` cards in hand, and the others that were
    /// `dealt` on the bottom. Both have a count for every pile, and then one for the rest.
    pub(in crate::exact) fn worth(
        &mut self,
        aim: usize,
        dealt: &[u64],
        kept: &[u64],
        budget: &mut Budget,
    ) -> Result<Natural, TooBig> {
        let start = self.start(aim, dealt, kept);
        let value = self.value(start, budget).map_err(|limit| limit.blamed_on(TooBig::Plays))?;
        Ok(self.values.numerator(value))
    }

    fn start(&mut self, aim: usize, dealt: &[u64], kept: &[u64]) -> Pursuit {
        self.goals.opening(&self.game, self.aims[aim], dealt, kept)
    }

    fn value(&mut self, mut now: Pursuit, budget: &mut Budget) -> Result<Value, TooBig> {
        // Forced positions are many, and as quick to pass as to look up.
        loop {
            let work = cost::MOVE + self.goals.take_work();
            budget.spend_holding(work, self.bytes())?;
            if let Some(value) = self.goals[now.goal].bounds.only_value() {
                return Ok(self.values.whole(value));
            }
            let Some(only) = self.game.forced_move(&now.at) else { break };
            now = self.goals.after(now, only);
        }
        // Each opening hand comes only once, and the pruning starts with the first turn.
        if now.at.phase == Phase::Setup {
            return self.best_move(now, 0, budget);
        }
        let pruning = cost::ALLOCATION + cost::STEP * self.game.effects.len() as u64;
        budget.spend(pruning + cost::LOOKUP + cost::number(self.denominator().bits()))?;
        if let Some(pruning) = &mut self.pruning {
            now = match pruning.simplified(now, &mut self.goals) {
                Simplified::Decided(value) => return Ok(self.values.whole(value)),
                Simplified::Open(simpler) => simpler,
            };
            let is_decided = self.goals[now.goal].bounds.only_value().is_some();
            if is_decided || self.game.forced_move(&now.at).is_some() {
                return self.value(now, budget);
            }
        }
        if let Some(&value) = self.known.get(&now) {
            return Ok(value);
        }
        budget.spend(cost::POSITION)?;
        let value = match self.value_without_spares(now, budget)? {
            Some(value) => value,
            None => self.explore(now, budget)?,
        };
        self.known.insert(now, value);
        Ok(value)
    }

    /// The value, if it is the same whether spare cards can never be found or always. Those two
    /// games tell far fewer cards apart.
    fn value_without_spares(
        &mut self,
        now: Pursuit,
        budget: &mut Budget,
    ) -> Result<Option<Value>, TooBig> {
        if !self.pruning.as_ref().is_some_and(|it| it.has_spares(&now, &self.goals[now.goal])) {
            return Ok(None);
        }
        let least = self.value(Pursuit { spares: Spares::Hidden, ..now }, budget)?;
        let most = self.value(Pursuit { spares: Spares::Plenty, ..now }, budget)?;
        Ok((!self.values.is_more(most, least)).then_some(least))
    }

    /// The mean, over what chance can reveal, of the best move's value.
    fn explore(&mut self, now: Pursuit, budget: &mut Budget) -> Result<Value, TooBig> {
        self.depth += 1;
        if self.depth > MAX_DEPTH || budget.total() > self.most_work {
            return Err(TooBig::Plays);
        }
        let (library, cards) = (now.at.library, self.game.cards_to_reveal(&now.at));
        let essential = (self.pruning.as_ref().filter(|_| cards >= MANY_CARDS))
            .and_then(|pruning| pruning.essential_kinds(&self.goals[now.goal]))
            .filter(|&kinds| self.game.kinds.blanked(library, kinds) != library);
        let value = match essential {
            Some(kinds) => self.mean_in_two_stages(now, cards, kinds, budget),
            None => self.mean(library, cards, budget, |search, revealed, budget| {
                search.best_move(now, revealed, budget)
            }),
        };
        self.depth -= 1;
        value
    }

    /// The moves are tried until one reaches the most that the goal can be worth.
    fn best_move(
        &mut self,
        now: Pursuit,
        revealed: Cards,
        budget: &mut Budget,
    ) -> Result<Value, TooBig> {
        let first = self.moves.len();
        match &self.pruning {
            Some(pruning) => {
                pruning.moves(&now, &self.goals[now.goal], revealed, &mut self.moves)?
            }
            None => self.game.moves(&now.at, revealed, &mut self.moves)?,
        }
        let ceiling = u32::try_from(self.goals[now.goal].bounds.most).ok().map(Value::Whole);
        let mut best = Value::Whole(0);
        for index in first..self.moves.len() {
            let next = self.goals.after(now, self.moves[index]);
            let value = self.value(next, budget)?;
            best = self.values.larger(best, value);
            if Some(best) == ceiling {
                break;
            }
        }
        self.moves.truncate(first);
        Ok(best)
    }

    /// Roughly the memory that the search takes.
    fn bytes(&self) -> usize {
        let values = cost::table_bytes(&self.known, 0) + self.values.bytes();
        self.goals.bytes() + self.outcome_bytes + values + size_of_val(&self.moves[..])
    }
}
