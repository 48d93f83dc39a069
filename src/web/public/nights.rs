//! One night's recap, and the schedule of them all.

use maud::{Markup, html};

use super::{Content, Scene};
use crate::{league::{Match, Points, Refusal, Week}, projections::Figures, features::{questions::Achievements, games::Recap, schedule::Schedule}, reports::{Cell, Link, SeasonReport, Table, Value}, web::frame::{Tab, blocks, content, table}};

pub fn recap(scene: Scene<'_>) -> Result<Content, Refusal> {
    let week = scene.figures.week_or_current(scene.urls.week)?;
    let body = if has_recap(scene.figures, week) {
        let document = Recap { week: Some(week), team: None }.document(scene.figures)?;
        html! {
            @if scene.urls.is_secretary && !scene.figures.season.is_closed() {
                p.actions.no-print { a.button.small href=(scene.urls.now().at_week(week).page("/night")) { "Correct a score" } }
            }
            (achievements(scene, week)?)
            div.recap { (blocks(&document, scene.urls)) }
            p.hint { "✓ took the points. Before a score, a is absent, v vacant, i partial, p a pacer and x an extra game. bk marks an entering average." }
        }
    } else {
        let words = "The recap appears as soon as the first score is in.";
        html! {
            (scene.empty("No scores yet", words, (Tab::Night, "Enter scores")))
            (Fixtures::of(scene)?.card(week, "Week"))
        }
    };
    let title = if week < Week::FIRST { "Recap".into() } else { format!("Recap of week {week}") };
    Ok(Content { about: scene.day(week), ..Content::new(title, body).in_week(week) })
}

/// Nothing, where none were earned.
fn achievements(scene: Scene<'_>, week: Week) -> Result<Markup, Refusal> {
    let document = Achievements { week: Some(week), ..Achievements::default() }.document(scene.figures)?;
    let is_shown = |name: &str| ["bowler", "achievement", "game", "score"].contains(&name);
    Ok(html! {
        @for earned in document.tables() {
            details.earned { summary { "Achievements: " (earned.rows.len()) } (table(&earned.clone().keeping(is_shown), scene.urls)) }
        }
    })
}

pub fn schedule(scene: Scene<'_>) -> Result<Content, Refusal> {
    let nights = &scene.figures.season.nights;
    if nights.is_empty() {
        let words = "Who bowls whom, and on which lanes, will be here.";
        return Ok(Content::new(
            "Schedule",
            scene.empty("No schedule yet", words, (Tab::Office, "Make the schedule")),
        ));
    }
    let fixtures = Fixtures::of(scene)?;
    let (past, coming): (Vec<_>, Vec<_>) = nights.keys().partition(|&&week| scene.figures.is_bowled(week));
    let body = html! {
        @for (heading, weeks) in [("To come", coming), ("Bowled", past)] {
            @if !weeks.is_empty() {
                h2 { (heading) }
                div.abreast { @for week in weeks { (fixtures.card(week, "Week")) } }
            }
        }
    };
    Ok(Content::new("Schedule", body))
}

/// A forfeit or a ruling decides points with no score at all.
fn has_recap(figures: &Figures<'_>, week: Week) -> bool {
    figures.nights.get(&week).is_some_and(|night| {
        let mut sides = night.matches.iter().flat_map(|figured| &figured.sides);
        !night.lines.is_empty() || sides.any(|side| side.outcome.decided() > Points::ZERO)
    })
}

/// Each week's matches by the teams' names, with their results.
pub struct Fixtures<'a> {
    scene: Scene<'a>,
    /// The schedule's rows, for what it notes about each week.
    rows: Table,
}

impl<'a> Fixtures<'a> {
    pub fn of(scene: Scene<'a>) -> Result<Self, Refusal> {
        Ok(Self { scene, rows: Schedule::default().document(scene.figures)?.data.unwrap_or_default() })
    }

    /// Nothing, for a week that is not on the schedule.
    pub fn card(&self, week: Week, before_number: &str) -> Markup {
        let Scene { figures, urls } = self.scene;
        html! {
            @if figures.season.nights.contains_key(&week) {
                section.card.fixtures {
                    header {
                        h3 { (before_number) " " (week) }
                        span.hint { (self.scene.day(week).unwrap_or_default()) }
                        @if has_recap(figures, week) { a.no-print href=[urls.to(Link::Week(week))] { "Recap" } }
                    }
                    @if figures.season.all_meet(week) && has_recap(figures, week) {
                        (table(&figures.results(week, None), urls))
                    } @else {
                        @for pairing in figures.pairings(week) { (self.pairing(&pairing, week)) }
                    }
                    @for note in self.notes(week).into_iter().chain(figures.forfeit_notes(week)) { p.hint { (note) } }
                }
            }
        }
    }

    fn pairing(&self, pairing: &Match, week: Week) -> Markup {
        let Scene { figures, urls } = self.scene;
        let first_game = pairing.games.map_or(1, |games| games.first);
        let figured = figures.nights.get(&week).and_then(|night| night.match_in(pairing.team, first_game));
        let points = figured.into_iter().flat_map(|it| &it.sides).map(|side| figures.points_cell(side, week));
        let points: Vec<_> = points.filter(|cell| cell.value != Value::Blank).collect();
        let alone = if figures.season.all_meet(week) { Cell::default() } else { "Bye".into() };
        let opponent = pairing.opponent.map_or(alone, |team| figures.team_cell(team));
        html! {
            div.pairing {
                span.hint {
                    @if let Some(lanes) = &pairing.lanes { span.unseen { "Lanes " } (lanes) }
                    @if let Some(games) = pairing.games { " " abbr title=(games.in_words()) { "G" (games) } }
                }
                span { (content(&figures.team_cell(pairing.team), urls)) }
                span.result {
                    @if points.is_empty() { span.hint { (if figures.season.all_meet(week) { "&" } else { "v" }) } }
                    @for (index, cell) in points.iter().enumerate() { @if index > 0 { " – " } (content(cell, urls)) }
                }
                span { (content(&opponent, urls)) }
            }
        }
    }

    /// One that isn't about the whole week names its match.
    fn notes(&self, week: Week) -> Vec<String> {
        let column = |name| self.rows.cells_named(name).map(|cell| &cell.value);
        let rows = column("week").zip(column("team_a").zip(column("note")));
        let own: Vec<_> =
            rows.filter(|(own, _)| **own == Cell::from(week).value).map(|(_, row)| row).collect();
        let is_shared = own.windows(2).all(|pair| pair[0].1 == pair[1].1);
        let noted = own.into_iter().filter(|(_, note)| **note != Value::Blank);
        if is_shared {
            noted.take(1).map(|(_, note)| note.to_string()).collect()
        } else {
            noted.map(|(team, note)| format!("{team}'s match: {note}")).collect()
        }
    }
}
