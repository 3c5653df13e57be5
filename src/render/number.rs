//! Cells as text. Every digit comes from the exact fraction.

use std::borrow::Cow;

use super::Style;
use crate::exact::{Fraction, Natural, power_of_ten};
use crate::figure::{Estimate, Figure};
use crate::present::report::Cell;

const PERCENT_PLACES: u32 = 2;

impl Style {
    fn with_separator(&self, number: String) -> String {
        if self.decimal_comma { number.replace('.', ",") } else { number }
    }

    fn places(&self) -> u32 {
        self.decimals.unwrap_or(PERCENT_PLACES)
    }

    fn digits(&self, value: &Fraction) -> String {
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
            Cell::Chance(chance) if self.percent => chance.percent(self.places()),
            Cell::Chance(chance) => self.digits(chance),
            Cell::Mean(mean) => self.digits(mean),
            Cell::Estimate { estimate, is_mean: true } => self.digits(&estimate.value),
            Cell::Estimate { estimate, .. } => {
                return self.for_programs(&Cell::Chance(Cow::Borrowed(&estimate.value)));
            }
            Cell::Root(square) => square.root_fixed(self.places()),
            Cell::Difference(change) | Cell::MeanDifference(change) => {
                format!(
                    "{}{}",
                    if change.is_loss { "-" } else { "" },
                    self.digits(change.size.value())
                )
            }
        })
    }

    /// Text comes back as it is, for the caller to escape.
    pub(super) fn for_people(&self, cell: &Cell<'_>) -> String {
        self.with_separator(match cell {
            Cell::Chance(chance) => format!("{}%", self.honest_percent(chance)),
            Cell::Mean(mean) => mean.fixed(self.places()),
            Cell::Estimate { estimate, is_mean: true } => {
                format!("{}{}", estimate.sign(), self.rough(estimate, true))
            }
            Cell::Estimate { estimate, .. } => {
                format!("{}{}%", estimate.sign(), self.rough(estimate, false))
            }
            Cell::Difference(change) | Cell::MeanDifference(change)
                if change.size.estimate().is_none() && change.size.value().is_zero() =>
            {
                "same".into()
            }
            Cell::Difference(change) | Cell::MeanDifference(change) => {
                let (sign, is_mean) = (
                    if change.is_loss { '-' } else { '+' },
                    matches!(cell, Cell::MeanDifference(_)),
                );
                match &change.size {
                    Figure::Estimate(size) => format!("≈{sign}{}", self.rough(size, is_mean)),
                    Figure::Exact(size) if is_mean => {
                        format!("{sign}{}", size.fixed(self.places()))
                    }
                    Figure::Exact(size) => format!("{sign}{}", self.honest_percent(size)),
                }
            }
            Cell::Name { label, .. } => return label.to_string(),
            _ => return self.for_programs(cell),
        })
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
    fn rough(&self, estimate: &Estimate, is_mean: bool) -> String {
        if is_mean {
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
