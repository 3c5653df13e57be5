//! The facts of one card, and its line in a table.
//!
//! A line is the name, the type line and the cost, then `key=value` fields, with tabs between them.
//! Within each, ` // ` parts the faces.

use super::cost::{Colors, Cost};
use super::fields::{FACES, of_one_face};
use super::format1;
use super::land::LandTypes;
use super::mana::{Assumption, Find, Makes, Mana, ManaStep};
use crate::fold::{fold, fold_words, has_word};

/// Types of monster that are none of their words: a Beast-Warrior is no Warrior.
const COMPOUND_TYPES: [&str; 3] = ["beast warrior", "winged beast", "divine beast"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Facts {
    /// The card's faces, with the front first. There is always at least one.
    pub(crate) faces: Vec<Face>,
    /// Whether the card is all its faces at once, as a split card is.
    pub(crate) is_split: bool,
    /// The colours that it allows as a commander, where its costs do not show them all.
    pub(super) identity: Option<Colors>,
    /// Its Yu-Gi-Oh! archetypes, or the owner that a Pokémon card is named after.
    pub(crate) archetypes: Vec<String>,
    pub(crate) hp: Option<u64>,
    pub(crate) level: Option<u64>,
    /// The name of the Pokémon that it evolves from.
    pub(super) evolves_from: Option<String>,
    /// Whether it draws or searches.
    pub(crate) finds_cards: bool,
    /// The name of the Ability by which a Pokémon does that.
    pub(crate) ability: Option<String>,
    /// The different cards that have this name, if there are several. The newest is the first.
    pub(super) printings: Vec<Printing>,
    /// Whether it is cheap and draws cards, so that a deck with it needs fewer lands.
    pub(crate) is_cheap_draw: bool,
    /// Whether it puts creatures into play without their cost, as Reanimate does.
    pub(crate) cheats: bool,
    /// Whether it is a land that can become a creature, as Mutavault can.
    pub(crate) attacks: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Face {
    pub(crate) name: String,
    /// The type line, which is empty where only the name is known.
    pub(crate) types: String,
    pub(crate) cost: Option<Cost>,
    /// Whether the face can be played as a land. With neither this nor a cost, it cannot be played.
    pub(crate) is_land: bool,
    pub(crate) mana: Mana,
}

/// The printings of a Pokémon that have the same facts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Printing {
    pub(super) types: String,
    pub(super) hp: Option<u64>,
    pub(super) ability: Option<String>,
    pub(super) codes: Vec<String>,
}

/// A printing's set and number, in the one form in which they are compared.
pub(crate) fn printing_code(set: &str, number: &str) -> String {
    format!("{}-{}", fold(set), fold(number).trim_start_matches('0'))
}

impl Printing {
    pub(super) fn of(facts: &Facts, codes: Vec<String>) -> Self {
        Self {
            types: facts.faces[0].types.clone(),
            hp: facts.hp,
            ability: facts.ability.clone(),
            codes,
        }
    }

    /// Whether the two differ in nothing but an Ability.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.types == other.types && self.hp == other.hp
    }

    fn field(&self) -> String {
        let hp = self.hp.map(|hp| hp.to_string()).unwrap_or_default();
        let ability = self.ability.as_ref().map(|name| format!("|{name}")).unwrap_or_default();
        format!("printed={}|{hp}|{}{ability}", self.codes.join(" "), self.types)
    }

    fn parse(value: &str) -> Option<Self> {
        let mut parts = value.splitn(4, '|');
        let codes = parts.next()?.split_whitespace().map(String::from).collect();
        let (hp, types) = (parts.next()?.parse().ok(), parts.next()?.into());
        Some(Self { types, hp, ability: parts.next().map(String::from), codes })
    }
}

impl Face {
    pub(crate) fn land_types(&self) -> LandTypes {
        LandTypes::named_in(&self.types)
    }

    pub(crate) fn is_snow(&self) -> bool {
        has_word(&self.types, "Snow")
    }

    /// Its mana in the words of a table and of `--treat`, which for a land start with `land`.
    pub(crate) fn words(&self) -> String {
        match (self.is_land, self.mana.to_string()) {
            (true, words) if words.is_empty() => "land".into(),
            (true, words) => format!("land; {words}"),
            (false, words) => words,
        }
    }

    fn read_words(&mut self, words: &str) -> Option<()> {
        let (first, rest) = words.split_once(';').unwrap_or((words, ""));
        self.is_land = first == "land";
        self.mana = if self.is_land { rest } else { words }.parse().ok()?;
        Some(())
    }
}

impl Find {
    /// `face` is a card's front, which is all that a card is in the library.
    pub(crate) fn can_find(&self, face: &Face) -> bool {
        if !face.is_land {
            return false;
        }
        let types = face.land_types();
        (self.types.is_empty() || types.meets(self.types))
            && (!self.only_basic || types.meets(LandTypes::BASIC))
    }
}

impl Facts {
    /// A card with the type line `KIND — DETAILS`, or `None` if it lacks a name or a kind.
    pub(crate) fn of_one_face(name: &str, kind: &str, details: &[String]) -> Option<Self> {
        let [name, kind, details] = [name, kind, &details.join(" ")].map(of_one_face);
        if name.is_empty() || kind.is_empty() {
            return None;
        }
        let types = if details.is_empty() { kind } else { format!("{kind} — {details}") };
        Some(Self { faces: vec![Face { name, types, ..Face::default() }], ..Self::default() })
    }

    /// The different cards that a name with these printings may be, the likeliest first. Where no
    /// printing is given, or one is unknown, that is all of them.
    pub(crate) fn as_printed(&self, codes: &[String]) -> Vec<Self> {
        let find = |code: &String| self.printings.get(self.version(code)?);
        let mut possible: Vec<&Printing> = codes.iter().filter_map(find).collect();
        if codes.is_empty() || possible.len() < codes.len() {
            possible.extend(&self.printings);
        }
        let each = possible.into_iter().map(|printing| {
            let face = Face { types: printing.types.clone(), ..self.faces[0].clone() };
            Self {
                faces: vec![face],
                hp: printing.hp,
                archetypes: self.archetypes.clone(),
                evolves_from: self.evolves_from.clone(),
                finds_cards: printing.ability.is_some()
                    || (self.finds_cards && self.ability.is_none()),
                ability: printing.ability.clone(),
                ..Self::default()
            }
        });
        each.collect()
    }

    /// The position, among the different cards of this name, of the one with this printing.
    pub(crate) fn version(&self, code: &str) -> Option<usize> {
        self.printings.iter().position(|printing| printing.codes.iter().any(|own| own == code))
    }

    /// The Pokémon that it must be played onto. A Basic needs none, even if it can evolve from a Baby.
    pub(crate) fn earlier_stage(&self) -> Option<&str> {
        self.evolves_from.as_deref().filter(|_| !self.has_type("basic pokemon"))
    }

    pub(crate) fn name(&self) -> String {
        self.joined(|face| face.name.clone())
    }

    pub(crate) fn lands(&self) -> impl Iterator<Item = &Face> {
        self.faces.iter().filter(|face| face.is_land)
    }

    pub(crate) fn is_land(&self) -> bool {
        self.lands().next().is_some()
    }

    /// The faces that say what the card is while it lies in the library.
    fn showing(&self) -> &[Face] {
        if self.is_split { &self.faces } else { &self.faces[..1] }
    }

    /// Whether a half is known only by its name, which leaves the mana value unknown.
    pub(crate) fn is_half_known(&self) -> bool {
        self.showing().iter().any(|face| face.types.is_empty())
    }

    /// One word of its type line or several in a row, or a whole archetype.
    pub(crate) fn has_type(&self, words: &str) -> bool {
        let has = |face: &Face| {
            let (line, wanted) = (fold_words(&face.types), fold_words(words));
            let is_monster = line.split(' ').any(|word| word == "monster");
            let [line, wanted] = [line, wanted].map(|text| {
                let compounds = COMPOUND_TYPES.iter().filter(|_| is_monster);
                compounds.fold(format!(" {text} "), |text, own| text.replace(own, &fold(own)))
            });
            line.contains(&wanted)
        };
        self.showing().iter().any(has)
            || self.archetypes.iter().any(|archetype| fold(archetype) == fold(words))
    }

    /// A card is also of an archetype that stands in its name, as whole words and in the same case.
    pub(crate) fn is_of_archetype(&self, archetype: &str) -> bool {
        let name = &self.faces[0].name;
        let is_whole = |(at, _): (usize, &str)| {
            !name[..at].ends_with(char::is_alphanumeric)
                && !name[at + archetype.len()..].starts_with(char::is_alphanumeric)
        };
        self.has_type(archetype) || name.match_indices(archetype).any(is_whole)
    }

    fn costs(&self) -> impl Iterator<Item = &Cost> {
        self.showing().iter().flat_map(|face| &face.cost)
    }

    pub(crate) fn mana_value(&self) -> Option<u64> {
        (!self.is_half_known()).then(|| self.costs().map(|cost| cost.mana_value).sum())
    }

    pub(crate) fn colors(&self) -> Colors {
        self.costs().fold(Colors::NONE, |all, cost| all.or(cost.colors))
    }

    pub(crate) fn identity(&self) -> Colors {
        let made = self.lands().flat_map(|face| &face.mana.abilities).flat_map(|one| &one.steps);
        let made =
            made.flat_map(|step| if let ManaStep::Add(mana, _) = step { &mana[..] } else { &[] });
        // "Any colour" is no mana symbol, so every commander allows it.
        let symbols = made.filter_map(|makes| match makes {
            Makes::These(colors) if *colors != Colors::FIVE => {
                Some(Colors(colors.0 & Colors::FIVE.0))
            }
            _ => None,
        });
        self.identity.unwrap_or_else(|| symbols.fold(self.colors(), Colors::or))
    }

    /// Gives a card of an older `format` what that could not hold. `newer` is the card of that name in
    /// the built-in table.
    pub(super) fn complete(&mut self, newer: Self, format: u32) {
        (self.attacks, self.finds_cards) = (newer.attacks, newer.finds_cards);
        (self.evolves_from, self.ability) = (newer.evolves_from, newer.ability);
        // Format 2 merged printings that differ only in an Ability. The built-in table's split ones go
        // first, so that their codes win.
        let whole = Printing::of(self, vec![]);
        let own = if self.printings.is_empty() { vec![whole] } else { self.printings.split_off(0) };
        for printing in own {
            let is_alike = |other: &&Printing| other.is_like(&printing);
            self.printings.extend(newer.printings.iter().filter(is_alike).cloned());
            self.printings.extend((!printing.codes.is_empty()).then_some(printing));
        }
        if format > 1 {
            return;
        }
        (self.is_cheap_draw, self.cheats) = (newer.is_cheap_draw, newer.cheats);
        self.level = newer.level;
        for (at, face) in newer.faces.into_iter().enumerate() {
            match self.faces.get_mut(at) {
                Some(own) if own.types.is_empty() => *own = face,
                Some(own) if own.is_land == face.is_land => own.mana = face.mana,
                Some(_) => {}
                None => {
                    self.faces.push(face);
                    self.is_split = newer.is_split;
                }
            }
        }
    }

    /// Faces that have nothing to say are left off the end.
    fn joined(&self, part: impl Fn(&Face) -> String) -> String {
        let mut parts: Vec<String> = self.faces.iter().map(part).collect();
        while parts.last().is_some_and(String::is_empty) {
            parts.pop();
        }
        parts.join(FACES)
    }

    pub(super) fn line(&self) -> String {
        let cost = self.joined(|face| face.cost.as_ref().map(Cost::to_string).unwrap_or_default());
        let mut fields = vec![self.name(), self.joined(|face| face.types.clone()), cost];
        let words = self.joined(Face::words);
        fields.extend((!words.is_empty()).then(|| format!("mana={words}")));
        let flags = [
            (self.is_split, "split"),
            (self.is_cheap_draw, "draws"),
            (self.cheats, "cheats"),
            (self.attacks, "attacks"),
            (self.finds_cards, "finds"),
        ];
        fields.extend(flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, name)| name.into()));
        fields.extend(self.identity.map(|colors| format!("identity={colors}")));
        fields.extend(self.archetypes.iter().map(|name| format!("archetype={name}")));
        fields.extend(self.hp.map(|hp| format!("hp={hp}")));
        fields.extend(self.level.map(|level| format!("level={level}")));
        fields.extend(self.evolves_from.iter().map(|name| format!("from={name}")));
        fields.extend(self.ability.iter().map(|name| format!("ability={name}")));
        fields.extend(self.printings.iter().map(Printing::field));
        fields.join("\t").trim_end_matches('\t').into()
    }

    pub(super) fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split('\t');
        let faces =
            fields.next()?.split(FACES).map(|name| Face { name: name.into(), ..Face::default() });
        let mut facts = Self { faces: faces.collect(), ..Self::default() };
        for (face, types) in facts.faces.iter_mut().zip(fields.next()?.split(FACES)) {
            face.types = types.into();
        }
        for (face, cost) in
            facts.faces.iter_mut().zip(fields.next().unwrap_or_default().split(FACES))
        {
            face.cost =
                if cost.is_empty() { None } else { Some(Cost::parse(cost)?.of_spell(&face.types)) };
        }
        for field in fields {
            match field.split_once('=').unwrap_or((field, "")) {
                // Format 1 has a bare `mana` for a card that is no land, and `land=` for a land.
                ("mana", "") => facts.faces[0].mana.assume(Assumption::NoMana),
                ("land", lands) => {
                    for (face, land) in facts.faces.iter_mut().zip(lands.split(FACES)) {
                        (face.is_land, face.mana) = (!land.is_empty(), format1::land(land)?);
                    }
                }
                ("mana", words) => {
                    for (face, words) in facts.faces.iter_mut().zip(words.split(FACES)) {
                        face.read_words(words)?;
                    }
                }
                ("split", _) => facts.is_split = true,
                ("draws", _) => facts.is_cheap_draw = true,
                ("cheats", _) => facts.cheats = true,
                ("attacks", _) => facts.attacks = true,
                ("finds", _) => facts.finds_cards = true,
                ("from", name) => facts.evolves_from = Some(name.into()),
                ("ability", name) => facts.ability = Some(name.into()),
                ("identity", colors) => facts.identity = Some(Colors::parse(colors)?),
                ("archetype", name) => facts.archetypes.push(name.into()),
                ("hp", hp) => facts.hp = Some(hp.parse().ok()?),
                ("level", level) => facts.level = Some(level.parse().ok()?),
                ("printed", value) => facts.printings.push(Printing::parse(value)?),
                _ => return None,
            }
        }
        Some(facts)
    }
}
