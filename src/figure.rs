//! A chance or a mean, which is either exact or an estimate from played games.

use crate::exact::{Fraction, Natural};

/// A normal variable lies within this many standard deviations of its mean 95 times in 100.
const DEVIATIONS: f64 = 1.96;
/// A margin is kept in millionths.
const MARGIN_UNITS: u64 = 1_000_000;

/// An estimate is a lower bound once one game in this many was given up. Fewer hardly change it.
pub(crate) const TELLING_DOUBT: u64 = 500;

#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Exact(Fraction),
    Estimate(Box<Estimate>),
}

#[derive(Clone, Debug)]
pub(crate) struct Estimate {
    /// The mean over the games, which for a chance is the share that were won.
    pub(crate) value: Fraction,
    /// How many games it rests on. Those that failed what is given are not among them.
    pub(crate) games: u64,
    /// The true figure is within this of the value, about 95 times in 100.
    pub(crate) margin: Fraction,
    /// Whether the true figure may be well above the value, because games were given up or the
    /// player could not plan whole games.
    pub(crate) is_lower_bound: bool,
}

/// What the games of an estimate came to.
pub(crate) struct Sample {
    pub(crate) mean: Fraction,
    pub(crate) variance: Fraction,
    pub(crate) games: u64,
    /// The highest value that a game can have, which for a chance is 1.
    pub(crate) highest: u128,
    /// How far from the mean the value of any game lay.
    pub(crate) farthest: f64,
    /// How many games were given up. They count as lost, though they may all be won.
    pub(crate) unsettled: u64,
    pub(crate) is_lower_bound: bool,
}

/// Whether a figure reaches a target. The order is from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    Short,
    /// A lower bound is below the target.
    Unknown,
    Reached,
}

/// One figure less another, which may be negative.
#[derive(Clone, Debug)]
pub(crate) struct Difference {
    pub(crate) is_loss: bool,
    pub(crate) size: Figure,
}

impl Figure {
    /// The margin is the usual one, plus a term that matters only where few games differ from the
    /// rest. It is at least Wilson's bound for a value that no game had: about 3.84 games, each of the
    /// highest value. The whole share of the unsettled games is added to that.
    pub(crate) fn of_games(sample: Sample) -> Self {
        let Sample { mean, variance, games, highest, farthest, unsettled, is_lower_bound } = sample;
        let count = games as f64;
        let for_few_games = (DEVIATIONS * farthest.max(1.0) / count).powi(2);
        let for_seen_values = DEVIATIONS * (variance.approximate() / count + for_few_games).sqrt();
        let for_unseen_values = DEVIATIONS * DEVIATIONS * highest as f64 / count;
        let margin = for_seen_values.max(for_unseen_values) + unsettled as f64 / count;
        let units = Natural::from((margin * MARGIN_UNITS as f64).ceil() as u128);
        let margin = Fraction::new(units, MARGIN_UNITS.into());
        Self::Estimate(Estimate { value: mean, games, margin, is_lower_bound }.into())
    }

    /// A chance: exact, or with `games` the share of so many games that were won.
    pub(crate) fn chance(value: Fraction, games: Option<u64>) -> Self {
        let Some(games) = games else { return Self::Exact(value) };
        let variance = value.times(&value.complement());
        Self::of_games(Sample {
            mean: value,
            variance,
            games,
            highest: 1,
            farthest: 1.0,
            unsettled: 0,
            is_lower_bound: false,
        })
    }

    pub(crate) fn is_lower_bound(&self) -> bool {
        self.estimate().is_some_and(|estimate| estimate.is_lower_bound)
    }

    pub(crate) fn reach(&self, target: &Fraction) -> Reach {
        match self.value() >= target {
            true => Reach::Reached,
            false if self.is_lower_bound() => Reach::Unknown,
            false => Reach::Short,
        }
    }

    /// The same figure, marked as a lower bound or not if it is an estimate.
    pub(crate) fn bounding(mut self, is_lower_bound: bool) -> Self {
        if let Self::Estimate(estimate) = &mut self {
            estimate.is_lower_bound = is_lower_bound;
        }
        self
    }

    pub(crate) fn value(&self) -> &Fraction {
        match self {
            Self::Exact(value) => value,
            Self::Estimate(estimate) => &estimate.value,
        }
    }

    pub(crate) fn estimate(&self) -> Option<&Estimate> {
        match self {
            Self::Exact(_) => None,
            Self::Estimate(estimate) => Some(estimate),
        }
    }

    /// Another value that is just as sure as this one.
    pub(crate) fn with_value(&self, value: Fraction) -> Self {
        match self {
            Self::Exact(_) => Self::Exact(value),
            Self::Estimate(estimate) => {
                Self::Estimate(Estimate { value, ..(**estimate).clone() }.into())
            }
        }
    }

    /// One minus a chance.
    pub(crate) fn complement(&self) -> Self {
        self.with_value(self.value().complement()).bounding(false)
    }

    /// This chance among the games of a `wider` one, which has all of its games. It is `None` if
    /// there are no such games, or if the wider chance is only a lower bound.
    pub(crate) fn among(&self, wider: &Self) -> Option<Self> {
        let share = self.value().over(wider.value()).filter(|_| !wider.is_lower_bound())?;
        let games = wider
            .estimate()
            .and_then(|wider| wider.value.rounded(&wider.games.into()).try_into().ok());
        Some(Self::chance(share, games).bounding(self.is_lower_bound()))
    }

    /// The chance that follows from this one by some rule. An estimate's margin follows too.
    pub(crate) fn through<E>(
        &self,
        mut rule: impl FnMut(&Fraction) -> Result<Fraction, E>,
    ) -> Result<Self, E> {
        let value = rule(self.value())?;
        let Some(estimate @ Estimate { value: own, margin, .. }) = self.estimate() else {
            return Ok(Self::Exact(value));
        };
        let ends = [own.minus(margin.min(own)), own.plus(margin).min(Fraction::whole(1))];
        let margin = distance(&rule(&ends[0])?, &value).max(distance(&rule(&ends[1])?, &value));
        let margin = Fraction::new(
            margin.rounded(&MARGIN_UNITS.into()).max(Natural::ONE),
            MARGIN_UNITS.into(),
        );
        Ok(Self::Estimate(Estimate { value, margin, ..*estimate }.into()))
    }

    /// The mean of some figures, each with a weight. It is `None` if the weights are all 0. The
    /// margin is the mean of theirs, which is right where they err together and else too wide.
    pub(crate) fn mean(parts: &[(u64, Self)]) -> Option<Self> {
        let mean = |part: &dyn Fn(&Self) -> Fraction| {
            let each =
                parts.iter().map(|(weight, figure)| part(figure).times(&Fraction::whole(*weight)));
            let weights = parts.iter().map(|(weight, _)| weight).sum();
            Fraction::sum(&each.collect::<Vec<_>>()).over(&Fraction::whole(weights))
        };
        let value = mean(&|figure| figure.value().clone())?;
        let Some(games) =
            parts.iter().filter_map(|(_, figure)| Some(figure.estimate()?.games)).min()
        else {
            return Some(Self::Exact(value));
        };
        let margin =
            mean(&|figure| figure.estimate().map_or(Fraction::whole(0), |it| it.margin.clone()))?;
        let margin = Fraction::new(margin.rounded(&MARGIN_UNITS.into()), MARGIN_UNITS.into());
        // A few hard spells among many do not make their mean a lower bound.
        let doubt = mean(&|figure| match figure.estimate() {
            Some(estimate) if estimate.is_lower_bound => estimate.margin.clone(),
            _ => Fraction::whole(0),
        })?;
        let is_lower_bound = doubt >= Fraction::new(Natural::ONE, TELLING_DOUBT.into());
        Some(Self::Estimate(Estimate { value, games, margin, is_lower_bound }.into()))
    }

    /// Whether it is an estimate whose true figure may be on either side of another value.
    pub(crate) fn is_near(&self, other: &Fraction) -> bool {
        self.estimate().is_some_and(|estimate| distance(&estimate.value, other) <= estimate.margin)
            || self.reach(other) == Reach::Unknown
    }

    /// Whether either of two figures lies within the margin of the other.
    pub(crate) fn is_near_figure(&self, other: &Self) -> bool {
        self.is_near(other.value()) || other.is_near(self.value())
    }
}

impl Estimate {
    /// The sign that stands before its digits.
    pub(crate) fn sign(&self) -> char {
        if self.is_lower_bound { '≥' } else { '≈' }
    }
}

impl Fraction {
    /// The value as a float, for judgements and margins. No exact figure is printed from it.
    pub(crate) fn approximate(&self) -> f64 {
        self.significant().parse().unwrap_or(f64::MAX)
    }
}

fn distance(one: &Fraction, other: &Fraction) -> Fraction {
    one.max(other).minus(one.min(other))
}

impl Difference {
    /// It is `None` if either figure is only a lower bound.
    pub(crate) fn between(figure: &Figure, base: &Figure) -> Option<Self> {
        if figure.is_lower_bound() || base.is_lower_bound() {
            return None;
        }
        let (value, base) = (figure.value(), base.value());
        Some(Self { is_loss: value < base, size: figure.with_value(distance(value, base)) })
    }
}
