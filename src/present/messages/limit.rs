//! Values that cannot be together, and sizes that are past a limit, in words.

use crate::english::{cards, counted, listed, quoted};
use crate::exact::{MAX_BITS, MAX_LINKED_ROLES, MAX_NUMBER, TooBig};
use crate::fault::{Impossible, Limit, Room};
use crate::simulate::MAX_MANA_CARDS;

pub(crate) fn impossible(why: &Impossible) -> String {
    match why {
        Impossible::Overfull { named, deck, only_copies } => {
            let (what, flag) = match only_copies {
                true => (counted(named, "copy does", "copies do"), "--copies"),
                false => (counted(named, "card in groups does", "cards in groups do"), "a --group"),
            };
            format!("{what} not fit in a deck of {deck}; lower {flag} or raise --deck")
        }
        Impossible::NoRoomForCantrips { cantrips, deck, named } => format!(
            "--cantrips {cantrips} are cards in no group, but a deck of {deck} with {named} named \
             has only {} such; lower --cantrips or raise --deck",
            deck - named
        ),
        Impossible::TooManySeen { seen, room, inputs } => format!(
            "{} seen, but {}; lower {}, or raise --deck",
            counted(seen, "card is", "cards are"),
            holds(*room),
            listed(inputs.iter().map(|key| format!("--{}", key.flag())), "or")
        ),
        Impossible::WindowPastDeck { window, reaches, room } => {
            format!(
                "'{window}' reaches card {reaches}, but {}; end the window sooner",
                holds(*room)
            )
        }
        Impossible::WindowCutsHand { window, hand } => format!(
            "'{window}' takes in part of the hand of {}, which has no order once it is \
             known or mulligans are taken; use 'in hand', or a window that starts after \
             it",
            cards(hand)
        ),
        Impossible::TakesOutTooMany { card, list, taken, held } => format!(
            "--without takes out {taken} of {}, but {list} has {held}; take out fewer",
            quoted(card)
        ),
        Impossible::TagsTakeOutTooMany { taken, held } => format!(
            "--without takes {taken} out of {}, as its tags share cards; take out fewer",
            cards(held)
        ),
        Impossible::TooManyPrizes { prizes, deck } => {
            format!("--prizes {prizes} is more than the deck of {deck}; lower it")
        }
        Impossible::PartsOverWhole { group, parts, whole } => format!(
            "the parts of --group {group} have {}, but it has {whole}; lower a part or raise \
             {group}",
            cards(parts)
        ),
        Impossible::DeckUnderList { deck, listed, list } => format!(
            "--deck {deck} is smaller than the {} of {list}; drop --deck, or take cards out with \
             --without",
            cards(listed)
        ),
        Impossible::DeckTooLarge(deck) => {
            format!(
                "a deck of {deck} is past the limit of {MAX_NUMBER} (10^12); put fewer cards in"
            )
        }
        Impossible::MulligansNotAllowed { taken, allowed } => format!(
            "this rule allows {allowed} mulligan, not {taken}; give --mulligans {allowed} and at \
             most one --keep, or add --mulligan-rule london"
        ),
        Impossible::MulligansCostHand { taken, hand, free } => format!(
            "{} would cost more cards than a hand of {hand} has; lower --mulligans, and \
             any --taken, to {}",
            counted(taken, "mulligan", "mulligans"),
            hand + free
        ),
        Impossible::GivenNeverHolds => {
            "what is given can never hold with this deck and these cards seen, so there is no \
             chance to give; loosen it"
                .into()
        }
        Impossible::GivenInNoGame { games } => format!(
            "what is given held in none of the {}, so there is no estimate; loosen it, raise \
             --samples, or ask for the --exact figure",
            counted(games, "game", "games")
        ),
        Impossible::HoldsTooMany { name, held, copies } => format!(
            "--holding has {held} {}, but the deck has {copies}; hold fewer",
            name.as_ref().map_or("cards that the question does not name".into(), |name| format!(
                "of {}",
                quoted(name)
            ))
        ),
        Impossible::NotTheHandsSize { held, hand, is_judged: true } => format!(
            "--holding has {}, but a hand is dealt with {hand}; give it whole, before any \
             card goes back, with 'other' for the cards that do not matter, and --taken \
             for earlier mulligans",
            cards(held)
        ),
        Impossible::NotTheHandsSize { held, hand, .. } => format!(
            "--holding has {} and takes the place of the hand, but --hand is {hand}; drop \
             --hand, and add further cards with --draws or --turn",
            cards(held)
        ),
        Impossible::NoMulliganLeft { taken, most } if taken < most => {
            "no card can be swapped, so the hand is kept".into()
        }
        Impossible::NoMulliganLeft { taken, most } => format!(
            "no mulligan is left, with {taken} taken of at most {most}; raise --mulligans \
             to weigh one more"
        ),
        Impossible::DeadlinePastTurn { deadline, turn } => format!(
            "'by turn {deadline}' is past the {} that the effects are played for; give \
             --turn {deadline}",
            counted(turn, "turn", "turns")
        ),
        Impossible::MoreLandsHeld { held, wanted } => format!(
            "the deck has {held} lands already, which is more than {wanted}; --lands only adds basic \
             lands, so take some out with --without"
        ),
        Impossible::OtherCommander => "the list does not have that commander".into(),
        Impossible::WaitNeverEnds => {
            "the need is never met, so the wait has no end; add copies or a --limit".into()
        }
    }
}

fn holds(room: Room) -> String {
    let mut aside = vec![];
    if room.cantrips > 0 {
        aside.push(counted(room.cantrips, "cantrip", "cantrips"));
    }
    if room.prizes > 0 {
        aside.push(counted(room.prizes, "prize", "prizes"));
    }
    if aside.is_empty() {
        return format!("the deck holds {}", room.deck);
    }
    format!(
        "a deck of {} without its {} holds {}",
        room.deck,
        listed(aside, "and"),
        room.drawable()
    )
}

pub(crate) fn limit(passed: &Limit) -> String {
    match passed {
        Limit::Rows { rows: Some(rows), most } => {
            format!("this would be {rows} rows, past the limit of {most}; narrow a range")
        }
        Limit::Rows { rows: None, most } => {
            format!("the rows would be past the limit of {most}; narrow a range")
        }
        Limit::TotalBits { most } => format!(
            "the rows' exact fractions come to over {most} bits, the size limit of one answer; ask \
             for fewer rows"
        ),
        Limit::Counts(passed) => format!("{}, as with --want 0..10", limit(passed)),
        Limit::Groups { groups, most } => {
            format!("{groups} groups are past the limit of {most}; put the cards in a --list")
        }
        Limit::Mulligans { taken, most } => {
            format!("--mulligans {taken} is past the limit of {most}; take fewer")
        }
        Limit::Draws { draws, most } => format!(
            "waiting through {draws} draws for more than one group is past the limit of {most}; \
             add a smaller --limit"
        ),
        Limit::Search { unknown, tried } => format!(
            "the search reached its work limit after {tried} values; narrow --for {unknown} by \
             giving it a range"
        ),
        Limit::EffectChoices => {
            "these effects give too many choices in one step, even for an estimate; merge cards that \
             do one job (in one group or tag), or make the deepest order, scry or search smaller"
                .into()
        }
        Limit::EffectTurns { turns, most } => format!(
            "playing effects through turn {turns} is past the limit of {most} turns; lower \
             --turn, or drop --effect"
        ),
        Limit::EffectSteps { steps, most } => format!(
            "an --effect has {steps} steps, past the limit of {most}; join steps, as in 'draw 2' \
             for 'draw 1, draw 1'"
        ),
        Limit::Samples { games, most } => {
            format!(
                "--samples {games} is not from 1 to the limit of {most}; 40000 games are good to half a point"
            )
        }
        Limit::CardsDealt { cards, most } => format!(
            "a game would look at {cards} cards, past the limit of {most} for an estimate; see fewer \
             cards, or ask for the --exact figure"
        ),
        Limit::Bottoms { most } => format!(
            "this hand has over {most} ways to put cards on the bottom, which is too many to \
             simulate; write the cards that do not matter as 'other'"
        ),
        Limit::ManaCards => format!(
            "this list has more than {MAX_MANA_CARDS} different mana cards, which is too many to \
             simulate; count lands alone with --exact"
        ),
        Limit::Splits => "the groups' counts have too many gaps to find the splits of --slots \
                          within the work limit; give them plain ranges, such as 0..4"
            .into(),
        Limit::Swaps { most } => format!("--swaps is past the limit of {most}; swap fewer cards"),
        Limit::Builds { builds, most, are_swept } => format!(
            "{} builds are too many to try, as this question's limit is about {most}; \
             lower --swaps, use --exact if this is an estimate, or {}",
            builds.map_or("over 10^19".into(), |builds| builds.to_string()),
            if *are_swept {
                "narrow the ranges of --with and --without"
            } else {
                "name the candidates with --among, as in --among 'Card A; Card B'"
            }
        ),
        Limit::RowsHeld { most } => format!(
            "with this many swept groups, the rows to hold are past the limit of {most}; lower \
             --top, and rank one list at a time"
        ),
    }
}

pub(super) fn too_big(limit: &TooBig) -> String {
    match limit {
        TooBig::Bits(bits) => format!(
            "the number of ways has about {bits} bits, past the size limit of {MAX_BITS}; use a \
             smaller deck, or fewer cards or copies"
        ),
        TooBig::States => {
            "this question has too many distinct cases to count within the work limit; what counts \
             is the kinds of card that it tells apart, so join cards that do one job in one group \
             or tag, or use fewer different windows or deadlines"
                .into()
        }
        TooBig::Lands => {
            "with so many lands that ask for each other's types, a cost of many colours has too \
             many distinct cases to count within the work limit; make some of those lands plain, \
             as in --treat 'Glacial Fortress=land WU', or ask about a cheaper spell"
                .into()
        }
        TooBig::Hands => {
            "this question has too many distinct opening hands to play out within the work limit; \
             join cards that do one job in one group or tag, as each mix of tags is a kind of its \
             own; under London, --keep with --bottom random needs no list of hands"
                .into()
        }
        TooBig::Games { most } => format!(
            "the exact fraction for so many games is past the size limit; this chance \
             allows --games up to {most}"
        ),
        TooBig::Times => {
            "with so many --games, the exact sum for this --times is past the work limit; ask \
             about fewer games, or a --times nearer to none or all of them"
                .into()
        }
        TooBig::Plays => {
            "with these effects there are too many distinct games to search within the work limit; \
             ask about fewer effects, turns or mulligans"
                .into()
        }
        TooBig::Kinds => {
            "with these effects the question tells too many kinds of card apart, for an estimate too: \
             the limit is 18 kinds of 4 copies, or more of fewer copies; join cards that do one job in \
             one group or tag, or name fewer effects"
                .into()
        }
        TooBig::KnownOnTop { most } => format!(
            "these effects put over {most} known cards on top of the library, which is the limit for an \
             estimate too; make the deepest order, scry or return smaller"
        ),
        TooBig::Cost => "this cost has too many symbols of too many kinds to count; ask about a \
                         part of it"
            .into(),
        TooBig::Roles(roles) => format!(
            "separate() has {roles} roles that share cards, past the limit of {MAX_LINKED_ROLES}; \
             join roles that the same cards fill"
        ),
    }
}
