//! Needs, what is given, and the mulligan policy: parsed, resolved and checked.

use super::Setup;
use crate::condition::{Condition, Located, Term, Window, parse};
use crate::counts::Counts;
use crate::deck::Named;
use crate::game::MulliganRule;
use crate::question::error::invalid;
use crate::question::{Error, Key, Mulligan, Need, Task, Written};
use crate::report::Cell;

impl Setup<'_> {
    fn read(&mut self, written: &Written, numeric_names: bool) -> Result<Need, Error> {
        let located = |message: String, span| {
            Box::new(Located {
                origin: written.origin.clone(),
                message,
                text: written.text.clone(),
                span,
            })
        };
        let parsed = parse(&written.text, numeric_names)
            .map_err(|error| located(error.problem.to_string(), error.span))?;
        let condition = parsed.condition.resolve(&mut |name| {
            self.find(&name.text).map_err(|error| located(error.to_string(), name.span.clone()))
        })?;
        if condition.windows().any(|window| window == Window::Prizes)
            && self.request.game.is_none_or(|game| game.prizes == 0)
        {
            invalid!(
                "{}: 'in prizes' needs --game pokemon; elsewhere, name the places, as in 'in \
                 cards 8..13'",
                written.origin
            );
        }
        Ok(Need { condition, label: parsed.label })
    }

    fn read_all(&mut self, written: &[Written]) -> Result<Vec<Need>, Error> {
        let numeric_names = !written.is_empty() && self.question.pool.has_numeric_names();
        written.iter().map(|written| self.read(written, numeric_names)).collect()
    }

    pub(super) fn needs(&mut self) -> Result<(), Error> {
        let shown = |(need, written): (&Need, &Written)| {
            need.label.clone().unwrap_or(written.text.trim().into())
        };
        let written = std::mem::take(&mut self.request.needs);
        self.question.needs = self.read_all(&written)?;
        let labels = self.question.needs.iter().zip(&written).map(shown).map(Cell::text).collect();
        self.add_choice(Key::Need, "need", labels);

        let written = std::mem::take(&mut self.request.given);
        let given = self.read_all(&written)?;
        if !given.is_empty() {
            let label = given.iter().zip(&written).map(shown).collect::<Vec<_>>().join("; ");
            self.add_choice(Key::Given, "given", vec![Cell::text(label)]);
            self.question.given =
                Some(Condition::all(given.into_iter().map(|given| given.condition).collect()));
        }

        let question = &self.question;
        let counts_hits = matches!(self.task, Task::Count(_));
        if question.hits.is_empty()
            && (counts_hits || question.needs.is_empty() && question.tests.is_empty())
        {
            let advice = match (self.task, question.from_lists) {
                (Task::Multivariate | Task::Best { .. }, true) => {
                    "--need 'bolt and land>=2', with names from the list"
                }
                (Task::Multivariate | Task::Best { .. }, false) => {
                    "--group NAME=COUNT for each kind of card, as in --group land=24:2+"
                }
                (_, true) => "--card NAME, with a card or a tag from the list",
                (_, false) => "--copies 4 (or your number)",
            };
            invalid!("which cards count? Add {advice}");
        }
        Ok(())
    }

    pub(super) fn mulligans(&mut self) -> Result<(), Error> {
        let request = &mut self.request;
        let (keeps, bottom_over) =
            (std::mem::take(&mut request.keeps), std::mem::take(&mut request.bottom_over));
        let free = request.free_mulligans.take();
        let Some(most) = request
            .mulligans
            .take()
            .or((!keeps.is_empty()).then(|| Counts::one(keeps.len() as u64)))
        else {
            if request.mulligan_rule.is_some() || free.is_some() || !bottom_over.is_empty() {
                invalid!(
                    "--mulligan-rule, --free-mulligans and --bottom-over say how to mulligan; \
                     add --mulligans M or --keep CONDITION to take any"
                );
            }
            return Ok(());
        };
        let rule = self.mulligan_rule(most.most() > 0, !keeps.is_empty())?;
        if rule == MulliganRule::Swap && (free.is_some() || !bottom_over.is_empty()) {
            invalid!(
                "a swap costs no card, so --free-mulligans and --bottom-over do not apply; drop \
                 them, or add --mulligan-rule london"
            );
        }
        if keeps.len() as u64 > most.most() {
            self.notes.push(format!(
                "with --mulligans {}, the later --keep rules are never used",
                most.most()
            ));
        }
        let by_game = self.request.game.filter(|_| self.request.mulligan_rule.is_none());
        let allowed = if rule == MulliganRule::Swap {
            Some(1)
        } else {
            by_game.and_then(|game| game.most_mulligans)
        };
        self.add(Key::Mulligans, "mulligans", Some(most));
        self.add_if_given(Key::FreeMulligans, "free_mulligans", free);

        let keeps: Vec<_> = self.read_all(&keeps)?.into_iter().map(|keep| keep.condition).collect();
        if let Some(window) =
            keeps.iter().flat_map(Condition::windows).find(|&window| window != Window::Hand)
        {
            invalid!(
                "--keep is tested on the hand as dealt, so it cannot look at other cards; drop \
                 '{window}'"
            );
        }
        let mut names = vec![];
        for (index, rule) in bottom_over.into_iter().enumerate() {
            let Some(held) = rule.counts else {
                invalid!(
                    "--bottom-over needs the number of cards to hold on to, as in --bottom-over \
                     {}=3",
                    rule.name
                );
            };
            names.push(self.find(&rule.name).or_else(|error| invalid!("--bottom-over: {error}"))?);
            self.add_named(Key::BottomOver(index), &format!("bottom_over_{}", rule.name), held);
        }
        self.question.mulligan = Some(Mulligan { rule, allowed, keeps, bottom_over: names });
        Ok(())
    }

    fn mulligan_rule(&self, any_taken: bool, has_keep: bool) -> Result<MulliganRule, Error> {
        let rule = self.request.mulligan_rule.or(self.request.game.and_then(|game| game.mulligan));
        match (rule, self.request.game) {
            _ if !any_taken => {}
            (None, Some(game)) if game.prizes > 0 => invalid!(
                "{} has no mulligan by choice; --given 'basic in hand' models its forced \
                 redraw, or add --mulligan-rule london for a house rule",
                game.title
            ),
            (None, Some(game)) => invalid!(
                "{} has no mulligan; drop --mulligans and --keep, or add --mulligan-rule london \
                 for a house rule",
                game.title
            ),
            _ if !self.request.given.is_empty() && !has_keep => invalid!(
                "best play has no defined answer with --given, as a mulligan changes how often \
                 the given holds; say which hands you keep with --keep"
            ),
            _ if self.question.input(Key::Cantrips).is_some() => invalid!(
                "mulligans have no defined answer with --cantrips, as a hand is judged before \
                 its cantrips are played; drop one of them"
            ),
            _ => {}
        }
        Ok(rule.unwrap_or(MulliganRule::London))
    }

    pub(super) fn check_turn_is_known(&self) -> Result<(), Error> {
        let question = &self.question;
        let keeps = question.mulligan.iter().flat_map(|mulligan| &mulligan.keeps);
        let mut conditions =
            question.needs.iter().map(|need| &need.condition).chain(&question.given).chain(keeps);
        let counts_turn = |condition: &Condition<Named>| {
            condition.sums().flatten().any(|term| *term == Term::Turn)
        };
        let wants_turn = question.input(Key::Want).is_some_and(|want| want.counts.is_none());
        if question.input(Key::Turn).is_none() && (wants_turn || conditions.any(counts_turn)) {
            invalid!(
                "'turn' stands for the turn's number, but no turn was given; add --turn 4 (or a \
                 range such as 1..6)"
            );
        }
        Ok(())
    }
}
