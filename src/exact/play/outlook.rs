//! What a position may forget.
//!
//! A card matters while the goal counts it, a step names it, or it could be played. In the library
//! it must also be within reach. All others are blanks.

use super::cards::{Cards, KindSet};
use super::goal::Goals;
use super::position::Position;
use super::prospect::{Book, Prospect};

/// A position with the same value, and as little in it as can be. `None` if the goal lacks more
/// cards than can be had.
pub(super) fn simplified(mut at: Position, book: &Book, goals: &mut Goals) -> Option<Position> {
    let prospect = book.prospect(&at, goals[at.goal].looks_at);
    let (reach, kinds) = (prospect.reach, &book.kinds);
    if !at.is_hand_safe {
        if goals.do_cards_only_help {
            let with_hand = goals.with(at.goal, at.hand);
            if goals[with_hand].lacks > prospect.most_new {
                return None;
            }
        }
        settle_hand(&mut at, &prospect, book, goals);
    }
    if at.is_hand_safe && goals[at.goal].lacks > prospect.most_new {
        return None;
    }
    // A land in play is also safe from being discarded.
    let has_use_for_lands = (prospect.costs_mana || !at.is_hand_safe) && book.land_drops(&at) > 0;
    let lands = if has_use_for_lands { book.lands } else { 0 };
    let mut playable = prospect.playable_later | lands;
    if at.is_hand_safe {
        at.hand &= prospect.playable_now | lands;
        play_plain_land(&mut at, book);
        playable &= !drop_spare_cards(&mut at, book);
    }

    let counted = goals[at.goal].looks_at;
    let mut matters = (counted | playable) & reach.gets;
    if book.extra > 0 {
        matters |= counted;
    }
    // To take a card of no use still thins the library, and gives the hand one to lose.
    if reach.draws || book.extra > 0 || !at.is_hand_safe {
        matters |= reach.names;
    }
    at.library = kinds.blanked(at.library, matters);
    at.top = kinds.blanked_stack(at.top, matters);
    at.bottom = if reach.shuffles { kinds.blanked(at.bottom, matters) } else { 0 };
    at.used |= !prospect.once;
    if !prospect.costs_mana {
        (at.lands, at.mana) = (0, 0);
        at.has_played_land |= at.is_hand_safe;
    }
    Some(at)
}

/// For a hand that is not yet safe: forgets what can be spared, and finds whether it is safe now.
fn settle_hand(at: &mut Position, prospect: &Prospect, book: &Book, goals: &mut Goals) {
    let (reach, kinds, blank) = (prospect.reach, &book.kinds, book.kinds.blank());
    let lands = if book.land_drops(at) > 0 { book.lands } else { 0 };
    let named = if reach.puts_back { reach.names } else { 0 };
    at.hand =
        kinds.blanked(at.hand, goals[at.goal].looks_at | prospect.playable_now | lands | named);
    if reach.puts_back && reach.takes_whole_hand {
        return;
    }
    // A spare copy is as good as a blank, unless it could be worth putting back or getting rid of.
    let is_like_blank = goals.do_cards_only_help && !reach.puts_back;
    let (kept_spare, means) = (if is_like_blank { 0 } else { reach.costs }, book.means(at));
    for (_, kind) in kinds.present(at.hand & !blank.field) {
        let held = kind.count(at.hand);
        let of_use =
            goals.copies_of_use(at.goal, kind, held).max(book.most_played(at, means, kind));
        let spare = held.saturating_sub(of_use.saturating_add(kept_spare));
        at.hand = at.hand - kind.of(spare) + blank.of(spare);
    }
    at.hand -= blank.of(blank.count(at.hand).saturating_sub(reach.costs));
    if reach.takes_whole_hand {
        return;
    }
    let can_pay_in_blanks = goals.do_cards_only_help && blank.count(at.hand) == reach.costs;
    if reach.costs == 0 || (can_pay_in_blanks && !reach.puts_back) {
        (at.goal, at.is_hand_safe) = (goals.with(at.goal, at.hand), true);
    } else if can_pay_in_blanks && reach.names & book.lands == 0 {
        let land = play_plain_land(at, book);
        at.goal = goals.with(at.goal, land);
    }
}

/// That can only help, where the land is not needed in hand. Returns the land, if one was played.
fn play_plain_land(at: &mut Position, book: &Book) -> Cards {
    let held = book.kinds.present(at.hand & book.plain_lands).next();
    let Some((_, kind)) = held.filter(|_| !at.has_played_land) else { return 0 };
    *at = with_land(*at, kind.of(1));
    kind.of(1)
}

/// Leaves in hand no more of a kind than can be played. Returns the kinds that it has enough of.
fn drop_spare_cards(at: &mut Position, book: &Book) -> KindSet {
    let (mut enough, means) = (0, book.means(at));
    if book.land_drops(at) == 0 {
        enough |= book.plain_lands;
    }
    for (_, kind) in book.kinds.present(at.hand) {
        if let Some(spare) = kind.count(at.hand).checked_sub(book.most_played(at, means, kind)) {
            at.hand -= kind.of(spare);
            enough |= kind.field;
        }
    }
    enough
}

/// After a land from the hand is played.
pub(super) fn with_land(at: Position, card: Cards) -> Position {
    Position {
        hand: at.hand - card,
        lands: at.lands + 1,
        mana: at.mana + 1,
        has_played_land: true,
        ..at
    }
}
