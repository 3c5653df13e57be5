//! The pass over the piles.
//!
//! A step turns one layer into the next in three parts: `count_spreads` finds the ways to choose
//! the pile's cards for each spread, `list_moves` finds the state to which each spread takes each
//! state, and `make_moves` multiplies the ways and adds up those that meet.

mod compile;
mod openings;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Shuffle;
use super::layout::{Layout, Segments, Shape};
use super::order::order;
use super::polynomial::Polynomial;
use super::residual::{Residuals, State};
use super::usage::{Space, Spread, Usage};
use super::winners::Winners;
use crate::exact::binomial::ways_to_deal;
use crate::exact::cost;
use crate::exact::fraction::Fraction;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::natural::{Natural, Size};
use openings::Openings;
pub(in crate::exact) use openings::{HandState, Opening};

const UNKNOWN: u32 = u32::MAX;

/// Pairs of some counts of cards, and the ways to win with exactly those counts.
pub(in crate::exact) type WinsByCounts = Vec<(Vec<u64>, Natural)>;

/// One step of a pass: the pile that it takes.
pub(super) struct PileStep {
    pub(super) pile: usize,
    /// Every way for the pile's cards to lie in the segments, the fewest cards first.
    pub(super) spreads: Rc<[Spread]>,
}

/// The states after some piles, each with the ways to reach it for every usage.
#[derive(Clone, Default)]
struct Layer {
    /// Each state, with the range of `cells` that is its own.
    states: Vec<(State, Range<usize>)>,
    cells: Vec<(Usage, Natural)>,
}

/// One spread of the current pile, applied to one state of the layer.
#[derive(Clone, Copy)]
struct Move {
    to: State,
    /// An index into the layer's states.
    from: u32,
    /// An index into the step's spreads.
    spread: u32,
}

/// The result of a pass, with the sizes of the piles and the known hand that it was made for.
struct LatestPass {
    counts: Vec<u64>,
    held: Vec<u64>,
    winners: Winners,
}

/// Buffers that are kept between passes, because a mulligan makes thousands of tiny passes.
#[derive(Default)]
struct Scratch {
    layer: Layer,
    next: Layer,
    /// For each spread of the current pile, the ways to choose its cards.
    ways: Vec<Natural>,
    moves: Vec<Move>,
    /// By a usage's slot, the index of its cell in `next`. The table is never cleared, so an entry
    /// is valid only if it points to a cell of the state being filled that has this usage.
    cell_of: Vec<u32>,
    /// The piles that the latest pass took.
    taken: Vec<usize>,
}

/// Counts one shape of event. It finds a state's successors when a pass first needs them, and keeps
/// them for later passes.
pub(in crate::exact) struct Machine {
    shape: Shape,
    pub(super) steps: Vec<PileStep>,
    pub(super) residuals: Residuals,
    /// For each segment, the most cards that the piles can put in it.
    most_cards: Vec<u64>,
    /// For each state, where its entries start in `successors`.
    first_successor: Vec<u32>,
    /// The state that follows a state, for each spread of the first pile that it depends on.
    successors: Vec<u32>,
    spread_bytes: usize,
    scratch: Scratch,
    /// The states of opening hands. Mulligans use them, and they are kept here to outlast a row.
    openings: Openings,
    /// The pass behind the latest chance. Rows that differ only in their windows can reuse it.
    latest: Option<LatestPass>,
    /// The polynomial for each list of segment lengths, or `None` where none was worth making.
    polynomials: FxHashMap<Vec<u64>, Option<Polynomial>>,
}

impl Machine {
    /// `most` gives the most cards that each pile has in any row of the sweep.
    pub(super) fn new(layout: &Layout, most: &[u64], budget: &mut Budget) -> Result<Self, TooBig> {
        let shape = layout.shape.clone();
        let order = order(&shape, most.len());
        let open_to = |pile: usize| layout.open_to.get(pile).copied().unwrap_or(Segments::MAX);
        let most_in = |segment: usize| {
            order
                .iter()
                .filter(|&&pile| open_to(pile) >> segment & 1 == 1)
                .map(|&pile| most[pile])
                .sum()
        };
        let most_cards: Vec<u64> = (0..layout.lengths.len()).map(most_in).collect();
        let space = Space::new(layout.lengths.iter().zip(&most_cards).map(|(a, b)| *a.min(b)))?;
        let mut known = FxHashMap::<_, Rc<[Spread]>>::default();
        let mut spread_bytes = 4 * space.slots;
        let mut steps = vec![];
        for &pile in &order {
            let key = (most[pile].min(space.room_in(open_to(pile))), open_to(pile));
            let before = spread_bytes;
            let spreads = known.entry(key).or_insert_with_key(|&(cards, segments)| {
                let spreads = space.spreads(cards, segments);
                spread_bytes += size_of_val(&spreads[..]);
                spreads.into()
            });
            budget.spend_holding(cost::WORD * (spread_bytes - before) as u64, spread_bytes)?;
            steps.push(PileStep { pile, spreads: spreads.clone() });
        }
        let residuals = Residuals::new(space, &shape, &order, most)?;
        Ok(Self {
            shape,
            steps,
            most_cards,
            first_successor: vec![],
            successors: vec![],
            spread_bytes,
            scratch: Scratch { cell_of: vec![0; residuals.space.slots], ..Scratch::default() },
            residuals,
            openings: Openings::new(layout.hand, most.len()),
            polynomials: FxHashMap::default(),
            latest: None,
        })
    }

    /// Whether it has room for segments of these sizes.
    pub(super) fn covers(&self, lengths: &[u64]) -> bool {
        let rooms = self.residuals.space.rooms();
        rooms
            .zip(lengths)
            .zip(&self.most_cards)
            .all(|((room, length), most)| room >= *length.min(most))
    }

    pub(super) fn bytes(&self) -> usize {
        let Scratch { layer, next, moves, .. } = &self.scratch;
        let cells =
            (layer.cells.capacity() + next.cells.capacity()) * size_of::<(Usage, Natural)>();
        self.residuals.bytes
            + self.spread_bytes
            + 4 * self.successors.len()
            + cells
            + size_of_val(&moves[..])
            + self.openings.bytes()
            + self.polynomial_bytes()
    }

    /// The state before any draw, with `held` cards of each pile in hand.
    pub(in crate::exact) fn start(&mut self, held: &dyn Fn(usize) -> u64) -> State {
        self.residuals.start(&self.shape, held)
    }

    /// Spends some work, and that of the states which were made since the last call.
    pub(in crate::exact) fn charge(
        &mut self,
        work: u64,
        budget: &mut Budget,
    ) -> Result<(), TooBig> {
        match std::mem::take(&mut self.residuals.work) {
            0 => budget.spend(work),
            on_states => budget.spend_holding(work + on_states, self.bytes()),
        }
    }

    pub(super) fn chance(
        &mut self,
        shuffle: &Shuffle,
        lengths: &[u64],
        budget: &mut Budget,
    ) -> Result<Fraction, TooBig> {
        let (deck, counts) = shuffle.library();
        let winners = match self.latest.take() {
            Some(latest) if latest.counts == counts && latest.held == shuffle.held => {
                latest.winners
            }
            _ => {
                let start = self.start(&|pile| shuffle.held(pile));
                self.winners(start, &counts, budget)?
            }
        };
        let chance = winners.chance(&self.residuals.space, deck, lengths, budget);
        self.latest = Some(LatestPass { counts, held: shuffle.held.clone(), winners });
        chance
    }

    /// The ways to fill the segments from a deck with these piles so that `start` comes true.
    pub(in crate::exact) fn ways(
        &mut self,
        start: State,
        deck: u64,
        counts: &[u64],
        lengths: &[u64],
        budget: &mut Budget,
    ) -> Result<Natural, TooBig> {
        let winners = self.winners(start, counts, budget)?;
        let ways = winners.ways(&self.residuals.space, deck, lengths, budget);
        // Hand the buffer back for the next pass.
        self.scratch.layer.cells = winners.cells;
        ways
    }

    /// Makes a pass with no hand held. Returns the piles that it took, and the winning ways to
    /// choose their cards by how many lie in each segment.
    pub(super) fn by_usage(
        &mut self,
        counts: &[u64],
        budget: &mut Budget,
    ) -> Result<(Vec<usize>, WinsByCounts), TooBig> {
        let start = self.start(&|_| 0);
        let cells = self.winners(start, counts, budget)?.cells.into_iter();
        let wins = cells.map(|(used, ways)| (self.residuals.space.counts(used).collect(), ways));
        Ok((self.scratch.taken.clone(), wins.collect()))
    }

    /// The chance of each value above 0 that can occur, ascending.
    pub(super) fn distribution(
        &mut self,
        shuffle: &Shuffle,
        lengths: &[u64],
        budget: &mut Budget,
    ) -> Result<Vec<(u128, Fraction)>, TooBig> {
        let (start, (deck, counts)) = (self.start(&|pile| shuffle.held(pile)), shuffle.library());
        let counted = self.pass(start, &counts, budget)?;
        let (mut chances, layer) = (vec![], &self.scratch.layer);
        for (state, cells) in &layer.states {
            let winners = Winners { counted, cells: layer.cells[cells.clone()].to_vec() };
            let chance = winners.chance(&self.residuals.space, deck, lengths, budget)?;
            chances.push((self.residuals.value(*state).unsigned_abs(), chance));
        }
        chances.retain(|(_, chance)| !chance.is_zero());
        chances.sort_unstable_by_key(|&(value, _)| value);
        Ok(chances)
    }

    fn winners(
        &mut self,
        start: State,
        counts: &[u64],
        budget: &mut Budget,
    ) -> Result<Winners, TooBig> {
        let counted = self.pass(start, counts, budget)?;
        Ok(Winners { counted, cells: self.take_winning_cells() })
    }

    /// Takes the cells out of the final layer. The ways of a number are multiplied by its value, so
    /// that they add up to its mean. Those of a truth stay as they are.
    fn take_winning_cells(&mut self) -> Vec<(Usage, Natural)> {
        let Layer { states, cells } = &mut self.scratch.layer;
        for (state, own) in states.iter().filter(|(state, _)| *state != State::TRUE) {
            let value = self.residuals.value(*state).unsigned_abs();
            cells[own.clone()].iter_mut().for_each(|(_, ways)| *ways *= value);
        }
        std::mem::take(cells)
    }

    /// Sets up the layer before any pile is taken.
    fn begin(&mut self, start: State) {
        let layer = &mut self.scratch.layer;
        layer.states.clear();
        layer.cells.clear();
        if start != State::FALSE {
            layer.states.push((start, 0..1));
            layer.cells.push((Usage::default(), Natural::ONE));
        }
    }

    /// Takes the piles in order, and leaves a layer in which every state is decided and none is
    /// FALSE. Returns how many cards are in the piles that were taken.
    fn pass(&mut self, start: State, counts: &[u64], budget: &mut Budget) -> Result<u64, TooBig> {
        self.begin(start);
        let mut counted = 0;
        self.scratch.taken.clear();
        for step in 0..self.steps.len() as u32 {
            let mut states = self.scratch.layer.states.iter();
            // A pile that no state asks about stays with the rest of the deck.
            if states.any(|&(state, _)| self.residuals.depends_on(state, step)) {
                let pile = self.steps[step as usize].pile;
                let cards = counts[pile];
                self.scratch.taken.push(pile);
                counted += cards;
                self.count_spreads(step, 0, cards, budget)?;
                self.list_moves(step, 0, budget)?;
                self.make_moves(step, budget)?;
            }
        }
        Ok(counted)
    }

    /// Finds the ways to choose each spread of this step from a pile of `cards`. Spreads before
    /// index `first` are skipped, and so are those that need more cards.
    fn count_spreads(
        &mut self,
        step: u32,
        first: usize,
        cards: u64,
        budget: &mut Budget,
    ) -> Result<(), TooBig> {
        let space = &self.residuals.space;
        let mut bytes = 0;
        self.scratch.ways.clear();
        self.scratch.ways.resize(first, Natural::ZERO);
        let spreads = self.steps[step as usize].spreads[first..].iter();
        for spread in spreads.take_while(|spread| spread.size <= cards) {
            let ways = ways_to_deal(cards, space.counts(spread.usage));
            bytes += ways.bits() as usize / 8;
            budget.spend_holding(cost::LOOKUP + 2 * cost::number(ways.bits()), bytes)?;
            self.scratch.ways.push(ways);
        }
        Ok(())
    }

    /// Lists the moves that fit beside some cell and do not fail, sorted by the state they lead to.
    fn list_moves(&mut self, step: u32, first: usize, budget: &mut Budget) -> Result<(), TooBig> {
        self.scratch.moves.clear();
        for from in 0..self.scratch.layer.states.len() {
            let (state, cells) = self.scratch.layer.states[from].clone();
            for index in first..self.scratch.ways.len() {
                let spread = self.steps[step as usize].spreads[index].usage;
                let mut used = self.scratch.layer.cells[cells.clone()].iter();
                let fitting =
                    used.position(|cell| self.residuals.space.add(cell.0, spread).is_some());
                let to = fitting.map_or(State::FALSE, |_| self.successor(state, step, index));
                if to != State::FALSE {
                    self.scratch.moves.push(Move { to, from: from as u32, spread: index as u32 });
                }
                let cells_tried = fitting.unwrap_or(cells.len()) as u64;
                self.charge(cost::LOOKUP + cost::WORD * cells_tried, budget)?;
            }
        }
        self.scratch.moves.sort_unstable_by_key(|one| one.to);
        Ok(())
    }

    /// The state that follows `state` when this step's pile lies as the spread with this index.
    pub(super) fn successor(&mut self, state: State, step: u32, spread: usize) -> State {
        if !self.residuals.depends_on(state, step) {
            return state;
        }
        if self.first_successor.len() <= state.0 as usize {
            self.first_successor.resize(self.residuals.len(), UNKNOWN);
        }
        let spreads = &self.steps[step as usize].spreads;
        let first = &mut self.first_successor[state.0 as usize];
        if *first == UNKNOWN {
            *first = self.successors.len() as u32;
            self.successors.resize(self.successors.len() + spreads.len(), UNKNOWN);
        }
        let at = *first as usize + spread;
        if self.successors[at] == UNKNOWN {
            self.successors[at] = self.residuals.advance(state, step, spreads[spread].usage).0;
        }
        State(self.successors[at])
    }

    /// Replaces the layer with the one that the listed moves lead to.
    fn make_moves(&mut self, step: u32, budget: &mut Budget) -> Result<(), TooBig> {
        let bytes_before = self.bytes();
        let Scratch { layer, next, ways, moves, cell_of, .. } = &mut self.scratch;
        let (space, spreads) = (&self.residuals.space, &self.steps[step as usize].spreads);
        let reserved = next.cells.capacity();
        next.states.clear();
        next.cells.clear();
        let mut digit_bytes = 0;
        for arriving in moves.chunk_by(|a, b| a.to == b.to) {
            let first = next.cells.len();
            for &Move { from, spread, .. } in arriving {
                let (ways, spread) = (&ways[spread as usize], spreads[spread as usize].usage);
                let cells = &layer.cells[layer.states[from as usize].1.clone()];
                let mut work = cost::WORD * cells.len() as u64;
                for (used, so_far) in cells {
                    let Some(used) = space.add(*used, spread) else { continue };
                    let cell = &mut cell_of[used.slot as usize];
                    let known = next.cells.get(*cell as usize).filter(|_| *cell as usize >= first);
                    if known.is_none_or(|known| known.0.slot != used.slot) {
                        *cell = next.cells.len() as u32;
                        next.cells.push((used, Natural::ZERO));
                        digit_bytes += (so_far.bits() + ways.bits()) as usize / 4;
                    }
                    next.cells[*cell as usize].1 += so_far * ways;
                    work += cost::product(so_far.bits(), ways.bits());
                }
                let grown = next.cells.len().saturating_sub(reserved);
                let bytes = bytes_before + grown * size_of::<(Usage, Natural)>() + digit_bytes;
                budget.spend_holding(work, bytes)?;
            }
            next.states.push((arriving[0].to, first..next.cells.len()));
        }
        std::mem::swap(layer, next);
        Ok(())
    }
}
