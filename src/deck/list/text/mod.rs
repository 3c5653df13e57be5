//! Every text dialect: one line grammar with decorations, under headings and sections.
//!
//! [`mod@line`] says what a line is by itself, [`context`] settles those that only their
//! neighbours explain, this module follows the sections, and [`blocks`] weighs the blank lines.

mod blocks;
mod card;
mod context;
mod line;
mod pokemon;
mod uncounted;

use super::vocabulary::{game_of_section, is_card_type, mentions_section};
use super::{DeckList, Doubt, ListError, ListProblem, Reading, Zone};
use blocks::Paragraph;
use line::{Content, Heading, Line};

pub(super) fn read(text: &str, reading: &Reading<'_>) -> Result<DeckList, ListError> {
    let mut list = DeckList::default();
    let mut lines = line::classify(text, &mut list)?;
    let is_pokemon = pokemon::apply(&mut lines, &mut list, reading);
    context::settle(&mut lines, &mut list, reading)?;
    let mut reader = Reader { list, zone: Zone::Library, ..Reader::default() };
    for Line { number, content } in lines {
        reader.take(number, content)?;
    }
    reader.close_heading();
    let Reader { mut list, blocks, marked, .. } = reader;
    // Pokémon has no sideboard for a blank line to open.
    blocks::guess_zones(&mut list, &blocks, marked || is_pokemon, reading);
    Ok(list)
}

#[derive(Default)]
struct Reader {
    list: DeckList,
    zone: Zone,
    /// Where the current section's cards start.
    section_start: usize,
    /// Whether the current section has headings of its own, which then do not end it.
    subheadings: bool,
    /// Whether the current section ends by itself, at a blank line or the next heading.
    is_short: bool,
    /// Whether its cards are each marked `SB:`, so that its end is beyond doubt.
    self_marked: bool,
    /// The heading in force, its line, and where its cards start.
    heading: Option<(Heading, usize, usize)>,
    /// Whether any library card stands under a tag heading.
    categorised: bool,
    /// Whether anything but blank lines shapes the list.
    marked: bool,
    blocks: Vec<Paragraph>,
    in_block: bool,
    /// Whether the last line, blank lines aside, was a heading.
    after_heading: bool,
    /// The cards that headings stated, though none stood under them.
    missing: u64,
}

impl Reader {
    fn take(&mut self, number: usize, content: Content) -> Result<(), ListError> {
        let count = self.list.cards.len();
        match content {
            Content::Blank => {
                self.in_block = false;
                if self.ends_by_itself() && count > self.section_start {
                    self.close_heading();
                    self.zone = Zone::Library;
                }
            }
            Content::Heading(heading) => self.open(number, heading),
            Content::Total(stated) => {
                let empty = self.heading.as_ref().filter(|(.., start)| *start == count);
                let missing = self.missing + empty.and_then(|(it, ..)| it.stated).unwrap_or(0);
                self.list.check_total(stated, missing, number)?;
            }
            Content::Card(card) if card.name.is_empty() => {
                return Err(ListProblem::NoName.at(number));
            }
            Content::Card(mut card) => {
                self.self_marked = card.zone != Zone::Library;
                self.marked |= self.self_marked;
                if !self.self_marked {
                    card.zone = self.zone;
                }
                if self.is_in_command_zone() && count >= self.section_start + 3 {
                    return Err(ListProblem::LongCommandZone.at(number));
                }
                if let Some((heading, ..)) = self
                    .heading
                    .as_ref()
                    .filter(|(heading, ..)| heading.zone.is_none() && !heading.text.is_empty())
                {
                    card.tags.push(heading.text.clone());
                    self.categorised |= card.zone == Zone::Library;
                }
                if !self.in_block {
                    self.blocks.push(Paragraph {
                        line: number,
                        cards: count..count,
                        bare: !self.after_heading,
                    });
                }
                self.blocks.last_mut().into_iter().for_each(|block| block.cards.end += 1);
                (self.in_block, self.after_heading) = (true, false);
                self.list.cards.push(card);
            }
            Content::Bare(text) | Content::Labelled(text, _) | Content::Pointer(text) => {
                self.list.skip(number, &text)
            }
        }
        Ok(())
    }

    fn is_in_command_zone(&self) -> bool {
        self.ends_by_itself() && self.zone != Zone::Elsewhere
    }

    fn ends_by_itself(&self) -> bool {
        self.is_short && self.zone != Zone::Library && !self.subheadings
    }

    fn open(&mut self, number: usize, heading: Heading) {
        let count = self.list.cards.len();
        let complete = self.close_heading();
        if let Some(zone) = heading.zone {
            (self.zone, self.section_start, self.subheadings) = (zone, count, false);
            self.is_short = heading.is_short;
            self.list.game = self.list.game.or(game_of_section(&heading.text));
        } else if count == self.section_start && !complete {
            self.subheadings = !self.is_in_command_zone();
        } else if self.ends_by_itself() || (!self.subheadings && (complete || self.self_marked)) {
            self.zone = Zone::Library;
        } else if self.zone != Zone::Library && !self.subheadings {
            self.guess_whether_section_ends(number, &heading.text);
        }
        if heading.zone.is_none() && self.zone == Zone::Library && mentions_section(&heading.text) {
            self.list.remark(number, Doubt::SectionInLibrary(heading.text.clone()));
        }
        self.heading = Some((heading, number, count));
        (self.marked, self.in_block, self.after_heading) = (true, false, true);
    }

    /// A heading amid a sideboard is a new category in a list made of them, or else a comment.
    fn guess_whether_section_ends(&mut self, number: usize, heading: &str) {
        let section = self.zone;
        let library_so_far =
            self.list.cards[..self.section_start].iter().any(|card| card.zone == Zone::Library);
        let doubt = if self.categorised || !library_so_far {
            self.zone = Zone::Library;
            Doubt::HeadingEndsSection(heading.into(), section)
        } else {
            self.subheadings = true;
            Doubt::HeadingInSection(heading.into(), section)
        };
        self.list.remark(number, doubt);
    }

    /// Returns whether the heading stated a number that its cards bear out.
    fn close_heading(&mut self) -> bool {
        let Some((Heading { text, stated: Some(stated), zone, .. }, number, start)) =
            self.heading.take()
        else {
            return false;
        };
        let cards = &self.list.cards[start..];
        let read: u64 = cards.iter().map(|card| card.count).sum();
        // Some exports count lines, and a section's number covers its subheadings.
        let holds = stated == read || stated == cards.len() as u64;
        if !holds && (read > 0 || zone.is_none()) && (zone.is_some() || is_card_type(&text)) {
            self.missing += if read == 0 { stated } else { 0 };
            self.list.remark(number, Doubt::HeadingMiscounts { heading: text, stated, read });
        }
        holds
    }
}
