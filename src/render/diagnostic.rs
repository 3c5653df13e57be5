//! Errors and notes, for standard error.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::text::{printable, styled, wrap};
use crate::fault::Located;

/// The characters shown on each side of a fault in a long condition.
const CONTEXT: usize = 34;
const ERROR: Style = AnsiColor::Red.on_default().bold();
const NOTE: Style = AnsiColor::Yellow.on_default().bold();

#[derive(Clone, Copy)]
pub(crate) enum Severity {
    Error,
    Note,
}

/// Wrapped to a terminal's width if there is one, and otherwise one line for logs and `grep`.
pub(crate) fn message(severity: Severity, text: &str, width: Option<usize>, color: bool) -> String {
    let (label, style) = match severity {
        Severity::Error => ("error:", ERROR),
        Severity::Note => ("note:", NOTE),
    };
    let indent = label.len() + 1;
    let lines =
        wrap(&printable(text), width.map_or(usize::MAX, |width| width.saturating_sub(indent)));
    format!("{} {}\n", styled(label, style, color), lines.join(&format!("\n{:indent$}", "")))
}

/// The text with its fault underlined.
pub(crate) fn located(fault: &Located, color: bool) -> String {
    let part = |range: std::ops::Range<usize>| printable(fault.text.get(range).unwrap_or_default());
    let shortened = |text: &str| -> String {
        let more = if text.chars().count() > CONTEXT { "..." } else { "" };
        text.chars().take(CONTEXT).chain(more.chars()).collect()
    };
    let reversed = |text: &str| text.chars().rev().collect::<String>();
    let before = reversed(&shortened(&reversed(&part(0..fault.span.start))));
    let (place, after) =
        (shortened(&part(fault.span.clone())), shortened(&part(fault.span.end..fault.text.len())));
    let underline = styled(&"^".repeat(place.width().max(1)), ERROR, color);
    format!("  {before}{place}{after}\n  {}{underline}\n", " ".repeat(before.width()))
}
