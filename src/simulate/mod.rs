//! Estimates: games are dealt from seeded shuffles and played out, for what counting cannot reach.
//!
//! A game's shuffle depends only on the seed and the game's number. So the games can be played in
//! any order and on any thread, and the rows of one answer all play the same shuffles.
//!
//! | Part | Job |
//! |---|---|
//! | [`slots`] | A deck as numbered places, and a shuffle of them |
//! | [`dealing`] | One game's cards: mulligans by rule, and then the draws |
//! | [`mana`] | Whether a dealt game can pay a cost |
//! | [`games`] | Plays a run of games, and tests each |
//! | [`playing`] | Games in which cards have effects, and the player who chooses in them |
//! | [`tally`] | What the games came to |

mod dealing;
mod games;
mod mana;
mod playing;
mod slots;
mod tally;

pub(crate) use games::{Aim, Check, Games, GivenUp, MAX_CARDS_DEALT, PileMana, Question, Sampling};
pub(crate) use mana::{CardIx, GaveUp, MAX_BOARDS, MAX_MANA_CARDS, MAX_MOVES, ManaCards};
pub(crate) use playing::{EffectGames, Fared};
pub(crate) use slots::{Slots, UsualCard};
pub(crate) use tally::Tally;
