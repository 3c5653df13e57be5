//! Bad input: exit 2, nothing on stdout, and a message with the cause and the mend.

use crate::support::program::{assert_says, out, run};

const JUND: &str = "--list decks/mana/jund.txt";

/// A command, then what its message must say.
const MISTAKES: &str = "\
at-least --copies 4 --hand 7 | --deck 60 | --game magic
at-least --deck 60 --copies 4 | --hand 7
at-least --game magic | --copies 4
at-least --game magic --copies 61 | 61 copies | deck of 60 | lower --copies
at-least --game magic --copies 61..70 | no combination is possible | 61 copies
at-least --game magic --copies 4 --turn 55 | 61 cards are seen | holds 60 | --turn
at-least --game pokemon --copies 4 --turn 48 | without its 6 prizes holds 54
at-least --game yugioh --copies 39 --cantrips 3 | --cantrips 3 | only 1
at-least --deck 60 --copies 4 --hand -1 | --hand | -1 is negative
at-least --deck 60 --copies 4..1 --hand 7 | --copies | as in 1..4
at-least --deck 1e3 --copies 4 --hand 7 | --deck | whole number
at-least --deck 99999999999999999999999 --copies 4 --hand 7 | --deck | 10^12
at-least --game magic --copies 4 --want turn | add --turn
at-least --game magic --copies 4 --decimals 1001 | --decimals | 0 to 1000
at-least --game magic --copies 4 --target 90 | write 90%
at-least --game magic --copies 4 --need a:1 | does not apply | multivariate
at-least --game magic --copies 4 --group a=4 | nothing asks about --group a
at-least --game magic --card bolt | add --list
keep deck.txt --holding '7 other' | unexpected argument 'deck.txt' | --list deck.txt
at-least --card Lightning Bolt --turn 2 | in quotes | --card 'Lightning Bolt'
multivariate --game magic --need a and b and c | --need 'a and b and c'
at-least --game magik --copies 4 | --game | 'magic'
--deck 60 --copies 4 | hyper at-least --deck 60
--need a:1+ | the command comes first
multivariate --game magic | --group NAME=COUNT
multivariate --game magic --group a=30 --group b=31 | 61 cards in groups | deck of 60
multivariate --game magic --group a | needs a count
multivariate --game magic --group a=4:x | 'x' is no test
multivariate --game magic --group a.b=4 | no group has that name
multivariate --game magic --group a.b=4 --group b.a=4 | part of itself
multivariate --game magic --group land=24 --group land.red=25 | 25 cards, but it has 24
multivariate --game magic --group land=24 --need land | one bare name | land:1+
multivariate --game magic --group land=24 --need land:1 --given land | --given land is one bare name
multivariate --game magic --group land=24 --need 'land and lnad>=2' | did you mean 'land'? land and lnad>=2 ^^^^
multivariate --game magic --group land=24 --need 'land in prizes' | --game pokemon
multivariate --game magic --group land=24 --need 'land in first 61' | reaches card 61
multivariate --game magic --group land=24 --need 'land >= turn' | add --turn
multivariate --game magic --group a=4 --given a:1+ --mulligans 1 | --keep
multivariate --game magic --group a=4 --cantrips 1 --mulligans 1 | --cantrips
multivariate --game magic --group a=4 --need 'a in first 3' --mulligans 1 | part of the hand
multivariate --game magic --group a=4 --keep 'a by turn 2' | the hand as dealt
multivariate --game magic --group a=4 --mulligans 8 | lower --mulligans, and any --taken, to 7
multivariate --game magic --group a=4 --bottom-over a=1 | add --mulligans
multivariate --game lorcana --group a=4 --mulligans 2 | allows 1 mulligan
multivariate --game onepiece --group a=4 --mulligans 2 | allows 1 mulligan
multivariate --game pokemon --group a=4 --mulligans 1 | dealt again unasked
table --game magic --rows colour | copies, turn or on
table --game magic --rows turn --columns turn | two different
solve --game magic --target 90% | --for copies
solve --game magic --for copies | --target 90%
solve --game magic --for mana --target 90% --group land=3 | extra, draws, games, deck or land
best --game magic --group a=4 | nothing to choose
best --game magic --group a=1..4 --group b=1..4 --slots 9 | between 2 and 8
wait --deck 40 --copies 0 | never | --limit
wait --deck 40 --group a=3 --need 'a = 1' | 'at least' tests
wait --deck 40 --group a=3 --need 'a by turn 2' | window
manual nonsense | conditions";

pub fn mistakes() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    MISTAKES.lines().map(|mistake| {
        let (line, phrases) = mistake.split_once(" | ").unwrap();
        (line, phrases.split(" | ").collect())
    })
}

#[test]
fn each_mistake_is_named_with_its_mend() {
    for (line, phrases) in mistakes() {
        assert_says(&run(line).refusal(), &phrases);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn only_the_name_of_a_file_may_be_other_than_utf_8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use crate::support::program::{HYPER, clean, finish};

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(OsStr::from_bytes(b"\xe9.txt")), "1 Ant\n3 Bee\n").unwrap();
    let run = |line: &[u8]| {
        let words = line.split(|&byte| byte == b' ').map(OsStr::from_bytes);
        finish(clean(HYPER, folder.path()).args(words), b"")
    };
    for line in [
        &b"at-least --list \xe9.txt --card Dand\xe2n"[..],
        b"multivariate --need=Dand\xe2n",
        b"at-least --game Dand\xe2n",
        b"at-least --Dand\xe2n",
        b"cards Dand\xe2n",
        b"Dand\xe2n",
    ] {
        assert_says(&run(line).refusal(), &["Dand\u{fffd}n' is not UTF-8"]);
    }
    assert_says(&run(b"at-least --list \xe9.txt --hand x").refusal(), &["invalid value 'x'"]);
    let line = b"at-least --list \xe9.txt --card Ant --hand 1 --format value";
    assert_eq!(run(line).answer(), "0.25\n");
}

#[test]
fn another_calculators_words_lead_to_a_command_that_works() {
    for (typed, meant) in [
        ("40 3 5", "at-least --deck 40 --copies 3 --hand 5"),
        ("at-least 40 3 5 2 --csv", "at-least --deck 40 --copies 3 --hand 5 --want 2 --csv"),
        ("exactly", "single --deck 60 --copies 4 --hand 7 --want 1"),
        ("exactly 60 4 7 2", "single --deck 60 --copies 4 --hand 7 --want 2"),
        ("mulligan", "at-least --game magic --copies 4 --mulligans 1"),
        ("--population 40 --successes 3 --sample=5", "at-least --deck 40 --copies 3 --hand 5"),
        (
            "at-least --game ygo --copies 3 --going-second",
            "at-least --game ygo --copies 3 --on second",
        ),
    ] {
        assert!(run(typed).refusal().ends_with(&format!("\n  hyper {meant}\n")), "{typed}");
        out(meant);
    }
}

#[test]
fn hints_use_the_users_own_names() {
    let commas = run(&format!("deck {JUND} --tag 'kill=Bolt, Terminate'")).refusal();
    assert_says(&commas, &["write 'kill=Bolt; Terminate'"]);
    let basics = "at-least --list decks/misread/energy-symbol.txt --game pocket --card 'Nest Ball' --given 'basic in hand'";
    assert_says(&run(basics).refusal(), &["--tag 'basic=Pikachu ex'"]);
    out(&format!("{basics} --tag 'basic=Pikachu ex'"));
    assert!(
        !run(&format!("solve {JUND} --card Bolt --for Bolt --target 1/2"))
            .refusal()
            .contains("--group")
    );
    let unique = run("multivariate --game magic --group tron=12 --need 'unique(tron)>=2'");
    assert_says(&unique.err, &["--group tron/a=4"]);
}

#[test]
fn a_guess_leads_to_the_command_that_was_meant() {
    for (guess, meant) in [
        ("at-least 2 --deck 40 --copies 3 --hand 5", "at-least --want 2 --deck 40"),
        ("at-least --game ygo --copies 3 --min 2", "--copies 3 --want 2"),
        ("at-least --game ygo --copies 3 --going second", "--copies 3 --on second"),
        ("at-least --game ygo --copies 3 --on coin", "--copies 3 --on average"),
        ("multivariate --game ygo --copies 9,6 --want 1,2", "--game ygo --group 9:1+ --group 6:2+"),
        (&format!("at-least {JUND} --card '[instant, sorcery]'"), "--count '[instant, sorcery]'"),
    ] {
        assert_says(&run(guess).refusal(), &[meant]);
    }
    let swamps =
        |with: &str| out(&format!("at-least {JUND} --card land --with '{with}' --format value"));
    assert_eq!(swamps("0..4 Swamp"), swamps("Swamp=0..4"));
    assert_says(&run("at-least --game ygo --copies 3 --times 4 --games 3").err, &["4 of 3 games"]);
    assert_says(&out("at-least -h"), &["first", "second"]);
}

#[test]
fn a_new_users_first_guesses_lead_somewhere() {
    let plain = "--deck 60 --copies 4 --hand 7";
    for (typed, says) in [
        ("-N 40 -K 3 -n 5", "hyper at-least --deck 40 --copies 3 --hand 5"),
        (&*format!("at-least {plain} --exactly 0"), &*format!("hyper single {plain} --want 0")),
        (&format!("single {plain} --output out.csv"), "--csv > out.csv"),
        ("compare a b", "hyper deck a b"),
        ("at-least --deck 60 --lands 24 --hand 7", "hyper at-least --deck 60 --copies 24"),
        ("at-least --deck examples/rock.txt --card forest", "--list examples/rock.txt"),
        ("at-least --list examples/rock.txt --card 'cost 2'", "did you mean 'cost(2)'"),
        ("at-least --list examples/rock.txt --card green", "'makes(green)' or 'color(green)'"),
        ("multivariate --list examples/rock.txt --need '2-4 lands'", "as in land:2..4"),
        ("mana a.txt --games 1000", "hyper mana a.txt --samples 1000"),
    ] {
        assert_says(&run(typed).refusal(), &[says]);
    }
    for typed in ["pokemon", "help pokemon"] {
        assert_eq!(run(typed).answer(), run("manual pokemon").answer());
    }
    assert_says(&run("wait --deck 28 --copies 2 --draws 4").err, &["write --limit"]);
    assert_says(&run(&format!("at-least {plain} --prizes 6")).err, &["in prizes"]);
    let added = run("at-least --list examples/dragapult.txt --card dreepy --with dragapult");
    assert_says(&added.err, &["not the list's 'Dragapult ex'"]);
}

#[test]
fn another_number_of_copies_keeps_the_decks_size_and_an_ordinary_run_has_no_note() {
    let listed =
        run("at-least --list examples/branded.txt --card fusion --copies 2..3 --format value");
    assert_eq!(listed.err, "");
    assert_eq!(
        listed.answer(),
        run("at-least --game yugioh --copies 2..3 --format value").answer()
    );
    assert_eq!(run("mana examples/rock.txt --csv --samples 100").err, "");
}
