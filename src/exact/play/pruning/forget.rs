//! What a position may forget, so that games which differ only in that are searched once.
//!
//! A card matters while the goal counts it, a step names it, or it could be played. In the library
//! it must also be within reach. Every other card becomes a blank.
//!
//! A hand is *safe* once nothing can cost it a card that matters. The goal can then count the hand
//! at once, and the hand need only keep the cards that may still be played.

use super::prospect::Prospect;
use super::{Pruning, Simplified};
use crate::exact::play::cards::KindSet;
use crate::exact::play::goal::{Goal, Goals, Pursuit, Spares};
use crate::exact::play::position::{Phase, Position};
use crate::exact::play::rules::Action;

impl Pruning {
    pub(crate) fn simplified(&mut self, mut now: Pursuit, goals: &mut Goals) -> Simplified {
        if now.is_hand_counted && !now.at.has_played_land {
            now.at.has_played_land = self.would_any_land_decide(&now, goals);
        }
        let prospect = self.prospect_with_spares(&now, &goals[now.goal]);
        if goals[now.goal].in_library == 0 {
            self.skip_idle_mill(&mut now.at, &prospect);
        }
        if !now.is_hand_counted {
            if let Some(value) = self.value_if_hand_decides(&now, &prospect, goals) {
                return Simplified::Decided(value);
            }
            self.forget_surplus(&mut now, &prospect, goals);
            self.count_hand_if_safe(&mut now, &prospect, goals);
        }
        if now.is_hand_counted && goals[now.goal].lacks > prospect.most_new {
            return Simplified::Decided(0);
        }
        let goal = &goals[now.goal];
        self.forget_cards(&mut now, &prospect, goal);
        Simplified::Open(now)
    }

    /// The prospect with the bare plays too, as far as this game lets spare cards be found.
    fn prospect_with_spares(&mut self, now: &Pursuit, goal: &Goal) -> Prospect {
        let mut prospect = self.prospect(&now.at, goal.looks_at);
        if prospect.rewards_bare_plays {
            prospect.playable_now |= self.bare;
        }
        if now.spares == Spares::Plenty {
            // The spare cards that can be played with no effect, such as Basics that the goal does
            // not count, have been merged into one kind. So a step that can get any card is taken to
            // get those too. That can only raise the value, and this game gives the upper bound.
            let merged = self.bare & self.spare_kinds(goal);
            for kinds in [&mut prospect.reach.gets, &mut prospect.in_time_for_bare_plays] {
                *kinds |= if *kinds == 0 { 0 } else { merged };
            }
        }
        if now.spares != Spares::Hidden {
            prospect.playable_later |= self.bare & prospect.in_time_for_bare_plays;
        }
        if now.spares != Spares::AsTheyAre {
            prospect.reach.names = 0;
        }
        prospect
    }

    /// The value, if holding on to the hand wins the game, or the hand and all that can come cannot.
    fn value_if_hand_decides(
        &self,
        now: &Pursuit,
        prospect: &Prospect,
        goals: &mut Goals,
    ) -> Option<i128> {
        let is_at_rest = now.at.phase == Phase::Main;
        if !self.do_cards_only_help && !is_at_rest {
            return None;
        }
        let with_hand = goals.with(now.goal, now.at.hand);
        let (with_hand, most) = (&goals[with_hand], goals[now.goal].bounds.most);
        if is_at_rest && with_hand.bounds.least == most {
            return Some(most);
        }
        (self.do_cards_only_help && with_hand.lacks > prospect.most_new).then_some(0)
    }

    /// Whether some play needs a land in play.
    fn needs_lands(&self, prospect: &Prospect) -> bool {
        prospect.costs_mana || prospect.onto_kinds & self.game.lands != 0
    }

    /// Forgets the cards of a counted hand, and of the library, that can no longer be played.
    fn forget_cards(&self, now: &mut Pursuit, prospect: &Prospect, goal: &Goal) {
        // A land is also of use because it is safe in play from being discarded.
        let needs_lands = self.needs_lands(prospect);
        let lands =
            if needs_lands || !now.is_hand_counted { self.lands_to_play(&now.at) } else { 0 };
        let mut playable = prospect.playable_later | lands;
        if now.is_hand_counted {
            now.at.hand &= prospect.playable_now | lands;
            playable &= !self.trim_counted_hand(&mut now.at, prospect);
        }
        let found_lands = if needs_lands && self.lands_found > 0 { self.game.lands } else { 0 };
        let bases = if now.at.turn < self.game.turns { prospect.onto_kinds } else { 0 };
        self.forget_library(now, prospect, playable | found_lands | bases, goal);
        if now.spares != Spares::AsTheyAre && prospect.rewards_bare_plays {
            self.merge_bare_spares(&mut now.at, goal);
        }
    }

    /// Whether a counted hand has no land, and the goal would be decided by any that it could get. No
    /// land is then ever played, so nothing need be kept for the mana that one would give.
    fn would_any_land_decide(&self, now: &Pursuit, goals: &mut Goals) -> bool {
        let (kinds, lands) = (&self.game.kinds, self.game.lands);
        now.at.hand & lands == 0
            && kinds.present(now.at.whole_library(kinds) & lands).all(|(_, land)| {
                let with_land = goals.with(now.goal, land.of(1));
                goals[with_land].bounds.only_value().is_some()
            })
    }

    /// Spare cards that can be played bare are all alike, where none or all of them can be found. So
    /// those of the hand, and then those of the library, become the first such kinds that the deck has.
    fn merge_bare_spares(&self, at: &mut Position, goal: &Goal) {
        let (kinds, spare) = (&self.game.kinds, self.bare & self.spare_kinds(goal));
        let mut room = (self.game.deck & spare) - ((at.bottom + kinds.cards_in(at.top)) & spare);
        for cards in [&mut at.hand, &mut at.library] {
            let mut left = kinds.size(*cards & spare);
            *cards &= !spare;
            for (_, kind) in kinds.present(room) {
                let count = left.min(kind.count(room));
                (*cards, room, left) =
                    (*cards + kind.of(count), room - kind.of(count), left - count);
            }
        }
    }

    /// Passes over a `mill` of unknown cards if only draws can follow it. The cards under those are
    /// then as likely to be any of the library's as the top ones are.
    fn skip_idle_mill(&self, at: &mut Position, prospect: &Prospect) {
        let (game, Phase::Step(step)) = (&*self.game, at.phase) else { return };
        let step = game.steps[usize::from(step)];
        let taken = prospect.reach.only_takes.saturating_add(game.extra + game.prizes);
        if matches!(step.action, Action::Mill(_))
            && at.top == 0
            && prospect.playable_now | prospect.playable_later == 0
            && taken <= game.kinds.size(at.library)
        {
            at.phase = step.next;
        }
    }

    /// The kinds of land, or none once no land drop is left.
    fn lands_to_play(&self, at: &Position) -> KindSet {
        if self.land_drops(at) > 0 { self.game.lands } else { 0 }
    }

    /// Turns the cards that a hand has no use for into blanks, and keeps only as many blanks as it
    /// may have to give up.
    fn forget_surplus(&self, now: &mut Pursuit, prospect: &Prospect, goals: &mut Goals) {
        let (reach, kinds, at) = (prospect.reach, &self.game.kinds, &mut now.at);
        let named = if reach.puts_back { reach.names } else { 0 };
        let playable = prospect.playable_now | self.lands_to_play(at);
        at.hand =
            kinds.blanked(at.hand, goals[now.goal].looks_at | playable | named | reach.discards);
        if reach.puts_back && reach.takes_whole_hand {
            // Every card of the hand may go back into the library, so their numbers matter.
            return;
        }
        // A surplus copy is as good as a blank, unless it could be worth putting back or losing.
        let is_like_blank = self.do_cards_only_help && !reach.puts_back;
        let surplus_kept = if is_like_blank { 0 } else { reach.loses };
        let (blank, means) = (kinds.blank(), self.means(at));
        let saved = if prospect.rewards_bare_plays { self.bare } else { 0 };
        for (_, kind) in kinds.present(at.hand & !(blank.field | reach.discards | saved)) {
            let held = kind.count(at.hand);
            let of_use = goals.copies_of_use(now.goal, kind, held);
            let of_use = of_use.max(self.most_played(at, means, kind));
            let surplus = held.saturating_sub(of_use.saturating_add(surplus_kept));
            at.hand = at.hand - kind.of(surplus) + blank.of(surplus);
        }
        at.hand -= blank.of(blank.count(at.hand).saturating_sub(reach.loses));
    }

    /// A hand is safe if it will lose nothing, or has blanks enough for all that it may discard.
    /// Blanks do not make it safe to put cards back, as the best card to draw again may be a real one.
    fn count_hand_if_safe(&self, now: &mut Pursuit, prospect: &Prospect, goals: &mut Goals) {
        let reach = prospect.reach;
        if reach.takes_whole_hand {
            return;
        }
        let blanks = self.game.kinds.blank().count(now.at.hand);
        let can_pay_in_blanks =
            self.do_cards_only_help && blanks >= reach.loses && reach.discards == 0;
        if reach.loses == 0 || (can_pay_in_blanks && !reach.puts_back) {
            (now.goal, now.is_hand_counted) = (goals.with(now.goal, now.at.hand), true);
        }
    }

    /// Plays a land that has no effect, if the hand has one and the turn allows it.
    fn play_plain_land(&self, at: &mut Position) {
        let held = self.game.kinds.first(at.hand & self.plain_lands);
        if let Some((pile, _)) = held.filter(|_| !at.has_played_land) {
            *at = self.game.play(at, pile, true).after;
        }
    }

    /// Leaves in a counted hand no more of a kind than can be played. Returns the kinds of which
    /// it has as many as that.
    fn trim_counted_hand(&self, at: &mut Position, prospect: &Prospect) -> KindSet {
        let kinds = &self.game.kinds;
        self.play_plain_land(at);
        let mut enough = if self.land_drops(at) == 0 { self.plain_lands } else { 0 };
        let means = self.means(at);
        for (_, kind) in kinds.present(at.hand) {
            if let Some(surplus) =
                kind.count(at.hand).checked_sub(self.most_played(at, means, kind))
            {
                at.hand -= kind.of(surplus);
                enough |= kind.field;
            }
        }
        // The real hand has blanks for every discard to come. This one is lent a few each time
        // that it is simplified, so that hands which differ only in their blanks are one.
        at.hand += kinds.blank().of(prospect.reach.loses.min(self.most_blanks_lent));
        enough
    }

    /// `playable` are the kinds that could be played if they were got.
    fn forget_library(
        &self,
        now: &mut Pursuit,
        prospect: &Prospect,
        playable: KindSet,
        goal: &Goal,
    ) {
        let (reach, kinds, at) = (prospect.reach, &self.game.kinds, &mut now.at);
        let has_extra = self.game.extra > 0;
        let mut matters =
            (goal.looks_at | playable | reach.discards) & reach.gets | goal.in_library;
        if has_extra {
            matters |= goal.looks_at;
        }
        // To take a card of no use still thins the library, and gives the hand one to lose.
        if reach.draws || has_extra || !now.is_hand_counted || goal.in_library != 0 {
            matters |= reach.names;
        }
        at.library = kinds.blanked(at.library, matters);
        at.top = kinds.blanked_stack(at.top, matters);
        at.bottom = if reach.shuffles {
            kinds.blanked(at.bottom, matters)
        } else {
            at.bottom & goal.in_library
        };
    }
}
