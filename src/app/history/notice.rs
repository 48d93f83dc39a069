use async_trait::async_trait;
use serde::Deserialize;

use super::told_entry;
use crate::{
    app::{App, Query, Reading, Result, Viewpoint},
    league::{EntryNumber, Position, SeasonId, State, Stream},
    projections::{self, Figures, Move},
    reports::{self, Document},
    store::{Entry, Head, Span, Tx},
};

/// What a correction or an undo moved, to hand to the captains
#[derive(Debug, Clone, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct Notice {
    /// Its number in the log
    pub entry: EntryNumber,
}

#[async_trait]
impl Query for Notice {
    async fn answer(&self, app: &App, viewpoint: &Viewpoint) -> Result<Document> {
        let Reading { tx, head, league, .. } = &mut app.reading(viewpoint).await?;
        let (entry, line) = told_entry(tx, head, self.entry).await?;
        let (season, moved) =
            moved_by(tx, head, &entry, viewpoint.target.season.as_deref(), projections::moves).await?;
        let names: Vec<_> = [league.name.clone()].into_iter().chain(season).collect();
        Ok(reports::notice(names.join(", "), &viewpoint.audience.sees(line), &moved))
    }
}

/// What an entry moved, from replays before and after it, and the name of the season that it did so in:
/// the last that it touched, or for a change to people, the named or the newest one.
pub(in crate::app) async fn moved_by(
    tx: &mut Tx,
    head: &Head,
    entry: &Entry,
    season_name: Option<&str>,
    compare: impl Fn(&Figures<'_>, &Figures<'_>) -> Vec<Move>,
) -> Result<(Option<String>, Vec<Move>)> {
    let touched = tx.events(Span::of_entry(head, entry), |_| true).await?;
    let after = Head { entry: entry.number, position: entry.last_position, ..head.clone() };
    let before = Head {
        entry: EntryNumber(entry.number.0 - 1),
        position: Position(entry.first_position.0 - 1),
        ..head.clone()
    };
    let season = match Stream::all_of(&touched).into_iter().filter_map(Stream::season).max() {
        Some(season) => season,
        None => match replayed(tx, &after, None).await?.league.find_season(season_name) {
            Ok(season) => season.id,
            Err(_) => return Ok((None, Vec::new())),
        },
    };
    let (old, new) = (replayed(tx, &before, Some(season)).await?, replayed(tx, &after, Some(season)).await?);
    let name = new.league.season(season).or(old.league.season(season)).map(|season| season.name.clone());
    Ok((name, compare(&Figures::of(&old, season), &Figures::of(&new, season))))
}

async fn replayed(tx: &mut Tx, head: &Head, season: Option<SeasonId>) -> Result<State> {
    let mut state = State::default();
    tx.replay(head, Span::whole(head).within(season), &mut state, |_| true).await?;
    Ok(state)
}
