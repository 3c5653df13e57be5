//! The language of `--effect`.
//!
//! ```text
//! effect = cards ":" step {"," step}
//! step   = "pay" (INT | COST) | "onto" pick | "once" [NAME] | "no" "draws" | "play" | ["may"] action
//! action = ("draw" | "mill" | "scry" | "order" | "return") INT | "discard" (INT [pick] | "hand")
//!        | "look" INT "take" INT [pick] | "search" [INT] pick ["to" "play"]
//!        | "shuffle" ["hand"] | "bottom" "hand"
//! pick   = some {"and" ["not"] some}
//! some   = NAME | "[" pick {"," pick} "]"
//! ```

use std::ops::Range;

use super::Name;
use super::error::{Problem, SyntaxError};
use super::parse::{Parsed, Parser};
use super::scan::Scanner;
use crate::cards::Cost;
use crate::counts::is_digits;
use crate::exact::{Action, EffectStep};
use crate::fold::has_word;

const STEPS: &str = "a step: draw, mill, look, scry, order, search, discard, return, shuffle, \
    bottom hand, play, may, pay, onto, once or no draws; several cards go in brackets, as in [a, b]";
const COUNT: &str = "a number of cards, as in 'draw 2'";

/// The most brackets inside one another.
const MAX_DEPTH: usize = 8;
/// The most kinds of symbol in a price: generic mana and the five colours.
const MAX_SYMBOLS: usize = 6;

/// What other games call a step, and how it is written here.
const OTHER_WORDS: [(&str, &str); 6] = [
    ("tutor", "search"),
    ("fetch", "search"),
    ("banish", "mill"),
    ("exile", "mill"),
    ("dig", "look"),
    ("excavate", "look"),
];

/// What playing one of `cards` does. `N` is what names cards.
#[derive(Debug)]
pub(crate) struct Effect<N> {
    pub(crate) cards: Vec<N>,
    /// The price of `pay`, and where that was written.
    pub(crate) mana: Option<(Cost, Range<usize>)>,
    /// The cards that it is played onto.
    pub(crate) onto: Option<Vec<N>>,
    /// The name of each `once` step. A bare `once` is `None`, and limits only this effect's own
    /// cards.
    pub(crate) once: Vec<Option<String>>,
    /// Whether it and an effect that draws exclude each other for the turn.
    pub(crate) bars_draws: bool,
    pub(crate) steps: Vec<EffectStep<Vec<N>>>,
}

/// The cards that an effect names.
#[derive(Debug)]
pub(crate) enum Pick<N = Name> {
    Name(N),
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
}

pub(crate) fn parse_effect(text: &str, numeric_names: bool) -> Parsed<Effect<Pick>> {
    let parser = &mut Parser::new(text, numeric_names)?;
    let cards = subject(parser)?.into_iter().map(Pick::Name).collect();
    let mut effect =
        Effect { cards, mana: None, onto: None, once: vec![], bars_draws: false, steps: vec![] };
    loop {
        let start = parser.scan;
        if parser.scan.keyword("pay") {
            let mana = price(&mut parser.scan)?;
            if effect.mana.replace((mana, start.at..start.at + start.word().len())).is_some() {
                return Err(
                    start.error(Problem::Advice("an effect has one price in mana; add them up"))
                );
            }
        } else if parser.scan.keyword("onto") {
            if effect.onto.replace(alternatives(parser)?).is_some() {
                let advice = "an effect has one 'onto'; for either of two cards, write onto [a, b]";
                return Err(start.error(Problem::Advice(advice)));
            }
        } else if parser.scan.keyword("once") {
            effect.once.push(once_name(&mut parser.scan)?);
        } else if parser.scan.keyword("no") {
            if !parser.scan.keyword("draws") {
                return Err(parser.scan.error(Problem::Expected("'draws', as in 'no draws'")));
            }
            effect.bars_draws = true;
        } else if !parser.scan.keyword("play") {
            effect.steps.push(step(parser)?);
        }
        if parser.scan.rest().is_empty() {
            return Ok(effect);
        }
        if !parser.scan.sign(",") {
            return Err(parser.scan.error(Problem::Advice(
                "expected ',' before the next step; a name with spaces goes in double quotes, \
                 and several names in brackets, as in [a, b]",
            )));
        }
    }
}

/// Whether a word is the first of some step.
pub(crate) fn starts_a_step(word: &str) -> bool {
    has_word("draw mill look scry order search discard return shuffle bottom pay onto once", word)
}

/// Reads the cards whose effect this is. The colon ends them, so a single name needs no quotes.
fn subject(parser: &mut Parser<'_>) -> Parsed<Vec<Name>> {
    let rest = parser.scan.rest();
    let plain = rest.rsplit_once(':').map(|(name, _)| name.trim_end());
    let cards = match plain
        .filter(|name| !name.is_empty() && !name.contains(['"', '“', '„', '[', '(']))
    {
        Some(name) => vec![Name { text: name.into(), span: parser.scan.take(name.len()) }],
        None => parser.cards()?,
    };
    if !parser.scan.sign(":") {
        return Err(parser.scan.error(Problem::Expected(
            "the cards, then ':' and their steps, as in 'upstart: draw 1'",
        )));
    }
    Ok(cards)
}

/// Reads `2` or `{1}{G}`.
fn price(scan: &mut Scanner<'_>) -> Parsed<Cost> {
    const PRICE: &str = "a price in mana, as in 'pay 2' or 'pay {1}{G}'";
    let written = scan.rest().split(',').next().unwrap_or_default().trim_end();
    if written.starts_with(|first: char| first.is_ascii_digit())
        && !written.contains(char::is_alphabetic)
    {
        return scan.number(PRICE).map(Cost::generic);
    }
    let cost = Cost::parse(written)
        .filter(|cost| !written.is_empty() && cost.symbols.len() <= MAX_SYMBOLS);
    let cost = cost.ok_or_else(|| scan.error(Problem::Expected(PRICE)))?;
    scan.take(written.len());
    Ok(cost)
}

fn once_name(scan: &mut Scanner<'_>) -> Parsed<Option<String>> {
    if scan.at_quote() {
        return Ok(Some(scan.quoted()?.0.into()));
    }
    let (name, mut ahead) = (scan.word(), *scan);
    // `once draw 1` lacks its comma, and `once per turn` has words too many.
    ahead.take(name.len());
    if !ahead.rest().is_empty() && !ahead.rest().starts_with(',') {
        return Err(
            scan.error(Problem::Advice("write 'once', or 'once NAME' with one word, and then ','"))
        );
    }
    *scan = ahead;
    Ok((!name.is_empty()).then(|| name.into()))
}

fn step(parser: &mut Parser<'_>) -> Parsed<EffectStep<Vec<Pick>>> {
    let is_optional = parser.scan.keyword("may");
    let start = parser.scan;
    let (scan, word) = (&mut parser.scan, start.word().to_lowercase());
    scan.take(start.word().len());
    let action = match &*word {
        "draw" => Action::Draw(scan.number(COUNT)?),
        "mill" => Action::Mill(scan.number(COUNT)?),
        "scry" => Action::Scry(scan.number(COUNT)?),
        "order" => Action::Order(scan.number(COUNT)?),
        "return" => Action::Return(scan.number(COUNT)?),
        "discard" if scan.keyword("hand") => Action::DiscardHand,
        "discard" => Action::Discard(scan.number("a number of cards, or 'hand'")?),
        "shuffle" if scan.keyword("hand") => Action::ShuffleHand,
        "shuffle" => Action::Shuffle,
        "bottom" if scan.keyword("hand") => Action::BottomHand,
        "bottom" => return Err(scan.error(Problem::Expected("'hand', as in 'bottom hand'"))),
        "look" => look(scan)?,
        "search" => Action::Search(if is_count(parser) { parser.scan.number(COUNT)? } else { 1 }),
        "pay" | "onto" | "once" | "may" | "no" | "play" => {
            return Err(
                start.error(Problem::Expected("a step that can be left out, such as 'shuffle'"))
            );
        }
        _ => return Err(unknown_step(start, &word)),
    };
    let is_ended = parser.scan.rest().is_empty() || parser.scan.rest().starts_with(',');
    let only = match action {
        Action::Search(_) if is_ended => {
            return Err(parser
                .scan
                .error(Problem::Expected("the cards to search for, as in 'search starter'")));
        }
        Action::Search(_) | Action::Look { .. } | Action::Discard(_) if !is_ended => {
            Some(alternatives(parser)?)
        }
        _ => None,
    };
    if let Action::Search(cards) = action
        && parser.scan.keyword("to")
    {
        if !parser.scan.keyword("play") {
            return Err(parser
                .scan
                .error(Problem::Expected("'play', as in 'search basic to play'")));
        }
        return Ok(EffectStep { action: Action::SearchToPlay(cards), only, is_optional });
    }
    Ok(EffectStep { action, only, is_optional })
}

fn alternatives(parser: &mut Parser<'_>) -> Parsed<Vec<Pick>> {
    Ok(match pick(parser, 0)? {
        Pick::Any(each) => each,
        one => vec![one],
    })
}

fn pick(parser: &mut Parser<'_>, depth: usize) -> Parsed<Pick> {
    let mut all = vec![some(parser, depth)?];
    while parser.scan.keyword("and") {
        let is_negated = parser.scan.keyword("not");
        let next = some(parser, depth)?;
        all.push(if is_negated { Pick::Not(next.into()) } else { next });
    }
    Ok(if all.len() == 1 { all.remove(0) } else { Pick::All(all) })
}

fn some(parser: &mut Parser<'_>, depth: usize) -> Parsed<Pick> {
    let start = parser.scan;
    if !parser.scan.sign("[") {
        return Ok(Pick::Name(parser.name()?));
    }
    if depth == MAX_DEPTH {
        return Err(start.error(Problem::Advice("too many brackets; name some cards with --tag")));
    }
    let mut any = vec![pick(parser, depth + 1)?];
    while parser.scan.sign(",") {
        any.push(pick(parser, depth + 1)?);
    }
    parser.close(start, "]", "',' or ']'")?;
    Ok(Pick::Any(any))
}

fn look(scan: &mut Scanner<'_>) -> Parsed<Action> {
    let cards = scan.number("a number of cards, as in 'look 6 take 1'")?;
    if !scan.keyword("take") {
        return Err(scan.error(Problem::Expected("'take', as in 'look 6 take 1'")));
    }
    Ok(Action::Look { cards, take: scan.number("how many to take, as in 'look 6 take 1'")? })
}

/// Whether the next word is a count, and not a card's passcode.
fn is_count(parser: &Parser<'_>) -> bool {
    is_digits(parser.scan.word()) && !parser.at_id()
}

fn unknown_step(at: Scanner<'_>, word: &str) -> SyntaxError {
    let own = OTHER_WORDS.iter().find(|(other, _)| *other == word);
    at.error(own.map_or(Problem::Expected(STEPS), |(_, own)| Problem::Spelling(own)))
}
