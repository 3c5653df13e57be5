//! A hand's worth where cards act: its value under best play.

use super::hands::{Hand, Hands};
use super::worth::Worth;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::Natural;
use crate::exact::play::Search;

/// The search knows its denominator only once it has played every hand that is asked for. So a
/// mulligan is played out twice. The first time is a rehearsal that reports every worth as 0, so
/// that every choice gets searched.
pub(super) struct Playing<'a> {
    hands: &'a Hands,
    search: Search,
    denominators: Vec<Natural>,
    is_rehearsal: bool,
}

impl<'a> Playing<'a> {
    pub(super) fn rehearsal(hands: &'a Hands, search: Search, aims: usize) -> Self {
        Self { hands, search, denominators: vec![Natural::ONE; aims], is_rehearsal: true }
    }

    pub(super) fn end_rehearsal(&mut self) {
        self.denominators.fill(self.search.denominator().clone());
        self.is_rehearsal = false;
    }
}

impl Worth for Playing<'_> {
    fn denominators(&self) -> &[Natural] {
        &self.denominators
    }

    fn of(
        &mut self,
        aim: usize,
        dealt: Hand,
        kept: Hand,
        budget: &mut Budget,
    ) -> Result<Natural, TooBig> {
        let (dealt, kept) = (self.hands.counts(dealt), self.hands.counts(kept));
        let worth = self.search.worth(aim, &dealt, &kept, budget)?;
        Ok(if self.is_rehearsal { Natural::ZERO } else { worth })
    }
}
