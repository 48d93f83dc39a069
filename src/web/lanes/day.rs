//! Which day a team's balls are bowled on. It is asked wherever it isn't plain.

use chrono::NaiveDate;
use maud::{Markup, html};

use super::choice::Choice;
use crate::{
    league::{TeamId, Week},
    projections::Figures,
    web::frame::Urls,
};

pub enum Day {
    /// `None` is the week's own.
    Known(Option<NaiveDate>),
    InDoubt(NaiveDate),
}

impl Day {
    pub fn of(figures: &Figures<'_>, team: TeamId, week: Week, choice: &Choice, today: NaiveDate) -> Self {
        let lines = figures.nights.get(&week).into_iter().flat_map(|night| night.lines_of(team));
        let live = lines.flat_map(|line| &line.games).filter(|played| played.pins.is_none());
        let begun = live.map(|played| played.game).max_by_key(|game| game.version);

        match (choice.on, begun, figures.new_date(team, week).or(figures.season.date(week))) {
            (Some(day), ..) => Self::Known(Some(day)),
            (None, Some(game), _) => Self::Known(game.placement.date),
            (None, None, Some(due)) if due != today => Self::InDoubt(due),
            _ => Self::Known(None),
        }
    }
}

pub fn in_words(day: NaiveDate) -> String {
    day.format("%a %-d %b").to_string()
}

pub fn question(urls: &Urls, team: TeamId, week: Week, due: NaiveDate, today: NaiveDate) -> Markup {
    let on = |day: NaiveDate| urls.page_with("/lanes", &[("team", &team), ("on", &day)]);
    html! {
        section #which-day .card.narrow {
            h2 { "Week " (week) " is for " (in_words(due)) ", and today is " (in_words(today)) }
            p { "When are these games bowled? It decides which averages they are bowled with." }
            p.actions {
                a.button.primary href=(on(today)) { "Today, as a " (if today < due { "pre-bowl" } else { "make-up" }) }
                a #own-night .button href=(on(due)) { "On " (in_words(due)) }
                a.button.quiet href=(urls.page("/lanes")) { "Another week" }
            }
        }
    }
}
