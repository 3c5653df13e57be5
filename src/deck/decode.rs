//! Bytes to text, however the file was saved. Every file that `hyper` reads comes through here.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("the file is empty; save or export it again")]
    Empty,
    #[error("this is not a text file; export or save it as plain text or CSV")]
    Binary,
    #[error("the file is cut off or damaged in the middle of a character; save or export it again")]
    Truncated,
}

/// The text has `\n` between lines, and plain spaces and digits.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    let (encoding, bom) = Encoding::for_bom(bytes)
        .map_or((unmarked_utf16(bytes), 0), |(encoding, bom)| (Some(encoding), bom));
    let text = match encoding.filter(|&encoding| encoding != UTF_8) {
        Some(utf16) => utf16
            .decode_without_bom_handling_and_without_replacement(&bytes[bom..])
            .ok_or(DecodeError::Truncated)?
            .into_owned(),
        None => eight_bit(&bytes[bom..])?,
    };
    let text: String = text.split_inclusive('\n').map(without_colors).collect();
    let controls = text.chars().filter(|&c| c.is_control() && !c.is_whitespace()).count();
    if text.contains('\0')
        || text.starts_with("%PDF")
        || (controls > 16 && controls * 10 > text.len())
    {
        return Err(DecodeError::Binary);
    }
    let text = text.trim_end_matches('\x1a').replace("\r\r\n", "\n").replace("\r\n", "\n");
    let plain = text.chars().filter_map(|character| match character {
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => None,
        '０'..='９' => char::from_digit(u32::from(character) - u32::from('０'), 10),
        _ if character.is_whitespace() && character != '\t' => Some(' '),
        _ => Some(character),
    });
    Some(plain.collect::<String>()).filter(|text| !text.trim().is_empty()).ok_or(DecodeError::Empty)
}

/// A line that was copied from a terminal may be wrapped in its colour codes.
fn without_colors(line: &str) -> Cow<'_, str> {
    let Some(colored) = line.strip_prefix("\x1b[") else { return line.into() };
    let mut plain = String::new();
    for part in colored.split("\x1b[") {
        match part
            .trim_start_matches(|next: char| next.is_ascii_digit() || next == ';')
            .strip_prefix('m')
        {
            Some(rest) => plain += rest,
            None => plain.extend(["\x1b[", part]),
        }
    }
    plain.into()
}

/// Digits, spaces and line ends give UTF-16 a zero in every other byte, whatever the script.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros =
        |start: usize| bytes.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let mostly = |these: usize, those: usize| these > 4 * those && these * 20 > bytes.len();
    let (even, odd) = (zeros(0), zeros(1));
    mostly(odd, even).then_some(UTF_16LE).or(mostly(even, odd).then_some(UTF_16BE))
}

/// Line by line, as a file that two editors have touched can hold both encodings.
fn eight_bit(bytes: &[u8]) -> Result<String, DecodeError> {
    if let Err(error) = str::from_utf8(bytes)
        && error.error_len().is_none()
        // One last byte may be a Windows-1252 letter, if nothing before it says UTF-8.
        && !bytes[..bytes.len() - 1].is_ascii()
    {
        return Err(DecodeError::Truncated);
    }
    let lines = bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    let lines = lines.map(|line| match str::from_utf8(line) {
        Ok(line) => line.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(line).0,
    });
    Ok(lines.collect())
}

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
            in_quotes ^= matches!(character, '"' | '“' | '”');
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

    const TEXT: &str = "4 Dandân\n36 Island\n";

    #[test]
    fn every_encoding_gives_the_same_text() {
        let little: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [
            format!("\u{feff}{}", TEXT.replace('\n', "\r\n")).into_bytes(),
            TEXT.replace('\n', "\r").replace(' ', "\u{a0}").into_bytes(),
            b"4 Dand\xe2n\n36 Island\n".to_vec(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            format!("\x1b[1;32m{TEXT}\x1b[m").into_bytes(),
            little,
            big,
        ] {
            assert_eq!(decode(&bytes).as_deref(), Ok(TEXT), "{bytes:?}");
        }
        assert_eq!(decode(b"1 Caf\xe9").as_deref(), Ok("1 Café"));
    }

    #[test]
    fn what_is_no_text_is_refused() {
        assert_eq!(decode(b"\xef\xbb\xbf \r\n"), Err(DecodeError::Empty));
        assert_eq!(decode(b"PK\x03\x04\x14\0\0\0\x08\0"), Err(DecodeError::Binary));
        assert_eq!(decode(b"\xff\xfe4\0 \0A"), Err(DecodeError::Truncated));
        assert_eq!(decode(&"4 é\n1 é".as_bytes()[..8]), Err(DecodeError::Truncated));
    }

    #[test]
    fn comments_end_where_names_begin() {
        let text = "# title\n\n a=Fortress #1 # why\n;;\n\"x # y\" as z;\n";
        assert_eq!(
            entries(text).collect::<Vec<_>>(),
            [(3, "a=Fortress #1"), (5, "\"x # y\" as z")]
        );
    }
}
