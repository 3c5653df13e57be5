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
/// If one that seemed to add this share cannot be afforded, the plan is short-sighted.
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

impl Trials<'_> {
    /// There is no plan if even the draws alone are too much.
    pub(super) fn best_plan(&mut self) -> Option<Chosen> {
        let (mut best, mut is_short_sighted) = (self.trial(vec![], MOVES_OF_TRIAL)?, false);
        // Each effect that is left, with whether it was last quick to try, and the share that it added.
        let mut others: Vec<_> =
            self.game.effects_with_steps().into_iter().map(|it| (it, true, 0.0)).collect();
        while !others.is_empty() {
            if self.work < MOVES_OF_RANKING {
                for (effect, is_quick, gain) in others.iter_mut().filter(|other| other.1) {
                    match self.trial(best.with(*effect), MOVES_OF_TRIAL / 10) {
                        Some(tried) => *gain = tried.gain_over(&best),
                        None => *is_quick = false,
                    }
                }
                // One slow effect must not use up the work that several quick ones need.
                let rank = |&(_, is_quick, gain): &(_, bool, f64)| {
                    gain / if is_quick { 1.0 } else { 10.0 }
                };
                others.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
            }
            let (effect, _, gain) = others.remove(0);
            let moves = MOVES_OF_TRIAL.min(MOVES_OF_ALL_TRIALS.saturating_sub(self.work));
            let tried = self.trial(best.with(effect), moves);
            match tried {
                Some(tried) if tried.gain_over(&best) > LEAST_GAIN => best = tried,
                Some(_) => {}
                None => is_short_sighted |= gain > GREAT_GAIN,
            }
        }
        Some(Chosen { is_short_sighted, ..best })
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
    fn with(&self, effect: usize) -> Vec<usize> {
        [&self.effects[..], &[effect]].concat()
    }

    fn gain_over(&self, other: &Self) -> f64 {
        if self.worth > other.worth { 1.0 - other.worth / self.worth } else { 0.0 }
    }
}
