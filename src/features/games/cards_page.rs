//! The page of score cards for a bowler's ball-by-ball games.

use axum::extract::{Query, rejection::QueryRejection};
use maud::html;
use serde::Deserialize;

use crate::{
    league::{BowlerId, Refusal, Score, refuse},
    reports::{Card, Link, cells::bowler_cell},
    ui::{
        Page, PageResult, Viewing, content, frames, game_anchor, no_such_page,
        public_page::{Content, PageContext},
        public_page_handler::show,
    },
};

/// Builds the page for one night's games, or for the whole season's games if no week is given.
pub fn page(page_context: PageContext<'_>, bowler: BowlerId) -> Result<Content, Refusal> {
    let PageContext { figures, urls } = page_context;
    let person = page_context.person(bowler)?;
    let name = figures.name(person.id);
    let lines = figures.lines_by(person);
    let games =
        lines.filter(|line| urls.week.is_none_or(|week| week == line.week)).flat_map(|line| &line.games);
    let cards: Vec<_> = games
        .filter_map(|played| match &played.game.score {
            Score::Balls(balls) => Some((played.game.placement, Card::new(name, balls))),
            _ => None,
        })
        .collect();
    if cards.is_empty() {
        refuse!(UnknownGame, "no game of {name}'s was recorded ball by ball then");
    }
    let body = html! {
        @for (at, card) in &cards {
            section.card.game id=(game_anchor(at.week, at.number)) {
                h2 {
                    a href=[urls.to(Link::Week(at.week))] { "Week " (at.week) } ", game " (at.number)
                    @match card.total {
                        Some(total) => span.game-total { (total) },
                        None => span.badge { "In progress" },
                    }
                }
                (frames(card))
            }
        }
        p.hint { "A ringed ball left a split. Where they were recorded, the pins left standing are under the frame." }
        p.no-print { "More about " (content(&bowler_cell(figures, person.id), &urls.at_week(None))) }
    };
    Ok(Content::new(name, body).about("Frame by frame"))
}

#[derive(Deserialize)]
pub struct GamesQuery {
    bowler: BowlerId,
}

pub async fn show_games(
    Viewing(visit): Viewing,
    whose: Result<Query<GamesQuery>, QueryRejection>,
) -> PageResult<Page> {
    let (Ok(Query(GamesQuery { bowler })), Some(week)) = (whose, visit.week) else {
        return Err(no_such_page().await);
    };
    show(&visit, Link::Game { bowler, week, number: 1 }.into(), |page_context| page(page_context, bowler))
        .await
}
