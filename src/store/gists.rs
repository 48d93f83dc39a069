//! The sentences of History that take long to tell from their events, kept as a view.

use std::{collections::BTreeMap, ops::RangeInclusive};

use serde::{Deserialize, Serialize};
use sqlx::AssertSqlSafe;

use super::{Entry, Fault, GamesOf, Head, LeagueKey, Span, Tx, landmarks::IS_A_LANDMARK, sql::params};
use crate::league::{EntryNumber, Event, Game, GameEvent, LeagueEvent, Named, Position, Recorded};

/// More than any one game or match has.
const LONG_ENTRY: i64 = 50;

/// What an entry did, and whom to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gist {
    /// Empty where there is nothing to tell.
    pub summary: String,
    pub named: Named,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gists {
    pub whole: Gist,
    /// Where that differs.
    pub without_money: Option<Gist>,
}

impl Entry {
    pub fn is_long(&self) -> bool {
        self.last_position.0 - self.first_position.0 + 1 >= LONG_ENTRY
    }

    /// A season's start is short, but a page about many seasons would load the league as it stood at each.
    pub fn has_gists(&self, events: &[Recorded]) -> bool {
        let starts_a_season =
            |it: &Recorded| matches!(it.event, Event::League(LeagueEvent::SeasonStarted { .. }));
        self.undoes.is_none() && (self.is_long() || events.iter().any(starts_a_season))
    }
}

impl Tx {
    /// Each that [has gists](Entry::has_gists).
    pub async fn entries_with_gists(&mut self, head: &Head) -> Result<Vec<Entry>, Fault> {
        let sql = format!(
            "SELECT entry FROM entries WHERE league = $1 AND undoes IS NULL \
             AND last_position - first_position + 1 >= {LONG_ENTRY} \
             UNION SELECT entry FROM {} WHERE league = $1 AND stream = 0 AND type = 'SeasonStarted' \
             AND {IS_A_LANDMARK} ORDER BY entry",
            self.by_landmark()
        );
        let mut entries = Vec::new();
        for (number,) in self.rows(AssertSqlSafe(sql), &params![head.key]).await? {
            entries.extend(self.entry(head.key, EntryNumber(number)).await?);
        }
        Ok(entries)
    }

    /// An entry's events, with one for each game that it began, as if its total had been recorded. Those come
    /// from the views, which spares reading their balls.
    pub async fn abridged(&mut self, head: &Head, entry: &Entry) -> Result<Vec<Recorded>, Fault> {
        let (span, is_no_new_game) = (Span::of_entry(head, entry), "(stream < $2 OR stream = season)");
        let mut events = self.page(span, "events", is_no_new_game, &[]).await?.decode()?;
        let after = Head { entry: entry.number, position: entry.last_position, ..head.clone() };
        let games =
            self.games_at(&after, GamesOf::TotalsBegun(entry.first_position, entry.last_position)).await?;
        events.extend(games.into_iter().map(|game| {
            let (stream, Game { id, placement, score, .. }) = (game.stream(), game);
            let event = Event::Game(GameEvent::GameRecorded { placement, score });
            Recorded { position: Position(id.0), entry: entry.number, stream, event }
        }));
        events.sort_by_key(|recorded| recorded.position);
        Ok(events)
    }

    pub async fn gists(
        &mut self,
        league: LeagueKey,
        numbers: RangeInclusive<EntryNumber>,
    ) -> Result<BTreeMap<EntryNumber, Gists>, Fault> {
        let sql = "SELECT entry, state FROM view_gists WHERE league = $1 AND entry BETWEEN $2 AND $3";
        let rows =
            self.rows::<(i64, String)>(sql, &params![league, numbers.start().0, numbers.end().0]).await?;
        let read = |(entry, json): (i64, String)| Ok((EntryNumber(entry), serde_json::from_str(&json)?));
        rows.into_iter().map(read).collect::<Result<_, _>>().map_err(Fault::BadView)
    }

    pub async fn save_gists(
        &mut self,
        league: LeagueKey,
        entry: EntryNumber,
        gists: &Gists,
    ) -> Result<(), Fault> {
        let json = serde_json::to_string(gists).map_err(Fault::internal)?;
        self.insert("view_gists (league, entry, state)", &[params![league, entry.0, json]]).await
    }
}
