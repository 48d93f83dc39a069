use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{
    Import, begin,
    compare::compare_stated,
    meant_by,
    seating::{SeatedRow, record_week},
};
use crate::{
    app::{Problems, Result, Work},
    league::{BowlerId, Code, Draft, Refusal, Score, Seat, TeamId, Upon, Week, refuse},
    sheets::{self, At, Calendar, ReadOptions, ScoresRow, Sheet, Source},
};

/// Record a sheet of scores
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct ImportScores {
    /// The week, for a sheet that has no column for it
    #[arg(long)]
    pub week: Option<Week>,
    /// The bowler, for a sheet that has no column for them
    #[arg(long)]
    pub bowler: Option<String>,
    /// Change scores that are already recorded. It needs a reason
    #[arg(long)]
    pub correct: bool,
    /// Add bowlers whom the league doesn't know yet
    #[arg(long)]
    pub add_bowlers: bool,
    /// Who a name in the sheet is, as in "Bob=Robert Ito"
    #[arg(long, value_name = "NAME=BOWLER")]
    pub name: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
}

#[async_trait]
impl Import for ImportScores {
    const ACTION: &'static str = "import-scores";
    type Parsed = Sheet<ScoresRow>;

    fn parse(&self, source: &Source, calendar: &Calendar) -> Result<Self::Parsed, Refusal> {
        sheets::read_scores(source, &self.read, calendar)
    }

    async fn decide(&self, sheet: &Self::Parsed, work: &mut Work) -> Result<()> {
        let draft = work.season().await?;
        let problems = begin(sheet, draft);
        let seated = self.record_rows(draft, &sheet.rows, problems)?;
        compare_stated(draft, &seated);
        Ok(())
    }
}

impl ImportScores {
    /// The rows' weeks must be loaded.
    pub(in crate::app) fn record(
        &self,
        draft: &mut Draft,
        rows: &[ScoresRow],
        problems: Problems,
    ) -> Result<()> {
        self.record_rows(draft, rows, problems).map(drop)
    }

    fn record_rows<'r>(
        &self,
        draft: &mut Draft,
        rows: &'r [ScoresRow],
        mut problems: Problems,
    ) -> Result<Vec<SeatedRow<'r>>> {
        let seat = |row: &'r ScoresRow| {
            if !row.games.is_empty() || row.average_override.is_some() || row.handicap_override.is_some() {
                return self.seat(draft, row, &mut problems);
            }
            // A blank sheet's unused row may name anyone. Only a known bowler's position can be news.
            let known = Self { add_bowlers: false, ..self.clone() };
            row.position.as_ref().and_then(|_| known.seat(draft, row, &mut Problems::default()))
        };
        let mut seated: Vec<_> = rows.iter().filter_map(seat).collect();
        seated.sort_by_key(|row| row.seat.week);
        for week in seated.chunk_by_mut(|a, b| a.seat.week == b.seat.week) {
            record_week(draft, week, Upon::correct_if(self.correct), &mut problems);
        }
        problems.finish().map(|()| seated)
    }

    fn seat<'r>(
        &self,
        draft: &mut Draft,
        row: &'r ScoresRow,
        problems: &mut Problems,
    ) -> Option<SeatedRow<'r>> {
        let week =
            problems.note(row.week.as_ref().map_or(&row.place, |week| &week.place), self.week_of(draft, row));
        let find_team = |At { value, place }: &At<String>| {
            problems.note(place, draft.season().find_team(value).map(|team| team.id))
        };
        let named_team = row.team.as_ref().map(find_team);
        let place = row.bowler.as_ref().map_or(&row.place, |bowler| &bowler.place);
        let bowler = problems.note(place, self.bowler_of(draft, row, named_team.flatten().zip(week)));
        let (week, bowler) = (week?, bowler?);
        let team = match (named_team, bowler) {
            (Some(team), _) => team?,
            (None, Some(bowler)) => problems.note(place, draft.team_of(bowler, week))?,
            (None, None) => {
                problems.note(place, Err(Code::UnknownTeam.because("a vacancy needs its team's name")))?
            }
        };
        let (position, date) =
            (row.position.as_ref().map(|at| at.value), row.date.as_ref().map(|at| at.value));
        Some(SeatedRow {
            row,
            seat: Seat { week, bowler, team: Some(team), position, date },
            games: Vec::new(),
        })
    }

    fn week_of(&self, draft: &Draft, row: &ScoresRow) -> Result<Week, Refusal> {
        let season = draft.season();
        let week = match (row.week.as_ref().map(|at| at.value), self.week, &row.date) {
            (Some(own), Some(given), _) if own != given => {
                refuse!(InvalidValue, "this row is for week {own}, not {given}: leave out --week, or the row")
            }
            (Some(week), ..) | (_, Some(week), _) => week,
            (None, None, Some(At { value: date, place })) => {
                let mut weeks = season.nights.iter().filter(|(_, night)| night.date == Some(*date));
                let (Some((&week, _)), None) = (weeks.next(), weeks.next()) else {
                    let message = format!(
                        "{date} is not the date of one league week: give --week, or add a week column"
                    );
                    return Err(Code::UnknownWeek.because(message).at(place.clone()));
                };
                week
            }
            (None, None, None) => refuse!(UnknownWeek, "this row has no week or date: give --week"),
        };
        season.check_week(week).map(|()| week)
    }

    /// `None` for a vacancy.
    fn bowler_of(
        &self,
        draft: &mut Draft,
        row: &ScoresRow,
        team: Option<(TeamId, Week)>,
    ) -> Result<Option<BowlerId>, Refusal> {
        let typed = row.bowler.as_ref().map(|at| at.value.as_str()).or(self.bowler.as_deref());
        let name = typed.map(|typed| meant_by(&self.name, typed));
        if !row.games.is_empty() && row.games.iter().all(|cell| cell.value.score == Score::Vacant) {
            // Its name means something only if that person belongs there: the vacancy may be a correction.
            let belongs =
                |bowler: &BowlerId| team.is_none_or(|(team, week)| draft.team_of(*bowler, week) == Ok(team));
            return Ok(name
                .and_then(|name| draft.people().find(name).ok())
                .map(|person| person.id)
                .filter(belongs));
        }
        match name {
            Some(name) => draft.find_or_add(name, row.member_id.as_deref(), team, self.add_bowlers).map(Some),
            None => refuse!(UnknownBowler, "this row has no bowler: add the name, or give --bowler"),
        }
    }
}
