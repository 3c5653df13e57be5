//! Binomial coefficients, in full.

use super::counting::rows::check_total_bits;
use crate::counts::Counts;
use crate::exact::{Natural, binomial_bits, check_bits, choose};
use crate::fault::Result;
use crate::scenario::check_rows;

pub(crate) struct Coefficients {
    pub(crate) n: Counts,
    pub(crate) k: Counts,
    /// Each n, k and C(n, k).
    pub(crate) rows: Vec<(u64, u64, Natural)>,
}

pub(crate) fn answer(n: Counts, k: Counts) -> Result<Coefficients> {
    check_rows(n.len().checked_mul(k.len()))?;
    let pairs = || n.values().flat_map(|n| k.values().map(move |k| (n, k)));
    let mut total = 0;
    for bits in pairs().map(|(n, k)| binomial_bits(n, k)) {
        total += bits;
        check_bits(bits)?;
        check_total_bits(total)?;
    }
    let rows = pairs().map(|(n, k)| (n, k, choose(n, k))).collect();
    Ok(Coefficients { n, k, rows })
}
