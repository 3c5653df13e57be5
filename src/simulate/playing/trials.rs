//! Which effects a player plans with: as many of those that help most as it can afford.
//!
//! Effects join one by one, each after a trial that solves the easier game for some opening hands. A
//! card such as Judge helps little until others are planned for, so the rest are ranked anew for as
//! long as that is quick.

use std::rc::Rc;

use super::plan::{Plan, TooFar};
use crate::exact::Event;
use crate::exact::play::{Game, Goals, Library, Pursuit};

/// The moves that one trial may weigh. To rank an effect, it may weigh a tenth of that.
const MOVES_OF_TRIAL: u64 = 2_500_000;
/// After so many moves in all, effects are no longer ranked anew, and then no longer tried.
const MOVES_OF_RANKING: u64 = 1_000_000;
const MOVES_OF_ALL_TRIALS: u64 = 6_000_000;
/// An effect joins the plan if it adds this share of the hands' worth.
const LEAST_GAIN: f64 = 0.002;
/// If one that seemed to add this share, or was never ranked, cannot be afforded, the plan is short-sighted.
const GREAT_GAIN: f64 = 0.2;

pub(super) struct Trials<'a> {
    pub(super) game: &'a Game,
    pub(super) aim: &'a Event,
    pub(super) goals: &'a mut Goals,
    pub(super) openings: &'a [Pursuit],
    /// The moves that all the trials have weighed.
    pub(super) work: u64,
}

pub(super) struct Chosen {
    pub(super) plan: Plan,
    pub(super) is_short_sighted: bool,
    effects: Vec<usize>,
    /// The sum over the opening hands.
    worth: f64,
}

/// An effect that has yet to join the plan.
struct Candidate {
    effect: usize,
    /// The share of the worth that it added when it was last ranked, if that was ever quick enough.
    gain: Option<f64>,
    is_quick: bool,
}

impl Candidate {
    /// One slow effect must not use up the work that several quick ones need.
    fn rank(&self) -> f64 {
        self.gain.unwrap_or(0.0) / if self.is_quick { 1.0 } else { 10.0 }
    }
}

impl Trials<'_> {
    /// There is no plan if even the draws alone are too much.
    pub(super) fn best_plan(&mut self) -> Option<Chosen> {
        let (mut best, mut is_short_sighted) = (self.trial(vec![], MOVES_OF_TRIAL)?, false);
        let candidate = |effect| Candidate { effect, gain: None, is_quick: true };
        let mut others: Vec<_> =
            self.game.effects_with_steps().into_iter().map(candidate).collect();
        let mut idle = vec![];
        while !others.is_empty() {
            if self.work < MOVES_OF_RANKING {
                self.rank(&mut others, &best);
            }
            let Candidate { effect, gain, .. } = others.remove(0);
            let moves = MOVES_OF_TRIAL.min(MOVES_OF_ALL_TRIALS.saturating_sub(self.work));
            match self.trial(best.with(&[effect]), moves) {
                Some(tried) if tried.gain_over(&best) > LEAST_GAIN => best = tried,
                Some(_) => idle.push(effect),
                None => is_short_sighted |= gain.is_none_or(|gain| gain > GREAT_GAIN),
            }
        }
        // A searcher that finds another gains nothing until both have joined.
        let together = (idle.len() > 1).then(|| self.trial(best.with(&idle), MOVES_OF_TRIAL / 10));
        let together = together.flatten().filter(|tried| tried.gain_over(&best) > LEAST_GAIN);
        Some(Chosen { is_short_sighted, ..together.unwrap_or(best) })
    }

    /// Sorts the candidates by what each adds to a plan, the best first.
    fn rank(&mut self, candidates: &mut [Candidate], plan: &Chosen) {
        for candidate in candidates.iter_mut().filter(|candidate| candidate.is_quick) {
            match self.trial(plan.with(&[candidate.effect]), MOVES_OF_TRIAL / 10) {
                Some(tried) => candidate.gain = Some(tried.gain_over(plan)),
                None => candidate.is_quick = false,
            }
        }
        candidates.sort_by(|a, b| b.rank().total_cmp(&a.rank()));
    }

    fn trial(&mut self, effects: Vec<usize>, moves: u64) -> Option<Chosen> {
        let goal = self.goals.start(self.aim);
        let game = Rc::new(self.game.with_only(&effects, self.goals[goal].looks_at));
        let mut plan = Plan::new(game, self.aim, &self.goals[goal], Library::Restocked, moves);
        let each = self.openings.iter().map(|&opening| plan.worth(opening, self.goals));
        let worth = each.sum::<Result<f64, TooFar>>();
        self.work += plan.work;
        Some(Chosen { plan, is_short_sighted: false, effects, worth: worth.ok()? })
    }
}

impl Chosen {
    fn with(&self, effects: &[usize]) -> Vec<usize> {
        [&self.effects[..], effects].concat()
    }

    fn gain_over(&self, other: &Self) -> f64 {
        if self.worth > other.worth { 1.0 - other.worth / self.worth } else { 0.0 }
    }
}
