//! What positions are worth in a game that is small enough to solve, for a player to choose by.
//!
//! That is the real game, or an *easier game* whose library is restocked after each move: every draw
//! is from the whole deck less the hand, there is no bottom, spare cards are blanks, and there are
//! prizes only while the goal counts cards in the library. Far fewer positions then differ, so one
//! table of values serves all games.
//!
//! Values are floats. They only rank moves, so no printed digit rests on their rounding.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outcomes;
use crate::exact::Event;
use crate::exact::play::{
    Cards, Game, Goal, Goals, KindSet, Library, Move, Phase, Pruning, Pursuit, Simplified, Spares,
};

/// Roughly how long weighing one move takes.
pub(super) const NANOSECONDS_OF_MOVE: u64 = 200;
/// The most outcomes of one chance that are weighed. The easier game weighs fewer unless the hand is
/// empty, as it meets each chance again with every other hand.
const OUTCOMES: u64 = 1000;
const OUTCOMES_BESIDE_HAND: u64 = 100;
/// The most values and outcomes that are held. The first fills a hash table of 170 MB.
const MAX_VALUES: usize = 1_800_000;
const MAX_OUTCOMES: usize = 2_000_000;
pub(super) const MAX_GOAL_BYTES: usize = 100 << 20;
/// The most chances and choices in one plan. Each takes some of the stack.
const MAX_DEPTH: u32 = 600;

/// What chance can reveal, each with its chance.
type Outcomes = Rc<[(Cards, f64)]>;

/// A plan needs more work or room than it has.
pub(super) struct TooFar;

pub(super) struct Plan {
    pub(super) game: Rc<Game>,
    library: Library,
    pruning: Pruning,
    /// The kinds that run down in the easier game too.
    tracked: KindSet,
    values: FxHashMap<Pursuit, f32>,
    outcomes: FxHashMap<(Cards, u64, u64), Outcomes>,
    outcomes_held: usize,
    /// The moves of the positions that are being weighed, the innermost last.
    moves: Vec<Move>,
    /// How many moves have been weighed, and how many may be.
    pub(super) work: u64,
    pub(super) most_work: u64,
}

impl Plan {
    pub(super) fn new(
        game: Rc<Game>,
        aim: &Event,
        goal: &Goal,
        library: Library,
        most_work: u64,
    ) -> Self {
        let pruning = Pruning::new(game.clone(), std::slice::from_ref(aim), library);
        // A mean goes on wanting cards, and a test of the library counts what is left. Some effects
        // would find each other for ever.
        let counted = if goal.is_mean() { goal.looks_at } else { goal.in_library };
        let tracked = counted | pruning.endless_kinds();
        let (values, outcomes, outcomes_held, moves, work) = Default::default();
        Self {
            game,
            library,
            pruning,
            tracked,
            values,
            outcomes,
            outcomes_held,
            moves,
            work,
            most_work,
        }
    }

    pub(super) fn worth(&mut self, now: Pursuit, goals: &mut Goals) -> Result<f64, TooFar> {
        self.check_room(goals)?;
        self.value(now, goals, 0)
    }

    /// Forgets all values if they fill the table. They are found again as they are needed.
    pub(super) fn make_room(&mut self) {
        if self.values.len() > MAX_VALUES * 9 / 10 {
            self.values.clear();
        }
    }

    fn check_room(&self, goals: &Goals) -> Result<(), TooFar> {
        let has_room = self.work <= self.most_work
            && self.values.len() < MAX_VALUES
            && goals.bytes() < MAX_GOAL_BYTES;
        if has_room { Ok(()) } else { Err(TooFar) }
    }

    fn value(&mut self, mut now: Pursuit, goals: &mut Goals, depth: u32) -> Result<f64, TooFar> {
        self.work += 1 + goals.take_work() / NANOSECONDS_OF_MOVE;
        while goals[now.goal].bounds.only_value().is_none()
            && let Some(only) = self.game.forced_move(&now.at)
        {
            now = goals.after(now, only);
        }
        if let Some(value) = goals[now.goal].bounds.only_value() {
            return Ok(value as f64);
        }
        if now.at.phase == Phase::Setup {
            return self.best_value(now, 0, goals, depth);
        }
        self.restock(&mut now, KindSet::MAX, goals);
        now = match self.pruning.simplified(now, goals) {
            Simplified::Decided(value) => return Ok(value as f64),
            Simplified::Open(simpler) => simpler,
        };
        if let Some(value) = goals[now.goal].bounds.only_value() {
            return Ok(value as f64);
        }
        // The hand has just forgotten some cards, which the library must not remember.
        let matters = self.game.kinds.set_in(now.at.library);
        self.restock(&mut now, matters, goals);
        if let Some(&value) = self.values.get(&now) {
            return Ok(value.into());
        }
        if depth > MAX_DEPTH {
            return Err(TooFar);
        }
        let mut sum = 0.0;
        for &(revealed, chance) in self.outcomes(&now).iter() {
            sum += chance * self.best_value(now, revealed, goals, depth)?;
        }
        self.values.insert(now, sum as f32);
        Ok((sum as f32).into())
    }

    fn best_value(
        &mut self,
        now: Pursuit,
        revealed: Cards,
        goals: &mut Goals,
        depth: u32,
    ) -> Result<f64, TooFar> {
        let (first, ceiling) = (self.moves.len(), goals[now.goal].bounds.most as f64);
        self.pruning
            .moves(&now, &goals[now.goal], revealed, &mut self.moves)
            .map_err(|_| TooFar)?;
        let mut best = 0.0_f64;
        for index in first..self.moves.len() {
            let next = goals.after(now, self.moves[index]);
            best = best.max(self.value(next, goals, depth + 1)?);
            if best >= ceiling {
                break;
            }
        }
        // Listing many moves is work too, even if the first is the best.
        self.work += (self.moves.len() - first) as u64 / 16;
        self.moves.truncate(first);
        self.check_room(goals).map(|()| best)
    }

    /// In the easier game, gives a position its library, with blanks for the tracked cards that are
    /// gone and for the kinds that do not matter.
    fn restock(&self, now: &mut Pursuit, matters: KindSet, goals: &Goals) {
        if self.library == Library::Real {
            return;
        }
        let (Game { kinds, deck, .. }, at) = (&*self.game, &mut now.at);
        let held = (at.hand + kinds.cards_in(at.top)) & !kinds.blank().field;
        let tracked = (at.library + at.bottom) & self.tracked;
        let (whole, blank) = (deck - held, kinds.blank());
        let gone = kinds.size(whole & self.tracked) - kinds.size(tracked);
        at.library = kinds.blanked((whole & !self.tracked) + tracked + blank.of(gone), matters);
        (at.bottom, now.spares) = (0, Spares::Hidden);
        at.knows_prizes |= goals[now.goal].in_library == 0;
    }

    fn outcomes(&mut self, now: &Pursuit) -> Outcomes {
        let cards = self.game.cards_to_reveal(&now.at);
        let library = if cards == 0 { 0 } else { now.at.library };
        if self.outcomes_held > MAX_OUTCOMES {
            (self.outcomes, self.outcomes_held) = Default::default();
        }
        let is_rare = self.library == Library::Real || now.at.hand == 0;
        let most = if is_rare { OUTCOMES } else { OUTCOMES_BESIDE_HAND };
        let known = self.outcomes.entry((library, cards, most)).or_insert_with(|| {
            let all = outcomes::weighed(&self.game.kinds, library, cards, most);
            self.outcomes_held += all.len() + 4;
            self.work += all.len() as u64 * cards / 8;
            all.into()
        });
        known.clone()
    }
}
