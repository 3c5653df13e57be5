//! The user's own tags: `starter=Card A;Card B`, from `--tag` or a line of a `--tags` file.

use super::decode::without_cell_marks;
use super::ids::TagId;
use super::lookup::{NameError, Scope, find, find_cards};
use super::pool::{Pool, Target};
use crate::fold::fold;

#[derive(Clone, Debug)]
pub(crate) struct TagDefinition {
    /// The flag, or the file and line.
    origin: String,
    name: String,
    members: Vec<String>,
}

/// Each has the flag, or the file and line, as its origin.
#[derive(Debug)]
pub(crate) enum TagError {
    Malformed { origin: String, text: String },
    Member { origin: String, problem: NameError },
    Circle { origin: String, name: String },
}

impl TagDefinition {
    pub(crate) fn defines(&self, name: &str) -> bool {
        fold(&self.name) == fold(name)
    }

    pub(crate) fn parse(origin: String, text: &str) -> Result<Self, TagError> {
        let line = without_cell_marks(text);
        let (name, members) =
            line.split_once('=').or_else(|| line.split_once('\t')).unwrap_or_default();
        let members = members.split([';', '\t']).map(str::trim).filter(|member| !member.is_empty());
        let members: Vec<String> = members.map(String::from).collect();
        let name = name.trim().trim_matches('"');
        if name.is_empty() || name.contains(';') || members.is_empty() {
            return Err(TagError::Malformed { origin, text: text.into() });
        }
        Ok(Self { origin, name: name.into(), members })
    }
}

/// A definition adds to any tag of its name, and may name tags that are defined after it.
pub(crate) fn define_tags(
    pool: &mut Pool,
    definitions: &[TagDefinition],
) -> Result<(), Box<TagError>> {
    let from_lists = pool.tags.len();
    let tags: Vec<TagId> =
        definitions.iter().map(|definition| pool.tag(&definition.name)).collect();
    // Pairs of a tag and one that takes its cards.
    let mut takings: Vec<(TagId, TagId)> = vec![];
    for (definition, &tag) in definitions.iter().zip(&tags) {
        for member in &definition.members {
            let found = match find(pool, member, Scope::Anywhere) {
                Ok(Target::Tag(own)) if own == tag && tag.0 < from_lists => continue,
                // In `bolt=bolt;shock` the second `bolt` is the card.
                Ok(Target::Tag(own)) if own == tag => find_cards(pool, member, Scope::Anywhere),
                found => found,
            };
            let origin = definition.origin.clone();
            match found.map_err(|problem| TagError::Member { origin, problem })? {
                Target::Tag(inner) => takings.push((inner, tag)),
                card => pool.extend_tag(tag, card),
            }
        }
    }
    // For each tag, the tags that take its cards, and how many tags it still waits for.
    let mut takers = vec![vec![]; pool.tags.len()];
    let mut waiting = vec![0usize; pool.tags.len()];
    for (inner, tag) in takings {
        takers[inner.0].push(tag);
        waiting[tag.0] += 1;
    }
    let mut complete: Vec<TagId> =
        (0..waiting.len()).filter(|&tag| waiting[tag] == 0).map(TagId).collect();
    while let Some(inner) = complete.pop() {
        for &tag in &takers[inner.0] {
            pool.extend_tag(tag, Target::Tag(inner));
            waiting[tag.0] -= 1;
            if waiting[tag.0] == 0 {
                complete.push(tag);
            }
        }
    }
    match definitions.iter().zip(tags).find(|&(_, tag)| waiting[tag.0] > 0) {
        Some((TagDefinition { origin, name, .. }, _)) => {
            Err(TagError::Circle { origin: origin.clone(), name: name.clone() }.into())
        }
        None => Ok(()),
    }
}
