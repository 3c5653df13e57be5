//! What the search can leave out without changing any value: details of a position that can no
//! longer matter ([`forget`]), and [`moves`] that are no better than another.

mod forget;
mod moves;
mod prospect;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cards::KindSet;
use super::game::{Game, PackedEffect};
use super::goal::{Goal, Pursuit, Spares};
use super::position::Position;
use super::rules::Action;
use crate::exact::event::Event;
use prospect::{Prospect, Reach};

pub(crate) struct Pruning {
    game: Rc<Game>,
    /// Whether no aim can be undone by more cards. Any card is then worth at least a blank, unless
    /// a `discard` names it.
    do_cards_only_help: bool,
    /// For each step of the game, what it and the later steps of its effect can do.
    reach_of_steps: Vec<Reach>,
    /// The lands that have no effect, and so no better use than to be played. There are none if it
    /// matters which land is played.
    plain_lands: KindSet,
    /// How many lands might come into play by searches, on top of one each turn.
    lands_found: u64,
    /// Enough blanks to finish any one effect, and then to pay the price of another.
    most_blanks_lent: u64,
    /// The kinds that have an effect which is not bare, and those that have a bare one.
    acting: KindSet,
    bare: KindSet,
    /// The kinds that any `discard` names.
    discarded: KindSet,
    /// The effects that are not bare, with those that never see the top cards at the front. Such a play
    /// often makes sure of the goal, and the others then need not be tried.
    order: Vec<usize>,
    prospects: FxHashMap<(Position, KindSet), Prospect>,
}

/// Whether the library runs down and remembers what goes back into it. In the easier game that a
/// simulation plans by, it does neither.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Library {
    Real,
    Restocked,
}

pub(crate) enum Simplified {
    /// The value is plain without a search.
    Decided(i128),
    /// This has the same value, and as little in it as can be.
    Open(Pursuit),
}

impl Pruning {
    pub(crate) fn new(game: Rc<Game>, aims: &[Event], library: Library) -> Self {
        let reach_of_steps = Reach::of_steps(&game.steps, library);
        let cards_of = |is_bare: bool| {
            let effects = game.effects.iter().filter(|effect| effect.is_bare() == is_bare);
            effects.fold(0, |all, effect| all | effect.cards)
        };
        let most_lost = reach_of_steps.iter().map(|reach| reach.loses).max().unwrap_or(0);
        let to_play =
            game.steps.iter().filter(|step| matches!(step.action, Action::SearchToPlay(_)));
        let found_to_play = to_play.fold(0, |all, step| all | step.only.unwrap_or(KindSet::MAX));
        let mut order: Vec<usize> = (0..game.effects.len()).collect();
        order.retain(|&effect| !game.effects[effect].is_bare());
        order.sort_by_key(|&effect| {
            Reach::from_phase(game.effects[effect].first, &reach_of_steps).sees_top
        });
        Self {
            order,
            plain_lands: match game.field.are_lands_alike() {
                true => game.effects.iter().fold(game.lands, |plain, it| plain & !it.cards),
                false => 0,
            },
            lands_found: game.kinds.size(game.deck & game.lands & found_to_play),
            most_blanks_lent: most_lost.saturating_mul(2).min(game.kinds.size(game.deck)),
            acting: cards_of(false),
            bare: cards_of(true),
            discarded: reach_of_steps.iter().fold(0, |all, reach| all | reach.discards),
            prospects: FxHashMap::default(),
            do_cards_only_help: aims.iter().all(Event::only_rises),
            game,
            reach_of_steps,
        }
    }

    /// Whether the library has any of the cards that [`Spares`] is about.
    pub(super) fn has_spares(&self, now: &Pursuit, goal: &Goal) -> bool {
        now.spares == Spares::AsTheyAre && now.at.library & self.spare_kinds(goal) != 0
    }

    fn spare_kinds(&self, goal: &Goal) -> KindSet {
        let blank = self.game.kinds.blank().field;
        !(goal.looks_at | self.acting | self.game.lands | self.game.bases | self.discarded | blank)
    }

    /// Some kinds such that, with blanks for all others in the library, the position is worth no
    /// more. There are none where a card can do harm.
    pub(super) fn essential_kinds(&self, goal: &Goal) -> Option<KindSet> {
        self.do_cards_only_help.then_some(goal.looks_at | self.discarded)
    }

    /// The kinds whose effects could follow one another without end, if the library never ran down.
    pub(crate) fn endless_kinds(&self) -> KindSet {
        let is_unlimited = |it: &&PackedEffect| {
            it.mana == 0 && it.onto.is_none() && !it.bars_itself() && !it.is_quiet()
        };
        let unlimited = self.game.effects.iter().filter(is_unlimited);
        let cards = unlimited.clone().fold(0, |all, effect| all | effect.cards);
        let endless = unlimited.filter(|effect| self.reach_of(effect).gets & cards != 0);
        endless.fold(0, |all, effect| all | effect.cards)
    }
}
