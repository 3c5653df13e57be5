//! A deck's mana in a sentence or two: what is wrong, if anything, and the first thing to change.

use crate::answer::mana::flaws::{Cause, ColorMend};
use crate::answer::mana::review::Review;
use crate::answer::mana::spell::Verdict;
use crate::cards::{Colors, LandTypes};
use crate::english::{capitalised, counted, listed};

pub(crate) fn word(verdict: Verdict) -> &'static str {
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

pub(super) fn late_spells(review: &Review<'_>) -> usize {
    review.spells.iter().filter(|spell| spell.casting.verdict == Verdict::Late).count()
}

pub(crate) fn sentences(review: &Review<'_>) -> String {
    let is_slight = |cause: &Cause| matches!(cause, Cause::Color { is_slight: true, .. });
    let mut causes: Vec<&Cause> = review.flaws.iter().map(|flaw| &flaw.cause).collect();
    if !causes.iter().all(|cause| is_slight(cause)) {
        causes.retain(|cause| !is_slight(cause));
    }
    let said = listed(causes.iter().take(2).map(|cause| flaw(review, cause)), "and");
    match causes.first() {
        None => "The mana is fine: no spell is late for want of a colour.".into(),
        Some(first) if is_slight(first) => {
            format!("The mana is nearly fine: {said}. If anything, {}.", mend(first))
        }
        Some(first) => format!("{}. First, {}.", capitalised(&said), mend(first)),
    }
}

fn flaw(review: &Review<'_>, cause: &Cause) -> String {
    match cause {
        Cause::Color { colors, .. } => {
            let judged =
                review.spells.iter().filter(|spell| spell.casting.verdict != Verdict::OtherCost);
            let (late, judged) = (late_spells(review), counted(judged.count(), "spell", "spells"));
            let want = match colors {
                Some(colors) => format!(
                    "{}for want of {}",
                    if late > 1 { "mostly " } else { "" },
                    color_name(*colors)
                ),
                None => "for want of a colour".into(),
            };
            format!("{late} of {judged} {} late, {want}", if late == 1 { "is" } else { "are" })
        }
        Cause::FewLands { .. } => {
            format!("{} too few for this curve", counted(review.lands, "land is", "lands are"))
        }
        Cause::Tapped { lands, .. } => {
            format!("too many lands enter tapped ({lands} of {})", review.lands)
        }
        Cause::Unmade { spells } => {
            format!(
                "{} a colour that nothing here makes",
                counted(spells, "spell needs", "spells need")
            )
        }
    }
}

fn mend(cause: &Cause) -> String {
    match cause {
        Cause::Color { colors: Some(colors), mend: ColorMend::Basics { out, count }, .. } => {
            match LandTypes(colors.0 & Colors::FIVE.0).names().next() {
                Some(basic) => format!("replace {count} {out} with {count} {basic}"),
                None => {
                    format!("replace {count} {out} with lands that make {}", color_name(*colors))
                }
            }
        }
        Cause::Color { colors: Some(colors), mend: ColorMend::Duals { out }, .. } => {
            let color = color_name(*colors);
            match out {
                Some(basic) => {
                    format!("replace some {basic} with untapped lands that also make {color}")
                }
                None => format!("put in more untapped lands that make {color}"),
            }
        }
        Cause::Color { colors: None, .. } => "try other lands with --swaps 1".into(),
        Cause::FewLands { more } => format!("replace {more} spells with lands"),
        Cause::Tapped { commonest, .. } => {
            format!("replace those such as {commonest} with untapped ones")
        }
        Cause::Unmade { .. } => "add lands of that colour, if you mean to cast them".into(),
    }
}
