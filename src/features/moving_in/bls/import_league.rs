//! Starts a league from one standings sheet.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    compare::Comparison,
    findings::{FoundRules, rules_on},
    rosters,
    rule_finding::RuleFinding,
    standings, weeks,
};
use crate::{
    app::{Command, CommandContext, Result, Target},
    features::{
        leagues::{CreateLeague, StarterRules},
        schedule::record_lane_assignments,
    },
    league::{
        Action, CarriedTotals, Details, Entering, Input, Membership, OnConflict, Points, Refusal,
        SeasonDraft, Week, names, refuse, warning,
    },
    projections::Figures,
    sheets::{
        Source,
        standings_pdf::{PrintedBowler, PrintedSheet, read_standings_sheet},
    },
};

/// Start a league from the standings sheet that BLS saved as a PDF
#[derive(Debug, Clone, Default, Serialize, Deserialize, clap::Args, utoipa::ToSchema)]
#[serde(default)]
pub struct ImportLeagueOptions {
    /// A rule that the sheet doesn't show, as in segments.start_weeks=1,17
    #[arg(long = "set", value_name = "KEY=VALUE")]
    #[serde(rename = "set")]
    pub settings: Vec<String>,
    /// Fill the rest of the schedule, if the sheet's weeks are those of a standard table
    #[arg(long)]
    pub standard_schedule: bool,
    /// Weeks of that schedule to keep free for position rounds, with commas between
    #[arg(long, value_name = "WEEK", value_delimiter = ',', requires = "standard_schedule")]
    pub position_rounds: Vec<Week>,
    /// Its country, such as US or Canada, which decides how dates and money are written and the size of paper
    #[arg(long)]
    pub region: Option<String>,
    /// The league's time zone, such as America/Chicago [default: the computer's]
    #[arg(long, value_name = "ZONE")]
    pub time_zone: Option<String>,
}

#[derive(Clone, Serialize)]
pub struct ImportLeague {
    pub create: CreateLeague,
    standard_schedule: bool,
    position_rounds: Vec<Week>,
    digest: String,
    #[serde(skip)]
    pub sheet: PrintedSheet,
    #[serde(skip)]
    pub findings: Vec<RuleFinding>,
}

impl ImportLeague {
    /// Reads the sheet. The league and the season take the `target`'s names, or else the sheet's.
    pub fn from_file(source: &Source, target: Target, options: ImportLeagueOptions) -> Result<Self> {
        let sheet = read_standings_sheet(source)?;
        let Some(league) = target.league.or(sheet.heading.league.clone()) else {
            refuse!(InvalidValue, "the sheet doesn't give the league's name", Input::League);
        };
        let season = target.season.unwrap_or_else(|| weeks::season_name(&sheet));
        let FoundRules { rules, findings, warnings } = rules_on(&sheet, &options.settings)?;
        let terms = StarterRules { settings: options.settings, ..StarterRules::default() }.terms()?;
        Ok(Self {
            create: CreateLeague {
                league,
                season,
                rules,
                terms,
                region: options.region,
                time_zone: options.time_zone,
                warnings,
            },
            standard_schedule: options.standard_schedule,
            position_rounds: options.position_rounds,
            digest: hex::encode(Sha256::digest(&source.bytes)),
            sheet,
            findings,
        })
    }

    fn record(&self, draft: &mut SeasonDraft) -> Result<(), Refusal> {
        let sheet = &self.sheet;
        let heading = &sheet.heading;
        let officers = heading.officers.join("\n");
        draft.describe_season(
            heading.center.as_deref(),
            heading.certification.as_deref(),
            Some(&officers),
            heading.start_time,
        )?;
        for team in &sheet.teams {
            rosters::form_team(draft, team)?;
        }
        weeks::add_all(draft, sheet)?;
        // The league is worth starting even if its coming weeks must be paired by hand.
        if let Err(refusal) = record_lane_assignments::record(draft, &sheet.coming_weeks, &sheet.byes) {
            let problem = format!("some lane assignments are left out, because {}", refusal.problem);
            draft.warn(warning!(ProbableMistake, problem).at(sheet.place()));
        }
        if self.standard_schedule {
            weeks::continue_standard_table(draft, sheet, &self.position_rounds)?;
        }
        for bowler in sheet.bowlers.iter().filter(|bowler| !names::is_vacancy(&bowler.name)) {
            add_bowler(draft, sheet, bowler).map_err(|refusal| refusal.at(sheet.place_of(bowler)))?;
        }
        standings::carry(draft, sheet, OnConflict::correct_if(false))
            .map_err(|refusal| refusal.at(sheet.place()))
    }
}

#[async_trait]
impl Command for ImportLeague {
    const ACTION: &'static str = "import-league";

    fn founds(&self) -> Option<&str> {
        Some(&self.create.league)
    }

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        let CreateLeague { league, season: season_name, .. } = &self.create;
        if let Some(existing) = context.league().league().season_named(season_name).map(|season| season.id) {
            let draft = context.turn_to(existing).await?;
            let is_this_sheet = draft.season().moved_in_after().unwrap_or_default() == self.sheet.week
                && Comparison::of(&Figures::of_draft(draft), &self.sheet)
                    .is_ok_and(|it| it.has_the_same_totals());
            if is_this_sheet {
                return Ok(());
            }
            refuse!(
                AlreadyExists,
                "{league} already has a season \"{season_name}\"",
                Action::ImportScores.purpose("to record a later sheet's games"),
                Input::League.give("another name")
            );
        }
        context.file = self.sheet.file.rsplit(['/', '\\']).next().and_then(|name| names::tidy(name).ok());
        self.create.decide(context).await?;
        let season = context.league().league().find_season(Some(season_name))?.id;
        let draft = context.turn_to(season).await?;
        draft.warnings.extend(self.sheet.questions(|_| true));
        for finding in self.findings.iter().filter(|finding| !finding.is_proven) {
            let keys: Vec<_> = finding.settings.iter().map(|setting| setting.key.as_str()).collect();
            let problem = format!("assumed, because {}: {}", finding.evidence, finding.rule);
            let purpose = format!("to change {}", keys.join(" or "));
            draft.warn(warning!(Assumed, problem, Action::RulesSet.purpose(purpose)));
        }
        self.record(draft)?;
        weeks::warn_of_unpaired_weeks(draft, &self.sheet);
        let differences = Comparison::of(&Figures::of_draft(draft), &self.sheet)?.warnings();
        draft.warnings.extend(differences);
        Ok(())
    }
}

fn add_bowler(draft: &mut SeasonDraft, sheet: &PrintedSheet, printed: &PrintedBowler) -> Result<(), Refusal> {
    let bowler = match draft.people().identify(&printed.name, None, |_| false)? {
        Some(person) => person.id,
        None => draft.register(Details::named(&printed.name))?,
    };
    let team = printed.team.and_then(|number| rosters::team_numbered(draft.season(), number));
    draft.assign(bowler, team.map_or(Membership::Substitute, Membership::Team), Week::FIRST)?;
    if printed.is_captain
        && let Some(team) = team
    {
        draft.name_captain(team, Some(bowler), Week::FIRST)?;
    }
    draft.set_entering_average(
        bowler,
        printed.book_average.map(|average| Entering { average, source: None }),
    )?;
    let match_points = printed.points_won.filter(|&points| points > Points::ZERO);
    let carried =
        CarriedTotals { tally: printed.tally.unwrap_or_default(), highs: printed.highs, match_points };
    draft.carry_totals(bowler, carried)?;
    rosters::keep_assigned_average(draft, sheet, printed, bowler)
}
