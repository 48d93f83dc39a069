//! The page for the season's schedule.

use maud::{Markup, html};

use crate::{
    features::{
        games::results::{points_cell, results},
        schedule::Schedule,
    },
    league::{Match, Points, Refusal, Week},
    projections::{Figures, sheets::pairings, tonight::is_bowled},
    reports::{
        Cell, Link, SeasonReport, Table, Value,
        cells::{forfeit_notes, team_cell},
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
    let fixtures = Fixtures::of(page_context)?;
    let (past, coming): (Vec<_>, Vec<_>) =
        nights.keys().partition(|&&week| is_bowled(page_context.figures, week));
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

/// Returns whether the week has any scores or decided points. A forfeit or a ruling can decide points without
/// any score.
pub fn has_recap(figures: &Figures<'_>, week: Week) -> bool {
    figures.nights.get(&week).is_some_and(|night| {
        let mut sides = night.matches.iter().flat_map(|figured| &figured.sides);
        !night.lines.is_empty() || sides.any(|side| side.outcome.decided() > Points::ZERO)
    })
}

/// The cards that list each week's matches by team name, with their results.
pub struct Fixtures<'a> {
    page_context: PageContext<'a>,
    /// The rows of the schedule report, which supply the notes about each week.
    rows: Table,
}

impl<'a> Fixtures<'a> {
    pub fn of(page_context: PageContext<'a>) -> Result<Self, Refusal> {
        Ok(Self {
            page_context,
            rows: Schedule::default().document(page_context.figures)?.data.unwrap_or_default(),
        })
    }

    /// Draws one week's card. The result is empty for a week that is not on the schedule.
    pub fn card(&self, week: Week, before_number: &str) -> Markup {
        let PageContext { figures, urls } = self.page_context;
        html! {
            @if figures.season.nights.contains_key(&week) {
                section.card.fixtures {
                    header {
                        h3 { (before_number) " " (week) }
                        span.hint { (self.page_context.day(week).unwrap_or_default()) }
                        @if has_recap(figures, week) { a.no-print href=[urls.to(Link::Week(week))] { "Recap" } }
                    }
                    @if figures.season.all_meet(week) && has_recap(figures, week) {
                        (table(&results(figures, week, None), urls))
                    } @else {
                        @for pairing in pairings(figures, week) { (self.pairing(&pairing, week)) }
                    }
                    @for note in self.notes(week).into_iter().chain(forfeit_notes(figures, week)) { p.hint { (note) } }
                }
            }
        }
    }

    fn pairing(&self, pairing: &Match, week: Week) -> Markup {
        let PageContext { figures, urls } = self.page_context;
        let first_game = pairing.games.map_or(1, |games| games.first);
        let figured = figures.nights.get(&week).and_then(|night| night.match_in(pairing.team, first_game));
        let points =
            figured.into_iter().flat_map(|it| &it.sides).map(|side| points_cell(figures, side, week));
        let points: Vec<_> = points.filter(|cell| cell.value != Value::Blank).collect();
        let alone = if figures.season.all_meet(week) { Cell::default() } else { "Bye".into() };
        let opponent = pairing.opponent.map_or(alone, |team| team_cell(figures, team));
        html! {
            div.pairing {
                span.hint {
                    @if let Some(lanes) = &pairing.lanes { span.unseen { "Lanes " } (lanes) }
                    @if let Some(games) = pairing.games { " " abbr title=(games.in_words()) { "G" (games) } }
                }
                span { (content(&team_cell(figures, pairing.team), urls)) }
                span.result {
                    @if points.is_empty() { span.hint { (if figures.season.all_meet(week) { "&" } else { "v" }) } }
                    @for (index, cell) in points.iter().enumerate() { @if index > 0 { " – " } (content(cell, urls)) }
                }
                span { (content(&opponent, urls)) }
            }
        }
    }

    /// Returns the schedule's notes for a week. A note that doesn't apply to the whole week names its match.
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
