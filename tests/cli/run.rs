//! Question files.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::program::{TESTS, assert_says, command, out, run, run_with};
use crate::support::seeded::seeded;

/// The exact answers of a command line that is run by itself, separated by spaces.
#[track_caller]
fn exact(line: &str) -> String {
    out(&format!("{line} --format value --fraction")).trim().replace('\n', " ")
}

const JUND: &str = "--list decks/mana/jund.txt";
/// They share lists, machines and shapes, with other counts.
const QUESTIONS: [&str; 14] = [
    "at-least --deck 60 --copies 4 --hand 7",
    "at-least --game yugioh --copies 1..3 --target 30%",
    "single --game magic --group a=4 --count 'min(a, 2)' --turn 3",
    "multivariate --game magic --group a=4 --group b=8 --turn 2",
    "multivariate --game magic --group a=4 --group b=8 --turn 5 --holding 'a; 6 other'",
    "multivariate --game magic --group a=4 --group b=8 --mulligans 2",
    "multivariate --game yugioh --group a=4 --group b=3 --need a:1+ --effect 'b: draw 2'",
    "at-least --list decks/mana/jund.txt --card land --with Swamp=2 --want 3",
    "mana decks/mana/jund.txt --card Bolt --treat 'Bolt={G}'",
    "mana decks/mana/jund.txt --card Bolt",
    "deck decks/forum.txt",
    "at-least --list decks/mana/jund.txt --card nonsense",
    "wait --deck 28 --copies 2 --limit 4",
    "choose 60 7",
];

proptest! {
    #![proptest_config(seeded(8))]
    #[test]
    fn a_file_answers_as_its_lines_do_one_by_one(
        lines in prop::collection::vec(select(&QUESTIONS[..]), 1..12),
        format in select(vec!["value", "table", "markdown", "csv --no-header", "json"]),
    ) {
        let each: Vec<_> = lines.iter().map(|line| run(&format!("{line} --format {format}"))).collect();
        let all = run_with(&format!("run - --format {format}"), lines.join("\n"));
        prop_assert_eq!(all.code, each.iter().map(|one| one.code).max().unwrap());
        let answers = each.iter().filter(|one| one.code != Some(2)).map(|one| one.out.as_str());
        match format {
            "value" => prop_assert_eq!(all.out, each.iter().map(|one| if one.code == Some(2) { "\n" } else { &one.out }).collect::<String>()),
            "json" => {
                let parse = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
                let answered = all.out.lines().map(parse).filter(|line| line.get("error").is_none());
                prop_assert_eq!(all.out.lines().count(), lines.len());
                prop_assert_eq!(answered.collect::<Vec<_>>(), answers.map(parse).collect::<Vec<_>>());
            }
            _ => {
                let filled = |text: &str| text.lines().filter(|line| !line.is_empty()).map(String::from).collect::<Vec<_>>();
                prop_assert_eq!(filled(&all.out), answers.flat_map(filled).collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn the_first_format_is_read_however_it_was_saved() {
    let expected = [
        format!("at-least {JUND} --card land --want turn --turn 2..3"),
        format!("multivariate {JUND} --need 'land>=2 and bolt'"),
        "at-least --game magic --copies 1 --turn 3,1".into(),
        "at-least --game magic --copies 4 --turn 3".into(),
        "mana decks/mana/jund.txt --card Bolt --mulligans 0".into(),
    ];
    let expected = expected.map(|line| exact(&line)).join(" ");
    assert_eq!(exact("run questions/format-1.hyper"), expected);

    let text = std::fs::read_to_string(format!("{TESTS}/questions/format-1.hyper")).unwrap();
    let text = text.replace("../decks", &format!("{TESTS}/decks")).replace("a comment", "é");
    let file = tempfile::NamedTempFile::new().unwrap();
    let windows = text.replace('\n', "\r\n");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    for bytes in [
        format!("\u{feff}{windows}").into_bytes(),
        text.replace('\n', "\r").trim_end().into(),
        text.replace('\n', " \t\n").into(),
        windows.chars().map(|character| character as u8).collect(),
        utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    ] {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(exact(&format!("run {}", file.path().display())), expected);
    }
    std::fs::write(&file, utf16(&windows, u16::to_le_bytes)).unwrap();
    assert_says(&run(&format!("run {}", file.path().display())).refusal(), &["save it", "UTF-8"]);
}

#[test]
fn what_earlier_questions_left_in_the_caches_changes_no_answer() {
    let mut lines = vec![];
    for lands in [17, 3, 17, 16] {
        for turns in ["2 --mulligans 0", "1..4 --mulligans 1", "3 --mulligans 0..2"] {
            for need in ["land>=2 and a", "land>=turn or a in hand", "separate(2 land, [a, land])"]
            {
                let deck = format!("--deck 40 --hand 5 --group land={lands} --group a=4");
                lines.push(format!("multivariate {deck} --turn {turns} --need '{need}'"));
            }
        }
    }
    let each: Vec<String> = lines.iter().map(|line| exact(line)).collect();
    let all = run_with("run - --format value --fraction", lines.join("\n")).answer();
    assert_eq!(all.trim().replace('\n', " "), each.join(" "));
}

#[test]
fn a_pipe_is_utf_8() {
    let ran = run_with("run - --format value", b"\xef\xbb\xbfchoose 4 2\r\n# \xe9\nchoose 5 2");
    assert_eq!((ran.code, ran.out.as_str()), (Some(2), "6\n\n10\n"));
    assert_says(&ran.err, &["stdin:2: ", "save them as UTF-8"]);
}

#[test]
fn a_flag_that_means_something_else_in_a_command_is_not_inherited() {
    let file = "--game commander --turn 5\ncards Sol Ring\nmana decks/mana/jund.txt --card Bolt";
    let each = ["cards Sol Ring", "mana decks/mana/jund.txt --card Bolt --game commander"];
    let each = each.map(|line| out(&format!("{line} --csv"))).concat();
    assert_eq!(run_with("run - --csv", file).answer(), each);
}

#[test]
fn the_command_line_wins_over_a_question_and_that_over_a_line_of_flags() {
    let file = "--deck 10 --hand 1 --copies 1 --largest --csv\nat-least --no-header\nat-least --copies 2 --format value\n--hand 2\nat-least --format value";
    assert_eq!(run_with("run -", file).answer(), "10,1,1,1,1,0.1\n0.2\n0.2\n");
    assert_eq!(
        run_with("run - --copies 5 --format value --hand 1", file).answer(),
        "0.5\n0.5\n0.5\n"
    );
    let other_list =
        exact("run questions/format-1.hyper --list decks/mana/jund.txt --with Swamp=40");
    assert!(other_list.starts_with(&exact(
        "at-least --game magic --deck 100 --copies 64 --want turn --turn 2..3"
    )));
    let piped = run_with(
        "run questions/format-1.hyper --list - --format value",
        std::fs::read(format!("{TESTS}/decks/mana/jund.txt")).unwrap(),
    );
    assert_eq!(piped.answer(), out("run questions/format-1.hyper --format value"));
}

#[test]
fn csv_has_a_header_where_the_columns_change_and_headings_are_for_people() {
    let file = "## One\n--deck 10 --hand 1\nat-least --copies 1\nat-least --copies 2\nchoose 4 2\n## Two *\nat-least --copies 3";
    let csv = "\u{feff}deck,copies,want,hand,seen,probability\n10,1,1,1,1,0.1\n10,2,1,1,1,0.2\nn,k,ways\n4,2,6\n\
        deck,copies,want,hand,seen,probability\n10,3,1,1,1,0.3\n";
    assert_eq!(run_with("run - --csv --bom", file).answer(), csv);
    assert!(run_with("run -", file).answer().starts_with("One\n═══\n\nChance of"));
    assert_says(&run_with("run - --format md", file).answer(), &["## One **Chance", "## Two \\*"]);
}

#[test]
fn a_bad_line_is_named_and_stops_nothing() {
    let long = format!("choose {}", "1 ".repeat(3 << 20));
    for (line, phrase) in [
        ("at-least --card Urza's", "a quote is never closed"),
        ("at-least --need x", "does not apply to `hyper at-least`"),
        ("at-least --copies x", "invalid value 'x'"),
        ("--decks 60", "'--decks'"),
        ("4 Lightning Bolt", "a deck list is named with --list"),
        ("atleast --copies 4", "'at-least'"),
        ("exactly --deck 9 --copies 2 --hand 3", "hyper single --deck 9"),
        ("multivariate --need ‘a and b’", "curly quotes"),
        ("run other.hyper", "can only ask"),
        ("generate man", "can only ask"),
        ("cards --import cards.json", "can only ask"),
        ("at-least --help", "can only ask"),
        ("deck -", "only once"),
        ("mana", "which deck?"),
        (&long, "longer than the limit of 1 MiB"),
    ] {
        let file = format!("choose 4 2\n\n{line}\nchoose 5 2\n");
        let ran = run_with("run - --format value", &file);
        assert_eq!((ran.code, ran.out.as_str()), (Some(2), "6\n\n10\n"), "{phrase}");
        assert_says(&ran.err, &["error: stdin:3: ", phrase]);
        assert!(
            run_with("run - --json", &file).out.lines().nth(1).unwrap().starts_with("{\"error\": ")
        );
    }
    assert_says(&run_with("run -", [0u8; 99]).refusal(), &["not a text file"]);
    let empty = tempfile::NamedTempFile::new().unwrap();
    assert_says(&run(&format!("run {}", empty.path().display())).refusal(), &["has no question"]);
}

#[test]
fn each_line_is_answered_as_it_arrives_from_the_list_as_it_then_is() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("deck.txt");
    let mut child = command("run - --format value --hand 1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut questions, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(answers).lines();
    for copies in 1..4 {
        std::fs::write(&list, format!("{copies} Ant\n{} Bee\n", 10 - copies)).unwrap();
        writeln!(questions, "at-least --list '{}' --card Ant", list.display()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), format!("0.{copies}"));
    }
    drop(questions);
    assert!(child.wait().unwrap().success());
}
