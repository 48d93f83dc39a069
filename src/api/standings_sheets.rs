//! The routes that take a standings sheet from BLS, and are not one league's imports.

use axum::http::Method;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Call,
    advice::step_wording,
    body_content::BodyContent,
    call::json,
    reads::rows,
    route::Route,
    route_requirement::RouteRequirement,
    writes::{InSeason, Upload, with_write_options},
};
use crate::{
    app::{SystemError, Target, ToldReceipt, access::Right},
    features::moving_in::bls::{CompareWithSheet, ImportLeague, ImportLeagueOptions, RuleFinding},
    sheets::standings_pdf::read_standings_sheet,
};

const PDF: BodyContent = BodyContent::File("application/pdf");

#[derive(Default, Deserialize, ToSchema)]
#[serde(default)]
struct NewNames {
    /// The league's name, if not the one on the sheet
    league: Option<String>,
    /// The season's name, if not its years
    season: Option<String>,
}

/// The receipt, with what the sheet shows about the rules.
#[derive(Serialize, ToSchema)]
struct ImportedLeague {
    #[serde(flatten)]
    #[schema(inline)]
    receipt: ToldReceipt,
    rules: Vec<RuleFinding>,
}

pub fn import_league() -> Route {
    let handler = async |mut call: Call| {
        let NewNames { league, season } = call.query()?;
        let options: ImportLeagueOptions = call.query()?;
        let source = call.upload().await?;
        let read = move || ImportLeague::from_file(&source, Target { league, season }, options);
        let import = tokio::task::spawn_blocking(read).await.map_err(SystemError::internal)??;
        let rules = import.findings.clone();
        let app = &call.server.app;
        let request = call.completed(app.founding_request(&call.caller, &import.create.league).await?)?;
        json(ImportedLeague { receipt: app.run(request, import).await?.told(step_wording), rules })
    };
    let route = Route::new(Method::POST, "import league", RouteRequirement::Secretary, handler)
        .about("Start a season from the standings sheet that BLS saved as a PDF, and for an administrator its league");
    with_write_options(route.query::<NewNames>().query::<ImportLeagueOptions>().query::<Upload>().body(PDF))
        .gives::<ImportedLeague>()
}

pub fn compare() -> Route {
    let handler = async |mut call: Call| {
        let source = call.upload().await?;
        let read = move || read_standings_sheet(&source);
        let sheet = tokio::task::spawn_blocking(read).await.map_err(SystemError::internal)??;
        call.report(call.read_context()?, &CompareWithSheet(sheet)).await
    };
    let route = Route::new(Method::POST, "compare", Right::Manage, handler)
        .about("Every figure that differs from a standings sheet that BLS saved as a PDF");
    rows(route.query::<InSeason>().query::<Upload>().body(PDF))
}
