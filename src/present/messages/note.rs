//! Notes in words.

use super::{fault, limit, list, table_fault};
use crate::deck::NameDoubt;
use crate::english::{cards, counted, for_shell, listed, quoted, some_of, some_quoted};
use crate::exact::Fraction;
use crate::fault::Impossible;
use crate::game::{CardGame, Game};
use crate::inputs::Key;
use crate::note::{Doubtful, Note, RowName, Shortfall};
use crate::present::restate::effects::without_recipe;
use crate::present::restate::say_counts;
use crate::present::restate::{assumed, condition};
use crate::simulate::{GaveUp, MAX_BOARDS, MAX_MOVES};

const MOST_NAMES: usize = 40;

/// `90%`, or for a mean `1.8`.
pub(crate) fn figure_as_typed(figure: &Fraction, is_mean: bool) -> String {
    if is_mean { figure.significant() } else { condition::target(figure) }
}

pub(crate) fn words(note: &Note) -> String {
    match note {
        Note::Remark { list, remark } => {
            format!("{}: {}", list::place(list, remark.line), list::doubt(&remark.doubt))
        }
        Note::NotTheGamesSize { list, size, game } => {
            let library = game.library();
            format!("{list} has a {library} of {size}, where {} has {}", game.title, sizes(game))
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
        Note::WithNewCard { flag, name, near } => {
            let text = format!(
                "--{}: {} is not in the list, so it is a new card",
                flag.flag(),
                quoted(name)
            );
            match near[..] {
                [] => text,
                _ => format!("{text} (did you mean {}?)", some_quoted(near, 3, "or")),
            }
        }
        Note::WithTakenFor { flag, name, card } => {
            format!("--{}: took {} as {}", flag.flag(), quoted(name), quoted(card))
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
        Note::LabelIsName(name, cards) => format!(
            "took {} as the cards {}, not as the need with that label; for the need, give \
             it another label",
            quoted(name),
            quoted(cards)
        ),
        Note::LabelEndsLikeTarget(label) => format!(
            "the label {} ends like a target or a given, but all after 'as' is the label; \
             those go first, as in 'land>=2 given bolt at 90% as lands'",
            quoted(label)
        ),
        Note::BareKeep(name) => fault::bare_name("keep", name),

        Note::UnknownCards { game, cards } => {
            let (are, advice) = (
                if cards.len() == 1 { "is" } else { "are" },
                crate::present::cards::import_advice(*game),
            );
            let names = listed(cards.iter().map(|name| quoted(name)), "and");
            match game {
                CardGame::Magic => format!(
                    "{names} {are} not among the known cards, so only nonland, with no cost; \
                     mend the spelling, give --treat 'NAME=COST' or 'NAME=land COLOURS', or \
                     import newer cards (`hyper manual cards`)"
                ),
                _ => format!(
                    "{names} {are} not among the known cards, so of no type; mend the spelling, or \
                     {advice}"
                ),
            }
        }
        Note::OtherArtworks(cards) => {
            let each = cards
                .iter()
                .map(|(passcode, name)| format!("{passcode} for another artwork of {name}"));
            format!("took {}", listed(each, "and"))
        }
        Note::UnknownPokemon(cards) => format!(
            "{} not among the known cards, and so cannot prevent a mulligan; name any Basic \
             Pokémon among them, as in --tag {}",
            some_quoted(cards, MOST_NAMES, "and") + if cards.len() == 1 { " is" } else { " are" },
            for_shell(&format!("basic=basic;{}", cards[0]))
        ),
        Note::NoKnownBasics => "the list's Basic Pokémon are not known, so no hand is a mulligan; \
            name them, as in --tag 'basic=CARD;CARD'"
            .into(),
        Note::NoRecipes(cards) => format!(
            "--effect all found no card with a built-in recipe, so none is played; {}",
            without_recipe(cards)
                .map_or("--effect 'NAME: draw 1' gives steps of your own".into(), |cards| format!(
                    "these draw or search: {cards}"
                ))
        ),
        Note::WithoutRecipe(cards) => {
            format!(
                "these cards draw or search, but have no recipe: {}",
                without_recipe(cards).unwrap_or_default()
            )
        }
        Note::UntranslatedCards(count) => format!(
            "{} not known in the list's language, so only nonland, with no cost",
            counted(count, "card is", "cards are")
        ),
        Note::HalfKnownCards(cards) => format!(
            "only the first half of {} is known, so mv() and color() may miss it; import \
             Scryfall's cards (`hyper manual cards`)",
            listed(cards.iter().map(|name| quoted(name)), "and")
        ),
        Note::PrintingsDiffer(cards) => format!(
            "printings of {} differ in what is asked, so took the newest; end its line with the set and \
             number, as in 'TWM 128'",
            some_quoted(cards, MOST_NAMES, "and")
        ),
        Note::SizeAfterChanges { list, size, game } => format!(
            "after --with and --without, {list} has {}, where {} has {}",
            cards(size),
            game.title,
            sizes(game)
        ),
        Note::SimplerPlayer => {
            "there were too many ways to play for a whole plan, so the figure is \
            only a lower bound; fewer effects or turns would mend that"
                .into()
        }
        Note::NearRecipes(cards) => {
            let each = cards.iter().map(|(card, how)| format!("{card} ({how})"));
            format!("some recipes are only near their cards: {}", listed(each, "and"))
        }
        Note::TableUnusable(error) => {
            format!("passcodes get no names, as {}", table_fault::store(error))
        }
        Note::CardsSkipped(names) => format!(
            "skipped {} with a missing or malformed name, type or other field: {}",
            cards(names.len()),
            some_quoted(names, 5, "and")
        ),
        Note::TableShrank { cards, before, path } => format!(
            "the new table has {} in place of {before}; if that was not meant, import a whole \
             bulk file or delete {}",
            counted(cards, "card", "cards"),
            path.display()
        ),
        Note::Assumed(assumed) => {
            format!("assumed of {}", assumed::sentences(assumed).join(". Of "))
        }
        Note::PrizesChangeNothing => {
            "--prizes sets unseen cards aside, which changes no chance of \
            drawing; for the chance of being prized, ask as in `hyper multivariate --game pokemon \
            --group a=2 --need 'a in prizes'`"
                .into()
        }
        Note::DrawsBeforeWait => "--draws are the cards seen before the wait starts; to give up \
            after so many draws, write --limit"
            .into(),
        Note::WithOtherCard(name, listed) => format!(
            "--with: {} is a card of its own, and not the list's {}",
            quoted(name),
            quoted(listed)
        ),

        Note::UnusedKeeps { mulligans } => {
            format!("with --mulligans {mulligans}, the later --keep rules are never used")
        }
        Note::MoreTimesThanGames { times, games } => format!(
            "nothing happens in {times} of {}, so the chance is 0; --games is how many are played, and \
             --times in how many of them it happens",
            counted(games, "game", "games")
        ),
        Note::TopWithoutSwaps => "--top counts the builds of --swaps, so \
            without that it changes nothing"
            .into(),
        Note::NoWorkingForMeanOfSpells => "--explain shows the working of each spell, so it adds \
            nothing to --summary or --swaps; ask without those"
            .into(),
        Note::ChangesNothing(key) => format!(
            "every test has a window of its own, so {} nothing",
            if *key == Key::Turn { "the turn changes" } else { "the extra cards change" }
        ),

        Note::Estimate(sureness) => format!("this is an estimate {sureness}"),
        Note::RowsLeftOut { first: first @ Impossible::NoMulliganLeft { .. }, .. } => {
            limit::impossible(first)
        }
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
        Note::BelowTarget { named, rows: 1, .. } if named[0].value.is_lower_bound() => format!(
            "the {} is {}, which does not show that it reaches the target of {}",
            measure(&named[0]),
            reached(&named[0]),
            wanted(&named[0])
        ),
        Note::BelowTarget { named, rows: 1, .. } => {
            format!("the {} is below the target of {}", measure(&named[0]), wanted(&named[0]))
        }
        Note::BelowTarget { named, below, rows } => {
            let mut each: Vec<_> =
                named.iter().map(|one| format!("{} ({})", row(&one.row), reached(one))).collect();
            each.extend(
                (*below > named.len()).then(|| format!("and {} more", below - named.len())),
            );
            format!(
                "below the target of {} in {below} of {rows} rows: {}",
                wanted(&named[0]),
                each.join("; ")
            )
        }
        Note::NeedFallsShort(need) if need.row.is_empty() => falls_short(need),
        Note::NeedFallsShort(need) => format!("with {}, {}", row(&need.row), falls_short(need)),
        Note::NoBuildMeets(needs) => format!(
            "no build meets every target; in the nearest ({}), {}",
            needs.first().map(|need| row(&need.row)).unwrap_or_default(),
            listed(needs.iter().map(falls_short), "and")
        ),
        Note::FewGamesGiven { of, one_in } => format!(
            "what is given held in under one in {one_in} of the {of} games, so the estimate rests on \
             few; raise --samples for a closer one"
        ),
        Note::WithinMargin(doubtful) => format!("{}; raise --samples to tell", doubt(doubtful)),
        Note::GamesGivenUp { limit, most, of, cards } => format!(
            "the hardest cost has only a lower bound: {most} of its {of} games were given up at the limit \
             of {}, and count as failed; the first had {}",
            match limit {
                GaveUp::Boards =>
                    format!("positions to search ({MAX_BOARDS}, or fewer if many games are hard)"),
                GaveUp::Moves => format!("{MAX_MOVES} moves and turns in one line of play"),
            },
            if cards.is_empty() { "no mana card".into() } else { some_quoted(cards, 12, "and") }
        ),
        Note::NoSwapHelps => "no single swap helps, so there is no step".into(),
        Note::OutsideCommandersColors(cards) => format!(
            "{} {} outside the commander's colours, so the deck may not have {}",
            some_quoted(cards, 6, "and"),
            if cards.len() == 1 { "is" } else { "are" },
            if cards.len() == 1 { "it" } else { "them" },
        ),
        Note::NotSingleton(cards) => format!(
            "the deck may have only one copy of {}, as it has a commander",
            some_quoted(cards, 6, "and")
        ),
        Note::LandsAdded(name, lands) if name.is_empty() => format!("added {lands}"),
        Note::LandsAdded(name, lands) => format!("with {}, added {lands}", row(name)),
        Note::NothingToSwap => {
            "no swap was tried, as no card that may go out differs, to this question, \
             from one that may come in within the game's limit on copies; name more with \
             --among, or give --with and --without each a range"
                .into()
        }
        Note::IdleWindow(window) => format!(
            "'{window}' changes nothing, as every test inside it has a window of its own, \
             and the innermost wins"
        ),
        Note::NeedsRankedTogether => "the needs are ranked together, so the easiest fills the \
            top; for one row for each build, give all but one a target, as in 'land>=2 at 90%', \
            or weigh them in --mean"
            .into(),
        Note::IllegalSize { row: name, size, can_swap, game } => format!(
            "with {}, the deck has {}, where {} has {}{}",
            row(name),
            cards(size),
            game.title,
            sizes(game),
            if *can_swap { "; `hyper best --swaps` keeps a list's size" } else { "" }
        ),
        Note::IllegalCopies { row: name, card, copies, most, game } => format!(
            "with {}, the deck has {copies} of {}, where {} allows {most}",
            row(name),
            quoted(card),
            game.title
        ),
        Note::OutOfReach { missed, rows, nearest } => {
            let scope = match rows {
                1 => ";".into(),
                _ => format!(" in {missed} of {rows} rows; in the first,"),
            };
            format!(
                "{} is out of reach{scope} the nearest is {}, with {}",
                wanted(nearest),
                row(&nearest.row),
                reached(nearest)
            )
        }
    }
}

fn doubt(doubtful: &Doubtful) -> String {
    match doubtful {
        Doubtful::Target { rows: 1 } => {
            "an estimate lies within its margin of the target, so it may be on either side".into()
        }
        Doubtful::Target { rows } => format!(
            "{rows} estimates lie within their margins of the target, so they may be on either side"
        ),
        Doubtful::Solution { unknown, range } if range.start() < range.end() => format!(
            "the estimates are too near the target to settle {unknown}, which may be anywhere \
             from {} to {}",
            range.start(),
            range.end()
        ),
        Doubtful::Reach | Doubtful::Solution { .. } => {
            "the estimates are too near the target to settle whether it can be reached".into()
        }
        Doubtful::Keep => {
            "keeping and a mulligan lie within the margin of each other, so either may be better"
                .into()
        }
        Doubtful::Order { rows } => {
            format!("{rows} rows lie within the margin of the best, so their order is unsure")
        }
    }
}

fn sizes(game: &Game) -> String {
    let sizes = game.sizes.iter().map(|sizes| match (*sizes.start(), *sizes.end()) {
        (least, u64::MAX) => format!("at least {least}"),
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least} to {most}"),
    });
    listed(sizes, "or")
        + if game.has_commander { ", or one fewer beside two commanders" } else { "" }
}

/// `copies 4, turn 3`.
pub(crate) fn row(name: &RowName) -> String {
    name.iter().map(|(input, value)| format!("{input} {value}")).collect::<Vec<_>>().join(", ")
}

fn measure(shortfall: &Shortfall) -> &'static str {
    if shortfall.is_mean { "mean" } else { "chance" }
}

fn wanted(shortfall: &Shortfall) -> String {
    figure_as_typed(&shortfall.target, shortfall.is_mean)
}

/// With as many places as it takes not to look like the target.
fn reached(Shortfall { value, target, is_mean, .. }: &Shortfall) -> String {
    let digits = |figure: &Fraction, places| {
        if *is_mean { figure.fixed(places) } else { figure.percent(places) + "%" }
    };
    let (mark, fewest) = value.estimate().map_or((String::new(), 2), |it| (it.sign().into(), 1));
    let places =
        (fewest..12).find(|&places| digits(value.value(), places) != digits(target, places));
    format!("{mark}{}", digits(value.value(), places.unwrap_or(12)))
}

fn falls_short(need: &Shortfall) -> String {
    let name = quoted(need.need.as_deref().unwrap_or_default());
    let below = if need.value.is_lower_bound() { "which may be below" } else { "below" };
    format!("{name} has {}, {below} its target of {}", reached(need), wanted(need))
}
