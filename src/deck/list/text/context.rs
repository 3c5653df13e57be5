//! Lines that only the rest of the list explains.

use super::card::{decorated, looks_like_card, seems_several};
use super::line::{Content, Heading, Line, split_number, undecorated};
use super::uncounted;
use crate::deck::list::foreign::pointer;
use crate::deck::list::vocabulary::{bare_section, is_board, is_card_type, set_aside};
use crate::deck::list::{CardLine, DeckList, Doubt, ListError, ListProblem, Reading, parse_copies};

/// A "count" this large, among names without counts, starts a name: `1996 World Champion`.
const YEAR_LIKE: u64 = 1000;
/// A link may come with this many lines of title. More lines are a list of names.
const MOST_TITLE_LINES: usize = 4;

/// Leaves [`Content::Bare`] only on lines that are to be skipped with a warning.
pub(super) fn settle(
    lines: &mut Vec<Line>,
    list: &mut DeckList,
    reading: &Reading<'_>,
) -> Result<(), ListError> {
    drop_pointers(lines)?;
    refuse_several_cards(lines, reading)?;
    collapse_double_spacing(lines);
    let counted = |line: &&Line| match &line.content {
        Content::Card(card) => card.count < YEAR_LIKE,
        content => matches!(content, Content::Labelled(..)),
    };
    let counted = lines.iter().filter(counted).count();
    let bare = lines.iter().filter(|line| matches!(line.content, Content::Bare(_))).count();
    if counted == 0
        && bare > lines.iter().filter(|line| matches!(line.content, Content::Card(_))).count()
    {
        uncounted::read_names_alone(lines, list)?;
    } else {
        uncounted::read_cards(lines, list, reading, bare > counted + 2);
        read_counted_headings(lines, list);
        for at in 0..lines.len() {
            let (Line { number, content }, later) = (&lines[at], &lines[at + 1..]);
            let settled = match content {
                Content::Labelled(text, stated) => {
                    let has_headings = lines[..at].iter().any(
                        |line| matches!(&line.content, Content::Heading(it) if it.stated.is_some()),
                    );
                    settle_labelled(text, *stated, has_headings, later)
                }
                Content::Bare(text) => settle_bare(text, at == 0, later),
                Content::Card(card) if card.count >= YEAR_LIKE => {
                    let (count, name) = (card.count, card.name.clone());
                    list.remark(*number, Doubt::YearLikeCount { count, name });
                    continue;
                }
                _ => continue,
            };
            let (content, guess) = settled.map_err(|problem| problem.at(*number))?;
            if let Some(guess) = guess {
                list.remark(*number, guess);
            }
            lines[at].content = content;
        }
    }
    for at in 0..lines.len() {
        settle_set_aside(&mut lines[at..], reading);
    }
    Ok(())
}

/// Beside cards, a link or a code says nothing more. Without any, it was taken for the list.
fn drop_pointers(lines: &mut Vec<Line>) -> Result<(), ListError> {
    let cards = lines
        .iter()
        .filter(|line| matches!(line.content, Content::Card(_) | Content::Labelled(..)))
        .count();
    let names = lines.iter().filter(|line| matches!(line.content, Content::Bare(_))).count();
    for line in lines.iter().filter(|_| cards == 0 && names <= MOST_TITLE_LINES) {
        if let Content::Pointer(text) = &line.content
            && let Some(problem) = pointer(text)
        {
            return Err(problem.at(line.number));
        }
    }
    lines.retain(|line| !matches!(line.content, Content::Pointer(_)));
    Ok(())
}

fn refuse_several_cards(lines: &[Line], reading: &Reading<'_>) -> Result<(), ListError> {
    let is_several = |line: &&Line| matches!(&line.content, Content::Card(card) if seems_several(&card.name) && reading.facts(&card.name).is_none());
    lines
        .iter()
        .find(is_several)
        .map_or(Ok(()), |line| Err(ListProblem::SeveralCards.at(line.number)))
}

/// `Tokens` heads tokens in one list, and the cards that make them in another.
fn settle_set_aside(lines: &mut [Line], reading: &Reading<'_>) {
    let [Line { content: Content::Heading(heading), .. }, later @ ..] = lines else { return };
    let Some((zone, most)) = set_aside(&heading.text).filter(|_| heading.zone.is_none()) else {
        return;
    };
    let cards: Vec<&CardLine> = later
        .iter()
        .skip_while(|line| {
            matches!(&line.content, Content::Blank | Content::Heading(Heading { zone: None, .. }))
        })
        .map_while(|line| if let Content::Card(card) = &line.content { Some(card) } else { None })
        .collect();
    // A few tokens share a card's name.
    let of_the_library = cards.iter().filter(|card| reading.is_library_card(&card.name)).count();
    let is_empty = heading.stated == Some(0)
        || matches!(
            later,
            [Line { content: Content::Blank, .. }, Line { content: Content::Heading(_), .. }, ..]
        );
    if 2 * of_the_library <= cards.len()
        && cards.iter().map(|card| card.count).sum::<u64>() <= most
        && !is_empty
    {
        (heading.zone, heading.is_short) = (Some(zone), true);
    }
}

/// Where no card touches the line above it, one blank line is no gap.
fn collapse_double_spacing(lines: &mut Vec<Line>) {
    let is_blank = |line: &Line| matches!(line.content, Content::Blank);
    let leading = lines.iter().take_while(|line| is_blank(line)).count();
    lines.drain(..leading);
    let is_entry = |line: &Line| {
        matches!(line.content, Content::Card(_) | Content::Bare(_) | Content::Labelled(..))
    };
    let leads_entry = |line: &Line| is_entry(line) || matches!(line.content, Content::Heading(_));
    let touching = lines.windows(2).any(|pair| leads_entry(&pair[0]) && is_entry(&pair[1]));
    if !touching && lines.iter().filter(|line| is_entry(line)).count() > 2 {
        let mut after_text = false;
        lines.retain(|line| {
            !(std::mem::replace(&mut after_text, !is_blank(line)) && is_blank(line))
        });
    }
}

/// The counts of the card lines that come next, up to a gap or anything like a heading.
fn following(later: &[Line]) -> Vec<u64> {
    let lines = later.iter().skip_while(|line| matches!(line.content, Content::Blank));
    let counts = lines.map_while(|line| match &line.content {
        Content::Card(card) if !names_a_heading(&card.name) => Some(card.count),
        _ => None,
    });
    counts.collect()
}

fn names_a_heading(name: &str) -> bool {
    name.len() < 30 && (is_card_type(name) || bare_section(name).is_some())
}

/// Tournament reports head their cards `24 Lands`, but one such line alone may mean 24 cards.
fn read_counted_headings(lines: &mut [Line], list: &mut DeckList) {
    let borne_out = (0..lines.len()).filter_map(|at| match &lines[at].content {
        Content::Card(card) if names_a_heading(&card.name) => {
            let heading = Heading::bare(&card.name, Some(card.count));
            let is_borne_out = following(&lines[at + 1..]).iter().sum::<u64>() == card.count;
            (is_borne_out || is_board(&card.name)).then_some((at, heading))
        }
        _ => None,
    });
    let headings: Vec<_> = borne_out.collect();
    let is_report = headings.len() > 1;
    for (at, heading) in
        headings.into_iter().filter(|(_, heading)| is_report || heading.zone.is_some())
    {
        if !is_report && !is_board(&heading.text) {
            list.remark(lines[at].number, Doubt::CountedHeading(heading.text.clone()));
        }
        lines[at].content = Content::Heading(heading);
    }
}

/// What a line is, and a remark if that is a guess.
type Settled = Result<(Content, Option<Doubt>), ListProblem>;

fn settle_labelled(text: &str, stated: u64, has_headings: bool, later: &[Line]) -> Settled {
    let counts = following(later);
    let is_known = is_card_type(text);
    let is_heading = match is_known {
        true => !counts.is_empty() || stated == 0 || has_headings,
        false => stated == counts.iter().sum::<u64>() || stated == counts.len() as u64,
    };
    let content = match is_heading {
        true => Content::Heading(Heading::bare(text, Some(stated))),
        false => Content::Card(decorated(text, parse_copies(&stated.to_string())?)),
    };
    let is_guess = !is_known && !counts.is_empty();
    Ok((
        content,
        is_guess.then(|| Doubt::Labelled { line: format!("{text}: {stated}"), is_heading }),
    ))
}

fn settle_bare(text: &str, is_first: bool, later: &[Line]) -> Settled {
    let (title, stated) = split_number(text);
    let heading = Content::Heading(Heading::bare(undecorated(title), stated));
    let counts = following(later);
    if !counts.is_empty() && stated == Some(counts.iter().sum()) {
        return Ok((heading, None));
    }
    let gap = later.iter().take_while(|line| matches!(line.content, Content::Blank)).count();
    let heads_cards = later
        .get(gap)
        .is_some_and(|next| matches!(next.content, Content::Card(_) | Content::Labelled(..)));
    let is_title = is_first && gap > 0;
    if looks_like_card(text) || (stated.is_some() && !heads_cards) {
        Err(ListProblem::Card(text.into()))
    } else if heads_cards && !is_title {
        Ok((heading, Some(Doubt::BareHeading(text.into()))))
    } else {
        Ok((Content::Bare(text.into()), None))
    }
}
