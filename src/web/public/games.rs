//! The page of score cards for a bowler's ball-by-ball games.

use maud::html;

use super::{Content, PageContext};
use crate::{
    league::{BowlerId, Refusal, Score, refuse},
    reports::{Card, Link},
    web::ui::{content, frames, game_anchor},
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
                h3 {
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
        p.no-print { "More about " (content(&figures.bowler_cell(person.id), &urls.at_week(None))) }
    };
    Ok(Content::new(name, body).about("Frame by frame"))
}
