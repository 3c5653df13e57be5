//! `hyper manual`: the pages of `src/manual/`, built in.

use std::ffi::OsStr;

use anyhow::{Result, bail};
use clap::Arg;
use clap::builder::{PossibleValue, TypedValueParser};

use super::Command;
use crate::cli::flags::positional;
use crate::cli::{console, given::Given, session::Session};
use crate::english::{listed, quoted};
use crate::fold::fold;
use crate::render;

pub(super) const COMMAND: Command = Command {
    name: "manual",
    about: "The manual's pages",
    examples: &["hyper manual", "hyper manual conditions"],
    everyday: "topic",
    flags: || {
        let topic = positional("topic", "TOPIC", "A page; without one, the list of pages");
        vec![("", vec![topic.value_parser(Topic).hide_possible_values(true)])]
    },
    run,
};

/// Takes any text, as the start of a topic will do, but tells completions of the whole topics.
#[derive(Clone)]
struct Topic;

impl TypedValueParser for Topic {
    type Value = String;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&Arg>,
        text: &OsStr,
    ) -> Result<String, clap::Error> {
        Ok(text.to_string_lossy().to_lowercase())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(PAGES.iter().map(|(topic, _)| PossibleValue::new(topic))))
    }
}

macro_rules! pages {
    ($($topic:literal),*) => {
        &[$(($topic, include_str!(concat!("../../manual/", $topic, ".md")))),*]
    };
}

/// The start of a topic means the first that has it, so new pages go last.
const PAGES: &[(&str, &str)] = pages![
    "basics",
    "output",
    "conditions",
    "lists",
    "deciding",
    "mulligans",
    "limits",
    "speed",
    "mana",
    "cards",
    "games",
    "magic",
    "yugioh",
    "pokemon",
    "values",
    "effects",
    "run",
    "estimates",
    "changes"
];

/// Topics that are part of another's page.
const MERGED: [(&str, &str); 1] = [("keep", "mulligans")];

fn run(given: &Given, session: &mut Session) -> Result<()> {
    let Some(topic) = given.one::<String>("topic") else {
        return console::print(contents().as_bytes());
    };
    let key = fold(&topic);
    let merged = MERGED.iter().find(|(old, _)| !key.is_empty() && old.starts_with(&key));
    let key = merged.map_or(&*key, |(_, page)| page);
    let Some((_, page)) = PAGES.iter().find(|(name, _)| name.starts_with(key)) else {
        bail!(
            "the manual has no page {}; choose {}",
            quoted(&topic),
            listed(PAGES.iter().map(|(name, _)| name), "or")
        )
    };
    let console = &session.console;
    if !console.stdout_is_terminal {
        return console::print(page.as_bytes());
    }
    console::print(render::page(page, console.width(), console.colors_stdout()).as_bytes())
}

fn contents() -> String {
    let title =
        |page: &'static str| page.lines().next().unwrap_or_default().trim_start_matches("# ");
    let lines: String =
        PAGES.iter().map(|(topic, page)| format!("  {topic:12}{}\n", title(page))).collect();
    format!("Read a page with `hyper manual TOPIC`.\n\n{lines}")
}
