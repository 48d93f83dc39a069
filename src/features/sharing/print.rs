//! The Print page, which offers every printout and the saved site as downloads.

use std::collections::BTreeSet;

use axum::{
    extract::{Path, Query as QueryString},
    response::Response,
};
use maud::{Markup, html};
use serde::Deserialize;

use crate::{
    app::Query,
    features::{
        games::{BlankRecaps, Recap, ScoresSheet},
        playoffs::PlayoffResults,
        questions::{Achievements, Outlook, Records, Targets},
        rosters::Rosters,
        rules::RulesInWords,
        schedule::Schedule,
        seasons::{FinalAverages, Winners},
        standings::{Averages, Awards, Standings, StandingsSheet},
    },
    league::{Refusal, Week},
    projections::tonight::{coming_week, on_the_schedule},
    reports::{
        capitalized,
        cells::{self, week_name},
    },
    ui::{
        Download, PageResult, Tab, Viewing, no_such_page,
        public_page::{Content, PageContext},
    },
};

struct Printout {
    name: &'static str,
    title: &'static str,
    about: &'static str,
    query: fn(Option<Week>) -> Box<dyn Query>,
}

/// The printouts that are for a coming night. The page asks for that night's week separately from the week of
/// the results.
const AHEAD: [&str; 4] = ["blank-recaps", "scores-sheet", "rosters", "targets"];

const PRINTOUTS: [Printout; 17] = [
    Printout {
        name: "standings-sheet",
        title: "Standings sheet",
        about: "The weekly handout: standings, results, high scores and rosters.",
        query: |week| Box::new(StandingsSheet { week, ..StandingsSheet::default() }),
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
        name: "targets",
        title: "Targets",
        about: "The series that raises each bowler's average, and the one that keeps it.",
        query: |week| Box::new(Targets { week, ..Targets::default() }),
    },
    Printout {
        name: "achievements",
        title: "Achievements",
        about: "What was earned on the night, to read out.",
        query: |week| Box::new(Achievements { week, ..Achievements::default() }),
    },
    Printout {
        name: "outlook",
        title: "Outlook",
        about: "Who can still come first, as it stands now.",
        query: |_| Box::new(Outlook::default()),
    },
    Printout {
        name: "records",
        title: "Records",
        about: "The league's all-time bests, and its champions.",
        query: |_| Box::new(Records::default()),
    },
    Printout {
        name: "winners",
        title: "Winners",
        about: "Who leads or has won each part of the season.",
        query: |_| Box::new(Winners {}),
    },
    Printout {
        name: "playoff",
        title: "Playoff",
        about: "Its matches, and who went on from each.",
        query: |_| Box::new(PlayoffResults {}),
    },
    Printout {
        name: "rules",
        title: "Rules",
        about: "In plain sentences, to check against the bylaws.",
        query: |week| Box::new(RulesInWords { week }),
    },
    Printout {
        name: "final-averages",
        title: "Final averages",
        about: "Games, pins and averages, to send to the association.",
        query: |week| Box::new(FinalAverages { week }),
    },
];

pub fn choices(page_context: PageContext<'_>) -> Result<Content, Refusal> {
    let urls = &page_context.urls.at_week(page_context.asked_week()?);
    let week = page_context.week()?;
    let next =
        on_the_schedule(page_context.figures, page_context.coming_week(coming_week(page_context.figures))?);
    let nights: BTreeSet<Week> = page_context.figures.nights.keys().copied().chain([next]).collect();
    let office = |path| urls.now().at_week(None).page(path);
    let body = html! {
        @if urls.is_secretary {
            p.actions {
                a.button href=(office("/office/send")) { "Send the standings sheet" }
                a.button href=(office("/office/sheet")) { "Choose what it shows" }
            }
        }
        form {
            @for (name, value) in urls.carried() { input type="hidden" name=(name) value=(value); }
            fieldset.paper {
                legend { "Paper" }
                label.choice { input type="radio" name="paper" value="letter" checked; "Letter" }
                label.choice { input type="radio" name="paper" value="a4"; "A4" }
            }
            h2 { (capitalized(&cells::through(page_context.figures, week))) }
            (cards(page_context, |name| !AHEAD.contains(&name) && (name != "recap" || week >= Week::FIRST)))
            h2 { "For a night to come" }
            label.field.night {
                "Which night"
                select name="night" {
                    @for each in nights { option value=(each) selected[each == next] { (capitalized(&week_name(page_context.figures, each))) } }
                }
            }
            (cards(page_context, |name| AHEAD.contains(&name)))
        }
        p { "A list of games, a head to head, a letter for a tournament and the yearbook are under " a href=[urls.at_week(None).to(Tab::LookUp)] { "Look up" } "." }
        @if urls.is_secretary {
            section.card {
                h2 { "Put the league on any web site" }
                p.lines {
                    "Save this season's public pages as plain files. Unzip them, then open index.html or copy the \
                     folder to any web host. They hold no member numbers, contact details or reasons."
                }
                a.button href=(urls.at_week(None).page("/publish")) { "Download the pages" }
                " " a.button href=(office("/office/publish")) { "Publish every season to a folder" }
            }
        }
    };
    Ok(Content::new("Print", body).in_week(week))
}

fn cards(page_context: PageContext<'_>, is_offered: impl Fn(&str) -> bool) -> Markup {
    let is_of_use = |name| match name {
        "playoff" => page_context.figures.season.playoff.is_some(),
        "achievements" => page_context.has_achievements(),
        _ => true,
    };
    html! {
        div.cards {
            @for printout in PRINTOUTS.iter().filter(|printout| is_offered(printout.name) && is_of_use(printout.name)) {
                section.card.printout {
                    h3 { (printout.title) }
                    p.hint { (printout.about) }
                    div.actions {
                        (Download::buttons(printout.title, Some(&page_context.urls.bare(&format!("/print/{}", printout.name)))))
                    }
                }
            }
        }
    }
}

#[derive(Deserialize)]
pub struct PrintChoices {
    night: Option<Week>,
}

pub async fn download(
    Viewing(visit): Viewing,
    Path((_, name)): Path<(String, String)>,
    QueryString(PrintChoices { night }): QueryString<PrintChoices>,
    QueryString(download): QueryString<Download>,
) -> PageResult<Response> {
    let Some(printout) = PRINTOUTS.iter().find(|printout| printout.name == name) else {
        return Err(no_such_page().await);
    };
    let week = night.filter(|_| AHEAD.contains(&printout.name)).or(visit.week);
    let document = visit.app.ask(&visit.read_context(), &*(printout.query)(week)).await?;
    let week = week.map(|week| format!("-week-{week}")).unwrap_or_default();
    download.of(document, &format!("{name}{week}"))
}
