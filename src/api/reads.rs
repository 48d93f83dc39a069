//! The routes that serve reports. One handler answers any query, in any format.

use std::ops::Range;

use axum::{
    Json,
    http::{HeaderName, Method, header::LINK},
    response::{IntoResponse, Response},
};
use clap::ValueEnum;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::ToSchema;

use super::{
    ApiResult, Call, advice::step_wording, body_content::BodyContent, call::json, route::Route,
    route_requirement::RouteRequirement, shape::malformed, writes::InSeason,
};
use crate::{
    app::{
        Moment, Query, ReadContext, SystemError,
        access::Right,
        history::{Log, log},
    },
    reports::{self, Document, Format, GameCard, GameReport, Paper, Parts, RowCount},
    server::{attachment, contents_of},
};

/// The most rows that a page can have, which is also the default page size.
const LARGEST_PAGE: u32 = 1000;

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct AsOf {
    /// What was known at an entry of the log, or at a time such as 2026-10-07T21:30:00Z
    as_of: Option<String>,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
#[schema(as = Form)]
struct FormatQuery {
    /// Left out, it is json
    format: Option<Format>,
    /// For a PDF or a workbook
    paper: Option<Paper>,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
pub struct Paging {
    /// How many rows of JSON to give: at most, and by default, 1000. A `Link` header leads to the rest
    limit: Option<u32>,
    /// How many rows of JSON to skip
    offset: u32,
}

pub fn report<Q: Query + DeserializeOwned + ToSchema + 'static>(words: &'static str, right: Right) -> Route {
    let handler = async |call: Call| call.report(call.read_context()?, &call.query::<Q>()?).await;
    rows(Route::new(Method::GET, words, right, handler).query::<Q>().query::<InSeason>())
}

/// Declares that a route replies with a report's rows, in pages and in any format.
pub fn rows(route: Route) -> Route {
    in_any_format(route.reply(BodyContent::Rows)).query::<Paging>()
}

pub fn game() -> Route {
    let handler = async |call: Call| {
        let snapshot = call.server.app.snapshot(&call.read_context()?).await?;
        let figures = snapshot.figures();
        let card = call.query::<GameReport>()?.card(snapshot.state(), figures)?;
        if call.wants_json()? { json(card) } else { call.file_of(GameReport::document(&card, figures)) }
    };
    let route =
        Route::new(Method::GET, "game", Right::View, handler).query::<GameReport>().query::<InSeason>();
    in_any_format(route.gives::<GameCard>())
}

/// Builds the route for a report that belongs to no one league, and covers all the leagues that the caller may
/// see.
pub fn across_leagues<Q: Query + DeserializeOwned + ToSchema + 'static>(words: &'static str) -> Route {
    let handler = async |call: Call| {
        call.report(ReadContext { as_of: call.as_of()?, ..ReadContext::default() }, &call.query::<Q>()?).await
    };
    rows(Route::new(Method::GET, words, RouteRequirement::Nothing, handler).query::<Q>())
}

/// Builds the route for the log. It is paged by entry number and not by offset, so that a page costs the same
/// however long the log is.
pub fn log() -> Route {
    let handler = async |call: Call| {
        let read_context = call.read_context()?;
        let mut log = call.query::<Log>()?;
        if !call.wants_json()? {
            return call.log_as_a_file(&read_context, &log).await;
        }
        if log.events.is_some() {
            return json(rows_of(&call.server.app.ask(&read_context, &log).await?));
        }
        let size = page_size(log.last.or(log.first))?;
        let is_backwards = log.last.is_some();
        log.first = if is_backwards { None } else { Some(size) };
        let lines = log::log(&call.server.app, &read_context, &log).await?;
        let (name, edge) = if is_backwards { ("before", lines.first()) } else { ("after", lines.last()) };
        let next = match edge {
            Some(line) if lines.len() == size as usize => Some(call.next_page(name, line.entry)),
            _ => None,
        };
        Ok((next, Json(lines)).into_response())
    };
    let route = Route::new(Method::GET, "log", Right::Manage, handler).query::<Log>().query::<InSeason>();
    in_any_format(route.reply(BodyContent::Rows))
}

fn in_any_format(route: Route) -> Route {
    let files = Format::value_variants().iter().filter(|&&format| format != Format::Json);
    let route = files.fold(route, |route, format| route.reply(BodyContent::File(format.content_type())));
    route.query::<AsOf>().query::<FormatQuery>()
}

impl Call {
    pub fn as_of(&self) -> ApiResult<Option<Moment>> {
        self.query::<AsOf>()?
            .as_of
            .map(|text| text.parse())
            .transpose()
            .map_err(|error: String| malformed(error))
    }

    pub fn read_context(&self) -> ApiResult<ReadContext> {
        let read_context = self.access()?.read_context(self.season()?, self.as_of()?);
        Ok(ReadContext { step_wording: Some(step_wording), ..read_context })
    }

    pub async fn report(&self, read_context: ReadContext, query: &dyn Query) -> ApiResult {
        let app = &self.server.app;
        let caller = &self.caller;
        match self.query::<FormatQuery>()?.format.unwrap_or(Format::Json) {
            Format::Json => {
                let wanted = self.rows_wanted()?;
                let read_context = ReadContext { only_rows: Some(wanted.clone()), ..read_context };
                let document = app.ask_as(caller, read_context, query).await?;
                let reply = match document.all_rows {
                    Some(all) => self.page_of(&rows_of(&document), wanted.end, all),
                    None => self.page(&rows_of(&document))?,
                };
                Ok((caveats_header(&document.caveats), reply).into_response())
            }
            format @ Format::Csv => {
                let csv = app.csv_for(caller, read_context, query, "").await?;
                let file = attachment(&csv.title, format.extension(), format.content_type());
                Ok((caveats_header(&csv.caveats), file, contents_of(csv.file)?).into_response())
            }
            _ => {
                let document = app.ask_as(caller, read_context, query).await?;
                Ok((caveats_header(&document.caveats), self.file_of(document)?).into_response())
            }
        }
    }

    /// Replies with the requested page of `rows`, which must be all the rows.
    pub fn page(&self, rows: &[impl Serialize]) -> ApiResult {
        let Range { start, end } = self.rows_wanted()?;
        Ok(self.page_of(
            &rows[start.min(rows.len())..end.min(rows.len())],
            end,
            RowCount::Exactly(rows.len()),
        ))
    }

    fn rows_wanted(&self) -> ApiResult<Range<usize>> {
        let Paging { limit, offset } = self.query()?;
        Ok(offset as usize..offset as usize + page_size(limit)? as usize)
    }

    /// Replies with `rows` as one page out of `all` rows. The next page, if there is one, begins at the row
    /// `end`.
    fn page_of(&self, rows: &[impl Serialize], end: usize, all: RowCount) -> Response {
        let (has_more, total) = match all {
            RowCount::Exactly(all) => (end < all, Some([("x-total-count", all)])),
            RowCount::MoreThanGiven => (true, None),
        };
        let next = if has_more { Some(self.next_page("offset", end)) } else { None };
        (next, total, Json(rows)).into_response()
    }

    /// Returns a `Link` header that repeats this request with one parameter changed.
    fn next_page(&self, name: &str, value: impl ToString) -> [(HeaderName, String); 1] {
        let mut pairs: Vec<(String, String)> =
            serde_urlencoded::from_str(&self.query_string).unwrap_or_default();
        pairs.retain(|(own, _)| own != name);
        pairs.push((name.into(), value.to_string()));
        let query = serde_urlencoded::to_string(pairs).unwrap_or_default();
        [(LINK, format!("<{}?{query}>; rel=\"next\"", self.raw_path))]
    }

    fn wants_json(&self) -> ApiResult<bool> {
        Ok(self.query::<FormatQuery>()?.format.is_none_or(|format| format == Format::Json))
    }

    async fn log_as_a_file(&self, read_context: &ReadContext, log: &Log) -> ApiResult {
        let format = self.query::<FormatQuery>()?.format.unwrap_or(Format::Json);
        let mut parts = match Parts::of(format) {
            Some(parts) if log.events.is_none() => parts,
            _ => return self.file_of(self.server.app.ask(read_context, log).await?),
        };
        let mut bytes = Vec::new();
        let add = |part| {
            bytes.extend(parts.next(part).map_err(SystemError::internal)?);
            Ok(())
        };
        log::log_in_parts(&self.server.app, read_context, log, add).await?;
        bytes.extend(parts.end());
        Ok((attachment("Log", format.extension(), format.content_type()), bytes).into_response())
    }

    fn file_of(&self, document: Document) -> ApiResult {
        let FormatQuery { format, paper } = self.query()?;
        let format = format.unwrap_or(Format::Json);
        let name = document.file_name.as_ref().unwrap_or(&document.title);
        let headers = attachment(name, format.extension(), format.content_type());
        Ok((headers, reports::render(document, format, paper).map_err(SystemError::internal)?)
            .into_response())
    }
}

fn caveats_header(caveats: &[String]) -> Option<[(&'static str, String); 1]> {
    let pairs: Vec<_> = caveats.iter().map(|caveat| ("caveat", caveat)).collect();
    let text = serde_urlencoded::to_string(pairs).ok().filter(|text| !text.is_empty())?;
    Some([("x-caveats", text)])
}

pub fn rows_of(document: &Document) -> Vec<serde_json::Value> {
    document.data().map(reports::json_rows).unwrap_or_default()
}

fn page_size(asked: Option<u32>) -> ApiResult<u32> {
    match asked.unwrap_or(LARGEST_PAGE) {
        size @ 1..=LARGEST_PAGE => Ok(size),
        size => Err(malformed(format!("a page can't have {size} rows: ask for 1 to {LARGEST_PAGE}"))),
    }
}
