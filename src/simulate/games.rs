//! Plays a run of games: deals each, and tallies the value of every aim in it.

use std::ops::Range;

use super::dealing::Dealer;
use super::mana::{CardIx, Cast, GaveUp, ManaCards, Outcome, Searcher};
use super::slots::Slots;
use super::tally::Tally;
use crate::cards::Cost;
use crate::exact::{Bounds, Logic, Mulligans, Placed, Shuffle, Test};

/// The most cards that one game may look at.
pub(crate) const MAX_CARDS_DEALT: u64 = 100_000;

/// Which games are played: those numbered from 0 up to `games`, of this seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sampling {
    pub(crate) games: u64,
    pub(crate) seed: u64,
}

/// A truth or a number, about one game.
pub(crate) type Aim = Logic<Check>;

#[derive(Clone, PartialEq)]
pub(crate) enum Check {
    /// A test of cards, by their places in the shuffle or after the play of effects.
    Cards(Placed),
    /// Whether a cost can be paid on a turn.
    Cast(Cost, u64),
}

/// A deck's mana cards, and which of them each pile has, if any.
#[derive(Default)]
pub(crate) struct PileMana {
    pub(crate) cards: ManaCards,
    pub(crate) of_piles: Vec<Option<CardIx>>,
}

/// What is asked of the games on one side: on the play, or on the draw.
pub(crate) struct Question<'a> {
    pub(crate) slots: &'a Slots,
    pub(crate) shuffle: &'a Shuffle,
    pub(crate) mana: &'a PileMana,
    pub(crate) policy: Mulligans,
    /// A known hand that is kept: its cards of each pile, before any go to the bottom.
    pub(crate) known_hand: Option<&'a [u64]>,
    /// How many cards are drawn on the first turn, and on each later one.
    pub(crate) draws: (u64, u64),
    /// Only the games in which this holds are tallied.
    pub(crate) given: Option<Aim>,
    pub(crate) aims: Vec<Aim>,
}

/// A [`Question`], ready to be played.
pub(crate) struct Games<'a> {
    question: Question<'a>,
    /// Each different check of the question. The logic below refers to them by position.
    checks: Vec<Prepared>,
    given: Option<Logic<usize>>,
    /// The positions of the checks of `given`, and of the others, in the order of testing.
    order: [Vec<usize>; 2],
    aims: Vec<Logic<usize>>,
    /// How many cards a game deals.
    pub(crate) places: u64,
}

enum Prepared {
    Cards(Range<usize>, Test),
    Cast(Box<Cast>),
}

/// What a run of games came to.
pub(crate) struct Played {
    pub(crate) tallies: Vec<Tally>,
    /// Roughly the nanoseconds that it took, by a count that is the same on every machine.
    pub(crate) work: u64,
    /// The first game in which the search for mana was given up.
    pub(crate) given_up: Option<GivenUp>,
}

pub(crate) struct GivenUp {
    pub(crate) limit: GaveUp,
    /// The pile of each mana card that had been seen.
    pub(crate) piles: Vec<usize>,
}

impl<'a> Games<'a> {
    pub(crate) fn new(question: Question<'a>) -> Self {
        let mut checks: Vec<Check> = vec![];
        let numbered = |aim: &Aim, checks: &mut Vec<Check>| {
            aim.map(|check| {
                // Casts are slow to test, so each is tested once however often it is asked.
                let check = match check {
                    Check::Cast(cost, turn) => Check::Cast(question.mana.cards.plain(cost), *turn),
                    Check::Cards(..) => check.clone(),
                };
                let is_cast = matches!(check, Check::Cast(..));
                let known = is_cast.then(|| checks.iter().position(|known| *known == check));
                known.flatten().unwrap_or_else(|| {
                    checks.push(check);
                    checks.len() - 1
                })
            })
        };
        let given = question.given.as_ref().map(|given| numbered(given, &mut checks));
        let checks_of_given = checks.len();
        let aims = question.aims.iter().map(|aim| numbered(aim, &mut checks)).collect();

        let windows = checks.iter().map(|check| match check {
            Check::Cards(placed) => placed.places.clone(),
            Check::Cast(_, turn) => 0..question.seen_by(*turn),
        });
        let dealt = Dealt::of(windows.chain(std::iter::once(0..question.policy.hand)).collect());
        let checks = checks.into_iter().map(|check| match check {
            Check::Cards(Placed { places, test, .. }) => Prepared::Cards(
                dealt.before(places.start) as usize..dealt.before(places.end) as usize,
                test,
            ),
            Check::Cast(cost, turn) => {
                Prepared::Cast(Cast::new(&question.mana.cards, &cost, turn).into())
            }
        });
        let (checks, places): (Vec<_>, _) = (checks.collect(), dealt.before(u64::MAX));
        let order = [0..checks_of_given, checks_of_given..checks.len()].map(|positions| {
            let mut order: Vec<usize> = positions.collect();
            order.sort_by_key(|&at| {
                if let Prepared::Cast(cast) = &checks[at] { Some(cast.order()) } else { None }
            });
            order
        });
        Self { question, checks, given, order, aims, places }
    }

    /// Plays the games with these numbers.
    pub(crate) fn play(&self, seed: u64, games: impl Iterator<Item = u64>) -> Played {
        let Question { slots, shuffle, mana, policy, known_hand, .. } = &self.question;
        let mut dealer = Dealer::new(slots, shuffle.piles.len(), policy, *known_hand);
        let mut searcher = Searcher::new(&mana.cards);
        let highest =
            |aim| self.question.highest(aim, |placed| placed.places.end - placed.places.start);
        let mut tallies: Vec<Tally> =
            self.question.aims.iter().map(highest).map(Tally::up_to).collect();
        let (mut work, mut given_up) = (0, None);
        // By how much each check is passed: if no cast that was given up is paid, and if all are.
        let mut surpluses = vec![[0; 2]; self.checks.len()];
        for game in games {
            dealer.deal(seed, game, self.places as usize);
            searcher.start_game(self.mana_cards(&dealer.cards).map(|(_, card, turn)| (card, turn)));
            work += 30 * (self.places + self.checks.len() as u64);
            let mut is_settled = true;
            let mut test = |checks: &[usize], surpluses: &mut [[i128; 2]]| {
                for &at in checks {
                    surpluses[at] = match &self.checks[at] {
                        Prepared::Cards(places, test) => [dealer.surplus(places.clone(), test); 2],
                        Prepared::Cast(cast) => match searcher.can_pay(cast) {
                            Outcome::Paid => [0, 0],
                            Outcome::NotPaid => [-1, -1],
                            Outcome::GaveUp(limit) => {
                                given_up.get_or_insert_with(|| {
                                    self.given_up(limit, cast, &dealer.cards)
                                });
                                is_settled = false;
                                [-1, 0]
                            }
                        },
                    };
                }
                is_settled
            };
            // The lower and the higher value that some logic may have.
            let range = |logic: &Logic<usize>, surpluses: &[[i128; 2]], is_settled: bool| {
                let one = logic.value(&|&at| surpluses[at][0]);
                let other = if is_settled { one } else { logic.value(&|&at| surpluses[at][1]) };
                (one.min(other), one.max(other))
            };
            let is_settled = test(&self.order[0], &mut surpluses);
            let given = self.given.as_ref().map_or((1, 1), |it| range(it, &surpluses, is_settled));
            if given.1 == 0 {
                continue;
            }
            let is_settled = test(&self.order[1], &mut surpluses);
            for (tally, aim) in tallies.iter_mut().zip(&self.aims) {
                let (least, most) = range(aim, &surpluses, is_settled);
                tally.add((least * given.0).unsigned_abs(), 1);
                tally.unsettled += u64::from(least != most || given.0 == 0);
            }
        }
        Played { tallies, work: work + 200 * searcher.boards, given_up }
    }

    /// The mana cards among those dealt, each with its pile and the first turn on which it is in hand.
    fn mana_cards(&self, dealt: &[usize]) -> impl Iterator<Item = (usize, CardIx, u64)> {
        (0..).zip(dealt).filter_map(|(place, &pile)| {
            Some((pile, (*self.question.mana.of_piles.get(pile)?)?, self.question.turn_of(place)?))
        })
    }

    fn given_up(&self, limit: GaveUp, cast: &Cast, dealt: &[usize]) -> GivenUp {
        let seen = self.mana_cards(dealt).filter(|&(.., turn)| turn <= cast.turn);
        GivenUp { limit, piles: seen.map(|(pile, ..)| pile).collect() }
    }
}

impl Question<'_> {
    /// The highest value of an aim, if each test counts at most so many `cards` of a pile.
    pub(super) fn highest(&self, aim: &Aim, cards: impl Fn(&Placed) -> u64) -> u128 {
        let bounds = aim.bounds(&|check| match check {
            Check::Cards(placed) => {
                placed.test.bounds(&|pile| self.shuffle.cards_of(pile).min(cards(placed)))
            }
            Check::Cast(..) => Bounds::PASS_OR_FAIL,
        });
        bounds.most.unsigned_abs()
    }

    /// How many cards have been seen by a turn.
    fn seen_by(&self, turn: u64) -> u64 {
        let (first, later) = self.draws;
        self.policy.hand + turn.checked_sub(1).map_or(0, |turns| first + later * turns)
    }

    /// The first turn on which the card in a place is in hand, if it is ever drawn.
    fn turn_of(&self, place: u64) -> Option<u64> {
        place
            .checked_sub(self.seen_by(1))
            .map_or(Some(1), |later| Some(2 + later.checked_div(self.draws.1)?))
    }
}

/// The places of the shuffle that are dealt: only those that some window covers. Cards that nothing
/// looks at, such as those between the draws and the prizes, change no chance.
struct Dealt(Vec<Range<u64>>);

impl Dealt {
    fn of(mut windows: Vec<Range<u64>>) -> Self {
        windows.sort_unstable_by_key(|window| window.start);
        windows.dedup_by(|later, run| {
            let is_joined = later.start <= run.end;
            run.end = if is_joined { run.end.max(later.end) } else { run.end };
            is_joined
        });
        Self(windows)
    }

    /// How many of the places before this one are dealt.
    fn before(&self, place: u64) -> u64 {
        self.0.iter().map(|run| place.clamp(run.start, run.end) - run.start).sum()
    }
}
