//! A page of the manual, from its Markdown to a layout for a terminal.
//!
//! It knows only what the pages use: headings, paragraphs, bullets, tables and code blocks.

use unicode_width::UnicodeWidthStr;

use super::text::{styled, wrap};

const HEADING: anstyle::Style = anstyle::Style::new().bold();
/// Longer lines are hard to follow.
const WIDEST: usize = 88;
const NARROWEST_CELL: usize = 12;

pub(crate) fn page(markdown: &str, width: usize, color: bool) -> String {
    let width = width.min(WIDEST);
    let mut blocks: Vec<Vec<String>> = vec![];
    for (index, part) in markdown.split("```").enumerate() {
        if index % 2 == 1 {
            // Output is as wide as a terminal, so it has no room for an indent.
            let line = |line: &str| styled(line, HEADING, color && line.starts_with("$ "));
            blocks.push(part.lines().skip(1).map(line).collect());
            continue;
        }
        for block in part.split("\n\n").map(str::trim).filter(|block| !block.is_empty()) {
            blocks.push(match block.split_once(' ') {
                Some((marks @ ("#" | "##"), title)) => {
                    let rule = if marks == "#" { "═" } else { "─" };
                    vec![
                        styled(&plain(title), HEADING, color),
                        rule.repeat(plain(title).width().min(width)),
                    ]
                }
                Some(("|", _)) => table(block, width, color),
                Some(("-", items)) => {
                    items.split("\n- ").flat_map(|item| bullet(item, width)).collect()
                }
                _ => wrap(&plain(block), width),
            });
        }
    }
    blocks.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

/// One line, without the marks of code and emphasis.
fn plain(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let spans = text.split('`').enumerate().map(|(index, span)| {
        // Code of several words would melt into the sentence around it.
        let needs_quotes =
            span.contains(' ') && span.len() + 2 < text.len() && !span.starts_with('-');
        match (index % 2, needs_quotes) {
            (0, _) => span.replace('*', ""),
            (_, true) => format!("‘{span}’"),
            _ => span.into(),
        }
    });
    spans.collect()
}

/// A bar within a cell has a backslash before it.
fn cells(row: &str) -> Vec<String> {
    let row = row.trim_matches('|').replace("\\|", "\0");
    row.split('|').map(|cell| plain(cell).replace('\0', "|")).collect()
}

fn bullet(item: &str, width: usize) -> impl Iterator<Item = String> + use<> {
    let lines = wrap(&plain(item), width - 2).into_iter().enumerate();
    lines.map(|(index, line)| format!("{} {line}", if index == 0 { '•' } else { ' ' }))
}

fn table(block: &str, width: usize, color: bool) -> Vec<String> {
    let rows = block.lines().filter(|line| !line.starts_with("|-"));
    let rows: Vec<Vec<String>> = rows.map(cells).collect();
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()
    };
    let mut widths: Vec<usize> = (0..rows[0].len()).filter_map(widest).collect();
    while widths.iter().map(|own| own + 2).sum::<usize>() > width
        && let Some(widest) = widths.iter_mut().max().filter(|widest| **widest > NARROWEST_CELL)
    {
        *widest -= 1;
    }
    let mut lines = vec![];
    for (number, row) in rows.iter().enumerate() {
        let cells: Vec<Vec<String>> =
            row.iter().zip(&widths).map(|(cell, &width)| wrap(cell, width)).collect();
        for at in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
            let parts = cells.iter().zip(&widths).map(|(cell, width)| {
                let text = cell.get(at).map_or("", String::as_str);
                format!("  {text}{}", " ".repeat(width.saturating_sub(text.width())))
            });
            lines.push(styled(parts.collect::<String>().trim_end(), HEADING, color && number == 0));
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn marks_give_way_to_layout() {
        let markdown = "# A `title`\n\nSome *words* and\n`2*a` more.\n\n- one two three four five six\n- x\n\n\
            | Write | For |\n|---|---|\n| `a \\|\\| b` | Either of the two names |\n| | Or `in hand` |\n\n```sh\nhyper `x`\n```\n";
        let laid_out = "A title\n═══════\n\nSome words and 2*a more.\n\n• one two three four\n  five six\n• x\n\n  \
            Write   For\n  a || b  Either of the\n          two names\n          Or ‘in hand’\n\nhyper `x`\n";
        assert_eq!(super::page(markdown, 24, false), laid_out);
    }
}
