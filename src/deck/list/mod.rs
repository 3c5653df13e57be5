//! Deck lists as players save them. The format is told from the content, never the file's name.

pub(super) mod commanders;
mod commented;
mod foreign;
mod problem;
mod reading;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod variants;
mod vocabulary;
mod xml;
mod yugioh;

use std::fmt;

use super::knowledge::game_of_names;
use crate::game::{CardGame, Game};
pub(crate) use problem::{Damage, Doubt, ListError, ListProblem, Remark};
pub(crate) use reading::Reading;
pub(crate) use vocabulary::is_kind_of_card;

/// The most copies on one line. More is an id or a year that was taken for a count.
pub(crate) const MAX_COPIES: u64 = 1_000_000;

/// Where a card is when the game starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Zone {
    #[default]
    Library,
    Sideboard,
    Commander,
    Companion,
    Maybeboard,
    ExtraDeck,
    Leader,
    Elsewhere,
}

impl fmt::Display for Zone {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl Zone {
    /// The zone's name as the `zone` column spells it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Library => "library",
            Self::Sideboard => "sideboard",
            Self::Commander => "commander",
            Self::Companion => "companion",
            Self::Maybeboard => "maybeboard",
            Self::ExtraDeck => "extra deck",
            Self::Leader => "leader",
            Self::Elsewhere => "not in deck",
        }
    }
}

/// What a blank line means in a list with nothing else to go by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum SideboardGuess {
    #[default]
    Auto,
    LastBlock,
    None,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct CardLine {
    pub(super) name: String,
    pub(super) count: u64,
    pub(super) zone: Zone,
    pub(super) tags: Vec<String>,
    /// The pitch that a mark such as `(1)` or `(R)` would mean in Flesh and Blood.
    pitch_hint: Option<&'static str>,
    /// The code of a Pokémon card's printing.
    pub(super) printing: Option<String>,
    /// The cost that the line states, as Hearthstone's do.
    pub(super) cost: Option<u8>,
}

#[derive(Debug, Default)]
pub(crate) struct DeckList {
    pub(super) cards: Vec<CardLine>,
    pub(crate) remarks: Vec<Remark>,
    /// The game, if the list names it or is in a format that only one game uses.
    pub(crate) game: Option<&'static Game>,
    /// The name of the card that a Cockatrice deck shows as its picture, which may be empty.
    banner: Option<String>,
    totalled: Totalled,
}

/// The sums of the first `lines` card lines, which stated totals have covered.
#[derive(Debug, Default)]
struct Totalled {
    lines: usize,
    library: u64,
    commanders: u64,
    all: u64,
}

impl CardLine {
    fn new(name: &str, count: u64, zone: Zone) -> Self {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { name, count, zone, tags: vec![], pitch_hint: None, printing: None, cost: None }
    }
}

impl DeckList {
    pub(crate) fn library_size(&self) -> u64 {
        self.size_of(Zone::Library)
    }

    fn is_mostly_singles(&self) -> bool {
        self.cards.iter().filter(|card| card.zone == Zone::Library && card.count == 1).count() >= 40
    }

    /// Whether this looks like a Commander deck whose commander is not marked.
    pub(crate) fn may_hide_commander(&self) -> bool {
        matches!(self.library_size(), 100 | 101)
            && self.is_mostly_singles()
            && self.size_of(Zone::Commander) == 0
    }

    /// Where the commanders are, if anywhere. Clients without such a zone use the sideboard.
    pub(crate) fn commander_zone(&self) -> Option<Zone> {
        if self.size_of(Zone::Commander) > 0 {
            return Some(Zone::Commander);
        }
        let is_small = matches!(self.size_of(Zone::Sideboard), 1 | 2);
        (is_small && self.has_room_for_commanders()).then_some(Zone::Sideboard)
    }

    fn has_room_for_commanders(&self) -> bool {
        matches!(self.library_size(), 98 | 99) && self.is_mostly_singles()
    }

    /// Whether this is a Magic list in a language whose names the table lacks.
    pub(crate) fn is_in_other_language(&self) -> bool {
        self.remarks.iter().any(|remark| matches!(remark.doubt, Doubt::OtherLanguage(_)))
    }

    /// Nearly every Magic deck has a basic land, so the few names of those show the language.
    fn remark_on_language(&mut self, reading: &Reading<'_>) {
        let names = self.names();
        let may_be_magic =
            reading.game.or(self.game).is_none_or(|game| game.cards == Some(CardGame::Magic));
        if let Some(land) = names.iter().find(|name| vocabulary::is_translated_basic_land(name))
            && may_be_magic
            && matches!(game_of_names(reading.tables, &names), Ok(None))
        {
            self.remark(None, Doubt::OtherLanguage(land.to_string()));
        }
    }

    fn remark(&mut self, line: impl Into<Option<usize>>, doubt: Doubt) {
        self.remarks.push(Remark { line: line.into(), doubt });
    }

    fn skip(&mut self, line: usize, text: &str) {
        self.remark(line, Doubt::Skipped(text.trim().into()));
    }

    /// The card names on the library's lines.
    pub(crate) fn names(&self) -> Vec<&str> {
        self.cards
            .iter()
            .filter(|card| card.zone == Zone::Library)
            .map(|card| &*card.name)
            .collect()
    }

    fn of_game(game: &'static Game) -> Self {
        Self { game: Some(game), ..Self::default() }
    }

    pub(crate) fn size_of(&self, zone: Zone) -> u64 {
        self.cards.iter().filter(|card| card.zone == zone).map(|card| card.count).sum()
    }

    /// A stated total may count the library, the whole list, or the part that it closes. It may
    /// also count `missing` cards, on which there is a remark already.
    fn check_total(&mut self, stated: u64, missing: u64, line: usize) -> Result<(), ListError> {
        let (new, sums) = (&self.cards[self.totalled.lines..], &mut self.totalled);
        let last_zone = new.last().map(|card| card.zone);
        let sum = |wanted: &dyn Fn(Zone) -> bool| -> u64 {
            new.iter().filter(|card| wanted(card.zone)).map(|card| card.count).sum()
        };
        sums.lines = self.cards.len();
        sums.library += sum(&|zone| zone == Zone::Library);
        sums.commanders += sum(&|zone| zone == Zone::Commander);
        sums.all += sum(&|_| true);
        let part = sum(&|zone| Some(zone) == last_zone);
        if [
            sums.library,
            sums.library + sums.commanders,
            sums.all,
            sums.all.saturating_add(missing),
            part,
        ]
        .contains(&stated)
        {
            return Ok(());
        }
        Err(ListProblem::Total { stated, read: sums.library }.at(line))
    }
}

fn parse_copies(text: &str) -> Result<u64, ListProblem> {
    let digits = text.trim();
    let count =
        digits.parse().ok().filter(|&count| count <= MAX_COPIES && !digits.starts_with('+'));
    count.ok_or_else(|| ListProblem::Count(digits.into()))
}

/// Reads decoded text. Each format's reader passes on what is not its own.
pub(crate) fn read_list(text: &str, reading: &Reading<'_>) -> Result<DeckList, ListError> {
    let readers = [
        xml::read,
        foreign::refuse_json,
        yugioh::read_link,
        yugioh::read_file,
        commented::read,
        sheet::read,
    ];
    let mut list =
        readers.iter().find_map(|read| read(text)).unwrap_or_else(|| text::read(text, reading))?;
    variants::settle(&mut list, reading);
    if list.library_size() == 0 {
        return Err(ListProblem::NoCards.into());
    }
    commanders::settle(&mut list, reading);
    list.remark_on_language(reading);
    Ok(list)
}
