//! The entry that a line of a file holds, without its comment or a spreadsheet's marks.

use crate::condition::QUOTES;

/// A line without the empty cells and the quoting that a spreadsheet adds when it saves it.
pub(super) fn without_cell_marks(line: &str) -> String {
    let line = line.trim().trim_end_matches([',', ';', '\t', ' ']);
    match line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if !inner.replace("\"\"", "").contains('"') => inner.replace("\"\"", "\""),
        _ => line.into(),
    }
}

/// The numbered lines of a tags or needs file, without blank lines and `#` comments.
///
/// After other text, a comment starts at a `#` that is outside quotes and not part of a name
/// such as `Fortress #1`.
pub(crate) fn entries(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter_map(|(number, line)| {
        let line = line.trim();
        let mut in_quotes = false;
        let comment = line.char_indices().find(|&(at, character)| {
            in_quotes ^= QUOTES.contains(&character);
            let opens = || {
                let numbered = line[at + 1..].starts_with(|next: char| next.is_ascii_digit());
                at == 0 || (line[..at].ends_with([' ', '\t']) && !numbered)
            };
            character == '#' && !in_quotes && opens()
        });
        let entry = line[..comment.map_or(line.len(), |(at, _)| at)]
            .trim_end_matches([',', ';', '\t', ' ']);
        (!entry.is_empty()).then_some((number, entry))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_end_where_names_begin() {
        let text = "# title\n\n a=Fortress #1 # why\n;;\n\"x # y\" as z;\n„x # y“ # why";
        assert_eq!(
            entries(text).collect::<Vec<_>>(),
            [(3, "a=Fortress #1"), (5, "\"x # y\" as z"), (6, "„x # y“")]
        );
    }
}
