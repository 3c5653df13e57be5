//! Kinds of mana, and mana costs.

use std::fmt;

use crate::exact::TooBig;

/// A set of the five colours and colourless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Colors(pub(crate) u8);

const LETTERS: [char; 6] = ['W', 'U', 'B', 'R', 'G', 'C'];
const NAMES: [&str; 6] = ["white", "blue", "black", "red", "green", "colourless"];

impl Colors {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const FIVE: Self = Self(0b01_1111);
    pub(crate) const COLORLESS: Self = Self(0b10_0000);
    /// The five colours and colourless. In a cost it is a generic symbol, which any mana pays.
    pub(crate) const ANY: Self = Self(0b11_1111);
    /// What the symbol `{S}` asks for. All the mana of a snow card is also of this kind.
    pub(crate) const SNOW: Self = Self(1 << 6);
    /// Mana that is sure to be of some kind, and so pays only generic symbols.
    pub(crate) const GENERIC: Self = Self(1 << 7);
    /// This set has every kind, snow and generic too, so any mana meets it.
    pub(crate) const EVERY_KIND: Self = Self(u8::MAX);

    /// Reads letters such as `WU`, in upper or lower case.
    pub(crate) fn parse(letters: &str) -> Option<Self> {
        letters.chars().try_fold(Self::NONE, |all, letter| {
            let at = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
            Some(all.or(Self(1 << at)))
        })
    }

    /// Reads one kind of mana from its letter or its name.
    pub(super) fn parse_one(word: &str) -> Option<Self> {
        let word = word.to_lowercase().replace("colorless", "colourless");
        let named = NAMES.iter().position(|name| *name == word).map(|at| Self(1 << at));
        named.or_else(|| Self::parse(&word).filter(|_| word.len() == 1))
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether it has every kind of the other.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.or(other) == self
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The kinds of mana that pay a symbol of these kinds.
    pub(crate) fn payers(self) -> Self {
        if self == Self::ANY { self.or(Self::SNOW).or(Self::GENERIC) } else { self }
    }

    /// Each of the five colours and colourless that is in the set.
    pub(crate) fn each(self) -> impl Iterator<Item = Self> {
        (0..LETTERS.len()).map(|at| Self(1 << at)).filter(move |one| one.meets(self))
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        let names = self.each().map(|one| NAMES[one.0.trailing_zeros() as usize]);
        names.chain(self.meets(Self::SNOW).then_some("snow"))
    }
}

impl fmt::Display for Colors {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = self.each().map(|one| LETTERS[one.0.trailing_zeros() as usize]);
        let mut letters = letters.chain(self.meets(Self::SNOW).then_some('S'));
        letters.try_for_each(|letter| write!(out, "{letter}"))
    }
}

/// A set of the things that a spell is, as far as restricted mana asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Purposes(pub(crate) u8);

/// The name of each purpose, in the order of their bits.
pub(super) const PURPOSES: [&str; 8] = [
    "creature",
    "noncreature",
    "artifact",
    "instant-or-sorcery",
    "legendary",
    "eldrazi",
    "dragon",
    "multicolored",
];

impl Purposes {
    /// Reads `creature` or `artifact,legendary`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        text.split(',').try_fold(Self::default(), |all, word| {
            let at = PURPOSES.iter().position(|name| name.eq_ignore_ascii_case(word.trim()))?;
            Some(Self(all.0 | 1 << at))
        })
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether mana for any of these purposes pays this cost. Mana with none pays every cost.
    pub(crate) fn allows(self, cost: &Cost) -> bool {
        self.is_empty() || self.0 & cost.purposes.0 != 0
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        (0..PURPOSES.len()).filter(move |at| self.0 >> at & 1 == 1).map(|at| PURPOSES[at])
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cost {
    /// The cost as a card prints it, such as `{1}{B}{B}`.
    text: String,
    /// The kinds of mana that pay a symbol, and how many such symbols there are. Ascending.
    pub(crate) symbols: Vec<(Colors, u64)>,
    /// The colour of each symbol such as `{2/W}`, which two mana of any kind also pay. `symbols` has
    /// it as that colour.
    or_two: Vec<Colors>,
    /// The mana value by the rules, where X is 0 and a symbol that life can pay is 1.
    pub(crate) mana_value: u64,
    pub(crate) colors: Colors,
    /// What the spell is. A bare cost and the price of an ability have no purposes.
    pub(crate) purposes: Purposes,
}

/// No card costs more generic mana than this.
const MOST_GENERIC: u64 = 1_000_000;
/// A cost may have this many ways to be paid. Reaper King has 32, and no card has more.
const MOST_WAYS: usize = 64;

impl Cost {
    /// Reads `{1}{B}{B}`, or `1BB` where no symbol has two halves.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_uppercase();
        let mut cost = Self::default();
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let (symbol, later) = match rest.strip_prefix('{') {
                Some(open) => open.split_once('}')?,
                None => {
                    let digits =
                        rest.find(|next: char| !next.is_ascii_digit()).unwrap_or(rest.len());
                    rest.split_at_checked(digits.max(1))?
                }
            };
            cost.add(symbol)?;
            rest = later.trim_start();
        }
        cost.symbols.sort_unstable();
        (!cost.text.is_empty()).then_some(cost)
    }

    fn add(&mut self, symbol: &str) -> Option<()> {
        let one_kind = |half: &str| Colors::parse(half).filter(|_| half.len() == 1);
        // The mana that pays it, how much of that, and its mana value.
        let (kinds, mana, value) = match symbol.split('/').collect::<Vec<_>>()[..] {
            ["X" | "Y" | "Z"] => (Colors::ANY, 1, 0),
            ["S"] => (Colors::SNOW, 1, 1),
            [number] if crate::counts::is_digits(number) => {
                let number = number.parse().ok().filter(|&number| number <= MOST_GENERIC)?;
                (Colors::ANY, number, number)
            }
            [only] => (one_kind(only)?, 1, 1),
            ["2", half] => {
                self.or_two.push(one_kind(half)?);
                (one_kind(half)?, 1, 2)
            }
            [half, "P"] => (one_kind(half)?, 0, 1),
            [first, second] => (one_kind(first)?.or(one_kind(second)?), 1, 1),
            [first, second, "P"] => (one_kind(first)?.or(one_kind(second)?), 0, 1),
            _ => return None,
        };
        if kinds != Colors::ANY {
            self.colors = self.colors.or(Colors(kinds.0 & Colors::FIVE.0));
        }
        self.add_mana(kinds, mana);
        self.mana_value += value;
        self.text += &format!("{{{symbol}}}");
        Some(())
    }

    fn add_mana(&mut self, kinds: Colors, mana: u64) {
        match self.symbols.iter_mut().find(|(known, _)| *known == kinds) {
            Some((_, count)) => *count += mana,
            None if mana > 0 => self.symbols.push((kinds, mana)),
            None => {}
        }
    }

    /// Both costs at once. Mana for some purpose pays it only if both spells have that purpose.
    pub(crate) fn plus(mut self, other: Self) -> Self {
        for (kinds, mana) in other.symbols {
            self.add_mana(kinds, mana);
        }
        self.symbols.sort_unstable();
        Self {
            text: self.text + &other.text,
            symbols: self.symbols,
            or_two: [self.or_two, other.or_two].concat(),
            mana_value: self.mana_value + other.mana_value,
            colors: self.colors.or(other.colors),
            purposes: Purposes(self.purposes.0 & other.purposes.0),
        }
    }

    /// As much mana as this cost, of any kind, for the same sort of spell.
    pub(crate) fn of_any_kind(&self) -> Self {
        Self { purposes: self.purposes, ..Self::generic(self.size()) }
    }

    /// The cost without how it is printed, so that costs which the same mana pays are equal.
    pub(crate) fn unprinted(&self) -> Self {
        Self { text: String::new(), mana_value: 0, colors: Colors::NONE, ..self.clone() }
    }

    /// The ways to pay this cost, as costs that leave no choice: `{2/W}{U}` is `{W}{U}` or `{2}{U}`.
    pub(crate) fn ways(&self) -> Result<Vec<Self>, TooBig> {
        let mut ways = vec![Self { or_two: vec![], ..self.unprinted() }];
        for &color in &self.or_two {
            for mut way in ways.clone() {
                way.symbols.retain_mut(|(kinds, count)| {
                    *count -= u64::from(*kinds == color);
                    *count > 0
                });
                way.add_mana(Colors::ANY, 2);
                way.symbols.sort_unstable();
                if !ways.contains(&way) {
                    ways.push(way);
                }
            }
            if ways.len() > MOST_WAYS {
                return Err(TooBig::Cost);
            }
        }
        Ok(ways)
    }

    /// The first turn on which one land a turn can pay it.
    pub(crate) fn turn(&self) -> u64 {
        self.size().max(1)
    }

    /// A cost of this much mana of any kind.
    pub(crate) fn generic(mana: u64) -> Self {
        let symbols = if mana == 0 { vec![] } else { vec![(Colors::ANY, mana)] };
        Self { text: format!("{{{mana}}}"), symbols, mana_value: mana, ..Self::default() }
    }

    /// This cost as that of a spell with this type line.
    pub(super) fn of_spell(self, types: &str) -> Self {
        let has = |word: &str| types.split(' ').any(|own| own.eq_ignore_ascii_case(word));
        let holds = |purpose: &str| match purpose {
            "noncreature" => !has("creature"),
            "instant-or-sorcery" => has("instant") || has("sorcery"),
            "multicolored" => self.colors.each().count() > 1,
            word => has(word),
        };
        let bits = (0..PURPOSES.len()).filter(|&at| holds(PURPOSES[at])).map(|at| 1 << at);
        Self { purposes: Purposes(bits.sum()), ..self }
    }

    /// Its symbols that are not generic, each with how many it has.
    pub(crate) fn colored(&self) -> impl Iterator<Item = (Colors, u64)> {
        self.symbols.iter().copied().filter(|(colors, _)| *colors != Colors::ANY)
    }

    /// The mana to pay, where X is 1 and life is paid.
    pub(crate) fn size(&self) -> u64 {
        self.symbols.iter().map(|(_, count)| count).sum()
    }

    /// The cost without braces: `1BB`, or `2 G/W` where a symbol has two halves.
    pub(crate) fn short(&self) -> String {
        let gap = if self.text.contains('/') { " " } else { "" };
        self.text.replace("}{", gap).replace(['{', '}'], "")
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_symbol_is_priced() {
        for (text, symbols, value, colors) in [
            ("{1}{B}{B}", "2B 1WUBRGC", 3, "B"),
            ("10gg", "2G 10WUBRGC", 12, "G"),
            ("{X}{R}", "1R 1WUBRGC", 1, "R"),
            ("{1}{B/P}{G/W/P}", "1WUBRGC", 3, "WBG"),
            ("{2/W}{W/U}{C/W}", "1W 1WU 1WC", 4, "WU"),
            ("{S}{C}", "1C 1S", 2, ""),
            ("{0}", "", 0, ""),
        ] {
            let cost = Cost::parse(text).unwrap();
            let read: Vec<_> =
                cost.symbols.iter().map(|(kinds, count)| format!("{count}{kinds}")).collect();
            assert_eq!(
                (&*read.join(" "), cost.mana_value, &*cost.colors.to_string()),
                (symbols, value, colors)
            );
            assert_eq!(Cost::parse(&cost.to_string()), Some(cost));
        }
        for text in ["", "{}", "{1", "{Q}", "{WU}", "{W/U/B}", "{HW}", "é", "{9999999}", "-1"] {
            assert_eq!(Cost::parse(text), None, "{text}");
        }
    }
}
