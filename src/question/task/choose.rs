//! `choose`: binomial coefficients, in full.

use crate::counts::Counts;
use crate::exact::{Binomials, binomial_bits, check_bits};
use crate::question::Error;
use crate::question::calculator::check_total_bits;
use crate::question::sweep::check_rows;
use crate::question::words::say_counts;
use crate::report::{Cell, Column, Report, Restatement, Table};

pub(crate) fn choose(n: &Counts, k: &Counts) -> Result<Report, Error> {
    check_rows(n.len().saturating_mul(k.len()))?;
    let pairs = || n.values().flat_map(|n| k.values().map(move |k| (n, k)));
    let mut total = 0;
    for bits in pairs().map(|(n, k)| binomial_bits(n, k)) {
        total += bits;
        check_bits(bits)?;
        check_total_bits(total)?;
    }
    let mut binomials = Binomials::default();
    let mut table = Table::new(["n", "k", "ways"].map(|name| Column::new(name, name)).into());
    for (n, k) in pairs() {
        table.cells.extend([
            Cell::Count(n),
            Cell::Count(k),
            Cell::Huge(Box::new(binomials.choose(n, k))),
        ]);
    }
    let headline = format!("Ways to choose {} things from {}", say_counts(k), say_counts(n));
    Ok(Report::new(Restatement { headline, facts: vec![] }, table, 2))
}
