//! The features' forms, as pages of the office.

use crate::{
    app::Snapshot,
    features::{FORM_SECTIONS, money::MONEY},
    forms::{FormContext, Section, Task, Typed},
    web::form::Form,
};

impl Section {
    /// Returns whether this is a money section. Those are served outside the office, because a treasurer can't
    /// open the office.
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
    /// Builds the task's form, with the season's lists and the current values of whatever `typed` picks.
    pub fn form(&self, snapshot: &Snapshot, typed: &Typed) -> Form {
        Form::new((self.fields)(&FormContext::new(snapshot, snapshot.figures(), typed)))
    }

    pub fn find(slug: &str) -> Option<(&'static Section, &'static Self)> {
        FORM_SECTIONS
            .into_iter()
            .chain(MONEY)
            .find_map(|it| Some((it, it.tasks.iter().find(|task| task.slug == slug)?)))
    }
}
