//! From a [`Request`] to a valid [`Scenario`], which knows nothing of the command that asked.
//!
//! A scenario is a deck, goals, what is given and a mulligan policy, with [`Inputs`] that may each
//! have several values. A [`Sweep`] visits every combination of them, and a [`Dealer`] turns one
//! into a [`Situation`]: piles and events that the engine can count.

mod binding;
mod deck;
mod goal;
mod inputs;
mod names;
mod piles;
mod policy;
mod request;
mod situation;
mod slots;
mod sweep;
mod unknown;

pub(crate) use binding::Leaf;
pub(crate) use deck::{Deck, Source};
pub(crate) use goal::Goal;
pub(crate) use inputs::{Input, Inputs, Point, Values};
pub(crate) use policy::Policy;
pub(crate) use request::{
    Asks, CardChange, Cards, DeckRequest, GoalRequest, MulliganRequest, NamedList, On, Request,
    Want, Written,
};
pub(crate) use situation::{Dealer, Side, Situation};
pub(crate) use sweep::{Sweep, check_rows};
pub(crate) use unknown::search_for;

use crate::condition::{Condition, Term};
use crate::counts::Counts;
use crate::deck::{ListId, Named};
use crate::fault::{Fault, Result};
use crate::game::Game;
use crate::inputs::Key;
use crate::note::Note;
use inputs::InputList;
use names::Names;

pub(crate) struct Scenario {
    pub(crate) game: Option<&'static Game>,
    pub(crate) deck: Deck,
    pub(crate) inputs: Inputs,
    /// At least one. The input [`Key::Card`] or [`Key::Need`] picks among them.
    pub(crate) goals: Vec<Goal>,
    pub(crate) given: Option<Condition<Named>>,
    pub(crate) policy: Option<Policy>,
    /// The input [`Key::On`] picks among them. Empty where no turn is asked about.
    pub(crate) sides: Vec<On>,
    /// Whether every row is one group's distribution and nothing more.
    pub(crate) is_plain: bool,
}

impl Scenario {
    /// Guesses and doubts go to `notes`, also where the request is refused.
    pub(crate) fn new(request: &Request, notes: &mut Vec<Note>) -> Result<Self> {
        let mut inputs = InputList::of_flags(request);
        goal::check_one_form(request)?;
        let deck = Deck::new(request, &mut inputs, notes)?;
        let sides = cards_seen(request, &mut inputs)?;
        let mut names = Names::new(&deck.pool, request.game, notes);
        let policy = Policy::new(request, &mut names, &mut inputs)?;
        let goals = goal::goals(request, &deck, &mut names, &mut inputs)?;
        let given = goal::given(request, &mut names, &mut inputs)?;
        let is_plain = goals[0].is_only_hits() && given.is_none() && policy.is_none();
        let (game, inputs) = (request.game, inputs.finish(request.searched));
        let scenario = Self { game, deck, inputs, goals, given, policy, sides, is_plain };
        if scenario.inputs.find(Key::Turn).is_none() && scenario.uses_turn_number() {
            return Err(Fault::NoTurn);
        }
        for key in [Key::Turn, Key::Extra] {
            if request.counts.contains_key(&key) && !scenario.depends_on(key) {
                notes.push(Note::ChangesNothing(key));
            }
        }
        Ok(scenario)
    }

    pub(crate) fn list_at(&self, point: &Point) -> ListId {
        ListId(self.inputs.value(Key::List, point) as usize)
    }

    pub(crate) fn goal_at(&self, point: &Point) -> &Goal {
        &self.goals[self.goal_position(point)]
    }

    fn goal_position(&self, point: &Point) -> usize {
        self.inputs.get(Key::Card, point).unwrap_or(self.inputs.value(Key::Need, point)) as usize
    }

    /// The goals and what is given.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition<Named>> {
        self.goals.iter().map(|goal| &goal.condition).chain(&self.given)
    }

    /// Whether any test looks at all the cards seen, and not at a window of its own.
    pub(crate) fn counts_cards_seen(&self) -> bool {
        self.conditions().any(Condition::has_test_without_window)
    }

    pub(crate) fn wants_turn(&self) -> bool {
        self.inputs.find(Key::Want).is_some_and(|want| matches!(want.values, Values::Derived))
    }

    /// Whether the turn's number is compared with anything.
    pub(crate) fn uses_turn_number(&self) -> bool {
        let keeps = self.policy.iter().flat_map(|policy| &policy.keeps);
        let mut sums = self.conditions().chain(keeps).flat_map(Condition::sums);
        self.wants_turn() || sums.any(|sum| sum.contains(&Term::Turn))
    }

    /// For the inputs that say how many cards are seen.
    pub(crate) fn depends_on(&self, key: Key) -> bool {
        self.counts_cards_seen() || (key == Key::Turn && self.uses_turn_number())
    }

    /// With a list, `--copies` sets the number of hits, and cards that no one names make room.
    pub(crate) fn replaced_copies(&self) -> Option<&Counts> {
        self.inputs.counts(Key::Copies).filter(|_| self.deck.is_listed())
    }
}

/// Adds the hand and the side, and returns the sides. `--turn` and `--on` each imply the other.
fn cards_seen(request: &Request, inputs: &mut InputList) -> Result<Vec<On>> {
    if !inputs.has(Key::Hand) && request.game.is_some() {
        inputs.add(Key::Hand, Values::Derived);
    } else if !inputs.has(Key::Hand) && !request.draws_nothing {
        return Err(Fault::NoHand);
    }
    let mut sides = request.on.clone();
    if sides.is_empty() && inputs.has(Key::Turn) {
        sides.push(On::Play);
    } else if !sides.is_empty() && !inputs.has(Key::Turn) {
        inputs.add(Key::Turn, Values::Counts(Counts::one(1)));
    }
    inputs.add_choice(Key::On, sides.iter().map(|side| side.name().into()).collect());
    Ok(sides)
}
