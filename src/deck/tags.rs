//! The user's own tags: `starter=Card A;Card B`, from `--tag` or a line of a `--tags` file.

use super::decode::without_cell_marks;
use super::fold::fold;
use super::lookup::{NameError, Scope};
use super::pool::{Pool, Target};
use crate::english::quoted;

#[derive(Debug)]
pub(crate) struct TagDefinition {
    /// The flag, or the file and line.
    origin: String,
    name: String,
    members: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum TagError {
    #[error("{origin}: expected NAME=CARD;CARD, as in starter=Card A;Card B, not {}", quoted(text))]
    Malformed { origin: String, text: String },
    #[error("{origin}: {problem}")]
    Member { origin: String, problem: NameError },
    #[error(
        "{origin}: the tag {} is defined through itself; name cards in one of its tags",
        quoted(name)
    )]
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
pub(crate) fn define_tags(pool: &mut Pool, definitions: &[TagDefinition]) -> Result<(), TagError> {
    let from_lists = pool.tags.len();
    let tags: Vec<usize> =
        definitions.iter().map(|definition| pool.tag(&definition.name)).collect();
    // For each tag, the tags that take its cards, and how many tags it still waits for.
    let mut takers = vec![vec![]; pool.tags.len()];
    let mut waiting = vec![0usize; pool.tags.len()];
    for (definition, &tag) in definitions.iter().zip(&tags) {
        for member in &definition.members {
            let found = match pool.find(member, Scope::Anywhere) {
                Ok(Target::Tag(own)) if own == tag && tag < from_lists => continue,
                // In `bolt=bolt;shock` the second `bolt` is the card.
                Ok(Target::Tag(own)) if own == tag => {
                    pool.find_card(member, Scope::Anywhere).map(Target::Card)
                }
                found => found,
            };
            match found.map_err(|problem| TagError::Member {
                origin: definition.origin.clone(),
                problem,
            })? {
                Target::Tag(inner) => {
                    takers[inner].push(tag);
                    waiting[tag] += 1;
                }
                card => pool.extend_tag(tag, card),
            }
        }
    }
    let mut complete: Vec<usize> = (0..waiting.len()).filter(|&tag| waiting[tag] == 0).collect();
    while let Some(inner) = complete.pop() {
        for &tag in &takers[inner] {
            pool.extend_tag(tag, Target::Tag(inner));
            waiting[tag] -= 1;
            complete.extend((waiting[tag] == 0).then_some(tag));
        }
    }
    match definitions.iter().zip(tags).find(|&(_, tag)| waiting[tag] > 0) {
        Some((TagDefinition { origin, name, .. }, _)) => {
            Err(TagError::Circle { origin: origin.clone(), name: name.clone() })
        }
        None => Ok(()),
    }
}
