//! Lines that only the rest of the list explains.

use super::card::{decorated, looks_like_card};
use super::line::{Heading, Kind, Line, split_number, undecorated};
use crate::counts::is_digits;
use crate::deck::list::vocabulary::{bare_section, is_card_type, mentions_section};
use crate::deck::list::{DeckList, Doubt, ListError, ListProblem, parse_copies};

/// A "count" this large, among names without counts, starts a name: `1996 World Champion`.
const YEAR_LIKE: u64 = 1000;

/// Leaves [`Kind::Bare`] only on lines that are to be skipped with a warning.
pub(super) fn settle(lines: &mut Vec<Line>, list: &mut DeckList) -> Result<(), ListError> {
    collapse_double_spacing(lines);
    let counted = |line: &&Line| match &line.kind {
        Kind::Card(card) => card.count < YEAR_LIKE,
        kind => matches!(kind, Kind::Labelled(..)),
    };
    let counted = lines.iter().filter(counted).count();
    let bare = lines.iter().filter(|line| matches!(line.kind, Kind::Bare(_))).count();
    if counted == 0 && bare > lines.iter().filter(|line| matches!(line.kind, Kind::Card(_))).count()
    {
        read_names_alone(lines, list)?;
    } else {
        refuse_uncounted_card(lines)?;
        read_counted_headings(lines, list);
        for at in 0..lines.len() {
            let (Line { number, kind }, later) = (&lines[at], &lines[at + 1..]);
            let settled = match kind {
                Kind::Labelled(text, stated) => settle_labelled(text, *stated, later),
                Kind::Bare(text) => settle_bare(text, at == 0, later),
                Kind::Card(card) if card.count >= YEAR_LIKE => {
                    let (count, name) = (card.count, card.name.clone());
                    list.remark(*number, Doubt::YearLikeCount { count, name });
                    continue;
                }
                _ => continue,
            };
            let (kind, guess) = settled.map_err(|problem| problem.at(*number))?;
            if let Some(guess) = guess {
                list.remark(*number, guess);
            }
            lines[at].kind = kind;
        }
        if bare > counted + 2
            && let Some(line) = lines.iter().find(|line| matches!(line.kind, Kind::Bare(_)))
        {
            return Err(ListProblem::SomeCounts.at(line.number));
        }
    }
    Ok(())
}

/// Where no two cards touch, one blank line is no gap.
fn collapse_double_spacing(lines: &mut Vec<Line>) {
    let is_blank = |line: &Line| matches!(line.kind, Kind::Blank);
    let leading = lines.iter().take_while(|line| is_blank(line)).count();
    lines.drain(..leading);
    let is_entry =
        |line: &Line| matches!(line.kind, Kind::Card(_) | Kind::Bare(_) | Kind::Labelled(..));
    let touching = lines.windows(2).any(|pair| pair.iter().all(is_entry));
    if !touching && lines.iter().filter(|line| is_entry(line)).count() > 2 {
        let mut after_text = false;
        lines.retain(|line| {
            !(std::mem::replace(&mut after_text, !is_blank(line)) && is_blank(line))
        });
    }
}

fn read_names_alone(lines: &mut [Line], list: &mut DeckList) -> Result<(), ListError> {
    let count_last = |text: &str| {
        let (name, count) = text.trim_end_matches(')').rsplit_once([' ', '('])?;
        (is_digits(count) && count.len() < 3 && !name.trim().ends_with(')'))
            .then(|| (name.to_owned(), count.to_owned()))
    };
    let bare =
        |line: &Line| if let Kind::Bare(text) = &line.kind { Some(text.clone()) } else { None };
    let all_end_in_counts = lines.iter().filter_map(bare).all(|text| count_last(&text).is_some());
    let guess = match all_end_in_counts {
        true => Doubt::CountsComeLast,
        false => Doubt::NoCounts,
    };
    list.remark(None, guess);
    for line in lines {
        let text = match &line.kind {
            Kind::Bare(text) => text.clone(),
            Kind::Card(card) if !all_end_in_counts => format!("{} {}", card.count, card.name),
            _ => continue,
        };
        let (name, count) =
            count_last(&text).filter(|_| all_end_in_counts).unwrap_or((text.clone(), "1".into()));
        let card =
            decorated(&name, parse_copies(&count).map_err(|problem| problem.at(line.number))?);
        if card.name.is_empty() || is_digits(&card.name) {
            return Err(ListProblem::Card(text).at(line.number));
        }
        line.kind = Kind::Card(card);
    }
    Ok(())
}

/// In a list that starts without a heading, a name amid the cards is one whose count is missing.
fn refuse_uncounted_card(lines: &[Line]) -> Result<(), ListError> {
    let is_name = |text: &str| {
        let is_capitalised = |word: &str| word.starts_with(char::is_uppercase);
        is_capitalised(text)
            && text.split(' ').all(|word| word.len() < 4 || is_capitalised(word))
            && text.ends_with(char::is_alphabetic)
            && !mentions_section(text)
    };
    let unheaded =
        lines.windows(2).take_while(|pair| matches!(pair[0].kind, Kind::Card(_) | Kind::Blank));
    for pair in unheaded {
        if let (Kind::Card(_), Kind::Bare(text)) = (&pair[0].kind, &pair[1].kind)
            && is_name(text)
        {
            return Err(ListProblem::NoCount.at(pair[1].number));
        }
    }
    Ok(())
}

/// The counts of the card lines that come next, up to a gap or anything like a heading.
fn following(later: &[Line]) -> Vec<u64> {
    let lines = later.iter().skip_while(|line| matches!(line.kind, Kind::Blank));
    let counts = lines.map_while(|line| match &line.kind {
        Kind::Card(card) if !names_a_heading(&card.name) => Some(card.count),
        _ => None,
    });
    counts.collect()
}

fn names_a_heading(name: &str) -> bool {
    name.len() < 30 && (is_card_type(name) || bare_section(name).is_some())
}

/// Tournament reports head their cards `24 Lands`, but one such line alone may mean 24 cards.
fn read_counted_headings(lines: &mut [Line], list: &mut DeckList) {
    let borne_out = (0..lines.len()).filter_map(|at| match &lines[at].kind {
        Kind::Card(card) if names_a_heading(&card.name) => {
            let heading = Heading::bare(&card.name, Some(card.count));
            (following(&lines[at + 1..]).iter().sum::<u64>() == card.count).then_some((at, heading))
        }
        _ => None,
    });
    let headings: Vec<_> = borne_out.collect();
    let is_report = headings.len() > 1;
    for (at, heading) in
        headings.into_iter().filter(|(_, heading)| is_report || heading.zone.is_some())
    {
        list.remark(lines[at].number, Doubt::CountedHeading(heading.text.clone()));
        lines[at].kind = Kind::Heading(heading);
    }
}

/// What a line is, and a remark if that is a guess.
type Settled = Result<(Kind, Option<Doubt>), ListProblem>;

fn settle_labelled(text: &str, stated: u64, later: &[Line]) -> Settled {
    let counts = following(later);
    let is_known = is_card_type(text);
    let is_heading = match is_known {
        true => !counts.is_empty() || stated == 0,
        false => stated == counts.iter().sum::<u64>() || stated == counts.len() as u64,
    };
    let kind = match is_heading {
        true => Kind::Heading(Heading::bare(text, Some(stated))),
        false => Kind::Card(decorated(text, parse_copies(&stated.to_string())?)),
    };
    let is_guess = !is_known && !counts.is_empty();
    Ok((kind, is_guess.then(|| Doubt::Labelled { line: format!("{text}: {stated}"), is_heading })))
}

fn settle_bare(text: &str, is_first: bool, later: &[Line]) -> Settled {
    let (title, stated) = split_number(text);
    let heading = Kind::Heading(Heading::bare(undecorated(title), stated));
    let counts = following(later);
    if !counts.is_empty() && stated == Some(counts.iter().sum()) {
        return Ok((heading, None));
    }
    let gap = later.iter().take_while(|line| matches!(line.kind, Kind::Blank)).count();
    let heads_cards =
        later.get(gap).is_some_and(|next| matches!(next.kind, Kind::Card(_) | Kind::Labelled(..)));
    let is_title = is_first && gap > 0;
    if looks_like_card(text) || (stated.is_some() && !heads_cards) {
        Err(ListProblem::Card(text.into()))
    } else if heads_cards && !is_title {
        Ok((heading, Some(Doubt::BareHeading(text.into()))))
    } else {
        Ok((Kind::Bare(text.into()), None))
    }
}
