//! One question has one figure, whatever the format, the target or the command.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::dialogue::exact;
use crate::support::program::{assert_says, out, run, run_with};
use crate::support::seeded::seeded;

const DRAGON: &str = "--list decks/games/dragon.txt";
const SULTAI: &str = "--list decks/ramp/sultai.txt --samples 500";

/// Each deck, with one of its cards and a need that suits it.
const DECKS: [(&str, &str, &str); 8] = [
    ("--list decks/mana/jund.txt", "land", "'land>=3'"),
    ("--list decks/ramp/sultai.txt", "land", "'cast(commander)' --turn 5 --samples 400"),
    ("--list decks/games/dragon.txt", "dreepy", "'dreepy and poffin'"),
    ("--list decks/games/dragon.txt", "basic", "'dreepy>=2' --effect poffin"),
    ("--list decks/games/hero.txt --game yugioh", "mist", "mist:1+ --effect all"),
    ("--list decks/games/branded.ydk", "monster", "'monster>=2'"),
    ("--list decks/games/ink.txt --game lorcana", "inkable", "'inkable>=5' --mulligans 1"),
    ("--list decks/hearthstone.txt --game hearthstone", "'mv(1..3)'", "'mv(1..3)>=2'"),
];

fn question() -> impl Strategy<Value = String> {
    let commands = select(vec![
        "at-least DECK --card CARD",
        "at-most DECK --card CARD --want 2",
        "single DECK --card CARD --want 1",
        "single DECK --card CARD",
        "single DECK --count '2*CARD + 1'",
        "multivariate DECK --need NEED",
        "multivariate DECK --mean CARD",
        "table DECK --card CARD --want 1..2 --extra 0..1",
        "table DECK --need NEED --extra 0..1",
        "best DECK --need NEED --extra 0..2",
        "solve DECK --card CARD --want 2 --for extra --target 60%",
        "wait DECK --card CARD --want 2 --turn 1 --limit 5 --cost 2",
        "deck DECK",
        "keep DECK --mulligan-rule london --holding 'CARD; 2 other' --hand 3 --extra 1 --card CARD --want 2",
    ]);
    let of_any_game =
        (commands, select(&DECKS[..]), select(vec!["", "", "--simulate --samples 400"]));
    let of_any_game = of_any_game.prop_map(|(command, (deck, card, need), method)| {
        let method =
            if command.starts_with("wait") || need.contains("--mulligans") { "" } else { method };
        let keep =
            if command.starts_with("keep") && !method.is_empty() { "--keep CARD:1+" } else { "" };
        let line = format!("{command} {method} {keep}").replace("DECK", deck).replace("NEED", need);
        let line = line.replacen(
            "--samples 400 ",
            "",
            line.matches("--samples").count().saturating_sub(1),
        );
        let bare = card.trim_matches('\'');
        line.replace(" CARD ", &format!(" {card} "))
            .replace(" CARD:1+", &format!(" '{bare}:1+'"))
            .replace("CARD", bare)
    });
    let of_mana = select(vec![
        "mana decks/ramp/sultai.txt --card commander --samples 400",
        "mana decks/ramp/dorks.txt --card 'mv(3)' --with Forest --without Mountain --samples 400",
        "mana decks/ramp/dorks.txt --swaps 1 --top 2 --samples 400",
        "mana decks/mana/gates.txt --card nonland",
    ]);
    prop_oneof![12 => of_any_game, 1 => of_mana.prop_map(String::from)]
}

/// The first percentage in a text, or else its first number with a decimal point.
fn first_figure(text: &str, is_chance: bool) -> (f64, f64) {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != '%');
    let mut figures = words.filter_map(|word| match is_chance {
        true => word.trim_end_matches('.').strip_suffix('%'),
        false => Some(word.trim_end_matches('.')).filter(|word| word.contains('.')),
    });
    let figure = figures.next().unwrap_or_else(|| panic!("no figure in {text}"));
    let places = figure.split_once('.').map_or(0, |(_, places)| places.len());
    (figure.parse().unwrap(), 10f64.powi(-(places as i32)))
}

/// The tables of a page, and the text alternative of a chart.
fn figures_in(format: &str, text: &str) -> String {
    match format {
        "html" => text.split_once("<tr><td").unwrap().1.into(),
        "svg" => text.split_once("<desc>").unwrap().1.into(),
        _ => text.into(),
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_format_leads_with_the_same_figure(line in question()) {
        let answer = |flags: &str| run(&format!("{line} --percent --decimals 4 {flags}"));
        let value = answer("--format value");
        prop_assert!(value.code != Some(2), "{line}: {value:?}");
        let value = value.out.lines().next().unwrap().to_owned();

        let json: serde_json::Value = serde_json::from_str(&answer("--json").out).unwrap();
        let column = match line.split(' ').next().unwrap() {
            "solve" => "extra",
            "wait" => "mean_cost",
            _ if line.contains("--mean") => "mean",
            _ => "probability",
        };
        prop_assert_eq!(json["rows"][0][column].as_f64(), value.parse().ok());
        let csv = answer("--csv --no-header").out;
        prop_assert!(csv.lines().next().unwrap().split(',').any(|cell| cell == value), "{csv}");
        if !line.contains("--target") {
            let target = if column == "mean" { "--target 1" } else { "--target 50%" };
            let with_target = answer(&format!("--format value {target}")).out;
            prop_assert_eq!(with_target.lines().next(), Some(&*value));
        }

        // `solve` shows its count first, and then the chance that this gives.
        let column = if column == "extra" { "probability" } else { column };
        let figure = json["rows"][0][column].as_f64().unwrap();
        for format in ["table", "markdown", "html", "svg"] {
            let shown = figures_in(format, &answer(&format!("--format {format} --no-header")).out);
            let (first, step) = first_figure(&shown, column == "probability");
            prop_assert!((first - figure).abs() <= step, "{line}, {format}: {first} for {figure}");
        }
    }
}

#[test]
fn a_whole_mana_report_has_the_same_figures_as_its_rows() {
    for deck in ["decks/ramp/dorks.txt --samples 2000", "decks/mana/rakdos.txt --exact"] {
        let shown = out(&format!("mana {deck} --long --decimals 3 --format markdown"));
        let rows = out(&format!("mana {deck} --percent --decimals 3 --json"));
        let rows: serde_json::Value = serde_json::from_str(&rows).unwrap();
        for row in rows["rows"].as_array().unwrap() {
            let name = format!("| {} ", row["card"].as_str().unwrap());
            let line = shown.lines().find(|line| line.starts_with(&name)).unwrap();
            for column in ["probability", "given_lands"] {
                assert_says(line, &[&format!("{:.3}%", row[column].as_f64().unwrap())]);
            }
        }
    }
}

#[test]
fn a_question_that_may_be_estimated_has_the_same_columns_for_every_deck() {
    let header = |line: &str| out(&format!("{line} --csv")).lines().next().unwrap().to_owned();
    let [counted, played] =
        ["mana/gates", "ramp/dorks"].map(|deck| format!("mana decks/{deck}.txt"));
    assert_eq!(
        header(&format!("{counted} --samples 50")),
        header(&format!("{played} --samples 50"))
    );
    assert!(header(&counted).ends_with("given_lands,samples,margin,verdict"));
    assert!(out(&format!("{counted} --csv")).lines().skip(1).all(|row| row.contains(",,,")));
    assert!(header(&format!("{played} --exact")).ends_with("given_lands,verdict"));
    assert!(header(&format!("{played} --fraction")).ends_with("denominator,verdict"));

    let no_recipe = "at-least --list decks/games/ink.txt --card inkable --effect all";
    assert!(header(no_recipe).ends_with("effect,seen,probability,samples,margin"));
    assert_says(&run(no_recipe).err, &["no card with a built-in recipe"]);
    assert!(header("at-least --game magic --copies 4").ends_with("probability"));
}

#[test]
fn a_bare_estimate_says_so_and_exact_flags_refuse_samples() {
    let line = format!("multivariate {SULTAI} --turn 4 --need 'cast(commander)' --format value");
    assert_says(&run(&line).err, &["this is an estimate from 500 games; it is within"]);
    assert_says(&run(&format!("{line} --exact")).refusal(), &["this answer is exact"]);
    let wait = format!(
        "wait {} --game edh --card land --turn 2 --given 'cast(2)'",
        SULTAI.replace(" --samples 500", "")
    );
    assert_says(&run(&wait).refusal(), &["cannot wait", "--exact"]);
    assert_eq!(run(&format!("{wait} --exact")).code, Some(0));
}

#[test]
fn the_redraw_holds_wherever_a_hand_is_dealt() {
    for question in [
        "at-least --card dreepy --turn 2 --on both",
        "single --card basic",
        "at-least --card basic --want 2",
        "multivariate --need 'budew in prizes' --given iono:1+",
        "multivariate --mean drakloak",
        "wait --game pokemon --card drakloak --limit 3",
        "solve --for copies --card dreepy --target 60%",
        "best --need 'dreepy and poffin' --with budew=0..1",
    ] {
        let [unasked, given] = ["", "--mulligans 0 --given 'basic in hand'"];
        let answer = |flags| out(&format!("{question} {DRAGON} {flags} --format value"));
        assert_eq!(answer(unasked), answer(given), "{question}");
        assert_ne!(answer(unasked), answer("--mulligans 0"), "{question}");
    }
    for plain in ["--hand 7", "--draws 7", "--hand 7 --game pokemon"] {
        assert_eq!(exact(&format!("at-least {DRAGON} --card dreepy {plain}")), "38962/97527");
    }
    let cantrips = format!("at-least {DRAGON} --card dreepy --cantrips 2");
    assert_says(&run(&cantrips).refusal(), &["--mulligans 0"]);
}

#[test]
fn a_simulated_redraw_wastes_no_game() {
    let row = out(&format!("at-least {DRAGON} --card dreepy --simulate --csv --no-header"));
    let [margin, games, figure, ..] = row.trim().rsplit(',').collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(games, "40000");
    assert!((figure.parse::<f64>().unwrap() - 0.5705).abs() < 2.0 * margin.parse::<f64>().unwrap());
}

#[test]
fn what_the_redraw_alone_would_settle_is_about_the_deal() {
    for question in [
        "at-most --card basic --want 0",
        "at-least --card pokemon --turn 2",
        "multivariate --need 'dreepy or munkidori or budew or fezandipiti'",
        "multivariate --need iono:1+ --given 'not basic in hand'",
        "solve --for copies --card basic --target 90%",
    ] {
        let answer = |flags| out(&format!("{question} {DRAGON} {flags} --format value"));
        assert_eq!(answer(""), answer("--mulligans 0"), "{question}");
    }
    assert_says(&out(&format!("at-least {DRAGON} --card basic")), &["as dealt 70.02%"]);
}

#[test]
fn an_unknown_pokemon_is_named_and_the_redraw_still_holds() {
    let list = "Pokémon: 2\n4 Dreepy TWM 128\n4 Zzyzx ZZZ 1\nTrainer: 3\n4 Iono PAL 185\n\
        44 Rare Candy SVI 191\n4 Quux ZZZ 2\n";
    let line = "at-least --list - --card iono --format value --fraction";
    let by_groups =
        |basics| exact(&format!("at-least --game pokemon --copies 4 --group basic={basics}"));
    let ran = run_with(line, list);
    assert_says(&ran.err, &["'Zzyzx' is not among the known cards", "--tag 'basic=basic;Zzyzx'"]);
    assert!(!ran.err.contains("Quux"), "{ran:?}");
    assert_eq!(ran.answer().trim(), by_groups(4));
    let mended = run_with(&format!("{line} --tag 'basic=basic;Zzyzx'"), list);
    assert!(!mended.err.contains("mulligan"), "{mended:?}");
    assert_eq!(mended.answer().trim(), by_groups(8));
}

#[test]
fn two_casts_of_one_turn_are_refused_however_they_are_joined() {
    let ask = |need: &str| {
        run(&format!("multivariate --list decks/facts/two-spells.txt --turn 2 --need '{need}'"))
    };
    for need in [
        "cast(R) and (swamp and (cast(B) or cast(U)))",
        "cast(R) and cast(B) by turn 2",
        "not (not cast(R) or not cast(B))",
        "if(cast(R) and cast(B)) = 1",
    ] {
        assert_says(&ask(need).refusal(), &["cast({R} + {B})"]);
    }
    for need in [
        "cast(R) by turn 1 and cast(B)",
        "cast(R) and not cast(B)",
        "cast(R) or cast(B)",
        "if(cast(R)) + if(cast(B)) = 2",
    ] {
        ask(need).answer();
    }
    let both = |need| {
        exact(&format!("multivariate --list decks/facts/two-spells.txt --turn 3 --need '{need}'"))
    };
    assert_eq!(both("cast(\"Faithless Looting\" + {1} + Reanimate)"), both("cast({1}{B}{R})"));
}

#[test]
fn mana_for_only_one_of_two_spells_is_named() {
    let list = "4 Ancient Ziggurat\n20 Mountain\n18 Goblin Guide\n18 Shock\n";
    let ask =
        |need| run_with(&format!("multivariate --list - --turn 2 --need '{need}'"), list).answer();
    assert_says(
        &ask("cast(guide + shock)"),
        &["Ancient Ziggurat: its restricted mana is left out"],
    );
    assert!(!ask("cast(guide + guide)").contains("restricted"));
}

#[test]
fn each_commander_gets_a_row_in_its_own_list() {
    let list = "Commander\n1 Tymna the Weaver\n1 Ravos, Soultender\nDeck\n20 Plains\n20 Swamp\n58 Duress\n";
    let ask = |flags: &str| {
        let line = format!("multivariate --turn 5 --format value --exact {flags}");
        run_with(&line, list).answer()
    };
    let by_name = ask("--list - --need 'cast(Tymna)' --need 'cast(Ravos)' --need land:5+");
    assert_eq!(ask("--list - --need 'cast(commander)' --need land:5+"), by_name);
    assert_eq!(
        ask("--list - --need 'cast(commander) as out' --need 'out and land:5+'").lines().count(),
        4
    );
    let other = ask("--list decks/ramp/sultai.txt --need 'cast(commander)'");
    let of_both = ask("--list - decks/ramp/sultai.txt --need 'cast(commander)'");
    assert_eq!(of_both, ask("--list - --need 'cast(commander)'") + &other);
}

#[test]
fn a_real_card_comes_in_and_not_one_that_has_its_name_as_a_part() {
    let line = "at-least --list decks/facts/two-spells.txt --hand 1 --without Swamp";
    assert_eq!(exact(&format!("{line} --with Island --card Island")), "1/60");
    assert_eq!(exact(&format!("{line} --with Volcanic --card Volcanic")), "1/12");
    let misspelt = run(&format!("{line} --with 'Lightnig Helix' --card land"));
    assert_says(&misspelt.err, &["did you mean 'Lightning Helix'?"]);
}

#[test]
fn deck_has_its_odds_in_a_spreadsheet_and_shows_how_lists_differ() {
    let csv = out("deck decks/games/dragon.txt --csv --percent");
    assert_says(
        &csv,
        &[
            "tags,name,prized,as_dealt,mulligan",
            "57.05,card,library,Pokémon,Dreepy,33.46,39.95,29.98",
        ],
    );
    let passcodes = out("deck decks/games/branded.ydk --csv");
    assert!(
        passcodes.lines().any(|row| row.contains(",44362883,") && row.ends_with(",Branded Fusion"))
    );

    let changed = "4 Badlands\n4 Faithless Looting\n4 Reanimate\n2 Volcanic Island\n10 Swamp\n36 Griselbrand\n";
    let short = run_with("deck decks/facts/two-spells.txt -", changed).answer();
    assert_says(
        &short,
        &["Volcanic Island 4 39.95% 2 22.15% -17.80", "Swamp 8 65.36% 10 74.14% +8.78"],
    );
    assert!(!short.contains("Badlands"));
    assert_says(
        &run_with("deck decks/facts/two-spells.txt - --long", changed).answer(),
        &["Badlands"],
    );
}

#[test]
fn keep_speaks_for_one_goal_and_offers_a_balanced_one() {
    let keep = |hand: &str, question: &str| {
        run(&format!("keep --list decks/mana/jund.txt --holding '{hand}' {question}"))
    };
    let narrow = keep("2 land; 5 other", "--need 'land>=3' --turn 3").answer();
    assert_says(&narrow, &["For this goal alone: mulligan."]);
    let refusal = keep("2 land; 5 other", "").refusal();
    let offered = refusal.lines().last().unwrap();
    for (hand, choice) in [
        ("land; 6 other", "mulligan"),
        ("2 land; 5 other", "keep"),
        ("4 land; 3 other", "keep"),
        ("7 land", "mulligan"),
    ] {
        assert_says(&keep(hand, offered).answer(), &[&format!("alone: {choice}.")]);
    }
    let lorcana = "keep --list decks/games/ink.txt --game lorcana --holding '4 Tremaine; 3 Marian'";
    let offered = run(lorcana).refusal();
    assert_says(
        &out(&format!("{lorcana} {}", offered.lines().last().unwrap())),
        &["For this goal"],
    );
}
