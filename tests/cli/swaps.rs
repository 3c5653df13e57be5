//! `--swaps` against trying every swap.

use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::support::deals::{Condition, Ratio, Window, condition, sum};
use crate::support::dialogue::exact;
use crate::support::program::{assert_says, out, run, run_with};
use crate::support::seeded::seeded;

const CARDS: [&str; 5] = ["Ant #a", "Bee #b", "Cat #a #c", "Dog", "Elk #a"];
const JUND: &str = "decks/mana/jund.txt";

fn list(library: &[usize], sideboard: &str) -> String {
    let lines = CARDS.iter().zip(library).map(|(card, copies)| format!("{copies} {card}\n"));
    lines.collect::<String>() + sideboard
}

/// Every library of the same size that is at most `swaps` cards away.
fn neighbours(library: &[usize], swaps: usize) -> Vec<Vec<usize>> {
    let all = (0..4usize.pow(6)).map(|code| (0..6).map(|card| code >> (2 * card) & 3).collect());
    let is_near = |other: &Vec<usize>| {
        let added: usize =
            other.iter().zip(library).map(|(new, old)| new.saturating_sub(*old)).sum();
        added <= swaps && other.iter().sum::<usize>() == library.iter().sum::<usize>()
    };
    all.filter(is_near).collect()
}

/// The distinct figures of some rows.
fn figures(values: &str) -> BTreeSet<Ratio> {
    values.split_whitespace().map(Ratio::parse).collect()
}

proptest! {
    #![proptest_config(seeded(40))]
    /// Yu-Gi-Oh! allows 3 copies. The sideboard has one more card.
    #[test]
    fn best_equals_trying_every_swap(
        library in prop::collection::vec(1..=3usize, 5),
        swaps in 1..=2usize,
        goal in prop_oneof![condition(vec![Window::Hand]), sum(condition(vec![Window::Hand])).prop_map(Condition::Value)],
    ) {
        let folder = tempfile::tempdir().unwrap();
        let mut files = vec![];
        for (at, other) in neighbours(&[&library[..], &[0]].concat(), swaps).iter().enumerate() {
            let lines = CARDS.iter().chain(&["Fox #b #c"]).zip(other);
            let text = lines.filter(|(_, copies)| **copies > 0).map(|(card, copies)| format!("{copies} {card}\n"));
            files.push(format!("{}/{at}.txt", folder.path().display()));
            std::fs::write(&files[at], text.collect::<String>()).unwrap();
        }
        let flags = format!("--game yugioh --hand 2 --turn 2 {} --format value --fraction", goal.flag());
        let every = out(&format!("multivariate --list {} {flags}", files.join(" ")));
        let list = list(&library, "Sideboard\n1 Fox #b #c\n");
        let ranked = |top: usize| run_with(&format!("best --list - --swaps {swaps} --top {top} {flags}"), &list).answer();
        let all = ranked(9999);
        prop_assert_eq!(figures(&all), figures(&every), "{}", flags);
        prop_assert!(all.lines().map(Ratio::parse).is_sorted_by(|a, b| a >= b));
        prop_assert!(all.starts_with(&ranked(2)));
    }
}

#[test]
fn mana_equals_the_mean_of_every_swaps_report() {
    let list = "3 Bloodstained Mire\n1 Swamp\n10 Mountain\n2 Dragonskull Summit\n14 Shock\n10 Terminate\nSideboard\n1 Blood Crypt\n2 Duress\n";
    let mana = |flags: &str| {
        run_with(&format!("mana - --game magic --mulligans 0 {flags}"), list).answer()
    };
    let held = ["Bloodstained Mire", "Swamp", "Mountain", "Dragonskull Summit"];
    let others = ["Blood Crypt"];
    let mean = |flags: &str| {
        let rows: Vec<Ratio> =
            mana(&format!("{flags} --format value --fraction")).lines().map(Ratio::parse).collect();
        rows[0].times(Ratio::new(14, 24)).plus(rows[1].times(Ratio::new(10, 24)))
    };
    let swaps =
        held.iter().flat_map(|out| held.iter().chain(&others).map(move |put_in| (out, put_in)));
    let every = swaps.map(|(out, put_in)| mean(&format!("--without '{out}' --with '{put_in}'")));
    assert_eq!(figures(&mana("--swaps 1 --top 99 --format value --fraction")), every.collect());
    assert_says(
        &mana("--swaps 1 --top 1"),
        &["out in spells on time gain", "Mountain Bloodstained Mire"],
    );
}

/// Polluted Delta makes red only through the Steam Vents, which no swap among these brings in.
#[test]
fn a_sideboard_land_that_stays_out_changes_no_figure() {
    let library = "36 Lightning Bolt #burn\n4 Polluted Delta\n10 Swamp\n10 Mountain\n";
    let swaps = "--swaps 1 --among 'Swamp; Mountain' --top 99 --format value --fraction";
    for question in [
        "mana - --mulligans 0",
        "best --list - --turn 1 --need 'cast(bolt)'",
        "best --list - --need 'makes(R) >= 2'",
        "best --list - --tag 'red=makes(R)' --tag spell=burn --with spell --need 'red >= 2'",
        "best --list - --turn 2 --need 'cast(RR)' --holding 'makes(R); 6 burn'",
        "best --list - --turn 1 --need 'cast(bolt)' --without 'type(mountain)=2'",
    ] {
        let ask = |list: &str| figures(&run_with(&format!("{question} {swaps}"), list).answer());
        let with_sideboard = format!("{library}Sideboard\n1 Steam Vents\n");
        assert_eq!(ask(&with_sideboard), ask(library), "{question}");
    }
}

#[test]
fn a_tag_of_what_lands_make_loses_a_fetch_land_with_its_last_target() {
    let list = "45 Lightning Bolt #burn\n4 Polluted Delta\n10 Mountain\n1 Steam Vents\n";
    let line = "at-least --list - --tag 'red=makes(R)' --card red --hand 1 --tag spell=burn --with spell \
        --without 'Steam Vents' --format value --fraction";
    assert_eq!(run_with(line, list).answer(), "1/6\n");
}

#[test]
fn a_row_names_its_cards_and_keeps_to_the_limit_on_copies() {
    let ask = |command: &str, flags: &str| {
        format!("{command} --list {JUND} --game magic --turn 3 --need 'bolt and terminate' {flags}")
    };
    let csv = out(&ask("best", "--swaps 2 --csv --top 99"));
    assert_says(
        &csv,
        &["need,swaps,seen,out,in,probability", ",2,9,Abrupt Decay,Terminate,", ",2,9,,,"],
    );
    assert!(!csv.contains("2 Terminate,0.") && !csv.contains("Lightning Bolt,0."), "{csv}");
    assert_eq!(
        exact(&ask("best", "--swaps 2 --top 1")),
        exact(&ask("multivariate", "--without Forest --with Terminate"))
    );
    assert_says(
        &out(&ask("best", "--swaps 1")),
        &["22.39% +4.52", "nothing nothing", "same", "does as much as 'Abrupt Decay'"],
    );

    let swept = out(&ask(
        "best",
        "--swaps 2 --without Forest=0..1 --without Swamp=0..2 --with Terminate=0..4 --csv",
    ));
    assert_eq!(swept.lines().count(), 1 + 2, "{swept}");
    let forced =
        out(&ask("best", "--swaps 1 --with Shock --without Bolt=0..1 --without Forest=0..1"));
    assert_says(&forced, &["Forest Shock", "same", "Lightning Bolt Shock"]);
    let new_card = out(&format!(
        "best --list {JUND} --need 'type(goblin)>=1' --swaps 1 --among 'Forest; Goblin Guide' --top 1"
    ));
    assert_says(&new_card, &["Forest Goblin Guide 11.67% +11.67"]);
}

#[test]
fn builds_that_the_game_does_not_allow_are_noted() {
    let best = run(&format!(
        "best --list {JUND} --need 'bolt>=1' --with Bolt=0..2 --without Ravine=0..3 --top 1"
    ));
    assert_says(
        &best.err,
        &[
            "has 59 cards, where Magic has at least 60",
            "has 6 of 'Lightning Bolt', where Magic allows 4",
        ],
    );
    let solve = |card: &str| {
        run(&format!("solve --list {JUND} --for copies --card {card} --target 60%")).err
    };
    assert_says(&solve("bolt"), &["has 7 of 'Lightning Bolt'"]);
    assert_eq!(solve("swamp"), "");
    assert_says(
        &run(&format!("best --list {JUND} --need bolt:1+ --swaps 1 --among Swamp")).err,
        &["no swap was tried"],
    );
}

#[test]
fn bad_swaps_name_their_mend() {
    for (line, phrase) in [
        ("best --game magic --group a=4 --swaps 1".into(), "add --list FILE"),
        (format!("mana {JUND} --swaps 6"), "builds are too many to try"),
        (format!("mana {JUND} {JUND} --swaps 1"), "each list in turn"),
        (format!("mana {JUND} --swaps 1 --among 'Swamp, Forest'"), "semicolons"),
        (format!("mana {JUND} --swaps 999"), "past the limit of 100"),
        (format!("mana {JUND} --among Swamp"), "--swaps"),
        (format!("mana {JUND} --swaps 1 --among Swamp --with Swamp=0..1"), "nothing to choose"),
        (format!("mana {JUND} --swaps 1 --with Swamp=1..2"), "start the ranges at 0"),
    ] {
        assert_says(&run(&line).refusal(), &[phrase]);
    }
}

#[test]
fn flesh_and_bloods_small_formats_get_no_third_copy() {
    for (size, copies) in [(40, 2), (60, 3)] {
        let list = format!("1 Snatch\n{} Filler\n", size - 1);
        let line = "best --game fab --list - --need Snatch:1+ --swaps 2 --top 1";
        let best = run_with(&format!("{line} --format value --fraction"), &list).answer();
        let expected = exact(&format!("at-least --game fab --deck {size} --copies {copies}"));
        assert_eq!(best.trim(), expected);
        let swept = run_with("best --game fab --list - --need Snatch:1+ --with Snatch=0..3", &list);
        assert_says(&swept.err, &[&format!("Flesh and Blood allows {copies}")]);
    }
}

#[test]
fn a_range_in_front_of_a_name_is_the_range_after_it() {
    for question in [
        "best --turn 3 --need 'cast({B}{B})' --exact --swaps 2",
        "table --need 'cast({B}{B}) by turn 3' --exact",
        "solve --for Forest --turn 3 --need 'cast({B}{B})' --exact --target 10%",
    ] {
        let ask = |changes| out(&format!("{question} --list examples/rock.txt {changes} --csv"));
        assert_eq!(
            ask("--with '0..2 Swamp' --without '0..2 Forest'"),
            ask("--with Swamp=0..2 --without Forest=0..2")
        );
    }
}
