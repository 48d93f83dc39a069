//! The subcommands that need more than a declaration: they span leagues, need no database, or print
//! something other than a receipt or a report.

use std::path::PathBuf;

use super::{
    Context,
    context::read_file,
    output::{self, Destination},
    reading::Read,
    score::ScoreRollsFile,
    standings_sheets,
    table::Subcommands,
    writing::{Write, WriteFlags},
};
use crate::{
    app::{Moment, Opening, Query, ReadContext, Result, history::Log},
    features::{
        leagues::{CreateLeague, Leagues, RulesInForce, StartLeague, StarterRules},
        questions::Yearbook,
    },
    reports::GameReport,
    sheets,
};

pub fn add_to(table: &mut Subcommands) {
    table.add("league create", "league create rules.toml", create_league);
    table.add(
        "league start",
        r#"league start "Tuesday Mixed" 2026-27 --preset seven-point --set handicap.basis=210"#,
        Write::<StartLeague>::run,
    );
    table.add("import league", "import league week-12.pdf", standings_sheets::import_league);
    table.add("compare", "compare week-13.pdf", standings_sheets::compare);
    table.add("league list", "league list", across_leagues::<Leagues>);
    table.add("yearbook", "yearbook --year 2025-26 --output yearbook.xlsx", across_leagues::<Yearbook>);
    table.add(
        "rules starter",
        "rules starter --preset seven-point --team-size 5 --output rules.toml",
        write_starter_rules,
    );
    table.add("rules save", "rules save --output rules.toml", save_rules);
    table.add("game", r#"game "Ada Okafor" --week 5 --game 1"#, Read::<GameReport>::show_card);
    table.add("log", r#"log --bowler "Ada Okafor" --last 20"#, Read::<Log>::run_in_parts);
    table.add("score", "score rolls.txt --format card", score_rolls);
}

/// Start a season from a rules file, and its league if that is new
#[derive(clap::Args)]
#[group(skip)]
struct FromRulesFile {
    rules: PathBuf,
    #[command(flatten)]
    flags: WriteFlags,
}

async fn create_league(arguments: FromRulesFile, context: &Context) -> Result<()> {
    let command = CreateLeague::from_file(&read_file(&arguments.rules)?)?;
    arguments.flags.run(context, command).await
}

async fn across_leagues<Q: clap::Args + Query>(read: Read<Q>, context: &Context) -> Result<()> {
    read.flags.ask(context, context.named_target(), &read.query).await
}

/// Write a rules file to start from, with every setting explained. It needs no database
#[derive(clap::Args)]
#[group(skip)]
struct Starter {
    #[command(flatten)]
    starter: StarterRules,
    #[command(flatten)]
    destination: Destination,
}

async fn write_starter_rules(Starter { starter, destination }: Starter, context: &Context) -> Result<()> {
    let (rules, warnings) = starter.rules()?;
    let target = context.target();
    let league = target.league.as_deref().unwrap_or("My League");
    let season = target.season.as_deref().unwrap_or("Season 1");
    let file = sheets::write_rules(league, season, &rules)
        + &sheets::write_terms(&starter.terms()?.unwrap_or_default());
    output::warnings(&warnings);
    destination.write(file.as_bytes())
}

/// Write the rules in force as a rules file, to edit and load again
#[derive(clap::Args)]
#[group(skip)]
struct SaveRules {
    #[command(flatten)]
    rules: RulesInForce,
    #[command(flatten)]
    destination: Destination,
    /// What was known at an entry of the log, or at a time
    #[arg(long, value_name = "ENTRY|TIME")]
    as_of: Option<Moment>,
}

async fn save_rules(arguments: SaveRules, context: &Context) -> Result<()> {
    let read_context = ReadContext { as_of: arguments.as_of, ..context.target().into() };
    let file = arguments.rules.file(context.open(Opening::Existing).await?, &read_context).await?;
    arguments.destination.write(file.as_bytes())
}

async fn score_rolls(arguments: ScoreRollsFile, _: &Context) -> Result<()> {
    arguments.run()
}
