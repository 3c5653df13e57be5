//! The language of `--need`, `--given` and `--keep`. The grammar heads [`mod@parse`].

mod error;
mod parse;
mod print;
mod scan;
#[cfg(test)]
mod tests;

use std::ops::{Range, RangeInclusive};

use crate::cards::Cost;
pub(crate) use error::Problem;
pub(crate) use parse::{is_bare_name, parse};
pub(crate) use scan::{is_name_char, parse_count_test};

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
    Cast(Spell),
}

/// What `cast()` pays for. It is written with one of the two; a card gets its cost with the names.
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

    pub(crate) fn resolve<M, E>(
        &self,
        find: &mut impl FnMut(&N) -> Result<M, E>,
    ) -> Result<Condition<M>, E> {
        let mut each = |parts: &[Self]| -> Result<Vec<_>, E> {
            parts.iter().map(|part| part.resolve(find)).collect()
        };
        Ok(match self {
            Self::Any(parts) => Condition::Any(each(parts)?),
            Self::All(parts) => Condition::All(each(parts)?),
            Self::Not(inner) => Condition::Not(Box::new(inner.resolve(find)?)),
            Self::Within(inner, window) => {
                Condition::Within(Box::new(inner.resolve(find)?), *window)
            }
            Self::Compare(left, relation, right) => {
                Condition::Compare(resolve_sum(left, find)?, *relation, resolve_sum(right, find)?)
            }
            Self::Between(sum, range) => Condition::Between(resolve_sum(sum, find)?, range.clone()),
            Self::Cast(spell) => Condition::Cast(spell.clone()),
            Self::Separate(roles) => {
                let roles = roles.iter().map(|(wanted, names)| {
                    Ok((*wanted, names.iter().map(&mut *find).collect::<Result<_, E>>()?))
                });
                Condition::Separate(roles.collect::<Result<_, E>>()?)
            }
        })
    }

    /// This condition and all that it holds, in written order.
    fn parts(&self) -> Vec<&Self> {
        let (mut found, mut open) = (vec![], vec![self]);
        while let Some(condition) = open.pop() {
            found.push(condition);
            match condition {
                Self::Any(parts) | Self::All(parts) => open.extend(parts.iter().rev()),
                Self::Not(inner) | Self::Within(inner, _) => open.push(inner),
                _ => {}
            }
        }
        found
    }

    fn own_sums(&self) -> Vec<&Sum<N>> {
        match self {
            Self::Compare(left, _, right) => vec![left, right],
            Self::Between(sum, _) => vec![sum],
            _ => vec![],
        }
    }

    pub(crate) fn sums(&self) -> impl Iterator<Item = &Sum<N>> {
        self.parts().into_iter().flat_map(Self::own_sums)
    }

    pub(crate) fn windows(&self) -> impl Iterator<Item = Window> {
        self.parts().into_iter().filter_map(|part| match part {
            Self::Within(_, window) => Some(*window),
            _ => None,
        })
    }

    pub(crate) fn spells_mut(&mut self) -> Vec<&mut Spell> {
        match self {
            Self::Any(parts) | Self::All(parts) => {
                parts.iter_mut().flat_map(Self::spells_mut).collect()
            }
            Self::Not(inner) | Self::Within(inner, _) => inner.spells_mut(),
            Self::Cast(spell) => vec![spell],
            _ => vec![],
        }
    }

    /// The cost of each cast, with its innermost window.
    pub(crate) fn casts(&self) -> Vec<(&Cost, Option<Window>)> {
        let (mut found, mut open) = (vec![], vec![(self, None)]);
        while let Some((condition, window)) = open.pop() {
            match condition {
                Self::Any(parts) | Self::All(parts) => {
                    open.extend(parts.iter().map(|part| (part, window)))
                }
                Self::Not(inner) => open.push((inner, window)),
                Self::Within(inner, window) => open.push((inner, Some(*window))),
                Self::Cast(Spell { cost: Some(cost), .. }) => found.push((cost, window)),
                _ => {}
            }
        }
        found
    }

    /// Whether any test counts all the cards seen, or starts where they end. A cast goes by its turn instead.
    pub(crate) fn depends_on_cards_seen(&self) -> bool {
        match self {
            Self::Any(parts) | Self::All(parts) => parts.iter().any(Self::depends_on_cards_seen),
            Self::Not(inner) => inner.depends_on_cards_seen(),
            Self::Within(..) => self.windows().any(|window| matches!(window, Window::Next(_))),
            Self::Cast(_) => false,
            _ => true,
        }
    }

    /// Every set of names that is counted, and whether it is counted by `unique`.
    pub(crate) fn sets(&self) -> Vec<(&[N], bool)> {
        let mut sets: Vec<(&[N], bool)> = vec![];
        for part in self.parts() {
            if let Self::Separate(roles) = part {
                sets.extend(roles.iter().map(|(_, names)| (&names[..], false)));
            }
            for term in part.own_sums().into_iter().flatten() {
                if let Term::Cards { unique, names, .. } = term {
                    sets.push((names, *unique));
                }
            }
        }
        sets
    }
}

fn resolve_sum<N, M, E>(
    sum: &Sum<N>,
    find: &mut impl FnMut(&N) -> Result<M, E>,
) -> Result<Sum<M>, E> {
    let terms = sum.iter().map(|term| {
        Ok(match term {
            Term::Number(number) => Term::Number(*number),
            Term::Turn => Term::Turn,
            Term::Want => Term::Want,
            Term::Cards { times, unique, names } => {
                let names = names.iter().map(&mut *find).collect::<Result<_, E>>()?;
                Term::Cards { times: *times, unique: *unique, names }
            }
        })
    });
    terms.collect()
}
