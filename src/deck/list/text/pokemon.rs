//! What only Pokémon lists do: lines end in a printing, and the total ends the list.

use super::card::without_printing;
use super::line::{Content, Heading, Line};
use crate::cards::printing_code;
use crate::deck::list::vocabulary::is_pokemon;
use crate::deck::list::{DeckList, Doubt, Reading};
use crate::deck::namesakes::number_in;
use crate::game::POKEMON;

/// What a tournament site adds to the name of a card that has no printing.
const KINDS: [&str; 4] = ["Basic", "Special", "ACESPEC", "ACE SPEC"];

/// Returns whether this is a Pokémon list. Without its headings, some lines must end in a printing
/// whose set is in capitals, and most must do so or be known cards.
pub(super) fn apply(lines: &mut Vec<Line>, list: &mut DeckList, reading: &Reading<'_>) -> bool {
    let is_headed = lines.iter().any(|line| match &line.content {
        Content::Labelled(text, _) | Content::Heading(Heading { text, .. }) => is_pokemon(text),
        _ => false,
    });
    if !is_headed {
        let names = lines.iter().filter_map(|line| match &line.content {
            Content::Card(card) => Some(split(&card.name)),
            _ => None,
        });
        let (names, printings): (Vec<&str>, Vec<_>) = names.collect();
        // The games that go by card numbers, such as `OP01-016`, have lines of this shape too.
        let is_numbered = lines.iter().any(
            |line| matches!(&line.content, Content::Card(card) if number_in(&card.name).is_some()),
        );
        let printed =
            printings.iter().flatten().filter(|(set, _)| !set.contains(char::is_lowercase)).count();
        let is_known = printed > 0 && reading.is_game(&POKEMON, &names) == Some(true);
        if !is_known && (is_numbered || 2 * printed <= names.len()) {
            return false;
        } else if !is_known {
            list.remark(None, Doubt::PokemonPrintings);
        }
    }
    list.game = Some(&POKEMON);
    end_at_total(lines, list);
    for line in lines {
        if let Content::Card(card) = &mut line.content {
            let (name, printing) = split(&card.name);
            card.printing = printing.map(|(set, number)| printing_code(set, number));
            card.name.truncate(name.len());
        }
    }
    true
}

/// The name, set and number of `Dreepy TWM 128`, or of `Dreepy TWM-128 : H` with its regulation mark.
fn split(line: &str) -> (&str, Option<(&str, &str)>) {
    let line = line.rsplit_once(" : ").filter(|(_, mark)| mark.len() == 1).map_or(line, |it| it.0);
    let line =
        line.rsplit_once(" - ").filter(|(_, kind)| KINDS.contains(kind)).map_or(line, |it| it.0);
    let joined =
        line.rsplit_once(' ').and_then(|(name, code)| Some((name, code.rsplit_once('-')?)));
    let is_code = |(_, (set, number)): &(&str, (&str, &str))| {
        set.len() > 1
            && !set.contains(char::is_lowercase)
            && number.ends_with(|last: char| last.is_ascii_digit())
    };
    let (name, printing) = match (without_printing(line), joined.filter(is_code)) {
        (_, Some((name, printing))) => (name, Some(printing)),
        (Some(name), _) => {
            let mut marks = line[name.len()..].split_whitespace();
            (name, marks.next().zip(marks.next()))
        }
        _ => (line, None),
    };
    (without_subtitle(name), printing)
}

fn end_at_total(lines: &mut Vec<Line>, list: &mut DeckList) {
    let Some(total) = lines.iter().position(|line| matches!(line.content, Content::Total(_)))
    else {
        return;
    };
    if let Some(line) =
        lines.drain(total + 1..).find(|line| !matches!(line.content, Content::Blank))
    {
        list.remark(line.number, Doubt::SkippedAfterTotal);
    }
}

/// `Boss's Orders (Ghetsis)` is one more printing of Boss's Orders.
fn without_subtitle(name: &str) -> &str {
    let split = name.strip_suffix(')').and_then(|name| name.rsplit_once(" ("));
    split.filter(|(_, subtitle)| subtitle.split(' ').count() <= 2).map_or(name, |(name, _)| name)
}
