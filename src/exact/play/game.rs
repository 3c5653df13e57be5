//! The rules of the game, as moves.
//!
//! Every position goes on in the same way. First chance reveals [`Game::cards_to_reveal`] cards of
//! the library, which may be none. Then the player picks one of the [`Game::moves`], of which there
//! may be only one.

use std::cmp::Ordering;

use super::cards::{Cards, KindSet, Kinds, MAX_PARTS};
use super::field::{Field, Price};
use super::position::{Move, Phase, Position};
use super::rules::{Action, Rules};
use crate::exact::engine::Shuffle;
use crate::exact::event::Event;
use crate::exact::limits::TooBig;

/// The [`Rules`] of one deck, with each set of piles packed into a word.
#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) kinds: Kinds,
    pub(crate) deck: Cards,
    pub(super) effects: Vec<PackedEffect>,
    /// The steps of all effects. Each comes after those that follow it in its effect.
    pub(super) steps: Vec<PackedStep>,
    pub(super) field: Field,
    pub(super) lands: KindSet,
    starters: KindSet,
    /// The kinds that some effect can be played onto.
    pub(super) bases: KindSet,
    pub(super) turns: u8,
    first_turn_draws: u64,
    later_turn_draws: u64,
    pub(super) extra: u64,
    pub(super) prizes: u64,
    first_turn_marks: u32,
    /// What follows the last draw.
    ending: Phase,
}

#[derive(Clone)]
pub(super) struct PackedEffect {
    pub(super) cards: KindSet,
    /// Its price in mana, in all and by symbol.
    pub(super) mana: u64,
    symbols: Price,
    /// The places in the field of the cards that it is played onto, and the kinds of those cards.
    pub(super) onto: Option<KindSet>,
    pub(super) onto_kinds: KindSet,
    /// Whether some effect can be played onto one of its cards.
    pub(super) is_base: bool,
    pub(super) marks: u32,
    pub(super) barred_by: u32,
    /// How many other cards must be in hand to play it, and of which kinds.
    pub(super) price: u64,
    price_in: KindSet,
    pub(super) first: Phase,
}

#[derive(Clone, Copy)]
pub(super) struct PackedStep {
    pub(super) action: Action,
    /// The kinds that it can take, if it names any.
    pub(super) only: Option<KindSet>,
    pub(super) next: Phase,
}

impl PackedEffect {
    /// Whether it is free and has no steps, as attaching an Energy is.
    pub(super) fn is_quiet(&self) -> bool {
        self.first == Phase::Main && self.mana == 0
    }

    /// Whether playing it only takes the card out of the hand, and is always allowed.
    pub(super) fn is_bare(&self) -> bool {
        self.is_quiet() && self.marks | self.barred_by == 0 && self.onto.is_none() && !self.is_base
    }

    /// Whether it can be played only once a turn.
    pub(super) fn bars_itself(&self) -> bool {
        self.marks & self.barred_by != 0
    }
}

impl Game {
    /// The game ends with a look at the library if any of the `aims` counts its cards.
    pub(crate) fn new(
        shuffle: &Shuffle,
        rules: &Rules<'_>,
        aims: &[Event],
    ) -> Result<Self, TooBig> {
        let counts_library = aims.iter().flat_map(Event::leaves).any(|leaf| leaf.is_of_library);
        let (kinds, field) = (Kinds::new(shuffle)?, Field::new(shuffle, rules)?);
        let bases = kinds.set_of(&field.piles_at(KindSet::MAX));
        let (mut effects, mut steps) = (vec![], vec![]);
        for effect in rules.effects {
            let mut next = Phase::Main;
            for step in effect.steps.iter().rev().filter(|step| step.action != Action::Draw(0)) {
                let number = u16::try_from(steps.len()).map_err(|_| TooBig::Plays)?;
                let only = step.only.as_ref().map(|piles| kinds.set_of(piles));
                steps.push(PackedStep { action: step.action, only, next });
                next = if step.is_optional { Phase::May(number) } else { Phase::Step(number) };
            }
            effects.push(PackedEffect {
                cards: kinds.set_of(&effect.cards),
                mana: effect.mana.iter().map(|(_, count)| count).sum(),
                symbols: field.price(&effect.mana),
                onto: effect.onto.as_ref().map(|piles| field.bases(piles)),
                onto_kinds: effect.onto.as_ref().map_or(0, |piles| kinds.set_of(piles)),
                is_base: kinds.set_of(&effect.cards) & bases != 0,
                marks: effect.marks,
                barred_by: effect.barred_by,
                price: effect.steps.first().map_or(0, |step| step.price()),
                price_in: (effect.steps.first().and_then(|step| step.only.as_ref()))
                    .map_or(KindSet::MAX, |piles| kinds.set_of(piles)),
                first: next,
            });
        }
        Ok(Self {
            deck: kinds.pack(|kind| shuffle.cards_of(kind)),
            lands: kinds.set_of(&rules.in_play.lands),
            starters: kinds.set_of(&rules.in_play.starters),
            bases,
            field,
            kinds,
            effects,
            steps,
            // One number is left over, for the turn after the last.
            turns: u8::try_from(rules.turns + 1).map_err(|_| TooBig::Plays)? - 1,
            first_turn_draws: rules.first_turn_draws,
            later_turn_draws: rules.later_turn_draws,
            extra: rules.extra,
            prizes: rules.prizes,
            first_turn_marks: rules.first_turn_marks,
            ending: if counts_library { Phase::Stocktaking } else { Phase::Over },
        })
    }

    /// The numbers of the effects that are not quiet.
    pub(crate) fn effects_with_steps(&self) -> Vec<usize> {
        (0..self.effects.len()).filter(|&it| !self.effects[it].is_quiet()).collect()
    }

    /// The kinds that have such an effect.
    pub(crate) fn acting(&self) -> KindSet {
        self.effects.iter().filter(|it| !it.is_quiet()).fold(0, |all, it| all | it.cards)
    }

    /// The same game with only some of those effects. Of the quiet ones, it keeps those that play a
    /// `wanted` kind, or a kind that another of its effects is played onto.
    pub(crate) fn with_only(&self, numbers: &[usize], mut wanted: KindSet) -> Self {
        loop {
            let is_kept = |(number, effect): &(usize, &PackedEffect)| {
                numbers.contains(number) || (effect.is_quiet() && effect.cards & wanted != 0)
            };
            let kept = self.effects.iter().enumerate().filter(is_kept).map(|(_, effect)| {
                let cards = effect.cards & if effect.is_quiet() { wanted } else { KindSet::MAX };
                PackedEffect { cards, ..effect.clone() }
            });
            let effects: Vec<_> = kept.collect();
            let with_bases = effects.iter().fold(wanted, |all, effect| all | effect.onto_kinds);
            if with_bases == wanted {
                return Self { effects, ..self.clone() };
            }
            wanted = with_bases;
        }
    }

    /// The opening hand, as a turn 0. The cards that were dealt but not kept lie on the bottom.
    pub(super) fn opening(&self, dealt: Cards, kept: Cards) -> Position {
        Position {
            hand: kept,
            library: self.deck - dealt,
            top: 0,
            bottom: dealt - kept,
            ready: 0,
            resting: 0,
            marks: 0,
            phase: Phase::Setup,
            turn: 0,
            has_played_land: false,
            knows_prizes: self.prizes == 0,
        }
    }

    pub(super) fn draws_of_turn(&self, turn: u8) -> u64 {
        if turn == 1 { self.first_turn_draws } else { self.later_turn_draws }
    }

    /// The step that is taken now, if any. The draws of the turns are steps like any other.
    pub(super) fn step_at(&self, at: &Position) -> Option<PackedStep> {
        let draw = |cards, next| Some(PackedStep { action: Action::Draw(cards), only: None, next });
        match at.phase {
            Phase::TurnDraw => draw(self.draws_of_turn(at.turn), Phase::Main),
            Phase::ExtraDraw => draw(self.extra, self.ending),
            Phase::Stocktaking => {
                Some(PackedStep { action: Action::Shuffle, only: None, next: Phase::Over })
            }
            Phase::Step(step) => Some(self.steps[usize::from(step)]),
            Phase::Setup | Phase::Main | Phase::May(_) | Phase::Over => None,
        }
    }

    /// How many unknown cards chance takes out of the library now. They are the next ones from the
    /// top, or at the first shuffle the prizes. The player is taken to look through the library at
    /// every shuffle, as real cards that shuffle mostly allow, and so to miss the prizes there.
    #[inline]
    pub(crate) fn cards_to_reveal(&self, at: &Position) -> u64 {
        let Some(step) = self.step_at(at) else { return 0 };
        let prizes = if at.knows_prizes { 0 } else { self.prizes };
        if step.action.shuffles() {
            return prizes;
        }
        let unknown = step.action.cards_seen().saturating_sub(self.kinds.height(at.top));
        if unknown == 0 { 0 } else { unknown.min(self.kinds.size(at.library) - prizes) }
    }

    /// The only move, if a position has neither chance nor choice in it, as far as a quick look can
    /// tell.
    #[inline]
    pub(crate) fn forced_move(&self, at: &Position) -> Option<Move> {
        let Some(step) = self.step_at(at) else {
            let is_idle = match at.phase {
                Phase::Setup => at.hand & self.starters == 0,
                Phase::Main => {
                    self.playable_lands(at) == 0
                        && self.effects.iter().all(|it| self.playable(at, it) == 0)
                }
                _ => false,
            };
            return is_idle.then(|| self.end_turn(at));
        };
        if !matches!(step.action, Action::Draw(_) | Action::Shuffle) || self.cards_to_reveal(at) > 0
        {
            return None;
        }
        let (drawn, at) = self.begin_step(at, step, 0);
        Some(Position { hand: at.hand + drawn, ..at }.into())
    }

    /// Adds every move that the player has once chance has revealed these cards. Taking no card,
    /// and ending the turn, come last.
    pub(crate) fn moves(
        &self,
        at: &Position,
        revealed: Cards,
        moves: &mut Vec<Move>,
    ) -> Result<(), TooBig> {
        if let Some(step) = self.step_at(at) {
            return self.take_step(at, step, revealed, moves);
        }
        if let Phase::May(step) = at.phase {
            let phases = [Phase::Step(step), self.steps[usize::from(step)].next];
            moves.extend(phases.map(|phase| Move::from(Position { phase, ..*at })));
        } else if at.phase == Phase::Setup {
            let starters = self.kinds.present(at.hand & self.starters);
            moves.extend(starters.map(|(pile, _)| {
                let Move { after, played } = self.play(at, pile, false);
                Move { played, ..self.end_turn(&after) }
            }));
            moves.extend(self.forced_move(at));
        } else {
            moves.extend(self.land_plays(at));
            self.effects.iter().try_for_each(|effect| self.effect_plays(at, effect, moves))?;
            moves.push(self.end_turn(at));
        }
        Ok(())
    }

    fn playable_lands(&self, at: &Position) -> Cards {
        if at.has_played_land { 0 } else { at.hand & self.lands }
    }

    pub(super) fn land_plays(&self, at: &Position) -> impl Iterator<Item = Move> {
        self.kinds.present(self.playable_lands(at)).map(|(pile, _)| self.play(at, pile, true))
    }

    /// A card goes from the hand into play.
    pub(super) fn play(&self, at: &Position, pile: usize, is_land_drop: bool) -> Move {
        let (played, has_played_land) =
            (self.kinds.all[pile].of(1), at.has_played_land || is_land_drop);
        let mut after = Position { hand: at.hand - played, has_played_land, ..*at };
        self.field.enter(&mut after, pile, 1, is_land_drop);
        Move { after, played }
    }

    /// The cards in hand that can now be played for an effect. A card does not pay its own price.
    fn playable(&self, at: &Position, effect: &PackedEffect) -> Cards {
        let cards = at.hand & effect.cards;
        if cards == 0
            || effect.barred_by & at.marks != 0
            || effect.onto.is_some_and(|bases| at.ready & bases == 0)
            || !self.field.can_pay(&effect.symbols, at.ready)
        {
            return 0;
        }
        if effect.price == 0 {
            return cards;
        }
        match self.kinds.size(at.hand & effect.price_in).cmp(&effect.price) {
            Ordering::Less => 0,
            Ordering::Equal => cards & !effect.price_in,
            Ordering::Greater => cards,
        }
    }

    /// Adds a move for each kind of card in hand that can be played for this effect, each way to pay for
    /// it, and each card that it can be played onto.
    pub(super) fn effect_plays(
        &self,
        at: &Position,
        effect: &PackedEffect,
        moves: &mut Vec<Move>,
    ) -> Result<(), TooBig> {
        for (pile, _) in self.kinds.present(self.playable(at, effect)) {
            let Move { after, played } = self.play(at, pile, false);
            let after = Position { marks: at.marks | effect.marks, phase: effect.first, ..after };
            for paid in self.field.payments(&effect.symbols, effect.mana, at.ready)? {
                let (ready, resting) = (after.ready - paid, after.resting + paid);
                let mut add = |ready| {
                    moves.push(Move { after: Position { ready, resting, ..after }, played })
                };
                match effect.onto {
                    None => add(ready),
                    Some(bases) => {
                        self.field
                            .places
                            .present(ready & bases)
                            .for_each(|(_, it)| add(ready - it.of(1)));
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn end_turn(&self, at: &Position) -> Move {
        if at.turn == self.turns {
            let phase = if self.extra > 0 { Phase::ExtraDraw } else { self.ending };
            return Position { phase, ..*at }.into();
        }
        let (turn, phase) = (at.turn + 1, Phase::TurnDraw);
        if turn == 1 {
            // What was put into play before the first turn counts as played on it.
            return Position { turn, phase, marks: self.first_turn_marks, ..*at }.into();
        }
        let ready = at.ready + at.resting;
        Position { turn, phase, marks: 0, ready, resting: 0, has_played_land: false, ..*at }.into()
    }

    /// The part of a step that leaves no choice: the cards that it sees come off the library, and
    /// any shuffle is made. Returns those cards, and the position without them.
    #[inline]
    fn begin_step(&self, at: &Position, step: PackedStep, revealed: Cards) -> (Cards, Position) {
        let (known, top) = self.kinds.take(at.top, step.action.cards_seen());
        let mut at = Position { library: at.library - revealed, top, phase: step.next, ..*at };
        if step.action.shuffles() {
            let library = at.whole_library(&self.kinds);
            at = Position { library, top: 0, bottom: 0, knows_prizes: true, ..at };
        }
        (known + revealed, at)
    }

    /// Adds every way to take a step, once chance has revealed its cards.
    pub(super) fn take_step(
        &self,
        at: &Position,
        step: PackedStep,
        revealed: Cards,
        moves: &mut Vec<Move>,
    ) -> Result<(), TooBig> {
        let (kinds, only) = (&self.kinds, step.only.unwrap_or(KindSet::MAX));
        let (seen, at) = self.begin_step(at, step, revealed);
        let Position { hand, library, bottom, .. } = at;
        let from_hand = |cards: u64| kinds.parts(hand & only, cards.min(kinds.size(hand & only)));
        let first = moves.len();
        let mut add = |after: Position| {
            moves.push(after.into());
            if moves.len() - first > MAX_PARTS { Err(TooBig::Plays) } else { Ok(()) }
        };
        // Each order in which some cards can go on top of the library is a move of its own.
        let mut add_with_on_top = |cards: Cards, at: Position| {
            kinds.orders(cards, at.top, &mut |top| add(Position { top, ..at }))
        };
        match step.action {
            Action::Draw(_) => add(Position { hand: hand + seen, ..at }),
            Action::Mill(_) | Action::Shuffle => add(at),
            Action::Look { take, .. } => {
                kinds.parts_up_to(seen & only, take)?.into_iter().rev().try_for_each(|taken| {
                    add(Position { hand: hand + taken, bottom: bottom + seen - taken, ..at })
                })
            }
            Action::Order(_) => add_with_on_top(seen, at),
            Action::Scry(cards) => {
                kinds.parts_up_to(seen, cards)?.into_iter().try_for_each(|under| {
                    add_with_on_top(seen - under, Position { bottom: bottom + under, ..at })
                })
            }
            Action::Search(take) => {
                kinds.parts_up_to(library & only, take)?.into_iter().rev().try_for_each(|taken| {
                    add(Position { hand: hand + taken, library: library - taken, ..at })
                })
            }
            Action::SearchToPlay(take) => {
                for played in kinds.parts_up_to(library & only, take)?.into_iter().rev() {
                    let mut after = Position { library: library - played, ..at };
                    for (pile, kind) in kinds.present(played) {
                        self.field.enter(&mut after, pile, kind.count(played), true);
                    }
                    moves.push(Move { after, played });
                }
                Ok(())
            }
            Action::Discard(cards) => from_hand(cards)?
                .into_iter()
                .try_for_each(|gone| add(Position { hand: hand - gone, ..at })),
            Action::Return(cards) => from_hand(cards)?
                .into_iter()
                .try_for_each(|back| add_with_on_top(back, Position { hand: hand - back, ..at })),
            Action::DiscardHand => add(Position { hand: 0, ..at }),
            Action::ShuffleHand => add(Position { hand: 0, library: library + hand, ..at }),
            Action::BottomHand => add(Position { hand: 0, bottom: bottom + hand, ..at }),
        }
    }
}
