//! A report, with what the answer to any question may have beside it: margins, and its working.

use super::chart::{Chart, Charted};
use super::estimated::{sureness, with_margins};
use super::report::{Records, Report, Restatement, Table};
use crate::scenario::Method;

/// All that a format writes for one question.
pub(crate) struct Presentation<'a> {
    pub(crate) report: &'a dyn Report,
    /// A question that may be estimated has the columns of an estimate even where it was counted, so
    /// that a loop over decks gets the same columns for each.
    pub(crate) method: Method,
    /// The lines of `--explain`, if it was given.
    pub(crate) working: Vec<String>,
}

impl<'a> Presentation<'a> {
    pub(crate) fn plain(report: &'a dyn Report) -> Self {
        Self { report, method: Method::Count, working: vec![] }
    }

    /// How many games were played and how sure that makes the figures, unless they were counted.
    /// With `has_signs`, the words refer to the signs that stand before the figures.
    pub(crate) fn sureness(&self, has_signs: bool) -> Option<String> {
        let Method::Simulate(sampling) = self.method else { return None };
        Some(sureness(self.report, sampling, has_signs))
    }

    pub(crate) fn question(&self) -> Restatement {
        let mut question = self.report.question();
        question.facts.extend(self.sureness(true).map(|words| ("Estimate", words)));
        question
    }

    pub(crate) fn records(&self) -> Records<'a> {
        let records = self.report.records();
        Records { table: self.with_any_margins(records.table), ..records }
    }

    pub(crate) fn spreadsheet(&self) -> Option<Table<'a>> {
        self.report.spreadsheet().map(|table| self.with_any_margins(table))
    }

    fn with_any_margins(&self, table: Table<'a>) -> Table<'a> {
        if self.method == Method::Count { table } else { with_margins(table) }
    }

    pub(crate) fn chart(&self) -> Charted {
        let chart = self.report.chart()?;
        let Method::Simulate(_) = self.method else { return Ok(chart) };
        Ok(Chart { measure: format!("estimated {}", chart.measure), ..chart })
    }
}
