//! Which cards are seen: the hand, the side and the rules of drawing.

use super::Scenario;
use super::inputs::{Choice, InputList, Point, Values};
use super::request::{Drawing, On, Request, RowCards};
use crate::condition::Window;
use crate::counts::Counts;
use crate::fault::{Fault, Result};
use crate::game::{Game, USUAL};
use crate::inputs::Key;

/// The cards that a player sees when going first, or when going second.
#[derive(Clone, Copy, Default)]
pub(crate) struct Side {
    pub(crate) second: bool,
    /// The size of the opening hand.
    pub(crate) hand: u64,
    skips_first_draw: bool,
    draws_per_turn: u64,
    /// How many cards are seen in all: the hand, the turns' draws, `--draws` and `--extra`.
    pub(crate) seen: u64,
}

impl Side {
    pub(super) fn new(scenario: &Scenario, point: &Point, turn: u64, second: bool) -> Self {
        let (rules, inputs) = (scenario.game.unwrap_or(&USUAL), &scenario.inputs);
        let dealt = inputs.find(Key::Hand).map(|_| rules.hands[usize::from(second)]);
        let side = Self {
            second,
            hand: scenario.cards_held().or(inputs.get(Key::Hand, point)).or(dealt).unwrap_or(0),
            skips_first_draw: scenario.first_draw.is_skipped(second),
            draws_per_turn: inputs.get(Key::DrawsPerTurn, point).unwrap_or(rules.draws_per_turn),
            seen: 0,
        };
        side.after(
            side.by_turn(turn) + inputs.value(Key::Draws, point) + inputs.value(Key::Extra, point),
        )
    }

    /// The cards drawn on the first turn, and on each later one.
    pub(crate) fn draws(self) -> (u64, u64) {
        (self.by_turn(1) - self.hand, self.draws_per_turn)
    }

    /// The same side after more draws.
    pub(crate) fn after(self, draws: u64) -> Self {
        Self { seen: self.seen + draws, ..self }
    }

    /// How many cards have been seen by the end of a turn's draws, the hand included.
    pub(crate) fn by_turn(self, turn: u64) -> u64 {
        let draws =
            turn.saturating_sub(self.skips_first_draw.into()).saturating_mul(self.draws_per_turn);
        // The cap is far past any deck, and leaves room to add more cards without overflow.
        self.hand + draws.min(u64::MAX / 4)
    }
}

/// Adds the hand and the side, and returns the sides. `--turn` and `--on` each imply the other.
pub(super) fn add_inputs(request: &Request, inputs: &mut InputList) -> Result<Vec<On>> {
    inputs.add_choice(
        Key::FirstDraw,
        request.first_draw.iter().map(|rule| rule.name().into()).collect(),
    );
    if inputs.has(Key::Draws) {
        let opening_inputs =
            [Key::Hand, Key::Turn, Key::FirstDraw, Key::DrawsPerTurn, Key::Mulligans];
        let others = [
            (!request.on.is_empty(), "on"),
            (!request.mulligan.keeps.is_empty(), "keep"),
            (request.mulligan.judges_hand, "holding in `hyper keep`"),
        ];
        let mut flags =
            opening_inputs.map(|key| (inputs.has(key), key.flag())).into_iter().chain(others);
        return match flags.find(|(is_given, _)| *is_given) {
            Some((_, flag)) => Err(Fault::DrawsMidGame(format!("--{flag}"))),
            None => Ok(vec![]),
        };
    }
    let is_mana_report = matches!(request.goal.cards, RowCards::Spells(_));
    if !inputs.has(Key::Hand) && (request.game.is_some() || !request.holding.is_empty()) {
        inputs.add(Key::Hand, Values::Derived);
    } else if !inputs.has(Key::Hand) && request.drawing == Drawing::Needed {
        return Err(if is_mana_report {
            Fault::NoLandFacts { has_list: true }
        } else {
            Fault::NoHand
        });
    }
    if is_mana_report && !inputs.has(Key::Turn) {
        inputs.add(Key::Turn, Values::Derived);
    }
    let mut sides = request.on.clone();
    if sides.is_empty() && inputs.has(Key::Turn) {
        sides.push(On::Play);
    } else if !sides.is_empty() && !inputs.has(Key::Turn) {
        inputs.add(Key::Turn, Values::Counts(Counts::one(1)));
    }
    if !sides.is_empty() {
        let names = sides.iter().map(|&side| names_of(side, request.game));
        inputs.add(Key::On, Values::Choice(names.collect()));
    }
    Ok(sides)
}

/// Programs get one name for a side in every game, and people the one that their game uses.
fn names_of(side: On, game: Option<&Game>) -> Choice {
    let label = match (side, game.is_none_or(Game::has_magics_words)) {
        (On::Play, false) => "first",
        (On::Draw, false) => "second",
        _ => side.name(),
    };
    Choice { spelling: side.name().into(), label: label.into() }
}

/// Refuses the conditions that speak of a hand or a turn that there is not.
pub(super) fn check(scenario: &Scenario) -> Result<()> {
    let has = |key| scenario.inputs.find(key).is_some();
    if has(Key::Draws) {
        let mut windows = scenario.conditions().flat_map(|condition| condition.windows());
        if let Some(window) = windows.find(|window| {
            matches!(window, Window::ByTurn(_))
                || (*window == Window::Hand && scenario.holding.is_empty())
        }) {
            return Err(Fault::DrawsMidGame(format!("'{window}'")));
        }
        if scenario.casts_on_its_turn() || scenario.uses_turn_number() {
            return Err(Fault::DrawsMidGame("a test that goes by the turn".into()));
        }
    }
    match has(Key::Turn) {
        false if scenario.casts_on_its_turn() => Err(Fault::CastWithoutTurn),
        false if scenario.uses_turn_number() => Err(Fault::NoTurn),
        _ => Ok(()),
    }
}
