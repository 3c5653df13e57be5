//! A known hand and the effects in words, with what is not modelled of them.

use super::Words;
use super::condition::either;
use std::sync::Arc;

use crate::cards::{Number, Selector};
use crate::condition::Pick;
use crate::deck::Named;
use crate::english::{card_list, cards, for_shell, listed};
use crate::exact::{Action, EffectStep, MAX_NUMBER};
use crate::game::USUAL;
use crate::scenario::{Effect, On, Situation};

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
        let (recipes, own): (Vec<_>, Vec<_>) =
            effects.all.iter().partition(|it| it.recipe.is_some());
        let mut facts: Vec<_> = own
            .iter()
            .map(|effect| {
                ("Effect", say_effect(effect, &self.cards_of(effect), self.game().library()))
            })
            .collect();
        let mut names: Vec<String> = recipes.iter().map(|effect| self.cards_of(effect)).collect();
        names.dedup();
        facts.extend((!names.is_empty()).then(|| ("Recipes", names.join("; "))));
        let near: Vec<_> =
            effects.near().iter().map(|(card, how)| format!("{card}: {how}")).collect();
        facts.extend((!near.is_empty()).then(|| ("Simplified", near.join(". "))));
        facts.push(("Play", self.play()));
        let mana = Some(&effects.mana_cards).filter(|cards| !cards.is_empty());
        let mana = mana.map(|cards| format!("the mana of {}. Also ", cards.join("; ")));
        facts.push(("Left out", mana.unwrap_or_default() + self.game().left_out_of_effects));
        facts.extend(without_recipe(&effects.without_recipe).map(|cards| ("No recipe", cards)));
        facts
    }

    fn play(&self) -> String {
        let effects = &self.scenario.effects;
        let player = match self.scenario.sampling() {
            Some(_) => "good for this question, by the cards seen so far",
            None => "the best for this question, by the cards seen so far",
        };
        let mut rules = vec![player.to_owned(), "cards that are held or played count".into()];
        let lands = effects.lands.iter();
        rules.extend(lands.map(|lands| format!("one {} a turn, for one mana", lands.all.label)));
        if effects.barred_at_start != 0 && self.scenario.sides.iter().any(|&on| on != On::Draw) {
            rules.push("going first, no Supporter on turn 1".into());
        }
        if effects.barred_at_start != 0 && self.scenario.sides.is_empty() {
            rules.push("a Supporter but no turn's draw (--on first or second plays turn 1)".into());
        }
        rules.join("; ")
    }

    /// The cards of an effect, with their copies.
    fn cards_of(&self, Effect { written, .. }: &Effect) -> String {
        let set = self.sample.binding.sets.iter().find(|set| set.names == written.cards);
        let copies =
            set.filter(|_| self.has_one_library()).map(|set| self.sample.cards_in(&set.piles));
        copies.map(|copies| format!("{copies} ")).unwrap_or_default() + &either(&written.cards)
    }
}

/// The recipes of a question, step by step.
pub(in crate::present) fn recipes(situation: &Situation<'_>) -> Vec<String> {
    let recipes = situation.scenario.effects.all.iter().filter(|effect| effect.recipe.is_some());
    recipes
        .map(|effect| {
            say_effect(
                effect,
                &either(&effect.written.cards),
                situation.scenario.game.unwrap_or(&USUAL).library(),
            )
        })
        .collect()
}

fn say_effect(
    Effect { written: effect, picks, .. }: &Effect,
    cards: &str,
    library: &str,
) -> String {
    let price = effect.mana.iter().map(|(cost, _)| match cost.colored().next() {
        Some(_) => cost.to_string(),
        None => format!("{} mana", cost.size()),
    });
    let mut terms: Vec<String> = price.collect();
    terms.extend(
        effect.onto.iter().map(|cards| format!("onto an earlier turn's {}", either(cards))),
    );
    terms.extend(effect.once.iter().map(|name| match name {
        Some(name) => format!("one {name} a turn"),
        None => "once a turn".into(),
    }));
    terms.extend(effect.bars_draws.then(|| "no other draws that turn".into()));
    let terms =
        if terms.is_empty() { String::new() } else { format!(" ({})", listed(terms, "and")) };
    let steps = effect.steps.iter().zip(picks).enumerate().map(|(at, (step, picks))| {
        let price = if at == 0 && step.price() > 0 { " as its price" } else { "" };
        let may = if step.is_optional { "you may " } else { "" };
        format!("{may}{}{price}", say_step(step, picks, library))
    });
    let steps = steps.reduce(|all, next| format!("{all}; {next}"));
    let steps = steps.unwrap_or("it leaves the hand, and still counts".into());
    format!("{cards}{terms}: {steps}")
}

/// The cards that draw or search and are not played, with the way to have one played.
pub(in crate::present) fn without_recipe(cards: &[Arc<str>]) -> Option<String> {
    let example = for_shell(&format!("{}: search CARD", cards.first()?));
    Some(format!("{}. To play one, give its steps, as in --effect {example}", cards.join("; ")))
}

/// "Pokémon without a Rule Box", for `pokemon and not type(rule box)`.
fn say_pick(pick: &Pick<Arc<str>>) -> String {
    let selector = |pick: &Pick<Arc<str>>| match pick {
        Pick::Name(label) => Selector::parse(label)?.ok(),
        _ => None,
    };
    match (pick, selector(pick)) {
        (_, Some(Selector::Type(words))) => words,
        (_, Some(Selector::Color(color))) => listed(color.names(), "or"),
        (_, Some(Selector::Number(number, values))) => {
            let values = match values.into_inner() {
                (least, most) if least == most => least.to_string(),
                (0, most) => format!("at most {most}"),
                (least, MAX_NUMBER) => format!("at least {least}"),
                (least, most) => format!("{least} to {most}"),
            };
            match number {
                Number::Hp => format!("with {values} HP"),
                Number::Level => format!("of level {values}"),
                Number::Cost => format!("of cost {values}"),
            }
        }
        (Pick::Name(label), _) => label.replace("pokemon", "Pokémon"),
        (Pick::Not(inner), _) => match &*say_pick(inner) {
            "rule box" => "without a Rule Box".into(),
            other => format!("other than {other}"),
        },
        (Pick::Any(parts), _) => format!("({})", listed(parts.iter().map(say_pick), "or")),
        (Pick::All(parts), _) => parts.iter().map(say_pick).collect::<Vec<_>>().join(" "),
    }
}

fn say_step(step: &EffectStep<Vec<Named>>, picks: &[Pick<Arc<str>>], library: &str) -> String {
    let only = match picks {
        [] => String::new(),
        [only] => format!(" {}", say_pick(only)),
        _ => format!(" ({})", listed(picks.iter().map(say_pick), "or")),
    };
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
        Action::Search(1) if only.starts_with(" Pokémon") => {
            format!("take a{only} from the {library} and shuffle")
        }
        Action::SearchToPlay(take) => {
            format!("put up to {take}{only} from the {library} into play and shuffle")
        }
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
