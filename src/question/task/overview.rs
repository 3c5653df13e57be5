//! `deck`: a list as it was read, with the odds of each card and tag.

use crate::deck::{Target, Zone};
use crate::english::cards;
use crate::question::calculator::{Calculator, Rows};
use crate::question::sweep::Sweep;
use crate::question::words::Words;
use crate::question::{Error, Key};
use crate::report::{Block, Cell, Column, Report, Table};

pub(super) fn report(calculator: &mut Calculator<'_>) -> Result<Report, Error> {
    let question = calculator.question;
    let has_hand = question.input(Key::Hand).is_some();
    let tags_of = question.pool.tags_by_card();
    let (card_kind, tag_kind, library) =
        (Cell::text("card"), Cell::text("tag"), Cell::text(Zone::Library));
    let columns =
        ["probability", "kind", "zone", "tags"].map(|name| Column::new(name, name)).into();
    let sweep = Sweep::new(&question.inputs, None);
    let Rows { mut table, possible, first } =
        calculator.rows(&sweep, columns, |calculator, point, cells| {
            let situation = calculator.situation(point)?;
            cells.extend(situation.cells());
            cells.push(if has_hand {
                Cell::chance(calculator.chance(&situation)?)
            } else {
                Cell::Blank
            });
            cells.extend(match question.hits[point.value(Key::Card) as usize].target {
                Target::Card(card) => {
                    let tags = tags_of.get(&(point.value(Key::List) as usize, card));
                    [
                        card_kind.clone(),
                        library.clone(),
                        tags.map_or(Cell::Blank, |tags| Cell::text(tags.join("; "))),
                    ]
                }
                Target::Tag(_) => [tag_kind.clone(), library.clone(), Cell::Blank],
            });
            Ok(())
        })?;
    let sample = calculator.situation(&first)?;
    let words = Words::new(&sample, &table);
    let restated = words.restate(match has_hand {
        true => format!("The list as read, with the chance of drawing {} and tag", words.need()),
        false => "The list as read".into(),
    });
    let at = |name| table.column(name).unwrap_or(0);
    let [list, deck, card, copies, chance, kind, zone, tags] =
        ["list", "deck", "card", "copies", "probability", "kind", "zone", "tags"].map(at);

    let mut blocks = vec![];
    if calculator.detail.for_people {
        let varying = (0..chance).filter(|&column| {
            table.columns[column].title.is_some() && ![deck, card, copies].contains(&column)
        });
        let shown: Vec<usize> =
            varying.chain([copies, card]).chain(has_hand.then_some(chance)).collect();
        blocks.push(excerpt(&table, &card_kind, &[&shown[..], &[tags]].concat(), "card"));
        blocks.push(excerpt(&table, &tag_kind, &shown, "tag"));
    }
    let mut left_out =
        Table::new(["list", "copies", "left out", "why"].map(Column::for_people).into());
    left_out.columns[0].title.take_if(|_| question.pool.libraries.len() == 1);
    let only_size = table.constant(deck).filter(|_| question.pool.libraries.len() == 1).cloned();
    for library in &question.pool.libraries {
        for &(out, count, why) in &library.left_out {
            let name = Cell::text(question.pool.named(Target::Card(out)).label);
            let cells = [
                (list, Cell::text(&library.name)),
                (copies, Cell::Count(count)),
                (card, name),
                (zone, Cell::text(why)),
            ];
            left_out.cells.extend(cells.iter().map(|(_, cell)| cell.clone()));
            let mut row = vec![Cell::Blank; table.columns.len()];
            row[deck] = only_size.clone().unwrap_or(Cell::Count(library.size));
            row[kind] = Cell::text("left out");
            cells.into_iter().for_each(|(column, cell)| row[column] = cell);
            table.cells.extend(row);
        }
    }
    let count: u64 = question
        .pool
        .libraries
        .iter()
        .flat_map(|library| &library.left_out)
        .map(|&(_, count, _)| count)
        .sum();
    blocks.extend([
        Block::Table(left_out),
        Block::Text(format!(
            "Left out of the library: {}.",
            if count == 0 { "nothing".into() } else { cards(count) }
        )),
    ]);
    if !has_hand {
        blocks.push(Block::Text(
            "For the odds of each card, add --hand 7 or a preset such as --game magic.".into(),
        ));
        for name in ["want", "seen", "probability"] {
            table.column(name).into_iter().for_each(|column| table.columns[column].name = None);
        }
    }
    let mut report =
        Report { blocks, ..Report::new(restated, table, if has_hand { chance } else { copies }) };
    if has_hand {
        report.working = calculator.working(&sweep, &possible, Calculator::explain)?;
    }
    Ok(report)
}

/// Some columns of the rows of one kind.
fn excerpt(table: &Table, kind: &Cell, columns: &[usize], card_title: &str) -> Block {
    let kind_at = table.column("kind").unwrap_or(0);
    let rows = || table.rows().filter(|row| row[kind_at] == *kind);
    let columns: Vec<usize> = columns
        .iter()
        .copied()
        .filter(|&column| rows().any(|row| row[column] != Cell::Blank))
        .collect();
    let titled = |&column: &usize| match table.columns[column].name.as_deref().unwrap_or_default() {
        "card" => Column::for_people(card_title),
        "probability" => Column::for_people("chance").with_odds(),
        name => Column::for_people(name),
    };
    let mut excerpt = Table::new(columns.iter().map(titled).collect());
    excerpt.cells =
        rows().flat_map(|row| columns.iter().map(|&column| row[column].clone())).collect();
    Block::Table(excerpt)
}
