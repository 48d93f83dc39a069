//! The commands that change no figures: they choose how the standings sheet is printed, name captains, and mark
//! achievements as handed over.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::weekly_sheet::SheetChoices;
use crate::{
    app::{Command, CommandContext, Result},
    features::arguments::{bowler_id, given_or_removed, team_id, week_or_next},
    league::{AchievementOccasion, Week, names, refuse},
    projections::{
        Figures,
        achievements::{achievements, no_longer_earned},
    },
    reports::listed,
};

#[async_trait]
impl Command for SheetChoices {
    const ACTION: &'static str = "league-sheet";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.league();
        Ok(draft.choose_printing(self.over(&draft.league().printing)?)?)
    }
}

/// Name a team's captain
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NameCaptain {
    pub team: String,
    /// One of its bowlers
    #[arg(required_unless_present = "remove")]
    pub bowler: Option<String>,
    /// Leave it without one
    #[arg(long)]
    #[serde(default)]
    pub remove: bool,
}

#[async_trait]
impl Command for NameCaptain {
    const ACTION: &'static str = "team-captain";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let name = given_or_removed(self.bowler.as_deref(), self.remove, "a bowler")?;
        let bowler = name.map(|name| bowler_id(draft, name)).transpose()?;
        Ok(draft.name_captain(team_id(draft, &self.team)?, bowler, week_or_next(draft, None))?)
    }
}

/// Mark a week's achievements as handed over: all of them, or those that are named
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HandOverAchievements {
    /// The week in which they were earned
    pub week: Week,
    /// Only this bowler's achievements
    #[arg(long)]
    pub bowler: Option<String>,
    /// Only this one, as `achievements` lists it
    #[arg(long)]
    pub achievement: Option<String>,
    /// Only those of this game
    #[arg(long)]
    pub game: Option<u8>,
    /// Mark them as not handed over after all
    #[arg(long)]
    #[serde(default)]
    pub remove: bool,
}

#[async_trait]
impl Command for HandOverAchievements {
    const ACTION: &'static str = "week-hand-over";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let bowler = self.bowler.as_deref().map(|name| bowler_id(draft, name)).transpose()?;
        let figures = Figures::of_draft(draft);
        let earned = achievements(&figures);
        let lapsed = if self.remove { no_longer_earned(&figures, &earned) } else { Vec::new() };
        let all = earned
            .iter()
            .map(|it| (&it.token, it.handed_over.clone()))
            .chain(lapsed.into_iter().map(|it| (it, vec![it.clone()])));
        let is_theirs = |token: &AchievementOccasion| {
            let person = figures.people().get(token.bowler);
            token.week == self.week && bowler.is_none_or(|bowler| person.is_some_and(|it| it.is(bowler)))
        };
        let (meant, others): (Vec<_>, Vec<_>) =
            all.filter(|(token, _)| is_theirs(token)).partition(|(token, _)| self.names(token));
        if meant.is_empty() {
            let whose =
                bowler.map_or("nobody has".into(), |bowler| format!("{} has not", figures.name(bowler)));
            match &others[..] {
                [] => refuse!(
                    InvalidValue,
                    format!("{whose} earned anything in week {}", self.week),
                    "check the week"
                ),
                others => refuse!(
                    InvalidValue,
                    format!("{whose} earned that in week {}", self.week),
                    format!("give one of these: {}", listed(others.iter().map(|(token, _)| in_words(token))))
                ),
            }
        }
        let tokens = |(token, marks): (&AchievementOccasion, Vec<AchievementOccasion>)| {
            if self.remove { marks } else { Vec::from_iter(marks.is_empty().then(|| token.clone())) }
        };
        let tokens: Vec<_> = meant.into_iter().flat_map(tokens).collect();
        Ok(tokens.into_iter().try_for_each(|token| draft.hand_over(token, !self.remove))?)
    }
}

impl HandOverAchievements {
    fn names(&self, token: &AchievementOccasion) -> bool {
        self.game.is_none_or(|game| token.game == Some(game))
            && self
                .achievement
                .as_deref()
                .is_none_or(|title| names::key(title) == names::key(&token.achievement))
    }
}

fn in_words(AchievementOccasion { achievement, game, .. }: &AchievementOccasion) -> String {
    game.map_or(format!("\"{achievement}\""), |game| format!("\"{achievement}\" in game {game}"))
}
