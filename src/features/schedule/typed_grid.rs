//! Takes a schedule that is typed or pasted as a grid of team numbers.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::record_lane_assignments;
use crate::{
    app::{Command, CommandContext, Result},
    league::{Refusal, Week, refusal, refuse, warning},
    sheets::standings_pdf::{PrintedPair, PrintedWeek},
};

/// Take the schedule from a grid of team numbers, with a line for each week
#[derive(Debug, Clone, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TypeSchedule {
    /// Lines such as "5: 1-2 3-4 5-6" or "Wk06 Position round", from the lowest lanes up
    pub grid: String,
    /// The week of the first line, if the lines have no week numbers [default: 1]
    #[arg(long, value_name = "WEEK")]
    pub from_week: Option<Week>,
    /// The league's lowest lane [default: the one that it has, or 1]
    #[arg(long, value_name = "LANE")]
    pub first_lane: Option<u8>,
}

#[async_trait]
impl Command for TypeSchedule {
    const ACTION: &'static str = "schedule-type";

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let first_lane = self.first_lane.or(draft.season().lowest_lane()).unwrap_or(1);
        if first_lane == 0 {
            refuse!(InvalidValue, "lanes count from 1");
        }
        let weeks = read_grid(&self.grid, self.from_week.unwrap_or(Week::FIRST), first_lane.into())?;
        if self.grid.contains('/') {
            draft.warn(warning!(
                LeftOut,
                "the grid's dates are not used, so the weeks keep the dates that they have"
            ));
        }
        Ok(record_lane_assignments::replace(draft, &weeks)?)
    }
}

struct TypedLine {
    week: Option<Week>,
    teams: Vec<u16>,
    is_position_round: bool,
}

fn read_grid(grid: &str, from_week: Week, mut first_lane: u16) -> Result<Vec<PrintedWeek>, Refusal> {
    let mut lines = Vec::new();
    for text in grid.lines().filter(|text| text.chars().any(char::is_alphanumeric)) {
        lines.push((text.trim(), read_line(text)?));
    }
    // Week 1 is usually 1-2 3-4 too, so a first line gives the lanes only if it says so or the weeks are numbered.
    if let [(text, first), rest @ ..] = &lines[..]
        && first.week.is_none()
        && (text.to_lowercase().contains("lane") || rest.iter().any(|(_, line)| line.week.is_some()))
    {
        first_lane = first.teams.first().copied().unwrap_or(first_lane);
        lines.remove(0);
    }
    let mut weeks: Vec<PrintedWeek> = Vec::new();
    for (text, line) in lines {
        let week = line.week.unwrap_or(weeks.last().map_or(from_week, |last| last.week.next()));
        week.check()?;
        if weeks.iter().any(|earlier| earlier.week == week) {
            refuse!(InvalidValue, "the grid has week {week} twice", "keep one line");
        }
        if line.teams.is_empty() && !line.is_position_round {
            refuse!(
                InvalidValue,
                "the line \"{text}\" has no matches",
                "write them as 1-2 3-4, or remove the line"
            );
        }
        let lanes = (u32::from(first_lane)..).step_by(2).map(|left| format!("{left}-{}", left + 1));
        let (matches, _) = line.teams.as_chunks::<2>();
        let pairs = matches.iter().zip(lanes).map(|(&teams, lanes)| PrintedPair { lanes, teams });
        weeks.push(PrintedWeek {
            week,
            date: None,
            pairs: pairs.collect(),
            is_position_round: line.is_position_round,
        });
    }
    if weeks.is_empty() {
        refuse!(InvalidValue, "the grid has no weeks", "write a line such as 1-2 3-4 for each");
    }
    Ok(weeks)
}

fn read_line(text: &str) -> Result<TypedLine, Refusal> {
    let lower = text.to_lowercase().replace("bye", " 0 ");
    // What follows "position", such as the lane that the leaders start on, is not a match.
    let (matches, is_position_round) =
        lower.split_once("position").map_or((&*lower, false), |(before, _)| (before, true));
    let pieces = matches.split(['-', '–']).map(numbers_in).collect::<Result<Vec<_>, _>>()?;
    // Between two dashes are the second team of one match and the first of the next.
    if let [first, middle @ .., last] = &pieces[..]
        && (!(1..=2).contains(&first.len()) || middle.iter().any(|piece| piece.len() != 2) || last.len() != 1)
    {
        refuse!(
            InvalidValue,
            format!("a match in the line \"{}\" lacks a team", text.trim()),
            "write each as 3-4 or 3-BYE"
        );
    }
    let mut teams = pieces.concat();
    let week = if teams.len() % 2 == 1 { Some(Week(teams.remove(0))) } else { None };
    Ok(TypedLine { week, teams, is_position_round })
}

/// Returns the numbers in a text, without those of a date such as 09/10.
fn numbers_in(text: &str) -> Result<Vec<u16>, Refusal> {
    let words = text.split([' ', '\t', ',']).filter(|word| !word.contains('/'));
    let runs =
        words.flat_map(|word| word.split(|c: char| !c.is_ascii_digit())).filter(|digits| !digits.is_empty());
    runs.map(|digits| {
        digits.parse::<u16>().map_err(|_| refusal!(InvalidValue, "{digits} is not a team's number"))
    })
    .collect()
}
