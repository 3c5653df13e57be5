//! What a kept hand is worth, for each aim, and whether a keep rule accepts a hand.

use rustc_hash::FxHashMap;

use super::Decision;
use super::hands::{Hand, Hands};
use crate::exact::engine::{Engine, Prepared, Resources, Shuffle, State};
use crate::exact::event::Event;
use crate::exact::limits::{TooBig, check_bytes};
use crate::exact::natural::Natural;

/// One event, with what is known of it so far.
struct Goal {
    prepared: Prepared,
    /// The deals of the cards after the hand.
    deals: Natural,
    /// For what is open and the cards of those piles dealt: the winning deals.
    wins: FxHashMap<(State, Hand), Natural>,
}

pub(super) struct Scorer<'a> {
    hands: &'a Hands,
    pub(super) resources: &'a mut Resources,
    /// Each goal has the factor that brings it to its aim's denominator.
    aims: Vec<Vec<(Goal, Natural)>>,
    /// The denominator of each aim's scores.
    pub(super) denominators: Vec<Natural>,
    keeps: Vec<Goal>,
    /// The piles as they are after the current deal.
    left: Vec<u64>,
    remembered: usize,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(
        engine: &'a mut Engine,
        shuffle: &Shuffle,
        hands: &'a Hands,
        aims: &[Vec<Event>],
        keeps: &[Event],
    ) -> Result<Self, TooBig> {
        let mut goals = |events: &[Event]| -> Result<Vec<Goal>, TooBig> {
            events.iter().map(|event| Goal::new(engine, shuffle, hands, event)).collect()
        };
        let keeps = goals(keeps)?;
        let (mut scaled_aims, mut denominators) = (vec![], vec![]);
        for aim in aims {
            let goals = goals(aim)?;
            let denominator = goals.iter().fold(Natural::ONE, |all, goal| all.lcm(&goal.deals));
            let scaled = goals.into_iter().map(|goal| {
                let scale = &denominator / &goal.deals;
                (goal, scale)
            });
            scaled_aims.push(scaled.collect());
            denominators.push(denominator);
        }
        let (resources, left) = (&mut engine.resources, vec![]);
        Ok(Self { hands, resources, aims: scaled_aims, denominators, keeps, left, remembered: 0 })
    }

    /// What the keep rule of this attempt says, if there are keep rules.
    pub(super) fn ruling(&mut self, attempt: usize, hand: Hand) -> Result<Option<bool>, TooBig> {
        let Some(last) = self.keeps.len().checked_sub(1) else { return Ok(None) };
        let (state, _) = self.keeps[attempt.min(last)].start(self.hands, hand, self.resources)?;
        Ok(Some(state == State::TRUE))
    }

    pub(super) fn decision(&mut self, hand: Hand, keep: bool) -> Result<Decision, TooBig> {
        let certain = self.score(0, hand, hand)? == self.denominators[0];
        Ok(Decision { hand: self.hands.counts(hand), keep, certain })
    }

    /// The worth of holding `kept` when `dealt` is out of the deck.
    pub(super) fn score(&mut self, aim: usize, dealt: Hand, kept: Hand) -> Result<Natural, TooBig> {
        let mut score = Natural::ZERO;
        for (goal, scale) in &mut self.aims[aim] {
            self.resources.meter.spend(100)?;
            let known = goal.wins.len();
            match goal.start(self.hands, kept, self.resources)? {
                (State::FALSE, _) => {}
                (State::TRUE, _) => score.add_product(&goal.deals, scale),
                (state, fields) => {
                    let key = (state, dealt & fields);
                    if !goal.wins.contains_key(&key) {
                        let kinds = self.hands.kinds.iter();
                        self.left.clear();
                        self.left.extend(kinds.map(|kind| kind.cards - kind.count(dealt)));
                        let Prepared { machine, lengths } = &goal.prepared;
                        let library = (self.hands.library, &self.left[..]);
                        let wins =
                            machine.borrow_mut().ways(state, library, lengths, self.resources)?;
                        goal.wins.insert(key, wins);
                    }
                    score.add_product(&goal.wins[&key], scale);
                }
            }
            self.remembered += goal.wins.len() - known;
            check_bytes(self.remembered * (160 + goal.deals.bits() as usize / 8))?;
        }
        Ok(score)
    }
}

impl Goal {
    fn new(
        engine: &mut Engine,
        shuffle: &Shuffle,
        hands: &Hands,
        event: &Event,
    ) -> Result<Self, TooBig> {
        let prepared = engine.prepare(shuffle, event, hands.size)?;
        let deals = prepared.deals(hands.library, &mut engine.resources)?;
        Ok(Self { prepared, deals, wins: FxHashMap::default() })
    }

    /// What is still open with these cards kept, and the fields of the piles that it asks about.
    fn start(
        &self,
        hands: &Hands,
        kept: Hand,
        resources: &mut Resources,
    ) -> Result<(State, Hand), TooBig> {
        let machine = &mut *self.prepared.machine.borrow_mut();
        if let Some(&start) = machine.starts.get(&kept) {
            return Ok(start);
        }
        let state = machine.start(&|pile| hands.kinds[pile].count(kept));
        let piles = machine.piles_of(state).into_iter();
        let fields = piles.fold(0, |fields, pile| fields | hands.kinds[pile].field());
        machine.starts.insert(kept, (state, fields));
        machine.settle(&mut resources.meter)?;
        Ok((state, fields))
    }
}

/// Narrows the choices to those that are best for the first aim, then for the next, and so on.
/// Returns their scores.
pub(super) fn best<T>(
    choices: &mut Vec<T>,
    aims: usize,
    mut score: impl FnMut(usize, &T) -> Result<Natural, TooBig>,
) -> Result<Vec<Natural>, TooBig> {
    let mut scores = Vec::with_capacity(aims);
    for aim in 0..aims {
        let (mut top, mut tied) = (Natural::ZERO, 0);
        for index in 0..choices.len() {
            let score = score(aim, &choices[index])?;
            if score > top {
                (top, tied) = (score, 0);
            } else if score < top {
                continue;
            }
            choices.swap(tied, index);
            tied += 1;
        }
        choices.truncate(tied);
        scores.push(top);
    }
    Ok(scores)
}
