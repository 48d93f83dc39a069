use serde::Deserialize;

use super::{caveat, known_by_totals};
use crate::{
    league::{AchievementOccasion, Refusal, Score, Week},
    projections::{
        Earned, Figures,
        achievements::{achievements, no_longer_earned},
    },
    reports::{
        Block, Cell, Document, Link, SeasonReport, Table, Value,
        cells::{self, bowler_cell, find_bowler, team_cell, week_name},
        counted, row,
    },
};

const COLUMNS: [&str; 11] = [
    "week",
    "date",
    "bowler",
    "team",
    "achievement",
    "game",
    "score",
    "average",
    "handed_over",
    "member_id:Member number",
    "note",
];

/// What was earned on a night, or in the season, from the league's table of achievements
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct Achievements {
    /// This week, and not the last one under way
    #[arg(long, conflicts_with = "whole_season")]
    pub week: Option<Week>,
    /// Every week, as the association wants it
    #[arg(long)]
    pub whole_season: bool,
    /// Only this bowler's, in every week unless one is given
    #[arg(long)]
    pub bowler: Option<String>,
    /// Only those that are not handed over, in every week unless one is given
    #[arg(long)]
    pub outstanding: bool,
}

impl SeasonReport for Achievements {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let person = self.bowler.as_deref().map(|name| find_bowler(figures, name)).transpose()?;
        let is_one_night =
            self.week.is_some() || !(self.whole_season || self.outstanding || person.is_some());
        let week = is_one_night.then(|| figures.week_or_current(self.week)).transpose()?;
        let is_wanted = |token: &AchievementOccasion| {
            week.is_none_or(|week| week == token.week) && person.is_none_or(|person| person.is(token.bowler))
        };

        let earned = achievements(figures);
        let mut data = Table::new(COLUMNS);
        for one in earned
            .iter()
            .filter(|it| is_wanted(&it.token) && (!self.outstanding || it.handed_over.is_empty()))
        {
            data.push(token_row(figures, &one.token, Some(one)));
        }
        for token in
            no_longer_earned(figures, &earned).into_iter().filter(|it| is_wanted(it) && !self.outstanding)
        {
            data.push(token_row(figures, token, None));
        }

        let whose = person.map(|person| format!(" of {}", figures.name(person.id))).unwrap_or_default();
        let what = if self.outstanding { "Outstanding achievements" } else { "Achievements" };
        let mut document = cells::document(
            figures,
            match week.filter(|&week| week >= Week::FIRST) {
                Some(week) => format!("{what}{whose} in {}", week_name(figures, week)),
                None => format!("{what}{whose} {}", cells::through(figures, figures.current_week())),
            },
        );
        document.push(if figures.season.latest_rules().achievements.table().is_empty() {
            Block::Text("The league has no table of achievements. It is set in the rules.".into())
        } else if data.rows.is_empty() {
            Block::Text("There are none.".into())
        } else {
            let is_news = |name: &str| week.is_none() || !["week", "date"].contains(&name);
            data.clone().keeping(is_news).without_blank_columns().into()
        });
        document.caveats = caveats(figures, week);
        Ok(Document { data: Some(data), ..document }.with_caveats_shown())
    }
}

fn token_row(figures: &Figures<'_>, token: &AchievementOccasion, earned: Option<&Earned>) -> Vec<Cell> {
    let people = figures.people();
    let is_handed_over = earned.is_none_or(|it| !it.handed_over.is_empty());
    row![
        Cell::from(token.week).link(Link::Week(token.week)),
        earned.and_then(|it| it.date),
        bowler_cell(figures, token.bowler),
        earned.and_then(|it| it.team).map(|team| team_cell(figures, team)),
        &token.achievement,
        token.game,
        earned.map(|it| it.pins),
        Cell::from(earned.and_then(|it| it.average)).link(Link::WhyAverage(token.bowler, token.week)),
        if is_handed_over { Value::Text("yes".into()) } else { Value::Blank },
        people.get(token.bowler).and_then(|person| people.member_id(person)),
        earned.is_none().then_some("No longer earned"),
    ]
}

fn caveats(figures: &Figures<'_>, week: Option<Week>) -> Vec<String> {
    let table = figures.season.latest_rules().achievements.table();
    let games =
        figures.lines().filter(|line| week.is_none_or(|week| week == line.week)).flat_map(|it| &it.games);
    let totals = games
        .filter(|played| {
            matches!(played.game.score, Score::Bowled(_))
                && figures.season.counts_in_averages(played.game.placement.week)
        })
        .count();
    let from_balls = table.iter().filter(|it| it.kind.needs_balls() && totals > 0).map(|it| it.title());
    let is_carried = week.is_none_or(|week| figures.season.is_carried(week)) && !table.is_empty();
    let carried = if is_carried { known_by_totals(figures) } else { None };
    [
        caveat(&format!("Not looked for in {} with no balls on record", counted(totals, "game")), from_balls),
        caveat("Games that are known only by their sum earn nothing", carried),
    ]
    .into_iter()
    .flatten()
    .collect()
}
