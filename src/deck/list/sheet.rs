//! CSV and TSV, from a site or a player's own spreadsheet.

use super::vocabulary::{
    bare_section, category_zone, is_card_type, is_library_part, is_total, set_aside,
};
use super::{CardLine, DeckList, Doubt, ListError, ListProblem, Zone, parse_copies};
use crate::counts::is_digits;
use crate::deck::entries::without_cell_marks;
use crate::deck::namesakes::{is_card_number, pitch_of_mark};
use crate::fold::fold;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How far down a header is looked for.
const TITLE_ROWS: usize = 30;

struct Row {
    line: usize,
    cells: Vec<String>,
}

#[derive(Default)]
struct Columns {
    width: usize,
    name: usize,
    count: Option<usize>,
    board: Option<usize>,
    /// A column that names a board, as `board` does, but may hold the deck's name instead.
    place: Option<usize>,
    /// The column that counts further copies, which are in the sideboard.
    side_copies: Option<usize>,
    /// Yes or no columns, and where a yes puts the card.
    flags: Vec<(usize, Zone)>,
    tags: Vec<usize>,
    /// The pitch and number columns tell apart cards that share a name.
    pitch: Option<usize>,
    number: Option<usize>,
}

pub(super) fn read(text: &str) -> Option<Result<DeckList, ListError>> {
    let separators =
        || SEPARATORS.into_iter().filter(|separator| text.as_bytes().contains(separator));
    let headed = separators().find_map(|separator| {
        let mut top = rows(text, separator).take(TITLE_ROWS).enumerate();
        let (at, columns) =
            top.find_map(|(at, row)| Some((at, Columns::of_header(&row.cells)?)))?;
        Some(columns.read(rows(text, separator).skip(at + 1)))
    });
    headed.or_else(|| {
        separators().find_map(|separator| {
            Some(Columns::of_pairs(rows(text, separator))?.read(rows(text, separator)))
        })
    })
}

/// The rows that hold anything.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    let reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = reader.into_records().flatten().map(|record| {
        // A record's position is before the blank lines that were skipped to reach it.
        let (line, byte) =
            record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let blank = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells = record.iter().map(without_cell_marks);
        Row { line: line + blank, cells: cells.collect() }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

impl Columns {
    fn of_header(cells: &[String]) -> Option<Self> {
        let keys: Vec<String> = cells.iter().map(|cell| fold(cell)).collect();
        let column =
            |names: &str| names.split(' ').find_map(|name| keys.iter().position(|key| key == name));
        let flags = [
            ("sideboard side sideboarded issideboard", Zone::Sideboard),
            ("maybeboard ismaybeboard", Zone::Maybeboard),
            ("commander iscommander", Zone::Commander),
        ];
        let flags = flags.into_iter().filter_map(|(names, zone)| Some((column(names)?, zone)));
        let flags: Vec<_> = flags.collect();
        let count = column(
            "quantity qty count copies amount # anzahl quantite cantidad main maindeck mainboard",
        );
        let side_copies = column("sideboard side").filter(|_| count.is_some());
        let columns = Self {
            width: cells.len(),
            name: column("name cardname card cards nom nombre karte carte carta")?,
            count,
            board: column("board section zone"),
            place: column("deck location pile"),
            flags,
            pitch: column("pitch pitchvalue"),
            number: column("cardnumber number cardid id code"),
            side_copies,
            tags: ["category categories", "tags tag", "secondarycategories"]
                .into_iter()
                .filter_map(column)
                .collect(),
        };
        let is_header =
            columns.count.is_some() || columns.board.is_some() || !columns.tags.is_empty();
        is_header.then_some(columns)
    }

    /// A sheet without a header: a count and a name on every row, in either order.
    fn of_pairs(rows: impl Iterator<Item = Row>) -> Option<Self> {
        let mut count = None;
        for Row { cells, .. } in rows {
            let [first, second] = &cells[..] else { return None };
            let here = usize::from(!is_digits(first));
            let name = if here == 0 { second } else { first };
            let plain = !name.starts_with(|c: char| c.is_ascii_digit())
                && !name.contains(['(', '[', '#', '*']);
            if !is_digits(&cells[here]) || !plain || *count.get_or_insert(here) != here {
                return None;
            }
        }
        Some(Self { width: 2, name: 1 - count?, count, ..Self::default() })
    }

    fn read(&self, rows: impl Iterator<Item = Row>) -> Result<DeckList, ListError> {
        let mut list = DeckList::default();
        let (mut section, mut heading, mut is_set_aside) = (Zone::Library, None, false);
        if self.count.is_none() {
            list.remark(None, Doubt::NoQuantityColumn);
        }
        for Row { line, cells } in rows {
            let filled: Vec<&String> = cells.iter().filter(|cell| !cell.is_empty()).collect();
            let cell = |column: usize| cells.get(column).map_or("", String::as_str);
            let count = self.count.map_or("1", cell);
            if let [only] = filled[..]
                && let Some(zone) = bare_section(only)
            {
                (section, heading, is_set_aside) = (zone, None, false);
            } else if let [only] = filled[..]
                && is_card_type(only)
            {
                heading = Some(only.clone());
                section = if is_set_aside { Zone::Library } else { section };
            } else if let [only] = filled[..]
                && let Some((zone, _)) = set_aside(only).filter(|_| self.count.is_some())
            {
                (section, heading, is_set_aside) = (zone, None, true);
                list.remark(line, Doubt::SetAside(only.clone()));
            } else if is_total(filled[0]) || is_total(cell(self.name)) {
                if let Ok(stated) = copies(count) {
                    list.check_total(stated, 0, line)?;
                }
            } else if Self::of_header(&cells).is_some() {
                continue;
            } else if let [only] = filled[..]
                && cell(self.name).is_empty()
                && !is_digits(only)
            {
                list.skip(line, only);
            } else {
                let mut card = self.card(&cells, section).map_err(|problem| problem.at(line))?;
                card.tags.extend(heading.clone());
                let aside = self
                    .side_copies
                    .and_then(|column| copies(cell(column)).ok())
                    .filter(|&aside| aside > 0);
                if aside == Some(1) && card.count > 0 {
                    list.remark(line, Doubt::OneUnderSideboard);
                }
                list.cards.extend(aside.map(|count| CardLine {
                    count,
                    zone: Zone::Sideboard,
                    ..card.clone()
                }));
                list.cards.extend((card.count > 0).then_some(card));
            }
        }
        Ok(list)
    }

    fn card(&self, cells: &[String], section: Zone) -> Result<CardLine, ListProblem> {
        let cell = |column: usize| cells.get(column).map_or("", String::as_str);
        let is_only_aside = self.side_copies.is_some_and(|column| is_digits(cell(column)));
        let count = self.count.map_or("1", cell);
        let (name, count) =
            (cell(self.name), if count.is_empty() && is_only_aside { "0" } else { count });
        if cells.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            return Err(ListProblem::LongRow);
        }
        if name.contains('\n') {
            return Err(ListProblem::OpenQuote);
        }
        if name.is_empty() || count.is_empty() {
            return Err(ListProblem::HalfRow);
        }
        let tags = self.tags.iter().flat_map(|&column| cell(column).split([',', ';', '|']));
        let tags: Vec<&str> = tags.map(str::trim).filter(|tag| !tag.is_empty()).collect();
        let board =
            self.board.map(cell).filter(|board| !board.is_empty() && !is_library_part(board));
        let is_yes = |column: usize| match &*fold(cell(column)) {
            "1" => self.side_copies != Some(column),
            word => ["yes", "y", "true", "x"].contains(&word),
        };
        let flagged = self.flags.iter().find(|&&(column, _)| is_yes(column)).map(|&(_, zone)| zone);
        let placed = self.place.and_then(|column| bare_section(cell(column)));
        let zone = (board.map(|board| bare_section(board).unwrap_or(Zone::Elsewhere)))
            .or(placed)
            .filter(|&zone| zone != Zone::Library)
            .or(flagged)
            .or_else(|| category_zone(tags.first()?));
        let pitch = self.pitch.map(cell).and_then(pitch_of_mark);
        let mark = pitch.or(self.number.map(cell).filter(|number| is_card_number(number)));
        let name = mark
            .filter(|mark| !name.contains(mark))
            .map_or(name.into(), |mark| format!("{name} ({mark})"));
        let mut card = CardLine::new(&name, copies(count)?, zone.unwrap_or(section));
        card.tags =
            tags.into_iter().filter(|tag| category_zone(tag).is_none()).map(String::from).collect();
        Ok(card)
    }
}

/// Spreadsheets write 4 as `4.0`, `4,00` or `4E+00`, and players as `4x`. `4.000` may be four thousand.
fn copies(cell: &str) -> Result<u64, ListProblem> {
    if let Some(digits) = without_exponent(cell) {
        return parse_copies(&digits).map_err(|_| ListProblem::Count(cell.into()));
    }
    let whole = match cell.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => cell.trim_matches(['x', 'X']),
    };
    parse_copies(whole).map_err(|_| ListProblem::Count(cell.into()))
}

/// The digits of `1.20E+01`, if that is whole.
fn without_exponent(cell: &str) -> Option<String> {
    let (mantissa, exponent) = cell.split_once(['E', 'e'])?;
    let places = usize::from(exponent.parse::<u8>().ok()?);
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    (is_digits(whole) && fraction.len() <= places).then(|| format!("{whole}{fraction:0<places$}"))
}
