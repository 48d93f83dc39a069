//! Imports past seasons, which have no rules, teams or schedule.

use std::{
    collections::{BTreeMap, HashSet},
    path::PathBuf,
    slice,
};

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::{
    bls::{self, PastSheets},
    carried_totals::{beyond_recorded_games, bowled, carried, carry},
    past_seasons::{SeasonClue, Weeks, by_season},
};
use crate::{
    app::{
        CommandContext, Result,
        imports::{Import, begin, bowler_night_of, meant_by, remember_names},
    },
    league::{
        BowlerId, CarriedTotals, Code, Highs, Input, LineupSlot, NightInLineup, OnConflict, Problems,
        Refusal, Season, SeasonDraft, Tally, refuse, warning,
    },
    scoring::System,
    sheets::{
        self, Calendar, FinalAverageRow, PastSeasonRows, ReadOptions, ScoresRow, Source, Systems,
        standings_pdf::{TableOrPdf, is_pdf},
    },
};

/// Record past seasons, from nights of scores, final averages or BLS's standings sheets
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct ImportHistory {
    /// More standings sheets from BLS, or folders of them
    #[arg(value_name = "MORE")]
    #[serde(skip)]
    pub more_files: Vec<PathBuf>,
    /// The bowler, for a file that has no column for them
    #[arg(long)]
    pub bowler: Option<String>,
    /// Change what is already recorded. It needs a reason
    #[arg(long)]
    pub correct: bool,
    /// Add bowlers whom the league doesn't know yet
    #[arg(long)]
    pub add_bowlers: bool,
    /// Who a name in the file is, as in "Bob=Robert Ito"
    #[arg(long, value_name = "NAME=BOWLER")]
    pub name: Vec<String>,
    /// Keep each name that was matched as another name of that bowler, for later files
    #[arg(long)]
    pub remember: bool,
    /// How those seasons were scored, if not as the league is now, such as five-pin
    #[arg(long, value_name = "SYSTEM")]
    #[serde(default)]
    #[schema(value_type = Option<String>)]
    pub scoring: Option<System>,
    #[command(flatten)]
    #[serde(flatten)]
    pub read: ReadOptions,
    /// The league to start, if it is new.
    #[arg(skip)]
    #[serde(skip)]
    pub new_league: Option<String>,
}

#[async_trait]
impl Import for ImportHistory {
    const ACTION: &'static str = "import-history";
    type Parsed = (TableOrPdf<PastSeasonRows, PastSheets>, System);

    fn may_found(&mut self, league: String) {
        self.new_league = Some(league);
    }

    fn founds(&self) -> Option<&str> {
        self.new_league.as_deref()
    }

    fn systems(&self, season: &Season) -> Systems {
        Systems::only(
            self.scoring.or(Some(season.scoring()).filter(|it| !it.is_no_tap())).unwrap_or_default(),
        )
    }

    fn parse(&self, source: &Source, _: &Calendar) -> Result<Self::Parsed, Refusal> {
        if is_pdf(source) {
            return self.parse_several(slice::from_ref(source));
        }
        let options = self.read.with_names(self.bowler.as_deref(), &self.name);
        Ok((TableOrPdf::Table(sheets::read_history(source, &options)?), source.systems.usual))
    }

    fn more_files(&self) -> &[PathBuf] {
        &self.more_files
    }

    fn parse_several(&self, sources: &[Source]) -> Result<Self::Parsed, Refusal> {
        let system = sources.first().map(|source| source.systems.usual).unwrap_or_default();
        Ok((TableOrPdf::Pdf(bls::read_sheets(sources)?.into()), system))
    }

    async fn decide(&self, (history, system): &Self::Parsed, context: &mut CommandContext) -> Result<()> {
        let history = match history {
            TableOrPdf::Table(history) => history,
            TableOrPdf::Pdf(sheets) => {
                let options = bls::PastSheetOptions {
                    add_bowlers: self.add_bowlers,
                    names: &self.name,
                    is_scoring_given: self.scoring.is_some(),
                    correct: self.correct,
                };
                return bls::record_history(context, sheets, &options, *system).await;
            }
        };
        match history {
            PastSeasonRows::Nights(sheet) => {
                let rows = sheet.rows.iter().filter(|row| !row.games.is_empty());
                let clues = rows.map(|row| (row, &row.place, &row.season));
                let problems = begin(sheet, context.league());
                self.record_seasons(context, clues.collect(), *system, problems, Self::record_nights).await
            }
            PastSeasonRows::FinalAverages(sheet) => {
                let clues = sheet.rows.iter().map(|row| (row, &row.bowler.place, &row.season));
                let problems = begin(sheet, context.league());
                self.record_seasons(context, clues.collect(), *system, problems, Self::record_totals).await
            }
        }
    }
}

impl ImportHistory {
    async fn record_seasons<Row>(
        &self,
        context: &mut CommandContext,
        rows: Vec<SeasonClue<'_, Row>>,
        system: System,
        mut problems: Problems,
        record: fn(&Self, &mut SeasonDraft, &[&Row], &mut Problems),
    ) -> Result<()> {
        for (name, place, rows) in by_season(context.season_name(), rows)? {
            let is_new = context.league().league().season_named(&name).is_none();
            let started = context.league().past_season(&name).map_err(|refusal| match refusal.code {
                Code::AlreadyExists => refusal
                    .fix("leave its rows out")
                    .fix(Input::Season.purpose("to give the past one another name")),
                _ => refusal,
            });
            if let Some(season) = problems.note(place, started) {
                let draft = context.turn_to(season).await?;
                if is_new || self.scoring.is_some() {
                    problems.note(place, draft.score_past_season_by(system));
                }
                if is_new && self.scoring.is_none() && !system.is_ten_pin() {
                    draft.warn(warning!(
                        Assumed,
                        format!("the past seasons are taken to be {}, as the league is", system.in_words()),
                        Input::Scoring.purpose("if they weren't")
                    ));
                }
                record(self, draft, &rows, &mut problems);
            }
        }
        for refusal in problems.0.iter_mut().filter(|refusal| refusal.code == Code::DiffersFromRecord) {
            refusal
                .fixes
                .push(Input::Season.purpose("if these are another league's, to give them their own season"));
        }
        problems.finish()?;
        if self.remember {
            remember_names(context.league(), &self.name)?;
        }
        Ok(())
    }

    fn record_nights(&self, draft: &mut SeasonDraft, rows: &[&ScoresRow], problems: &mut Problems) {
        let mut weeks = Weeks::of(draft, rows);
        let mut in_lineup = Vec::new();
        let mut totals = BTreeMap::new();
        let bowler_nights: Vec<_> =
            rows.iter().map(|row| bowler_night_of(row, self.bowler.as_deref(), &self.name)).collect();
        for (&row, bowler_night) in rows.iter().zip(&bowler_nights) {
            let name = bowler_night.bowler.as_ref().map(|name| name.value.as_str());
            let bowler = draft.bowler_named(name, row.member_id.as_deref(), None, self.add_bowlers);
            let bowler =
                bowler.map_err(|refusal| if name.is_none() { refusal.fix(Input::Bowler) } else { refusal });
            let Some(bowler) = problems.note(row.bowler.as_ref().map_or(&row.place, |at| &at.place), bowler)
            else {
                continue;
            };
            totals.entry(bowler).or_insert_with(|| {
                let carried = carried(draft, bowler);
                (carried.tally.games > 0).then(|| {
                    (&row.place, CarriedTotals { tally: carried.tally + bowled(draft, bowler), ..carried })
                })
            });
            let week = weeks.of_row(row, bowler);
            let date = row.date.as_ref().map(|at| at.value);
            let slot = LineupSlot { week, bowler: Some(bowler), team: None, position: None, date };
            in_lineup.push(NightInLineup::new(bowler_night, slot));
        }
        draft.record_in_lineup(&mut in_lineup, OnConflict::correct_if(self.correct), problems);
        for (bowler, (place, total)) in
            totals.into_iter().filter_map(|(bowler, total)| Some((bowler, total?)))
        {
            let rest = beyond_recorded_games(draft, bowler, total, place);
            problems.note(place, carry(draft, bowler, rest));
        }
    }

    fn record_totals(&self, draft: &mut SeasonDraft, rows: &[&FinalAverageRow], problems: &mut Problems) {
        let mut listed = HashSet::new();
        for row in rows {
            problems.note(&row.bowler.place, self.record_total(draft, row, &mut listed));
        }
    }

    fn record_total(
        &self,
        draft: &mut SeasonDraft,
        row: &FinalAverageRow,
        listed: &mut HashSet<BowlerId>,
    ) -> Result<(), Refusal> {
        let name = meant_by(&self.name, &row.bowler.value);
        let place = &row.bowler.place;
        let bowler = draft.find_or_add(name, row.member_id.as_deref(), None, self.add_bowlers)?;
        if !listed.insert(bowler) {
            refuse!(
                BowlerTwice,
                "{name} is listed twice in one season",
                "add the two lines up, or tell namesakes apart with member numbers"
            );
        }
        let old = carried(draft, bowler);
        let highs = Highs {
            game: row.high_game.or(old.highs.game),
            series: row.high_series.or(old.highs.series),
            ..old.highs
        };
        let total = CarriedTotals { tally: tally_of(row, draft), highs, ..old };
        let new = beyond_recorded_games(draft, bowler, total, place);
        if old != new && old != CarriedTotals::default() {
            let was = old.tally + bowled(draft, bowler);
            let is = total.tally;
            let difference = if old.tally == new.tally {
                format!("{name} is recorded with another high game or series")
            } else {
                format!(
                    "{name} is recorded with {} pins in {} games, not {} in {}",
                    was.pins, was.games, is.pins, is.games
                )
            };
            draft.differs(OnConflict::correct_if(self.correct), difference)?;
        }
        carry(draft, bowler, new)
    }
}

fn tally_of(row: &FinalAverageRow, draft: &mut SeasonDraft) -> Tally {
    let average = row.average.as_ref();
    let pins = row.pins.unwrap_or_else(|| {
        draft.warn(warning!(
            Assumed,
            "where a row has no pins, they were taken as its average × its games, which may be a few short"
        ));
        average.map_or(0, |average| average.value.saturating_mul(row.games))
    });
    Tally { pins, games: row.games }
}
