//! A page of several small forms, for what is not a command in a league's log: accounts and upkeep.

use axum::response::{IntoResponse, Response};
use maud::{Markup, html};

use super::form::{Answers, Form, Typed};
use crate::{
    app::Result,
    web::frame::{self, Page, PageResult},
};

/// The field that says which of them was sent.
const PANEL: &str = "panel";

pub struct Panel {
    name: &'static str,
    title: &'static str,
    about: String,
    form: Form,
    is_folded: bool,
}

pub struct Panels {
    pub address: String,
    pub panels: Vec<Panel>,
}

pub enum Outcome {
    /// On the page at this address.
    Said(String, String),
    /// In the reply itself, since it is too long or too secret for a cookie.
    Shown(Markup),
}

impl Panel {
    /// Its title is on its button too.
    pub fn new(name: &'static str, title: &'static str, about: impl Into<String>, form: Form) -> Self {
        Self { name, title, about: about.into(), form: form.among_others(name), is_folded: false }
    }

    pub fn folded(self) -> Self {
        Self { is_folded: true, ..self }
    }
}

impl Panels {
    /// The form that was sent, and its answers.
    pub async fn read(&mut self, typed: &Typed) -> PageResult<(&'static str, Result<Answers>)> {
        match self.panels.iter_mut().find(|panel| Some(panel.name) == typed.get(PANEL)) {
            Some(panel) => Ok((panel.name, panel.form.read(typed))),
            None => Err(frame::no_such_page().await),
        }
    }

    /// `page` puts the forms, or what is to be shown in their place, on the page.
    pub fn answer(
        mut self,
        sent: &str,
        outcome: Result<Outcome>,
        page: impl FnOnce(Markup) -> Page,
    ) -> PageResult<Response> {
        let error = match outcome {
            Ok(Outcome::Said(address, message)) => return Ok(frame::confirm(&address, &message)),
            Ok(Outcome::Shown(shown)) => {
                let back = html! { p { a.button href=(self.address) { "Done" } } };
                return Ok(page(html! { (shown) (back) }).into_response());
            }
            Err(error) => error,
        };
        // The refused form comes first, where it is seen.
        self.panels.sort_by_key(|panel| panel.name != sent);
        let Some(panel) = self.panels.first_mut() else { return Err(error.into()) };
        panel.is_folded = false;
        panel.form.refuse(error)?;
        Ok((panel.form.status, page(self.markup())).into_response())
    }

    pub fn said(&self, message: impl Into<String>) -> Outcome {
        Outcome::Said(self.address.clone(), message.into())
    }

    pub fn markup(&self) -> Markup {
        html! {
            @for Panel { name, title, about, form, is_folded } in &self.panels {
                @let sent = html! { input type="hidden" name=(PANEL) value=(name); };
                @let body = html! { p id=(name) { (about) } (form.sent_to(&self.address, title, sent)) };
                @if *is_folded {
                    details.card.sheet { summary { (title) } (body) }
                } @else {
                    section.card.sheet { h2 { (title) } (body) }
                }
            }
        }
    }
}

impl Outcome {
    pub fn secret(title: &str, advice: &str, secret: &str) -> Self {
        Self::Shown(html! {
            section.card.sheet {
                h2 { (title) }
                p { (advice) " It is shown only this once." }
                code.secret { (secret) }
                button.primary type="button" data-copies=(secret) hidden { "Copy" }
            }
        })
    }

    pub fn link(account: &str, link: &str) -> Self {
        let is_local = ["//127.", "//localhost", "//[::1]"].iter().any(|host| link.contains(host));
        let way = if is_local {
            "They must open it on the computer that runs pinfall, until it is set up to let other devices in: the manual's \
             page on the web site tells how."
        } else {
            "Send it to them."
        };
        let advice = format!("{way} It signs them in once, within a week, to choose a password.");
        Self::secret(&format!("A link for {account}"), &advice, link)
    }
}
