//! Games in which cards have effects. They are played by the rules of [`crate::exact::play`], with a
//! [`player`] in place of the exact search.
//!
//! A position holds only what has been seen, and the library in it has no order: chance picks each
//! card at the moment when it is revealed. So the player cannot see ahead.
//!
//! # Example
//!
//! The goal is an Ace. The hand has a Pot, `look 2 take 1`, and the turn's draw is over.
//!
//! 1. The rules offer two moves: play the Pot, or end the turn. The player reckons them at about 0.1
//!    and 0, and plays the Pot.
//! 2. Chance reveals two cards of the library, an Ace and a blank.
//! 3. The rules offer to take the Ace, the blank or nothing. The Ace is worth 1, and the game is won.

mod outcomes;
mod plan;
mod player;
#[cfg(test)]
mod tests;
mod trials;

use super::dealing::Dealer;
use super::games::{Aim, Check, Question};
use super::slots::Dice;
use super::tally::Tally;
use crate::exact::play::Rules;
use crate::exact::{Event, TooBig};
use plan::NANOSECONDS_OF_MOVE;
use player::Player;

/// The stream of chance that reveals cards. Those of the mulligans are far from it.
const REVEALING: u8 = u8::MAX;
/// The player tries its effects on so many opening hands.
const OPENINGS: usize = 1000;

/// The games of one side.
pub(crate) struct EffectGames<'a> {
    pub(crate) question: &'a Question<'a>,
    pub(crate) rules: &'a Rules<'a>,
}

/// How one player fared.
pub(crate) struct Fared {
    pub(crate) tally: Tally,
    /// Roughly the nanoseconds that it took, by a count that is the same on every machine.
    pub(crate) work: u64,
}

impl EffectGames<'_> {
    /// Plays the games with these numbers, for one of the question's aims, and calls `on_game` for each.
    pub(crate) fn play(
        &self,
        aim: usize,
        seed: u64,
        games: impl Iterator<Item = u64> + Clone,
        mut on_game: impl FnMut(),
    ) -> Result<Fared, TooBig> {
        let Question { slots, shuffle, policy, known_hand, given, aims, .. } = self.question;
        let given = given.as_ref().map(event).transpose()?;
        let mut dealer = Dealer::new(slots, shuffle.piles.len(), policy, *known_hand);
        let mut opening_of = |game| {
            let (dealt, kept) = dealer.deal_hand(seed, game);
            let holds =
                |given: &Event| given.value(&|leaf| leaf.test.surplus(&|pile| kept[pile])) == 1;
            given.as_ref().is_none_or(holds).then_some((dealt, kept))
        };
        let openings: Vec<_> = games.clone().filter_map(&mut opening_of).take(OPENINGS).collect();
        let mut player = Player::new(shuffle, self.rules, event(&aims[aim])?, &openings)?;
        // Effects can get any number of a pile's cards.
        let mut tally = Tally::up_to(self.question.highest(&aims[aim], |_| u64::MAX));
        for game in games {
            on_game();
            if let Some((dealt, kept)) = opening_of(game) {
                let mut dice = Dice::new(seed, game, REVEALING);
                let value = player.play(&dealt, &kept, |kinds, now, cards| {
                    outcomes::pick(kinds, now.at.library, cards, &mut dice)
                })?;
                tally.add(value.unsigned_abs(), 1);
            }
        }
        tally.is_short_sighted = player.is_short_sighted;
        Ok(Fared { tally, work: NANOSECONDS_OF_MOVE * player.work() })
    }
}

/// An aim as the rules take it. A cast cannot go with effects, and was refused long before this.
fn event(aim: &Aim) -> Result<Event, TooBig> {
    aim.try_map(&mut |check| match check {
        Check::Cards(placed) => Ok(placed.clone()),
        Check::Cast(..) => Err(TooBig::Plays),
    })
}
