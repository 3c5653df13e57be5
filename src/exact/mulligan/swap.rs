//! The swap: once, some cards are replaced from the rest of the deck, then shuffled back in.
//!
//! A swap ends in some full hand that holds the cards kept and none of those set aside. So its
//! worth is a sum over full hands, found for all swaps at once by inclusion and exclusion from
//! the sums over the full hands that hold given cards. To keep x and swap y, take the sum over the
//! hands that hold x, and subtract the sum over those that hold both x and y.

use rustc_hash::FxHashMap;

use super::hands::{Hand, Hands};
use super::keep::Rulings;
use super::worth::{Worth, best, over_one_denominator};
use super::{Holding, Playout};
use crate::exact::binomial::choose;
use crate::exact::cost;
use crate::exact::fraction::Fraction;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::Natural;

/// For some particular cards, the total worth of all full hands that hold them.
type Containing = FxHashMap<Hand, Natural>;

/// Plays out a swap of at most `most_swapped` cards. If a hand is `given_back`, it is the only one
/// dealt, and at least one of its cards must go.
pub(super) fn play(
    hands: &Hands,
    most_swapped: u64,
    given_back: Option<Hand>,
    rulings: &Rulings,
    worth: &mut impl Worth,
    budget: &mut Budget,
) -> Result<Playout, TooBig> {
    let aims = worth.denominators().len();
    // The work on every part of every hand is charged first, so that a hopeless question is refused
    // at once. The parts of one hand are held together, each with a worth for each aim.
    for &(hand, _) in &hands.all {
        let counts = hands.piles.iter().map(|pile| pile.count(hand) + 1);
        let worths = counts.fold(aims as u64, u64::saturating_mul);
        let work = worths.saturating_mul(cost::ALLOCATION + cost::LOOKUP);
        let bytes = (worths as usize).saturating_mul(size_of::<(Hand, u64, Natural)>());
        budget.spend_holding(work, bytes)?;
    }
    let containing = (0..aims).map(|aim| sums_containing(hands, worth, aim, budget));
    let containing = containing.collect::<Result<Vec<_>, _>>()?;
    // Swaps of different sizes are brought to one denominator.
    let sizes = 0..=hands.size.min(hands.library).min(most_swapped);
    let redraws: Vec<_> = sizes.map(|size| choose(hands.library, size)).collect();
    let (common, scales) = over_one_denominator(&redraws);

    let mut sums = vec![Natural::ZERO; aims];
    let mut kept_ways = Natural::ZERO;
    let (mut certain, mut kept, mut swaps) = (vec![], vec![], vec![]);
    let mut total = Natural::ZERO;
    let dealt = hands
        .all
        .iter()
        .enumerate()
        .filter(|(_, (hand, _))| given_back.is_none_or(|only| only == *hand));
    for (index, (hand, ways)) in dealt {
        total += ways;
        let parts = parts_of(hands, *hand);
        let worths: Vec<_> =
            containing.iter().map(|sums| worths_of_parts(hands, *hand, &parts, sums)).collect();
        let swapped = |index: usize| (hands.size - parts[index].1) as usize;
        let sizes = match (given_back, rulings.on(0, index)) {
            (Some(_), _) => 1..scales.len(),
            (None, Some(true)) => 0..1,
            (None, _) => 0..scales.len(),
        };
        let mut choices: Vec<usize> =
            (0..parts.len()).filter(|&index| sizes.contains(&swapped(index))).collect();
        let top = best(&mut choices, aims, |aim, &index| {
            Ok(&worths[aim][index] * &scales[swapped(index)])
        })?;
        sums.iter_mut().zip(&top).for_each(|(sum, worth)| *sum += worth * ways);
        let keep = choices.iter().any(|&index| swapped(index) == 0);
        if keep {
            kept_ways += ways;
        } else {
            let fewest =
                choices.iter().map(|&index| parts[index]).min_by_key(|&(held, size)| (size, held));
            swaps.extend(fewest.map(|(held, _)| (*hand, held)));
        }
        kept.push(keep);
        certain.push(containing[0][hand] == worth.denominators()[0]);
    }
    let whole = Fraction::new(kept_ways, total.clone());
    let scale = &common * &total;
    let aims = sums.into_iter().zip(worth.denominators());
    Ok(Playout {
        aims: aims.map(|(sum, denominator)| Fraction::new(sum, denominator * &scale)).collect(),
        attempts: vec![whole.clone(), whole.complement()],
        certain,
        put_back: swaps.last().map_or(0, |(hand, held)| hand - held),
        kept: vec![kept],
        holding: (!swaps.is_empty()).then(|| holding(hands, &swaps)),
    })
}

/// Finds the sums for every part of every hand. It starts from the full hands, and gets each level
/// from the one with one card more.
fn sums_containing(
    hands: &Hands,
    worth: &mut impl Worth,
    aim: usize,
    budget: &mut Budget,
) -> Result<Containing, TooBig> {
    let mut all = Containing::default();
    let mut level = Containing::default();
    for &(hand, _) in &hands.all {
        level.insert(hand, worth.of(aim, hand, hand, budget)?);
    }
    for missing in 1..=hands.size {
        let work = cost::ALLOCATION * (level.len() * hands.piles.len()) as u64;
        let bytes_of_aim = cost::table_bytes(&all, 0) + 2 * cost::table_bytes(&level, 0);
        budget.spend_holding(work, (aim + 1) * bytes_of_aim + worth.bytes())?;
        let mut smaller = Containing::default();
        for (&cards, sum) in &level {
            for pile in hands.piles.iter().filter(|pile| pile.count(cards) > 0) {
                // Any copy that the smaller part lacks could be the card that is added to it.
                let candidates = pile.cards - pile.count(cards) + 1;
                *smaller.entry(cards - pile.one()).or_default() += sum * candidates;
            }
        }
        // Each full hand was counted once for each of its cards that the part lacks.
        smaller.values_mut().for_each(|sum| *sum /= missing);
        all.extend(std::mem::replace(&mut level, smaller));
    }
    all.extend(level);
    Ok(all)
}

/// Every part of a hand, with its size. A part's index is its counts in mixed radix, with the first
/// pile lowest.
fn parts_of(hands: &Hands, hand: Hand) -> Vec<(Hand, u64)> {
    let mut parts = vec![(0, 0)];
    for pile in &hands.piles {
        for index in 0..parts.len() * pile.count(hand) as usize {
            let (part, size) = parts[index];
            parts.push((part + pile.one(), size + 1));
        }
    }
    parts
}

/// For each part kept, the total worth of the full hands that hold it and no other card dealt.
fn worths_of_parts(
    hands: &Hands,
    hand: Hand,
    parts: &[(Hand, u64)],
    containing: &Containing,
) -> Vec<Natural> {
    let mut worths: Vec<Natural> = parts.iter().map(|(part, _)| containing[part].clone()).collect();
    let mut stride = 1;
    for count in hands.piles.iter().map(|pile| pile.count(hand) as usize) {
        for block in worths.chunks_mut(stride * (count + 1)) {
            // Each round rules out one more card set aside: the hands that hold it are subtracted.
            for with_cards_left in (1..=count).rev() {
                for index in 0..stride * with_cards_left {
                    block[index] = &block[index] - &block[index + stride];
                }
            }
        }
        stride *= count + 1;
    }
    worths
}

/// Summarises the swaps, each given as a hand and the part of it that is held.
fn holding(hands: &Hands, swaps: &[(Hand, Hand)]) -> Holding {
    let mut always = true;
    let most = hands.piles.iter().map(|pile| {
        let most = swaps.iter().map(|&(_, held)| pile.count(held)).max().unwrap_or(0);
        always &= swaps.iter().all(|&(hand, held)| pile.count(held) == pile.count(hand).min(most));
        most
    });
    Holding { most: most.collect(), always }
}
