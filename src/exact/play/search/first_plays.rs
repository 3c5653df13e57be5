//! With a known hand: what each way to start the first turn is worth.

use rustc_hash::FxHashSet;

use super::Search;
use crate::exact::fraction::Fraction;
use crate::exact::limits::{Budget, TooBig};
use crate::exact::play::game::PackedEffect;
use crate::exact::play::goal::Pursuit;
use crate::exact::play::position::Phase;
use crate::exact::play::value::Value;

impl Search {
    /// For the first aim: the worth of playing nothing on the first turn, then of starting it with
    /// each effect that the hand holds and can pay for. The turn's draw is not yet seen.
    pub(in crate::exact) fn first_plays(
        &mut self,
        held: &[u64],
        budget: &mut Budget,
    ) -> Result<Vec<(Option<usize>, Fraction)>, TooBig> {
        let (opening, game) = (self.start(0, held, held), self.game.clone());
        let (mut setups, mut plays) = (vec![], vec![]);
        game.moves(&opening.at, 0, &mut setups)?;
        let mut starts: Vec<_> = setups.iter().map(|&it| self.goals.after(opening, it)).collect();
        starts.retain(|start| start.at.phase == Phase::TurnDraw);
        for number in [None].into_iter().chain((0..game.effects.len()).map(Some)) {
            let (effect, mut best) = (number.map(|number| &game.effects[number]), None);
            for &start in starts.iter().filter(|_| !effect.is_some_and(PackedEffect::is_quiet)) {
                if !self.first_moves(start, effect)?.is_empty() {
                    let value = self.value_of_first(start, effect, budget);
                    let value = value.map_err(|limit| limit.blamed_on(TooBig::Plays))?;
                    best = Some(self.values.larger(best.unwrap_or(value), value));
                }
            }
            if let Some(numerator) = best.map(|best| self.values.numerator(best)) {
                plays.push((number, Fraction::new(numerator, self.values.denominator().clone())));
            }
        }
        Ok(plays)
    }

    /// The mean, over the first turn's draw, of the best way to go on with this effect.
    fn value_of_first(
        &mut self,
        start: Pursuit,
        effect: Option<&PackedEffect>,
        budget: &mut Budget,
    ) -> Result<Value, TooBig> {
        let cards = self.game.cards_to_reveal(&start.at);
        self.mean(start.at.library, cards, budget, |search, revealed, budget| {
            let (mut draw, mut best) = (vec![], Value::Whole(0));
            search.game.moves(&start.at, revealed, &mut draw)?;
            let drawn = search.goals.after(start, draw[0]);
            for next in search.first_moves(drawn, effect)? {
                let value = search.value(next, budget)?;
                best = search.values.larger(best, value);
            }
            Ok(best)
        })
    }

    /// Where playing an effect next leads, or with none ending the turn, after any lands and quiet
    /// plays.
    fn first_moves(
        &mut self,
        from: Pursuit,
        effect: Option<&PackedEffect>,
    ) -> Result<Vec<Pursuit>, TooBig> {
        let (game, mut open, mut all) = (&self.game, vec![from], vec![]);
        let mut met = FxHashSet::default();
        while let Some(from) = open.pop() {
            let mut before: Vec<_> = game.land_plays(&from.at).collect();
            for quiet in game.effects.iter().filter(|it| it.is_quiet() && !it.is_bare()) {
                game.effect_plays(&from.at, quiet, &mut before)?;
            }
            let next = before.into_iter().map(|chosen| self.goals.after(from, chosen));
            open.extend(next.filter(|next| met.insert(*next)));
            let mut moves = vec![];
            match effect.zip(self.pruning.as_ref()) {
                Some((effect, pruning)) => pruning.effect_plays(&from.at, effect, &mut moves)?,
                None => moves.push(game.end_turn(&from.at)),
            }
            all.extend(moves.into_iter().map(|chosen| self.goals.after(from, chosen)));
        }
        Ok(all)
    }
}
