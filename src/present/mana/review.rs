//! The tables of a mana report for people: of one deck, or of several side by side.

use std::collections::BTreeSet;

use super::verdict;
use crate::answer::mana::review::{Curve, OnTurn, Review};
use crate::answer::mana::spell::{Detail, Spell, Verdict};
use crate::cards::Cost;
use crate::english::{clipped, counted};
use crate::figure::{Difference, Figure};
use crate::present::chart::{Chart, Charted, MOST_SERIES, NoChart, Panel, Shape};
use crate::present::report::{Block, Cell, ColumnRole, Table};

/// In a short report, a card's name is cut to this many characters, so that no row wraps.
const NAME: usize = 21;
const ON_TIME: &str = "mana on time";
const AHEAD: &str = "a turn ahead";
const LANDS_ALONE: &str = "  lands alone";

/// A row of a table by turn: its label, and its figure on each turn.
type TurnRow<'a> = (String, Vec<(u64, &'a Figure)>);

pub(crate) fn alone<'a>(review: &'a Review<'a>, detail: Detail) -> Vec<Block<'a>> {
    let commanders =
        review.commanders.iter().flat_map(|(name, curve)| with_lands_alone(&short(name), curve));
    let mut mana = with_lands_alone(ON_TIME, &review.mana);
    mana.extend(is_ever_met(&review.ahead).then(|| chances(AHEAD, &review.ahead)));
    let mut blocks = vec![
        Block::Text(verdict::sentences(review)),
        by_turn("commander cast by turn", commanders.collect()),
        by_turn("turn", mana),
    ];
    blocks.extend(land_count(review).map(Block::Text));
    blocks.push(Block::Table(sources(review, detail)));
    // Spells that were picked are the answer, and so come before all other figures.
    let place = if detail.has_picks { 1 } else { blocks.len() };
    blocks.insert(place, Block::Table(spells(review, detail)));
    blocks
}

/// With `ends_with_base`, each review of the first half is compared with its like in the second.
pub(crate) fn compared<'a>(
    reviews: &'a [Review<'a>],
    ends_with_base: bool,
    detail: Detail,
) -> Vec<Block<'a>> {
    let verdicts =
        reviews.iter().map(|review| format!("{}: {}", name(review), verdict::sentences(review)));
    let mut blocks: Vec<Block<'a>> = verdicts.map(Block::Text).collect();
    let of_each_deck = || {
        reviews.iter().filter(|_| detail.shows_every_spell()).flat_map(|review| {
            let spells = Table { caption: Some(name(review)), ..spells(review, detail) };
            [spells, sources(review, detail)].map(Block::Table)
        })
    };
    blocks.extend(of_each_deck().filter(|_| detail.has_picks));
    blocks.push(summary(reviews, ends_with_base));
    for (title, curves) in measures(reviews) {
        let rows = reviews
            .iter()
            .zip(curves)
            .filter_map(|(review, curve)| Some(chances(&name(review), curve?)));
        blocks.push(by_turn(&format!("{title}, turn"), rows.collect()));
    }
    blocks.extend(of_each_deck().filter(|_| !detail.has_picks));
    blocks
}

/// One deck has a line for each measure. Several have a panel for each measure, and a line each.
pub(crate) fn chart(reviews: &[Review<'_>]) -> Charted {
    if reviews.len() > MOST_SERIES {
        return Err(NoChart::Series { input: "the deck".into(), count: reviews.len() });
    }
    let measures = measures(reviews);
    let curves = measures.iter().flat_map(|(_, curves)| curves).flatten();
    let turns: Vec<u64> =
        (1..=curves.flat_map(|curve| curve.iter().map(|on| on.turn)).max().unwrap_or(1)).collect();
    let line = |curve: &Option<&Curve>| {
        let on = |turn: &u64| (*curve)?.iter().find(|on| on.turn == *turn);
        turns.iter().map(|turn| on(turn).map(|on| on.chance.clone())).collect()
    };
    let panel = |caption, values| Panel {
        missed: vec![],
        caption,
        labels: turns.iter().map(u64::to_string).collect(),
        values,
    };
    let (series, panels) = match reviews {
        [_] => (
            measures.iter().map(|(title, _)| title.clone()).collect(),
            vec![panel(None, measures.iter().map(|(_, curves)| line(&curves[0])).collect())],
        ),
        _ => (
            reviews.iter().map(name).collect(),
            measures
                .iter()
                .map(|(title, curves)| {
                    panel(Some(title.clone()), curves.iter().map(line).collect())
                })
                .collect(),
        ),
    };
    Ok(Chart {
        shape: Shape::Lines(turns.clone()),
        measure: "chance".into(),
        is_chance: true,
        axis: "turn".into(),
        series: (if reviews.len() == 1 { "line" } else { "list" }.into(), series),
        panels,
    })
}

/// Each commander and each measure of mana, with its curve in each deck that has one.
fn measures<'a>(reviews: &'a [Review<'a>]) -> Vec<(String, Vec<Option<&'a Curve>>)> {
    let commanders = reviews.iter().flat_map(|review| &review.commanders);
    let names: BTreeSet<&str> = commanders.map(|(name, _)| &**name).collect();
    let of_commander = |wanted: &str| {
        let own =
            |review: &'a Review<'a>| review.commanders.iter().find(|(name, _)| &**name == wanted);
        (short(wanted), reviews.iter().map(|review| own(review).map(|(_, curve)| curve)).collect())
    };
    let mut measures: Vec<(String, Vec<_>)> = names.into_iter().map(of_commander).collect();
    measures.push((ON_TIME.into(), reviews.iter().map(|review| Some(&review.mana)).collect()));
    measures.push((AHEAD.into(), reviews.iter().map(|review| Some(&review.ahead)).collect()));
    measures.retain(|(_, curves)| curves.iter().flatten().any(|curve| is_ever_met(curve)));
    measures
}

fn is_ever_met(curve: &Curve) -> bool {
    curve.iter().any(|on| !on.chance.value().is_zero())
}

fn name(review: &Review<'_>) -> String {
    let each = review.name.iter().map(|(input, value)| match &**input {
        "" | "list" => value.clone(),
        _ => format!("{} {value}", input.replacen('_', " ", 1)),
    });
    each.collect::<Vec<_>>().join(", ")
}

/// A name without its title, where the whole is too long.
fn short(name: &str) -> String {
    let is_long = name.chars().count() > NAME;
    let first = name.split(", ").next().and_then(|first| first.split(" the ").next());
    clipped(first.filter(|first| is_long && first.len() > 3).unwrap_or(name), NAME)
}

fn chances<'a>(label: &str, curve: &'a [OnTurn]) -> TurnRow<'a> {
    (label.into(), curve.iter().map(|on| (on.turn, &on.chance)).collect())
}

fn with_lands_alone<'a>(label: &str, curve: &'a [OnTurn]) -> Vec<TurnRow<'a>> {
    let exact = curve.iter().filter_map(|on| Some((on.turn, on.lands_alone.as_ref()?)));
    vec![chances(label, curve), (LANDS_ALONE.into(), exact.collect())]
}

/// Rows with no figure are left out. Partners share the turns of the one that can come first.
fn by_turn<'a>(heading: &str, mut rows: Vec<TurnRow<'a>>) -> Block<'a> {
    const MOST_TURNS: usize = 7;
    rows.retain(|(_, figures)| !figures.is_empty());
    let turns: BTreeSet<u64> =
        rows.iter().flat_map(|(_, figures)| figures).map(|(turn, _)| *turn).collect();
    let turns: Vec<u64> = turns.into_iter().take(MOST_TURNS).collect();
    let titles: Vec<String> = turns.iter().map(u64::to_string).collect();
    let mut headings = vec![(heading, ColumnRole::Label)];
    headings.extend(titles.iter().map(|title| (&**title, ColumnRole::GridCell)));
    let cells = rows.into_iter().map(|(label, figures)| {
        let on = |turn: &u64| {
            Cell::figure(figures.iter().find(|(own, _)| own == turn).map(|(_, figure)| *figure))
        };
        [Cell::text(label)].into_iter().chain(turns.iter().map(on)).collect()
    });
    Block::Table(Table::of_rows(&headings, cells.collect()))
}

fn land_count(review: &Review<'_>) -> Option<String> {
    let usual = review.regression.as_ref()?;
    Some(format!(
        "{}, where Frank Karsten's regression gives {:.1} for a mean mana value of {:.2} and {}.",
        counted(review.lands, "land", "lands"),
        usual.lands,
        usual.mean_mana_value,
        counted(usual.helpers, "cheap card that draws or ramps", "cheap cards that draw or ramp"),
    ))
}

fn summary<'a>(reviews: &'a [Review<'a>], ends_with_base: bool) -> Block<'a> {
    let rows = reviews.iter().enumerate().map(|(at, review)| {
        let base = match ends_with_base {
            true => reviews.get(at + reviews.len() / 2),
            false => reviews.first().filter(|_| at > 0),
        };
        let means = review.mean.as_ref().zip(base.and_then(|base| base.mean.as_ref()));
        vec![
            Cell::text(name(review)),
            Cell::Count(review.lands),
            Cell::Count(verdict::late_spells(review) as u64),
            Cell::figure(review.mean.as_ref()),
            (means.and_then(|(own, first)| Difference::between(own, first)))
                .map_or(Cell::Blank, Cell::difference),
        ]
    });
    let headings = [
        ("", ColumnRole::Label),
        ("lands", ColumnRole::Detail),
        ("late spells", ColumnRole::Detail),
        ("spells on time", ColumnRole::GridCell),
        (if ends_with_base { "gain" } else { "vs first" }, ColumnRole::Detail),
    ];
    Block::Table(Table::of_rows(&headings, rows.collect()).without_blank_columns())
}

fn sources<'a>(review: &'a Review<'a>, detail: Detail) -> Table<'a> {
    let has_helpers = review.sources.iter().any(|sources| sources.helpers > 0);
    let shown = review
        .sources
        .iter()
        .filter(|sources| detail.is_long || sources.colors.names().count() == 1);
    let rows = shown.map(|sources| {
        let short_by = sources.lacking().ceil() as u64;
        vec![
            Cell::text(verdict::color_name(sources.colors)),
            Cell::Count(sources.lands),
            if has_helpers { Cell::Count(sources.helpers) } else { Cell::Blank },
            Cell::Count(sources.needed),
            if short_by > 0 { Cell::Count(short_by) } else { Cell::Blank },
            Cell::text(if detail.is_long {
                sources.spell.to_string()
            } else {
                short(&sources.spell)
            }),
        ]
    });
    let headings = ["sources", "lands", "mana cards, half each", "needed", "short", "for"];
    Table::of_rows(&headings.map(|heading| (heading, ColumnRole::Label)), rows.collect())
        .without_blank_columns()
}

fn spells<'a>(review: &'a Review<'a>, detail: Detail) -> Table<'a> {
    let has_turns =
        review.spells.iter().any(|spell| spell.casting.turn != spell.casting.spell.turn());
    let rows = review.shown.iter().map(|group| {
        let first = &review.spells[group[0]];
        let name = match group.len() - 1 {
            _ if detail.shows_every_spell() => first.name.to_string(),
            0 => short(&first.name),
            more => format!("{} +{more}", clipped(&short(&first.name), NAME - 3)),
        };
        vec![
            Cell::text(name),
            Cell::text(cost(&first.casting.spell.cost, detail)),
            if has_turns { Cell::Count(first.casting.turn) } else { Cell::Blank },
            Cell::figure(&first.casting.on_time),
            Cell::figure(first.lands_alone.as_ref()),
            Cell::figure(first.casting.given_enough.as_ref()),
            cause(first).map_or(Cell::Blank, Cell::text),
        ]
    });
    let headings = [
        (if detail.shows_every_spell() { "spell" } else { "hardest spells" }, ColumnRole::Label),
        ("cost", ColumnRole::Detail),
        ("turn", ColumnRole::Detail),
        ("on time", ColumnRole::GridCell),
        ("lands alone", ColumnRole::Detail),
        ("if enough mana", ColumnRole::Detail),
        ("late for", ColumnRole::Detail),
    ];
    Table::of_rows(&headings, rows.collect()).without_blank_columns()
}

/// A short report has room for only so much of a cost.
fn cost(cost: &Cost, detail: Detail) -> String {
    if detail.shows_every_spell() { cost.short() } else { clipped(&cost.short(), 7) }
}

fn cause(spell: &Spell<'_>) -> Option<String> {
    let has_several = spell.casting.spell.cost.colored().count() > 1;
    Some(match (spell.casting.verdict, spell.scarcest) {
        (Verdict::Ok, _) => return None,
        (Verdict::Unknown, _) => "(not known)".into(),
        (Verdict::OtherCost, _) => "(other cost)".into(),
        (Verdict::Late, Some((_, lacking))) if lacking <= 0.0 => {
            if has_several { "colour mix" } else { "tapped" }.into()
        }
        (Verdict::Late, Some((colors, _))) if colors.names().count() == 1 => {
            verdict::color_name(colors)
        }
        (Verdict::Late, _) => "colours".into(),
    })
}
