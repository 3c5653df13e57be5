//! Plays a run of games: deals each, and tallies the value of every aim in it.

use std::ops::Range;

use super::dealing::Dealer;
use super::mana::{CardIx, Cast, Drawn, ManaCards, Searcher};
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

/// How long one game is searched for a way to pay one cost, and what happens then.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patience {
    /// It is searched at length, and the question is refused if that does not settle it.
    Long,
    /// It is soon given up, and widens the margin. This is for the many costs of a mana report.
    Short,
}

impl Patience {
    fn most_boards(self) -> u64 {
        if self == Self::Long { 2_000_000 } else { 2000 }
    }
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
    pub(crate) patience: Patience,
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
    /// The first game that was given up, with short patience.
    pub(crate) given_up: Option<GameTooLong>,
}

/// The search for mana was given up in one game.
pub(crate) struct GameTooLong {
    pub(crate) game: u64,
    pub(crate) turn: u64,
    /// The pile of each mana card that had been seen, but for lands that only tap for one mana.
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
    pub(crate) fn play(
        &self,
        seed: u64,
        games: impl Iterator<Item = u64>,
    ) -> Result<Played, GameTooLong> {
        let Question { slots, shuffle, mana, policy, known_hand, patience, .. } = &self.question;
        let mut dealer = Dealer::new(slots, shuffle.piles.len(), policy, *known_hand);
        let mut searcher = Searcher::new(&mana.cards, patience.most_boards());
        let highest =
            |aim| self.question.highest(aim, |placed| placed.places.end - placed.places.start);
        let mut tallies: Vec<Tally> =
            self.question.aims.iter().map(highest).map(Tally::up_to).collect();
        let mut work = 0;
        let mut surpluses = vec![0; self.checks.len()];
        let (mut unsettled, mut given_up) = (vec![], None);
        for game in games {
            unsettled.clear();
            dealer.deal(seed, game, self.places as usize);
            searcher.start_game(self.mana_cards(&dealer.cards).map(|(_, drawn)| drawn));
            work += 30 * (self.places + self.checks.len() as u64);
            let mut test = |checks: &[usize], surpluses: &mut [i128]| {
                checks.iter().try_for_each(|&at| {
                    surpluses[at] = match &self.checks[at] {
                        Prepared::Cards(places, test) => dealer.surplus(places.clone(), test),
                        Prepared::Cast(cast) => match searcher.can_pay(cast) {
                            Ok(is_paid) => i128::from(is_paid) - 1,
                            Err(_) if *patience == Patience::Long => {
                                return Err(self.too_long(game, cast.turn, &dealer.cards));
                            }
                            Err(_) => {
                                given_up.get_or_insert_with(|| {
                                    self.too_long(game, cast.turn, &dealer.cards)
                                });
                                unsettled.push(at);
                                -1
                            }
                        },
                    };
                    Ok(())
                })
            };
            test(&self.order[0], &mut surpluses)?;
            if self.given.as_ref().is_some_and(|given| given.value(&|&at| surpluses[at]) == 0) {
                continue;
            }
            test(&self.order[1], &mut surpluses)?;
            for (tally, aim) in tallies.iter_mut().zip(&self.aims) {
                let value = aim.value(&|&at| surpluses[at]);
                let if_paid = |at: &usize| if unsettled.contains(at) { 0 } else { surpluses[*at] };
                tally.add(value.unsigned_abs(), 1);
                tally.unsettled += u64::from(!unsettled.is_empty() && aim.value(&if_paid) != value);
            }
        }
        Ok(Played { tallies, work: work + 300 * searcher.boards, given_up })
    }

    /// The mana cards among those dealt, each with its pile.
    fn mana_cards(&self, dealt: &[usize]) -> impl Iterator<Item = (usize, Drawn)> {
        (0..).zip(dealt).filter_map(|(place, &pile)| {
            let card = (*self.question.mana.of_piles.get(pile)?)?;
            Some((pile, Drawn { card, turn: self.question.turn_of(place)? }))
        })
    }

    fn too_long(&self, game: u64, turn: u64, dealt: &[usize]) -> GameTooLong {
        let seen = self.mana_cards(dealt).filter(|(_, drawn)| {
            drawn.turn <= turn && !self.question.mana.cards.is_plain_land(drawn.card)
        });
        GameTooLong { game, turn, piles: seen.map(|(pile, _)| pile).collect() }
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
