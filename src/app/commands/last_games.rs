//! The games of an earlier season that a rolling average reaches back to.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Command, Result, Work},
    league::{Action, Draft, Input, LastGames, Person, SeasonId, refuse, warning},
    projections::Figures,
};

/// Copy in each bowler's last games from an earlier season, for a league that sets average.last_games
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CarryLastGames {
    /// The earlier season, which may be imported history [default: the one before]
    #[arg(long, value_name = "SEASON")]
    pub from: Option<String>,
}

#[async_trait]
impl Command for CarryLastGames {
    const ACTION: &'static str = "season-carry-games";

    async fn decide(&self, work: &mut Work) -> Result<()> {
        let draft = work.season().await?;
        let Some(reach) = reach(draft) else {
            refuse!(
                InvalidRules,
                "this season's averages don't reach back",
                Action::RulesSet.purpose("to set average.last_games")
            );
        };
        let named =
            self.from.as_deref().map(|name| draft.state.league.find_season(Some(name))).transpose()?;
        let Some(from) =
            named.map(|season| season.id).or(season_before(draft)).filter(|&id| id != draft.season_id)
        else {
            refuse!(UnknownSeason, "this needs an earlier season to take the games from", Input::From);
        };
        carry(work, from, reach).await
    }
}

/// After the rules are set or changed: takes in the games that they now reach back to.
pub(in crate::app) async fn carry_what_the_rules_reach(work: &mut Work) -> Result<()> {
    let draft = work.league();
    let Some(reach) = reach(draft).filter(|&reach| reach > draft.season().last_games.reach) else {
        return Ok(());
    };
    if let Some(from) = season_before(draft) {
        return carry(work, from, reach).await;
    }
    if !draft.events.is_empty() && draft.state.league.seasons.iter().any(|season| season.history) {
        let mend = Action::SeasonCarryGames.purpose("to take them from one");
        draft.warn(warning!(LeftOut, "the last games don't reach into the imported seasons", mend));
    }
    Ok(())
}

fn reach(draft: &Draft) -> Option<u16> {
    draft.season().rules.values().filter_map(|rules| rules.average.last_games).max()
}

/// Imported seasons are in no order, so none of them is taken unasked.
fn season_before(draft: &Draft) -> Option<SeasonId> {
    let earlier =
        draft.state.league.seasons.iter().rfind(|season| !season.history && season.id < draft.season_id);
    earlier.map(|season| season.id)
}

async fn carry(work: &mut Work, from: SeasonId, reach: u16) -> Result<()> {
    let into = work.league().season_id;
    let earlier = Figures::of(&work.turn_to(from).await?.state, from);
    let theirs = |person: &Person| {
        let scores = earlier.last_games(person, reach);
        (!scores.is_empty() && !person.erased).then_some((person.id, scores))
    };
    let bowlers = earlier.people().iter().filter_map(theirs).collect();
    Ok(work.turn_to(into).await?.carry_last_games(LastGames { reach, bowlers })?)
}
