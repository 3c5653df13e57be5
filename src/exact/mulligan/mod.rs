//! Mulligans, played exactly.
//!
//! # A worked example
//!
//! A deck of 10 has 2 copies of a card, and the aim is to have both. The hand is 2 cards, and one
//! more is drawn. One London mulligan is allowed: a new hand of 2, of which 1 goes to the bottom.
//!
//! | Copies dealt | Ways, of 45 | Worth as the first hand | Worth after a mulligan |
//! |--:|--:|---|---|
//! | 2 | 1 | 1 | 0, as one copy goes to the bottom |
//! | 1 | 16 | 1/8, to draw the second copy | 1/8: bottom the non-copy, and draw the same |
//! | 0 | 28 | 0 | 0 |
//!
//! The last attempt must be kept, so a mulligan is worth 16/45 × 1/8 = 2/45. Best play keeps a
//! first hand that is worth at least that, which is one with a copy. In all, the chance is
//! (1 × 1 + 16 × 1/8 + 28 × 2/45) / 45 = 191/2025.
//!
//! # Words
//!
//! - A *hand* is a count of cards for each pile. It is *dealt* whole, and the part that does not go
//!   to the bottom is *kept*.
//! - An *attempt* is one deal of a hand, numbered by the mulligans taken before it.
//! - An *aim* is an event whose chance or mean is wanted. Choices make the first aim as high as it
//!   can be, and later aims break ties.
//! - A hand's *worth* for an aim is that chance or mean if the hand is kept. It is held as a whole
//!   number over a denominator that all hands share, so that worths add and compare cheaply.
//! - A *policy* is the kind of mulligan, and any rules for keeping and bottoming. Without rules,
//!   play is *best*: each choice serves the aims.
//!
//! # The parts
//!
//! [`hands`] lists every distinct hand. [`london`] and [`swap`] make the choices, and know the rest
//! of the game only as a [`Worth`], which comes from [`drawing_on`], or from [`playing`] if cards
//! have effects. Where rules make every choice, [`classes`] and [`classed`] play far fewer hands.

mod bottom;
mod classed;
mod classes;
mod drawing_on;
mod hands;
mod keep;
mod kept;
mod london;
mod playing;
mod swap;
mod worth;

use std::ops::RangeInclusive;

use super::engine::{Engine, Shuffle};
use super::event::Event;
use super::fraction::Fraction;
use super::limits::{Budget, TooBig};
use super::natural::Natural;
use super::play::{Rules, Search};
use super::route::Route;
use classed::ClassWorth;
use classes::Classes;
use drawing_on::DrawingOn;
use hands::{Hand, Hands};
use keep::Rulings;
use playing::Playing;
use worth::{Summands, Worth};

/// A policy of mulligans.
pub(crate) struct Mulligans {
    /// How many cards are dealt.
    pub(crate) hand: u64,
    pub(crate) redraw: Redraw,
    /// The most mulligans that may be taken. They never cost more cards than the hand has.
    pub(crate) most: u64,
    /// The keep rule for each attempt, of which the last repeats. A rule looks only at the hand as
    /// dealt. If there are none, play is best.
    pub(crate) keeps: Vec<Event>,
    pub(crate) start: Start,
}

/// The point from which the mulligans are played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    /// No hand has been seen.
    Deal,
    /// The shuffle's known hand was dealt after so many mulligans, and is kept.
    Keep { taken: u64 },
    /// The known hand is not kept. At least one mulligan must be left.
    GiveBack { taken: u64 },
}

/// What a mulligan does.
pub(crate) enum Redraw {
    London(London),
    /// Once, up to this many cards are replaced from the deck.
    Swap(u64),
}

/// The settings of a London mulligan: a new full hand, of which some cards go to the bottom.
#[derive(Default)]
pub(crate) struct London {
    /// How many mulligans are free of charge before each costs a card.
    pub(crate) free: u64,
    pub(crate) bottom_over: Vec<BottomOver>,
    /// Whether cards are bottomed at random where `bottom_over` leaves a choice. If not, the choice
    /// serves the aims.
    pub(crate) at_random: bool,
}

/// Cards of these piles go to the bottom first, while more than `held` are in hand.
pub(crate) struct BottomOver {
    /// The number after the last pile stands for the rest of the deck.
    pub(crate) piles: Vec<usize>,
    pub(crate) held: u64,
}

/// The result of playing out a policy.
pub(crate) struct Played {
    /// The chance or the mean of each aim.
    pub(crate) aims: Vec<Fraction>,
    /// By the number of mulligans taken: the chance that this is the hand that is played.
    pub(crate) attempts: Vec<Fraction>,
    /// What best play did, where there are no keep rules.
    pub(crate) choices: Option<Choices>,
    /// What is held back when cards are swapped.
    pub(crate) holding: Option<Holding>,
    /// For a known hand, how many cards of each pile, then of the rest, are bottomed or swapped.
    pub(crate) put_back: Vec<u64>,
    /// The route that was taken.
    pub(crate) route: Route,
}

/// What best play does with each hand. The lists are in the order of [`Choices::hands`].
pub(crate) struct Choices {
    hands: Hands,
    /// Whether the hand as dealt is sure to meet the first aim.
    pub(crate) certain: Vec<bool>,
    /// For each attempt but the last, whether the hand is kept.
    pub(crate) kept: Vec<Vec<bool>>,
}

impl Choices {
    /// Each hand's cards of each pile and then of the rest, and the ways to be dealt it.
    pub(crate) fn hands(&self) -> impl Iterator<Item = (Vec<u64>, &Natural)> {
        self.hands.all.iter().map(|(hand, ways)| (self.hands.counts(*hand), ways))
    }
}

/// What [`london`] or [`swap`] works out. The fields go into [`Played`] and [`Choices`].
#[derive(Default)]
struct Playout {
    aims: Vec<Fraction>,
    attempts: Vec<Fraction>,
    certain: Vec<bool>,
    kept: Vec<Vec<bool>>,
    holding: Option<Holding>,
    /// The cards put back from the last hand that was played. This is of use only for a known hand.
    put_back: Hand,
}

/// A summary of the cards that best play holds back when it swaps the others.
pub(crate) struct Holding {
    /// The most cards held of each pile, then of the rest.
    pub(crate) most: Vec<u64>,
    /// Whether every hand that swaps holds all that it has of each pile, up to `most`.
    pub(crate) always: bool,
}

impl Engine {
    /// Plays out a policy, and any effects of cards. Open choices maximise the first aim, then the
    /// second, and so on; but effects are played for each aim by itself. [`Route::HandsByClass`] is
    /// only for a policy that leaves no choice open. Each test must look at all of the hand or at none of it.
    pub(crate) fn play(
        &mut self,
        shuffle: &Shuffle,
        policy: &Mulligans,
        effects: Option<&Rules<'_>>,
        aims: &[Event],
        route: Route,
    ) -> Result<Played, TooBig> {
        if let (Route::HandsByClass, Redraw::London(rule)) = (route, &policy.redraw)
            && !matches!(policy.start, Start::Keep { .. })
            && let Some(classes) = Classes::new(shuffle, &policy.keeps, rule)
        {
            // Each class multiplies the segments, so an event with many windows can be too big by
            // class and still fit hand by hand, which then gets the whole work limit. Bottoming at
            // random multiplies the work of each hand, so it has no such hope.
            match self.play_by_class(shuffle, policy, rule, &classes, &summands(aims)) {
                Err(TooBig::States) if !rule.at_random => self.renew_budget(),
                played => return played,
            }
        }
        let played = self.play_each_hand(shuffle, policy, effects, aims, route);
        played.map_err(|limit| limit.blamed_on(TooBig::Hands))
    }

    /// The worth of each way to start the first turn with a known hand: by playing nothing, or
    /// with one of the effects.
    pub(crate) fn first_plays(
        &mut self,
        shuffle: &Shuffle,
        effects: &Rules<'_>,
        aim: Event,
    ) -> Result<Vec<(Option<usize>, Fraction)>, TooBig> {
        Search::new(shuffle, effects, &[aim])?.first_plays(&shuffle.held, &mut self.budget)
    }

    fn play_by_class(
        &mut self,
        shuffle: &Shuffle,
        policy: &Mulligans,
        rule: &London,
        classes: &Classes,
        aims: &[Summands],
    ) -> Result<Played, TooBig> {
        let hands = Hands::deal(&classes.shuffle, policy.hand)?;
        let events = aims.iter().flatten().map(|(_, event)| event);
        let counts =
            events.map(|event| self.by_class(shuffle, event, &classes.of_pile, policy.hand));
        let counts = counts.collect::<Result<_, _>>()?;
        let budget = &mut self.budget;
        let keeps: Vec<Event> = policy.keeps.iter().map(|keep| classes.keep(keep)).collect();
        let rulings = Rulings::new(&keeps, &hands, budget)?;
        let worth = &mut ClassWorth::new(&hands, aims, counts, budget)?;
        let Playout { aims, attempts, .. } =
            london::play(&hands, &classes.rule(rule), policy.attempts(), &rulings, worth, budget)?;
        Ok(Played {
            aims,
            attempts,
            choices: None,
            holding: None,
            put_back: vec![],
            route: Route::HandsByClass,
        })
    }

    fn play_each_hand(
        &mut self,
        shuffle: &Shuffle,
        policy: &Mulligans,
        effects: Option<&Rules<'_>>,
        aims: &[Event],
        route: Route,
    ) -> Result<Played, TooBig> {
        let hands = match policy.start {
            Start::Keep { .. } => Hands::known(shuffle)?,
            _ => Hands::deal(shuffle, policy.hand)?,
        };
        let route = if effects.is_some() { route } else { Route::EachHand };
        let rulings = Rulings::new(&policy.keeps, &hands, &mut self.budget)?;
        let known = hands.of(&shuffle.held);
        let Playout { aims, attempts, certain, kept, holding, put_back } = if let Some(effects) =
            effects
        {
            let mut search = Search::new(shuffle, effects, aims)?;
            if route == (Route::Search { is_brief: true }) {
                search.keep_brief(&self.budget);
            }
            let worth = &mut Playing::rehearsal(&hands, search, aims.len());
            policy.play(&hands, &rulings, known, worth, &mut self.budget)?;
            worth.end_rehearsal();
            policy.play(&hands, &rulings, known, worth, &mut self.budget)?
        } else {
            let aims = summands(aims);
            let prepared =
                self.prepare(shuffle, aims.iter().flatten().map(|(_, event)| event), policy.hand)?;
            let Self { machines, budget } = self;
            policy.play(
                &hands,
                &rulings,
                known,
                &mut DrawingOn::new(&hands, &aims, prepared, machines, budget)?,
                budget,
            )?
        };
        let put_back = hands.counts(put_back);
        let choices = policy.keeps.is_empty().then_some(Choices { hands, certain, kept });
        Ok(Played { aims, attempts, choices, holding, put_back, route })
    }
}

fn summands(aims: &[Event]) -> Vec<Summands> {
    aims.iter().map(Event::summands).collect()
}

impl Mulligans {
    /// The policy that keeps the first hand: the shuffle's known hand, or any hand of this size.
    pub(crate) fn none(shuffle: &Shuffle, hand: u64) -> Self {
        let start = if shuffle.held.is_empty() { Start::Deal } else { Start::Keep { taken: 0 } };
        Self { hand, redraw: Redraw::London(London::default()), most: 0, keeps: vec![], start }
    }

    /// The attempts that can still happen, each as the number of mulligans taken before it.
    fn attempts(&self) -> RangeInclusive<u64> {
        match self.start {
            Start::Deal => 0..=self.most,
            Start::Keep { taken } => taken..=taken,
            Start::GiveBack { taken } => taken + 1..=self.most,
        }
    }

    /// Hands over to the module for this kind of mulligan. `known` is the shuffle's known hand.
    fn play(
        &self,
        hands: &Hands,
        rulings: &Rulings,
        known: Hand,
        worth: &mut impl Worth,
        budget: &mut Budget,
    ) -> Result<Playout, TooBig> {
        match (&self.redraw, self.start) {
            (Redraw::London(rule), _) => {
                london::play(hands, rule, self.attempts(), rulings, worth, budget)
            }
            (Redraw::Swap(_), Start::Keep { .. }) => {
                london::play(hands, &London::default(), 0..=0, rulings, worth, budget)
            }
            (Redraw::Swap(most), start) => swap::play(
                hands,
                *most,
                (start != Start::Deal).then_some(known),
                rulings,
                worth,
                budget,
            ),
        }
    }
}
