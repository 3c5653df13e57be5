//! `--swaps` and `--among`: the cards that may go out of a list, and those that may come in.

use std::collections::BTreeMap;

use super::changes;
use crate::cards::{Colors, Facts};
use crate::deck::{CardId, ListId, NameError, Pool, Scope, Target, Zone, copy_limit, find};
use crate::fault::{Fault, Limit, Result};
use crate::game::{Game, LIMITED};
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::request::{Request, RowCards};

const MAX_SWAPS: u64 = 100;
const BASIC_LANDS: [&str; 5] = ["Plains", "Island", "Swamp", "Mountain", "Forest"];
/// Cheap lands that make several colours and enter untapped, which a singleton deck is offered.
const COMMON_DUALS: [&str; 11] = [
    "Command Tower",
    "Adarkar Wastes",
    "Underground River",
    "Sulfurous Springs",
    "Karplusan Forest",
    "Brushland",
    "Caves of Koilos",
    "Shivan Reef",
    "Llanowar Wastes",
    "Battlefield Forge",
    "Yavimaya Coast",
];

/// What `--swaps` may change in a list.
pub(crate) struct Swaps {
    /// The most cards that one build swaps.
    pub(crate) most: u64,
    /// Whether builds are picked from the ranges of `--with` and `--without`, and not from `cards`.
    pub(crate) are_swept: bool,
    /// Whether counting picks the builds that are then simulated.
    pub(crate) is_shortlist: bool,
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
    pub(crate) list: ListId,
    /// In a mana report, which swaps only lands, the colours that its spells need.
    pub(crate) colors: Option<Colors>,
    /// Whether mana is simulated, and whether counting, which understates more lands, comes first.
    pub(crate) is_simulated: bool,
    pub(crate) is_shortlist: bool,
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

    for name in asked.among.iter().filter(|name| !asked.tags.iter().any(|tag| tag.defines(name))) {
        changes::check_no_commas(pool, Key::Among, name)?;
        if let Ok(Target::Card(_)) | Err(NameError::Unknown { .. }) =
            find(pool, name, Scope::Anywhere)
        {
            changes::to_put_in(pool, Key::Among, name, notes)?;
        }
    }
    if !swaps_only_lands(request) {
        let sideboard: Vec<_> = pool.library(ListId(0)).sideboard().collect();
        sideboard.into_iter().for_each(|(card, _)| pool.put_in(card));
    }
    Ok(())
}

/// Offers the lands that a mana report may try: the basics, those of the sideboards, and for its advice
/// on a Commander deck the common duals.
pub(super) fn offer_lands(request: &Request, pool: &mut Pool) -> Result<()> {
    let has_commander = pool.libraries().any(|library| library.commanders().next().is_some());
    let duals = COMMON_DUALS.iter().filter(|_| has_commander && !request.has(Key::Swaps));
    let mut cards: Vec<_> =
        BASIC_LANDS.iter().chain(duals).map(|name| pool.card(name, Zone::Sideboard)).collect();
    cards.extend(pool.libraries().flat_map(|library| library.sideboard()).map(|(card, _)| card));
    pool.learn()?;
    let is_only_a_land =
        |facts: &Facts| facts.is_land() && facts.faces.iter().all(|face| face.cost.is_none());
    cards.retain(|&card| pool.knowledge.facts(card).is_some_and(is_only_a_land));
    cards.into_iter().for_each(|card| pool.offer(card));
    Ok(())
}

pub(crate) fn basic_lands(pool: &Pool) -> impl Iterator<Item = CardId> {
    BASIC_LANDS.iter().filter_map(|name| pool.whole_card(name)).filter(|&card| pool.is_land(card))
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
            basic_lands(pool).for_each(|card| _ = cards.entry(card).or_default());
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
        let mut cards = vec![];
        for (card, is_named) in candidates {
            if is_named && rules.colors.is_some() && !is_allowed(pool, rules.list, card) {
                notes.push(Note::OutsideCommandersColors(pool.labels(&[card])));
            }
            cards.push(Candidate::new(pool, rules, card, copies(card), most, is_named));
        }
        let (are_swept, is_shortlist) = (request.swaps_changes(), rules.is_shortlist);
        Ok(Some(Self { most, are_swept, is_shortlist, cards }))
    }

    pub(super) fn room_for(&self, card: CardId) -> u64 {
        self.cards.binary_search_by_key(&card, |one| one.card).map_or(0, |at| self.cards[at].room)
    }
}

/// Whether a list's commanders allow a card's colours.
fn is_allowed(pool: &Pool, list: ListId, card: CardId) -> bool {
    let own = pool.knowledge.facts(card).map_or(Colors::NONE, Facts::identity);
    pool.commanders_colors(list).is_none_or(|allowed| allowed.covers(own))
}

impl Candidate {
    /// A card of which the deck has `held` copies, and of which no more than `most` are to come in.
    pub(crate) fn new(
        pool: &Pool,
        rules: &Rules,
        card: CardId,
        held: u64,
        most: u64,
        is_named: bool,
    ) -> Self {
        let limit = rules.game.and_then(|game| copy_limit(pool, game, card));
        let room = limit.map_or(most, |limit| limit.saturating_sub(held).min(most));
        let mut candidate = Self { card, spare: held, room };
        if let Some((colors, facts)) = rules.colors.zip(pool.knowledge.facts(card)) {
            candidate.restrict_to_what_is_had(pool, rules, facts, is_named);
            if !is_named {
                candidate.restrict_to_what_is_known(rules, facts, colors);
            }
        }
        candidate
    }

    /// A mana report offers no land that the deck cannot have.
    fn restrict_to_what_is_had(
        &mut self,
        pool: &Pool,
        rules: &Rules,
        facts: &Facts,
        is_named: bool,
    ) {
        if !is_allowed(pool, rules.list, self.card) {
            self.room = 0;
        }
        let library = pool.library(rules.list);
        if rules.game.is_some_and(|game| game.is(&LIMITED)) && !facts.has_type("basic") {
            let unused: u64 =
                library.sideboard().filter(|own| own.0 == self.card).map(|own| own.1).sum();
            // A card that the pool lacks altogether is named in order to ask what it would do.
            if unused > 0 || !is_named || library.count(self.card) > 0 {
                self.room = self.room.min(unused);
            }
        }
    }

    /// Unasked, it keeps the lands that it understates. Nor does it bring in a basic land of no use to
    /// the spells, or a land that would make an exact report an estimate.
    fn restrict_to_what_is_known(&mut self, rules: &Rules, facts: &Facts, colors: Colors) {
        let is_useless = facts.has_type("basic") && !colors.meets(facts.identity());
        let is_uncounted = facts.lands().any(|face| face.uncounted().is_some());
        if self.spare == 0 && (is_useless || (is_uncounted && !rules.is_simulated)) {
            self.room = 0;
        }
        let is_only_simulated = rules.is_simulated && !rules.is_shortlist;
        if facts.lands().any(|face| face.is_understated(is_only_simulated))
            || facts.faces[0].cost.is_some()
        {
            self.spare = 0;
        }
    }
}
