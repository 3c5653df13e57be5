//! The estimates of one situation, from games that are played on every core.

use std::sync::atomic::Ordering::Relaxed;

use super::bottoming::{self, Way};
use super::threads;
use crate::answer::Context;
use crate::exact::{Redraw, Start, TooBig};
use crate::fault::{Fault, Impossible, Limit, Result};
use crate::note::Note;
use crate::scenario::{Side, Situation};
use crate::simulate::{
    Aim, EffectGames, Fared, Games, GivenUp, MAX_CARDS_DEALT, Question, Sampling, Tally,
};

/// A thread takes this many games at a time.
const GAMES_OF_JOB: u64 = 2000;
/// The tallies of this many jobs are held at once, so that memory does not grow with the games.
const JOBS_OF_ROUND: usize = 1024;
/// A `--given` leaves few games if it leaves less than one in this many.
const FEW_GIVEN: u64 = 10;

/// What the games of one situation came to.
pub(crate) struct Estimates {
    /// One for each aim, of the games in which what is given held. There is at least one such game.
    pub(crate) tallies: Vec<Tally>,
    /// The cards that are best put on the bottom from a known hand, if the player chooses them.
    pub(crate) put_back: Way,
}

/// Plays a situation's games, and tallies the aims that `aims_on` gives for a side. Each way that
/// the player has to bottom a known hand is played, and the best for the first aim is taken.
pub(crate) fn play(
    context: &mut Context,
    situation: &Situation<'_>,
    sampling: Sampling,
    aims_on: impl Fn(Side) -> Result<Vec<Aim>>,
) -> Result<Estimates> {
    let choices = bottoming::choices(situation)?;
    let ways = if choices.is_empty() { vec![None] } else { choices.iter().map(Some).collect() };
    let mut best = None::<Estimates>;
    for way in ways {
        let tallies = play_one_way(context, situation, sampling, way, &aims_on)?;
        let is_better =
            |best: &Estimates| tallies[0].mean().value() > best.tallies[0].mean().value();
        if tallies[0].games() > 0 && best.as_ref().is_none_or(is_better) {
            best = Some(Estimates { tallies, put_back: way.cloned().unwrap_or_default() });
        }
    }
    let best = best.ok_or(Impossible::GivenInNoGame { games: sampling.games })?;
    let games = best.tallies[0].games();
    if games < sampling.games / FEW_GIVEN {
        context.notes.push(Note::FewGamesGiven { of: sampling.games, one_in: FEW_GIVEN });
    }
    Ok(best)
}

/// Without a `way`, the rules of the mulligan say which cards go to the bottom.
fn play_one_way(
    context: &mut Context,
    situation: &Situation<'_>,
    sampling: Sampling,
    way: Option<&Way>,
    aims_on: impl Fn(Side) -> Result<Vec<Aim>>,
) -> Result<Vec<Tally>> {
    let is_given_back = matches!(situation.start(), Start::GiveBack { .. });
    let held = if is_given_back { &[] } else { &situation.shuffle.held[..] };
    let (slots, mut sides) = (situation.slots(held), vec![]);
    for &side in &situation.sides {
        let mut policy = situation.played_mulligans(side)?;
        if let (Some(way), Redraw::London(rule)) = (way, &mut policy.redraw) {
            bottoming::insist_on(way, held, rule);
        }
        sides.push(Question {
            slots: &slots,
            shuffle: &situation.shuffle,
            mana: &situation.binding.mana,
            policy,
            known_hand: (!held.is_empty()).then_some(held),
            draws: side.draws(),
            given: situation.given().map(|given| situation.aim(given, side)).transpose()?,
            aims: aims_on(side)?,
        });
    }
    if situation.plays_effects {
        return play_effects(context, situation, &sides, sampling);
    }
    play_sides(context, situation, &Vec::from_iter(sides.into_iter().map(Games::new)), sampling)
}

/// Each aim is played for by itself on each side. A player learns from game to game, so one thread
/// plays all of its games, in order.
fn play_effects(
    context: &mut Context,
    situation: &Situation<'_>,
    sides: &[Question<'_>],
    Sampling { games, seed }: Sampling,
) -> Result<Vec<Tally>> {
    let (shuffle, aims) = (&situation.shuffle, sides[0].aims.len());
    if shuffle.deck > MAX_CARDS_DEALT {
        return Err(Limit::CardsDealt { cards: shuffle.deck, most: MAX_CARDS_DEALT }.into());
    }
    let rules: Vec<_> =
        situation.sides.iter().flat_map(|&side| situation.effects_on(side)).collect();
    let progress = context.progress.clone();
    progress.start_games(games * aims as u64);
    let jobs: Vec<_> =
        (0..aims).flat_map(|aim| (0..sides.len()).map(move |side| (aim, side))).collect();
    let play_job = |&(aim, side): &(usize, usize)| {
        let numbers = (side as u64..games).step_by(sides.len());
        let on_game = || _ = progress.games_done.fetch_add(1, Relaxed);
        EffectGames { question: &sides[side], rules: &rules[side] }
            .play(aim, seed, numbers, on_game)
    };
    let mut tallies = vec![Tally::default(); aims];
    for (&(aim, _), fared) in jobs.iter().zip(threads::map(&jobs, play_job)) {
        let Fared { tally, work } = fared.map_err(|limit| match limit {
            TooBig::Plays => Limit::EffectChoices.into(),
            limit => Fault::TooBig(limit),
        })?;
        context.engine.add_work(work);
        tallies[aim].merge(tally);
    }
    context.notes.extend(tallies.iter().any(Tally::is_lower_bound).then_some(Note::SimplerPlayer));
    Ok(tallies)
}

/// Where there are two sides, the games take them in turn.
fn play_sides(
    context: &mut Context,
    situation: &Situation<'_>,
    sides: &[Games<'_>],
    Sampling { games, seed }: Sampling,
) -> Result<Vec<Tally>> {
    if let Some(cards) = sides.iter().map(|side| side.places).find(|&cards| cards > MAX_CARDS_DEALT)
    {
        return Err(Limit::CardsDealt { cards, most: MAX_CARDS_DEALT }.into());
    }
    let progress = context.progress.clone();
    progress.start_games(games);
    let play_job = |&(first, side): &(u64, usize)| {
        let numbers = (first + side as u64..games.min(first + GAMES_OF_JOB)).step_by(sides.len());
        let played = sides[side].play(seed, numbers);
        progress.games_done.fetch_add(GAMES_OF_JOB / sides.len() as u64, Relaxed);
        played
    };
    let starts = (0..games).step_by(GAMES_OF_JOB as usize);
    let mut jobs =
        starts.flat_map(|first| (0..sides.len()).map(move |side| (first, side))).peekable();
    let (mut all, mut given_up) = (Vec::<Tally>::new(), None);
    while jobs.peek().is_some() {
        let round: Vec<(u64, usize)> = jobs.by_ref().take(JOBS_OF_ROUND).collect();
        for played in threads::map(&round, play_job) {
            context.engine.add_work(played.work);
            given_up = given_up.or(played.given_up);
            all.resize(played.tallies.len(), Tally::default());
            all.iter_mut().zip(played.tallies).for_each(|(all, own)| all.merge(own));
        }
    }
    // An answer of many runs, such as a ranking of builds, names the limit for the first of them only.
    let is_noted = context.notes.iter().any(|note| matches!(note, Note::GamesGivenUp { .. }));
    if let Some(GivenUp { limit, piles }) =
        given_up.filter(|_| !is_noted && all.iter().any(Tally::is_lower_bound))
    {
        let mut cards: Vec<_> =
            piles.iter().map(|&pile| situation.binding.piles[pile].cards[0]).collect();
        cards.sort_unstable();
        cards.dedup();
        context.notes.push(Note::GamesGivenUp {
            limit,
            most: all.iter().map(|tally| tally.unsettled).max().unwrap_or(0),
            of: games,
            cards: situation.scenario.deck.pool.labels(&cards),
        });
    }
    Ok(all)
}
