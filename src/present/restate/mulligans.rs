//! The mulligan policy in words.

use super::Words;
use super::condition;
use crate::english::cards;
use crate::game::MulliganRule;
use crate::inputs::Key;
use crate::scenario::{KnownHand, Policy};

impl Words<'_> {
    pub(super) fn no_mulligan(&self) -> &'static str {
        let scenario = self.scenario;
        let could_redraw = scenario.game.is_some_and(|game| game.has_forced_redraw)
            && scenario.policy.is_none()
            && self.say(Key::Hand).is_none();
        match scenario.redraw {
            Some(_) if self.all_as_dealt => "none, as this is about the hand as first dealt",
            Some(_) if self.some_as_dealt => {
                "a hand without a Basic Pokémon is dealt again; a row that this alone would \
                 settle, such as at least one Basic, is about the first deal"
            }
            Some(_) => "a hand without a Basic Pokémon is dealt again",
            None if could_redraw && scenario.deck.is_listed() => "none, as no Basic is known",
            None if could_redraw => {
                "none; add --group basic=N, and a hand without one is dealt again"
            }
            None => "none",
        }
    }

    pub(in crate::present) fn karsten_mulligans(&self) -> String {
        let Some(most) = self.say(Key::Mulligans).filter(|most| most != "0") else {
            return "none".into();
        };
        let free =
            if self.sample.free_mulligans() > 0 { "3 to 5 if the next is free, " } else { "" };
        let taken = self
            .say(Key::Taken)
            .map(|taken| format!(" in all, {taken} already taken"))
            .unwrap_or_default();
        format!(
            "Frank Karsten's, at most {most}{taken}: keep 2 to 5 lands ({free}2 to 6 at five cards); \
             bottom lands over 3, then spells"
        )
    }

    pub(super) fn mulligans(&self, policy: &Policy) -> Option<String> {
        let has_to_bottom = self.scenario.inputs.counts(Key::Taken).is_some_and(|it| it.most() > 0);
        let known_hand = match policy.known_hand {
            KnownHand::BestWithinRules if has_to_bottom && !policy.bottom_over.is_empty() => {
                "; where that leaves this hand a choice, it bottoms what is needed least"
            }
            KnownHand::BestWithinRules | KnownHand::Best if has_to_bottom => {
                "; this hand itself bottoms what is needed least"
            }
            _ => "",
        };
        Some(self.rules_of_mulligans(policy)? + known_hand)
    }

    fn rules_of_mulligans(&self, policy: &Policy) -> Option<String> {
        let most = self.say(Key::Mulligans).filter(|most| most != "0")?;
        if policy.is_karstens {
            return Some(self.karsten_mulligans());
        }
        let keep = match &policy.keeps[..] {
            [] => "best play".into(),
            [keep] => format!("keep a hand with {}", condition::words(keep)),
            keeps => {
                let each = (1..).zip(keeps).map(|(attempt, keep)| {
                    format!("hand {attempt} with {}", condition::words(keep))
                });
                format!("keep {}", each.collect::<Vec<_>>().join(", "))
            }
        };
        if policy.rule == MulliganRule::Swap {
            let preset =
                self.scenario.game.and_then(|game| game.swap_at_most).map(|most| most.to_string());
            let which = self
                .say(Key::SwapAtMost)
                .or(preset)
                .map_or("any cards".into(), |most| format!("at most {}", cards(most)));
            return Some(format!("one swap of {which}; {keep}; swap what helps most"));
        }
        let is_magic = self.game().has_magics_words();
        let mut text =
            format!("{}, at most {most}", if is_magic { "London" } else { "a new hand" });
        text.extend(self.say(Key::Taken).map(|taken| format!(" in all, {taken} already taken")));
        let free = self.say(Key::FreeMulligans).unwrap_or(self.sample.free_mulligans().to_string());
        if free != "0" {
            text += &format!(", {free} of them free");
        }
        text += &format!("; {keep}; the last hand is always kept");
        if !is_magic && policy.allowed.is_some_and(|most| most <= self.sample.free_mulligans()) {
            return Some(text);
        }
        text += "; bottom ";
        for (index, (name, _)) in policy.bottom_over.iter().enumerate() {
            let held = self.say(Key::BottomOver(index)).unwrap_or_default();
            text += &format!("{} over {held}, then ", name.label);
        }
        Some(
            text + if policy.at_random {
                "any card, all at random"
            } else {
                "what is needed least"
            },
        )
    }
}
