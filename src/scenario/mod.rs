//! From a [`Request`] to a valid [`Scenario`], which knows nothing of the command that asked.
//!
//! A scenario is a deck, goals, what is given and a mulligan policy, with [`Inputs`] that may each
//! have several values. A [`Sweep`] visits every combination of them, and a [`Dealer`] turns one
//! into a [`Situation`]: piles and events that the engine can count.

mod binding;
mod cast;
mod changes;
mod deck;
mod doubts;
mod goal;
mod inputs;
mod names;
mod piles;
mod policy;
mod request;
mod seen;
mod shown_game;
mod situation;
mod slots;
mod sources;
mod spells;
mod sweep;
mod unknown;

pub(crate) use binding::Leaf;
pub(crate) use deck::{Deck, Source};
pub(crate) use goal::{Goal, ListedSpell};
pub(crate) use inputs::{Choice, Input, Inputs, Point, Values};
pub(crate) use policy::Policy;
pub(crate) use request::{
    Asks, CardChange, Cards, DeckRequest, Drawing, GoalRequest, MulliganRequest, NamedList, On,
    Request, Want, Written,
};
pub(crate) use seen::Side;
pub(crate) use situation::{Dealer, Situation};
pub(crate) use sources::SourcesQuestion;
pub(crate) use sweep::{Sweep, check_rows};
pub(crate) use unknown::search_for;

use crate::condition::{Condition, Term};
use crate::counts::Counts;
use crate::deck::{Assumed, ListId, Named};
use crate::fault::Result;
use crate::game::{FirstDraw, Game, USUAL};
use crate::inputs::Key;
use crate::note::Note;
use inputs::InputList;
use names::Names;

pub(crate) struct Scenario {
    pub(crate) game: Option<&'static Game>,
    /// Whether it was told from the lists.
    pub(crate) is_game_shown: bool,
    pub(crate) first_draw: FirstDraw,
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
    /// Where anything is cast.
    pub(crate) assumed: Option<Assumed>,
}

impl Scenario {
    /// Guesses and doubts go to `notes`, also where the request is refused.
    pub(crate) fn new(request: &Request, notes: &mut Vec<Note>) -> Result<Self> {
        if let Some(game) = shown_game::in_place_of_hand(request)? {
            let scenario = Self::new(&Request { game: Some(game), ..request.clone() }, notes)?;
            return Ok(Self { is_game_shown: true, ..scenario });
        }
        let mut inputs = InputList::of_flags(request);
        goal::check_one_form(request)?;
        let mut deck = Deck::new(request, &mut inputs, notes)?;
        let sides = seen::add_inputs(request, &mut inputs)?;
        let mut names = Names::new(&mut deck.pool, request, notes);
        let policy = Policy::new(request, &mut names, &mut inputs)?;
        let goals = match &request.goal.cards {
            Cards::Spells(picks) => spells::goals(picks, &mut names, &mut inputs)?,
            _ => goal::goals(request, &deck.source, &mut names, &mut inputs)?,
        };
        let given = goal::given(request, &mut names, &mut inputs)?;
        let mut scenario = Self {
            game: request.game,
            is_game_shown: false,
            first_draw: request.first_draw.unwrap_or(request.game.unwrap_or(&USUAL).first_draw),
            is_plain: goals[0].is_only_hits() && given.is_none() && policy.is_none(),
            inputs: inputs.finish(request.searched),
            deck,
            goals,
            given,
            policy,
            sides,
            assumed: None,
        };
        if scenario.conditions().any(|condition| !condition.casts().is_empty()) {
            scenario.assumed = Some(Assumed::of(&scenario.deck.pool));
        }
        notes.extend(scenario.deck.pool.doubts.drain(..).map(Note::Name));
        seen::check(&scenario)?;
        doubts::note_all(request, &scenario, notes);
        Ok(scenario)
    }

    /// Only the look at a list can do without.
    pub(crate) fn draws_cards(&self) -> bool {
        self.inputs.find(Key::Hand).or(self.inputs.find(Key::Draws)).is_some()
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
        self.conditions().any(Condition::depends_on_cards_seen)
    }

    /// Whether any cast has no deadline of its own.
    pub(crate) fn casts_on_its_turn(&self) -> bool {
        self.conditions().flat_map(Condition::casts).any(|(_, window)| window.is_none())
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
        self.counts_cards_seen()
            || (key == Key::Turn && (self.uses_turn_number() || self.casts_on_its_turn()))
    }

    /// With a list, `--copies` sets the number of hits, and cards that no one names make room.
    pub(crate) fn replaced_copies(&self) -> Option<&Counts> {
        self.inputs.counts(Key::Copies).filter(|_| self.deck.is_listed())
    }
}
