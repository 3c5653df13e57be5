//! From names as written to what they stand for: cards, or an earlier need's condition.

use super::{Condition, Name, Relation, Spell, Spells, Sum, Term};

/// Labels can double a condition's size with each line, and deepen it without end.
pub(crate) const MAX_PARTS: usize = 200_000;
pub(crate) const MAX_DEPTH_WITH_LABELS: usize = 500;

pub(crate) trait Resolver {
    type CardSet;
    type Error;

    fn cards(&mut self, name: &Name) -> Result<Self::CardSet, Self::Error>;

    /// For a name that stands alone. `None` unless it is a label.
    fn label(&mut self, name: &Name) -> Result<Option<Condition<Self::CardSet>>, Self::Error>;

    fn spell(&mut self, spell: &Spell) -> Result<Spell, Self::Error>;
}

type Resolved<T, R> = Result<T, <R as Resolver>::Error>;

impl Condition<Name> {
    pub(crate) fn resolve<R: Resolver>(&self, names: &mut R) -> Resolved<Condition<R::CardSet>, R> {
        let mut each = |parts: &[Self]| -> Resolved<Vec<_>, R> {
            parts.iter().map(|part| part.resolve(names)).collect()
        };
        Ok(match self {
            Self::Any(parts) => Condition::Any(each(parts)?),
            Self::All(parts) => Condition::All(each(parts)?),
            Self::Not(inner) => Condition::Not(inner.resolve(names)?.into()),
            Self::Within(inner, window) => Condition::Within(inner.resolve(names)?.into(), *window),
            Self::Label(label, inner) => {
                Condition::Label(label.clone(), inner.resolve(names)?.into())
            }
            Self::Compare(left, relation, right) => {
                compare(sum(left, names)?, *relation, sum(right, names)?)
            }
            Self::Between(terms, range) => Condition::Between(sum(terms, names)?, range.clone()),
            Self::Value(terms) => Condition::Value(sum(terms, names)?),
            Self::Cast(spells) => {
                let each = spells.each.iter().map(|spell| names.spell(spell));
                Condition::Cast(Spells::new(each.collect::<Resolved<_, R>>()?))
            }
            Self::Separate(roles) => {
                let roles = roles.iter().map(|(wanted, own)| Ok((*wanted, cards(own, names)?)));
                Condition::Separate(roles.collect::<Resolved<_, R>>()?)
            }
        })
    }
}

impl<N> Condition<N> {
    /// How many tests and terms it has.
    pub(crate) fn size(&self) -> usize {
        self.parts().into_iter().map(|(part, _)| 1 + part.own_terms().len()).sum()
    }

    /// How many conditions, `min` and `max` lie one inside the other at the deepest place.
    pub(crate) fn depth(&self) -> usize {
        1 + match self {
            Self::Compare(left, _, right) => sum_depth(left).max(sum_depth(right)),
            Self::Between(terms, _) | Self::Value(terms) => sum_depth(terms),
            _ => self.own_parts().into_iter().map(Self::depth).max().unwrap_or(0),
        }
    }
}

fn sum_depth<N>(terms: &Sum<N>) -> usize {
    let depths = terms.iter().map(|term| match term {
        Term::Extreme { sums, .. } => 1 + sums.iter().map(sum_depth).max().unwrap_or(0),
        Term::If { condition, .. } => condition.depth(),
        _ => 0,
    });
    depths.max().unwrap_or(0)
}

/// A label alone was read as "at least 1" of it, which is its condition.
fn compare<N>(mut left: Sum<N>, relation: Relation, right: Sum<N>) -> Condition<N> {
    if let ([Term::If { times: 1, .. }], Relation::AtLeast, [Term::Number(1)]) =
        (&left[..], relation, &right[..])
        && let Some(Term::If { condition, .. }) = left.pop()
    {
        return *condition;
    }
    Condition::Compare(left, relation, right)
}

fn cards<R: Resolver>(written: &[Name], names: &mut R) -> Resolved<Vec<R::CardSet>, R> {
    written.iter().map(|name| names.cards(name)).collect()
}

fn sum<R: Resolver>(terms: &Sum<Name>, names: &mut R) -> Resolved<Sum<R::CardSet>, R> {
    terms.iter().map(|one| term(one, names)).collect()
}

fn term<R: Resolver>(term: &Term<Name>, names: &mut R) -> Resolved<Term<R::CardSet>, R> {
    Ok(match *term {
        Term::Number(number) => Term::Number(number),
        Term::Turn => Term::Turn,
        Term::Want => Term::Want,
        Term::Cards { times, unique, names: ref written } => {
            if let ([name], false) = (&written[..], unique)
                && let Some(condition) = names.label(name)?
            {
                return Ok(Term::If { times, condition: condition.into() });
            }
            Term::Cards { times, unique, names: cards(written, names)? }
        }
        Term::Extreme { times, is_least, ref sums } => {
            let sums = sums.iter().map(|terms| sum(terms, names));
            Term::Extreme { times, is_least, sums: sums.collect::<Resolved<_, R>>()? }
        }
        Term::If { times, ref condition } => {
            Term::If { times, condition: condition.resolve(names)?.into() }
        }
    })
}
