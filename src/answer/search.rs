//! Bisection over whole numbers.

use crate::fault::Result;

/// The first position below `end` where `is_past` holds, or `end`. It must then go on holding.
///
/// The search doubles up from 0 before it halves, as larger positions cost more to try.
pub(super) fn first_past(end: u64, mut is_past: impl FnMut(u64) -> Result<bool>) -> Result<u64> {
    let (mut low, mut high, mut step) = (0, end, 1u64);
    while low < high {
        let position = low + (step - 1).min((high - low) / 2);
        if is_past(position)? {
            high = position;
        } else {
            (low, step) = (position + 1, step.saturating_mul(2));
        }
    }
    Ok(low)
}
