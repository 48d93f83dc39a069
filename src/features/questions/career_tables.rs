//! The tables that show a bowler's career.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::{
    league::Tally,
    projections::{BOOK_GAMES, BallStatistics, Career, SuccessRate, TrendNight},
    reports::{
        Block, Document, Table, Value, row,
        words::{counted, listed},
    },
    scoring::System,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CareerPart {
    /// Each season's average, and the composite
    Seasons,
    /// Each year's highest and composite book average
    Years,
    /// The average, week by week
    Trend,
    /// Strikes, spares and the like, where balls were recorded
    Balls,
}

pub fn left_out(damaged: &[String]) -> Vec<String> {
    damaged.iter().map(|league| format!("{league} is damaged, and is left out")).collect()
}

/// Returns a caveat that names the other scoring systems, whose seasons are left out. The list is empty if
/// there are none.
pub fn not_of(scoring: System, others: impl IntoIterator<Item = System>) -> Vec<String> {
    let others: BTreeSet<_> = others.into_iter().filter(|&other| other != scoring).collect();
    let said = format!(
        "This is {} only, and leaves out {}",
        scoring.in_words(),
        listed(others.iter().map(|other| other.in_words()))
    );
    Vec::from_iter((!others.is_empty()).then_some(said))
}

impl Career {
    pub fn caveats(&self) -> Vec<String> {
        [left_out(&self.unreadable), not_of(self.scoring, self.other_systems.iter().copied())].concat()
    }

    /// Returns the career as a document. With `only`, it has just that table. Otherwise it has the seasons,
    /// followed by the yearly averages and the ball statistics if there are any.
    pub fn document(&self, only: Option<CareerPart>) -> Document {
        let mut document = Document::new(&self.name).with(self.table(only.unwrap_or(CareerPart::Seasons)));
        if self.undated > 0 {
            let games = counted(self.undated, "game");
            document
                .push(Block::Text(format!("Left out: {games} with no date, which may fall on these dates.")));
        }
        if only.is_none() && self.years().iter().any(|year| year.composite().is_some()) {
            document.push(self.table(CareerPart::Years));
        }
        let uncertified = self.seasons.iter().filter(|season| !season.is_certified && only.is_none());
        for season in uncertified {
            let league = &season.league;
            let name = &season.name;
            document.push(Block::Text(format!(
                "{league}, {name}, is not certified, so it makes no book average."
            )));
        }
        if only.is_none() && self.balls().strikes.games > 0 {
            document.push(self.table(CareerPart::Balls));
        }
        document.caveats = self.caveats();
        document.with_caveats_shown()
    }

    pub fn table(&self, part: CareerPart) -> Table {
        match part {
            CareerPart::Seasons => self.seasons_table(),
            CareerPart::Years => self.years_table(),
            CareerPart::Trend => self.trend_table(),
            CareerPart::Balls => balls_table(self.balls()),
        }
    }

    fn seasons_table(&self) -> Table {
        let mut table = Table::new(["league", "season", "games", "pins", "average"]);
        for season in &self.seasons {
            let tally = season.tally();
            table.push(row![&season.league, &season.name, tally.games, tally.pins, tally.average()]);
        }
        let all = self.composite();
        table.push_total(row!["All", Value::Blank, all.games, all.pins, all.average()]);
        table
    }

    fn years_table(&self) -> Table {
        let mut table = Table::new(["year", "highest", "league:Highest in", "games", "pins", "composite"])
            .caption(format!("Book averages, which need {BOOK_GAMES} games"));
        for year in self.years() {
            let (highest, league) =
                year.highest.map(|season| (season.tally().average(), &season.league)).unzip();
            let Tally { pins, games } = year.all;
            table.push(row![year.year.to_string(), highest, league, games, pins, year.composite()]);
        }
        table
    }

    fn trend_table(&self) -> Table {
        let mut table =
            Table::new(["league", "season", "week", "date", "games", "pins", "average", "running_average"]);
        for TrendNight { season, week, date, night, so_far } in self.trend() {
            table.push(row![
                &season.league,
                &season.name,
                week,
                date,
                night.games,
                night.pins,
                night.average(),
                so_far.average()
            ]);
        }
        table
    }
}

fn balls_table(balls: BallStatistics) -> Table {
    let mut table =
        Table::new(["statistic", "value", "made", "chances:Out of", "games"]).caption("Ball by ball");
    let SuccessRate { made, chances, games } = balls.first_ball;
    let average = (made * 100).checked_div(chances).map(|digits| Value::Decimal { digits, places: 2 });
    table.push(row!["First-ball average", average, made, chances, games]);
    for (name, SuccessRate { made, chances, games }) in [
        ("Strike %", balls.strikes),
        ("Spare %", balls.spares),
        ("Single-pin spare %", balls.single_pins),
        ("Split conversion %", balls.splits),
        ("Clean game %", balls.clean_games),
    ] {
        table.push(row![name, Value::percentage(made, chances), made, chances, games]);
    }
    let longest = if games > 0 { Some(balls.longest_string) } else { None };
    table.push(row!["Longest string of strikes", longest, Value::Blank, Value::Blank, games]);
    table
}
