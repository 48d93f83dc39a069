//! Server-sent events, for a league or for one match.

use axum::{
    http::Method,
    response::{
        IntoResponse,
        sse::{Event, KeepAlive, Sse},
    },
};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    ApiResult, Call,
    body_content::BodyContent,
    route::{HttpHeader, Route},
    shape::{Shape, malformed},
    writes::InSeason,
};
use crate::{
    app::{
        Error,
        access::{Right, Update, Viewer, WhichMatch},
    },
    league::{Position, Week},
};

const LAST_EVENT_ID: HttpHeader = HttpHeader {
    name: "Last-Event-ID",
    about: "The id of the last message received, which a browser sends when it reconnects. It overrides `after`",
};

#[derive(Deserialize, ToSchema)]
struct Resume {
    /// Begin after this position in the log, and not now
    after: Option<Position>,
}

/// A message for each entry that touches one match, as it is recorded
#[derive(Deserialize, ToSchema)]
struct LiveMatch {
    week: Week,
    /// Either of its teams, by name or number
    team: String,
}

pub fn routes() -> [Route; 2] {
    let league = Route::new(Method::GET, "live", Right::View, |call| events(call, None));
    let one_match = Route::new(Method::GET, "live match", Right::View, async |call: Call| {
        let LiveMatch { week, team } = call.query()?;
        let season = call.season()?;
        events(call, Some(WhichMatch { season, week, team })).await
    });
    [
        league.about("A message for each entry in the league's log, as it is recorded"),
        one_match.query::<LiveMatch>().query::<InSeason>(),
    ]
    .map(|route| {
        route.query::<Resume>().header(LAST_EVENT_ID).reply(BodyContent::Events(Shape::of::<Update<'_>>()))
    })
}

async fn events(call: Call, only: Option<WhichMatch>) -> ApiResult {
    let after = match call.headers.get(LAST_EVENT_ID.name) {
        Some(id) => Some(
            (id.to_str().ok().and_then(|id| id.parse().ok()))
                .ok_or_else(|| malformed("Last-Event-ID is not a message's id: give one, or none"))?,
        ),
        None => call.query::<Resume>()?.after,
    };
    let room = call.server.room_for_a_stream()?;
    let viewer = call.server.app.watch(call.caller.clone(), call.access()?, only, after).await?;
    // The first message has an id, so that a client that reconnects before the first entry still misses
    // nothing.
    let ready = Event::default().event("ready").id(viewer.start.to_string()).json_data(viewer.start);
    let events = stream::iter([ready]).chain(stream::unfold(viewer, next_event));
    let server = call.server;
    let events = events.take_until(async move {
        let _room = room;
        server.stopping().await;
    });
    // Without this header, nginx would buffer the messages.
    Ok(([("x-accel-buffering", "no")], Sse::new(events).keep_alive(KeepAlive::default())).into_response())
}

async fn next_event(mut viewer: Viewer) -> Option<(Result<Event, axum::Error>, Viewer)> {
    match viewer.next().await {
        Ok(change) => {
            let update = viewer.update(&change);
            // We serialize first, because `json_data` would search each of the serializer's small writes for
            // line breaks.
            let event = serde_json::to_string(&update)
                .map(|json| Event::default().id(update.position.to_string()).data(json));
            Some((event.map_err(axum::Error::new), viewer))
        }
        Err(Error::System(fault)) => {
            tracing::error!(%fault);
            None
        }
        Err(_right_lost) => None,
    }
}
