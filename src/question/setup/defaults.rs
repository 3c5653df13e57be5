//! The defaults that belong to one command: `table`'s axes and `solve`'s search range.

use super::Setup;
use crate::counts::Counts;
use crate::deck::fold;
use crate::english::{listed, quoted};
use crate::exact::MAX_NUMBER;
use crate::question::error::invalid;
use crate::question::{Error, Key, On, Task};

/// Where the search for a deck's size stops when every size has to be tried.
pub(in crate::question) const DECKS_TRIED: u64 = 1000;

impl Setup<'_> {
    pub(super) fn default_copies(&mut self) {
        let request = &mut self.request;
        let names_cards =
            !(request.groups.is_empty() && request.cards.is_empty() && request.needs.is_empty());
        if matches!(self.task, Task::Table { .. }) && !names_cards {
            request.copies.get_or_insert(Counts::range(1..=4));
        }
    }

    pub(super) fn default_turns(&mut self) {
        let swept: Vec<Key> = self
            .question
            .inputs
            .iter()
            .filter(|input| input.is_swept())
            .map(|input| input.key)
            .collect();
        let has_axes = swept.len() >= 2
            || swept.contains(&Key::Hand)
            || self.question.input(Key::Turn).is_some();
        if matches!(self.task, Task::Table { .. }) && !has_axes {
            self.add(Key::Turn, "turn", Some(Counts::range(1..=10)));
            if self.question.sides.is_empty() {
                self.question.sides = vec![On::Play, On::Draw];
            }
        }
        self.finish_turns();
    }

    /// Finds what `solve` looks for, and gives it every possible value unless it has a range.
    pub(super) fn open_unknown(&mut self) -> Result<Option<Key>, Error> {
        let Task::Solve(goal) = self.task else { return Ok(None) };
        self.name_groups();
        let request = &mut self.request;
        let listed_size = request.lists.iter().map(|(_, list)| list.library_size()).max();
        let deck = request
            .deck
            .as_ref()
            .map(Counts::most)
            .or(listed_size)
            .or(request.game.map(|game| game.deck));
        let up_to_deck = |from: u64| Counts::range(from..=deck.unwrap_or(0).max(from));
        let is_plain =
            request.groups.is_empty() && request.needs.is_empty() && request.given.is_empty();
        let is_plain = is_plain && request.mulligans.is_none() && request.keeps.is_empty();
        let largest_deck = if is_plain { MAX_NUMBER } else { DECKS_TRIED };

        // A pile with no count is the one meant, even if it shares its name with another.
        let groups = (0..request.groups.len()).filter(|&index| {
            let group = &request.groups[index];
            let own_name = goal.unknown.rsplit('.').next().unwrap_or_default();
            group.has_name(own_name) || fold(&group.label()) == fold(own_name)
        });
        let mut groups: Vec<usize> = groups.collect();
        let preferences: [&dyn Fn(usize) -> bool; 3] = [
            &|index| request.groups[index].counts.is_none(),
            &|index| request.groups[index].counts.as_ref().is_some_and(Counts::is_swept),
            &|index| request.groups[index].names.len() == 1,
        ];
        for prefer in preferences {
            if groups.iter().any(|&index| prefer(index)) {
                groups.retain(|&index| prefer(index));
            }
        }
        let mut changes = request.without.iter_mut().chain(&mut request.with).enumerate();
        let change = changes.find(|(_, change)| fold(&change.name) == fold(&goal.unknown));
        let (key, counts, default) = match (&*fold(&goal.unknown), &groups[..], change) {
            (_, &[index], _) => {
                (Key::Group(index), &mut request.groups[index].counts, up_to_deck(0))
            }
            (_, [_, _, ..], _) => invalid!(
                "--for {}: several groups have that name; leave the count out of the one to \
                 solve for",
                goal.unknown
            ),
            (_, _, Some((index, change))) => {
                (Key::Change(index), &mut change.counts, up_to_deck(0))
            }
            ("copies", ..) => (Key::Copies, &mut request.copies, up_to_deck(0)),
            ("hand", ..) => (Key::Hand, &mut request.hand, up_to_deck(0)),
            ("turn", ..) => (Key::Turn, &mut request.turn, up_to_deck(1)),
            ("extra", ..) => (Key::Extra, &mut request.extra, up_to_deck(0)),
            ("deck", ..) => (Key::Deck, &mut request.deck, Counts::range(1..=largest_deck)),
            _ => {
                let inputs =
                    ["copies", "hand", "turn", "extra", "deck"].map(String::from).into_iter();
                let choices =
                    listed(inputs.chain(request.groups.iter().map(|group| group.label())), "or");
                invalid!(
                    "--for {}: choose {choices}, or name a --group or a --with card",
                    quoted(&goal.unknown)
                )
            }
        };
        counts.get_or_insert(default);
        Ok(Some(key))
    }
}
