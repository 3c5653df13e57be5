//! From a [`Request`] to a valid [`Scenario`], which knows nothing of the command that asked.
//!
//! A scenario is a deck, goals, what is given and a mulligan policy, with [`Inputs`] that may each
//! have several values. A [`Sweep`] visits every combination of them, and a [`Dealer`] turns one
//! into a [`Situation`]: piles and events that the engine can count.
//!
//! # Words used here
//!
//! - A **point** is one value for each input, and so one row of the answer.
//! - A **pile** is a set of cards that the question cannot tell apart. The engine knows only how
//!   many cards each pile has. Cards that the question never names are in no pile, and are called
//!   the rest of the deck.
//! - A **binding** is a goal restated for one library: which cards make up each pile, and the
//!   conditions as tests on those piles. Many points share one.
//! - A **side** is going first or going second, which decides how many cards are seen by a turn.
//! - A **build** is a list after one choice of `--swaps`: some cards out, and as many in.
//! - The **hits** are the cards, or the sum, whose number is compared with `--want`.
//!
//! For example, `--list deck.txt --turn 2..3 --need 'land >= 2 and bolt'` has two points, one for
//! each turn. They share a binding with two piles, the lands and the Bolts. In Magic, the side
//! that goes first has seen 8 cards by turn 2, so the first situation asks for at least 2 cards
//! of one pile and 1 of the other among the first 8 of the shuffle.

mod dealing;
mod deck;
mod effects;
mod goal;
mod inputs;
mod labels;
mod mana;
mod method;
mod mulligans;
mod names;
mod request;
mod seen;
mod swapped;
mod sweep;

pub(crate) use dealing::Dealer;
pub(crate) use dealing::LandQuestion;
use dealing::holding;
use dealing::holding::Held;
pub(crate) use dealing::lower::Leaf;
pub(crate) use dealing::situation::Situation;
use deck::RowLibrary;
pub(crate) use deck::piles::Identity;
use deck::swaps::Swaps;
pub(crate) use deck::{Deck, Source};
use deck::{legal, swaps};
use effects::Effects;
pub(crate) use effects::effect::Effect;
pub(crate) use goal::Goal;
use goal::Goals;
pub(crate) use inputs::{Choice, Input, Inputs, Point, Values};
use mana::cast;
pub(crate) use mana::changes::{LandChange, LandOffers};
pub(crate) use mana::spells::{ListedSpell, Spells};
use method::Grounds;
pub(crate) use method::Method;
use mulligans::redraw;
pub(crate) use mulligans::{KnownHand, Policy, is_karsten};
pub(crate) use request::unknown::search_for;
pub(crate) use request::{
    Asks, CardChange, Drawing, Exactness, NamedList, On, Request, RowCards, Want, Written,
};
use request::{doubts, shown_game};
pub(crate) use seen::Side;
pub(crate) use swapped::Build;
pub(crate) use sweep::builds::Builds;
pub(crate) use sweep::{MAX_ROWS, Sweep, check_rows};

use crate::condition::{Condition, CountTest};
use crate::counts::Counts;
use crate::deck::{Assumed, ListId, Named, Target};
use crate::exact::Fraction;
use crate::fault::{Fault, Result};
use crate::figure::{Figure, Reach};
use crate::game::{FirstDraw, Game, MulliganRule, USUAL};
use crate::inputs::Key;
use crate::note::Note;
use crate::simulate::Sampling;
use inputs::InputList;
use names::Names;

/// The inputs that can pick a row's goal. A scenario has at most one of them.
pub(crate) const GOAL_KEYS: [Key; 4] = [Key::Card, Key::Need, Key::Count, Key::Mean];

/// A question that has been checked as a whole, with its names resolved. It covers all the rows of
/// an answer.
pub(crate) struct Scenario {
    pub(crate) game: Option<&'static Game>,
    /// Whether the game was inferred from the lists, as the request named none.
    pub(crate) is_game_shown: bool,
    /// The game whose limits on sizes and copies a build is held to, even where `--hand` stands
    /// in for its other rules.
    limits: Option<&'static Game>,
    pub(crate) first_draw: FirstDraw,
    pub(crate) deck: Deck,
    pub(crate) inputs: Inputs,
    /// The goals of the rows, of which there is at least one.
    pub(crate) goals: Vec<Goal>,
    /// The needs whose chances every row shows beside its own figure.
    pub(crate) columns: Vec<Goal>,
    /// In a mana report, the spell that each goal casts.
    spells: Option<Spells>,
    /// The chance or mean of `--target`.
    pub(crate) target: Option<Fraction>,
    /// With `--games`, the test on the number of games in which the goal is met.
    pub(crate) times: Option<CountTest>,
    /// The condition of `--given`, which applies to every goal.
    pub(crate) given: Option<Condition<Named>>,
    /// The condition that a hand is not dealt again, where the game has a forced redraw.
    pub(crate) redraw: Option<Condition<Named>>,
    /// How mulligans are taken, or `None` if the question has none.
    pub(crate) policy: Option<Policy>,
    /// The parts of the hand of `--holding`. It is empty where the hand is not known.
    pub(crate) holding: Vec<Held>,
    pub(crate) effects: Effects,
    /// The values of the input [`Key::On`]. It is empty where no turn is asked about.
    pub(crate) sides: Vec<On>,
    /// What the model of mana takes for granted. It is present only if a condition has a `cast`.
    pub(crate) assumed: Option<Assumed>,
    pub(crate) method: Method,
}

impl Scenario {
    /// Guesses and doubts go to `notes`, also where the request is refused.
    pub(crate) fn new(request: &Request, notes: &mut Vec<Note>) -> Result<Self> {
        if let Some(game) = shown_game::in_place_of_hand(request)? {
            let scenario = Self::new(&Request { game: Some(game), ..request.clone() }, notes)?;
            return Ok(Self { is_game_shown: true, ..scenario });
        }
        if request.mulligan.judges_hand && request.holding.is_empty() {
            return Err(Fault::NoHandToJudge);
        }
        let mut inputs = InputList::of_flags(request);
        goal::check_one_form(request)?;
        let mut deck = Deck::new(request, &mut inputs, notes)?;
        let sides = seen::add_inputs(request, &mut inputs)?;
        let mut names = Names::new(&mut deck.pool, request, notes);
        let spells = Spells::new(request, &mut names, &mut inputs)?;
        let Goals { rows: goals, columns } = match &spells {
            Some(spells) => Goals { rows: spells.goals(), columns: vec![] },
            None => goal::goals(request, &deck.source, &mut names, &mut inputs)?,
        };
        let given = goal::given(request, &mut names, &mut inputs)?;
        let has_given =
            given.is_some() || goals.iter().chain(&columns).any(|goal| goal.given.is_some());
        let holding = holding::read(request, &mut names, &mut inputs)?;
        let effects = Effects::new(request, &mut names, &mut inputs)?;
        let of_goals = goals.iter().chain(&columns).flat_map(Goal::conditions);
        let has_cast = of_goals.chain(&given).any(|condition| !condition.casts().is_empty());
        let must_simulate = match request.method.exactness {
            Exactness::Exact => false,
            Exactness::WhereCountable => {
                has_cast && Assumed::of(names.pool, false).gains_from_simulation()
            }
            Exactness::Simulate => true,
        };
        let cards_held = holding.iter().map(|held| held.count).sum();
        let setting = mulligans::Setting { has_given, cards_held, is_simulated: must_simulate };
        let policy = Policy::new(request, &setting, &mut names, &mut inputs)?;
        let unplayable = policy.as_ref().and_then(|policy| policy.unplayable);
        let has_effects = !effects.is_empty();
        let method =
            Method::choose(request, &Grounds { has_cast, has_effects, must_simulate, unplayable })?;
        let redraw = if policy.is_none() { redraw::forced(request, &mut names)? } else { None };
        let inputs = inputs.finish(request);
        let limits = shown_game::for_limits(request);
        let candidates = Swaps::candidates(request, &mut deck.pool)?;
        let copies = |card| deck.count(&[card], &inputs, &inputs.origin());
        let is_shortlist =
            must_simulate && spells.is_some() && request.method.exactness != Exactness::Simulate;
        let colors = spells.as_ref().map(|spells| spells.colors(ListId(0)));
        let rules = swaps::Rules {
            game: limits,
            list: ListId(0),
            colors,
            is_simulated: must_simulate,
            is_shortlist,
        };
        deck.swaps = Swaps::new(request, &deck.pool, &rules, candidates, copies, notes)?;
        notes.extend(
            limits.iter().flat_map(|game| legal::forbidden(&deck, &inputs, game, spells.is_some())),
        );
        let conditions = goals.iter().chain(&columns).flat_map(Goal::conditions).chain(&given);
        let assumed = cast::checked(conditions, &deck.pool, &inputs, must_simulate)?;
        let times = request.goal.times.clone().map_or(CountTest::AT_LEAST_ONE, |(test, _)| test);
        let mut scenario = Self {
            game: request.game,
            is_game_shown: false,
            first_draw: request.first_draw.unwrap_or(request.game.unwrap_or(&USUAL).first_draw),
            holding,
            effects,
            inputs,
            columns,
            spells,
            limits,
            target: request.goal.target.clone(),
            times: request.has(Key::Games).then_some(times),
            deck,
            goals,
            given,
            redraw,
            policy,
            sides,
            assumed,
            method,
        };
        notes.extend(scenario.deck.pool.doubts.drain(..).map(Note::Name));
        if !scenario.effects.is_empty() {
            effects::check(scenario.conditions(), scenario.givens())?;
        }
        seen::check(&scenario)?;
        doubts::note_all(request, &scenario, notes);
        Ok(scenario)
    }

    /// The spells of a mana report. Any other question has none.
    pub(crate) fn spells(&self) -> Result<&Spells> {
        self.spells.as_ref().ok_or(Fault::NoSpells)
    }

    /// The games that are played for an estimate, or `None` where the question is counted.
    pub(crate) fn sampling(&self) -> Option<Sampling> {
        if let Method::Simulate(sampling) = self.method { Some(sampling) } else { None }
    }

    /// Whether only the builds of `--swaps` that are best by lands alone are to be simulated.
    pub(crate) fn has_shortlist(&self) -> bool {
        self.deck.swaps.as_ref().is_some_and(|swaps| swaps.is_shortlist)
    }

    /// Whether a figure can be compared with the one for no mulligan or redraw. That is left out
    /// where it would double a long wait: in a simulated sweep, and for a redraw with effects.
    pub(crate) fn compares_without_mulligans(&self) -> bool {
        (self.policy.is_some() || (self.redraw.is_some() && self.effects.is_empty()))
            && !self.judges_hand()
            && (self.sampling().is_none() || self.inputs.is_one_row())
    }

    /// Whether each row's turn is the cost of its spell, as in a mana report without `--turn`.
    pub(crate) fn turns_are_costs(&self) -> bool {
        self.inputs.find(Key::Turn).is_some_and(|turn| matches!(turn.values, Values::Derived))
    }

    /// Whether every row asks about the hits of one group, and nothing more.
    pub(crate) fn is_one_group(&self) -> bool {
        self.goals[0].is_only_hits()
            && self.goals[0].counted_cards().is_some()
            && self.given.is_none()
            && self.redraw.is_none()
            && self.policy.is_none()
            && self.holding.is_empty()
            && self.effects.is_empty()
    }

    /// Whether the question has a hand or draws. Only the overview of a list can do without.
    pub(crate) fn draws_cards(&self) -> bool {
        self.inputs.find(Key::Hand).or(self.inputs.find(Key::Draws)).is_some()
    }

    pub(crate) fn list_at(&self, point: &Point) -> ListId {
        ListId(self.inputs.value(Key::List, point) as usize)
    }

    /// The library of a row. Where it does not matter which lands it has, none is listed as absent,
    /// so that more rows share a binding.
    fn library_at(&self, point: &Point) -> RowLibrary {
        let Self { deck, inputs, .. } = self;
        let mut library = RowLibrary { list: self.list_at(point), absent_lands: vec![] };
        if self.goes_by_lands() {
            // A tag that is taken out whole leaves none of its cards, though no one card's own
            // count has changed.
            let changed = deck.adjustments.iter().map(|change| &change.cards);
            let emptied: Vec<_> =
                changed.filter(|cards| deck.count(cards, inputs, point) == 0).flatten().collect();
            let lands = deck.pool.library_cards().filter(|&card| deck.pool.is_land(card));
            library.absent_lands = lands
                .filter(|card| emptied.contains(&card) || deck.count(&[*card], inputs, point) == 0)
                .collect();
        }
        library
    }

    pub(crate) fn goal_at(&self, point: &Point) -> &Goal {
        &self.goals[self.goal_position(point)]
    }

    /// A need's own target takes the place of `--target`.
    pub(crate) fn target_of<'a>(&'a self, goal: &'a Goal) -> Option<&'a Fraction> {
        goal.target.as_ref().or(self.target.as_ref())
    }

    /// The target of a row, if its figure is below that.
    pub(crate) fn missed_target(&self, point: &Point, figure: &Figure) -> Option<Fraction> {
        let target = self.target_of(self.goal_at(point));
        target.filter(|target| figure.reach(target) == Reach::Short).cloned()
    }

    fn goal_position(&self, point: &Point) -> usize {
        GOAL_KEYS.iter().find_map(|&key| self.inputs.get(key, point)).unwrap_or(0) as usize
    }

    /// The goals of the rows, and then those of the columns.
    pub(crate) fn all_goals(&self) -> impl Iterator<Item = &Goal> {
        self.goals.iter().chain(&self.columns)
    }

    /// Whether the rows' figures are means and not chances.
    pub(crate) fn asks_means(&self) -> bool {
        self.goals[0].is_mean()
    }

    /// Whether it matters which lands a library has, beyond how many.
    fn goes_by_lands(&self) -> bool {
        self.assumed.is_some() || self.deck.selects_by_makes()
    }

    /// The conditions of all goals, and of all that is given.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Condition<Named>> {
        self.all_goals().map(|goal| &goal.condition).chain(self.givens())
    }

    fn givens(&self) -> impl Iterator<Item = &Condition<Named>> {
        self.all_goals().flat_map(|goal| &goal.given).chain(&self.given).chain(&self.redraw)
    }

    /// The size of the known hand, or `None` where the hand is not known.
    pub(crate) fn cards_held(&self) -> Option<u64> {
        self.holding.iter().map(|held| held.count).reduce(|all, next| all + next)
    }

    /// Whether a mulligan replaces cards, and does not deal a new hand.
    pub(crate) fn mulligans_by_swap(&self) -> bool {
        self.policy.as_ref().is_some_and(|policy| policy.rule == MulliganRule::Swap)
    }

    /// Whether the rows compare keeping a known hand with taking a mulligan.
    pub(crate) fn judges_hand(&self) -> bool {
        self.inputs.find(Key::Choice).is_some()
    }

    /// Whether any test looks at all the cards seen, and not at a window of its own.
    pub(crate) fn counts_cards_seen(&self) -> bool {
        self.conditions().any(Condition::depends_on_cards_seen)
    }

    /// Whether any cast has no deadline of its own.
    pub(crate) fn casts_on_its_turn(&self) -> bool {
        self.conditions().flat_map(Condition::casts).any(|(_, window)| window.is_none())
    }

    /// Whether `--want turn` was given, which asks for as many hits as the turn's number.
    pub(crate) fn wants_turn(&self) -> bool {
        self.inputs.find(Key::Want).is_some_and(|want| matches!(want.values, Values::Derived))
    }

    /// Whether the turn's number is compared with anything.
    pub(crate) fn uses_turn_number(&self) -> bool {
        let keeps = self.policy.iter().flat_map(|policy| &policy.keeps);
        self.wants_turn() || self.conditions().chain(keeps).any(Condition::uses_turn_number)
    }

    /// Whether the answer can change with `key`, which must be an input that adds cards to those
    /// seen, such as `--turn` or `--extra`.
    pub(crate) fn depends_on(&self, key: Key) -> bool {
        self.counts_cards_seen()
            || (key == Key::Turn
                && (self.uses_turn_number()
                    || self.casts_on_its_turn()
                    || !self.effects.is_empty()))
    }

    /// Notes on what the game forbids in a row's deck, which has `size` cards.
    pub(crate) fn illegal(&self, point: &Point, size: u64) -> Vec<Note> {
        let Some(game) = self.limits.filter(|_| self.deck.swaps.is_none()) else { return vec![] };
        let counted = match self.goal_at(point).counted_cards().map(|cards| cards.target) {
            Some(Target::Card(card)) if self.inputs.find(Key::Card).is_some() => Some(card),
            _ => None,
        };
        legal::illegal(&self.deck, &self.inputs, game, point, size, counted)
    }

    /// The values of `--copies` where the deck is a list. They replace the number of hits that the
    /// list has, and the cards that the question does not name make room.
    pub(crate) fn replaced_copies(&self) -> Option<&Counts> {
        self.inputs.counts(Key::Copies).filter(|_| self.deck.is_listed())
    }
}
