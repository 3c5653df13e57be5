//! Frank Karsten's question, as a request: do so many sources give a spell its symbols of one
//! colour?

use crate::cards::Treatment;
use crate::condition::{CountTest, Relation};
use crate::counts::Counts;
use crate::deck::Group;
use crate::fault::Result;
use crate::game::Bottom;
use crate::inputs::Key;
use crate::scenario::Scenario;
use crate::scenario::dealing::situation::Situation;
use crate::scenario::request::{DeckRequest, MulliganRequest, Request};

/// How many of a deck's `lands` must be sources of a colour, to have `symbols` of them by `turn`,
/// given that the lands come on time?
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SourcesQuestion {
    pub(crate) lands: u64,
    pub(crate) symbols: u64,
    pub(crate) turn: u64,
}

impl SourcesQuestion {
    /// The question as a scenario whose searched input is the number of sources. The deck's size,
    /// the side and the mulligans are those of `like`.
    pub(crate) fn scenario(&self, like: &Situation<'_>) -> Result<Scenario> {
        let at_least = |count| CountTest::Is(Relation::AtLeast, count);
        let land = Group {
            names: vec!["land".into()],
            counts: Some(Counts::one(self.lands)),
            ..Group::default()
        };
        let source = Group {
            parent: Some("land".into()),
            names: vec!["source".into()],
            counts: Some(Counts::range(0..=self.lands)),
            test: Some(at_least(self.symbols)),
        };
        let counts =
            [(Key::Deck, like.room.deck), (Key::Turn, self.turn), (Key::Mulligans, like.mulligans)];
        let request = Request {
            game: like.scenario.game,
            counts: counts.into_iter().map(|(key, count)| (key, Counts::one(count))).collect(),
            searched: Some(Key::Group(1)),
            on: like.on().into_iter().collect(),
            deck: DeckRequest {
                groups: vec![land, source],
                treatments: vec![Treatment::plain_land("land")],
                ..DeckRequest::default()
            },
            mulligan: MulliganRequest { karsten: Some(Bottom::Best), ..MulliganRequest::default() },
            ..Request::default()
        };
        let scenario = Scenario::new(&request, &mut vec![])?;
        let lands_on_time = at_least(self.turn).of(scenario.deck.pool.whole_group(0));
        Ok(Scenario { given: Some(lands_on_time), ..scenario })
    }
}
