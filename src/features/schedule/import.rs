use std::collections::BTreeMap;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{record_lane_assignments, standard_tables};
use crate::sheets::standings_pdf::{PrintedWeek, TableOrPdf, is_pdf, read_lane_assignments};
use crate::{
    app::{
        CommandContext, Result,
        imports::{Import, begin, teams},
    },
    league::{
        GameRange, Match, OnConflict, Problems, Refusal, SeasonDraft, TeamId, Week, match_games, names,
        refuse, warning,
    },
    sheets::{self, At, Calendar, ImportedRows, ReadOptions, ScheduleRow, Source},
};

/// Add weeks and their matches from a schedule
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct ImportSchedule {
    /// Change dates and matches that are already recorded. It needs a reason
    #[arg(long)]
    pub correct: bool,
    /// Which team a name in the sheet is, as in "Owlz=Night Owls"
    #[arg(long, value_name = "NAME=TEAM")]
    #[serde(default)]
    pub team: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
}

#[async_trait]
impl Import for ImportSchedule {
    const ACTION: &'static str = "import-schedule";
    type Parsed = TableOrPdf<ImportedRows<ScheduleRow>, Vec<PrintedWeek>>;

    fn parse(&self, source: &Source, _: &Calendar) -> Result<Self::Parsed, Refusal> {
        if is_pdf(source) {
            return Ok(TableOrPdf::Pdf(read_lane_assignments(source)?.into()));
        }
        Ok(TableOrPdf::Table(sheets::read_schedule(source, &self.read)?))
    }

    async fn decide(&self, sheet: &Self::Parsed, context: &mut CommandContext) -> Result<()> {
        let draft = context.season().await?;
        let sheet = match sheet {
            TableOrPdf::Table(sheet) => sheet,
            TableOrPdf::Pdf(weeks) => return Ok(record_lane_assignments::replace(draft, weeks)?),
        };
        let mut problems = begin(sheet, draft);
        let mut weeks: BTreeMap<Week, Vec<&ScheduleRow>> = BTreeMap::new();
        let mut all = sheet.rows.clone();
        for team in all.iter_mut().filter_map(|row| row.teams.as_mut()).flatten() {
            *team = teams::meant(draft.season(), &self.team, team);
            let is_a_name = draft.season().team_named(&team.value).is_some();
            let number = if is_a_name { None } else { team.value.parse().ok() };
            if let Some(number) = number.filter(|&number| standard_tables::is_a_bye(draft.season(), number)) {
                draft.warn(warning!(Assumed, "no team has the number {number}, so it is taken as the bye"));
                team.value = "BYE".to_owned();
            }
        }
        all.iter().for_each(|row| weeks.entry(row.week.value).or_default().push(row));
        for (week, rows) in weeks {
            let place = &rows[0].week.place;
            if problems.note(place, self.date(draft, week, &rows)).is_some() {
                let paired = self.pair(draft, week, &rows, &mut problems);
                problems.note(place, paired);
            }
        }
        teams::gather_unknown(
            draft.season(),
            all.iter().filter_map(|row| row.teams.as_ref()).flatten(),
            &mut problems,
        );
        Ok(problems.finish()?)
    }
}

impl ImportSchedule {
    fn date(&self, draft: &mut SeasonDraft, week: Week, rows: &[&ScheduleRow]) -> Result<(), Refusal> {
        let dates = || rows.iter().filter_map(|row| row.date.as_ref());
        let recorded = draft.season().date(week);
        let Some(At { value: date, place }) = dates().min_by_key(|date| date.value) else {
            return draft.date_week(week, recorded);
        };
        if let Some(other) = dates().find(|other| other.value != *date) {
            let problem = format!(
                "week {week} has one date, so it is {date} and not {}",
                draft.league().region.date(other.value),
                date = draft.league().region.date(*date)
            );
            draft.warn(warning!(LeftOut, problem).at(other.place.clone()));
        }
        if let Some(recorded) = recorded.filter(|recorded| recorded != date) {
            let difference = format!(
                "week {week} is recorded on {recorded}, not {date}",
                date = draft.league().region.date(*date),
                recorded = draft.league().region.date(recorded)
            );
            draft
                .differs(OnConflict::correct_if(self.correct), difference)
                .map_err(|refusal| refusal.at(place.clone()))?;
        }
        draft.date_week(week, Some(*date))
    }

    /// Records a week's matches from the file's rows. Existing matches that the file doesn't affect are kept.
    fn pair(
        &self,
        draft: &mut SeasonDraft,
        week: Week,
        rows: &[&ScheduleRow],
        problems: &mut Problems,
    ) -> Result<(), Refusal> {
        let night = draft.season().nights.get(&week).cloned().unwrap_or_default();
        let mut matches = night.matches;
        let mut seen = Vec::new();
        // In some schedules, the games column gives the number of games in every match, and not which games a
        // match covers.
        let last = draft.season().games_in(week);
        let is_the_count = |row: &&ScheduleRow| {
            row.games.as_ref().is_none_or(|it| (it.value.first, it.value.last) == (last, last))
        };
        let are_counts = rows.iter().all(is_the_count) && matches.iter().all(|old| old.games.is_none());
        for (row, teams) in rows.iter().filter_map(|row| Some((row, row.teams.as_ref()?))) {
            let games = if !are_counts { row.games.as_ref() } else { None };
            let games =
                games.map(|games| problems.note(&games.place, match_games(draft, week, Some(games.value))));
            let Some(games) = games.unwrap_or(Some(None)) else { continue };
            let [a, b] = teams.each_ref().map(|team| {
                problems.note(&team.place, team_once(draft, &team.value, (week, games), &mut seen))
            });
            let (Some(a), Some(b)) = (a, b) else { continue };
            let Some(team) = a.or(b) else { continue };
            let new = Match {
                team,
                opponent: a.and(b),
                lanes: row.lanes.as_deref().map(names::tidy).transpose()?,
                games,
            };
            if let Some(same) = matches.iter_mut().find(|old| old.has_the_teams_of(&new)) {
                same.lanes = new.lanes.or(same.lanes.take());
                continue;
            }
            let displaced: Vec<_> = matches
                .extract_if(.., |old| old.is_during(&new) && old.teams().any(|team| new.has(team)))
                .collect();
            if let Some(old) = displaced.first() {
                let difference =
                    format!("week {week} is recorded with {}", draft.season().match_name(old, week));
                problems
                    .note(&teams[0].place, draft.differs(OnConflict::correct_if(self.correct), difference));
            }
            matches.push(new);
        }
        draft.pair_week(week, matches, night.position_round)
    }
}

/// Returns the named team, or `None` for a bye. Refuses a team that `seen` already has in a match during those
/// games.
fn team_once(
    draft: &SeasonDraft,
    name: &str,
    (week, games): (Week, Option<GameRange>),
    seen: &mut Vec<Match>,
) -> Result<Option<TeamId>, Refusal> {
    if names::is_bye(name) {
        return Ok(None);
    }
    let team = draft.season().find_team(name)?;
    let own = Match { games, ..Match::alone(team.id) };
    if seen.iter().any(|other| other.team == team.id && other.is_during(&own)) {
        let when = games.map(|games| format!("{} of ", games.in_words())).unwrap_or_default();
        refuse!(
            InvalidValue,
            format!("{} already has a match in {when}week {week}", team.name),
            "where it meets several opponents, give each row its own games, as in 1-2"
        );
    }
    seen.push(own);
    Ok(Some(team.id))
}
