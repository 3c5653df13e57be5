//! What people read, word for word. To accept a change: `INSTA_UPDATE=always cargo test`.

use crate::errors::mistakes;
use crate::support::program::run;

const ANSWERS: &str = "\
at-least --game magic --copies 4 --turn 1
at-most --game pokemon --copies 4 --want 0
single --game limited --copies 17 --want 3 --extra 1 --cantrips 2
single --game magic --copies 24
single --game yugioh --copies 2..3 --on average
at-least --game hearthstone --copies 1..2 --on both --format markdown
at-least --list decks/forum.txt --list decks/sheet.csv --hand 7 --card shock --card bolt
multivariate --game magic --group land=24:2..4 --group land.red=12 --need 'red:1+ as red' --need red:2+
multivariate --game magic --group land=24 --need 'land>=3 by turn 3' --on draw
multivariate --game magic --group a=4 --group b=8 --need 'a in hand and b by turn 2'
multivariate --list decks/forum.txt --game magic --without bolt --with shock=2 --turn 2 --need 'shock and lands>=2' --given 'lands in hand'
table --game magic --copies 1..2 --turn 1..3 --on both
table --game magic --group land=24 --need 'land>=2 by turn 2 as two' --need 'land>=3 by turn 3 as three'
table --list decks/forum.txt --list decks/sheet.csv --hand 7 --need 'bolt:1+ as bolt' --need 'shock:1+ as shock'
deck decks/moxfield.txt
deck decks/moxfield.txt --game limited --turn 2
solve --for copies --target 90% --game magic --turn 3 --want 3
solve --for turn --target 50% --game magic --copies 3..4
solve --for land --target 95% --game magic --group land:2..4
solve --for copies --target 50% --game magic --copies 20..30
best --game yugioh --group a=1..12:1+ --group b=1..12:2+ --slots 15 --top 3
wait --deck 28 --copies 2 --limit 4 --cost 1.5
wait --game magic --group a=4 --group b=8 --limit 2..3
mana decks/mana/rakdos.txt
mana decks/mana/jund.txt --card Liliana --on both --format markdown
cards Fabled Passage
choose 4..5 2";

const MULLIGANS: &str = "\
at-least --game magic --copies 4 --mulligans 2
at-least --game commander --copies 40 --want 3 --keep copies:2..4 --mulligans 2 --bottom-over copies=3 --on average
multivariate --game lorcana --group a=4 --group b=8 --mulligans 1
multivariate --game magic --turn 3 --group land=24 --group land.red=12 --need red:2+ --given land:3+ --keep land:2..5
multivariate --game magic --group land=24 --group land.green=14 --group one=8 --group two=8 --need 'land>=2 by turn 2 and green by turn 1 and one by turn 1 and two by turn 2' --mulligans 2
at-least --game magic --copies 3..4 --mulligans 1
single --game commander --copies 3 --keep copies:1+
table --game magic --copies 3..4 --turn 1..2 --mulligans 1
deck decks/sheet.csv --hand 7 --mulligans 1
solve --game magic --for copies --target 60% --mulligans 1
solve --game magic --for copies --target 60% --mulligans 1 --want 1..2
wait --game magic --copies 4 --limit 2 --mulligans 1
wait --game magic --copies 3..4 --limit 2 --mulligans 1";

const WORKINGS: &str = "\
at-least --deck 60 --copies 4 --hand 7
at-least --game yugioh --copies 3 --on average
at-least --deck 20 --copies 0,2 --hand 2 --want 3
single --deck 10 --copies 2 --hand 2 --on average
single --deck 10 --copies 2 --hand 3 --given copies:1+
multivariate --deck 8 --hand 2 --group a=2 --group b=3 --need a:1+ --given b:1
multivariate --deck 8 --hand 1 --group a=2 --group b=3 --need a:1+ --given b:0 --on average
at-least --deck 8 --hand 2 --copies 2 --mulligans 1 --on average
solve --for copies --target 50% --deck 10 --hand 2
wait --deck 10 --hand 1 --copies 2 --limit 3 --cost 2 --on average";

/// Each command with all that it printed, and its exit code if that is not 0.
fn transcript<'a>(lines: impl Iterator<Item = &'a str>, flags: &str) -> String {
    let mut text = String::new();
    for line in lines {
        let ran = run(&format!("{line}{flags}"));
        text += &format!("$ hyper {line}{flags}\n{}{}", ran.out, ran.err);
        if ran.code != Some(0) {
            text += &format!("[exit {}]\n", ran.code.unwrap());
        }
        text += "\n";
    }
    text
}

#[test]
fn answers() {
    insta::assert_snapshot!(transcript(ANSWERS.lines(), ""));
}

#[test]
fn mulligans() {
    insta::assert_snapshot!(transcript(MULLIGANS.lines(), ""));
}

#[test]
fn workings() {
    insta::assert_snapshot!(transcript(WORKINGS.lines(), " --explain --format value"));
}

#[test]
fn errors() {
    insta::assert_snapshot!(transcript(mistakes().map(|(line, _)| line), ""));
}
