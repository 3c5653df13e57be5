//! Faults in words. Each names its cause and its mend.

use super::limit::{impossible, limit, too_big};
use super::name_fault::{name, no_cost, parent, tag};
use super::{list, table_fault};
use crate::condition::{MAX_DEPTH_WITH_LABELS, MAX_PARTS};
use crate::deck::NameError;
use crate::english::{for_shell, listed, quoted, some_quoted};
use crate::exact::MAX_MARKS;
use crate::fault::{Cause, EffectClash, Fault, LabelProblem, Unplayable};
use crate::inputs::Key;

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&words(self))
    }
}

impl std::error::Error for Fault {}

fn words(fault: &Fault) -> String {
    let text = match fault {
        Fault::Impossible(why) => return impossible(why),
        Fault::NoRowPossible(why) => {
            return format!("no combination is possible; in the first, {}", impossible(why));
        }
        Fault::TooBig(limit) => return too_big(limit),
        Fault::TooBigToCount { limit, needs_keep: true } => &format!(
            "{}; or for an estimate, give --simulate with a rule such as --keep land:2..5, or for \
             Magic --keep karsten",
            too_big(limit)
        ),
        Fault::TooBigToCount { limit, .. } => {
            &format!("{}; or use --simulate for an estimate", too_big(limit))
        }
        Fault::Limit(passed) => return limit(passed),
        Fault::List { list, error } => {
            return format!("{}: {}", list::place(list, error.line), list::problem(&error.problem));
        }
        Fault::Condition(located) => {
            let cause = match &located.cause {
                Cause::Syntax(problem) => problem.to_string(),
                Cause::Name(problem) => name(problem),
                Cause::NoLands => {
                    "mana comes from the cards named land, and there are none; add --group \
                     land=24, or with a list --tag 'land=CARD;CARD', or drop pay"
                        .into()
                }
                Cause::Label(name, problem) => label(name, problem),
            };
            return format!("{}: {cause}", located.origin);
        }
        Fault::BareName { flag, name } => return bare_name(flag, name),
        Fault::Name { flag: Key::Card, problem: NameError::Unknown { name, .. } }
            if name.starts_with('[') =>
        {
            return format!(
                "--card takes one name; to count several together, write --count {} in its place",
                for_shell(name)
            );
        }
        Fault::Name { flag, problem } => return format!("--{}: {}", flag.flag(), name(problem)),
        Fault::Tag(problem) => return tag(problem),
        Fault::Parent(problem) => return parent(problem),

        Fault::NoDeck => {
            "how many cards are in the deck? Add --deck 60 (or your number), a preset such as \
             --game magic, or --list FILE"
        }
        Fault::NoHand => {
            "how many cards are drawn? Add --hand 7 (or your number), or a preset such as --game \
             magic"
        }
        Fault::NoList => "which deck? Add the file of its list, as in deck.txt, or - for stdin",
        Fault::NoTurn => {
            "'turn' stands for the turn's number, but no turn was given; add --turn 4 (or a range \
             such as 1..6)"
        }
        Fault::DrawsMidGame(clash) => &format!(
            "--draws counts from the middle of a game, with no opening hand and no turns, so \
             it cannot go with {clash}; drop one of them"
        ),
        Fault::GroupsWithList => {
            "--group describes a deck that has no list; with --list, name its cards and tags in \
             --need, and make tags with --tag"
        }
        Fault::ChangesWithoutList => {
            "--tag, --tags, --with and --without change a list; add --list FILE, or describe the \
             deck with --group"
        }
        Fault::CardWithoutList => {
            "--card names a card of a list; add --list FILE, or give the count with --copies"
        }
        Fault::GroupWithoutCount(group) => {
            &format!("--group {group} needs a count, as in --group {group}=4")
        }
        Fault::GroupUnused(group) => &format!(
            "nothing asks about --group {group}; give it a test, as in {group}=COUNT:1+, or use \
             `hyper multivariate`"
        ),
        Fault::WithoutTag { tag, cards } if cards.is_empty() => {
            &format!("--without: the library has no {}", quoted(tag))
        }
        Fault::WithoutTag { tag, cards } => &format!(
            "--without: {} is a tag whose cards the question tells apart; say which card goes \
             out: {}",
            quoted(tag),
            some_quoted(cards, 8, "or")
        ),

        Fault::WithType(name) => &format!(
            "--with: {} is a kind of card, and what is put in must be one card or a tag; name \
             the card, as in --with Swamp",
            quoted(name)
        ),
        Fault::ListsShowGames(first, second) => &format!(
            "one list is of {} and another of {}; choose the rules for all with --game",
            first.title, second.title
        ),

        Fault::Table(error) => &table_fault::store(error),
        Fault::Import { file, error } => &format!("{file}: {}", table_fault::import(error)),
        Fault::NoSuchCard { name, candidates, near } => &match (&candidates[..], &near[..]) {
            ([], []) => format!(
                "no known card is named {}; `hyper cards` lists the tables, and how to get \
                 newer ones",
                quoted(name)
            ),
            ([], _) => format!(
                "no known card is named {}; did you mean {}?",
                quoted(name),
                some_quoted(near, 3, "or")
            ),
            _ => format!(
                "{} could be {}; give more of the name",
                quoted(name),
                some_quoted(candidates, 8, "or")
            ),
        },
        Fault::NoLandFacts { has_list: true } => {
            "mana needs a list of Magic cards, and this list does not show that it is one; if \
             it is, add --game magic, and give unknown cards their facts with --treat"
        }
        Fault::NoLandFacts { has_list: false } => {
            "cast() needs to know the lands; add --list FILE, or say what each group makes, as \
             in --treat 'swamp=land B'"
        }
        Fault::NoSpells => {
            "no card of the list has a known cost, so there is nothing to cast; add the \
             spells, or give a cost with --treat 'NAME={1}{B}'"
        }
        Fault::NoCost(card) => &format!("--card: {}", no_cost(card)),
        Fault::CastWithoutTurn => {
            "cast() is a test on one turn; add --turn 3, or write 'cast(...) by turn 3'"
        }
        Fault::CastInWindow { origin, window } => &format!(
            "{origin}: cast() is a test on one turn, so it cannot be '{window}'; write 'by turn 3'"
        ),
        Fault::RivalCasts([first, second]) => &format!(
            "two casts of one turn that are joined by 'and' would each spend the same mana; to pay \
             for both, write cast({first} + {second}), or to have the choice of either, write \
             if(cast({first})) + if(cast({second})) = 2"
        ),
        Fault::CastInKeep => {
            "--keep is tested on the hand as dealt, before any turn, so it cannot use cast(); \
             count the lands, as in 'makes(B)>=1 and land:2..5'"
        }
        Fault::CastInWait => {
            "wait counts draws, and cast() goes by turns; use `hyper table --need 'cast(...)'` \
             for each turn"
        }

        Fault::NoGoal { counts_hits, takes_needs, has_list } => &format!(
            "which cards count? Add {}{}",
            match (counts_hits, has_list) {
                (false, true) => "--need 'bolt and land>=2', with names from the list",
                (false, false) =>
                    "--group NAME=COUNT for each kind of card, as in --group land=24:2+",
                (true, true) => "--card NAME, with a card or a tag from the list",
                (true, false) => "--copies 4 (or your number)",
            },
            if *counts_hits && *takes_needs { ", or a condition with --need" } else { "" }
        ),
        Fault::CardAndCopies => {
            "without a --list, --card takes the place of --copies, so give one of them"
        }
        Fault::NeedAndHits => {
            "--need is a whole question, so it cannot go with --copies, --card or --count; name \
             those cards in it instead (without a list, through --group NAME=COUNT)"
        }
        Fault::WantWithoutHits => {
            "--want counts the hits of --copies, --card or --count; otherwise put the count in the \
             question, as in --need 'land>=2'"
        }
        Fault::CopiesToldApart => {
            "the other conditions or the mulligans tell the --card's copies apart, so their number cannot simply \
             be changed; use --with NAME=0..1, or for `solve`, --with NAME --for NAME"
        }
        Fault::NoPrizes { origin } => &format!(
            "{origin}: 'in prizes' needs cards that are set aside; add --prizes 6 (or your \
             number), or --game pokemon"
        ),

        Fault::CountAndHits => {
            "--count takes the place of --copies and --card, so give one of them; without \
             a list, name the cards with --group NAME=COUNT"
        }
        Fault::MeanWith(clash) => {
            &format!("--mean asks for an expected value, so it cannot go with {clash}")
        }
        Fault::TimesWithoutGames => {
            "--times says in how many games it is to happen; add --games 3 (or your number)"
        }
        Fault::GamesInDistribution => {
            "--games repeats one event, and this is a whole distribution; add --want"
        }

        Fault::Commas(flag, text) => &format!(
            "--{}: semicolons part the cards, as names may have commas; write {} with ';'",
            flag.flag(),
            quoted(text)
        ),
        Fault::HoldingRange(name) => &format!(
            "--holding is one hand, so {} takes one count; ask for each hand in turn",
            quoted(name)
        ),
        Fault::HoldingToldApart { name, cards } => &format!(
            "--holding: the question tells the cards of {} apart; say which you hold: {}",
            quoted(name),
            some_quoted(cards, 8, "or")
        ),
        Fault::HoldingWithMulligans => {
            "--holding is a hand that has been kept, so mulligans do not apply; drop \
             their flags, or ask `hyper keep` whether to keep it"
        }
        Fault::NoHandToJudge => {
            "which hand? Add it as dealt, as in --holding '2 land; Bolt; 4 other'"
        }
        Fault::NothingToJudgeBy { game, question } => &format!(
            "what is the hand for? Ask with --need, or for a balanced view of a {} hand, \
             add:\n  {question}",
            game.title
        ),
        Fault::TooManyOnceNames => &format!(
            "'once' has more than the limit of {MAX_MARKS} names; join effects that \
             are alike, as in '[a, b]: once, draw 1'"
        ),
        Fault::EffectsWith(clash) => &effects_with(clash),

        Fault::SwapsWithoutList => {
            "--swaps changes the cards of a list; add --list FILE, or share a number of \
             cards among groups with --slots"
        }
        Fault::AmongWithoutSwaps => {
            "--among names the cards to swap; add --swaps 1 (or your number)"
        }
        Fault::StepsWithoutSwaps => {
            "--stepwise takes swaps one at a time; add --swaps 8 (or your number)"
        }
        Fault::StepsWithSweep(input) => {
            return format!(
                "--stepwise follows one question from the list as it stands, so it cannot vary {input}; \
                 give that one value, or start its range at 0 if it is a --with or --without"
            );
        }
        Fault::SwapsWithSlots => {
            "--swaps already keeps the list's size, so it cannot go with --slots; drop one of them"
        }
        Fault::SwapsAmongLists => "--swaps changes one list; ask for each list in turn",
        Fault::AmongWithRanges => {
            "--swaps picks among the ranges of --with and --without, so --among has \
             nothing to choose; drop it, or give those flags single counts"
        }
        Fault::NoSwapPossible => {
            "no counts of --with and --without take out as many cards as they put in, \
             within --swaps and the game's limit on copies; raise --swaps, or start the \
             ranges at 0"
        }

        Fault::SamplesWithoutEstimate => {
            "--samples and --seed say which games an estimate plays, and this answer is exact; \
             drop them, or use --simulate"
        }
        Fault::Unplayable { why, is_asked } => &unplayable(*why, *is_asked),
        Fault::NoRecipe(name) => {
            return format!(
                "--effect: {} has no built-in recipe; give its steps, as in {} (`hyper manual \
                 effects`)",
                quoted(name),
                for_shell(&format!("{name}: draw 1"))
            );
        }
        Fault::InDeckAfterBottoming => {
            "after a mulligan that bottoms cards, 'in deck' takes plain counts, with no prizes, \
             unique() or separate(); ask without mulligans"
        }
        Fault::KarstenWithOtherRules => {
            "--keep karsten is a whole policy for Magic's London mulligan, with its own keep rules \
             and bottoming; give it alone, or write out your own rules (`hyper manual mulligans`)"
        }
        Fault::PolicyWithoutMulligans => {
            "--mulligan-rule, --free-mulligans, --bottom-over, --bottom and --swap-at-most say \
             how to mulligan; add --mulligans M or --keep CONDITION to take any"
        }
        Fault::SwapCostsNothing => {
            "a swap costs no card, so --free-mulligans, --bottom-over and --bottom do not apply; \
             drop them, or add --mulligan-rule london"
        }
        Fault::LondonSwapsNothing => {
            "--swap-at-most limits the swap, and these are London mulligans; add \
             --mulligan-rule swap"
        }
        Fault::GameHasNoMulligan(game) if game.has_forced_redraw => &format!(
            "{} has no mulligan by choice, and a hand without a Basic is dealt again unasked; ask \
             without one (`hyper multivariate --holding` values a hand), or add --mulligan-rule \
             london for a house rule",
            game.title
        ),
        Fault::GameHasNoMulligan(game) => &format!(
            "{} has no mulligan; ask without one (`hyper multivariate --holding` values a hand), or \
             add --mulligan-rule london for a house rule",
            game.title
        ),
        Fault::GivenWithBestPlay => {
            "best play has no defined answer with --given, as a mulligan changes how often the \
             given holds; say which hands you keep with --keep"
        }
        Fault::MulligansWithCantrips => {
            "mulligans have no defined answer with --cantrips, as a hand is judged before its \
             cantrips are played; drop one of them"
        }
        Fault::RedrawWithCantrips => {
            "a hand without a Basic is a mulligan before its cantrips are played, which --cantrips \
             cannot tell; give those cards an effect, as in --effect 'NAME: draw 1', or add \
             --mulligans 0 for the hand as dealt"
        }
        Fault::KeepLooksPastHand(window) => &format!(
            "--keep is tested on the hand as dealt, so it cannot look at other cards; drop \
             '{window}'"
        ),
        Fault::BottomOverWithoutCount(name) => &format!(
            "--bottom-over needs the number of cards to hold on to, as in --bottom-over {name}=3"
        ),

        Fault::TestsInDistribution => {
            "with a test on a group, the counts are no longer a distribution; move the test to \
             --given, or add --want"
        }
        Fault::NoOneDistribution => {
            "what you keep, give back or play depends on the count that you are after, so \
             there is no one distribution; add --want, or ask for the mean with `hyper \
             multivariate --mean`"
        }
        Fault::NoSuchAxis { is_rows, name, swept } => {
            let advice = match swept[..] {
                [] => "give an input a range first".into(),
                _ => format!("choose {}", listed(swept, "or")),
            };
            let flag = if *is_rows { "--rows" } else { "--columns" };
            &format!("{flag} {}: no such input is swept; {advice}", quoted(name))
        }
        Fault::SameAxis(name) => {
            &format!("--rows and --columns are both {name}; choose two different inputs")
        }
        Fault::NoAxisLeft => "no input is left for the rows of the grid; give one a range",
        Fault::NoUnknown => {
            "solve for what? Add --for copies (or hand, turn, extra, draws, games, deck or a name)"
        }
        Fault::NoTarget => {
            "what should it reach? Add --target 90% (or your figure; for a --mean, a number)"
        }
        Fault::NoSuchUnknown { name, choices, has_list } => &format!(
            "--for {}: choose {}, or {}",
            quoted(name),
            listed(choices, "or"),
            if *has_list {
                format!("add --with {} to try more copies", for_shell(name))
            } else {
                "name a --group".into()
            }
        ),
        Fault::UnknownIsAmbiguous(name) => &format!(
            "--for {name}: several groups have that name; leave the count out of the one to solve \
             for"
        ),
        Fault::NothingToRank => {
            "there is nothing to choose between; give a count a range, as in --group \
             land=22..26, or with a list add --swaps 1 or --with NAME=0..3"
        }
        Fault::NothingToShow => "--top 0 would show nothing; give 1 or more",
        Fault::SlotsWithoutRanges => {
            "--slots shares cards among swept counts; give them ranges, as in --with NAME=0..3 \
             with a list, or --group land=22..26 without"
        }
        Fault::SlotsUnfilled { least, most } => &format!(
            "no split fills --slots exactly; the swept groups add up to between {least} and {most}"
        ),
        Fault::WaitWithWindow(window) => &format!(
            "wait draws until the need holds, so the need cannot have a window of its own; drop \
             '{window}'"
        ),
        Fault::WaitCanBeUndone => {
            "wait needs a condition that more cards cannot undo; use only 'at least' tests (>=, \
             >, 2+), without 'not'"
        }
        Fault::TargetUnchecked { need, why } => {
            &format!("{} cannot be held to its target: {}", quoted(need), impossible(why))
        }
        Fault::TargetWithoutChances => {
            "no hand is drawn, so there is no chance to compare with --target; add --hand 7 or a \
             preset such as --game magic"
        }
    };
    text.into()
}

fn unplayable(why: Unplayable, is_asked: bool) -> String {
    let (cannot, mend) = match why {
        Unplayable::Swap => ("choose the cards of a swap", "ask without mulligans"),
        Unplayable::BestKeep => (
            "find which hands are best to keep",
            "say so with a rule, such as --keep land:2..5, or for Magic --keep karsten",
        ),
        Unplayable::BestBottom => (
            "find the best cards to bottom",
            "drop --bottom best and say what goes first with --bottom-over, or use --keep karsten",
        ),
        Unplayable::Wait => ("wait for a card", "drop cast()"),
    };
    if is_asked {
        return format!("--simulate cannot {cannot}; {mend}, or use --exact in its place");
    }
    format!(
        "this deck has mana beyond its lands, which takes an estimate, and that cannot {cannot}; \
         {mend}, or add --exact to count its lands alone"
    )
}

fn effects_with(clash: &EffectClash) -> String {
    match clash {
        EffectClash::Cantrips => {
            "--cantrips cannot go with --effect; give those cards a group and an effect \
             of their own, as in 'cantrip: draw 1'"
                .into()
        }
        EffectClash::Cast => {
            "cast() cannot go with --effect, as effects are played without mana cards, and spend mana of \
             their own; ask about each in a question of its own"
                .into()
        }
        EffectClash::Window(window) => format!(
            "effects move cards, so '{window}' has no meaning with --effect; use 'in \
             hand', 'in deck' or 'by turn T', or no window"
        ),
        EffectClash::Given => {
            "with --effect, what is given can look only at the opening hand, as later \
             cards depend on the play; write it as '(...) in hand'"
                .into()
        }
    }
}

fn label(name: &str, problem: &LabelProblem) -> String {
    let problem = match problem {
        LabelProblem::DefinedLater => "labels a later need; move that need above this one",
        LabelProblem::InsideItself => {
            "is this need's own label, and no card or tag; a need can use only the labels \
             of earlier needs"
        }
        LabelProblem::DefinedTwice => "labels several earlier needs; give each a label of its own",
        LabelProblem::UsedAsCards => {
            "labels a need, so it is no set of cards; use it alone, and join it to others \
             with 'and', 'or' or '+'"
        }
        LabelProblem::TooLarge => &format!(
            "brings the conditions, with their labels written out, past the limit of \
             {MAX_PARTS} parts or {MAX_DEPTH_WITH_LABELS} levels; build on fewer labels"
        ),
    };
    format!("{} {problem}", quoted(name))
}

/// A bare name is what the shell leaves of an unquoted `land>=2`.
pub(super) fn bare_name(flag: &str, name: &str) -> String {
    format!(
        "--{flag} {name} is one bare name. If you typed {name}>=2, the shell took >=2 as a file to \
         write: put the condition in quotes, as in '{name}>=2'. For at least one, write {name}:1+"
    )
}
