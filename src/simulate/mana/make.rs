//! Makes a deck's [`ManaCards`] from the facts of its cards.

use super::cards::{Ability, BoardChange, CardIx, Condition, ManaCard, ManaCards, Piece, Words};
use super::price::{Price, Unit};
use crate::cards::{self, Colors, Entry, Face, Facts, Makes, Purposes, Rule, When};
use crate::deck::Setting;

/// The most different mana cards of a deck. Their faces and tokens then fit a [`CardIx`].
pub(crate) const MAX_MANA_CARDS: usize = 1000;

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
        let mut maker = Maker { setting, words, ..Maker::default() };

        // Lands that enter tapped come first, so that they are played first.
        let mut different: Vec<&Facts> = vec![];
        for facts in all() {
            if maker.words.len() > Words::BITS as usize || different.len() > MAX_MANA_CARDS {
                return None;
            }
            if !different.iter().any(|known| maker.are_alike(known, facts)) {
                different.push(facts);
            }
        }
        different
            .sort_by_key(|facts| usable_faces(facts).all(|face| face.mana.entry != Entry::Never));
        let mut fronts: Vec<usize> = vec![];
        for facts in &different {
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
            .extend(fronts_in_library.filter(|(face, _)| face.is_land && !face.mana.searches()));
        for (facts, &front) in different.iter().zip(&fronts) {
            let end = front + usable_faces(facts).count();
            for (own, face) in (front..).zip(usable_faces(facts)) {
                let next_face = Some(own + 1).filter(|&next| next < end).map(CardIx::at);
                maker.faces[own] = ManaCard {
                    front: CardIx::at(front),
                    next_face,
                    is_land_in_hand: facts.faces[0].is_land,
                    ..maker.card(CardIx::at(own), face)
                };
            }
        }
        let Maker { faces, searches, .. } = maker;
        let pieces =
            |lands: Vec<CardIx>| lands.iter().map(|it| faces[it.position()].piece).collect();
        let cards = Self {
            searches: searches.into_iter().map(pieces).collect(),
            commanders: commanders.into(),
            faces,
        };
        Some((cards, of_library.into()))
    }
}

/// Turns the faces of one deck into [`ManaCard`]s.
#[derive(Default)]
struct Maker<'a> {
    setting: Setting,
    /// The words of type lines that conditions ask for, in the order of their bits.
    words: Vec<&'a str>,
    findable: Vec<(&'a Face, &'a CardIx)>,
    /// The tokens that have been made, by the mana that they keep.
    tokens: Vec<(Colors, Piece)>,
    searches: Vec<Vec<CardIx>>,
    faces: Vec<ManaCard>,
}

impl Maker<'_> {
    fn are_alike(&self, one: &Facts, other: &Facts) -> bool {
        let is_alike = |(a, b): (&Face, &Face)| {
            (a.is_land, &a.cost, &a.mana) == (b.is_land, &b.cost, &b.mana)
                && (a.is_snow(), self.words(a)) == (b.is_snow(), self.words(b))
                && (!a.is_land || a.land_types() == b.land_types())
        };
        one.faces.len() == other.faces.len() && one.faces.iter().zip(&other.faces).all(is_alike)
    }

    fn word_bits(&self, is_set: impl Fn(&str) -> bool) -> Words {
        let set = self.words.iter().enumerate().filter(|(_, word)| is_set(word));
        set.map(|(bit, _)| 1 << bit).sum()
    }

    fn words(&self, face: &Face) -> Words {
        let has = |word: &str| face.types.split(' ').any(|own| own.eq_ignore_ascii_case(word));
        self.word_bits(|word| face.is_land && has(word))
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
            Some(cards::Condition::AnyOf(types)) => Condition { any_of: *types, ..none },
            Some(cards::Condition::Lands(lands)) => Condition { lands: *lands, ..none },
            Some(cards::Condition::EachOf(words)) => Condition {
                each_of: self.word_bits(|word| words.iter().any(|own| own == word)),
                ..none
            },
        })
    }

    fn card(&mut self, position: CardIx, face: &Face) -> ManaCard {
        let (is_land, entry) = (face.is_land, self.entry(face.mana.entry));
        let types = if is_land { face.land_types() } else { Default::default() };
        let piece = Piece { card: position, makes: Colors::NONE, types };
        let mut card =
            ManaCard { piece, is_land, entry, words: self.words(face), ..ManaCard::default() };
        for rule in &face.mana.rules {
            match *rule {
                Rule::LandsAre(types) => {
                    card.lands_are.0 |= types.0;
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
                    if !lands.is_empty() {
                        steps.push(BoardChange::Find(self.search(lands), entry));
                    }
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

    /// The position of the search for these lands.
    fn search(&mut self, lands: Vec<CardIx>) -> usize {
        self.searches.iter().position(|known| *known == lands).unwrap_or_else(|| {
            self.searches.push(lands);
            self.searches.len() - 1
        })
    }

    /// A token that is used up for one mana.
    fn token(&mut self, colors: Colors) -> Piece {
        if let Some(&(_, token)) = self.tokens.iter().find(|(known, _)| *known == colors) {
            return token;
        }
        let front = CardIx::at(self.faces.len());
        let piece = Piece { card: front, ..Piece::default() };
        let mut token = ManaCard { piece, front, stays: true, ..ManaCard::default() };
        let (price, adds) = (Price::new(&[]), vec![Unit::new(colors, Purposes::default())]);
        token.add(Ability {
            price,
            when: When::Once,
            condition: Condition::default(),
            adds,
            steps: vec![],
        });
        self.faces.push(token);
        self.tokens.push((colors, piece));
        piece
    }
}

impl ManaCard {
    fn add(&mut self, ability: Ability) {
        let is_free_tap = ability.when == When::Tap && ability.price.size == 0;
        let one_mana = match ability.adds[..] {
            [unit] if is_free_tap && ability.only_adds_mana() => Some(unit),
            _ => None,
        };
        let is_sure = ability.condition == Condition::default();
        if let Some(unit) = one_mana.filter(|unit| is_sure && unit.restricted.is_empty()) {
            return self.piece.makes = self.piece.makes.or(unit.colors);
        }
        let made = ability.adds.iter().map(|unit| unit.all_colors());
        self.could_make = made.fold(self.could_make, Colors::or);
        match one_mana {
            Some(unit) if unit.restricted.is_empty() => {
                return self.one_mana_if.push((ability.condition, unit.colors));
            }
            Some(unit) if is_sure && self.restricted_mana == Unit::default() => {
                return self.restricted_mana = unit;
            }
            _ => {}
        }
        match ability.when {
            When::Play => self.plays.push(ability),
            _ if ability.adds.is_empty() && ability.steps.is_empty() => {}
            When::Discard => self.discards.push(ability),
            When::Tap | When::TapOnce | When::Once => self.abilities.push(ability),
        }
    }
}
