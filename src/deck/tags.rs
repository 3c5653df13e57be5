//! The user's own tags: `starter=Card A;Card B`, from `--tag` or a line of a `--tags` file. A member
//! `not NAME` is every other card.

use super::doubt::NameDoubt;
use super::entries::without_cell_marks;
use super::ids::TagId;
use super::lookup::{NameError, Scope, find, find_cards};
use super::pool::{Pool, Target};
use crate::fold::fold;

#[derive(Clone, Debug)]
pub(crate) struct TagDefinition {
    /// Where the definition was written: a flag, or a file and line.
    origin: String,
    name: String,
    members: Vec<String>,
    /// A file serves many decks, so it may name cards that this one lacks.
    is_from_file: bool,
}

/// What is wrong with a tag's definition. Its `origin` is a flag, or a file and line.
#[derive(Debug)]
pub(crate) enum TagError {
    Malformed {
        origin: String,
        text: String,
    },
    Member {
        origin: String,
        problem: NameError,
    },
    /// Commas stand between the members. `mended` is the definition with semicolons.
    Commas {
        origin: String,
        mended: String,
    },
    Circle {
        origin: String,
        name: String,
    },
}

impl TagDefinition {
    pub(crate) fn defines(&self, name: &str) -> bool {
        fold(&self.name) == fold(name)
    }

    pub(crate) fn parse(origin: String, text: &str, is_from_file: bool) -> Result<Self, TagError> {
        let line = without_cell_marks(text);
        let (name, members) =
            line.split_once('=').or_else(|| line.split_once('\t')).unwrap_or_default();
        let members = members.split([';', '\t']).map(str::trim).filter(|member| !member.is_empty());
        let members: Vec<String> = members.map(String::from).collect();
        let name = name.trim().trim_matches('"');
        if name.is_empty() || name.contains(';') || members.is_empty() {
            return Err(TagError::Malformed { origin, text: text.into() });
        }
        Ok(Self { origin, name: name.into(), members, is_from_file })
    }
}

/// What a member gives to a tag: the cards that it names or, after `not`, all the others.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Cards,
    Others,
}

impl Part {
    /// `named` is `None` for a name that the deck lacks.
    fn add(self, pool: &mut Pool, tag: TagId, named: Option<Target>) {
        match (self, named) {
            (Self::Cards, Some(named)) => pool.extend_tag(tag, named),
            (Self::Cards, None) => {}
            (Self::Others, named) => pool.extend_tag_by_others(tag, named),
        }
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
    pool.join_namesakes();
    let mut unknown = vec![];
    // Each entry is a tag that is named as a member, its part, and the tag that gets that part.
    let mut inner_tags: Vec<(TagId, Part, TagId)> = vec![];
    for (definition, &tag) in definitions.iter().zip(&tags) {
        for member in &definition.members {
            let (name, part) =
                negated(pool, member).map_or((&**member, Part::Cards), |name| (name, Part::Others));
            let is_itself = |found| found == Target::Tag(tag) && part == Part::Cards;
            let found = match find(pool, name, Scope::Anywhere) {
                Ok(found) if is_itself(found) && tag.0 < from_lists => continue,
                // In `bolt=bolt;shock` the second `bolt` is the card.
                Ok(found) if is_itself(found) => find_cards(pool, name, Scope::Anywhere),
                found => found,
            };
            let origin = definition.origin.clone();
            match found {
                Ok(Target::Tag(inner)) => inner_tags.push((inner, part, tag)),
                Ok(card) => part.add(pool, tag, Some(card)),
                Err(NameError::Unknown { .. } | NameError::Ambiguous { .. })
                    if definition.is_from_file && pool.knowledge.are_one_games_cards(&[name]) =>
                {
                    part.add(pool, tag, None)
                }
                Err(NameError::Unknown { .. }) if is_list_with_commas(pool, member) => {
                    let members =
                        definition.members.join(";").replace(member, &member.replace(',', ";"));
                    return Err(TagError::Commas {
                        origin,
                        mended: format!("{}={members}", definition.name),
                    }
                    .into());
                }
                Err(NameError::Unknown { near, .. }) if definition.is_from_file => {
                    unknown.push((name.into(), near.into_iter().next()));
                    part.add(pool, tag, None)
                }
                Err(problem) => return Err(TagError::Member { origin, problem }.into()),
            }
        }
    }
    if !unknown.is_empty() {
        pool.doubts.push(NameDoubt::NoKnownCards(unknown));
    }
    // For each tag, how many tags it still waits for.
    let mut waiting = vec![0usize; pool.tags.len()];
    for &(inner, part, tag) in &inner_tags {
        pool.tags[inner.0].takers.extend((part == Part::Cards).then_some(tag));
        waiting[tag.0] += 1;
    }
    inner_tags.sort_by_key(|(inner, ..)| inner.0);
    let mut complete: Vec<TagId> =
        (0..waiting.len()).filter(|&tag| waiting[tag] == 0).map(TagId).collect();
    while let Some(inner) = complete.pop() {
        let later = &inner_tags[inner_tags.partition_point(|(own, ..)| own.0 < inner.0)..];
        for &(_, part, tag) in later.iter().take_while(|(own, ..)| *own == inner) {
            part.add(pool, tag, Some(Target::Tag(inner)));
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

/// The name in a member `not NAME`, unless the whole member is a card, as Not of This World is.
fn negated<'a>(pool: &mut Pool, member: &'a str) -> Option<&'a str> {
    let (_, name) =
        member.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("not"))?;
    let is_card = pool.knowledge.are_one_games_cards(&[member])
        || !matches!(
            find(pool, member, Scope::Anywhere),
            Err(NameError::Unknown { .. } | NameError::NoFacts { .. })
        );
    (!is_card).then(|| name.trim())
}

/// A name may have a comma of its own, so every part must find a card.
fn is_list_with_commas(pool: &mut Pool, member: &str) -> bool {
    let mut is_card = |part: &str| {
        find(pool, part.trim(), Scope::Anywhere).is_ok()
            || pool.knowledge.are_one_games_cards(&[part])
    };
    member.contains(',') && member.split(',').all(&mut is_card)
}
