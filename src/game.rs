//! The presets of `--game`. Each is only a row of the values that flags can also give.

use std::ops::RangeInclusive;

/// Who draws on their first turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum FirstDraw {
    Second,
    Both,
    Neither,
}

impl FirstDraw {
    /// The rule's name as the flag and the column spell it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Second => "second",
            Self::Both => "both",
            Self::Neither => "neither",
        }
    }

    pub(crate) fn is_skipped(self, goes_second: bool) -> bool {
        self == Self::Neither || (self == Self::Second && !goes_second)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum MulliganRule {
    London,
    Swap,
}

/// How the choices that `--bottom-over` leaves open are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Bottom {
    Best,
    Random,
}

/// A game whose cards' facts can be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum CardGame {
    Magic,
    Yugioh,
    Pokemon,
    Lorcana,
}

impl CardGame {
    pub(crate) const ALL: [Self; 4] = [Self::Magic, Self::Yugioh, Self::Pokemon, Self::Lorcana];

    pub(crate) fn preset(self) -> &'static Game {
        match self {
            Self::Magic => &MAGIC,
            Self::Yugioh => &YUGIOH,
            Self::Pokemon => &POKEMON,
            Self::Lorcana => &LORCANA,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.preset().names[0]
    }

    pub(crate) fn title(self) -> &'static str {
        self.preset().title
    }
}

#[derive(Debug)]
pub(crate) struct Game {
    /// The name on the command line, then its aliases.
    pub(crate) names: &'static [&'static str],
    pub(crate) title: &'static str,
    pub(crate) deck: u64,
    /// The sizes of library that it allows. A second commander takes one card's place.
    pub(crate) sizes: &'static [RangeInclusive<u64>],
    /// The most copies of one card, basic lands and Basic Energy apart.
    copies: Option<u64>,
    /// The sizes of list that show a smaller format, and the most copies that it allows.
    small_format: Option<(RangeInclusive<u64>, u64)>,
    /// The size of the opening hand when going first, and when going second.
    pub(crate) hands: [u64; 2],
    pub(crate) first_draw: FirstDraw,
    pub(crate) draws_per_turn: u64,
    /// Cards set aside and never drawn.
    pub(crate) prizes: u64,
    pub(crate) mulligan: Option<MulliganRule>,
    pub(crate) free_mulligans: u64,
    pub(crate) most_mulligans: Option<u64>,
    pub(crate) swap_at_most: Option<u64>,
    /// Whether a hand without a Basic Pokémon is dealt again.
    pub(crate) has_forced_redraw: bool,
    pub(crate) has_commander: bool,
    /// Whether there are several opponents.
    pub(crate) is_multiplayer: bool,
    pub(crate) cards: Option<CardGame>,
    /// The flags of a question that weighs a whole opening hand, where the cards' facts allow one.
    pub(crate) balanced_question: Option<&'static str>,
    /// Where the preset differs from the game in a way that changes its odds.
    pub(crate) caveat: Option<&'static str>,
    /// What this game has that effects do not model.
    pub(crate) left_out_of_effects: &'static str,
}

const ANY_MORE: u64 = u64::MAX;

/// What most games have. It also serves a question that names no game.
pub(crate) const USUAL: Game = Game {
    names: &[],
    title: "",
    deck: 60,
    sizes: &[60..=ANY_MORE],
    copies: Some(4),
    small_format: None,
    hands: [7, 7],
    first_draw: FirstDraw::Second,
    draws_per_turn: 1,
    prizes: 0,
    mulligan: Some(MulliganRule::London),
    free_mulligans: 0,
    most_mulligans: None,
    swap_at_most: None,
    has_forced_redraw: false,
    has_commander: false,
    is_multiplayer: false,
    cards: None,
    balanced_question: None,
    caveat: None,
    left_out_of_effects: "discarded cards, and cards in play that act later",
};

pub(crate) const MAGIC: Game = Game {
    names: &["magic", "mtg"],
    title: "Magic",
    cards: Some(CardGame::Magic),
    balanced_question: Some("--mean '2*min(land, 3) + min(nonland, 5) by turn 4'"),
    left_out_of_effects: "the graveyard, and cards in play that act later",
    ..USUAL
};
pub(crate) const LIMITED: Game = Game {
    names: &["limited"],
    title: "Magic Limited",
    deck: 40,
    sizes: &[40..=ANY_MORE],
    copies: None,
    ..MAGIC
};
const DUEL: Game = Game {
    names: &["duel", "duel-commander"],
    title: "Duel Commander",
    deck: 99,
    sizes: &[99..=99],
    copies: Some(1),
    has_commander: true,
    ..MAGIC
};
pub(crate) const COMMANDER: Game = Game {
    names: &["commander", "edh"],
    title: "Commander",
    first_draw: FirstDraw::Both,
    free_mulligans: 1,
    is_multiplayer: true,
    ..DUEL
};
pub(crate) const BRAWL: Game = Game {
    names: &["brawl"],
    title: "Brawl",
    sizes: &[59..=59, 99..=99],
    free_mulligans: 1,
    ..DUEL
};
pub(crate) const YUGIOH: Game = Game {
    names: &["yugioh", "ygo", "yu-gi-oh", "yu-gi-oh!"],
    title: "Yu-Gi-Oh!",
    deck: 40,
    sizes: &[40..=60],
    copies: Some(3),
    hands: [5, 5],
    mulligan: None,
    cards: Some(CardGame::Yugioh),
    left_out_of_effects: "the field, the Graveyard, the Extra Deck and the opponent's cards",
    ..USUAL
};
pub(crate) const POKEMON: Game = Game {
    names: &["pokemon", "pokémon"],
    title: "Pokémon",
    first_draw: FirstDraw::Both,
    sizes: &[60..=60],
    prizes: 6,
    has_forced_redraw: true,
    mulligan: None,
    cards: Some(CardGame::Pokemon),
    left_out_of_effects: "attacks, the discard pile, the Bench's limit, an opponent's mulligans",
    ..USUAL
};
const LORCANA: Game = Game {
    names: &["lorcana"],
    title: "Lorcana",
    mulligan: Some(MulliganRule::Swap),
    cards: Some(CardGame::Lorcana),
    balanced_question: Some("--mean 'min(inkable, 4) + if(mv(1..2)) + if(mv(3)) by turn 3'"),
    left_out_of_effects: "ink, singing, and cards in play that act later",
    ..USUAL
};
pub(crate) const HEARTHSTONE: Game = Game {
    names: &["hearthstone"],
    title: "Hearthstone",
    deck: 30,
    sizes: &[30..=30, 40..=40],
    copies: Some(2),
    hands: [3, 4],
    first_draw: FirstDraw::Both,
    mulligan: Some(MulliganRule::Swap),
    ..USUAL
};
pub(crate) const ONE_PIECE: Game = Game {
    names: &["onepiece", "one-piece"],
    title: "One Piece",
    deck: 50,
    sizes: &[50..=50],
    hands: [5, 5],
    free_mulligans: 1,
    most_mulligans: Some(1),
    ..USUAL
};

pub(crate) const FLESH_AND_BLOOD: Game = Game {
    names: &["fab", "flesh-and-blood", "fleshandblood"],
    title: "Flesh and Blood",
    sizes: &[40..=40, 60..=80],
    copies: Some(3),
    // Blitz and Silver Age play 40 cards from a pool of at most 55. Limited plays 30.
    small_format: Some((31..=55, 2)),
    hands: [4, 4],
    first_draw: FirstDraw::Neither,
    draws_per_turn: 4,
    mulligan: None,
    caveat: Some("each turn is taken to use the whole hand, and so to draw 4"),
    ..USUAL
};
pub(crate) const STAR_WARS: Game = Game {
    names: &[
        "swu",
        "star-wars-unlimited",
        "starwarsunlimited",
        "star-wars",
        "starwars",
        "unlimited",
    ],
    title: "Star Wars: Unlimited",
    sizes: &[50..=ANY_MORE],
    copies: Some(3),
    hands: [6, 6],
    first_draw: FirstDraw::Neither,
    draws_per_turn: 2,
    caveat: Some("cards that become resources still count as seen"),
    ..ONE_PIECE
};
pub(crate) const DIGIMON: Game =
    Game { names: &["digimon"], title: "Digimon", prizes: 5, ..ONE_PIECE };
pub(crate) const RIFTBOUND: Game = Game {
    names: &["riftbound"],
    title: "Riftbound",
    deck: 39,
    sizes: &[39..=ANY_MORE],
    copies: Some(3),
    hands: [4, 4],
    first_draw: FirstDraw::Both,
    mulligan: Some(MulliganRule::Swap),
    swap_at_most: Some(2),
    caveat: Some(
        "the chosen champion is outside the deck; swapped cards are shuffled back, where the \
         game bottoms them",
    ),
    ..USUAL
};
pub(crate) const SNAP: Game = Game {
    names: &["snap", "marvel-snap", "marvelsnap"],
    title: "Marvel Snap",
    deck: 12,
    sizes: &[12..=12],
    copies: Some(1),
    hands: [3, 3],
    first_draw: FirstDraw::Both,
    mulligan: None,
    ..USUAL
};
pub(crate) const POCKET: Game = Game {
    names: &["pocket", "pokemon-pocket", "pokémon-pocket", "pokemonpocket"],
    title: "Pokémon Pocket",
    deck: 20,
    sizes: &[20..=20],
    copies: Some(2),
    hands: [5, 5],
    first_draw: FirstDraw::Both,
    mulligan: None,
    caveat: Some(
        "the game always deals a Basic Pokémon, by a method that is not published; this is \
         left out",
    ),
    ..USUAL
};

pub(crate) static GAMES: &[Game] = &[
    MAGIC,
    LIMITED,
    COMMANDER,
    DUEL,
    BRAWL,
    YUGIOH,
    POKEMON,
    LORCANA,
    HEARTHSTONE,
    ONE_PIECE,
    FLESH_AND_BLOOD,
    STAR_WARS,
    DIGIMON,
    RIFTBOUND,
    SNAP,
    POCKET,
];

impl Game {
    /// The preset with this name or alias, in any case.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        GAMES.iter().find(|game| game.names.iter().any(|known| known.eq_ignore_ascii_case(name)))
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.title == other.title
    }

    /// Whether its players say "library", "London mulligan" and "on the play". A question that names
    /// no game gets those words too.
    pub(crate) fn has_magics_words(&self) -> bool {
        self.cards == Some(CardGame::Magic) || self.is(&USUAL)
    }

    /// What its players call the cards that are drawn from.
    pub(crate) fn library(&self) -> &'static str {
        if self.has_magics_words() { "library" } else { "deck" }
    }

    /// The most copies of one card in a library of this size, if there is a limit.
    pub(crate) fn most_copies(&self, library: u64) -> Option<u64> {
        match &self.small_format {
            Some((sizes, most)) if sizes.contains(&library) => Some(*most),
            _ => self.copies,
        }
    }

    pub(crate) fn allows(&self, library: u64, commanders: u64) -> bool {
        let partners = if self.has_commander { commanders.saturating_sub(1) } else { 0 };
        self.sizes.iter().any(|sizes| sizes.contains(&(library + partners)))
    }
}
