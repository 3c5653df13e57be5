//! The tables at hand, and how one card is counted.

pub(super) mod mana;

use std::collections::BTreeSet;

use super::report::{Block, Cell, ColumnRole, Records, Report, Restatement, Table};
use crate::answer::cards::{KnownCard, Recipes, Shelf};
use crate::cards::{Face, Facts, Recipe, Treatment};
use crate::english::listed;
use crate::game::CardGame;

/// Where a game's table comes from.
pub(super) fn import_advice(game: CardGame) -> &'static str {
    match game {
        CardGame::Magic => {
            "download Scryfall's Oracle Cards bulk file and run `hyper cards --import FILE`"
        }
        CardGame::Yugioh | CardGame::Pokemon | CardGame::Lorcana => {
            "import newer cards as `hyper manual cards` says"
        }
    }
}

impl Report for Shelf {
    fn question(&self) -> Restatement {
        Restatement { headline: "Card facts at hand".into(), facts: vec![] }
    }

    fn records(&self) -> Records<'_> {
        let rows = self.tables.iter().map(|(table, path)| {
            let file = path.as_ref().map_or("built in".into(), |path| path.display().to_string());
            let [date, source] = [table.date(), table.source()].map(Cell::text);
            vec![
                Cell::text(table.game.name()),
                Cell::Count(table.cards()),
                date,
                source,
                Cell::text(file),
            ]
        });
        let headings =
            ["game", "cards", "date", "source", "file"].map(|heading| (heading, ColumnRole::Label));
        Records { table: Table::of_rows(&headings, rows.collect()), value: 1 }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let mut table = self.records().table;
        table.columns.pop();
        let mut blocks = vec![Block::Table(table)];
        blocks.extend(self.tables.iter().filter_map(|(table, path)| {
            let (title, path) = (table.game.title(), path.as_ref()?.display());
            Some(Block::Text(format!("{title}'s table is kept in {path}")))
        }));
        if self.tables.iter().any(|(_, path)| path.is_none()) {
            let text = "A table that was not imported is built in. `hyper manual cards` says how to \
                import newer cards.";
            blocks.push(Block::Text(text.into()));
        }
        blocks
    }
}

impl Report for Recipes {
    fn question(&self) -> Restatement {
        Restatement {
            headline: "The cards that --effect plays by their names".into(),
            facts: vec![],
        }
    }

    fn records(&self) -> Records<'_> {
        let rows = self.0.iter().map(|recipe| {
            let texts = [recipe.game.name(), recipe.card, recipe.steps].map(Some);
            let texts = texts.into_iter().chain([recipe.differs, recipe.ability]);
            texts.map(|text| text.map_or(Cell::Blank, Cell::text)).collect()
        });
        let headings = ["game", "card", "steps", "differs", "ability"]
            .map(|heading| (heading, ColumnRole::Label));
        Records { table: Table::of_rows(&headings, rows.collect()), value: 1 }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let mut table = self.records().table;
        table.columns.truncate(3);
        let more = "`hyper cards NAME` also says how a recipe differs from its card.";
        vec![Block::Table(table), Block::Text(more.into())]
    }
}

impl Report for KnownCard {
    fn question(&self) -> Restatement {
        let mut facts =
            vec![("Table", format!("{}, {}", self.table.game.title(), self.table.date()))];
        let Facts { archetypes, hp, level, .. } = &self.facts;
        facts.extend((!archetypes.is_empty()).then(|| ("Archetype", archetypes.join("; "))));
        let others: BTreeSet<u64> = self
            .facts
            .as_printed(&[])
            .iter()
            .filter_map(|own| own.hp)
            .filter(|own| Some(*own) != *hp)
            .collect();
        facts.extend(hp.map(|hp| match others.is_empty() {
            true => ("HP", hp.to_string()),
            false => ("HP", format!("{hp}; older printings have {}", listed(&others, "or"))),
        }));
        facts.extend(self.facts.earlier_stage().map(|name| ("Evolves from", name.into())));
        facts.extend(level.map(|level| ("Level", level.to_string())));
        if self.table.game == CardGame::Magic && !self.facts.is_land() {
            facts.extend(self.facts.mana_value().map(|value| ("Mana value", value.to_string())));
        }
        for recipe in Recipe::of(self.table.game, &self.facts) {
            let differs = recipe.differs.map(|how| format!(" ({how})")).unwrap_or_default();
            facts.push(("Effect", format!("{}{differs}", recipe.steps)));
        }
        facts.extend(self.namesakes.iter().map(|game| {
            ("Also", format!("a card of {}; add --game {}", game.title(), game.name()))
        }));
        Restatement { headline: self.facts.name(), facts }
    }

    fn records(&self) -> Records<'_> {
        let rows = self.facts.faces.iter().map(|face| {
            let cost = face.cost.as_ref().map_or(Cell::Blank, |cost| Cell::text(cost.to_string()));
            let (game, card) = (Cell::text(self.table.game.name()), Cell::text(self.facts.name()));
            let counted: Vec<_> =
                [counted_as(self, face)].into_iter().chain(words(self, face)).collect();
            vec![
                game,
                card,
                Cell::text(&*face.name),
                Cell::text(&*face.types),
                cost,
                Cell::text(counted.join(" ")),
            ]
        });
        let headings = ["game", "card", "face", "type", "cost", "counted"]
            .map(|heading| (heading, ColumnRole::Label));
        Records { table: Table::of_rows(&headings, rows.collect()), value: 3 }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let each = self.facts.faces.iter().flat_map(|face| {
            let name =
                if self.facts.faces.len() > 1 { format!("{}: ", face.name) } else { String::new() };
            let cost = face.cost.as_ref().map(|cost| format!(" {cost}")).unwrap_or_default();
            let types = if face.types.is_empty() { "Only its name is known" } else { &face.types };
            let text = format!("{name}{types}{cost}. {}", counted_as(self, face));
            [text.trim_end().into()].into_iter().chain(words(self, face)).map(Block::Text)
        });
        each.collect()
    }
}

fn counted_as(card: &KnownCard, face: &Face) -> String {
    let mut sentences = vec![];
    if card.table.game != CardGame::Magic {
        return String::new();
    }
    if let Some(cost) = &face.cost {
        sentences.push(format!("On time on turn {}", cost.size().max(1)));
    } else if !face.is_land {
        sentences.push(
            "No cost is known, so `hyper mana` has no row for it unless --treat gives one".into(),
        );
    }
    sentences.extend(mana::sentences(face));
    sentences.iter().map(|sentence| format!("{sentence}.")).collect::<Vec<_>>().join(" ")
}

fn words(card: &KnownCard, face: &Face) -> Option<String> {
    let words = Treatment::words_for(face).filter(|_| card.table.game == CardGame::Magic);
    words.map(|words| format!("Words for --treat: {words}"))
}
