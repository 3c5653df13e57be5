//! What can still happen in a position: which cards may yet be had and played, and what they do.
//!
//! Every figure here is a bound. It may allow more than can happen, but never less.

use std::rc::Rc;

use super::cards::{Cards, Kind, KindSet, Kinds};
use super::position::{Phase, Position};
use super::rules::{Action, Rules};
use crate::exact::limits::TooBig;

/// So that a turn's number and its mana fit a byte.
const MAX_TURNS: u64 = 200;

/// What some steps can do.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// The kinds that they can bring to the hand.
    pub(super) gets: KindSet,
    /// Those that they name.
    pub(super) names: KindSet,
    /// The most cards that they bring to the hand.
    gains: u64,
    /// Whether they bring any that lie on top.
    pub(super) draws: bool,
    /// The most cards that the player must choose to discard or return.
    pub(super) costs: u64,
    pub(super) takes_whole_hand: bool,
    /// From the hand into the library.
    pub(super) puts_back: bool,
    pub(super) shuffles: bool,
}

#[derive(Clone, Copy)]
pub(super) struct PackedStep {
    pub(super) action: Action,
    pub(super) only: KindSet,
    pub(super) is_optional: bool,
    pub(super) next: Phase,
    /// Of this step and the later ones of its effect.
    reach: Reach,
}

#[derive(Clone, Copy)]
pub(super) struct PackedEffect {
    pub(super) cards: KindSet,
    pub(super) mana: u64,
    pub(super) once: u32,
    pub(super) price: u64,
    pub(super) first: Phase,
    reach: Reach,
}

/// The rules, in terms of kinds.
pub(super) struct Book {
    pub(super) kinds: Rc<Kinds>,
    pub(super) effects: Vec<PackedEffect>,
    pub(super) steps: Vec<PackedStep>,
    pub(super) lands: KindSet,
    /// The lands that have no effect, and so no better use.
    pub(super) plain_lands: KindSet,
    pub(super) turns: u8,
    first_turn_draws: u64,
    later_turn_draws: u64,
    pub(super) extra: u64,
}

#[derive(Default)]
pub(super) struct Prospect {
    /// Of the turns' draws, the steps that are under way, and every play that can follow.
    pub(super) reach: Reach,
    /// The kinds that may be played from the hand, and those that may be played once they are got.
    pub(super) playable_now: KindSet,
    pub(super) playable_later: KindSet,
    /// The names of once a turn that those have.
    pub(super) once: u32,
    pub(super) costs_mana: bool,
    /// The most cards that can yet be got for the goal.
    pub(super) most_new: u64,
}

/// What is left to play cards with.
#[derive(Clone, Copy)]
pub(super) struct Means {
    later_turns: u64,
    /// Both with this turn's land, if it is still to be played.
    lands: u64,
    mana: u64,
    used: u32,
}

impl Reach {
    fn of(action: Action, only: Option<KindSet>) -> Self {
        let (gains, draws) = match action {
            Action::Draw(cards) | Action::Look { take: cards, .. } => (cards, true),
            Action::Search(cards) => (cards, false),
            _ => (0, false),
        };
        Self {
            gets: if gains == 0 { 0 } else { only.unwrap_or(KindSet::MAX) },
            names: only.unwrap_or(0),
            gains,
            draws: draws && gains > 0,
            costs: if let Action::Discard(cards) | Action::Return(cards) = action {
                cards
            } else {
                0
            },
            takes_whole_hand: matches!(action, Action::DiscardHand | Action::ShuffleHand),
            puts_back: matches!(action, Action::Return(_) | Action::ShuffleHand),
            shuffles: action.shuffles(),
        }
    }

    /// With the other steps too, taken up to so many times.
    fn add(&mut self, other: &Self, times: u64) {
        self.gets |= other.gets;
        self.names |= other.names;
        self.gains = self.gains.saturating_add(other.gains.saturating_mul(times));
        self.costs = self.costs.saturating_add(other.costs.saturating_mul(times));
        self.draws |= other.draws;
        self.takes_whole_hand |= other.takes_whole_hand;
        self.puts_back |= other.puts_back;
        self.shuffles |= other.shuffles;
    }
}

impl Means {
    /// The most times that an effect can be played, if there are cards enough.
    pub(super) fn plays(&self, effect: &PackedEffect) -> u64 {
        let by_once = match effect.once {
            0 => u64::MAX,
            names => self.later_turns + u64::from(names & self.used == 0),
        };
        by_once.min(self.purchases(effect.mana))
    }

    fn purchases(&self, price: u64) -> u64 {
        let by_turn = (1..=self.later_turns).map(|turn| self.lands + turn).chain([self.mana]);
        match price {
            0 => u64::MAX,
            1 => by_turn.sum(),
            _ => by_turn.map(|mana| mana / price).sum(),
        }
    }
}

impl Book {
    pub(super) fn new(kinds: Rc<Kinds>, rules: &Rules<'_>) -> Result<Self, TooBig> {
        let (mut effects, mut steps) = (vec![], vec![]);
        for effect in rules.effects {
            let (mut next, mut reach) = (Phase::Choice, Reach::default());
            for step in effect.steps.iter().rev() {
                let (action, only) =
                    (step.action, step.only.as_ref().map(|piles| kinds.set_of(piles)));
                reach.add(&Reach::of(action, only), 1);
                let (only, is_optional) = (only.unwrap_or(KindSet::MAX), step.is_optional);
                steps.push(PackedStep { action, only, is_optional, next, reach });
                next = Phase::Step(u16::try_from(steps.len() - 1).map_err(|_| TooBig::Plays)?);
            }
            effects.push(PackedEffect {
                cards: kinds.set_of(&effect.cards),
                mana: effect.mana,
                once: effect.once,
                price: effect.steps.first().map_or(0, |step| step.price()),
                first: next,
                reach,
            });
        }
        if rules.turns > MAX_TURNS {
            return Err(TooBig::Plays);
        }
        let lands = kinds.set_of(rules.lands);
        Ok(Self {
            kinds,
            plain_lands: effects.iter().fold(lands, |plain, effect| plain & !effect.cards),
            effects,
            steps,
            lands,
            turns: rules.turns as u8,
            first_turn_draws: rules.first_turn_draws,
            later_turn_draws: rules.later_turn_draws,
            extra: rules.extra,
        })
    }

    /// The step that comes next, in the middle of an effect.
    pub(super) fn step_of(&self, at: &Position) -> Option<&PackedStep> {
        if let Phase::Step(step) = at.phase { Some(&self.steps[step as usize]) } else { None }
    }

    pub(super) fn draws_of_turn(&self, turn: u8) -> u64 {
        if turn == 1 { self.first_turn_draws } else { self.later_turn_draws }
    }

    pub(super) fn land_drops(&self, at: &Position) -> u64 {
        u64::from(self.turns - at.turn) + u64::from(!at.has_played_land)
    }

    pub(super) fn means(&self, at: &Position) -> Means {
        let drop = u64::from(!at.has_played_land);
        Means {
            later_turns: u64::from(self.turns - at.turn),
            lands: u64::from(at.lands) + drop,
            mana: u64::from(at.mana) + drop,
            used: at.used,
        }
    }

    /// The most cards of a kind that can be played, as lands and for their effects.
    pub(super) fn most_played(&self, at: &Position, means: Means, kind: Kind) -> u64 {
        let as_land = if self.lands & kind.field == 0 { 0 } else { self.land_drops(at) };
        let effects = self.effects.iter().filter(|effect| effect.cards & kind.field != 0);
        effects.fold(as_land, |most, effect| most.saturating_add(means.plays(effect)))
    }

    /// `wanted` are the kinds that the goal counts.
    pub(super) fn prospect(&self, at: &Position, wanted: KindSet) -> Prospect {
        let mut prospect = Prospect { most_new: self.extra, ..Prospect::default() };
        if at.phase == Phase::ExtraDraw {
            return prospect;
        }
        let first = at.turn + u8::from(at.phase != Phase::TurnDraw);
        let draws = (first..=self.turns).map(|turn| self.draws_of_turn(turn)).sum();
        prospect.reach = Reach::of(Action::Draw(draws), None);
        if let Some(step) = self.step_of(at) {
            prospect.reach.add(&step.reach, 1);
        }
        let (means, unplayed) = (self.means(at), prospect.reach.gains);

        // Unless cards come by themselves, one of those in hand must be played to get any.
        let (mut cheapest, mut shared_once) = (u64::MAX, u32::MAX);
        for effect in self.effects.iter().filter(|effect| at.hand & effect.cards != 0) {
            if self.allow(&mut prospect, effect, at.hand, means) > 0 {
                prospect.playable_now |= effect.cards;
                if effect.reach.gains > 0 {
                    (cheapest, shared_once) =
                        (cheapest.min(effect.mana), shared_once & effect.once);
                }
            }
        }
        let later_means = match unplayed == 0 && means.later_turns == 0 {
            true => Means {
                mana: means.mana.saturating_sub(cheapest),
                used: means.used | shared_once,
                ..means
            },
            false => means,
        };

        let elsewhere = at.library + at.bottom + self.kinds.take(at.top, u64::MAX).0;
        let (mut tried, mut spent) = (0, 0);
        while prospect.reach.gets & !tried != 0 {
            let new = elsewhere & prospect.reach.gets & !tried;
            tried = prospect.reach.gets;
            for effect in self.effects.iter().filter(|effect| new & effect.cards != 0) {
                let plays = self.allow(&mut prospect, effect, new, later_means);
                if plays > 0 {
                    prospect.playable_later |= effect.cards;
                }
                // Such a card is itself one of those that are got, and does not help the goal.
                if effect.cards & wanted == 0 && effect.reach.gains > 0 {
                    spent += plays;
                }
            }
        }
        let by_mana = unplayed.saturating_add(self.most_bought(&prospect, means));
        prospect.most_new = self.extra.saturating_add(by_mana.min(prospect.reach.gains - spent));
        prospect
    }

    /// Adds the plays of an effect by some cards, and returns how many there can be.
    fn allow(
        &self,
        prospect: &mut Prospect,
        effect: &PackedEffect,
        cards: Cards,
        means: Means,
    ) -> u64 {
        let plays = means.plays(effect).min(self.kinds.size(cards & effect.cards));
        if plays > 0 {
            prospect.reach.add(&effect.reach, plays);
            prospect.once |= effect.once;
            prospect.costs_mana |= effect.mana > 0;
        }
        plays
    }

    /// The most cards that all the mana can bring, at the best price.
    fn most_bought(&self, prospect: &Prospect, means: Means) -> u64 {
        let playable = prospect.playable_now | prospect.playable_later;
        let (mut cheapest, mut most) = (u64::MAX, 0);
        for effect in self.effects.iter().filter(|effect| effect.cards & playable != 0) {
            (cheapest, most) = (cheapest.min(effect.mana), most.max(effect.reach.gains));
        }
        means.purchases(cheapest).saturating_mul(most)
    }
}
