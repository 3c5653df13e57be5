//! Runs a sweep: one row for each possible point, within the limits on an answer's size.

use super::cores::{self, Pace};
use super::counter::Counter;
use super::left_out::LeftOut;
use super::route;
use crate::exact::check_bits;
use crate::fault::{Fault, Limit, Result};
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::{Point, Scenario, Side, Situation, Sweep};

/// The fractions of all rows are held until they are printed.
const MAX_TOTAL_BITS: u64 = 3_000_000_000;

pub(crate) struct Rows<'a, T> {
    /// In the order of the sweep, unless the answer sorts them. Only a ranking can have none.
    pub(crate) rows: Vec<Row<T>>,
    /// The first possible point, for what all rows share.
    pub(crate) first: Situation<'a>,
    /// How many points were possible, and how many there were.
    pub(crate) possible: usize,
    pub(crate) points: usize,
    /// How many of the possible points are about the deal, in spite of a redraw.
    pub(crate) as_dealt: usize,
    /// Each size that all possible points agree on.
    shared: [Option<Halves>; 6],
}

pub(crate) struct Row<T> {
    pub(crate) point: Point,
    sizes: [Halves; 6],
    pub(crate) figures: T,
}

/// A number of a row that need not be among its inputs.
#[derive(Clone, Copy)]
pub(crate) enum Size {
    Deck,
    Copies,
    Want,
    Hand,
    Seen,
    Turn,
}

/// A number of cards, doubled: where a coin decides, it is the mean of two sides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Halves(pub(crate) u64);

impl Size {
    /// What stands for an input whose value follows from the others.
    pub(crate) fn of(key: Key) -> Self {
        match key {
            Key::Deck => Self::Deck,
            Key::Copies => Self::Copies,
            Key::Want => Self::Want,
            Key::Turn => Self::Turn,
            _ => Self::Hand,
        }
    }
}

impl Halves {
    pub(crate) fn whole(self) -> Option<u64> {
        self.0.is_multiple_of(2).then_some(self.0 / 2)
    }
}

impl<T> Row<T> {
    fn new(situation: Situation<'_>, figures: T) -> Self {
        let sides = &situation.sides;
        let mean = |count: fn(&Side) -> u64| count(&sides[0]) + count(&sides[sides.len() - 1]);
        let [deck, copies, want] = [situation.room.deck, situation.copies(), situation.want()];
        let [hand, seen] = [mean(|side| side.hand), mean(|side| side.seen)];
        let sizes = [2 * deck, 2 * copies, 2 * want, hand, seen, 2 * situation.turn];
        Self { point: situation.point, sizes: sizes.map(Halves), figures }
    }

    pub(crate) fn size(&self, size: Size) -> Halves {
        self.sizes[size as usize]
    }
}

impl<'a, T> Rows<'a, T> {
    pub(crate) fn scenario(&self) -> &'a Scenario {
        self.first.scenario
    }

    /// The size, if every row has the same.
    pub(crate) fn shared(&self, size: Size) -> Option<Halves> {
        self.shared[size as usize]
    }

    /// Gives each row other figures, and drops those that get none.
    pub(crate) fn filter_map<U>(self, change: impl Fn(T) -> Option<U>) -> Rows<'a, U> {
        let Self { rows, first, possible, points, as_dealt, shared } = self;
        let rows = rows.into_iter().filter_map(|Row { point, sizes, figures }| {
            Some(Row { point, sizes, figures: change(figures)? })
        });
        Rows { rows: rows.collect(), first, possible, points, as_dealt, shared }
    }

    /// Says what the game does not allow of the first row that has such a fault.
    pub(crate) fn illegal(&self, is_shown: impl Fn(&T) -> bool) -> Vec<Note> {
        let rows = self.rows.iter().filter(|row| is_shown(&row.figures));
        let mut each =
            rows.map(|row| self.scenario().illegal(&row.point, row.size(Size::Deck).0 / 2));
        each.find(|notes| !notes.is_empty()).unwrap_or_default()
    }

    /// For rows that are in the order of the sweep.
    pub(crate) fn at_point(&self, number: usize) -> Option<&Row<T>> {
        Some(&self.rows[self.rows.binary_search_by_key(&number, |row| row.point.number).ok()?])
    }

    pub(crate) fn collect(
        counter: &mut Counter<'a, '_>,
        sweep: &Sweep<'a>,
        figures: impl Fn(&mut Counter<'a, '_>, &Situation<'a>) -> Result<T> + Sync,
    ) -> Result<Self>
    where
        T: Send + Sync,
    {
        let answer = |counter: &mut Counter<'a, '_>, point: &Point| {
            let situation = counter.situation(point)?;
            let figures = figures(counter, &situation)?;
            Ok((situation, figures))
        };
        Self::collect_with(counter, sweep, answer, |_| ())
    }

    /// `answer` also says which situation a point's row is about. `after_each` gets the rows so
    /// far, of which it may drop any.
    pub(crate) fn collect_with(
        counter: &mut Counter<'a, '_>,
        sweep: &Sweep<'a>,
        answer: impl Fn(&mut Counter<'a, '_>, &Point) -> Result<(Situation<'a>, T)> + Sync,
        mut after_each: impl FnMut(&mut Vec<Row<T>>),
    ) -> Result<Self>
    where
        T: Send + Sync,
    {
        check_sizes(counter, sweep)?;
        counter.context.progress.start(sweep.len as u64);
        counter.decks = route::decks_in(counter.scenario, sweep);
        let (mut rows, mut possible, mut shared) = (Vec::<Row<T>>::new(), 0, [None; 6]);
        let (mut first, mut as_dealt) = (None::<Point>, 0);
        let row = |counter: &mut Counter<'a, '_>, point: &Point| {
            let (situation, figures) = answer(counter, point)?;
            Ok((situation.is_as_dealt, Row::new(situation, figures)))
        };
        let mut left_out = LeftOut::new(counter.scenario);
        let may_share = |pace| is_in_reach(sweep, pace);
        cores::answer_all(counter, sweep, row, may_share, |point, row| {
            match row {
                Ok((is_as_dealt, row)) => {
                    left_out.keep(point);
                    as_dealt += usize::from(is_as_dealt);
                    for (shared, size) in shared.iter_mut().zip(row.sizes) {
                        *shared = Some(size).filter(|_| possible == 0 || *shared == Some(size));
                    }
                    (first, possible) = (Some(row.point.clone()), possible + 1);
                    rows.push(row);
                    after_each(&mut rows);
                }
                Err(Fault::Impossible(why)) => left_out.add(point, why),
                Err(fault) => return Err(fault),
            }
            Ok(())
        })?;
        left_out.check_targets()?;
        let Some(first) = first else { return Err(left_out.into_fault(sweep.len)) };
        counter.context.notes.extend(left_out.into_note());
        rows.reverse();
        let first = counter.situation(&first)?;
        Ok(Self { rows, first, possible, points: sweep.len, as_dealt, shared })
    }
}

/// Whether a search among swaps, at this pace, will end within its limit. The first builds cost
/// more than the later ones, which find much already counted, so a search that seems hopeless gets
/// a second's work to show otherwise, and is then refused. Other sweeps have no such limit.
fn is_in_reach(sweep: &Sweep<'_>, pace: Pace) -> Result<bool> {
    /// About five minutes.
    const MAX_SEARCH_WORK: u64 = 300_000_000_000;
    const WORK_OF_TRIAL: u64 = 1_000_000_000;
    /// The work of dealing a build, which the engine does not count.
    const WORK_OF_BUILD: u64 = 100_000;
    let Some(builds) = &sweep.builds else { return Ok(true) };
    let (all, most) =
        (sweep.len as u64, MAX_SEARCH_WORK / (pace.work / pace.points + WORK_OF_BUILD));
    if all > most && pace.work > WORK_OF_TRIAL {
        return Err(Limit::Builds { builds: Some(all), most, are_swept: builds.are_swept }.into());
    }
    Ok(all <= most)
}

pub(crate) fn check_total_bits(bits: u64) -> std::result::Result<(), Limit> {
    if bits > MAX_TOTAL_BITS { Err(Limit::TotalBits { most: MAX_TOTAL_BITS }) } else { Ok(()) }
}

/// Refuses a sweep of huge fractions before any is computed. Card-sized decks need no check.
fn check_sizes<'a>(counter: &mut Counter<'a, '_>, sweep: &Sweep<'a>) -> Result<()> {
    let deck = counter.scenario.deck.largest(&counter.scenario.inputs);
    let all_bits = deck.saturating_mul(sweep.len as u64);
    if sweep.len == 1 || (check_bits(deck).is_ok() && check_total_bits(all_bits).is_ok()) {
        return Ok(());
    }
    let mut total = 0;
    sweep.visit(&mut |point| {
        let bits = counter.situation(point).map_or(0, |situation| situation.bits());
        total += bits;
        check_bits(bits)?;
        Ok(check_total_bits(total)?)
    })
}
