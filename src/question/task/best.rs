//! `best`: the rows of a sweep, the highest chance first.

use super::odds::sweep_report;
use crate::counts::Counts;
use crate::question::Error;
use crate::question::calculator::Calculator;
use crate::question::error::invalid;
use crate::question::sweep::Sweep;
use crate::report::Report;

pub(super) fn report<'a>(
    calculator: &mut Calculator<'a>,
    top: u64,
    slots: Option<&'a Counts>,
) -> Result<Report, Error> {
    let inputs = &calculator.question.inputs;
    if top == 0 {
        invalid!("--top 0 would show nothing; give 1 or more");
    }
    if calculator.question.is_one_row() {
        invalid!(
            "there is nothing to choose between; give the groups ranges, as in --group land=22..26"
        );
    }
    let sweep = Sweep::new(inputs, slots);
    if slots.is_some() {
        let filling: Vec<&Counts> = inputs
            .iter()
            .filter(|input| input.fills_slots())
            .flat_map(|input| &input.counts)
            .collect();
        let total = |end: fn(&Counts) -> u64| filling.iter().copied().map(end).sum::<u64>();
        if filling.is_empty() {
            invalid!(
                "--slots shares cards among swept groups; give them ranges, as in --group \
                 land=22..26"
            );
        } else if sweep.len()? == 0 {
            invalid!(
                "no split fills --slots exactly; the swept groups add up to between {} and {}",
                total(Counts::least),
                total(Counts::most)
            );
        }
    }
    let (mut report, possible) = sweep_report(calculator, &sweep, "Best chances of drawing")?;
    let chances: Vec<_> = report.chances().collect();
    let mut order: Vec<usize> = (0..chances.len()).collect();
    order.sort_by_key(|&row| std::cmp::Reverse(chances[row]));
    order.truncate(top.try_into().unwrap_or(usize::MAX));
    let filling = slots.map(|slots| {
        format!(" whose swept groups add up to {}", crate::question::words::say_counts(slots))
    });
    report.question.facts.push((
        "Shown",
        format!(
            "the best {} of the {}{}",
            order.len(),
            crate::english::counted(chances.len(), "combination", "combinations"),
            filling.unwrap_or_default()
        ),
    ));
    if calculator.detail.explain {
        let points = calculator.points_of(
            &sweep,
            &possible,
            &order[..order.len().min(super::MOST_EXPLAINED + 1)],
        )?;
        report.working = calculator.working_of(&points, Calculator::explain)?;
    }
    report.table.select(order);
    Ok(report)
}
