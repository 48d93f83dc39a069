//! Everything that a secretary can record in the office. A task is a command, and the questions that fill
//! its fields. To add one, list it in its section.

mod corrections;
mod desk;
mod money;
mod money_terms;
mod moving_in;
mod odd_nights;
mod people;
mod playoffs;
mod rosters;
mod rules;
mod schedule;
mod season;

use std::ops::RangeInclusive;

pub use desk::Desk;
use futures_util::future::BoxFuture;
pub use money::MONEY;
pub use rules::preset_options;
use serde::de::DeserializeOwned;

use super::form::{Answers, Field, Form, Typed};
use crate::{
    app::{App, Command, Query, Receipt, Request, Result, Snapshot},
    reports::Table,
};

/// In the order that a secretary needs them.
pub const SECTIONS: [&Section; 9] = [
    &corrections::SECTION,
    &rosters::SECTION,
    &odd_nights::SECTION,
    &schedule::SECTION,
    &people::SECTION,
    &rules::SECTION,
    &playoffs::SECTION,
    &season::SECTION,
    &moving_in::SECTION,
];

// What a box accepts. The command says what is possible.
const SMALL: RangeInclusive<i64> = 1..=u8::MAX as i64;
const WEEKS: RangeInclusive<i64> = 1..=crate::league::Week::LAST.0 as i64;
const TOTALS: RangeInclusive<i64> = 0..=9_999_999;

pub struct Section {
    pub slug: &'static str,
    pub title: &'static str,
    pub tasks: &'static [Task],
    /// The reports in which its tasks' effects are seen.
    pub reports: fn() -> Vec<Box<dyn Query>>,
}

pub struct Task {
    /// The command's words on the command line, so that a message that names it can link to its form.
    pub slug: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    fields: fn(&Desk<'_>) -> Vec<Field>,
    pub run: Run,
    pub is_common: bool,
    pub care: Care,
    pub then: Then,
    /// How its answers were read, for the confirmation page.
    pub preview: Option<fn(&Answers) -> Option<Table>>,
}

pub type Run = for<'a> fn(&'a App, Request, &'a Answers) -> BoxFuture<'a, Result<Receipt>>;

/// A correction is always confirmed first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    Ordinary,
    Confirmed,
    Irreversible,
}

/// Where a success leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    Section,
    /// The entry's notice, in the history.
    Notice,
    Check,
    Achievements,
    /// The office of the newest season.
    NewestSeason,
}

impl Section {
    /// The treasurer, who has no office, has these.
    pub fn is_money(&self) -> bool {
        MONEY.iter().any(|section| section.slug == self.slug)
    }

    pub fn address(&self) -> String {
        if self.is_money() { "/money".into() } else { format!("/office/{}", self.slug) }
    }

    pub fn address_of(&self, task: &Task) -> String {
        format!("/{}/{}", if self.is_money() { "money" } else { "office" }, task.slug)
    }
}

impl Task {
    const fn of<C: Command + DeserializeOwned>(
        title: &'static str,
        about: &'static str,
        fields: fn(&Desk<'_>) -> Vec<Field>,
    ) -> Self {
        Self::running(C::ACTION, run_command::<C>, title, about, fields)
    }

    const fn running(
        slug: &'static str,
        run: Run,
        title: &'static str,
        about: &'static str,
        fields: fn(&Desk<'_>) -> Vec<Field>,
    ) -> Self {
        Self {
            slug,
            title,
            about,
            fields,
            run,
            is_common: false,
            care: Care::Ordinary,
            then: Then::Section,
            preview: None,
        }
    }

    const fn named(self, slug: &'static str) -> Self {
        Self { slug, ..self }
    }

    const fn common(self) -> Self {
        Self { is_common: true, ..self }
    }

    const fn care(self, care: Care) -> Self {
        Self { care, ..self }
    }

    const fn then(self, then: Then) -> Self {
        Self { then, ..self }
    }

    const fn previewed(self, preview: fn(&Answers) -> Option<Table>) -> Self {
        Self { preview: Some(preview), care: Care::Confirmed, ..self }
    }

    /// With the season's lists, and the current values of whatever `typed` picks.
    pub fn form(&self, snapshot: &Snapshot, typed: &Typed) -> Form {
        Form::new((self.fields)(&Desk::new(snapshot, snapshot.figures(), typed)))
    }

    pub fn find(slug: &str) -> Option<(&'static Section, &'static Self)> {
        SECTIONS
            .into_iter()
            .chain(MONEY)
            .find_map(|it| Some((it, it.tasks.iter().find(|task| task.slug == slug)?)))
    }
}

fn run_command<'a, C: Command + DeserializeOwned>(
    app: &'a App,
    request: Request,
    answers: &'a Answers,
) -> BoxFuture<'a, Result<Receipt>> {
    Box::pin(async move { app.run(request, answers.parse::<C>()?).await })
}

fn new_bowler() -> Field {
    Field::tick("add_bowlers", "They are new to the league")
}

fn with_commas(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(", ")
}

fn scores(desk: &Desk<'_>) -> RangeInclusive<i64> {
    0..=desk.season.highest_score().into()
}
