//! The language of `--need`, `--given`, `--keep`, `--count` and `--mean`. The grammar heads
//! [`mod@parse`]. That of `--effect`, which names cards in the same way, heads [`effect`].

mod effect;
mod error;
mod parse;
mod print;
mod resolve;
mod rivals;
mod scan;
#[cfg(test)]
mod tests;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use crate::cards::Cost;
pub(crate) use effect::{Effect, Pick, parse_effect, starts_a_step};
pub(crate) use error::{Problem, SyntaxError};
pub(crate) use parse::{Form, Labelled, is_bare_name, parse};
pub(crate) use resolve::{MAX_DEPTH_WITH_LABELS, MAX_PARTS, Resolver};
pub(crate) use scan::{QUOTES, is_name_char, parse_count_test};

/// `N` is what names cards: a [`Name`] as written, or whatever it was resolved to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition<N> {
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    Within(Box<Self>, Window),
    Compare(Sum<N>, Relation, Sum<N>),
    Between(Sum<N>, RangeInclusive<u64>),
    /// How many cards each role wants, and the names that suit it.
    Separate(Vec<(u64, Vec<N>)>),
    Cast(Spells),
    /// An earlier need's label, and the condition that it stands for.
    Label(Arc<str>, Box<Self>),
    /// No test at all, but the sum of `--count` or `--mean`. Only a window can stand around it.
    Value(Sum<N>),
}

/// What one `cast()` pays for, all on the same turn.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spells {
    pub(crate) each: Vec<Spell>,
    /// The sum of their costs, once those are known.
    pub(crate) total: Option<Cost>,
}

impl Spells {
    pub(crate) fn new(each: Vec<Spell>) -> Self {
        let costs: Option<Vec<Cost>> = each.iter().map(|spell| spell.cost.clone()).collect();
        Self { total: costs.and_then(|costs| costs.into_iter().reduce(Cost::plus)), each }
    }
}

/// A card or a bare cost. It is written with one of the two; a card gets its cost with the names.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spell {
    pub(crate) card: Option<Name>,
    pub(crate) cost: Option<Cost>,
}

pub(crate) type Sum<N> = Vec<Term<N>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term<N> {
    Number(u64),
    Turn,
    /// The value of `--want`. It is never written; a count of hits is compared with it.
    Want,
    Cards {
        times: u64,
        unique: bool,
        names: Vec<N>,
    },
    /// `min` or `max`.
    Extreme {
        times: u64,
        is_least: bool,
        sums: Vec<Sum<N>>,
    },
    If {
        times: u64,
        condition: Box<Condition<N>>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Relation {
    #[default]
    AtLeast,
    AtMost,
    More,
    Fewer,
    Exactly,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Window {
    ByTurn(u64),
    Hand,
    Prizes,
    /// What is left of the library at the end.
    Deck,
    First(u64),
    /// After the cards seen.
    Next(u64),
    /// Places from 1, inclusive.
    Cards(u64, u64),
}

/// The short form of a test: `1+`, `2-`, `2` or `2..4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CountTest {
    Is(Relation, u64),
    Between(RangeInclusive<u64>),
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) span: Range<usize>,
}

/// Where a name was written is no part of what it says.
impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl CountTest {
    pub(crate) const AT_LEAST_ONE: Self = Self::Is(Relation::AtLeast, 1);

    fn of_sum<N>(self, sum: Sum<N>) -> Condition<N> {
        match self {
            Self::Is(relation, count) => {
                Condition::Compare(sum, relation, vec![Term::Number(count)])
            }
            Self::Between(range) => Condition::Between(sum, range),
        }
    }

    /// The counts that pass. Its relation is one that the short form can write.
    pub(crate) fn range(&self) -> RangeInclusive<u64> {
        match *self {
            Self::Is(Relation::AtLeast, count) => count..=u64::MAX,
            Self::Is(Relation::AtMost, count) => 0..=count,
            Self::Is(_, count) => count..=count,
            Self::Between(ref range) => range.clone(),
        }
    }

    pub(crate) fn of<N>(self, name: N) -> Condition<N> {
        self.of_sum(Term::count_of(name))
    }
}

impl<N> Term<N> {
    pub(crate) fn count_of(name: N) -> Sum<N> {
        vec![Self::Cards { times: 1, unique: false, names: vec![name] }]
    }
}

impl<N> Condition<N> {
    /// One part stands for itself.
    pub(crate) fn all(mut parts: Vec<Self>) -> Self {
        if parts.len() == 1 { parts.remove(0) } else { Self::All(parts) }
    }

    /// The same under a window, if there is one.
    pub(crate) fn within(self, window: Option<Window>) -> Self {
        match window {
            Some(window) => Self::Within(self.into(), window),
            None => self,
        }
    }

    /// The sum of a [`Self::Value`], and its window.
    pub(crate) fn as_value(&self) -> Option<(&Sum<N>, Option<Window>)> {
        match self {
            Self::Value(sum) => Some((sum, None)),
            Self::Within(inner, window) => Some((inner.as_value()?.0, Some(*window))),
            _ => None,
        }
    }

    /// The terms of its own sums, with those inside `min` and `max`, in written order.
    fn own_terms(&self) -> Vec<&Term<N>> {
        let mut open: Vec<&Term<N>> = match self {
            Self::Compare(left, _, right) => left.iter().chain(right).rev().collect(),
            Self::Between(sum, _) | Self::Value(sum) => sum.iter().rev().collect(),
            _ => vec![],
        };
        let mut terms = vec![];
        while let Some(term) = open.pop() {
            terms.push(term);
            if let Term::Extreme { sums, .. } = term {
                open.extend(sums.iter().flatten().rev());
            }
        }
        terms
    }

    /// The conditions that it is directly made of.
    pub(crate) fn own_parts(&self) -> Vec<&Self> {
        match self {
            Self::Any(parts) | Self::All(parts) => parts.iter().collect(),
            Self::Not(inner) | Self::Within(inner, _) | Self::Label(_, inner) => vec![inner],
            _ => {
                let ifs = self.own_terms().into_iter().filter_map(|term| match term {
                    Term::If { condition, .. } => Some(&**condition),
                    _ => None,
                });
                ifs.collect()
            }
        }
    }

    /// This condition and all that it holds, in written order, each with its innermost window.
    fn parts(&self) -> Vec<(&Self, Option<Window>)> {
        let (mut found, mut open) = (vec![], vec![(self, None)]);
        while let Some((condition, mut window)) = open.pop() {
            if let Self::Within(_, own) = condition {
                window = Some(*own);
            }
            found.push((condition, window));
            open.extend(condition.own_parts().into_iter().rev().map(|part| (part, window)));
        }
        found
    }

    pub(crate) fn uses_turn_number(&self) -> bool {
        let mut terms = self.parts().into_iter().flat_map(|(part, _)| part.own_terms());
        terms.any(|term| matches!(term, Term::Turn))
    }

    pub(crate) fn windows(&self) -> impl Iterator<Item = Window> {
        self.parts().into_iter().filter_map(|(part, _)| match part {
            Self::Within(_, window) => Some(*window),
            _ => None,
        })
    }

    /// The cost of each cast, with its innermost window.
    pub(crate) fn casts(&self) -> Vec<(&Cost, Option<Window>)> {
        let casts = self.parts().into_iter().filter_map(|(part, window)| match part {
            Self::Cast(Spells { total: Some(cost), .. }) => Some((cost, window)),
            _ => None,
        });
        casts.collect()
    }

    /// What each cast pays for.
    pub(crate) fn spells(&self) -> impl Iterator<Item = &Spells> {
        let parts = self.parts().into_iter();
        parts
            .filter_map(|(part, _)| if let Self::Cast(spells) = part { Some(spells) } else { None })
    }

    /// Whether any test counts all the cards seen, or starts where they end. A cast goes by its
    /// turn instead.
    pub(crate) fn depends_on_cards_seen(&self) -> bool {
        self.parts().into_iter().any(|(part, window)| match (part, window) {
            (_, Some(window)) => matches!(window, Window::Next(_) | Window::Deck),
            (Self::Cast(_), None) => false,
            _ => part.own_parts().is_empty() || !part.own_sets().is_empty(),
        })
    }

    /// A window in which every test has another of its own.
    pub(crate) fn idle_window(&self) -> Option<Window> {
        self.parts().into_iter().find_map(|(part, _)| match part {
            Self::Within(inner, window) if !inner.has_test_without_window() => Some(*window),
            _ => None,
        })
    }

    fn has_test_without_window(&self) -> bool {
        let parts = self.own_parts();
        !matches!(self, Self::Within(..))
            && (parts.is_empty()
                || !self.own_sets().is_empty()
                || parts.into_iter().any(Self::has_test_without_window))
    }

    /// Whether every card that it counts is of the opening hand.
    pub(crate) fn looks_only_at_hand(&self) -> bool {
        let mut counting = self.parts().into_iter().filter(|(part, _)| !part.own_sets().is_empty());
        counting.all(|(_, window)| matches!(window, Some(Window::Hand | Window::ByTurn(0))))
    }

    fn own_sets(&self) -> Vec<(&[N], bool)> {
        if let Self::Separate(roles) = self {
            return roles.iter().map(|(_, names)| (&names[..], false)).collect();
        }
        let sets = self.own_terms().into_iter().filter_map(|term| match term {
            Term::Cards { unique, names, .. } => Some((&names[..], *unique)),
            _ => None,
        });
        sets.collect()
    }

    /// Every set of names that is counted, and whether it is counted by `unique`.
    pub(crate) fn sets(&self) -> Vec<(&[N], bool)> {
        self.parts().into_iter().flat_map(|(part, _)| part.own_sets()).collect()
    }
}
