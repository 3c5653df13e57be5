//! What a list's reader doubted or refused, in words.

use crate::deck::{Damage, Doubt, ListProblem, MAX_COPIES};
use crate::english::{cards, counted, quoted, some_quoted};

pub(crate) fn place(file: &str, line: Option<usize>) -> String {
    line.map_or(file.into(), |line| format!("{file}:{line}"))
}

pub(crate) fn doubt(doubt: &Doubt) -> String {
    let text = match doubt {
        Doubt::Skipped(line) => &format!("skipped {}, which is no card line", quoted(line)),
        Doubt::SkippedOutsideMarkers => "skipped the text outside [deck] and [/deck]",
        Doubt::SkippedAfterTotal => "skipped the text from here on, which follows the total",
        Doubt::YdkWithoutEnd => "there is no #extra or !side line; is the file cut off?",
        Doubt::NoQuantityColumn => "there is no Quantity column, so each row is one card",
        Doubt::OneUnderSideboard => {
            "took the 1 under Sideboard as one more copy; write 'yes' to move the whole row"
        }
        Doubt::NoCounts => "no line has a count, so each is one card",
        Doubt::CountsComeLast => "took the number that ends each line as its count",
        Doubt::YearLikeCount { count, name } => &format!(
            "read {count} copies of {}; if that is a title, put '#' before it",
            quoted(name)
        ),
        Doubt::PokemonPrintings => "took the lines to end in a Pokémon set and number",
        Doubt::CountedHeading(text) => {
            &format!("took {} as a heading, as its number of cards follows it", quoted(text))
        }
        Doubt::BareHeading(text) => {
            &format!("took {} as a heading; a card needs its count", quoted(text))
        }
        Doubt::Labelled { line, is_heading: true } => {
            &format!("took {} as a heading", quoted(line))
        }
        Doubt::Labelled { line, .. } => &format!("took {} as a card and its count", quoted(line)),
        Doubt::HeadingMiscounts { heading, stated, read } => {
            &format!("{} says {stated}, but {read} cards follow it", quoted(heading))
        }
        Doubt::SectionInLibrary(heading) => &format!(
            "the cards under {} are in the library; to leave them out, write the section's name \
             alone, as in 'Sideboard'",
            quoted(heading)
        ),
        Doubt::HeadingEndsSection(heading, zone) => {
            &format!("took {} to end the {zone}, so its cards are in the library", quoted(heading))
        }
        Doubt::HeadingInSection(heading, zone) => &format!(
            "took {} as part of the {zone}; a 'Deck' line before it would end that",
            quoted(heading)
        ),
        Doubt::SetApart { cards: count, zone } => &format!(
            "left out {} set apart by a blank line, as the {zone}; --sideboard none keeps all",
            cards(count)
        ),
        Doubt::Overflow(count) => &format!(
            "counted the last {} in the library; if they are no part of it, put a 'Sideboard' line \
             before them",
            cards(count)
        ),
        Doubt::OnlyOneBlock => {
            "--sideboard last-block left nothing out, as the library is one block"
        }
        Doubt::Leader(name) => {
            &format!("left out {name}, a single at one end of 51 cards, as the leader")
        }
        Doubt::MayBeYugioh => {
            "counted all three blocks in the library; are they Yu-Gi-Oh!'s main, extra and \
             side decks? If so, add --game yugioh"
        }
        Doubt::CommandersOnTop(names) => &format!(
            "left out {}, above an otherwise sorted list, as the commander; --sideboard none \
             keeps all",
            some_quoted(names, 2, "and")
        ),
        Doubt::CommanderInMainZone(name) => &format!(
            "left {} out of the main zone, as the commander; --sideboard none keeps all",
            quoted(name)
        ),
        Doubt::Companion(name) => {
            &format!("took {} as the companion, and not as a commander", quoted(name))
        }
        Doubt::OtherLanguage(land) => &format!(
            "the list is not in English, as {} shows, so its cards are not known; export it in \
             English, or import Scryfall's All Cards (`hyper manual cards`)",
            quoted(land)
        ),
        Doubt::Uncounted(lines) => &format!(
            "took {} without a count as one card each; a heading needs a colon after it",
            counted(lines, "line", "lines")
        ),
        Doubt::SetAside(heading) => {
            &format!("left out the cards under {}, which are not shuffled in", quoted(heading))
        }
    };
    text.into()
}

pub(super) fn problem(problem: &ListProblem) -> String {
    let text = match problem {
        ListProblem::Card(line) => &format!(
            "cannot read {} as a card; write a count and a name, as in '4 Lightning Bolt'",
            quoted(line)
        ),
        ListProblem::Count(text) => &format!(
            "{} is no count of copies; write a whole number up to {MAX_COPIES}",
            quoted(text)
        ),
        ListProblem::Total { stated, read } => &format!(
            "the list says that it has {stated} cards, but {read} were read; if it is cut off, \
             export it again, or else correct the total"
        ),
        ListProblem::Damaged(damage) => {
            let damage = match damage {
                Damage::LinkParts => "a ydke link has three parts, each ended by '!'",
                Damage::LinkPart(zone) => {
                    &format!("the link's {zone} is not whole passcodes in base64")
                }
                Damage::Xml(cause) => &format!("the XML is not whole ({cause})"),
                Damage::UnclosedMarker => "[deck] is never closed by [/deck]",
            };
            &format!("{damage}; the list seems cut off or damaged, so export it again")
        }
        ListProblem::NoCards => {
            "no cards were found for the library; a list has a count and a name on each line, as \
             in '4 Lightning Bolt'"
        }
        ListProblem::NoName => "this card has no name; write it after the count",
        ListProblem::Json => "this is JSON, not a deck list; export the deck as text or CSV",
        ListProblem::Link => {
            "this is a link, and hyper reads no web pages; open it, and export the deck as text"
        }
        ListProblem::Code => {
            "this is a deck code, which holds no names; load it in the game or on a site, and \
             export the deck as text"
        }
        ListProblem::SeveralCards => {
            "this line seems to hold several cards; put each on a line of its own"
        }
        ListProblem::TextAfterMarks => {
            "there is text after the card's set or marks; remove it, or put '# ' before it"
        }
        ListProblem::SeveralDecks => {
            "this post holds several decks; save each in a file of its own"
        }
        ListProblem::LongCommandZone => {
            "too many cards follow the Commander, Companion or Leader heading; put a 'Deck' line \
             before the library"
        }
        ListProblem::RowWithoutHeader => {
            "this looks like a spreadsheet's row; put a header above that names the columns \
             Quantity and Name"
        }
        ListProblem::LongRow => {
            "this row has more cells than the header; put a name that holds the separator in \
             double quotes"
        }
        ListProblem::OpenQuote => "a quote opened on this row is not closed on it",
        ListProblem::HalfRow => "this row needs both a name and a quantity",
        ListProblem::ForeignXml => {
            "this is neither an MTGO .dek nor a Cockatrice .cod file; export the deck as text"
        }
        ListProblem::YdkLine => "a .ydk line holds one passcode and nothing else",
        ListProblem::HearthstoneLine => "a Hearthstone card line reads '# 2x (1) Name'",
        ListProblem::HearthstoneCode => {
            "a Hearthstone deck code holds no names; copy the deck with its '# 2x (1) Name' lines"
        }
    };
    text.into()
}
