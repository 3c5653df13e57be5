//! A hand's worth where the rest of the game is only drawing: a count by the engine, started with
//! the kept cards in hand, on the deck without the cards dealt.

use rustc_hash::FxHashMap;

use super::hands::{Hand, Hands};
use super::worth::{Summands, Worth, denominator_and_scales};
use crate::exact::cost;
use crate::exact::engine::{HandState, Machine, Machines, Opening, Prepared, State};
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::{Natural, Size};

/// One event of an aim, with what is known of it so far.
struct Summand {
    prepared: Prepared,
    /// How many ways there are to deal the cards after the hand.
    deals: Natural,
    /// The factor by which its wins count towards the aim's worth.
    scale: Natural,
    /// The winning deals, by the state and the cards dealt of the piles that the state depends on.
    wins: FxHashMap<(State, Hand), Natural>,
}

/// The [`Worth`] of hands in a game with no effects.
pub(super) struct DrawingOn<'a> {
    hands: &'a Hands,
    machines: &'a mut Machines,
    aims: Vec<Vec<Summand>>,
    denominators: Vec<Natural>,
    /// A buffer for the size of each pile after the current deal.
    left: Vec<u64>,
    /// The memory that all the `wins` tables take.
    bytes: usize,
    /// Whether no aim can be harmed by holding one more card.
    cards_only_help: bool,
}

impl<'a> DrawingOn<'a> {
    /// `prepared` has an entry for each event of each aim, in order.
    pub(super) fn new(
        hands: &'a Hands,
        aims: &[Summands],
        prepared: Vec<Prepared>,
        machines: &'a mut Machines,
        budget: &mut Budget,
    ) -> Result<Self, TooBig> {
        let cards_only_help = aims.iter().flatten().all(|(_, event)| event.only_rises());
        let (denominators, left) = (vec![], vec![]);
        let mut drawing =
            Self { hands, machines, aims: vec![], denominators, left, bytes: 0, cards_only_help };
        let mut prepared = prepared.into_iter();
        for events in aims {
            let mut summands = vec![];
            for prepared in prepared.by_ref().take(events.len()) {
                let deals = prepared.deals(hands.library, budget)?;
                summands.push(Summand {
                    prepared,
                    deals,
                    scale: Natural::ONE,
                    wins: Default::default(),
                });
            }
            let deals: Vec<Natural> =
                summands.iter().map(|summand| summand.deals.clone()).collect();
            let (denominator, scales) = denominator_and_scales(events, &deals);
            summands.iter_mut().zip(scales).for_each(|(summand, scale)| summand.scale = scale);
            drawing.aims.push(summands);
            drawing.denominators.push(denominator);
        }
        Ok(drawing)
    }
}

impl Worth for DrawingOn<'_> {
    fn denominators(&self) -> &[Natural] {
        &self.denominators
    }

    fn of(
        &mut self,
        aim: usize,
        dealt: Hand,
        kept: Hand,
        budget: &mut Budget,
    ) -> Result<Natural, TooBig> {
        let hands = self.hands;
        let mut worth = Natural::ZERO;
        for summand in &mut self.aims[aim] {
            let machine = self.machines.get(summand.prepared.machine);
            let HandState { state, fields } = state_of(machine, hands, kept);
            let work = cost::LOOKUP + cost::STEP + cost::WORD * hands.size;
            machine.charge(work, budget)?;
            if state == State::TRUE {
                worth += &summand.deals * &summand.scale;
                continue;
            } else if state == State::FALSE {
                continue;
            }
            let key = (state, dealt & fields);
            if let Some(wins) = summand.wins.get(&key) {
                worth += wins * &summand.scale;
                continue;
            }
            // The piles that no longer matter are left among the rest of the deck.
            let left = hands.piles.iter().map(|pile| {
                if pile.field() & fields != 0 { pile.cards - pile.count(dealt) } else { 0 }
            });
            self.left.clear();
            self.left.extend(left);
            let wins = machine.ways(
                state,
                hands.library,
                &self.left,
                &summand.prepared.lengths,
                budget,
            )?;
            worth += &wins * &summand.scale;
            self.bytes += 2 * size_of_val(&(key, Natural::ZERO)) + wins.bits() as usize / 8;
            summand.wins.insert(key, wins);
        }
        Ok(worth)
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn is_as_good(&mut self, kept: Hand, dealt: Hand) -> bool {
        let hands = self.hands;
        self.cards_only_help
            && self.aims.iter().flatten().all(|summand| {
                let machine = self.machines.get(summand.prepared.machine);
                state_of(machine, hands, kept).state == state_of(machine, hands, dealt).state
            })
    }
}

/// Follows a hand card by card to its state.
fn state_of(machine: &mut Machine, hands: &Hands, hand: Hand) -> HandState {
    let mut opening = Opening::EMPTY;
    for (pile, cards) in hands.first_to_last(hands.in_piles(hand)) {
        for _ in 0..cards {
            opening = machine.with_card(opening, pile);
        }
    }
    machine.hand_state(opening, |pile| hands.piles[pile].field())
}
