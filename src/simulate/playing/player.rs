//! The player of a simulation. It has no rule for any card or goal: of the real game's moves, it
//! makes the one that is worth most by its [`Plan`].
//!
//! The plan is for the real game while that is small. Failing that, it is for the easier game, with
//! the effects that [`Trials`] choose. The player still plays any other effect
//! where that one play leads to a better position, though it misses chains of those.

use std::rc::Rc;

use super::plan::{MAX_GOAL_BYTES, Plan, TooFar};
use super::trials::Trials;
use crate::exact::play::{
    Cards, Game, GoalId, Goals, Kinds, Library, Move, Pruning, Pursuit, Rules,
};
use crate::exact::{Event, Shuffle, TooBig};

/// The moves that a plan may weigh to start with, and for each game that is played.
const MOVES_OF_PLAN: u64 = 1_500_000;
const MOVES_OF_GAME: u64 = 300;
/// The real game is tried only if the easier one took fewer moves than this, as it is far larger.
/// A mean has no such limit, as its cards run down in the easier game too, which is then hardly smaller.
const MOVES_OF_SMALL_GAME: u64 = 150_000;
/// Values that differ by less than this share of the larger are equal, as they are stored rounded.
const TIE: f64 = 1e-6;

/// The cards that were dealt and those that were kept, as a count for each pile.
pub(super) type Opening = (Vec<u64>, Vec<u64>);

pub(super) struct Player {
    game: Rc<Game>,
    goals: Goals,
    goal: GoalId,
    /// It lists the real game's moves.
    pruning: Pruning,
    /// The easier game's plan, then the real game's if that is tried. It follows the last, and drops one
    /// that runs out of work. With none, it goes only by how many cards the goal is short.
    plans: Vec<Plan>,
    /// Whether its plan lacks an effect that helps much, or it has none.
    pub(super) is_short_sighted: bool,
    /// The moves that have been weighed, but for those of the plans that it still has.
    work: u64,
}

impl Player {
    pub(super) fn new(
        shuffle: &Shuffle,
        rules: &Rules<'_>,
        aim: Event,
        openings: &[Opening],
    ) -> Result<Self, TooBig> {
        let aims = std::slice::from_ref(&aim);
        let game = Rc::new(Game::new(shuffle, rules, aims)?);
        let mut goals = Goals::new(game.kinds.clone(), game.deck);
        let goal = goals.start(&aim);
        let openings: Vec<_> =
            openings.iter().map(|it| goals.opening(&game, goal, &it.0, &it.1)).collect();
        let mut trials =
            Trials { game: &game, aim: &aim, goals: &mut goals, openings: &openings, work: 0 };
        let (chosen, work, mut plans) = (trials.best_plan(), trials.work, vec![]);
        let is_short_sighted = chosen.as_ref().is_none_or(|chosen| chosen.is_short_sighted);
        if let Some(mut easier) = chosen.map(|chosen| chosen.plan) {
            let is_small =
                (goals[goal].is_mean() || easier.work < MOVES_OF_SMALL_GAME) && !is_short_sighted;
            let moves = MOVES_OF_PLAN.max(2 * easier.work);
            (easier.work, easier.most_work) = (0, 2 * MOVES_OF_PLAN);
            plans.push(easier);
            let real = || Plan::new(game.clone(), &aim, &goals[goal], Library::Real, moves);
            plans.extend(is_small.then(real));
        }
        let pruning = Pruning::new(game.clone(), aims, Library::Real);
        Ok(Self { game, goals, goal, pruning, plans, is_short_sighted, work })
    }

    pub(super) fn work(&self) -> u64 {
        self.work + self.plans.iter().map(|plan| plan.work).sum::<u64>()
    }

    /// Plays one game from an opening hand, and returns what the aim was worth. `reveal` is chance:
    /// it picks so many cards of a position's library, which may be none.
    pub(super) fn play(
        &mut self,
        dealt: &[u64],
        kept: &[u64],
        mut reveal: impl FnMut(&Kinds, &Pursuit, u64) -> Cards,
    ) -> Result<i128, TooBig> {
        if let Some(plan) = self.plans.last_mut() {
            plan.most_work += MOVES_OF_GAME;
            plan.make_room();
        }
        let (mut now, mut moves) = (self.goals.opening(&self.game, self.goal, dealt, kept), vec![]);
        loop {
            let goal = &self.goals[now.goal];
            if let Some(value) = goal.bounds.only_value() {
                return Ok(value);
            }
            let cards = self.game.cards_to_reveal(&now.at);
            moves.clear();
            self.pruning.moves(&now, goal, reveal(&self.game.kinds, &now, cards), &mut moves)?;
            self.work += moves.len() as u64 + cards / 4;
            // Goals are never forgotten, so a player that makes no plan has room of its own for them.
            let is_swamped = self.plans.is_empty() && moves.len() as u64 > 10 * MOVES_OF_GAME;
            if is_swamped || moves.is_empty() || self.goals.bytes() > 2 * MAX_GOAL_BYTES {
                return Err(TooBig::Plays);
            }
            now = loop {
                match self.choose(now, &moves) {
                    Ok(next) => break next,
                    Err(TooFar) => self.give_up_plan(),
                }
            };
        }
    }

    /// Of moves that are worth the same, it makes the one that leaves the goal the fewest cards short,
    /// then the one that keeps the most cards whose worth the plan does not know, then the first.
    fn choose(&mut self, now: Pursuit, moves: &[Move]) -> Result<Pursuit, TooFar> {
        let unplanned =
            self.plans.last().map_or(0, |plan| self.game.acting() & !plan.game.acting());
        let mut best = None::<(f64, (u64, u64), Pursuit)>;
        for &chosen in moves {
            let next = self.goals.after(now, chosen);
            if moves.len() == 1 {
                return Ok(next);
            }
            let value =
                self.plans.last_mut().map_or(Ok(0.0), |plan| plan.worth(next, &mut self.goals))?;
            let with_hand = self.goals.with(next.goal, next.at.hand);
            let kept = self.game.kinds.size(next.at.hand & unplanned);
            let lacks = (self.goals[with_hand].lacks, u64::MAX - kept);
            let is_better = |&(most, fewest, _): &(f64, _, _)| {
                value > most * (1.0 + TIE) || (value >= most * (1.0 - TIE) && lacks < fewest)
            };
            if best.as_ref().is_none_or(is_better) {
                best = Some((value, lacks, next));
            }
        }
        best.map(|(.., next)| next).ok_or(TooFar)
    }

    pub(super) fn give_up_plan(&mut self) {
        self.work += self.plans.pop().map_or(0, |plan| plan.work);
        self.is_short_sighted |= self.plans.is_empty();
    }
}
