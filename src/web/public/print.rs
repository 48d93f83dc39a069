//! Every printout, and the saved site, as downloads.

use axum::{
    extract::{Path, Query as QueryString},
    response::{IntoResponse, Response},
};
use maud::html;
use serde::Deserialize;

use super::{Content, SavedSite, Scene};
use crate::{
    app::{Fault, Query},
    league::{Refusal, Week},
    reports::{
        Averages, Awards, BlankRecaps, FinalAverages, Format, Paper, Recap, Rosters, Schedule, ScoresSheet,
        Standings, StandingsSheet, Winners, render,
    },
    server::attachment,
    web::frame::{Managing, PageResult, Viewing, no_such_page},
};

struct Printout {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    query: fn(Option<Week>) -> Box<dyn Query>,
}

const PRINTOUTS: [Printout; 11] = [
    Printout {
        name: "standings-sheet",
        title: "Standings sheet",
        about: "The weekly handout: standings, results, high scores and rosters.",
        query: |week| Box::new(StandingsSheet { week }),
    },
    Printout {
        name: "blank-recaps",
        title: "Blank recap sheets",
        about: "One for each match, with lineups and handicaps filled in.",
        query: |week| Box::new(BlankRecaps { week, team: None }),
    },
    Printout {
        name: "scores-sheet",
        title: "Scores sheet",
        about: "A spreadsheet of the night's lineups, to fill in and upload.",
        query: |week| Box::new(ScoresSheet { week, team: None }),
    },
    Printout {
        name: "recap",
        title: "Recap",
        about: "Every score of one night, match by match.",
        query: |week| Box::new(Recap { week, team: None }),
    },
    Printout {
        name: "standings",
        title: "Standings",
        about: "The teams' table alone.",
        query: |week| Box::new(Standings { week, ..Standings::default() }),
    },
    Printout {
        name: "averages",
        title: "Averages",
        about: "Each bowler's average, and their next handicap.",
        query: |week| Box::new(Averages { week }),
    },
    Printout {
        name: "schedule",
        title: "Schedule",
        about: "The whole season's matches and lanes.",
        query: |_| Box::new(Schedule::default()),
    },
    Printout {
        name: "rosters",
        title: "Rosters",
        about: "Who bowls for each team.",
        query: |week| Box::new(Rosters { week, team: None }),
    },
    Printout {
        name: "awards",
        title: "Awards",
        about: "High games, series and averages, and honor scores.",
        query: |week| Box::new(Awards { week, ..Awards::default() }),
    },
    Printout {
        name: "winners",
        title: "Winners",
        about: "Who leads or has won each part of the season.",
        query: |_| Box::new(Winners {}),
    },
    Printout {
        name: "final-averages",
        title: "Final averages",
        about: "Games, pins and averages, to send to the association.",
        query: |week| Box::new(FinalAverages { week }),
    },
];

pub fn choices(scene: Scene<'_>) -> Result<Content, Refusal> {
    let (urls, week) = (scene.urls, scene.week()?);
    let body = html! {
        form {
            @for (name, value) in urls.carried() { input type="hidden" name=(name) value=(value); }
            fieldset.paper {
                legend { "Paper" }
                label.choice { input type="radio" name="paper" value="letter" checked; "Letter" }
                label.choice { input type="radio" name="paper" value="a4"; "A4" }
            }
            @if urls.week.is_none() {
                p.hint { "Blank sheets are for the next night, and the rest are up to the last one. Pick a week for another." }
            }
            div.cards {
                @for printout in &PRINTOUTS {
                    section.card.printout {
                        h3 { (printout.title) }
                        p.hint { (printout.about) }
                        div.actions {
                            @for (format, label) in [("pdf", "PDF"), ("xlsx", "Workbook"), ("csv", "CSV")] {
                                button.small name="format" value=(format) aria-label={ (printout.title) ": " (label) }
                                    formaction=(urls.bare(&format!("/print/{}", printout.name))) { (label) }
                            }
                        }
                    }
                }
            }
        }
        @if urls.is_secretary {
            section.card {
                h2 { "Put the league on any web site" }
                p.lines {
                    "Save this season's public pages as plain files. Unzip them, then open index.html or copy the \
                     folder to any web host. They hold no member numbers, contact details or reasons."
                }
                a.button href=(urls.at_week(None).page("/publish")) { "Download the pages" }
                " " a.button href=(urls.now().at_week(None).page("/office/publish")) { "Publish every season to a folder" }
            }
        }
    };
    Ok(Content::new("Print", body).in_week(week))
}

#[derive(Deserialize)]
pub struct Wanted {
    format: Option<Format>,
    #[serde(default)]
    paper: Paper,
}

pub async fn download(
    Viewing(visit): Viewing,
    Path((_, name)): Path<(String, String)>,
    QueryString(Wanted { format, paper }): QueryString<Wanted>,
) -> PageResult<Response> {
    let Some(printout) = PRINTOUTS.iter().find(|printout| printout.name == name) else {
        return Err(no_such_page().await);
    };
    let format = format.unwrap_or(Format::Pdf);
    let document = visit.app.ask(&visit.viewpoint(), &*(printout.query)(visit.week)).await?;
    let rendering = tokio::task::spawn_blocking(move || render(&document, format, paper));
    let bytes = rendering.await.map_err(Fault::internal)?.map_err(Fault::internal)?;
    let week = visit.week.map(|week| format!("-week-{week}")).unwrap_or_default();
    Ok((attachment(&format!("{name}{week}"), format.extension(), format.content_type()), bytes)
        .into_response())
}

pub async fn download_site(Managing(visit): Managing) -> PageResult<Response> {
    let site = SavedSite::of(&visit.app, visit.viewpoint(), super::Seasons::One).await?;
    let zipping = tokio::task::spawn_blocking(move || site.zipped());
    let bytes = zipping.await.map_err(Fault::internal)?.map_err(Fault::internal)?;
    Ok((attachment("league-pages", "zip", "application/zip"), bytes).into_response())
}
