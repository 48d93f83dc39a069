use super::commands::{ArrangePlayoff, BreakPlayoffTie, CancelPlayoff};
use crate::{
    app::Result,
    features::{games::Record, seasons::RecordRollOff},
    forms::{Answers, Care, Control, Field, FormContext, SMALL, Section, Task, scores},
    projections::titles::{playoff_contenders, playoff_week},
};

pub const SECTION: Section =
    Section { title: "Playoffs and roll-offs", page: "/office", is_money: false, tasks: TASKS };

/// The number of seeds that the form offers, unless more teams than this qualify or the season has fewer.
const SEEDS_OFFERED: usize = 8;

const TASKS: &[Task] = &[
    Task::of::<ArrangePlayoff>(
        "Arrange a playoff",
        "It gets its own night, with a grid, a recap and live scoring, and it settles the final places.",
        arrange,
    )
    .words("championship finals stepladder bracket")
    .common()
    .care(Care::Confirmed),
    Task::of::<BreakPlayoffTie>(
        "Break a tie in the playoff",
        "Say who won the extra frames, after a match ended level.",
        |context| vec![context.teams("team", "Winner")],
    ),
    Task::of::<CancelPlayoff>("Call off the playoff", "Its weeks come off the schedule.", |_| Vec::new())
        .care(Care::Confirmed),
    Task::of::<RecordRollOff>(
        "Record a roll-off's winner",
        "For the title of a half, a third or a division, or for the league's where no playoff is arranged.",
        |context| {
            let mut fields = vec![context.teams("team", "Winner")];
            if context.season.segments().len() > 1 {
                fields.push(context.segments().or("The whole season"));
            }
            let division = context.divisions().optional().hint("Leave it empty for the league's own title.");
            if !context.season.divisions().is_empty() {
                fields.push(division);
            }
            fields
        },
    )
    .words("tie tied half rolloff"),
    Task::running(
        "extra-game",
        |app, request, answers| Box::pin(async move { app.run(request, extra_game(answers)?).await }),
        "Record a roll-off game",
        "An extra game at the end of a league night counts in the bowler's average, and wins no points.",
        |context| {
            let first = context.season.games_in(context.week()) + 1;
            vec![
                context.this_week().subject(),
                context.bowlers(),
                Field::number("game", "Which game of the night", SMALL).value(first),
                Field::number("pins", "Score", scores(context)),
                context.teams("team", "Team").or("Their own").rare(),
            ]
        },
    ),
];

fn arrange(context: &FormContext<'_>) -> Vec<Field> {
    let contenders = playoff_contenders(context.figures);
    let arranged = context.season.playoff.as_ref();
    let places = contenders.len().max(SEEDS_OFFERED).min(context.season.teams.len());
    let seeds =
        Field::new("teams", "Teams, from the top seed down", Control::Order(places, context.team_options()));
    let formats = [
        ("single", "A single match, with all the teams at once"),
        ("knock-out", "A knock-out: the top seed meets the lowest, and the losers are out"),
        ("stepladder", "A stepladder: the two lowest seeds meet, and each winner meets the next one up"),
    ];
    let by = [("points", "The league's points, and then total pins"), ("total-pins", "Total pins")];
    let by = Control::Pick(by.map(|(value, called)| (value.into(), called.into())).into());
    let name = |value: serde_json::Value| value.as_str().map(String::from);
    let format = arranged.map(|it| it.format).unwrap_or_default();
    // A field is filled in only if its value differs from the format's default, so that choosing another
    // format brings in that format's defaults.
    let own_by = arranged.filter(|it| it.by != it.format.usual_decider(it.teams.len())).map(|it| it.by);
    let own_games = arranged.filter(|it| it.games != it.format.usual_games(context.season.rules_in(it.week)));
    let own_rounds = arranged.filter(|it| it.rounds_a_night != it.format.usual_rounds_a_night(it.games));
    let own_lane =
        arranged.and_then(|it| it.first_lane).filter(|&lane| Some(lane) != context.season.lowest_lane());
    let mut fields = vec![
        seeds
            .current(contenders.iter().map(|&team| context.season.team_name(team)))
            .optional()
            .hint("Leave the spare places empty."),
        Field::one_of("as", "Format", &formats).current(name(serde_json::json!(format))),
        Field::new("by", "A match goes by", by)
            .current(name(serde_json::json!(own_by)))
            .or("Points between two, and total pins among more"),
        Field::date("date", "First night")
            .current(context.season.date(playoff_week(context.figures)))
            .optional()
            .hint("Leave it empty for seven days after the last."),
    ];
    fields.extend(arranged.map(|_| Field::confirmed("replace")));
    let details = [
        Field::number("games", "Games in each match", SMALL)
            .current(own_games.map(|it| it.games))
            .hint("Left empty, it is a night's, or 1 in a stepladder."),
        Field::number("rounds_a_night", "Rounds in one night", SMALL)
            .current(own_rounds.map(|it| it.rounds_a_night))
            .hint("Left empty, it is 1, or all of a stepladder's."),
        Field::number("first_lane", "Lowest lane", SMALL)
            .current(own_lane)
            .hint("Left empty, it is the league's."),
    ];
    fields.extend(details.map(Field::rare));
    fields
}

fn extra_game(answers: &Answers) -> Result<Record> {
    let scores = [format!("x{}", answers.text("pins"))];
    answers.clone().without("pins").with("scores", scores.as_slice()).parse()
}
