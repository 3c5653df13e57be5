//! A command line in another calculator's words, put in this one's.

use std::path::Path;

use crate::counts::is_digits;
use crate::fold::has_word;

/// What others call a flag, and what to write here.
const FLAGS: [(&str, &str); 10] = [
    ("population population-size deck-size library size", "--deck"),
    ("sample sample-size hand-size drawn draw", "--hand"),
    ("successes hits outs", "--copies"),
    ("wanted desired min minimum at-least successes-in-sample", "--want"),
    ("going-second second on-the-draw on-draw", "--on second"),
    ("going-first first on-the-play on-play", "--on first"),
    ("going go side", "--on"),
    ("turns by-turn", "--turn"),
    ("mulligan mulls", "--mulligans"),
    ("file decklist", "--list"),
];

/// Likewise for commands: the command, an example of its flags, and a flag that it then needs.
const COMMANDS: [(&str, &str, &str, &str); 5] = [
    ("exactly exact equal", "single", "--deck 60 --copies 4 --hand 7", "--want 1"),
    ("mulligan mulligans mull", "at-least", "--game magic --copies 4", "--mulligans 1"),
    ("odds chance probability calc", "at-least", "--deck 60 --copies 4 --hand 7", ""),
    ("distribution", "single", "--deck 60 --copies 4 --hand 7", ""),
    ("compare diff", "deck", "a.txt b.txt", ""),
];

/// A textbook's letters, in the order of [`BARE_NUMBERS`].
const LETTERS: [&str; 4] = ["-N", "-K", "-n", "-k"];

/// The flags that bare numbers stand for, in the order that other calculators take them.
const BARE_NUMBERS: [&str; 4] = ["--deck", "--copies", "--hand", "--want"];

/// What others call `--on average`.
const COIN: &str = "coin flip coinflip coin-flip toss random either mean avg 50/50";

/// Makes a group of each count of `--copies 9,6`, with the test of `--want 1,2` if there is one.
fn with_groups(mut line: Vec<String>) -> Vec<String> {
    let mut take = |flag: &str| {
        let at = line.iter().position(|word| word == flag).filter(|at| at + 1 < line.len())?;
        line.drain(at..=at + 1).next_back()
    };
    let Some(copies) = take("--copies") else { return line };
    let wants = take("--want").unwrap_or_default();
    let wants = wants.split(',').map(|want| if want.is_empty() { "1" } else { want });
    for (count, want) in copies.split(',').zip(wants.chain(std::iter::repeat("1"))) {
        line.extend(["--group".into(), format!("{count}:{want}+")]);
    }
    line
}

fn split(text: &str) -> impl Iterator<Item = String> {
    text.split_whitespace().map(String::from)
}

/// Rewrites a line in another calculator's words as ours. Neither has the program's name.
pub(super) fn translated(typed: &[String]) -> Option<Vec<String>> {
    let (first, later) = typed.split_first()?;
    let other = COMMANDS.iter().find(|(words, ..)| has_word(words, first));
    let (command, mut rest) = match other {
        Some(&(_, command, ..)) => (command, later),
        None if is_digits(first) || first.starts_with('-') => ("at-least", typed),
        None => (&**first, later),
    };
    let mut line = vec![command.to_owned()];
    let numbers = rest.iter().take_while(|word| is_digits(word)).count();
    if (3..=BARE_NUMBERS.len()).contains(&numbers) {
        for (flag, number) in BARE_NUMBERS.iter().zip(&rest[..numbers]) {
            line.extend([flag.to_string(), number.clone()]);
        }
        rest = &rest[numbers..];
    } else if numbers == 1 {
        line.extend(["--want".into(), rest[0].clone()]);
        rest = &rest[1..];
    }
    for word in rest {
        let (flag, value) =
            word.split_once('=').map_or((&**word, None), |(flag, value)| (flag, Some(value)));
        let own = match (command, flag) {
            ("mana", "--games") => Some("--samples"),
            ("at-least" | "at-most" | "single" | "table", "--lands") => Some("--copies"),
            ("at-least" | "at-most" | "single", "--exactly") => {
                line[0] = "single".into();
                Some("--want")
            }
            _ => LETTERS.iter().position(|letter| *letter == flag).map(|at| BARE_NUMBERS[at]),
        };
        let known = FLAGS
            .iter()
            .find(|(words, _)| flag.strip_prefix("--").is_some_and(|flag| has_word(words, flag)));
        match own.or(known.map(|(_, own)| *own)) {
            Some(own) => line.extend(split(own).chain(value.map(String::from))),
            None => line.push(word.clone()),
        }
    }
    for at in 1..line.len() {
        if line[at - 1] == "--on" && has_word(COIN, &line[at].to_lowercase()) {
            line[at] = "average".into();
        }
        if line[at - 1] == "--deck" && Path::new(&line[at]).is_file() {
            line[at - 1] = "--list".into();
        }
    }
    if command == "multivariate" {
        line = with_groups(line);
    }
    if let Some((_, _, example, needed)) = other {
        if later.is_empty() {
            line.extend(split(example));
        }
        if !line.iter().any(|word| has_word(needed, word) && word.starts_with("--")) {
            line.extend(split(needed));
        }
    }
    Some(line)
}
