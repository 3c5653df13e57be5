//! The player of a simulation. It has no rule for any card or goal: it makes the move that is worth
//! most in the hardest game that it can afford to solve.
//!
//! That is the real game while it is small. Failing that, it is an *easier game*, whose library is
//! restocked after each move: every draw is from the whole deck less the hand, there is no bottom,
//! spare cards are blanks, and there are prizes only while the goal counts cards in the library. Far
//! fewer positions then differ, so one table of values serves all games. At first the goal's own cards
//! still run down. If that table is too large, they are restocked too, and after that the player looks
//! only a few plays ahead.
//!
//! Values are floats. They only rank moves, so no printed digit rests on their rounding.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outcomes;
use crate::exact::play::{
    Cards, Game, Goal, GoalId, Goals, KindSet, Kinds, Library, Move, Phase, Pruning, Pursuit,
    Rules, Simplified, Spares,
};
use crate::exact::{Event, Shuffle, TooBig};

/// How a player plans.
struct Foresight {
    library: Library,
    /// Whether the cards that the goal counts run down, even in a restocked library.
    tracks_goal: bool,
    /// How many plays of effects it looks ahead, if not all.
    plays: Option<u8>,
    /// The most outcomes of one chance that it weighs.
    outcomes: u64,
    /// The moves that it may weigh before it gives way to the next: to start with, and for each game.
    moves: u64,
    moves_per_game: u64,
}

const WHOLE_GAME: Foresight = Foresight {
    library: Library::Real,
    tracks_goal: true,
    plays: None,
    outcomes: 2000,
    moves: 1_500_000,
    moves_per_game: 200,
};
const EASIER_GAME: Foresight = Foresight {
    library: Library::Restocked,
    tracks_goal: false,
    plays: None,
    outcomes: 1000,
    moves: 20_000_000,
    moves_per_game: 300,
};
/// The hardest first. The last makes no plan at all, and goes by how short the goal is.
const FORESIGHTS: [Foresight; 6] = [
    WHOLE_GAME,
    Foresight { tracks_goal: true, moves: 1_500_000, moves_per_game: 200, ..EASIER_GAME },
    EASIER_GAME,
    Foresight { plays: Some(3), outcomes: 100, moves: 8_000_000, ..EASIER_GAME },
    Foresight { plays: Some(1), outcomes: 30, moves: 5_000_000, ..EASIER_GAME },
    Foresight { plays: Some(0), moves_per_game: 2000, ..EASIER_GAME },
];
/// Roughly how long weighing one move takes.
pub(super) const NANOSECONDS_OF_MOVE: u64 = 200;
/// A mean goes on wanting cards, and a test of the library counts what is left. For those it matters
/// more that cards run down, so they get this many times the moves to plan with that.
const PATIENCE: u64 = 8;
/// The most values and outcomes that are held. The first fills a hash table of 130 MB.
const MAX_VALUES: usize = 1_800_000;
const MAX_OUTCOMES: usize = 2_000_000;
const MAX_GOAL_BYTES: usize = 100 << 20;
/// The most chances and choices in one plan. Each takes some of the stack.
const MAX_DEPTH: u32 = 600;
/// Values that differ by less than this share of the larger are equal, as they are stored rounded.
const TIE: f64 = 1e-6;

/// What chance can reveal, each with its chance.
type Outcomes = Rc<[(Cards, f64)]>;

impl Foresight {
    /// The moves to start with, for this goal.
    fn moves_for(&self, goal: &Goal) -> u64 {
        let is_patient = self.tracks_goal && (goal.bounds.most > 1 || goal.in_library != 0);
        self.moves * if is_patient { PATIENCE } else { 1 }
    }
}

/// A plan needs more than its foresight allows.
struct TooFar;

pub(super) struct Player {
    game: Rc<Game>,
    aim: Event,
    goals: Goals,
    goal: GoalId,
    pruning: Pruning,
    /// The kinds that run down in the easier game too: those whose effects would otherwise go round
    /// for ever, and those that the goal counts in the library or, with `tracks_goal`, anywhere.
    tracked: KindSet,
    /// The position of its foresight in [`FORESIGHTS`].
    level: usize,
    /// The values of positions, each with the plays that are left to look ahead.
    values: FxHashMap<(Pursuit, Option<u8>), f32>,
    outcomes: FxHashMap<(Cards, u64), Outcomes>,
    outcomes_held: usize,
    /// The moves of the positions that are being weighed, the innermost last.
    moves: Vec<Move>,
    /// How many moves have been weighed, and at how many the player gets simpler.
    pub(super) work: u64,
    most_work: u64,
}

impl Player {
    pub(super) fn new(shuffle: &Shuffle, rules: &Rules<'_>, aim: Event) -> Result<Self, TooBig> {
        let aims = std::slice::from_ref(&aim);
        let game = Rc::new(Game::new(shuffle, rules, aims)?);
        let mut goals = Goals::new(game.kinds.clone(), game.deck);
        let (goal, pruning) = (goals.start(&aim), Pruning::new(game.clone(), aims, Library::Real));
        let (values, outcomes, moves) = Default::default();
        Ok(Self {
            tracked: 0,
            most_work: FORESIGHTS[0].moves_for(&goals[goal]),
            level: 0,
            outcomes_held: 0,
            work: 0,
            game,
            aim,
            goals,
            goal,
            pruning,
            values,
            outcomes,
            moves,
        })
    }

    pub(super) fn plays_ahead(&self) -> Option<u8> {
        FORESIGHTS[self.level].plays
    }

    /// Plays one game from an opening hand, and returns what the aim was worth. `reveal` is chance:
    /// it picks so many cards of a position's library, which may be none.
    pub(super) fn play(
        &mut self,
        dealt: &[u64],
        kept: &[u64],
        mut reveal: impl FnMut(&Kinds, &Pursuit, u64) -> Cards,
    ) -> Result<i128, TooBig> {
        self.most_work += FORESIGHTS[self.level].moves_per_game;
        let (mut now, mut moves) =
            (self.goals.first_turn(&self.game, self.goal, dealt, kept), vec![]);
        loop {
            if let Some(value) = self.goals[now.goal].bounds.only_value() {
                return Ok(value);
            }
            let cards = self.game.cards_to_reveal(&now.at);
            moves.clear();
            self.pruning.moves(
                &now,
                &self.goals[now.goal],
                reveal(&self.game.kinds, &now, cards),
                &mut moves,
            )?;
            self.work += moves.len() as u64 + cards / 4;
            now = loop {
                match self.choose(now, &moves) {
                    Ok(next) => break next,
                    Err(TooFar) => self.get_simpler()?,
                }
            };
        }
    }

    /// Goes on with the next foresight, or refuses if there is none.
    pub(super) fn get_simpler(&mut self) -> Result<(), TooBig> {
        self.level += 1;
        let foresight = FORESIGHTS.get(self.level).ok_or(TooBig::Plays)?;
        self.pruning =
            Pruning::new(self.game.clone(), std::slice::from_ref(&self.aim), foresight.library);
        let goal = &self.goals[self.goal];
        let counted = if foresight.tracks_goal { goal.looks_at } else { goal.in_library };
        self.tracked = counted | self.pruning.endless_kinds();
        (self.values, self.outcomes, self.moves) = Default::default();
        (self.outcomes_held, self.most_work) = (0, self.work + foresight.moves_for(goal));
        Ok(())
    }

    /// Of moves that are worth the same, it makes the one that leaves the goal the fewest cards
    /// short, and of those the first.
    fn choose(&mut self, now: Pursuit, moves: &[Move]) -> Result<Pursuit, TooFar> {
        self.check_room()?;
        let (mut best, plays) = (None::<(f64, u64, Pursuit)>, self.plays_ahead());
        for &chosen in moves {
            let next = self.goals.after(now, chosen);
            if moves.len() == 1 {
                return Ok(next);
            }
            let value = match plays {
                Some(0) => 0.0,
                _ => self.value(next, plays_left(plays, &now, &next), 0)?,
            };
            self.work += self.goals.take_work() / NANOSECONDS_OF_MOVE;
            let with_hand = self.goals.with(next.goal, next.at.hand);
            let short = self.goals[with_hand].lacks;
            let is_better = |&(most, fewest, _): &(f64, u64, _)| {
                value > most * (1.0 + TIE) || (value >= most * (1.0 - TIE) && short < fewest)
            };
            if best.as_ref().is_none_or(is_better) {
                best = Some((value, short, next));
            }
        }
        best.map(|(.., next)| next).ok_or(TooFar)
    }

    fn check_room(&self) -> Result<(), TooFar> {
        // Goals are never forgotten, so a player that makes no plan has room of its own for them.
        let goal_bytes = MAX_GOAL_BYTES * if self.plays_ahead() == Some(0) { 2 } else { 1 };
        let has_room = self.work <= self.most_work
            && self.values.len() < MAX_VALUES
            && self.goals.bytes() < goal_bytes;
        if has_room { Ok(()) } else { Err(TooFar) }
    }

    /// What a position is worth with so many more `plays`, in the game that the player plans by.
    fn value(&mut self, mut now: Pursuit, plays: Option<u8>, depth: u32) -> Result<f64, TooFar> {
        self.work += 1 + self.goals.take_work() / NANOSECONDS_OF_MOVE;
        while self.goals[now.goal].bounds.only_value().is_none()
            && let Some(only) = self.game.forced_move(&now.at)
        {
            now = self.goals.after(now, only);
        }
        if let Some(value) = self.goals[now.goal].bounds.only_value() {
            return Ok(value as f64);
        }
        let is_easier = FORESIGHTS[self.level].library == Library::Restocked;
        if is_easier {
            self.restock(&mut now, KindSet::MAX);
        }
        now = match self.pruning.simplified(now, &mut self.goals) {
            Simplified::Decided(value) => return Ok(value as f64),
            Simplified::Open(simpler) => simpler,
        };
        if let Some(value) = self.goals[now.goal].bounds.only_value() {
            return Ok(value as f64);
        }
        if is_easier {
            // The hand has just forgotten some cards, which the library must not remember.
            let matters = self.game.kinds.set_in(now.at.library);
            self.restock(&mut now, matters);
        }
        if let Some(&value) = self.values.get(&(now, plays)) {
            return Ok(value.into());
        }
        if depth > MAX_DEPTH {
            return Err(TooFar);
        }
        self.check_room()?;
        let mut sum = 0.0;
        for &(revealed, chance) in self.outcomes(&now).iter() {
            sum += chance * self.best_value(now, revealed, plays, depth)?;
        }
        self.values.insert((now, plays), sum as f32);
        Ok((sum as f32).into())
    }

    fn best_value(
        &mut self,
        now: Pursuit,
        revealed: Cards,
        plays: Option<u8>,
        depth: u32,
    ) -> Result<f64, TooFar> {
        let (first, ceiling) = (self.moves.len(), self.goals[now.goal].bounds.most as f64);
        self.pruning
            .moves(&now, &self.goals[now.goal], revealed, &mut self.moves)
            .map_err(|_| TooFar)?;
        let mut best = 0.0_f64;
        for index in first..self.moves.len() {
            let next = self.goals.after(now, self.moves[index]);
            if !(plays == Some(0) && is_play(&now, &next)) {
                best = best.max(self.value(next, plays_left(plays, &now, &next), depth + 1)?);
            }
            if best >= ceiling {
                break;
            }
        }
        // Listing many moves is work too, even if the first is the best.
        self.work += (self.moves.len() - first) as u64 / 16;
        self.moves.truncate(first);
        self.check_room().map(|()| best)
    }

    /// Gives a position the easier game's library, with blanks for the tracked cards that are gone
    /// and for the kinds that do not matter. It has prizes only while the goal counts what it holds.
    fn restock(&self, now: &mut Pursuit, matters: KindSet) {
        let (Game { kinds, deck, .. }, at) = (&*self.game, &mut now.at);
        let held = (at.hand + kinds.cards_in(at.top)) & !kinds.blank().field;
        let tracked = (at.library + at.bottom) & self.tracked;
        let (whole, blank) = (deck - held, kinds.blank());
        let gone = kinds.size(whole & self.tracked) - kinds.size(tracked);
        at.library = kinds.blanked((whole & !self.tracked) + tracked + blank.of(gone), matters);
        (at.bottom, now.spares) = (0, Spares::Hidden);
        at.knows_prizes |= self.goals[now.goal].in_library == 0;
    }

    fn outcomes(&mut self, now: &Pursuit) -> Outcomes {
        let cards = self.game.cards_to_reveal(&now.at);
        let library = if cards == 0 { 0 } else { now.at.library };
        if self.outcomes_held > MAX_OUTCOMES {
            (self.outcomes, self.outcomes_held) = Default::default();
        }
        let known = self.outcomes.entry((library, cards)).or_insert_with(|| {
            let most = FORESIGHTS[self.level].outcomes;
            let all = outcomes::weighed(&self.game.kinds, library, cards, most);
            self.outcomes_held += all.len() + 4;
            self.work += all.len() as u64 * cards / 8;
            all.into()
        });
        known.clone()
    }
}

/// Whether a move plays an effect that has steps.
fn is_play(before: &Pursuit, after: &Pursuit) -> bool {
    before.at.phase == Phase::Main && matches!(after.at.phase, Phase::Step(_) | Phase::May(_))
}

fn plays_left(plays: Option<u8>, before: &Pursuit, after: &Pursuit) -> Option<u8> {
    plays.map(|plays| plays - u8::from(is_play(before, after)))
}
