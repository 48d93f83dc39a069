//! Reads the score file (`.s00`) of a bowling center's scoring system. The file holds one night. It is
//! converted here to the table that each import expects, so all later steps are shared with other files.
//!
//! The file's two layouts were worked out from one center's files, with no specification.

mod fixed;
mod sheets;
mod tabbed;

use std::collections::HashSet;

use chrono::NaiveDate;

use super::{
    ReadOptions, Source,
    grid::FileLine,
    header::{FoundHeader, Header},
    layout::{Layout, Rename},
    values::{self, quoted},
};
use crate::league::{Code, Refusal, Warning, Week, refusal};

struct ExportedNight {
    week: Week,
    date: NaiveDate,
    teams: Vec<ExportedTeam>,
    games: Vec<ExportedGame>,
    /// The highest average that the file can state. That value may stand for any higher average.
    highest_average: Option<i32>,
}

struct ExportedTeam {
    line: usize,
    number: i32,
    name: String,
}

/// One game of one bowler.
struct ExportedGame {
    line: usize,
    team: i32,
    position: i32,
    number: i32,
    lane: i32,
    name: String,
    sex: String,
    role: BowlerStatus,
    kind: Kind,
    score: i32,
    average: i32,
    handicap: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BowlerStatus {
    Regular,
    Substitute,
    /// The lineup position is a vacancy, though someone may have bowled in it.
    Vacancy,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Bowled,
    Absent,
    Vacant,
    Unplayed,
}

/// Recognizes a score file by its content, whatever its name.
pub fn is_score_file(source: &Source) -> bool {
    fixed::is_it(&source.bytes) || tabbed::is_it(source)
}

pub fn table(
    source: &Source,
    options: &ReadOptions,
    layouts: &[&'static Layout],
) -> Result<FoundHeader, Refusal> {
    source.check_size()?;
    let night = if fixed::is_it(&source.bytes) { fixed::read(source)? } else { tabbed::read(source)? };
    if let Some(stray) =
        night.games.iter().find(|game| night.teams.iter().all(|team| team.number != game.team))
    {
        return Err(
            damaged(format!("team {} has no line of its own", stray.team)).at(source.line(stray.line))
        );
    }
    let mut seen = HashSet::new();
    if let Some(again) = night.games.iter().find(|game| !seen.insert((game.team, game.position, game.number)))
    {
        return Err(damaged("this position's game is in it twice").at(source.line(again.line)));
    }
    let layout = layouts[0];
    let mut warnings = Vec::<Warning>::new();
    let rows = match layout.name {
        "scores" | "history" => sheets::scores(&night),
        "roster" => sheets::roster(&night, source, &mut warnings),
        "schedule" => sheets::pairings(&night, source)?,
        _ => {
            let problem = format!("this is a score file from the lanes, which has no {}", layout.name);
            return Err(source
                .refusal(Code::UnreadableFile, problem)
                .fix("read it as scores, a roster or a schedule"));
        }
    };
    let lines = rows.into_iter().map(|(number, cells)| FileLine::of(number, cells));
    let mut body: Vec<_> = lines.collect::<Result<_, _>>().map_err(|refusal| refusal.at(source.place()))?;
    body.sort_by_key(|line| line.number);
    let renames: Vec<_> =
        options.column.iter().map(|text| Rename::read(text, layouts)).collect::<Result<_, _>>()?;
    let header = Header::of(body.remove(0), layout, &renames);
    Ok(FoundHeader { file: source.name.clone(), header, body, warnings })
}

/// The most lines that a score file may have. A real night has a few hundred.
const MOST_LINES: usize = 10_000;

fn check_length(source: &Source, lines: usize) -> Result<(), Refusal> {
    if lines > MOST_LINES {
        return Err(source
            .refusal(Code::TooLarge, format!("it has more than {MOST_LINES} lines, which no night has")));
    }
    Ok(())
}

fn damaged(problem: impl std::fmt::Display) -> Refusal {
    refusal!(
        UnreadableFile,
        "this score file from the lanes is damaged, or in a layout that is not known, as {problem}",
        "ask the centre for it again"
    )
}

/// Parses a numeric field, in which a blank means 0.
fn number(text: &str, what: &str, range: std::ops::RangeInclusive<i32>) -> Result<i32, Refusal> {
    let text = Some(text.trim()).filter(|text| !text.is_empty()).unwrap_or("0");
    text.parse()
        .ok()
        .filter(|number| range.contains(number))
        .ok_or_else(|| damaged(format!("{} is not {what}", quoted(text))))
}

fn week(text: &str) -> Result<Week, Refusal> {
    values::week(text.trim()).map_err(|_| damaged(format!("{} is not a week", quoted(text.trim()))))
}

/// The fields of a game's line, as both layouts write them.
struct GameLineFields<'a> {
    team: &'a str,
    position: &'a str,
    game: &'a str,
    lane: &'a str,
    name: &'a str,
    sex: &'a str,
    role: &'a str,
    kind: &'a str,
    score: &'a str,
    average: &'a str,
    handicap: &'a str,
}

impl GameLineFields<'_> {
    fn game(&self, line: usize) -> Result<ExportedGame, Refusal> {
        let score = number(self.score, "a score", 0..=9999)?;
        let role = match self.role.trim() {
            "" => BowlerStatus::Regular,
            "S" => BowlerStatus::Substitute,
            "V" => BowlerStatus::Vacancy,
            other => return Err(damaged(format!("{} is no bowler's role", quoted(other)))),
        };
        let kind = match self.kind.trim() {
            "S" => Kind::Bowled,
            "A" => Kind::Absent,
            "V" => Kind::Vacant,
            "" if score == 0 => Kind::Unplayed,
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
