//! Ranked builds: of any question, or of a deck's lands.

use std::collections::BTreeSet;

use super::chance::{figure_columns, figures, own_column};
use super::chart::Charted;
use super::charting;
use super::report::{
    Block, Cell, Column, ColumnRole, Measure, Records, Report, Restatement, Table,
};
use super::restate::{Words, say_counts};
use super::{columns, mana, needs};
use crate::answer::best::{Order, Ranking};
use crate::answer::mana::swaps::ManaBases;
use crate::english::{cards, counted, for_shell, quoted, some_quoted};
use crate::inputs::Key;

const MOST_ALIKE: usize = 6;

impl Report for Ranking<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.chances.rows);
        let measure = Measure::of(self.chances.rows.scenario()).word();
        let mut question = words.restate(format!("Best {measure}s {}", words.subject()));
        question.facts.extend(search(self, &words));
        question
    }

    fn records(&self) -> Records<'_> {
        records(self, columns::for_programs(&self.chances.rows))
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        blocks(self, Measure::of(self.chances.rows.scenario()).word())
    }

    fn chart(&self) -> Charted {
        charting::of_table(&table(self, Measure::of(self.chances.rows.scenario()).word()))
    }
}

impl Report for ManaBases<'_> {
    fn question(&self) -> Restatement {
        let (words, scenario) = (Words::new(&self.0.chances.rows), self.0.chances.rows.scenario());
        let mut facts = mana::facts(&words, scenario, false);
        facts.extend(search(&self.0, &words));
        let headline =
            format!("Best lands for paying each spell {}, over all copies", words.on_its_turn());
        Restatement { headline, facts }
    }

    fn ends_with_question(&self) -> bool {
        true
    }

    /// A row has every spell, so it has no one turn unless `--turn` gives it.
    fn records(&self) -> Records<'_> {
        let rows = &self.0.chances.rows;
        let has_turn = !rows.scenario().turns_are_costs();
        let inputs =
            rows.scenario().inputs.iter().filter(|input| input.key != Key::Turn || has_turn);
        records(&self.0, inputs.map(|input| columns::of_input(rows, input)).collect())
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        blocks(&self.0, "spells on time")
    }

    fn chart(&self) -> Charted {
        charting::of_table(&table(&self.0, "spells on time"))
    }
}

/// The facts of what was tried, and what is shown of it.
fn search(ranking: &Ranking<'_>, words: &Words<'_>) -> Vec<(&'static str, String)> {
    let (rows, mut facts) = (&ranking.chances.rows, vec![]);
    let mut all = counted(rows.possible, "combination", "combinations");
    if let Some(most) = words.say(Key::Swaps) {
        let among = rows
            .scenario()
            .inputs
            .find(Key::Among)
            .map(|among| format!(", among {}", among.text(0)));
        facts.push((
            "Swaps",
            format!("up to {} out and as many in{}", cards(most), among.unwrap_or_default()),
        ));
        all = counted(rows.possible, "build", "builds") + " tried";
    }
    if rows.scenario().has_shortlist() {
        all += ", which are the best by lands alone";
    }
    if let Some(slots) = &ranking.slots {
        all += &format!(" whose swept groups add up to {}", say_counts(slots));
    }
    let shown = match ranking.meeting {
        _ if ranking.order == Order::Steps => {
            format!("the best single swap, then the best after it, of the {all}")
        }
        0 => format!("the nearest of the {all}, as none meets the targets"),
        meeting if meeting < rows.possible => {
            format!("the best {} of the {all}; {meeting} meet the targets", rows.rows.len())
        }
        _ => format!("the best {} of the {all}", rows.rows.len()),
    };
    facts.push(("Shown", shown));
    facts
}

/// `out` and `in`, where there are swaps.
fn swaps<'a>(ranking: &'a Ranking<'a>, unchanged: Option<&'static str>) -> Vec<Column<'a>> {
    let rows = &ranking.chances.rows;
    let columns = ["out", "in"].into_iter().enumerate().map(|(side, heading)| {
        Column::new(heading, ColumnRole::Label, move |row| {
            let cards = rows.rows[row].point.build.as_ref().and_then(|build| match ranking.order {
                Order::Top(_) => build.card_lists()[side].clone(),
                Order::Steps => build.last_step()[side].clone(),
            });
            cards.or(unchanged.map(String::from)).map_or(Cell::Blank, Cell::text)
        })
    });
    columns.filter(|_| rows.first.point.build.is_some()).collect()
}

fn step<'a>(ranking: &Ranking<'a>, role: ColumnRole) -> Option<Column<'a>> {
    (ranking.order == Order::Steps)
        .then(|| Column::new("step", role, |row| Cell::Count(row as u64 + 1)))
}

/// The flags that make all the steps.
fn all_steps(ranking: &Ranking<'_>) -> Option<String> {
    let last = ranking.chances.rows.rows.last().filter(|_| ranking.order == Order::Steps)?;
    let [out, put_in] =
        last.point.build.as_ref()?.card_lists().map(|cards| for_shell(&cards.unwrap_or_default()));
    Some(format!("All of them: --without {out} --with {put_in}"))
}

fn records<'a>(ranking: &'a Ranking<'a>, mut columns: Vec<Column<'a>>) -> Records<'a> {
    let chances = &ranking.chances;
    columns.extend(swaps(ranking, None));
    let value = columns.len();
    columns.push(own_column(chances, Measure::key));
    columns.extend(needs::chances(&chances.rows, figures));
    columns.extend(step(ranking, ColumnRole::Detail));
    // A build that misses a constraint is no answer, though it is the nearest.
    let is_unmet = ranking.meeting == 0 && ranking.order != Order::Steps;
    let rows = if is_unmet { 0 } else { chances.rows.rows.len() };
    Records { value, table: Table::new(rows, columns) }
}

fn table<'a>(ranking: &'a Ranking<'a>, heading: &str) -> Table<'a> {
    let (rows, scenario) = (&ranking.chances.rows, ranking.chances.rows.scenario());
    let has_swaps = rows.first.point.build.is_some();
    let mut columns = columns::for_people_among(rows, |input| !(has_swaps && input.is_change()));
    columns.extend(step(ranking, ColumnRole::Label));
    columns.extend(swaps(ranking, Some("nothing")));
    let own = columns.len();
    columns.extend(figure_columns(&ranking.chances, if has_swaps { "gain" } else { "vs first" }));
    columns[own].heading = heading.into();
    // With only constraints, the first is the row's own figure too.
    let others = needs::chances(rows, figures).into_iter().zip(&scenario.columns);
    columns.extend(
        others
            .filter(|(_, goal)| goal.name != scenario.goals[0].name || scenario.asks_means())
            .map(|(column, _)| column),
    );
    if ranking.meeting == 0 {
        columns.extend(needs::verdicts(rows, figures, true));
    }
    Table::new(rows.rows.len(), columns).without_blank_columns()
}

fn blocks<'a>(ranking: &'a Ranking<'a>, heading: &str) -> Vec<Block<'a>> {
    let mut blocks = vec![Block::Table(table(ranking, heading))];
    blocks.extend(
        alike(ranking).into_iter().reduce(|all, next| format!("{all} {next}")).map(Block::Text),
    );
    blocks.extend(all_steps(ranking).map(Block::Text));
    blocks
}

/// A sentence for each card that stands for others.
fn alike(ranking: &Ranking<'_>) -> Vec<String> {
    let (rows, mut known) = (&ranking.chances.rows, BTreeSet::new());
    let builds = rows.rows.iter().flat_map(|row| &row.point.build);
    let moves = builds.flat_map(|build| [("Taking out", &build.outs), ("Putting in", &build.ins)]);
    let classes = moves.flat_map(|(side, moves)| moves.iter().map(move |one| (side, &one.alike)));
    let sentences = classes
        .filter(|class| class.1.len() > 1 && ranking.order != Order::Steps && known.insert(*class))
        .map(|(side, cards)| {
            let labels = rows.scenario().deck.pool.labels(cards);
            format!(
                "{side} {} does as much as {}.",
                some_quoted(&labels[1..], MOST_ALIKE, "or"),
                quoted(&labels[0])
            )
        });
    sentences.collect()
}
