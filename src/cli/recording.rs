//! A league night: setting a season up from files, recording scores, and the main reports.

use std::path::PathBuf;

use clap::Subcommand;

use super::{
    Context,
    context::read_file,
    example,
    reading::Read,
    score::ScoreRolls,
    writing::{Write, WriteFile, WriteFlags},
};
use crate::{
    app::{
        Result,
        commands::{CreateLeague, Record, RenameLeague, Roll, SetTimeZone, StartLeague},
        imports::{
            ImportHistory, ImportPayments, ImportRolls, ImportRoster, ImportSchedule, ImportScores,
            ImportStandings,
        },
        listings::Leagues,
    },
    reports::{Averages, GameReport, Recap, SheetChoices, Standings},
};

#[derive(Subcommand)]
pub enum Commands {
    /// Start, list and rename leagues
    #[command(subcommand, after_help = example("league create rules.toml"))]
    League(League),
    /// Record a file, all or nothing
    #[command(subcommand, after_help = example("import scores week-5.csv"))]
    Import(Import),
    #[command(after_help = example("record \"Ada Okafor\" 187 a 203 --week 5"))]
    Record(Write<Record>),
    #[command(after_help = example("roll \"Ada Okafor\" X 7 / --week 5 --game 1"))]
    Roll(Write<Roll>),
    #[command(after_help = example("standings --week 5"))]
    Standings(Read<Standings>),
    #[command(after_help = example("averages --output averages.xlsx"))]
    Averages(Read<Averages>),
    #[command(after_help = example("recap --week 5"))]
    Recap(Read<Recap>),
    #[command(after_help = example("game \"Ada Okafor\" --week 5 --game 1"))]
    Game(Read<GameReport>),
    #[command(after_help = example("score rolls.txt --format card"))]
    Score(ScoreRolls),
}

#[derive(Subcommand)]
pub enum League {
    /// Start a season from a rules file, and its league if that is new
    #[command(after_help = example("league create rules.toml"))]
    Create {
        rules: PathBuf,
        #[command(flatten)]
        flags: WriteFlags,
    },
    #[command(after_help = example("league start \"Tuesday Mixed\" 2026-27 --preset seven-point --set handicap.basis=210"))]
    Start(Write<StartLeague>),
    #[command(after_help = example("league list"))]
    List(Read<Leagues>),
    #[command(after_help = example("league rename \"Tuesday Trios\""))]
    Rename(Write<RenameLeague>),
    #[command(after_help = example("league time-zone America/Chicago"))]
    TimeZone(Write<SetTimeZone>),
    #[command(after_help = example("league sheet --hide most-improved,to-raise --lane-weeks 2 --names last-first"))]
    Sheet(Write<SheetChoices>),
}

#[derive(Subcommand)]
pub enum Import {
    #[command(after_help = example("import roster roster.xlsx"))]
    Roster(WriteFile<ImportRoster>),
    #[command(after_help = example("import schedule schedule.csv"))]
    Schedule(WriteFile<ImportSchedule>),
    #[command(after_help = example("import scores week-5.csv --correct --reason \"Misread sheet\""))]
    Scores(WriteFile<ImportScores>),
    #[command(after_help = example("import rolls lanes-3-4.txt --week 5 --game 1"))]
    Rolls(WriteFile<ImportRolls>),
    #[command(after_help = example("import history final-averages.xlsx --season 2019-20 --add-bowlers"))]
    History(WriteFile<ImportHistory>),
    #[command(after_help = example("import standings standings.csv --week 10"))]
    Standings(WriteFile<ImportStandings>),
    #[command(after_help = example("import payments envelopes.xlsx --week 5"))]
    Payments(WriteFile<ImportPayments>),
}

impl Commands {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::League(League::Create { rules, flags }) => {
                flags.run(context, CreateLeague::from_file(&read_file(&rules)?)?).await
            }
            Self::League(League::Start(write)) => write.run(context).await,
            Self::League(League::List(read)) => {
                read.flags.ask(context, context.named_target(), &read.query).await
            }
            Self::League(League::Sheet(write)) => write.run(context).await,
            Self::League(League::Rename(write)) => write.run(context).await,
            Self::League(League::TimeZone(write)) => write.run(context).await,
            Self::Import(Import::Roster(import)) => import.run(context).await,
            Self::Import(Import::Schedule(import)) => import.run(context).await,
            Self::Import(Import::Scores(import)) => import.run(context).await,
            Self::Import(Import::Rolls(import)) => import.run(context).await,
            Self::Import(Import::Payments(import)) => import.run(context).await,
            Self::Import(Import::Standings(import)) => import.run(context).await,
            Self::Import(Import::History(mut import)) => {
                import.options.new_league =
                    context.target().league.filter(|name| name.parse::<uuid::Uuid>().is_err());
                import.run(context).await
            }
            Self::Record(write) => write.run(context).await,
            Self::Roll(write) => write.run(context).await,
            Self::Standings(read) => read.run(context).await,
            Self::Averages(read) => read.run(context).await,
            Self::Recap(read) => read.run(context).await,
            Self::Game(read) => read.show_card(context).await,
            Self::Score(score) => score.run(),
        }
    }
}
