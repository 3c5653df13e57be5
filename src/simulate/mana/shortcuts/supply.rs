//! The most mana of some kinds that one card can add on the turn of a cast, which is the *last turn*.
//!
//! Each figure is generous: every condition holds, and whatever lasts is paid for in time. So Sol Ring
//! supplies two mana if it is drawn earlier, and one if it is drawn on the last turn.

use std::num::Saturating;

use crate::cards::{Colors, Entry, When};
use crate::simulate::mana::cards::{Ability, BoardChange, ManaCard, ManaCards, Piece};

/// The largest amount stands for one that has no simple bound.
pub(in crate::simulate::mana) type Amount = Saturating<u16>;

pub(super) fn amount(count: impl TryInto<u16>) -> Amount {
    count.try_into().map_or(Amount::MAX, Saturating)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Supply {
    pub(super) mana: Amount,
    /// The mana of lands that are still to be played. Each of these takes a land drop.
    pub(super) lands: Amount,
    /// Further land drops: once, and on each turn.
    pub(super) drops: Amount,
    pub(super) drops_each_turn: Amount,
    /// More mana for each turn before the last, as from a creature that finds a land on every turn.
    pub(super) growth: Amount,
    /// More mana in a game where lands can be returned to the hand: a land can then be used in another
    /// way, and a further drop can play one that has already been tapped.
    pub(super) if_returned: Amount,
    /// The mana of cards such as Mox Diamond, each of which takes a land but no land drop.
    pub(super) discards: Amount,
    /// The lands that are of use only to those cards, as they would enter tapped on the last turn.
    pub(super) idle_lands: Amount,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Time {
    /// The card has a turn or more to get ready.
    Earlier,
    LastTurn,
}

/// What one card can supply, by where it is and then by the [`Time`].
pub(super) struct Supplies {
    in_hand: [Supply; 2],
    untapped: [Supply; 2],
    tapped: [Supply; 2],
    /// Where [`super::alike`] lets the card stand for others, it supplies this only if its piece makes
    /// one of these kinds.
    kinds_in_hand: Option<Colors>,
    kinds_in_play: Option<Colors>,
    /// The least mana that is lost by using the card on the last turn: from the hand, and in play.
    pub(super) loss_in_hand: Amount,
    pub(super) loss_in_play: Amount,
}

impl Supplies {
    pub(super) fn in_hand(&self, piece: Piece, time: Time) -> Supply {
        let has_it = self.kinds_in_hand.is_none_or(|kinds| piece.makes.meets(kinds));
        if has_it { self.in_hand[time as usize] } else { Supply::default() }
    }

    pub(super) fn in_play(&self, piece: Piece, is_untapped: bool, time: Time) -> Supply {
        let has_it = self.kinds_in_play.is_none_or(|kinds| piece.makes.meets(kinds));
        let by_time = if is_untapped { &self.untapped } else { &self.tapped };
        if has_it { by_time[time as usize] } else { Supply::default() }
    }
}

impl Supply {
    fn zip(self, other: Self, join: impl Fn(Amount, Amount) -> Amount) -> Self {
        Self {
            mana: join(self.mana, other.mana),
            lands: join(self.lands, other.lands),
            drops: join(self.drops, other.drops),
            drops_each_turn: join(self.drops_each_turn, other.drops_each_turn),
            growth: join(self.growth, other.growth),
            if_returned: join(self.if_returned, other.if_returned),
            discards: join(self.discards, other.discards),
            idle_lands: join(self.idle_lands, other.idle_lands),
        }
    }

    /// The supply of using both.
    pub(super) fn and(self, other: Self) -> Self {
        self.zip(other, |own, other| own + other)
    }

    /// The supply of using either.
    fn or(self, other: Self) -> Self {
        self.zip(other, Amount::max)
    }

    /// The most mana that the supply can come to within one turn. A land drop brings one.
    fn worth(self) -> Amount {
        let of_drops = self.drops + self.drops_each_turn;
        self.mana + self.lands + self.idle_lands + self.discards + self.if_returned + of_drops
    }

    /// The mana that the supply adds for good. Land drops are left aside.
    fn lasting(self) -> Amount {
        if self.growth + self.drops_each_turn + self.if_returned > amount(0) {
            return Amount::MAX;
        }
        self.mana + self.lands + self.discards
    }
}

fn any_of(supplies: impl Iterator<Item = Supply>) -> Supply {
    supplies.fold(Supply::default(), Supply::or)
}

/// An amount less another. One that has no bound still has none.
pub(super) fn less(own: Amount, other: Amount) -> Amount {
    if own == Amount::MAX { own } else { own - other }
}

/// Works out what the cards supply of some kinds.
#[derive(Clone, Copy)]
pub(super) struct Reckoner<'a> {
    cards: &'a ManaCards,
    kinds: Colors,
    /// Whether a card may be used on the last turn where that leaves less mana in all.
    allows_loss: bool,
    /// The most that any land gives on the turn that it is played.
    of_replay: Amount,
}

/// The card that an ability belongs to.
#[derive(Clone, Copy)]
enum Source {
    /// It then enters play, perhaps untapped.
    Entering(Piece, bool),
    /// It is tapped for the ability, in place of its one mana.
    Tapped(Piece),
    Gone,
}

impl<'a> Reckoner<'a> {
    pub(super) fn new(cards: &'a ManaCards, kinds: Colors, allows_loss: bool) -> Self {
        let own = Self { cards, kinds, allows_loss, of_replay: amount(0) };
        let lands = cards.faces.iter().filter(|card| card.is_land);
        let each =
            lands.map(|land| own.entering(land.piece, Entry::Always, Time::LastTurn).worth());
        Self { of_replay: each.max().unwrap_or_default(), ..own }
    }

    pub(super) fn of_each_card(self) -> Vec<Supplies> {
        self.cards.faces.iter().map(|card| self.supplies(card)).collect()
    }

    fn is_of_all_mana(self) -> bool {
        self.kinds == Colors::EVERY_KIND
    }

    fn supplies(self, card: &ManaCard) -> Supplies {
        let again = self.second_use(card.piece);
        let is_sure = (card.is_land && self.is_of_all_mana())
            || card.restricted_mana.all_colors().meets(self.kinds);
        let kinds_if = |is_alike: bool| (is_alike && !is_sure).then_some(self.kinds);
        let (kinds_in_hand, kinds_in_play) =
            (kinds_if(card.is_plain_land()), kinds_if(card.only_taps()));
        let making = |kinds: Option<Colors>| Piece {
            makes: kinds.unwrap_or(card.piece.makes),
            ..card.piece
        };
        let times = [Time::Earlier, Time::LastTurn];
        let in_play =
            |is_untapped, time| self.in_play(making(kinds_in_play), is_untapped, time).and(again);
        let entering = Source::Entering(card.piece, card.entry != Entry::Never);
        let plays = card.plays.iter().map(|play| self.loss(play, entering));
        let discards = card.discards.iter().map(|ability| self.loss(ability, Source::Gone));
        let uses = card.abilities.iter().map(|ability| self.loss(ability, Source::Gone));
        Supplies {
            loss_in_hand: plays.chain(discards).min().unwrap_or_default(),
            loss_in_play: uses.min().unwrap_or_default(),
            in_hand: times.map(|time| self.in_hand(making(kinds_in_hand), time).and(again)),
            untapped: times.map(|time| in_play(true, time)),
            tapped: times.map(|time| in_play(time == Time::Earlier, time)),
            kinds_in_hand,
            kinds_in_play: kinds_in_play.filter(|_| again.if_returned == amount(0)),
        }
    }

    /// How much more an ability takes than it gives on the last turn. A Signet in hand loses one mana.
    fn loss(self, ability: &Ability, source: Source) -> Amount {
        amount(ability.price.size) - self.gross(ability, source, Time::LastTurn).worth()
    }

    /// What a land could supply once it has been returned to the hand: by its other face, by being
    /// discarded, or by what it does as it enters.
    fn second_use(self, piece: Piece) -> Supply {
        let front = self.cards.in_hand(piece);
        let faces = || self.cards.faces_of(front).map(|face| &self.cards[face]);
        let land_plays = || faces().filter(|face| face.is_land).flat_map(|face| &face.plays);
        let is_gain = |step: &BoardChange| {
            matches!(step, BoardChange::Token(_) | BoardChange::Find(..) | BoardChange::Drop(_))
        };
        let has_other_use = faces().count() > 1 || faces().any(|face| !face.discards.is_empty());
        let if_returned = if land_plays().flat_map(|play| &play.steps).any(is_gain) {
            Amount::MAX
        } else if land_plays().any(|play| has_other_use || !play.adds.is_empty()) {
            let supply = self.in_hand(front, Time::Earlier);
            if supply.growth + supply.drops_each_turn > amount(0) {
                Amount::MAX
            } else {
                supply.worth()
            }
        } else {
            amount(0)
        };
        Supply { if_returned, ..Supply::default() }
    }

    fn in_hand(self, front: Piece, time: Time) -> Supply {
        any_of(self.cards.faces_of(front).map(|face| {
            let card = &self.cards[face];
            let mut played = self.entering(face, Entry::Always, time);
            if card.is_land {
                // Its first mana takes a land drop, and that drop cannot also replay what it returns.
                let first = played.mana.min(amount(1));
                (played.mana, played.lands) = (less(played.mana, first), played.lands + first);
                played.idle_lands += amount(1) - first;
                if card.plays.iter().all(|play| play.steps.contains(&BoardChange::ReturnLand)) {
                    played.if_returned = less(played.if_returned, self.of_replay);
                }
            }
            played.or(any_of(card.discards.iter().map(|it| self.of_use(it, Source::Gone, time))))
        }))
    }

    /// `entry` holds for the card beside its own rule.
    fn entering(self, piece: Piece, entry: Entry, time: Time) -> Supply {
        let card = &self.cards[piece];
        let source = Source::Entering(piece, entry != Entry::Never && card.entry != Entry::Never);
        any_of(card.plays.iter().map(|play| self.of_use(play, source, time)))
    }

    fn in_play(self, piece: Piece, is_untapped: bool, time: Time) -> Supply {
        let card = &self.cards[piece];
        let with = |when: When| card.abilities.iter().filter(move |ability| ability.when == when);
        let of = |when, source| any_of(with(when).map(|it| self.of_use(it, source, time)));
        let mut all = of(When::Once, Source::Gone);
        all.drops_each_turn += amount(card.extra_drops);
        all.if_returned += amount(card.extra_drops) * self.of_replay;
        if is_untapped {
            let one_mana = Supply { mana: self.one_mana(piece), ..Supply::default() };
            let tapped = Source::Tapped(piece);
            all = all.and(of(When::Tap, tapped).or(of(When::TapOnce, tapped)).or(one_mana));
        }
        if time == Time::Earlier {
            // What a card gains for good by tapping, it can gain again on every turn.
            let gain = any_of(with(When::Tap).map(|it| self.if_earlier(it, Source::Gone)));
            all.growth += Supply { if_returned: amount(0), ..gain }.lasting();
            all.drops_each_turn += gain.drops;
            all.if_returned += gain.if_returned * Amount::MAX;
        }
        all
    }

    /// Every land is taken to give one mana, as another card may let it.
    fn one_mana(self, piece: Piece) -> Amount {
        let card = &self.cards[piece];
        let own = piece.makes.or(card.restricted_mana.all_colors());
        let own = card.one_mana_if.iter().fold(own, |all, &(_, colors)| all.or(colors));
        amount(
            own.meets(self.kinds) || card.is_like_lands || (card.is_land && self.is_of_all_mana()),
        )
    }

    /// The supply of using an ability on the last turn, or earlier if there is time.
    fn of_use(self, ability: &Ability, source: Source, time: Time) -> Supply {
        let mut supply = self.if_on_last_turn(ability, source);
        if time == Time::Earlier {
            supply = supply.or(self.if_earlier(ability, source));
        }
        let takes_a_land =
            ability.when == When::Play && ability.steps == [BoardChange::DiscardLand];
        if takes_a_land && self.is_of_all_mana() && supply.mana > amount(0) {
            (supply.mana, supply.discards) =
                (less(supply.mana, amount(1)), supply.discards + amount(1));
        }
        supply
    }

    /// On the last turn an ability's price comes out of the same mana as the cast's.
    fn if_on_last_turn(self, ability: &Ability, source: Source) -> Supply {
        let (in_all, size) =
            (Self { kinds: Colors::EVERY_KIND, ..self }, amount(ability.price.size));
        if self.is_of_all_mana() || !self.allows_loss {
            let given_up =
                if let Source::Tapped(piece) = source { in_all.one_mana(piece) } else { amount(0) };
            let in_all = Self {
                of_replay: if self.is_of_all_mana() { self.of_replay } else { Amount::MAX },
                ..in_all
            };
            if in_all.gross(ability, source, Time::LastTurn).worth() < size + given_up {
                return Supply::default();
            }
        }
        let needs = ability.price.needs.iter().filter(|(kinds, _)| self.kinds.covers(*kinds));
        let spent = amount(needs.map(|&(_, count)| count).max().unwrap_or(0));
        let gross = self.gross(ability, source, Time::LastTurn);
        let if_returned = less(gross.if_returned, spent - gross.mana);
        Supply { mana: less(gross.mana, spent), if_returned, ..gross }
    }

    /// On an earlier turn its price does not matter. But the lands that it takes out of play give no
    /// mana on the last turn, unless they are played again.
    fn if_earlier(self, ability: &Ability, source: Source) -> Supply {
        let mut supply = self.gross(ability, source, Time::Earlier);
        if self.is_of_all_mana() {
            let count = |step| amount(ability.steps.iter().filter(|own| **own == step).count());
            let returned = count(BoardChange::ReturnLand);
            supply.mana = less(supply.mana, returned + count(BoardChange::SacrificeLand));
            supply.lands += returned;
        }
        supply
    }

    /// All that an ability gives if it is used at this time, whatever it takes.
    fn gross(self, ability: &Ability, source: Source, time: Time) -> Supply {
        let is_last = time == Time::LastTurn;
        let mut all = match source {
            Source::Entering(piece, is_untapped) => {
                self.in_play(piece, is_untapped || !is_last, time)
            }
            Source::Tapped(_) | Source::Gone => Supply::default(),
        };
        let added =
            ability.adds.iter().filter(|unit| is_last && unit.all_colors().meets(self.kinds));
        all.mana += amount(added.count());
        for &step in &ability.steps {
            match step {
                BoardChange::Token(token) => all = all.and(self.in_play(token, true, time)),
                BoardChange::Find(search, entry) => {
                    let found = self.cards.searches[search].iter().map(|&land| {
                        let own = match entry {
                            Some(entry) => self.entering(land, entry, time),
                            None => self.in_hand(land, time),
                        };
                        own.and(self.second_use(land))
                    });
                    all = all.and(any_of(found));
                }
                BoardChange::Drop(_) => all.drops += 1,
                BoardChange::ReturnLand | BoardChange::SacrificeLand | BoardChange::DiscardLand => {
                }
            }
            if is_last && matches!(step, BoardChange::Drop(_) | BoardChange::ReturnLand) {
                all.if_returned += self.of_replay;
            }
        }
        all
    }
}
