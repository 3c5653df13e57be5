//! `hyper manual`: the pages of `src/manual/`, built in.

use anyhow::{Result, bail};

use super::Command;
use crate::cli::console;
use crate::cli::flags::positional;
use crate::english::{listed, quoted};

pub(super) const COMMAND: Command = Command {
    name: "manual",
    about: "The manual's pages",
    examples: &["hyper manual", "hyper manual conditions"],
    everyday: "topic",
    flags: || {
        vec![("", vec![positional("topic", "TOPIC", "A page; without one, the list of pages")])]
    },
    run: |given, _| console::print(page(given.one("topic").as_ref())?.as_bytes()),
};

macro_rules! pages {
    ($($topic:literal),*) => {
        &[$(($topic, include_str!(concat!("../../manual/", $topic, ".md")))),*]
    };
}

const PAGES: &[(&str, &str)] = pages![
    "basics",
    "output",
    "conditions",
    "lists",
    "mana",
    "cards",
    "deciding",
    "mulligans",
    "limits",
    "speed"
];

fn page(topic: Option<&String>) -> Result<String> {
    let Some(topic) = topic else {
        let title =
            |text: &'static str| text.lines().next().unwrap_or_default().trim_start_matches("# ");
        let lines = PAGES.iter().map(|(topic, text)| format!("  {topic:12}{}\n", title(text)));
        return Ok(format!(
            "Read a page with `hyper manual TOPIC`.\n\n{}",
            lines.collect::<String>()
        ));
    };
    let start = topic.to_lowercase();
    match PAGES.iter().filter(|(name, _)| name.starts_with(&start)).collect::<Vec<_>>()[..] {
        [(_, text)] => Ok((*text).into()),
        _ => bail!(
            "the manual has no page {}; choose {}",
            quoted(topic),
            listed(PAGES.iter().map(|(name, _)| name), "or")
        ),
    }
}
