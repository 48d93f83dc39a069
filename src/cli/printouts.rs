//! The sheets that a secretary hands out, the awards, and the check before publishing.

use clap::Subcommand;

use super::{Context, example, reading::Read};
use crate::{
    app::Result,
    reports::{
        Awards, BlankRecaps, Check, FinalAverages, Recap, RulesInWords, Schedule, ScoresSheet,
        StandingsSheet, VerificationLetter,
    },
};

#[derive(Subcommand)]
pub enum Commands {
    #[command(after_help = example("check"))]
    Check(Read<Check>),
    #[command(after_help = example("awards --bowler \"Ada Okafor\""))]
    Awards(Read<Awards>),
    /// The sheets to hand out, as text, a PDF or a workbook
    #[command(subcommand, after_help = example("print standings --output week-5.pdf"))]
    Print(Print),
}

#[derive(Subcommand)]
pub enum Print {
    #[command(after_help = example("print standings --output week-5.pdf --paper a4"))]
    Standings(Read<StandingsSheet>),
    #[command(after_help = example("print recaps --week 5 --output recaps.pdf"))]
    Recaps(Read<Recap>),
    #[command(after_help = example("print blank-recaps --output next-week.pdf"))]
    BlankRecaps(Read<BlankRecaps>),
    #[command(after_help = example("print scores-sheet --week 6 --output week-6.xlsx"))]
    ScoresSheet(Read<ScoresSheet>),
    #[command(after_help = example("print schedule --team \"Alley Oops\" --output schedule.pdf"))]
    Schedule(Read<Schedule>),
    #[command(after_help = example("print final-averages --output averages.xlsx"))]
    FinalAverages(Read<FinalAverages>),
    #[command(after_help = example("print rules --output rules.pdf"))]
    Rules(Read<RulesInWords>),
    #[command(after_help = example("print verification \"Ada Okafor\" --on 2027-01-01 --output letter.pdf"))]
    Verification(Read<VerificationLetter>),
}

impl Commands {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Check(read) => read.run(context).await,
            Self::Awards(read) => read.run(context).await,
            Self::Print(Print::Standings(read)) => read.run(context).await,
            Self::Print(Print::Recaps(read)) => read.run(context).await,
            Self::Print(Print::BlankRecaps(read)) => read.run(context).await,
            Self::Print(Print::ScoresSheet(read)) => read.run(context).await,
            Self::Print(Print::Schedule(read)) => read.run(context).await,
            Self::Print(Print::FinalAverages(read)) => read.run(context).await,
            Self::Print(Print::Verification(read)) => read.run(context).await,
            Self::Print(Print::Rules(read)) => read.run(context).await,
        }
    }
}
