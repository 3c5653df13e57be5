//! `hyper manual`: the pages of `src/manual/`, built in.

use anyhow::{Result, bail};

use super::console::{self, Console};
use super::pager;
use crate::english::{listed, quoted};
use crate::fold::fold;
use crate::render;

macro_rules! pages {
    ($($topic:literal),*) => {
        &[$(($topic, include_str!(concat!("../manual/", $topic, ".md")))),*]
    };
}

/// Each topic with its page, in the order in which they are best read.
pub(super) const PAGES: &[(&str, &str)] = pages![
    "basics",
    "lists",
    "conditions",
    "deciding",
    "mulligans",
    "mana",
    "effects",
    "values",
    "games",
    "magic",
    "yugioh",
    "pokemon",
    "lorcana",
    "cards",
    "output",
    "run",
    "estimates",
    "limits",
    "speed",
    "changes"
];

pub(super) fn has_page(topic: &str) -> bool {
    PAGES.iter().any(|(name, _)| *name == fold(topic))
}

/// Shows the one page whose topic starts with `topic`, or the list of pages.
pub(super) fn show(topic: Option<&str>, console: &Console) -> Result<()> {
    let Some(topic) = topic else { return console::print(contents().as_bytes()) };
    let meant: Vec<_> = PAGES.iter().filter(|(name, _)| name.starts_with(&fold(topic))).collect();
    let [(_, page)] = meant[..] else {
        let choices = if meant.is_empty() { PAGES.iter().collect() } else { meant };
        let choices = listed(choices.iter().map(|(name, _)| name), "or");
        bail!("the manual has no page {}; choose {choices}", quoted(topic))
    };
    if !console.stdout_is_terminal {
        return console::print(page.as_bytes());
    }
    pager::show(&render::page(page, console.width, console.colors_stdout()))
}

fn contents() -> String {
    let title =
        |page: &'static str| page.lines().next().unwrap_or_default().trim_start_matches("# ");
    let lines: String =
        PAGES.iter().map(|(topic, page)| format!("  {topic:12}{}\n", title(page))).collect();
    format!("Read a page with `hyper manual TOPIC`.\n\n{lines}")
}
