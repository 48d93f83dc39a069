//! Undoes the last thing entered on the keypad, for a scorer who doesn't know entry numbers.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use async_trait::async_trait;
use serde::Serialize;

use crate::{
    app::{App, Command, CommandContext, Conflict, Result, Snapshot, access::is_one_tap},
    features::{arguments::team_id, corrections::Undo},
    league::{
        Event, GameId, LineupSlot, Position, Recorded, Stream, TeamId, Undone, Week, game_name, occupant,
        refuse,
    },
    store::{Head, Tx, event_index},
};

/// Undoes the entry that rolled the last ball in a position, or that marked it absent or vacant.
#[derive(Debug, Clone, Serialize)]
pub struct TakeBackBall {
    pub week: Week,
    pub game: u8,
    pub team: String,
    pub position: u8,
    pub expected_version: Position,
}

#[async_trait]
impl Command for TakeBackBall {
    const ACTION: &'static str = Undo::ACTION;

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.week(self.week).await?;
        let team = Some(team_id(draft, &self.team)?);
        let slot = LineupSlot { week: self.week, bowler: None, team, position: None, date: None };
        let game = match occupant(draft, slot, self.game, self.position) {
            Some(game) if game.version == self.expected_version => game,
            now => {
                return Err(
                    Conflict::over_game(draft, self.week, self.game, self.expected_version, now).into()
                );
            }
        };
        let name = game_name(draft, game);
        let stream = Stream::Game(game.season, game.id);
        let events = standing_events(&mut context.tx, &context.head, &BTreeSet::from([stream])).await?;
        match context
            .tx
            .entry(context.head.key, events.last().map(|last| last.entry).unwrap_or_default())
            .await?
        {
            Some(entry) if is_one_tap(&mut context.tx, &context.head, &entry).await? => {
                Undo { entry: Some(entry.number) }.decide(context).await
            }
            _ => refuse!(
                InvalidValue,
                "{name} was imported or corrected",
                "ask the secretary to correct the ball"
            ),
        }
    }
}

async fn standing_events(tx: &mut Tx, head: &Head, games: &BTreeSet<Stream>) -> Result<Vec<Recorded>> {
    let undone = Undone::by(&tx.undos(head).await?);
    let mut events = event_index::events_of(tx, head, games).await?;
    events.retain(|recorded| matches!(recorded.event, Event::Game(_)) && !undone.contains(recorded.entry));
    Ok(events)
}

/// A game's newest ball, absence or vacancy, if [`TakeBackBall`] can undo it.
#[derive(Debug, Clone, Copy)]
pub struct LastTap {
    pub game: GameId,
    /// The event's position in the log. The game's version can't be used instead, because an undo also raises
    /// the version.
    pub at: Position,
}

/// Returns the last undoable keypad entry in each of a team's games of one night, newest first.
pub async fn last_taps(app: &App, snapshot: &Snapshot, week: Week, team: TeamId) -> Result<Vec<LastTap>> {
    let games = snapshot.state().games.of_week(snapshot.season_id, week);
    let games = games.filter(|game| game.placement.team == Some(team));
    let streams = games.map(|game| Stream::Game(game.season, game.id)).collect();
    let mut tx = app.store.read().await?;
    let head = &snapshot.head;
    let events = standing_events(&mut tx, head, &streams).await?;
    let last_of_each: BTreeMap<_, _> = events.iter().map(|it| (GameId(it.stream.id()), it)).collect();
    let mut taps = Vec::new();
    for (game, last) in last_of_each {
        if let Some(entry) = tx.entry(head.key, last.entry).await?
            && is_one_tap(&mut tx, head, &entry).await?
        {
            taps.push(LastTap { game, at: last.position });
        }
    }
    taps.sort_by_key(|tap| Reverse(tap.at));
    Ok(taps)
}
