//! What is known of cards: names, types, costs, and what a card does about mana. There is no rules text.
//!
//! [`import()`] draws the facts from a service's file into a [`Table`], and [`Tables`] finds a game's
//! table: the user's own, or the one that is built in. A [`Recipe`] says what a staple card does.

mod cost;
mod counted;
mod facts;
mod fields;
mod format1;
#[cfg(test)]
mod fuzz;
mod import;
mod land;
mod mana;
mod recipes;
mod rules;
#[cfg(test)]
mod samples;
mod select;
mod store;
mod table;
mod treat;
mod words;

pub(crate) use cost::{Colors, Cost, Purposes};
pub(crate) use counted::Uncounted;
pub(crate) use facts::{Face, Facts, printing_code};
pub(crate) use import::{ImportError, import};
pub(crate) use land::LandTypes;
pub(crate) use mana::{
    Ability, Assumption, Condition, Entry, Find, Makes, Mana, ManaStep, Rule, When,
};
pub(crate) use recipes::Recipe;
pub(crate) use select::{Number, Selector, SelectorError};
pub(crate) use store::{StoreError, Tables};
pub(crate) use table::{Damage, Table};
pub(crate) use treat::Treatment;
