//! Names compared as players type them: without case, accents or punctuation.

use unicode_normalization::UnicodeNormalization;

/// The words of a name, folded, with one space between them.
pub(crate) fn fold_words(name: &str) -> String {
    let lower = if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfkd().flat_map(char::to_lowercase).collect()
    };
    let mut folded = String::with_capacity(lower.len());
    for character in lower.chars() {
        match character {
            // Only these marks are accents; in other scripts a mark makes another letter.
            '\u{300}'..='\u{36f}' | '\'' | '’' | '‘' | 'ʼ' | '`' | '.' => {}
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ß' => folded.push_str("ss"),
            'ø' => folded.push('o'),
            _ if is_punctuation(character) => {
                if !folded.is_empty() && !folded.ends_with(' ') {
                    folded.push(' ');
                }
            }
            // Other symbols tell cards apart, as in Nidoran♀ and Nidoran♂.
            _ => folded.push(character),
        }
    }
    folded.truncate(folded.trim_end().len());
    if folded.is_empty() { name.trim().to_lowercase() } else { folded }
}

/// A key that is equal for any two spellings of one name.
pub(crate) fn fold(name: &str) -> String {
    let mut folded = fold_words(name);
    folded.retain(|character| character != ' ');
    folded
}

/// The symbols in cards' names that no keyboard has, and what players type for them.
const TYPED: [(&str, &str); 13] = [
    ("☆", " "),
    ("★", " "),
    ("△", " "),
    ("◇", " Prism Star"),
    ("α", " Alpha"),
    ("β", " Beta"),
    ("γ", " Gamma"),
    ("δ", " Delta"),
    ("Δ", " Delta"),
    ("Ω", " Omega"),
    ("ω", " Omega"),
    ("Σ", " Sigma"),
    ("∀", "A"),
];

/// A name with words, or a space, for its stars and Greek letters: `Falchion Beta` for `Falchionβ`.
pub(crate) fn as_typed(name: &str) -> String {
    let typed =
        TYPED.iter().fold(name.to_owned(), |name, (symbol, word)| name.replace(symbol, word));
    typed.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether `word` is one of `words`, which are separated by spaces.
pub(crate) fn has_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|own| own == word)
}

/// Whether a name has all of some folded words, in any order.
pub(crate) fn has_words(name: &str, words: &str) -> bool {
    let own = fold_words(name);
    words.split(' ').all(|word| has_word(&own, word))
}

fn is_punctuation(character: char) -> bool {
    character.is_ascii_punctuation()
        || character.is_whitespace()
        || character.is_control()
        || matches!(character, '\u{2010}'..='\u{2027}' | '«' | '»' | '¡' | '¿' | '®' | '・' | '、')
}

#[cfg(test)]
mod tests {
    use super::fold;

    #[test]
    fn spellings_meet_and_different_cards_do_not() {
        for (a, b) in [
            ("Gaea’s Might", "gaeas-might"),
            ("Fire /// Ice", "FIRE/ICE"),
            ("Æther Vial", "Aether Vial"),
            ("Dandân", "Danda\u{302}n"),
            ("Henzie “Toolbox” Torre", "henzie toolbox torre"),
        ] {
            assert_eq!(fold(a), fold(b));
        }
        for (a, b) in [("Nidoran♀", "Nidoran♂"), ("ガス", "カス"), ("_____", "!")] {
            assert_ne!(fold(a), fold(b));
        }
    }
}
