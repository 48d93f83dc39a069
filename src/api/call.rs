//! An API request that has passed its route's access checks.

use std::mem;

use axum::{
    Json,
    body::{Body, Bytes},
    extract::{FromRequestParts, RawPathParams, Request},
    http::{HeaderMap, StatusCode, header::CONTENT_LENGTH},
    response::{IntoResponse, Response},
};
use futures_util::{Stream, StreamExt, TryStreamExt};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    body_content::BodyContent,
    route_requirement::RouteRequirement,
    shape::{self, Object, Shape, malformed},
};
use crate::{
    app::{
        SystemError,
        access::{Access, Caller, RequestOrigin, Right},
    },
    league::refusal,
    server::{LARGEST_BODY, Problem, Server, request_origin},
};

pub type ApiResult<T = Response> = Result<T, Problem>;

pub struct Call {
    pub server: Server,
    pub caller: Caller,
    pub request_origin: RequestOrigin,
    query_shapes: &'static [Shape],
    expected_body: Option<&'static BodyContent>,
    pub headers: HeaderMap,
    /// The path and the query string, exactly as they were sent.
    pub raw_path: String,
    pub query_string: String,
    query: Object,
    path: Vec<(String, String)>,
    access: Option<Access>,
    /// The body is in a mutex only so that a `Call` can be shared between threads.
    body: std::sync::Mutex<Body>,
}

impl Call {
    /// Admits a request. It identifies the caller, then checks their right, and only then reads what they sent.
    pub(super) async fn admit(
        needs: RouteRequirement,
        query_shapes: &'static [Shape],
        expected_body: Option<&'static BodyContent>,
        mut server: Server,
        request: Request,
    ) -> ApiResult<Self> {
        let (mut parts, body) = request.into_parts();
        server.app = server.app_for(&parts);
        let caller = Caller::from_request_parts(&mut parts, &server).await?;
        match needs {
            RouteRequirement::Nothing | RouteRequirement::InLeague(Right::View) => {}
            RouteRequirement::Account | RouteRequirement::InLeague(_) => caller.check_signed_in()?,
            RouteRequirement::Secretary => caller.check_secretary()?,
            RouteRequirement::Administrator => caller.check_administrator()?,
        }
        let path = RawPathParams::from_request_parts(&mut parts, &()).await.map_err(malformed)?;
        let mut call = Self {
            server,
            caller,
            request_origin: request_origin(&parts),
            query_shapes,
            expected_body,
            headers: parts.headers,
            raw_path: parts.uri.path().to_owned(),
            query_string: parts.uri.query().unwrap_or_default().to_owned(),
            query: Object::new(),
            path: path.iter().map(|(name, value)| (name.into(), value.into())).collect(),
            access: None,
            body: body.into(),
        };
        if let RouteRequirement::InLeague(right) = needs {
            call.access = Some(call.server.app.access(&call.caller, call.path("league"), right).await?);
        }
        call.query = shape::read_query(&call.query_string, query_shapes)?;
        Ok(call)
    }

    pub fn path(&self, name: &str) -> &str {
        self.path.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
    }

    pub fn access(&self) -> ApiResult<&Access> {
        Ok(self.access.as_ref().ok_or_else(|| SystemError::internal("this route names no league"))?)
    }

    /// Reads the query parameters that belong to `T`, which must be one of the route's query types.
    pub fn query<T: DeserializeOwned + utoipa::ToSchema>(&self) -> ApiResult<T> {
        shape::read(self.parameters_of(&T::name()))
    }

    fn parameters_of(&self, shape: &str) -> Object {
        let fields = self.query_shapes.iter().filter(|own| own.name == shape).flat_map(|own| &own.fields);
        fields.filter_map(|field| Some((field.name.clone(), self.query.get(&field.name)?.clone()))).collect()
    }

    pub async fn json<T: DeserializeOwned>(&mut self) -> ApiResult<T> {
        shape::read(self.object().await?)
    }

    /// Reads the body as a JSON object. An empty body counts as an empty object.
    async fn object(&mut self) -> ApiResult<Object> {
        let bytes = self.bytes(LARGEST_BODY).await?;
        let not_json = |error: serde_json::Error| {
            // The parser's message is left out, because it could quote a password.
            malformed(format!(
                "the body is no JSON object: see line {}, column {}",
                error.line(),
                error.column()
            ))
        };
        let mut object = if bytes.is_empty() {
            Object::new()
        } else {
            serde_json::from_slice(&bytes).map_err(not_json)?
        };
        if let Some(BodyContent::Json(body)) = self.expected_body {
            for name in object.keys() {
                shape::find_field(std::slice::from_ref(body), name, "field").map_err(|unknown| {
                    match shape::find_field(self.query_shapes, name, "parameter") {
                        Ok(_) => {
                            malformed(format!("{name} is no field of the body: give it in the query string"))
                        }
                        Err(_) => unknown,
                    }
                })?;
            }
            body.accept_numbers(&mut object);
        }
        Ok(object)
    }

    pub async fn bytes(&mut self, limit: usize) -> ApiResult<Vec<u8>> {
        self.chunks(limit)?.map_ok(Vec::from).try_concat().await
    }

    /// Returns the body as a stream of chunks, which fails once it exceeds `limit`.
    pub fn chunks(&mut self, limit: usize) -> ApiResult<impl Stream<Item = ApiResult<Bytes>> + use<>> {
        let too_large =
            move || refusal!(TooLarge, format!("the body is over {} MB", limit >> 20), "send less");
        let declared = self.headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
        if declared > Some(limit) {
            return Err(too_large().into());
        }
        let body = self.body.get_mut().map(mem::take).unwrap_or_default();
        let mut received = 0;
        Ok(body.into_data_stream().map(move |chunk| {
            let chunk = chunk.map_err(|_| malformed("the body was cut short: send it again"))?;
            received += chunk.len();
            if received > limit { Err(too_large().into()) } else { Ok(chunk) }
        }))
    }
}

pub fn json(reply: impl Serialize) -> ApiResult {
    Ok(Json(reply).into_response())
}

pub fn done((): ()) -> ApiResult {
    Ok(StatusCode::NO_CONTENT.into_response())
}
