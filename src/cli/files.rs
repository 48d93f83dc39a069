//! Runs the rarer kinds of operation that take a file or give one.

use std::path::PathBuf;

use super::{
    Context,
    context::read_file,
    output::{self, Destination},
    reading::ReportFlags,
    writing::WriteFlags,
};
use crate::{
    app::{Moment, Opening, ReadContext, Result},
    features::{Download, Founding, FoundingImport, ReportOnFile, Template},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct FoundFromFile<I: clap::Args> {
    /// The file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: I,
    #[command(flatten)]
    flags: WriteFlags,
}

impl<I: clap::Args + FoundingImport> FoundFromFile<I> {
    pub async fn run(self, context: &Context) -> Result<()> {
        // PINFALL_LEAGUE names a league that exists, so it must not become the new league's name.
        let names = context.named_target();
        let Founding { command, findings, check } = self.options.read(&read_file(&self.file)?, names)?;
        self.flags.run(context, command).await?;
        if self.flags.is_for_a_program() {
            return Ok(());
        }
        if let Some(findings) = findings {
            output::say("")?;
            ReportFlags::default().show(findings)?;
        }
        if let Some((report, new_season)) = check
            && !self.flags.request(context).dry_run
        {
            output::say("")?;
            ReportFlags::default().ask(context, new_season, report.as_ref()).await?;
        }
        Ok(())
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct ReadWithFile<R: clap::Args> {
    /// The file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    report: R,
    #[command(flatten)]
    flags: ReportFlags,
}

impl<R: clap::Args + ReportOnFile> ReadWithFile<R> {
    pub async fn run(self, context: &Context) -> Result<()> {
        let query = self.report.read(&read_file(&self.file)?)?;
        self.flags.ask(context, context.target(), query.as_ref()).await
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct SaveDownload<D: clap::Args> {
    #[command(flatten)]
    download: D,
    #[command(flatten)]
    destination: Destination,
    /// What was known at an entry of the log, or at a time
    #[arg(long, value_name = "ENTRY|TIME")]
    as_of: Option<Moment>,
}

impl<D: clap::Args + Download> SaveDownload<D> {
    pub async fn run(self, context: &Context) -> Result<()> {
        let read_context = ReadContext { as_of: self.as_of, ..context.target().into() };
        let text = self.download.text(context.open(Opening::Existing).await?, &read_context).await?;
        self.destination.write(text.as_bytes())
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct SaveTemplate<T: clap::Args> {
    #[command(flatten)]
    template: T,
    #[command(flatten)]
    destination: Destination,
}

impl<T: clap::Args + Template> SaveTemplate<T> {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (text, warnings) = self.template.text(&context.target())?;
        output::warnings(&warnings);
        self.destination.write(text.as_bytes())
    }
}
