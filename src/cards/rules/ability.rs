//! One line of rules text as an ability: when it is used, for what price, and what it then does.

use super::entry::land_types;
use super::steps::{Steps, steps, untaps_found};
use super::text::{FaceText, fits, number, parts, sentences};
use crate::cards::{Ability, Assumption, Condition, Cost, Makes, ManaStep, Purposes, When};

/// The triggers that come once, as the card is played.
const ON_PLAY: &str = "when ~ enters|when you cast ~|whenever ~ enters or attacks|\
    when ~ enters or dies|when ~ enters or is put into *|when ~ enters or leaves *|when ~ enters and *";

/// Sentences that restrict an ability, or make it depend on the game, and so void it unless they
/// are understood.
const RESTRICTIONS: &str =
    "*activate only*|*activate this*|spend this mana*|*this mana can't*|*unless*";

/// Sentences that keep a spell or an ability from being used freely.
const HURDLES: &str = "*target*|sacrifice *|*discard your hand*|*discards their hand*|\
    *lose the game*|*end the turn*|*skip *|destroy all*|exile all*|return *|*can't cast*";

/// Sentences that change nothing here, though they look like one of the two kinds above.
const HARMLESS: &str = "activate only as a sorcery|activate only as an instant|\
    activate only during your turn|activate only once each turn|if there are no * counters on ~, sacrifice it|\
    target player *|target opponent *|*up to * target*|*any target*";

/// An ability, and what is left of its line.
pub(super) struct Reading {
    pub(super) ability: Ability,
    pub(super) assumed: Vec<Assumption>,
    /// The sentences that were not understood. None of them takes anything from the ability.
    pub(super) unread: String,
}

pub(super) fn plain_ability(when: When, steps: Vec<ManaStep>) -> Ability {
    Ability { price: None, when, steps, condition: None }
}

/// The price and the effect of an activated ability. One in quotes is another card's.
pub(super) fn activated(line: &str) -> Option<(&str, &str)> {
    line.split_once(": ").filter(|(price, _)| !price.contains('"'))
}

pub(super) fn is_hurdle(sentence: &str) -> bool {
    fits(HURDLES, sentence) && !fits(HARMLESS, sentence) && !sentence.starts_with("if ~ was ")
}

impl Reading {
    pub(super) fn of(line: &str, card: FaceText) -> Option<Self> {
        let ability = plain_ability(When::Play, vec![]);
        let mut reading = Self { ability, assumed: vec![], unread: String::new() };
        let effect = match activated(line) {
            Some((price, effect)) => reading.pay(price, card).map(|()| effect)?,
            None if card.is_spell() => line,
            None => {
                let (trigger, effect) = line.split_once(", ")?;
                fits(ON_PLAY, trigger).then_some(effect)?
            }
        };
        // These wordings spread one step over two sentences, or hide a full stop in a quote.
        let effect = effect
            .replace("sacrifice a land. if you do, ", "sacrifice a land. ")
            .replace(". it has \"", " with \"")
            .replace(". they have \"", " with \"")
            .replace("add {c}.\" ", "add {c}.\". ");
        for sentence in sentences(&effect) {
            reading.read(sentence, card)?;
        }
        let gains = reading.ability.steps.iter().any(|step| *step != ManaStep::SacrificeLand);
        gains.then_some(reading)
    }

    /// Takes in the price, which also says when the ability is used.
    fn pay(&mut self, price: &str, card: FaceText) -> Option<()> {
        let (mut taps, mut is_used_up, mut is_from_hand) = (false, false, false);
        let mut counter = None;
        for part in price.split(", ") {
            match part {
                "{t}" => taps = true,
                "sacrifice ~" | "exile ~" => is_used_up = true,
                "discard ~" | "exile ~ from your hand" => is_from_hand = true,
                "sacrifice a land" => self.ability.steps.push(ManaStep::SacrificeLand),
                "mill a card" | "pay 1 life" | "pay 2 life" | "pay 3 life" => {}
                "discard a card" => self.assumed.push(Assumption::ConditionMet),
                "pay {e}" => counter = Some("*when ~ enters, you get {e}*".to_owned()),
                // A loyalty ability that costs no loyalty can be used once in every turn.
                _ if card.is("planeswalker") && fits("+*|[+*]|0|[0]", part) => taps = true,
                _ => match parts("remove a * counter from ~", part) {
                    Some([kind]) => counter = Some(format!("*~ enters* with * {kind} counter*")),
                    None if fits("{*}", part) && !part.contains('x') => {
                        self.ability.price = Some(Cost::parse(part)?);
                    }
                    None => return None,
                },
            }
        }
        // A counter counts only where the card is sure to enter with one.
        if let Some(starts_with_one) = counter {
            let gives =
                |line: &str| fits(&starts_with_one, line) && !fits("*if *|*for each*|* x *", line);
            card.text.lines().find(|line| gives(line))?;
            self.assumed.push(Assumption::Counters);
        }
        self.ability.when = match (taps, is_used_up) {
            _ if is_from_hand => When::Discard,
            (true, false) => When::Tap,
            (true, true) => When::TapOnce,
            (false, true) => When::Once,
            // An ability that only costs mana is used once in a turn.
            (false, false) if self.ability.price.is_some() && self.assumed.is_empty() => {
                self.assumed.push(Assumption::PlainMana);
                When::Tap
            }
            (false, false) => return None,
        };
        Some(())
    }

    /// Takes in one sentence, or returns `None` if that voids the ability.
    fn read(&mut self, sentence: &str, card: FaceText) -> Option<()> {
        if let Some((steps, assumed)) = steps(sentence, card.types).or_else(|| untap(sentence)) {
            self.ability.steps.extend(steps);
            self.assumed.extend(assumed);
        } else if let Some((first, second)) = two_in_one(sentence) {
            self.read(first, card)?;
            self.read(second, card)?;
        } else if let Some([purpose]) = parts("spend this mana only to cast *", sentence) {
            let ManaStep::Add(_, purposes) = self.ability.steps.last_mut()? else { return None };
            *purposes = spent_on(purpose)?;
            self.assumed.extend(purpose.contains("chosen type").then_some(Assumption::ChosenType));
        } else if let Some([held]) = parts("activate only if you control *", sentence) {
            self.ability.condition = Some(match parts("* or more lands", held) {
                Some([count]) => Condition::Lands(number(count)?),
                None => Condition::AnyOf(land_types(held)?),
            });
        } else if let Some(entry) = untaps_found(sentence) {
            let ManaStep::Find(find) = self.ability.steps.last_mut()? else { return None };
            find.entry = Some(entry);
        } else if !fits(HARMLESS, sentence) && (fits(RESTRICTIONS, sentence) || is_hurdle(sentence))
        {
            return None;
        } else if !sentence.starts_with("if there are no ") {
            self.unread += &format!("{sentence}. ");
        }
        Some(())
    }
}

/// The two halves of a sentence such as `draw a card, then create a treasure token`.
fn two_in_one(sentence: &str) -> Option<(&str, &str)> {
    let is_certain = fits("draw *|you draw *|you gain *|scry *|surveil *|mill *|add {*", sentence);
    let halves = sentence.split_once(", then ").or_else(|| sentence.split_once(" and "));
    halves.filter(|_| is_certain && !fits("* if *|* for each * and *|*, where *", sentence))
}

/// Untapping a land is worth one more mana from it.
fn untap(sentence: &str) -> Option<Steps> {
    let again = ManaStep::add_one(Makes::LikeLands);
    fits("untap target land|untap target permanent|untap another target permanent", sentence)
        .then(|| (vec![again], Some(Assumption::Alone)))
}

/// The spells in `a creature spell` or `artifact spells or activate abilities of artifacts`.
fn spent_on(purpose: &str) -> Option<Purposes> {
    let (kind, rest) = purpose.split_once(" spell")?;
    let kind = kind.trim_start_matches("a ").trim_start_matches("an ");
    let kind = match kind {
        "instant or sorcery" | "instant and sorcery" => "instant-or-sorcery",
        "colorless eldrazi" => "eldrazi",
        "dragon creature" => "dragon",
        _ => kind,
    };
    let rest = rest.trim_start_matches('s').trim_start_matches(" of the chosen type");
    Purposes::parse(kind).filter(|_| fits("|, and that spell can't *| or *", rest))
}
