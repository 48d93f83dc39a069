//! Corrections, undo, the log, and people.

use clap::Subcommand;

use super::{Context, example, reading::Read, writing::Write};
use crate::{
    app::{
        Addresses, Result,
        commands::{
            AddPerson, ConfirmScore, CorrectBall, CorrectDate, CorrectGame, CorrectLineup, CorrectPlacement,
            EditPerson, MergePeople, SetEnteringAverage, Undo, Void,
        },
        history::{BowlerCareer, ListPeople, Log, Notice},
    },
    reports::{ExplainAverage, ExplainHandicap, ExplainMatch, ExplainPlace},
};

#[derive(Subcommand)]
pub enum Commands {
    /// Correct what is recorded, and see what that moves
    #[command(subcommand, after_help = example("correct game \"Ada Okafor\" 178 --week 5 --game 2 --reason \"Typed 187\""))]
    Correct(Correct),
    #[command(after_help = example("void \"Ada Okafor\" --week 5 --game 3 --reason \"Not bowled\""))]
    Void(Write<Void>),
    #[command(after_help = example("confirm \"Ada Okafor\" --week 5 --game 3"))]
    Confirm(Write<ConfirmScore>),
    #[command(after_help = example("undo 12"))]
    Undo(Write<Undo>),
    #[command(after_help = example("log --bowler \"Ada Okafor\" --last 20"))]
    Log(Read<Log>),
    #[command(after_help = example("notice 12 --output notice.pdf"))]
    Notice(Read<Notice>),
    /// Show the arithmetic behind an average, a handicap, a match or a place
    #[command(subcommand, after_help = example("explain average \"Ada Okafor\" --week 6"))]
    Explain(Explain),
    #[command(after_help = example("bowler \"Ada Okafor\" --last 30"))]
    Bowler(Read<BowlerCareer>),
    /// List, add, rename and merge the league's people
    #[command(subcommand, after_help = example("people edit \"Ada Okafor\" --alias \"A. Okafor\""))]
    People(People),
}

#[derive(Subcommand)]
pub enum Correct {
    #[command(after_help = example("correct game \"Ada Okafor\" a --week 5 --game 2 --reason \"Was absent\""))]
    Game(Write<CorrectGame>),
    #[command(after_help = example("correct ball \"Ada Okafor\" 8 --week 5 --game 1 --frame 4 --ball 1 --reason \"Miscounted\""))]
    Ball(Write<CorrectBall>),
    #[command(after_help = example("correct bowler \"Ada Okafor\" --to \"Ben Ito\" --week 5 --reason \"Ben substituted\""))]
    Bowler(Write<CorrectPlacement>),
    #[command(after_help = example("correct date \"Alley Oops\" 2026-10-10 --week 5 --reason \"It was a make-up\""))]
    Date(Write<CorrectDate>),
    #[command(after_help = example("correct lineup \"Alley Oops\" \"Ben Ito\" \"Ada Okafor\" --week 5 --reason \"Ben led off\""))]
    Lineup(Write<CorrectLineup>),
    #[command(after_help = example("correct average \"Ada Okafor\" 168 --reason \"Book average was 168\""))]
    Average(Write<SetEnteringAverage>),
}

#[derive(Subcommand)]
pub enum Explain {
    #[command(after_help = example("explain average \"Ada Okafor\" --week 6"))]
    Average(Read<ExplainAverage>),
    #[command(after_help = example("explain handicap \"Ada Okafor\""))]
    Handicap(Read<ExplainHandicap>),
    #[command(after_help = example("explain match \"Alley Oops\" --week 5"))]
    Match(Read<ExplainMatch>),
    #[command(after_help = example("explain place \"Alley Oops\""))]
    Place(Read<ExplainPlace>),
}

#[derive(Subcommand)]
pub enum People {
    #[command(after_help = example("people list --output people.xlsx"))]
    List(Read<ListPeople>),
    #[command(after_help = example("people addresses --captains"))]
    Addresses(Read<Addresses>),
    #[command(after_help = example("people add \"Ben Ito\" --member-id 000-1234"))]
    Add(Write<AddPerson>),
    #[command(after_help = example("people edit \"Ada Okafor\" --name \"Ada Price\""))]
    Edit(Write<EditPerson>),
    #[command(after_help = example("people merge \"Ada Okafr\" --into \"Ada Okafor\" --reason \"Misspelt\""))]
    Merge(Write<MergePeople>),
}

impl Commands {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Correct(Correct::Game(write)) => write.run(context).await,
            Self::Correct(Correct::Ball(write)) => write.run(context).await,
            Self::Correct(Correct::Bowler(write)) => write.run(context).await,
            Self::Correct(Correct::Date(write)) => write.run(context).await,
            Self::Correct(Correct::Lineup(write)) => write.run(context).await,
            Self::Correct(Correct::Average(write)) => write.run(context).await,
            Self::Void(write) => write.run(context).await,
            Self::Confirm(write) => write.run(context).await,
            Self::Undo(write) => write.run(context).await,
            Self::Log(read) => read.run_in_parts(context).await,
            Self::Notice(read) => read.run(context).await,
            Self::Explain(Explain::Average(read)) => read.run(context).await,
            Self::Explain(Explain::Handicap(read)) => read.run(context).await,
            Self::Explain(Explain::Match(read)) => read.run(context).await,
            Self::Explain(Explain::Place(read)) => read.run(context).await,
            Self::Bowler(read) => read.run(context).await,
            Self::People(People::List(read)) => read.run(context).await,
            Self::People(People::Addresses(read)) => read.run(context).await,
            Self::People(People::Add(write)) => write.run(context).await,
            Self::People(People::Edit(write)) => write.run(context).await,
            Self::People(People::Merge(write)) => write.run(context).await,
        }
    }
}
