//! What chance can reveal of a library: one set of cards at random, or all with their chances.

use crate::exact::play::{Cards, Kinds};
use crate::simulate::slots::Dice;

/// From this many cards on, their outcomes are never listed.
const TOO_MANY_CARDS: u64 = 64;

/// So many cards of a library, at random.
pub(super) fn pick(kinds: &Kinds, library: Cards, cards: u64, dice: &mut Dice) -> Cards {
    let (mut left, size) = (library, kinds.size(library));
    for picked in 0..cards {
        let mut place = dice.below(size - picked);
        for (_, kind) in kinds.present(left) {
            if place < kind.count(left) {
                left -= kind.of(1);
                break;
            }
            place -= kind.count(left);
        }
    }
    library - left
}

/// Every outcome with its chance or, if there are over `most`, that many at random. Those are the
/// same in every game, so a plan depends on nothing but its position.
pub(super) fn weighed(kinds: &Kinds, library: Cards, cards: u64, most: u64) -> Vec<(Cards, f64)> {
    let is_few = cards < TOO_MANY_CARDS && count(kinds, library, cards as usize) <= most;
    if let Some(Ok(parts)) = is_few.then(|| kinds.parts(library, cards)) {
        let all = choose(kinds.size(library), cards);
        let ways = |part: Cards| -> f64 {
            kinds
                .present(part)
                .map(|(_, kind)| choose(kind.count(library), kind.count(part)))
                .product()
        };
        return parts.into_iter().map(|part| (part, ways(part) / all)).collect();
    }
    let mut dice = Dice::new(0, 0, 0);
    let mut picks: Vec<Cards> = (0..most).map(|_| pick(kinds, library, cards, &mut dice)).collect();
    picks.sort_unstable();
    picks.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64 / most as f64)).collect()
}

/// How many different sets of so many cards a library has.
fn count(kinds: &Kinds, library: Cards, cards: usize) -> u64 {
    // By their size, the sets that can be made of the kinds so far.
    let mut sets = [0u64; TOO_MANY_CARDS as usize];
    sets[0] = 1;
    for (_, kind) in kinds.present(library) {
        for size in (1..=cards).rev() {
            let fewest = size.saturating_sub(kind.count(library) as usize);
            sets[size] = sets[fewest..=size].iter().fold(0, |all, &own| all.saturating_add(own));
        }
    }
    sets[cards]
}

/// Only the four basic operations are used, as they round alike on every machine.
fn choose(from: u64, cards: u64) -> f64 {
    (0..cards).fold(1.0, |ways, taken| ways * (from - taken) as f64 / (taken + 1) as f64)
}
