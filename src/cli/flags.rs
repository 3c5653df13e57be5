//! The flags that commands share, in sets. A flag of one command is in that command's file.

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, value_parser};

use crate::cards::Treatment;
use crate::condition::parse_count_test;
use crate::counts::{CountError, Counts, parse_count};
use crate::deck::{Group, SideboardGuess};
use crate::game::{Bottom, FirstDraw, GAMES, MulliganRule};
use crate::inputs::{COUNT_FLAGS, FlagSet};
use crate::render::Format;
use crate::scenario::{CardChange, On, Want};

const MAX_DECIMALS: u64 = 1000;
pub(super) const EVERYDAY_HITS: &str =
    "deck copies hand want game turn on list card format explain";

/// A command's flags, by heading.
pub(super) type Sections = Vec<(&'static str, Vec<Arg>)>;

/// Flags are large, and `concat` would copy each at every level.
pub(super) trait Joined {
    fn joined(self) -> Vec<Arg>;
}

impl<const N: usize> Joined for [Vec<Arg>; N] {
    fn joined(self) -> Vec<Arg> {
        let mut all = Vec::with_capacity(self.iter().map(Vec::len).sum());
        self.into_iter().for_each(|flags| all.extend(flags));
        all
    }
}

/// A question's own flags, and all that questions share.
pub(super) fn of_question(own: Vec<Arg>) -> Sections {
    of_question_without_groups([own, vec![group()]].joined())
}

pub(super) fn of_question_without_groups(mut own: Vec<Arg>) -> Sections {
    own.push(repeated("given", "COND", "Count only the games where this holds"));
    vec![
        ("Question", own),
        ("Deck and cards seen", deck_and_draws()),
        ("Deck lists", lists()),
        ("Mulligans", mulligans()),
        ("Estimates", estimates()),
        ("Output", [formats(), figures()].joined()),
    ]
}

pub(super) fn count_flags(set: FlagSet) -> Vec<Arg> {
    let flags = COUNT_FLAGS.iter().filter(|flag| flag.set == set);
    flags.map(|flag| counts(flag.name, flag.value_name, flag.help)).collect()
}

pub(super) fn positional(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).value_name(value).help(help)
}

/// It has no default, which the parser would store for every switch on every line.
pub(super) fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::Set).num_args(0)
}

/// A negative number is taken as the value, so that the error can say what is wrong with it.
pub(super) fn valued(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help).allow_negative_numbers(true)
}

pub(super) fn counts(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    valued(name, value, help).value_parser(Counts::from_str)
}

pub(super) fn repeated(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    valued(name, value, help).action(ArgAction::Append)
}

fn files(name: &'static str, help: &'static str) -> Arg {
    repeated(name, "FILE", help).value_parser(value_parser!(PathBuf))
}

/// Each choice is its names, the first of which is listed, and its value.
fn choice<T: Clone + Send + Sync + 'static>(
    arg: Arg,
    choices: Vec<(&'static [&'static str], T)>,
) -> Arg {
    let names = choices.iter().map(|(names, _)| PossibleValue::new(names[0]).aliases(&names[1..]));
    let parser = PossibleValuesParser::new(names).try_map(move |text| {
        let found = choices
            .iter()
            .find(|(names, _)| names.iter().any(|name| name.eq_ignore_ascii_case(&text)));
        found.map(|(_, value)| value.clone()).ok_or("no such choice")
    });
    arg.value_parser(parser).ignore_case(true).hide_possible_values(true)
}

fn deck_and_draws() -> Vec<Arg> {
    let first_draw = choice(
        valued(
            "first-draw",
            "WHO",
            "Who draws on their first turn: second (default), both or neither",
        ),
        vec![
            (&["second"], FirstDraw::Second),
            (&["both"], FirstDraw::Both),
            (&["neither"], FirstDraw::Neither),
        ],
    );
    let effect = repeated("effect", "EFFECT", "A known card, all, or 'opt: pay 1, scry 1, draw 1'")
        .long_help(
            "A card with a built-in recipe, or all for every such card of the list. Or what playing \
             a card does, as 'CARDS: STEP, STEP...': draw N, mill N, look N \
             take K, scry N, order N, search CARDS, discard N, return N, shuffle, may \
             STEP, pay N, once. Repeat it for each kind of card. See `hyper manual \
             effects`",
        );
    [vec![game()], count_flags(FlagSet::Draws), vec![side(), first_draw, holding(), effect]]
        .joined()
}

pub(super) fn holding() -> Arg {
    repeated("holding", "CARDS", "A known hand: '2 land; Bolt; 4 other'").value_parser(card_list)
}

pub(super) fn game() -> Arg {
    let game = valued("game", "GAME", "Preset: magic, edh, yugioh, pokemon, lorcana...").long_help(
        "Deck size, hand size and first-turn rule of magic (mtg), limited, commander (edh), \
         duel (Duel Commander), brawl, yugioh (ygo), pokemon, lorcana, hearthstone, onepiece, fab, \
         swu, digimon, riftbound, snap or pocket. Other flags win. Also read from HYPER_GAME",
    );
    choice(game, GAMES.iter().map(|game| (game.names, game)).collect())
}

pub(super) fn side() -> Arg {
    let on = valued("on", "SIDE", "first (play; default), second (draw), both, average").long_help(
        "play (or first; the default), draw (or second), both (two rows) or average (a fair coin). \
         Without --turn, it means turn 1",
    );
    let sides: [(&[&str], &[On]); 4] = [
        (&["play", "first"], &[On::Play]),
        (&["draw", "second"], &[On::Draw]),
        (&["both"], &[On::Play, On::Draw]),
        (&["average"], &[On::Average]),
    ];
    choice(on, sides.into())
}

pub(super) fn want() -> Arg {
    let parse = |text: &str| {
        if text.eq_ignore_ascii_case("turn") {
            Ok(Want::Turn)
        } else {
            text.parse().map(Want::Counts)
        }
    };
    valued("want", "W", "Hits wanted (default 1), or 'turn' for land drops").value_parser(parse)
}

pub(super) fn hits() -> Vec<Arg> {
    let card = repeated("card", "NAME", "A card or tag of the --list, in place of --copies");
    let count = repeated("count", "SUM", "A sum in place of --copies: 'min(hit, 2)'");
    [count_flags(FlagSet::Hits), vec![want(), card, count]].joined()
}

pub(super) fn games() -> Vec<Arg> {
    let times = valued("times", "TEST", "In how many of the games: 1+ (default), 2, 1- or 2..3");
    let parse = |text: &str| {
        let test = parse_count_test(text.trim())
            .map_err(|_| "expected a test such as 1+ (at least), 2- (at most), 2 or 2..4");
        test.map(|test| (test, text.trim().to_owned()))
    };
    [count_flags(FlagSet::Games), vec![times.value_parser(parse)]].joined()
}

/// The flags that ask about something other than a number of hits.
pub(super) fn needs_and_means() -> Vec<Arg> {
    [needs(), vec![mean()], games()].joined()
}

pub(super) fn mean() -> Arg {
    repeated("mean", "SUM", "Ask for an expected value: '3*if(starter) + trap'")
}

pub(super) fn swaps() -> Vec<Arg> {
    let among = |text: &str| {
        let names: Vec<String> = text
            .split(';')
            .map(|name| name.trim().to_owned())
            .filter(|name| !name.is_empty())
            .collect();
        if names.is_empty() {
            Err("expected a tag, or cards as in 'Swamp; Forest'")
        } else {
            Ok(names)
        }
    };
    let most = |text: &str| {
        parse_count(text)
            .map(Counts::one)
            .map_err(|_| "expected one whole number, the most cards to swap")
    };
    vec![
        valued("swaps", "N", "Rank the ways to replace up to N cards of the list")
            .value_parser(most),
        repeated("among", "CARDS", "Swap only these: a tag, or 'Swamp; Blood Crypt'")
            .value_parser(among),
        switch("stepwise", "With --swaps: one at a time, the best first").conflicts_with("top"),
    ]
}

pub(super) fn top() -> Arg {
    valued("top", "N", "How many rows to show (default 10)").value_parser(parse_count)
}

fn group() -> Arg {
    repeated("group", "GROUP", "A pile and its test: bolt=4:1+, land=24:2..4")
        .value_parser(Group::from_str)
        .long_help(
            "A pile of cards, as [[PARENT.]NAME[/NAME...]=]COUNT[:TEST]. A test is 1+ (at least), \
         2- (at most), 2 (exactly) or 2..4. white/blue=4 counts as both; land.red=12 is 12 of \
         the lands. Repeat it for each pile",
        )
}

pub(super) fn needs() -> Vec<Arg> {
    vec![
        repeated("need", "COND", "The question: 'bolt and land>=2'; repeat for rows"),
        files("needs", "A file with one need on each line"),
    ]
}

fn card_change(text: &str) -> Result<CardChange, CountError> {
    let (name, counts) =
        text.rsplit_once('=').map_or((text, None), |(name, counts)| (name, Some(counts)));
    if name.trim().is_empty() {
        return Err(CountError::Malformed(text.into()));
    }
    Ok(CardChange { name: name.trim().into(), counts: counts.map(str::parse).transpose()? })
}

fn card_list(text: &str) -> Result<Vec<CardChange>, String> {
    let each = text.trim_end_matches([';', ' ']).split(';').map(|part| match part.trim() {
        "" => Err("expected cards, as in '2 Swamp; Bolt'".into()),
        _ => card_change(part).map_err(|error| error.to_string()),
    });
    each.collect()
}

/// The file arguments of a command that is about lists.
pub(super) fn list_files() -> Arg {
    positional("file", "FILE", "A deck list, - for stdin, or a ydke:// link")
        .action(ArgAction::Append)
        .value_parser(value_parser!(PathBuf))
}

pub(super) fn lists() -> Vec<Arg> {
    let sideboard =
        valued("sideboard", "GUESS", "What a blank line means: auto, last-block or none");
    vec![
        files("list", "Deck lists, - for stdin, or a ydke:// link").num_args(1..),
        repeated("tag", "NAME=CARDS", "A tag of your own: 'starter=Card A;Card B'"),
        files("tags", "A file with one tag on each line"),
        repeated("with", "CARDS", "Put in: Swamp, Swamp=0..3 or '2 Swamp; Bolt'")
            .value_parser(card_list),
        repeated("without", "CARDS", "Take out, likewise").value_parser(card_list),
        switch("strict", "Refuse a guess, a skipped line, an unknown card or an illegal size"),
        repeated("treat", "NAME=FACTS", "A card's cost, or its mana: 'X={1}{U}', 'Y=land UB'")
            .value_parser(Treatment::from_str)
            .long_help(
                "States a card's facts: 'NAME=COST' or 'NAME=land COLOURS [tapped]', as in \
                 'Murktide Regent={U}{U}' or 'Arcane Signet=land UB tapped'",
            ),
        choice(
            sideboard,
            vec![
                (&["auto"], SideboardGuess::Auto),
                (&["last-block"], SideboardGuess::LastBlock),
                (&["none"], SideboardGuess::None),
            ],
        ),
    ]
}

fn mulligans() -> Vec<Arg> {
    let rule = valued("mulligan-rule", "RULE", "london or swap (default: the game's, or london)");
    let others = vec![
        repeated(
            "keep",
            "COND",
            "Keep a hand if this holds; one per attempt, or karsten. Without it: best play",
        ),
        choice(rule, vec![(&["london"], MulliganRule::London), (&["swap"], MulliganRule::Swap)]),
        repeated("bottom-over", "NAME=K", "First bottom NAME cards while more than K are held")
            .value_parser(card_change),
        choice(
            valued("bottom", "HOW", "Which cards go beyond that: best (default) or random"),
            vec![(&["best"], Bottom::Best), (&["random"], Bottom::Random)],
        ),
    ];
    [count_flags(FlagSet::Mulligans), others].joined()
}

pub(super) fn formats() -> Vec<Arg> {
    let formats: [(&[&str], Format); 8] = [
        (&["table"], Format::Table),
        (&["csv"], Format::Csv),
        (&["tsv"], Format::Tsv),
        (&["json"], Format::Json),
        (&["markdown", "md"], Format::Markdown),
        (&["value"], Format::Value),
        (&["svg"], Format::Svg),
        (&["html"], Format::Html),
    ];
    vec![
        choice(
            valued("format", "FORMAT", "table, csv, tsv, json, markdown, value, svg or html"),
            formats.into(),
        ),
        switch("csv", "Short for --format csv").conflicts_with_all(["format", "json"]),
        switch("json", "Short for --format json").conflicts_with("format"),
        switch("no-header", "Leave out the header, for appending in shell loops"),
        switch("decimal-comma", "Write 0,5 for 0.5, and separate CSV with semicolons"),
        switch("bom", "Start CSV or TSV with a byte order mark, for Excel"),
        valued("color", "WHEN", "auto (default), always or never; NO_COLOR is honoured")
            .value_parser(["auto", "always", "never"])
            .hide_possible_values(true),
    ]
}

pub(super) fn exact() -> Arg {
    switch("exact", "Never estimate: mana is lands alone, and what is too large is refused")
}

pub(super) fn estimates() -> Vec<Arg> {
    let seed =
        |text: &str| text.trim().parse::<u64>().map_err(|_| "expected a whole number below 2^64");
    vec![
        exact().conflicts_with("simulate"),
        switch("simulate", "Always estimate, by playing games"),
        valued("samples", "N", "The games that an estimate plays (default 40000)")
            .value_parser(parse_count),
        valued("seed", "S", "Another set of shuffles for an estimate").value_parser(seed),
    ]
}

pub(super) fn figures() -> Vec<Arg> {
    let decimals = |text: &str| {
        let places = parse_count(text).ok().filter(|&places| places <= MAX_DECIMALS);
        places
            .map(|places| places as u32)
            .ok_or(format!("expected a number of places from 0 to {MAX_DECIMALS}"))
    };
    vec![
        valued("decimals", "D", "Decimal places (default: 2 on a percentage, else 15 digits)")
            .value_parser(decimals),
        switch("percent", "Machine formats give 0..100, not 0..1"),
        switch("fraction", "Give the reduced fraction; implies --exact"),
        switch("explain", "Show the working"),
        valued("target", "P", "The chance (90%, 0.9, 9/10) or mean to reach, or exit 1"),
    ]
}
