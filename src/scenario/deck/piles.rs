//! Sorts a library's cards into piles: the sets of cards that a question cannot tell apart.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::changes;
use super::{Deck, RowLibrary};
use crate::counts::Counts;
use crate::deck::CardId;
use crate::exact::{LandUse, TooBig};
use crate::fault::Result;
use crate::inputs::Key;
use crate::scenario::inputs::Inputs;

/// The limit on [`Effort`]: the cards or piles that names cover, added up over every use of a name.
const MAX_MENTIONS: usize = 5_000_000;

/// A pile as the cards that it is made of. Its size in a row is `listed`, changed by the row's
/// adjustments and build.
#[derive(Default)]
pub(crate) struct CardPile {
    pub(crate) cards: Vec<CardId>,
    /// Its size before a row's adjustments.
    pub(crate) listed: u64,
    /// The adjustments that change its size, as positions in [`Deck::adjustments`].
    pub(crate) adjustments: Vec<usize>,
    /// The most cards that it has in any row.
    pub(crate) most: u64,
    /// Whether `unique` counts it once. Otherwise each of its cards is a different one.
    pub(crate) is_one_name: bool,
    /// Whether it has the deck's unnamed cards. It then takes the place of the rest of the deck.
    pub(crate) has_unnamed: bool,
}

/// How a question treats the cards of a pile. Piles of equal kinds are interchangeable.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PileKind {
    /// The positions of the sets of names that count the pile.
    pub(crate) sets: Vec<usize>,
    /// If the pile's cards are lands, the ways to use one for each cast.
    pub(crate) uses: Vec<Vec<LandUse>>,
    /// The pile's first card, if `unique` counts the pile as one name.
    pub(crate) name: Option<CardId>,
    /// The pile's first card, if a simulation plays it for mana.
    pub(crate) mana_card: Option<CardId>,
}

/// For each kind of pile, how many cards the deck has and how many a known hand holds. Decks that a
/// goal cannot tell apart have the same identity.
pub(crate) type Identity = Vec<(Arc<PileKind>, [u64; 2])>;

/// Cards that some test treats alike. Two cards share a pile only if they are in the same mentions.
#[derive(Default)]
pub(crate) struct Mention {
    pub(crate) cards: Vec<CardId>,
    /// Whether the deck's unnamed cards are among them.
    pub(crate) has_unnamed: bool,
    /// Whether `unique` counts them anywhere.
    pub(crate) unique: bool,
    /// Whether an input sets how many there are.
    pub(crate) is_resized: bool,
}

/// A count of the work of binding names, which a long condition on large tags can make huge.
#[derive(Default)]
pub(crate) struct Effort(usize);

impl Effort {
    pub(crate) fn add(&mut self, count: usize) -> Result<()> {
        self.0 += count;
        if self.0 > MAX_MENTIONS { Err(TooBig::States.into()) } else { Ok(()) }
    }
}

/// Sorts the mentioned cards into piles. It also returns, for each mention, the piles that it
/// covers in ascending order.
pub(crate) fn split(
    mentions: &[Mention],
    deck: &Deck,
    library: &RowLibrary,
    inputs: &Inputs,
) -> Result<(Vec<CardPile>, Vec<Vec<usize>>)> {
    let mut adjustments_of: FxHashMap<CardId, Vec<usize>> = FxHashMap::default();
    for (index, adjustment) in deck.adjustments.iter().enumerate() {
        let card = library.present_or_all(&adjustment.cards)[0];
        adjustments_of.entry(card).or_default().push(index);
    }
    let (mut piles, mut piles_of) = (Vec::<CardPile>::new(), vec![vec![]; mentions.len()]);
    let mut pile_of = FxHashMap::default();
    for (card, mentioned) in mentions_by_card(mentions) {
        let adjustments = adjustments_of.remove(&card).unwrap_or_default();
        let changes = adjustments.iter().map(|&index| &deck.adjustments[index]);
        let added = changes.filter(|change| change.adds).map(|change| change.key);
        let listed = deck.pool.library(library.list).count(card);
        let swapped_in = deck.swaps.as_ref().map_or(0, |swaps| swaps.room_for(card));
        let most = listed + swapped_in + added.map(|key| most_of(inputs, key)).sum::<u64>();
        // For `unique`, each name needs a pile of its own. Cards with a single copy can still share
        // one, as counting them is the same as counting their names.
        let name = deck.pool.first_artwork(card);
        let stays_single =
            most <= 1 && name.is_none() && !mentioned.iter().any(|&at| mentions[at].is_resized);
        let is_one_name = !stays_single && mentioned.iter().any(|&at| mentions[at].unique);
        let key = (mentioned, is_one_name.then_some(name.unwrap_or(card)));
        let index = *pile_of.entry(key).or_insert_with_key(|(mentioned, _)| {
            mentioned.iter().for_each(|&at| piles_of[at].push(piles.len()));
            piles.push(CardPile { is_one_name, ..CardPile::default() });
            piles.len() - 1
        });
        let pile = &mut piles[index];
        pile.cards.push(card);
        pile.listed += listed;
        pile.most += most;
        pile.adjustments.extend(adjustments);
    }
    let of_unnamed: Vec<usize> =
        (0..mentions.len()).filter(|&at| mentions[at].has_unnamed).collect();
    if !of_unnamed.is_empty() {
        let index = *pile_of.entry((of_unnamed, None)).or_insert_with_key(|(mentioned, _)| {
            mentioned.iter().for_each(|&at| piles_of[at].push(piles.len()));
            piles.push(CardPile::default());
            piles.len() - 1
        });
        piles[index].has_unnamed = true;
        piles[index].most = deck.largest(inputs) + 1;
    }
    check_tags_taken_out(&piles, deck, library)?;
    Ok((piles, piles_of))
}

/// Refuses to take out a tag whose cards lie in different piles, since it would then matter which
/// of them go.
fn check_tags_taken_out(piles: &[CardPile], deck: &Deck, library: &RowLibrary) -> Result<()> {
    for change in deck.adjustments.iter().filter(|change| change.cards.len() > 1) {
        let cards = library.present_or_all(&change.cards);
        let pile_of = |card| piles.iter().position(|pile| pile.cards.contains(card));
        if cards.iter().any(|card| pile_of(card) != pile_of(&cards[0])) {
            return Err(changes::told_apart(&deck.pool, &change.label, &change.cards));
        }
    }
    Ok(())
}

/// The largest value of an input. That of a searched input is one more, as a search also tries the
/// value just past its range.
pub(crate) fn most_of(inputs: &Inputs, key: Key) -> u64 {
    let is_searched = inputs.find(key).is_some_and(|input| input.is_searched());
    inputs.counts(key).map_or(0, Counts::most) + u64::from(is_searched)
}

/// Each card, in order of first mention, with all its mentions.
fn mentions_by_card(mentions: &[Mention]) -> Vec<(CardId, Vec<usize>)> {
    let mut cards: Vec<(CardId, Vec<usize>)> = vec![];
    let mut place_of = FxHashMap::default();
    for (index, mention) in mentions.iter().enumerate() {
        for &card in &mention.cards {
            let place = *place_of.entry(card).or_insert(cards.len());
            if place == cards.len() {
                cards.push((card, vec![]));
            }
            if cards[place].1.last() != Some(&index) {
                cards[place].1.push(index);
            }
        }
    }
    cards
}
