//! The controls that settle what a file leaves open.

use maud::{Markup, html};

use super::{
    form::{SOMEONE_NEW, Upload},
    trial::Trial,
};
use crate::{
    league::{Code, names},
    sheets::SheetKind,
    web::night::known_names,
};

pub fn reading(trial: &Trial) -> Markup {
    use SheetKind::*;
    let Trial { upload, glance, snapshot, problems, .. } = trial;
    let kind = upload.kind;
    let is_wanted =
        problems.iter().any(|problem| problem.code != Code::UnknownBowler && problem.message.contains("--"));
    let is_used = ["sheet", "week", "dates", "empty-team", "bowler", "season"]
        .iter()
        .any(|name| upload.get(name).is_some());
    let teams = snapshot.state.season(snapshot.season_id).teams_by_number();
    let same = |name: &'_ String| (name.clone(), name.clone());
    let pairs =
        |pairs: [(&str, &str); 2]| pairs.map(|(value, label)| (value.to_owned(), label.to_owned())).to_vec();
    html! {
        details.card open[is_wanted || is_used] {
            summary { "How to read it" }
            div.fields {
                @if glance.sheets.len() > 1 && kind != Rolls {
                    (select(upload, "sheet", "Sheet", glance.sheets.iter().map(same).collect()))
                }
                @match kind {
                    Scores => (input(upload, "week", "number", "Week", "If the sheet has no column for it.")),
                    Roster => (input(upload, "week", "number", "Week", "When it takes effect, if not from the start.")),
                    Standings => (input(upload, "week", "number", "Week", "The last week that they cover.")),
                    Rolls => {
                        (input(upload, "week", "number", "Week", ""))
                        (input(upload, "game", "number", "Game", ""))
                        (select(upload, "team", "Substitutes' team", teams.iter().map(|team| same(&team.name)).collect()))
                        (input(upload, "date", "date", "Bowled on", "For a pre-bowl or a make-up."))
                    },
                    History => (input(upload, "season", "text", "Season", "If the sheet doesn't say.")),
                    Schedule => {},
                }
                @if matches!(kind, Scores | History) {
                    (input(upload, "bowler", "text", "Bowler", "If the whole sheet is one bowler's."))
                }
                @if matches!(kind, Scores | Schedule | History) {
                    (select(upload, "dates", "Dates", pairs([("day-first", "03/04 is 3 April"), ("month-first", "03/04 is March 4")])))
                }
                @if kind == Roster {
                    (select(upload, "empty-team", "A row with no team", pairs([("substitute", "Is a substitute"), ("above", "Is on the team above")])))
                }
            }
            @if kind == Rolls { (tick(upload, "partial", "Accept unfinished games")) }
        }
    }
}

pub fn input(upload: &Upload, name: &str, kind: &str, label: &str, hint: &str) -> Markup {
    html! { label.field { (label) input id=(name) type=(kind) name=(name) value=[upload.get(name)]; span.hint { (hint) } } }
}

pub fn tick(upload: &Upload, name: &str, label: &str) -> Markup {
    html! { label.choice { input id=(name) type="checkbox" name=(name) checked[upload.get(name).is_some()]; (label) } }
}

fn select(upload: &Upload, name: &str, label: &str, options: Vec<(String, String)>) -> Markup {
    html! {
        label.field { (label)
            select id=(name) name=(name) {
                option value="" { "Work it out" }
                @for (value, label) in options { option value=(value) selected[upload.get(name) == Some(&value)] { (label) } }
            }
        }
    }
}

/// What column `number` holds.
pub fn meaning(trial: &Trial, number: usize) -> Markup {
    let rules = trial.snapshot.state.season(trial.snapshot.season_id).latest_rules();
    let meanings = trial.glance.meanings.iter().flat_map(|&meaning| match meaning {
        "game1" => (1..=rules.games.max(3)).map(|game| format!("game{game}")).collect(),
        _ => vec![meaning.to_owned()],
    });
    html! {
        select id={ "column-" (number) } name="column" aria-label={ "What column " (number) " holds" } {
            option value="" { "As headed" }
            @for meaning in ["ignore".to_owned()].into_iter().chain(meanings) {
                @let value = format!("#{number}={meaning}");
                option value=(value) selected[trial.upload.all("column").any(|chosen| chosen == value)] {
                    (meaning.replace('_', " "))
                }
            }
        }
    }
}

pub fn unknown_names(trial: &Trial) -> Markup {
    let figures = trial.snapshot.figures();
    let known = known_names(&figures);
    let option = |name: &str, answer: &str| html! { option value=(name) selected[name == answer] { (name) } };
    html! {
        section #names .card {
            h2 { "Who are these?" }
            p.hint { "Match each name to one of the league's bowlers, or add someone new." }
            div.fields {
                @for ((name, answer), number) in trial.names.iter().zip(1..) {
                    @let nearest = names::nearest(name, known.iter().copied());
                    label.field { (name)
                        input type="hidden" name="unknown" value=(name);
                        select id={ "name-" (number) } name="is" aria-invalid=[answer.is_empty().then_some("true")] {
                            option value="" { "Choose…" }
                            optgroup label="Nearest" { @for name in &nearest { (option(name, answer)) } }
                            option.new value=(SOMEONE_NEW) selected[answer == SOMEONE_NEW] { "Someone new: add them" }
                            optgroup label="Everyone else" {
                                @for name in known.iter().filter(|name| !nearest.contains(name)) { (option(name, answer)) }
                            }
                        }
                    }
                }
            }
            @if trial.names.iter().filter(|(_, answer)| answer.is_empty()).count() > 1 {
                button #all-new type="button" { "All the rest are new" }
            }
        }
    }
}
