//! Random decks and conditions, and what they mean for one ordered deal. It shares no code or
//! method with the engine: cards are counted one by one, and roles are filled by trying.

use std::fmt;

use proptest::prelude::*;
use proptest::sample::select;
use tinyvec::ArrayVec;

const NAMES: [&str; 3] = ["a", "b", "c"];

/// An exact fraction, small enough for machine integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ratio(i128, i128);

impl Ratio {
    pub fn new(above: usize, below: usize) -> Self {
        Self::reduced(above as i128, below as i128)
    }

    fn reduced(above: i128, below: i128) -> Self {
        let common = num_integer::gcd(above, below);
        Self(above / common, below / common)
    }

    pub fn parse(text: &str) -> Self {
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        Self(above.parse().unwrap(), below.parse().unwrap())
    }

    pub fn plus(self, other: Self) -> Self {
        Self::reduced(self.0 * other.1 + other.0 * self.1, self.1 * other.1)
    }

    pub fn times(self, other: Self) -> Self {
        Self::reduced(self.0 * other.0, self.1 * other.1)
    }

    pub fn over(self, other: Self) -> Option<Self> {
        (other.0 != 0).then(|| Self::reduced(self.0 * other.1, self.1 * other.0))
    }

    pub fn mean(values: &[Self]) -> Self {
        let sum = values.iter().fold(Self(0, 1), |sum, &value| sum.plus(value));
        Self::reduced(sum.0, sum.1 * values.len() as i128)
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.0 * other.1).cmp(&(other.0 * self.1))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.1 == 1 { write!(out, "{}", self.0) } else { write!(out, "{}/{}", self.0, self.1) }
    }
}

/// `names` has a bit for each of a, b and c; the rest of the deck has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    pub pile: u8,
    pub names: u8,
}

/// Some cards of a deck. The references copy them millions of times, so they stay off the heap.
pub type Cards = ArrayVec<[Card; 9]>;

pub fn joined<const N: usize>(parts: [&[Card]; N]) -> Cards {
    parts.into_iter().flatten().copied().collect()
}

#[derive(Clone, Debug)]
pub struct Deck {
    pub cards: Vec<Card>,
    pub flags: String,
}

fn names(bits: u8, separator: &str) -> String {
    (0..3)
        .filter(|bit| bits >> bit & 1 == 1)
        .map(|bit| NAMES[bit])
        .collect::<Vec<_>>()
        .join(separator)
}

impl Deck {
    /// The flag for a hand, unless it has a card of two groups with the same names.
    pub fn holding(&self, hand: &[Card]) -> Option<String> {
        let name = |card: &Card| match card.names {
            0 => Some("other".into()),
            bits => Some(names(bits, "/"))
                .filter(|name| self.flags.matches(&format!(" {name}=")).count() == 1),
        };
        Some(format!(
            "--holding '{}'",
            hand.iter().map(name).collect::<Option<Vec<_>>>()?.join("; ")
        ))
    }
}

/// Groups for a, b and c, some with several names, cut or padded to a size.
pub fn deck(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Deck> {
    let shared = prop::collection::vec((1..8u8, 1..3usize), 0..3);
    (sizes, [0..4usize, 0..3usize, 0..2usize], shared).prop_map(|(size, own, shared)| {
        let mut deck = Deck { cards: vec![], flags: format!("--deck {size}") };
        for (pile, (bits, count)) in
            (0..).zip(shared.into_iter().chain([1, 2, 4].into_iter().zip(own)))
        {
            let count = count.min(size - deck.cards.len());
            deck.cards.extend(vec![Card { pile, names: bits }; count]);
            deck.flags += &format!(" --group {}={count}", names(bits, "/"));
        }
        deck.cards.resize(size, Card { pile: 9, names: 0 });
        deck
    })
}

/// Every distinct order of the whole deck. They are equally likely.
pub fn shuffles(deck: &Deck) -> Vec<Vec<Option<Card>>> {
    let mut shuffles = std::collections::BTreeSet::from([vec![]]);
    for &card in &deck.cards {
        let longer = shuffles.iter().flat_map(|shuffle: &Vec<_>| {
            (0..=shuffle.len())
                .map(move |at| [&shuffle[..at], &[Some(card)], &shuffle[at..]].concat())
        });
        shuffles = longer.collect();
    }
    shuffles.into_iter().collect()
}

/// Every way to take `size` of the cards, with those left.
pub fn splits(cards: &[Card], size: usize) -> Vec<(Cards, Cards)> {
    let choices = (0u32..1 << cards.len()).filter(|choice| choice.count_ones() as usize == size);
    let part = |choice: u32, taken: u32| {
        (0..cards.len()).filter(|at| choice >> at & 1 == taken).map(|at| cards[at]).collect()
    };
    choices.map(|choice| (part(choice, 1), part(choice, 0))).collect()
}

/// Every order of `length` of the cards, by position in `cards`.
pub fn orders(cards: &[Card], length: usize, each: &mut impl FnMut(&[Card])) {
    fn extend(cards: &mut [Card], placed: usize, length: usize, each: &mut impl FnMut(&[Card])) {
        if placed == length {
            return each(&cards[..length]);
        }
        for next in placed..cards.len() {
            cards.swap(placed, next);
            extend(cards, placed + 1, length, each);
            cards.swap(placed, next);
        }
    }
    extend(&mut cards.to_vec(), 0, length, each);
}

#[derive(Clone, Copy, Debug)]
pub enum Window {
    Turn(usize),
    Hand,
    Prizes,
    Deck,
    First(usize),
    Next(usize),
    Cards(usize, usize),
}

#[derive(Clone, Debug)]
pub enum Term {
    Number(usize),
    Turn,
    Count(usize, u8),
    Unique(usize, u8),
    /// `min` or `max`.
    Extreme(usize, &'static str, Vec<Vec<Self>>),
    If(usize, Condition),
}

#[derive(Clone, Debug)]
pub enum Condition {
    Has(u8),
    Compare(Vec<Term>, &'static str, Vec<Term>),
    Between(Vec<Term>, usize, usize),
    Short(u8, usize, &'static str),
    Separate(Vec<(usize, u8)>),
    Not(Box<Self>),
    And(Box<Self>, Box<Self>),
    Or(Box<Self>, Box<Self>),
    Within(Box<Self>, Window),
    /// For `--count` and `--mean`.
    Value(Vec<Term>),
}

/// With every kind of term.
pub fn sum(conditions: BoxedStrategy<Condition>) -> impl Strategy<Value = Vec<Term>> {
    let term = prop_oneof![
        2 => (0..4usize).prop_map(Term::Number),
        1 => Just(Term::Turn),
        4 => (1..4usize, 1..8u8).prop_map(|(times, cards)| Term::Count(times, cards)),
        1 => (1..3usize, 1..8u8).prop_map(|(times, cards)| Term::Unique(times, cards)),
        3 => (0..4usize, conditions).prop_map(|(times, condition)| Term::If(times, condition)),
    ];
    let term = term.prop_recursive(2, 6, 2, |inner| {
        let sums = prop::collection::vec(prop::collection::vec(inner, 1..3), 1..4);
        (1..3usize, select(vec!["min", "max"]), sums)
            .prop_map(|(times, name, sums)| Term::Extreme(times, name, sums))
    });
    prop::collection::vec(term, 1..3)
}

pub fn condition(windows: Vec<Window>) -> BoxedStrategy<Condition> {
    let cards = select(vec![1u8, 2, 4, 1, 2, 3, 5, 6, 7]);
    let counted = prop_oneof![
        3 => (select(vec![1, 1, 1, 2, 3]), cards.clone()).prop_map(|(times, cards)| Term::Count(times, cards)),
        1 => (1..3usize, cards.clone()).prop_map(|(times, cards)| Term::Unique(times, cards)),
    ];
    let term = prop_oneof![5 => (0..4usize).prop_map(Term::Number), 1 => Just(Term::Turn), 2 => counted.clone()];
    let (left, right) = (prop::collection::vec(counted, 1..3), prop::collection::vec(term, 1..3));
    let signs = select(vec![">=", "<=", ">", "<", "=", "==", "!="]);
    let test = prop_oneof![
        2 => cards.clone().prop_map(Condition::Has),
        3 => (left.clone(), signs, right).prop_map(|(left, sign, right)| Condition::Compare(left, sign, right)),
        1 => (left, 0..3usize, 0..3usize).prop_map(|(sum, low, more)| Condition::Between(sum, low, low + more)),
        1 => (cards.clone(), 0..3usize, select(vec!["+", "-", ""])).prop_map(|(cards, count, sign)| Condition::Short(cards, count, sign)),
        2 => prop::collection::vec((select(vec![1, 1, 1, 2]), cards), 1..4).prop_map(Condition::Separate),
    ];
    test.prop_recursive(4, 12, 2, move |inner| {
        let compared = (sum(inner.clone()), select(vec![">=", "<", "="]), sum(inner.clone()));
        let inner = inner.prop_map(Box::new);
        prop_oneof![
            1 => inner.clone().prop_map(Condition::Not),
            2 => compared.prop_map(|(left, sign, right)| Condition::Compare(left, sign, right)),
            2 => (inner.clone(), inner.clone()).prop_map(|(a, b)| Condition::And(a, b)),
            2 => (inner.clone(), inner.clone()).prop_map(|(a, b)| Condition::Or(a, b)),
            3 => (inner, select(windows.clone())).prop_map(|(inner, window)| Condition::Within(inner, window)),
        ]
    }).boxed()
}

/// What a condition can ask of a game.
pub trait Seen {
    fn turn(&self) -> usize;

    fn cards(&self, window: Option<Window>) -> Cards;

    fn named(&self, bits: u8, window: Option<Window>) -> impl Iterator<Item = Card> {
        self.cards(window).into_iter().filter(move |card| card.names & bits != 0)
    }
}

/// One game. A place is empty where a card went to the bottom.
pub struct Game<'a> {
    pub places: &'a [Option<Card>],
    pub hand: usize,
    pub turn: usize,
    pub extra: usize,
    pub draws_on_turn_one: bool,
    pub draws_per_turn: usize,
    /// The prizes are dealt straight after the hand, as at the table.
    pub prizes: usize,
}

impl Game<'_> {
    fn by_turn(&self, turn: usize) -> usize {
        self.hand
            + self.draws_per_turn
                * if self.draws_on_turn_one { turn } else { turn.saturating_sub(1) }
    }
}

impl Seen for Game<'_> {
    fn turn(&self) -> usize {
        self.turn
    }

    fn cards(&self, window: Option<Window>) -> Cards {
        let seen = self.by_turn(self.turn) + self.extra;
        let range = match window {
            Some(Window::Prizes) => {
                return self.places[self.hand..][..self.prizes].iter().flatten().copied().collect();
            }
            None => 0..seen,
            Some(Window::Deck) => seen..self.places.len() - self.prizes,
            Some(Window::Turn(turn)) => 0..self.by_turn(turn),
            Some(Window::Hand) => 0..self.hand,
            Some(Window::First(count)) => 0..count,
            Some(Window::Next(count)) => seen..seen + count,
            Some(Window::Cards(first, last)) => first - 1..last,
        };
        range
            .filter_map(|place| {
                self.places[place + if place < self.hand { 0 } else { self.prizes }]
            })
            .collect()
    }
}

fn total(terms: &[Term], game: &impl Seen, window: Option<Window>) -> usize {
    let value = |term: &Term| match term {
        Term::Number(number) => *number,
        Term::Turn => game.turn(),
        Term::Count(times, bits) => times * game.named(*bits, window).count(),
        Term::Unique(times, bits) => {
            times * game.named(*bits, window).collect::<std::collections::BTreeSet<_>>().len()
        }
        Term::Extreme(times, name, sums) => {
            let each = sums.iter().map(|terms| total(terms, game, window));
            times * if *name == "min" { each.min() } else { each.max() }.unwrap()
        }
        Term::If(times, condition) => times * usize::from(condition.holds_in(game, window)),
    };
    terms.iter().map(value).sum()
}

fn can_fill(roles: &[u8], cards: &[Card]) -> bool {
    let Some((role, others)) = roles.split_first() else { return true };
    (0..cards.len()).any(|at| {
        cards[at].names & role != 0 && can_fill(others, &[&cards[..at], &cards[at + 1..]].concat())
    })
}

impl Condition {
    pub fn holds(&self, game: &impl Seen) -> bool {
        self.holds_in(game, None)
    }

    /// A truth is 1 or 0.
    pub fn value(&self, game: &impl Seen) -> usize {
        match self {
            Self::Value(terms) => total(terms, game, None),
            _ => self.holds(game).into(),
        }
    }

    pub fn flag(&self) -> String {
        format!("--{} '{self}'", if matches!(self, Self::Value(_)) { "mean" } else { "need" })
    }

    fn holds_in(&self, game: &impl Seen, window: Option<Window>) -> bool {
        let named = |bits: u8| game.named(bits, window);
        let sum = |terms: &[Term]| total(terms, game, window);
        let compare = |left: usize, sign: &str, right: usize| match sign {
            ">=" | "+" => left >= right,
            "<=" | "-" => left <= right,
            ">" => left > right,
            "<" => left < right,
            "!=" => left != right,
            _ => left == right,
        };
        match self {
            Self::Has(bits) => named(*bits).count() > 0,
            Self::Compare(left, sign, right) => compare(sum(left), sign, sum(right)),
            Self::Between(terms, low, high) => (*low..=*high).contains(&sum(terms)),
            Self::Short(bits, count, sign) => compare(named(*bits).count(), sign, *count),
            Self::Separate(roles) => {
                let roles: Vec<u8> =
                    roles.iter().flat_map(|&(count, bits)| vec![bits; count]).collect();
                can_fill(&roles, &game.cards(window))
            }
            Self::Not(inner) => !inner.holds_in(game, window),
            Self::And(a, b) => a.holds_in(game, window) && b.holds_in(game, window),
            Self::Or(a, b) => a.holds_in(game, window) || b.holds_in(game, window),
            Self::Within(inner, window) => inner.holds_in(game, Some(*window)),
            Self::Value(_) => unreachable!("a sum is no condition"),
        }
    }
}

pub fn set(bits: u8) -> String {
    if bits.is_power_of_two() { names(bits, "") } else { format!("[{}]", names(bits, ", ")) }
}

fn written(terms: &[Term]) -> String {
    let text = |term: &Term| match term {
        Term::Number(number) => number.to_string(),
        Term::Turn => "turn".into(),
        Term::Count(1, bits) => set(*bits),
        Term::Count(times, bits) => format!("{times}*{}", set(*bits)),
        Term::Unique(times, bits) => format!("{times}*unique({})", set(*bits)),
        Term::Extreme(times, name, sums) => {
            format!(
                "{times}*{name}({})",
                sums.iter().map(|terms| written(terms)).collect::<Vec<_>>().join(", ")
            )
        }
        Term::If(times, condition) => format!("{times}*if({condition})"),
    };
    terms.iter().map(text).collect::<Vec<_>>().join(" + ")
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sum = written;
        match self {
            Self::Has(bits) => write!(out, "({})", set(*bits)),
            Self::Compare(left, sign, right) => write!(out, "{} {sign} {}", sum(left), sum(right)),
            Self::Between(terms, low, high) => write!(out, "{} = {low}..{high}", sum(terms)),
            Self::Short(bits, count, sign) => write!(out, "{}:{count}{sign}", set(*bits)),
            Self::Separate(roles) => {
                let roles: Vec<_> =
                    roles.iter().map(|&(count, bits)| format!("{count} {}", set(bits))).collect();
                write!(out, "separate({})", roles.join(", "))
            }
            Self::Value(terms) => out.write_str(&sum(terms)),
            Self::Not(inner) => write!(out, "not {inner}"),
            Self::And(a, b) => write!(out, "({a} and {b})"),
            Self::Or(a, b) => write!(out, "({a} or {b})"),
            Self::Within(inner, Window::Turn(turn)) => write!(out, "({inner}) by turn {turn}"),
            Self::Within(inner, Window::Hand) => write!(out, "({inner}) in hand"),
            Self::Within(inner, Window::Prizes) => write!(out, "({inner}) in prizes"),
            Self::Within(inner, Window::Deck) => write!(out, "({inner}) in deck"),
            Self::Within(inner, Window::First(count)) => write!(out, "({inner}) in first {count}"),
            Self::Within(inner, Window::Next(count)) => write!(out, "({inner}) in next {count}"),
            Self::Within(inner, Window::Cards(first, last)) => {
                write!(out, "({inner}) in cards {first}..{last}")
            }
        }
    }
}
