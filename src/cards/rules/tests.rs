//! The patterns, on cards that are made up. Each case is a cost, a type line, a text and its words.

use super::text::parts;
use super::*;
use crate::cards::Cost;

/// `NAME` in a text is the card's own name, and `/ ` starts a new line.
fn assert_read(cases: &str) {
    for case in cases.lines() {
        let (card, expected) = case.split_once(" =>").unwrap();
        let [cost, types, text] = parts("* | * | *", card).unwrap();
        let face = Face {
            name: "Tessel, the Unprinted".into(),
            types: types.into(),
            cost: Cost::parse(cost),
            is_land: types.contains("Land"),
            mana: Mana::default(),
        };
        let text = text.replace("NAME", "Tessel").replace(" / ", "\n");
        assert_eq!(mana(&face, &text).to_string(), expected.trim(), "{card}");
    }
}

#[test]
fn rocks_dorks_and_auras_tap_for_what_they_say() {
    assert_read(
        r#"{5} | Artifact | {2}, {T}: Add {W}{B}{G}. => {2} tap: add W B G
{4} | Artifact | This artifact enters tapped. / {T}, Pay 2 life: Add four mana of any one color. => tapped; tap: add 4 of one color
{U} | Creature — Crab | {T}: Add {U} or {C}. You gain 3 life. => tapped; tap: add UC
{U} | Creature — Crab | Reach, haste / {T}: Add {U}{U}. Spend this mana only to cast artifact spells. => tap: add U U for artifact
{U} | Creature — Crab | {T}: Add {U} for each Crab you control. => tapped; tap: add U; assumed:plain-mana
{3} | Artifact | NAME doesn't untap during your untap step. / {T}: Add {R}{R}. / {6}: Untap NAME. => tap once: add R R; assumed:plain-mana
{B} | Enchantment — Aura | Enchant Swamp / Whenever enchanted Swamp is tapped for mana, its controller adds an additional {B}{R}. => on-untapped-land; tap: add B R if Swamp
{6} | Planeswalker — Tessel | +3: Add {U}{U}. / −1: Add {G}. => tap: add U U; assumed:plain-mana"#,
    );
}

#[test]
fn searches_drops_and_mana_that_comes_once_are_steps() {
    assert_read(
        r#"{4} | Sorcery | Search your library for up to three Swamp cards, put them onto the battlefield, then shuffle. => play: find Swamp untapped, find Swamp untapped, find Swamp untapped
{4} | Creature — Crab | When this creature enters, you may search your library for an Island card and a Swamp card, reveal them, put them into your hand, then shuffle. => play: find Island to hand, find Swamp to hand
{4} | Creature — Crab | {U}, Sacrifice this creature: Search your library for a basic Island card, put it onto the battlefield tapped, then shuffle. => {U} once: find basic Island tapped
{9} | Instant | Counter target spell. / Islandcycling {3}, swampcycling {B} => {3} discard: find Island to hand; {B} discard: find Swamp to hand; assumed:other-cost
{R} | Instant | As an additional cost to cast this spell, sacrifice two lands. / Scry 4, then add {R}{G}{G}. => play: sacrifice land, sacrifice land, add R G G
{R} | Instant | Choose one — / • Destroy target Crab. / • Loot — Create two Treasure tokens. => play: keep any, keep any
{R} | Instant | Add {R}{R}. / Flashback {4}{R} => play: add R R; assumed:plain-mana
{R} | Instant — Arcane | Create a Treasure token. / Splice onto Arcane {R} => play: keep any; assumed:plain-mana
{W} | Sorcery | You may play up to two additional lands this turn. => play: drop, drop
{W} | Creature — Crab | Each player may play two additional lands on each of their turns. => extra drop; extra drop"#,
    );
}

#[test]
fn lands_are_read_as_printed_in_older_and_newer_wordings() {
    assert_read(
        r#"- | Land — Island | NAME enters the battlefield tapped unless you control four or more other lands. => at-least:4; tap: add U
- | Land | As this land enters, you may reveal a Swamp card from your hand. If you don't, this land enters tapped. / {T}: Add {G} to your mana pool. => revealing:Swamp; tap: add G
- | Land | When NAME enters the battlefield, sacrifice it unless you pay {3}. / {T}: Add {W}{W}. Activate only if you control three or more lands. => {3} play; tap: add W W if 3 lands
- | Land | This land enters with four brine counters on it. / {T}, Remove a brine counter from this land: Add {U}. => tap: add U; assumed:counters
- | Land | {T}, Remove a brine counter from this land: Add {U}. => assumed:no-mana
{1} | Artifact | If NAME would enter the battlefield, sacrifice an untapped land instead. If you do, put NAME onto the battlefield. If you don't, put it into its owner's graveyard. / {T}: Add {U}. => {1} play: sacrifice land; tap: add U
- | Land | This land enters tapped unless it's your first, second, or third turn of the game. / {T}: Add {U}. => at-most:2; tap: add U; assumed:by-lands
- | Land | Each land is an Island in addition to its other land types. => tap: add U; lands are Island
- | Land | This land enters tapped unless you control a Crab. / {T}: Add {U}. => tapped; tap: add U; assumed:tapped"#,
    );
}

#[test]
fn mana_that_depends_on_the_game_is_named_and_not_modelled() {
    assert_read(
        r#"- | Land | {T}: Add {U} for each Crab you control. => assumed:no-mana
{1} | Artifact | {T}: Add {U}. Activate only if you control a Crab. => assumed:no-mana
{1} | Artifact | {T}: Add {C}. / {T}, Sacrifice a Crab: Add {U}{U}. => tap: add C; assumed:plain-mana
{1} | Artifact | {T}: Add {U}. Spend this mana only to cast Crab spells. => assumed:no-mana
{1} | Artifact | {T}: Add {U}{U}. / At the beginning of your upkeep, sacrifice NAME unless you pay {4}. => assumed:no-mana
{U} | Instant | Tap target Crab. / Create a Treasure token. => assumed:no-mana
{U} | Instant | If you control a Crab, draw a card, then add {U}{U}. => assumed:no-mana
{U} | Instant | As an additional cost to cast this spell, exile a Crab you control. / Add {U}{U}. => assumed:no-mana
{U} | Creature — Crab | Level up {5} / LEVEL 1+ / {T}: Add {U}. => assumed:no-mana
- | Artifact | Suspend 9—{U} / {T}: Add {U}. => assumed:no-mana"#,
    );
}

#[test]
fn other_searches_discounts_and_digs_are_named() {
    assert_read(
        r#"{U} | Creature — Crab | When this creature attacks, search your library for an Island card, put it onto the battlefield, then shuffle. => assumed:no-search
{U} | Enchantment | Crab spells you cast cost {3} less to cast. => assumed:no-discount
{8} | Creature — Crab | Flash, delve => assumed:other-cost
{3}{U} | Sorcery | Tap all Crabs. / Flashback—Sacrifice a Crab. / Escape—{U}, Exile a Crab card from your graveyard. =>
{3}{U} | Creature — Crab | Dash {1}{U} => assumed:other-cost
{U} | Creature — Crab | Dash {1}{U} / Cycling {2} / This creature enters with a Treasure counter; add {U} if you may. => assumed:no-mana
{U} | Sorcery | Look at the top nine cards of your library. Put a land card from among them into your hand. => assumed:digs
{5} | Sorcery | Look at the top nine cards of your library. Put a land card from among them into your hand. =>
{U} | Instant | Exile target Crab. Its controller creates three Treasure tokens. =>"#,
    );
}

#[test]
fn every_correction_is_what_the_table_says_of_its_card() {
    let table = crate::cards::Table::built_in(crate::game::CardGame::Magic);
    for line in CORRECTIONS.lines().filter(|line| !line.starts_with('#')) {
        let (name, words) = line.split_once('\t').unwrap();
        let face = table.find(name).expect(name);
        let face = face.faces.iter().find(|face| face.name == name).unwrap();
        assert_eq!(face.mana.to_string(), words, "{name}");
        assert_eq!(mana(face, ""), face.mana, "{name}");
    }
}
