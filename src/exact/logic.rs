//! Tests joined into a truth or a whole number. A truth is the number 1 or 0, so one tree serves
//! for both, and a chance is the mean of a truth.

/// An expression whose leaves are tests of type `T`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Logic<T> {
    // Truths.
    All(Vec<Self>),
    Any(Vec<Self>),
    Not(Box<Self>),
    Leaf(T),
    /// Whether a number is from 0 up to `most`, which is `i128::MAX` for no upper bound.
    InRange {
        number: Box<Self>,
        most: i128,
    },

    // Numbers.
    Constant(i128),
    /// By how much a test of a sum is passed. It is negative where the test fails.
    Surplus(T),
    /// A sum of parts, each with its multiplier.
    Total(Vec<(i128, Self)>),
    Least(Vec<Self>),
    Most(Vec<Self>),
    /// The number where the truth holds, and 0 elsewhere. The number is never negative.
    Where {
        truth: Box<Self>,
        number: Box<Self>,
    },
}

/// Which of several numbers is meant. Among truths, the least is `All` and the most is `Any`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Extreme {
    Least,
    Most,
}

/// The least and the most that a number can turn out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(super) least: i128,
    pub(crate) most: i128,
}

impl Bounds {
    pub(super) const TRUTH: Self = Self { least: 0, most: 1 };
    /// The surplus of a test that is no sum: 0 if it passes, and −1 if it fails.
    pub(crate) const PASS_OR_FAIL: Self = Self { least: -1, most: 0 };

    pub(super) fn at(value: i128) -> Self {
        Self { least: value, most: value }
    }

    pub(crate) fn only_value(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    /// The bounds of the truth that this number is from 0 up to `most`.
    pub(super) fn in_range(self, most: i128) -> Self {
        let is_sure = self.least >= 0 && self.most <= most;
        let is_possible = self.most >= 0 && self.least <= most;
        Self { least: is_sure.into(), most: is_possible.into() }
    }

    /// The bounds of a sum of parts, each with its multiplier.
    pub(super) fn total(parts: impl Iterator<Item = (i128, Self)>) -> Self {
        parts.fold(Self::at(0), |sum, (times, part)| {
            let (a, b) = (times * part.least, times * part.most);
            Self { least: sum.least + a.min(b), most: sum.most + a.max(b) }
        })
    }

    /// The bounds of the least or the most of some numbers. With no numbers, the least is 1 and the
    /// most is 0, as an empty `All` holds and an empty `Any` fails.
    pub(super) fn extreme(which: Extreme, parts: impl Iterator<Item = Self>) -> Self {
        let is_least = which == Extreme::Least;
        let pick = if is_least { i128::min } else { i128::max };
        let both =
            |a: Self, b: Self| Self { least: pick(a.least, b.least), most: pick(a.most, b.most) };
        parts.reduce(both).unwrap_or(Self::at(is_least.into()))
    }

    pub(super) fn only_where(self, truth: Self) -> Self {
        Self { least: self.least * truth.least, most: self.most * truth.most }
    }
}

/// Drops the parts that cannot change the least, or the most, because one other part is sure to
/// equal or beat them.
pub(super) fn keep_contenders<T>(which: Extreme, parts: &mut Vec<(T, Bounds)>) {
    // Negating the numbers turns a search for the most into a search for the least.
    let ends = |bounds: Bounds| match which {
        Extreme::Least => (bounds.least, bounds.most),
        Extreme::Most => (-bounds.most, -bounds.least),
    };
    let Some(surest) =
        (0..parts.len()).min_by_key(|&at| (ends(parts[at].1).1, ends(parts[at].1).0))
    else {
        return;
    };
    let (ceiling, mut positions) = (ends(parts[surest].1).1, 0..);
    parts.retain(|(_, bounds)| positions.next() == Some(surest) || ends(*bounds).0 < ceiling);
}

impl<T> Logic<T> {
    pub(crate) fn is_truth(&self) -> bool {
        matches!(
            self,
            Self::All(_) | Self::Any(_) | Self::Not(_) | Self::Leaf(_) | Self::InRange { .. }
        )
    }

    /// Whether it is only tests joined by `All`, `Any` and `Not`, with no arithmetic between them.
    pub(super) fn is_plain_truth(&self) -> bool {
        let is_plain = self.is_truth() && !matches!(self, Self::InRange { .. });
        is_plain && self.parts().into_iter().all(Self::is_plain_truth)
    }

    /// An expression that equals this one where `truth` holds, and is false or 0 elsewhere.
    pub(crate) fn only_where(self, truth: Self) -> Self {
        if self.is_truth() {
            return Self::All(vec![self, truth]);
        }
        Self::Where { truth: truth.into(), number: self.into() }
    }

    pub(crate) fn try_map<U, E>(
        &self,
        change: &mut impl FnMut(&T) -> Result<U, E>,
    ) -> Result<Logic<U>, E> {
        let mut each = |parts: &[Self]| -> Result<Vec<_>, E> {
            parts.iter().map(|part| part.try_map(change)).collect()
        };
        Ok(match self {
            Self::All(parts) => Logic::All(each(parts)?),
            Self::Any(parts) => Logic::Any(each(parts)?),
            Self::Least(parts) => Logic::Least(each(parts)?),
            Self::Most(parts) => Logic::Most(each(parts)?),
            Self::Not(inner) => Logic::Not(inner.try_map(change)?.into()),
            Self::InRange { number, most } => {
                Logic::InRange { number: number.try_map(change)?.into(), most: *most }
            }
            Self::Leaf(leaf) => Logic::Leaf(change(leaf)?),
            Self::Surplus(leaf) => Logic::Surplus(change(leaf)?),
            Self::Constant(value) => Logic::Constant(*value),
            Self::Total(parts) => {
                let parts = parts.iter().map(|(times, part)| Ok((*times, part.try_map(change)?)));
                Logic::Total(parts.collect::<Result<_, E>>()?)
            }
            Self::Where { truth, number } => Logic::Where {
                truth: truth.try_map(change)?.into(),
                number: number.try_map(change)?.into(),
            },
        })
    }

    pub(crate) fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Logic<U> {
        let Ok(mapped) = self.try_map(&mut |leaf| Ok::<_, std::convert::Infallible>(change(leaf)));
        mapped
    }

    /// The expressions directly inside this one.
    pub(super) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::All(parts) | Self::Any(parts) | Self::Least(parts) | Self::Most(parts) => {
                parts.iter().collect()
            }
            Self::Not(inner) | Self::InRange { number: inner, .. } => vec![inner],
            Self::Total(parts) => parts.iter().map(|(_, part)| part).collect(),
            Self::Where { truth, number } => vec![truth, number],
            Self::Leaf(_) | Self::Surplus(_) | Self::Constant(_) => vec![],
        }
    }

    /// All the tests, in written order.
    pub(crate) fn leaves(&self) -> Vec<&T> {
        let (mut leaves, mut open) = (vec![], vec![self]);
        while let Some(logic) = open.pop() {
            match logic {
                Self::Leaf(leaf) | Self::Surplus(leaf) => leaves.push(leaf),
                _ => open.extend(logic.parts().into_iter().rev()),
            }
        }
        leaves
    }

    /// The bounds of the whole, given the bounds of each test's surplus.
    pub(crate) fn bounds(&self, surplus: &impl Fn(&T) -> Bounds) -> Bounds {
        let of = |part: &Self| part.bounds(surplus);
        match self {
            Self::All(parts) | Self::Least(parts) => {
                Bounds::extreme(Extreme::Least, parts.iter().map(of))
            }
            Self::Any(parts) | Self::Most(parts) => {
                Bounds::extreme(Extreme::Most, parts.iter().map(of))
            }
            Self::Not(inner) => Bounds::total([(1, Bounds::at(1)), (-1, of(inner))].into_iter()),
            Self::Leaf(leaf) => surplus(leaf).in_range(i128::MAX),
            Self::InRange { number, most } => of(number).in_range(*most),
            Self::Constant(value) => Bounds::at(*value),
            Self::Surplus(leaf) => surplus(leaf),
            Self::Total(parts) => {
                Bounds::total(parts.iter().map(|(times, part)| (*times, of(part))))
            }
            Self::Where { truth, number } => of(number).only_where(of(truth)),
        }
    }

    /// The value of the whole, given each test's surplus.
    pub(crate) fn value(&self, surplus: &impl Fn(&T) -> i128) -> i128 {
        self.bounds(&|leaf| Bounds::at(surplus(leaf))).least
    }
}

impl<T: Clone> Logic<T> {
    /// Drops the parts that the bounds of the tests' surpluses decide. Returns what is left, and
    /// its bounds.
    pub(super) fn simplified(&self, surplus: &impl Fn(&T) -> Bounds) -> (Self, Bounds) {
        let of = |part: &Self| part.simplified(surplus);
        let extreme = |which: Extreme, parts: &[Self], join: fn(Vec<Self>) -> Self| {
            let mut parts: Vec<_> = parts.iter().map(of).collect();
            keep_contenders(which, &mut parts);
            let mut parts: Vec<Self> = parts.into_iter().map(|(part, _)| part).collect();
            if parts.len() == 1 { parts.remove(0) } else { join(parts) }
        };
        let logic = match self {
            Self::All(parts) => extreme(Extreme::Least, parts, Self::All),
            Self::Any(parts) => extreme(Extreme::Most, parts, Self::Any),
            Self::Least(parts) => extreme(Extreme::Least, parts, Self::Least),
            Self::Most(parts) => extreme(Extreme::Most, parts, Self::Most),
            Self::Not(inner) => Self::Not(of(inner).0.into()),
            Self::InRange { number, most } => {
                Self::InRange { number: of(number).0.into(), most: *most }
            }
            Self::Total(parts) => {
                let (mut open, mut constant) = (vec![], 0);
                for (times, part) in parts {
                    match of(part).0 {
                        Self::Constant(value) => constant += times * value,
                        part => open.push((*times, part)),
                    }
                }
                open.push((constant, Self::Constant(1)));
                Self::Total(open)
            }
            Self::Where { truth, number } => match of(truth).0 {
                Self::Constant(1) => of(number).0,
                truth => Self::Where { truth: truth.into(), number: of(number).0.into() },
            },
            Self::Leaf(_) | Self::Surplus(_) | Self::Constant(_) => self.clone(),
        };
        let bounds = logic.bounds(surplus);
        (bounds.only_value().map_or(logic, Self::Constant), bounds)
    }

    /// Splits a number that is never negative into parts, each with its multiplier. The means of
    /// the parts add up to its mean, and each part is far quicker to count alone.
    pub(super) fn summands(&self) -> Vec<(u128, Self)> {
        match self {
            Self::Total(parts) => {
                parts.iter().map(|(times, part)| (times.unsigned_abs(), part.clone())).collect()
            }
            Self::Where { truth, number } => {
                let parts = number.summands().into_iter();
                parts.map(|(times, part)| (times, part.only_where((**truth).clone()))).collect()
            }
            _ => vec![(1, self.clone())],
        }
    }
}
