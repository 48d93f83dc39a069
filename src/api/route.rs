//! The description of one route: its path, who may call it, what it takes and gives, and its handler.

use axum::{extract::Request, http::Method, routing::MethodFilter};
use futures_util::{FutureExt, future::BoxFuture};
use utoipa::ToSchema;

use super::{
    ApiResult, Call, advice::step_wording, body_content::BodyContent, route_requirement::RouteRequirement,
    shape::Shape,
};
use crate::{
    app::access::Right,
    server::{Queue, Server},
};

pub struct Route {
    pub method: Method,
    pub path: String,
    /// The command line's words for the same operation, where it has any. The OpenAPI operation id is made from
    /// them.
    pub words: &'static str,
    pub needs: RouteRequirement,
    pub about: String,
    /// The types whose fields are the parameters of the query string.
    pub query: Vec<Shape>,
    pub body: Option<BodyContent>,
    /// The forms that a successful reply can take. If there are none, the reply is a 204.
    pub replies: Vec<BodyContent>,
    pub headers: Vec<HttpHeader>,
    is_long: bool,
    handler: Box<dyn Fn(Call) -> BoxFuture<'static, ApiResult> + Send + Sync>,
}

pub struct HttpHeader {
    pub name: &'static str,
    pub about: &'static str,
}

impl Route {
    /// Creates a route whose path is made from `words`. The path is under `/leagues/{league}` if the route
    /// needs a right in a league.
    pub fn new<F: Future<Output = ApiResult> + Send + 'static>(
        method: Method,
        words: &'static str,
        needs: impl Into<RouteRequirement>,
        handler: impl Fn(Call) -> F + Send + Sync + 'static,
    ) -> Self {
        let needs = needs.into();
        let league = if matches!(needs, RouteRequirement::InLeague(_)) { "/leagues/{league}" } else { "" };
        let path = format!("{league}/{}", words.replace(' ', "/"));
        let (about, query, body, replies, headers) = Default::default();
        let handler = Box::new(move |call| handler(call).boxed());
        Self { method, path, words, needs, about, query, body, replies, headers, is_long: false, handler }
    }

    /// Marks the route as a long write: one that is not a command, and that goes through a whole log.
    pub fn long(self) -> Self {
        Self { is_long: true, ..self }
    }

    pub fn at(self, path: &str) -> Self {
        Self { path: path.into(), ..self }
    }

    pub fn about(self, about: &str) -> Self {
        Self { about: about.into(), ..self }
    }

    /// Adds the fields of `T` as query parameters. The route's description comes from the first type that it is
    /// given, unless [`Self::about`] sets one.
    pub fn query<T: ToSchema>(self) -> Self {
        let shape = Shape::of::<T>();
        let mut route = self.described_by(&shape);
        route.query.push(shape);
        route
    }

    pub fn json<T: ToSchema>(self) -> Self {
        let shape = Shape::of::<T>();
        self.described_by(&shape).body(BodyContent::Json(shape))
    }

    pub fn body(self, content: BodyContent) -> Self {
        Self { body: Some(content), ..self }
    }

    pub fn header(mut self, header: HttpHeader) -> Self {
        self.headers.push(header);
        self
    }

    pub fn gives<T: ToSchema>(self) -> Self {
        self.reply(BodyContent::Json(Shape::of::<T>()))
    }

    pub fn lists<T: ToSchema>(self) -> Self {
        self.reply(BodyContent::List(Shape::of::<T>()))
    }

    pub fn reply(mut self, content: BodyContent) -> Self {
        self.replies.push(content);
        self
    }

    fn described_by(self, shape: &Shape) -> Self {
        if self.about.is_empty() { self.about(shape.description()) } else { self }
    }

    /// Returns the queue in which the route's requests wait, if any. A command needs none, because the command
    /// loop moves its work off the server's threads. Nor does an event stream, which does its own reading.
    pub fn queue(&self) -> Option<Queue> {
        if self.is_long {
            return Some(Queue::Office);
        }
        if self.method != Method::GET || matches!(self.replies[..], [BodyContent::Events(_)]) {
            return None;
        }
        let is_public =
            matches!(self.needs, RouteRequirement::Nothing | RouteRequirement::InLeague(Right::View));
        Some(if is_public { Queue::Public } else { Queue::Office })
    }

    pub fn method_filter(&self) -> MethodFilter {
        self.method.clone().try_into().expect("the table has only the usual methods")
    }

    pub async fn answer(&'static self, server: Server, request: Request) -> ApiResult {
        let call = Call::admit(self.needs, &self.query, self.body.as_ref(), server, request).await?;
        let answer = (self.handler)(call).await;
        answer.map_err(|problem| problem.worded_by(step_wording))
    }
}
