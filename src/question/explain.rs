//! `--explain`: the working of a row, in a form that can be checked by hand or in a spreadsheet.

use super::bind::Leaf;
use super::calculator::Calculator;
use super::situation::{Side, Situation};
use super::{Error, Key};
use crate::condition::Relation;
use crate::english::{cards, listed};
use crate::exact::{Event, Fraction, Hypergeometric, Logic, Natural, Working};

const MOST_TERMS: u64 = 12;
/// Numbers past this size say nothing to a reader.
const MOST_BITS: u64 = 1024;

fn ratio(wins: &Natural, all: &Natural) -> String {
    let chance = Fraction::new(wins.clone(), all.clone());
    format!("{wins} / {all} = {} = {}", chance.reduced(), chance.significant())
}

impl Calculator<'_> {
    pub(super) fn explain(&mut self, situation: &Situation<'_>) -> Result<Vec<String>, Error> {
        let question = self.question;
        let mut lines = vec![];
        if let Some(need) = question.needs.get(situation.point.value(Key::Need) as usize) {
            lines.push(format!("Read as: {}", need.condition));
        }
        if situation.mulligans() > 0 {
            lines.extend(self.explain_mulligans(situation)?);
            lines.push("Without mulligans, the count would be this.".into());
        }
        for &side in &situation.sides {
            if situation.sides.len() > 1 {
                lines.push(format!(
                    "On the {}, half of the time:",
                    if side.second { "draw" } else { "play" }
                ));
            }
            if question.is_plain() {
                lines.extend(self.explain_one_group(
                    situation.hits_among(side.seen),
                    question.relation,
                    situation.want(),
                ));
            } else {
                lines.extend(self.explain_piles(situation, &situation.need(), side)?);
            }
        }
        if question.given.is_some() {
            lines.push(
                "The answer is the chance of the need and the given, over that of the given."
                    .into(),
            );
        }
        Ok(lines)
    }

    pub(super) fn explain_one_group(
        &mut self,
        draw: Hypergeometric,
        relation: Relation,
        want: u64,
    ) -> Vec<String> {
        let Hypergeometric { deck, copies, seen } = draw;
        let formula = |count: u64, cumulative: &str| {
            let count = if cumulative == "TRUE" { count.min(draw.most_hits()) } else { count };
            format!("HYPGEOM.DIST({count}, {seen}, {copies}, {deck}, {cumulative})")
        };
        let most = draw.most_hits();
        // The counts to add up, and whether they are the losing ones.
        let (counts, losing, formula) = match relation {
            Relation::AtLeast if want == 0 => (0..0, true, "1".into()),
            Relation::AtLeast if want <= most + 1 - want.min(most + 1) => {
                (0..want, true, format!("1 - {}", formula(want - 1, "TRUE")))
            }
            Relation::AtLeast => {
                (want..most + 1, false, format!("1 - {}", formula(want - 1, "TRUE")))
            }
            Relation::AtMost => (0..want.min(most) + 1, false, formula(want, "TRUE")),
            _ => (want..want.min(most) + 1, false, formula(want, "FALSE")),
        };
        let mut lines = vec![];
        let misses = deck - copies;
        if crate::exact::binomial_bits(deck, seen) > MOST_BITS {
            lines.push(format!("All hands: C({deck}, {seen}), which is too long to show."));
            lines.push(format!("Hands with k hits: C({copies}, k) x C({misses}, {seen} - k)."));
        } else {
            let binomials = self.engine.binomials();
            let hands = binomials.choose(deck, seen);
            lines.push(format!("All hands: C({deck}, {seen}) = {hands}"));
            let mut sum = Natural::ZERO;
            let possible = counts.start.max(seen.saturating_sub(misses))..counts.end;
            for (shown, hits) in (0..).zip(possible) {
                let (from_hits, from_misses) =
                    (binomials.choose(copies, hits), binomials.choose(misses, seen - hits));
                let ways = &from_hits * &from_misses;
                if shown < MOST_TERMS {
                    let term = format!("C({copies}, {hits}) x C({misses}, {})", seen - hits);
                    lines.push(format!(
                        "With exactly {hits}: {term} = {from_hits} x {from_misses} = {ways}"
                    ));
                } else if shown == MOST_TERMS {
                    lines.push(format!("And so on, up to {}.", counts.end - 1));
                }
                sum += &ways;
            }
            if losing {
                lines.push(format!("Winning hands: {hands} - {sum} = {}", &hands - &sum));
                sum = &hands - &sum;
            }
            lines.push(format!("Chance: {}", ratio(&sum, &hands)));
        }
        lines.push(format!("In a spreadsheet: ={formula}"));
        lines
    }

    pub(super) fn explain_piles(
        &mut self,
        situation: &Situation<'_>,
        need: &Logic<Leaf>,
        side: Side,
    ) -> Result<Vec<String>, Error> {
        let piles = situation.shuffle.piles.iter().enumerate();
        let piles = piles.map(|(index, pile)| {
            format!("{} {}", pile.cards, situation.bound.pile_name(self.question, index))
        });
        let rest = format!("{} other", situation.shuffle.rest());
        let mut lines =
            vec![format!("Piles: {}", piles.chain([rest]).collect::<Vec<_>>().join("; "))];
        let need = situation.place(need, side)?;
        match &situation.bound.given {
            None => lines.extend(self.explain_event(situation, &need)?),
            Some(given) => {
                let given = situation.place(given, side)?;
                for (title, event) in [
                    ("The need and the given:", Logic::All(vec![need, given.clone()])),
                    ("The given:", given),
                ] {
                    lines.push(title.into());
                    lines.extend(
                        self.explain_event(situation, &event)?
                            .into_iter()
                            .map(|line| format!("  {line}")),
                    );
                }
            }
        }
        Ok(lines)
    }

    fn explain_event(
        &mut self,
        situation: &Situation<'_>,
        event: &Event,
    ) -> Result<Vec<String>, Error> {
        self.engine.begin_answer();
        let Working { segments, totals, cases } = self.engine.working(&situation.shuffle, event)?;
        let Some((wins, deals)) = totals else {
            return Ok(vec!["The totals are too long to show.".into()]);
        };
        let mut lines = vec![];
        if segments.len() > 1 {
            let places = segments.iter().map(|runs| {
                listed(runs.iter().map(|run| format!("{}..{}", run.start + 1, run.end)), "with")
            });
            lines
                .push(format!("Places, counted apart: {}", places.collect::<Vec<_>>().join(" | ")));
        }
        let lengths: Vec<u64> =
            segments.iter().map(|runs| runs.iter().map(|run| run.end - run.start).sum()).collect();
        lines.push(format!("All deals: {} = {deals}", choosing(situation.shuffle.deck, &lengths)));
        let Some(cases) = cases else {
            lines.push("The winning cases are too many to list.".into());
            lines.push(format!("Chance: {}", ratio(&wins, &deals)));
            return Ok(lines);
        };
        for case in cases {
            let shares = case.shares.iter().map(|share| {
                let name = share
                    .pile
                    .map_or("other".into(), |pile| situation.bound.pile_name(self.question, pile));
                format!(
                    "{} {name}",
                    share.dealt.iter().map(u64::to_string).collect::<Vec<_>>().join("|")
                )
            });
            let binomials = case.shares.iter().map(|share| choosing(share.cards, &share.dealt));
            lines.push(format!("With {}:", shares.collect::<Vec<_>>().join(", ")));
            lines.push(format!("  {} = {}", binomials.collect::<Vec<_>>().join(" x "), case.ways));
        }
        lines.push(format!("Chance: {}", ratio(&wins, &deals)));
        Ok(lines)
    }

    fn explain_mulligans(&mut self, situation: &Situation<'_>) -> Result<Vec<String>, Error> {
        self.engine.begin_answer();
        let outcome = self.outcome_of(situation, &situation.need())?;
        let mut lines = vec![];
        for (side, played) in situation.sides.iter().zip(&outcome.plays) {
            lines.push(format!(
                "Every distinct hand of {} is played out, with its best choices.",
                cards(side.hand)
            ));
            for (taken, attempt) in played.attempts.iter().enumerate() {
                lines.push(format!(
                    "  Games with {}: {}",
                    crate::english::counted(taken, "mulligan", "mulligans"),
                    attempt.reduced()
                ));
            }
        }
        lines
            .extend(outcome.given.map(|given| format!("Chance of the given: {}", given.reduced())));
        lines.push(format!(
            "Chance: {} = {}",
            outcome.aims[0].reduced(),
            outcome.aims[0].significant()
        ));
        Ok(lines)
    }
}

/// `C(60, 7) x C(53, 2)`: dealing sets of these sizes in turn.
fn choosing(mut cards: u64, sizes: &[u64]) -> String {
    let mut terms = vec![];
    for &size in sizes.iter().filter(|&&size| size > 0 || sizes.len() == 1) {
        terms.push(format!("C({cards}, {size})"));
        cards -= size;
    }
    if terms.is_empty() { "1".into() } else { terms.join(" x ") }
}
