//! Text from a source's data, made fit to be a field of a table's line.

/// What parts the faces within a field.
pub(super) const FACES: &str = " // ";

/// The name of a card's first face.
pub(super) fn front(name: &str) -> &str {
    name.split(FACES).next().unwrap_or(name)
}

/// Puts a text on one line, as tabs and line ends would break the table's lines.
pub(super) fn one_line(text: &str) -> String {
    text.split(|next: char| next.is_whitespace() || next.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Cleans a text to be one field of one face, which must not hold the mark between faces.
pub(super) fn of_one_face(text: &str) -> String {
    one_line(text).replace(FACES, " / ")
}
