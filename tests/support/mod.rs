//! What the tests share: a way to run the program, and plain references that share no code with it.

pub mod best_play;
pub mod deals;
pub mod dialogue;
pub mod program;
pub mod seeded;
