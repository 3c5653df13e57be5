//! Finds two casts that must both hold on one turn. Each would be tested with all of the turn's mana,
//! so together they would spend it twice.

use super::{Condition, Spells, Window};

/// A cast that must hold, and its window.
type Wanted<'a> = (&'a Spells, Option<Window>);

impl<N> Condition<N> {
    /// Two casts that are joined by `and` and can fall on one turn. `is_asked_turn` tells the turns
    /// on which a cast without a window is tested.
    pub(crate) fn rival_casts(&self, is_asked_turn: &dyn Fn(u64) -> bool) -> Option<[&Spells; 2]> {
        self.wanted_casts(true, None, is_asked_turn).err()
    }

    /// The casts that help this condition to hold or, if it is not `to_hold`, to fail. The error has
    /// two of them that are needed together.
    fn wanted_casts(
        &self,
        to_hold: bool,
        window: Option<Window>,
        is_asked_turn: &dyn Fn(u64) -> bool,
    ) -> Result<Vec<Wanted<'_>>, [&Spells; 2]> {
        let (to_hold, window) = match self {
            Self::Cast(spells) => return Ok(Vec::from_iter(to_hold.then_some((spells, window)))),
            Self::Not(_) => (!to_hold, window),
            Self::Within(_, own) => (to_hold, Some(*own)),
            _ => (to_hold, window),
        };
        let needs_all = matches!((self, to_hold), (Self::All(_), true) | (Self::Any(_), false));
        let is_sum = matches!(self, Self::Compare(..) | Self::Between(..) | Self::Value(_));
        let is_one_turn = |one, other| match (one, other) {
            (None, Some(Window::ByTurn(turn))) | (Some(Window::ByTurn(turn)), None) => {
                is_asked_turn(turn)
            }
            _ => one == other,
        };
        let mut all: Vec<Wanted<'_>> = vec![];
        for part in self.own_parts() {
            let own = part.wanted_casts(to_hold || is_sum, window, is_asked_turn)?;
            for &(later, turn) in own.iter().filter(|_| needs_all) {
                if let Some(&(earlier, _)) =
                    all.iter().find(|&&(_, other)| is_one_turn(turn, other))
                {
                    return Err([earlier, later]);
                }
            }
            // In a sum, `if(cast(a))` counts what could be cast, and asks for no cast to be made.
            if !is_sum {
                all.extend(own);
            }
        }
        Ok(all)
    }
}
