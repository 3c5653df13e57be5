//! Parsed flags to a task, a request and a style.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::ArgMatches;

use super::console::Console;
use super::files::Files;
use crate::condition::{Relation, is_bare_name};
use crate::counts::Counts;
use crate::deck::TagDefinition;
use crate::english::{listed, quoted};
use crate::game::{GAMES, Game};
use crate::question::{Goal, On, Request, Task, Written};
use crate::render::{Format, Style};

const DEFAULT_TOP: u64 = 10;

/// A flag that the command lacks reads as one that was not given.
pub(super) struct Flags<'a>(pub(super) &'a ArgMatches);

impl Flags<'_> {
    pub(super) fn one<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Option<T> {
        self.many(name).pop()
    }

    fn many<T: Clone + Send + Sync + 'static>(&self, name: &str) -> Vec<T> {
        let values = self.0.try_contains_id(name).unwrap_or(false).then(|| self.0.get_many(name));
        values.flatten().into_iter().flatten().cloned().collect()
    }

    pub(super) fn is_set(&self, name: &str) -> bool {
        self.one(name).unwrap_or(false)
    }

    pub(super) fn reads_stdin(&self) -> bool {
        let mut paths = ["file", "list", "tags", "needs"]
            .into_iter()
            .flat_map(|flag| self.many::<PathBuf>(flag));
        paths.any(|path| path.as_os_str() == "-")
    }

    pub(super) fn n_and_k(&self) -> Result<(Counts, Counts)> {
        self.one("n").zip(self.one("k")).context("give N and K, as in `hyper choose 60 7`")
    }

    pub(super) fn style(&self, console: &Console) -> Result<Style> {
        let shorthand = self
            .is_set("csv")
            .then_some(Format::Csv)
            .or(self.is_set("json").then_some(Format::Json));
        let format = self.one("format").or(shorthand).unwrap_or(Format::Table);
        if self.is_set("bom") && !matches!(format, Format::Csv | Format::Tsv) {
            bail!("--bom is for spreadsheets; add --csv or --format tsv");
        }
        Ok(Style {
            format,
            decimals: self.one("decimals"),
            percent: self.is_set("percent"),
            fraction: self.is_set("fraction"),
            header: !self.is_set("no-header"),
            decimal_comma: self.is_set("decimal-comma"),
            bom: self.is_set("bom"),
            long: self.is_set("long"),
            color: format == Format::Table && console.color(console.stdout_is_terminal),
            width: console.width(),
        })
    }

    pub(super) fn task(&self, command: &str) -> Result<Task> {
        Ok(match command {
            "single" => Task::Count(Relation::Exactly),
            "at-least" => Task::Count(Relation::AtLeast),
            "at-most" => Task::Count(Relation::AtMost),
            "multivariate" => Task::Multivariate,
            "table" => Task::Table { rows: self.one("rows"), columns: self.one("columns") },
            "solve" => Task::Solve(Goal {
                unknown: self.one("for").context(
                    "solve for what? Add --for copies (or hand, turn, extra, deck or a group's \
                     name)",
                )?,
                target: self
                    .one("target")
                    .context("what chance should it reach? Add --target 90% (or your figure)")?,
                largest: self.is_set("largest"),
            }),
            "best" => {
                Task::Best { top: self.one("top").unwrap_or(DEFAULT_TOP), slots: self.one("slots") }
            }
            "wait" => Task::Wait,
            _ => Task::Deck,
        })
    }

    pub(super) fn request(&self, notes: &mut Vec<String>) -> Result<Request> {
        let mut files = Files::default();
        let guess = self.one("sideboard").unwrap_or_default();
        let paths: Vec<PathBuf> = [self.many("file"), self.many("list")].concat();
        let lists =
            paths.iter().map(|path| files.list(path, guess, notes)).collect::<Result<_>>()?;

        let mut tags = vec![];
        for path in self.many::<PathBuf>("tags") {
            tags.extend(files.entries(&path, "tag")?);
        }
        tags.extend(self.many::<String>("tag").into_iter().map(|text| ("--tag".into(), text)));
        let tags = tags.into_iter().map(|(origin, text)| TagDefinition::parse(origin, &text));

        let mut needs = self.conditions("need", notes)?;
        for path in self.many::<PathBuf>("needs") {
            needs.extend(
                files
                    .entries(&path, "need")?
                    .into_iter()
                    .map(|(origin, text)| Written { origin, text }),
            );
        }
        Ok(Request {
            game: self.one("game").map_or_else(game_from_environment, |game| Ok(Some(game)))?,
            deck: self.one("deck"),
            lists,
            tags: tags.collect::<Result<_, _>>()?,
            with: self.many("with"),
            without: self.many("without"),
            groups: self.many("group"),
            copies: self.one("copies"),
            cards: self.many("card"),
            want: self.one("want"),
            hand: self.one("hand"),
            turn: self.one("turn"),
            on: self.one::<&[On]>("on").unwrap_or_default().into(),
            extra: self.one("extra"),
            cantrips: self.one("cantrips"),
            needs,
            given: self.conditions("given", notes)?,
            mulligans: self.one("mulligans"),
            keeps: self.conditions("keep", notes)?,
            mulligan_rule: self.one("mulligan-rule"),
            free_mulligans: self.one("free-mulligans"),
            bottom_over: self.many("bottom-over"),
            limit: self.one("limit"),
            cost: self.one("cost"),
        })
    }

    /// A bare name is what the shell leaves of an unquoted `land>=2`.
    fn conditions(&self, flag: &str, notes: &mut Vec<String>) -> Result<Vec<Written>> {
        let texts: Vec<String> = self.many(flag);
        if let Some(name) = texts.iter().map(|text| text.trim()).find(|text| is_bare_name(text)) {
            let hint = format!(
                "--{flag} {name} is one bare name. If you typed {name}>=2, the shell took >=2 \
                 as a file to write: put the condition in quotes, as in '{name}>=2'. For at \
                 least one, write {name}:1+"
            );
            if flag != "keep" {
                bail!(hint);
            }
            notes.push(hint);
        }
        Ok(texts.into_iter().map(|text| Written { origin: format!("--{flag}"), text }).collect())
    }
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
