//! One point of a sweep as the engine takes it: the size of each pile, the places that are seen,
//! and the mulligans.

use std::ops::Range;
use std::sync::Arc;

use tinyvec::ArrayVec;

use super::binding::Binding;
use super::holding;
use super::lower::Leaf;
use crate::condition::Window;
use crate::deck::{Named, Target};
use crate::exact::{
    BottomOver, Event, Hypergeometric, Logic, London, Mulligans, Pile, Placed, Redraw, Rules,
    Shuffle, Start, Test, Weight,
};
use crate::fault::{Fault, Impossible, Limit, Result, Room};
use crate::game::{MulliganRule, USUAL};
use crate::inputs::Key;
use crate::scenario::deck::piles::Identity;
use crate::scenario::deck::{Source, added_and_taken};
use crate::scenario::inputs::Point;
use crate::scenario::request::On;
use crate::scenario::seen::Side;
use crate::scenario::{Goal, Scenario, effects};

const MAX_MULLIGANS: u64 = 100;

/// One row of a question with every number known, ready to be counted.
#[derive(Clone)]
pub(crate) struct Situation<'a> {
    pub(crate) scenario: &'a Scenario,
    pub(crate) point: Point,
    pub(crate) goal: &'a Goal,
    pub(crate) binding: Arc<Binding>,
    pub(crate) room: Room,
    /// The piles and the size of the deck. Cantrips are left out, as they replace themselves.
    pub(crate) shuffle: Shuffle,
    /// The side that is played, or both for `--on average`.
    pub(crate) sides: ArrayVec<[Side; 2]>,
    pub(crate) turn: u64,
    /// The most mulligans that are taken.
    pub(crate) mulligans: u64,
    /// Whether the scenario has effects, and they are played.
    pub(crate) plays_effects: bool,
    /// Whether the scenario's redraw is left out: for comparison, or as the row is about the deal.
    pub(crate) is_as_dealt: bool,
}

impl<'a> Situation<'a> {
    pub(crate) fn new(
        scenario: &'a Scenario,
        point: &Point,
        goal: &'a Goal,
        binding: Arc<Binding>,
    ) -> Result<Self> {
        let inputs = &scenario.inputs;
        let mut commanders = scenario.deck.pool.library(binding.library.list).commanders();
        if goal.commander.is_some_and(|wanted| !commanders.any(|(own, _)| own == wanted)) {
            return Err(Impossible::OtherCommander.into());
        }
        let size = scenario.deck.size(inputs, point)?;
        let piles = piles(scenario, point, &binding)?;
        let (deck, cantrips) = (size.cards, inputs.value(Key::Cantrips, point));
        let (named, only_copies) = match &scenario.deck.source {
            Source::Lists => (piles.iter().map(|pile| pile.cards).sum(), true),
            Source::Groups { parents } => (size.described, parents.len() == 1),
        };
        if named > deck {
            let only_copies = only_copies && inputs.counts(Key::Copies).is_some();
            return Err(Impossible::Overfull { named, deck, only_copies }.into());
        }
        if named + cantrips > deck {
            return Err(Impossible::NoRoomForCantrips { cantrips, deck, named }.into());
        }
        // Mid-game, some of a game's prizes may have been taken.
        let unseen = (deck - cantrips).saturating_sub(inputs.value(Key::Draws, point));
        let prizes = inputs
            .get(Key::Prizes, point)
            .unwrap_or(scenario.game.unwrap_or(&USUAL).prizes.min(unseen));
        if prizes > deck - cantrips {
            return Err(Impossible::TooManyPrizes { prizes, deck: deck - cantrips }.into());
        }
        let room = Room { deck, cantrips, prizes };
        let sides = match scenario.sides.get(inputs.value(Key::On, point) as usize) {
            None | Some(On::Play) => &[false][..],
            Some(On::Draw) => &[true],
            Some(On::Average) => &[false, true],
        };
        let turn = inputs.get(Key::Turn, point).or(goal.turn_of_cost()).unwrap_or(0);
        let sides: ArrayVec<[Side; 2]> =
            sides.iter().map(|&second| Side::new(scenario, point, turn, second)).collect();
        if let Some(side) = sides.iter().find(|side| side.seen > room.drawable()) {
            let mut inputs = vec![Key::Hand, Key::Turn, Key::Draws, Key::Extra, Key::Prizes];
            inputs.retain(|&key| scenario.inputs.find(key).is_some());
            return Err(Impossible::TooManySeen { seen: side.seen, room, inputs }.into());
        }
        let mut shuffle = Shuffle { deck: deck - cantrips, piles, held: vec![] };
        if let Some(pile) = binding.piles.iter().position(|pile| pile.has_unnamed) {
            shuffle.piles[pile].cards += shuffle.rest();
        }
        shuffle.held = holding::counts(scenario, point, &binding.library, &binding.held, &shuffle)?;
        check_cards_held(scenario, point, &sides)?;
        let plays_effects = !scenario.effects.is_empty();
        if plays_effects && turn > effects::MAX_TURNS {
            return Err(Limit::EffectTurns { turns: turn, most: effects::MAX_TURNS }.into());
        }
        let mulligans = inputs.value(Key::Mulligans, point);
        let mut situation = Self {
            scenario,
            point: point.clone(),
            goal,
            binding,
            room,
            shuffle,
            sides,
            turn,
            mulligans,
            plays_effects,
            is_as_dealt: false,
        };
        situation.is_as_dealt = scenario.redraw.is_some() && situation.is_about_the_deal();
        Ok(situation)
    }

    /// An input's value in this row, or `None` where the input is absent or follows from the
    /// others.
    pub(crate) fn get(&self, key: Key) -> Option<u64> {
        self.scenario.inputs.get(key, &self.point)
    }

    pub(crate) fn want(&self) -> u64 {
        self.get(Key::Want).unwrap_or(self.turn)
    }

    pub(crate) fn free_mulligans(&self) -> u64 {
        let preset = self.scenario.game.map(|game| game.free_mulligans);
        self.get(Key::FreeMulligans).or(preset).unwrap_or(0)
    }

    pub(crate) fn cards_in(&self, piles: &[usize]) -> u64 {
        piles.iter().map(|&pile| self.shuffle.piles[pile].cards).sum()
    }

    /// How many cards count as hits.
    pub(crate) fn copies(&self) -> u64 {
        self.binding.sets.first().map_or(0, |hits| self.cards_in(&hits.piles))
    }

    /// Whether the deck has cards enough for a turn.
    pub(crate) fn reaches(&self, turn: u64) -> bool {
        self.sides.iter().all(|side| side.by_turn(turn) <= self.room.drawable())
    }

    pub(crate) fn hits_among(&self, seen: u64) -> Hypergeometric {
        Hypergeometric { deck: self.shuffle.deck, copies: self.copies(), seen }
    }

    /// What a reader would call a pile: the names that mean just it, or else its cards.
    pub(crate) fn names_of(&self, pile: usize) -> Vec<Named> {
        if let Some(set) = self.binding.sets.iter().find(|set| set.piles == [pile]) {
            return set.names.clone();
        }
        let cards = self.binding.piles[pile].cards.iter();
        cards.map(|&card| self.scenario.deck.pool.named(Target::Card(card))).collect()
    }

    pub(crate) fn identity(&self) -> Identity {
        let held = self.shuffle.held.iter().copied().chain(std::iter::repeat(0));
        let counts = self.shuffle.piles.iter().zip(held).map(|(pile, held)| [pile.cards, held]);
        let mut identity: Identity = self.binding.kinds().iter().cloned().zip(counts).collect();
        identity.retain(|&(_, [cards, _])| cards > 0);
        identity.sort_unstable();
        identity
    }

    /// Roughly how many bits this row's fraction has.
    pub(crate) fn bits(&self) -> u64 {
        let (deck, copies) = (self.shuffle.deck, self.shuffle.deck - self.shuffle.rest());
        self.sides.iter().map(|side| Hypergeometric { deck, copies, seen: side.seen }.bits()).sum()
    }

    /// Completes logic from the binding with this row's turn, `--want` and places in the shuffle.
    pub(crate) fn event(&self, logic: &Logic<Leaf>, side: Side) -> Result<Event> {
        let (turn, want) = (i128::from(self.turn), i128::from(self.want()));
        logic.try_map(&mut |leaf| {
            let (mut test, mut window, mut late) = (leaf.test.clone(), leaf.window, 0..0);
            match &mut test {
                Test::Sum { at_least, .. } => {
                    *at_least -= leaf.per_turn * turn + leaf.per_want * want
                }
                Test::Cast { turn, .. } => {
                    *turn = if let Some(Window::ByTurn(turn)) = window { turn } else { self.turn };
                    window = Some(Window::ByTurn(*turn));
                    late = side.by_turn(turn.saturating_sub(1))..side.by_turn(*turn);
                }
                Test::Separate(_) => {}
            }
            if window == Some(Window::Deck) && !self.plays_effects {
                window = self.turn_to_cards_seen(&mut test)?;
            }
            let places = window.map_or(Ok(0..side.seen), |window| self.places(window, side))?;
            let until = match window {
                Some(Window::ByTurn(deadline)) if deadline > self.turn && self.plays_effects => {
                    return Err(Impossible::DeadlinePastTurn { deadline, turn: self.turn }.into());
                }
                Some(Window::ByTurn(deadline)) => deadline,
                None | Some(Window::Deck) => u64::MAX,
                Some(_) => 0,
            };
            let is_of_library = self.plays_effects && window == Some(Window::Deck);
            Ok(Placed { places, late, until, is_of_library, test })
        })
    }

    /// Restates a test `in deck` as one of the cards seen, where that can be done: the deck has all
    /// the others. That also counts the cards that a mulligan put on the bottom. Returns the window
    /// that the test then has.
    fn turn_to_cards_seen(&self, test: &mut Test) -> Result<Option<Window>> {
        match test {
            Test::Sum { terms, at_least }
                if self.room.prizes == 0 && terms.iter().all(|term| term.if_seen == 0) =>
            {
                let whole = |term: &Weight| term.per_card * i128::from(self.cards_in(&[term.pile]));
                *at_least -= terms.iter().map(whole).sum::<i128>();
                *terms =
                    terms.iter().map(|term| Weight { per_card: -term.per_card, ..*term }).collect();
                Ok(None)
            }
            _ if self.mulligans > self.free_mulligans() && !self.scenario.mulligans_by_swap() => {
                Err(Fault::InDeckAfterBottoming)
            }
            _ => Ok(Some(Window::Deck)),
        }
    }

    /// What is given in this row, by the user and by the redraw.
    pub(crate) fn given(&self) -> Option<&Logic<Leaf>> {
        match &self.binding.redraw {
            Some(redraw) if !self.is_as_dealt => Some(&redraw.given),
            _ => self.binding.given.as_ref(),
        }
    }

    /// The places in the shuffle that a window covers, counted from 0.
    fn places(&self, window: Window, side: Side) -> Result<Range<u64>> {
        let places = match window {
            Window::Prizes => return Ok(self.room.drawable()..self.shuffle.deck),
            Window::Deck => side.seen..self.room.drawable(),
            Window::ByTurn(turn) => 0..side.by_turn(turn),
            Window::Hand => 0..side.hand,
            Window::First(count) => 0..count,
            Window::Next(count) => side.seen..side.seen + count,
            Window::Cards(first, last) => first - 1..last,
        };
        if places.end > self.room.drawable() {
            let (reaches, room) = (places.end, self.room);
            return Err(Impossible::WindowPastDeck { window, reaches, room }.into());
        }
        let cuts_hand = [places.start, places.end].iter().any(|cut| (1..side.hand).contains(cut));
        if cuts_hand && (self.mulligans > 0 || !self.shuffle.held.is_empty()) {
            return Err(Impossible::WindowCutsHand { window, hand: side.hand }.into());
        }
        Ok(places)
    }

    /// Whether the player makes choices. The best choices depend on the goal, so each goal must
    /// then be counted by itself.
    pub(crate) fn has_choices(&self) -> bool {
        self.mulligans > 0 || self.plays_effects || self.scenario.judges_hand()
    }

    /// The same with no mulligan taken and no card played.
    pub(crate) fn only_drawing(&self) -> Self {
        Self { mulligans: 0, plays_effects: false, ..self.clone() }
    }

    /// The rules for playing the effects, if any are played. Without `--turn`, the hand and any
    /// `--draws` are played out as one turn.
    pub(crate) fn effects_on(&self, side: Side) -> Option<Rules<'_>> {
        let (turns, (first_turn_draws, later_turn_draws)) = match self.get(Key::Turn) {
            Some(turns) => (turns, side.draws()),
            None => (1, (self.get(Key::Draws).unwrap_or(0), 0)),
        };
        self.plays_effects.then(|| Rules {
            effects: &self.binding.effects,
            in_play: &self.binding.in_play,
            turns,
            first_turn_draws,
            later_turn_draws,
            extra: self.get(Key::Extra).unwrap_or(0),
            prizes: self.room.prizes,
            first_turn_marks: match self.get(Key::Turn) {
                Some(_) if !side.second => self.scenario.effects.barred_at_start,
                _ => 0,
            },
        })
    }

    /// Whether the game starts with a deal, or with keeping or giving back a known hand.
    pub(crate) fn start(&self) -> Start {
        let taken = self.get(Key::Taken).unwrap_or(0);
        match self.get(Key::Choice) {
            None => Start::Deal,
            Some(0) => Start::Keep { taken },
            Some(_) => Start::GiveBack { taken },
        }
    }

    /// This row's mulligans as the engine takes them, or `None` where none is taken and no hand is
    /// judged.
    pub(crate) fn mulligans_on(&self, side: Side) -> Result<Option<Mulligans>> {
        let (most, free, hand) = (self.mulligans, self.free_mulligans(), side.hand);
        let Some(policy) =
            self.scenario.policy.as_ref().filter(|_| most > 0 || self.scenario.judges_hand())
        else {
            return Ok(None);
        };
        if let Some(allowed) = policy.allowed.filter(|&allowed| most > allowed) {
            return Err(Impossible::MulligansNotAllowed { taken: most, allowed }.into());
        }
        if most > MAX_MULLIGANS {
            return Err(Limit::Mulligans { taken: most, most: MAX_MULLIGANS }.into());
        }
        let redraw = match policy.rule {
            MulliganRule::Swap => {
                let preset = self.scenario.game.and_then(|game| game.swap_at_most);
                Redraw::Swap(self.get(Key::SwapAtMost).or(preset).unwrap_or(hand))
            }
            MulliganRule::London if most > hand + free => {
                return Err(Impossible::MulligansCostHand { taken: most, hand, free }.into());
            }
            MulliganRule::London => {
                let rules = self.binding.bottom_over.iter().enumerate().map(|(index, piles)| {
                    let held = policy.bottom_over[index]
                        .1
                        .or(self.get(Key::BottomOver(index)))
                        .unwrap_or(0);
                    BottomOver { piles: piles.clone(), held }
                });
                let mut bottom_over: Vec<BottomOver> = rules.collect();
                if policy.is_karstens {
                    let piles = 0..=self.shuffle.piles.len();
                    let spells = piles.filter(|pile| !bottom_over[0].piles.contains(pile));
                    bottom_over.push(BottomOver { piles: spells.collect(), held: 0 });
                }
                Redraw::London(London { free, bottom_over, at_random: policy.at_random })
            }
        };
        let start = self.start();
        let can_redraw = match redraw {
            Redraw::Swap(cards) => cards.min(hand).min(self.shuffle.deck - hand) > 0,
            Redraw::London(_) => true,
        };
        let (taken, is_possible) = match start {
            Start::Deal => (0, true),
            Start::Keep { taken } => (taken, taken <= most),
            Start::GiveBack { taken } => (taken, taken < most && can_redraw),
        };
        if !is_possible {
            return Err(Impossible::NoMulliganLeft { taken, most }.into());
        }
        let keeps = self.binding.keeps.iter().map(|keep| self.event(keep, side));
        Ok(Some(Mulligans { hand, redraw, most, start, keeps: keeps.collect::<Result<_>>()? }))
    }
}

/// Refuses a known hand of the wrong size. Any size will do, unless `--hand` gives one or the hand
/// is judged as it was dealt.
fn check_cards_held(scenario: &Scenario, point: &Point, sides: &[Side]) -> Result<()> {
    let (Some(held), is_judged) = (scenario.cards_held(), scenario.judges_hand()) else {
        return Ok(());
    };
    for side in sides {
        let dealt =
            scenario.game.filter(|_| is_judged).map(|game| game.hands[usize::from(side.second)]);
        if let Some(hand) =
            scenario.inputs.get(Key::Hand, point).or(dealt).filter(|&hand| hand != held)
        {
            return Err(Impossible::NotTheHandsSize { held, hand, is_judged }.into());
        }
    }
    Ok(())
}

/// The size of each of a binding's piles at a point.
fn piles(scenario: &Scenario, point: &Point, binding: &Binding) -> Result<Vec<Pile>> {
    let mut piles = vec![];
    for pile in &binding.piles {
        let changes = pile.adjustments.iter().map(|&index| &scenario.deck.adjustments[index]);
        let (added, taken) =
            added_and_taken(changes, |card| pile.cards.contains(&card), &scenario.inputs, point);
        let held = pile.listed + added;
        // Each tag has been checked by itself, but several may share cards.
        let cards =
            held.checked_sub(taken).ok_or(Impossible::TagsTakeOutTooMany { taken, held })?;
        // Where `--copies` resizes a list, the cards that the question does not name make room.
        let makes_room = pile.has_unnamed && scenario.replaced_copies().is_some();
        let cards = if makes_room { 0 } else { cards };
        piles.push(Pile { cards, most: pile.most.max(cards) });
    }
    if scenario.replaced_copies().is_some() {
        piles[binding.sets[0].piles[0]].cards = scenario.inputs.value(Key::Copies, point);
    }
    Ok(piles)
}
