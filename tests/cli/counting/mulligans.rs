//! Mulligans against playing out every game of a small deck, card by card.

use proptest::prelude::*;

use crate::support::deals::{
    Card, Condition, Deck, Game, Ratio, Window, condition, deck, joined, orders, splits, sum,
};
use crate::support::dialogue::exact;
use crate::support::program::{assert_says, out, run};
use crate::support::seeded::seeded;

const HAND: usize = 3;
const TURN: usize = 2;
/// The furthest that any window here looks past the hand.
const DRAWS: usize = 2;

/// The chances of need-and-given, then of given: the order in which a choice maximises them.
type Worth = (Ratio, Ratio);

fn mean(worths: &[Worth]) -> Worth {
    let (both, given): (Vec<_>, Vec<_>) = worths.iter().copied().unzip();
    (Ratio::mean(&both), Ratio::mean(&given))
}

#[derive(Clone, Debug)]
struct Table {
    deck: Deck,
    need: Condition,
    given: Option<Condition>,
    keeps: Vec<Condition>,
    bottoms_at_random: bool,
}

fn with_game<T>(held: &[Card], draws: &[Card], look: impl Fn(&Game<'_>) -> T) -> T {
    let places: [_; HAND + DRAWS] = std::array::from_fn(|place| match place.checked_sub(HAND) {
        None => held.get(place).copied(),
        Some(draw) => draws.get(draw).copied(),
    });
    look(&Game {
        places: &places,
        hand: HAND,
        turn: TURN,
        extra: 0,
        draws_on_turn_one: false,
        draws_per_turn: 1,
        prizes: 0,
    })
}

impl Table {
    fn worth(&self, held: &[Card], library: &[Card]) -> Worth {
        let (mut both, mut given, mut games) = (0, 0, 0);
        orders(library, DRAWS, &mut |draws| {
            let is_given = with_game(held, draws, |game| {
                self.given.as_ref().is_none_or(|given| given.holds(game))
            });
            both += usize::from(is_given) * with_game(held, draws, |game| self.need.value(game));
            given += usize::from(is_given);
            games += 1;
        });
        (Ratio::new(both, games), Ratio::new(given, games))
    }

    fn ruling(&self, attempt: usize, hand: &[Card]) -> Option<bool> {
        let keep = self.keeps.get(attempt).or(self.keeps.last())?;
        Some(with_game(hand, &[], |game| {
            Condition::Within(keep.clone().into(), Window::Hand).holds(game)
        }))
    }

    fn after_bottoming(
        &self,
        held: &[Card],
        library: &[Card],
        cards: usize,
        over: &[(u8, usize)],
    ) -> Worth {
        if cards == 0 {
            return self.worth(held, library);
        }
        let rule = over.iter().find(|&&(name, most)| {
            held.iter().filter(|card| card.names & name != 0).count() > most
        });
        let choices = splits(held, 1)
            .into_iter()
            .filter(|(card, _)| rule.is_none_or(|(name, _)| card[0].names & name != 0));
        let worths: Vec<Worth> = choices
            .map(|(_, held)| self.after_bottoming(&held, library, cards - 1, over))
            .collect();
        if self.bottoms_at_random { mean(&worths) } else { worths.into_iter().max().unwrap() }
    }

    fn london(&self, attempt: usize, most: usize, free: usize, over: &[(u8, usize)]) -> Worth {
        let going_on = (attempt < most).then(|| self.london(attempt + 1, most, free, over));
        let worths = splits(&self.deck.cards, HAND).into_iter().map(|(hand, library)| {
            let kept = self.after_bottoming(&hand, &library, attempt.saturating_sub(free), over);
            match (going_on, self.ruling(attempt, &hand)) {
                (None, _) | (_, Some(true)) => kept,
                (Some(going_on), Some(false)) => going_on,
                (Some(going_on), None) => kept.max(going_on),
            }
        });
        mean(&worths.collect::<Vec<_>>())
    }

    fn swap(&self, at_most: usize) -> Worth {
        let worths = splits(&self.deck.cards, HAND).into_iter().map(|(hand, library)| {
            let most = if self.ruling(0, &hand) == Some(true) { 0 } else { at_most.min(HAND) };
            self.best_swap(&hand, &library, 0..=most)
        });
        mean(&worths.collect::<Vec<_>>())
    }

    fn best_swap(
        &self,
        hand: &[Card],
        library: &[Card],
        sizes: std::ops::RangeInclusive<usize>,
    ) -> Worth {
        let choices = sizes.flat_map(|size| splits(hand, size)).map(|(aside, held)| {
            let redraws = splits(library, aside.len()).into_iter();
            let worths = redraws
                .map(|(new, left)| self.worth(&joined([&held, &new]), &joined([&left, &aside])));
            mean(&worths.collect::<Vec<_>>())
        });
        choices.max().unwrap()
    }

    fn line(&self, flags: &str) -> String {
        let keeps: String = self.keeps.iter().map(|keep| format!(" --keep '{keep}'")).collect();
        let given =
            self.given.as_ref().map(|given| format!("--given '{given}'")).unwrap_or_default();
        format!(
            "multivariate {} --hand {HAND} --turn {TURN} {} {given} {keeps} {flags}",
            self.deck.flags,
            self.need.flag()
        )
    }

    fn compare(&self, flags: &str, (both, given): Worth) {
        let line = self.line(flags);
        match both.over(given) {
            Some(expected) => assert_eq!(exact(&line), expected.to_string(), "{line}"),
            None => assert_says(&run(&line).refusal(), &["given can never hold"]),
        }
    }
}

fn table() -> impl Strategy<Value = Table> {
    let in_game = || {
        condition(vec![
            Window::Hand,
            Window::Turn(1),
            Window::Turn(3),
            Window::First(4),
            Window::Next(1),
            Window::Cards(4, 5),
        ])
    };
    let keeps = prop::collection::vec(condition(vec![Window::Hand]), 0..3);
    let need = prop_oneof![2 => in_game(), 1 => sum(in_game()).prop_map(Condition::Value)];
    (deck(6..=8), need, prop::option::of(in_game()), keeps).prop_map(
        |(deck, need, given, keeps)| Table {
            deck,
            need,
            given: given.filter(|_| !keeps.is_empty()),
            keeps,
            bottoms_at_random: false,
        },
    )
}

proptest! {
    #![proptest_config(seeded(100))]
    #[test]
    fn london_equals_playing_it_out(
        table in table(),
        (most, free) in (1..4usize, 0..2usize),
        over in prop::collection::vec((0..3usize, 0..2usize), 0..3),
        bottoms_at_random: bool,
    ) {
        let table = Table { bottoms_at_random, ..table };
        let bottom = if bottoms_at_random { "random" } else { "best" };
        let rules: String = over.iter().map(|&(name, held)| format!(" --bottom-over {}={held}", ["a", "b", "c"][name])).collect();
        let over: Vec<_> = over.iter().map(|&(name, held)| (1 << name, held)).collect();
        table.compare(&format!("--mulligans {most} --free-mulligans {free} {rules} --bottom {bottom}"), table.london(0, most, free, &over));
    }

    /// With keep rules and no choice of what to bottom, the counts have one distribution.
    #[test]
    fn a_distribution_equals_playing_for_each_value(table in table(), terms in sum(condition(vec![Window::Hand]))) {
        let keeps = vec![table.keeps.first().cloned().unwrap_or(Condition::Has(1))];
        let table = Table { keeps, given: None, bottoms_at_random: true, need: Condition::Value(terms.clone()), ..table };
        let line = table.line("--mulligans 1 --bottom random").replace("multivariate", "single").replace("--mean", "--count");
        let chances: Vec<Ratio> = exact(&line).split(' ').map(Ratio::parse).collect();
        prop_assert_eq!(chances.iter().fold(Ratio::new(0, 1), |sum, &next| sum.plus(next)), Ratio::new(1, 1));
        for value in [0, chances.len() - 1] {
            let need = Condition::Between(terms.clone(), value, value);
            prop_assert_eq!(chances[value], Table { need, ..table.clone() }.london(0, 1, 0, &[]).0, "{}", line);
        }
    }

    #[test]
    fn a_known_hand_equals_playing_it_out(
        table in table(),
        pick: prop::sample::Index,
        (taken, more, free) in (0..2usize, 1..3usize, 0..2usize),
        bottoms_at_random: bool,
    ) {
        let table = Table { bottoms_at_random, ..table };
        let (hand, library) = *pick.get(&splits(&table.deck.cards, HAND));
        let Some(holding) = table.deck.holding(&hand) else { return Ok(()) };
        let kept = table.worth(&hand, &library);
        Table { keeps: vec![], ..table.clone() }.compare(&holding, kept);

        let judged = |flags: &str, rows: [Worth; 2]| {
            let line = table.line(&format!("{holding} {flags}")).replace("multivariate", "keep");
            let expected: Vec<String> = rows.iter().filter_map(|(both, given)| Some(both.over(*given)?.to_string())).collect();
            assert!(expected.is_empty() || exact(&line) == expected.join(" "), "{line}: {expected:?}");
        };
        judged("--mulligan-rule swap --mulligans 1", [kept, table.best_swap(&hand, &library, 1..=HAND)]);
        let bottom = if bottoms_at_random { "random" } else { "best" };
        judged(
            &format!("--taken {taken} --mulligans {} --free-mulligans {free} --bottom {bottom}", taken + more),
            [table.after_bottoming(&hand, &library, taken.saturating_sub(free), &[]), table.london(taken + 1, taken + more, free, &[])],
        );
    }

    #[test]
    fn the_swap_equals_playing_it_out(table in table(), at_most in prop::option::of(0..5usize)) {
        let limit = at_most.map(|most| format!("--swap-at-most {most}")).unwrap_or_default();
        table.compare(&format!("--mulligans 1 --mulligan-rule swap {limit}"), table.swap(at_most.unwrap_or(HAND)));
    }

    #[test]
    fn best_play_is_never_worse_than_a_keep_rule_or_no_mulligan(table in table(), swaps: bool) {
        let flags = if swaps { "--mulligans 1 --mulligan-rule swap" } else { "--mulligans 2" };
        let ruled = Table { given: None, ..table };
        let best = Table { keeps: vec![], ..ruled.clone() };
        let chance = |table: &Table, flags: &str| Ratio::parse(&exact(&table.line(flags)));
        prop_assert!(chance(&best, flags) >= chance(&ruled, flags));
        prop_assert!(chance(&best, flags) >= chance(&best, ""));
    }
}

#[test]
fn the_answer_states_its_policy_and_which_hands_to_keep() {
    let london = out("at-least --game magic --copies 24 --want 4 --turn 4 --mulligans 2");
    assert_says(
        &london,
        &[
            "London, at most 2; best play",
            "without 63.18%",
            "7 cards 58.79% if it has at least 3 copies",
        ],
    );
    let swap = out("multivariate --game lorcana --group a=4 --group b=8 --mulligans 1");
    assert_says(
        &swap,
        &["if it has at least 1 a and at least 1 b", "hold up to 1 a and 1 b, and swap the rest"],
    );
    let ruled =
        out("at-least --game commander --copies 40 --want 3 --keep copies:2..4 --mulligans 2");
    assert_says(
        &ruled,
        &[
            "1 of them free",
            "keep a hand with 2 to 4 copies",
            "7 cards, 1 mulligan",
            "6 cards, 2 mulligans",
        ],
    );
}

#[test]
fn every_terminal_answer_has_the_chance_without_mulligans() {
    let rules = "--game magic --mulligans 1";
    assert_says(
        &out(&format!("at-least {rules} --copies 3..4")),
        &["no mulligan", "63.94% 39.95%"],
    );
    assert_says(
        &out(&format!("solve {rules} --for copies --target 60%")),
        &["without mulligans 4 39.95%"],
    );
    assert_says(&out(&format!("wait {rules} --copies 4 --limit 1")), &["no mulligan", "44.48%"]);
    for line in [
        "table --copies 3..4 --turn 1..2",
        "solve --for copies --target 60% --want 1..2",
        "wait --copies 3..4 --limit 0",
        "deck decks/forum.txt --deck 60",
        "single --copies 4 --keep copies:1+ --free-mulligans 1 --given copies:0..4",
    ] {
        let without = if line.starts_with("single") { "60.05%" } else { "39.95%" };
        assert_says(&out(&format!("{line} {rules}")), &["mulligan", without]);
    }
}

#[test]
fn advice_is_a_short_rule_in_the_questions_names_or_says_that_there_is_none() {
    let curve = "multivariate --game magic --group land=24 --group land.green=14 --group one=8 \
                 --group two=8 --mulligans 2 --need";
    let early = "land>=2 by turn 2 and green by turn 1 and one by turn 1 and two by turn 2";
    assert_says(
        &out(&format!("{curve} '{early}'")),
        &["if it has at least 2 land, at least 1 green, at least 1 one and at least 1 two"],
    );
    let tangled = out(&format!("{curve} '2*one + 3*two + green >= land + 7' --turn 4"));
    assert_says(&tangled, &["no short rule was found"]);
    assert_says(&out("at-least --game magic --copies 4 --mulligans 1"), &["has at least 1 copy"]);
}

#[test]
fn the_sizes_of_hands_say_that_they_are_of_all_games() {
    let given = out("at-least --game magic --copies 24 --keep copies:2..5 --given copies:3+");
    assert_says(&given, &["7 cards 84.39%", "out of all games"]);
}

#[test]
fn mulligans_sweep_and_work_on_lists() {
    assert_eq!(
        exact("at-least --game magic --copies 2 --mulligans 0,2"),
        "196/885 366071356/693154125"
    );
    let listed = "at-least --list decks/forum.txt --hand 7 --card bolt --keep lands:2..4 --bottom-over lands=3";
    let grouped = "multivariate --deck 58 --hand 7 --group bolt=4:1+ --group lands=24 --keep lands:2..4 --bottom-over lands=3";
    assert_eq!(exact(listed), exact(grouped));
}

#[test]
fn a_distribution_exists_only_where_no_choice_matters() {
    let free = "single --deck 4 --copies 1 --hand 1 --keep copies:1+ --free-mulligans 1";
    assert_eq!(exact(free), "9/16 7/16");
    assert_says(
        &run("single --game magic --copies 24 --mulligans 1").refusal(),
        &["no one distribution", "--want"],
    );
}
