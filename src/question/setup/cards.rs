//! The deck: from groups or from lists, with its changes and the cards that count as hits.

use super::Setup;
use crate::condition::CountTest;
use crate::counts::Counts;
use crate::deck::{
    DeckList, Group, NameError, Named, Pool, Scope, Target, Zone, define_tags, fold,
    is_kind_of_card, parents,
};
use crate::english::{quoted, some_of};
use crate::question::error::invalid;
use crate::question::{Adjustment, CardChange, Error, Key, Task};
use crate::report::Cell;

/// What `--copies` is called in conditions.
const COPIES: &str = "copies";
const MAX_GROUPS: usize = 5000;

impl Setup<'_> {
    pub(super) fn name_groups(&mut self) {
        for (index, group) in self.request.groups.iter_mut().enumerate() {
            if group.names.is_empty() {
                group.names.push(format!("group{}", index + 1));
            }
        }
    }

    pub(super) fn cards(&mut self) -> Result<(), Error> {
        self.check_one_way_of_naming()?;
        let preset = self
            .request
            .game
            .filter(|_| !self.question.from_lists)
            .map(|game| Counts::one(game.deck));
        let deck = self.request.deck.clone().or(preset);
        if deck.is_none() && !self.question.from_lists {
            invalid!(
                "how many cards are in the deck? Add --deck 60 (or your number), a preset such \
                 as --game magic, or --list FILE"
            );
        }
        self.add(Key::Deck, "deck", deck);
        if self.question.from_lists {
            self.lists()?
        } else {
            self.groups()?
        }

        for name in std::mem::take(&mut self.request.cards) {
            let card = self.find(&name).or_else(|error| invalid!("--card: {error}"))?;
            self.question.hits.push(card);
        }
        if matches!(self.task, Task::Deck) {
            self.question.hits = self.question.pool.in_play();
        }
        if self.question.input(Key::Copies).is_none() && !self.question.hits.is_empty() {
            let labels = self.question.hits.iter().map(|hit| Cell::text(&hit.label)).collect();
            self.add_choice(Key::Card, "card", labels);
            let copies = self.request.copies.take();
            self.add(Key::Copies, COPIES, copies);
        }
        Ok(())
    }

    fn check_one_way_of_naming(&self) -> Result<(), Error> {
        let request = &self.request;
        let has_list = self.question.from_lists;
        let solves_card =
            has_list && matches!(self.task, Task::Solve(goal) if fold(&goal.unknown) == COPIES);
        let changes_list =
            !(request.tags.is_empty() && request.with.is_empty() && request.without.is_empty());
        let has_hits = request.copies.is_some() || !request.cards.is_empty();
        if request.copies.is_some() && !request.cards.is_empty() && !solves_card {
            invalid!(
                "--card takes the place of --copies, so give one of them; to try other counts \
                 of a card, use --with NAME=0..3"
            );
        } else if has_list && !request.groups.is_empty() {
            invalid!(
                "--group describes a deck that has no list; with --list, name its cards and \
                 tags in --need, and make tags with --tag"
            );
        } else if !has_list && changes_list {
            invalid!(
                "--tag, --tags, --with and --without change a list; add --list FILE, or \
                 describe the deck with --group"
            );
        } else if !has_list && request.groups.is_empty() && !request.cards.is_empty() {
            invalid!(
                "--card names a card of a list; add --list FILE, or give the count with --copies"
            );
        } else if has_hits && !request.needs.is_empty() {
            invalid!(
                "--need is a whole question, so it cannot go with --copies or --card; name \
                 those cards in it instead (without a list, through --group NAME=COUNT)"
            );
        } else if request.groups.len() > MAX_GROUPS {
            invalid!(
                "{} groups are past the limit of {MAX_GROUPS}; put the cards in a --list",
                request.groups.len()
            );
        }
        Ok(())
    }

    /// Says so where a name may not mean what the user thinks.
    pub(super) fn find(&mut self, name: &str) -> Result<Named, NameError> {
        let pool = &self.question.pool;
        let target = pool.find(name, Scope::Library)?;
        if pool.whole_card(name).is_some_and(|card| pool.members(target, 0) != [card]) {
            self.notes.push(format!("{} is both a tag and a card; took the tag", quoted(name)));
        }
        let named = pool.named(target);
        if matches!(target, Target::Card(_))
            && pool.whole_card(name).is_none()
            && is_kind_of_card(name)
        {
            let card = quoted(&named.label);
            // The advice for Pokémon's redraw is 'basic in hand', and most lists have a Basic Energy.
            if fold(name) == "basic" && fold(&card).ends_with("energy") {
                return Err(NameError::NotBasic { name: name.into(), card });
            }
            self.notes.push(format!(
                "took {} as the one card {card}; for all cards of a type, define a --tag",
                quoted(name)
            ));
        }
        Ok(named)
    }

    fn groups(&mut self) -> Result<(), Error> {
        self.name_groups();
        let mut groups = std::mem::take(&mut self.request.groups);
        let own_groups = groups.len();
        let has_copies = self.request.copies.is_some();
        if has_copies {
            groups.push(Group {
                names: vec![COPIES.into()],
                counts: self.request.copies.take(),
                ..Group::default()
            });
        }
        let parents = parents(&groups).or_else(|error| invalid!("{error}"))?;
        self.question.pool = Pool::of_groups(&groups, &parents);
        let untested =
            groups.iter().all(|group| group.test.is_none()) && self.request.needs.is_empty();
        let has_hits = has_copies || !self.request.cards.is_empty();
        if untested
            && has_copies
            && own_groups > 0
            && self.request.given.is_empty()
            && self.request.keeps.is_empty()
            && parents.iter().all(Option::is_none)
        {
            invalid!(
                "nothing asks about --group {}; give it a test, as in {0}=COUNT:1+, or use \
                 `hyper multivariate`",
                groups[0].label()
            );
        }
        for (index, group) in groups.iter().enumerate() {
            let Some(counts) = group.counts.clone() else {
                invalid!("--group {0} needs a count, as in --group {0}=4", group.label());
            };
            let whole = self.question.pool.named(Target::Tag(index));
            let key = if index < own_groups { Key::Group(index) } else { Key::Copies };
            if key == Key::Copies {
                self.add(key, COPIES, Some(counts));
                self.question.hits.push(whole.clone());
            } else {
                self.add_named(key, &group.label(), counts);
            }
            self.question.adjustments.push(Adjustment { card: index, key, adds: true });
            self.question.adjustments.extend(parents[index].map(|card| Adjustment {
                card,
                key,
                adds: false,
            }));
            let default_test = (untested && !has_hits).then_some(CountTest::AT_LEAST_ONE);
            if let Some(test) = group.test.clone().or(default_test) {
                self.note_if_name_covers_more(group, &whole);
                self.question.tests.push(test.of(whole));
            }
        }
        self.question.parents = parents;
        Ok(())
    }

    fn note_if_name_covers_more(&mut self, group: &Group, pile: &Named) {
        let (pool, label) = (&self.question.pool, group.label());
        let covers_more = |name| pool.members(name, 0) != pool.members(pile.target, 0);
        if group.names.len() == 1
            && *pile.label == label
            && pool.find(&label, Scope::Library).is_ok_and(covers_more)
        {
            self.notes.push(format!(
                "the test on --group {label} counts that pile alone; to count every {label} \
                 card, use --need '{label}>=1'"
            ));
        }
    }

    fn lists(&mut self) -> Result<(), Error> {
        let mut labels = vec![];
        for (name, list) in std::mem::take(&mut self.request.lists) {
            self.note_doubts(&name, &list);
            labels.push(Cell::text(&name));
            self.question.pool.add_list(&name, list);
        }
        self.add_choice(Key::List, "list", labels);

        // New cards come first, so that tags can name them.
        let (without, with) =
            (std::mem::take(&mut self.request.without), std::mem::take(&mut self.request.with));
        let is_own_tag = |name: &str| self.request.tags.iter().any(|tag| tag.defines(name));
        let (of_tags, of_cards): (Vec<_>, Vec<_>) =
            (without.len()..).zip(with).partition(|(_, change)| is_own_tag(&change.name));
        for (index, change) in of_cards {
            self.put_in(index, change)?;
        }
        define_tags(&mut self.question.pool, &self.request.tags)
            .or_else(|error| invalid!("{error}"))?;
        for (index, change) in of_tags {
            self.put_in(index, change)?;
        }
        for (index, change) in without.into_iter().enumerate() {
            self.take_out(index, change)?;
        }
        if self.request.cards.is_empty()
            && let Some(copies) = self.request.copies.take()
        {
            let card = self.question.pool.card(COPIES, Zone::Library);
            self.question.hits.push(self.question.pool.named(Target::Card(card)));
            self.add(Key::Copies, COPIES, Some(copies));
        }
        Ok(())
    }

    fn note_doubts(&mut self, name: &str, list: &DeckList) {
        let (request, size) = (&self.request, list.library_size());
        let total = |changes: &[CardChange]| {
            changes
                .iter()
                .map(|change| change.counts.as_ref().map_or(1, Counts::least))
                .sum::<u64>()
        };
        let changed = (size + total(&request.with)).saturating_sub(total(&request.without));
        if let Some(game) = request
            .game
            .filter(|game| request.deck.is_none() && ![size, changed].contains(&game.deck))
        {
            self.notes.push(format!(
                "{name} has a library of {size}, where {} has {}; it is used as it is",
                game.title, game.deck
            ));
        }
        if list.may_hide_commander() && request.without.is_empty() {
            self.notes.push(format!(
                "{name} has {size} cards, mostly single, and no commander is marked; if one of \
                 them is the commander, take it out with --without NAME"
            ));
        }
    }

    fn put_in(&mut self, index: usize, change: CardChange) -> Result<(), Error> {
        let pool = &mut self.question.pool;
        let name = match pool.find(&change.name, Scope::Anywhere) {
            Ok(Target::Card(card)) => pool.named(Target::Card(card)).label.to_string(),
            Ok(Target::Tag(_)) if pool.whole_card(&change.name).is_some() => change.name.clone(),
            Ok(target @ Target::Tag(tag)) => {
                let name = format!("new {}", pool.named(target).label);
                self.notes.push(format!(
                    "--with: {} is a tag, so the cards put in have that tag and no other",
                    quoted(&change.name)
                ));
                let card = pool.card(&name, Zone::Library);
                pool.extend_tag(tag, Target::Card(card));
                self.adjust(index, card, true, change);
                return Ok(());
            }
            Err(NameError::Unknown { near, .. }) => {
                let doubt = if near.is_empty() {
                    String::new()
                } else {
                    format!(" (did you mean {}?)", some_of(&near, 3, "or"))
                };
                self.notes.push(format!(
                    "--with: {} is not in the list, so it is a new card{doubt}",
                    quoted(&change.name)
                ));
                change.name.clone()
            }
            Err(error) => invalid!("--with: {error}"),
        };
        if fold(&name) != fold(&change.name) {
            self.notes.push(format!("--with: took {} as {}", quoted(&change.name), quoted(&name)));
        }
        let card = pool.card(&name, Zone::Library);
        self.adjust(index, card, true, change);
        Ok(())
    }

    fn take_out(&mut self, index: usize, change: CardChange) -> Result<(), Error> {
        let pool = &self.question.pool;
        let target = pool
            .find(&change.name, Scope::Library)
            .or_else(|error| invalid!("--without: {error}"))?;
        let target = pool.whole_card(&change.name).map_or(target, Target::Card);
        let mut cards: Vec<usize> =
            (0..pool.libraries.len()).flat_map(|list| pool.members(target, list)).collect();
        cards.sort_unstable();
        cards.dedup();
        let [card] = cards[..] else {
            let names: Vec<_> =
                cards.iter().map(|&card| quoted(&pool.named(Target::Card(card)).label)).collect();
            invalid!(
                "--without: {} is a tag; say which card goes out: {}",
                quoted(&change.name),
                some_of(&names, 8, "or")
            );
        };
        self.adjust(index, card, false, change);
        Ok(())
    }

    fn adjust(&mut self, index: usize, card: usize, adds: bool, change: CardChange) {
        let key = Key::Change(index);
        let name = format!("{}_{}", if adds { "with" } else { "without" }, change.name);
        self.add_named(key, &name, change.counts.unwrap_or(Counts::one(1)));
        self.question.adjustments.push(Adjustment { card, key, adds });
    }
}
