//! A plain search for tests, which shares nothing with the quick one.
//!
//! It reads the cards' words as they stand, makes each mana in one definite colour before spending
//! it, and visits every state that any legal move leads to. It knows no white and no red.

use std::collections::HashSet;

use crate::cards::{
    Ability, Colors, Condition, Cost, Entry, Face, Facts, LandTypes, Makes, ManaStep, Purposes,
    Rule, When,
};

const COLORS: Colors = Colors(0b1_0110);

/// A card of the library, and one of its faces.
type FaceAt = (usize, usize);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    turn: u64,
    lands_played: usize,
    hand: Vec<usize>,
    /// Each face in play, and whether it is tapped.
    in_play: Vec<(FaceAt, bool)>,
    treasures: Vec<Colors>,
    pool: Vec<(Colors, Purposes)>,
}

pub(super) struct Game<'a> {
    pub(super) library: &'a [Facts],
    /// Each card that is drawn, with its turn.
    pub(super) drawn: &'a [(usize, u64)],
}

impl Game<'_> {
    pub(super) fn can_pay(&self, cost: &Cost, turn: u64) -> bool {
        let (mut open, mut seen) = (vec![self.next_turn(&State::default())], HashSet::new());
        while let Some(mut state) = open.pop() {
            state.hand.sort_unstable();
            state.in_play.sort_unstable();
            state.treasures.sort_unstable();
            state.pool.sort_unstable();
            if !seen.insert(state.clone()) {
                continue;
            }
            if state.turn < turn {
                open.push(self.next_turn(&state));
            } else if !paid(&state, Some(cost)).is_empty() {
                return true;
            }
            open.extend(self.moves(&state));
        }
        false
    }

    fn next_turn(&self, state: &State) -> State {
        let turn = state.turn + 1;
        let drawn = self.drawn.iter().filter(|drawn| drawn.1 == turn).map(|drawn| drawn.0);
        State {
            turn,
            hand: state.hand.iter().copied().chain(drawn).collect(),
            in_play: state.in_play.iter().map(|&(face, _)| (face, false)).collect(),
            treasures: state.treasures.clone(),
            ..State::default()
        }
    }

    fn face(&self, (card, face): FaceAt) -> &Face {
        &self.library[card].faces[face]
    }

    fn lands(&self, state: &State) -> Vec<&Face> {
        let faces = state.in_play.iter().map(|&(face, _)| self.face(face));
        faces.filter(|face| face.is_land).collect()
    }

    fn rules(&self, state: &State) -> Vec<Rule> {
        state.in_play.iter().flat_map(|&(face, _)| self.face(face).mana.rules.clone()).collect()
    }

    fn lands_of_type(&self, state: &State, types: LandTypes) -> usize {
        let gives = |rule: &Rule| matches!(rule, Rule::LandsAre(given) if given.meets(types));
        let is_given = self.rules(state).iter().any(gives);
        self.lands(state).iter().filter(|land| is_given || land.land_types().meets(types)).count()
    }

    /// What every land can be tapped for, thanks to other cards.
    fn given_colors(&self, state: &State) -> Colors {
        self.rules(state).iter().fold(Colors::NONE, |all, rule| match rule {
            Rule::LandsAre(types) => all.or(types.colors()),
            Rule::LandsMake(colors) => all.or(*colors),
            _ => all,
        })
    }

    fn colors(&self, state: &State, makes: Makes) -> Colors {
        if let Makes::These(colors) = makes {
            return colors;
        }
        let mut all = self.given_colors(state);
        for ability in self.lands(state).iter().flat_map(|land| &land.mana.abilities) {
            for step in &ability.steps {
                let ManaStep::Add(mana, _) = step else { continue };
                for makes in mana {
                    all = if let Makes::These(colors) = makes { all.or(*colors) } else { all };
                }
            }
        }
        all
    }

    fn holds(&self, state: &State, ability: &Ability) -> bool {
        let has = |word: &String| self.lands(state).iter().any(|land| land.types.contains(word));
        match &ability.condition {
            None => true,
            Some(Condition::AnyOf(types)) => self.lands_of_type(state, *types) > 0,
            Some(Condition::EachOf(words)) => words.iter().all(has),
            Some(Condition::Lands(count)) => self.lands(state).len() >= usize::from(*count),
            Some(Condition::Multiplayer) => false,
        }
    }

    fn is_untapped(&self, state: &State, entry: Entry) -> bool {
        match entry {
            Entry::Always => true,
            Entry::Never | Entry::Multiplayer => false,
            Entry::AtMostOthers(most) => self.lands(state).len() <= most.into(),
            Entry::AtLeastOthers(fewest) => self.lands(state).len() >= fewest.into(),
            Entry::With(count, types) => self.lands_of_type(state, types) >= count.into(),
            Entry::Revealing(types) => {
                state.hand.iter().any(|&card| self.face((card, 0)).land_types().meets(types))
            }
            Entry::OnUntappedLand => {
                state.in_play.iter().any(|&(face, is_tapped)| self.face(face).is_land && !is_tapped)
            }
        }
    }

    fn moves(&self, state: &State) -> Vec<State> {
        let mut all = vec![];
        let more_drops = self.rules(state).iter().filter(|rule| **rule == Rule::ExtraDrop).count();
        if state.lands_played <= more_drops {
            let after = State { lands_played: state.lands_played + 1, ..state.clone() };
            all.extend(self.land_drops(&after, Entry::Always));
        }
        for at in 0..state.treasures.len() {
            let mut after = state.clone();
            let colors = after.treasures.remove(at);
            all.extend(added(&after, colors, Purposes::default()));
        }
        for at in 0..state.in_play.len() {
            all.extend(self.uses_in_play(state, at));
        }
        for at in 0..state.hand.len() {
            let mut after = state.clone();
            let card = after.hand.remove(at);
            for (index, face) in self.library[card].faces.iter().enumerate() {
                for ability in face.mana.abilities.iter().filter(|it| it.when == When::Discard) {
                    all.extend(self.used(&after, ability));
                }
                if face.cost.is_some() {
                    for paid in paid(&after, face.cost.as_ref()) {
                        all.extend(self.entered(&paid, (card, index), Entry::Always));
                    }
                }
            }
        }
        all
    }

    fn uses_in_play(&self, state: &State, at: usize) -> Vec<State> {
        let (face, is_tapped) = (self.face(state.in_play[at].0), state.in_play[at].1);
        let (mut tapped, mut gone) = (state.clone(), state.clone());
        tapped.in_play[at].1 = true;
        gone.in_play.remove(at);
        let mut all = vec![];
        if face.is_land && !is_tapped {
            all.extend(added(&tapped, self.given_colors(state), Purposes::default()));
        }
        for ability in face.mana.abilities.iter().filter(|ability| self.holds(state, ability)) {
            match (ability.when, is_tapped) {
                (When::Tap, false) => all.extend(self.used(&tapped, ability)),
                (When::TapOnce, false) | (When::Once, _) => all.extend(self.used(&gone, ability)),
                _ => {}
            }
        }
        all
    }

    fn land_drops(&self, state: &State, entry: Entry) -> Vec<State> {
        let mut all = vec![];
        for at in 0..state.hand.len() {
            let mut rest = state.clone();
            let card = rest.hand.remove(at);
            for face in
                (0..self.library[card].faces.len()).filter(|&at| self.face((card, at)).is_land)
            {
                for mut after in self.entered(&rest, (card, face), entry) {
                    // The new land is the last in play.
                    let new = after.in_play.pop();
                    let leaves = |face| self.face(face).mana.rules.contains(&Rule::UntilNextLand);
                    after.in_play.retain(|&(face, _)| !leaves(face));
                    after.in_play.extend(new);
                    all.push(after);
                }
            }
        }
        all
    }

    /// A face enters play after it has done what it does when played.
    fn entered(&self, state: &State, at: FaceAt, entry: Entry) -> Vec<State> {
        let mana = &self.face(at).mana;
        let is_tapped = !self.is_untapped(state, entry) || !self.is_untapped(state, mana.entry);
        let plays: Vec<_> = mana.abilities.iter().filter(|it| it.when == When::Play).collect();
        let mut all: Vec<State> = plays.iter().flat_map(|play| self.used(state, play)).collect();
        all.extend(plays.is_empty().then(|| state.clone()));
        all.iter_mut().for_each(|after| after.in_play.push((at, is_tapped)));
        all
    }

    fn used(&self, state: &State, ability: &Ability) -> Vec<State> {
        ability.steps.iter().fold(paid(state, ability.price.as_ref()), |states, step| {
            states.iter().flat_map(|state| self.stepped(state, step)).collect()
        })
    }

    fn stepped(&self, state: &State, step: &ManaStep) -> Vec<State> {
        let changed = |change: &dyn Fn(&mut State)| {
            let mut after = state.clone();
            change(&mut after);
            after
        };
        let lands = (0..state.in_play.len()).filter(|&at| self.face(state.in_play[at].0).is_land);
        match step {
            ManaStep::Add(mana, purposes) => {
                mana.iter().fold(vec![state.clone()], |states, makes| {
                    let colors = self.colors(state, *makes);
                    states.iter().flat_map(|state| added(state, colors, *purposes)).collect()
                })
            }
            ManaStep::AddOneColor(count) => {
                let mana = |color| vec![(color, Purposes::default()); usize::from(*count)];
                COLORS.each().map(|color| changed(&|it| it.pool.extend(mana(color)))).collect()
            }
            ManaStep::Keep(colors) => vec![changed(&|it| it.treasures.push(*colors))],
            ManaStep::Find(find) => {
                let is_found = |face: &Face| find.can_find(face) && !face.mana.searches();
                let found: Vec<usize> = (0..self.library.len())
                    .filter(|&card| is_found(self.face((card, 0))))
                    .collect();
                let mut all = Vec::from_iter(found.is_empty().then(|| state.clone()));
                for card in found {
                    match find.entry {
                        Some(entry) => all.extend(self.entered(state, (card, 0), entry)),
                        None => all.push(changed(&|it| it.hand.push(card))),
                    }
                }
                all
            }
            ManaStep::Drop { is_tapped } => {
                let entry = if *is_tapped { Entry::Never } else { Entry::Always };
                [self.land_drops(state, entry), vec![state.clone()]].concat()
            }
            ManaStep::ReturnLand => {
                lands.map(|at| changed(&|it| it.hand.push(it.in_play.remove(at).0.0))).collect()
            }
            ManaStep::SacrificeLand => {
                lands.map(|at| changed(&|it| _ = it.in_play.remove(at))).collect()
            }
            ManaStep::DiscardLand => (0..state.hand.len())
                .filter(|&at| self.face((state.hand[at], 0)).is_land)
                .map(|at| changed(&|it| _ = it.hand.remove(at)))
                .collect(),
        }
    }
}

/// The state with one more mana, in each colour that it can be.
fn added(state: &State, colors: Colors, purposes: Purposes) -> Vec<State> {
    let known = colors.each().filter(|color| color.meets(COLORS.or(Colors::COLORLESS)));
    let with =
        |color| State { pool: [&state.pool[..], &[(color, purposes)]].concat(), ..state.clone() };
    known.map(with).collect()
}

/// The state after each way to pay from the pool.
fn paid(state: &State, cost: Option<&Cost>) -> Vec<State> {
    let Some(cost) = cost else { return vec![state.clone()] };
    let mut pools = HashSet::from([state.pool.clone()]);
    for &(symbol, count) in &cost.symbols {
        for _ in 0..count {
            let less_one = |pool: &Vec<(Colors, Purposes)>| {
                let pays = |&at: &usize| pool[at].0.meets(symbol) && pool[at].1.allows(cost);
                let each =
                    (0..pool.len()).filter(pays).map(|at| [&pool[..at], &pool[at + 1..]].concat());
                each.collect::<Vec<_>>()
            };
            pools = pools.iter().flat_map(less_one).collect();
        }
    }
    pools.into_iter().map(|pool| State { pool, ..state.clone() }).collect()
}
