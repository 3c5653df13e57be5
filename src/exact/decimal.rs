//! Fractions to decimal digits and back. Rounding is half up, from the exact value, once.

use dashu_int::ops::SquareRoot;

use super::fraction::Fraction;
use super::natural::{Natural, Size, power_of_ten};

const SIGNIFICANT_DIGITS: i64 = 15;

impl Fraction {
    /// Reads `3`, `0.25`, `.5` or `9/10`.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let natural = |digits: &str| {
            let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            plain.then(|| digits.parse::<Natural>().ok())?
        };
        if let Some((above, below)) = text.split_once('/') {
            let below = natural(below).filter(|below| !below.is_zero())?;
            return Some(Self::new(natural(above)?, below));
        }
        let (whole, places) = text.split_once('.').unwrap_or((text, ""));
        let scale = power_of_ten(places.len().try_into().ok()?);
        Some(Self::new(natural(&format!("{whole}{places}"))?, scale))
    }

    /// The value times `scale`, rounded to a whole number.
    pub(crate) fn rounded(&self, scale: &Natural) -> Natural {
        let doubled = self.numerator() * scale * 2u8 / self.denominator();
        (doubled + 1u8) / 2u8
    }

    /// The value with this many decimal places.
    pub(crate) fn fixed(&self, places: u32) -> String {
        with_point(self.rounded(&power_of_ten(places)).to_string(), places as usize)
    }

    /// The square root of the value, with this many decimal places.
    pub(crate) fn root_fixed(&self, places: u32) -> String {
        let twice = power_of_ten(places) * 2u8;
        let doubled = (self.numerator() * twice.sqr() / self.denominator()).sqrt();
        with_point(((doubled + 1u8) / 2u8).to_string(), places as usize)
    }

    /// The value as a percentage, without the `%`.
    pub(crate) fn percent(&self, places: u32) -> String {
        with_point(self.rounded(&power_of_ten(places + 2)).to_string(), places as usize)
    }

    /// A value above zero, rounded to `count` digits. Returns those digits without trailing zeros,
    /// and the power of ten of the first one.
    fn leading_digits(&self, count: i64) -> (String, i64) {
        // log10(2) and the sizes give the exponent to within 1, so this takes a few digits too
        // many.
        let bits = self.numerator().bits() as i64 - self.denominator().bits() as i64;
        let shift = count + 2 - bits * 301_029_996 / 1_000_000_000;
        let power = power_of_ten(shift.unsigned_abs() as u32);
        let truncated = match shift {
            0.. => self.numerator() * power / self.denominator(),
            _ => self.numerator() / (self.denominator() * power),
        };
        // Half up is decided by the first digit dropped, so truncating first is no second rounding.
        let dropped = truncated.to_string().len() as i64 - count;
        let unit = power_of_ten(dropped as u32);
        let mut digits = Self::new(truncated, unit).rounded(&Natural::ONE).to_string();
        let exponent = digits.len() as i64 - 1 + dropped - shift;
        digits.truncate(digits.trim_end_matches('0').len());
        (digits, exponent)
    }

    /// A value above zero in the style `1.5e-9`.
    pub(crate) fn scientific(&self, digits: i64) -> String {
        let (digits, exponent) = self.leading_digits(digits);
        with_exponent(digits, exponent)
    }

    /// The value to 15 significant digits, without trailing zeros. Below 1e-6 it is in the style
    /// `1.5e-9`.
    pub(crate) fn significant(&self) -> String {
        if self.is_zero() {
            return "0".into();
        }
        let (digits, exponent) = self.leading_digits(SIGNIFICANT_DIGITS);
        let after_first = digits.len() as i64 - 1;
        if exponent < -6 {
            with_exponent(digits, exponent)
        } else if exponent >= after_first {
            digits + &"0".repeat((exponent - after_first) as usize)
        } else {
            with_point(digits, (after_first - exponent) as usize)
        }
    }
}

fn with_exponent(digits: String, exponent: i64) -> String {
    let places = digits.len() - 1;
    format!("{}e{exponent}", with_point(digits, places))
}

fn with_point(mut digits: String, places: usize) -> String {
    if digits.len() <= places {
        digits.insert_str(0, &"0".repeat(places + 1 - digits.len()));
    }
    if places > 0 {
        digits.insert(digits.len() - places, '.');
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fraction(text: &str) -> Fraction {
        Fraction::parse(text).unwrap()
    }

    #[test]
    fn ties_go_up_and_rounding_happens_once() {
        assert_eq!(fraction("1/32").percent(2), "3.13");
        assert_eq!(fraction("38962/97527").percent(1), "39.9");
        assert_eq!(fraction("1/2").fixed(0), "1");
        assert_eq!(fraction("2").root_fixed(4), "1.4142");
        assert_eq!(fraction("1/16").root_fixed(1), "0.3");
        assert_eq!(fraction("0.0624999").root_fixed(1), "0.2");
        assert_eq!(fraction("0").fixed(3), "0.000");
        assert_eq!(fraction("0.9995").fixed(3), "1.000");
    }

    #[test]
    fn significant_digits_at_the_edges() {
        for (text, expected) in [
            ("1", "1"),
            ("1/2", "0.5"),
            ("2/3", "0.666666666666667"),
            ("1200", "1200"),
            ("29/2", "14.5"),
            ("0.9999999999999995", "1"),
            ("0.99999999999999949", "0.999999999999999"),
            ("0.000001", "0.000001"),
            ("0.0000009999999999999999", "0.000001"),
            ("0.0000001", "1e-7"),
            ("0.0000000015", "1.5e-9"),
            ("123456789012345678901234", "123456789012346000000000"),
        ] {
            assert_eq!(fraction(text).significant(), expected, "{text}");
        }
    }

    #[test]
    fn malformed_numbers_are_not_read() {
        for text in ["", ".", "1/0", "-1", "+1", "1_0", "1e3", "1.2.3", "1/", "0,5"] {
            assert!(Fraction::parse(text).is_none(), "{text}");
        }
    }
}
