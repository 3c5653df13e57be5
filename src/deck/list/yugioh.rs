//! Yu-Gi-Oh! `.ydk` files and `ydke://` links. Both hold passcodes, which serve as the names.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{CardLine, Damage, DeckList, Doubt, ListError, ListProblem, Zone};
use crate::counts::is_digits;
use crate::game::YUGIOH;

const ZONES: [Zone; 3] = [Zone::Library, Zone::ExtraDeck, Zone::Sideboard];

pub(super) fn read_link(text: &str) -> Option<Result<DeckList, ListError>> {
    let (scheme, link) = text.trim().split_once("://")?;
    scheme.eq_ignore_ascii_case("ydke").then(|| link_cards(link))
}

fn link_cards(link: &str) -> Result<DeckList, ListError> {
    let link: String = link.split_whitespace().collect();
    let parts: Vec<&str> = link.split('!').collect();
    if parts.len() < ZONES.len() {
        return Err(ListProblem::Damaged(Damage::LinkParts).into());
    }
    let mut list = DeckList::of_game(&YUGIOH);
    for (part, zone) in parts.into_iter().zip(ZONES) {
        let bytes = STANDARD_NO_PAD.decode(part.trim_end_matches('=')).ok();
        let Some((passcodes, [])) = bytes.as_deref().map(<[u8]>::as_chunks::<4>) else {
            return Err(ListProblem::Damaged(Damage::LinkPart(zone)).into());
        };
        let names = passcodes.iter().map(|&bytes| u32::from_le_bytes(bytes).to_string());
        list.cards.extend(names.map(|name| CardLine::new(&name, 1, zone)));
    }
    Ok(list)
}

pub(super) fn read_file(text: &str) -> Option<Result<DeckList, ListError>> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let marked = lines().any(|line| marker(line).is_some());
    let cards = || lines().filter(|line| !line.starts_with(['#', '!', '$']));
    let passcodes = cards().filter_map(passcode).filter(|passcode| passcode.len() >= 4).count();
    (passcodes > 0 && (passcodes == cards().count() || marked && passcodes * 2 >= cards().count()))
        .then(|| file_cards(text))
}

fn marker(line: &str) -> Option<Zone> {
    let word = line.strip_prefix(['#', '!'])?.trim();
    let at =
        ["main", "extra", "side"].iter().position(|marker| marker.eq_ignore_ascii_case(word))?;
    Some(ZONES[at])
}

/// A client's own section, such as `#spare`. Any other `#` line is a comment.
fn is_other_section(line: &str) -> bool {
    let words = [
        "spare",
        "representative",
        "pickup",
        "case",
        "protector",
        "field",
        "mate",
        "maybe",
        "tokens",
    ];
    line.starts_with('!')
        || line
            .strip_prefix('#')
            .is_some_and(|word| words.iter().any(|own| own.eq_ignore_ascii_case(word.trim())))
}

/// Some editors write the card's name after it, as a comment.
fn passcode(line: &str) -> Option<&str> {
    let code = line.split(['#', '-']).next()?.trim();
    is_digits(code).then_some(code)
}

fn file_cards(text: &str) -> Result<DeckList, ListError> {
    let mut list = DeckList::of_game(&YUGIOH);
    let mut zone = Zone::Library;
    let mut ended = false;
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if let Some(marked) = marker(line) {
            zone = marked;
            ended |= zone != Zone::Library;
        } else if is_other_section(line) {
            zone = Zone::Elsewhere;
        } else if line.starts_with('$') || (zone == Zone::Elsewhere && !is_digits(line)) {
            continue;
        } else if let Some(code) = passcode(line) {
            let code =
                code.parse::<u32>().map_err(|_| ListProblem::Card(line.into()).at(number))?;
            list.cards.push(CardLine::new(&code.to_string(), 1, zone));
        } else if line.contains(|c: char| c.is_ascii_digit()) && !line.starts_with('#') {
            return Err(ListProblem::YdkLine.at(number));
        } else if !line.is_empty() && !line.starts_with('#') {
            list.skip(number, line);
        }
    }
    if !ended {
        list.remark(None, Doubt::YdkWithoutEnd);
    }
    Ok(list)
}
