//! One row of a sweep as a shuffle: the size of each pile, and the places that are seen.

use std::ops::Range;
use std::rc::Rc;

use super::bind::{Bound, Leaf};
use super::error::impossible;
use super::sweep::Point;
use super::{Error, Key, On, Question};
use crate::condition::Window;
use crate::deck::Target;
use crate::english::{cards, quoted};
use crate::exact::{
    Event, Fraction, Hypergeometric, Logic, MAX_NUMBER, Pile, Placed, Shuffle, Test,
};
use crate::report::Cell;

/// Going first or second.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub(super) second: bool,
    pub(super) hand: u64,
    skips_first_draw: bool,
    pub(super) seen: u64,
}

impl Side {
    pub(super) fn after(self, draws: u64) -> Self {
        Self { seen: self.seen + draws, ..self }
    }

    fn by_turn(self, turn: u64) -> u64 {
        self.hand + turn.saturating_sub(self.skips_first_draw.into())
    }
}

pub(super) struct Situation<'a> {
    pub(super) question: &'a Question,
    pub(super) point: Point<'a>,
    pub(super) bound: Rc<Bound>,
    /// With the cantrips, which the shuffle leaves out.
    pub(super) deck: u64,
    pub(super) shuffle: Shuffle,
    /// Two where a coin decides.
    pub(super) sides: Vec<Side>,
    /// The places before the prizes, which lie last.
    pub(super) drawable: u64,
}

impl<'a> Situation<'a> {
    pub(super) fn new(
        question: &'a Question,
        point: Point<'a>,
        bound: Rc<Bound>,
    ) -> Result<Self, Error> {
        let (deck, described) = deck_size(question, &point)?;
        let mut piles: Vec<Pile> = (bound.piles.iter())
            .map(|pile| {
                let cards =
                    adjusted(question, &point, pile.listed, pile.adjustments.iter().copied());
                Pile { cards: cards as u64, most: pile.most }
            })
            .collect();
        if question.replaced_copies().is_some() {
            piles[bound.sets[0].piles[0]].cards = point.value(Key::Copies);
        }
        // `solve` also tries the value just past its range.
        piles.iter_mut().for_each(|pile| pile.most = pile.most.max(pile.cards));
        let named =
            if question.from_lists { piles.iter().map(|pile| pile.cards).sum() } else { described };
        let cantrips = point.value(Key::Cantrips);
        if named > deck {
            let only_copies = question.parents.len() <= 1 && question.counts(Key::Copies).is_some();
            let (what, flag) =
                if only_copies { ("copies", "--copies") } else { ("cards in groups", "a --group") };
            impossible!(
                "{named} {what} do not fit in a deck of {deck}; lower {flag} or raise --deck"
            );
        }
        if named + cantrips > deck {
            impossible!(
                "--cantrips {cantrips} are cards in no group, but a deck of {deck} with {named} \
                 named has only {} such; lower --cantrips or raise --deck",
                deck - named
            );
        }
        let shuffle = Shuffle { deck: deck - cantrips, piles };
        let drawable = shuffle.deck.saturating_sub(question.game.map_or(0, |game| game.prizes));
        let sides = match question.sides.get(point.value(Key::On) as usize) {
            None | Some(On::Play) => &[false][..],
            Some(On::Draw) => &[true],
            Some(On::Average) => &[false, true],
        };
        let sides = sides.iter().map(|&second| side(question, &point, second)).collect();
        let situation = Self { question, point, bound, deck, shuffle, sides, drawable };
        situation.sides.iter().try_for_each(|side| situation.check_seen(side))?;
        Ok(situation)
    }

    fn check_seen(&self, side: &Side) -> Result<(), Error> {
        if side.seen <= self.drawable {
            return Ok(());
        }
        let flags = [(Key::Hand, "--hand"), (Key::Turn, "--turn"), (Key::Extra, "--extra")];
        let flags = flags
            .iter()
            .filter(|&&(key, _)| self.question.input(key).is_some())
            .map(|(_, flag)| flag);
        let seen = crate::english::counted(side.seen, "card is", "cards are");
        impossible!(
            "{seen} seen, but {}; lower {}, or raise --deck",
            self.room(),
            crate::english::listed(flags, "or")
        )
    }

    fn room(&self) -> String {
        let aside = [
            (self.deck - self.shuffle.deck, "cantrips"),
            (self.shuffle.deck - self.drawable, "prizes"),
        ];
        let aside: Vec<_> = aside
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{count} {what}"))
            .collect();
        match aside[..] {
            [] => format!("the deck holds {}", self.deck),
            _ => format!(
                "a deck of {} without its {} holds {}",
                self.deck,
                aside.join(" and "),
                self.drawable
            ),
        }
    }

    pub(super) fn want(&self) -> u64 {
        self.point.get(Key::Want).unwrap_or_else(|| self.point.value(Key::Turn))
    }

    pub(super) fn mulligans(&self) -> u64 {
        self.point.value(Key::Mulligans)
    }

    pub(super) fn cards_in(&self, piles: &[usize]) -> u64 {
        piles.iter().map(|&pile| self.shuffle.piles[pile].cards).sum()
    }

    pub(super) fn copies(&self) -> u64 {
        self.cards_in(&self.bound.sets[0].piles)
    }

    pub(super) fn hits_among(&self, seen: u64) -> Hypergeometric {
        Hypergeometric { deck: self.shuffle.deck, copies: self.copies(), seen }
    }

    /// A rough size for this row's fraction.
    pub(super) fn bits(&self) -> u64 {
        let copies = self.shuffle.deck - self.shuffle.rest();
        self.sides
            .iter()
            .map(|side| Hypergeometric { deck: self.shuffle.deck, copies, seen: side.seen }.bits())
            .sum()
    }

    /// All that the row asks.
    pub(super) fn need(&self) -> Logic<Leaf> {
        let hits = (!self.question.hits.is_empty())
            .then(|| self.bound.hits(self.question.relation, self.want()));
        Logic::All(hits.into_iter().chain([self.bound.need.clone()]).collect())
    }

    pub(super) fn place(&self, logic: &Logic<Leaf>, side: Side) -> Result<Event, Error> {
        logic.try_map(&mut |leaf| {
            let mut test = leaf.test.clone();
            if let Test::Sum { at_least, .. } = &mut test {
                *at_least -= leaf.per_turn * i128::from(self.point.value(Key::Turn));
            }
            let places =
                leaf.window.map_or(Ok(0..side.seen), |window| self.places(window, side))?;
            Ok(Placed { places, test })
        })
    }

    fn places(&self, window: Window, side: Side) -> Result<Range<u64>, Error> {
        let places = match window {
            Window::Prizes => return Ok(self.drawable..self.shuffle.deck),
            Window::ByTurn(turn) => 0..side.by_turn(turn),
            Window::Hand => 0..side.hand,
            Window::First(count) => 0..count,
            Window::Cards(first, last) => first - 1..last,
        };
        if places.end > self.drawable {
            impossible!(
                "'{window}' reaches card {}, but {}; end the window sooner",
                places.end,
                self.room()
            );
        }
        let cuts_hand = [places.start, places.end].iter().any(|cut| (1..side.hand).contains(cut));
        if cuts_hand && self.mulligans() > 0 {
            impossible!(
                "'{window}' takes in part of the hand of {}, which has no order once mulligans \
                 are taken; use 'in hand', or a window that starts after it",
                cards(side.hand)
            );
        }
        Ok(places)
    }

    /// The row's inputs, then the cards seen.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        let inputs =
            self.question.inputs.iter().enumerate().map(|(index, input)| match input.key {
                _ if input.counts.is_some() => input.cell(self.point.values[index]),
                Key::Deck => Cell::Count(self.deck),
                Key::Copies => Cell::Count(self.copies()),
                Key::Want => Cell::Count(self.want()),
                _ => self.average(|side| side.hand),
            });
        inputs.chain([self.average(|side| side.seen)])
    }

    fn average(&self, count: impl Fn(&Side) -> u64) -> Cell {
        let (sum, sides) = (self.sides.iter().map(count).sum::<u64>(), self.sides.len() as u64);
        match sum % sides {
            0 => Cell::Count(sum / sides),
            _ => Cell::Amount(Box::new(Fraction::new(sum.into(), sides.into()))),
        }
    }
}

fn side(question: &Question, point: &Point<'_>, second: bool) -> Side {
    let preset = question.game.map(|game| game.hands[usize::from(second)]);
    let mut side = Side {
        second,
        hand: point.get(Key::Hand).or(preset).unwrap_or(0),
        skips_first_draw: !second && !question.game.is_some_and(|game| game.first_player_draws),
        seen: 0,
    };
    side.seen = side.by_turn(point.value(Key::Turn)) + point.value(Key::Extra);
    side
}

fn adjusted(
    question: &Question,
    point: &Point<'_>,
    listed: u64,
    adjustments: impl Iterator<Item = usize>,
) -> i64 {
    let changes = adjustments.map(|index| &question.adjustments[index]);
    listed as i64
        + changes
            .map(|change| point.value(change.key) as i64 * if change.adds { 1 } else { -1 })
            .sum::<i64>()
}

/// The cards in the deck, and how many of them the list or the groups describe.
fn deck_size(question: &Question, point: &Point<'_>) -> Result<(u64, u64), Error> {
    let library = &question.pool.libraries[point.value(Key::List) as usize];
    let all = 0..question.adjustments.len();
    for taken in question.adjustments.iter().filter(|change| !change.adds) {
        let same_card = all.clone().filter(|&index| question.adjustments[index].card == taken.card);
        let left = adjusted(question, point, library.count(taken.card), same_card.clone());
        if left < 0 {
            let held = same_card.filter(|&index| question.adjustments[index].adds);
            let held = adjusted(question, point, library.count(taken.card), held);
            if question.from_lists {
                let name = quoted(&question.pool.named(Target::Card(taken.card)).label);
                impossible!(
                    "--without takes out {} of {name}, but {} has {held}; take out fewer",
                    held - left,
                    library.name
                );
            }
            let whole = question.pool.named(Target::Tag(taken.card)).label;
            impossible!(
                "the parts of --group {whole} have {}, but it has {held}; lower a part or raise \
                 {whole}",
                cards(held - left)
            );
        }
    }
    let described = adjusted(question, point, library.size, all) as u64;
    let deck = point.get(Key::Deck).unwrap_or(described);
    if question.from_lists && deck < described {
        impossible!(
            "--deck {deck} is smaller than the {described} cards of {}; drop --deck, or take \
             cards out with --without",
            library.name
        );
    }
    if deck > MAX_NUMBER {
        impossible!(
            "a deck of {deck} is past the limit of {MAX_NUMBER} (10^12); put fewer cards in"
        );
    }
    Ok((deck, described))
}
