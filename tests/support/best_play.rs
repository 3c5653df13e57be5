//! Best play by a plain search, card by card. It shares nothing with the program's: it forgets no
//! card, tries every choice and plays every game to its end.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::FxHashMap;

use crate::support::deals::{
    Card, Cards, Condition, Ratio, Seen, Window, joined, orders, set, splits,
};

/// The name that lands have.
pub const LAND: u8 = 4;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    Draw(usize),
    Mill(usize),
    Look(usize, usize, Option<u8>),
    Scry(usize),
    Order(usize),
    Search(usize, u8),
    SearchToPlay(usize, u8),
    Discard(usize, Option<u8>),
    DiscardHand,
    Return(usize),
    Shuffle,
    ShuffleHand,
    BottomHand,
    May(Box<Self>),
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub cards: u8,
    pub pay: Option<usize>,
    pub onto: Option<u8>,
    /// With its name, which may be empty.
    pub once: Option<&'static str>,
    pub bars_draws: bool,
    pub steps: Vec<Step>,
}

impl Effect {
    fn draws(&self) -> bool {
        let is_draw = |step: &Step| matches!(step, Step::Draw(_));
        self.steps
            .iter()
            .any(|step| if let Step::May(step) = step { is_draw(step) } else { is_draw(step) })
    }
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    hand: Cards,
    played: Cards,
    /// The top card is the last.
    known: Cards,
    unknown: Cards,
    bottom: Cards,
    /// So many of the unknown cards.
    prizes: usize,
    lands: usize,
    spent: usize,
    has_played_land: bool,
    has_played_energy: bool,
    /// The cards that were played on an earlier turn and not yet played onto, and those of this turn.
    ready: Cards,
    new: Cards,
    used: BTreeSet<String>,
    has_drawn: bool,
    are_draws_barred: bool,
    /// The cards that counted at the end of each turn, from the opening hand on.
    turns: Vec<Cards>,
    /// The next is the last.
    steps: Vec<Step>,
}

pub struct Player<'a> {
    pub effects: &'a [Effect],
    pub goal: &'a Condition,
    /// For each turn.
    pub draws: Vec<usize>,
    pub extra: usize,
    pub prizes: usize,
    /// Pokémon's rules: the names of the cards that can always be played, of those that can once a turn,
    /// and whether the first turn bars Supporters.
    pub basics: u8,
    pub energy: u8,
    pub bars_first_supporter: bool,
}

struct Search<'a> {
    player: &'a Player<'a>,
    known: FxHashMap<State, Ratio>,
}

impl Seen for State {
    fn turn(&self) -> usize {
        self.turns.len() - 1
    }

    fn cards(&self, window: Option<Window>) -> Cards {
        match window {
            None => joined([&self.hand, &self.played]),
            Some(Window::Turn(turn)) => self.turns[turn],
            Some(Window::Deck) => joined([&self.known, &self.unknown, &self.bottom]),
            Some(_) => self.turns[0],
        }
    }
}

impl State {
    fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut next = self.clone();
        change(&mut next);
        for cards in [
            &mut next.hand,
            &mut next.played,
            &mut next.unknown,
            &mut next.bottom,
            &mut next.ready,
            &mut next.new,
        ] {
            cards.sort();
        }
        next
    }

    fn play(&self, cards: &[Card]) -> Self {
        self.with(|next| {
            next.played.extend_from_slice(cards);
            next.new.extend_from_slice(cards);
        })
    }

    /// Every equally likely way to see the top cards.
    fn see(&self, cards: usize) -> Vec<(Cards, Self)> {
        let mut after = self.clone();
        let known = after.known.split_off(self.known.len().saturating_sub(cards));
        let unknown = (cards - known.len()).min(self.unknown.len() - self.prizes);
        let each = splits(&self.unknown, unknown).into_iter();
        each.map(|(seen, unknown)| (joined([&known, &seen]), Self { unknown, ..after.clone() }))
            .collect()
    }

    fn on_top(&self, cards: &[Card]) -> Vec<Self> {
        let mut all = vec![];
        orders(cards, cards.len(), &mut |order| {
            all.push(self.with(|next| next.known.extend_from_slice(order)))
        });
        all
    }

    fn shuffled(&self) -> Self {
        self.with(|next| next.unknown.extend(next.known.drain(..).chain(next.bottom.drain(..))))
    }
}

/// How many of the cards have any of these names.
fn named(cards: &[Card], names: Option<u8>) -> usize {
    cards.iter().filter(|card| names.is_none_or(|names| card.names & names != 0)).count()
}

/// Every way to take at most so many of the cards with these names.
fn takings(cards: &[Card], most: usize, names: Option<u8>) -> impl Iterator<Item = (Cards, Cards)> {
    let all = (0..=most).flat_map(|size| splits(cards, size));
    all.filter(move |(taken, _)| {
        names.is_none_or(|names| taken.iter().all(|card| card.names & names != 0))
    })
}

impl Player<'_> {
    /// Of each start: a hand, the cards on the bottom and the library.
    pub fn worths(&self, starts: &[[Cards; 3]]) -> Vec<Ratio> {
        let mut search = Search { player: self, known: FxHashMap::default() };
        let each = starts.iter().map(|&[hand, bottom, unknown]| {
            let start = State { hand, bottom, unknown, prizes: self.prizes, ..State::default() };
            let actives = splits(&start.hand, 1)
                .into_iter()
                .filter(|(card, _)| card[0].names & self.basics != 0);
            let each =
                actives.map(|(card, hand)| search.end_turn(&State { hand, ..start.play(&card) }));
            each.max().unwrap_or_else(|| search.end_turn(&start))
        });
        each.collect()
    }
}

impl Search<'_> {
    fn value(&mut self, state: &State) -> Ratio {
        if let Some(&known) = self.known.get(state) {
            return known;
        }
        let value = match state.steps.split_last() {
            Some((step, later)) => self.step(step, &State { steps: later.into(), ..state.clone() }),
            None => self.choose(state),
        };
        self.known.insert(state.clone(), value);
        value
    }

    fn best(&mut self, choices: impl IntoIterator<Item = State>) -> Ratio {
        let distinct: BTreeSet<State> = choices.into_iter().collect();
        distinct.iter().map(|choice| self.value(choice)).max().unwrap()
    }

    fn end_turn(&mut self, state: &State) -> Ratio {
        let next = state.with(|next| {
            let mut counted = state.cards(None);
            counted.sort();
            next.turns.push(counted);
            (next.spent, next.has_played_land, next.used) = (0, false, BTreeSet::new());
            (next.has_drawn, next.are_draws_barred, next.has_played_energy) = (false, false, false);
            if !state.turns.is_empty() {
                next.ready.append(&mut next.new);
            }
            if state.turns.is_empty() && self.player.bars_first_supporter {
                next.used.insert("supporter".into());
            }
        });
        if let Some(&draws) = self.player.draws.get(next.turn()) {
            return self.value(&next.with(|next| next.steps.push(Step::Draw(draws))));
        }
        let ends = next
            .see(self.player.extra)
            .into_iter()
            .map(|(seen, end)| end.with(|end| end.hand.extend(seen)));
        let ends = ends.flat_map(|end| {
            let each = splits(&end.unknown, end.prizes).into_iter();
            each.map(move |(_, unknown)| State { unknown, ..end.clone() })
        });
        Ratio::mean(
            &ends.map(|end| Ratio::new(self.player.goal.value(&end), 1)).collect::<Vec<_>>(),
        )
    }

    fn choose(&mut self, state: &State) -> Ratio {
        let (effects, mut choices) = (self.player.effects, vec![]);
        let has_lands = effects.iter().any(|effect| effect.pay.is_some());
        for (card, hand) in splits(&state.hand, 1) {
            let played = State { hand, ..state.play(&card) };
            if card[0].names & self.player.energy != 0 && !state.has_played_energy {
                choices.push(State { has_played_energy: true, ..played.clone() });
            }
            if has_lands && card[0].names & LAND != 0 && !state.has_played_land {
                choices.push(State {
                    lands: state.lands + 1,
                    has_played_land: true,
                    ..played.clone()
                });
            }
            if card[0].names & self.player.basics != 0 {
                choices.push(played.clone());
            }
            for (number, effect) in
                effects.iter().enumerate().filter(|(_, effect)| effect.cards & card[0].names != 0)
            {
                let once = effect
                    .once
                    .map(|name| if name.is_empty() { number.to_string() } else { name.into() });
                let can_pay = match effect.steps.first() {
                    Some(&Step::Discard(cards, names)) => named(&played.hand, names) >= cards,
                    Some(&Step::Return(cards)) => played.hand.len() >= cards,
                    _ => true,
                };
                let is_barred = (effect.bars_draws && state.has_drawn)
                    || (effect.draws() && state.are_draws_barred);
                let spent = state.spent + effect.pay.unwrap_or(0);
                if spent <= state.lands
                    && can_pay
                    && !is_barred
                    && once.as_ref().is_none_or(|name| !state.used.contains(name))
                {
                    let bases = splits(&state.ready, effect.onto.iter().count()).into_iter();
                    let bases = bases.filter(|(base, _)| named(base, effect.onto) == base.len());
                    choices.extend(bases.map(|(_, ready)| {
                        played.with(|next| {
                            next.ready = ready;
                            (next.spent, next.steps) =
                                (spent, effect.steps.iter().rev().cloned().collect());
                            next.used.extend(once.clone());
                            next.has_drawn |= effect.draws();
                            next.are_draws_barred |= effect.bars_draws;
                        })
                    }));
                }
            }
        }
        let passing = self.end_turn(state);
        choices.iter().map(|choice| self.value(choice)).fold(passing, Ratio::max)
    }

    fn after_seeing(
        &mut self,
        state: &State,
        cards: usize,
        choices: impl Fn(&[Card], State) -> Vec<State>,
    ) -> Ratio {
        let values =
            state.see(cards).into_iter().map(|(seen, after)| self.best(choices(&seen, after)));
        Ratio::mean(&values.collect::<Vec<_>>())
    }

    fn step(&mut self, step: &Step, state: &State) -> Ratio {
        if matches!(
            step,
            Step::Search(..) | Step::SearchToPlay(..) | Step::Shuffle | Step::ShuffleHand
        ) && state.prizes > 0
        {
            let each = splits(&state.unknown, state.prizes).into_iter();
            let values = each.map(|(_, unknown)| {
                self.step(step, &State { unknown, prizes: 0, ..state.clone() })
            });
            return Ratio::mean(&values.collect::<Vec<_>>());
        }
        let from_hand = |cards: usize| splits(&state.hand, cards.min(state.hand.len())).into_iter();
        match *step {
            Step::Draw(cards) => self.after_seeing(state, cards, |seen, after| {
                vec![after.with(|next| next.hand.extend_from_slice(seen))]
            }),
            Step::Mill(cards) => self.after_seeing(state, cards, |_, after| vec![after]),
            Step::Look(cards, take, names) => self.after_seeing(state, cards, |seen, after| {
                let each = takings(seen, take, names).map(|(taken, rest)| {
                    after.with(|next| {
                        next.hand.extend(taken);
                        next.bottom.extend(rest);
                    })
                });
                each.collect()
            }),
            Step::Scry(cards) => self.after_seeing(state, cards, |seen, after| {
                takings(seen, cards, None)
                    .flat_map(|(under, over)| {
                        after.with(|next| next.bottom.extend(under)).on_top(&over)
                    })
                    .collect()
            }),
            Step::Order(cards) => self.after_seeing(state, cards, |seen, after| after.on_top(seen)),
            Step::Search(take, names) => {
                let state = state.shuffled();
                let each = takings(&state.unknown, take, Some(names));
                self.best(each.map(|(taken, unknown)| State {
                    unknown,
                    ..state.with(|next| next.hand.extend(taken))
                }))
            }
            Step::SearchToPlay(take, names) => {
                let state = state.shuffled();
                self.best(takings(&state.unknown, take, Some(names)).map(|(taken, unknown)| {
                    State {
                        unknown,
                        lands: state.lands + named(&taken, Some(LAND)),
                        ..state.play(&taken)
                    }
                }))
            }
            Step::Discard(cards, names) => {
                let cards = cards.min(named(&state.hand, names));
                let each = from_hand(cards).filter(|(gone, _)| named(gone, names) == cards);
                self.best(each.map(|(_, hand)| State { hand, ..state.clone() }))
            }
            Step::BottomHand => self.value(&state.with(|next| next.bottom.append(&mut next.hand))),
            Step::DiscardHand => self.value(&State { hand: Cards::new(), ..state.clone() }),
            Step::Return(cards) => self.best(
                from_hand(cards)
                    .flat_map(|(back, hand)| State { hand, ..state.clone() }.on_top(&back)),
            ),
            Step::Shuffle => self.value(&state.shuffled()),
            Step::ShuffleHand => {
                self.value(&state.with(|next| next.bottom.append(&mut next.hand)).shuffled())
            }
            Step::May(ref step) => self.step(step, state).max(self.value(state)),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Draw(cards) => write!(out, "draw {cards}"),
            Self::Mill(cards) => write!(out, "mill {cards}"),
            Self::Look(cards, take, names) => {
                write!(out, "look {cards} take {take} {}", names.map(set).unwrap_or_default())
            }
            Self::Scry(cards) => write!(out, "scry {cards}"),
            Self::Order(cards) => write!(out, "order {cards}"),
            Self::Search(take, names) => write!(out, "search {take} {}", set(*names)),
            Self::SearchToPlay(take, names) => write!(out, "search {take} {} to play", set(*names)),
            Self::Discard(cards, names) => {
                write!(out, "discard {cards} {}", names.map(set).unwrap_or_default())
            }
            Self::BottomHand => write!(out, "bottom hand"),
            Self::DiscardHand => write!(out, "discard hand"),
            Self::Return(cards) => write!(out, "return {cards}"),
            Self::Shuffle => write!(out, "shuffle"),
            Self::ShuffleHand => write!(out, "shuffle hand"),
            Self::May(step) => write!(out, "may {step}"),
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut steps: Vec<String> = self.pay.iter().map(|mana| format!("pay {mana}")).collect();
        steps.extend(self.onto.map(|names| format!("onto {}", set(names))));
        steps.extend(self.once.map(|name| format!("once {name}")));
        steps.extend(self.bars_draws.then(|| "no draws".into()));
        steps.extend(self.steps.is_empty().then(|| "play".into()));
        steps.extend(self.steps.iter().map(Step::to_string));
        write!(out, " --effect '{}: {}'", set(self.cards), steps.join(", "))
    }
}
