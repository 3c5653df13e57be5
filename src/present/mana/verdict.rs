//! A deck's mana in a few sentences: which spells are late and why, and the change that helps.

use std::collections::{BTreeMap, BTreeSet};

use crate::answer::mana::advice::Advice;
use crate::answer::mana::review::Review;
use crate::answer::mana::spell::{Casting, Lack, Verdict};
use crate::cards::Colors;
use crate::english::{counted, listed};
use crate::exact::Fraction;

/// A second cause is named once it costs one spell in this many its turn, and tapped lands are named
/// beside sound colours from one spell in that many.
const TELLING_MISSES: u64 = 50;
const MANY_MISSES: u64 = 20;
const WRONG_COLORS: &str = "the wrong colours";

pub(super) fn word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ok => "ok",
        Verdict::Late => "late",
        Verdict::Unknown => "unknown",
        Verdict::OtherCost => "other cost",
    }
}

pub(super) fn color_name(colors: Colors) -> String {
    listed(colors.names(), "or")
}

pub(super) fn late_spells(review: &Review<'_>) -> u64 {
    spells(review.castings.iter().filter(|casting| casting.is_late()))
}

/// A spell has a casting for each turn that is asked about.
fn spells<'a>(castings: impl Iterator<Item = &'a Casting<'a>>) -> u64 {
    castings.map(|casting| &casting.name).collect::<BTreeSet<_>>().len() as u64
}

/// The cards that the advice takes out and puts in, as `--without` and `--with` take them.
pub(super) fn advised_cards(review: &Review<'_>) -> [Option<String>; 2] {
    match &review.advice {
        Some(Advice::Change(deck, _)) => {
            deck.build.as_ref().map(|it| it.card_lists()).unwrap_or_default()
        }
        _ => [None, None],
    }
}

pub(super) fn sentences(review: &Review<'_>) -> String {
    let added = review
        .added
        .as_ref()
        .map(|lands| format!("The best basic lands to add are {}.", in_words(lands)));
    let each = [added, Some(lateness(review)), advice(review)];
    each.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn in_words(cards: &str) -> String {
    listed(cards.split("; "), "and")
}

fn lateness(review: &Review<'_>) -> String {
    let judged = || review.castings.iter().filter(|casting| casting.is_judged);
    let late = late_spells(review);
    if late == 0 {
        let is_unknown = judged().any(|casting| casting.verdict == Verdict::Unknown);
        let is_slow = review
            .misses
            .as_ref()
            .is_some_and(|it| *it.tapped_lands.value() >= one_in(MANY_MISSES));
        return format!(
            "No spell is {}late for want of a colour{}.",
            if is_unknown { "known to be " } else { "" },
            if is_slow { ", but many wait for lands that enter tapped" } else { "" }
        );
    }
    let mut harms: BTreeMap<Option<Lack>, f64> = BTreeMap::new();
    for casting in judged().filter(|casting| casting.is_late()) {
        *harms.entry(casting.lack).or_default() +=
            casting.shortfall() * casting.copies.max(1) as f64;
    }
    let worst = harms.iter().max_by(|a, b| a.1.total_cmp(b.1)).and_then(|(lack, _)| *lack);
    let for_worst = spells(judged().filter(|casting| casting.is_late() && casting.lack == worst));
    let mostly = match harms.len() {
        1 => "",
        _ if 2 * for_worst >= late => "mostly ",
        _ => "the worst ",
    };
    let cause = match worst {
        Some(Lack::Color(colors)) => format!(", {mostly}for want of {}", color_name(colors)),
        Some(Lack::Tapped) => format!(", {mostly}for lands that enter tapped"),
        Some(Lack::ColorMix) => format!(", {mostly}for needing several colours at once"),
        None if review.sources.is_empty() => String::new(),
        None => ", though no colour is short of sources".into(),
    };
    let judged = counted(spells(judged()), "spell", "spells");
    format!("{late} of {judged} {} late{cause}.", if late == 1 { "is" } else { "are" })
}

fn advice(review: &Review<'_>) -> Option<String> {
    Some(match review.advice.as_ref()? {
        Advice::Change(_, after) => {
            let [out, put_in] =
                advised_cards(review).map(|cards| in_words(&cards.unwrap_or_default()));
            let gain = after.value().minus(review.on_time.as_ref()?.value()).percent(1);
            let about = if after.estimate().is_some() { "about " } else { "" };
            format!("Replace {out} with {put_in}: spells on time gain {about}{gain} points.")
        }
        Advice::NoChangeHelps => {
            format!("No change of these lands helps{}.", cause(review).unwrap_or_default())
        }
        Advice::Unknown => {
            "This mana is too intricate to tell whether a change of lands helps.".into()
        }
    })
}

/// The greatest cause for which spells miss their turns, and the next if it tells.
fn cause(review: &Review<'_>) -> Option<String> {
    let misses = review.misses.as_ref()?;
    let mut causes = [
        (misses.few_lands.value(), "too few lands drawn"),
        (misses.tapped_lands.value(), "lands that enter tapped"),
        (misses.colors.value(), WRONG_COLORS),
    ];
    causes.sort_by(|a, b| b.0.cmp(a.0));
    let [(most, first), (next, second), _] = causes;
    let then =
        if *next >= one_in(TELLING_MISSES) { format!(", then {second}") } else { String::new() };
    let misses = match first == WRONG_COLORS && late_spells(review) == 0 {
        true => "the few misses that remain come mostly",
        false => "most misses come",
    };
    (!most.is_zero()).then(|| format!(": {misses} of {first}{then}"))
}

fn one_in(count: u64) -> Fraction {
    Fraction::new(1u64.into(), count.into())
}
