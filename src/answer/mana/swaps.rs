//! The builds of `--swaps`, ranked by how often a deck's spells are cast on time.

use super::payments::{Judged, Payments};
use crate::answer::best::{Entry, Order, Ranking, rank};
use crate::answer::chance::Chance;
use crate::answer::counting::counter::Counter;
use crate::fault::Result;
use crate::scenario::LandQuestion;

pub(crate) struct ManaBases<'a>(pub(crate) Ranking<'a>);

pub(crate) fn answer<'a>(counter: &mut Counter<'a, '_>, order: Order) -> Result<ManaBases<'a>> {
    let payments = Payments::default();
    counter.extras.working = false;
    let ranking = rank(counter, order, None, &|counter, point| {
        let deck = counter.dealer.deal_deck(point)?;
        let judged = Judged::as_asked(&deck)?;
        // Builds are the same to the report if no cost tells their lands apart, and the spells are the same.
        let mut identity = vec![deck.identity()];
        for ((cost, turn), &copies) in judged.casts.iter().zip(&judged.copies) {
            let lands =
                counter.dealer.deal_lands(point, &LandQuestion::Pay(cost.clone(), *turn))?;
            identity.extend([lands.identity(), vec![(Default::default(), [copies, 0])]]);
        }
        if counter.dealer.sampling.is_none() {
            identity.remove(0);
        }
        let on_time = judged.on_time(&payments, counter, point)?;
        Ok((deck, Entry { chance: Chance::alone(on_time), identity }))
    })?;
    Ok(ManaBases(ranking))
}
