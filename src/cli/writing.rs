//! The flags that every write takes, and the printing of its receipt.

use std::path::PathBuf;

use uuid::Uuid;

use super::{Context, advice::step_wording, context::read_file_or_folder, output, reading::ReportFlags};
use crate::{
    app::{Address, App, Command, Import, Opening, Receipt, Request, Result},
    league::{EntryNumber, warning},
    reports,
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Write<C: clap::Args> {
    #[command(flatten)]
    pub command: C,
    #[command(flatten)]
    pub flags: WriteFlags,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct WriteFile<I: clap::Args> {
    /// The file, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    pub options: I,
    #[command(flatten)]
    flags: WriteFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Recording")]
pub struct WriteFlags {
    /// Why, for the log. A correction needs one
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// Show what would happen, and record nothing
    #[arg(long)]
    dry_run: bool,
    /// Record it even though it looks like a mistake
    #[arg(long)]
    yes: bool,
    /// After a correction, keep later nights' handicaps as they were bowled
    #[arg(long)]
    keep_handicaps: bool,
    /// Who is recording, for the log [default: your user name]
    #[arg(long, env = "PINFALL_ACTOR", value_name = "NAME", hide_short_help = true)]
    actor: Option<String>,
    /// A UUID of your making. Repeating the command with it records nothing more
    #[arg(long, value_name = "UUID", hide_short_help = true)]
    command_id: Option<Uuid>,
    /// The log's newest entry as you last saw it. Any later one is a conflict
    #[arg(long, value_name = "ENTRY", hide_short_help = true)]
    expected_entry: Option<EntryNumber>,
    /// How to show the receipt
    #[arg(long, default_value = "table", hide_short_help = true)]
    format: ReceiptFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ReceiptFormat {
    Table,
    Json,
}

impl<C: clap::Args + Command> Write<C> {
    pub async fn run(self, context: &Context) -> Result<()> {
        self.flags.run(context, self.command).await
    }
}

impl<I: clap::Args + Import> WriteFile<I> {
    pub async fn run(mut self, context: &Context) -> Result<()> {
        if let Some(name) = context.target().league.filter(|name| name.parse::<Uuid>().is_err()) {
            self.options.may_found(name);
        }
        let mut sources = Vec::new();
        for path in [&self.file].into_iter().chain(self.options.more_files()) {
            sources.extend(read_file_or_folder(path)?);
        }
        let app = self.flags.open(context, self.options.founds()).await?;
        self.flags.show(&app.import_files(self.flags.request(context), self.options, sources).await?, false)
    }
}

impl WriteFlags {
    /// Opens the database. Only a command that starts a league creates a missing database, and a dry run of one
    /// uses a scratch database instead.
    async fn open<'c>(&self, context: &'c Context, new_league: Option<&str>) -> Result<&'c App> {
        let is_missing = matches!(context.address()?, Address::File(path) if !path.exists());
        match new_league {
            Some(_) if self.dry_run && is_missing => context.open_scratch().await,
            Some(_) => context.open(Opening::OrCreate).await,
            None => context.open(Opening::Existing).await,
        }
    }

    pub async fn run<C: Command>(&self, context: &Context, command: C) -> Result<()> {
        let receipt = self.open(context, command.founds()).await?.run(self.request(context), command).await?;
        self.show(&receipt, receipt.cards.len() == 1)
    }

    /// Whether standard output is for a program, and so must have nothing but the receipt.
    pub fn is_for_a_program(&self) -> bool {
        self.format == ReceiptFormat::Json
    }

    pub fn request(&self, context: &Context) -> Request {
        let user = || {
            ["USER", "USERNAME"]
                .iter()
                .find_map(|name| std::env::var(name).ok().filter(|user| !user.is_empty()))
        };
        let request = Request::new(
            context.target(),
            self.actor.clone().or_else(user).unwrap_or_else(|| "secretary".into()),
        );
        Request {
            id: self.command_id.unwrap_or(request.id),
            reason: self.reason.clone(),
            dry_run: self.dry_run,
            confirmed: self.yes,
            keep_handicaps: self.keep_handicaps,
            expected_entry: self.expected_entry,
            ..request
        }
    }

    pub fn show(&self, receipt: &Receipt, with_card: bool) -> Result<()> {
        output::warnings(&receipt.warnings);
        let shown = self.print(receipt, with_card);
        match shown {
            // The entry was recorded, so this is only a warning. Exit status 1 would mean that nothing was
            // changed.
            Err(error) if receipt.entry.is_some() => {
                output::warnings(&[warning!(LeftOut, "it is recorded, but: {error}")])
            }
            other => other?,
        }
        Ok(())
    }

    fn print(&self, receipt: &Receipt, with_card: bool) -> Result<()> {
        if self.format == ReceiptFormat::Json {
            return output::write(None, output::json(&receipt.clone().told(step_wording))?.as_bytes());
        }
        let summary = &receipt.summary;
        output::say(match receipt.entry {
            Some(entry) if receipt.repeated => format!("Already recorded, as entry {entry}: {summary}"),
            Some(entry) => format!("Entry {entry}: {summary}"),
            None if receipt.events == 0 => {
                "Nothing to record: the league already has all of this.".to_owned()
            }
            None => format!("Dry run, with nothing recorded: {summary}"),
        })?;
        if receipt.dry_run && receipt.needs_confirming && !self.yes {
            output::say("It looks like a mistake, so recording it will take --yes.")?;
        }
        receipt.would_erase.iter().try_for_each(|text| output::say(format_args!("  {text}")))?;
        for card in receipt
            .cards
            .iter()
            .filter(|card| with_card && card.card.frames.iter().any(|frame| !frame.marks.is_empty()))
        {
            output::write(None, card.text().as_bytes())?;
        }
        if (receipt.is_correction && receipt.events > 0) || !receipt.moved.is_empty() {
            output::say("")?;
            ReportFlags::default().show(reports::what_moved(&receipt.moved))?;
        }
        Ok(())
    }
}
