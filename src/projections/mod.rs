//! The figures that are calculated from the games. One pure pass over a season gives every average, handicap
//! and point, with the reason for each. None of them is ever stored, so a correction leaves nothing to repair.

mod achievements;
mod as_bowled;
mod averages;
mod awards;
mod bonuses;
mod bowlers;
mod career;
mod concerns;
mod eligibility;
mod figures;
mod handicap;
mod highs;
mod lane;
mod lines;
mod lineups;
mod matches;
mod meetings;
pub mod money;
mod moved;
mod nights;
mod outlook;
mod playoffs;
mod points;
mod racks;
mod records;
mod score_sheet_rows;
mod sheets;
mod standings;
mod targets;
#[cfg(test)]
mod tests;
mod titles;
mod tonight;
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
pub use verdicts::{Absence, Judgement, Reason, Verdict};
