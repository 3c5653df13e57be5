//! Pictures and pages, read back as XML.

use roxmltree::{Document, Node};

use crate::support::program::{TESTS, assert_says, out, run, run_with};

const JUND: &str = "decks/mana/jund.txt";
/// Each draws what `--format value` prints, and in that order.
const QUESTIONS: [&str; 10] = [
    "single --game magic --copies 24 --turn 4",
    "single --game yugioh --copies 2..3",
    "at-least --game magic --copies 1..30",
    "table --game magic --copies 1..12 --turn 1..6",
    "mana decks/mana/jund.txt --card creature --simulate --samples 500",
    "mana decks/mana/jund.txt --swaps 1 --exact",
    "multivariate --game magic --group a=9 --need a:1+ --need a:2+ --need a:0",
    "multivariate --game magic --group a=20..22 --mean 'min(a, turn)' --turn 1..5",
    "best --game magic --group land=18..30:2..4",
    "keep --game magic --group land=24:3+ --holding 'land; 6 other' --turn 3",
];

fn of_class<'a>(svg: &'a Document<'_>, class: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    svg.descendants().filter(move |node| node.attribute("class") == Some(class))
}

fn number(node: Node<'_, '_>, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// Each mark's value, read off the grid lines of its panel.
fn marks(svg: &Document<'_>, top_of_scale: f64) -> Vec<f64> {
    let (mut values, mut grid, mut is_in_grid) = (vec![], vec![], false);
    for node in svg.descendants() {
        let class = node.attribute("class").unwrap_or_default();
        if class == "grid" {
            if !std::mem::replace(&mut is_in_grid, true) {
                grid.clear();
            }
            grid.push(node);
        } else if class == "bar" || class == "series" {
            is_in_grid = false;
            let is_lying = number(grid[0], "x1") == number(grid[0], "x2");
            let [zero, full] = [grid[0], grid[grid.len() - 1]]
                .map(|line| number(line, if is_lying { "x1" } else { "y1" }));
            let ends: Vec<f64> = match node.attribute("points") {
                Some(points) => points
                    .split(' ')
                    .map(|point| point.split_once(',').unwrap().1.parse().unwrap())
                    .collect(),
                None if is_lying => vec![number(node, "x") + number(node, "width")],
                None => vec![number(node, "y")],
            };
            values.extend(ends.into_iter().map(|end| (end - zero) / (full - zero) * top_of_scale));
        }
    }
    values
}

#[test]
fn every_mark_lies_where_its_value_says() {
    for line in QUESTIONS {
        let text = out(&format!("{line} --format svg"));
        let svg = Document::parse(&text).unwrap();
        let top = if line.contains("--mean") { 4.0 } else { 1.0 };
        let values: Vec<f64> = out(&format!("{line} --format value"))
            .lines()
            .map(|value| value.parse().unwrap())
            .collect();
        let marks = marks(&svg, top);
        assert_eq!(marks.len(), values.len(), "{line}");
        assert!(
            marks.iter().zip(&values).all(|(mark, value)| (mark - value).abs() < top / 2000.0),
            "{line}: {marks:?}"
        );
        assert!(
            line.contains("--mean") || text.contains(">0%<") && text.contains(">100%<"),
            "{line}"
        );
        let title = svg.descendants().find(|node| node.has_tag_name("title")).unwrap();
        assert_says(&out(line), &[title.text().unwrap()]);
    }
}

#[test]
fn every_kind_of_answer_is_a_well_formed_picture_and_page() {
    let others = [
        "at-least --game magic --copies 4 --explain".into(),
        format!("table --list {JUND} decks/mana/rakdos.txt --card land --card creature --turn 3"),
        format!("deck {JUND}"),
        "solve --for copies --target 90% --game magic --turn 1..4".into(),
        "solve --for copies --target 90% --game magic".into(),
        "wait --game magic --copies 24 --want 4".into(),
        "wait --game magic --copies 20..24 --want 4".into(),
    ];
    let file = [&QUESTIONS.map(String::from)[..], &others].concat().join("\n");
    let picture = run_with("run - --format svg", &file).answer();
    assert!(of_class(&Document::parse(&picture).unwrap(), "bar").count() > 60);
    let page = run_with("run - --format html", file + "\nchoose 4 2").answer();
    let page = Document::parse(page.strip_prefix("<!DOCTYPE html>").unwrap()).unwrap();
    let count = |name: &str| page.descendants().filter(|node| node.has_tag_name(name)).count();
    assert_eq!(
        (count("section"), count("svg"), count("script"), count("link")),
        (18, 2 * 17, 0, 0)
    );
    assert!(
        page.descendants().all(|node| !node.has_attribute("src") && !node.has_attribute("href"))
    );
}

#[test]
fn a_comparison_of_lists_has_a_series_for_each() {
    let text = out(&format!(
        "table --list {JUND} decks/mana/rakdos.txt --card land --card creature --turn 3 --format svg"
    ));
    assert_says(
        &text,
        &["chance by card, for list decks/mana/jund.txt. land: 99.36%; creature: 92.55%"],
    );
}

#[test]
fn names_stay_text() {
    let name = "<script>alert(\"&amp;\")</script> ]]> \u{ffff}";
    let file = format!(
        "## {name}\nmultivariate --game magic --group a=4 --need 'a as {name}' --need a:2+\nat-least --game '{name}'"
    );
    for format in ["svg", "html"] {
        let text = run_with(&format!("run - --format {format}"), &file).out;
        let parsed = Document::parse(text.trim_start_matches("<!DOCTYPE html>")).unwrap();
        assert!(!parsed.descendants().any(|node| node.has_tag_name("script")));
        assert!(
            parsed.descendants().any(|node| node
                .text()
                .is_some_and(|text| text.contains("<script>alert(\"&amp;\")")))
        );
    }
}

#[test]
fn a_chart_that_could_not_be_read_is_refused_and_a_page_says_why() {
    for (line, phrase) in [
        ("table --game magic --copies 1..13", "13 values of copies are too many"),
        ("at-least --deck 999 --hand 7 --copies 1..501", "501 marks"),
        ("single --game magic --copies 1..13", "13 panels"),
        ("choose 60 7", "no figures to draw"),
    ] {
        assert_says(&run(&format!("{line} --format svg")).refusal(), &[phrase]);
    }
    assert_says(
        &out("table --game magic --copies 1..13 --format html"),
        &["No chart: 13 values", "<table>"],
    );
}

#[test]
fn the_readmes_chart_is_what_its_command_draws() {
    let readme = std::fs::read_to_string(format!("{TESTS}/../README.md")).unwrap();
    let line = readme
        .lines()
        .find_map(|line| line.strip_prefix("hyper ")?.strip_suffix(" > land-drops.svg"))
        .unwrap();
    assert!(readme.contains("](tests/charts/land-drops.svg)"));
    assert_eq!(
        out(line),
        std::fs::read_to_string(format!("{TESTS}/charts/land-drops.svg")).unwrap()
    );
}

#[test]
fn a_missed_target_is_marked() {
    let chart =
        |line: &str| crate::support::program::run(&format!("{line} --game magic --format svg")).out;
    let lines = chart("at-least --copies 3..6 --target 45%");
    assert!(
        lines.contains("class=\"target\"") && lines.contains("4: 39.95%, below 45%; 5: 47.46%;"),
        "{lines}"
    );
    let bars = chart("multivariate --group a=4 --need 'a>=1 at 30%' --need 'a>=2 at 30%'");
    assert_eq!(bars.matches("below 30%</text>").count(), 1, "{bars}");
    assert!(!chart("at-least --copies 5..6 --target 45%").contains("target"));
}
