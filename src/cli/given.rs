//! The flags that were given, as a request and a style.

use std::env;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use clap::ArgMatches;

use super::console::Console;
use super::files::{Files, Place};
use crate::answer::Extras;
use crate::answer::best::Order;
use crate::condition::is_bare_name;
use crate::counts::parse_chance;
use crate::deck::TagDefinition;
use crate::english::{listed, quoted};
use crate::exact::Fraction;
use crate::fault::Fault;
use crate::game::{GAMES, Game};
use crate::inputs::{COUNT_FLAGS, Key};
use crate::note::Note;
use crate::render::{Format, Style};
use crate::scenario::{
    DeckRequest, Exactness, GoalRequest, MethodRequest, MulliganRequest, On, Request, RowCards,
    Written, is_karsten,
};

const DEFAULT_TOP: u64 = 10;

/// Flags of which only one set can hold. Where a question has any of a set, it inherits none.
const RIVALS: [&[&str]; 6] = [
    &["exact", "simulate"],
    &["top", "stepwise"],
    &["format", "csv", "json"],
    &["file", "list"],
    &["need", "needs"],
    &["copies", "card", "count"],
];
/// These flags describe a list, so a question with groups of its own inherits none of them.
const OF_LISTS: [&str; 5] = ["list", "tag", "tags", "with", "without"];

/// A flag that the command lacks reads as one that was not given.
#[derive(Clone, Default)]
pub(super) struct Given(Vec<Flag>);

#[derive(Clone)]
struct Flag {
    name: clap::Id,
    /// The line that has it, and the folder in which that line's paths start.
    line: Rc<(ArgMatches, PathBuf)>,
}

impl Given {
    pub(super) fn new(matches: ArgMatches, folder: &Path) -> Self {
        let line = Rc::new((matches, folder.to_owned()));
        Self(line.0.ids().map(|name| Flag { name: name.clone(), line: line.clone() }).collect())
    }

    /// Adds each flag of `weaker` for which there is neither the same flag nor a rival here.
    pub(super) fn over(mut self, weaker: &Self) -> Self {
        let own = self.0.len();
        for flag in &weaker.0 {
            let name = flag.name.as_str();
            let rivals = RIVALS.into_iter().find(|rivals| rivals.contains(&name));
            let is_rival = |other: &Flag| {
                other.name == name
                    || rivals.is_some_and(|rivals| rivals.contains(&other.name.as_str()))
            };
            if !self.0[..own].iter().any(is_rival) {
                self.0.push(flag.clone());
            }
        }
        self
    }

    /// Keeps the flags that a question can inherit, given its command and its `own` flags.
    pub(super) fn for_question(&self, command: &clap::Command, own: &Self) -> Self {
        let is_taken = |flag: &&Flag| {
            let is_of_other_deck =
                OF_LISTS.contains(&flag.name.as_str()) && own.find("group").is_some();
            // Stored files set a turn for their other questions, and expect each spell on its own.
            let is_own_turn = flag.name == "turn" && command.get_name() == "mana";
            !(is_of_other_deck || is_own_turn)
                && command.get_arguments().any(|argument| *argument.get_id() == flag.name)
        };
        Self(self.0.iter().filter(is_taken).cloned().collect())
    }

    fn find(&self, name: &str) -> Option<&(ArgMatches, PathBuf)> {
        self.0.iter().find(|flag| flag.name == name).map(|flag| &*flag.line)
    }

    pub(super) fn one<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        self.find(name)?.0.get_many(name)?.next_back().cloned()
    }

    pub(super) fn many<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Vec<T> {
        let values = self.find(name).and_then(|(matches, _)| matches.get_many(name));
        values.into_iter().flatten().cloned().collect()
    }

    pub(super) fn places(&self, name: &str) -> Vec<Place> {
        let Some((_, folder)) = self.find(name) else { return vec![] };
        self.many(name).into_iter().map(|typed| Place::new(typed, folder)).collect()
    }

    pub(super) fn is_set(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub(super) fn reads_stdin(&self) -> bool {
        let flags = ["file", "list", "tags", "needs"].into_iter();
        flags.flat_map(|flag| self.many::<PathBuf>(flag)).any(|path| path.as_os_str() == "-")
    }

    pub(super) fn format(&self) -> Format {
        match self.one("format") {
            Some(format) => format,
            None if self.is_set("csv") => Format::Csv,
            None if self.is_set("json") => Format::Json,
            None => Format::Table,
        }
    }

    pub(super) fn extras(&self) -> Extras {
        Extras { comparisons: self.format().is_for_people(), working: self.is_set("explain") }
    }

    pub(super) fn target(&self) -> Result<Option<Fraction>> {
        let Some(text) = self.one::<String>("target") else { return Ok(None) };
        let target = match self.one::<String>("mean") {
            Some(_) => Fraction::parse(text.trim())
                .context("with --mean it is a plain number, such as 1.8"),
            None => parse_chance(&text).map_err(Into::into),
        };
        target.map(Some).with_context(|| format!("--target {}", quoted(&text)))
    }

    pub(super) fn order(&self) -> Order {
        let top = self.one("top").unwrap_or(DEFAULT_TOP).try_into().unwrap_or(usize::MAX);
        if self.is_set("stepwise") { Order::Steps } else { Order::Top(top) }
    }

    pub(super) fn style(&self, console: &Console) -> Result<Style> {
        let format = self.format();
        if self.is_set("bom") && !matches!(format, Format::Csv | Format::Tsv) {
            bail!("--bom is for spreadsheets; add --csv or --format tsv");
        }
        if self.is_set("fraction") && self.is_set("simulate") {
            bail!("--fraction gives an exact figure, and --simulate an estimate; drop one of them");
        }
        Ok(Style {
            format,
            decimals: self.one("decimals"),
            percent: self.is_set("percent"),
            fraction: self.is_set("fraction"),
            header: !self.is_set("no-header"),
            decimal_comma: self.is_set("decimal-comma"),
            bom: self.is_set("bom"),
            color: format == Format::Table
                && match self.one::<String>("color").as_deref() {
                    Some("always") => true,
                    Some("never") => false,
                    _ => console.colors_stdout(),
                },
            width: console.width(),
        })
    }

    pub(super) fn request(&self, files: &mut Files, notes: &mut Vec<Note>) -> Result<Request> {
        let keys = COUNT_FLAGS.iter().map(|flag| flag.key).chain([Key::Swaps]);
        let counts = keys.filter_map(|key| Some((key, self.one(key.flag())?)));
        let keeps = self.written("keep");
        notes.extend(bare_name(&keeps).filter(|name| !is_karsten(name)).map(Note::BareKeep));
        let game = self.one("game").map_or_else(game_from_environment, |game| Ok(Some(game)))?;
        Ok(Request {
            deck: self.deck(game, files, notes)?,
            goal: self.goal(files)?,
            game,
            first_draw: self.one("first-draw"),
            holding: self.many::<Vec<_>>("holding").concat(),
            effects: self.written("effect"),
            counts: counts.collect(),
            on: self.one::<&[On]>("on").unwrap_or_default().into(),
            mulligan: MulliganRequest {
                keeps,
                rule: self.one("mulligan-rule"),
                bottom_over: self.many("bottom-over"),
                bottom: self.one("bottom"),
                ..MulliganRequest::default()
            },
            method: MethodRequest {
                exactness: if self.is_set("simulate") {
                    Exactness::Simulate
                } else if self.is_set("exact") || self.is_set("fraction") {
                    Exactness::Exact
                } else {
                    Exactness::WhereCountable
                },
                samples: self.one("samples"),
                seed: self.one("seed"),
            },
            ..Request::default()
        })
    }

    fn deck(
        &self,
        game: Option<&'static Game>,
        files: &mut Files,
        notes: &mut Vec<Note>,
    ) -> Result<DeckRequest> {
        let guess = self.one("sideboard").unwrap_or_default();
        let paths = [self.places("file"), self.places("list")].concat();
        let lists =
            paths.iter().map(|path| files.list(path, guess, game, notes)).collect::<Result<_>>()?;
        let mut written = files.entries(&self.places("tags"), "tag")?;
        let from_files = written.len();
        written.extend(self.written("tag"));
        let tags = written.into_iter().enumerate().map(|(index, Written { origin, text })| {
            TagDefinition::parse(origin, &text, index < from_files)
                .map_err(|problem| Fault::Tag(problem.into()))
        });
        Ok(DeckRequest {
            lists,
            tags: tags.collect::<Result<_, _>>()?,
            with: self.many::<Vec<_>>("with").concat(),
            without: self.many::<Vec<_>>("without").concat(),
            groups: self.many("group"),
            among: self.many::<Vec<_>>("among").concat(),
            treatments: self.many("treat"),
            tables: files.tables.clone(),
        })
    }

    fn goal(&self, files: &mut Files) -> Result<GoalRequest> {
        let (mut needs, given) = (self.written("need"), self.written("given"));
        for (flag, conditions) in [("need", &needs), ("given", &given)] {
            if let Some(name) = bare_name(conditions) {
                return Err(Fault::BareName { flag, name }.into());
            }
        }
        needs.extend(files.entries(&self.places("needs"), "need")?);
        let cards: Vec<String> = self.many("card");
        let cards = if cards.is_empty() { RowCards::None } else { RowCards::Named(cards) };
        Ok(GoalRequest {
            cards,
            want: self.one("want"),
            target: self.target()?,
            needs,
            given,
            sums: self.written("count"),
            means: self.written("mean"),
            times: self.one("times"),
            ..GoalRequest::default()
        })
    }

    fn written(&self, flag: &str) -> Vec<Written> {
        let texts = self.many::<String>(flag).into_iter();
        texts.map(|text| Written { origin: format!("--{flag}"), text }).collect()
    }
}

/// A bare name is what the shell leaves of an unquoted `land>=2`.
fn bare_name(conditions: &[Written]) -> Option<String> {
    let mut texts = conditions.iter().map(|written| written.text.trim());
    texts.find(|text| is_bare_name(text)).map(String::from)
}

fn game_from_environment() -> Result<Option<&'static Game>> {
    let name = env::var_os("HYPER_GAME").unwrap_or_default();
    let name = name.to_string_lossy();
    let game = GAMES
        .iter()
        .find(|game| game.names.iter().any(|known| known.eq_ignore_ascii_case(name.trim())));
    if game.is_none() && !name.trim().is_empty() {
        let games = listed(GAMES.iter().map(|game| game.names[0]), "or");
        bail!(
            "HYPER_GAME is {}, which is no preset; set it to {games}, or unset it",
            quoted(&name)
        );
    }
    Ok(game)
}
