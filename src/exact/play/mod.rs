//! Cards that act, played as well as they can be: a search in time order, over chance and choice.
//!
//! | Part | Job |
//! |---|---|
//! | [`rules`] | The caller's description of the effects and the turns |
//! | [`game`] | The rules as moves: what chance reveals in a [`position`], and what the player may then do. It knows of no goal |
//! | [`field`] | The cards in play: lands, and cards to play onto |
//! | [`goal`] | What is still open of the goal, as cards are gained and deadlines pass |
//! | [`pruning`] | Moves and details that cannot change a value. Without it the search is slower, and as right |
//! | [`search`] | A position's value: the mean, over what chance reveals, of the best move's value |
//!
//! The games of [`crate::simulate`] are played by the same rules, goals and pruning.
//!
//! A *kind* of card is one of the piles, or the *blanks*: the cards that nothing names. A goal
//! counts the cards that have been played, and those in hand at its deadline. Every card is played
//! at most once, and never comes back, so every game ends. An effect is *quiet* if it is free and has
//! no steps, as attaching an Energy is. It is also *bare* if it is always allowed and only takes its
//! card out of the hand, as benching a Pokémon does that nothing evolves from.
//!
//! # Example
//!
//! The goal is to get the one Ace. The hand holds a Pot, `look 2 take 1`, and the library has the
//! Ace and three blanks. One turn is played, with no draw.
//!
//! 1. The player has two moves. To end the turn is worth 0, as the goal is then lost.
//! 2. To play the Pot leads to its step, where chance reveals two cards. Of the C(4, 2) = 6 pairs,
//!    3 are the Ace and a blank, and 3 are two blanks.
//! 3. With the Ace revealed, the moves are to take the blank, the Ace or nothing. Taking the Ace
//!    meets the goal and is worth 1. No move can be worth more, so the last is not tried.
//! 4. With two blanks revealed, only forced moves follow either choice, and the goal fails.
//!
//! So the Pot is worth (3 × 1 + 3 × 0) / 6 = 1/2, and the position is worth the better of 0 and 1/2.

mod cards;
mod field;
mod game;
mod goal;
mod position;
mod pruning;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod value;

pub(crate) use cards::{Cards, KindSet, Kinds};
pub(crate) use game::Game;
pub(crate) use goal::{Goal, GoalId, Goals, Pursuit, Spares};
pub(crate) use position::{Move, Phase};
pub(crate) use pruning::{Library, Pruning, Simplified};
pub(crate) use rules::{Action, Effect, EffectStep, InPlay, MAX_MARKS, Rules};
pub(super) use search::Search;
