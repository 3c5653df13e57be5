//! Whether a card's text draws or searches, so that an answer with effects can name the cards that
//! it lacks a recipe for.

use super::text::fits;
use crate::game::CardGame;

/// Each pattern is for one sentence, in lower case.
const MAGIC: &str = "*draw a card*|*draw * cards*|*draw cards*|*draw an additional*|*each player*draws *|\
    target player draws *|*search your library*|*top * your library*into your hand*|\
    *from among them*into your hand*|put * of them into your hand*|put * of those cards into your hand*|\
    scry *|* scry *|surveil *|* surveil *|*cycling {*|*cycling—*|transmute {*";
const YUGIOH: &str = "*draw * card*|*draw cards*|*draw the same*|*player* draws *|*excavate*|*add to your hand*deck*|\
    *add *your deck*to your hand*|*add *or deck*to your hand*|*take *from your deck*|\
    *summon*from your deck*|*summon*or deck*|*summon *, deck*|*set *from your deck*|\
    *place *from your deck*|*activate *from your deck*";
const POKEMON: &str = "draw *|* draw *card*|*each player*draws *|*search your deck*|*search their deck*|\
    *look at the top *your deck*|*look at the bottom *your deck*";
const LORCANA: &str = "*draw a card*|*draw * cards*|*draw cards*|*each player*draws *|*search your deck*|\
    *look at the top *your deck*";
/// These speak of a draw without making one.
const NO_DRAWS: &str = "*can't draw*|*cannot draw*|*would draw*";

pub(in crate::cards) fn finds_cards(game: CardGame, text: &str) -> bool {
    let patterns = match game {
        CardGame::Magic => MAGIC,
        CardGame::Yugioh => YUGIOH,
        CardGame::Pokemon => POKEMON,
        CardGame::Lorcana => LORCANA,
    };
    // Only Magic's line ends part two sentences.
    let text = text.to_lowercase().replace('\n', if game == CardGame::Magic { "." } else { " " });
    text.split('.').map(str::trim).any(|sentence| {
        // In "Whenever you draw a card, ...", the draw is another card's.
        let is_about_a_draw = fits("whenever you draw*|when you draw*", sentence);
        let own = sentence.split_once(',').filter(|_| is_about_a_draw).map_or(sentence, |it| it.1);
        fits(patterns, own) && !fits(NO_DRAWS, own)
    })
}
