//! The flags that every report takes, and the printing of reports.

use std::io::IsTerminal;

use super::{Context, advice::step_wording, output};
use crate::{
    app::{
        App, Moment, Opening, Query, ReadContext, Result, SystemError, Target,
        history::{Log, log},
    },
    league::refuse,
    reports::{self, Document, Format, GameReport, Paper, Parts},
};

/// File extensions that are refused, because such a file would look broken with a plain text table in it.
const OTHER_FORMATS: [&str; 7] = ["xls", "ods", "tsv", "html", "htm", "doc", "docx"];

#[derive(clap::Args)]
#[group(skip)]
pub struct Read<Q: clap::Args> {
    #[command(flatten)]
    pub query: Q,
    #[command(flatten)]
    pub flags: ReportFlags,
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Reports")]
pub struct ReportFlags {
    /// [default: table, or what --output ends in]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    destination: output::Destination,
    /// For a PDF or a workbook [default: the paper of the league's region, or else letter]
    #[arg(long)]
    paper: Option<Paper>,
    /// What was known at an entry of the log, or at a time such as 2026-10-07T21:30
    #[arg(long, value_name = "ENTRY|TIME")]
    as_of: Option<Moment>,
}

impl<Q: clap::Args + Query> Read<Q> {
    pub async fn run(self, context: &Context) -> Result<()> {
        self.flags.ask(context, context.target(), &self.query).await
    }

    /// Reads every league, unless one is named.
    pub async fn run_across_leagues(self, context: &Context) -> Result<()> {
        self.flags.ask(context, context.named_target(), &self.query).await
    }
}

impl Read<Log> {
    /// Writes the log in parts while it is being read, if the format allows that.
    pub async fn run_in_parts(self, context: &Context) -> Result<()> {
        let Some(mut parts) = Parts::of(self.flags.format()?) else { return self.run(context).await };
        let app = context.open(Opening::Existing).await?;
        let read_context = self.flags.read_context(app, context.target()).await?;
        let mut sink = self.flags.destination.sink();
        let write = |part| sink.write(&parts.next(part).map_err(SystemError::internal)?);
        log::log_in_parts(app, &read_context, &self.query, write).await?;
        sink.write(parts.end())?;
        sink.finish()
    }
}

impl Read<GameReport> {
    pub async fn show_card(self, context: &Context) -> Result<()> {
        let app = context.open(Opening::Existing).await?;
        let snapshot = app.snapshot(&self.flags.read_context(app, context.target()).await?).await?;
        let figures = snapshot.figures();
        let card = self.query.card(snapshot.state(), figures)?;
        let text = match self.flags.format()? {
            Format::Table => card.text(),
            Format::Json => output::json(&card)?,
            _ => return self.flags.show(GameReport::document(&card, figures)),
        };
        self.flags.destination.write(text.as_bytes())
    }
}

impl ReportFlags {
    pub async fn ask(&self, context: &Context, target: Target, query: &dyn Query) -> Result<()> {
        let app = context.open(Opening::Existing).await?;
        let read_context = self.read_context(app, target).await?;
        let format = self.format()?;
        let mut parts = match Parts::of(format) {
            Some(parts) if format != Format::Table => parts,
            _ => return self.show(app.ask(&read_context, query).await?),
        };
        // CSV and JSON are written as they are read, so that they can be of any length.
        let mut sink = self.destination.sink();
        let mut write = |part: Document| {
            part.caveats.iter().for_each(|caveat| output::aside(format_args!("warning: {caveat}")));
            sink.write(&parts.next(part).map_err(SystemError::internal)?)
        };
        query.answer_in_parts(app, &read_context, &mut write).await?;
        sink.write(parts.end())?;
        sink.finish()
    }

    /// Shows data that is not in the log. It has no past states, so `--as-of` is refused.
    pub fn show_as_it_is(&self, document: Document) -> Result<()> {
        if self.as_of.is_some() {
            refuse!(InvalidValue, "accounts are not in the log, so they have no past", "leave --as-of out");
        }
        self.show(document)
    }

    async fn read_context(&self, app: &App, target: Target) -> Result<ReadContext> {
        Ok(ReadContext {
            as_of: self.as_of,
            step_wording: Some(step_wording),
            ..app.completed(target).await?.into()
        })
    }

    pub fn show(&self, document: Document) -> Result<()> {
        let format = self.format()?;
        if matches!(format, Format::Pdf | Format::Xlsx)
            && self.destination.output.is_none()
            && std::io::stdout().is_terminal()
        {
            refuse!(
                InvalidValue,
                "a terminal can't show that format",
                format!("give --output FILE.{}", format.extension())
            );
        }
        if matches!(format, Format::Csv | Format::Json) {
            document.caveats.iter().for_each(|caveat| output::aside(format_args!("warning: {caveat}")));
        }
        self.destination.write(&reports::render(document, format, self.paper).map_err(SystemError::internal)?)
    }

    fn format(&self) -> Result<Format> {
        let ending =
            self.destination.output.as_ref().and_then(|file| file.extension()?.to_str()).unwrap_or_default();
        let format = self.format.or(Format::from_extension(ending));
        if format.is_none() && OTHER_FORMATS.iter().any(|other| other.eq_ignore_ascii_case(ending)) {
            refuse!(
                InvalidValue,
                "a report can't be written as .{ending}",
                "end the name in .xlsx, .csv, .pdf, .json or .txt"
            );
        }
        Ok(format.unwrap_or_default())
    }
}
