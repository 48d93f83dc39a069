//! Decides which day a team's balls are bowled on, and asks the scorer when that isn't clear.

use chrono::NaiveDate;
use maud::{Markup, html};

use super::choice::Choice;
use crate::{
    league::{TeamId, Week},
    projections::{
        Figures,
        sheets::{postponement, sheet_of},
        tonight::day_of,
    },
    ui::Urls,
};

pub enum Day {
    /// The day is known. It is `None` in a week that has no date.
    Known(Option<NaiveDate>),
    /// The match is scheduled for a day other than today.
    NotToday(NaiveDate),
    /// The match was postponed, and has no new date.
    NotSet,
}

impl Day {
    pub fn of(figures: &Figures<'_>, team: TeamId, week: Week, choice: &Choice, today: NaiveDate) -> Self {
        let is_unset = postponement(figures, &sheet_of(figures, team, week), week) == Some(None);
        let due = if !is_unset { day_of(figures, team, week) } else { None };
        if choice.on.is_some() || due == Some(today) {
            return Self::Known(choice.on.or(due));
        }
        // A game in progress keeps its own day, unless it was begun on an earlier visit to the lanes.
        let lines = figures.nights.get(&week).into_iter().flat_map(|night| night.lines_of(team));
        let live = lines.flat_map(|line| &line.games).filter(|played| played.pins.is_none());
        if let Some(game) = live.map(|played| played.game).max_by_key(|game| game.version) {
            let begun = game.placement.date.or(figures.season.date(week));
            if begun == Some(today) || (begun == due && !is_unset) {
                return Self::Known(begun);
            }
        }
        match due {
            Some(due) => Self::NotToday(due),
            None if is_unset => Self::NotSet,
            None => Self::Known(None),
        }
    }
}

/// Asks which day the games are bowled on. `due` is the scheduled day, or `None` for a postponed match that has
/// no new date.
pub fn question(urls: &Urls, team: TeamId, week: Week, due: Option<NaiveDate>, today: NaiveDate) -> Markup {
    let on = |day: NaiveDate| urls.page_with("/lanes", &[("team", &team), ("on", &day)]);
    let is_early = due.is_some_and(|due| today < due);
    html! {
        section #which-day .card.narrow {
            @match due {
                Some(due) => h2 { "Week " (week) " is for " (urls.region.weekday(due)) ", and today is " (urls.region.weekday(today)) },
                None => h2 { "This match of week " (week) " was postponed" },
            }
            p { "When are these games bowled? It decides which averages they are bowled with." }
            p.actions {
                a.button.primary href=(on(today)) { "Today, as a " (if is_early { "pre-bowl" } else { "make-up" }) }
                @if let Some(due) = due { a #own-night .button href=(on(due)) { "On " (urls.region.weekday(due)) } }
                a.button.quiet href=(urls.page("/lanes")) { "Another week" }
            }
            form.actions action=(urls.bare("/lanes")) {
                @for (name, value) in urls.carried() { input type="hidden" name=(name) value=(value); }
                input type="hidden" name="team" value=(team);
                label { "Or on another day " input type="date" name="on" required; }
                button { "Go" }
            }
        }
    }
}
