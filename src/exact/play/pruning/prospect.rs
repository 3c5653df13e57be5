//! What can still happen in a position: which cards may yet be had and played, and what they do.
//!
//! Every figure here is a bound. It may allow more than can happen, but never less.

use super::{Library, Pruning};
use crate::exact::play::cards::{Cards, Kind, KindSet};
use crate::exact::play::game::{PackedEffect, PackedStep};
use crate::exact::play::position::{Phase, Position};
use crate::exact::play::rules::Action;

/// How many prospects are remembered at once.
const MAX_PROSPECTS: usize = 50_000;

/// What some steps can do, all together.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// The kinds that the steps can bring to the hand, or into play.
    pub(super) gets: KindSet,
    /// The kinds that the steps name to take, as `search a` does, and those that they name to discard.
    pub(super) names: KindSet,
    pub(super) discards: KindSet,
    /// The most cards that the steps bring to the hand.
    pub(super) gains: u64,
    /// Whether any of those cards come from the top of the library, and not by a search.
    pub(super) draws: bool,
    /// Whether the steps see any card from the top of the library, even if they take none.
    pub(super) sees_top: bool,
    /// The most cards that the player must choose to discard or return.
    pub(super) loses: u64,
    pub(super) takes_whole_hand: bool,
    /// Whether any card goes from the hand into the library.
    pub(super) puts_back: bool,
    pub(super) shuffles: bool,
    /// The most cards that the steps take off the top of the library, if they do nothing else and
    /// leave no choice. If they do, it is `u64::MAX`.
    pub(super) only_takes: u64,
}

/// What the rest of a game can bring.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospect {
    /// The reach of the turns' draws, the effect under way and every play that can follow.
    pub(super) reach: Reach,
    /// The kinds that are in hand and may be played for an effect.
    pub(super) playable_now: KindSet,
    /// The kinds that may be got from the library and then played for an effect.
    pub(super) playable_later: KindSet,
    /// Whether any of those effects can take a card that has no other use from the hand, in a way
    /// that could make it better to have played that card first.
    pub(super) rewards_bare_plays: bool,
    /// The kinds that could reach the hand before such an effect is played.
    pub(super) in_time_for_bare_plays: KindSet,
    /// Whether any of those effects costs mana.
    pub(super) costs_mana: bool,
    /// The kinds that any of those effects is played onto.
    pub(super) onto_kinds: KindSet,
    /// The most cards that can yet be got for the goal.
    pub(super) most_new: u64,
}

/// The turns and the mana that are left to play cards with.
#[derive(Clone, Copy)]
pub(super) struct Means {
    later_turns: u64,
    /// The lands and this turn's mana both count this turn's land, if that is still to be played.
    lands: u64,
    mana: u64,
    marks: u32,
    ready: Cards,
}

impl Reach {
    /// For each step, the reach of it and the later steps of its effect.
    pub(super) fn of_steps(steps: &[PackedStep], library: Library) -> Vec<Self> {
        let mut all: Vec<Self> = vec![];
        for step in steps {
            let mut reach = Self::from_phase(step.next, &all);
            let mut own = Self::of(step.action, step.only);
            own.puts_back &= library == Library::Real || !own.takes_whole_hand;
            if matches!(step.next, Phase::May(_)) {
                own.only_takes = u64::MAX;
            }
            reach.add(&own, 1);
            all.push(reach);
        }
        all
    }

    /// The reach of what is left of an effect in this phase.
    pub(super) fn from_phase(phase: Phase, of_steps: &[Self]) -> Self {
        match phase {
            Phase::May(step) | Phase::Step(step) => of_steps[usize::from(step)],
            _ => Self::default(),
        }
    }

    fn of(action: Action, only: Option<KindSet>) -> Self {
        let (gains, loses) = match action {
            Action::Draw(cards)
            | Action::Look { take: cards, .. }
            | Action::Search(cards)
            | Action::SearchToPlay(cards) => (cards, 0),
            Action::Discard(cards) | Action::Return(cards) => (0, cards),
            _ => (0, 0),
        };
        Self {
            gets: if gains == 0 { 0 } else { only.unwrap_or(KindSet::MAX) },
            names: only.filter(|_| loses == 0).unwrap_or(0),
            discards: only.filter(|_| loses > 0).unwrap_or(0),
            gains,
            draws: gains > 0 && action.cards_seen() > 0,
            sees_top: action.cards_seen() > 0,
            loses,
            takes_whole_hand: matches!(
                action,
                Action::DiscardHand | Action::ShuffleHand | Action::BottomHand
            ),
            puts_back: matches!(
                action,
                Action::Return(_) | Action::ShuffleHand | Action::BottomHand
            ),
            only_takes: match action {
                Action::Draw(cards) | Action::Mill(cards) => cards,
                _ => u64::MAX,
            },
            shuffles: action.shuffles(),
        }
    }

    /// Adds other steps, which are taken up to so many times.
    fn add(&mut self, other: &Self, times: u64) {
        self.gets |= other.gets;
        self.names |= other.names;
        self.discards |= other.discards;
        self.only_takes = self.only_takes.saturating_add(other.only_takes.saturating_mul(times));
        self.gains = self.gains.saturating_add(other.gains.saturating_mul(times));
        self.loses = self.loses.saturating_add(other.loses.saturating_mul(times));
        self.draws |= other.draws;
        self.sees_top |= other.sees_top;
        self.takes_whole_hand |= other.takes_whole_hand;
        self.puts_back |= other.puts_back;
        self.shuffles |= other.shuffles;
    }
}

impl Means {
    /// The most times that an effect can be played, if there are cards enough.
    fn plays(&self, effect: &PackedEffect) -> u64 {
        let has_base = effect.onto.is_none_or(|bases| self.ready & bases != 0);
        let turns = self.later_turns + u64::from(has_base && effect.barred_by & self.marks == 0);
        let by_marks = if effect.bars_itself() || turns == 0 { turns } else { u64::MAX };
        by_marks.min(self.purchases(effect.mana))
    }

    /// The most times that so much mana can be paid, with a new land on every turn.
    fn purchases(&self, price: u64) -> u64 {
        let by_turn = (1..=self.later_turns).map(|turn| self.lands + turn).chain([self.mana]);
        match price {
            0 => u64::MAX,
            1 => by_turn.sum(),
            _ => by_turn.map(|mana| mana / price).sum(),
        }
    }
}

impl Pruning {
    /// How many lands may still be played, this turn and later.
    pub(super) fn land_drops(&self, at: &Position) -> u64 {
        u64::from(self.game.turns - at.turn) + u64::from(!at.has_played_land)
    }

    pub(super) fn means(&self, at: &Position) -> Means {
        let (field, new) = (&self.game.field, u64::from(!at.has_played_land) + self.lands_found);
        Means {
            later_turns: u64::from(self.game.turns - at.turn),
            lands: field.places.size((at.ready + at.resting) & field.lands) + new,
            mana: field.places.size(at.ready & field.lands) + new,
            marks: at.marks,
            ready: at.ready,
        }
    }

    /// The most cards of a kind that can be played, as lands and for effects that are not bare.
    pub(super) fn most_played(&self, at: &Position, means: Means, kind: Kind) -> u64 {
        let as_land = if self.game.lands & kind.field == 0 { 0 } else { self.land_drops(at) };
        let effects = self.effects_of(kind.field).filter(|effect| !effect.is_bare());
        effects.fold(as_land, |most, effect| most.saturating_add(means.plays(effect)))
    }

    /// The effects that any of these cards have.
    fn effects_of(&self, cards: Cards) -> impl Iterator<Item = &PackedEffect> {
        self.game.effects.iter().filter(move |effect| effect.cards & cards != 0)
    }

    pub(super) fn reach_of(&self, effect: &PackedEffect) -> Reach {
        Reach::from_phase(effect.first, &self.reach_of_steps)
    }

    /// `wanted` are the kinds that the goal counts. A prospect depends only on the cards that have
    /// effects, so many positions share one.
    pub(super) fn prospect(&mut self, at: &Position, wanted: KindSet) -> Prospect {
        let elsewhere = at.whole_library(&self.game.kinds);
        let (hand, library) = (at.hand & self.acting, elsewhere & self.acting);
        let at = Position { hand, library, top: 0, bottom: 0, knows_prizes: true, ..*at };
        let key = (at, wanted & self.acting);
        if let Some(&known) = self.prospects.get(&key) {
            return known;
        }
        if self.prospects.len() == MAX_PROSPECTS {
            self.prospects.clear();
        }
        let prospect = self.new_prospect(&at, wanted);
        self.prospects.insert(key, prospect);
        prospect
    }

    /// All the cards that are not in hand lie in the position's `library`.
    fn new_prospect(&self, at: &Position, wanted: KindSet) -> Prospect {
        let game = &*self.game;
        let mut prospect = Prospect { most_new: game.extra, ..Prospect::default() };
        if matches!(at.phase, Phase::ExtraDraw | Phase::Stocktaking) {
            return prospect;
        }
        // Some cards come without any play: by the turns' draws, and by the effect under way.
        let next_draw = at.turn + u8::from(at.phase != Phase::TurnDraw);
        let draws = (next_draw..=game.turns).map(|turn| game.draws_of_turn(turn)).sum();
        prospect.reach = Reach::of(Action::Draw(draws), None);
        prospect.reach.add(&Reach::from_phase(at.phase, &self.reach_of_steps), 1);
        let (means, free) = (self.means(at), prospect.reach);

        let mut cheapest = u64::MAX;
        for effect in self.effects_of(at.hand).filter(|effect| !effect.is_quiet()) {
            if self.add_plays(&mut prospect, effect, at.hand, means) > 0 {
                prospect.playable_now |= effect.cards;
                if self.reach_of(effect).gains > 0 {
                    cheapest = cheapest.min(effect.mana);
                }
            }
        }
        // If no card comes by itself, one in hand must be played first, which uses up some mana.
        let mut later_means = means;
        if free.gains == 0 && means.later_turns == 0 {
            later_means.mana = means.mana.saturating_sub(cheapest);
        }

        // A card that can be got may have an effect that gets others, and so on.
        let (mut tried, mut gains_played) = (0, 0);
        while prospect.reach.gets & !tried != 0 {
            let new = at.library & prospect.reach.gets & !tried;
            tried = prospect.reach.gets;
            for effect in self.effects_of(new).filter(|effect| !effect.is_quiet()) {
                // On the last turn, a card is of no use if whatever gets it bars it too.
                if means.later_turns == 0
                    && self.gets_without(effect.barred_by, at, free.gets) & effect.cards == 0
                {
                    continue;
                }
                let plays = self.add_plays(&mut prospect, effect, new, later_means);
                if plays > 0 {
                    prospect.playable_later |= effect.cards;
                }
                // To play a draw spell that the goal does not count, the player must first get it.
                // That uses up one of the cards gained, which then cannot be a card of the goal.
                if effect.cards & wanted == 0 && self.reach_of(effect).gains > 0 {
                    gains_played += plays;
                }
            }
        }
        let at_risk = self.add_risks(&mut prospect, at, free.gets, means);
        let worth_saving =
            at_risk & if prospect.rewards_bare_plays { KindSet::MAX } else { wanted };
        self.add_quiet_plays(&mut prospect, at, worth_saving, means);
        let by_mana = free.gains.saturating_add(self.most_bought(&prospect, means));
        let by_cards = prospect.reach.gains - gains_played;
        prospect.most_new = game.extra.saturating_add(by_mana.min(by_cards));
        prospect
    }

    /// Notes the effects that take more from the hand than their price, and returns the kinds that could
    /// be in hand by then. The `free` kinds come without any play.
    fn add_risks(
        &self,
        prospect: &mut Prospect,
        at: &Position,
        free: KindSet,
        means: Means,
    ) -> KindSet {
        let mut at_risk = 0;
        for effect in self.effects_of(prospect.playable_now | prospect.playable_later) {
            let reach = self.reach_of(effect);
            if reach.loses > effect.price || reach.takes_whole_hand {
                let in_time = match means.later_turns {
                    0 => self.gets_without(effect.barred_by, at, free),
                    _ => KindSet::MAX,
                };
                if reach.loses > effect.price || reach.puts_back {
                    prospect.rewards_bare_plays = true;
                    prospect.in_time_for_bare_plays |= in_time;
                }
                at_risk |= in_time | self.game.kinds.set_in(at.hand);
            }
        }
        at_risk
    }

    /// Adds the quiet plays that are of some use: to save one of the `worth_saving` kinds from the hand,
    /// or to have a card in play that a later one is played onto.
    fn add_quiet_plays(
        &self,
        prospect: &mut Prospect,
        at: &Position,
        worth_saving: KindSet,
        means: Means,
    ) {
        let (kinds, mut done) = (&self.game.kinds, 0);
        let [held, coming] =
            [at.hand, at.library & prospect.reach.gets].map(|cards| kinds.set_in(cards));
        loop {
            let bases = if means.later_turns > 0 { prospect.onto_kinds } else { 0 };
            let new = (worth_saving | bases) & (held | coming) & !done;
            if new == 0 {
                return;
            }
            done |= new;
            for effect in self.effects_of(new).filter(|it| it.is_quiet() && !it.is_bare()) {
                if self.add_plays(prospect, effect, (at.hand + at.library) & new, means) > 0 {
                    prospect.playable_now |= effect.cards & new & held;
                    prospect.playable_later |= effect.cards & new & coming;
                }
            }
        }
    }

    /// The kinds that can be got, beyond the `free` ones, by plays that leave none of these marks.
    fn gets_without(&self, marks: u32, at: &Position, free: KindSet) -> KindSet {
        let (means, mut gets) = (self.means(at), free);
        loop {
            let effects = self.effects_of(at.hand | (at.library & gets));
            let allowed = effects.filter(|it| it.marks & marks == 0 && means.plays(it) > 0);
            let more = allowed.fold(gets, |all, effect| all | self.reach_of(effect).gets);
            if more == gets {
                return gets;
            }
            gets = more;
        }
    }

    /// Adds the plays of an effect by some cards, and returns how many there can be.
    fn add_plays(
        &self,
        prospect: &mut Prospect,
        effect: &PackedEffect,
        cards: Cards,
        means: Means,
    ) -> u64 {
        let plays = means.plays(effect).min(self.game.kinds.size(cards & effect.cards));
        if plays > 0 {
            prospect.reach.add(&self.reach_of(effect), plays);
            prospect.costs_mana |= effect.mana > 0;
            prospect.onto_kinds |= effect.onto_kinds;
        }
        plays
    }

    /// The most cards that all the mana could bring, if the cheapest effect gained as many as the
    /// richest.
    fn most_bought(&self, prospect: &Prospect, means: Means) -> u64 {
        let (mut cheapest, mut richest) = (u64::MAX, 0);
        for effect in self
            .effects_of(prospect.playable_now | prospect.playable_later)
            .filter(|it| !it.is_quiet())
        {
            cheapest = cheapest.min(effect.mana);
            richest = richest.max(self.reach_of(effect).gains);
        }
        means.purchases(cheapest).saturating_mul(richest)
    }
}
