//! The commands for a match that wasn't bowled as usual.

use async_trait::async_trait;
use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    app::{Command, CommandContext, Result},
    features::arguments::{about, given_or_removed, slot_of, team_id},
    league::{
        Action, Cause, Input, LineupSlot, OnConflict, Points, Refusal, Score, Week, WeekDraft, recorded_game,
        refusal, refuse, rules::Unopposed,
    },
    sheets,
};

/// Postpone a team's match. Its points are pending until it is bowled
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Postpone {
    /// Either of the two
    pub team: String,
    #[arg(long)]
    pub week: Week,
    /// The new date, which the match's scores then take
    #[arg(long, value_name = "DATE")]
    pub until: Option<NaiveDate>,
}

#[async_trait]
impl Command for Postpone {
    const ACTION: &'static str = "match-postpone";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.week(self.week).await?;
        Ok(draft.postpone(team_id(draft, &self.team)?, self.week, self.until)?)
    }
}

/// Declare that a team forfeits its match, or some games of it
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeclareForfeit {
    pub team: String,
    #[arg(long)]
    pub week: Week,
    /// Only these games, with commas between
    #[arg(long, value_name = "GAME", value_delimiter = ',')]
    #[serde(default)]
    pub games: Vec<u8>,
    /// How the opponent gets the points, if not by the league's rule
    #[arg(long)]
    pub opponent: Option<Unopposed>,
    /// Take the declaration back
    #[arg(long)]
    #[serde(default)]
    pub remove: bool,
}

#[async_trait]
impl Command for DeclareForfeit {
    const ACTION: &'static str = "match-forfeit";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let games = match (self.remove, self.games.is_empty()) {
            (false, true) => (1..=draft.season().games_in(self.week)).collect(),
            (true, false) => refuse!(
                InvalidValue,
                "a forfeit is taken back as a whole",
                "name no games",
                Input::Remove.omit()
            ),
            _ => self.games.clone(),
        };
        let team = team_id(draft, &self.team)?;
        Ok(draft.declare_forfeit(team, self.week, games, self.opponent)?)
    }
}

/// Record the board's ruling on a match's points. It needs a reason
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleOnPoints {
    pub team: String,
    #[arg(long)]
    pub week: Week,
    /// The points that the team wins. It loses the rest
    #[arg(long, value_name = "POINTS", required_unless_present = "remove")]
    pub won: Option<Points>,
    /// The points that its opponent wins, if not all the rest
    #[arg(long, value_name = "POINTS", conflicts_with = "remove")]
    pub opponent_won: Option<Points>,
    /// Take the ruling back, so that the scores decide again
    #[arg(long)]
    #[serde(default)]
    pub remove: bool,
}

#[async_trait]
impl Command for RuleOnPoints {
    const ACTION: &'static str = "match-ruling";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let won = given_or_removed(self.won, self.remove, "the points won")?;
        let team = team_id(draft, &self.team)?;
        Ok(draft.rule_on_points(team, self.week, won, self.opponent_won)?)
    }
}

// The arguments that identify a game which its bowler didn't bowl from start to finish.
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct BrokenGame {
    pub bowler: String,
    #[arg(long)]
    pub week: Week,
    /// Which game of the night
    #[arg(long)]
    pub game: u8,
    /// The team, where the bowler is not on its roster
    #[arg(long)]
    pub team: Option<String>,
    /// The place in the lineup, if not the usual one
    #[arg(long)]
    pub position: Option<u8>,
    /// When it was bowled, for a pre-bowl or a make-up
    #[arg(long)]
    pub date: Option<NaiveDate>,
    /// Change a score that is already recorded. It needs a reason
    #[arg(long)]
    #[serde(default)]
    pub correct: bool,
    /// Add a bowler whom the league doesn't know yet
    #[arg(long)]
    #[serde(default)]
    pub add_bowlers: bool,
}

impl BrokenGame {
    fn slot(&self, draft: &mut WeekDraft) -> Result<LineupSlot, Refusal> {
        let slot = slot_of(draft, &self.bowler, self.team.as_deref(), self.week, self.add_bowlers)?;
        Ok(LineupSlot { position: self.position, date: self.date, ..slot })
    }
}

/// Record a game that a bowler came late to or left, to be figured from its frames
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct RecordPartial {
    #[command(flatten)]
    #[serde(flatten)]
    pub broken: BrokenGame,
    /// Why frames were missed. One who quit without cause scores 0 for them
    #[arg(long)]
    pub cause: Cause,
    /// The frames that were bowled, as in "X 7/ 9-" [default: the balls recorded so far]
    #[arg(long, allow_hyphen_values = true, conflicts_with_all = ["pins", "frames"])]
    pub marks: Option<String>,
    /// In place of marks: the pins that were scored
    #[arg(long, requires = "frames")]
    pub pins: Option<i32>,
    /// In place of marks: how many frames were bowled
    #[arg(long, requires = "pins")]
    pub frames: Option<u8>,
}

#[async_trait]
impl Command for RecordPartial {
    const ACTION: &'static str = "match-partial";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let slot = self.broken.slot(draft)?;
        let number = self.broken.game;
        let cause = self.cause;
        let recorded = recorded_game(draft, slot, number, |_| false).map(|game| &game.score);
        let score = match (&self.marks, self.pins, self.frames, recorded) {
            (Some(marks), None, None, _) => {
                Score::from_frames(marks, cause, draft.season().scoring_in(slot.week))?
            }
            (None, Some(pins), Some(frames), _) => Score::Frames { pins, frames, cause },
            (None, None, None, Some(Score::Balls(card))) if cause != Cause::Late => {
                Score::cut_short(card, cause)
            }
            _ => refuse!(
                InvalidValue,
                "this needs the frames that were bowled, in one form",
                Input::Marks,
                Input::Frames.purpose("with their pins")
            ),
        };
        Ok(draft.record_partial(slot, number, score, OnConflict::correct_if(self.broken.correct))?)
    }
}

/// Record a game that a substitute finished. It counts for the team, and in neither average
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
pub struct RecordShared {
    #[command(flatten)]
    #[serde(flatten)]
    pub broken: BrokenGame,
    /// Who took over
    #[arg(long, value_name = "BOWLER")]
    pub by: String,
    /// The last frame that the first bowler bowled
    #[arg(long, value_name = "FRAME")]
    pub after_frame: u8,
    /// The game's total, or all of it in marks
    #[arg(long, allow_hyphen_values = true)]
    pub score: String,
}

#[async_trait]
impl Command for RecordShared {
    const ACTION: &'static str = "match-substitute";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let slot = self.broken.slot(draft)?;
        if self.broken.add_bowlers {
            draft.warn_if_known(&self.by, Action::PeopleAdd);
        }
        let substitute =
            draft.find_or_add(&self.by, None, None, self.broken.add_bowlers).map_err(about(Input::By))?;
        let pins = sheets::read_cell(&self.score, draft.season().scoring_in(slot.week))?
            .and_then(|(score, _)| score.bowled())
            .ok_or_else(|| refusal!(InvalidValue, "give the game's total, or all of it in marks"))?;
        let score = Score::Shared { pins, frames: self.after_frame, substitute };
        Ok(draft.record_partial(
            slot,
            self.broken.game,
            score,
            OnConflict::correct_if(self.broken.correct),
        )?)
    }
}
