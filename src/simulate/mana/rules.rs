//! The rules: the moves that a board allows, and every board that a move can lead to.
//!
//! A card's one free mana is no move: the card is tapped for it as a price is paid. Each function
//! that has a `then` calls it with one board after another, until that breaks. Whoever
//! gets a board as `&mut` may change it at will.

use std::ops::ControlFlow::{self, Continue};

use tinyvec::TinyVec;

use super::board::{Board, Units};
use super::cards::{Ability, BoardChange, ManaCards, Piece};
use super::price::{Price, Unit};
use crate::cards::{Entry, When};

type Then<'a, B> = &'a mut dyn FnMut(&mut Board) -> ControlFlow<B>;

/// For each search of the deck, the lands that it can find. It always finds one.
pub(super) type Library = Vec<Vec<Piece>>;

#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub(super) cards: &'a ManaCards,
    pub(super) library: &'a Library,
}

/// One thing that the player can do. A card of the hand is named by the face that is used.
#[derive(Clone, Copy)]
pub(super) enum Move<'a> {
    PlayLand(Piece),
    Cast(Piece, &'a Ability),
    Discard(Piece, &'a Ability),
    /// An ability of a card in play.
    Use {
        piece: Piece,
        is_untapped: bool,
        ability: &'a Ability,
    },
    /// Tapping a card for its one mana now, as that may have fewer kinds once another card has left.
    TapEarly(Piece),
}

impl<'a> Rules<'a> {
    /// Lands come first, then the abilities in play, then the other cards in hand. A move whose price
    /// cannot be paid leads to no board.
    pub(super) fn each_move<B>(
        self,
        board: &Board,
        mut each: impl FnMut(Move<'a>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let cards = self.cards;
        if board.has_land_drop(cards) {
            self.lands_in_hand(board).try_for_each(|land| each(Move::PlayLand(land)))?;
        }
        let allows = |ability: &&Ability| {
            board.most_mana() >= ability.price.size && board.meets(cards, ability.condition)
        };
        for (zone, is_untapped) in [(&board.untapped, true), (&board.tapped, false)] {
            for piece in zone.different() {
                for ability in cards[piece].abilities.iter().filter(allows) {
                    if is_untapped || ability.when == When::Once {
                        each(Move::Use { piece, is_untapped, ability })?;
                    }
                }
            }
        }
        for front in board.hand.different() {
            for face in cards.faces_of(front) {
                let card = &cards[face];
                for ability in card.discards.iter().filter(allows) {
                    each(Move::Discard(face, ability))?;
                }
                for play in card.plays.iter().filter(|play| !card.is_land && allows(play)) {
                    each(Move::Cast(face, play))?;
                }
            }
        }
        if board.has_dependent_mana(cards) {
            let in_play = board.in_play(cards);
            let depends = |piece: &Piece| in_play.one_mana(cards, *piece).colors != piece.makes;
            board
                .untapped
                .different()
                .filter(depends)
                .try_for_each(|it| each(Move::TapEarly(it)))?;
        }
        Continue(())
    }

    fn lands_in_hand(self, board: &Board) -> impl Iterator<Item = Piece> {
        let faces = board.hand.different().flat_map(|front| self.cards.faces_of(front));
        faces.filter(move |&face| self.cards[face].is_land)
    }

    /// Makes a move that has no price and no steps, and so leads to just one board.
    pub(super) fn make_free(self, board: &mut Board, chosen: Move<'_>) {
        let _ = self.make_on(board, chosen, &mut |_| ControlFlow::Break(()));
    }

    pub(super) fn make<B>(
        self,
        board: &Board,
        chosen: Move<'_>,
        then: Then<'_, B>,
    ) -> ControlFlow<B> {
        self.make_on(&mut board.clone(), chosen, then)
    }

    fn make_on<B>(self, board: &mut Board, chosen: Move<'_>, then: Then<'_, B>) -> ControlFlow<B> {
        let cards = self.cards;
        match chosen {
            Move::PlayLand(land) => {
                board.lands_played += 1;
                self.drop_land(board, land, Entry::Always, then)
            }
            Move::Cast(face, play) => {
                board.hand.remove(cards.in_hand(face));
                self.pay(board, &play.price, &mut |paid| {
                    let is_untapped = paid.enters_untapped(cards, cards[face].entry);
                    self.resolve(paid, play, &mut |after| {
                        if cards[face].stays {
                            after.zone(is_untapped).insert(face);
                        }
                        then(after)
                    })
                })
            }
            Move::Discard(face, ability) => {
                board.hand.remove(cards.in_hand(face));
                self.pay(board, &ability.price, &mut |paid| self.resolve(paid, ability, then))
            }
            Move::Use { piece, is_untapped, ability } => {
                match ability.when {
                    When::Once => self.leave_play(board, piece, is_untapped),
                    _ => board.tap(piece),
                }
                // A card that taps to be sacrificed is still in play while its price is paid.
                self.pay(board, &ability.price, &mut |paid| {
                    if ability.when == When::TapOnce {
                        paid.tapped.remove(piece);
                    }
                    self.resolve(paid, ability, then)
                })
            }
            Move::TapEarly(piece) => {
                board.pool.insert(board.in_play(cards).one_mana(cards, piece));
                board.tap(piece);
                then(board)
            }
        }
    }

    /// Goes on with each different way to pay a price.
    fn pay<B>(self, board: &mut Board, price: &Price, then: Then<'_, B>) -> ControlFlow<B> {
        if price.size == 0 {
            return then(board);
        }
        // The mana with the fewest kinds is tried first, which most often leaves what is needed.
        let sources =
            board.pool.iter().map(|_| None).chain(board.untapped.iter().copied().map(Some));
        let mut offers: TinyVec<[_; 14]> =
            board.mana(self.cards).into_iter().zip(sources).collect();
        offers.retain(|(unit, _)| !unit.colors_for(price).is_empty());
        offers.sort_by_key(|(unit, _)| unit.all_colors().0.count_ones());
        let mana: Units = offers.iter().map(|&(unit, _)| unit).collect();
        Payment { price, offers: &offers, mana: &mana }.go_on(&mut Units::new(), board, 0, then)
    }

    fn resolve<B>(self, board: &mut Board, ability: &Ability, then: Then<'_, B>) -> ControlFlow<B> {
        ability.adds.iter().for_each(|&unit| board.pool.insert(unit));
        self.take_steps(board, &ability.steps, then)
    }

    /// Plays a land of the hand. `entry` holds for it beside its own rule.
    fn drop_land<B>(
        self,
        board: &mut Board,
        land: Piece,
        entry: Entry,
        then: Then<'_, B>,
    ) -> ControlFlow<B> {
        board.hand.remove(self.cards.in_hand(land));
        self.enter(board, land, entry, true, then)
    }

    /// What a land does as it enters happens first, so that it cannot return or sacrifice itself.
    fn enter<B>(
        self,
        board: &mut Board,
        land: Piece,
        entry: Entry,
        is_played: bool,
        then: Then<'_, B>,
    ) -> ControlFlow<B> {
        let (cards, card) = (self.cards, &self.cards[land]);
        let is_untapped =
            board.enters_untapped(cards, entry) && board.enters_untapped(cards, card.entry);
        let mut arrive = |board: &mut Board| {
            let leaves = |piece: &Piece| is_played && cards[*piece].leaves_at_next_land;
            while let Some(piece) = { board.cards_in_play().find(leaves) } {
                let is_untapped = board.untapped.contains(&piece);
                self.leave_play(board, piece, is_untapped);
            }
            board.zone(is_untapped).insert(land);
            then(board)
        };
        if card.is_plain_drop() {
            return arrive(board);
        }
        card.plays.iter().filter(|play| board.meets(cards, play.condition)).try_for_each(|play| {
            self.pay(&mut board.clone(), &play.price, &mut |paid| {
                self.resolve(paid, play, &mut arrive)
            })
        })
    }

    fn take_steps<B>(
        self,
        board: &mut Board,
        steps: &[BoardChange],
        then: Then<'_, B>,
    ) -> ControlFlow<B> {
        let Some((&step, later)) = steps.split_first() else { return then(board) };
        let (cards, then) =
            (self.cards, &mut |after: &mut Board| self.take_steps(after, later, then));
        match step {
            BoardChange::Token(token) => {
                board.untapped.insert(token);
                then(board)
            }
            BoardChange::Find(search, entry) => self.library[search].iter().try_for_each(|&land| {
                let after = &mut board.clone();
                match entry {
                    Some(entry) => self.enter(after, land, entry, false, then),
                    None => {
                        after.hand.insert(land);
                        then(after)
                    }
                }
            }),
            BoardChange::Drop(entry) => {
                for land in self.lands_in_hand(board) {
                    self.drop_land(&mut board.clone(), land, entry, then)?;
                }
                then(board)
            }
            BoardChange::DiscardLand => {
                for land in board.hand.different().filter(|&held| cards[held].is_land_in_hand) {
                    let after = &mut board.clone();
                    after.hand.remove(land);
                    then(after)?;
                }
                Continue(())
            }
            BoardChange::ReturnLand | BoardChange::SacrificeLand => {
                for (zone, is_untapped) in [(&board.tapped, false), (&board.untapped, true)] {
                    for land in zone.different().filter(|&piece| cards[piece].is_land) {
                        let after = &mut board.clone();
                        self.leave_play(after, land, is_untapped);
                        if step == BoardChange::ReturnLand {
                            after.hand.insert(cards.in_hand(land));
                        }
                        then(after)?;
                    }
                }
                Continue(())
            }
        }
    }

    /// An untapped card is first tapped for its one mana, which then lasts the turn.
    fn leave_play(self, board: &mut Board, piece: Piece, is_untapped: bool) {
        let unit = board.in_play(self.cards).one_mana(self.cards, piece);
        if is_untapped && unit != Unit::default() {
            board.pool.insert(unit);
        }
        board.zone(is_untapped).remove(piece);
    }
}

/// A price, and the mana that could go to it.
struct Payment<'a> {
    price: &'a Price,
    mana: &'a [Unit],
    /// The same mana, each with the card that is tapped for it, unless it is in the pool.
    offers: &'a [(Unit, Option<Piece>)],
}

impl Payment<'_> {
    /// Completes what has been `spent` from a board with each choice of the mana from `first` on.
    fn go_on<B>(
        &self,
        spent: &mut Units,
        board: &mut Board,
        first: usize,
        then: Then<'_, B>,
    ) -> ControlFlow<B> {
        let Self { price, mana, offers } = *self;
        let left = price.size - spent.len();
        // Only a choice that can be completed goes on, so the work grows with the ways to pay.
        let can_complete = price.needs.iter().all(|&(kinds, count)| {
            price.payers(kinds, spent) + price.payers(kinds, &mana[first..]).min(left) >= count
        });
        if !can_complete {
            return Continue(());
        }
        if left == 0 {
            return then(board);
        }
        for at in
            (first..=mana.len() - left).filter(|&at| at == first || offers[at] != offers[at - 1])
        {
            let after = &mut board.clone();
            match offers[at] {
                (_, Some(piece)) => after.tap(piece),
                (unit, None) => after.pool.remove(unit),
            }
            spent.push(mana[at]);
            self.go_on(spent, after, at + 1, then)?;
            spent.pop();
        }
        Continue(())
    }
}
