//! Copies what a season needs from an earlier one when its rules change, such as the games that a rolling
//! average reaches back to.

use std::collections::HashMap;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::next_season::entering_after;
use crate::{
    app::{Command, CommandContext, Result},
    league::{Action, Fix, Input, LastGames, Person, Season, SeasonDraft, SeasonId, refuse, warning},
    projections::{BOOK_GAMES, Figures},
};

/// Copy in each bowler's last games from an earlier season, for a league with a rolling average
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

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let Some(reach) = reach(draft) else {
            refuse!(
                InvalidRules,
                "this season's averages don't reach back",
                Fix::change_setting("average.last_games").purpose("for a rolling average")
            );
        };
        let named = self.from.as_deref().map(|name| draft.league().find_season(Some(name)));
        let named = named.transpose()?.map(|season| season.id);
        let own = draft.season_id();
        let Some(from) = named.or(season_before(context, own).await?).filter(|&id| id != own) else {
            refuse!(UnknownSeason, "this needs an earlier season to take the games from", Input::From);
        };
        carry(context, from, own, reach).await
    }
}

/// Copies in the earlier games that the season's rolling average reaches back to. Call it after the rules are
/// set or changed.
pub async fn carry_what_the_rules_reach(context: &mut CommandContext, own: SeasonId) -> Result<()> {
    follow_the_system(context, own).await?;
    let draft = context.turn_to(own).await?;
    let Some(reach) = reach(draft).filter(|&reach| reach > draft.season().last_games.reach) else {
        return Ok(());
    };
    if let Some(from) = season_before(context, own).await? {
        return carry(context, from, own, reach).await;
    }
    let draft = context.league();
    if !draft.events.is_empty() && draft.league().seasons.iter().any(|season| season.history) {
        let fix = Action::SeasonCarryGames.purpose("to take them from one");
        draft.warn(warning!(LeftOut, "the last games don't reach into the imported seasons", fix));
    }
    Ok(())
}

pub fn reach(draft: &SeasonDraft) -> Option<u16> {
    draft.season().rules.values().filter_map(|rules| rules.average.last_games).max()
}

/// Returns the latest earlier season that has this season's scoring system. Imported seasons have no order, so
/// one is used only when the user names it.
async fn season_before(context: &mut CommandContext, own: SeasonId) -> Result<Option<SeasonId>> {
    let system = context.set_up_of(own).await?.scoring();
    let earlier = context.league().league().seasons.iter().rev().filter(|it| !it.history && it.id < own);
    for id in Vec::from_iter(earlier.map(|season| season.id)) {
        if context.set_up_of(id).await?.scoring() == system {
            return Ok(Some(id));
        }
    }
    Ok(None)
}

/// When a season changes its scoring system, replaces what it took from an earlier season with figures from a
/// season of the new system. A league's first no-tap season keeps its ten-pin entering averages, as is the
/// custom.
async fn follow_the_system(context: &mut CommandContext, own: SeasonId) -> Result<()> {
    let draft = context.turn_to(own).await?;
    let system = draft.season().scoring();
    let was = draft.season_before_changes().filter(|it| !it.is_history()).map(Season::scoring);
    let Some(was) = was.filter(|&was| was != system) else { return Ok(()) };
    draft.carry_last_games(LastGames::default())?;
    let source = season_before(context, own).await?;
    let mut averages = HashMap::new();
    match source {
        Some(id) => {
            let earlier = Figures::of_draft(context.turn_to(id).await?);
            averages
                .extend(earlier.people().iter().map(|it| (it.id, entering_after(&earlier, it, BOOK_GAMES))));
        }
        None if was.is_ten_pin() && system.is_no_tap() => return Ok(()),
        None => {}
    }
    let draft = context.turn_to(own).await?;
    let is_taken = |person: &&Person| {
        draft.season().member(person).entering.as_ref().and_then(|it| draft.league().season_of(it)).is_some()
    };
    for bowler in Vec::from_iter(draft.people().iter().filter(is_taken).map(|person| person.id)) {
        draft.set_entering_average(bowler, averages.remove(&bowler).flatten())?;
        let warning = match source.and_then(|id| draft.league().season(id)) {
            Some(season) => warning!(
                Replaced,
                format!(
                    "the entering averages are now those from {}, which was {}",
                    season.name,
                    system.in_words()
                )
            ),
            None => warning!(
                Replaced,
                format!(
                    "the entering averages from an earlier season are taken away, as they were not {}",
                    system.in_words()
                )
            ),
        };
        draft.warn(warning);
    }
    Ok(())
}

pub async fn carry(context: &mut CommandContext, from: SeasonId, into: SeasonId, reach: u16) -> Result<()> {
    let system = context.set_up_of(into).await?.scoring();
    let earlier = Figures::of_draft(context.turn_to(from).await?);
    if earlier.season.scoring() != system {
        refuse!(InvalidValue, format!("{} is not {}", earlier.season_name(), system.in_words()), Input::From);
    }
    let theirs = |person: &Person| {
        let scores = earlier.last_games(person, reach);
        (!scores.is_empty() && !person.erased).then_some((person.id, scores))
    };
    let bowlers = earlier.people().iter().filter_map(theirs).collect();
    Ok(context.turn_to(into).await?.carry_last_games(LastGames { reach, bowlers })?)
}
