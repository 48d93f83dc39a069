//! Blank sheets for an upcoming night: one to fill in by hand, and one to type into.

use serde::Deserialize;

use crate::{
    league::{Holder, Match, Person, Refusal, Week, refuse},
    projections::{
        AppliedAverage, ExpectedTeam, Figures, Handicap,
        bowlers::{self, known_before},
        lineups::expected_team,
        sheets::sheets,
        tonight::{awaits_scores, coming_week},
    },
    reports::{
        Block, Cell, Document, Link, SeasonReport, Table, Value,
        cells::{self, bowler_cell, match_heading, numbered_name, postponement_note, team_cell, week_name},
        row,
    },
};

/// Recap sheets to fill in at the lanes, with the lineups, averages and handicaps
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct BlankRecaps {
    /// This week, and not the next one to be bowled
    #[arg(long)]
    pub week: Option<Week>,
    /// Only this team's match
    #[arg(long)]
    pub team: Option<String>,
}

/// A scores sheet with a night's lineups: type in the scores, and import it
#[derive(Debug, Clone, Default, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct ScoresSheet {
    /// This week, and not the next one to be bowled
    #[arg(long)]
    pub week: Option<Week>,
    /// Only this team's match
    #[arg(long)]
    pub team: Option<String>,
}

impl SeasonReport for BlankRecaps {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let night = Upcoming::new(figures, self.week, self.team.as_deref())?;
        let mut document =
            cells::document(figures, format!("Recap sheets for {}", week_name(figures, night.week)));

        let substitutes = night.substitutes();
        for pairing in &night.matches {
            let postponed = postponement_note(figures, pairing, night.week).map(|note| format!(" ({note})"));
            let heading = match_heading(figures, pairing, night.week) + &postponed.unwrap_or_default();
            // The printed sheets are cut apart, so each heading names the week.
            document.push(Block::Heading(format!("Week {}. {heading}", night.week)));
            let teams = pairing.teams().map(|team| expected_team(figures, team, night.week));
            document.push(Block::Abreast(2, teams.map(|team| night.form(&team)).collect()));
            document.blocks.extend(substitutes.clone().map(Block::Text));
            document.push(Block::Text(format!("\nCaptains' signatures: {0}   {0}", "_".repeat(32))));
        }
        Ok(Document { data: Some(night.scores_table()), ..document })
    }
}

impl SeasonReport for ScoresSheet {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        let night = Upcoming::new(figures, self.week, self.team.as_deref())?;
        let title = format!("Scores for {}", week_name(figures, night.week));
        Ok(cells::document(figures, title).with(night.scores_table()))
    }
}

struct Upcoming<'f, 'a> {
    figures: &'f Figures<'a>,
    week: Week,
    games: u8,
    matches: Vec<Match>,
}

impl<'f, 'a> Upcoming<'f, 'a> {
    fn new(figures: &'f Figures<'a>, week: Option<Week>, team: Option<&str>) -> Result<Self, Refusal> {
        let coming = coming_week(figures);
        let current = figures.current_week();
        let is_last_week_open = figures.season.check_week(coming).is_err() && awaits_scores(figures, current);
        let week = week.unwrap_or(if is_last_week_open { current } else { coming });
        figures.season.check_week(week)?;
        let mut matches = sheets(figures, week);
        if matches.is_empty() {
            refuse!(UnknownTeam, "no team bowls in week {week}", "import a roster first");
        }
        if let Some(team) = team.map(|team| figures.season.find_team(team)).transpose()? {
            matches.retain(|pairing| pairing.has(team.id));
            if matches.is_empty() {
                refuse!(
                    UnknownTeam,
                    format!("{} has no match in week {week}", team.name),
                    "give another team or week"
                );
            }
        }
        Ok(Self { figures, week, games: figures.season.games_in(week), matches })
    }

    fn scores_table(&self) -> Table {
        let before = ["week", "team", "bowler", "position:Pos", "average:Avg", "handicap:Hcp"];
        let mut table = Table { is_form: true, ..Table::with_games(&before, self.games, &["date"]) };
        for team in self.matches.iter().flat_map(Match::teams) {
            let expected = expected_team(self.figures, team, self.week);
            for (&(holder, applying), position) in expected.lineup.iter().zip(1_u8..) {
                let [name, average, handicap] = self.bowler_cells(holder, applying);
                let mut cells =
                    row![self.week, team_cell(self.figures, team), name, position, average, handicap];
                cells.extend((0..self.games).map(|_| {
                    Cell::from(self.vacancy_score(holder, applying).map(|pins| Value::Marked("v", pins)))
                }));
                // The date is included because a make-up's date decides which averages apply.
                cells.push(expected.date.into());
                table.push(cells);
            }
        }
        table.without_blank("date")
    }

    fn form(&self, expected: &ExpectedTeam) -> Table {
        let rules = self.figures.season.rules_in(self.week);
        let table = Table::with_games(
            &["bowler", "average:Avg", "blind", "handicap:Hcp"],
            self.games,
            &["series", "points:Pts"],
        );
        let mut table = Table { is_form: true, ..table.caption(numbered_name(self.figures, expected.team)) };
        let each_game = |pins: Option<i32>| {
            let games = (0..self.games).map(move |_| Cell::from(pins));
            games.chain([pins.map(|pins| pins * i32::from(self.games)).into()])
        };
        for &(holder, applying) in &expected.lineup {
            let [name, average, handicap] = self.bowler_cells(holder, applying);
            let blind = holder.bowler().and(applying).map(|(average, _)| rules.blind_score(average.pins));
            let games = each_game(self.vacancy_score(holder, applying));
            table.push(row![name, average, blind, handicap].into_iter().chain(games).collect());
        }
        // This empty row is for a substitute.
        table.push(Vec::new());
        if rules.handicap.is_some() {
            table.push_total(row!["Scratch", expected.average]);
            let label = row!["Handicap", Value::Blank, Value::Blank, Value::Blank];
            table.push_total(label.into_iter().chain(each_game(expected.handicap)).collect());
            table.push_total(row!["Total"]);
        } else {
            table.push_total(row!["Total", expected.average]);
        }
        table.push_total(row!["Points"]);
        table.keeping(|column| match column {
            "handicap" => rules.handicap.is_some(),
            "points" => rules.points.has_head_to_head(),
            _ => true,
        })
    }

    /// Returns a sentence that lists the substitutes with their averages and any handicaps, or `None` if there
    /// are no substitutes.
    fn substitutes(&self) -> Option<String> {
        let figures = self.figures;
        let has_handicap = self.figures.season.rules_in(self.week).handicap.is_some();
        let listed = |person: &&Person| {
            let known = match known_before(figures, person, self.week, None) {
                Some((average, handicap)) if has_handicap => format!("{}/{}", average.pins, handicap.pins),
                Some((average, _)) => average.pins.to_string(),
                None => "(new)".into(),
            };
            format!("{} {known}", figures.name(person.id))
        };
        let all: Vec<_> = bowlers::substitutes(figures, self.week).iter().map(listed).collect();
        let key = if has_handicap { "average/handicap" } else { "average" };
        (!all.is_empty()).then(|| format!("Substitutes, with {key}: {}.", all.join("; ")))
    }

    /// Returns the cells for a bowler's name, average and handicap.
    fn bowler_cells(&self, holder: Holder, applying: Option<(AppliedAverage, Handicap)>) -> [Cell; 3] {
        let link = |why: fn(_, _) -> Link| holder.bowler().map(|bowler| why(bowler, self.week));
        [
            bowler_cell(self.figures, holder),
            Cell::from(applying.map(|(average, _)| average.pins)).link(link(Link::WhyAverage)),
            Cell::from(applying.map(|(_, handicap)| handicap.pins)).link(link(Link::WhyHandicap)),
        ]
    }

    /// Returns a vacancy's score for one game. Returns `None` for a real bowler, whose scores are not known
    /// yet.
    fn vacancy_score(&self, holder: Holder, applying: Option<(AppliedAverage, Handicap)>) -> Option<i32> {
        let rules = self.figures.season.rules_in(self.week);
        if holder.bowler().is_some() {
            return None;
        }
        applying.map(|(average, _)| rules.vacancy_score(average.pins))
    }
}
