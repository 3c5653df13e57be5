//! The tables of a mana report for people: of one deck, or of several side by side.

use std::collections::BTreeSet;

use super::verdict;
use crate::answer::mana::Mana;
use crate::answer::mana::advice::Advice;
use crate::answer::mana::review::{Curve, OnTurn, Review};
use crate::answer::mana::spell::{Casting, Lack, Verdict};
use crate::cards::{Colors, Cost};
use crate::english::{clipped, counted};
use crate::figure::{Difference, Figure};
use crate::present::chart::{Chart, Charted, MOST_SERIES, NoChart, Panel, Shape};
use crate::present::report::{Block, Cell, ColumnRole, Table};

/// In a short report, a card's name is cut to this many characters, so that no row wraps.
const NAME: usize = 24;
/// How many costs a short report shows, and how many rows it has for those and the colours together.
const MOST_COSTS: usize = 4;
const COLORS_AND_COSTS: usize = 8;
pub(super) const ON_TIME: &str = "mana on time";
pub(super) const AHEAD: &str = "a turn ahead";
const LANDS_ALONE: &str = "  lands alone";

/// A row of a table by turn: its label, and its figure on each turn.
type TurnRow<'a> = (String, Vec<(u64, &'a Figure)>);

/// How much of a review people are shown.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// Whether `--card` picks the spells.
    has_picks: bool,
    is_long: bool,
}

impl Extent {
    pub(super) fn of(mana: &Mana<'_>) -> Self {
        let has_picks = mana.rows.scenario().spells().is_ok_and(|spells| spells.has_picks);
        Self { has_picks, is_long: mana.detail.is_long }
    }

    pub(super) fn shows_every_spell(self) -> bool {
        self.has_picks || self.is_long
    }
}

/// A review with the name that it goes by among others.
type Named<'a> = (String, &'a Review<'a>);

pub(super) fn alone<'a>(review: &'a Review<'a>, detail: Extent) -> Vec<Block<'a>> {
    let commanders =
        review.commanders.iter().flat_map(|(name, curve)| with_lands_alone(&short(name), curve));
    let mut mana = with_lands_alone(ON_TIME, &review.mana);
    mana.extend(is_ever_met(&review.ahead).then(|| chances(AHEAD, &review.ahead)));
    let mut blocks = vec![Block::Text(verdict::sentences(review))];
    blocks.extend(on_time(review).filter(|_| !detail.has_picks).map(Block::Table));
    blocks.extend([by_turn("commander cast by turn", commanders.collect()), by_turn("turn", mana)]);
    blocks.extend(land_count(review).map(Block::Text));
    blocks.push(Block::Table(sources(review, detail)));
    // Spells that were picked are the answer, and so come before all other figures.
    let place = if detail.has_picks { 1 } else { blocks.len() };
    blocks.insert(place, Block::Table(spells(review, detail)));
    blocks
}

/// The verdict on each deck.
pub(super) fn verdicts<'a>(reviews: &'a [Review<'a>], unchanged: &'a [Review<'a>]) -> Vec<String> {
    let each = named(reviews, unchanged).into_iter().map(|(name, review)| match &*name {
        "" => verdict::sentences(review),
        _ => format!("{name}: {}", verdict::sentences(review)),
    });
    each.collect()
}

/// Each review is compared with its like among the `unchanged`, or else with the first.
pub(super) fn compared<'a>(
    reviews: &'a [Review<'a>],
    unchanged: &'a [Review<'a>],
    detail: Extent,
) -> Vec<Block<'a>> {
    let all = named(reviews, unchanged);
    let mut blocks: Vec<Block<'a>> =
        verdicts(reviews, unchanged).into_iter().map(Block::Text).collect();
    let of_each_deck = || {
        all.iter().filter(|_| detail.shows_every_spell()).flat_map(|(name, review)| {
            let spells = Table { caption: Some(name.clone()), ..spells(review, detail) };
            [spells, sources(review, detail)].map(Block::Table)
        })
    };
    blocks.extend(of_each_deck().filter(|_| detail.has_picks));
    blocks.push(comparison(&all, unchanged));
    for (title, curves) in measures(&all) {
        let rows =
            all.iter().zip(curves).filter_map(|((name, _), curve)| Some(chances(name, curve?)));
        blocks.push(by_turn(&format!("{title}, turn"), rows.collect()));
    }
    blocks.extend(of_each_deck().filter(|_| !detail.has_picks));
    blocks
}

/// One deck has a line for each measure. Several have a panel for each measure, and a line each.
pub(super) fn chart(reviews: &[Review<'_>], unchanged: &[Review<'_>]) -> Charted {
    let reviews = &named(reviews, unchanged)[..];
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
            reviews.iter().map(|(name, _)| name.clone()).collect(),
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
fn measures<'a>(named: &[Named<'a>]) -> Vec<(String, Vec<Option<&'a Curve>>)> {
    let reviews: Vec<&Review<'a>> = named.iter().map(|&(_, review)| review).collect();
    let commanders = reviews.iter().flat_map(|review| &review.commanders);
    let names: BTreeSet<&str> = commanders.map(|(name, _)| &**name).collect();
    let of_commander = |wanted: &str| {
        let own =
            |review: &'a Review<'a>| review.commanders.iter().find(|(name, _)| &**name == wanted);
        (
            short(without_title(wanted)),
            reviews.iter().map(|review| own(review).map(|(_, curve)| curve)).collect(),
        )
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

/// The reviews and then the unchanged ones, each named by the inputs that tell it from the others.
fn named<'a>(reviews: &'a [Review<'a>], unchanged: &'a [Review<'a>]) -> Vec<Named<'a>> {
    let name = |review: &'a Review<'a>, state: &str| {
        let inputs = review.name.iter().map(|(input, value)| match &**input {
            "list" => value.clone(),
            _ => format!("{} {value}", input.replacen('_', " ", 1)),
        });
        let state = (!unchanged.is_empty()).then(|| state.to_owned());
        (state.into_iter().chain(inputs).collect::<Vec<_>>().join(", "), review)
    };
    let changed = reviews.iter().map(|review| name(review, "changed"));
    changed.chain(unchanged.iter().map(|review| name(review, "as listed"))).collect()
}

/// A name that fits its column. Where the whole is too long, it goes without its title.
fn short(name: &str) -> String {
    clipped(if name.chars().count() > NAME { without_title(name) } else { name }, NAME)
}

/// "Karador" for "Karador, Ghost Chieftain".
fn without_title(name: &str) -> &str {
    name.split(", ").next().filter(|first| first.len() > 3).unwrap_or(name)
}

/// Spells on time, as they are and as advised, and what the other spells miss their turns for.
fn on_time<'a>(review: &'a Review<'a>) -> Option<Table<'a>> {
    let advised = match &review.advice {
        Some(Advice::Change(_, after)) => Some(after),
        _ => None,
    };
    let misses = review.misses.as_ref();
    let cells = [
        ("spells on time", Some(review.on_time.as_ref()?)),
        ("as advised", advised),
        ("lost to: few lands", misses.map(|it| &it.few_lands)),
        ("tapped lands", misses.map(|it| &it.tapped_lands)),
        ("colours", misses.map(|it| &it.colors)),
    ];
    let mut headings = cells.map(|(heading, _)| (heading, ColumnRole::Detail));
    headings[0].1 = ColumnRole::GridCell;
    let row = cells.map(|(_, figure)| Cell::figure(figure));
    Some(Table::of_rows(&headings, vec![row.into()]).without_blank_columns())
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
    let lands = match usual.held == review.lands as f64 {
        true => counted(review.lands, "land", "lands"),
        false => format!("{:.1} lands (spells' backs count in part)", usual.held),
    };
    Some(format!(
        "{lands}. Frank Karsten's regression gives {:.1}, for a mean mana value of {:.2} and {}.",
        usual.lands,
        usual.mean_mana_value,
        counted(usual.helpers, "cheap card that draws or ramps", "cheap cards that draw or ramp"),
    ))
}

fn comparison<'a>(all: &[Named<'a>], unchanged: &'a [Review<'a>]) -> Block<'a> {
    let rows = all.iter().enumerate().map(|(at, (name, review))| {
        let base = if unchanged.is_empty() {
            Some(all[0].1).filter(|_| at > 0)
        } else {
            unchanged.get(at)
        };
        let figures = review.on_time.as_ref().zip(base.and_then(|base| base.on_time.as_ref()));
        vec![
            Cell::text(name.clone()),
            Cell::Count(review.lands),
            Cell::Count(verdict::late_spells(review)),
            Cell::figure(review.on_time.as_ref()),
            (figures.and_then(|(own, first)| Difference::between(own, first)))
                .map_or(Cell::Blank, Cell::difference),
        ]
    });
    let headings = [
        ("", ColumnRole::Label),
        ("lands", ColumnRole::Detail),
        ("late spells", ColumnRole::Detail),
        ("spells on time", ColumnRole::GridCell),
        (if unchanged.is_empty() { "vs first" } else { "gain" }, ColumnRole::Detail),
    ];
    Block::Table(Table::of_rows(&headings, rows.collect()).without_blank_columns())
}

fn sources<'a>(review: &'a Review<'a>, detail: Extent) -> Table<'a> {
    let has_helpers = review.sources.iter().any(|sources| sources.helpers > 0);
    let is_blamed = |colors| {
        review.castings.iter().any(|it| it.is_late() && it.lack == Some(Lack::Color(colors)))
    };
    let is_shown =
        |colors: Colors| detail.is_long || colors.names().count() == 1 || is_blamed(colors);
    let rows = review.sources.iter().filter(|sources| is_shown(sources.colors)).map(|sources| {
        let short_by = sources.lacking().ceil() as u64;
        vec![
            Cell::text(verdict::color_name(sources.colors)),
            Cell::Count(sources.lands),
            if sources.tapped_lands > 0 { Cell::Count(sources.tapped_lands) } else { Cell::Blank },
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
    let headings = ["sources", "lands", "tapped", "mana cards", "needed", "short", "for"];
    Table::of_rows(&headings.map(|heading| (heading, ColumnRole::Label)), rows.collect())
        .without_blank_columns()
}

/// The castings to show, in groups that share a cost: all of them one by one, or the worst few.
fn shown<'a>(review: &'a Review<'a>, detail: Extent) -> Vec<Vec<&'a Casting<'a>>> {
    if detail.shows_every_spell() {
        return review.castings.iter().map(|casting| vec![casting]).collect();
    }
    let mut judged: Vec<_> = review.castings.iter().filter(|casting| casting.is_judged).collect();
    let key = |it: &'a Casting<'a>| (&it.spell.cost.symbols, it.turn, it.on_time.value());
    judged.sort_by(|a, b| b.shortfall().total_cmp(&a.shortfall()).then(key(a).cmp(&key(b))));
    let most = MOST_COSTS.min(COLORS_AND_COSTS.saturating_sub(review.sources.len()).max(2));
    judged.chunk_by(|a, b| key(a) == key(b)).take(most).map(<[_]>::to_vec).collect()
}

fn spells<'a>(review: &'a Review<'a>, detail: Extent) -> Table<'a> {
    let has_turns = review.castings.iter().any(|casting| casting.turn != casting.spell.cost.turn());
    let rows = shown(review, detail).into_iter().map(|group| {
        let first = group[0];
        let name = match group.len() - 1 {
            _ if detail.shows_every_spell() => first.name.to_string(),
            0 => short(&first.name),
            more => format!("{} and {more} more", clipped(&short(&first.name), NAME - 2)),
        };
        vec![
            Cell::text(name),
            Cell::text(cost(&first.spell.cost, detail)),
            if has_turns { Cell::Count(first.turn) } else { Cell::Blank },
            Cell::figure(&first.on_time),
            Cell::figure(first.lands_alone.as_ref()),
            Cell::figure(first.given_enough.as_ref()),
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
fn cost(cost: &Cost, detail: Extent) -> String {
    if detail.shows_every_spell() { cost.short() } else { clipped(&cost.short(), 7) }
}

fn cause(casting: &Casting<'_>) -> Option<String> {
    Some(match (casting.verdict, casting.lack) {
        (Verdict::Ok, _) => return None,
        (Verdict::Unknown, _) => "(not known)".into(),
        (Verdict::OtherCost, _) => "(other cost)".into(),
        (Verdict::Late, Some(Lack::Tapped)) => "tapped".into(),
        (Verdict::Late, Some(Lack::ColorMix)) => "colour mix".into(),
        (Verdict::Late, Some(Lack::Color(colors))) if colors.names().count() == 1 => {
            verdict::color_name(colors)
        }
        (Verdict::Late, _) => "colours".into(),
    })
}
