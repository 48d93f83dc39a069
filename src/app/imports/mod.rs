//! The use cases that record a file, all or nothing. The file is read before the league is locked.

mod causes;
pub mod remembered_matches;
pub mod teams;

use std::path::PathBuf;

use async_trait::async_trait;
use serde::Serialize;
use sha2::{Digest, Sha256};
pub use teams::{is_unknown_team, team_in_file};

use super::{App, Command, CommandContext, Error, Receipt, Request, Result, SystemError};
use crate::league::refuse;
use crate::{
    league::{At, BowlerNight, GivenGame, LeagueDraft, Problems, Refusal, Season, names},
    sheets::{Calendar, ImportedRows, KnownNames, ScoresRow, Source, Systems},
};

/// An operation that records a file. The implementing type's fields are the import's options.
#[async_trait]
pub trait Import: Serialize + Send + Sync + 'static {
    /// The import's name in the log, which must never change.
    const ACTION: &'static str;
    type Parsed: Send + Sync;

    /// Returns the name of the league that this import starts, like [`Command::founds`].
    fn founds(&self) -> Option<&str> {
        None
    }

    /// Passes the league named on the command line to an import that can start that league.
    fn may_found(&mut self, _league: String) {}

    /// Returns the scoring systems of the file's games. `season` is the season that the import is for, or else
    /// the league's current season.
    fn systems(&self, season: &Season) -> Systems {
        Systems::of(season, None)
    }

    fn parse(&self, source: &Source, calendar: &Calendar) -> Result<Self::Parsed, Refusal>;

    /// Returns the files after the first that the command line names, for an import that takes several.
    fn more_files(&self) -> &[PathBuf] {
        &[]
    }

    /// Reads several files, to be recorded as one entry.
    fn parse_several(&self, _sources: &[Source]) -> Result<Self::Parsed, Refusal> {
        refuse!(InvalidValue, "this import takes one file at a time", "choose one")
    }

    async fn decide(&self, parsed: &Self::Parsed, context: &mut CommandContext) -> Result<()>;
}

/// An import whose file has been parsed, and which runs like any other command.
#[derive(Serialize)]
struct Parsed<I: Import> {
    options: I,
    digest: String,
    #[serde(skip)]
    file: String,
    #[serde(skip)]
    parsed: I::Parsed,
}

#[async_trait]
impl<I: Import> Command for Parsed<I> {
    const ACTION: &'static str = I::ACTION;

    fn founds(&self) -> Option<&str> {
        self.options.founds()
    }

    async fn decide(&self, context: &mut CommandContext) -> Result<()> {
        context.file = self.file.rsplit(['/', '\\']).next().and_then(|name| names::tidy(name).ok());
        match self.options.decide(&self.parsed, context).await {
            Err(Error::Refused(refusals)) => return Err(Error::Refused(causes::fold_refusals(refusals))),
            other => other?,
        }
        context.draft.warnings = causes::fold_warnings(std::mem::take(&mut context.draft.warnings));
        Ok(())
    }
}

impl App {
    pub async fn import(&self, request: Request, options: impl Import, source: Source) -> Result<Receipt> {
        self.import_files(request, options, vec![source]).await
    }

    pub async fn import_files(
        &self,
        request: Request,
        options: impl Import,
        mut sources: Vec<Source>,
    ) -> Result<Receipt> {
        let (season, known) = match self.season_for(&request).await {
            // The command itself will say that there is no such league or season.
            Err(Error::Refused(_)) => Default::default(),
            other => other?,
        };
        let calendar = calendar_of(&season);
        for source in &mut sources {
            source.systems = options.systems(&season);
            source.known = known.clone();
        }
        let parse = move || {
            let (parsed, file) = match &sources[..] {
                [] => refuse!(
                    UnreadableFile,
                    "there is no file to import",
                    "choose one, or a folder that has PDFs"
                ),
                [source] => (options.parse(source, &calendar)?, source.name.clone()),
                several => (options.parse_several(several)?, format!("{} files", several.len())),
            };
            let digest =
                sources.iter().fold(Sha256::new(), |digest, source| digest.chain_update(&source.bytes));
            Ok::<_, Refusal>(Parsed { options, digest: hex::encode(digest.finalize()), file, parsed })
        };
        self.run(request, tokio::task::spawn_blocking(parse).await.map_err(SystemError::internal)??).await
    }

    /// Returns the season that a file is for, and the names that its league has.
    async fn season_for(&self, request: &Request) -> Result<(Season, KnownNames)> {
        let mut reading = self.reading(&request.target.clone().into()).await?;
        let league = &reading.league;
        let season =
            league.find_season(request.target.season.as_deref()).or_else(|_| league.find_season(None))?.id;
        let season = reading.tx.season_view(reading.head.key, season).await?;
        let known = KnownNames::of(&reading.league.people, &season);
        Ok((season, known))
    }
}

pub fn calendar_of(season: &Season) -> Calendar {
    season.nights.iter().filter_map(|(&week, night)| Some((week, night.date?))).collect()
}

/// Adds a sheet's warnings to the draft, and returns a list of problems that starts with those found while
/// reading the sheet.
pub fn begin<Row>(sheet: &ImportedRows<Row>, draft: &mut LeagueDraft) -> Problems {
    draft.warnings.extend(sheet.warnings.iter().cloned());
    Problems(sheet.problems.clone())
}

/// Converts a row of scores to a bowler's night. `bowler` is used if the row names no bowler.
pub fn bowler_night_of(row: &ScoresRow, bowler: Option<&str>, pairs: &[String]) -> BowlerNight {
    let (name, place) = match &row.bowler {
        Some(At { value, place }) => (Some(value.as_str()), place),
        None => (bowler, &row.place),
    };
    let games = row.games.iter().map(|At { value, place }| At {
        value: GivenGame { number: value.number, score: value.score.clone() },
        place: place.clone(),
    });
    BowlerNight {
        place: row.place.clone(),
        team: row.team.clone(),
        bowler: name.map(|name| At { value: meant_by(pairs, name).into(), place: place.clone() }),
        member_id: row.member_id.clone(),
        position: row.position.as_ref().map(|at| at.value),
        date: row.date.as_ref().map(|at| at.value),
        games: games.collect(),
        average_override: row.average_override.clone(),
        handicap_override: row.handicap_override.clone(),
    }
}

/// Returns the bowler that a name in a file stands for according to the `NAME=BOWLER` pairs, or else the name
/// itself.
pub fn meant_by<'a>(pairs: &'a [String], typed: &'a str) -> &'a str {
    let meant = |pair: &'a String| pair.strip_prefix(typed)?.trim_start().strip_prefix('=');
    pairs.iter().find_map(meant).map_or(typed, str::trim)
}

/// Saves each name that `pairs` matches to a bowler as an alias of that bowler.
pub fn remember_names(draft: &mut LeagueDraft, pairs: &[String]) -> Result<(), Refusal> {
    for (typed, meant) in pairs.iter().filter_map(|pair| pair.split_once('=')) {
        // A name that already means somebody, or a placeholder that could be anybody, is not saved and must be
        // asked about each time.
        let is_free = draft.people().matching(typed).is_empty() && !names::is_no_one(typed);
        if let Some(bowler) =
            draft.people().find(meant.trim()).ok().filter(|person| is_free && !person.erased)
        {
            draft.describe(bowler.id, |details| details.aliases.push(typed.to_owned()))?;
        }
    }
    Ok(())
}
