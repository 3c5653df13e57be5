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
}

const MAGIC: Game = Game {
    names: &["magic", "mtg"],
    title: "Magic",
    deck: 60,
    hands: [7, 7],
    first_player_draws: false,
    prizes: 0,
    mulligan: Some(MulliganRule::London),
    free_mulligans: 0,
    most_mulligans: None,
};

pub(crate) static GAMES: [Game; 8] = [
    MAGIC,
    Game { names: &["limited"], title: "Magic Limited", deck: 40, ..MAGIC },
    Game {
        names: &["commander", "edh"],
        title: "Commander",
        deck: 99,
        first_player_draws: true,
        free_mulligans: 1,
        ..MAGIC
    },
    Game {
        names: &["yugioh", "ygo", "yu-gi-oh", "yu-gi-oh!"],
        title: "Yu-Gi-Oh!",
        deck: 40,
        hands: [5, 5],
        mulligan: None,
        ..MAGIC
    },
    Game {
        names: &["pokemon", "pokémon"],
        title: "Pokémon",
        first_player_draws: true,
        prizes: 6,
        mulligan: None,
        ..MAGIC
    },
    Game { names: &["lorcana"], title: "Lorcana", mulligan: Some(MulliganRule::Swap), ..MAGIC },
    Game {
        names: &["hearthstone"],
        title: "Hearthstone",
        deck: 30,
        hands: [3, 4],
        first_player_draws: true,
        mulligan: Some(MulliganRule::Swap),
        ..MAGIC
    },
    Game {
        names: &["onepiece", "one-piece"],
        title: "One Piece",
        deck: 50,
        hands: [5, 5],
        free_mulligans: 1,
        most_mulligans: Some(1),
        ..MAGIC
    },
];
