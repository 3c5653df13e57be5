//! Questions about mana: `cast()`, and the goals of a mana report.

pub(super) mod cast;
pub(super) mod changes;
pub(super) mod spells;
