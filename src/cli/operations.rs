//! Looking after the database.

use clap::Subcommand;

use super::{Context, example, output, reading::ReportFlags};
use crate::{
    app::{Address, Fault, Opening, Result, Viewpoint},
    reports::Standings,
};

#[derive(Subcommand)]
pub enum Commands {
    /// Throw the views away and replay the log, for every league unless one is named
    #[command(after_help = example("rebuild"))]
    Rebuild,
    /// Build a made-up league in a scratch database, and print its standings
    #[command(after_help = example("demo"))]
    Demo,
}

impl Commands {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Rebuild => rebuild(context).await,
            Self::Demo => demo(context).await,
        }
    }
}

async fn rebuild(context: &Context) -> Result<()> {
    let mut failed = Vec::new();
    for (league, outcome) in context.open(Opening::Existing).await?.rebuild(&context.target()).await? {
        match outcome {
            Ok(()) => output::say(format_args!("Rebuilt {} from {} events.", league.name, league.position))?,
            Err(error) => failed.push(format!("{} was left as it was: {error}", league.name)),
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(Fault::internal(failed.join("\n")).into()) }
}

async fn demo(context: &Context) -> Result<()> {
    let scratch = tempfile::tempdir().map_err(Fault::file(std::env::temp_dir()))?;
    let app = context.open_at(&Address::File(scratch.path().join("demo.db")), Opening::OrCreate).await?;
    app.record_demo().await?;
    ReportFlags::default().show(&app.ask(&Viewpoint::default(), &Standings::default()).await?)?;
    app.close().await;
    Ok(())
}
