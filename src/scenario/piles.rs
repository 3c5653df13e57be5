//! Sorts a library's cards into piles: the sets of cards that a question cannot tell apart.

use rustc_hash::FxHashMap;

use super::deck::Deck;
use super::inputs::Inputs;
use crate::counts::Counts;
use crate::deck::{CardId, ListId, Named};
use crate::exact::TooBig;
use crate::fault::Result;
use crate::inputs::Key;

/// Names times the cards or piles that they cover.
const MAX_MENTIONS: usize = 5_000_000;

#[derive(Default)]
pub(crate) struct CardPile {
    pub(crate) cards: Vec<CardId>,
    /// Its size before a row's adjustments.
    pub(super) listed: u64,
    /// Positions in the deck's adjustments.
    pub(super) adjustments: Vec<usize>,
    /// The most cards that it has in any row.
    pub(super) most: u64,
    /// Whether `unique` counts it once. Otherwise each of its cards is a different one.
    pub(crate) is_one_name: bool,
}

/// Names that are counted together.
pub(crate) struct Set {
    pub(crate) names: Vec<Named>,
    /// Whether `unique` counts them anywhere.
    pub(crate) unique: bool,
    /// Ascending.
    pub(crate) piles: Vec<usize>,
}

/// A count of the work of binding names, which a long condition on large tags can make huge.
#[derive(Default)]
pub(super) struct Mentions(usize);

impl Mentions {
    pub(super) fn add(&mut self, count: usize) -> Result<()> {
        self.0 += count;
        if self.0 > MAX_MENTIONS { Err(TooBig::States.into()) } else { Ok(()) }
    }
}

/// Fills in each set's piles. With `resized`, an input sets the size of the first set.
pub(super) fn split(
    sets: &mut [Set],
    (deck, list): (&Deck, ListId),
    inputs: &Inputs,
    resized: bool,
    mentions: &mut Mentions,
) -> Result<Vec<CardPile>> {
    let mut adjustments_of: FxHashMap<CardId, Vec<usize>> = FxHashMap::default();
    for (index, adjustment) in deck.adjustments.iter().enumerate() {
        adjustments_of.entry(adjustment.card).or_default().push(index);
    }
    let mut piles: Vec<CardPile> = vec![];
    let mut pile_of = FxHashMap::default();
    for (card, in_sets) in sets_by_card(sets, (deck, list), mentions)? {
        let adjustments = adjustments_of.remove(&card).unwrap_or_default();
        let changes = adjustments.iter().map(|&index| &deck.adjustments[index]);
        let added = changes.filter(|change| change.adds).map(|change| change.key);
        let listed = deck.pool.library(list).count(card);
        let most = listed + added.map(|key| most_of(inputs, key)).sum::<u64>();
        // `unique` tells cards apart, except that single copies can simply be counted.
        let stays_single = most <= 1 && !(resized && in_sets[0] == 0);
        let is_one_name = !stays_single && in_sets.iter().any(|&set| sets[set].unique);
        let key = (in_sets, is_one_name.then_some(card));
        let index = *pile_of.entry(key).or_insert_with_key(|(in_sets, _)| {
            in_sets.iter().for_each(|&set| sets[set].piles.push(piles.len()));
            piles.push(CardPile { is_one_name, ..CardPile::default() });
            piles.len() - 1
        });
        let pile = &mut piles[index];
        pile.cards.push(card);
        pile.listed += listed;
        pile.most += most;
        pile.adjustments.extend(adjustments);
    }
    Ok(piles)
}

/// A search also tries the value just past its range.
pub(super) fn most_of(inputs: &Inputs, key: Key) -> u64 {
    let is_searched = inputs.find(key).is_some_and(|input| input.is_searched());
    inputs.counts(key).map_or(0, Counts::most) + u64::from(is_searched)
}

/// Each card, in order of first mention, with the sets that hold it.
fn sets_by_card(
    sets: &[Set],
    (deck, list): (&Deck, ListId),
    mentions: &mut Mentions,
) -> Result<Vec<(CardId, Vec<usize>)>> {
    let mut cards: Vec<(CardId, Vec<usize>)> = vec![];
    let mut place_of = FxHashMap::default();
    for (index, set) in sets.iter().enumerate() {
        let members = set.names.iter().flat_map(|name| deck.pool.members(name.target, list));
        for card in members {
            mentions.add(1)?;
            let place = *place_of.entry(card).or_insert(cards.len());
            if place == cards.len() {
                cards.push((card, vec![]));
            }
            if cards[place].1.last() != Some(&index) {
                cards[place].1.push(index);
            }
        }
    }
    Ok(cards)
}
