//! The most that one card can add to the mana on the turn of a cast.
//!
//! Each figure is generous: every condition holds, every card is paid for in time, and each mana is
//! of every kind that it can be.

use super::amounts::{Amounts, Lanes, PLENTY, capped};
use super::cards::{Ability, BoardChange, CardIx, ManaCard, ManaCards};
use crate::cards::{Colors, Entry, When};

/// The most that some cards can add.
#[derive(Clone, Copy, Default)]
pub(super) struct Supply {
    pub(super) mana: Amounts,
    /// The first mana of each land that is still to be played, which takes a land drop.
    pub(super) lands: Amounts,
    /// Further land drops: once, and on each turn.
    pub(super) drops: u8,
    pub(super) drops_each_turn: u8,
    /// Whether a land can go back to the hand. With a further drop it could then be tapped twice.
    pub(super) returns_land: bool,
    /// Whether the lands can get more kinds of mana, as they do from Urborg.
    pub(super) fixes_lands: bool,
    /// Whether a land would have another use back in the hand, as a card with two faces has.
    pub(super) has_second_use: bool,
    /// Whether the supply leaves out the [`Supplies::at_a_loss`] of some card.
    pub(super) has_more_at_a_loss: bool,
}

/// What one card can supply, by where it is. `now` is for the turn of the cast, and `later` for a
/// card that has a turn or more to get ready.
pub(super) struct Supplies {
    pub(super) in_hand_later: Supply,
    pub(super) in_hand_now: Supply,
    pub(super) in_play_later: Supply,
    pub(super) untapped_now: Supply,
    pub(super) tapped_now: Supply,
    /// Using a card from the hand on that turn can lose mana, as with a rock that costs three and makes
    /// one. This is the least that it loses, and what it then supplies in place of `in_hand_now`.
    pub(super) at_a_loss: Option<(u8, Supply)>,
}

impl Supply {
    fn of_mana(mana: Amounts) -> Self {
        Self { mana, ..Self::default() }
    }

    /// The supply of using both.
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            mana: self.mana.plus(other.mana),
            lands: self.lands.plus(other.lands),
            drops: self.drops.saturating_add(other.drops),
            drops_each_turn: self.drops_each_turn.saturating_add(other.drops_each_turn),
            returns_land: self.returns_land | other.returns_land,
            fixes_lands: self.fixes_lands | other.fixes_lands,
            has_second_use: self.has_second_use | other.has_second_use,
            has_more_at_a_loss: self.has_more_at_a_loss | other.has_more_at_a_loss,
        }
    }

    /// The supply of using either.
    fn or(self, other: Self) -> Self {
        Self {
            mana: self.mana.max(other.mana),
            lands: self.lands.max(other.lands),
            drops: self.drops.max(other.drops),
            drops_each_turn: self.drops_each_turn.max(other.drops_each_turn),
            ..self.and(other)
        }
    }

    /// Whether some of the cards can help others, beyond what each supplies alone.
    pub(super) fn may_combine(&self) -> bool {
        self.fixes_lands || (self.returns_land && self.has_second_use)
    }

    /// The supply of a land that must first be played. A land that returns another takes a second drop
    /// to make up for that in all, though the land that it returns may lack a kind.
    fn needing_drops(self, drops: u8) -> Self {
        let of_drops = self.mana.at_most(1).with_in_all(self.mana.in_all().min(drops));
        Self { mana: self.mana.minus(of_drops), lands: self.lands.plus(of_drops), ..self }
    }

    /// The most mana in all that the supply can bring in one turn. A land drop brings one.
    fn worth(self) -> u8 {
        let twice = if self.returns_land { PLENTY } else { 0 };
        let parts = [self.mana.in_all(), self.lands.in_all(), self.drops, self.drops_each_turn];
        parts.into_iter().fold(twice, u8::saturating_add)
    }
}

fn any_of(supplies: impl Iterator<Item = Supply>) -> Supply {
    supplies.fold(Supply::default(), Supply::or)
}

/// Whether a card has a turn or more before the cast.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Time {
    Now,
    Later,
}

/// Works out the [`Supplies`] of cards.
pub(super) struct Reckoner<'a> {
    pub(super) cards: &'a ManaCards,
    pub(super) lanes: &'a Lanes,
    /// Whether each card is taken to get all the help that another could give: see
    /// [`Supply::may_combine`].
    pub(super) is_helped: bool,
}

impl Reckoner<'_> {
    pub(super) fn supplies(&self, card: CardIx) -> Supplies {
        let (face, loss) = (&self.cards[card], self.loss_now(card));
        let [later, now] = [Time::Later, Time::Now].map(|time| self.second_use(face.front, time));
        let in_hand_now = self.in_hand(card, Time::Now).and(now);
        let nothing_yet = Supply { has_more_at_a_loss: true, ..Supply::default() };
        Supplies {
            in_hand_later: self.in_hand(card, Time::Later).and(later),
            in_hand_now: if loss == 0 { in_hand_now } else { nothing_yet },
            in_play_later: self.in_play(face, true, Time::Later).and(later),
            untapped_now: self.in_play(face, true, Time::Now).and(now),
            tapped_now: self.in_play(face, false, Time::Now).and(now),
            at_a_loss: (loss > 0).then_some((loss, in_hand_now)),
        }
    }

    /// What a land could supply in another way, once it has been returned to the hand.
    fn second_use(&self, front: CardIx, time: Time) -> Supply {
        let is_land = self.cards.faces_of(front).any(|face| self.cards[face].is_land);
        let front_face = &self.cards[front];
        let has_second_use =
            is_land && (front_face.next_face.is_some() || !front_face.discards.is_empty());
        let returns_land = |card: &ManaCard| card.nature.asks.returns_land;
        match has_second_use && self.is_helped && self.cards.all().iter().any(returns_land) {
            true => self.in_hand(front, time),
            false => Supply { has_second_use, ..Supply::default() },
        }
    }

    fn loss_now(&self, front: CardIx) -> u8 {
        let each = self.cards.faces_of(front).flat_map(|face| {
            let card = &self.cards[face];
            let in_play = self.in_play(card, card.entry != Entry::Never, Time::Now);
            card.plays.iter().chain(&card.discards).map(move |ability| {
                let worth = self.effects(ability, Time::Now).and(in_play).worth();
                capped(ability.price.size).saturating_sub(worth)
            })
        });
        each.min().unwrap_or(0)
    }

    fn in_hand(&self, front: CardIx, time: Time) -> Supply {
        any_of(self.cards.faces_of(front).map(|face| {
            let card = &self.cards[face];
            let played = self.entering(card, Entry::Always, time);
            let discarded = any_of(card.discards.iter().map(|ability| self.ability(ability, time)));
            let returns_land = card.plays.iter().all(|play| play.has(BoardChange::ReturnLand));
            let drops = 1 + u8::from(returns_land && !card.plays.is_empty());
            discarded.or(if card.is_land { played.needing_drops(drops) } else { played })
        }))
    }

    /// `entry` holds for the card beside its own rule.
    fn entering(&self, card: &ManaCard, entry: Entry, time: Time) -> Supply {
        let is_untapped = time == Time::Later || ![entry, card.entry].contains(&Entry::Never);
        let in_play = self.in_play(card, is_untapped, time);
        any_of(card.plays.iter().map(|play| {
            let is_paid_now = time == Time::Now || (!card.stays && play.only_adds_mana());
            self.after_paying(self.effects(play, time).and(in_play), play, is_paid_now)
        }))
    }

    fn in_play(&self, card: &ManaCard, is_untapped: bool, time: Time) -> Supply {
        let of = |whens: &[When]| {
            let abilities = card.abilities.iter().filter(|ability| whens.contains(&ability.when));
            any_of(abilities.map(|ability| self.ability(ability, time)))
        };
        let mut all = of(&[When::Once]).and(Supply {
            drops_each_turn: capped(card.extra_drops),
            fixes_lands: !card.lands_make.is_empty(),
            ..Supply::default()
        });
        if is_untapped {
            all = all.and(of(&[When::Tap, When::TapOnce]).or(Supply::of_mana(self.one_mana(card))));
        }
        // What lasts can be gained again on every turn, or whenever a land is played again.
        let lasts = |ability: &Ability| {
            let mut steps = ability.steps.iter();
            steps.any(|step| {
                matches!(step, BoardChange::Token(_) | BoardChange::Find(..) | BoardChange::Drop(_))
            })
        };
        let is_repeated = |ability: &&Ability| ability.when == When::Tap && time == Time::Later;
        if card.abilities.iter().filter(is_repeated).any(lasts)
            || (card.is_land && card.plays.iter().any(lasts))
        {
            return Supply::of_mana(Amounts::PLENTY);
        }
        all
    }

    /// Every land is taken to give one mana, as another card may let it.
    fn one_mana(&self, card: &ManaCard) -> Amounts {
        let conditional = card.one_mana_if.iter().map(|&(_, colors)| colors);
        let own = conditional.fold(card.one_mana.all_colors(), Colors::or);
        let given = if self.is_helped { self.cards.lands_make } else { Colors::NONE };
        match (card.is_like_lands, card.is_land) {
            (true, _) => self.lanes.one(Colors::EVERY_KIND),
            (false, true) => self.lanes.one(own.or(given)).with_in_all(1),
            (false, false) => self.lanes.one(own),
        }
    }

    /// Mana is added on the turn of the cast, which then pays the price too. What lasts can have
    /// been paid for earlier.
    fn ability(&self, ability: &Ability, time: Time) -> Supply {
        let is_paid_now = time == Time::Now || ability.only_adds_mana();
        self.after_paying(self.effects(ability, time), ability, is_paid_now)
    }

    /// An ability that sacrifices a land takes its price if it is used on the turn of the cast, and
    /// the land's mana if it is used before.
    fn after_paying(&self, gain: Supply, ability: &Ability, is_paid_now: bool) -> Supply {
        let (size, needs) = (ability.price.size, &ability.price.needs);
        let spent = match is_paid_now {
            true => self.lanes.spent_on(size, needs),
            false => {
                self.lanes.spent_on(size.min(ability.has(BoardChange::SacrificeLand).into()), &[])
            }
        };
        Supply { mana: gain.mana.minus(spent), ..gain }
    }

    fn effects(&self, ability: &Ability, time: Time) -> Supply {
        let added = self.lanes.count(ability.adds.iter().map(|unit| unit.all_colors()));
        let steps = ability.steps.iter().map(|step| match step {
            BoardChange::Token(token) => self.in_play(&self.cards[*token], true, time),
            BoardChange::Find(lands, Some(entry)) => {
                any_of(lands.iter().map(|&land| self.entering(&self.cards[land], *entry, time)))
            }
            BoardChange::Find(lands, None) => {
                any_of(lands.iter().map(|&land| self.in_hand(land, time)))
            }
            BoardChange::Drop(_) => Supply { drops: 1, ..Supply::default() },
            BoardChange::ReturnLand => Supply { returns_land: true, ..Supply::default() },
            BoardChange::SacrificeLand | BoardChange::DiscardLand => Supply::default(),
        });
        steps.fold(Supply::of_mana(added), Supply::and)
    }
}
