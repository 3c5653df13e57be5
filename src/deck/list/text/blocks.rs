//! Guesses from the shape of a list: which cards a blank line sets apart. Each guess is remarked.

use std::ops::Range;

use super::card::is_set_id;
use crate::deck::list::{DeckList, Doubt, SideboardGuess, Zone};
use crate::game::ONE_PIECE;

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
    guess: SideboardGuess,
) {
    let size = |block: &Paragraph| -> u64 {
        let inside =
            list.cards[block.cards.clone()].iter().filter(|card| card.zone == Zone::Library);
        inside.map(|card| card.count).sum()
    };
    let blocks: Vec<(&Paragraph, u64)> =
        blocks.iter().map(|block| (block, size(block))).filter(|&(_, size)| size > 0).collect();
    let total = list.size_of(Zone::Library);
    match (guess, &blocks[..]) {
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
            let like_sideboard = last.0.bare && last.1 <= 15 && total - last.1 >= 40;
            if let Some((block, size)) = [last, first].into_iter().find(is_commanders) {
                guess_out(list, block, size, Zone::Commander);
            } else if like_sideboard && blocks.len() == 2 && !marked {
                guess_out(list, last.0, last.1, Zone::Sideboard);
            } else if !USUAL_SIZES.contains(&total) {
                remark_on_overflow(list, &blocks, total);
            }
        }
        _ => {}
    }
    let is_one_piece =
        list.size_of(Zone::Library) == 51 && list.cards.iter().all(|card| is_set_id(&card.name));
    if let Some(first) = list
        .cards
        .first_mut()
        .filter(|first| is_one_piece && first.count == 1 && first.zone == Zone::Library)
    {
        first.zone = Zone::Leader;
        list.game = Some(&ONE_PIECE);
        let leader = Doubt::Leader(first.name.clone());
        list.remark(None, leader);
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
