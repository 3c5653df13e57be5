//! Checks a request as a whole, resolves its names and fills in its defaults.

mod cards;
mod conditions;
mod defaults;

use rustc_hash::FxHashSet;

use super::error::invalid;
use super::{Cost, Error, Input, Key, On, Question, Request, Task, Want};
use crate::condition::Relation;
use crate::counts::Counts;
use crate::deck::Pool;
use crate::report::Cell;

/// The columns that a group's name must not be mistaken for.
const RESERVED: [&str; 29] = [
    "list",
    "deck",
    "kind",
    "card",
    "copies",
    "tags",
    "zone",
    "want",
    "hand",
    "turn",
    "on",
    "extra",
    "cantrips",
    "mulligans",
    "free_mulligans",
    "need",
    "given",
    "limit",
    "cost",
    "seen",
    "probability",
    "numerator",
    "denominator",
    "at_most",
    "at_least",
    "mean",
    "near_miss",
    "near_miss_probability",
    "mean_cost",
];

/// A question in the making.
struct Setup<'a> {
    request: Request,
    task: &'a Task,
    question: Question,
    /// The columns named by the user so far.
    names: FxHashSet<String>,
    notes: &'a mut Vec<String>,
}

pub(super) fn question(
    request: Request,
    task: &Task,
    notes: &mut Vec<String>,
) -> Result<Question, Error> {
    let question = Question {
        pool: Pool::default(),
        from_lists: !request.lists.is_empty(),
        game: request.game,
        inputs: vec![],
        adjustments: vec![],
        parents: vec![],
        hits: vec![],
        relation: if let Task::Count(relation) = task { *relation } else { Relation::AtLeast },
        tests: vec![],
        needs: vec![],
        given: None,
        mulligan: None,
        sides: vec![],
        price: None,
    };
    let mut setup = Setup { request, task, question, names: FxHashSet::default(), notes };
    let unknown = setup.open_unknown()?;
    setup.default_copies();
    setup.cards()?;
    setup.want()?;
    setup.cards_seen()?;
    setup.mulligans()?;
    setup.needs()?;
    setup.prices();
    setup.default_turns();
    setup.check_turn_is_known()?;
    let mut question = setup.question;
    if let Some(input) = question.inputs.iter_mut().find(|input| Some(input.key) == unknown) {
        input.searched = true;
        input.counts = input.counts.as_ref().map(Counts::sorted);
    }
    Ok(question)
}

impl Setup<'_> {
    fn push(&mut self, input: Input) {
        let place = self.question.inputs.partition_point(|other| other.key < input.key);
        self.question.inputs.insert(place, input);
    }

    fn add(&mut self, key: Key, name: &str, counts: Option<Counts>) {
        self.push(Input { key, name: name.into(), counts, labels: vec![], searched: false });
    }

    fn add_if_given(&mut self, key: Key, name: &str, counts: Option<Counts>) {
        if counts.is_some() {
            self.add(key, name, counts);
        }
    }

    /// An input that picks one of some things, if there are any.
    fn add_choice(&mut self, key: Key, name: &str, labels: Vec<Cell>) {
        if !labels.is_empty() {
            let counts = Some(Counts::indices(labels.len()));
            self.push(Input { key, name: name.into(), counts, labels, searched: false });
        }
    }

    /// An input named by the user. A name that is taken gets a number.
    fn add_named(&mut self, key: Key, name: &str, counts: Counts) {
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        let mut candidates = [name.to_owned()].into_iter().chain(numbered);
        let name = candidates.find(|name| {
            !RESERVED.contains(&&*name.to_lowercase()) && self.names.insert(name.clone())
        });
        self.add(key, &name.unwrap_or_default(), Some(counts));
    }

    fn want(&mut self) -> Result<(), Error> {
        let want = self.request.want.take();
        if self.question.hits.is_empty() {
            if want.is_some() {
                invalid!(
                    "--want counts the hits of --copies or --card; for a group, write a test \
                     such as --group land=24:2+"
                );
            }
            return Ok(());
        }
        match (want, self.task) {
            (Some(Want::Counts(counts)), _) => self.add(Key::Want, "want", Some(counts)),
            (Some(Want::Turn), _) => self.add(Key::Want, "want", None),
            (None, Task::Count(Relation::Exactly)) => {}
            (None, _) => self.add(Key::Want, "want", Some(Counts::one(1))),
        }
        Ok(())
    }

    fn cards_seen(&mut self) -> Result<(), Error> {
        let Request { game, hand, turn, on, extra, cantrips, .. } = &mut self.request;
        let (turn, on, extra, cantrips) =
            (turn.take(), std::mem::take(on), extra.take(), cantrips.take());
        let draws = turn.is_some() || !on.is_empty() || extra.is_some();
        match (hand.take(), *game, self.task) {
            (Some(hand), ..) => self.add(Key::Hand, "hand", Some(hand)),
            (None, Some(_), _) => self.add(Key::Hand, "hand", None),
            (None, None, Task::Wait) => self.add(Key::Hand, "hand", Some(Counts::one(0))),
            (None, None, Task::Deck) if !draws => {}
            (None, None, _) => invalid!(
                "how many cards are drawn? Add --hand 7 (or your number), or a preset such as \
                 --game magic"
            ),
        }
        self.add_if_given(Key::Extra, "extra", extra);
        self.add_if_given(Key::Cantrips, "cantrips", cantrips);
        self.add_if_given(Key::Turn, "turn", turn);
        self.question.sides = on;
        Ok(())
    }

    fn prices(&mut self) {
        if matches!(self.task, Task::Wait) {
            let limit = self.request.limit.take();
            self.add_if_given(Key::Limit, "limit", limit);
            match self.request.cost.take() {
                Some(Cost::Counts(counts)) => self.add(Key::Cost, "cost", Some(counts)),
                Some(Cost::Price(price)) => {
                    self.add_choice(Key::Cost, "cost", vec![Cell::Amount(Box::new(price.clone()))]);
                    self.question.price = Some(price);
                }
                None => {}
            }
        }
    }

    /// `--turn` and `--on` each imply the other.
    fn finish_turns(&mut self) {
        if self.question.input(Key::Turn).is_none() {
            let turn = (!self.question.sides.is_empty()).then(|| Counts::one(1));
            self.add_if_given(Key::Turn, "turn", turn);
        } else if self.question.sides.is_empty() {
            self.question.sides.push(On::Play);
        }
        let labels = self.question.sides.iter().map(|on| {
            Cell::text(match on {
                On::Play => "play",
                On::Draw => "draw",
                On::Average => "average",
            })
        });
        self.add_choice(Key::On, "on", labels.collect());
    }
}
