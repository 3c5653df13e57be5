//! Makes a deck's [`ManaCards`] from the facts of its cards.

use super::blur::blur;
use super::cards::{Ability, BoardChange, CardIx, Condition, ManaCard, ManaCards, Nature};
use super::interest::Types;
use super::nature::worth_finding;
use super::price::{Price, Unit};
use crate::cards::{self, Colors, Entry, Face, Facts, Makes, Purposes, Rule, When};
use crate::deck::Setting;

/// The last positions are kept for the further faces of a card, and for a token of each set of kinds.
const ROOM_FOR_TOKENS: usize = 72;

/// The faces of a card that bear on mana.
fn usable_faces(facts: &Facts) -> impl Iterator<Item = &Face> {
    facts.faces.iter().filter(|face| {
        face.is_land || !face.mana.abilities.is_empty() || !face.mana.rules.is_empty()
    })
}

impl ManaCards {
    /// Whether a card is a land, or has words that the search can use.
    pub(crate) fn has_use_for(facts: &Facts) -> bool {
        usable_faces(facts).next().is_some()
    }

    /// Returns the cards, and the position of each card of `library`. Cards that are alike to the
    /// search have the same. It is `None` if the deck has more different cards or type words than
    /// can be numbered.
    pub(crate) fn new(
        library: &[&Facts],
        commanders: &[&Facts],
        setting: Setting,
    ) -> Option<(Self, Vec<CardIx>)> {
        let all = || library.iter().chain(commanders).copied();
        let mut words: Vec<&str> = vec![];
        for ability in all().flat_map(usable_faces).flat_map(|face| &face.mana.abilities) {
            if let Some(cards::Condition::EachOf(own)) = &ability.condition {
                words.extend(own.iter().map(String::as_str));
            }
        }
        words.sort_unstable();
        words.dedup();
        if words.len() > (Types::BITS - u8::BITS) as usize {
            return None;
        }
        let mut maker = Maker { setting, words, findable: vec![], tokens: vec![], faces: vec![] };

        // Lands that enter tapped come first, so that the search tries to play them first.
        let mut different: Vec<&Facts> = vec![];
        for facts in all() {
            if !different.iter().any(|known| maker.are_alike(known, facts)) {
                different.push(facts);
            }
        }
        different
            .sort_by_key(|facts| usable_faces(facts).all(|face| face.mana.entry != Entry::Never));
        let mut fronts: Vec<usize> = vec![];
        for facts in &different {
            if maker.faces.len() + ROOM_FOR_TOKENS > u8::MAX.into() {
                return None;
            }
            fronts.push(maker.faces.len());
            maker.faces.extend(usable_faces(facts).map(|_| ManaCard::default()));
        }
        let positions: Vec<CardIx> = all()
            .filter_map(|facts| different.iter().position(|known| maker.are_alike(known, facts)))
            .map(|position| CardIx::at(fronts[position]))
            .collect();
        let (of_library, commanders) = positions.split_at(library.len());

        // In the library a card is its front. A land that is found does not search in its turn.
        let fronts_in_library = library.iter().map(|facts| &facts.faces[0]).zip(of_library);
        maker
            .findable
            .extend(fronts_in_library.filter(|(face, _)| face.is_land && !searches(face)));
        for (facts, &front) in different.iter().zip(&fronts) {
            let end = front + usable_faces(facts).count();
            for (own, face) in (front..).zip(usable_faces(facts)) {
                let next_face = Some(own + 1).filter(|&next| next < end).map(CardIx::at);
                maker.faces[own] = ManaCard {
                    front: CardIx::at(front),
                    next_face,
                    is_land_in_hand: facts.faces[0].is_land,
                    ..maker.card(face)
                };
            }
        }
        let mut cards =
            Self { faces: maker.faces, commanders: commanders.into(), ..Self::default() };
        cards.settle_sure_choices();
        let mut blurred = Self { faces: cards.faces.clone(), ..Self::default() };
        blurred.faces.iter_mut().for_each(blur);
        blurred.settle_sure_choices();
        cards.blurred = Some(blurred.into());
        Some((cards, of_library.into()))
    }

    fn settle_sure_choices(&mut self) {
        self.lands_make =
            self.faces.iter().map(|card| card.lands_make).fold(Colors::NONE, Colors::or);
        let whole = Self { faces: self.faces.clone(), ..Self::default() };
        for ManaCard { plays, discards, abilities, .. } in &mut self.faces {
            let every = plays.iter_mut().chain(discards).chain(abilities);
            for step in every.flat_map(|ability| &mut ability.steps) {
                if let BoardChange::Find(lands, _) = step {
                    *lands = worth_finding(&whole, lands);
                }
            }
        }
        for face in 0..self.faces.len() {
            self.faces[face].nature = Nature::of(self, CardIx::at(face));
        }
    }
}

fn searches(face: &Face) -> bool {
    let mut steps = face.mana.abilities.iter().flat_map(|ability| &ability.steps);
    steps.any(|step| matches!(step, cards::ManaStep::Find(_)))
}

/// Turns the faces of one deck into [`ManaCard`]s.
struct Maker<'a> {
    setting: Setting,
    /// The words of type lines that conditions ask for, in the order of their bits.
    words: Vec<&'a str>,
    findable: Vec<(&'a Face, &'a CardIx)>,
    /// The tokens that have been made, by the mana that they keep.
    tokens: Vec<(Colors, CardIx)>,
    faces: Vec<ManaCard>,
}

impl Maker<'_> {
    fn are_alike(&self, one: &Facts, other: &Facts) -> bool {
        let is_alike = |(a, b): (&Face, &Face)| {
            (a.is_land, &a.cost, &a.mana) == (b.is_land, &b.cost, &b.mana)
                && (a.is_snow(), self.types(a)) == (b.is_snow(), self.types(b))
        };
        one.faces.len() == other.faces.len() && one.faces.iter().zip(&other.faces).all(is_alike)
    }

    fn word_bits(&self, is_set: impl Fn(&str) -> bool) -> Types {
        let set = (u8::BITS..).zip(&self.words).filter(|(_, word)| is_set(word));
        set.map(|(bit, _)| 1 << bit).sum()
    }

    fn types(&self, face: &Face) -> Types {
        let has = |word: &str| face.types.split(' ').any(|own| own.eq_ignore_ascii_case(word));
        if face.is_land { Types::from(face.land_types().0) | self.word_bits(has) } else { 0 }
    }

    fn entry(&self, entry: Entry) -> Entry {
        match entry {
            Entry::Multiplayer if self.setting.is_multiplayer => Entry::Always,
            Entry::Multiplayer => Entry::Never,
            entry => entry,
        }
    }

    /// `None` if it never holds.
    fn condition(&self, condition: Option<&cards::Condition>) -> Option<Condition> {
        let none = Condition::default();
        Some(match condition {
            Some(cards::Condition::Multiplayer) if !self.setting.is_multiplayer => return None,
            Some(cards::Condition::Multiplayer) | None => none,
            Some(cards::Condition::AnyOf(types)) => Condition { any_of: types.0.into(), ..none },
            Some(cards::Condition::Lands(lands)) => Condition { lands: *lands, ..none },
            Some(cards::Condition::EachOf(words)) => Condition {
                each_of: self.word_bits(|word| words.iter().any(|own| own == word)),
                ..none
            },
        })
    }

    fn card(&mut self, face: &Face) -> ManaCard {
        let (is_land, entry) = (face.is_land, self.entry(face.mana.entry));
        let mut card = ManaCard { is_land, entry, types: self.types(face), ..ManaCard::default() };
        for rule in &face.mana.rules {
            match *rule {
                Rule::LandsAre(types) => {
                    card.lands_are |= Types::from(types.0);
                    card.lands_make = card.lands_make.or(types.colors());
                }
                Rule::LandsMake(colors) => card.lands_make = card.lands_make.or(colors),
                Rule::ExtraDrop => card.extra_drops += 1,
                Rule::UntilNextLand => card.leaves_at_next_land = true,
            }
        }
        card.stays = is_land || !face.mana.rules.is_empty();
        for words in &face.mana.abilities {
            card.stays |= !matches!(words.when, When::Play | When::Discard);
            card.is_like_lands |= words.when == When::Tap
                && matches!(&words.steps[..], [cards::ManaStep::Add(mana, _)] if mana[..] == [Makes::LikeLands]);
            self.abilities(face, words).into_iter().for_each(|ability| card.add(ability));
        }
        if card.plays.is_empty() {
            let (price, condition) =
                (Price::new(&Vec::from_iter(&face.cost)), Condition::default());
            card.plays.push(Ability {
                price,
                when: When::Play,
                condition,
                adds: vec![],
                steps: vec![],
            });
        }
        let is_playable = is_land || face.cost.is_some();
        card.plays.retain(|play| {
            is_playable && (card.stays || !play.adds.is_empty() || !play.steps.is_empty())
        });
        card
    }

    /// The ways to use one ability: one for each colour that it may choose, or none.
    fn abilities(&mut self, face: &Face, words: &cards::Ability) -> Vec<Ability> {
        let Some(condition) = self.condition(words.condition.as_ref()) else { return vec![] };
        let snow = if face.is_snow() { Colors::SNOW } else { Colors::NONE };
        let (mut adds, mut of_one_color, mut steps) = (vec![], 0, vec![]);
        for step in &words.steps {
            match step {
                cards::ManaStep::Add(mana, only_for) => {
                    let each = mana.iter().filter_map(|makes| self.colors(*makes));
                    adds.extend(each.map(|colors| Unit::new(colors.or(snow), *only_for)));
                }
                cards::ManaStep::AddOneColor(count) => of_one_color += usize::from(*count),
                cards::ManaStep::Keep(colors) => {
                    steps.push(BoardChange::Token(self.token(*colors)))
                }
                cards::ManaStep::Find(find) => {
                    let found = self.findable.iter().filter(|(face, _)| find.can_find(face));
                    let mut lands: Vec<CardIx> = found.map(|(_, card)| **card).collect();
                    // Lands that enter untapped are tried first.
                    lands.sort_unstable_by(|a, b| b.cmp(a));
                    lands.dedup();
                    let entry = find.entry.map(|entry| self.entry(entry));
                    steps.extend((!lands.is_empty()).then_some(BoardChange::Find(lands, entry)));
                }
                cards::ManaStep::Drop { is_tapped: true } => {
                    steps.push(BoardChange::Drop(Entry::Never))
                }
                cards::ManaStep::Drop { is_tapped: false } => {
                    steps.push(BoardChange::Drop(Entry::Always))
                }
                cards::ManaStep::ReturnLand => steps.push(BoardChange::ReturnLand),
                cards::ManaStep::SacrificeLand => steps.push(BoardChange::SacrificeLand),
                cards::ManaStep::DiscardLand => steps.push(BoardChange::DiscardLand),
            }
        }
        let own_cost = face.cost.iter().filter(|_| words.when == When::Play);
        let price = Price::new(&own_cost.chain(&words.price).collect::<Vec<_>>());
        let choices = Colors::FIVE.each().take(if of_one_color > 0 { 5 } else { 1 });
        let each = choices.map(|color| {
            let chosen = vec![Unit::new(color.or(snow), Purposes::default()); of_one_color];
            let (adds, steps) = ([&adds[..], &chosen].concat(), steps.clone());
            Ability { price: price.clone(), when: words.when, condition, adds, steps }
        });
        each.collect()
    }

    /// `None` for mana that depends on the board.
    fn colors(&self, makes: Makes) -> Option<Colors> {
        match makes {
            Makes::These(colors) => Some(colors),
            Makes::CommandersColors => {
                Some(self.setting.commanders_colors.unwrap_or(Colors::COLORLESS))
            }
            Makes::LikeLands => None,
        }
        .filter(|colors| !colors.is_empty())
    }

    /// A token that is used up for one mana.
    fn token(&mut self, colors: Colors) -> CardIx {
        if let Some(&(_, token)) = self.tokens.iter().find(|(known, _)| *known == colors) {
            return token;
        }
        let front = CardIx::at(self.faces.len());
        let mut token = ManaCard { front, stays: true, ..ManaCard::default() };
        let (price, adds) = (Price::new(&[]), vec![Unit::new(colors, Purposes::default())]);
        token.add(Ability {
            price,
            when: When::Once,
            condition: Condition::default(),
            adds,
            steps: vec![],
        });
        self.faces.push(token);
        self.tokens.push((colors, front));
        front
    }
}

impl ManaCard {
    fn add(&mut self, ability: Ability) {
        let made = ability.adds.iter().map(|unit| unit.all_colors());
        self.could_make = made.fold(self.could_make, Colors::or);
        let is_free_tap = ability.when == When::Tap && ability.price.size == 0;
        if let ([unit], true) = (&ability.adds[..], is_free_tap && ability.only_adds_mana()) {
            let is_sure = ability.condition == Condition::default();
            match (is_sure, unit.restricted.is_empty()) {
                (true, true) => return self.one_mana.colors = self.one_mana.colors.or(unit.colors),
                (false, true) => return self.one_mana_if.push((ability.condition, unit.colors)),
                (true, false) if self.one_mana.restricted.is_empty() => {
                    return self.one_mana = Unit { colors: self.one_mana.colors, ..*unit };
                }
                _ => {}
            }
        }
        match ability.when {
            When::Play => self.plays.push(ability),
            _ if ability.adds.is_empty() && ability.steps.is_empty() => {}
            When::Discard => self.discards.push(ability),
            When::Tap | When::TapOnce | When::Once => self.abilities.push(ability),
        }
    }
}
