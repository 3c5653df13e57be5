//! A scenario's inputs with their values, and a [`Point`], which picks one value of each.

use std::collections::BTreeMap;
use std::sync::Arc;

use tinyvec::TinyVec;

use rustc_hash::FxHashSet;

use super::request::Request;
use super::swapped::Build;
use crate::counts::Counts;
use crate::deck::{Pool, Target};
use crate::exact::Fraction;
use crate::inputs::Key;
use crate::note::RowName;

/// The values that one input takes.
pub(crate) enum Values {
    /// Whole numbers, each of which gets rows of its own.
    Counts(Counts),
    /// The numbers that a search may try, in ascending order. A row shows the one that was found.
    Searched(Counts),
    /// Alternatives that are not numbers, such as lists or needs. A point holds the position of
    /// one.
    Choice(Vec<Choice>),
    /// One number, which need not be whole.
    Amount(Fraction),
    /// A value that follows from the other inputs: a list's size, a card's copies, a game's hand, a
    /// spell's turn, or `--want turn`.
    Derived,
}

/// The names of one alternative of [`Values::Choice`].
#[derive(Clone)]
pub(crate) struct Choice {
    /// The name for programs, which is a passcode where the list has one.
    pub(crate) spelling: Arc<str>,
    /// The name for people.
    pub(crate) label: Arc<str>,
}

/// One thing that a question sets, such as the turn, with all the values that it takes.
pub(crate) struct Input {
    pub(crate) key: Key,
    /// The name of its column, which no other input has.
    pub(crate) name: String,
    pub(crate) values: Values,
    /// The position of its value in a [`Point`], or `None` if it never varies.
    pub(super) place: Option<usize>,
}

/// All the inputs of a scenario, in the order of their keys. In a sweep, the last varies fastest.
pub(crate) struct Inputs(Vec<Input>);

/// One value for each input, which makes one row. Only the values that vary are stored, since a
/// sweep may keep millions of points.
#[derive(Clone)]
pub(crate) struct Point {
    /// Its position in the sweep.
    pub(crate) number: usize,
    pub(super) values: TinyVec<[u64; 3]>,
    /// With `--swaps`: the cards that go out and come in.
    pub(crate) build: Option<Arc<Build>>,
}

impl Point {
    pub(crate) fn with_build(&self, build: Option<Arc<Build>>) -> Self {
        Self { build, ..self.clone() }
    }
}

impl Choice {
    pub(super) fn of(pool: &Pool, target: Target) -> Self {
        Self { spelling: pool.spelling(target).clone(), label: pool.named(target).label }
    }
}

impl From<&str> for Choice {
    fn from(text: &str) -> Self {
        let text: Arc<str> = text.into();
        Self { spelling: text.clone(), label: text }
    }
}

impl Input {
    pub(crate) fn counts(&self) -> Option<&Counts> {
        match &self.values {
            Values::Counts(counts) | Values::Searched(counts) => Some(counts),
            _ => None,
        }
    }

    /// The values that a sweep goes through.
    pub(crate) fn axis(&self) -> Counts {
        match &self.values {
            Values::Counts(counts) => counts.clone(),
            Values::Choice(choices) => Counts::indices(choices.len()),
            _ => Counts::one(0),
        }
    }

    /// Whether the input was written with several values or as a range, so `1..1` is swept too.
    pub(crate) fn is_swept(&self) -> bool {
        match &self.values {
            Values::Counts(counts) => counts.is_swept(),
            Values::Choice(choices) => choices.len() > 1,
            _ => false,
        }
    }

    pub(crate) fn is_searched(&self) -> bool {
        matches!(self.values, Values::Searched(_))
    }

    /// The input's value at a point: a count, or the position of a choice.
    pub(crate) fn value(&self, point: &Point) -> u64 {
        match self.place {
            Some(place) => point.values[place],
            None => self.counts().map_or(0, Counts::least),
        }
    }

    /// One of its values as people know it.
    pub(crate) fn text(&self, value: u64) -> String {
        match &self.values {
            Values::Choice(choices) => choices[value as usize].label.to_string(),
            Values::Amount(amount) => amount.significant(),
            _ => value.to_string(),
        }
    }

    /// Whether it puts cards in or takes them out.
    pub(crate) fn is_change(&self) -> bool {
        matches!(self.key, Key::With(_) | Key::Without(_))
    }

    /// Sets the input's value in a point. It does nothing for an input that never varies.
    pub(crate) fn set(&self, point: &mut Point, value: u64) {
        if let Some(place) = self.place {
            point.values[place] = value;
        }
    }
}

impl Inputs {
    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Input> {
        self.0.iter()
    }

    pub(crate) fn find(&self, key: Key) -> Option<&Input> {
        Some(&self.0[self.0.binary_search_by_key(&key, |input| input.key).ok()?])
    }

    pub(crate) fn counts(&self, key: Key) -> Option<&Counts> {
        self.find(key)?.counts()
    }

    /// An input's value at a point, or `None` where the input is absent or follows from the others.
    pub(crate) fn get(&self, key: Key, point: &Point) -> Option<u64> {
        let input = self.find(key).filter(|input| !matches!(input.values, Values::Derived))?;
        Some(input.value(point))
    }

    /// The same as [`Self::get`], with 0 in place of `None`.
    pub(crate) fn value(&self, key: Key, point: &Point) -> u64 {
        self.get(key, point).unwrap_or(0)
    }

    /// A point's values without those of `keys`, by which points that differ only in those inputs
    /// can be grouped.
    pub(crate) fn all_but(&self, keys: &[Key], point: &Point) -> Box<[u64]> {
        let mut point = point.clone();
        for input in keys.iter().filter_map(|&key| self.find(key)) {
            input.set(&mut point, 0);
        }
        point.values[..].into()
    }

    pub(crate) fn is_one_row(&self) -> bool {
        !self.iter().any(|input| input.is_swept() || input.key == Key::Swaps)
    }

    /// The point at which every input that varies is 0.
    pub(super) fn origin(&self) -> Point {
        Point { number: 0, values: std::iter::repeat_n(0, self.varying()).collect(), build: None }
    }

    /// The same point for the list as it stands, without its swaps.
    pub(crate) fn unchanged(&self, point: &Point) -> Point {
        let mut point = point.clone();
        self.apply(Build::default(), &mut point);
        point
    }

    pub(super) fn apply(&self, build: Build, point: &mut Point) {
        for input in self.iter().filter(|input| input.is_change()) {
            input.set(point, build.count_of(input.key));
        }
        point.build = Some(build.into());
    }

    /// The inputs and values that tell a point's row from the others, for use in notes.
    pub(crate) fn name_of(&self, point: &Point) -> RowName {
        let is_named = |input: &&Input| {
            (input.is_swept() || input.is_searched())
                && !(input.is_change() && point.build.is_some())
        };
        let each = self.iter().filter(is_named);
        let mut name: RowName =
            each.map(|input| (input.name.clone(), input.text(input.value(point)))).collect();
        if let Some(build) = &point.build {
            let [out, put_in] = build.card_lists().map(|cards| cards.unwrap_or("nothing".into()));
            name.extend([("out".into(), out), ("in".into(), put_in)]);
        }
        name
    }

    /// How many values a point holds.
    pub(crate) fn varying(&self) -> usize {
        self.iter().filter(|input| input.place.is_some()).count()
    }
}

/// The inputs found so far, each with the user's name for it, if it has one.
pub(super) struct InputList(BTreeMap<Key, (Option<String>, Values)>);

impl InputList {
    pub(super) fn of_flags(request: &Request) -> Self {
        let mut list = Self(BTreeMap::new());
        for (&key, counts) in &request.counts {
            list.add(key, Values::Counts(counts.clone()));
        }
        if let Some(price) = &request.price {
            list.add(Key::Cost, Values::Amount(price.clone()));
        }
        list
    }

    pub(super) fn has(&self, key: Key) -> bool {
        self.0.contains_key(&key)
    }

    pub(super) fn add(&mut self, key: Key, values: Values) {
        self.0.insert(key, (None, values));
    }

    /// Adds an input of alternatives, unless there are none.
    pub(super) fn add_choice(&mut self, key: Key, choices: Vec<Arc<str>>) {
        if !choices.is_empty() {
            self.add(
                key,
                Values::Choice(choices.iter().map(|choice| (&**choice).into()).collect()),
            );
        }
    }

    /// Adds an input whose one value is all the texts of a repeated flag, unless there are none.
    pub(super) fn add_joined(&mut self, key: Key, texts: impl IntoIterator<Item: ToString>) {
        let texts: Vec<String> = texts.into_iter().map(|text| text.to_string()).collect();
        if !texts.is_empty() {
            self.add_choice(key, vec![texts.join("; ").into()]);
        }
    }

    /// Adds the input of a flag that is repeated with different names, such as `--group` or
    /// `--with`.
    pub(super) fn add_named(&mut self, key: Key, name: &str, counts: Counts) {
        let name = match key {
            Key::Group(_) => name.into(),
            _ => format!("{}_{name}", key.column()),
        };
        self.0.insert(key, (Some(name), Values::Counts(counts)));
    }

    /// Names each input's column, and gives those that vary a place in a point.
    pub(super) fn finish(self, request: &Request) -> Inputs {
        let own = self.0.iter().filter(|(_, (name, _))| name.is_none());
        let mut taken: FxHashSet<String> = own.map(|(key, _)| key.column()).collect();
        let mut places = 0..;
        let mut inputs = vec![];
        for (key, (name, mut values)) in self.0 {
            if let Values::Counts(counts) = &values
                && request.searched == Some(key)
            {
                values = Values::Searched(counts.sorted());
            }
            let name = name.map_or_else(|| key.column(), |name| free_name(name, &mut taken));
            let mut input = Input { key, name, values, place: None };
            if input.is_searched()
                || input.axis().len() > 1
                || (input.is_change() && request.swaps_changes())
            {
                input.place = places.next();
            }
            inputs.push(input);
        }
        Inputs(inputs)
    }
}

/// Takes a name for a column, with a number added if another input has the wanted name.
fn free_name(wanted: String, taken: &mut FxHashSet<String>) -> String {
    let mut name = wanted.clone();
    let mut number = 1;
    while !taken.insert(name.clone()) {
        number += 1;
        name = format!("{wanted}_{number}");
    }
    name
}
