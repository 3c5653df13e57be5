//! A line's words by flag, so that a question can inherit flags before it is parsed.

use std::ffi::OsString;

use clap::{Arg, Command};

/// Flags of which only one set can hold. Where a question has any of a set, it inherits none.
const RIVALS: [&[&str]; 6] = [
    &["exact", "simulate"],
    &["top", "stepwise"],
    &["format", "csv", "json"],
    &["files", "list"],
    &["need", "needs"],
    &["copies", "card", "count"],
];
/// These flags describe a list, so a question with groups of its own inherits none of them.
const OF_LISTS: [&str; 5] = ["list", "tag", "tags", "with", "without"];

#[derive(Clone, Default)]
pub(super) struct Words(Vec<Word>);

/// A flag with its value, as in `--turn=3`, or a word that belongs to no flag.
#[derive(Clone)]
struct Word {
    /// The field in `args` that the word sets, or nothing if the command has no such flag.
    field: clap::Id,
    text: OsString,
}

impl Words {
    /// Joins each value to its flag. It checks nothing, as the command's parser does that later.
    pub(super) fn of(line: &[impl Into<OsString> + Clone], command: &Command) -> Self {
        let field = |flag: Option<&Arg>| flag.map(|flag| flag.get_id().clone()).unwrap_or_default();
        let positional = field(command.get_positionals().next());
        let mut line = line.iter().cloned().map(Into::into).peekable();
        let mut words = vec![];
        while let Some(text) = line.next() {
            let typed = text.to_string_lossy().into_owned();
            let Some(name) = typed.strip_prefix("--") else {
                words.push(Word { field: positional.clone(), text });
                continue;
            };
            let flag =
                command.get_arguments().find(|flag| flag.get_long() == name.split('=').next());
            let mut room = flag.filter(|_| !name.contains('=')).map_or(0, most_values);
            let before = words.len();
            while room > 0
                && let Some(value) =
                    line.next_if(|word| !word.as_encoded_bytes().starts_with(b"--"))
            {
                let text = OsString::from_iter([text.as_os_str(), "=".as_ref(), &value]);
                words.push(Word { field: field(flag), text });
                room -= 1;
            }
            if words.len() == before {
                words.push(Word { field: field(flag), text });
            }
        }
        Self(words)
    }

    pub(super) fn has(&self, field: &str) -> bool {
        self.0.iter().any(|word| word.field == field)
    }

    /// Adds each word of `weaker` for which there is neither the same flag nor a rival here.
    pub(super) fn over(&self, weaker: &Self) -> Self {
        let is_beaten = |word: &Word| {
            let field = word.field.as_str();
            let rivals = RIVALS.into_iter().find(|rivals| rivals.contains(&field));
            rivals.unwrap_or(&[field]).iter().any(|rival| self.has(rival))
        };
        Self(
            self.0.iter().chain(weaker.0.iter().filter(|word| !is_beaten(word))).cloned().collect(),
        )
    }

    /// Keeps the flags that a question with these `own` words inherits: those for which its command
    /// has a field of the same name. So a flag that means something else there, as `--turn` does in
    /// `mana`, is not inherited.
    pub(super) fn inherited(&self, command: &Command, own: &Self) -> Self {
        let is_taken = |word: &&Word| {
            let is_of_other_deck = OF_LISTS.contains(&word.field.as_str()) && own.has("group");
            !is_of_other_deck && command.get_arguments().any(|flag| *flag.get_id() == word.field)
        };
        Self(self.0.iter().filter(is_taken).cloned().collect())
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &OsString> {
        self.0.iter().map(|word| &word.text)
    }
}

fn most_values(flag: &Arg) -> usize {
    let usual = flag.get_action().takes_values().into();
    flag.get_num_args().map_or(usual, |values| values.max_values())
}
