//! What can be wrong with the name of a card, a tag or a group.

use super::table_fault;
use crate::deck::{Lacking, NameError, ParentError, TagError};
use crate::english::{for_shell, listed, quoted, some_quoted};

pub(crate) fn name(problem: &NameError) -> String {
    match problem {
        NameError::Unknown { name, near, known } => {
            let advice = match (&near[..], &known[..]) {
                ([], []) => "name cards with --group NAME=COUNT or --list FILE".into(),
                ([], _) => format!(
                    "the names here are {}. A --group or a --tag gives cards a new one",
                    some_quoted(known, 12, "and")
                ),
                _ => format!("did you mean {}?", some_quoted(near, 3, "or")),
            };
            format!("nothing is named {}; {advice}", quoted(name))
        }
        NameError::Ambiguous { name, candidates } => format!(
            "{} could be {}; give more of the name",
            quoted(name),
            some_quoted(candidates, 8, "or")
        ),
        NameError::NoFacts { name, lacking } => {
            let tag = if name.contains('(') { "NAME" } else { name };
            let name = quoted(name);
            match lacking {
                Lacking::List => {
                    format!("{name} picks cards of a list; add --list FILE, or --group {tag}=COUNT")
                }
                Lacking::Game(cards) => format!(
                    "hyper does not know which cards of this list are {name}; add --tag {}, \
                     with just the cards that are",
                    for_shell(&format!("{tag}={}", cards.join(";")))
                ),
            }
        }
        NameError::NoSuchType { words, near } if !near.is_empty() => format!(
            "no known card has the type {}; did you mean {}?",
            quoted(words),
            listed(near.iter().map(|archetype| format!("type({archetype})")), "or")
        ),
        NameError::NoSuchType { words: word, .. } => format!(
            "no known card has the type {}; give it as a type line has it, in the singular, as \
             in type(elf)",
            quoted(word)
        ),
        NameError::NoCost(card) => no_cost(card),
        NameError::Selector(error) => error.to_string(),
        NameError::Table(error) => table_fault::store(error),
        NameError::LeftOut { name, zone } => {
            format!("{} is not in the library ({zone}); --with puts a card in", quoted(name))
        }
    }
}

pub(super) fn no_cost(card: &str) -> String {
    format!(
        "{} has no known cost; if it is a spell, give it one with --treat {}",
        quoted(card),
        for_shell(&format!("{card}={{1}}{{B}}"))
    )
}

pub(crate) fn tag(problem: &TagError) -> String {
    match problem {
        TagError::Malformed { origin, text } => format!(
            "{origin}: expected NAME=CARD;CARD, as in starter=Card A;Card B, not {}",
            quoted(text)
        ),
        TagError::Member { origin, problem } => format!("{origin}: {}", name(problem)),
        TagError::Commas { origin, mended } => format!(
            "{origin}: a tag's cards are parted by semicolons, as names have commas; write {}",
            for_shell(mended)
        ),
        TagError::Circle { origin, name } => format!(
            "{origin}: the tag {} is defined through itself; name cards in one of its tags",
            quoted(name)
        ),
    }
}

pub(super) fn parent(problem: &ParentError) -> String {
    match problem {
        ParentError::Missing { parent, child } => format!(
            "--group {child} is part of '{parent}', but no group has that name; add --group \
             {parent}=COUNT"
        ),
        ParentError::Several { parent, child } => format!(
            "--group {child} is part of '{parent}', but several groups have that name; give the \
             one that you mean a second name, as in {parent}/other=COUNT"
        ),
        ParentError::Circle(group) => format!(
            "--group {group} is part of itself; one group must be the whole, with no PARENT. \
             before it"
        ),
    }
}
