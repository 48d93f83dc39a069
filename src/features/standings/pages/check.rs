//! The check before publishing, which offers a way to fix each problem that it finds.

use maud::{Markup, html};

use crate::{
    app::money,
    projections::{Concern, Figures, concerns},
    reports::{Link, capitalized, cells},
    ui::{
        Managing, Page, PageResult, Tab, Urls, command_id,
        office::{plain_urls, read_context, styled},
    },
};

pub async fn show(Managing(visit): Managing) -> PageResult<Page> {
    let snapshot = money::with_money(&visit.app, &read_context(&visit)).await?;
    let urls = plain_urls(&visit);
    let figures = snapshot.figures();
    let through = figures.week_or_current(visit.week)?;
    let mut concerns =
        [concerns::concerns(figures, through), snapshot.money_concerns(figures, &read_context(&visit))]
            .concat();
    concerns.sort_by_key(Concern::kind);
    let body = html! {
        div.page-head { div { h1 { "Check before publishing" } p { (capitalized(&cells::through(figures, through))) } } }
        @for alike in concerns.chunk_by(|a, b| a.kind() == b.kind()) {
            @for first in alike.iter().take(1) { h2 { (capitalized(&first.kind().1.replace('_', " "))) } }
            ul.card.rows { @for concern in alike { (row(concern, figures, &urls)) } }
        }
        @if concerns.is_empty() {
            div.empty {
                h2 { "Nothing needs attention" }
                p { "No score is missing or odd, no match is undecided, and nobody seems to be listed twice." }
                p.actions { a.button.primary href=(visit.urls.now().page("/print")) { "Print the standings" } }
            }
        }
    };
    Ok(styled(visit.page("Check", body).tab(Tab::Check)))
}

pub fn row(concern: &Concern, figures: &Figures<'_>, urls: &Urls) -> Markup {
    html! {
        li {
            div {
                p { strong { (concern.who(figures).value) } @if let Some(week) = concern.week() { ", week " (week) } }
                p.hint { (concern.problem(figures)) }
            }
            div.actions {
                @if let Some((week, bowler, game, _)) = concern.score().filter(|_| !figures.season.is_closed()) {
                    form method="post" action=(urls.page("/office/confirm")) {
                        (command_id())
                        input type="hidden" name="week" value=(week);
                        input type="hidden" name="bowler" value=(figures.name(bowler));
                        input type="hidden" name="game" value=(game);
                        button.small { "It is right" }
                    }
                }
                @for (label, address) in fixes(concern, &urls.at_week(concern.week())) {
                    a.button.small href=(address) { (label) }
                }
            }
        }
    }
}

fn fixes(concern: &Concern, urls: &Urls) -> Vec<(&'static str, String)> {
    let correct = |bowler, game| urls.page_with("/correct", &[("bowler", bowler), ("game", game)]);
    let for_team = |task: &str, team| urls.page_with(&format!("/office/{task}"), &[("team", team)]);
    let enter = ("Enter the scores", urls.page("/night"));
    match concern {
        Concern::InProgress { bowler, game, .. } => {
            vec![("Finish it ball by ball", urls.page("/lanes")), ("Give its total", correct(bowler, game))]
        }
        Concern::MissingScores { .. } => vec![enter],
        Concern::NotInThePlayoff { .. } => vec![("Strike it out", urls.page("/office/void"))],
        Concern::PlayoffTie { .. } => vec![("Name the winner", urls.page("/office/playoff-tie-break"))],
        Concern::OverTheCap { team, .. } => vec![
            ("Forfeit", for_team("match-forfeit", team)),
            ("Rule on the points", for_team("match-ruling", team)),
        ],
        Concern::PendingMatch { pairing, .. } => vec![
            enter,
            ("Postpone", for_team("match-postpone", &pairing.team)),
            ("Forfeit", urls.page("/office/match-forfeit")),
        ],
        Concern::NoMatch { team, .. } => vec![
            ("Give it a match", for_team("schedule-pair", team)),
            ("Move the scores", urls.page("/office/correct-bowler")),
        ],
        Concern::FarFromAverage { bowler, game, .. } => vec![("Correct it", correct(bowler, game))],
        Concern::SlippedPlaces { team, .. } => vec![("Correct the lineup", for_team("correct-lineup", team))],
        Concern::InArrears { party, .. } => vec![("See the statement", urls.link(Link::Statement(*party)))],
        Concern::NotBanked { .. } => vec![("See the deposit slip", urls.page("/money/reports/deposit-slip"))],
        Concern::BankDiffers { .. } | Concern::Overdrawn { .. } => {
            vec![("See the journal", urls.page("/money/reports/journal"))]
        }
        Concern::BowlersNotCarried { .. } => vec![("Carry them over", urls.page("/office/moving-in"))],
        Concern::NoMemberNumber { bowler } => {
            vec![("Give the number", urls.page_with("/office/people-edit", &[("bowler", bowler)]))]
        }
        Concern::LikelyDuplicate { bowler, of } => vec![
            ("Merge them", urls.page_with("/office/people-merge", &[("duplicate", bowler), ("into", of)])),
            ("Give member numbers", urls.page_with("/office/people-edit", &[("bowler", bowler)])),
        ],
    }
}
