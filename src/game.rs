//! The presets of `--game`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MulliganRule {
    London,
    Swap,
}

/// How the choices that `--bottom-over` leaves open are made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bottom {
    Best,
    Random,
}

/// A game whose cards' facts can be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CardGame {
    Magic,
    Yugioh,
}

impl CardGame {
    pub(crate) const ALL: [Self; 2] = [Self::Magic, Self::Yugioh];

    fn preset(self) -> &'static Game {
        match self {
            Self::Magic => &MAGIC,
            Self::Yugioh => &YUGIOH,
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
    /// Going first, then going second.
    pub(crate) hands: [u64; 2],
    pub(crate) first_player_draws: bool,
    /// Cards set aside and never drawn.
    pub(crate) prizes: u64,
    pub(crate) mulligan: Option<MulliganRule>,
    pub(crate) free_mulligans: u64,
    pub(crate) most_mulligans: Option<u64>,
    pub(crate) is_multiplayer: bool,
    pub(crate) cards: Option<CardGame>,
}

/// What most games have, which the others start from.
const USUAL: Game = Game {
    names: &[],
    title: "",
    deck: 60,
    hands: [7, 7],
    first_player_draws: false,
    prizes: 0,
    mulligan: Some(MulliganRule::London),
    free_mulligans: 0,
    most_mulligans: None,
    is_multiplayer: false,
    cards: None,
};

pub(crate) const MAGIC: Game =
    Game { names: &["magic", "mtg"], title: "Magic", cards: Some(CardGame::Magic), ..USUAL };
pub(crate) const LIMITED: Game =
    Game { names: &["limited"], title: "Magic Limited", deck: 40, ..MAGIC };
pub(crate) const COMMANDER: Game = Game {
    names: &["commander", "edh"],
    title: "Commander",
    deck: 99,
    first_player_draws: true,
    free_mulligans: 1,
    is_multiplayer: true,
    ..MAGIC
};
pub(crate) const YUGIOH: Game = Game {
    names: &["yugioh", "ygo", "yu-gi-oh", "yu-gi-oh!"],
    title: "Yu-Gi-Oh!",
    deck: 40,
    hands: [5, 5],
    mulligan: None,
    cards: Some(CardGame::Yugioh),
    ..USUAL
};
pub(crate) const POKEMON: Game = Game {
    names: &["pokemon", "pokémon"],
    title: "Pokémon",
    first_player_draws: true,
    prizes: 6,
    mulligan: None,
    ..USUAL
};
const LORCANA: Game =
    Game { names: &["lorcana"], title: "Lorcana", mulligan: Some(MulliganRule::Swap), ..USUAL };
pub(crate) const HEARTHSTONE: Game = Game {
    names: &["hearthstone"],
    title: "Hearthstone",
    deck: 30,
    hands: [3, 4],
    first_player_draws: true,
    mulligan: Some(MulliganRule::Swap),
    ..USUAL
};
pub(crate) const ONE_PIECE: Game = Game {
    names: &["onepiece", "one-piece"],
    title: "One Piece",
    deck: 50,
    hands: [5, 5],
    free_mulligans: 1,
    most_mulligans: Some(1),
    ..USUAL
};

pub(crate) static GAMES: &[Game] =
    &[MAGIC, LIMITED, COMMANDER, YUGIOH, POKEMON, LORCANA, HEARTHSTONE, ONE_PIECE];
