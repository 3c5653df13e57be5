//! `cast()` against playing the lands in every order, on small decks with every kind of land.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::deals::{Card, Ratio, orders};
use crate::support::program::{assert_says, run_with};
use crate::support::seeded::seeded;

#[derive(Clone, Copy, Debug)]
enum Enters {
    Untapped,
    Tapped,
    AtMost(usize),
    AtLeast(usize),
    /// So many lands that have any of these types.
    With(usize, &'static str),
    InCommander,
}

/// Types are the letters of their colours, and `b` is Basic. Among the kinds of mana, `S` is snow
/// and `*` pays only generic symbols.
#[derive(Clone, Copy, Debug)]
struct Face {
    types: &'static str,
    makes: &'static str,
    /// More mana, and the types of which it needs one in play.
    verge: (&'static str, &'static str),
    /// More mana, and how many lands must be in play for it.
    temple: (&'static str, usize),
    /// More mana, for creature spells.
    cavern: &'static str,
    /// More mana, with several opponents.
    orchard: &'static str,
    enters: Enters,
}

#[derive(Clone, Debug)]
struct Kind {
    name: &'static str,
    /// The first is what a search sees.
    faces: Vec<Face>,
    /// The types that it finds, and when what it finds may be untapped.
    fetch: Option<(&'static str, Enters)>,
}

fn kinds() -> Vec<Kind> {
    use Enters::{AtLeast, AtMost, InCommander, Tapped, Untapped, With};
    let face = |types, makes, enters| Face {
        types,
        makes,
        verge: ("", ""),
        temple: ("", 0),
        cavern: "",
        orchard: "",
        enters,
    };
    let only = |name, face| Kind { name, faces: vec![face], fetch: None };
    let land = |name, types, makes, enters| Kind {
        name,
        faces: vec![face(types, makes, enters)],
        fetch: None,
    };
    let fetch =
        |name, types, enters| Kind { fetch: Some((types, enters)), ..land(name, "", "", Untapped) };
    let verge = |name, makes, verge| only(name, Face { verge, ..face("", makes, Untapped) });
    vec![
        Kind { name: "Shock", faces: vec![], fetch: None },
        land("Swamp", "bB", "B", Untapped),
        land("Mountain", "bR", "R", Untapped),
        land("Island", "bU", "U", Untapped),
        land("Wastes", "b", "C", Untapped),
        land("Blood Crypt", "BR", "BR", Untapped),
        land("Xander's Lounge", "UBR", "UBR", Tapped),
        land("Rakdos Guildgate", "", "BR", Tapped),
        land("Sulfurous Springs", "", "BRC", Untapped),
        land("Graven Cairns", "", "BRC", Untapped),
        land("Blackcleave Cliffs", "", "BR", AtMost(2)),
        land("Den of the Bugbear", "", "R", AtMost(1)),
        land("Haunted Ridge", "", "BR", AtLeast(2)),
        land("Smoldering Marsh", "BR", "BR", With(2, "b")),
        land("Dragonskull Summit", "", "BR", With(1, "BR")),
        land("Drowned Catacomb", "", "UB", With(1, "UB")),
        land("Witch's Cottage", "B", "B", With(3, "B")),
        land("Luxury Suite", "", "BR", InCommander),
        land("Maze of Ith", "", "", Untapped),
        land("Malakir Rebirth", "", "B", Tapped),
        land("Snow-Covered Swamp", "bB", "BS", Untapped),
        land("Sulfurous Mire", "BR", "BRS", Tapped),
        land("Ancient Tomb", "", "C", Untapped),
        land("Opal Palace", "", "C", Untapped),
        only("Temple of the False God", Face { temple: ("C", 5), ..face("", "", Untapped) }),
        only("Reflecting Pool", Face { temple: ("*", 2), ..face("", "", Untapped) }),
        only("Underground Sea", Face { temple: ("UB", 3), ..face("UB", "", Untapped) }),
        only("Volcanic Island", Face { temple: ("R", 4), ..face("UR", "U", Tapped) }),
        only("Cavern of Souls", Face { cavern: "UBR", ..face("", "C", Untapped) }),
        only("Exotic Orchard", Face { orchard: "UBR", ..face("", "*", Untapped) }),
        verge("Blazemire Verge", "B", ("R", "BR")),
        verge("Riverpyre Verge", "R", ("U", "UR")),
        verge("Tainted Peak", "C", ("BR", "B")),
        Kind {
            name: "Blightstep Pathway",
            faces: vec![face("", "B", Untapped), face("", "R", Untapped)],
            fetch: None,
        },
        fetch("Bloodstained Mire", "BR", Untapped),
        fetch("Misty Rainforest", "UG", Untapped),
        fetch("Prismatic Vista", "b", Untapped),
        fetch("Evolving Wilds", "b", Tapped),
        fetch("Fabled Passage", "b", AtLeast(3)),
    ]
}

/// No real land has types and also counts the lands in play, so two are stated to.
const TREATED: [(&str, &str); 2] = [
    ("Underground Sea", "tap: add UB if 3 lands"),
    ("Volcanic Island", "tapped; tap: add U; tap: add R if 4 lands"),
];

fn meets(one: &str, other: &str) -> bool {
    one.chars().any(|letter| other.contains(letter))
}

struct Game {
    library: Vec<Kind>,
    /// For each symbol, the mana that pays it.
    symbols: Vec<&'static str>,
    is_commander: bool,
    is_creature: bool,
}

impl Game {
    fn is_untapped(&self, enters: Enters, others: &[Face]) -> bool {
        match enters {
            Enters::Untapped => true,
            Enters::Tapped => false,
            Enters::AtMost(most) => others.len() <= most,
            Enters::AtLeast(fewest) => others.len() >= fewest,
            Enters::With(count, types) => {
                others.iter().filter(|other| meets(other.types, types)).count() >= count
            }
            Enters::InCommander => self.is_commander,
        }
    }

    /// Each land that a card can become, and whether that is then untapped.
    fn plays(&self, card: &Kind, others: &[Face]) -> Vec<(Face, bool)> {
        let mut plays: Vec<_> =
            card.faces.iter().map(|&face| (face, self.is_untapped(face.enters, others))).collect();
        if let Some((types, enters)) = card.fetch {
            let fronts = self.library.iter().filter_map(|kind| kind.faces.first());
            for &face in fronts.filter(|face| meets(face.types, types)) {
                plays.push((
                    face,
                    self.is_untapped(face.enters, others) && self.is_untapped(enters, others),
                ));
            }
        }
        plays
    }

    /// `seen` has the number of cards seen by each turn that is left; played cards are `None`.
    fn can_cast(
        &self,
        cards: &mut [Option<&Kind>],
        seen: &[usize],
        in_play: &mut Vec<Face>,
        tapped: usize,
    ) -> bool {
        if in_play.len() + seen.len() < self.symbols.len() {
            return false;
        }
        let Some((&now, later)) = seen.split_first() else {
            let untapped = &in_play[..in_play.len() - tapped];
            return untapped.len() >= self.symbols.len()
                && self.pays(&self.symbols, untapped, in_play);
        };
        for at in 0..now {
            let Some(card) = cards[at].take() else { continue };
            for (face, is_untapped) in self.plays(card, in_play) {
                in_play.push(face);
                if self.can_cast(cards, later, in_play, usize::from(!is_untapped)) {
                    return true;
                }
                in_play.pop();
            }
            cards[at] = Some(card);
        }
        self.can_cast(cards, later, in_play, 0)
    }

    fn pays(&self, symbols: &[&str], untapped: &[Face], in_play: &[Face]) -> bool {
        let Some((symbol, others)) = symbols.split_first() else { return true };
        (0..untapped.len()).any(|at| {
            let Face { makes, verge, temple, cavern, orchard, .. } = untapped[at];
            let each = [
                (makes, true),
                (verge.0, in_play.iter().any(|land| meets(land.types, verge.1))),
                (temple.0, in_play.len() >= temple.1),
                (cavern, self.is_creature),
                (orchard, self.is_commander),
            ];
            each.iter().any(|&(mana, is_made)| is_made && meets(mana, symbol))
                && self.pays(others, &[&untapped[..at], &untapped[at + 1..]].concat(), in_play)
        })
    }
}

fn symbol() -> impl Strategy<Value = (&'static str, &'static str)> {
    let generic = ("{1}", "UBRC*");
    select(vec![
        generic,
        generic,
        ("{B}", "B"),
        ("{B}", "B"),
        ("{R}", "R"),
        ("{R}", "R"),
        ("{U}", "U"),
        ("{C}", "C"),
        ("{U/R}", "UR"),
        ("{S}", "S"),
    ])
}

/// A third of the decks have only lands that have types or ask for them, where the shortcuts are.
/// Another third mix a few of those with the lands that count the others.
fn picks() -> impl Strategy<Value = Vec<usize>> {
    let kinds = kinds();
    let minds_types = |face: &Face| {
        !face.types.is_empty()
            || !face.verge.1.is_empty()
            || matches!(face.enters, Enters::With(..))
    };
    let all: Vec<usize> = (0..kinds.len()).collect();
    let typed = all.iter().copied().filter(|&at| kinds[at].faces.iter().any(minds_types)).collect();
    let is_mixed = |&at: &usize| {
        ["Swamp", "Tainted Peak", "Smoldering Marsh", "Haunted Ridge", "Blackcleave Cliffs"]
            .contains(&kinds[at].name)
            || kinds[at].faces.iter().any(|face| face.temple.1 > 0)
    };
    let mixed = all.iter().copied().filter(is_mixed).collect();
    select(vec![all, typed, mixed]).prop_flat_map(|from| prop::collection::vec(select(from), 6..=7))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cast_is_the_best_order_of_land_drops(
        picks in picks(),
        cost in prop::collection::vec(symbol(), 1..=4),
        (spare_turns, hand, on_draw, is_commander) in (select(vec![0, 0, 1, 1, 2, 3]), 1..4usize, any::<bool>(), any::<bool>()),
        (by_turn, is_creature) in any::<(bool, bool)>(),
    ) {
        let (kinds, turn) = (kinds(), (cost.len() + spare_turns).min(4));
        let skipped = usize::from(!on_draw && !is_commander);
        let hand = hand.min(6 - turn);
        let seen: Vec<usize> = (1..=turn).map(|turn| hand + turn - skipped).collect();
        let library = picks.iter().map(|&pick| kinds[pick].clone()).collect();
        let game = Game { library, symbols: cost.iter().map(|(_, mana)| *mana).collect(), is_commander, is_creature };

        let cards: Vec<Card> = picks.iter().map(|&pile| Card { pile: pile as u8, names: 0 }).collect();
        let (mut known, mut wins, mut deals) = (BTreeMap::new(), 0, 0);
        orders(&cards, seen[turn - 1], &mut |order| {
            let mut order = order.to_vec();
            order[..hand].sort_unstable();
            let holds = *known.entry(order).or_insert_with_key(|order| {
                let mut cards: Vec<_> = order.iter().map(|card| Some(&kinds[usize::from(card.pile)])).collect();
                game.can_cast(&mut cards, &seen, &mut vec![], 0)
            });
            (wins, deals) = (wins + usize::from(holds), deals + 1);
        });

        let list: String = picks.iter().map(|&pick| format!("1 {}\n", kinds[pick].name)).collect();
        let cost: String = cost.iter().map(|(text, _)| *text).collect();
        // A creature in the sideboard gives its type to the cost, and is never drawn.
        let (list, spell) = (list + "Sideboard\n1 Grizzly Bears\n", if is_creature { "Grizzly Bears" } else { &cost });
        let held = TREATED.iter().filter(|(name, _)| list.contains(name));
        let treated: String = held.map(|(name, words)| format!(" --treat '{name}={words}'")).collect();
        let need = if by_turn { format!("'cast({spell}) by turn {turn}'") } else { format!("'cast({spell})' --turn {turn}") };
        let (game, on) = (if is_commander { "commander" } else { "magic" }, if on_draw { "draw" } else { "play" });
        let line = format!("multivariate --list - --game {game} --hand {hand} --on {on} --need {need} --treat 'Grizzly Bears={cost}'{treated} --format value --fraction");
        prop_assert_eq!(run_with(&line, &list).answer().trim().to_owned(), Ratio::new(wins, deals).to_string(), "{}\n{}", line, list);
    }
}

/// Five of the six cards are seen, so five lands are in play only if Shock is the last card.
#[test]
fn a_land_that_needs_five_lands_waits_for_idle_ones() {
    for (turn, chance) in [(4, "0"), (5, "1/6")] {
        let line = format!(
            "multivariate --list - --game magic --hand 1 --turn {turn} --need 'cast({{C}})' \
             --format value --fraction"
        );
        let list = "1 Temple of the False God\n4 Rakdos Guildgate\n1 Shock\n";
        assert_eq!(run_with(&line, list).answer().trim(), chance);
    }
}

#[test]
fn two_mana_pay_a_symbol_in_place_of_its_colour() {
    let list = "4 Rakshasa's Bargain\n32 Shock\n10 Swamp\n8 Island\n6 Mountain\n";
    let figures = |line: &str| run_with(&format!("{line} --format value"), list).answer();
    let spelled_out = "cast(BGU) or cast(2GU) or cast(2BU) or cast(2BG) or cast(4B) or cast(4G) \
        or cast(4U) or cast(6)";
    for method in ["--fraction", "--simulate --samples 2000"] {
        let ask = |need: &str| {
            figures(&format!("multivariate --list - --turn 3..7 --need '{need}' {method}"))
        };
        assert_eq!(ask("cast(Bargain)"), ask(spelled_out));
        assert_eq!(
            figures(&format!("mana - --card Bargain --turn 3..7 --mulligans 0 {method}")),
            ask(spelled_out)
        );
    }
    // A symbol of that colour alone still needs it.
    let with_green = figures("multivariate --list - --turn 7 --need 'cast({2/G}{G})'");
    assert_eq!(with_green, "0\n");
    let too_many =
        format!("multivariate --list - --turn 7 --need 'cast({})'", "{2/B}{2/U}".repeat(9));
    assert_says(&run_with(&too_many, list).refusal(), &["too many symbols"]);
}
