//! Rules text in one spelling, and the patterns that take it apart.

/// What newer wordings call the card itself, after `this`.
const KINDS: &str = "land creature artifact enchantment aura equipment vehicle saga class \
    case siege spacecraft permanent token card spell";

/// What follows a card's name where the card acts or is paid. Elsewhere a name such as Desert may
/// be a type.
const AFTER_NAME: &str =
    " enters| would| doesn't| deals| is | onto| at the| without| unless| to its| from your|:|.|, s";

/// A face's type line in lower case, and its text as [`plain`] spells it.
#[derive(Clone, Copy)]
pub(super) struct FaceText<'a> {
    pub(super) types: &'a str,
    pub(super) text: &'a str,
}

impl FaceText<'_> {
    pub(super) fn is(self, kind: &str) -> bool {
        self.types.split(' ').any(|own| own == kind)
    }

    pub(super) fn is_spell(self) -> bool {
        self.is("instant") || self.is("sorcery")
    }

    /// Whether any line fits the pattern, or any part of one between commas, as a keyword does.
    pub(super) fn says(self, pattern: &str) -> bool {
        self.text.lines().flat_map(|line| line.trim().split(", ")).any(|part| fits(pattern, part))
    }
}

/// The text in lower case, with `~` for the card itself, today's wording, and no reminder text.
pub(super) fn plain(name: &str, text: &str) -> String {
    // A card that was rebalanced for Arena goes by both of its names.
    let original = name.strip_prefix("A-").unwrap_or(name);
    let (text, name) = (text.replace(name, original), original.to_lowercase());
    let mut text = text
        .to_lowercase()
        .replace("enters the battlefield", "enters")
        .replace("enter the battlefield tapped.", "enters tapped.")
        .replace("enter the battlefield", "enter")
        .replace(" to your mana pool", "");
    for kind in KINDS.split(' ') {
        text = text.replace(&format!("this {kind}"), "~");
    }
    let short = name.split(',').next().unwrap_or(&name);
    for own in [&name, short].into_iter().filter(|own| own.len() > 2) {
        for after in AFTER_NAME.split('|') {
            text = text.replace(&format!("{own}{after}"), &format!("~{after}"));
        }
    }
    let mut depth = 0u32;
    text.retain(|next| {
        depth += u32::from(next == '(');
        let is_outside = depth == 0;
        depth = depth.saturating_sub(u32::from(next == ')'));
        is_outside
    });
    text
}

/// What each `*` of the pattern stands for, if the whole text fits it. Each takes as little as it
/// can, so `* and *` parts `a and b and c` into `a` and `b and c`.
pub(super) fn parts<'a, const N: usize>(pattern: &str, text: &'a str) -> Option<[&'a str; N]> {
    gaps(pattern, text)?.try_into().ok()
}

fn gaps<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let mut pieces = pattern.split('*');
    let mut rest = text.strip_prefix(pieces.next()?)?;
    let Some(last) = pieces.next_back() else { return rest.is_empty().then(Vec::new) };
    let mut gaps = vec![];
    for piece in pieces {
        let (gap, later) = rest.split_once(piece)?;
        gaps.push(gap);
        rest = later;
    }
    gaps.push(rest.strip_suffix(last)?);
    Some(gaps)
}

/// Whether the whole text fits any of the patterns, which are parted by `|`.
pub(super) fn fits(patterns: &str, text: &str) -> bool {
    // Nearly every pattern fails, and `contains` finds that out several times sooner.
    let has_pieces = |pattern: &&str| pattern.split('*').all(|piece| text.contains(piece));
    patterns.split('|').filter(has_pieces).any(|pattern| gaps(pattern, text).is_some())
}

/// The sentences of a line, without their full stops. A quoted ability stays in its sentence.
pub(super) fn sentences(line: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let ends = line.split(move |next| {
        is_quoted ^= next == '"';
        next == '.' && !is_quoted
    });
    ends.map(str::trim).filter(|sentence| !sentence.is_empty())
}

pub(super) fn number(word: &str) -> Option<u8> {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
    let word = if word == "a" || word == "an" { "one" } else { word };
    (1..).zip(words).find(|(_, known)| *known == word).map(|(count, _)| count)
}

/// The number that a phrase starts with, and the rest of the phrase.
pub(super) fn counted(phrase: &str) -> Option<(u8, &str)> {
    let (count, rest) = phrase.trim_start_matches("up to ").split_once(' ')?;
    Some((number(count)?, rest))
}
