//! Notes in words.

use super::restate::say_counts;
use super::{assumed, fault, limit, list, table_fault};
use crate::deck::NameDoubt;
use crate::english::{counted, listed, quoted, some_of, some_quoted};
use crate::exact::Fraction;
use crate::game::CardGame;
use crate::inputs::Key;
use crate::note::{Nearest, Note};

const MOST_NAMES: usize = 40;

/// `90%`.
pub(super) fn target(chance: &Fraction) -> String {
    format!("{}%", chance.times(&Fraction::whole(100)).significant())
}

pub(crate) fn words(note: &Note) -> String {
    match note {
        Note::Remark { list, remark } => {
            format!("{}: {}", list::place(list, remark.line), list::doubt(&remark.doubt))
        }
        Note::LibrarySize { list, size } => format!("{list} has a library of {size}"),
        Note::NotTheGamesSize { list, size, game } => {
            let sizes = game.sizes.iter().map(|sizes| match (*sizes.start(), *sizes.end()) {
                (least, u64::MAX) => format!("at least {least}"),
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least} to {most}"),
            });
            let partners = if game.is_multiplayer { ", or 98 beside two commanders" } else { "" };
            format!(
                "{list} has a library of {size}, where {} has {}{partners}",
                game.title,
                listed(sizes, "or")
            )
        }
        Note::GameDrawsOtherwise(game) => format!(
            "the list looks like {}, which deals or draws otherwise; for its rules, write \
             --game {} in place of --hand",
            game.title, game.names[0]
        ),
        Note::UnmarkedCommander { list, size } => format!(
            "{list} has {size} cards, mostly single, and no commander is marked; if one of them \
             is the commander, take it out with --without NAME"
        ),

        Note::Name(NameDoubt::Namesakes { name, cards }) => format!(
            "took {} as all of {}; the full name or the number picks one",
            quoted(name),
            some_quoted(cards, 8, "and")
        ),
        Note::Name(NameDoubt::PartOfAnother { name, card }) => format!(
            "took {} as {}, as the list has no card of just that name",
            quoted(name),
            quoted(card)
        ),
        Note::Name(NameDoubt::NoKnownCards(names)) => {
            let each = names.iter().map(|(name, near)| match near {
                Some(near) => format!("{} (for {}?)", quoted(name), quoted(near)),
                None => quoted(name),
            });
            let names = some_of(&each.collect::<Vec<_>>(), MOST_NAMES, "and");
            format!("the tags name {names}, which no list or table has; they count 0")
        }
        Note::UntaggedInLaterLists(cards) => format!(
            "only a later list has {}, which no tag of the question covers; add to the tags \
             any that should count",
            some_quoted(cards, MOST_NAMES, "and")
        ),
        Note::UniqueOfOneGroup(group) => format!(
            "unique({group}) is never over 1, as a group counts as one card; give each card a \
             group of its own, as in --group {group}/a=4 --group {group}/b=4"
        ),
        Note::WithTag(tag) => format!(
            "--with: {} is a tag, so the cards put in have only that tag and those defined from it",
            quoted(tag)
        ),
        Note::WithNewCard { name, near } => {
            let text = format!("--with: {} is not in the list, so it is a new card", quoted(name));
            match near[..] {
                [] => text,
                _ => format!("{text} (did you mean {}?)", some_quoted(near, 3, "or")),
            }
        }
        Note::WithTakenFor { name, card } => {
            format!("--with: took {} as {}", quoted(name), quoted(card))
        }
        Note::TestCountsOnePile(group) => format!(
            "the test on --group {group} counts that pile alone; to count every {group} card, use \
             --need '{group}>=1'"
        ),
        Note::CountedTwice(a, b) => format!(
            "some cards are both {} and {}, and + counts them twice; a set such as [a, b] counts \
             each once",
            quoted(a),
            quoted(b)
        ),
        Note::BareKeep(name) => fault::bare_name("keep", name),

        Note::UnknownCards { game, cards } => {
            let (are, advice) =
                (if cards.len() == 1 { "is" } else { "are" }, super::cards::import_advice(*game));
            let names = listed(cards.iter().map(|name| quoted(name)), "and");
            match game {
                CardGame::Magic => format!(
                    "{names} {are} not among the known cards, so only nonland, with no cost; \
                     mend the spelling, give --treat 'NAME=COST' or 'NAME=land COLOURS', or \
                     import newer cards (`hyper manual cards`)"
                ),
                CardGame::Yugioh => format!(
                    "{names} {are} not among the known cards, so of no type; for newer cards, \
                     {advice}"
                ),
            }
        }
        Note::HalfKnownCards(cards) => format!(
            "only the first half of {} is known, so mv() and color() may miss it; import \
             Scryfall's cards (`hyper manual cards`)",
            listed(cards.iter().map(|name| quoted(name)), "and")
        ),
        Note::TableUnusable(error) => {
            format!("passcodes get no names, as {}", table_fault::store(error))
        }
        Note::TableShrank { cards, before, path } => format!(
            "the new table has {} in place of {before}; if that was not meant, import a whole \
             bulk file or delete {}",
            counted(cards, "card", "cards"),
            path.display()
        ),
        Note::Assumed(assumed) => {
            format!("assumed of {}", assumed::sentences(assumed).join(". Of "))
        }
        Note::GameShown(game) => format!(
            "took the game to be {}, as the list shows; --game or --hand says otherwise",
            game.title
        ),

        Note::UnusedKeeps { mulligans } => {
            format!("with --mulligans {mulligans}, the later --keep rules are never used")
        }
        Note::ChangesNothing(key) => format!(
            "every test has a window of its own, so {} nothing",
            if *key == Key::Turn { "the turn changes" } else { "the extra cards change" }
        ),

        Note::RowsLeftOut { rows, first } => format!(
            "left out {}; in the first, {}",
            counted(rows, "impossible combination", "impossible combinations"),
            limit::impossible(first)
        ),
        Note::SearchEndedAtDeck(deck) => {
            format!("the search ended at a deck of {deck}; give --deck a range to look elsewhere")
        }
        Note::RangeCutSearch { unknown, range, next } => format!(
            "the range {} cut the search off, as {unknown} {next} reaches the target too; give \
             {unknown} a wider range",
            say_counts(range)
        ),
        Note::BelowTarget { target: chance, rows: 1, .. } => {
            format!("the chance is below the target of {}", target(chance))
        }
        Note::BelowTarget { target: chance, below, rows } => {
            format!("below the target of {} in {below} of {rows} rows", target(chance))
        }
        Note::OutOfReach { target: chance, missed, rows, nearest } => {
            let Nearest { unknown, value, chance: reached } = &**nearest;
            let scope = match rows {
                1 => ";".into(),
                _ => format!(" in {missed} of {rows} rows; in the first,"),
            };
            let (target, reached) = (target(chance), reached.percent(2));
            format!(
                "{target} is out of reach{scope} the nearest is {unknown} {value}, with {reached}%"
            )
        }
    }
}
