//! `hyper generate`. Its files are built in memory, as their generators panic on a closed pipe.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::args::{Cli, Generated};
use super::console;

/// When the man page's text last changed.
const MAN_PAGE_DATE: &str = "2026-12-31";

pub(super) fn write(kind: Generated) -> Result<()> {
    let mut bytes = vec![];
    let mut complete =
        |shell| clap_complete::generate(shell, &mut Cli::command(), "hyper", &mut bytes);
    match kind {
        Generated::Bash => complete(Shell::Bash),
        Generated::Zsh => complete(Shell::Zsh),
        Generated::Fish => complete(Shell::Fish),
        Generated::Powershell => complete(Shell::PowerShell),
        Generated::Man => man_page(Cli::command(), &mut bytes)?,
    }
    console::print(&bytes)
}

/// One page for all commands; the generator's own page would leave out their flags.
fn man_page(program: clap::Command, out: &mut Vec<u8>) -> Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone()).date(MAN_PAGE_DATE).manual("User Commands");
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
    for command in program.get_subcommands() {
        let mut roff = Roff::new();
        roff.control("SH", [&*format!("HYPER {}", command.get_name().to_uppercase())]);
        roff.text([roman(command.get_about().map(ToString::to_string).unwrap_or_default())]);
        roff.control("PP", []).control("nf", []);
        for example in
            command.get_before_help().map(ToString::to_string).unwrap_or_default().lines()
        {
            roff.text([roman(example)]);
        }
        roff.control("fi", []).to_writer(out)?;
        // The generator gives no text to a flag that `-h` hides.
        let in_full = command.clone().mut_args(|flag| flag.hide_short_help(false));
        let mut options = vec![];
        Man::new(in_full).render_options_section(&mut options)?;
        out.write_all(String::from_utf8(options)?.replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(())
}
