//! A condition in plain words, so that a user can see whether it says what they meant.

use super::{Condition, Relation, Sum, Term, Window};
use crate::english::{cards, listed};

impl Relation {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::AtLeast => "at least",
            Self::AtMost => "at most",
            Self::More => "more than",
            Self::Fewer => "fewer than",
            Self::Exactly => "exactly",
            Self::Not => "not exactly",
        }
    }
}

impl<N: AsRef<str>> Condition<N> {
    pub(crate) fn words(&self) -> String {
        // Beside a test with a window, one without says so: `a and b by turn 2` is often misread.
        self.said(if self.windows().next().is_some() { " among all cards seen" } else { "" })
    }

    fn said(&self, default_window: &str) -> String {
        let grouped = |part: &Self, window: &str| match part {
            Self::Any(_) | Self::All(_) => format!("({})", part.said(window)),
            _ => part.said(window),
        };
        let each = |parts: &[Self]| {
            parts.iter().map(|part| grouped(part, default_window)).collect::<Vec<_>>()
        };
        let test = match self {
            Self::Any(parts) => return each(parts).join(" or "),
            Self::All(parts) => return each(parts).join(" and "),
            Self::Within(inner, window) => {
                let nested = inner.windows().next().is_some() || matches!(**inner, Self::Not(_));
                let inner =
                    if nested { format!("({})", inner.said("")) } else { grouped(inner, "") };
                return format!("{inner} {}", window_words(*window));
            }
            Self::Not(inner) => match &**inner {
                Self::Compare(left, Relation::AtLeast, right)
                    if matches!(right[..], [Term::Number(1)]) =>
                {
                    counted("no", left).unwrap_or_else(|| format!("{} being 0", sum(left)))
                }
                _ => return format!("not ({})", inner.said(default_window)),
            },
            Self::Compare(left, relation, right) => match (relation, &right[..]) {
                (Relation::Exactly, [Term::Number(0)]) => amount("no", "exactly 0", left),
                (_, [Term::Number(count)]) => {
                    let count = format!("{} {count}", relation.words());
                    amount(&count, &count, left)
                }
                (Relation::Fewer, _) => format!("{} being less than {}", sum(left), sum(right)),
                _ => format!("{} being {} {}", sum(left), relation.words(), sum(right)),
            },
            Self::Between(left, range) => {
                let count = format!("{} to {}", range.start(), range.end());
                amount(&count, &count, left)
            }
            Self::Separate(roles) => {
                let roles =
                    roles.iter().map(|(wanted, names)| format!("{wanted} {}", either(names)));
                format!("separate cards for [{}]", roles.collect::<Vec<_>>().join(", "))
            }
        };
        test + default_window
    }
}

/// `at least 2 land`, or for a longer sum `… being at least 2`.
fn amount<N: AsRef<str>>(before: &str, after: &str, terms: &Sum<N>) -> String {
    counted(before, terms).unwrap_or_else(|| format!("{} being {after}", sum(terms)))
}

fn counted<N: AsRef<str>>(count: &str, terms: &Sum<N>) -> Option<String> {
    let [Term::Cards { times: 1, unique, names }] = &terms[..] else { return None };
    Some(format!("{count} {}{}", if *unique { "different " } else { "" }, either(names)))
}

fn sum<N: AsRef<str>>(terms: &Sum<N>) -> String {
    let terms = terms.iter().map(|term| match term {
        Term::Number(number) => number.to_string(),
        Term::Turn => "the turn's number".into(),
        Term::Cards { times, unique, names } => {
            let names = format!("{}{}", if *unique { "different " } else { "" }, either(names));
            if *times == 1 {
                format!("the count of {names}")
            } else {
                format!("{times} per {names}")
            }
        }
    });
    terms.collect::<Vec<_>>().join(" plus ")
}

fn either<N: AsRef<str>>(names: &[N]) -> String {
    let words = listed(names.iter().map(AsRef::as_ref), "or");
    if names.len() == 1 { words } else { format!("({words})") }
}

fn window_words(window: Window) -> String {
    match window {
        Window::ByTurn(_) => window.to_string(),
        Window::Hand => "in the opening hand".into(),
        Window::Prizes => "among the prizes".into(),
        Window::First(count) => format!("in the first {}", cards(count)),
        Window::Cards(first, last) => format!("among cards {first} to {last} of the shuffle"),
    }
}
