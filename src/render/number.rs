//! Cells as text. Every digit comes from the exact fraction.

use super::Style;
use crate::exact::{Fraction, Natural, power_of_ten};
use crate::figure::{Estimate, Figure};
use crate::present::report::{Cell, Measure};

const PERCENT_PLACES: u32 = 2;

impl Style {
    fn with_separator(&self, number: String) -> String {
        if self.decimal_comma { number.replace('.', ",") } else { number }
    }

    fn places(&self) -> u32 {
        self.decimals.unwrap_or(PERCENT_PLACES)
    }

    fn digits(&self, value: &Fraction, measure: Measure) -> String {
        if self.percent && measure == Measure::Chance {
            return value.percent(self.places());
        }
        self.decimals.map_or_else(|| value.significant(), |places| value.fixed(places))
    }

    /// Text comes back as it is, for the caller to escape.
    pub(super) fn for_programs(&self, cell: &Cell<'_>) -> String {
        self.with_separator(match cell {
            Cell::Blank => String::new(),
            Cell::Text(text) => return text.to_string(),
            Cell::Name { spelling, .. } => return spelling.to_string(),
            Cell::Count(count) => count.to_string(),
            Cell::Huge(count) => count.to_string(),
            Cell::Amount(amount) => amount.significant(),
            Cell::Figure(figure, measure) => self.digits(figure.value(), *measure),
            Cell::Difference(change, measure) => {
                let sign = if change.is_loss { "-" } else { "" };
                format!("{sign}{}", self.digits(change.size.value(), *measure))
            }
            Cell::Deviation { variance, is_estimate: true } => {
                format!("≈{}", variance.root_fixed(1))
            }
            Cell::Deviation { variance, .. } => variance.root_fixed(self.places()),
        })
    }

    /// Text comes back as it is, for the caller to escape.
    pub(super) fn for_people(&self, cell: &Cell<'_>) -> String {
        self.with_separator(match cell {
            Cell::Figure(figure, measure) => {
                let sign = String::from_iter(figure.estimate().map(Estimate::sign));
                let unit = if *measure == Measure::Chance { "%" } else { "" };
                format!("{sign}{}{unit}", self.rounded(figure, *measure))
            }
            Cell::Difference(change, measure) => {
                let sign = if change.is_loss { '-' } else { '+' };
                match &change.size {
                    Figure::Exact(size) if size.is_zero() => "same".into(),
                    Figure::Exact(_) => format!("{sign}{}", self.rounded(&change.size, *measure)),
                    Figure::Estimate(_) => {
                        format!("≈{sign}{}", self.rounded(&change.size, *measure))
                    }
                }
            }
            Cell::Name { label, .. } => return label.to_string(),
            _ => return self.for_programs(cell),
        })
    }

    /// The digits that people read of a figure. Those of a chance are a percentage.
    fn rounded(&self, figure: &Figure, measure: Measure) -> String {
        match (figure, measure) {
            (Figure::Estimate(estimate), _) => self.rough(estimate, measure),
            (Figure::Exact(mean), Measure::Mean) => mean.fixed(self.places()),
            (Figure::Exact(chance), Measure::Chance) => self.honest_percent(chance),
        }
    }

    /// A chance that is not 0 or 1 never shows as one.
    fn honest_percent(&self, chance: &Fraction) -> String {
        let rounded = chance.percent(self.places());
        let step = || Fraction::new(Natural::ONE, power_of_ten(self.places() + 2));
        if !chance.is_zero() && rounded.bytes().all(|byte| matches!(byte, b'0' | b'.')) {
            format!("<{}", step().percent(self.places()))
        } else if !chance.is_one() && rounded.starts_with("100") {
            format!(">{}", step().complement().percent(self.places()))
        } else {
            rounded
        }
    }

    /// An estimate's digits, as far as they are worth reading. Those of a chance go by the games
    /// alone, so that a column has the same places throughout.
    fn rough(&self, estimate: &Estimate, measure: Measure) -> String {
        if measure == Measure::Mean {
            let is_within =
                |tenths: u64| estimate.margin < Fraction::new(tenths.into(), 10u64.into());
            let places = u32::from(is_within(10)) + u32::from(is_within(1));
            return estimate.value.fixed(self.decimals.unwrap_or(places));
        }
        let places = match estimate.games {
            ..400 => 0,
            400..1_000_000 => 1,
            _ => 2,
        };
        estimate.value.percent(self.decimals.unwrap_or(places))
    }

    pub(super) fn one_in(&self, chance: &Fraction) -> String {
        let Some(times) = Fraction::whole(1).over(chance) else { return "never".into() };
        self.with_separator(match times {
            _ if chance.is_one() => return "always".into(),
            _ if times < Fraction::new(1005u64.into(), 1000u64.into()) => {
                return "nearly always".into();
            }
            _ if times < Fraction::whole(10) => format!("1 in {}", times.fixed(2)),
            _ if times < Fraction::whole(100) => format!("1 in {}", times.fixed(1)),
            _ if times < Fraction::whole(1_000_000_000) => format!("1 in {}", times.fixed(0)),
            _ => format!("1 in {}", times.scientific(3)),
        })
    }
}

/// Which of `steps` equal parts of 0 to 1 a chance is nearest to the end of.
pub(super) fn scaled(chance: &Fraction, steps: usize) -> usize {
    chance.rounded(&(steps as u64).into()).try_into().unwrap_or(0)
}

/// A bar on a fixed scale from 0 to 100%, in eighths of a character.
pub(super) fn bar(chance: &Fraction, width: usize) -> String {
    let eighths = match scaled(chance, 8 * width) {
        0 if !chance.is_zero() => 1,
        full if full == 8 * width && !chance.is_one() => full - 1,
        eighths => eighths,
    };
    let partial = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    format!("{}{partial}{}", "█".repeat(eighths / 8), "·".repeat(width - eighths.div_ceil(8)))
}
