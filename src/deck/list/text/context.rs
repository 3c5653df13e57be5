//! Lines that only the rest of the list explains.

use super::card::{decorated, looks_like_card, without_pokemon_printing};
use super::line::{Heading, Kind, Line, split_number, undecorated};
use crate::deck::list::vocabulary::{bare_section, is_card_type, is_pokemon, mentions_section};
use crate::deck::list::{CardLine, DeckList, ListError, Problem, is_digits, parse_copies};
use crate::english::quoted;

/// A "count" this large, among names without counts, starts a name: `1996 World Champion`.
const YEAR_LIKE: u64 = 1000;

/// Leaves [`Kind::Bare`] only on lines that are to be skipped with a warning.
/// Returns whether the list's game may have a sideboard.
pub(super) fn settle(lines: &mut Vec<Line>, list: &mut DeckList) -> Result<bool, ListError> {
    collapse_double_spacing(lines);
    let counted = |line: &&Line| match &line.kind {
        Kind::Card(card) => card.count < YEAR_LIKE,
        kind => matches!(kind, Kind::Labelled(..)),
    };
    let counted = lines.iter().filter(counted).count();
    let bare = lines.iter().filter(|line| matches!(line.kind, Kind::Bare(_))).count();
    let has_pokemon = lines.iter().any(|line| match &line.kind {
        Kind::Labelled(text, _) | Kind::Heading(Heading { text, .. }) => is_pokemon(text),
        _ => false,
    });
    if counted == 0 && bare > lines.iter().filter(|line| matches!(line.kind, Kind::Card(_))).count()
    {
        read_names_alone(lines, list)?;
    } else {
        if has_pokemon {
            end_at_total(lines, list);
        }
        refuse_uncounted_card(lines)?;
        for at in 0..lines.len() {
            let (line, later) = lines[at..].split_at_mut(1);
            settle_line(&mut line[0], later, at == 0, list)?;
        }
        if bare > counted + 2
            && let Some(line) = lines.iter().find(|line| matches!(line.kind, Kind::Bare(_)))
        {
            let advice = "most lines have no count, but some do; give every card a count, or none";
            return Err(Problem::Unreadable(advice).at(line.number));
        }
    }
    // Pokémon has no sideboard.
    Ok(!drop_pokemon_printings(lines, has_pokemon))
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

/// Whatever follows a Pokémon list's total is no part of it.
fn end_at_total(lines: &mut Vec<Line>, list: &mut DeckList) {
    let Some(total) = lines.iter().position(|line| matches!(line.kind, Kind::Total(_))) else {
        return;
    };
    if let Some(line) = lines.drain(total + 1..).find(|line| !matches!(line.kind, Kind::Blank)) {
        list.remark(line.number, "skipped the text from here on, which follows the total".into());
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
        true => "took the number that ends each line as its count",
        false => "no line has a count, so each is one card",
    };
    list.remark(None, guess.into());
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
            return Err(Problem::Card(text).at(line.number));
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
            let advice =
                "this line has no count; put one before a card, or a colon after a heading";
            return Err(Problem::Unreadable(advice).at(pair[1].number));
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

fn settle_line(
    line: &mut Line,
    later: &[Line],
    is_first: bool,
    list: &mut DeckList,
) -> Result<(), ListError> {
    let number = line.number;
    line.kind = match std::mem::replace(&mut line.kind, Kind::Blank) {
        // Tournament reports head their lists `24 Lands`, but a sketch of a deck may mean the cards.
        Kind::Card(card)
            if names_a_heading(&card.name)
                && following(later).iter().sum::<u64>() == card.count =>
        {
            list.remark(
                number,
                format!(
                    "took '{} {}' as a heading, as that many cards follow it",
                    card.count, card.name
                ),
            );
            Kind::Heading(Heading::bare(&card.name, Some(card.count)))
        }
        Kind::Card(card) if card.count >= YEAR_LIKE => {
            list.remark(
                number,
                format!(
                    "read {} copies of {}; if that is a title, put '#' before it",
                    card.count,
                    quoted(&card.name)
                ),
            );
            Kind::Card(card)
        }
        Kind::Labelled(text, stated) => {
            let counts = following(later);
            let borne_out = stated == counts.iter().sum::<u64>() || stated == counts.len() as u64;
            let is_known = is_card_type(&text);
            let is_heading = if is_known { !counts.is_empty() || stated == 0 } else { borne_out };
            if !is_known && !counts.is_empty() {
                let reading = if is_heading { "a heading" } else { "a card and its count" };
                list.remark(
                    number,
                    format!("took {} as {reading}", quoted(&format!("{text}: {stated}"))),
                );
            }
            match is_heading {
                true => Kind::Heading(Heading::bare(&text, Some(stated))),
                false => Kind::Card(decorated(
                    &text,
                    parse_copies(&stated.to_string()).map_err(|problem| problem.at(number))?,
                )),
            }
        }
        Kind::Bare(text) => {
            let (title, stated) = split_number(&text);
            let counts = following(later);
            let borne_out = !counts.is_empty() && stated == Some(counts.iter().sum());
            let is_title =
                is_first && later.first().is_some_and(|next| matches!(next.kind, Kind::Blank));
            let heads_cards = later.iter().find(|line| !matches!(line.kind, Kind::Blank));
            let heads_cards = heads_cards
                .is_some_and(|next| matches!(next.kind, Kind::Card(_) | Kind::Labelled(..)));
            if !borne_out && (looks_like_card(&text) || stated.is_some() && !heads_cards) {
                return Err(Problem::Card(text).at(number));
            }
            if borne_out || (heads_cards && !is_title && !undecorated(title).is_empty()) {
                if !borne_out {
                    list.remark(
                        number,
                        format!("took {} as a heading; a card needs its count", quoted(&text)),
                    );
                }
                Kind::Heading(Heading::bare(undecorated(title), stated))
            } else {
                Kind::Bare(text)
            }
        }
        kind => kind,
    };
    Ok(())
}

/// Without Pokémon headings, most lines must end in a printing whose set is in capitals.
/// Returns whether the list is one of Pokémon cards.
fn drop_pokemon_printings(lines: &mut [Line], has_pokemon: bool) -> bool {
    let cards = lines
        .iter_mut()
        .filter_map(|line| if let Kind::Card(card) = &mut line.kind { Some(card) } else { None });
    let cards: Vec<&mut CardLine> = cards.collect();
    let printed = |name: &str| {
        without_pokemon_printing(name)
            .is_some_and(|short| !name[short.len()..].contains(char::is_lowercase))
    };
    let is_pokemon =
        has_pokemon || cards.iter().filter(|card| printed(&card.name)).count() * 2 > cards.len();
    if is_pokemon {
        for card in cards {
            let name = without_pokemon_printing(&card.name).unwrap_or(&card.name);
            // `Boss's Orders (Ghetsis)` is one more printing of Boss's Orders.
            let subtitled = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
            card.name.truncate(
                subtitled
                    .filter(|(_, subtitle)| subtitle.matches(' ').count() < 2)
                    .map_or(name.len(), |(name, _)| name.len()),
            );
        }
    }
    is_pokemon
}
