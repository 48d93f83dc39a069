//! A form saves what it shows: opened on any state and saved unchanged, it records nothing.

use std::collections::BTreeSet;

use super::{
    super::{Office, follow, form, forms, pages::words},
    STORIES,
};
use crate::support::Db;

/// Forms that do something, and don't edit what is there. Sent as they open, they may go on to ask whether to do it.
const ACTIONS: &[&str] = &[
    "confirm",
    "match-forfeit",
    "match-postpone",
    "playoff-arrange",
    "playoff-cancel",
    "schedule-position-round",
    "season-carry-games",
    "season-close",
    "season-reopen",
    "undo",
    "void",
    "week-add",
    "week-hand-over",
    "week-snow-out",
];

pub fn slug(task: &str) -> &str {
    task.split('?').next().unwrap()
}

impl Office {
    /// Whether saving the task's form as it opens would record something, once confirmed.
    fn would_record(&self, task: &str) -> bool {
        let Some(form) = forms(&self.open(&format!("/office/{task}"))).into_iter().next() else {
            return false;
        };
        let reply = form.send(&self.client);
        if reply.status == 303 {
            let page = words(&follow(&self.client, &reply));
            assert!(page.contains("nothing was recorded"), "{task} recorded without asking: {page}");
        }
        reply.status == 200
    }
}

/// Once an action is done, its form shows that too. Only a few can be done again and again.
pub fn check_just_saved(office: &Office, task: &str) {
    let can_be_repeated = ["undo", "week-add", "week-snow-out", "week-hand-over"].contains(&slug(task));
    assert!(can_be_repeated || !office.would_record(task), "{task}, just after it was saved");
}

pub fn check_every_form(office: &Office) {
    let mut tasks: BTreeSet<_> = STORIES.iter().copied().flatten().map(|&(task, ..)| task).collect();
    tasks.retain(|task| office.would_record(task) && !ACTIONS.contains(&slug(task)));
    assert_eq!(tasks, BTreeSet::new());
}

#[test]
fn forms_show_the_odd_states_that_the_command_line_can_leave() {
    let office = Office::under_way(Db::sqlite());
    for (line, task) in [
        (
            "match ruling Owls --week 2 --won 1 --opponent-won 1 --reason Board",
            "match-ruling?week=2&team=Owls",
        ),
        ("override average 'Cy Dunn' 175 --from-week 4", "override-average-from?bowler=Cy Dunn"),
        ("rules set scoring=nine-pin-no-tap --from-week 4", "week-scoring?week=4"),
        ("team captain Owls 'Ben Ito'", "team-captain?team=Owls"),
        ("roster leave 'Ben Ito'", "team-captain?team=Owls"),
        ("playoff arrange Owls Larks Hawks --as knock-out --games 1 --first-lane 9", "playoff-arrange"),
        ("week move 6 --date 2026-11-01", "playoff-arrange"),
    ] {
        office.db.run(line);
        assert!(!office.would_record(task), "{task}, after {line}");
    }
}

#[test]
fn the_rules_form_opens_on_the_rules_in_force() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("rules set handicap.percent=100 --from-week 2");
    let shown = |path| {
        let form = form(&office.open(path));
        [form.value("from_week").to_owned(), form.value("handicap.percent").to_owned()]
    };
    assert_eq!(shown("/office/rules-set?rule=handicap.percent"), ["2", "100%"]);
    assert_eq!(shown("/office/rules-set?rule=handicap.percent&from_week="), ["", "90%"]);
}

#[test]
fn a_playoff_that_becomes_a_stepladder_takes_a_stepladders_settings() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("playoff arrange Owls Larks Hawks");
    office.record("playoff-arrange", "as=stepladder");
    let entries = office.entries();
    office.db.run("playoff arrange Owls Larks Hawks --as stepladder");
    assert_eq!(office.entries(), entries);
}

#[test]
fn a_form_writes_into_the_season_that_it_is_headed_with() {
    let office = Office::under_way(Db::sqlite());
    let opened = form(&office.open("/office/team-captain?team=Owls")).typing("bowler=Ben Ito");
    office.db.run("season next Spring --yes");
    follow(&office.client, &opened.send(&office.client));
    assert!(office.db.run("team list --season Winter").contains("Ben Ito"));
    assert!(!office.db.run("team list --season Spring").contains("Ben Ito"));
}

#[test]
fn emptying_a_carried_figure_takes_it_away() {
    let office = Office::under_way(Db::sqlite());
    office.db.run("roster carry 'Cy Dunn' --pins 600 --games 4 --high-game 170 --reason 'Moved in'");
    office.record("roster-carry?bowler=Cy Dunn", "pins=&games=&high_game=");
    let form = form(&office.open("/office/roster-carry?bowler=Cy Dunn"));
    assert_eq!(["pins", "games", "high_game"].map(|name| form.value(name)), ["0", "0", ""]);
}
