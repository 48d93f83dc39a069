use std::path::PathBuf;

use super::{context::read_file, output};
use crate::{
    app::Result,
    reports::{self, Card},
    scoring::System,
    sheets::{self, Source, Systems},
};

/// Score a rolls file, with no database
#[derive(clap::Args)]
pub struct ScoreRollsFile {
    /// A line per ball, with a name and the pins. - is standard input
    file: PathBuf,
    /// Accept games that are not finished
    #[arg(long)]
    partial: bool,
    /// Or nine-pin-no-tap, eight-pin-no-tap, current-frame, candlepin, duckpin or five-pin
    #[arg(long, value_name = "SYSTEM", default_value_t)]
    scoring: System,
    #[arg(long, default_value = "sheet")]
    format: ScoreFormat,
    #[command(flatten)]
    destination: output::Destination,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ScoreFormat {
    /// Tab-separated
    Sheet,
    /// A boxed card for each bowler
    Card,
    Json,
}

impl ScoreRollsFile {
    pub fn run(&self) -> Result<()> {
        let file = Source { systems: Systems::only(self.scoring), ..read_file(&self.file)? };
        let games = sheets::score_rolls(&file, self.partial)?;
        let text = match self.format {
            ScoreFormat::Sheet => reports::tab_sheet(&games),
            ScoreFormat::Card => reports::boxed_cards(&games),
            ScoreFormat::Json => {
                output::json(&games.iter().map(|(name, game)| Card::new(name, game)).collect::<Vec<_>>())?
            }
        };
        self.destination.write(text.as_bytes())
    }
}
