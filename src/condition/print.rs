//! A condition written back out, with every grouping in parentheses. It parses to itself.

use std::fmt::{Display, Formatter, Result};

use super::scan::{is_keyword, is_name_char};
use super::{Condition, Name, Relation, Spells, Sum, Term, Window};

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

impl<N: AsRef<str>> Display for Condition<N> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let joined = |parts: &[Self], word: &str| {
            parts.iter().map(Self::as_operand).collect::<Vec<_>>().join(word)
        };
        match self {
            Self::Any(parts) => out.write_str(&joined(parts, " or ")),
            Self::All(parts) => out.write_str(&joined(parts, " and ")),
            Self::Label(_, inner) => write!(out, "({inner})"),
            Self::Value(terms) => out.write_str(&sum(terms)),
            Self::Within(inner, window) if inner.as_value().is_some() => {
                write!(out, "{inner} {window}")
            }
            Self::Not(inner) => write!(out, "not ({inner})"),
            Self::Within(inner, window) => write!(out, "({inner}) {window}"),
            Self::Compare(left, relation, right) => {
                write!(out, "{} {relation} {}", sum(left), sum(right))
            }
            Self::Between(left, range) => {
                write!(out, "{} = {}..{}", sum(left), range.start(), range.end())
            }
            Self::Cast(spells) => write!(out, "cast({spells})"),
            Self::Separate(roles) => {
                let roles =
                    roles.iter().map(|(wanted, names)| format!("{wanted} {}", cards(names)));
                write!(out, "separate({})", roles.collect::<Vec<_>>().join(", "))
            }
        }
    }
}

impl<N: AsRef<str>> Condition<N> {
    fn as_operand(&self) -> String {
        match self {
            Self::Any(_) | Self::All(_) => format!("({self})"),
            _ => self.to_string(),
        }
    }
}

fn sum<N: AsRef<str>>(terms: &Sum<N>) -> String {
    let terms = terms.iter().map(|term| match term {
        Term::Number(number) => number.to_string(),
        Term::Turn => "turn".into(),
        Term::Want => "want".into(),
        Term::Cards { times, unique, names } => {
            let times = weight(*times);
            if *unique { format!("{times}unique({})", cards(names)) } else { times + &cards(names) }
        }
        Term::Extreme { times, is_least, sums } => {
            let sums = sums.iter().map(sum).collect::<Vec<_>>().join(", ");
            format!("{}{}({sums})", weight(*times), if *is_least { "min" } else { "max" })
        }
        Term::If { times, condition } => format!("{}if({condition})", weight(*times)),
    });
    terms.collect::<Vec<_>>().join(" + ")
}

fn weight(times: u64) -> String {
    if times == 1 { String::new() } else { format!("{times}*") }
}

fn cards<N: AsRef<str>>(names: &[N]) -> String {
    let written = names.iter().map(AsRef::as_ref).map(|name| {
        let plain = name.chars().all(is_name_char) && name.contains(char::is_alphabetic);
        if plain && !is_keyword(name) { name.into() } else { format!("\"{name}\"") }
    });
    let written = written.collect::<Vec<String>>().join(", ");
    if names.len() == 1 { written } else { format!("[{written}]") }
}

impl Display for Relation {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        out.write_str(match self {
            Self::AtLeast => ">=",
            Self::AtMost => "<=",
            Self::More => ">",
            Self::Fewer => "<",
            Self::Exactly => "=",
            Self::Not => "!=",
        })
    }
}

impl Display for Window {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::ByTurn(turn) => write!(out, "by turn {turn}"),
            Self::Hand => write!(out, "in hand"),
            Self::Prizes => write!(out, "in prizes"),
            Self::Deck => write!(out, "in deck"),
            Self::First(cards) => write!(out, "in first {cards}"),
            Self::Next(cards) => write!(out, "in next {cards}"),
            Self::Cards(first, last) => write!(out, "in cards {first}..{last}"),
        }
    }
}

impl Display for Spells {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let each = self.each.iter().map(|spell| match (&spell.card, &spell.cost) {
            (Some(card), _) => format!("\"{}\"", card.text),
            (None, cost) => cost.as_ref().map(ToString::to_string).unwrap_or_default(),
        });
        out.write_str(&each.collect::<Vec<_>>().join(" + "))
    }
}
