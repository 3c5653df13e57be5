//! Lists as they were read: the cards and tags in play, then the cards that were left out.

mod differences;

use std::rc::Rc;
use std::sync::Arc;

use super::chart::{Charted, NoChart};
use super::charting;
use super::columns;
use super::report::{
    Block, Cell, Column, ColumnRole, Records, Report, Restatement, Sources, Table,
};
use super::restate::Words;
use crate::answer::chance::Chance;
use crate::answer::counting::rows::Size;
use crate::answer::overview::Overview;
use crate::deck::{CardId, Library, Named, Target, Zone};
use crate::english::{cards, listed};
use crate::game::USUAL;
use crate::inputs::Key;

/// Copies of a card outside a library.
struct LeftOut<'a> {
    library: &'a Library,
    name: Cell<'a>,
    label: &'a Arc<str>,
    copies: u64,
    zone: Zone,
}

impl Report for Overview<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.rows);
        words.restate(match self.has_hand() {
            true => {
                format!(
                    "The list as read, with the chance of drawing {} and tag{}",
                    words.goal(),
                    words.games()
                )
            }
            false => "The list as read".into(),
        })
    }

    fn records(&self) -> Records<'_> {
        let (rows, left_out) = (&self.rows, left_out(self));
        let (mut columns, mut value) = (vec![], 0);
        for input in rows.scenario().inputs.iter() {
            if input.key == Key::Copies {
                value = columns.len();
            } else if input.key == Key::Want && !self.has_hand() {
                continue;
            }
            let key = input.key;
            let inside = columns::of_input(rows, input);
            columns.push(stacked(self, inside, &left_out, move |out| match key {
                Key::List => Cell::text(&*out.library.name),
                Key::Deck => match rows.shared(Size::Deck) {
                    Some(size) => columns::of_halves(size),
                    None => Cell::Count(out.library.size),
                },
                Key::Card => out.name.clone(),
                Key::Copies => Cell::Count(out.copies),
                _ => Cell::Blank,
            }));
        }
        let blank = |_: &LeftOut<'_>| Cell::Blank;
        if self.has_hand() {
            columns.push(stacked(self, columns::seen(rows), &left_out, blank));
            value = columns.len();
            columns.push(stacked(self, chance_column(self, "probability"), &left_out, blank));
        }
        let kind = Column::new("kind", ColumnRole::Detail, |row| Cell::text(kind(self, row)));
        let zone = Column::new("zone", ColumnRole::Detail, |_| Cell::text(Zone::Library.name()));
        columns.extend([
            stacked(self, kind, &left_out, |_| Cell::text("left out")),
            stacked(self, zone, &left_out, |out| Cell::text(out.zone.name())),
            stacked(self, tags_column(self), &left_out, blank),
        ]);
        let name = Column::new("name", ColumnRole::Last, |row| {
            hit(self, row).map_or(Cell::Blank, |hit| Cell::text(&*hit.label))
        });
        columns.push(stacked(self, name, &left_out, |out| Cell::text(&**out.label)));
        let odds = further_odds(self).into_iter();
        columns.extend(odds.map(|column| stacked(self, column, &left_out, blank)));
        Records { value, table: Table::new(rows.rows.len() + left_out.len(), columns) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        if self.rows.scenario().deck.pool.libraries().len() > 1 && !self.is_long {
            return differences::blocks(self);
        }
        let left_out = left_out(self);
        let mut blocks = vec![
            Block::Table(in_play(self, "card")),
            Block::Table(in_play(self, "tag")),
            Block::Table(left_out_table(self, &left_out)),
        ];
        if !self.prized.is_empty() {
            blocks.push(Block::Text("A card is prized if at least one copy is.".into()));
        }
        blocks.extend(closing(self));
        blocks
    }

    fn chart(&self) -> Charted {
        if !self.has_hand() {
            return Err(NoChart::NoFigures);
        }
        charting::of_sweep(&self.rows, &[Key::Card], ("chance", true), |row| {
            Some(row.figures.as_ref()?.value.clone())
        })
    }
}

/// The odds beside the chance of drawing a card. The game and the flags decide which there are.
fn further_odds<'a>(overview: &'a Overview<'a>) -> Vec<Column<'a>> {
    let (scenario, rows) = (overview.rows.scenario(), &overview.rows.rows);
    let has_redraw = scenario.game.is_some_and(|game| game.has_forced_redraw);
    let mut columns = vec![];
    if !overview.prized.is_empty() {
        let prized = |row: usize| Cell::figure(overview.prized.get(row));
        columns.push(Column::new("prized", ColumnRole::Last, prized));
    }
    if has_redraw || scenario.policy.is_some() {
        columns.push(Column::new("as_dealt", ColumnRole::Last, |row| {
            Cell::figure(rows[row].figures.as_ref().and_then(Chance::without_mulligans))
        }));
    }
    if has_redraw {
        let redraw = |row: usize| Cell::figure(overview.redraws.get(row));
        columns.push(Column::new("mulligan", ColumnRole::Last, redraw));
    }
    columns
}

/// What is said of each list as a whole. It comes last, as a long list pushes all else off the screen.
fn closing<'a>(overview: &'a Overview<'a>) -> Vec<Block<'a>> {
    let (scenario, rows) = (overview.rows.scenario(), &overview.rows.rows);
    let pool = &scenario.deck.pool;
    let mut blocks: Vec<_> =
        pool.libraries().map(|library| Block::Text(summary(overview, library))).collect();
    let redraws = pool.lists().filter_map(|list| {
        let first = rows.iter().position(|row| scenario.list_at(&row.point) == list)?;
        Some(vec![
            Cell::text(&*pool.library(list).name),
            Cell::figure(overview.redraws.get(first)?),
        ])
    });
    let headings = [("list", ColumnRole::Label), ("mulligan: no Basic", ColumnRole::Detail)];
    blocks.push(Block::Table(Table::of_rows(&headings, redraws.collect())));
    if !overview.has_hand() {
        let advice = "For the odds of each card, add --hand 7 or a preset such as --game magic.";
        blocks.push(Block::Text(advice.into()));
    }
    blocks
}

fn summary(overview: &Overview<'_>, library: &Library) -> String {
    let mut zones: Vec<(Zone, u64)> = vec![];
    for &(_, copies, zone) in &library.left_out {
        match zones.iter_mut().find(|(known, _)| *known == zone) {
            Some((_, total)) => *total += copies,
            None => zones.push((zone, copies)),
        }
    }
    let left_out = match zones[..] {
        [] => "nothing".into(),
        _ => {
            listed(zones.iter().map(|(zone, copies)| format!("{} ({zone})", cards(copies))), "and")
        }
    };
    let game = overview
        .rows
        .scenario()
        .game
        .map(|game| format!(", for {}", game.title))
        .unwrap_or_default();
    format!(
        "{} has a {} of {}{game}. Left out: {left_out}.",
        library.name,
        overview.rows.scenario().game.unwrap_or(&USUAL).library(),
        cards(library.size)
    )
}

fn left_out<'a>(overview: &Overview<'a>) -> Rc<[LeftOut<'a>]> {
    let pool = &overview.rows.scenario().deck.pool;
    let each = pool.libraries().flat_map(|library| {
        library.left_out.iter().map(move |&(card, copies, zone)| LeftOut {
            library,
            name: Cell::Name {
                spelling: pool.spelling(Target::Card(card)).clone(),
                label: pool.label(card).clone(),
            },
            label: pool.label(card),
            copies,
            zone,
        })
    });
    each.collect()
}

/// A column for the answer's rows, continued for the cards that were left out.
fn stacked<'a>(
    overview: &Overview<'a>,
    Column { heading, role, cell, .. }: Column<'a>,
    left_out: &Rc<[LeftOut<'a>]>,
    outside: impl Fn(&LeftOut<'a>) -> Cell<'a> + 'a,
) -> Column<'a> {
    let (inside, left_out) = (overview.rows.rows.len(), left_out.clone());
    Column::new(heading, role, move |row| match row.checked_sub(inside) {
        Some(out) => outside(&left_out[out]),
        None => cell(row),
    })
}

fn hit<'a>(overview: &Overview<'a>, row: usize) -> Option<&'a Named> {
    let goal = overview.rows.scenario().goal_at(&overview.rows.rows[row].point);
    goal.counted_cards()
}

fn card(overview: &Overview<'_>, row: usize) -> Option<CardId> {
    overview.rows.scenario().deck.pool.as_card(hit(overview, row)?.target)
}

fn kind(overview: &Overview<'_>, row: usize) -> &'static str {
    if hit(overview, row).is_some() && card(overview, row).is_none() { "tag" } else { "card" }
}

fn chance_column<'a>(overview: &'a Overview<'a>, heading: &str) -> Column<'a> {
    Column::new(heading, ColumnRole::Chance, |row| {
        Cell::figure(overview.rows.rows[row].figures.as_ref().map(|chance| &chance.value))
    })
}

fn tags_column<'a>(overview: &'a Overview<'a>) -> Column<'a> {
    let scenario = overview.rows.scenario();
    let tags_of = scenario.deck.pool.tags_by_card();
    Column::new("tags", ColumnRole::Detail, move |row| {
        let Some(card) = card(overview, row) else { return Cell::Blank };
        let list = scenario.list_at(&overview.rows.rows[row].point);
        tags_of.get(&(list, card)).map_or(Cell::Blank, |tags| Cell::text(tags.join("; ")))
    })
}

/// The rows of one kind.
fn in_play<'a>(overview: &'a Overview<'a>, wanted: &'static str) -> Table<'a> {
    let rows = &overview.rows;
    let is_own = |key| matches!(key, Key::Deck | Key::Card | Key::Copies);
    let mut columns = columns::for_people_among(rows, |input| !is_own(input.key));
    columns.extend([
        Column::new("copies", ColumnRole::Label, |row| {
            columns::of_halves(rows.rows[row].size(Size::Copies))
        }),
        Column::new(wanted, ColumnRole::Label, |row| {
            hit(overview, row).map_or(Cell::Blank, |hit| Cell::text(&*hit.label))
        }),
        chance_column(overview, "chance"),
        Column::new(columns::no_mulligan(rows.scenario()), ColumnRole::Detail, |row| {
            Cell::figure(rows.rows[row].figures.as_ref().and_then(Chance::without_mulligans))
        }),
        Column::new("prized", ColumnRole::Detail, |row| Cell::figure(overview.prized.get(row))),
        tags_column(overview),
    ]);
    let chosen = (0..rows.rows.len()).filter(|&row| kind(overview, row) == wanted);
    let chosen: Sources = chosen.map(Some).collect();
    let columns = columns.into_iter().map(|column| column.through(&chosen));
    Table::new(chosen.len(), columns.collect()).without_blank_columns()
}

fn left_out_table<'a>(overview: &Overview<'a>, left_out: &[LeftOut<'a>]) -> Table<'a> {
    let has_lists = overview.rows.scenario().deck.pool.libraries().len() > 1;
    let rows = left_out.iter().map(|out| {
        vec![
            if has_lists { Cell::text(&*out.library.name) } else { Cell::Blank },
            Cell::Count(out.copies),
            out.name.clone(),
            Cell::text(out.zone.name()),
        ]
    });
    let headings =
        ["list", "copies", "left out", "why"].map(|heading| (heading, ColumnRole::Label));
    Table::of_rows(&headings, rows.collect()).without_blank_columns()
}
