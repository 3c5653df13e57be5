//! The route that a count took, in words.

use crate::exact::Route;

pub(crate) fn words(route: Route) -> &'static str {
    match route {
        Route::OneGroup => "the hypergeometric formula",
        Route::Tails => "tails of the hypergeometric formula",
        Route::Pass => "one pass over the piles",
        Route::Polynomial { .. } => "one polynomial in the piles' sizes, for all the decks",
        Route::EachHand => "every distinct opening hand",
        Route::HandsByClass => "opening hands as the keep rules tell them apart",
        Route::Search { .. } => {
            "every order of the cards that can be seen, with the best choice at each point"
        }
        Route::Simulation => "playing games, which gives an estimate",
    }
}
