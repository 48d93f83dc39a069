//! A task is a command together with the questions that fill in its fields. A section is a group of tasks.

use std::ops::RangeInclusive;

use futures_util::future::BoxFuture;
use serde::de::DeserializeOwned;

use super::{answers::Answers, context::FormContext, field::Field};
use crate::{
    app::{App, Command, Query, Receipt, Request, Result},
    reports::Table,
};

// These ranges limit only what an input box accepts. The command decides which values are valid.
pub const SMALL: RangeInclusive<i64> = 1..=u8::MAX as i64;
pub const WEEKS: RangeInclusive<i64> = 1..=crate::league::Week::LAST.0 as i64;
pub const TOTALS: RangeInclusive<i64> = 0..=9_999_999;

pub struct Section {
    pub slug: &'static str,
    pub title: &'static str,
    /// Whether this is a money section. Those are served outside the office, because a treasurer can't open the
    /// office.
    pub is_money: bool,
    pub tasks: &'static [Task],
    /// The reports that show the effects of the section's tasks.
    pub reports: fn() -> Vec<Box<dyn Query>>,
}

impl Section {
    pub fn address(&self) -> String {
        if self.is_money { "/money".into() } else { format!("/office/{}", self.slug) }
    }

    pub fn address_of(&self, task: &Task) -> String {
        format!("/{}/{}", if self.is_money { "money" } else { "office" }, task.slug)
    }
}

/// Every feature's sections, so that a page can find a form without importing the features.
#[derive(Clone, Copy, Default)]
pub struct Forms(pub &'static [&'static [&'static Section]]);

impl Forms {
    pub fn find(self, slug: &str) -> Option<(&'static Section, &'static Task)> {
        for section in self.0.iter().copied().flatten() {
            if let Some(task) = section.tasks.iter().find(|task| task.slug == slug) {
                return Some((section, task));
            }
        }
        None
    }
}

impl std::fmt::Debug for Forms {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Forms")
    }
}

pub struct Task {
    /// The command's words on the command line. They let a message that names the command link to its form.
    pub slug: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub fields: fn(&FormContext<'_>) -> Vec<Field>,
    pub run: RunTask,
    pub is_common: bool,
    pub care: Care,
    pub then: Then,
    /// Builds a table for the confirmation page that shows how the answers were understood.
    pub preview: Option<fn(&Answers) -> Option<Table>>,
}

pub type RunTask = for<'a> fn(&'a App, Request, &'a Answers) -> BoxFuture<'a, Result<Receipt>>;

/// How much confirmation a task needs. A correction is always confirmed first, whatever this says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    Ordinary,
    Confirmed,
    Irreversible,
}

/// The page that the user sees after the task succeeds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    Section,
    /// The new entry's notice, in the history pages.
    Notice,
    Check,
    Achievements,
    /// The office page of the newest season.
    NewestSeason,
}

impl Task {
    pub const fn of<C: Command + DeserializeOwned>(
        title: &'static str,
        about: &'static str,
        fields: fn(&FormContext<'_>) -> Vec<Field>,
    ) -> Self {
        Self::running(C::ACTION, run_command::<C>, title, about, fields)
    }

    pub const fn running(
        slug: &'static str,
        run: RunTask,
        title: &'static str,
        about: &'static str,
        fields: fn(&FormContext<'_>) -> Vec<Field>,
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

    pub const fn named(self, slug: &'static str) -> Self {
        Self { slug, ..self }
    }

    pub const fn common(self) -> Self {
        Self { is_common: true, ..self }
    }

    pub const fn care(self, care: Care) -> Self {
        Self { care, ..self }
    }

    pub const fn then(self, then: Then) -> Self {
        Self { then, ..self }
    }

    pub const fn previewed(self, preview: fn(&Answers) -> Option<Table>) -> Self {
        Self { preview: Some(preview), care: Care::Confirmed, ..self }
    }
}

fn run_command<'a, C: Command + DeserializeOwned>(
    app: &'a App,
    request: Request,
    answers: &'a Answers,
) -> BoxFuture<'a, Result<Receipt>> {
    Box::pin(async move { app.run(request, answers.parse::<C>()?).await })
}

pub fn new_bowler() -> Field {
    Field::tick("add_bowlers", "They are new to the league")
}

pub fn with_commas(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(", ")
}

pub fn scores(context: &FormContext<'_>) -> RangeInclusive<i64> {
    0..=context.season.highest_score().into()
}
