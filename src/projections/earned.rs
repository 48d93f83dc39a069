//! One achievement that a bowler has earned.

use chrono::NaiveDate;

use crate::league::{AchievementOccasion, TeamId};

#[derive(Debug, Clone)]
pub struct Earned {
    pub token: AchievementOccasion,
    pub team: Option<TeamId>,
    pub date: Option<NaiveDate>,
    /// The score of the game, or of the series if the achievement is for a series.
    pub pins: i32,
    /// The bowler's average on that night. It is `None` on a newcomer's first night.
    pub average: Option<i32>,
    /// The records that say that the award was handed over. For a once-a-season achievement, a record may name
    /// a different night, if a correction has since moved the achievement.
    pub handed_over: Vec<AchievementOccasion>,
}
