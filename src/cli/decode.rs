//! Bytes to text, however the file was saved. Every file that a user writes comes through here.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DecodeError {
    #[error("the file is empty; save or export it again")]
    Empty,
    #[error("this is not a text file that can be read; save it as plain text or CSV, in UTF-8")]
    Binary,
    #[error("the file is cut off or damaged in the middle of a character; save it again as UTF-8")]
    Truncated,
}

/// Returns the text of a whole file, [`tidied`]. A byte order mark wins over the detector's guess.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The hint of a Western country keeps a lone name such as Barad-dûr from seeming Baltic.
    let (text, _, is_damaged) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    let text = tidied(&text)?;
    if is_damaged {
        Err(DecodeError::Truncated)
    } else if text.trim().is_empty() {
        Err(DecodeError::Empty)
    } else {
        Ok(text)
    }
}

/// Gives a text `\n` between its lines, plain spaces and digits, and no invisible characters.
pub(super) fn tidied(text: &str) -> Result<String, DecodeError> {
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
    Ok(plain.collect())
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
        ] {
            assert_eq!(decode(&bytes).as_deref(), Ok(TEXT), "{bytes:?}");
        }
        assert_eq!(decode(b"1 Caf\xe9").as_deref(), Ok("1 Café"));
    }

    #[test]
    fn short_lists_in_a_code_page_read_rightly() {
        use encoding_rs::{SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
        for (encoding, text) in [
            (WINDOWS_1252, "4 Lórien Revealed\n20 Island\n"),
            (WINDOWS_1252, "4 Jötun Grunt\n4 Troll of Khazad-dûm\n"),
            (WINDOWS_1252, "1 Barad-dûr\n1 Altaïr Ibn-La’Ahad\n"),
            (WINDOWS_1252, "Pokémon: 4\n4 Salamèche MEW 4\nÉnergie: 8\n8 Énergie Feu SVE 2\n"),
            (WINDOWS_1251, "4 Удар Молнии\n20 Гора\n"),
            (SHIFT_JIS, "4 ゴブリンの先達\n20 山\n"),
            (UTF_8, "# burn\n4 Dandân\n20 Гора\n"),
        ] {
            let bytes = encoding.encode(text).0;
            assert_eq!(decode(&bytes).as_deref(), Ok(text));
        }
    }

    #[test]
    fn what_is_no_text_is_refused() {
        assert_eq!(decode(b"\xef\xbb\xbf \r\n"), Err(DecodeError::Empty));
        assert_eq!(decode(b"PK\x03\x04\x14\0\0\0\x08\0"), Err(DecodeError::Binary));
        assert_eq!(decode(b"4\0 \0A\0"), Err(DecodeError::Binary));
        assert_eq!(decode(b"\xff\xfe4\0 \0A"), Err(DecodeError::Truncated));
        assert_eq!(decode(b"\xef\xbb\xbf4 Caf\xc3"), Err(DecodeError::Truncated));
    }
}
