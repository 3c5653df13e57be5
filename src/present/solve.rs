//! The value that reaches a target, beside its near miss.

use super::chart::Charted;
use super::charting;
use super::columns;
use super::messages::note;
use super::report::{
    Block, Cell, Column, ColumnRole, Measure, Records, Report, Restatement, Table,
};
use super::restate::Words;
use super::{needs, plays};
use crate::answer::solve::{NearMiss, Solution, Solutions};
use crate::exact::Fraction;
use crate::figure::Figure;

const CUT_OFF: &str = "outside the range";

impl Report for Solutions<'_> {
    fn question(&self) -> Restatement {
        let words = Words::new(&self.rows);
        let (scenario, measure) = (self.rows.scenario(), Measure::of(self.rows.scenario()));
        let targets: Vec<_> = scenario.goals.iter().map(|goal| scenario.target_of(goal)).collect();
        let target = match targets[0].filter(|_| targets.iter().all(|own| *own == targets[0])) {
            Some(target) => note::figure_as_typed(target, scenario.asks_means()),
            None => "its target".into(),
        };
        words.restate(format!(
            "{} X ({}) for a {} of {target} or more {}",
            if self.largest { "Largest" } else { "Smallest" },
            self.unknown.name,
            measure.word(),
            words.subject()
        ))
    }

    fn records(&self) -> Records<'_> {
        let measure = Measure::of(self.rows.scenario());
        let mut columns = columns::for_programs(&self.rows);
        let value = put_in_unknown(self, &mut columns, &self.unknown.name);
        columns.extend([
            columns::of(&self.rows, measure.key(), measure.role(), move |solution| {
                measure.cell(reached(solution))
            }),
            near_miss(self, "near_miss", |miss| Cell::Count(miss.value)),
            near_miss(self, &format!("near_miss_{}", measure.key()), move |miss| {
                measure.cell(&miss.chance)
            }),
        ]);
        columns.extend(needs::chances(&self.rows, figures));
        Records { value, table: Table::new(self.rows.rows.len(), columns) }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        if self.rows.scenario().inputs.is_one_row() {
            let mut blocks = vec![Block::Table(one_answer(self))];
            blocks.extend(
                self.rows.scenario().asks_means().then(|| needs::block(&self.rows, figures)),
            );
            blocks.extend(plays::blocks(&self.rows.first, &self.plays));
            return blocks;
        }
        let measure = Measure::of(self.rows.scenario());
        let mut columns = columns::for_people(&self.rows);
        put_in_unknown(self, &mut columns, &format!("X ({})", self.unknown.name));
        columns.extend([
            columns::of(&self.rows, measure.word(), ColumnRole::Detail, move |solution| {
                measure.cell(reached(solution))
            }),
            columns::of(
                &self.rows,
                columns::no_mulligan(self.rows.scenario()),
                ColumnRole::Detail,
                move |solution| {
                    measure
                        .cell(solution.chance.without_mulligans().filter(|_| solution.is_reached))
                },
            ),
            near_miss(self, "near miss", |miss| Cell::Count(miss.value)),
            near_miss(self, &format!("its {}", measure.word()), move |miss| {
                measure.cell(&miss.chance)
            }),
            near_miss(
                self,
                "",
                |miss| if miss.is_cut_off { Cell::text(CUT_OFF) } else { Cell::Blank },
            ),
        ]);
        columns.extend(needs::chances(&self.rows, figures));
        vec![Block::Table(Table::new(self.rows.rows.len(), columns).without_blank_columns())]
    }

    fn chart(&self) -> Charted {
        let scenario = self.rows.scenario();
        if scenario.inputs.is_one_row() {
            return charting::of_table(&one_answer(self));
        }
        charting::of_sweep(&self.rows, &[], (&self.unknown.name, false), |row| {
            row.figures
                .is_reached
                .then(|| Figure::Exact(Fraction::whole(self.unknown.value(&row.point))))
        })
    }
}

/// The unknown is blank where the target is out of reach. Returns the position of its column.
fn put_in_unknown<'a>(
    answer: &'a Solutions<'a>,
    columns: &mut [Column<'a>],
    heading: &str,
) -> usize {
    let at = columns.iter().position(|column| column.heading == answer.unknown.name).unwrap_or(0);
    let rows = answer.rows.rows.iter().enumerate();
    let reached = rows.map(|(at, row)| row.figures.is_reached.then_some(at)).collect();
    let found = columns::of_input(&answer.rows, answer.unknown).through(&reached);
    columns[at] = Column { heading: heading.into(), ..found };
    at
}

fn near_miss<'a>(
    answer: &'a Solutions<'a>,
    heading: &str,
    cell: impl Fn(&'a NearMiss) -> Cell<'a> + 'a,
) -> Column<'a> {
    columns::of(&answer.rows, heading, ColumnRole::Detail, move |solution| {
        solution.near_miss.as_deref().map_or(Cell::Blank, &cell)
    })
}

fn reached(solution: &Solution) -> Option<&Figure> {
    solution.is_reached.then_some(&solution.chance.value)
}

fn figures(solution: &Solution) -> (&Figure, &[Figure]) {
    super::chance::figures(&solution.chance)
}

fn one_answer<'a>(answer: &'a Solutions<'a>) -> Table<'a> {
    let (situation, solution) = (&answer.rows.first, &answer.rows.rows[0].figures);
    let value = Cell::Count(answer.unknown.value(&situation.point));
    let (measure, mut rows) = (Measure::of(situation.scenario), vec![]);
    if solution.is_reached {
        rows.push(vec![Cell::text("X"), value.clone(), measure.cell(reached(solution))]);
    }
    if let Some(miss) = &solution.near_miss {
        let label = match (solution.is_reached, miss.is_cut_off) {
            (false, _) => "out of reach; nearest",
            (true, false) => "one step short",
            (true, true) => CUT_OFF,
        };
        rows.push(vec![Cell::text(label), Cell::Count(miss.value), measure.cell(&miss.chance)]);
    }
    if situation.mulligans > 0 {
        let without = measure.cell(solution.chance.without_mulligans());
        rows.push(vec![Cell::text("without mulligans"), value, without]);
    }
    let name = &*answer.unknown.name;
    let headings =
        [("", ColumnRole::Label), (name, ColumnRole::Label), (measure.word(), measure.role())];
    Table::of_rows(&headings, rows).leading_with_answer()
}
