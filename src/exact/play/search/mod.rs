//! The value of a position under best play. A choice sees only the position, and so only the
//! cards that have been seen.

mod steps;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cards::{Cards, Kinds};
use super::goal::{GoalId, Goals};
use super::outlook::{simplified, with_land};
use super::position::{Phase, Position};
use super::prospect::{Book, PackedEffect, PackedStep};
use super::rules::{Action, Rules};
use super::value::{Denominator, Value};
use crate::exact::binomial::binomial_bits;
use crate::exact::engine::{Resources, Shuffle};
use crate::exact::event::Event;
use crate::exact::fraction::Fraction;
use crate::exact::limits::TooBig;
use crate::exact::natural::Natural;

/// Steps and choices in one game. Each takes some of the stack.
const MAX_DEPTH: u32 = 400;
const MAX_DRAW_BITS: u64 = 1024;

type Found<T = Value> = Result<T, TooBig>;

/// Every way for some cards to come from a library, and the sum of the ways.
struct Draws {
    each: Vec<(Cards, Natural)>,
    ways: Natural,
}

pub(in crate::exact) struct Search<'a> {
    rules: &'a Rules<'a>,
    kinds: Rc<Kinds>,
    deck: Cards,
    book: Book,
    goals: Goals,
    aims: Vec<GoalId>,
    denominator: Denominator,
    known: FxHashMap<Position, Value>,
    /// By the library and the number of cards.
    draws: FxHashMap<(Cards, u64), Rc<Draws>>,
    draw_bytes: usize,
    depth: u32,
    /// The caller's, for the length of a call.
    resources: Resources,
}

impl<'a> Search<'a> {
    pub(in crate::exact) fn new(
        shuffle: &Shuffle,
        rules: &'a Rules<'a>,
        aims: &[Event],
    ) -> Found<Self> {
        let kinds = Rc::new(Kinds::new(shuffle)?);
        let deck = kinds.pack(|kind| shuffle.cards_of(kind));
        let mut goals = Goals::new(kinds.clone(), deck);
        Ok(Self {
            rules,
            deck,
            book: Book::new(kinds.clone(), rules)?,
            kinds,
            aims: aims.iter().map(|aim| goals.start(aim)).collect(),
            goals,
            denominator: Denominator::new(),
            known: FxHashMap::default(),
            draws: FxHashMap::default(),
            draw_bytes: 0,
            depth: 0,
            resources: Resources::default(),
        })
    }

    /// Of the worths so far. It grows as new hands are played.
    pub(in crate::exact) fn denominator(&self) -> &Natural {
        self.denominator.now()
    }

    /// Of a game that starts with the `kept` cards in hand, and the others that were `dealt` on
    /// the bottom. Each gives a count for every pile, and then for the rest.
    pub(in crate::exact) fn worth(
        &mut self,
        aim: usize,
        dealt: impl Fn(usize) -> u64,
        kept: impl Fn(usize) -> u64,
        resources: &mut Resources,
    ) -> Found<Natural> {
        let start = self.start(aim, self.kinds.pack(dealt), self.kinds.pack(kept));
        let value = self.with_resources(resources, |search| search.value(start))?;
        Ok(self.denominator.numerator(&value).into_owned())
    }

    /// For the first aim: the worth of playing nothing on the first turn, then of starting it with
    /// each effect that the hand holds and can pay for. The turn's draw is not yet seen.
    pub(in crate::exact) fn first_plays(
        &mut self,
        held: &[u64],
        resources: &mut Resources,
    ) -> Found<Vec<(Option<usize>, Fraction)>> {
        let hand = self.kinds.pack(|kind| held[kind]);
        let (start, mut plays) = (self.start(0, hand, hand), vec![]);
        if start.phase == Phase::ExtraDraw {
            return Ok(plays);
        }
        for effect in [None].into_iter().chain((0..self.book.effects.len()).map(Some)) {
            if effect.is_some() && self.openings(start, effect).is_empty() {
                continue;
            }
            let value = self.with_resources(resources, |search| {
                search.see(start, search.rules.first_turn_draws, |search, at, seen| {
                    let at = search.gain(at, seen);
                    let openings = search.openings(at, effect);
                    search.best(at, openings)
                })
            })?;
            let numerator = self.denominator.numerator(&value).into_owned();
            plays.push((effect, Fraction::new(numerator, self.denominator.now().clone())));
        }
        Ok(plays)
    }

    /// The ways to play an effect next, or with none to end the turn, each with or without a land
    /// first.
    fn openings(&mut self, at: Position, effect: Option<usize>) -> Vec<Position> {
        let (mut starts, mut openings) = (vec![at], vec![]);
        self.land_plays(at, &mut starts);
        for start in starts {
            match effect {
                Some(effect) => self.effect_plays(start, effect, &mut openings),
                None => openings.push(self.end_turn(start)),
            }
        }
        openings
    }

    fn with_resources(
        &mut self,
        resources: &mut Resources,
        find: impl FnOnce(&mut Self) -> Found,
    ) -> Found {
        std::mem::swap(&mut self.resources, resources);
        let found = find(self);
        std::mem::swap(&mut self.resources, resources);
        found.map_err(|limit| limit.blamed_on(TooBig::Plays))
    }

    /// The opening hand is turn 0, in which nothing is played.
    fn start(&mut self, aim: usize, dealt: Cards, kept: Cards) -> Position {
        self.end_turn(Position {
            hand: kept,
            library: self.deck - dealt,
            top: 0,
            bottom: dealt - kept,
            goal: self.aims[aim],
            used: 0,
            phase: Phase::Choice,
            turn: 0,
            lands: 0,
            mana: 0,
            has_played_land: false,
            is_hand_safe: false,
            knows_prizes: self.rules.prizes == 0,
        })
    }

    fn value(&mut self, at: Position) -> Found {
        self.resources.meter.spend(20 + std::mem::take(&mut self.goals.work))?;
        if let Some(value) = self.goals[at.goal].bounds.only_value() {
            return Ok(Value::whole(value));
        }
        if let Some(next) = self.forced(at) {
            return self.value(next);
        }
        self.resources.meter.spend(100 + 20 * self.book.effects.len() as u64)?;
        let Some(at) = simplified(at, &self.book, &mut self.goals) else {
            return Ok(Value::default());
        };
        if let Some(next) = self.forced(at) {
            return self.value(next);
        }
        // A large table no longer fits the processor's caches.
        let bits = self.denominator.now().bits();
        self.resources.meter.spend(bits / 4 + (self.known.len() as u64 >> 12).min(400))?;
        if let Some(value) = self.known.get(&at) {
            return Ok(value.clone());
        }
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(TooBig::Plays);
        }
        let value = self.explore(at)?;
        self.depth -= 1;
        self.resources.meter.spend(800)?;
        self.goals.check_bytes(self.draw_bytes + self.known.len() * (200 + bits as usize / 8))?;
        // A shuffle leads straight to a position that many share, and which is remembered itself.
        let is_shuffle = self.book.step_of(&at).is_some_and(|step| step.action == Action::Shuffle);
        if !(is_shuffle && at.knows_prizes) {
            self.known.insert(at, value.clone());
        }
        Ok(value)
    }

    /// What follows, if there is neither chance nor choice in it. Such positions are many, and as
    /// quick to pass as to look up.
    fn forced(&mut self, at: Position) -> Option<Position> {
        if at.phase == Phase::Choice {
            let has_land = at.hand & self.book.lands != 0 && !at.has_played_land;
            let can_play = has_land || self.book.effects.iter().any(|it| self.can_play(at, it));
            return (!can_play).then(|| self.end_turn(at));
        }
        let (cards, phase) = match self.book.step_of(&at) {
            Some(&PackedStep { action: Action::Draw(cards), is_optional: false, next, .. }) => {
                (cards, next)
            }
            None if at.phase == Phase::TurnDraw => {
                (self.book.draws_of_turn(at.turn), Phase::Choice)
            }
            _ => return None,
        };
        let (seen, unknown, top) = self.kinds.take(at.top, cards);
        (unknown == 0).then(|| self.gain(Position { top, phase, ..at }, seen))
    }

    fn explore(&mut self, at: Position) -> Found {
        match at.phase {
            Phase::TurnDraw => {
                let cards = self.book.draws_of_turn(at.turn);
                self.act(Position { phase: Phase::Choice, ..at }, Action::Draw(cards), 0)
            }
            Phase::Choice => self.choose(at),
            Phase::Step(step) => self.take_step(at, self.book.steps[step as usize]),
            Phase::ExtraDraw => self.see(at, self.rules.extra, |search, at, seen| {
                let goal = search.goals.with(at.goal, seen);
                let goal = search.goals.close(goal, u64::MAX, 0);
                Ok(Value::whole(search.goals[goal].bounds.least))
            }),
        }
    }

    fn choose(&mut self, at: Position) -> Found {
        // A game that is won by holding on to the hand needs no more play.
        let with_hand = at.goal_with(at.hand, &mut self.goals);
        if self.goals[with_hand].bounds.least == self.goals[at.goal].bounds.most {
            return Ok(Value::whole(self.goals[with_hand].bounds.least));
        }
        let mut choices = vec![];
        self.land_plays(at, &mut choices);
        for effect in 0..self.book.effects.len() {
            self.effect_plays(at, effect, &mut choices);
        }
        choices.push(self.end_turn(at));
        self.best(at, choices)
    }

    fn land_plays(&mut self, at: Position, choices: &mut Vec<Position>) {
        for (_, kind) in
            self.kinds.present(at.hand & self.book.lands).filter(|_| !at.has_played_land)
        {
            let goal = at.goal_with(kind.of(1), &mut self.goals);
            choices.push(Position { goal, ..with_land(at, kind.of(1)) });
        }
    }

    fn can_play(&self, at: Position, effect: &PackedEffect) -> bool {
        at.hand & effect.cards != 0
            && effect.mana <= at.mana.into()
            && effect.once & at.used == 0
            && (effect.price == 0 || at.is_hand_safe || self.kinds.size(at.hand) > effect.price)
    }

    fn effect_plays(&mut self, at: Position, effect: usize, choices: &mut Vec<Position>) {
        let effect = self.book.effects[effect];
        if !self.can_play(at, &effect) {
            return;
        }
        for (_, kind) in self.kinds.present(at.hand & effect.cards) {
            let goal = at.goal_with(kind.of(1), &mut self.goals);
            let (hand, used) = (at.hand - kind.of(1), at.used | effect.once);
            choices.push(Position {
                hand,
                goal,
                used,
                mana: at.mana - effect.mana as u8,
                phase: effect.first,
                ..at
            });
        }
    }

    fn end_turn(&mut self, at: Position) -> Position {
        let goal =
            self.goals.close(at.goal, at.turn.into(), if at.is_hand_safe { 0 } else { at.hand });
        if at.turn == self.book.turns {
            return Position { goal, phase: Phase::ExtraDraw, ..at };
        }
        let (turn, phase) = (at.turn + 1, Phase::TurnDraw);
        Position { goal, turn, phase, used: 0, mana: at.lands, has_played_land: false, ..at }
    }

    fn gain(&mut self, at: Position, cards: Cards) -> Position {
        let goal = if at.is_hand_safe { self.goals.with(at.goal, cards) } else { at.goal };
        Position { goal, hand: at.hand + cards, ..at }
    }

    /// The mean over the top cards, or as many as there are. `then` gets the position without them.
    fn see(
        &mut self,
        at: Position,
        cards: u64,
        mut then: impl FnMut(&mut Self, Position, Cards) -> Found,
    ) -> Found {
        let (known, wanted, top) = self.kinds.take(at.top, cards);
        let prizes = if at.knows_prizes { 0 } else { self.rules.prizes };
        let cards = wanted.min(self.kinds.size(at.library) - prizes);
        self.mean(at.library, cards, |search, drawn| {
            then(search, Position { top, library: at.library - drawn, ..at }, known + drawn)
        })
    }

    fn mean(
        &mut self,
        library: Cards,
        cards: u64,
        mut then: impl FnMut(&mut Self, Cards) -> Found,
    ) -> Found {
        if cards == 0 {
            return then(self, 0);
        }
        let (draws, mut sum) = (self.draws(library, cards)?, Value::default());
        for (drawn, ways) in &draws.each {
            self.resources.meter.spend(50)?;
            let value = then(self, *drawn)?;
            self.denominator.add(&mut sum, ways, &value);
        }
        Ok(self.denominator.divide(&sum, &draws.ways))
    }

    fn draws(&mut self, library: Cards, cards: u64) -> Found<Rc<Draws>> {
        if let Some(known) = self.draws.get(&(library, cards)) {
            return Ok(known.clone());
        }
        let (size, binomials) = (self.kinds.size(library), &mut self.resources.binomials);
        if binomial_bits(size, cards) > MAX_DRAW_BITS {
            return Err(TooBig::Plays);
        }
        let parts = self.kinds.parts(library, cards, false)?.into_iter();
        let each: Vec<_> =
            parts.map(|part| (part, self.kinds.ways_to_draw(part, library, binomials))).collect();
        let draws = Rc::new(Draws { each, ways: binomials.choose(size, cards) });
        self.draw_bytes += 150 + draws.each.len() * (48 + draws.ways.bits() as usize / 8);
        self.draws.insert((library, cards), draws.clone());
        Ok(draws)
    }

    /// It stops at a choice that cannot be bettered.
    fn best(&mut self, at: Position, choices: Vec<Position>) -> Found {
        let (mut best, ceiling) = (Value::default(), Value::whole(self.goals[at.goal].bounds.most));
        for choice in choices {
            let value = self.value(choice)?;
            if self.denominator.is_more(&value, &best) {
                best = value;
                if !self.denominator.is_more(&ceiling, &best) {
                    break;
                }
            }
        }
        Ok(best)
    }
}
