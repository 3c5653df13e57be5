//! `--swaps` and `--among`: the cards that may go out of a list, and those that may come in.

use std::collections::BTreeMap;

use super::changes;
use crate::deck::{CardId, ListId, NameError, Pool, Scope, Target, Zone, copy_limit, find};
use crate::fault::{Fault, Limit, Result};
use crate::game::{Game, LIMITED};
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::request::{Request, RowCards};

const MAX_SWAPS: u64 = 100;
const BASIC_LANDS: [&str; 5] = ["Plains", "Island", "Swamp", "Mountain", "Forest"];

/// What `--swaps` may change in a list.
pub(crate) struct Swaps {
    /// The most cards that one build swaps.
    pub(crate) most: u64,
    /// Whether builds are picked from the ranges of `--with` and `--without`, and not from `cards`.
    pub(crate) are_swept: bool,
    /// The candidates, in ascending order of card.
    pub(crate) cards: Vec<Candidate>,
}

/// A card that may go out or come in.
pub(crate) struct Candidate {
    pub(crate) card: CardId,
    /// The most copies that can go out.
    pub(crate) spare: u64,
    /// The most copies that can come in.
    pub(crate) room: u64,
}

/// What limits the swaps, beyond the flags.
pub(crate) struct Rules {
    /// The game whose limit on copies holds.
    pub(crate) game: Option<&'static Game>,
    /// Whether mana is simulated, which understates fewer lands than counting does.
    pub(crate) is_simulated: bool,
}

/// Whether only lands are swapped, as they are in a mana report.
fn swaps_only_lands(request: &Request) -> bool {
    matches!(request.goal.cards, RowCards::Spells(_))
}

/// Admits to the library every card that a swap might bring in, as yet with no copies. This must
/// happen before tags and types are resolved, so that they cover those cards too.
pub(super) fn admit_candidates(
    request: &Request,
    pool: &mut Pool,
    notes: &mut Vec<Note>,
) -> Result<()> {
    let asked = &request.deck;
    if !request.has(Key::Swaps) {
        return Ok(());
    }
    if asked.lists.len() > 1 {
        return Err(Fault::SwapsAmongLists);
    }
    if request.swaps_changes() {
        return if asked.among.is_empty() { Ok(()) } else { Err(Fault::AmongWithRanges) };
    }

    if swaps_only_lands(request) {
        BASIC_LANDS.iter().for_each(|name| _ = pool.card(name, Zone::Sideboard));
        pool.learn()?;
        basic_lands(pool).into_iter().for_each(|card| pool.put_in(card));
    }
    for name in asked.among.iter().filter(|name| !asked.tags.iter().any(|tag| tag.defines(name))) {
        changes::check_no_commas(pool, Key::Among, name)?;
        if let Ok(Target::Card(_)) | Err(NameError::Unknown { .. }) =
            find(pool, name, Scope::Anywhere)
        {
            changes::to_put_in(pool, Key::Among, name, notes)?;
        }
    }
    let library = pool.library(ListId(0));
    let is_commander = |card| library.commanders().any(|(own, _)| own == card);
    let sideboard = library
        .left_out
        .iter()
        .filter(|&&(card, _, zone)| zone == Zone::Sideboard && !is_commander(card));
    for card in sideboard.map(|&(card, ..)| card).collect::<Vec<_>>() {
        if pool.is_land(card) || !swaps_only_lands(request) {
            pool.put_in(card);
        }
    }
    Ok(())
}

/// The basic lands whose colours the commanders allow.
fn basic_lands(pool: &Pool) -> Vec<CardId> {
    let allowed = pool.commanders_colors(ListId(0));
    let is_allowed = |card: &CardId| {
        let mut lands = pool.knowledge.facts(*card).into_iter().flat_map(|facts| facts.lands());
        lands.any(|face| allowed.is_none_or(|colors| colors.meets(face.land_types().colors())))
    };
    BASIC_LANDS.iter().filter_map(|name| pool.whole_card(name)).filter(is_allowed).collect()
}

impl Swaps {
    /// The cards of `--among`, or else all that the library has or may get, each with whether it was
    /// named by more than its type. There are none where builds are picked from ranges.
    pub(crate) fn candidates(request: &Request, pool: &mut Pool) -> Result<BTreeMap<CardId, bool>> {
        if !request.has(Key::Swaps) || request.swaps_changes() {
            return Ok(BTreeMap::new());
        }
        let mut cards = BTreeMap::new();
        for name in &request.deck.among {
            let found = find(pool, name, Scope::Anywhere);
            let target = found.map_err(|problem| Fault::Name { flag: Key::Among, problem })?;
            for card in pool.members_anywhere(target) {
                *cards.entry(card).or_default() |= !pool.is_selection(target);
            }
        }
        if request.deck.among.is_empty() {
            cards.extend(pool.library_cards().map(|card| (card, false)));
        }
        if swaps_only_lands(request) {
            basic_lands(pool).into_iter().for_each(|card| _ = cards.entry(card).or_default());
            cards.retain(|&card, _| pool.is_land(card));
        }
        cards.retain(|&card, _| pool.is_in_library(card));
        Ok(cards)
    }

    /// `copies` gives a card's copies in the unchanged deck.
    pub(crate) fn new(
        request: &Request,
        pool: &Pool,
        rules: &Rules,
        candidates: BTreeMap<CardId, bool>,
        copies: impl Fn(CardId) -> u64,
        notes: &mut Vec<Note>,
    ) -> Result<Option<Self>> {
        let Some(most) = request.counts.get(&Key::Swaps).map(|counts| counts.most()) else {
            return Ok(None);
        };
        if most > MAX_SWAPS {
            return Err(Limit::Swaps { most: MAX_SWAPS }.into());
        }
        let cards = candidates.into_iter().map(|(card, is_named)| {
            let (held, limit) =
                (copies(card), rules.game.and_then(|game| copy_limit(pool, game, card)));
            let room = limit.map_or(most, |limit| limit.saturating_sub(held).min(most));
            let mut candidate = Candidate { card, spare: held, room };
            if swaps_only_lands(request) {
                candidate.restrict_land(pool, rules, is_named, notes);
            }
            candidate
        });
        Ok(Some(Self { most, are_swept: request.swaps_changes(), cards: cards.collect() }))
    }

    pub(super) fn room_for(&self, card: CardId) -> u64 {
        self.cards.binary_search_by_key(&card, |one| one.card).map_or(0, |at| self.cards[at].room)
    }
}

impl Candidate {
    /// A mana report keeps the lands that it understates, and offers none that the deck cannot have.
    fn restrict_land(&mut self, pool: &Pool, rules: &Rules, is_named: bool, notes: &mut Vec<Note>) {
        let Some(facts) = pool.knowledge.facts(self.card) else { return };
        let is_understated = facts.lands().any(|face| face.is_understated(rules.is_simulated));
        if !is_named && (is_understated || facts.faces[0].cost.is_some()) {
            self.spare = 0;
        }
        let allowed = pool.commanders_colors(ListId(0));
        if allowed.is_some_and(|allowed| allowed.or(facts.identity()) != allowed) {
            self.room = 0;
            notes.extend(
                is_named.then(|| Note::OutsideCommandersColors(pool.label(self.card).clone())),
            );
        }
        if rules.game.is_some_and(|game| game.is(&LIMITED)) && !facts.has_type("basic") {
            let library = pool.library(ListId(0));
            let unused = library.left_out.iter().filter(|(card, ..)| *card == self.card);
            let unused: u64 = unused.map(|(_, copies, _)| copies).sum();
            // A card that the pool lacks altogether is named in order to ask what it would do.
            if unused > 0 || !is_named || library.count(self.card) > 0 {
                self.room = self.room.min(unused);
            }
        }
    }
}
