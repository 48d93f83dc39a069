//! One night as the lanes' score file has it, and the parsing that both layouts share.

use chrono::NaiveDate;

use crate::{
    league::{Code, Refusal, Week, refusal},
    sheets::{
        cells::values::{self, quoted},
        source::Source,
    },
};

pub struct ExportedNight {
    pub week: Week,
    pub date: NaiveDate,
    pub teams: Vec<ExportedTeam>,
    pub games: Vec<ExportedGame>,
    /// The highest average that the file can state. That value may stand for any higher average.
    pub highest_average: Option<i32>,
}

pub struct ExportedTeam {
    pub line: usize,
    pub number: i32,
    pub name: String,
}

/// One game of one bowler.
pub struct ExportedGame {
    pub line: usize,
    pub team: i32,
    pub position: i32,
    pub number: i32,
    pub lane: i32,
    pub name: String,
    pub sex: String,
    pub role: BowlerStatus,
    pub kind: ExportedScoreKind,
    pub score: i32,
    pub average: i32,
    pub handicap: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BowlerStatus {
    Regular,
    Substitute,
    /// The lineup position is a vacancy, though someone may have bowled in it.
    Vacancy,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExportedScoreKind {
    Bowled,
    Absent,
    Vacant,
    Unplayed,
}

/// The most lines that a score file may have. A real night has a few hundred.
const MOST_LINES: usize = 10_000;

pub fn check_length(source: &Source, lines: usize) -> Result<(), Refusal> {
    if lines > MOST_LINES {
        return Err(source
            .refusal(Code::TooLarge, format!("it has more than {MOST_LINES} lines, which no night has")));
    }
    Ok(())
}

pub fn damaged(problem: impl std::fmt::Display) -> Refusal {
    refusal!(
        UnreadableFile,
        "this score file from the lanes is damaged, or in a layout that is not known, as {problem}",
        "ask the center for it again"
    )
}

/// Parses a numeric field, in which a blank means 0.
pub fn number(text: &str, what: &str, range: std::ops::RangeInclusive<i32>) -> Result<i32, Refusal> {
    let text = Some(text.trim()).filter(|text| !text.is_empty()).unwrap_or("0");
    text.parse()
        .ok()
        .filter(|number| range.contains(number))
        .ok_or_else(|| damaged(format!("{} is not {what}", quoted(text))))
}

pub fn week(text: &str) -> Result<Week, Refusal> {
    values::week(text.trim()).map_err(|_| damaged(format!("{} is not a week", quoted(text.trim()))))
}

/// The fields of a game's line, as both layouts write them.
pub struct GameLineFields<'a> {
    pub team: &'a str,
    pub position: &'a str,
    pub game: &'a str,
    pub lane: &'a str,
    pub name: &'a str,
    pub sex: &'a str,
    pub role: &'a str,
    pub kind: &'a str,
    pub score: &'a str,
    pub average: &'a str,
    pub handicap: &'a str,
}

impl GameLineFields<'_> {
    pub fn game(&self, line: usize) -> Result<ExportedGame, Refusal> {
        let score = number(self.score, "a score", 0..=9999)?;
        let role = match self.role.trim() {
            "" => BowlerStatus::Regular,
            "S" => BowlerStatus::Substitute,
            "V" => BowlerStatus::Vacancy,
            other => return Err(damaged(format!("{} is no bowler's role", quoted(other)))),
        };
        let kind = match self.kind.trim() {
            "S" => ExportedScoreKind::Bowled,
            "A" => ExportedScoreKind::Absent,
            "V" => ExportedScoreKind::Vacant,
            "" if score == 0 => ExportedScoreKind::Unplayed,
            other => return Err(damaged(format!("{} is no kind of score", quoted(other)))),
        };
        Ok(ExportedGame {
            line,
            team: number(self.team, "a team's number", 1..=9999)?,
            position: number(self.position, "a position", 1..=99)?,
            number: number(self.game, "a game's number", 1..=99)?,
            lane: number(self.lane, "a lane", 0..=999)?,
            name: self.name.trim().to_owned(),
            sex: self.sex.trim().to_owned(),
            average: number(self.average, "an average", 0..=999)?,
            handicap: number(self.handicap, "a handicap", -999..=999)?,
            role,
            kind,
            score,
        })
    }
}
