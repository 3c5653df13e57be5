//! A known hand and the effects in words, with what is not modelled of them.

use super::Words;
use super::condition::either;
use crate::deck::Named;
use crate::english::{card_list, cards, listed};
use crate::exact::{Action, EffectStep};
use crate::scenario::{Effect, On};

impl Words<'_> {
    pub(in crate::present) fn holding(&self) -> Option<(&'static str, String)> {
        let hand = self.scenario.holding.iter().map(|held| (&*held.label, held.count));
        Some(("Holding", card_list(hand)?))
    }

    pub(super) fn effects(&self) -> Vec<(&'static str, String)> {
        let effects = &self.scenario.effects;
        if effects.is_empty() {
            return vec![];
        }
        let mut facts: Vec<_> =
            effects.all.iter().map(|effect| ("Effect", self.say_effect(effect))).collect();
        if !effects.without_recipe.is_empty() {
            facts.push(("No recipe", effects.without_recipe.join("; ")));
        }
        facts.push(("Play", self.play()));
        facts.push(("Left out", self.game().left_out_of_effects.into()));
        facts
    }

    fn play(&self) -> String {
        let effects = &self.scenario.effects;
        let player = match self.scenario.sampling() {
            Some(_) => {
                "good for this question, by the cards seen so far (the best may be a little higher)"
            }
            None => "the best for this question, by the cards seen so far",
        };
        let mut rules = vec![player.to_owned(), "cards that are held or played count".into()];
        let lands = effects.lands.iter();
        rules.extend(
            lands.map(|lands| format!("one {} a turn, each for one mana a turn", lands.label)),
        );
        rules.extend(effects.benched.iter().map(|_| "a Basic can always be benched".into()));
        if effects.barred_at_start != 0 && self.scenario.sides.iter().any(|&on| on != On::Draw) {
            rules.push("going first, no Supporter on turn 1".into());
        }
        rules.join("; ")
    }

    fn say_effect(&self, Effect { written: effect, differs, .. }: &Effect) -> String {
        let mut terms: Vec<String> =
            effect.mana.iter().map(|(mana, _)| format!("{mana} mana")).collect();
        terms.extend(effect.once.iter().map(|name| match name {
            Some(name) => format!("one {name} a turn"),
            None => "once a turn".into(),
        }));
        terms.extend(effect.bars_draws.then(|| "no other draws that turn".into()));
        let terms =
            if terms.is_empty() { String::new() } else { format!(" ({})", listed(terms, "and")) };
        let steps = effect.steps.iter().enumerate().map(|(at, step)| {
            let price = if at == 0 && step.price() > 0 { " as its price" } else { "" };
            let may = if step.is_optional { "you may " } else { "" };
            format!("{may}{}{price}", say_step(step, self.game().library()))
        });
        let steps = steps.reduce(|all, next| format!("{all}; {next}"));
        let steps = steps.unwrap_or("it leaves the hand, and still counts".into());
        let set = self.sample.binding.sets.iter().find(|set| set.names == effect.cards);
        let copies =
            set.filter(|_| self.has_one_library()).map(|set| self.sample.cards_in(&set.piles));
        let copies = copies.map(|copies| format!("{copies} ")).unwrap_or_default();
        let differs = differs.map(|how| format!(" (simplified: {how})")).unwrap_or_default();
        format!("{copies}{}{terms}: {steps}{differs}", either(&effect.cards))
    }
}

fn say_step(step: &EffectStep<Vec<Named>>, library: &str) -> String {
    let only = step.only.as_ref().map(|names| format!(" {}", either(names))).unwrap_or_default();
    match step.action {
        Action::Draw(count) => format!("draw {}", cards(count)),
        Action::Mill(count) => format!("put the top {} out of the game, face up", cards(count)),
        Action::Look { cards: seen, take } => {
            format!("look at the top {}, take up to {take}{only} and bottom the rest", cards(seen))
        }
        Action::Scry(1) => "look at the top card, and you may bottom it".into(),
        Action::Scry(count) => {
            format!("look at the top {}, bottom any and order the rest", cards(count))
        }
        Action::Order(count) => format!("put the top {} back in any order", cards(count)),
        Action::Search(take) => format!("take up to {take}{only} from the {library} and shuffle"),
        Action::Discard(count) if only.is_empty() => format!("discard {}", cards(count)),
        Action::Discard(count) => format!("discard {count}{only}"),
        Action::DiscardHand => "discard the hand".into(),
        Action::Return(count) => format!("put {} from the hand on top", cards(count)),
        Action::Shuffle => "shuffle".into(),
        Action::ShuffleHand => format!("shuffle the hand into the {library}"),
        Action::BottomHand => format!("put the hand under the {library}"),
    }
}
