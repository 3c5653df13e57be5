//! `cast`: whether the lands can pay a cost, decided one land at a time.
//!
//! The state is every [`Plan`] that the lands so far allow. A plan has chosen which of them are in
//! play and for what, and may count on types that later lands must bring. Plans that another
//! beats are dropped, so that hands which are equally useful meet in one state.

use super::layout::Segments;
use super::paid::{Paid, Payments};
use crate::exact::cast::{Bits, Cast, LandUse, Untapped};
use crate::exact::limits::TooBig;

/// Plans as words: each one's [`Standing`], then its payments.
pub(super) type Plans = Vec<u64>;

/// All of a plan but what it has paid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    /// The lands in play that pay nothing, and are there for their types or their number.
    idle: u8,
    /// Of those, the ones not chosen yet.
    idle_left: u8,
    last_drop: LastDrop,
    /// The [`Tally`] bits that must be set in the end.
    wanted: u64,
    /// The [`Tally`] bits that are set.
    counted: u64,
}

/// Worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LastDrop {
    /// A land must be played this turn, and none in the plan would enter untapped.
    Lacking,
    /// One of this turn's draws is played, so no other can be.
    Taken,
    Settled,
}

#[derive(Clone, Copy)]
struct Plan {
    standing: Standing,
    paid: Paid,
}

/// A count of the lands in play that have any of some types. It sets one bit for each land, from
/// the lowest, so that "at least so many" is one bit and "as many or more" is a superset.
struct Tally {
    types: Bits,
    bits: u64,
}

/// A [`LandUse`] in terms of this cost and these tallies.
struct Choice {
    pays: u32,
    types: Bits,
    untapped: Untapped,
    wanted_for_mana: u64,
    wanted_to_enter: u64,
}

pub(super) struct Stop {
    pub(super) step: u32,
    pub(super) pile: usize,
    choices: Vec<Choice>,
    /// Whether any plan that lacks a last drop can trade one of its lands for this one.
    can_always_drop: bool,
    /// What this pile and the later ones can still do.
    outlook: Outlook,
}

#[derive(Clone, Copy, Default)]
struct Outlook {
    /// The payments that they could complete.
    viable: Paid,
    /// The tallies that they can ask about, and those that they can raise.
    asked: u64,
    raised: u64,
}

pub(super) struct Casting {
    pub(super) segments: Segments,
    /// The segments of this turn's draws.
    pub(super) late: Segments,
    /// The piles of lands, in the order in which they are taken.
    pub(super) stops: Vec<Stop>,
    payments: Payments,
    tallies: Vec<Tally>,
    size: u64,
    turn: u64,
    most_idle: u64,
    after_late_drop: LastDrop,
    at_end: Outlook,
}

impl Casting {
    /// `taken` gives a pile's step and the most cards that it has; `late_room` is how many cards
    /// this turn's draws can hold.
    pub(super) fn new(
        cast: &Cast,
        turn: u64,
        (segments, late, late_room): (Segments, Segments, u64),
        taken: impl Fn(usize) -> (u32, u64),
    ) -> Result<Self, TooBig> {
        let uses = || cast.lands.iter().flat_map(|(_, uses)| uses);
        let size: u64 = cast.symbols.iter().map(|(_, count)| count).sum();
        let mut needs: Vec<Bits> =
            uses().map(|one| one.needs).filter(|&types| types != 0).collect();
        needs.sort_unstable();
        needs.dedup();
        let for_entry = uses().filter(|one| one.untapped.is_conditional());
        let for_entry = for_entry.map(|one| one.untapped.others.0.max(one.untapped.with.0)).max();
        let mut casting = Self {
            segments,
            late,
            stops: vec![],
            payments: Payments::new(&cast.symbols)?,
            tallies: tallies(uses())?,
            size,
            turn,
            most_idle: (needs.len() as u64 + u64::from(for_entry.unwrap_or(0)))
                .min(turn.saturating_sub(size)),
            after_late_drop: if late_room > 1 { LastDrop::Taken } else { LastDrop::Settled },
            at_end: Outlook::default(),
        };
        for (pile, uses) in &cast.lands {
            let choices: Vec<Choice> = uses.iter().map(|one| casting.choice(cast, *one)).collect();
            let can_always_drop = can_always_drop(cast, &choices, size, needs.len() as u64);
            let (step, outlook) = (taken(*pile).0, Outlook::default());
            casting.stops.push(Stop { step, pile: *pile, choices, can_always_drop, outlook });
        }
        casting.stops.sort_by_key(|stop| stop.step);
        casting.look_ahead(cast.symbols.len(), |pile| taken(pile).1);
        Ok(casting)
    }

    fn choice(&self, cast: &Cast, one: LandUse) -> Choice {
        let at_least =
            |count: u8, types: Bits| match self.tallies.iter().find(|tally| tally.types == types) {
                Some(tally) if count > 0 => {
                    1 << (tally.bits.trailing_zeros() + u32::from(count) - 1)
                }
                _ => 0,
            };
        let (count, types) = with_itself(one);
        Choice {
            pays: one.pays(&cast.symbols),
            types: one.types,
            untapped: one.untapped,
            wanted_for_mana: at_least(1, one.needs),
            wanted_to_enter: at_least(count, types),
        }
    }

    fn look_ahead(&mut self, symbols: usize, most: impl Fn(usize) -> u64) {
        let mut outlook = Outlook::default();
        let (mut supply, mut lands) = (vec![0; symbols], 0);
        outlook.viable = self.payments.all_that(|unpaid| unpaid.iter().all(|&left| left == 0));
        self.at_end = outlook;
        for stop in self.stops.iter_mut().rev() {
            let pays = stop.choices.iter().fold(0, |all, choice| all | choice.pays);
            for (symbol, supply) in supply.iter_mut().enumerate() {
                *supply += most(stop.pile) * u64::from(pays >> symbol & 1);
            }
            lands += most(stop.pile);
            outlook.viable = self.payments.all_that(|unpaid| {
                unpaid.iter().sum::<u64>() <= lands
                    && unpaid.iter().zip(&supply).all(|(a, b)| a <= b)
            });
            for (choice, tally) in stop
                .choices
                .iter()
                .flat_map(|one| self.tallies.iter().map(move |tally| (one, tally)))
            {
                if (choice.wanted_for_mana | choice.wanted_to_enter) & tally.bits != 0 {
                    outlook.asked |= tally.bits;
                }
                if choice.types & tally.types != 0 {
                    outlook.raised |= tally.bits;
                }
            }
            stop.outlook = outlook;
        }
    }

    /// With only these cards held.
    pub(super) fn start(&self, held: &dyn Fn(usize) -> u64) -> Result<Plans, bool> {
        if self.size == 0 || self.size > self.turn {
            return Err(self.size == 0);
        }
        // With a turn to spare, the last drop can be an idle land, or none at all.
        let last_drop = if self.size == self.turn { LastDrop::Lacking } else { LastDrop::Settled };
        let plans = (0..=self.most_idle as u8).map(|idle| Plan {
            standing: Standing { idle, idle_left: idle, last_drop, wanted: 0, counted: 0 },
            paid: Paid::NOTHING_YET,
        });
        let mut plans: Vec<Plan> = plans.collect();
        for stop in &self.stops {
            self.add_earlier(&mut plans, stop, held(stop.pile));
        }
        self.settle(plans, 0)
    }

    /// After the cards of stop `at`: so many seen before this turn, and so many on it.
    pub(super) fn advance(
        &self,
        words: &[u64],
        at: usize,
        earlier: u64,
        late: u64,
    ) -> Result<Plans, bool> {
        let (mut plans, stop) = (self.read(words), &self.stops[at]);
        self.add_earlier(&mut plans, stop, earlier);
        if late > 0 {
            self.add_land(&mut plans, stop, true);
        }
        self.settle(plans, at + 1)
    }

    fn add_earlier(&self, plans: &mut Vec<Plan>, stop: &Stop, cards: u64) {
        if cards > 0 && stop.can_always_drop {
            for plan in plans.iter_mut().filter(|plan| plan.standing.last_drop == LastDrop::Lacking)
            {
                plan.standing.last_drop = LastDrop::Settled;
            }
        }
        for _ in 0..cards.min(self.size + self.most_idle) {
            self.add_land(plans, stop, false);
        }
    }

    /// A plan may always leave the land out, so the old plans stay.
    fn add_land(&self, plans: &mut Vec<Plan>, stop: &Stop, is_late: bool) {
        for index in 0..plans.len() {
            let Plan { standing, paid } = plans[index];
            if is_late && standing.last_drop == LastDrop::Taken {
                continue;
            }
            let as_last = if is_late { self.after_late_drop } else { LastDrop::Settled };
            for choice in &stop.choices {
                let in_play =
                    Standing { counted: self.count(standing.counted, choice.types), ..standing };
                if let Some(idle_left) = standing.idle_left.checked_sub(1) {
                    let last_drop = if is_late { as_last } else { standing.last_drop };
                    plans.push(Plan {
                        standing: Standing { idle_left, last_drop, ..in_play },
                        paid,
                    });
                }
                let paid = self.payments.one_more(paid, choice.pays);
                if paid.is_empty() {
                    continue;
                }
                let paying =
                    Standing { wanted: in_play.wanted | choice.wanted_for_mana, ..in_play };
                if !is_late {
                    plans.push(Plan { standing: paying, paid });
                }
                let others = self.size + u64::from(standing.idle) - 1;
                if (is_late || standing.last_drop == LastDrop::Lacking)
                    && choice.untapped.allows(others)
                {
                    let wanted = paying.wanted | choice.wanted_to_enter;
                    plans.push(Plan {
                        standing: Standing { wanted, last_drop: as_last, ..paying },
                        paid,
                    });
                }
            }
        }
        merge_equal(plans);
    }

    /// The tallies with one more land of these types.
    fn count(&self, mut counted: u64, types: Bits) -> u64 {
        for tally in self.tallies.iter().filter(|tally| tally.types & types != 0) {
            let unset = tally.bits & !counted;
            counted |= unset & unset.wrapping_neg();
        }
        counted
    }

    /// The plans that are worth keeping before stop `next`, or the outcome if that is decided.
    fn settle(&self, mut plans: Vec<Plan>, next: usize) -> Result<Plans, bool> {
        let outlook = self.stops.get(next).map_or(self.at_end, |stop| stop.outlook);
        for Plan { standing, paid } in &mut plans {
            standing.wanted &= !standing.counted;
            let is_ready = standing.wanted == 0 && standing.idle_left == 0;
            if is_ready
                && standing.last_drop != LastDrop::Lacking
                && self.payments.is_complete(*paid)
            {
                return Err(true);
            }
            let is_open = |tally: &&Tally| tally.bits & (standing.wanted | outlook.asked) != 0;
            standing.counted &=
                self.tallies.iter().filter(is_open).map(|tally| tally.bits).sum::<u64>();
            let is_possible = standing.wanted & !outlook.raised == 0 && next < self.stops.len();
            *paid = if is_possible { paid.and(outlook.viable) } else { Paid::default() };
        }
        merge_equal(&mut plans);
        let mut words = vec![];
        for plan in &plans {
            let better = plans.iter().filter(|other| other.standing.beats(plan.standing));
            let paid = better.fold(plan.paid, |paid, other| paid.without(other.paid));
            if !paid.is_empty() {
                let Standing { idle, idle_left, last_drop, wanted, counted } = plan.standing;
                let small = u64::from_le_bytes([idle, idle_left, last_drop as u8, 0, 0, 0, 0, 0]);
                words.extend([small, wanted, counted]);
                words.extend(&paid.0[..self.payments.words()]);
            }
        }
        if words.is_empty() { Err(false) } else { Ok(words) }
    }

    fn read(&self, words: &[u64]) -> Vec<Plan> {
        let plans = words.chunks(3 + self.payments.words()).map(|words| {
            let [idle, idle_left, last_drop, ..] = words[0].to_le_bytes();
            let last_drop =
                [LastDrop::Lacking, LastDrop::Taken, LastDrop::Settled][usize::from(last_drop)];
            let mut paid = Paid::default();
            paid.0[..words.len() - 3].copy_from_slice(&words[3..]);
            Plan {
                standing: Standing {
                    idle,
                    idle_left,
                    last_drop,
                    wanted: words[1],
                    counted: words[2],
                },
                paid,
            }
        });
        plans.collect()
    }
}

impl Standing {
    /// Whether whatever completes the other plan completes this one, with the same payment.
    fn beats(self, other: Self) -> bool {
        self != other
            && (self.idle, self.idle_left) == (other.idle, other.idle_left)
            && (self.last_drop == other.last_drop || self.last_drop == LastDrop::Settled)
            && self.wanted & !other.wanted == 0
            && other.counted & !self.counted == 0
    }
}

fn merge_equal(plans: &mut Vec<Plan>) {
    plans.sort_unstable_by_key(|plan| plan.standing);
    plans.dedup_by(|later, kept| {
        if later.standing == kept.standing {
            kept.paid = kept.paid.or(later.paid);
        }
        later.standing == kept.standing
    });
}

/// What a land needs in play to enter untapped, as a count of all lands, itself included.
fn with_itself(one: LandUse) -> (u8, Bits) {
    let (count, types) = one.untapped.with;
    (count + u8::from(one.types & types != 0), types)
}

fn tallies<'a>(uses: impl Iterator<Item = &'a LandUse>) -> Result<Vec<Tally>, TooBig> {
    let mut asked: Vec<(Bits, u8)> = vec![];
    for (count, types) in uses.flat_map(|&one| [(1, one.needs), with_itself(one)]) {
        match asked.iter_mut().find(|(known, _)| *known == types) {
            Some((_, most)) => *most = count.max(*most),
            None if types != 0 => asked.push((types, count)),
            None => {}
        }
    }
    let (mut tallies, mut used) = (vec![], 0);
    for (types, most) in asked {
        if used + u32::from(most) >= u64::BITS {
            return Err(TooBig::States);
        }
        tallies.push(Tally { types, bits: ((1 << most) - 1) << used });
        used += u32::from(most);
    }
    Ok(tallies)
}

/// A plan that leaves such a land out can put it in for a land whose symbol it pays, unless every
/// such land is there for its types: at most one for each of the `needs`, and for each other land.
/// A plan that has it in already can drop it last, whatever it is used for.
fn can_always_drop(cast: &Cast, choices: &[Choice], size: u64, needs: u64) -> bool {
    let enters = |choice: &&Choice| {
        choice.untapped.allows(size.saturating_sub(1)) && choice.wanted_to_enter == 0
    };
    let freely = choices.iter().filter(enters).filter(|choice| choice.wanted_for_mana == 0);
    let pays = freely.fold(0, |all, choice| all | choice.pays);
    let payable = cast.symbols.iter().enumerate().filter(|(symbol, _)| pays >> symbol & 1 == 1);
    payable.map(|(_, (_, count))| count).sum::<u64>() > needs.min(size / 2)
        && choices.iter().all(|choice| enters(&choice) || (needs == 0 && choice.pays & !pays == 0))
}
