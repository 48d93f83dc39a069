//! A season's rules, and the season as a whole.

use clap::Subcommand;

use super::{
    Context, example, output,
    reading::Read,
    rosters, schedule,
    writing::{Write, WriteFile},
};
use crate::{
    app::{
        Moment, Opening, Result, Viewpoint,
        commands::{
            CarryLastGames, CarryWinner, CloseSeason, DescribeSeason, NamePastChampion, RecordRollOff,
            RenameSeason, ReopenSeason, SetRules, StartNextSeason, StarterRules,
        },
        imports::ImportRules,
        listings::{RulesInForce, Seasons},
    },
    reports::Winners,
    sheets,
};

#[derive(Subcommand)]
pub enum Commands {
    /// Show and change the league's rules
    #[command(subcommand, after_help = example("rules set handicap.basis=210 --from-week 12"))]
    Rules(Rules),
    #[command(flatten)]
    Rosters(rosters::Commands),
    #[command(flatten)]
    Schedule(schedule::Commands),
    /// List seasons, settle titles, close a season and start the next
    #[command(subcommand, after_help = example("season close"))]
    Season(Season),
}

#[derive(Subcommand)]
pub enum Rules {
    /// Write a rules file to start from, with every setting explained. It needs no database
    #[command(after_help = example("rules starter --preset seven-point --team-size 5 --output rules.toml"))]
    Starter {
        #[command(flatten)]
        starter: StarterRules,
        #[command(flatten)]
        destination: output::Destination,
    },
    #[command(after_help = example("rules show --week 12"))]
    Show(Read<RulesInForce>),
    /// Write the rules in force as a rules file, to edit and load again
    #[command(after_help = example("rules save --output rules.toml"))]
    Save {
        #[command(flatten)]
        rules: RulesInForce,
        #[command(flatten)]
        destination: output::Destination,
        /// What was known at an entry of the log, or at a time
        #[arg(long, value_name = "ENTRY|TIME")]
        as_of: Option<Moment>,
    },
    #[command(after_help = example("rules set handicap.basis=210 handicap.percent=100 --from-week 12"))]
    Set(Write<SetRules>),
    #[command(after_help = example("rules load rules.toml --from-week 12"))]
    Load(WriteFile<ImportRules>),
}

#[derive(Subcommand)]
pub enum Season {
    #[command(after_help = example("season list"))]
    List(Read<Seasons>),
    #[command(after_help = example("season rename 2026-27"))]
    Rename(Write<RenameSeason>),
    #[command(after_help = example("season describe --centre \"Maple Lanes\" --officers \"Secretary: Ben Ito\""))]
    Describe(Write<DescribeSeason>),
    #[command(after_help = example("season winners"))]
    Winners(Read<Winners>),
    #[command(after_help = example("season roll-off \"Alley Oops\" --segment 1"))]
    RollOff(Write<RecordRollOff>),
    #[command(after_help = example("season carry-winner \"Alley Oops\" --segment 1"))]
    CarryWinner(Write<CarryWinner>),
    #[command(after_help = example("season past-champion 2019-20 \"Alley Oops\""))]
    PastChampion(Write<NamePastChampion>),
    #[command(after_help = example("season carry-games --from 2025-26"))]
    CarryGames(Write<CarryLastGames>),
    #[command(after_help = example("season close"))]
    Close(Write<CloseSeason>),
    #[command(after_help = example("season reopen --reason \"Week 30 was misread\""))]
    Reopen(Write<ReopenSeason>),
    #[command(after_help = example("season next 2027-28"))]
    Next(Write<StartNextSeason>),
}

impl Commands {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Rules(command) => command.run(context).await,
            Self::Rosters(command) => command.run(context).await,
            Self::Schedule(command) => command.run(context).await,
            Self::Season(Season::List(read)) => read.run(context).await,
            Self::Season(Season::Rename(write)) => write.run(context).await,
            Self::Season(Season::Describe(write)) => write.run(context).await,
            Self::Season(Season::Winners(read)) => read.run(context).await,
            Self::Season(Season::RollOff(write)) => write.run(context).await,
            Self::Season(Season::CarryWinner(write)) => write.run(context).await,
            Self::Season(Season::PastChampion(write)) => write.run(context).await,
            Self::Season(Season::CarryGames(write)) => write.run(context).await,
            Self::Season(Season::Close(write)) => write.run(context).await,
            Self::Season(Season::Reopen(write)) => write.run(context).await,
            Self::Season(Season::Next(write)) => write.run(context).await,
        }
    }
}

impl Rules {
    async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Starter { starter, destination } => {
                let ((rules, warnings), target) = (starter.rules()?, context.target());
                let league = target.league.as_deref().unwrap_or("My League");
                let file =
                    sheets::write_rules(league, target.season.as_deref().unwrap_or("Season 1"), &rules)
                        + &sheets::write_terms(&starter.terms()?.unwrap_or_default());
                output::warnings(&warnings);
                destination.write(file.as_bytes())
            }
            Self::Save { rules, destination, as_of } => {
                let viewpoint = Viewpoint { as_of, ..context.target().into() };
                let file = rules.file(context.open(Opening::Existing).await?, &viewpoint).await?;
                destination.write(file.as_bytes())
            }
            Self::Show(read) => read.run(context).await,
            Self::Set(write) => write.run(context).await,
            Self::Load(import) => import.run(context).await,
        }
    }
}
