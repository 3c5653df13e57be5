//! What counting is charged: work, of which one unit is about a nanosecond, and bytes.
//!
//! The charges are rough, and err on the low side. They only have to stop a hopeless count within
//! seconds, and at the same point on every machine.

use rustc_hash::FxHashMap;

use super::limits::MAX_WORK;

/// Reading, comparing or copying one machine word.
pub(super) const WORD: u64 = 2;
/// One round of an inner loop that does a little arithmetic.
pub(super) const STEP: u64 = 20;
/// Finding an entry in a table.
pub(super) const LOOKUP: u64 = 40;
/// Making a small value on the heap, such as a new entry of a table.
pub(super) const ALLOCATION: u64 = 100;
/// Making one move of a game in which cards act, and adding its value to a mean.
pub(super) const MOVE: u64 = 30;
/// Exploring and remembering one position of a game in which cards act.
pub(super) const POSITION: u64 = 800;
/// Reaching into a table that has outgrown the processor's caches.
const CACHE_MISS: u64 = 300;

/// Finding or adding an entry in a hash table that has so many already.
pub(super) fn entry(entries: usize) -> u64 {
    if entries > 100_000 { CACHE_MISS } else { 2 * LOOKUP }
}

/// The bytes of a table in which each entry also has a number of so many bits. A hash table keeps
/// some of its places empty.
pub(super) fn table_bytes<K, V>(table: &FxHashMap<K, V>, bits: u64) -> usize {
    table.len() * (size_of::<(K, V)>() * 3 / 2 + bits as usize / 8)
}

/// Making or copying a number of this size.
pub(super) fn number(bits: u64) -> u64 {
    bits / 4
}

/// Multiplying numbers of these sizes, and adding the product to a sum.
pub(super) fn product(bits: u64, other_bits: u64) -> u64 {
    if bits + other_bits <= 128 {
        return 3 * WORD;
    }
    let short = bits.min(other_bits) / 64 + 1;
    let long = bits.max(other_bits) / 64 + 1;
    // Past the schoolbook range, multiplication grows about as n^1.5.
    ALLOCATION + long * (3 + 2 * short.min(6 * short.isqrt()))
}

/// Summing one tail of a hypergeometric distribution. The largest tails are charged less than they
/// cost, so that a few of them still fit in one answer.
pub(super) fn tail(bits: u64) -> u64 {
    (40 * product(bits, bits)).min(MAX_WORK / 8)
}
