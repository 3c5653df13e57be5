//! A condition in plain words, so that a user can see whether it says what they meant.

use crate::condition::{Condition, Relation, Sum, Term, Window};
use crate::deck::Named;
use crate::english::{cards, listed};
use crate::exact::Fraction;
use crate::inputs::Key;

pub(crate) fn relation(relation: Relation) -> &'static str {
    match relation {
        Relation::AtLeast => "at least",
        Relation::AtMost => "at most",
        Relation::More => "more than",
        Relation::Fewer => "fewer than",
        Relation::Exactly => "exactly",
        Relation::Not => "not exactly",
    }
}

pub(crate) fn words(condition: &Condition<Named>) -> String {
    with_hits(condition, "")
}

/// `hits` stands for the test that compares the hits with `--want`.
pub(super) fn with_hits(condition: &Condition<Named>, hits: &str) -> String {
    // Beside a test with a window, one without says so: `a and b by turn 2` is often misread.
    let has_window = condition.windows().next().is_some();
    said(condition, hits, if has_window { " among all cards seen" } else { "" })
}

fn said(condition: &Condition<Named>, hits: &str, default_window: &str) -> String {
    let grouped = |part: &Condition<Named>, window: &str| match part {
        Condition::Any(_) | Condition::All(_) => format!("({})", said(part, hits, window)),
        _ => said(part, hits, window),
    };
    let each = |parts: &[Condition<Named>]| -> Vec<String> {
        parts.iter().map(|part| grouped(part, default_window)).collect()
    };
    // Where a sum holds conditions, each of its counts says for itself which cards it looks at.
    let (on_counts, on_test) = match condition.own_parts()[..] {
        [] => ("", default_window),
        _ => (default_window, ""),
    };
    let test = match condition {
        Condition::Label(label, _) => return label.to_string(),
        Condition::Value(terms) => sum(terms, on_counts),
        Condition::Any(parts) => return each(parts).join(" or "),
        Condition::All(parts) => return each(parts).join(" and "),
        Condition::Within(inner, window) => {
            let nested = inner.windows().next().is_some() || matches!(**inner, Condition::Not(_));
            let inner =
                if nested { format!("({})", said(inner, hits, "")) } else { grouped(inner, "") };
            return format!("{inner} {}", window_words(*window));
        }
        Condition::Not(inner) => match &**inner {
            Condition::Label(label, _) => return format!("not {label}"),
            Condition::Compare(left, Relation::AtLeast, right)
                if right[..] == [Term::Number(1)] && inner.own_parts().is_empty() =>
            {
                return amount("no", "0", left, "") + default_window;
            }
            _ => return format!("not ({})", said(inner, hits, default_window)),
        },
        Condition::Compare(_, _, right) if right[..] == [Term::Want] => hits.into(),
        Condition::Compare(left, compared, right) => comparison(left, *compared, right, on_counts),
        Condition::Between(left, range) => {
            let count = format!("{} to {}", range.start(), range.end());
            amount(&count, &count, left, on_counts)
        }
        Condition::Cast(spells) => {
            let each = spells.each.iter().map(|spell| {
                let cost = spell.cost.as_ref().map(ToString::to_string).unwrap_or_default();
                spell.card.as_ref().map_or(cost.clone(), |card| format!("{} ({cost})", card.text))
            });
            let verb = if spells.each[0].card.is_some() { "cast" } else { "pay" };
            let together = if spells.each.len() > 1 { " on one turn" } else { "" };
            return format!("the mana to {verb} {}{together}", listed(each, "and"));
        }
        Condition::Separate(roles) => {
            let roles = roles.iter().map(|(wanted, names)| so_many(wanted, names, false));
            format!("separate cards for [{}]", roles.collect::<Vec<_>>().join(", "))
        }
    };
    test + on_test
}

fn comparison(left: &Sum<Named>, compared: Relation, right: &Sum<Named>, window: &str) -> String {
    let plain = |terms: &Sum<Named>| match &terms[..] {
        [Term::Cards { times: 1, unique: false, names }] => Some(either(names)),
        _ => None,
    };
    if let Some((own, other)) = plain(left).zip(plain(right)) {
        return match compared {
            Relation::More => format!("more {own} than {other}{window}"),
            Relation::Fewer => format!("fewer {own} than {other}{window}"),
            _ => format!("{} as many {own} as {other}{window}", relation(compared)),
        };
    }
    let sum = |terms| sum(terms, window);
    match (compared, &right[..]) {
        (Relation::Exactly, [Term::Number(0)]) => amount("no", "exactly 0", left, window),
        (_, [Term::Number(count)]) => {
            let count = format!("{} {count}", relation(compared));
            amount(&count, &count, left, window)
        }
        (Relation::Fewer, _) => format!("{} being less than {}", sum(left), sum(right)),
        _ => format!("{} being {} {}", sum(left), relation(compared), sum(right)),
    }
}

/// `at least 2 land`, or for a longer sum `… being at least 2`.
fn amount(before: &str, after: &str, terms: &Sum<Named>, window: &str) -> String {
    match &terms[..] {
        [Term::Cards { times: 1, unique, names }] => so_many(before, names, *unique),
        _ => format!("{} being {after}", sum(terms, window)),
    }
}

/// A count, perhaps with words before it, and its cards: `at least 2 different (a or b)`.
///
/// A user's names are left as they are. Only the program's own, `copies`, has a singular.
pub(crate) fn so_many(count: impl ToString, names: &[Named], different: bool) -> String {
    let (count, mut names) = (count.to_string(), either(names));
    let is_one = count.rsplit(' ').next() == Some("1");
    if is_one && names == Key::Copies.column() {
        names = "copy".into();
    }
    format!("{count} {}{names}", if different { "different " } else { "" })
}

/// `window` follows each count of cards.
pub(crate) fn sum(terms: &Sum<Named>, window: &str) -> String {
    let terms = terms.iter().map(|term| match term {
        Term::Number(number) => number.to_string(),
        Term::Turn => "the turn's number".into(),
        Term::Want => "the number wanted".into(),
        Term::Cards { times, unique, names } => {
            let names = format!("{}{}", if *unique { "different " } else { "" }, either(names));
            if *times == 1 {
                format!("the count of {names}{window}")
            } else {
                format!("{times} per {names}{window}")
            }
        }
        Term::Extreme { times, is_least, sums } => {
            let which = match (is_least, sums.len()) {
                (true, 2) => "lesser",
                (true, _) => "least",
                (false, 2) => "greater",
                (false, _) => "greatest",
            };
            let weight = if *times == 1 { String::new() } else { format!("{times} times ") };
            format!(
                "{weight}the {which} of ({})",
                listed(sums.iter().map(|terms| sum(terms, window)), "and")
            )
        }
        Term::If { times, condition } => match &**condition {
            Condition::Label(label, _) => format!("{times} if {label}"),
            condition => format!("{times} if ({})", said(condition, "", window)),
        },
    });
    terms.collect::<Vec<_>>().join(" plus ")
}

pub(crate) fn either(names: &[Named]) -> String {
    let words = listed(names.iter().map(|name| &name.label), "or");
    if names.len() == 1 { words } else { format!("({words})") }
}

fn window_words(window: Window) -> String {
    match window {
        Window::ByTurn(_) => window.to_string(),
        Window::Hand => "in the opening hand".into(),
        Window::Prizes => "among the prizes".into(),
        Window::Deck => "still in the deck".into(),
        Window::First(count) => format!("in the first {}", cards(count)),
        Window::Next(count) => format!("in the next {} after those seen", cards(count)),
        Window::Cards(first, last) => format!("among cards {first} to {last} of the shuffle"),
    }
}

/// `90%`.
pub(crate) fn target(chance: &Fraction) -> String {
    format!("{}%", chance.times(&Fraction::whole(100)).significant())
}
