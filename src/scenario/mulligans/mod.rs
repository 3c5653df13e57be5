//! How mulligans are taken: the flags, checked against each other and against the game.

pub(super) mod redraw;

use std::ops::RangeInclusive;

use super::inputs::{InputList, Values};
use super::names::Names;
use super::request::{Request, RowCards};
use crate::cards::Selector;
use crate::condition::{Condition, CountTest, Form, Window};
use crate::counts::Counts;
use crate::deck::Named;
use crate::fault::{Fault, Result, Unplayable};
use crate::game::{Bottom, MulliganRule};
use crate::inputs::Key;
use crate::note::Note;

const KARSTEN: &str = "karsten";
/// How many lands a hand needs for Frank Karsten to keep it: first where the next mulligan is free,
/// and then for each hand after that.
const KARSTEN_FREE_HAND: RangeInclusive<u64> = 3..=5;
const KARSTEN_HANDS: [RangeInclusive<u64>; 3] = [2..=5, 2..=5, 2..=6];
/// Under his rules, lands beyond this many go to the bottom first.
const KARSTEN_LANDS_HELD: u64 = 3;
/// By default, `hyper keep` weighs mulligans down to a hand of this size.
const SMALLEST_HAND: u64 = 4;

/// The rules by which hands are kept or given back. The numbers that go with them, such as
/// `--mulligans`, can be swept and so are inputs.
pub(crate) struct Policy {
    pub(crate) rule: MulliganRule,
    /// The most mulligans that the rule or the game allows.
    pub(crate) allowed: Option<u64>,
    /// The conditions for keeping each hand in turn. With none, every choice is the best for the
    /// goal.
    pub(crate) keeps: Vec<Condition<Named>>,
    /// The cards that go to the bottom first, each with how many of them stay in hand. That number
    /// is `None` where an input has it.
    pub(crate) bottom_over: Vec<(Named, Option<u64>)>,
    /// Whether the other cards for the bottom are picked at random, and not as best serves the
    /// goal.
    pub(crate) at_random: bool,
    /// Whether these are Frank Karsten's rules. After the spare lands, spells then go to the bottom.
    pub(crate) is_karstens: bool,
    pub(crate) known_hand: KnownHand,
    /// Why a simulation cannot follow these rules, if it cannot.
    pub(crate) unplayable: Option<Unplayable>,
}

/// What a policy depends on, of the rest of the question.
pub(super) struct Setting {
    pub(super) has_given: bool,
    /// The size of a known hand.
    pub(super) cards_held: u64,
    pub(super) is_simulated: bool,
}

/// How the hand that `hyper keep` judges puts cards on the bottom. A simulation bottoms at random
/// from the hands that it deals, but it can play each way to bottom this one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KnownHand {
    LikeAnyOther,
    /// The rules come first, and the choices that they leave open serve the goal.
    BestWithinRules,
    /// The user gave no rules, so those that stand in for best play do not bind this hand.
    Best,
}

impl Policy {
    /// Returns `None` if the question has no mulligans.
    pub(super) fn new(
        request: &Request,
        &Setting { has_given, cards_held, is_simulated }: &Setting,
        names: &mut Names<'_>,
        inputs: &mut InputList,
    ) -> Result<Option<Self>> {
        let asked = &request.mulligan;
        if !request.holding.is_empty() && !asked.judges_hand {
            let has_flags = [Key::Mulligans, Key::FreeMulligans, Key::SwapAtMost]
                .into_iter()
                .any(|key| request.has(key));
            let has_rules = !asked.keeps.is_empty()
                || !asked.bottom_over.is_empty()
                || asked.rule.is_some()
                || asked.bottom.is_some();
            return if has_flags || has_rules {
                Err(Fault::HoldingWithMulligans)
            } else {
                Ok(None)
            };
        }
        if asked.judges_hand {
            inputs.add_choice(Key::Choice, vec!["keep".into(), "mulligan".into()]);
        }
        if are_karstens(request, is_simulated, names)? {
            let policy = Self::karsten(request, names, inputs)?;
            let is_implied = asked.judges_hand && asked.keeps.is_empty() && asked.bottom.is_none();
            let known_hand = if is_implied { KnownHand::Best } else { KnownHand::LikeAnyOther };
            return Ok(Some(Self { known_hand, ..policy }));
        }
        let costs_cards = request.has(Key::FreeMulligans)
            || !asked.bottom_over.is_empty()
            || asked.bottom.is_some();
        let rule = asked.rule.or(request.game.and_then(|game| game.mulligan));
        let allowed = match (rule, asked.rule) {
            (Some(MulliganRule::Swap), _) => Some(1),
            (_, Some(_)) => None,
            (_, None) => request.game.and_then(|game| game.most_mulligans),
        };
        let most = match request.counts.get(&Key::Mulligans) {
            Some(counts) => counts.most(),
            None if asked.judges_hand => {
                let most = allowed.unwrap_or_else(|| down_to_smallest_hand(request, cards_held));
                inputs.add(Key::Mulligans, Values::Counts(Counts::one(most)));
                most
            }
            None if !asked.keeps.is_empty() => {
                let most = asked.keeps.len() as u64;
                inputs.add(Key::Mulligans, Values::Counts(Counts::one(most)));
                most
            }
            None if asked.rule.is_some() || costs_cards || request.has(Key::SwapAtMost) => {
                return Err(Fault::PolicyWithoutMulligans);
            }
            None => return Ok(None),
        };
        if most > 0 || asked.judges_hand {
            check_defined(request, has_given, rule)?;
        }
        let rule = rule.unwrap_or(MulliganRule::London);
        let unplayable = unplayable(request, rule).filter(|_| most > 0 || asked.judges_hand);
        if rule == MulliganRule::Swap && costs_cards {
            return Err(Fault::SwapCostsNothing);
        }
        if rule == MulliganRule::London && request.has(Key::SwapAtMost) {
            return Err(Fault::LondonSwapsNothing);
        }
        if asked.keeps.len() as u64 > most {
            names.notes.push(Note::UnusedKeeps { mulligans: most });
        }

        let keeps: Vec<_> = names
            .read_all(&asked.keeps, Form::Condition)?
            .into_iter()
            .map(|keep| keep.condition)
            .collect();
        if let Some(window) =
            keeps.iter().flat_map(Condition::windows).find(|&window| window != Window::Hand)
        {
            return Err(Fault::KeepLooksPastHand(window));
        }
        if keeps.iter().any(|keep| !keep.casts().is_empty()) {
            return Err(Fault::CastInKeep);
        }
        let mut bottom_over = vec![];
        for (index, rule) in asked.bottom_over.iter().enumerate() {
            let held = rule.counts.clone();
            let held = held.ok_or_else(|| Fault::BottomOverWithoutCount(rule.name.clone()))?;
            bottom_over.push((names.find_for(Key::BottomOver(index), &rule.name)?, None));
            inputs.add_named(Key::BottomOver(index), &rule.name, held);
        }
        let at_random = is_simulated || asked.bottom == Some(Bottom::Random);
        if asked.bottom.is_some() {
            inputs.add_choice(Key::Bottom, vec![if at_random { "random" } else { "best" }.into()]);
        }
        let known_hand = match asked.bottom {
            None if is_simulated && asked.judges_hand => KnownHand::BestWithinRules,
            _ => KnownHand::LikeAnyOther,
        };
        Ok(Some(Self {
            rule,
            allowed,
            keeps,
            bottom_over,
            at_random,
            is_karstens: false,
            known_hand,
            unplayable,
        }))
    }

    /// Frank Karsten's policy. Spare lands go to the bottom first, and then spells.
    fn karsten(request: &Request, names: &mut Names<'_>, inputs: &mut InputList) -> Result<Self> {
        // Where no card has facts, as in a deck of groups, the lands are those that are named so.
        let land = names
            .by_facts(Selector::Land)
            .or_else(|fault| names.find("land").map_err(|_| fault))?;
        let given_free = request.counts.get(&Key::FreeMulligans).map(Counts::most);
        let free = given_free.or(request.game.map(|game| game.free_mulligans)).unwrap_or(0).min(100)
            as usize;
        let lands = std::iter::repeat_n(KARSTEN_FREE_HAND, free).chain(KARSTEN_HANDS);
        let keeps: Vec<_> = lands.map(|lands| CountTest::Between(lands).of(land.clone())).collect();
        if !request.has(Key::Mulligans) {
            let taken = request.counts.get(&Key::Taken).map_or(0, Counts::most);
            inputs.add(Key::Mulligans, Values::Counts(Counts::one(taken.max(keeps.len() as u64))));
        }
        Ok(Self {
            rule: MulliganRule::London,
            allowed: None,
            keeps,
            bottom_over: vec![(land, Some(KARSTEN_LANDS_HELD))],
            at_random: true,
            is_karstens: true,
            known_hand: KnownHand::LikeAnyOther,
            unplayable: None,
        })
    }
}

/// Whether the mulligans are Frank Karsten's. They are in a mana report, by
/// `--keep karsten`, and where a Magic list's hand is judged by simulation with no rule given.
fn are_karstens(request: &Request, is_simulated: bool, names: &mut Names<'_>) -> Result<bool> {
    let asked = &request.mulligan;
    let has_other_rules = !asked.bottom_over.is_empty()
        || asked.bottom == Some(Bottom::Best)
        || asked.rule == Some(MulliganRule::Swap)
        || request.has(Key::SwapAtMost)
        || request.counts.get(&Key::FreeMulligans).is_some_and(Counts::is_swept);
    let is_named =
        asked.keeps.iter().any(|keep| is_karsten(&keep.text) && names.find(KARSTEN).is_err());
    if is_named {
        let is_london = request.game.is_none_or(|game| {
            game.mulligan == Some(MulliganRule::London) && game.most_mulligans.is_none()
        });
        if has_other_rules || asked.keeps.len() > 1 || !(is_london || asked.rule.is_some()) {
            return Err(Fault::KarstenWithOtherRules);
        }
        check_defined(request, false, Some(MulliganRule::London))?;
    }
    let is_implied = asked.judges_hand
        && is_simulated
        && asked.keeps.is_empty()
        && !has_other_rules
        && names.pool.is_listed()
        && names.by_facts(Selector::Land).is_ok();
    Ok(is_named || is_implied || matches!(request.goal.cards, RowCards::Spells(_)))
}

/// Whether the text of a `--keep` asks for Frank Karsten's rules.
pub(crate) fn is_karsten(keep: &str) -> bool {
    keep.trim().eq_ignore_ascii_case(KARSTEN)
}

/// Finds the choice, if any, that only counting can make well.
fn unplayable(request: &Request, rule: MulliganRule) -> Option<Unplayable> {
    if rule == MulliganRule::Swap {
        Some(Unplayable::Swap)
    } else if request.mulligan.keeps.is_empty() {
        Some(Unplayable::BestKeep)
    } else if request.mulligan.bottom == Some(Bottom::Best) {
        Some(Unplayable::BestBottom)
    } else {
        None
    }
}

/// How many mulligans lead from `hand` cards down to the smallest hand. It is at least 1, and at
/// least `--taken`.
fn down_to_smallest_hand(request: &Request, hand: u64) -> u64 {
    let most_of = |key| request.counts.get(&key).map(Counts::most);
    let free = most_of(Key::FreeMulligans).or(request.game.map(|game| game.free_mulligans));
    let most = hand.saturating_sub(SMALLEST_HAND) + free.unwrap_or(0);
    most.max(most_of(Key::Taken).unwrap_or(0)).max(1)
}

/// Refuses mulligans that have no defined answer.
fn check_defined(request: &Request, has_given: bool, rule: Option<MulliganRule>) -> Result<()> {
    if let (None, Some(game)) = (rule, request.game) {
        Err(Fault::GameHasNoMulligan(game))
    } else if has_given && request.mulligan.keeps.is_empty() {
        Err(Fault::GivenWithBestPlay)
    } else if request.has(Key::Cantrips) {
        Err(Fault::MulligansWithCantrips)
    } else {
        Ok(())
    }
}
