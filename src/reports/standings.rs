use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{Cell, Document, Link, SeasonReport, Table, Value, row};
use crate::{
    league::{Refusal, Week, names, refuse},
    projections::{Figures, Standing},
};

/// The teams by points won
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Standings {
    /// Through this week, and not the last one under way
    #[arg(long)]
    pub week: Option<Week>,
    /// This segment of a split season, from 1, and not the current one
    #[arg(long, conflicts_with = "whole_season")]
    pub segment: Option<u8>,
    /// All of a split season's segments together
    #[arg(long)]
    pub whole_season: bool,
    /// Only this division
    #[arg(long)]
    pub division: Option<String>,
}

impl SeasonReport for Standings {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let (weeks, division) = (self.weeks(figures)?, self.division(figures)?);
        let through = *weeks.end();
        let mut table = Table::new([
            "place",
            "team",
            "won",
            "lost",
            "unearned",
            "pending",
            "scratch_pins",
            "total_pins",
            "percent:Won %",
        ]);
        for standing in figures.standings(weeks.clone(), division) {
            let Standing { team, outcome, scratch_pins, total_pins, .. } = standing;
            let place = Cell::from(standing.place).link(Link::WhyPlace(team.id, through));
            let (won, lost, unearned, pending) =
                (outcome.won, outcome.lost, outcome.unearned, outcome.pending);
            table.push(row![
                place,
                figures.team_cell(team.id),
                won,
                lost,
                unearned,
                pending,
                scratch_pins,
                total_pins,
                standing.percent()
            ]);
        }
        let of_division = division.map(|division| format!(", {division}")).unwrap_or_default();
        let from = if *weeks.start() > Week::FIRST {
            format!(" from week {}", weeks.start())
        } else {
            String::new()
        };
        Ok(figures.document(format!("Standings{of_division}{from} {}", figures.through(through))).with(table))
    }
}

impl Standings {
    pub fn weeks(&self, figures: &Figures<'_>) -> Result<RangeInclusive<Week>, Refusal> {
        let (through, segments) = (figures.week_or_current(self.week)?, figures.season.segments());
        let Some(number) = self.segment else {
            return Ok(if self.whole_season {
                Week::FIRST..=through
            } else {
                figures.segment_through(through)
            });
        };
        match segments.get(usize::from(number).wrapping_sub(1)) {
            Some(segment) => Ok(*segment.start()..=through.min(*segment.end())),
            None => refuse!(InvalidValue, "the season has no segment {number}: give 1 to {}", segments.len()),
        }
    }

    pub fn division<'a>(&self, figures: &Figures<'a>) -> Result<Option<&'a str>, Refusal> {
        let Some(asked) = &self.division else { return Ok(None) };
        let divisions = || figures.season.teams.values().filter_map(|team| team.division.as_deref());
        match divisions().find(|division| names::key(division) == names::key(asked)) {
            None => refuse!(
                InvalidValue,
                "the season has no division \"{asked}\"{}",
                names::hint(asked, divisions())
            ),
            found => Ok(found),
        }
    }
}

impl Standing<'_> {
    pub fn percent(&self) -> Value {
        Value::percentage(self.outcome.won.thousandths(), self.outcome.decided().thousandths())
    }
}
