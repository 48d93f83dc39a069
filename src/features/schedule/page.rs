//! The page for the season's schedule.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use maud::{Markup, html};

use super::actions::{match_actions, season_actions, week_actions};
use crate::{
    features::{
        games::results::{points_cell, results},
        schedule::Schedule,
    },
    league::{Match, Points, Refusal, TeamId, Week, first_lane_of},
    projections::{
        Figures,
        sheets::{lacks_scores, pairings, postponement},
        tonight::{is_bowled, is_put_off, is_today},
    },
    reports::{
        Link, SeasonReport, Value, capitalized,
        cells::{forfeit_notes, team_cell},
        words::{lane_numbers, lanes_noun},
    },
    ui::{
        Tab, content,
        public_page::{Content, PageContext},
        table,
    },
};

pub fn schedule(page_context: PageContext<'_>) -> Result<Content, Refusal> {
    let nights = &page_context.figures.season.nights;
    if nights.is_empty() {
        let words = "Who bowls whom, and on which lanes, will be here.";
        return Ok(Content::new(
            "Schedule",
            page_context.empty("No schedule yet", words, (Tab::Office, "Make the schedule")),
        ));
    }
    let fixtures = Fixtures { offers_changes: true, ..Fixtures::of(page_context)? };
    let (past, coming): (Vec<_>, Vec<_>) =
        nights.keys().partition(|&&week| is_bowled(page_context.figures, week));
    let body = html! {
        (season_actions(page_context))
        @for (heading, weeks) in [("To come", coming), ("Bowled", past)] {
            @if !weeks.is_empty() {
                h2 { (heading) }
                div.abreast { @for week in weeks { (fixtures.card(week, "Week")) } }
            }
        }
    };
    Ok(Content::new("Schedule", body))
}

/// Returns whether the week has any scores or decided points. A forfeit or a ruling can decide points without
/// any score.
pub fn has_recap(figures: &Figures<'_>, week: Week) -> bool {
    figures.nights.get(&week).is_some_and(|night| {
        let mut sides = night.matches.iter().flat_map(|figured| &figured.sides);
        !night.lines.is_empty() || sides.any(|side| side.outcome.decided() > Points::ZERO)
    })
}

/// A match that was paired again by hand keeps its place in the list, though it may be on other lanes.
fn in_order_of_lanes(mut matches: Vec<Match>) -> Vec<Match> {
    let first_lane = |pairing: &Match| pairing.lanes.as_deref().and_then(first_lane_of);
    matches.sort_by_key(|pairing| (pairing.games, first_lane(pairing).unwrap_or(u8::MAX)));
    matches
}

/// A postponed match that is still to be bowled.
struct MakeUp {
    week: Week,
    day: Option<NaiveDate>,
    pairing: Match,
}

/// Returns the make-ups that are today, later or without a date, in order of date.
fn make_ups_to_come(figures: &Figures<'_>) -> Vec<MakeUp> {
    let mut make_ups = Vec::new();
    for (&week, _) in figures.season.nights.iter().filter(|(_, night)| !night.postponed.is_empty()) {
        for pairing in pairings(figures, week) {
            let Some(day) = postponement(figures, &pairing, week) else { continue };
            let is_to_come = is_put_off(figures, &pairing, week) || is_today(figures, day);
            if is_to_come && lacks_scores(figures, &pairing, week) && !figures.season.is_closed() {
                make_ups.push(MakeUp { week, day, pairing });
            }
        }
    }
    make_ups.sort_by_key(|make_up| (make_up.day.is_none(), make_up.day));
    make_ups
}

/// The cards that list each week's matches by team name, with their results.
pub struct Fixtures<'a> {
    page_context: PageContext<'a>,
    /// The first team and the note of each row in the schedule report, by the number of its week.
    notes: BTreeMap<i64, Vec<(Value, Value)>>,
    /// Whether the secretary gets links to change each week and match.
    offers_changes: bool,
}

impl<'a> Fixtures<'a> {
    pub fn of(page_context: PageContext<'a>) -> Result<Self, Refusal> {
        let schedule = Schedule::default().document(page_context.figures)?.data.unwrap_or_default();
        let column = |name| schedule.cells_named(name).map(|cell| cell.value.clone());
        let mut notes: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (week, team_and_note) in column("week").zip(column("team_a").zip(column("note"))) {
            if let Value::Whole(week) = week {
                notes.entry(week).or_default().push(team_and_note);
            }
        }
        Ok(Self { page_context, notes, offers_changes: false })
    }

    /// Draws the coming night's card, and the make-ups that are still to be bowled, soonest first.
    pub fn coming(&self, week: Week) -> Markup {
        let figures = self.page_context.figures;
        let day = figures.season.date(week);
        let card = self.card(week, if is_today(figures, day) { "Tonight: week" } else { "Next: week" });
        let (sooner, later): (Vec<_>, Vec<_>) = make_ups_to_come(figures)
            .into_iter()
            .filter(|make_up| make_up.week != week)
            .partition(|make_up| make_up.day.is_some() && (day.is_none() || make_up.day < day));
        html! {
            @for make_up in &sooner { (self.make_up(make_up)) }
            @let saved_night = if self.page_context.urls.saved.is_some() { day } else { None };
            div data-saved-night=[saved_night] data-week=(week) { (card) }
            @for make_up in &later { (self.make_up(make_up)) }
        }
    }

    /// Draws the last night's card. Tonight's card already has its points so far, so this is then the week before.
    pub fn last_results(&self, shown: Week, coming: Week) -> Markup {
        let week = if coming == shown { self.page_context.figures.week_before(shown) } else { shown };
        self.card(week, "Results of week")
    }

    /// Draws one week's card. The result is empty for a week that is not on the schedule.
    pub fn card(&self, week: Week, before_number: &str) -> Markup {
        let PageContext { figures, urls } = self.page_context;
        html! {
            @if figures.season.nights.contains_key(&week) {
                section.card.fixtures {
                    header {
                        h2 { (before_number) " " (week) }
                        @if let Some(day) = figures.season.date(week) { span.hint { (figures.league.region.weekday(day)) } }
                        @if has_recap(figures, week) { a.no-print href=[urls.to(Link::Week(week))] { "Recap" } }
                    }
                    @if figures.season.all_meet(week) && has_recap(figures, week) {
                        (table(&results(figures, week, None), urls))
                    } @else {
                        @for pairing in in_order_of_lanes(pairings(figures, week)) { (self.pairing(&pairing, week)) }
                        (self.nights_points(week))
                    }
                    @for note in self.note_on_the_week(week).into_iter().chain(forfeit_notes(figures, week)) { p.hint { (note) } }
                    @if self.offers_changes { (week_actions(self.page_context, week)) }
                }
            }
        }
    }

    fn make_up(&self, make_up: &MakeUp) -> Markup {
        let figures = self.page_context.figures;
        html! {
            section.card.fixtures {
                header {
                    h2 { @if is_today(figures, make_up.day) { "Tonight: make-up" } @else { "Make-up" } " of week " (make_up.week) }
                    span.hint { (make_up.day.map_or("No date yet".into(), |day| figures.league.region.weekday(day))) }
                }
                (self.pairing(&make_up.pairing, make_up.week))
            }
        }
    }

    fn pairing(&self, pairing: &Match, week: Week) -> Markup {
        let PageContext { figures, urls } = self.page_context;
        let first_game = pairing.games.map_or(1, |games| games.first);
        let figured = figures.nights.get(&week).and_then(|night| night.match_in(pairing.team, first_game));
        let rival = |team: TeamId| {
            let side = figured.and_then(|figured| figured.side(team));
            let other = figured.and_then(|figured| figured.opponent(team));
            let is_ahead = side.zip(other).is_some_and(|(own, other)| own.outcome.won > other.outcome.won);
            html! {
                div.ahead[is_ahead] {
                    (content(&team_cell(figures, team), urls))
                    @if let Some(side) = side { " " span.points { (content(&points_cell(figures, side, week), urls)) } }
                }
            }
        };
        html! {
            div.pairing {
                @if pairing.lanes.is_some() || pairing.games.is_some() {
                    div.lanes {
                        @if let Some(lanes) = &pairing.lanes { small { (lanes_noun(lanes)) } " " b { (lane_numbers(lanes)) } }
                        @if let Some(games) = pairing.games { " " small { (capitalized(&games.in_words())) } }
                    }
                }
                div.rivals {
                    @for team in pairing.teams() { (rival(team)) }
                    @if pairing.opponent.is_none() && !figures.season.all_meet(week) { div.hint { "Bye" } }
                    @if let Some(note) = self.note_on_the_match(pairing, week) { div.hint { (note) } }
                }
                @if self.offers_changes { (match_actions(self.page_context, week, pairing)) }
            }
        }
    }

    /// Lists the night's points of each team that had several opponents. Points are explained a night at a time,
    /// so it is these that lead to the arithmetic.
    fn nights_points(&self, week: Week) -> Markup {
        let PageContext { figures, urls } = self.page_context;
        let Some(night) = figures.nights.get(&week) else { return html! {} };
        let sides: Vec<_> = night
            .sides()
            .filter(|side| night.matches_of(side.team).count() > 1 && side.outcome.decided() > Points::ZERO)
            .collect();
        html! {
            @if !sides.is_empty() {
                p.hint {
                    "For the night: "
                    @for (index, side) in sides.into_iter().enumerate() {
                        @if index > 0 { ", " }
                        (figures.season.team_name(side.team)) " " (content(&points_cell(figures, side, week), urls))
                    }
                }
            }
        }
    }

    fn notes(&self, week: Week) -> &[(Value, Value)] {
        self.notes.get(&week.0.into()).map_or(&[], Vec::as_slice)
    }

    /// Returns the note that all the week's matches share.
    fn note_on_the_week(&self, week: Week) -> Option<String> {
        let notes = self.notes(week);
        let (_, first) = notes.first()?;
        let is_shared = *first != Value::Blank && notes.iter().all(|(_, note)| note == first);
        if is_shared { Some(first.to_string()) } else { None }
    }

    fn note_on_the_match(&self, pairing: &Match, week: Week) -> Option<String> {
        if self.note_on_the_week(week).is_some() {
            return None;
        }
        let team = team_cell(self.page_context.figures, pairing.team).value;
        let (_, note) = self.notes(week).iter().find(|(own, note)| *own == team && *note != Value::Blank)?;
        Some(note.to_string())
    }
}
