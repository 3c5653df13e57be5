//! Shell completions and the man page. Both are built in memory, as their generators panic on a
//! closed pipe.

use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::commands;

pub(super) const KINDS: [&str; 5] = ["bash", "zsh", "fish", "powershell", "man"];

pub(super) fn file(kind: &str) -> Result<Vec<u8>> {
    let mut bytes = vec![];
    match kind.parse::<Shell>() {
        Ok(shell) => clap_complete::generate(shell, &mut commands::hyper(), "hyper", &mut bytes),
        Err(_) => man_page(&mut bytes)?,
    }
    Ok(bytes)
}

/// One page for all commands; the generator's own page would leave out their flags.
fn man_page(out: &mut Vec<u8>) -> Result<()> {
    let mut hyper = commands::hyper().disable_help_subcommand(true);
    hyper.build();
    let page = Man::new(hyper.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    let mut roff = Roff::new();
    roff.control("SH", ["DESCRIPTION"]).text([roman(
        "A deck is shuffled, some cards are seen, and a condition holds or not. hyper gives the \
         exact chance. Every count takes a value (4), a list (2,3,4) or a range (1..4). Run \
         \"hyper manual\" for the full manual.",
    )]);
    roff.control("SH", ["EXIT STATUS"])
        .text([roman("0: answered. 1: a target was not met. 2: bad input or a failed write.")]);
    roff.to_writer(out)?;
    for command in hyper.get_subcommands() {
        let mut roff = Roff::new();
        roff.control("SH", [&*format!("HYPER {}", command.get_name().to_uppercase())]);
        roff.text([roman(command.get_about().map(ToString::to_string).unwrap_or_default())]);
        roff.control("PP", []).control("nf", []);
        for example in commands::examples(command.get_name()) {
            roff.text([roman(*example)]);
        }
        roff.control("fi", []).to_writer(out)?;
        let mut options = vec![];
        Man::new(command.clone()).render_options_section(&mut options)?;
        out.write_all(String::from_utf8(options)?.replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(())
}
