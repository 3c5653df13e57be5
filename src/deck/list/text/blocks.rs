//! Guesses from the shape of a list: which cards a blank line sets apart. Each guess is remarked.

use std::ops::Range;

use crate::deck::list::{CardLine, DeckList, Doubt, Reading, SideboardGuess, Zone};
use crate::fold::fold_words;
use crate::game::{COMMANDER, LIMITED, MAGIC, YUGIOH};

const USUAL_SIZES: [u64; 7] = [40, 50, 60, 80, 98, 99, 100];

/// Card lines with no gap or heading between them.
pub(super) struct Paragraph {
    pub(super) line: usize,
    pub(super) cards: Range<usize>,
    /// Whether it has no heading of its own.
    pub(super) bare: bool,
}

pub(super) fn guess_zones(
    list: &mut DeckList,
    blocks: &[Paragraph],
    marked: bool,
    reading: &Reading<'_>,
) {
    if reading.guess == SideboardGuess::Auto {
        guess_commanders_at_end(list, blocks);
    }
    let size = |block: &Paragraph| -> u64 {
        let inside =
            list.cards[block.cards.clone()].iter().filter(|card| card.zone == Zone::Library);
        inside.map(|card| card.count).sum()
    };
    let blocks: Vec<(&Paragraph, u64)> =
        blocks.iter().map(|block| (block, size(block))).filter(|&(_, size)| size > 0).collect();
    let total = list.size_of(Zone::Library);
    match (reading.guess, &blocks[..]) {
        (SideboardGuess::LastBlock, [_, .., last]) => move_out(list, last.0, Zone::Sideboard),
        (SideboardGuess::LastBlock, _) => {
            list.remark(None, Doubt::OnlyOneBlock);
        }
        (SideboardGuess::Auto, &[first, .., last]) => {
            let is_commanders = |&(block, size): &(&Paragraph, u64)| {
                // Among many blocks, a small one may be a card type: the total must then be 100.
                let fits = matches!(total - size, 98 | 99) && (blocks.len() == 2 || total == 100);
                block.bare && size <= 2 && fits && list.size_of(Zone::Commander) == 0
            };
            let is_sideboard = || {
                (last.1 <= 15 && first.1 >= 40)
                    || is_limited_deck(&list.cards[first.0.cards.clone()], first.1, reading)
            };
            let is_yugioh = match blocks[..] {
                [(_, 40..=60), (_, ..=15), (_, ..=15)] if !marked => {
                    reading.is_game(&YUGIOH, &list.names())
                }
                _ => Some(false),
            };
            if let Some((block, size)) = [last, first].into_iter().find(is_commanders) {
                guess_out(list, block, size, Zone::Commander);
            } else if blocks.len() == 2 && !marked && is_sideboard() {
                // A whole deck and then a sideboard is what MTGO exports, and no guess.
                match first.1 >= MAGIC.deck && last.1 <= 15 {
                    true => move_out(list, last.0, Zone::Sideboard),
                    false => guess_out(list, last.0, last.1, Zone::Sideboard),
                }
            } else if is_yugioh == Some(true) {
                guess_out(list, blocks[1].0, blocks[1].1, Zone::ExtraDeck);
                guess_out(list, last.0, last.1, Zone::Sideboard);
            } else if is_yugioh.is_none() {
                list.remark(blocks[1].0.line, Doubt::MayBeYugioh);
            } else if !USUAL_SIZES.contains(&total) {
                remark_on_overflow(list, &blocks, total);
            }
        }
        _ => {}
    }
    if reading.guess == SideboardGuess::Auto {
        guess_commanders_on_top(list, reading);
    }
}

fn is_limited_deck(cards: &[CardLine], size: u64, reading: &Reading<'_>) -> bool {
    let is_land = |card: &&CardLine| reading.facts(&card.name).is_some_and(|facts| facts.is_land());
    let lands = || cards.iter().filter(is_land).map(|card| card.count).sum::<u64>();
    size >= LIMITED.deck && (size.div_ceil(3)..=size / 2).contains(&lands())
}

/// Moxfield puts the commanders last, so that they seem part of the section before them.
fn guess_commanders_at_end(list: &mut DeckList, blocks: &[Paragraph]) {
    let [_, .., before, last] = blocks else { return };
    let (zone, cards) = (list.cards[before.cards.start].zone, &list.cards[last.cards.clone()]);
    let size: u64 = cards.iter().map(|card| card.count).sum();
    let is_in_section =
        last.bare && zone != Zone::Library && cards.iter().all(|card| card.zone == zone);
    if is_in_section
        && size <= 2
        && list.library_size() + size == COMMANDER.deck + 1
        && list.size_of(Zone::Commander) == 0
    {
        list.cards[last.cards.clone()].iter_mut().for_each(|card| card.zone = Zone::Commander);
        list.remark(last.line, Doubt::SetApart { cards: size, zone: Zone::Commander });
    }
}

/// Some exports put the commanders first, and say no more.
fn guess_commanders_on_top(list: &mut DeckList, reading: &Reading<'_>) {
    if list.library_size() != COMMANDER.deck + 1 || !list.may_hide_commander() {
        return;
    }
    let mut cards: Vec<&mut CardLine> =
        list.cards.iter_mut().filter(|card| card.zone == Zone::Library).collect();
    let keys: Vec<String> = cards.iter().map(|card| fold_words(&card.name)).collect();
    // Sites differ on where punctuation sorts, and some put the basic lands last.
    let is_sorted = |keys: &[String]| {
        keys.windows(2).filter(|pair| pair[0] > pair[1]).count() <= keys.len() / 20
    };
    let is_legend = |card: &&mut CardLine| {
        card.count == 1
            && reading
                .facts(&card.name)
                .map_or(card.name.contains(", "), |facts| facts.has_type("legendary"))
    };
    let fits = |&count: &usize| {
        keys[count - 1] > keys[count]
            && cards[..count].iter().all(is_legend)
            && is_sorted(&keys[count..])
    };
    if let Some(count) = [2, 1].into_iter().find(fits) {
        cards[..count].iter_mut().for_each(|card| card.zone = Zone::Commander);
        let names = cards[..count].iter().map(|card| card.name.clone()).collect();
        list.remark(None, Doubt::CommandersOnTop(names));
    }
}

/// Small bare blocks after a whole deck are likely no part of it.
fn remark_on_overflow(list: &mut DeckList, blocks: &[(&Paragraph, u64)], total: u64) {
    let mut after = 0;
    for (block, size) in blocks.iter().rev().take_while(|(block, size)| block.bare && *size <= 15) {
        after += size;
        if USUAL_SIZES.contains(&(total - after)) {
            return list.remark(block.line, Doubt::Overflow(after));
        }
    }
}

fn move_out(list: &mut DeckList, block: &Paragraph, zone: Zone) {
    let inside =
        list.cards[block.cards.clone()].iter_mut().filter(|card| card.zone == Zone::Library);
    inside.for_each(|card| card.zone = zone);
}

fn guess_out(list: &mut DeckList, block: &Paragraph, size: u64, zone: Zone) {
    move_out(list, block, zone);
    list.remark(block.line, Doubt::SetApart { cards: size, zone });
}
