//! One row of the table of routes.

use axum::{extract::Request, http::Method, routing::MethodFilter};
use futures_util::{FutureExt, future::BoxFuture};
use utoipa::ToSchema;

use super::{Answer, Call, advice::step_wording, shape::Shape};
use crate::{
    app::access::Right,
    server::{Queue, Server},
};

pub struct Route {
    pub method: Method,
    pub path: String,
    /// The command line's words for the same thing, where it has any. They make the operation's id.
    pub words: &'static str,
    pub needs: Needs,
    pub about: String,
    /// Their fields are the parameters of the query string.
    pub query: Vec<Shape>,
    pub body: Option<Content>,
    /// The forms that a success can take. With none, it is a 204.
    pub replies: Vec<Content>,
    pub headers: Vec<Header>,
    is_long: bool,
    handler: Box<dyn Fn(Call) -> BoxFuture<'static, Answer> + Send + Sync>,
}

/// What is asked of the caller, before anything else about the request is looked at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Account,
    /// A secretary of any league.
    Secretary,
    Administrator,
    /// This right, in the league that the path names.
    InLeague(Right),
}

pub enum Content {
    Json(Shape),
    List(Shape),
    /// Server-sent events, each with this as its data.
    Events(Shape),
    /// A report's rows.
    Rows,
    /// Of this media type.
    File(&'static str),
}

pub struct Header {
    pub name: &'static str,
    pub about: &'static str,
}

impl From<Right> for Needs {
    fn from(right: Right) -> Self {
        Self::InLeague(right)
    }
}

impl Route {
    /// Its path is its words, under the league's if it needs a right in one.
    pub fn new<F: Future<Output = Answer> + Send + 'static>(
        method: Method,
        words: &'static str,
        needs: impl Into<Needs>,
        handler: impl Fn(Call) -> F + Send + Sync + 'static,
    ) -> Self {
        let needs = needs.into();
        let league = if matches!(needs, Needs::InLeague(_)) { "/leagues/{league}" } else { "" };
        let path = format!("{league}/{}", words.replace(' ', "/"));
        let (about, query, body, replies, headers) = Default::default();
        let handler = Box::new(move |call| handler(call).boxed());
        Self { method, path, words, needs, about, query, body, replies, headers, is_long: false, handler }
    }

    /// For a write that is no command, and goes through a whole log.
    pub fn long(self) -> Self {
        Self { is_long: true, ..self }
    }

    pub fn at(self, path: &str) -> Self {
        Self { path: path.into(), ..self }
    }

    pub fn about(self, about: &str) -> Self {
        Self { about: about.into(), ..self }
    }

    /// The first type that a route is given says what the route is about, unless [`Self::about`] does.
    pub fn query<T: ToSchema>(self) -> Self {
        let shape = Shape::of::<T>();
        let mut route = self.described_by(&shape);
        route.query.push(shape);
        route
    }

    pub fn json<T: ToSchema>(self) -> Self {
        let shape = Shape::of::<T>();
        self.described_by(&shape).body(Content::Json(shape))
    }

    pub fn body(self, content: Content) -> Self {
        Self { body: Some(content), ..self }
    }

    pub fn header(mut self, header: Header) -> Self {
        self.headers.push(header);
        self
    }

    pub fn gives<T: ToSchema>(self) -> Self {
        self.reply(Content::Json(Shape::of::<T>()))
    }

    pub fn lists<T: ToSchema>(self) -> Self {
        self.reply(Content::List(Shape::of::<T>()))
    }

    pub fn reply(mut self, content: Content) -> Self {
        self.replies.push(content);
        self
    }

    fn described_by(self, shape: &Shape) -> Self {
        if self.about.is_empty() { self.about(shape.description()) } else { self }
    }

    /// A command has its loop to take it aside, and a stream does its own reading.
    pub fn queue(&self) -> Option<Queue> {
        if self.is_long {
            return Some(Queue::Office);
        }
        if self.method != Method::GET || matches!(self.replies[..], [Content::Events(_)]) {
            return None;
        }
        let is_public = matches!(self.needs, Needs::Nothing | Needs::InLeague(Right::View));
        Some(if is_public { Queue::Public } else { Queue::Office })
    }

    pub fn method_filter(&self) -> MethodFilter {
        self.method.clone().try_into().expect("the table has only the usual methods")
    }

    pub async fn answer(&'static self, server: Server, request: Request) -> Answer {
        let answer = (self.handler)(Call::admit(self, server, request).await?).await;
        answer.map_err(|problem| problem.worded_by(step_wording))
    }
}
