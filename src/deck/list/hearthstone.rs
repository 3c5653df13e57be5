//! Hearthstone's export: `# 2x (3) Name` comments above a deck code, which is not read.

use super::{CardLine, DeckList, ListError, ListProblem, Zone, parse_copies};
use crate::counts::is_digits;
use crate::game::HEARTHSTONE;

struct Entry<'a> {
    indent: usize,
    count: &'a str,
    name: &'a str,
}

fn entry(line: &str) -> Option<Entry<'_>> {
    let comment = line.trim().strip_prefix('#')?;
    let (count, rest) = comment.trim_start().split_once(['x', 'X'])?;
    let (cost, name) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
    let indent = comment.len() - comment.trim_start().len();
    (is_digits(count) && is_digits(cost) && !name.trim().is_empty()).then_some(Entry {
        indent,
        count,
        name,
    })
}

fn is_code(line: &str) -> bool {
    line.starts_with("AAE") && !line.contains(' ')
}

pub(super) fn read(text: &str) -> Option<Result<DeckList, ListError>> {
    match text.lines().find_map(entry) {
        Some(first) => Some(cards(text, first.indent)),
        None => is_code(text.trim()).then(|| Err(ListProblem::HearthstoneCode.into())),
    }
}

fn cards(text: &str, indent: usize) -> Result<DeckList, ListError> {
    let mut list = DeckList::of_game(&HEARTHSTONE);
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if let Some(entry) = entry(line) {
            // The cards that another card brings along are indented under it.
            let zone = if entry.indent > indent { Zone::Sideboard } else { Zone::Library };
            let count = parse_copies(entry.count).map_err(|problem| problem.at(number))?;
            list.cards.push(CardLine::new(entry.name, count, zone));
        } else if !line.starts_with("##")
            && line.trim_start_matches(['#', ' ']).starts_with(|c: char| c.is_ascii_digit())
        {
            return Err(ListProblem::HearthstoneLine.at(number));
        } else if !line.is_empty() && !line.starts_with('#') && !is_code(line) {
            list.skip(number, line);
        }
    }
    Ok(list)
}
