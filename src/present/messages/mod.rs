//! Errors and notes in words.

pub(super) mod fault;
pub(super) mod limit;
pub(crate) mod list;
pub(super) mod name_fault;
pub(crate) mod note;
pub(super) mod table_fault;
