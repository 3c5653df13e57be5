//! The advice of a mana report, and the basic lands for a deck that has none.

use serde_json::Value;

use crate::support::program::{assert_says, out, run, run_with};

const SPELLS: &str =
    "4 Opt\n4 Shock\n8 Lightning Strike\n8 Essence Scatter\n8 Wind Drake\n4 Hill Giant\n";
const POOL: &str = "decks/mana/pool.txt";

fn json(line: &str, list: &str) -> Value {
    serde_json::from_str(&run_with(&format!("{line} --json"), list).answer()).unwrap()
}

fn summary(list: &str, flags: &str) -> Value {
    json(&format!("mana - --summary {flags}"), list)["rows"][0].clone()
}

fn on_time(row: &Value) -> f64 {
    row["probability"].as_f64().unwrap()
}

/// The flags that follow a row's advice.
fn as_advised(row: &Value) -> String {
    format!("--without {} --with {}", row["out"], row["in"])
}

#[test]
fn a_spoiled_mana_base_is_caught_and_the_advice_wins_back_most_of_what_basics_can() {
    let duals = "4 Steam Vents\n4 Shivan Reef\n";
    for (lands, cause) in [
        (format!("{duals}3 Island\n13 Mountain\n"), "for want of blue"),
        ("16 Island\n8 Mountain\n".into(), "for want of red"),
        ("12 Izzet Guildgate\n12 Swiftwater Cliffs\n".into(), "for lands that enter tapped"),
    ] {
        let list = format!("{SPELLS}{lands}");
        assert_says(json("mana -", &list)["verdict"].as_str().unwrap(), &[cause, "Replace"]);
        let before = summary(&list, "");
        let after = on_time(&summary(&list, &as_advised(&before)));
        let promised = on_time(&before) + before["gain"].as_f64().unwrap();
        assert!((after - promised).abs() < 1e-12, "{lands}: {after} for {promised}");

        let best = json("mana - --swaps 12 --among 'land; Island; Mountain' --top 1", &list);
        let most = on_time(&best["rows"][0]) - on_time(&before);
        assert!(after - on_time(&before) > 0.8 * most, "{lands}: {after}, where {most} can be won");
    }
}

#[test]
fn simulated_advice_and_swaps_promise_what_without_and_with_then_give() {
    let list = "4 Llanowar Elves\n16 Terminate\n16 Liliana of the Veil\n4 Savage Lands\n4 Forest\n4 Swamp\n12 Mountain\n";
    let games = "--samples 2000";
    let before = summary(list, games);
    let after = summary(list, &format!("{games} {}", as_advised(&before)));
    let gain = before["gain"].as_f64().unwrap();
    assert!(gain >= 0.005 && (on_time(&after) - on_time(&before) - gain).abs() < 1e-12);

    let swap = &json(&format!("mana - --swaps 1 --top 1 {games}"), list)["rows"][0];
    assert_eq!(on_time(swap), on_time(&summary(list, &format!("{games} {}", as_advised(swap)))));
}

#[test]
fn a_singleton_deck_that_is_slow_to_count_still_gets_all_of_its_advice() {
    let row = summary(include_str!("../../decks/mana/many-basics.txt"), "--exact");
    // Advice that stopped at the limit of work would gain only 10 points.
    assert!(row["gain"].as_f64().unwrap() > 0.2, "{row}");
}

#[test]
fn the_advice_adds_no_basic_for_an_adventure_and_keeps_understated_lands() {
    let lands = "4 Steam Vents\n4 Ancient Tomb\n3 Island\n13 Mountain\n";
    let row = summary(&format!("{SPELLS}4 Questing Druid\n{lands}"), "--samples 2000");
    assert_eq!(
        [&row["out"], &row["in"]].map(|it| it.to_string().contains("Mountain")),
        [true, false]
    );
    assert!(!row.to_string().contains("Forest") && !row.to_string().contains("Tomb"), "{row}");
}

#[test]
fn the_advice_keeps_tapped_lands_that_are_there_for_something_else() {
    let advice = |lands: &str| {
        summary(&format!("{SPELLS}{lands}\n8 Island\n8 Mountain\n"), "")["out"].to_string()
    };
    assert_says(&advice("8 Izzet Guildgate"), &["Izzet Guildgate"]);
    for land in ["Wandering Fumarole", "Silverbluff Bridge", "Izzet Guildgate"] {
        assert!(!advice(&format!("8 {land}\n1 Basilisk Gate")).contains(land), "{land}");
    }
}

#[test]
fn a_pool_gets_the_best_split_of_basic_lands() {
    let rows = json(&format!("mana {POOL} --lands 16..18 --summary"), "")["rows"].clone();
    for (row, lands) in rows.as_array().unwrap().iter().zip(16..) {
        let split = |plains| {
            let with = format!("--with '{plains} Plains; {} Swamp'", lands - plains);
            on_time(&json(&format!("mana {POOL} {with} --summary"), "")["rows"][0])
        };
        assert_eq!(row["lands"], lands);
        assert_eq!(on_time(row), (5..12).map(split).fold(0.0, f64::max));
    }
    assert_says(&out(&format!("mana {POOL}")), &["8 Plains and 9 Swamp", "80.89%"]);
    assert_says(&run(&format!("mana {POOL} --csv")).err, &["8 Plains; 9 Swamp"]);
    assert_says(
        &run("mana decks/mana/jund.txt --lands 3").refusal(),
        &["more than 3", "--without"],
    );
}

#[test]
fn a_pool_gets_the_same_lands_whatever_is_asked_of_it() {
    let whole = json(&format!("mana {POOL}"), "")["rows"].clone();
    for row in [&whole[0], &whole[5]] {
        let card = row["card"].as_str().unwrap();
        let alone = json(&format!("mana {POOL} --card \"{card}\""), "");
        assert_eq!(on_time(&alone["rows"][0]), on_time(row), "{card}");
    }
    let early = out(&format!("mana {POOL} --turn 1"));
    assert_says(&early, &["8 Plains and 9 Swamp", "plus basic lands, which makes 40"]);
}

#[test]
fn a_summary_has_for_each_list_the_figure_of_its_own_report() {
    let lists = ["decks/mana/temples.txt", "decks/mana/land-backs.txt"];
    let line = format!("mana {} --summary --samples 1000", lists.join(" "));
    let heading = out(&format!("{line} --csv")).lines().next().unwrap().to_owned();
    assert!(heading.ends_with("lands,late,out,in,gain,probability,samples,margin"), "{heading}");
    for (row, list) in json(&line, "")["rows"].as_array().unwrap().iter().zip(lists) {
        let report = json(&format!("mana {list} --samples 1000"), "");
        assert_eq!(on_time(row), on_time(&report["summary"][0]));
        assert_eq!(row["in"], report["advice"][0]["in"]);
        assert!(report["turns"][0]["turn"] == 1 && report["sources"][0]["needed"].is_u64());
    }
}
