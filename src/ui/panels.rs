//! A page of several small forms, for actions that are not commands in a league's log, such as accounts and
//! maintenance.

use axum::response::{IntoResponse, Response};
use maud::{Markup, html};

use super::{Page, PageResult, form::Form, qr::qr};
use crate::{
    app::{Result, access::Secret},
    forms::{Answers, Typed},
    server::Server,
};

/// The hidden field that says which form was submitted.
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

pub enum PanelResult {
    /// An address to redirect to, and a message to show on that page.
    Said(String, String),
    /// Content that is shown in the response itself, because it is too long or too secret for a cookie.
    Shown(Markup),
}

impl Panel {
    /// Creates a panel. The title is also the label of its submit button.
    pub fn new(name: &'static str, title: &'static str, about: impl Into<String>, form: Form) -> Self {
        Self { name, title, about: about.into(), form: form.among_others(name), is_folded: false }
    }

    pub fn folded(self) -> Self {
        Self { is_folded: true, ..self }
    }
}

impl Panels {
    /// Returns the name of the form that was submitted, and its answers.
    pub async fn read(&mut self, typed: &Typed) -> PageResult<(&'static str, Result<Answers>)> {
        match self.panels.iter_mut().find(|panel| Some(panel.name) == typed.get(PANEL)) {
            Some(panel) => Ok((panel.name, panel.form.read(typed))),
            None => Err(super::no_such_page().await),
        }
    }

    /// Turns the outcome of a submitted form into a response. `page` builds the whole page around the forms, or
    /// around the content that is shown in their place.
    pub fn answer(
        mut self,
        sent: &str,
        outcome: Result<PanelResult>,
        page: impl FnOnce(Markup) -> Page,
    ) -> PageResult<Response> {
        let error = match outcome {
            Ok(PanelResult::Said(address, message)) => return Ok(super::confirm(&address, &message)),
            Ok(PanelResult::Shown(shown)) => {
                let back = html! { p { a.button href=(self.address) { "Done" } } };
                return Ok(page(html! { (shown) (back) }).into_response());
            }
            Err(error) => error,
        };
        // The refused form moves to the top, where the visitor will see it.
        self.panels.sort_by_key(|panel| panel.name != sent);
        let Some(panel) = self.panels.first_mut() else { return Err(error.into()) };
        panel.is_folded = false;
        panel.form.refuse(error)?;
        Ok((panel.form.status, page(self.markup())).into_response())
    }

    pub fn said(&self, message: impl Into<String>) -> PanelResult {
        PanelResult::Said(self.address.clone(), message.into())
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

impl PanelResult {
    pub fn secret(title: &str, advice: &str, secret: &str) -> Self {
        Self::secret_with(title, advice, secret, html! {})
    }

    fn secret_with(title: &str, advice: &str, secret: &str, picture: Markup) -> Self {
        Self::Shown(html! {
            section.card.sheet {
                h2 { (title) }
                p { (advice) " It is shown only this once." }
                (picture)
                code.secret { (secret) }
                button.primary type="button" data-copies=(secret) hidden { "Copy" }
            }
        })
    }

    pub fn link(server: &Server, account: &str, secret: &Secret) -> Self {
        let link = server.link(secret);
        let (way, picture) = match server.site_for_others() {
            Some(_) => ("Let them scan it, or send it to them.", qr(&link, "Their link")),
            None => (
                "They must open it on the computer that runs pinfall. For a code that their phone can scan, first switch on \
                 “Phones on the wifi” in the office.",
                html! {},
            ),
        };
        let advice = format!("{way} It signs them in once, within a week, to choose a password.");
        Self::secret_with(&format!("A link for {account}"), &advice, &link, picture)
    }
}
