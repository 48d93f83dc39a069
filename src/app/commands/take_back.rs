use std::collections::BTreeSet;

use async_trait::async_trait;
use serde::Serialize;

use super::{Roll, Undo, seat_of, versions::check_version};
use crate::{
    app::{Command, Result, Work},
    league::{Event, Position, Stream, Undone, Week, refuse},
};

/// Undoes the entry that rolled a game's last ball, for a scorer who has no entry numbers to go by.
#[derive(Debug, Clone, Serialize)]
pub struct TakeBackBall {
    pub bowler: String,
    pub week: Week,
    pub game: u8,
    pub team: Option<String>,
    pub expected_version: Option<Position>,
}

#[async_trait]
impl Command for TakeBackBall {
    const ACTION: &'static str = Undo::ACTION;

    async fn decide(&self, work: &mut Work) -> Result<()> {
        let draft = work.week(self.week).await?;
        let seat = seat_of(draft, &self.bowler, self.team.as_deref(), self.week, false)?;
        check_version(draft, seat, self.game, self.expected_version)?;
        let Some(game) = draft.recorded_game(seat, self.game, |_| false) else {
            refuse!(UnknownGame, format!("{} has no ball in game {} to take back", self.bowler, self.game));
        };
        let (name, stream) = (draft.game_name(game), Stream::Game(game.season, game.id));

        let undone = Undone::by(&work.tx.undos(&work.head).await?);
        let events = work.tx.events_of(&work.head, &BTreeSet::from([stream])).await?;
        let last =
            events.iter().rfind(|last| matches!(last.event, Event::Game(_)) && !undone.contains(last.entry));
        let entry = work.tx.entry(work.head.key, last.map(|last| last.entry).unwrap_or_default()).await?;
        // Any other entry may hold a whole night.
        let Some(entry) = entry.filter(|entry| entry.action == Roll::ACTION) else {
            refuse!(
                InvalidValue,
                "{name} was imported or corrected",
                "ask the secretary to correct the ball"
            );
        };
        Undo { entry: Some(entry.number) }.decide(work).await
    }
}
