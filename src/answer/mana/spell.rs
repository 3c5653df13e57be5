//! One spell of a mana report on one turn, and whether it is late.

use std::sync::Arc;

use super::payments::Payments;
use crate::answer::counting::counter::Counter;
use crate::cards::Colors;
use crate::exact::Fraction;
use crate::fault::{Fault, Result};
use crate::figure::{Figure, Reach};
use crate::scenario::{ListedSpell, Situation};

#[derive(Clone)]
pub(crate) struct Casting<'a> {
    pub(crate) spell: &'a ListedSpell,
    pub(crate) copies: u64,
    pub(crate) turn: u64,
    pub(crate) on_time: Figure,
    /// The chance of as much mana as it costs, of any colour.
    pub(crate) enough: Figure,
    /// The chance of being on time in those games, if there are any.
    pub(crate) given_enough: Option<Figure>,
    pub(crate) verdict: Verdict,
}

/// A casting, with what people also read of it.
pub(crate) struct Spell<'a> {
    pub(crate) name: Arc<str>,
    pub(crate) casting: Casting<'a>,
    /// Only for a spell that is shown.
    pub(crate) lands_alone: Option<Figure>,
    /// Its scarcest colour, and how many sources that lacks. It may lack none.
    pub(crate) scarcest: Option<(Colors, f64)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Ok,
    /// Even with enough mana, it has the right mana less often than its [`target`].
    Late,
    /// Its figures are only lower bounds, which do not show that it is on time.
    Unknown,
    /// The deck does not mean to pay its printed cost.
    OtherCost,
}

/// Frank Karsten's (89 + turn)%, which stops short of certainty.
pub(crate) fn target(turn: u64) -> Fraction {
    Fraction::new((89 + turn).min(99).into(), 100u64.into())
}

impl<'a> Casting<'a> {
    pub(crate) fn of(
        counter: &mut Counter<'a, '_>,
        situation: &Situation<'a>,
        payments: &Payments,
    ) -> Result<Self> {
        let (spell, turn) = (situation.goal.spell.as_ref().ok_or(Fault::NoSpells)?, situation.turn);
        let on_time = payments.of_cost(counter, situation, &spell.cost, turn)?;
        let enough = payments.of_cost(counter, situation, &spell.cost.of_any_kind(), turn)?;
        let given_enough = on_time.among(&enough);
        let verdict = match given_enough.as_ref().map(|given| given.reach(&target(turn))) {
            _ if situation.has_other_cost(spell) => Verdict::OtherCost,
            Some(Reach::Short) => Verdict::Late,
            Some(Reach::Unknown) => Verdict::Unknown,
            None if enough.is_lower_bound() => Verdict::Unknown,
            Some(Reach::Reached) | None => Verdict::Ok,
        };
        Ok(Self { spell, copies: situation.copies(), turn, on_time, enough, given_enough, verdict })
    }

    /// By how much it misses its target, as a chance. It is negative for a spell that is not late.
    pub(crate) fn shortfall(&self) -> f64 {
        let given = self.given_enough.as_ref().filter(|_| self.verdict != Verdict::Unknown);
        given.map_or(-1.0, |given| target(self.turn).approximate() - given.value().approximate())
    }
}

/// How much of the deck a report is about.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    /// Whether `--card` picks the spells.
    pub(crate) has_picks: bool,
    pub(crate) is_long: bool,
}

impl Detail {
    pub(crate) fn shows_every_spell(self) -> bool {
        self.has_picks || self.is_long
    }
}
