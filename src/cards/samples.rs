//! The words of the most played cards. They are model-labelled: a language model wrote or checked
//! each against its card, so they hold the importer and the built-in table to what the cards do.

use super::Table;

/// Each colour pair, with its land types.
const PAIRS: [(&str, &str); 10] = [
    ("WU", "Plains,Island"),
    ("UB", "Island,Swamp"),
    ("BR", "Swamp,Mountain"),
    ("RG", "Mountain,Forest"),
    ("WG", "Plains,Forest"),
    ("WB", "Plains,Swamp"),
    ("UR", "Island,Mountain"),
    ("BG", "Swamp,Forest"),
    ("WR", "Plains,Mountain"),
    ("UG", "Island,Forest"),
];

/// One card for each pair, in that order. `@` stands for either of its colours, `&` for both, `%`
/// for their hybrid symbol, and `#` for its types.
const CYCLES: &str = "\
tap: add @ = Tundra; Underground Sea; Badlands; Taiga; Savannah; Scrubland; Volcanic Island; Bayou; Plateau; Tropical Island
tap: add @ = Hallowed Fountain; Watery Grave; Blood Crypt; Stomping Ground; Temple Garden; Godless Shrine; Steam Vents; Overgrown Tomb; Sacred Foundry; Breeding Pool
tap once: find # untapped = Flooded Strand; Polluted Delta; Bloodstained Mire; Wooded Foothills; Windswept Heath; Marsh Flats; Scalding Tarn; Verdant Catacombs; Arid Mesa; Misty Rainforest
at-most:2; tap: add @ = Seachrome Coast; Darkslick Shores; Blackcleave Cliffs; Copperline Gorge; Razorverge Thicket; Concealed Courtyard; Spirebluff Canal; Blooming Marsh; Inspiring Vantage; Botanical Sanctum
at-least:2; tap: add @ = Deserted Beach; Shipwreck Marsh; Haunted Ridge; Rockfall Vale; Overgrown Farmland; Shattered Sanctum; Stormcarved Coast; Deathcap Glade; Sundown Pass; Dreamroot Cascade
with:1:#; tap: add @ = Glacial Fortress; Drowned Catacomb; Dragonskull Summit; Rootbound Crag; Sunpetal Grove; Isolated Chapel; Sulfur Falls; Woodland Cemetery; Clifftop Retreat; Hinterland Harbor
tap: add C; tap: add @ = Adarkar Wastes; Underground River; Sulfurous Springs; Karplusan Forest; Brushland; Caves of Koilos; Shivan Reef; Llanowar Wastes; Battlefield Forge; Yavimaya Coast
multiplayer; tap: add @ = Sea of Clouds; Morphic Pool; Luxury Suite; Spire Garden; Bountiful Promenade; Vault of Champions; Training Center; Undergrowth Stadium; Spectator Seating; Rejuvenating Springs
tapped; tap: add @ = Meticulous Archive; Undercity Sewers; Raucous Theater; Commercial District; Lush Portico; Shadowy Backstreet; Thundering Falls; Underground Mortuary; Elegant Parlor; Hedge Maze
tapped; tap: add @ = Temple of Enlightenment; Temple of Deceit; Temple of Malice; Temple of Abandon; Temple of Plenty; Temple of Silence; Temple of Epiphany; Temple of Malady; Temple of Triumph; Temple of Mystery
tap: add C; {%} tap: add @ @ = Mystic Gate; Sunken Ruins; Graven Cairns; Fire-Lit Thicket
with:2:Basic; tap: add @ = Prairie Stream; Sunken Hollow; Smoldering Marsh; Cinder Glade; Canopy Vista
revealing:#; tap: add @ = Port Town; Choked Estuary; Foreboding Ruins; Game Trail; Fortified Village
tapped; play: return land; tap: add & = Azorius Chancery; Dimir Aqueduct; Rakdos Carnarium; Gruul Turf
{1} tap: add & = Azorius Signet; Dimir Signet; Rakdos Signet; Gruul Signet
tap: add C; tap: add @ = Talisman of Progress; Talisman of Dominance; Talisman of Indulgence; Talisman of Impulse; Talisman of Unity";

const LANDS: &str = "\
tap: add W = Plains; Snow-Covered Plains; Karakas; Eiganjo, Seat of the Empire
tap: add U = Island; Otawara, Soaring City; Seat of the Synod
tap: add B = Swamp; Takenuma, Abandoned Mire
tap: add R = Mountain; Sokenzan, Crucible of Defiance
tap: add G = Forest; Boseiju, Who Endures
tap: add C = Wastes; Wasteland; Mutavault; Reliquary Tower; Rogue's Passage
tap: add C; assumed:no-search = Field of Ruin; Demolition Field
tap: add C; assumed:plain-mana = Gemstone Caverns; Phyrexian Tower; Nykthos, Shrine to Nyx
tap: add C; assumed:no-drawback = Urza's Saga
assumed:no-mana = Gaea's Cradle; Serra's Sanctum; Tolarian Academy; Cabal Coffers
assumed:no-discount = Eye of Ugin
 = Maze of Ith
tap: add C; tap: add any for creature; assumed:chosen-type = Cavern of Souls; Unclaimed Territory
tap: add C; tap: add C C for eldrazi = Eldrazi Temple
tap: add generic; tap: add any if multiplayer; assumed:opponents-colors = Exotic Orchard
tap: add like-lands = Reflecting Pool
tap: add C C = Ancient Tomb
tap: add C C; until next land = City of Traitors
tap: add C C if 5 lands = Temple of the False God
tap: add C; {1} tap: add commander; assumed:commander = Opal Palace
tap: add C; {1} discard: find basic land to hand = Ash Barrens
tap: add any = City of Brass; Mana Confluence
tap: add any; assumed:counters = Gemstone Mine
tap: add C; tap: add any; assumed:counters = Aether Hub; Tendo Ice Bridge
tapped; tap: add G; tap: add any; assumed:counters = Vivid Grove
tapped; {1} play; tap: add any = Rupture Spire
at-most:2; tap: add C; tap: add any; assumed:by-lands = Starting Town
tap: add commander; assumed:commander = Command Tower
tapped; tap: add commander; assumed:commander = Path of Ancestry
tap once: find basic land tapped = Evolving Wilds; Terramorphic Expanse
tap once: find basic land untapped = Prismatic Vista
tap once: find basic land at-least:3 = Fabled Passage
tap: add B; tap: add R if Swamp,Mountain = Blazemire Verge
tap: add B; lands are Swamp = Urborg, Tomb of Yawgmoth
with:1:Swamp; tap: add B = Castle Locthwain
with:3:Island; tap: add U = Mystic Sanctuary
at-most:1; tap: add R = Den of the Bugbear
tapped; tap: add B = Bojuka Bog
tapped; tap: add G = Dryad Arbor; Mosswort Bridge
 // tapped; tap: add B = Malakir Rebirth
 // tap: add U = Sink into Stupor; Sea Gate Restoration
tap: add B // tap: add R = Blightstep Pathway
tapped; tap: add URG = Ketria Triome
tapped; tap: add WUB = Raffine's Tower; Arcane Sanctum
tap: add WG = Horizon Canopy";

const SPELLS: &str = "\
tap: add C C = Sol Ring; Mana Crypt; Hedron Archive
tap: add C = Mind Stone; Thought Vessel
tap: add commander; assumed:commander = Arcane Signet; Commander's Sphere
tap: add generic; tap: add any if multiplayer; assumed:opponents-colors = Fellwar Stone
tap: add any; lands make any = Chromatic Lantern
tap: add C; {1} tap: add any = Prismatic Lens
play: discard land; tap: add any = Mox Diamond
tap once: add any = Lotus Petal
tap once: add 3 of one color = Black Lotus
tap once: add C C C; assumed:plain-mana = Mana Vault; Grim Monolith; Basalt Monolith
tapped; tap: add any = Birds of Paradise
tapped; tap: add G = Llanowar Elves; Elvish Mystic
tapped; tap: add C; tap: add any for legendary = Delighted Halfling
on-untapped-land; tap: add G = Wild Growth
play: find basic land tapped = Rampant Growth; Solemn Simulacrum; Farhaven Elf
play: find basic land tapped, find basic land to hand = Cultivate; Kodama's Reach
play: find Plains,Island,Swamp,Mountain tapped = Farseek
play: find Forest untapped = Nature's Lore; Three Visits; Wood Elves
play: sacrifice land, find land untapped = Crop Rotation
once: find basic land tapped = Sakura-Tribe Elder
{2} tap once: find basic land tapped = Wayfarer's Bauble
{2} tap once: find land to hand = Expedition Map
{1} discard: find Island to hand; assumed:other-cost = Lórien Revealed
play: add B B B = Dark Ritual
play: add B B B; assumed:plain-mana = Cabal Ritual
discard: add R = Simian Spirit Guide
play: keep any; assumed:plain-mana = Strike It Rich
play: drop = Explore; Growth Spiral
extra drop = Exploration
assumed:no-mana = Mox Opal; Mox Amber; Lion's Eye Diamond; Ragavan, Nimble Pilferer; Deadly Dispute
assumed:no-search = Land Tax; Knight of the White Orchid
assumed:no-discount = Goblin Electromancer; Ruby Medallion
assumed:other-cost = Treasure Cruise; Thoughtcast; Force of Will; Solitude; Shark Typhoon
assumed:digs = Satyr Wayfinder; Ancient Stirrings; Abundant Harvest
 = Opt; Ponder; Path to Exile; An Offer You Can't Refuse";

fn assert_words(table: &Table, name: &str, expected: &str) {
    let facts = table.find(name).expect(name);
    let faces: Vec<_> = facts.faces.iter().map(|face| face.mana.to_string()).collect();
    assert_eq!(faces.join(" // "), expected, "{name}");
}

#[test]
fn the_most_played_cards_have_their_labelled_words() {
    let table = Table::built_in(crate::game::CardGame::Magic);
    for (expected, names) in CYCLES.lines().map(|line| line.split_once(" = ").unwrap()) {
        for (name, (colors, types)) in names.split("; ").zip(PAIRS) {
            let both = |gap| [&colors[..1], &colors[1..]].join(gap);
            let expected = expected.replace('&', &both(" ")).replace('%', &both("/"));
            assert_words(&table, name, &expected.replace('@', colors).replace('#', types));
        }
    }
    for line in LANDS.lines().chain(SPELLS.lines()) {
        let (expected, names) = line.split_once(" = ").unwrap();
        names.split("; ").for_each(|name| assert_words(&table, name, expected));
    }
}
