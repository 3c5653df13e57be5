//! From a name as typed to a card or tag: a whole name, then one face, then whole words.

use super::fold::{fold, fold_words};
use super::list::Zone;
use super::pool::{CardId, Pool, Target};

/// Which cards a name may mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Library,
    /// The library first, then the sideboard and the like.
    Anywhere,
}

#[derive(Debug)]
pub(crate) enum NameError {
    /// With the names that are nearly it, and all that there are.
    Unknown {
        name: String,
        near: Vec<String>,
        known: Vec<String>,
    },
    Ambiguous {
        name: String,
        candidates: Vec<String>,
    },
    /// `basic` would be a Basic Energy.
    NotBasic {
        name: String,
        card: String,
    },
    LeftOut {
        name: String,
        zone: Zone,
    },
}

impl Pool {
    pub(crate) fn find(&self, name: &str, scope: Scope) -> Result<Target, NameError> {
        let key = fold(name);
        let tag = |key: &str| self.tag_by_key.get(key).map(|&tag| Target::Tag(tag));
        if let Some(tag) = tag(&key) {
            return Ok(tag);
        }
        if self.whole_card(name).is_none()
            && let Some(tag) = other_numbers(&key).iter().find_map(|key| tag(key))
        {
            return Ok(tag);
        }
        self.find_card(name, scope).map(Target::Card)
    }

    /// The card of exactly this name. Ids may be written with leading zeros.
    pub(crate) fn whole_card(&self, name: &str) -> Option<CardId> {
        let key = fold(name);
        let id = || self.card_by_key.get(&key.parse::<u64>().ok()?.to_string());
        self.card_by_key.get(&key).or_else(id).copied()
    }

    pub(crate) fn find_card(&self, name: &str, scope: Scope) -> Result<CardId, NameError> {
        let candidates =
            self.whole_card(name).map_or_else(|| self.partial_matches(name), |card| vec![card]);
        match candidates[..] {
            [] => Err(self.unknown(name)),
            [card] if scope == Scope::Anywhere || self.cards[card.0].zone == Zone::Library => {
                Ok(card)
            }
            [card] => {
                let card = &self.cards[card.0];
                Err(NameError::LeftOut { name: card.name.to_string(), zone: card.zone })
            }
            _ => {
                let candidates =
                    candidates.iter().map(|&card| self.cards[card.0].name.to_string()).collect();
                Err(NameError::Ambiguous { name: name.into(), candidates })
            }
        }
    }

    fn partial_matches(&self, name: &str) -> Vec<CardId> {
        let (key, words) = (fold(name), fold_words(name));
        let is_face =
            |card: &str| card.contains('/') && card.split('/').any(|face| fold(face) == key);
        let has_words = |card: &str| {
            let own = fold_words(card);
            words.split(' ').all(|word| own.split(' ').any(|own| own == word))
        };
        let in_order =
            |card: &str| format!(" {} ", fold_words(card)).contains(&format!(" {words} "));
        // The cards of groups have no names to match.
        let named = if self.libraries[0].name.is_empty() { 0 } else { self.cards.len() };
        let owns_words = |card: &str| has_words(&card.replace("'s", "").replace("’s", ""));
        let rules: [&dyn Fn(&str) -> bool; 4] = [&is_face, &in_order, &has_words, &owns_words];
        for rule in rules {
            let matches = (0..named).map(CardId).filter(|&card| rule(&self.cards[card.0].name));
            let (inside, outside): (Vec<_>, Vec<_>) =
                matches.partition(|&card| self.cards[card.0].zone == Zone::Library);
            if let Some(found) = [inside, outside].into_iter().find(|found| !found.is_empty()) {
                return found;
            }
        }
        vec![]
    }

    fn unknown(&self, name: &str) -> NameError {
        let mut targets: Vec<(bool, usize)> =
            self.tag_by_key.values().map(|&tag| (false, tag.0)).collect();
        targets.extend(self.card_by_key.values().map(|&card| (true, card.0)));
        targets.sort_unstable();
        let names = targets.into_iter().map(|(is_card, index)| match is_card {
            true => &*self.cards[index].name,
            false => &*self.tags[index].name,
        });
        let names: Vec<&str> = names.collect();
        let key = fold(name);
        let allowed = key.chars().count().min(12) / 3;
        let distance = |name: &str| {
            let words = fold_words(name);
            let whole = words.replace(' ', "");
            let comparable = words
                .split(' ')
                .chain([&*whole])
                .filter(|word| word.len().abs_diff(key.len()) < 12);
            let typos = comparable
                .filter(|word| word.len() < 100)
                .map(|word| strsim::osa_distance(word, &key));
            typos.chain((key.len() > 2 && whole.contains(&key)).then_some(allowed)).min()
        };
        let mut near: Vec<_> =
            names.iter().filter_map(|name| Some((distance(name)?, *name))).collect();
        near.retain(|&(distance, _)| distance <= allowed);
        near.sort_by_key(|&(distance, _)| distance);
        NameError::Unknown {
            name: name.into(),
            near: near.iter().take(3).map(|&(_, name)| name.into()).collect(),
            known: names.into_iter().map(String::from).collect(),
        }
    }
}

/// The plural and singular forms that a key may stand for.
fn other_numbers(key: &str) -> Vec<String> {
    let mut forms = vec![format!("{key}s")];
    forms.extend(key.strip_suffix('s').map(String::from));
    forms.extend(key.strip_suffix('y').map(|stem| format!("{stem}ies")));
    forms.extend(key.strip_suffix("ies").map(|stem| format!("{stem}y")));
    forms
}
