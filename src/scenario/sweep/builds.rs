//! Lists every build that `--swaps` allows. Cards that the question cannot tell apart form a class,
//! and builds that differ only within a class are tried once.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::deck::{CardId, ListId, Target, copy_limit};
use crate::fault::{Fault, Limit, Result};
use crate::scenario::Scenario;
use crate::scenario::dealing::binding::Binding;
use crate::scenario::deck::RowLibrary;
use crate::scenario::deck::swaps::{Candidate, Swaps};
use crate::scenario::inputs::Input;
use crate::scenario::swapped::{Build, Move, Moved};

/// The picks for one direction of a swap, out or in, indexed by how many cards they move.
type Picks = Vec<Vec<Pick>>;

/// All the builds to try. Each pairs a pick of cards to take out with a pick of as many cards to
/// put in.
pub(crate) struct Builds {
    /// The swaps that every build has made already.
    base: Arc<Build>,
    outs: Picks,
    ins: Picks,
    /// The only builds to try, where some were chosen from all that the picks make.
    shortlist: Option<Vec<Build>>,
    /// How many builds there are.
    pub(crate) len: u64,
    /// Whether the builds come from the ranges of `--with` and `--without`.
    pub(crate) are_swept: bool,
}

/// One choice of cards to take out, or to put in.
struct Pick {
    moves: Arc<[Move]>,
    /// The classes that it moves. A build never moves one class both out and in.
    classes: Vec<usize>,
}

/// Interchangeable cards that can move in one direction: a class, or the cards of one `--with` or
/// `--without`.
struct Supply {
    /// A move for each card, with the most copies that can move. Earlier cards are used up first.
    moves: Vec<Move>,
    /// The numbers of cards that a pick may take from this supply.
    counts: Vec<u64>,
    class: Option<usize>,
}

impl Builds {
    /// Returns `None` without `--swaps`. More than `most` builds are refused before any is listed.
    pub(crate) fn new(scenario: &Scenario, most: u64) -> Result<Option<Self>> {
        let Some(swaps) = &scenario.deck.swaps else { return Ok(None) };
        Self::adding(scenario, swaps, Arc::default(), swaps.most, most).map(Some)
    }

    /// The builds that make at most one swap after those of `base`, and undo none of them.
    pub(crate) fn one_more(scenario: &Scenario, base: Arc<Build>, most: u64) -> Result<Self> {
        let swaps = scenario.deck.swaps.as_ref().ok_or(Fault::StepsWithoutSwaps)?;
        let varies = |input: &&Input| match input.is_change() && swaps.are_swept {
            true => !input.axis().contains(0),
            false => input.axis().len() > 1,
        };
        if let Some(input) = scenario.inputs.iter().find(varies) {
            return Err(Fault::StepsWithSweep(input.name.clone()));
        }
        Self::adding(scenario, swaps, base, swaps.most.min(1), most)
    }

    /// The builds that swap up to so many more `cards`.
    fn adding(
        scenario: &Scenario,
        swaps: &Swaps,
        base: Arc<Build>,
        cards: u64,
        most: u64,
    ) -> Result<Self> {
        let are_swept = swaps.are_swept;
        let [outs, ins] = match are_swept {
            true => [false, true].map(|adds| swept_supplies(scenario, &base, cards, adds)),
            false => {
                let classes = classes(scenario, swaps)?;
                [false, true].map(|adds| class_supplies(scenario, &base, cards, &classes, adds))
            }
        };
        let [ways_out, ways_in] = [&outs, &ins].map(|supplies| ways(supplies, cards));
        let by_size: Vec<u64> =
            ways_out[0].iter().zip(&ways_in[0]).map(|(a, b)| a.saturating_mul(*b)).collect();
        let builds = by_size.iter().fold(0, |all: u64, own| all.saturating_add(*own));
        if builds > most {
            return Err(Limit::Builds {
                builds: (builds < u64::MAX).then_some(builds),
                most,
                are_swept,
            }
            .into());
        }
        let list = |supplies: &[Supply], ways: &[Vec<u64>]| -> Picks {
            let each = (0..).zip(&by_size).map(|(size, &builds)| {
                if builds > 0 { picks(supplies, ways, size) } else { vec![] }
            });
            each.collect()
        };
        let mut all = Self {
            base,
            outs: list(&outs, &ways_out),
            ins: list(&ins, &ways_in),
            shortlist: None,
            len: 0,
            are_swept,
        };
        all.len = all.pairs().count() as u64;
        if all.len == 0 { Err(Fault::NoSwapPossible) } else { Ok(all) }
    }

    /// Narrows these builds to the `chosen` ones, and the one that swaps nothing more if that is among
    /// them.
    pub(crate) fn narrowed(self, chosen: impl Iterator<Item = Build>) -> Self {
        let mut shortlist: Vec<Build> = chosen.collect();
        shortlist.extend(self.each().filter(|build| build.outs.len() == self.base.outs.len()));
        shortlist.sort_by_cached_key(|build| Reverse((build.outs.len(), build.card_lists())));
        shortlist.dedup_by_key(|build| build.card_lists());
        Self { len: shortlist.len() as u64, shortlist: Some(shortlist), ..self }
    }

    /// The picks out and in of every build, starting with those that swap the most cards.
    fn pairs(&self) -> impl Iterator<Item = (&Pick, &Pick)> {
        let by_size = self.outs.iter().zip(&self.ins).rev();
        let pairs = by_size.flat_map(|(outs, ins)| {
            outs.iter().flat_map(move |out| ins.iter().map(move |put_in| (out, put_in)))
        });
        pairs
            .filter(|(out, put_in)| !out.classes.iter().any(|class| put_in.classes.contains(class)))
    }

    /// The builds from the last to the first, which is the order in which a sweep visits them.
    pub(crate) fn each(&self) -> impl Iterator<Item = Build> {
        let after = |made: &[Move], pick: &Pick| match made {
            [] => pick.moves.clone(),
            _ => [made, &pick.moves].concat().into(),
        };
        let pairs = self.pairs().take_while(|_| self.shortlist.is_none());
        let all = pairs.map(move |(out, put_in)| Build {
            outs: after(&self.base.outs, out),
            ins: after(&self.base.ins, put_in),
        });
        all.chain(self.shortlist.iter().flatten().cloned())
    }
}

/// A supply for each `--with` if `adds`, and otherwise for each `--without`.
fn swept_supplies(
    Scenario { deck, inputs, limits, .. }: &Scenario,
    base: &Build,
    cards: u64,
    adds: bool,
) -> Vec<Supply> {
    let supplies = deck.adjustments.iter().filter(|change| change.adds == adds).map(|change| {
        let library = deck.pool.library(ListId(0));
        let held: u64 = change.cards.iter().map(|&card| library.count(card)).sum();
        let limit = limits.and_then(|game| copy_limit(&deck.pool, game, change.cards[0]));
        let most =
            if adds { limit.map_or(u64::MAX, |limit| limit.saturating_sub(held)) } else { held };
        let made = base.count_of(change.key);
        let is_asked = |count: &u64| {
            inputs.counts(change.key).is_some_and(|counts| counts.contains(made + count))
        };
        let only = Move {
            what: Moved::Input(change.key),
            name: change.label.clone(),
            count: most,
            alike: Arc::default(),
        };
        Supply {
            moves: vec![only],
            counts: (0..=(most - made).min(cards)).filter(is_asked).collect(),
            class: None,
        }
    });
    supplies.collect()
}

/// Sorts the candidates into classes, whose cards no goal tells apart in any build.
fn classes<'a>(scenario: &Scenario, swaps: &'a Swaps) -> Result<Vec<Vec<&'a Candidate>>> {
    let pool = &scenario.deck.pool;
    let lands = |card| pool.knowledge.facts(card).into_iter().flat_map(|facts| facts.lands());
    let fetches = |card: CardId| lands(card).any(|face| face.mana.fetches().next().is_some());
    // What a fetch land makes depends on which other lands a build has.
    let has_fetches = scenario.goes_by_lands() && pool.library_cards().any(fetches);
    // These cards differ from all others in ways that their piles do not show.
    let stands_alone = |card: CardId| {
        let is_spell =
            scenario.spells.iter().flat_map(|all| &all.each).any(|spell| spell.card == card);
        let is_held = scenario.holding.iter().any(|held| held.target == Some(Target::Card(card)));
        is_spell
            || is_held
            || has_fetches && (fetches(card) || lands(card).any(|face| face.land_types().0 != 0))
    };
    // Cards are of one class if they share a pile for every goal, and neither stands alone.
    let mut signatures: Vec<_> = swaps
        .cards
        .iter()
        .map(|one| (stands_alone(one.card).then_some(one.card), vec![]))
        .collect();
    let with_every_land = RowLibrary { list: ListId(0), absent_lands: vec![] };
    let sampling = scenario.sampling().filter(|_| !swaps.is_shortlist);
    for goal in scenario.all_goals() {
        let binding = Binding::new(scenario, &with_every_land, goal, sampling, &mut vec![])?;
        for (one, (_, piles)) in swaps.cards.iter().zip(&mut signatures) {
            piles.push(binding.piles.iter().position(|pile| pile.cards.contains(&one.card)));
        }
    }
    let mut classes: BTreeMap<_, Vec<&Candidate>> = BTreeMap::new();
    for (one, signature) in swaps.cards.iter().zip(signatures) {
        classes.entry(signature).or_default().push(one);
    }
    let mut classes: Vec<_> = classes.into_values().collect();
    classes.sort_by_key(|class| class[0].card);
    Ok(classes)
}

/// A supply for each class: of the copies that can come in if `adds`, and otherwise of those that
/// can go out.
fn class_supplies(
    scenario: &Scenario,
    base: &Build,
    most_cards: u64,
    classes: &[Vec<&Candidate>],
    adds: bool,
) -> Vec<Supply> {
    let supplies = classes.iter().enumerate().map(|(class, cards)| {
        let counts =
            cards.iter().map(|one| match (adds, base.added_and_taken(|card| card == one.card)) {
                (true, (added, 0)) => (one.card, one.room - added),
                (false, (0, taken)) => (one.card, one.spare - taken),
                _ => (one.card, 0),
            });
        let counts: Vec<_> = counts.filter(|&(_, count)| count > 0).collect();
        let alike: Arc<[CardId]> = counts.iter().map(|&(card, _)| card).collect();
        let moves = counts.iter().map(|&(card, count)| Move {
            what: Moved::Card(card),
            name: scenario.deck.pool.named(Target::Card(card)).label,
            count,
            alike: alike.clone(),
        });
        let most = counts.iter().map(|(_, count)| count).sum::<u64>().min(most_cards);
        Supply { moves: moves.collect(), counts: (0..=most).collect(), class: Some(class) }
    });
    supplies.collect()
}

/// Counts picks without listing them: `ways[i][n]` is the number of ways to move `n` cards with the
/// supplies from position `i` on.
fn ways(supplies: &[Supply], most: u64) -> Vec<Vec<u64>> {
    let mut ways = vec![(0..=most).map(|size| u64::from(size == 0)).collect::<Vec<_>>()];
    for supply in supplies.iter().rev() {
        let later = &ways[ways.len() - 1];
        let of_size = |size: u64| {
            let rests = supply.counts.iter().filter_map(|&count| size.checked_sub(count));
            rests.fold(0, |all: u64, rest| all.saturating_add(later[rest as usize]))
        };
        ways.push((0..=most).map(of_size).collect());
    }
    ways.reverse();
    ways
}

/// Every pick of `size` cards. Those that move the earliest cards come last.
fn picks(supplies: &[Supply], ways: &[Vec<u64>], size: u64) -> Vec<Pick> {
    let mut partial = vec![(size, vec![], vec![])];
    for (supply, later) in supplies.iter().zip(&ways[1..]) {
        let mut longer = vec![];
        for (left, moves, classes) in partial {
            for &count in supply
                .counts
                .iter()
                .filter(|&&count| count <= left && later[(left - count) as usize] > 0)
            {
                let (mut moves, mut classes): (Vec<Move>, Vec<usize>) =
                    (Vec::clone(&moves), Vec::clone(&classes));
                moves.extend(supply.moving(count));
                classes.extend(supply.class.filter(|_| count > 0));
                longer.push((left - count, moves, classes));
            }
        }
        partial = longer;
    }
    partial.into_iter().map(|(_, moves, classes)| Pick { moves: moves.into(), classes }).collect()
}

impl Supply {
    /// The moves that take `count` cards from this supply.
    fn moving(&self, mut count: u64) -> impl Iterator<Item = Move> {
        self.moves.iter().map_while(move |one| {
            let own = one.count.min(count);
            count -= own;
            (own > 0).then(|| Move { count: own, ..one.clone() })
        })
    }
}
