//! Signing in and out, by a password or a one-time link.

use axum::{
    Form, Router,
    extract::{Path, Query, State},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Redirect, Response},
    routing::{get, post},
};
use maud::{Markup, html};
use serde::Deserialize;

use super::frame::{Page, PageResult, Visitor, confirm, sentence};
use crate::{
    app::{
        Error,
        access::{ChangePassword, Secret, SignIn},
    },
    server::{Problem, Server},
};

const CHOOSE_PASSWORD: &str = "/sign-in/password";

pub fn routes() -> Router<Server> {
    Router::new()
        .route("/sign-in", get(ask).post(sign_in))
        .route("/sign-in/link/{link}", get(offer_link).post(use_link))
        .route(CHOOSE_PASSWORD, get(ask_for_password).post(set_password))
        .route("/sign-out", post(sign_out))
}

/// Where to go once signed in.
#[derive(Deserialize)]
struct Onward {
    next: Option<String>,
}

impl Onward {
    /// Only ever a page of this site. A browser reads `//host` and `/\host` as another's.
    fn address(&self) -> &str {
        let is_ours = |next: &&str| {
            let is_plain = next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
            is_plain && next.starts_with('/') && !next.starts_with("//")
        };
        self.next.as_deref().filter(is_ours).unwrap_or("/")
    }
}

async fn ask(visitor: Visitor) -> Page {
    sign_in_page(&visitor, "", None)
}

/// Its form posts to its own address, which keeps `?next=`.
fn sign_in_page(visitor: &Visitor, name: &str, refusal: Option<&str>) -> Page {
    let body = html! {
        form.card.narrow method="post" {
            h1 { "Sign in" }
            (refused(refusal))
            label.field { "Name"
                input name="name" value=(name) autocomplete="username" required autofocus[name.is_empty()];
            }
            label.field { "Password"
                input type="password" name="password" autocomplete="current-password" required
                    autofocus[!name.is_empty()];
            }
            p { button.primary { "Sign in" } }
            p.hint {
                "No password, or forgotten it? Ask whoever runs this site for a new link. If pinfall is on your \
                 own computer, start it again and it will sign you in."
            }
        }
    };
    visitor.page("Sign in", body)
}

async fn sign_in(
    State(server): State<Server>,
    visitor: Visitor,
    headers: HeaderMap,
    Query(onward): Query<Onward>,
    Form(form): Form<SignIn>,
) -> PageResult<Response> {
    match server.app.sign_in(&form).await {
        Ok(session) => {
            Ok((server.session_cookie(&headers, Some(&session)), Redirect::to(onward.address()))
                .into_response())
        }
        Err(error @ Error::Refused(_)) => {
            let Problem { status, detail, .. } = error.into();
            Ok((status, sign_in_page(&visitor, &form.name, Some(&detail))).into_response())
        }
        Err(error) => Err(error.into()),
    }
}

/// Mail programs follow links to preview them, so only a POST uses one up. A link that says where to go
/// next was opened by the program itself, and presses its own button.
async fn offer_link(visitor: Visitor, Query(onward): Query<Onward>) -> Page {
    let body = html! {
        form.card.narrow method="post" data-send-at-once[onward.next.is_some()] {
            h1 { "Welcome" }
            p { "This link signs you in. It works once." }
            p { button.primary autofocus { "Sign in" } }
        }
    };
    visitor.page("Welcome", body)
}

async fn use_link(
    State(server): State<Server>,
    visitor: Visitor,
    headers: HeaderMap,
    Path(link): Path<Secret>,
    Query(onward): Query<Onward>,
) -> PageResult<Response> {
    let next = if onward.next.is_some() { onward.address() } else { CHOOSE_PASSWORD };
    match server.app.sign_in_by_link(&link, visitor.whence).await {
        Ok(session) => {
            Ok((server.session_cookie(&headers, Some(&session)), Redirect::to(next)).into_response())
        }
        // The program opened it in this browser, and its owner has now clicked the printed one too.
        Err(Error::Refused(_)) if onward.next.is_some() && visitor.caller.account().is_some() => {
            Ok(Redirect::to(next).into_response())
        }
        Err(error @ Error::Refused(_)) => {
            let body = html! {
                section.card.narrow {
                    h1 { "This link no longer works" }
                    p { (sentence(&error.to_string())) }
                    p { a.button href="/sign-in" { "Sign in with a password" } }
                }
            };
            Ok((StatusCode::GONE, visitor.page("This link no longer works", body)).into_response())
        }
        Err(error) => Err(error.into()),
    }
}

#[derive(Deserialize)]
struct NewPassword {
    password: Secret,
    again: Secret,
}

async fn ask_for_password(visitor: Visitor) -> PageResult<Response> {
    visitor.caller.check_signed_in()?;
    if visitor.caller.account().is_some_and(|account| account.has_password) {
        return Ok(Redirect::to("/").into_response());
    }
    Ok(password_page(&visitor, None).into_response())
}

fn password_page(visitor: &Visitor, refusal: Option<&str>) -> Page {
    let name = visitor.caller.account().map(|account| &account.name);
    let body = html! {
        form.card.narrow method="post" {
            h1 { "Choose a password" }
            p { "You are signed in. Next time, you will need this name and your password." }
            (refused(refusal))
            label.field { "Name" input value=[name] autocomplete="username" readonly; }
            label.field { "Password"
                input type="password" name="password" autocomplete="new-password" required autofocus;
                span.hint { "A few words will do." }
            }
            label.field { "The same again" input type="password" name="again" autocomplete="new-password" required; }
            p { button.primary { "Save the password" } }
        }
    };
    visitor.page("Choose a password", body)
}

async fn set_password(visitor: Visitor, Form(form): Form<NewPassword>) -> PageResult<Response> {
    visitor.caller.check_signed_in()?;
    let again =
        |why: &str| (StatusCode::UNPROCESSABLE_ENTITY, password_page(&visitor, Some(why))).into_response();
    if form.password.reveal() != form.again.reveal() {
        return Ok(again("the two passwords differ: type them again"));
    }
    let change = ChangePassword { current: None, new: form.password };
    match visitor.app.change_password(&visitor.caller, &change).await {
        Ok(()) => Ok(confirm("/", "Your password is saved")),
        Err(error @ Error::Refused(_)) => Ok(again(&error.to_string())),
        Err(error) => Err(error.into()),
    }
}

async fn sign_out(
    State(server): State<Server>,
    visitor: Visitor,
    headers: HeaderMap,
) -> PageResult<Response> {
    server.app.sign_out(&visitor.caller).await?;
    Ok((server.session_cookie(&headers, None), Redirect::to("/")).into_response())
}

fn refused(why: Option<&str>) -> Markup {
    html! { @if let Some(why) = why { p.notice.bad role="alert" { (sentence(why)) } } }
}
