//! What one sentence of an ability does: it adds mana, makes a token, finds a land or drops one.

use super::text::{counted, fits, number, parts};
use crate::cards::{Assumption, Colors, Entry, Find, LandTypes, Makes, ManaStep, Purposes};

/// The steps of a sentence that is understood, and what they assume.
pub(super) type Steps = (Vec<ManaStep>, Option<Assumption>);

/// Reads a sentence of a card with these types, which are in lower case.
pub(super) fn steps(sentence: &str, types: &str) -> Option<Steps> {
    let sentence = sentence.trim_start_matches("then ").trim_start_matches("you ");
    let sentence = sentence.trim_start_matches("may ");
    let exact = |step, count: u8| Some((vec![step; count.into()], None));
    match sentence.split_once(' ')? {
        ("add", what) => add(what).or_else(|| add_for_itself(what, types)),
        ("create", tokens) => {
            let (count, token) = counted(tokens)?;
            exact(ManaStep::Keep(token_mana(token)?), count)
        }
        ("search", _) => search(sentence),
        ("sacrifice", "a land") => exact(ManaStep::SacrificeLand, 1),
        ("put", "a land card from your hand onto the battlefield") => {
            exact(ManaStep::Drop { is_tapped: false }, 1)
        }
        ("put", "a land card from your hand onto the battlefield tapped") => {
            exact(ManaStep::Drop { is_tapped: true }, 1)
        }
        ("play", lands) if fits("* additional land* this turn", lands) => {
            exact(ManaStep::Drop { is_tapped: false }, counted(lands)?.0)
        }
        _ => None,
    }
}

/// The mana of `{w} or {u}`, `{c}{c}` or `one mana of any color`.
pub(super) fn add(what: &str) -> Option<Steps> {
    let each = |makes, count: u8| ManaStep::Add(vec![makes; count.into()], Purposes::default());
    let any = Makes::These(Colors::FIVE);
    if fits("*one mana of * chosen color|one mana of * circled colors", what) {
        return Some((vec![each(any, 1)], Some(Assumption::ChosenColor)));
    }
    let (step, assumed) = match counted(what) {
        None => (ManaStep::Add(symbols(what)?, Purposes::default()), None),
        Some((1, "mana of any color in your commander's color identity")) => {
            (each(Makes::CommandersColors, 1), Some(Assumption::CommandersColors))
        }
        Some((1, "mana of any type that a land you control could produce")) => {
            (each(Makes::LikeLands, 1), None)
        }
        Some((1, kind))
            if fits("mana of any color that a *land you control could produce", kind) =>
        {
            (each(Makes::LikeLands, 1), Some(Assumption::ConditionMet))
        }
        Some((count @ 1, "mana of any color") | (count, "mana in any combination of colors")) => {
            (each(any, count), None)
        }
        Some((count, "mana of any one color")) => (ManaStep::AddOneColor(count), None),
        Some((count, kinds)) => {
            let kinds = kinds.trim_start_matches("mana in any combination of ");
            let [makes] = symbols(&kinds.replace("and/or", "or"))?[..] else { return None };
            (each(makes, count), None)
        }
    };
    Some((vec![step], assumed))
}

/// The kinds of each mana in `{b}{g}`, `{w}, {u}, or {b}` or `{b}{b}, {b}{r}, or {r}{r}`.
fn symbols(what: &str) -> Option<Vec<Makes>> {
    let mut options = vec![];
    for option in what.split([' ', ',']).filter(|word| !["", "or"].contains(word)) {
        let [letters] = parts("{*}", option)?;
        options.push(letters.split("}{").map(Colors::parse_one).collect::<Option<Vec<_>>>()?);
    }
    let kinds = options.iter().flatten().fold(Colors::NONE, |all, &one| all.or(one));
    let amount = options.first()?.len();
    // A choice can be said mana by mana only where it offers every mix of its kinds.
    let is_every_mix = amount == 1 || (kinds.each().count() == 2 && options.len() == amount + 1);
    if let [only] = &options[..] {
        return Some(only.iter().copied().map(Makes::These).collect());
    }
    (is_every_mix && options.iter().all(|option| option.len() == amount))
        .then(|| vec![Makes::These(kinds); amount])
}

/// An Elf that makes mana for each Elf is sure of the one for itself.
fn add_for_itself(what: &str, types: &str) -> Option<Steps> {
    let [mana, kind] = parts("* for each * you control", what)
        .or_else(|| parts("* for each * on the battlefield", what))?;
    let (steps, _) = add(mana).filter(|_| types.split(' ').any(|own| own == kind))?;
    Some((steps, Some(Assumption::PlainMana)))
}

fn token_mana(token: &str) -> Option<Colors> {
    if fits("treasure token|treasure tokens|gold token|food token or a treasure token", token) {
        return Some(Colors::FIVE);
    }
    let [body, after] = parts("* with \"sacrifice ~: add {c}.\"*", token)?;
    let is_spawn = fits("*/1 colorless eldrazi * creature token*", body) && !body.contains(" for ");
    (is_spawn && after.is_empty()).then_some(Colors::COLORLESS)
}

/// Reads `search your library for up to two forest cards, put them onto the battlefield`.
fn search(sentence: &str) -> Option<Steps> {
    let sentence = sentence
        .replace(" and put ", ", put ")
        .replace(",,", ",")
        .replace(" and reveal ", ", reveal ");
    let [wanted, place] = parts("search your library for *, put *", &sentence)?;
    let wanted = wanted.split(", reveal ").next()?;
    let (count, wanted) = counted(wanted)?;
    let (first, others) = wanted.split_once(" card")?;
    let mut finds = vec![find(first)?; count.into()];
    let mut assumed = None;
    match others.trim_start_matches('s') {
        "" => {}
        more if more.starts_with(" and a") => {
            finds.push(find(parts::<2>(" and * * card", more)?[1])?)
        }
        // Of a choice between two kinds of card, the first is taken.
        other if fits(" or * card*| and/or * cards", other) => assumed = Some(Assumption::NoSearch),
        _ => return None,
    }
    let (place, after) = place.split_once(", then shuffle").unwrap_or((place, ""));
    let [_, place] = parts("* onto the battlefield*", place).or_else(|| {
        parts("* into your hand*", place).filter(|[_, rest]| rest.is_empty()).map(|_| ["", "hand"])
    })?;
    let (first, later) = match place {
        "hand" => (None, None),
        "" => (Some(Entry::Always), Some(Entry::Always)),
        " tapped" => (Some(Entry::Never), Some(Entry::Never)),
        _ if fits(" tapped and the * into your hand", place) => (Some(Entry::Never), None),
        _ => return None,
    };
    finds.iter_mut().for_each(|find| find.entry = later);
    finds[0].entry = first;
    fits("| and you gain * life", after)
        .then(|| (finds.into_iter().map(ManaStep::Find).collect(), assumed))
}

/// The search for `basic land` or `plains, island, or swamp`.
fn find(kind: &str) -> Option<Find> {
    let is_known = |word| fits("or|land", word) || LandTypes::named_in(word).0 != 0;
    let named = LandTypes::named_in(kind);
    let (types, only_basic) = (named.without_basic(), named.meets(LandTypes::BASIC));
    kind.split(' ').all(is_known).then_some(Find { types, only_basic, entry: None })
}

/// When a found land enters untapped after all, as with Fabled Passage.
pub(super) fn untaps_found(sentence: &str) -> Option<Entry> {
    let [lands] = parts("then if you control * or more lands, untap that land", sentence)?;
    Some(Entry::AtLeastOthers(number(lands)? - 1))
}
