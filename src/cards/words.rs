//! The words for what a card does about mana, such as `tapped; {1} tap: add U B`.
//!
//! Semicolons part the clauses. A clause is an entry, a rule, an assumption, or an ability:
//! `[PRICE] WHEN: STEP, STEP [if CONDITION]`. `src/manual/cards.md` has the full reference.

use std::fmt;
use std::str::FromStr;

use super::cost::{Colors, Cost, PURPOSES, Purposes};
use super::land::LandTypes;
use super::mana::{Ability, Assumption, Condition, Entry, Find, Makes, Mana, ManaStep, Rule, When};

/// No amount of mana, count of lands or price is greater than this.
const MOST: u8 = 20;
/// No card has more clauses than this, and no ability more steps.
const MOST_PARTS: usize = 12;

const WHENS: [(When, &str); 5] = [
    (When::Play, "play"),
    (When::TapOnce, "tap once"),
    (When::Tap, "tap"),
    (When::Once, "once"),
    (When::Discard, "discard"),
];

/// The words that start a step.
const VERBS: [&str; 7] = ["add", "keep", "find", "drop", "return", "sacrifice", "discard"];

const PLAIN_STEPS: [(ManaStep, &str); 5] = [
    (ManaStep::Drop { is_tapped: false }, "drop"),
    (ManaStep::Drop { is_tapped: true }, "drop tapped"),
    (ManaStep::ReturnLand, "return land"),
    (ManaStep::SacrificeLand, "sacrifice land"),
    (ManaStep::DiscardLand, "discard land"),
];

const PLAIN_ENTRIES: [(Entry, &str); 4] = [
    (Entry::Always, "untapped"),
    (Entry::Never, "tapped"),
    (Entry::Multiplayer, "multiplayer"),
    (Entry::OnUntappedLand, "on-untapped-land"),
];

const PLAIN_RULES: [(Rule, &str); 2] =
    [(Rule::ExtraDrop, "extra drop"), (Rule::UntilNextLand, "until next land")];

const NAMED_MANA: [(Makes, &str); 4] = [
    (Makes::These(Colors::FIVE), "any"),
    (Makes::These(Colors::GENERIC), "generic"),
    (Makes::CommandersColors, "commander"),
    (Makes::LikeLands, "like-lands"),
];

const ASSUMPTIONS: [(Assumption, &str); 19] = [
    (Assumption::PlainMana, "plain-mana"),
    (Assumption::OneMana, "one-mana"),
    (Assumption::Filter, "filter"),
    (Assumption::ChosenColor, "chosen-color"),
    (Assumption::ChosenType, "chosen-type"),
    (Assumption::OpponentsColors, "opponents-colors"),
    (Assumption::Counters, "counters"),
    (Assumption::ConditionMet, "condition-met"),
    (Assumption::CommandersColors, "commander"),
    (Assumption::Tapped, "tapped"),
    (Assumption::ByLands, "by-lands"),
    (Assumption::NoDrawback, "no-drawback"),
    (Assumption::Alone, "alone"),
    (Assumption::NoMana, "no-mana"),
    (Assumption::NoSearch, "no-search"),
    (Assumption::NoDiscount, "no-discount"),
    (Assumption::OtherCost, "other-cost"),
    (Assumption::Digs, "digs"),
    (Assumption::NoCost, "no-cost"),
];

/// Words that were not understood, and what was expected in their place.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: expected {expected}", quoted(found))]
pub(crate) struct WordsError {
    found: String,
    expected: String,
}

type Result<T> = std::result::Result<T, WordsError>;

fn quoted(found: &str) -> String {
    if found.is_empty() { "a word is missing".into() } else { format!("cannot read '{found}'") }
}

fn error(found: &str, expected: impl Into<String>) -> WordsError {
    WordsError { found: found.trim().into(), expected: expected.into() }
}

fn named<T: Clone>(table: &[(T, &str)], words: &str) -> Option<T> {
    table.iter().find(|(_, name)| *name == words).map(|(value, _)| value.clone())
}

fn name_of<T: PartialEq>(table: &[(T, &'static str)], value: &T) -> &'static str {
    table.iter().find(|(known, _)| known == value).map_or("", |(_, name)| name)
}

fn joined<T: ToString>(parts: impl IntoIterator<Item = T>, gap: &str) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(gap)
}

fn number(text: &str, least: u8) -> Result<u8> {
    let count = text.trim().parse().ok().filter(|count| (least..=MOST).contains(count));
    count.ok_or_else(|| error(text, format!("a number from {least} to {MOST}")))
}

fn land_types(text: &str) -> Result<LandTypes> {
    LandTypes::parse(text).ok_or_else(|| error(text, "basic land types, as in Swamp,Mountain"))
}

impl FromStr for Mana {
    type Err = WordsError;

    fn from_str(text: &str) -> Result<Self> {
        let text = joined(text.to_lowercase().split_whitespace(), " ");
        let mut mana = Self::default();
        let clauses = text.split(';').map(str::trim).filter(|clause| !clause.is_empty());
        let mut entries = 0;
        for (index, clause) in clauses.enumerate() {
            if let Some(name) = clause.strip_prefix("assumed:") {
                let names = || format!("one of {}", joined(ASSUMPTIONS.map(|one| one.1), ", "));
                mana.assume(Assumption::parse(name.trim()).ok_or_else(|| error(name, names()))?);
            } else if index >= MOST_PARTS {
                return Err(error(clause, format!("at most {MOST_PARTS} clauses")));
            } else if let Some(entry) = entry(clause)? {
                entries += 1;
                if entries > 1 {
                    return Err(error(clause, "only one clause that says how the card enters"));
                }
                mana.entry = entry;
            } else if let Some(rule) = rule(clause)? {
                mana.rules.push(rule);
            } else {
                mana.abilities.push(ability(clause)?);
            }
        }
        Ok(mana)
    }
}

/// Returns `None` for a clause of another kind.
fn entry(clause: &str) -> Result<Option<Entry>> {
    Ok(Some(match clause.split_once(':') {
        Some(("at-most", others)) => Entry::AtMostOthers(number(others, 0)?),
        Some(("at-least", others)) => Entry::AtLeastOthers(number(others, 0)?),
        Some(("revealing", types)) => Entry::Revealing(land_types(types)?),
        Some(("with", rest)) => {
            let both = || error(clause, "a number and types, as in with:1:Swamp,Forest");
            let (count, types) = rest.split_once(':').ok_or_else(both)?;
            Entry::With(number(count, 1)?, land_types(types)?)
        }
        _ => return Ok(named(&PLAIN_ENTRIES, clause)),
    }))
}

/// Returns `None` for a clause of another kind.
fn rule(clause: &str) -> Result<Option<Rule>> {
    if let Some(types) = clause.strip_prefix("lands are ") {
        Ok(Some(Rule::LandsAre(land_types(types)?)))
    } else if let Some(kinds) = clause.strip_prefix("lands make ") {
        Ok(Some(Rule::LandsMake(one_mana(kinds)?)))
    } else {
        Ok(named(&PLAIN_RULES, clause))
    }
}

fn ability(clause: &str) -> Result<Ability> {
    let (body, condition) = match clause.split_once(" if ") {
        Some((body, held)) => (body, Some(condition(held)?)),
        None => (clause, None),
    };
    let (head, steps) = body.split_once(':').unwrap_or((body, ""));
    let split = |&(when, name): &(When, &str)| Some((head.trim().strip_suffix(name)?.trim(), when));
    let (price, when) = WHENS.iter().find_map(split).ok_or_else(|| {
        error(head, "a clause such as `tapped`, `tap: add G` or `play: find basic land tapped`")
    })?;
    let priced = || {
        let cost = Cost::parse(price).filter(|cost| cost.size() <= MOST.into());
        cost.ok_or_else(|| error(price, format!("a price of at most {MOST} mana, such as {{1}}")))
    };
    let price = if price.is_empty() { None } else { Some(priced()?) };
    let steps = split_steps(steps).iter().map(|words| step(words)).collect::<Result<Vec<_>>>()?;
    // Only a price that must be paid to play the card makes sense with no step.
    if steps.is_empty() && (when != When::Play || price.is_none()) || steps.len() > MOST_PARTS {
        return Err(error(clause, format!("1 to {MOST_PARTS} steps, as in `tap: add G`")));
    }
    Ok(Ability { price, when, steps, condition })
}

/// A comma starts a step only before a verb, since commas also part the items of a list.
fn split_steps(text: &str) -> Vec<String> {
    let mut steps: Vec<String> = vec![];
    for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
        let has_verb = VERBS.contains(&part.split(' ').next().unwrap_or(part));
        match steps.last_mut() {
            Some(last) if !has_verb => *last += &format!(",{part}"),
            _ => steps.push(part.into()),
        }
    }
    steps
}

fn step(words: &str) -> Result<ManaStep> {
    match words.split_once(' ').unwrap_or((words, "")) {
        ("add", what) => add(what),
        ("keep", kinds) => Ok(ManaStep::Keep(one_mana(kinds)?)),
        ("find", what) => find(what).map(ManaStep::Find),
        _ => named(&PLAIN_STEPS, words).ok_or_else(|| {
            let plain = joined(PLAIN_STEPS.map(|one| one.1), ", ");
            error(words, format!("a step: add MANA, keep MANA, find LAND, {plain}"))
        }),
    }
}

fn add(what: &str) -> Result<ManaStep> {
    if let Some(amount) = what.replace("colour", "color").strip_suffix(" of one color") {
        return Ok(ManaStep::AddOneColor(number(amount, 1)?));
    }
    let Some((kinds, purposes)) = what.split_once(" for ") else {
        return Ok(ManaStep::Add(mana(what)?, Purposes::default()));
    };
    let unknown = || error(purposes, format!("any of {}", PURPOSES.join(", ")));
    Ok(ManaStep::Add(mana(kinds)?, Purposes::parse(purposes).ok_or_else(unknown)?))
}

/// Reads `U B`, `CC`, `any`, or symbols as a card prints them.
fn mana(text: &str) -> Result<Vec<Makes>> {
    let mut mana = vec![];
    for word in text.replace(['{', '}'], " ").replace('/', "").split_whitespace() {
        match (named(&NAMED_MANA, word), Colors::parse(word)) {
            (Some(makes), _) => mana.push(makes),
            (_, Some(colors)) if colors.each().count() == word.len() => {
                mana.push(Makes::These(colors));
            }
            // A word that repeats a letter is one mana for each letter.
            (_, Some(_)) => {
                let letters = word.split_inclusive(|_| true);
                mana.extend(letters.filter_map(Colors::parse).map(Makes::These));
            }
            _ => {
                let names = joined(NAMED_MANA.map(|one| one.1), ", ");
                return Err(error(word, format!("letters of WUBRGC, or one of {names}")));
            }
        }
    }
    let is_sane = (1..=MOST.into()).contains(&mana.len());
    if is_sane { Ok(mana) } else { Err(error(text, format!("1 to {MOST} mana, as in `add C C`"))) }
}

fn one_mana(text: &str) -> Result<Colors> {
    match mana(text)?[..] {
        [Makes::These(colors)] => Ok(colors),
        _ => Err(error(text, "one mana, such as G, WU or any")),
    }
}

fn find(what: &str) -> Result<Find> {
    let target = what.strip_prefix("basic ");
    let (types, place) = target.unwrap_or(what).split_once(' ').unwrap_or_default();
    let entry = match entry(place)? {
        Some(entry @ (Entry::Always | Entry::Never | Entry::AtLeastOthers(_))) => Some(entry),
        _ if place == "to hand" => None,
        _ => {
            let expected = "a land and then untapped, tapped, at-least:N or to hand, as in \
                            `find basic land tapped`";
            return Err(error(&format!("find {what}"), expected));
        }
    };
    let types = if types == "land" { LandTypes::default() } else { land_types(types)? };
    let only_basic = target.is_some() || types.meets(LandTypes::BASIC);
    Ok(Find { types: types.without_basic(), only_basic, entry })
}

fn condition(held: &str) -> Result<Condition> {
    if held == "multiplayer" {
        return Ok(Condition::Multiplayer);
    }
    if let Some(count) = held.strip_suffix(" lands") {
        return Ok(Condition::Lands(number(count, 1)?));
    }
    let each = held.strip_prefix("each ").and_then(|words| {
        words.split(',').map(type_word).collect::<Option<Vec<_>>>().map(Condition::EachOf)
    });
    each.or_else(|| LandTypes::parse(held).map(Condition::AnyOf)).ok_or_else(|| {
        error(held, "a condition such as Swamp,Mountain, each Mine,Tower, 5 lands or multiplayer")
    })
}

/// A word as a type line spells it, such as `Power-Plant`.
fn type_word(word: &str) -> Option<String> {
    let word = word.trim();
    let is_word = word.chars().all(|next| next.is_ascii_alphabetic() || "-'".contains(next));
    let capitalized = |part: &str| part[..1].to_uppercase() + &part[1..];
    (is_word && !word.is_empty()).then(|| word.split_inclusive('-').map(capitalized).collect())
}

impl Entry {
    pub(super) fn parse(word: &str) -> Option<Self> {
        entry(word).ok()?
    }
}

impl Assumption {
    pub(super) fn parse(name: &str) -> Option<Self> {
        named(&ASSUMPTIONS, name)
    }

    pub(super) fn name(self) -> &'static str {
        name_of(&ASSUMPTIONS, &self)
    }
}

impl fmt::Display for Mana {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = (self.entry != Entry::Always).then(|| self.entry.to_string());
        let abilities = self.abilities.iter().map(Ability::to_string);
        let rules = self.rules.iter().map(Rule::to_string);
        let assumed = self.assumed.iter().map(|one| format!("assumed:{}", one.name()));
        out.write_str(&joined(entry.into_iter().chain(abilities).chain(rules).chain(assumed), "; "))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AtMostOthers(others) => write!(out, "at-most:{others}"),
            Self::AtLeastOthers(others) => write!(out, "at-least:{others}"),
            Self::With(count, types) => write!(out, "with:{count}:{types}"),
            Self::Revealing(types) => write!(out, "revealing:{types}"),
            plain => out.write_str(name_of(&PLAIN_ENTRIES, plain)),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LandsAre(types) => write!(out, "lands are {types}"),
            Self::LandsMake(colors) => write!(out, "lands make {}", Makes::These(*colors)),
            plain => out.write_str(name_of(&PLAIN_RULES, plain)),
        }
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(price) = &self.price {
            write!(out, "{price} ")?;
        }
        out.write_str(name_of(&WHENS, &self.when))?;
        if !self.steps.is_empty() {
            write!(out, ": {}", joined(&self.steps, ", "))?;
        }
        match &self.condition {
            None => Ok(()),
            Some(Condition::AnyOf(types)) => write!(out, " if {types}"),
            Some(Condition::EachOf(words)) => write!(out, " if each {}", words.join(",")),
            Some(Condition::Lands(count)) => write!(out, " if {count} lands"),
            Some(Condition::Multiplayer) => write!(out, " if multiplayer"),
        }
    }
}

impl fmt::Display for ManaStep {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Add(mana, purposes) if purposes.is_empty() => {
                write!(out, "add {}", joined(mana, " "))
            }
            Self::Add(mana, purposes) => {
                write!(out, "add {} for {}", joined(mana, " "), joined(purposes.names(), ","))
            }
            Self::AddOneColor(amount) => write!(out, "add {amount} of one color"),
            Self::Keep(colors) => write!(out, "keep {}", Makes::These(*colors)),
            Self::Find(Find { types, only_basic, entry }) => {
                let basic = if *only_basic { "basic " } else { "" };
                let types = if types.is_empty() { "land".into() } else { types.to_string() };
                let place = entry.map_or("to hand".into(), |entry| entry.to_string());
                write!(out, "find {basic}{types} {place}")
            }
            plain => out.write_str(name_of(&PLAIN_STEPS, plain)),
        }
    }
}

impl fmt::Display for Makes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, name_of(&NAMED_MANA, self)) {
            (Self::These(colors), "") => write!(out, "{colors}"),
            (_, name) => out.write_str(name),
        }
    }
}
