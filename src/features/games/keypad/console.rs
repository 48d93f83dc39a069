//! One team's score sheet, and a keypad for whoever is up.

use maud::{Markup, html};
use uuid::Uuid;

use super::{choice::Choice, keys::keys, pressed::Pressed};
use crate::{
    league::{Match, Score, TeamId, Week},
    projections::{Figures, Lane, LaneSlot, Lineup, Span, sheets::pairings_of},
    reports::cells,
    ui::Urls,
};

pub struct Console<'f> {
    pub figures: &'f Figures<'f>,
    pub urls: Urls,
    /// The URLs that the buttons post to. They name this season, so balls stay in it even if another season is
    /// started meanwhile.
    pub urls_for_writing: Urls,
    pub week: Week,
    pub team: TeamId,
    pub lane: Lane<'f>,
    pub choice: Choice,
}

/// A message about the button that was last pressed.
pub enum KeypadMessage {
    Refusal(Markup),
    /// A request for confirmation. It replaces the keypad, so that the scorer can't skip it by entering the
    /// next ball.
    Question(Markup),
}

impl<'f> Console<'f> {
    pub fn drawn(&self, pairing: &Match, undos: &Markup, notice: Option<KeypadMessage>) -> Markup {
        let Self { figures, urls, team, lane, choice, .. } = self;
        let may_be_up = if self.chosen().is_some() { Vec::new() } else { lane.may_be_up() };
        let up = if may_be_up.is_empty() { self.chosen().or_else(|| lane.up()) } else { None };
        let current = |is_current: bool| is_current.then_some("true");
        html! {
            h1.unseen { (TITLE) }
            (self.night())
            div.switches {
                nav.switch aria-label="Team" {
                    @for each in pairing.teams() {
                        a href=(choice.address(urls, "/lanes", &[("team", &each)])) aria-current=[current(each == *team)] {
                            (figures.season.team_name(each))
                        }
                    }
                }
                nav.switch.games aria-label="Game" {
                    @for game in 1..=figures.season.games_in(self.week) {
                        a href=(self.link(game, &[])) aria-current=[current(game == lane.number)] {
                            span.unseen[game != lane.number] { "Game " } (game)
                        }
                    }
                }
            }
            div.console data-balls=(self.balls_tonight()) {
                section.pad.card {
                    @if let Some(KeypadMessage::Refusal(why)) = &notice { p.notice.bad role="alert" { (why) } }
                    @match &notice {
                        Some(KeypadMessage::Question(question)) => (question),
                        _ if !may_be_up.is_empty() => { (self.who_is_up(&may_be_up)) (undos) },
                        _ => (self.pad(up, undos)),
                    }
                }
                div.score-sheet {
                    @for &slot in &lane.slots {
                        @let is_up = up.is_some_and(|up| up.position == slot.position);
                        a.sheet-line href=(self.link(lane.number, &[("position", &slot.position)])) aria-current=[current(is_up)] {
                            (self.with_substitute(slot).drawn())
                        }
                    }
                    p.hint {
                        "Tap a line to score it out of turn. "
                        a href=(urls.page_with("/scoreboard", &[("team", team)])) { "Scoreboard" }
                    }
                }
            }
        }
    }

    /// Returns the lineup slot that the URL names. Its bowler is up, whether or not it is their turn.
    fn chosen(&self) -> Option<LaneSlot<'f>> {
        let slot = |position: Option<u8>| self.lane.slot(position?);
        let is_mid_frame = |slot: &LaneSlot<'_>| slot.turn().is_some_and(|turn| turn.ball > 1);
        let Choice { position, again, rolled, .. } = self.choice;
        slot(position).or(slot(again)).or(slot(rolled).filter(is_mid_frame))
    }

    /// Counts the team's balls tonight. The script uses the count to check that no other phone has scored
    /// between two of its own taps.
    fn balls_tonight(&self) -> usize {
        let lines =
            self.figures.nights.get(&self.week).into_iter().flat_map(|night| night.lines_of(self.team));
        let balls = |score: &Score| if let Score::Balls(card) = score { card.balls().len() } else { 1 };
        lines.flat_map(|line| &line.games).map(|played| balls(&played.game.score)).sum()
    }

    fn night(&self) -> Markup {
        let due = self.figures.season.date(self.week);
        let has_several_matches =
            pairings_of(self.figures, self.team, self.week).iter().any(|it| it.games.is_some());
        html! {
            p #which-night {
                span {
                    strong { "Week " (self.week) }
                    @if let Some(due) = due { ", " (self.figures.league.region.weekday(due)) }
                    @if let Some(system) = self.figures.season.other_scoring_in(self.week) { " " span.badge.warn { (system.in_words()) } }
                    @if let Some((day, due)) = self.choice.on.zip(due).filter(|(day, due)| day != due) {
                        " " span.badge.warn { (if day < due { "Pre-bowl" } else { "Make-up" }) ", " (self.figures.league.region.weekday(day)) }
                    }
                }
                " " a href=(self.urls.page("/lanes")) { "Another week" }
            }
            @if has_several_matches {
                @if let Some(opposition) = cells::opposition(self.figures, self.team, self.week) {
                    p.hint { (self.figures.season.team_name(self.team)) ", " (opposition) }
                }
            }
        }
    }

    pub fn link(&self, game: u8, more: &[(&str, &dyn ToString)]) -> String {
        let own: [(&str, &dyn ToString); 2] = [("team", &self.team), ("game", &game)];
        self.choice.address(&self.urls, "/lanes", &[&own, more].concat())
    }

    fn who_is_up(&self, slots: &[LaneSlot<'_>]) -> Markup {
        html! {
            h2 #up tabindex="-1" { "Who bowls next?" }
            p.hint { "Only those who begin a game take turns in a pre-bowl." }
            p #who .actions {
                @for &slot in slots {
                    a.button href=(self.link(self.lane.number, &[("position", &slot.position)])) {
                        (self.with_substitute(slot).name) @if let Some(turn) = slot.turn() { ", frame " (turn.frame) }
                    }
                }
            }
        }
    }

    fn pad(&self, up: Option<LaneSlot<'_>>, undos: &Markup) -> Markup {
        let number = self.lane.number;
        html! {
            @match up.and_then(|slot| Some((slot, slot.turn()?))) {
                Some((slot, turn)) => {
                    @let shown = self.with_substitute(slot);
                    h2 #up tabindex="-1" { (shown.name) " " span.hint { "Frame " (turn.frame) ", ball " (turn.ball) } }
                    (self.begun_on_another_day(slot))
                    @if self.substitute(slot).is_some() { (self.in_place_of(slot)) }
                    @if slot.bowler.is_some() || self.substitute(slot).is_some() {
                        div.own-line aria-hidden="true" { (shown.drawn()) }
                        (self.form("/lanes/ball", number, slot, keys(&slot.card(), turn)))
                    }
                    (undos)
                    @if slot.played.is_none() { (self.someone_else(slot)) }
                },
                None => {
                    h2 #up tabindex="-1" {
                        @match up {
                            Some(slot) => { (slot.name) " has finished" },
                            None => { "Game " (number) " is finished" }
                        }
                    }
                    @if self.lane.up().is_none() {
                        @for &slot in &self.lane.slots { (self.begun_on_another_day(slot)) }
                        (self.totals())
                    }
                    (undos)
                },
            }
        }
    }

    /// Returns a warning if the slot has an unfinished game from another day, and otherwise empty markup.
    fn begun_on_another_day(&self, slot: LaneSlot<'_>) -> Markup {
        let unfinished = if slot.is_of_another_day && slot.turn().is_some() { slot.played } else { None };
        let begun =
            unfinished.and_then(|played| played.game.placement.date.or(self.figures.season.date(self.week)));
        html! {
            @if let Some(begun) = begun {
                p.notice.warn {
                    (slot.name) "'s game of " (self.figures.league.region.weekday(begun)) " is unfinished. Balls that are added to it count for that day."
                }
            }
        }
    }

    fn totals(&self) -> Markup {
        let Self { figures, week, team, ref lane, .. } = *self;
        let sides = figures
            .nights
            .get(&week)
            .and_then(|night| night.match_in(team, lane.number))
            .into_iter()
            .flat_map(|it| &it.sides);
        html! {
            table #totals {
                thead { tr { th { "Team" } th.num { "Scratch" } th.num { "Hcp" } th.num { "Total" } } }
                tbody {
                    @for side in sides {
                        tr {
                            td { (figures.season.team_name(side.team)) }
                            @match side.round(Span::Game(lane.number)).filter(|round| round.lineup != Lineup::ScoresMissing) {
                                Some(round) if round.lineup.is_forfeit() => td.num colspan="3" { "forfeit" },
                                Some(round) => {
                                    td.num { (round.scratch) } td.num { (round.handicap.pins) }
                                    td.num { b.won[round.judgment.takes_points()] { (round.total()) } }
                                },
                                None => td.num.hint colspan="3" { "not in yet" },
                            }
                        }
                    }
                }
            }
            p.actions {
                @if lane.number < figures.season.games_in(week) {
                    a #next-game .button.primary href=(self.link(lane.number + 1, &[])) { "Game " (lane.number + 1) }
                }
                a.button.quiet href=(self.urls.page("/night")) { "All the totals and points" }
            }
        }
    }

    /// Returns a form whose buttons act on the score card in `slot`.
    pub fn form(&self, path: &str, game: u8, slot: LaneSlot<'_>, buttons: Markup) -> Markup {
        let name = self.substitute(slot).or(slot.bowler.map(|_| slot.name));
        let pressed = Pressed {
            command_id: Uuid::now_v7(),
            week: self.week,
            team: self.team,
            team_name: self.figures.season.team_name(self.team).to_owned(),
            game,
            position: slot.position,
            bowler: name.unwrap_or_default().to_owned(),
            is_new: self.is_new(slot),
            version: slot.version(),
            mark: String::new(),
            confirmed: false,
        };
        pressed.form(&self.choice.address(&self.urls_for_writing, path, &[]), buttons)
    }
}

pub const TITLE: &str = "Score lanes";
