//! The choices that need no search, as with hindsight one way is never worse than the others.

use super::asks::is_only_a_fetch;
use super::{Shortcut, View};
use crate::cards::{Colors, Entry, When};
use crate::simulate::mana::board::Board;
use crate::simulate::mana::cards::{Ability, BoardChange, Condition, ManaCard, Piece};
use crate::simulate::mana::rules::{Move, Rules};

impl<'a> View<'a> {
    /// Makes the moves that can only help, so that their order is not searched: playing a Mox, or
    /// tapping Sol Ring. On the last turn a Treasure may as well be used too.
    pub(in crate::simulate::mana) fn make_free_moves(
        self,
        rules: Rules<'_>,
        board: &mut Board,
        is_last_turn: bool,
    ) {
        while let Some(chosen) = self.free_move(board, is_last_turn) {
            rules.make_free(board, chosen);
        }
    }

    fn free_move(self, board: &Board, is_last_turn: bool) -> Option<Move<'a>> {
        let cards = self.deck.cards;
        if !self.deck.uses(Shortcut::FreeMoves) {
            return None;
        }
        for &piece in board.untapped.iter().filter(|&&piece| self.notes(piece).has_free_mana) {
            let (card, ability) = (&cards[piece], &cards[piece].abilities[0]);
            let is_spare = match ability.when {
                // Under Urborg, Ancient Tomb may be better tapped for black.
                When::Tap if card.is_land => {
                    let given = Colors(self.asks.lands_make.0 & self.asked().0);
                    let made = ability.adds[0].colors;
                    !self.asks.untapped_land
                        && (self.asks.lands_make.is_empty()
                            || (!made.is_empty() && made.covers(given)))
                }
                When::Tap => true,
                _ => is_last_turn && !card.is_land && !card.has_rules(),
            };
            if is_spare && board.meets(cards, ability.condition) {
                return Some(Move::Use { piece, is_untapped: true, ability });
            }
        }
        let mox = board.hand.iter().find(|&&held| self.notes(held).is_free_to_play)?;
        Some(Move::Cast(*mox, &cards[*mox].plays[0]))
    }

    /// Whether a move takes only what the turn would waste, and all that it gives lasts. It is then no
    /// worse now than later, so no turn need end while it can be made.
    pub(in crate::simulate::mana) fn is_pure_gain(self, board: &Board, chosen: Move<'_>) -> bool {
        let cards = self.deck.cards;
        let (ability, has_no_other_use) = match chosen {
            _ if !self.deck.uses(Shortcut::PureGains) => return false,
            Move::PlayLand(land) => return self.is_spare_land(board, cards.in_hand(land)),
            Move::TapEarly(_) => return false,
            Move::Cast(face, ability) | Move::Discard(face, ability) => {
                (ability, only_use(&cards[face]).is_some() && !cards[face].leaves_at_next_land)
            }
            Move::Use { piece, ability, .. } => {
                let is_kept = ability.when == When::Tap || is_no_loss(&cards[piece], ability);
                (ability, cards[piece].abilities.len() == 1 && is_kept)
            }
        };
        let is_fetch = matches!(chosen, Move::Use { piece, .. } if cards[piece].is_land)
            && (ability.when == When::TapOnce && ability.steps.len() == 1);
        let lasts = |step: &BoardChange| match *step {
            BoardChange::Token(_) | BoardChange::Find(_, None) => true,
            BoardChange::Find(search, Some(_)) => {
                self.deck.finds_plain_drops[search] && (is_fetch || !self.wants_few_lands(board))
            }
            _ => false,
        };
        has_no_other_use && ability.adds.is_empty() && ability.steps.iter().all(lasts)
    }

    /// Whether a land of the hand is good only for playing, and no card is better off if it waits.
    fn is_spare_land(self, board: &Board, land: Piece) -> bool {
        let cards = self.deck.cards;
        let is_plain = |front: &&Piece| {
            cards
                .faces_of(**front)
                .all(|it| cards[it].is_plain_drop() && cards[it].discards.is_empty())
        };
        let kept = usize::from(self.asks.lands_in_hand);
        is_plain(&&land)
            && (kept == 0
                || (!self.asks.returns_land && board.hand.iter().filter(is_plain).count() > kept))
            && !self.wants_few_lands(board)
            && !board.cards_in_play().any(|piece| cards[piece].leaves_at_next_land)
    }

    /// Whether a fast land that is still to come might yet enter untapped.
    fn wants_few_lands(self, board: &Board) -> bool {
        let lands = board.cards_in_play().filter(|&piece| self.deck.cards[piece].is_land);
        let under = usize::from(self.asks.lands_under);
        under > 0 && (self.asks.takes_mana_away || lands.count() < under)
    }

    /// Whether mana could be turned into anything that lasts into a later turn.
    pub(in crate::simulate::mana) fn has_something_to_buy(self, board: &Board) -> bool {
        board.hand.iter().any(|&held| self.notes(held).buys_in_hand)
            || board.cards_in_play().any(|piece| self.notes(piece).buys_in_play)
    }

    /// Whether a move cannot help: it makes mana that nothing would spend, or taps a card early though
    /// no card can leave play. Mana is spent on the last turn, or on something to buy.
    pub(in crate::simulate::mana) fn is_idle(self, chosen: Move<'_>, is_mana_spent: bool) -> bool {
        let cards = self.deck.cards;
        match chosen {
            _ if !self.deck.uses(Shortcut::IdleMoves) => false,
            Move::PlayLand(_) => false,
            Move::Cast(face, _) if cards[face].stays => false,
            Move::Cast(_, ability) | Move::Discard(_, ability) => {
                ability.only_adds_mana() && !is_mana_spent
            }
            Move::Use { piece, ability, .. } => {
                ability.only_adds_mana() && (!is_mana_spent || self.only_filters(piece, ability))
            }
            Move::TapEarly(_) => !is_mana_spent || !self.asks.takes_mana_away,
        }
    }

    /// Whether an ability gives no more mana than it takes, and none of a kind that is asked for.
    fn only_filters(self, piece: Piece, ability: &Ability) -> bool {
        let given_up = usize::from(ability.when == When::Tap && !piece.makes.is_empty());
        ability.adds.len() <= ability.price.size + given_up
            && ability.adds.iter().all(|unit| !unit.all_colors().meets(self.asked()))
    }
}

/// Whether an ability turns mana into something that lasts into a later turn.
pub(super) fn buys(ability: &Ability) -> bool {
    ability.price.size > 0 && !ability.only_adds_mana()
}

/// Whether a card in hand turns mana into something that lasts, by an ability or by staying in play.
pub(super) fn buys_in_hand(card: &ManaCard) -> bool {
    (card.stays && card.plays.iter().any(|play| play.price.size > 0))
        || card.every_ability().any(buys)
}

/// The one thing that can be done with a card in hand, if there is only one.
fn only_use(card: &ManaCard) -> Option<&Ability> {
    match (&card.plays[..], &card.discards[..]) {
        _ if card.next_face.is_some() || card.front != card.piece.card => None,
        ([only], []) | ([], [only]) => Some(only),
        _ => None,
    }
}

/// Whether a card in hand costs nothing and asks nothing, as a Mox does.
pub(super) fn is_free_to_play(card: &ManaCard) -> bool {
    only_use(card).is_some_and(Ability::is_nothing)
        && matches!(card.entry, Entry::Always | Entry::Never)
        && !card.is_land
        && !card.leaves_at_next_land
}

/// Whether a card's only ability adds mana for free, which does all that its one mana would.
pub(super) fn has_free_mana(card: &ManaCard) -> bool {
    let [ability] = &card.abilities[..] else { return false };
    let one_mana = card.piece.makes.or(card.restricted_mana.all_colors());
    ability.price.size == 0
        && ability.only_adds_mana()
        && ability.adds.first().is_some_and(|unit| unit.colors.covers(one_mana))
        && (ability.when != When::Once || one_mana.is_empty())
        && !card.has_dependent_mana()
}

/// Whether a card that is used up has no other use. A land must leave another in its place.
fn is_no_loss(card: &ManaCard, ability: &Ability) -> bool {
    card.piece.makes.or(card.could_make).is_empty()
        && ability.condition == Condition::default()
        && !card.is_like_lands
        && !card.has_rules()
        && (!card.is_land || is_only_a_fetch(card))
}
