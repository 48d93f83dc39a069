//! The figures that are calculated from the games. One pure pass over a season gives every average, handicap
//! and point, with the reason for each. None of them is ever stored, so a correction leaves nothing to repair.

pub mod achievements;
mod as_bowled;
mod averages;
pub mod awards;
mod bonuses;
pub mod bowlers;
mod career;
pub mod concerns;
pub mod eligibility;
mod figures;
mod handicap;
pub mod highs;
mod lane;
mod lines;
pub mod lineups;
mod matches;
pub mod meetings;
pub mod money;
mod moved;
mod nights;
pub mod outlook;
mod playoffs;
mod points;
mod racks;
pub mod records;
pub mod score_sheet_rows;
pub mod sheets;
pub mod standings;
pub mod targets;
#[cfg(test)]
mod tests;
pub mod titles;
pub mod tonight;
mod totals;
mod verdicts;

pub use achievements::Earned;
pub use as_bowled::as_bowled;
pub use averages::{AppliedAverage, Basis, Counted, Window};
pub use awards::{Award, AwardCompetitors, AwardList, AwardScore, NEWCOMERS_BASE_GAMES, Placing, Winner};
pub use bowlers::BowlerSeason;
pub use career::{
    BOOK_GAMES, BallStatistics, Career, LeagueRecord, Likeness, SuccessRate, TrendNight, YearbookEntry,
    YearbookSeason, may_be_one, yearbook,
};
pub use concerns::Concern;
pub use eligibility::{HonorScore, Ineligible};
pub use figures::Figures;
pub use handicap::{Formula, Handicap, TeamBasis, TeamHandicap, TeamLimit};
pub use lane::{Lane, LaneSlot};
pub use lines::{Line, Played, Working};
pub use lineups::ExpectedTeam;
pub use matches::{Lineup, MatchFigures, Round, Side, Slot, Span};
pub use meetings::Meeting;
pub use moved::{
    Amount, Figure, Move, has_outdated_games, is_mid_game, money_moves, moved_by, outdated_entering,
};
pub use nights::NightFigures;
pub use outlook::{Chance, TeamOutlook};
pub use playoffs::{Bracket, Finish, PlayoffMatchResult};
pub use points::{Contest, Outcome, PointsAwarded, Rank, total};
pub use records::{AllTimeRecord, RecordBook, RecordList};
pub use score_sheet_rows::SheetRow;
pub use standings::{Placed, Standing, TableOf};
pub use targets::SeriesNeeded;
pub use titles::{RaceState, TitleRace};
pub use verdicts::{Absence, Judgment, Reason, Verdict};
