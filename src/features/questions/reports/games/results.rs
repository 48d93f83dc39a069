//! What a search for games finds: each game's row, and the table of them.

use chrono::NaiveDate;

use super::GameKind;
use crate::{
    league::Week,
    reports::{Cell, RowCount, Table, row},
    scoring::System,
};

pub(super) const COLUMNS: [&str; 18] = [
    "league",
    "season",
    "week",
    "date",
    "bowler",
    "team",
    "opponent:Against",
    "lanes",
    "game",
    "kind",
    "score",
    "average:Avg",
    "handicap:Hcp",
    "position:Pos",
    "substitute:Sub",
    "in_average",
    "for_team",
    "scoring",
];

pub(super) struct GameRow {
    pub league: String,
    pub season: String,
    pub week: Week,
    pub date: Option<NaiveDate>,
    pub bowler: Cell,
    /// A number that identifies the same person in every league.
    pub person: Option<usize>,
    pub team: Option<String>,
    pub opponent: Option<String>,
    pub lanes: Option<String>,
    pub game: u8,
    pub kind: GameKind,
    /// The score, or `None` for a blind or a vacancy, which nobody bowled.
    pub score: Option<i32>,
    pub scoring: System,
}

/// The result of a search: either a list's rows or its sums.
pub(super) struct SearchResult {
    pub data: Table,
    pub games: usize,
    /// The value for `Document::all_rows`.
    pub all_rows: Option<RowCount>,
    pub caveats: Vec<String>,
}

impl GameRow {
    /// Returns the row's cells. `rest` supplies the columns from `average` to `for_team`.
    pub(super) fn cells(self, rest: [Cell; 6]) -> Vec<Cell> {
        let [average, handicap, position, substitute, in_average, for_team] = rest;
        row![
            self.league,
            self.season,
            self.week,
            self.date,
            self.bowler,
            self.team,
            self.opponent,
            self.lanes,
            self.game,
            self.kind.name(),
            self.score,
            average,
            handicap,
            position,
            substitute,
            in_average,
            for_team,
            self.scoring.to_string(),
        ]
    }
}
