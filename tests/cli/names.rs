//! The cards that a name or a tag means.

use crate::support::dialogue::exact;
use crate::support::program::{assert_says, out, run, run_with};

const JUND: &str = "--list decks/mana/jund.txt";
const FRACTION: &str = "--format value --fraction";

fn one_card(list: &str, flags: &str) -> crate::support::program::Ran {
    run_with(&format!("at-least --list - --draws 1 {flags} {FRACTION}"), list)
}

#[test]
fn namesakes_stay_apart_and_their_bare_name_is_all_of_them() {
    for list in [
        "1 Nami (OP01-016)\n2 Nami (ST01-007)\n4 Otama (OP01-006)",
        "1 OP01-016 Nami\n2x ST01-007 Nami\n4 OP01-006 Otama",
        "1 [OP01-016] Nami\n2 [ST01-007] Nami\n4 [OP01-006] Otama",
        "Nami OP01-016 x1\nNami ST01-007 x2\nOtama OP01-006 x4",
        "Name,Qty,Number\nNami,1,OP01-016\nNami,2,ST01-007\nOtama,4,OP01-006",
    ] {
        assert_eq!(one_card(list, "--card ST01-007").answer(), "2/7\n", "{list}");
        let all = one_card(list, "--card nami");
        assert_says(&all.err, &["took 'nami' as all of"]);
        assert_eq!(all.answer(), "3/7\n", "{list}");
        assert_says(
            &one_card(list, "--card Otama --with Nami").refusal(),
            &["give more of the name"],
        );
    }
    for list in [
        "(1) Snatch (Red)\n(2) Snatch (BLUE)\n(4) Pummel (red)",
        "1 Snatch (1)\n2 Snatch (3)\n4 Pummel (R)",
        "1 Snatch - Red\n2 Snatch - Blue\n4 Pummel - Red",
        "Pitch 1:\n1 Snatch\n4 Pummel\nPitch 3:\n2 Snatch",
        "1 Snatch [red]\n2 Snatch [blue]\n4 Pummel [red]",
        "Count,Name,Pitch\n1,Snatch,1\n2,Snatch,3\n4,Pummel,red",
    ] {
        assert_eq!(
            one_card(list, "--card 'Snatch (blue)' --card red").answer(),
            "2/7\n5/7\n",
            "{list}"
        );
    }
}

#[test]
fn a_tags_file_serves_decks_that_lack_its_cards() {
    let line = format!("at-least {JUND} --tags - --card x --draws 1 {FRACTION}");
    let ran = run_with(&line, "x = Bolt; Ponder; Pondr; Brainstrom\ny = Opt\n");
    assert_says(&ran.err, &["'Pondr' and 'Brainstrom', which no list"]);
    assert_eq!((ran.err.lines().count(), &*ran.out), (1, "1/15\n"));
    assert_says(&run_with(&format!("{line} --strict"), "x = Pondr").refusal(), &["--strict"]);
    assert_says(&run(&format!("deck {JUND} --tag x=Pondr")).refusal(), &["nothing is named"]);
    let part = one_card("4 Tropical Island\n4 Opt", "--tag x=Island --card x");
    assert_says(&part.err, &["took 'Island' as 'Tropical Island'"]);
}

#[test]
fn a_comparison_names_the_new_cards_that_no_tag_covers() {
    let line = format!("at-least {JUND} - --tag burn=Bolt --card burn --game magic --csv");
    let ran = run_with(&line, "4 Lightning Bolt\n4 Shock\n52 Swamp\n");
    assert_says(&ran.err, &["only a later list has 'Shock', which"]);
}

#[test]
fn a_card_list_is_as_if_each_had_its_own_flag() {
    let ask = |flags: &str| out(&format!("at-least {JUND} --card Swamp --draws 3 --csv {flags}"));
    assert_eq!(
        ask("--without '2 Tarmogoyf; Bolt;' --with '3x Swamp;Opt=0..1'"),
        ask("--without Tarmogoyf=2 --without Bolt --with Swamp=3 --with Opt=0..1")
    );
    assert_eq!(
        one_card("3 7 Colored Fish\n2 Other", "--card Other --without '7 Colored Fish'").answer(),
        "1/2\n"
    );
}

#[test]
fn a_tag_is_taken_out_where_it_does_not_matter_which_cards_go() {
    let ask = format!("at-least {JUND} --draws 1 --without");
    assert_eq!(exact(&format!("{ask} 'land=4; Swamp' --card land")), "19/55");
    for (flags, says) in [
        ("land=4 --card Swamp", "tells apart"),
        ("'land=23; 2 Swamp' --card Bolt", "takes out 25 of 'land'"),
        (
            "'a=6; b=6' --tag 'a=Bolt;Swamp' --tag 'b=Bolt;Dark' --tag 'c=a;b' --card c",
            "share cards",
        ),
    ] {
        assert_says(&run(&format!("{ask} {flags}")).refusal(), &[says]);
    }
}

#[test]
fn taking_out_a_commander_that_was_guessed_changes_nothing() {
    let ask = "at-least --list decks/misread/commander-first-unmarked.txt --card Forest --draws 1";
    assert_eq!(exact(&format!("{ask} --without Yarok")), "20/99");
}
