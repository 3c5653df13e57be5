//! A card's lines one by one, and what they mean for one another.

use super::ability::{Reading, activated, is_hurdle};
use super::text::{FaceText, fits, parts, sentences};
use super::{entry, special, unread};
use crate::cards::{
    Ability, Assumption, Colors, Entry, Face, LandTypes, Makes, Mana, ManaStep, Rule, When,
};

/// Labels before a line that add nothing to it. A Saga's first chapter is read as it enters.
const LABELS: [(&str, &str); 3] =
    [("channel — ", ""), ("tempting offer — ", ""), ("i — ", "when ~ enters, ")];

/// Lines that let a card be cast only at a price, or only at times.
const BARS: &str =
    "as an additional cost to cast ~, *|cast ~ only *|you can't cast ~*|spend only *";

/// Keywords by which a spell does its work a second time, or more than once.
const CAST_AGAIN: &str = "flashback*|splice onto *|buyback*|retrace|rebound|jump-start|harmonize*|\
    storm|replicate*|conspire|casualty *";

/// The assumptions of the result may be in any order, and repeat.
pub(super) fn read(face: &Face, card: FaceText) -> Mana {
    let mana = Mana::default();
    let mut reader = Reader { face, card, mana, toll: None, is_barred: false, is_fleeting: false };
    reader.tap_for(LandTypes::named_in(card.types).colors());
    let mut is_levelled = false;
    let mut trigger_of_modes = None;
    for line in card.text.lines().map(str::trim) {
        // What a card does from a level on has a price that the words cannot say.
        is_levelled |= fits("level *-*|level *+|station*|*: level *", line);
        match (line.strip_prefix("• "), trigger_of_modes) {
            _ if is_levelled => reader.leave_out(line),
            (Some(mode), Some(trigger)) => reader.read_mode(trigger, mode),
            (Some(_), None) => reader.leave_out(line),
            (None, _) => {
                let choice =
                    parts("*choose *", line).filter(|[_, how]| fits("one*|two —|three.*", how));
                trigger_of_modes = choice.map(|[trigger, _]| trigger);
                reader.read_line(line);
            }
        }
    }
    reader.finish()
}

struct Reader<'a> {
    face: &'a Face,
    card: FaceText<'a>,
    mana: Mana,
    /// What must be paid for the card to be played at all.
    toll: Option<Ability>,
    /// Whether the game decides if the card can be cast, as when it needs a target.
    is_barred: bool,
    /// Whether the card has a drawback that may keep it from making mana every turn.
    is_fleeting: bool,
}

impl Reader<'_> {
    /// Gives a land the mana of its land types.
    fn tap_for(&mut self, colors: Colors) {
        if self.face.is_land && !colors.is_empty() {
            self.mana
                .abilities
                .push(Ability::free(When::Tap, ManaStep::add_one(Makes::These(colors))));
        }
    }

    /// Names the card for whatever this text says about mana.
    fn leave_out(&mut self, text: &str) {
        let is_free = self.face.is_land && activated(text).is_none();
        let is_cheap = is_free || self.face.cost.as_ref().is_some_and(|cost| cost.mana_value <= 2);
        self.mana.assumed.extend(unread::left_out(text, is_cheap));
    }

    /// Reads one of several modes, which follow a trigger or, in a spell, nothing.
    fn read_mode(&mut self, trigger: &str, mode: &str) {
        let effect = parts("* — *", mode).map_or(mode, |[_title, effect]| effect);
        if !self.read_ability(&format!("{trigger}{effect}")) {
            self.leave_out(mode);
        }
    }

    fn read_line(&mut self, line: &str) {
        let relabel = |(label, meaning): &(&str, &str)| {
            Some(format!("{meaning}{}", line.strip_prefix(label)?))
        };
        let line = &LABELS.iter().find_map(relabel).unwrap_or(line.to_owned());
        if self.read_ability(line) {
            return;
        }
        if let Some(rules) = special::rules(line) {
            if let [Rule::LandsAre(types)] = rules[..] {
                self.tap_for(types.colors());
            }
            self.mana.rules.extend(rules);
        } else if let Some((toll, assumed)) = special::toll(line) {
            self.toll = Some(toll);
            self.mana.assumed.extend(assumed);
        } else {
            self.read_other(line);
        }
    }

    /// Reads a line that makes no mana that is modelled, but may delay or hinder other lines.
    fn read_other(&mut self, line: &str) {
        let is_static = activated(line).is_none();
        let entry =
            if self.face.is_land { "*enter tapped*|*enters tapped*" } else { "*~ enters tapped*" };
        if is_static && fits(entry, line) {
            let entry = entry::entry(line);
            self.mana.entry = entry.unwrap_or(Entry::Never);
            self.mana.assumed.extend(entry.is_none().then_some(Assumption::Tapped));
            let goes_by_turn = entry.is_some() && fits("* turn of the game.", line);
            self.mana.assumed.extend(goes_by_turn.then_some(Assumption::ByLands));
        } else {
            self.is_fleeting |= unread::is_drawback(line);
        }
        self.is_barred |= fits(BARS, line) && !fits("*, you may *|*, pay * life.", line);
        self.is_barred |= is_static && self.card.is_spell() && sentences(line).any(is_hurdle);
        self.leave_out(line);
    }

    /// Returns whether the line was an ability that is modelled.
    fn read_ability(&mut self, line: &str) -> bool {
        if let Some((abilities, assumed)) = special::abilities(line, self.card) {
            self.mana.abilities.extend(abilities);
            self.mana.assumed.extend(assumed);
        } else if let Some((ability, assumed)) = special::land_aura(line, self.card) {
            self.mana.entry = Entry::OnUntappedLand;
            self.mana.abilities.push(ability);
            self.mana.assumed.extend(assumed);
        } else if let Some(Reading { ability, assumed, unread }) = Reading::of(line, self.card) {
            self.is_fleeting |= ability.when == When::Tap && unread::is_drawback(&unread);
            self.mana.abilities.push(ability);
            self.mana.assumed.extend(assumed);
            self.leave_out(&unread);
        } else {
            return false;
        }
        true
    }

    /// Takes away the abilities that are not sure to work, and names the card for them.
    fn drop_abilities(&mut self, is_unsure: impl Fn(When) -> bool) {
        for ability in self.mana.abilities.extract_if(.., |ability| is_unsure(ability.when)) {
            let finds = ability.steps.iter().any(|step| matches!(step, ManaStep::Find(_)));
            self.mana.assumed.push(if finds {
                Assumption::NoSearch
            } else {
                Assumption::PlainMana
            });
        }
        self.mana.assumed.extend(self.mana.rules.drain(..).map(|_| Assumption::PlainMana));
    }

    /// Applies what the card's other lines take from its abilities.
    fn restrict(&mut self) {
        if self.face.is_land {
            self.mana.assumed.extend(self.is_fleeting.then_some(Assumption::NoDrawback));
        } else if self.is_barred || self.face.cost.is_none() {
            self.drop_abilities(|when| when != When::Discard);
        } else if self.card.says("~ doesn't untap during your untap step.") {
            let taps = self.mana.abilities.iter_mut().filter(|ability| ability.when == When::Tap);
            taps.for_each(|ability| ability.when = When::TapOnce);
        } else if self.is_fleeting {
            self.drop_abilities(|when| !matches!(when, When::Play | When::Discard));
        }
    }

    fn has(&self, kinds: &[When]) -> bool {
        self.mana.abilities.iter().any(|ability| kinds.contains(&ability.when))
    }

    fn finish(mut self) -> Mana {
        self.restrict();
        let (card, is_land) = (self.card, self.face.is_land);
        let untaps = self.has(&[When::Tap, When::TapOnce]) && card.says("*untap ~.*");
        let is_cast_again = self.has(&[When::Play]) && card.says(CAST_AGAIN);
        if untaps || is_cast_again || is_land && card.says("*: put ~ from your hand *") {
            self.mana.assumed.push(Assumption::PlainMana);
        }
        if !is_land && !self.has(&[When::Tap, When::TapOnce]) {
            // How a card enters does not matter if it never taps.
            self.mana.entry = Entry::Always;
            self.mana.assumed.retain(|&one| one != Assumption::Tapped);
        } else if card.is("creature") && !card.says("haste") {
            self.mana.entry = Entry::Never;
        }
        let does_something = !self.mana.rules.is_empty()
            || self.has(&[When::Play, When::Tap, When::TapOnce, When::Once]);
        let mut mana = self.mana;
        if !is_land && !does_something {
            mana.assumed.retain(|one| UNMODELLED.contains(one));
        } else if let Some(toll) = self.toll {
            charge(&mut mana.abilities, toll);
        }
        if !does_something {
            let partial = mana.assumed.iter_mut().filter(|one| **one == Assumption::PlainMana);
            partial.for_each(|one| *one = Assumption::NoMana);
        }
        mana
    }
}

/// The assumptions that say something of a card whose words are empty.
const UNMODELLED: [Assumption; 5] = [
    Assumption::PlainMana,
    Assumption::NoSearch,
    Assumption::Alone,
    Assumption::NoDiscount,
    Assumption::Digs,
];

/// Puts the toll before every way to play the card.
fn charge(abilities: &mut Vec<Ability>, toll: Ability) {
    if toll.price.is_none() && toll.steps.is_empty() {
        return;
    }
    if abilities.iter().all(|ability| ability.when != When::Play) {
        return abilities.insert(0, toll);
    }
    for ability in abilities.iter_mut().filter(|ability| ability.when == When::Play) {
        ability.price.clone_from(&toll.price);
        ability.steps.splice(..0, toll.steps.iter().cloned());
    }
}
