//! The commands that correct recorded games.

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Command, CommandContext, Result},
    features::arguments::{about, team_id},
    league::{
        Action, Game, GameId, Input, LineupSlot, OnConflict, Placement, Refusal, Week, WeekDraft, check_game,
        names, recorded_game, refusal, refuse,
    },
    sheets,
};

// The arguments that select a bowler's games on one night.
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct Whose {
    /// The bowler, or "vacant" with --team
    pub bowler: String,
    #[arg(long)]
    pub week: Week,
    /// The team, where that isn't plain from the bowler
    #[arg(long)]
    pub team: Option<String>,
}

impl Whose {
    /// Returns game `number`, or all of the night's games if `number` is `None`. If a team has several
    /// vacancies, the last one in the lineup is chosen.
    pub fn games(&self, draft: &WeekDraft, number: Option<u8>) -> Result<Vec<Game>, Refusal> {
        let week = self.week;
        let team = self.team.as_deref().map(|name| team_id(draft, name)).transpose()?;
        let tonight =
            || draft.games_of_week(week).filter(|game| team.is_none() || game.placement.team == team);
        let person = match draft
            .people()
            .find_preferring(&self.bowler, |person| tonight().any(|game| person.is(game.placement.bowler)))
        {
            Err(_) if names::key(&self.bowler).starts_with("vacan") => None,
            found => Some(found.map_err(about(Input::Bowler))?),
        };
        let theirs = |game: &&Game| {
            person.map_or(game.placement.bowler.is_none(), |person| person.is(game.placement.bowler))
        };
        let mut games: Vec<_> = tonight()
            .filter(theirs)
            .filter(|game| number.is_none_or(|number| game.placement.number == number))
            .cloned()
            .collect();
        if games.iter().any(|game| game.placement.team != games[0].placement.team) {
            refuse!(
                AmbiguousName,
                format!("\"{}\" has games for two teams in week {week}", self.bowler),
                Input::Team.purpose("to say which")
            );
        }
        games.sort_by_key(|game| (game.placement.number, std::cmp::Reverse(game.placement.position)));
        games.dedup_by_key(|game| game.placement.number);
        if games.is_empty() {
            let which = number.map(|number| format!(" {number}")).unwrap_or_default();
            refuse!(
                UnknownGame,
                format!("\"{}\" has no game{which} in week {week}", self.bowler),
                Action::Recap.with(Input::Week, week)
            );
        }
        Ok(games)
    }

    pub fn game(&self, draft: &WeekDraft, number: u8) -> Result<Game, Refusal> {
        Ok(self.games(draft, Some(number))?.swap_remove(0))
    }
}

/// Correct a game's score, or its kind
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct CorrectGame {
    #[command(flatten)]
    #[serde(flatten)]
    pub whose: Whose,
    /// A total, a, v, i73, p187, x187, or the whole game in marks
    #[arg(allow_hyphen_values = true)]
    pub score: String,
    /// Which game of the night
    #[arg(long)]
    pub game: u8,
}

#[async_trait]
impl Command for CorrectGame {
    const ACTION: &'static str = "correct-game";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let game = self.whose.game(draft, self.game)?;
        let (score, _) = sheets::read_cell(&self.score, draft.season().scoring_in(game.placement.week))?
            .ok_or_else(|| refusal!(InvalidValue, "the score is missing", "give one", Action::Void))?;
        let Placement { week, bowler, team, .. } = game.placement;
        draft.reconcile(
            game.id,
            LineupSlot { week, bowler, team, position: None, date: None },
            score,
            OnConflict::Correct,
        )?;
        Ok(check_game(draft, game.id)?)
    }
}

/// Correct one ball of a game
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct CorrectBall {
    #[command(flatten)]
    #[serde(flatten)]
    pub whose: Whose,
    /// What it should be: 0 to 10, X, /, - or F
    pub mark: String,
    /// Which game of the night
    #[arg(long)]
    pub game: u8,
    #[arg(long)]
    pub frame: u8,
    /// Which ball of the frame
    #[arg(long)]
    pub ball: u8,
}

#[async_trait]
impl Command for CorrectBall {
    const ACTION: &'static str = "correct-ball";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let game = self.whose.game(draft, self.game)?;
        Ok(draft.correct_ball(game.id, self.frame, self.ball, &self.mark)?)
    }
}

/// Correct who bowled a game, for which team, or when
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct CorrectPlacement {
    #[command(flatten)]
    #[serde(flatten)]
    pub whose: Whose,
    /// Only this game, and not the whole night
    #[arg(long)]
    pub game: Option<u8>,
    /// Who really bowled. If they have that game too, the two swap
    #[arg(long, value_name = "BOWLER")]
    pub to: Option<String>,
    /// The team that it was really for
    #[arg(long, value_name = "TEAM")]
    pub to_team: Option<String>,
    /// The week that it was really for
    #[arg(long, value_name = "WEEK")]
    pub to_week: Option<Week>,
    /// When it was really bowled
    #[arg(long)]
    pub date: Option<NaiveDate>,
    /// Add a bowler whom the league doesn't know yet
    #[arg(long)]
    #[serde(default)]
    pub add_bowlers: bool,
}

#[async_trait]
impl Command for CorrectPlacement {
    const ACTION: &'static str = "correct-placement";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        if (&self.to, &self.to_team, self.to_week, self.date) == (&None, &None, None, None) {
            refuse!(
                InvalidValue,
                "nothing says what to correct",
                Input::To,
                Input::ToTeam,
                Input::ToWeek,
                Input::Date
            );
        }
        let games = self.whose.games(draft, self.game)?;
        if self.add_bowlers
            && let Some(name) = self.to.as_ref()
        {
            draft.warn_if_known(name, Action::PeopleAdd);
        }
        let bowler = self
            .to
            .as_deref()
            .map(|name| draft.find_or_add(name, None, None, self.add_bowlers).map_err(about(Input::To)))
            .transpose()?;
        let team = self
            .to_team
            .as_deref()
            .map(|name| team_id(draft, name).map_err(about(Input::ToTeam)))
            .transpose()?;
        let mut moved: Vec<GameId> = Vec::new();
        for Game { id, placement: old, .. } in games {
            let week = self.to_week.unwrap_or(old.week);
            let team = team.or(old.team);
            let date = self.date.or(old.date);
            let stays = (week, team) == (old.week, old.team);
            let slot = LineupSlot { week, bowler, team, position: None, date };
            let swapped = recorded_game(draft, slot, old.number, |_| false)
                .filter(|other| bowler.is_some() && stays && other.id != id);
            let mut position = if stays { old.position } else { None };
            if let Some(Game { id: other, placement: theirs, .. }) =
                swapped.filter(|other| other.placement.team == team).cloned()
            {
                draft.move_game(other, Placement { bowler: old.bowler, position, ..theirs })?;
                position = theirs.position;
                moved.push(other);
            }
            draft.move_game(
                id,
                Placement { week, team, date, position, bowler: bowler.or(old.bowler), ..old },
            )?;
            moved.push(id);
        }
        Ok(moved.into_iter().try_for_each(|game| check_game(draft, game))?)
    }
}

/// Correct the order in which a team bowled
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CorrectLineup {
    pub team: String,
    /// In order, from the lead-off. Anyone left out follows them
    #[arg(required = true, value_name = "BOWLER")]
    pub bowlers: Vec<String>,
    #[arg(long)]
    pub week: Week,
    /// Only this game, and not the whole night
    #[arg(long)]
    pub game: Option<u8>,
}

#[async_trait]
impl Command for CorrectLineup {
    const ACTION: &'static str = "correct-lineup";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let team = team_id(draft, &self.team)?;
        let mut order: Vec<GameId> = Vec::new();
        for bowler in &self.bowlers {
            let whose = Whose { bowler: bowler.clone(), week: self.week, team: Some(self.team.clone()) };
            order.extend(whose.games(draft, self.game)?.iter().map(|game| game.id));
        }
        let in_lineup = |at: Placement| {
            at.team == Some(team) && at.position.is_some() && self.game.is_none_or(|only| at.number == only)
        };
        let mut games: Vec<_> =
            draft.games_of_week(self.week).filter(|game| in_lineup(game.placement)).cloned().collect();
        let rank = |game: &Game| order.iter().position(|&id| id == game.id).unwrap_or(usize::MAX);
        games.sort_by_key(|game| (game.placement.number, rank(game), game.placement.position));
        for lineup in games.chunk_by(|a, b| a.placement.number == b.placement.number) {
            for (game, position) in lineup.iter().zip(1..) {
                draft.move_game(game.id, Placement { position: Some(position), ..game.placement })?;
            }
        }
        Ok(())
    }
}

/// Strike out a game that should never have been recorded
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct Void {
    #[command(flatten)]
    #[serde(flatten)]
    pub whose: Whose,
    /// Only this game, and not the whole night
    #[arg(long)]
    pub game: Option<u8>,
}

#[async_trait]
impl Command for Void {
    const ACTION: &'static str = "void";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let games = self.whose.games(draft, self.game)?;
        Ok(games.iter().try_for_each(|game| draft.void_game(game.id))?)
    }
}

/// Say that a score which `check` doubts is right
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct ConfirmScore {
    #[command(flatten)]
    #[serde(flatten)]
    pub whose: Whose,
    /// Which game of the night
    #[arg(long)]
    pub game: u8,
}

#[async_trait]
impl Command for ConfirmScore {
    const ACTION: &'static str = "confirm";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.week(self.whose.week).await?;
        let game = self.whose.game(draft, self.game)?;
        Ok(draft.confirm_score(game.id)?)
    }
}
