//! Lets every date on the command line be typed as people write it, such as 12/30/26.

use std::any::TypeId;

use chrono::NaiveDate;
use clap::{Arg, Command, FromArgMatches};

use super::Context;
use crate::{
    app::Opening,
    league::Region,
    sheets::{is_date, read_date},
};

/// A date that was refused.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct UnreadDate {
    message: String,
    /// Whether it could have the day or the month first.
    is_ambiguous: bool,
}

/// Returns the command with each date argument, in it and in its subcommands, read as `region` writes dates.
pub fn read_in(region: Region, command: Command) -> Command {
    let read = move |text: &str| {
        read_date(text, region)
            .map_err(|refusal| UnreadDate { message: refusal.to_string(), is_ambiguous: is_date(text) })
    };
    let with_parser = |argument: Arg| {
        let takes_a_date = argument.get_value_parser().type_id() == TypeId::of::<NaiveDate>();
        if takes_a_date { argument.value_parser(read) } else { argument }
    };
    command.mut_args(with_parser).mut_subcommands(|subcommand| read_in(region, subcommand))
}

/// Returns whether the arguments were refused for a date such as 3/4/26, which only a region can settle.
pub fn needs_a_region(error: &clap::Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref::<UnreadDate>());
    cause.is_some_and(|date| date.is_ambiguous)
}

/// Returns the region of the league that the arguments name, if the league can be read.
pub async fn region_of_league(program: Command) -> Result<Region, clap::Error> {
    // Either order serves here, because only the database and the league are taken from this reading.
    let matches = read_in(Region::UNITED_STATES, program).try_get_matches()?;
    let context = Context::from_arg_matches(&matches)?;
    let region = match context.open(Opening::Existing).await {
        Ok(app) => app.region(&app.completed(context.target()).await.unwrap_or(context.target())).await,
        Err(_) => Region::default(),
    };
    context.close().await;
    Ok(region)
}
