//! `deck`: a list as it was read, with the odds of each card and tag.

use crate::deck::{Pool, Target, Zone};
use crate::english::cards;
use crate::question::calculator::{Calculator, Rows};
use crate::question::sweep::Sweep;
use crate::question::words::Words;
use crate::question::{Error, Key};
use crate::report::{Block, Cell, Column, Report, Table};

// The values of the `kind` column.
const CARD: &str = "card";
const TAG: &str = "tag";
const LEFT_OUT: &str = "left out";

pub(super) fn report(calculator: &mut Calculator<'_>) -> Result<Report, Error> {
    let question = calculator.question;
    let has_hand = question.input(Key::Hand).is_some();
    let sweep = Sweep::new(&question.inputs, None);
    let Rows { mut table, possible, first } = rows(calculator, &sweep, has_hand)?;
    let sample = calculator.situation(&first)?;
    let words = Words::new(&sample, &table);
    let restated = words.restate(match has_hand {
        true => format!("The list as read, with the chance of drawing {} and tag", words.need()),
        false => "The list as read".into(),
    });
    let varying = varying_inputs(&table);
    let left_out = add_left_out(&mut table, &question.pool);

    let mut blocks = vec![];
    if calculator.detail.for_people {
        let shown = |names: &[&str]| {
            [varying.clone(), names.iter().map(|name| at(&table, name)).collect()].concat()
        };
        blocks.push(excerpt(&table, CARD, &shown(&["copies", "card", "probability", "tags"])));
        blocks.push(excerpt(&table, TAG, &shown(&["copies", "card", "probability"])));
        blocks.push(excerpt(&table, LEFT_OUT, &shown(&["copies", "card", "zone"])));
        let left_out = if left_out == 0 { "nothing".into() } else { cards(left_out) };
        blocks.push(Block::Text(format!("Left out of the library: {left_out}.")));
    }
    let answer = at(&table, if has_hand { "probability" } else { "copies" });
    let mut report = Report { blocks, ..Report::new(restated, table, answer) };
    if has_hand {
        report.working = calculator.working(&sweep, &possible, Calculator::explain)?;
    } else {
        let advice = "For the odds of each card, add --hand 7 or a preset such as --game magic.";
        report.blocks.push(Block::Text(advice.into()));
        for column in &mut report.table.columns {
            column.name.take_if(|name| matches!(name.as_str(), "want" | "seen" | "probability"));
        }
    }
    Ok(report)
}

/// For a column that [`rows`] always makes.
fn at(table: &Table, name: &str) -> usize {
    table.column(name).unwrap_or(0)
}

/// One for each card and tag in play.
fn rows<'a>(
    calculator: &mut Calculator<'a>,
    sweep: &Sweep<'a>,
    has_hand: bool,
) -> Result<Rows<'a>, Error> {
    let question = calculator.question;
    let tags_of = question.pool.tags_by_card();
    let (card_kind, tag_kind, library) =
        (Cell::text(CARD), Cell::text(TAG), Cell::text(Zone::Library));
    let columns = ["probability", "kind", "zone", "tags"].map(|name| Column::new(name, name));
    calculator.rows(sweep, columns.into(), |calculator, point, cells| {
        let situation = calculator.situation(point)?;
        let chance = has_hand.then(|| calculator.chance(&situation)).transpose()?;
        let (kind, tags) = match question.hits[point.value(Key::Card) as usize].target {
            Target::Card(card) => {
                (&card_kind, tags_of.get(&(point.value(Key::List) as usize, card)))
            }
            Target::Tag(_) => (&tag_kind, None),
        };
        let tags = tags.map_or(Cell::Blank, |tags| Cell::text(tags.join("; ")));
        cells.extend(situation.cells());
        cells.extend([
            chance.map_or(Cell::Blank, Cell::chance),
            kind.clone(),
            library.clone(),
            tags,
        ]);
        Ok(())
    })
}

/// The inputs that tell the rows of one card apart.
fn varying_inputs(table: &Table) -> Vec<usize> {
    let own = ["deck", "card", "copies"].map(|name| at(table, name));
    let inputs = 0..at(table, "probability");
    inputs
        .filter(|column| table.columns[*column].title.is_some() && !own.contains(column))
        .collect()
}

/// Adds a row for each card outside a library, and returns how many copies they come to.
fn add_left_out(table: &mut Table, pool: &Pool) -> u64 {
    let shared_size = table.constant(at(table, "deck")).cloned();
    let mut copies = 0;
    for library in &pool.libraries {
        for &(card, count, zone) in &library.left_out {
            let mut row = vec![Cell::Blank; table.columns.len()];
            for (name, cell) in [
                ("list", Cell::text(&library.name)),
                ("deck", shared_size.clone().unwrap_or(Cell::Count(library.size))),
                ("card", Cell::text(pool.named(Target::Card(card)).label)),
                ("copies", Cell::Count(count)),
                ("kind", Cell::text(LEFT_OUT)),
                ("zone", Cell::text(zone)),
            ] {
                row[at(table, name)] = cell;
            }
            table.cells.extend(row);
            copies += count;
        }
    }
    copies
}

/// The rows of one kind, in those of the columns that hold anything.
fn excerpt(table: &Table, kind: &str, columns: &[usize]) -> Block {
    let (kind_at, wanted) = (at(table, "kind"), Cell::text(kind));
    let rows = || table.rows().filter(|row| row[kind_at] == wanted);
    let is_used = |column: &usize| rows().any(|row| row[*column] != Cell::Blank);
    let columns: Vec<usize> = columns.iter().copied().filter(is_used).collect();
    let titled = |&column: &usize| match table.columns[column].name.as_deref().unwrap_or_default() {
        "card" => Column::for_people(kind),
        "zone" => Column::for_people("why"),
        "probability" => Column::for_people("chance").with_odds(),
        name => Column::for_people(name),
    };
    let mut excerpt = Table::new(columns.iter().map(titled).collect());
    excerpt.cells =
        rows().flat_map(|row| columns.iter().map(|&column| row[column].clone())).collect();
    Block::Table(excerpt)
}
