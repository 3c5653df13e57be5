//! The decks of a mana report as records: the rows of `--summary`, and the further tables of JSON.

use super::verdict;
use crate::answer::mana::advice::Advice;
use crate::answer::mana::review::{Curve, Review};
use crate::answer::mana::{Mana, Summary};
use crate::english::counted;
use crate::exact::Fraction;
use crate::figure::Difference;
use crate::inputs::Key;
use crate::present::chart::Charted;
use crate::present::report::{
    Appendix, Block, Cell, Column, ColumnRole, Records, Report, Restatement, Table,
};
use crate::present::restate::Words;
use crate::present::{charting, columns};
use crate::scenario::{Input, Values};

/// A deck, and the report that it is of.
type Deck<'a> = (&'a Mana<'a>, &'a Review<'a>);

impl Report for Summary<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.0[0].rows);
        let headline = format!(
            "Spells on time: the mean chance of paying for a spell {}",
            words.on_its_turn()
        );
        let mut facts = match &self.0[..] {
            [only] => super::facts(&words, only.rows.scenario(), false),
            lists => {
                let each = format!(
                    "{}, each as its own report has it",
                    counted(lists.len(), "list", "lists")
                );
                vec![("Decks", each), ("Mulligans", super::mulligans(&words, false))]
            }
        };
        facts.push(("Advice", "out and in, where a change of lands gains half a point".into()));
        Restatement { headline, facts }
    }

    fn ends_with_question(&self) -> bool {
        true
    }

    fn records(&self) -> Records<'_> {
        let decks = decks(&self.0);
        let mut columns = inputs(&decks, |_| true);
        columns.extend(figures(&decks, "probability"));
        Records { value: columns.len() - 1, table: Table::new(decks.len(), columns) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        vec![Block::Table(self.for_people())]
    }

    fn chart(&self) -> Charted {
        charting::of_table(&self.for_people())
    }
}

impl Summary<'_> {
    fn for_people(&self) -> Table<'_> {
        let decks = decks(&self.0);
        let mut columns = inputs(&decks, |input| input.is_swept() || input.key == Key::List);
        let mut figures = figures(&decks, "on time");
        figures.rotate_right(1);
        columns.extend(figures);
        Table::new(decks.len(), columns).without_blank_columns()
    }
}

fn decks<'a>(reports: &'a [Mana<'a>]) -> Vec<Deck<'a>> {
    reports.iter().flat_map(|mana| mana.reviews.iter().map(move |review| (mana, review))).collect()
}

fn column<'a>(
    decks: &[Deck<'a>],
    heading: &str,
    role: ColumnRole,
    cell: impl Fn(Deck<'a>) -> Cell<'a>,
) -> Column<'a> {
    let cells: Vec<Cell<'a>> = decks.iter().copied().map(cell).collect();
    Column::new(heading, role, move |row| cells[row].clone())
}

/// The inputs that say which deck is meant. Those of a spell are left out, and `lands` comes later.
fn inputs<'a>(decks: &[Deck<'a>], is_wanted: impl Fn(&Input) -> bool) -> Vec<Column<'a>> {
    let (first, _) = decks[0];
    let is_of_deck = |input: &&Input| match input.key {
        Key::Card | Key::Copies | Key::Lands => false,
        Key::Turn => first.detail.is_summary && input.counts().is_some(),
        _ => true,
    };
    let all =
        first.rows.scenario().inputs.iter().filter(is_of_deck).filter(|input| is_wanted(input));
    let each = all.map(|Input { key, name, .. }| {
        column(decks, name, ColumnRole::Label, |(mana, review)| {
            match mana.rows.scenario().inputs.find(*key) {
                Some(Input { values: Values::Derived, .. }) => {
                    Cell::Count(if *key == Key::Deck { review.size } else { review.hand })
                }
                own => own
                    .map_or(Cell::Blank, |input| columns::value(input, input.value(&review.deck))),
            }
        })
    });
    each.collect()
}

/// The basic lands that were added stand where the advice would, as `--with` takes those too.
fn figures<'a>(decks: &[Deck<'a>], on_time: &str) -> Vec<Column<'a>> {
    let text = |cards: Option<String>| cards.map_or(Cell::Blank, Cell::text);
    let advised = |review: &Review<'_>, side: usize| verdict::advised_cards(review)[side].clone();
    vec![
        column(decks, "lands", ColumnRole::Detail, |(_, review)| Cell::Count(review.lands)),
        column(decks, "late", ColumnRole::Detail, |(_, review)| {
            Cell::Count(verdict::late_spells(review))
        }),
        column(decks, "out", ColumnRole::Detail, |(_, review)| text(advised(review, 0))),
        column(decks, "in", ColumnRole::Detail, |(_, review)| {
            text(advised(review, 1).or(review.added.clone()))
        }),
        column(decks, "gain", ColumnRole::Detail, |(_, review)| {
            gain(review).map_or(Cell::Blank, Cell::difference)
        }),
        column(decks, on_time, ColumnRole::GridCell, |(_, review)| {
            Cell::figure(review.on_time.as_ref())
        }),
    ]
}

fn gain(review: &Review<'_>) -> Option<Difference> {
    let Some(Advice::Change(_, after)) = &review.advice else { return None };
    Difference::between(after, review.on_time.as_ref()?)
}

pub(super) fn appendix<'a>(mana: &'a Mana<'a>) -> Appendix<'a> {
    let decks = decks(std::slice::from_ref(mana));
    let advice = of_parts(&decks, &["out", "in", "gain", "probability"], |review| {
        let Some(Advice::Change(_, after)) = &review.advice else { return vec![] };
        let [out, put_in] =
            verdict::advised_cards(review).map(|cards| Cell::text(cards.unwrap_or_default()));
        vec![vec![
            out,
            put_in,
            gain(review).map_or(Cell::Blank, Cell::difference),
            Cell::figure(after),
        ]]
    });
    let headings = [
        "lands",
        "late",
        "added",
        "probability",
        "few_lands",
        "tapped_lands",
        "colours",
        "regression",
    ];
    let summary = of_parts(&decks, &headings, |review| {
        let (misses, usual) = (review.misses.as_ref(), review.regression.as_ref());
        let usual = usual.and_then(|it| Fraction::parse(&format!("{:.1}", it.lands)));
        vec![vec![
            Cell::Count(review.lands),
            Cell::Count(verdict::late_spells(review)),
            review.added.as_deref().map_or(Cell::Blank, Cell::text),
            Cell::figure(review.on_time.as_ref()),
            Cell::figure(misses.map(|it| &it.few_lands)),
            Cell::figure(misses.map(|it| &it.tapped_lands)),
            Cell::figure(misses.map(|it| &it.colors)),
            usual.map_or(Cell::Blank, |lands| Cell::Amount(std::borrow::Cow::Owned(lands))),
        ]]
    });
    let turns = of_parts(&decks, &["measure", "turn", "probability"], |review| {
        let commanders = review.commanders.iter().map(|(name, curve)| (&**name, curve));
        let curves = commanders
            .chain([(super::review::ON_TIME, &review.mana), (super::review::AHEAD, &review.ahead)]);
        let rows = |(name, curve): (&'a str, &'a Curve)| {
            curve.iter().map(move |on| {
                vec![Cell::text(name), Cell::Count(on.turn), Cell::figure(&on.chance)]
            })
        };
        curves.flat_map(rows).collect()
    });
    let sources = of_parts(
        &decks,
        &["colour", "lands", "mana_cards", "needed", "short", "spell"],
        |review| {
            let each = review.sources.iter().map(|it| {
                let counts =
                    [it.lands, it.helpers, it.needed, it.lacking().ceil() as u64].map(Cell::Count);
                [
                    &[Cell::text(verdict::color_name(it.colors))],
                    &counts[..],
                    &[Cell::text(&*it.spell)],
                ]
                .concat()
            });
            each.collect()
        },
    );
    let verdict = super::review::verdicts(&mana.reviews, &[]).join("\n");
    let tables = [("advice", advice), ("summary", summary), ("turns", turns), ("sources", sources)];
    Appendix { verdict, tables: tables.into() }
}

/// A table with some rows for each deck, which start with the inputs that tell the decks apart.
fn of_parts<'a>(
    decks: &[Deck<'a>],
    headings: &[&str],
    rows_of: impl Fn(&'a Review<'a>) -> Vec<Vec<Cell<'a>>>,
) -> Table<'a> {
    let each =
        decks.iter().flat_map(|&deck| rows_of(deck.1).into_iter().map(move |row| (deck, row)));
    let (of_rows, rows): (Vec<Deck<'a>>, Vec<_>) = each.unzip();
    let headings: Vec<_> = headings.iter().map(|&heading| (heading, ColumnRole::Detail)).collect();
    let mut table = Table::of_rows(&headings, rows);
    if !of_rows.is_empty() {
        table.columns.splice(..0, inputs(&of_rows, Input::is_swept));
    }
    table
}
