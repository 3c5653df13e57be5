//! From a [`Request`] to a valid [`Scenario`], which knows nothing of the command that asked.
//!
//! A scenario is a deck, goals, what is given and a mulligan policy, with [`Inputs`] that may each
//! have several values. A [`Sweep`] visits every combination of them, and a [`Dealer`] turns one
//! into a [`Situation`]: piles and events that the engine can count.

mod binding;
mod cast;
mod deck;
mod goal;
mod inputs;
mod names;
mod piles;
mod policy;
mod request;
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
    Asks, CardChange, Cards, DeckRequest, GoalRequest, MulliganRequest, NamedList, On, Request,
    Want, Written,
};
pub(crate) use situation::{Dealer, Side, Situation};
pub(crate) use sources::SourcesQuestion;
pub(crate) use sweep::{Sweep, check_rows};
pub(crate) use unknown::search_for;

use crate::cards::Selector;
use crate::condition::{Condition, Term};
use crate::counts::Counts;
use crate::deck::{Assumed, ListId, Named};
use crate::fault::{Fault, Result};
use crate::game::Game;
use crate::inputs::Key;
use crate::note::Note;
use inputs::InputList;
use names::Names;

pub(crate) struct Scenario {
    pub(crate) game: Option<&'static Game>,
    /// Whether it was told from the lists.
    pub(crate) is_game_shown: bool,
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
        if request.game.is_none() && !request.has(Key::Hand) && !request.draws_nothing {
            let game = shown_game::of_lists(&request.deck)?;
            if game.is_some() {
                let scenario = Self::new(&Request { game, ..request.clone() }, notes)?;
                return Ok(Self { is_game_shown: true, ..scenario });
            }
        }
        let mut inputs = InputList::of_flags(request);
        goal::check_one_form(request)?;
        let mut deck = Deck::new(request, &mut inputs, notes)?;
        let sides = cards_seen(request, &mut inputs)?;
        let mut names = Names::new(&mut deck.pool, request.game, notes);
        let policy = Policy::new(request, &mut names, &mut inputs)?;
        let goals = match &request.goal.cards {
            Cards::Spells(picks) => spells::goals(picks, &mut names, &mut inputs)?,
            _ => goal::goals(request, &deck.source, &mut names, &mut inputs)?,
        };
        let treatments =
            request.deck.treatments.iter().map(|one| format!("{}={}", one.name, one.written));
        let treatments = treatments.reduce(|all, next| format!("{all}; {next}"));
        inputs.add_choice(Key::Treat, treatments.into_iter().map(Into::into).collect());
        let given = goal::given(request, &mut names, &mut inputs)?;
        let is_plain = goals[0].is_only_hits() && given.is_none() && policy.is_none();
        let (game, inputs) = (request.game, inputs.finish(request.searched));
        let mut scenario = Self {
            game,
            is_game_shown: false,
            deck,
            inputs,
            goals,
            given,
            policy,
            sides,
            is_plain,
            assumed: None,
        };
        if scenario.conditions().any(|condition| !condition.casts().is_empty()) {
            scenario.assumed = Some(Assumed::of(&scenario.deck.pool));
        }
        note_missing_facts(&scenario.deck, notes);
        if scenario.inputs.find(Key::Turn).is_none() && scenario.casts_on_its_turn() {
            return Err(Fault::CastWithoutTurn);
        }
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

/// Adds the hand and the side, and returns the sides. `--turn` and `--on` each imply the other.
fn cards_seen(request: &Request, inputs: &mut InputList) -> Result<Vec<On>> {
    let is_of_spells = matches!(request.goal.cards, Cards::Spells(_));
    if !inputs.has(Key::Hand) && request.game.is_some() {
        inputs.add(Key::Hand, Values::Derived);
    } else if !inputs.has(Key::Hand) && !request.draws_nothing {
        return Err(if is_of_spells {
            Fault::NoLandFacts { has_list: true }
        } else {
            Fault::NoHand
        });
    }
    if is_of_spells {
        inputs.add(Key::Turn, Values::Derived);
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

/// A card that the table lacks is never silently a spell.
fn note_missing_facts(deck: &Deck, notes: &mut Vec<Note>) {
    let pool = &deck.pool;
    let Some(game) = pool.knowledge.game().filter(|_| pool.knowledge.is_used && deck.is_listed())
    else {
        return;
    };
    let asks_costs =
        pool.selectors().any(|one| matches!(one, Selector::ManaValue(_) | Selector::Color(_)));
    let (mut unknown, mut half_known) = (vec![], vec![]);
    for card in pool.cards_in_play() {
        match pool.knowledge.facts(card) {
            None => unknown.push(pool.label(card).clone()),
            Some(facts) if asks_costs && facts.is_half_known() => {
                half_known.push(pool.label(card).clone())
            }
            Some(_) => {}
        }
    }
    if !unknown.is_empty() {
        notes.push(Note::UnknownCards { game, cards: unknown });
    }
    if !half_known.is_empty() {
        notes.push(Note::HalfKnownCards(half_known));
    }
}
