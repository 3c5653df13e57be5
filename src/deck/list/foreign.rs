//! What sites give in place of a list: JSON, a link or a deck code.

use super::{DeckList, ListError, ListProblem};

/// In letters and digits. A name or a heading this long has spaces, or one case throughout.
const SHORTEST_CODE: usize = 16;

pub(super) fn refuse_json(text: &str) -> Option<Result<DeckList, ListError>> {
    let mut marks = text.chars().filter(|next| !next.is_whitespace());
    let is_json =
        matches!((marks.next()?, marks.next()?), ('{' | '[', '"') | ('[', '{' | ']') | ('{', '}'));
    is_json.then(|| Err(ListProblem::Json.into()))
}

/// What a line is, if it points to a list and is none.
pub(super) fn pointer(line: &str) -> Option<ListProblem> {
    let is_link = |word: &str| {
        let host = word.split_once('/').map_or("", |(host, _)| host);
        let domain = host.rsplit_once('.').map_or("", |(_, domain)| domain);
        word.contains("://")
            || word.starts_with("www.")
            || (domain.len() > 1 && domain.bytes().all(|byte| byte.is_ascii_lowercase()))
    };
    if line.split(' ').any(is_link) {
        return Some(ListProblem::Link);
    }
    let word = line.rsplit([':', ' ']).next()?;
    let is_code = word.bytes().filter(u8::is_ascii_alphanumeric).count() >= SHORTEST_CODE
        && word.starts_with(char::is_alphanumeric)
        && word.contains(|next: char| !next.is_ascii_uppercase())
        && (word == line || line.to_lowercase().contains("code"))
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=_-.".contains(&byte))
        && word.bytes().filter(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()).count()
            > word.len() / 4;
    is_code.then_some(ListProblem::Code)
}
