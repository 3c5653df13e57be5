//! The lines of a question file, one at a time. They are UTF-8, and may be still on their way.

use std::io::{self, BufRead, BufReader, Read};

use crate::cli::decode::{DecodeError, tidied};

const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub(super) enum LineError {
    #[error("the line is longer than the limit of {} MiB; put \
        its needs and tags in files", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("questions from a pipe must be UTF-8; save them as UTF-8, or give the file's name")]
    NotUtf8,
    #[error(transparent)]
    Undecodable(#[from] DecodeError),
}

pub(super) struct Lines {
    source: BufReader<Box<dyn Read>>,
    /// How many lines of the file have been read.
    count: u64,
    /// Whether the rest of a line that was too long is still to come.
    is_in_long_line: bool,
}

impl Lines {
    pub(super) fn new(source: Box<dyn Read>) -> Self {
        Self { source: BufReader::new(source), count: 0, is_in_long_line: false }
    }

    /// Whether the next line has yet to be fetched, which may take any time.
    pub(super) fn must_wait(&self) -> bool {
        !self.source.buffer().contains(&b'\n')
    }

    /// Returns the number of the next line, and that line with those that continue it.
    pub(super) fn next(&mut self) -> io::Result<Option<(u64, Result<String, LineError>)>> {
        let (mut number, mut whole) = (None, Ok(String::new()));
        while let Some(line) = self.next_in_file()? {
            let is_comment = number.is_none()
                && line.as_ref().is_ok_and(|line| line.trim_start().starts_with('#'));
            number.get_or_insert(self.count);
            let goes_on = !is_comment && line.as_ref().is_ok_and(|line| is_continued(line));
            whole = whole.and_then(|whole: String| {
                let line = line?;
                let line = if goes_on { &line[..line.trim_end().len() - 1] } else { &line };
                if whole.len() + line.len() > MAX_LINE_BYTES {
                    Err(LineError::TooLong)
                } else {
                    Ok(whole + line)
                }
            });
            if !goes_on {
                break;
            }
        }
        Ok(number.map(|number| (number, whole)))
    }

    fn next_in_file(&mut self) -> io::Result<Option<Result<String, LineError>>> {
        if self.is_in_long_line {
            self.source.skip_until(b'\n')?;
        }
        let mut bytes = vec![];
        (&mut self.source).take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
        if bytes.is_empty() {
            return Ok(None);
        }
        self.count += 1;
        self.is_in_long_line = bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
        Ok(Some(match str::from_utf8(&bytes).map(tidied) {
            Ok(Err(error)) => Err(error.into()),
            _ if self.is_in_long_line => Err(LineError::TooLong),
            Err(_) => Err(LineError::NotUtf8),
            Ok(Ok(line)) => Ok(line),
        }))
    }
}

/// Spaces after the backslash are unseen, so they are forgiven.
fn is_continued(line: &str) -> bool {
    line.trim_end().bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1
}
