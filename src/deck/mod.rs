//! What is in the deck: groups from flags, or lists from files, and the names that pick out cards.

mod decode;
mod fold;
mod groups;
mod list;
mod lookup;
mod pool;
mod tags;

pub(crate) use decode::{decode, entries};
pub(crate) use fold::fold;
pub(crate) use groups::{Group, ParentError, parents};
pub(crate) use list::{
    Damage, DeckList, Doubt, ListError, ListProblem, MAX_COPIES, Remark, SideboardGuess, Zone,
    is_kind_of_card, read_list,
};
pub(crate) use lookup::{NameError, Scope};
pub(crate) use pool::{CardId, Library, ListId, Named, Pool, Target};
pub(crate) use tags::{TagDefinition, TagError, define_tags};
