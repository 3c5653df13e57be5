//! The mana report as a player reads it.

use crate::support::program::{TESTS, assert_says, out, run, run_with};

const ABZAN: &str = "decks/ramp/abzan.txt";
const KARADOR: &str = "Karador, Ghost Chieftain";
/// Enough games for a verdict.
const FEW: &str = "--samples 1500";
const SPELLS: &str =
    "4 Opt\n4 Shock\n8 Lightning Strike\n8 Essence Scatter\n8 Wind Drake\n4 Hill Giant\n";
const GOOD_LANDS: &str = "4 Steam Vents\n4 Shivan Reef\n8 Island\n8 Mountain\n";

fn report(list: &str, flags: &str) -> String {
    run_with(&format!("mana - --game magic {flags}"), list).answer()
}

/// A Commander deck with few different spells, whose advice is quick to find.
fn rats(commander: &str, third_land: &str) -> String {
    let spells = "1 Sol Ring\n1 Farseek\n1 Swiftfoot Boots\n57 Relentless Rats";
    format!("Commander\n1 {commander}\n\nDeck\n{spells}\n25 Swamp\n8 Forest\n6 {third_land}\n")
}

fn verdict(list: &str) -> String {
    report(list, "").split("\n\n").next().unwrap().replace('\n', " ")
}

#[test]
fn a_good_mana_base_is_fine_though_it_misses_land_drops() {
    for list in [&format!("{SPELLS}{GOOD_LANDS}"), "36 Shivan Dragon\n34 Mountain\n"] {
        assert_says(&verdict(list), &["No spell is late", "No change of these lands helps"]);
    }
}

#[test]
fn lands_that_enter_tapped_are_not_blamed_on_a_colour_and_are_no_source_for_a_one_drop() {
    let report = out(&format!("mana decks/mana/temples.txt {FEW}"));
    assert_says(&report, &["1 of 2 spells is late, for lands that enter tapped"]);
    let green = report.lines().find(|line| line.starts_with("green ")).unwrap();
    assert_eq!(green.split_whitespace().take(3).collect::<Vec<_>>(), ["green", "0", "14"]);
}

#[test]
fn the_regression_counts_lands_on_a_spells_back_in_part_and_a_companion() {
    assert_says(&out(&format!("mana decks/mana/land-backs.txt {FEW}")), &["17.6 lands"]);
    // 19.59 + 1.9 x 2 is 23.39, and a companion adds 0.27.
    let list = "36 Grizzly Bears\n24 Forest\n";
    assert_says(&report(list, ""), &["regression gives 23.4"]);
    let companion = format!("Companion\n1 Lurrus of the Dream-Den\n\nDeck\n{list}");
    assert_says(&report(&companion, ""), &["regression gives 23.7"]);
}

#[test]
fn flashback_and_escape_do_not_excuse_a_spell() {
    let csv = report(
        "18 Faithless Looting\n18 Kroxa, Titan of Death's Hunger\n8 Mountain\n16 Swamp\n",
        "--csv",
    );
    assert_eq!(csv.lines().filter(|row| row.ends_with(",late")).count(), 2, "{csv}");
}

#[test]
fn a_card_that_the_commander_or_the_singleton_rule_forbids_gets_a_note() {
    let note = |card: &str| {
        run(&format!("mana {ABZAN} --exact --without Forest --with '{card}' --csv")).err
    };
    assert_says(&note("Steam Vents"), &["'Steam Vents' is outside the commander's colours"]);
    assert_says(&note("Sol Ring"), &["only one copy of 'Sol Ring'"]);
    assert!(!note("Swamp").contains("only one copy"));
}

#[test]
fn the_report_says_why_a_spell_is_late() {
    let cause = |lands: &str, spell: &str| {
        let report = report(&format!("36 {spell}\n{lands}\n"), "");
        let row = report.lines().find(|line| line.starts_with(spell)).unwrap();
        row.rsplit("  ").next().unwrap().to_owned()
    };
    assert_eq!(cause("6 Mountain\n18 Swamp", "Shock"), "red");
    assert_eq!(cause("12 Rakdos Guildgate\n4 Mountain\n8 Swamp", "Shock"), "tapped");
    assert_eq!(cause("12 Mountain\n12 Swamp", "Blightning"), "colour mix");
    assert_eq!(cause("24 Mountain", "Shivan Dragon"), "100.00%");
}

#[test]
fn spells_with_another_cost_are_not_judged() {
    let others = "Force of Will; Murktide Regent; Lórien Revealed; Solitude; Griselbrand; Shock; Sink into Stupor";
    let spells: String = others.split("; ").map(|name| format!("4 {name}\n")).collect();
    let list = format!("{spells}4 Reanimate\n4 Opt\n4 Lotus Petal\n6 Island\n14 Swamp\n");
    let csv = report(&list, &format!("--simulate {FEW} --csv"));
    assert!(csv.lines().next().unwrap().ends_with("given_lands,samples,margin,verdict"));
    let verdict = |name: &str| {
        csv.lines().find(|row| row.contains(name)).unwrap().rsplit(',').next().unwrap()
    };
    others.split("; ").for_each(|name| assert_eq!(verdict(name), "other cost", "{name}"));
    assert_eq!([verdict("Opt"), verdict("Lotus Petal")], ["late", "ok"]);
    assert!(!report(&list, FEW).lines().any(|line| line.starts_with("red ")));
    // A cost that the user states is meant to be paid.
    assert_says(
        &report(&list, &format!("--simulate {FEW} --csv --card Murktide --treat Murktide=UU")),
        &[",late"],
    );
}

#[test]
fn people_get_one_screen_in_order_and_an_estimate_only_where_it_adds_something() {
    let short = out(&format!("mana {ABZAN} {FEW}"));
    assert!(short.lines().count() <= 45 && short.lines().all(|line| line.chars().count() <= 80));
    let parts = [
        "spells on time",
        "Karador, Ghost Chieftain ",
        "mana on time",
        "a turn ahead",
        "regression gives 38.5",
        "needed",
        "hardest",
        "Assumed",
        "Estimate",
    ];
    assert!(parts.map(|part| short.find(part).expect(part)).is_sorted(), "{short}");
    assert!(!short.contains("lands alone"), "{short}");
    let others = "1 Mirari's Wake\n1 Mortify\n1 Putrefy\n1 Wrath of God\n1 Duress\n52 Relentless";
    let list = rats(KARADOR, "Plains").replace("57 Relentless", others);
    let [short, long] =
        ["", "--long"].map(|flag| run_with(&format!("mana - {FEW} {flag}"), &list).answer());
    assert!(!short.contains("Swiftfoot Boots"), "{short}");
    assert_says(
        &long,
        &[
            "lands alone 0.00%",
            "Swiftfoot Boots",
            "(other cost)",
            "Mirari's Wake: its mana is not modelled",
        ],
    );
    assert!(!out(&format!("mana {ABZAN} --csv --exact")).contains("margin"));
    assert!(!out(&format!("mana {ABZAN} --card commander --fraction")).contains('≈'));
    assert!(!report(&format!("{SPELLS}{GOOD_LANDS}"), "").contains('≈'));
}

#[test]
fn lists_are_compared_and_charted_by_turn() {
    let folder = tempfile::tempdir().unwrap();
    let decks = [(KARADOR, "Plains"), ("Muldrotha, the Gravetide", "Island")];
    let [karador, muldrotha] = decks.map(|(commander, land)| {
        let path = folder.path().join(format!("{land}.txt"));
        std::fs::write(&path, rats(commander, land)).unwrap();
        format!("'{}'", path.display())
    });
    assert_says(
        &out(&format!("mana {karador} {muldrotha} {FEW}")),
        &["vs first", "Karador, turn", "Muldrotha, turn", "a turn ahead, turn"],
    );
    assert_says(
        &out(&format!("mana {karador} {FEW} --format svg")),
        &["Karador", "mana on time", "a turn ahead"],
    );
}

#[test]
fn a_cost_whose_games_are_given_up_is_a_lower_bound_and_leaves_the_other_rows_alone() {
    let lands = "Ancient Tomb; Lotus Field; Simic Growth Chamber; Flooded Grove; City of Traitors; Urza's Cave";
    let lands: String = lands.split("; ").map(|name| format!("3 {name}\n")).collect();
    let list = format!(
        "12 Elvish Reclaimer\n8 Crop Rotation\n4 Exploration\n10 Forest\n8 Blightsteel Colossus\n{lands}"
    );
    let line = "mana - --card Colossus --card Exploration --turn 6 --samples 400";
    let ran = run_with(&format!("{line} --csv"), &list);
    assert_says(&ran.err, &["given up at the limit of positions", "Elvish Reclaimer"]);
    let ends: Vec<Vec<&str>> = ran.out.lines().map(|row| row.rsplit(',').collect()).collect();
    let margin = |row: usize| ends[row][1].parse::<f64>().unwrap();
    assert!(margin(1) > 0.2 && margin(2) < 0.05, "{}", ran.out);
    assert_eq!([ends[1][0], ends[2][0]], ["unknown", "ok"]);
    assert_says(&run_with(line, &list).out, &["≥"]);
    let both_sides = run_with(&format!("{line} --on both --csv"), &list);
    assert_eq!(both_sides.err.matches("given up").count(), 1, "{}", both_sides.err);

    let cast = "multivariate --list - --turn 6 --samples 400 --need";
    for need in ["'cast(Colossus)'", "'not cast(Colossus)'"] {
        assert_says(&run_with(&format!("{cast} {need}"), &list).out, &["≥"]);
    }
}

/// The cards that go out and come in, and the figure, of each row.
fn swaps(line: &str, list: &str) -> Vec<[String; 3]> {
    let json = run_with(&format!("{line} --json"), list).answer();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let rows = json["rows"].as_array().unwrap().iter();
    rows.map(|row| ["out", "in", "probability"].map(|key| row[key].to_string().replace('"', "")))
        .collect()
}

#[test]
fn each_step_is_the_best_single_swap_after_those_before() {
    let list = format!("{SPELLS}4 Izzet Guildgate\n4 Island\n16 Mountain\n");
    for question in ["mana -", "best --list - --turn 2 --need 'cast(UU)'"] {
        let line = format!("{question} --among 'land; Steam Vents'");
        let (steps, mut changes) =
            (swaps(&format!("{line} --swaps 6 --stepwise"), &list), String::new());
        assert_eq!(steps.len(), 6);
        for [out, put_in, figure] in steps {
            assert_eq!(swaps(&format!("{line} --swaps 1 --top 1 {changes}"), &list)[0][2], figure);
            changes += &format!(" --without '{out}' --with '{put_in}'");
        }
    }
    let ran = run_with("mana - --swaps 3 --stepwise --format value", "36 Shock\n24 Mountain\n");
    assert_says(&ran.err, &["no single swap helps"]);
    assert_eq!(ran.answer(), "");
    let ranges = "mana - --swaps 5 --stepwise --without Mountain=0..2 --with Island=0..9";
    assert_eq!(swaps(ranges, &list).len(), 2);
    assert_says(&run(&format!("mana {ABZAN} --stepwise")).refusal(), &["add --swaps"]);
    assert_says(
        &run(&format!("mana {ABZAN} --swaps 2 --stepwise --on both")).refusal(),
        &["cannot vary on"],
    );
}

#[test]
fn swaps_keep_understated_lands_and_offer_only_what_the_deck_may_have() {
    let moved = |line: &str, list: &str, side: usize| {
        swaps(&format!("{line} --swaps 1 --top 999"), list)
            .iter()
            .map(|row| row[side].clone() + ";")
            .collect::<String>()
    };
    let stompy = std::fs::read_to_string(format!("{TESTS}/decks/ramp/stompy.txt")).unwrap();
    assert!(!moved("mana - --among land", &stompy, 0).contains("Ancient Tomb"));
    assert!(moved("mana - --among 'Ancient Tomb'", &stompy, 0).contains("Ancient Tomb"));

    let pool = "23 Terminate\n1 Blood Crypt\n8 Swamp\n8 Mountain\nSideboard\n1 Rakdos Guildgate\n";
    let offered = moved("mana -", pool, 1);
    assert!(offered.contains("Rakdos Guildgate") && !offered.contains("Blood Crypt"), "{offered}");

    let ran = run(&format!(
        "mana {ABZAN} --card Mortify --swaps 1 --among 'Forest; Steam Vents' --csv --exact"
    ));
    assert_says(&ran.err, &["'Steam Vents' is outside the commander's colours"]);
    assert!(!ran.out.contains(",Steam Vents,") && !ran.out.contains(",Island,"));
}

#[test]
fn on_several_turns_a_spell_counts_once_and_no_cause_is_guessed() {
    let said = report("36 Counterspell\n8 Island\n16 Mountain\n", "--turn 2..4");
    assert!(said.starts_with("1 of 1 spell is late.\n"), "{said}");
}

#[test]
fn a_summary_is_drawn_and_has_its_gain_on_the_scale_of_its_chance() {
    let list = format!("{SPELLS}21 Island\n3 Mountain\n");
    assert_says(&report(&list, "--summary --format svg"), &["<svg", "on time"]);
    let gain = |flags: &str| -> f64 {
        let csv = report(&list, &format!("--summary --csv {flags}"));
        let mut lines = csv.lines().map(|line| line.split(','));
        let mut cells = lines.next().unwrap().zip(lines.next().unwrap());
        cells.find(|(heading, _)| *heading == "gain").unwrap().1.parse().unwrap()
    };
    assert!((100.0 * gain("") - gain("--percent")).abs() < 0.01);
}
