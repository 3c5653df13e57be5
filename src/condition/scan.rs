//! The words and signs of a condition. Names may hold digits and `-`, so the parser asks for
//! what it expects instead of reading a list of tokens.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::error::{Problem, SyntaxError};
use super::{CountTest, Relation};
use crate::counts::{CountError, is_digits, parse_chance, parse_count, parse_range};
use crate::exact::Fraction;

pub(super) const KEYWORDS: [&str; 7] = ["and", "or", "not", "by", "in", "as", "turn"];
pub(crate) const QUOTES: [char; 4] = ['"', '“', '”', '„'];

pub(crate) fn is_name_char(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-') || is_combining_mark(character)
}

pub(super) fn is_keyword(word: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

pub(crate) fn parse_count_test(text: &str) -> Result<CountTest, CountError> {
    Ok(if let Some(count) = text.strip_suffix('+') {
        CountTest::Is(Relation::AtLeast, parse_count(count)?)
    } else if let Some(count) = text.strip_suffix('-') {
        CountTest::Is(Relation::AtMost, parse_count(count)?)
    } else if is_digits(text) {
        CountTest::Is(Relation::Exactly, parse_count(text)?)
    } else {
        CountTest::Between(parse_range(text)?)
    })
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a str,
    /// Never on white space.
    pub(super) at: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: text.len() - text.trim_start().len() }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn take(&mut self, bytes: usize) -> Range<usize> {
        let span = self.at..self.at + bytes;
        self.at = self.text.len() - self.text[span.end..].trim_start().len();
        span
    }

    fn run_of(&self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|character| !wanted(character)).unwrap_or(rest.len())]
    }

    /// The next word, or nothing if a sign is next.
    pub(super) fn word(&self) -> &'a str {
        self.run_of(is_name_char)
    }

    pub(super) fn sign(&mut self, sign: &str) -> bool {
        let found = self.rest().starts_with(sign);
        if found {
            self.take(sign.len());
        }
        found
    }

    pub(super) fn keyword(&mut self, keyword: &str) -> bool {
        let found = self.word().eq_ignore_ascii_case(keyword);
        if found {
            self.take(keyword.len());
        }
        found
    }

    /// A keyword only before `(`, so that it can also be a name.
    pub(super) fn function(&mut self, name: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.keyword(name) && ahead.sign("(");
        if found {
            *self = ahead;
        }
        found
    }

    pub(super) fn at_quote(&self) -> bool {
        self.rest().starts_with(QUOTES)
    }

    /// The text between double quotes, and the span with them.
    pub(super) fn quoted(&mut self) -> Result<(&'a str, Range<usize>), SyntaxError> {
        let rest = self.rest();
        let mut quotes = rest.match_indices(QUOTES);
        let (Some((_, open)), Some((end, close))) = (quotes.next(), quotes.next()) else {
            return Err(self.error(Problem::Unclosed("quote")));
        };
        Ok((&rest[open.len()..end], self.take(end + close.len())))
    }

    /// Digits and signs up to the next word, read by `parse`.
    pub(super) fn numeric<T>(
        &mut self,
        signs: &str,
        expected: &'static str,
        parse: impl Fn(&str) -> Result<T, CountError>,
    ) -> Result<T, SyntaxError> {
        let text = self.run_of(|character| is_name_char(character) || signs.contains(character));
        match parse(text) {
            Ok(parsed) => {
                self.take(text.len());
                Ok(parsed)
            }
            Err(CountError::Malformed(_)) => Err(self.error(Problem::Expected(expected))),
            Err(error) => Err(SyntaxError { problem: error.into(), span: self.take(text.len()) }),
        }
    }

    pub(super) fn number(&mut self, expected: &'static str) -> Result<u64, SyntaxError> {
        self.numeric("", expected, parse_count)
    }

    pub(super) fn chance(&mut self) -> Result<Fraction, SyntaxError> {
        let number =
            self.run_of(|character| character.is_ascii_digit() || "./,".contains(character));
        let mut ahead = *self;
        let mut span = ahead.take(number.len());
        if ahead.rest().starts_with('%') {
            span.end = ahead.take(1).end;
        }
        let parsed = parse_chance(&self.text[span.clone()]);
        *self = ahead;
        parsed.map_err(|error| SyntaxError { problem: Problem::Chance(error), span })
    }

    /// A fault at the next word or sign.
    pub(super) fn error(&self, problem: Problem) -> SyntaxError {
        let sign = self.rest().chars().next().map_or(0, char::len_utf8);
        SyntaxError { problem, span: self.at..self.at + self.word().len().max(sign) }
    }
}
