//! The commands that take a standings sheet from BLS, and print more than a receipt.

use std::path::PathBuf;

use super::{Context, context::read_file, output, reading::ReportFlags, writing::WriteFlags};
use crate::{
    app::{Opening, Result, Target},
    features::moving_in::bls::{CompareWithSheet, ImportLeague, ImportLeagueOptions, findings_document},
    sheets::standings_pdf::read_standings_sheet,
};

/// Start a league from the standings sheet that BLS saved as a PDF
#[derive(clap::Args)]
#[group(skip)]
pub struct ImportLeagueArguments {
    /// The sheet, or - for standard input
    sheet: PathBuf,
    #[command(flatten)]
    options: ImportLeagueOptions,
    #[command(flatten)]
    flags: WriteFlags,
}

pub async fn import_league(arguments: ImportLeagueArguments, context: &Context) -> Result<()> {
    let ImportLeagueArguments { sheet, options, flags } = arguments;
    // PINFALL_LEAGUE names a league that exists, so it must not become the new league's name.
    let import = ImportLeague::from_file(&read_file(&sheet)?, context.named_target(), options)?;
    if flags.is_for_a_program() {
        return flags.run(context, import).await;
    }
    let findings = findings_document(&import.findings);
    let target =
        Target { league: Some(import.create.league.clone()), season: Some(import.create.season.clone()) };
    let comparison = CompareWithSheet(import.sheet.clone());
    flags.run(context, import).await?;
    output::say("")?;
    ReportFlags::default().show(&findings)?;
    if flags.request(context).dry_run {
        return Ok(());
    }
    output::say("")?;
    ReportFlags::default()
        .show(&context.open(Opening::Existing).await?.ask(&target.into(), &comparison).await?)
}

/// List every figure that differs from a standings sheet that BLS saved as a PDF
#[derive(clap::Args)]
#[group(skip)]
pub struct CompareArguments {
    /// The sheet, or - for standard input
    sheet: PathBuf,
    #[command(flatten)]
    flags: ReportFlags,
}

pub async fn compare(arguments: CompareArguments, context: &Context) -> Result<()> {
    let sheet = read_standings_sheet(&read_file(&arguments.sheet)?)?;
    arguments.flags.ask(context, context.target(), &CompareWithSheet(sheet)).await
}
