//! What one face of a card does about mana, in sentences, and how truly that is modelled.

use crate::cards::{
    Ability, Colors, Condition, Entry, Face, Find, LandTypes, Makes, ManaStep, Rule, When,
};
use crate::english::{capitalised, counted, listed};
use crate::present::restate::assumed;

/// The sentences have no full stop. A card that has nothing to do with mana gets none.
pub(crate) fn sentences(face: &Face) -> Vec<String> {
    let mana = &face.mana;
    let mut sentences: Vec<String> = mana.abilities.iter().map(ability).collect();
    sentences.extend(mana.rules.iter().map(rule));
    match (face.is_land, mana.entry) {
        (true, entry) => {
            if sentences.is_empty() && mana.assumed.is_empty() {
                sentences.push("Makes no mana".into());
            }
            sentences.push(format!("Enters {}", entering(entry)));
        }
        (false, Entry::Always) => {}
        (false, Entry::Never) => sentences.push("Can be tapped from the next turn".into()),
        (false, entry) => sentences.push(format!("Enters {}", entering(entry))),
    }
    sentences.extend(caveats(face));
    sentences
}

/// What every answer leaves out, and then what only a counted one does.
fn caveats(face: &Face) -> Vec<String> {
    let mut always: Vec<&str> = face.always_assumed().map(assumed::taken_as).collect();
    always.extend(face.mana.searches().then_some(assumed::SEARCHING));
    let mut by_counting: Vec<&str> = face.assumed_by_counting().map(assumed::taken_as).collect();
    by_counting.extend(face.uncounted().map(assumed::counted_as));
    if face.is_land && always.is_empty() && by_counting.is_empty() {
        return vec!["Modelled exactly".into()];
    }
    let each = [("Always assumed", always), ("With --exact", by_counting)];
    let said = each.into_iter().filter(|(_, caveats)| !caveats.is_empty());
    said.map(|(when, caveats)| format!("{when}: {}", caveats.join("; "))).collect()
}

fn ability(ability: &Ability) -> String {
    let price = ability.price.as_ref().map(|price| format!(" for {price}")).unwrap_or_default();
    let when = match ability.when {
        When::Play if ability.steps.is_empty() => format!("Is played{price} more"),
        When::Play if ability.price.is_some() => format!("Played{price} more, "),
        When::Play => "When played, ".into(),
        When::Tap if ability.price.is_none() => String::new(),
        When::Tap => format!("Tapped{price}, "),
        When::TapOnce => format!("Tapped and used up{price}, "),
        When::Once => format!("Used up{price}, "),
        When::Discard => format!("Given up from the hand{price}, "),
    };
    let steps: Vec<String> = ability.steps.iter().map(step).collect();
    let condition = match &ability.condition {
        None => String::new(),
        Some(Condition::AnyOf(types)) => format!(", with {} in play", so_many(1, *types)),
        Some(Condition::EachOf(words)) => format!(", with {} in play", listed(words, "and")),
        Some(Condition::Lands(count)) => {
            format!(", with at least {} in play", counted(*count, "land", "lands"))
        }
        Some(Condition::Multiplayer) => ", with several opponents".into(),
    };
    capitalised(&format!("{when}{}{condition}", steps.join(", and ")))
}

fn step(step: &ManaStep) -> String {
    match step {
        ManaStep::Add(mana, purposes) => {
            let mana = match &mana[..] {
                [first, _, ..] if mana.iter().all(|one| one == first) => {
                    format!("{} mana, each {}", mana.len(), one_mana(*first))
                }
                _ => listed(mana.iter().map(|&one| one_mana(one)), "and"),
            };
            if purposes.is_empty() {
                return format!("makes {mana}");
            }
            let spells = listed(purposes.names().map(|name| name.replace('-', " ")), "or");
            format!("makes {mana} for {spells} spells")
        }
        ManaStep::AddOneColor(amount) => format!("makes {amount} mana of any one colour"),
        ManaStep::Keep(colors) => {
            format!("makes {}, which keeps until it is used", one_mana(Makes::These(*colors)))
        }
        ManaStep::Find(find) => search(*find),
        ManaStep::Drop { is_tapped: false } => "puts a land from the hand into play".into(),
        ManaStep::Drop { is_tapped: true } => "puts a land from the hand into play tapped".into(),
        ManaStep::ReturnLand => "returns a land to the hand".into(),
        ManaStep::SacrificeLand => "sacrifices a land".into(),
        ManaStep::DiscardLand => "discards a land".into(),
    }
}

fn one_mana(makes: Makes) -> String {
    match makes {
        Makes::These(Colors::FIVE) => "any colour".into(),
        Makes::These(Colors::GENERIC) => "mana that pays only generic costs".into(),
        Makes::These(colors) => listed(colors.names(), "or"),
        Makes::CommandersColors => "any colour of the commander's".into(),
        Makes::LikeLands => "what another land in play could make".into(),
    }
}

fn search(Find { types, only_basic, entry }: Find) -> String {
    let basic = if only_basic { "basic " } else { "" };
    let land = if types.is_empty() { "land".into() } else { kinds(types) };
    let place = match entry {
        None => "goes to the hand".into(),
        Some(Entry::Always) => "enters by its own rule".into(),
        Some(entry) => format!("enters {}", entering(entry)),
    };
    format!("finds any {basic}{land} of the library, which {place}")
}

fn rule(rule: &Rule) -> String {
    match *rule {
        Rule::LandsAre(types) => format!("Every land is also {}", listed(types.names(), "and")),
        Rule::LandsMake(colors) => {
            format!("Every land also makes {}", one_mana(Makes::These(colors)))
        }
        Rule::ExtraDrop => "One more land may be played each turn".into(),
        Rule::UntilNextLand => "Leaves when another land is played".into(),
    }
}

fn kinds(types: LandTypes) -> String {
    listed(types.names().map(|name| name.replace("Basic", "basic land")), "or")
}

fn so_many(count: u8, types: LandTypes) -> String {
    format!("at least {count} {}", kinds(types))
}

fn entering(entry: Entry) -> String {
    let others = |count: u8| counted(count, "other land", "other lands");
    match entry {
        Entry::Always => "untapped".into(),
        Entry::Never => "tapped".into(),
        Entry::AtMostOthers(most) => format!("untapped with at most {} in play", others(most)),
        Entry::AtLeastOthers(fewest) => {
            format!("untapped with at least {} in play", others(fewest))
        }
        Entry::With(count, types) => format!("untapped with {} in play", so_many(count, types)),
        Entry::Multiplayer => "untapped with several opponents, and tapped otherwise".into(),
        Entry::Revealing(types) => format!("untapped with {} in the hand", so_many(1, types)),
        Entry::OnUntappedLand => "on a land, and makes mana at once if that is untapped".into(),
    }
}
