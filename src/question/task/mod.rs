//! One file for each kind of answer.

mod best;
mod choose;
mod distribution;
mod grid;
mod odds;
mod overview;
mod solve;
mod wait;

use super::calculator::Calculator;
use super::situation::Situation;
use super::sweep::{Point, Sweep};
use super::{Detail, Error, Key, Progress, Request, Task, setup};
use crate::report::Report;
pub(crate) use choose::choose;

/// The rows of a sweep that `--explain` works through.
const MOST_EXPLAINED: usize = 10;

/// Guesses and doubts go to `notes`, also where the answer is an error.
pub(crate) fn answer(
    request: Request,
    task: &Task,
    detail: Detail,
    notes: &mut Vec<String>,
    progress: &Progress,
) -> Result<Report, Error> {
    let question = setup::question(request, task, notes)?;
    let calculator = &mut Calculator::new(&question, detail, notes, progress);
    match task {
        Task::Count(_) if question.input(Key::Want).is_none() => distribution::report(calculator),
        Task::Count(_) | Task::Multivariate => odds::report(calculator),
        Task::Table { rows, columns } => {
            grid::report(calculator, rows.as_deref(), columns.as_deref())
        }
        Task::Solve(goal) => solve::report(calculator, goal),
        Task::Best { top, slots } => best::report(calculator, *top, slots.as_ref()),
        Task::Wait => wait::report(calculator),
        Task::Deck => overview::report(calculator),
    }
}

impl<'a> Calculator<'a> {
    /// The points of the given rows of a sweep, where each possible point made one row.
    fn points_of(
        &self,
        sweep: &Sweep<'a>,
        possible: &[bool],
        rows: &[usize],
    ) -> Result<Vec<Point<'a>>, Error> {
        let mut points = vec![None; rows.len()];
        let mut row = possible.iter().filter(|&&possible| possible).count();
        let mut possible = possible.iter().rev();
        sweep.visit(&mut |point| {
            if possible.next() == Some(&true) {
                row -= 1;
                if let Some(at) = rows.iter().position(|&wanted| wanted == row) {
                    points[at] = Some(point.clone());
                }
            }
            Ok(())
        })?;
        Ok(points.into_iter().flatten().collect())
    }

    /// The working of the first rows, if it was asked for.
    fn working(
        &mut self,
        sweep: &Sweep<'a>,
        possible: &[bool],
        explain: impl Fn(&mut Self, &Situation<'a>) -> Result<Vec<String>, Error>,
    ) -> Result<Vec<String>, Error> {
        if !self.detail.explain {
            return Ok(vec![]);
        }
        let points = self.points_of(sweep, possible, &Vec::from_iter(0..=MOST_EXPLAINED))?;
        self.working_of(&points, explain)
    }

    fn working_of(
        &mut self,
        points: &[Point<'a>],
        explain: impl Fn(&mut Self, &Situation<'a>) -> Result<Vec<String>, Error>,
    ) -> Result<Vec<String>, Error> {
        let mut lines = vec![];
        for point in points.iter().take(MOST_EXPLAINED) {
            let situation = self.situation(point)?;
            let varying = self
                .question
                .inputs
                .iter()
                .zip(&point.values)
                .filter(|(input, _)| input.is_swept() || input.searched);
            let values: Vec<String> = varying
                .map(|(input, &value)| format!("{} {}", input.name, input.text(value)))
                .collect();
            if !values.is_empty() {
                lines.extend((!lines.is_empty()).then(String::new));
                lines.push(format!("For {}:", values.join(", ")));
            }
            lines.extend(explain(self, &situation)?);
        }
        if points.len() > MOST_EXPLAINED {
            lines.extend([
                String::new(),
                format!("Only the first {MOST_EXPLAINED} rows are explained."),
            ]);
        }
        Ok(lines)
    }
}
