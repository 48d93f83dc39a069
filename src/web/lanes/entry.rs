//! Ball-by-ball entry: one team's score sheet, and a keypad for whoever is up.

use maud::{Markup, html};
use serde::Deserialize;

use super::{Asked, read};
use crate::{
    league::{Match, TeamId, Week},
    projections::{Figures, Lane, LaneSlot},
    scoring::{Game, Turn},
    web::{
        frame::{Page, PageResult, Scoring, Tab, Urls, Visit, command_id},
        night::{known_names, matches_to_score, nothing_to_score, week_picker},
    },
};

const TITLE: &str = "Score lanes";
/// As the bowler sees them, from the back row.
const DECK: [&[u8]; 4] = [&[7, 8, 9, 10], &[4, 5, 6], &[2, 3], &[1]];

/// What is left out follows from the turn.
#[derive(Default, Deserialize)]
pub struct Choice {
    pub team: Option<TeamId>,
    pub game: Option<u8>,
    /// This game, or the first after it that is unfinished.
    pub from: Option<u8>,
    pub position: Option<u8>,
    /// Who is to bowl in that position, in place of the usual bowler.
    pub substitute: Option<String>,
    pub newcomer: Option<String>,
}

struct Console<'f> {
    figures: &'f Figures<'f>,
    urls: Urls,
    week: Week,
    team: TeamId,
    lane: Lane<'f>,
    choice: &'f Choice,
}

pub async fn show(Scoring(visit): Scoring, choice: Asked<Choice>) -> PageResult<Page> {
    page(&visit, &read(choice)?, None).await
}

pub async fn page(visit: &Visit, choice: &Choice, notice: Option<&Markup>) -> PageResult<Page> {
    let snapshot = visit.app.snapshot(&visit.access.viewpoint(visit.season.clone(), None)).await?;
    let figures = snapshot.figures();
    let week = visit.week.unwrap_or_else(|| figures.week_to_score());
    figures.season.check_week(week)?;
    let (urls, matches) = (visit.urls.now().at_week(week), matches_to_score(visit, &figures, week));
    let chosen = choice.team.and_then(|team| Some((team, matches.iter().find(|pairing| pairing.has(team))?)));
    let body = match (nothing_to_score(visit, &figures, &matches), chosen) {
        (None, Some((team, pairing))) => {
            let lane = choose_game(&figures, team, week, choice);
            Console { figures: &figures, urls, week, team, lane, choice }.drawn(pairing, notice)
        }
        (nothing, _) => html! {
            div.page-head {
                div { h1 { (TITLE) } p { "Choose the team whose balls you will enter." } }
                (week_picker(&figures, &urls, "/lanes", week))
            }
            (nothing.unwrap_or_else(|| teams(&figures, &urls, &matches)))
        },
    };
    Ok(visit.page(TITLE, body).tab(Tab::Lanes).style("lanes.css").module("lanes.js"))
}

fn choose_game<'f>(figures: &'f Figures<'f>, team: TeamId, week: Week, choice: &Choice) -> Lane<'f> {
    let last = figures.season.rules_in(week).games;
    let lane = |number: u8| Lane::of(figures, team, week, number.clamp(1, last));
    let unfinished = || {
        let first = choice.from.unwrap_or_else(|| Lane::latest(figures, team, week).number);
        (first..last).find(|&number| lane(number).up().is_some())
    };
    lane(choice.game.or_else(unfinished).unwrap_or(last))
}

fn teams(figures: &Figures<'_>, urls: &Urls, matches: &[Match]) -> Markup {
    html! { div.cards {
        @for pairing in matches { section.card {
            @if let Some(lanes) = &pairing.lanes { h3 { "Lanes " (lanes) } }
            p.actions { @for team in pairing.teams() {
                a.button href=(urls.page_with("/lanes", &[("team", &team)])) { (figures.season.team_name(team)) }
            } }
        } }
    } }
}

impl Console<'_> {
    fn drawn(&self, pairing: &Match, notice: Option<&Markup>) -> Markup {
        let Self { figures, urls, team, lane, .. } = self;
        let picked = lane.slots.iter().copied().find(|slot| Some(slot.position) == self.choice.position);
        let up = picked.or_else(|| lane.up()).map(|slot| self.with_substitute(slot));
        let current = |is_current: bool| is_current.then_some("true");
        html! { div #lane {
            h1.unseen { (TITLE) }
            div.switches {
                nav.switch aria-label="Team" { @for each in pairing.teams() {
                    a href=(urls.page_with("/lanes", &[("team", &each)])) aria-current=[current(each == *team)] {
                        (figures.season.team_name(each))
                    }
                } }
                nav.switch.games aria-label="Game" { @for game in 1..=figures.season.rules_in(self.week).games {
                    a href=(self.link(game, &[])) aria-current=[current(game == lane.number)] {
                        span.unseen[game != lane.number] { "Game " } (game)
                    }
                } }
            }
            p #waiting .notice.warn role="alert" hidden {
                span data-delay="offline" { "No connection. The ball will be sent as soon as it is back." }
                span data-delay="signed-out" {
                    a href="/sign-in" target="_blank" { "Sign in again, in a new tab" } ", and the ball will be sent."
                }
            }
            @if let Some(notice) = notice { p.notice.bad role="alert" { (notice) } }
            div.console {
                section.pad.card { (self.pad(up, picked)) }
                div.score-sheet {
                    @for slot in &lane.slots {
                        @let is_up = up.is_some_and(|up| up.position == slot.position);
                        a.sheet-line href=(self.link(lane.number, &[("position", &slot.position)]))
                            aria-current=[current(is_up)] { (up.filter(|_| is_up).unwrap_or(*slot).drawn()) }
                    }
                    p.hint {
                        "Week " (self.week) ". Tap a line to score it out of turn. "
                        a href=(urls.page_with("/scoreboard", &[("team", team)])) { "Scoreboard" }
                    }
                }
            }
        } }
    }

    fn link(&self, game: u8, more: &[(&str, &dyn ToString)]) -> String {
        let own: [(&str, &dyn ToString); 2] = [("team", &self.team), ("game", &game)];
        self.urls.page_with("/lanes", &[&own, more].concat())
    }

    fn newcomer(&self) -> Option<&str> {
        self.choice.newcomer.as_deref().filter(|name| !name.trim().is_empty())
    }

    fn substitute(&self) -> Option<&str> {
        self.newcomer().or(self.choice.substitute.as_deref().filter(|name| !name.is_empty()))
    }

    /// A substitute is recorded with their first ball, and until then is only in the address.
    fn with_substitute<'s>(&'s self, slot: LaneSlot<'s>) -> LaneSlot<'s> {
        LaneSlot { name: self.substitute().filter(|_| slot.played.is_none()).unwrap_or(slot.name), ..slot }
    }

    fn pad(&self, up: Option<LaneSlot<'_>>, picked: Option<LaneSlot<'_>>) -> Markup {
        let number = self.lane.number;
        html! {
            @match up.and_then(|slot| Some((slot, slot.turn()?))) {
                Some((slot, turn)) => {
                    h2 #up tabindex="-1" { (slot.name) " " span.hint { "Frame " (turn.frame) ", ball " (turn.ball) } }
                    @if slot.bowler.is_some() || self.substitute().is_some() {
                        div.own-line aria-hidden="true" { (slot.drawn()) }
                        (self.form("/lanes/ball", number, slot, html! { (keypad(turn)) (deck(turn, slot.balls())) }))
                    }
                    (self.undo(picked))
                    @if slot.played.is_none() { (self.someone_else(slot)) }
                },
                None => {
                    h2 #up tabindex="-1" {
                        @match up { Some(slot) => { (slot.name) " has finished" }, None => { "Game " (number) " is finished" } }
                    }
                    p { a href=(self.urls.page("/night")) { "See the totals and points" } }
                    (self.undo(picked))
                },
            }
        }
    }

    fn form(&self, path: &str, game: u8, slot: LaneSlot<'_>, buttons: Markup) -> Markup {
        let is_named = slot.bowler.is_some() || (self.substitute().is_some() && slot.played.is_none());
        let fields: [(&str, &dyn ToString); 8] = [
            ("week", &self.week),
            ("team", &self.team),
            ("team_name", &self.figures.season.team_name(self.team)),
            ("game", &game),
            ("position", &slot.position),
            ("bowler", &if is_named { slot.name } else { "" }),
            ("is_new", &self.newcomer().is_some()),
            ("version", &slot.version()),
        ];
        html! { form method="post" action=(self.urls.page(path)) { (command_id()) (hidden(&fields)) (buttons) } }
    }

    /// The chosen bowler's last ball, or else the team's, which may be in the game before.
    fn undo(&self, picked: Option<LaneSlot<'_>>) -> Markup {
        let number = self.lane.number;
        let own = picked.filter(|slot| slot.balls().is_some()).or_else(|| self.lane.last_to_bowl());
        let before = || Lane::of(self.figures, self.team, self.week, number - 1).last_to_bowl();
        let last = own.map(|slot| (number, slot)).or_else(|| Some((number - 1, before()?)));
        let mark = |slot: LaneSlot<'_>| slot.balls()?.frames().iter().flat_map(|frame| frame.marks()).last();
        html! {
            @if let Some((game, slot, mark)) = last.and_then(|(game, slot)| Some((game, slot, mark(slot)?))) {
                (self.form("/lanes/undo", game, slot, html! { button #undo { "Undo " (slot.name) "'s " (mark) } }))
            }
        }
    }

    fn someone_else(&self, slot: LaneSlot<'_>) -> Markup {
        let number = self.lane.number;
        let (mark, missing) = if slot.bowler.is_some() { ("a", "Absent") } else { ("v", "Vacant") };
        let place: [(&str, &dyn ToString); 3] =
            [("team", &self.team), ("game", &number), ("position", &slot.position)];
        html! { details #someone-else open[slot.bowler.is_none() && self.substitute().is_none()] {
            summary { (missing) ", or a substitute?" }
            @if self.substitute().is_none() {
                (self.form("/lanes/missing", number, slot, html! {
                    p { button name="mark" value=(mark) { (missing) " for game " (number) } }
                }))
            }
            form action=(self.urls.bare("/lanes")) {
                @for (name, value) in self.urls.carried() { input type="hidden" name=(name) value=(value); }
                (hidden(&place))
                label.field { "Substitute"
                    select name="substitute" {
                        option value="" { "Choose…" }
                        @for name in known_names(self.figures) { option value=(name) { (name) } }
                    }
                }
                label.field { "Or someone new to the league" input name="newcomer" autocomplete="off"; }
                button { "Put them in" }
            }
        } }
    }
}

fn hidden(fields: &[(&str, &dyn ToString)]) -> Markup {
    html! { @for (name, value) in fields { input type="hidden" name=(name) value=(value.to_string()); } }
}

/// Every key keeps its place, and those that can't be this ball are off.
fn keypad(turn: Turn) -> Markup {
    let (clears, called) = if turn.fresh_rack { ("X", "Strike") } else { ("/", "Spare") };
    html! { div.keypad {
        @for pins in 1..=9 { button name="mark" value=(pins) disabled[pins >= turn.standing] { (pins) } }
        button name="mark" value="F" { "F" small { "Foul" } }
        button name="mark" value="-" { "–" small { "Miss" } }
        button.primary name="mark" value=(clears) { (clears) small { (called) } }
    } }
}

/// A second ball has one only where the first ball's pins were recorded.
fn deck(turn: Turn, balls: Option<&Game>) -> Markup {
    let left = balls.and_then(Game::standing);
    let stands = |pin: u8| left.is_none_or(|leave| leave.pins().any(|own| own == pin));
    html! {
        @if turn.fresh_rack || left.is_some() {
            details #deck data-standing=(turn.standing) hidden {
                summary { "Pin deck" }
                fieldset {
                    legend.hint { "Tap the pins that are left standing" }
                    @for row in DECK { div {
                        @for &pin in row { label.pin { input.unseen type="checkbox" value=(pin) disabled[!stands(pin)]; (pin) } }
                    } }
                }
                div.deck-keys {
                    button name="mark" value="F" { "Foul" }
                    button #knocked .primary name="mark" value=(turn.standing) { "All down" }
                }
            }
        }
    }
}
