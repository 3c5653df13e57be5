//! What each set of flags adds to a request.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::args::sets::{
    DealFlags, EffectFlag, EstimateFlags, ExactFlag, GameFlags, GamesFlags, GroupFlag, HitFlags,
    ListFlags, MeanFlag, MulliganFlags, NeedFlags, OutputFlags, QuestionFlags, SwapFlags,
};
use super::args::{Multivariate, Sides};
use super::files::Entry;
use super::session::Session;
use crate::answer::best::Order;
use crate::condition::is_bare_name;
use crate::counts::parse_chance;
use crate::deck::TagDefinition;
use crate::english::{listed, quoted};
use crate::exact::Fraction;
use crate::fault::Fault;
use crate::game::{GAMES, Game};
use crate::inputs::Key;
use crate::note::Note;
use crate::scenario::{Exactness, On, Request, RowCards, Written, is_karsten};

const DEFAULT_TOP: u64 = 10;

impl QuestionFlags {
    pub(super) fn request(&self, session: &mut Session) -> Result<Request> {
        let mut request = self.deal.request(&[], session)?;
        self.group.add_to(&mut request);
        self.effect.add_to(&mut request);
        self.estimates.add_to(&mut request);
        Ok(request)
    }
}

impl Multivariate {
    pub(super) fn request(&self, session: &mut Session) -> Result<Request> {
        let mut request = self.question.request(session)?;
        self.needs.add_to(&mut request, session)?;
        self.mean.add_to(&mut request);
        self.games.add_to(&mut request);
        Ok(request)
    }
}

impl DealFlags {
    /// `files` are lists that were given without `--list`.
    pub(super) fn request(&self, files: &[PathBuf], session: &mut Session) -> Result<Request> {
        let mut request = self.game.request()?;
        request.set(Key::Deck, &self.deck);
        request.set(Key::Hand, &self.hand);
        request.set(Key::Turn, &self.turn);
        request.set(Key::Extra, &self.extra);
        request.set(Key::Cantrips, &self.cantrips);
        request.set(Key::Draws, &self.draws);
        request.set(Key::DrawsPerTurn, &self.draws_per_turn);
        request.set(Key::Prizes, &self.prizes);
        request.first_draw = self.first_draw;
        request.goal.given = conditions("given", &self.given)?;
        self.mulligans.add_to(&mut request, &mut session.context.notes);
        self.lists.add_to(&mut request, files, session)?;
        Ok(request)
    }
}

impl GameFlags {
    pub(super) fn request(&self) -> Result<Request> {
        let game = if self.game.is_some() { self.game } else { game_from_environment()? };
        let on = match self.on {
            None => vec![],
            Some(Sides::Play) => vec![On::Play],
            Some(Sides::Draw) => vec![On::Draw],
            Some(Sides::Both) => vec![On::Play, On::Draw],
            Some(Sides::Average) => vec![On::Average],
        };
        Ok(Request { game, on, holding: self.holding.concat(), ..Request::default() })
    }
}

impl ListFlags {
    /// Reads the lists, by the game that the request has, and the tags.
    pub(super) fn add_to(
        &self,
        request: &mut Request,
        files: &[PathBuf],
        session: &mut Session,
    ) -> Result<()> {
        let (deck, guess) = (&mut request.deck, self.sideboard.unwrap_or_default());
        for path in files.iter().chain(&self.list) {
            let notes = &mut session.context.notes;
            deck.lists.push(session.files.list(path, guess, request.game, notes)?);
        }
        let from_files = session.files.entries(&self.tags, Entry::Tag)?;
        for (tags, is_from_file) in [(from_files, true), (written("tag", &self.tag), false)] {
            for Written { origin, text } in tags {
                let tag = TagDefinition::parse(origin, &text, is_from_file);
                deck.tags.push(tag.map_err(|problem| Fault::Tag(problem.into()))?);
            }
        }
        deck.with = self.with.concat();
        deck.without = self.without.concat();
        deck.treatments = self.treat.clone();
        deck.is_strict = self.strict;
        deck.tables = session.files.tables.clone();
        Ok(())
    }
}

impl MulliganFlags {
    fn add_to(&self, request: &mut Request, notes: &mut Vec<Note>) {
        request.set(Key::Mulligans, &self.mulligans);
        request.set(Key::FreeMulligans, &self.free_mulligans);
        request.set(Key::SwapAtMost, &self.swap_at_most);
        notes.extend(bare_name(&self.keep).filter(|name| !is_karsten(name)).map(Note::BareKeep));
        request.mulligan.keeps = written("keep", &self.keep);
        request.mulligan.rule = self.mulligan_rule;
        request.mulligan.bottom_over = self.bottom_over.clone();
        request.mulligan.bottom = self.bottom;
    }
}

impl HitFlags {
    pub(super) fn add_to(&self, request: &mut Request) {
        request.set(Key::Copies, &self.copies);
        request.goal.want = self.want.clone();
        request.goal.sums = written("count", &self.count);
        if !self.card.is_empty() {
            request.goal.cards = RowCards::Named(self.card.clone());
        }
    }
}

impl NeedFlags {
    pub(super) fn add_to(&self, request: &mut Request, session: &mut Session) -> Result<()> {
        request.goal.needs = conditions("need", &self.need)?;
        request.goal.needs.extend(session.files.entries(&self.needs, Entry::Need)?);
        Ok(())
    }
}

impl MeanFlag {
    pub(super) fn add_to(&self, request: &mut Request) {
        request.goal.means = written("mean", &self.mean);
    }
}

impl GamesFlags {
    pub(super) fn add_to(&self, request: &mut Request) {
        request.set(Key::Games, &self.games);
        request.goal.times = self.times.clone();
    }
}

impl GroupFlag {
    pub(super) fn add_to(&self, request: &mut Request) {
        request.deck.groups = self.group.clone();
    }
}

impl EffectFlag {
    pub(super) fn add_to(&self, request: &mut Request) {
        request.effects = written("effect", &self.effect);
    }
}

impl SwapFlags {
    pub(super) fn add_to(&self, request: &mut Request) {
        request.set(Key::Swaps, &self.swaps);
        request.deck.among = self.among.concat();
    }

    pub(super) fn order(&self) -> Order {
        let top = self.top.unwrap_or(DEFAULT_TOP).try_into().unwrap_or(usize::MAX);
        if self.stepwise { Order::Steps } else { Order::Top(top) }
    }
}

impl ExactFlag {
    pub(super) fn add_to(&self, request: &mut Request) {
        if self.exact {
            request.method.exactness = Exactness::Exact;
        }
    }
}

impl EstimateFlags {
    pub(super) fn add_to(&self, request: &mut Request) {
        self.exact.add_to(request);
        if self.simulate {
            request.method.exactness = Exactness::Simulate;
        }
        request.method.samples = self.samples;
        request.method.seed = self.seed;
    }
}

impl OutputFlags {
    /// This set comes last, as what `--target` and `--fraction` may be depends on the others.
    pub(super) fn add_to(&self, request: &mut Request) -> Result<()> {
        if self.fraction {
            if request.method.exactness == Exactness::Simulate {
                bail!(
                    "--fraction gives an exact figure, and --simulate an estimate; drop one of them"
                );
            }
            request.method.exactness = Exactness::Exact;
        }
        if let Some(text) = &self.target {
            let target = if request.goal.means.is_empty() {
                parse_chance(text).map_err(Into::into)
            } else {
                Fraction::parse(text.trim())
                    .context("with --mean it is a plain number, such as 1.8")
            };
            request.goal.target =
                Some(target.with_context(|| format!("--target {}", quoted(text)))?);
        }
        Ok(())
    }
}

fn written(flag: &str, texts: &[String]) -> Vec<Written> {
    texts.iter().map(|text| Written { origin: format!("--{flag}"), text: text.clone() }).collect()
}

fn conditions(flag: &'static str, texts: &[String]) -> Result<Vec<Written>, Fault> {
    match bare_name(texts) {
        Some(name) => Err(Fault::BareName { flag, name }),
        None => Ok(written(flag, texts)),
    }
}

/// A bare name is what the shell leaves of an unquoted `land>=2`.
fn bare_name(conditions: &[String]) -> Option<String> {
    conditions.iter().map(|text| text.trim()).find(|text| is_bare_name(text)).map(String::from)
}

fn game_from_environment() -> Result<Option<&'static Game>> {
    let name = env::var_os("HYPER_GAME").unwrap_or_default();
    let name = name.to_string_lossy();
    let game = Game::named(name.trim());
    if game.is_none() && !name.trim().is_empty() {
        let games = listed(GAMES.iter().map(|game| game.names[0]), "or");
        bail!(
            "HYPER_GAME is {}, which is no preset; set it to {games}, or unset it",
            quoted(&name)
        );
    }
    Ok(game)
}
