use serde_json::json;

use super::commands::{DeclareForfeit, Postpone, RecordPartial, RecordShared, RuleOnPoints};
use crate::{
    forms::{Control, Field, FormContext, SMALL, Section, Task, new_bowler, scores, with_commas},
    league::Points,
};

pub const SECTION: Section =
    Section { title: "Odd nights", page: "/schedule", is_money: false, tasks: TASKS };

const TASKS: &[Task] = &[
    Task::of::<Postpone>(
        "Postpone or make up a match",
        "Its points are pending until it is bowled. Then enter the scores under its own week.",
        |context| {
            let week = context.typed.parse("week").unwrap_or(context.figures.next_week());
            let night = context.season.nights.get(&week);
            let until = night.zip(context.team()).and_then(|(night, team)| *night.postponed.get(&team.id)?);
            vec![
                context.coming_week("week", "Week").subject(),
                context.teams("team", "Either of the two teams").subject(),
                Field::date("until", "Date of the make-up")
                    .current(until)
                    .optional()
                    .hint("Leave it empty until it is agreed."),
            ]
        },
    )
    .words("makeup make-up post-bowl reschedule delay")
    .common(),
    Task::of::<DeclareForfeit>(
        "Declare a forfeit",
        "A team gives up its match, or some games of it.",
        |context| {
            let declared =
                context.night().zip(context.team()).and_then(|(night, team)| night.forfeits.get(&team.id));
            let opponent = [("earns", "It must bowl near its average"), ("wins", "It simply wins them")];
            let opponent =
                Control::Pick(opponent.map(|(value, called)| (value.into(), called.into())).into());
            let is_part = |games: &&Vec<u8>| games.len() < context.season.games_in(context.week()).into();
            let some_games = declared.map(|forfeit| &forfeit.games).filter(is_part).map(with_commas);
            let mut fields = vec![
                context.this_week().subject(),
                context.teams("team", "Team that forfeits").subject(),
                Field::new("games", "Only these games", Control::Numbers(SMALL))
                    .current(some_games)
                    .optional()
                    .hint("Such as 1, 2. Leave it empty for the whole match."),
                Field::new("opponent", "How its opponent gets the points", opponent)
                    .current(json!(declared.and_then(|forfeit| forfeit.opponent)).as_str())
                    .or("By the league's rule"),
            ];
            fields.extend(declared.map(|_| Field::tick("remove", "Take back the forfeit that is declared")));
            fields
        },
    )
    .words("no-show show default")
    .common(),
    Task::of::<RecordPartial>(
        "Record a partial game",
        "For a bowler who came late or left. The missed frames are figured by the league's rules.",
        |context| {
            let causes =
                [("late", "Came late"), ("injured", "Was hurt or ill"), ("quit", "Quit without cause")];
            broken_game(
                context,
                [
                    Field::one_of("cause", "Why frames were missed", &causes),
                    Field::number("frames", "Frames bowled", 1..=9).optional(),
                    Field::number("pins", "Pins in those frames", scores(context)).optional(),
                    Field::text("marks", "Or those frames in marks").optional().hint("Such as X 7/ 9-"),
                ],
            )
        },
    )
    .words("late tardy hurt injured sick left early"),
    Task::of::<RecordShared>(
        "Record a substitute in mid-game",
        "The game counts for the team, and in neither bowler's average.",
        |context| {
            broken_game(
                context,
                [
                    Field::number("after_frame", "Last frame that they bowled", 1..=9),
                    context.anyone("by", "Who took over"),
                    new_bowler(),
                    Field::text("score", "The game's total"),
                ],
            )
        },
    )
    .words("sub injured replace")
    .for_teams(),
    Task::of::<RuleOnPoints>(
        "Record a ruling on points",
        "The board's decision stands over the scores.",
        |context| {
            let ruled =
                context.night().zip(context.team()).and_then(|(night, team)| night.rulings.get(&team.id));
            vec![
                context.this_week().subject(),
                context.teams("team", "Team").subject(),
                Field::text("won", "Points that it wins")
                    .current(ruled)
                    .blank_removes()
                    .hint("Such as 3 or 2.5. Leave it empty to take a ruling back."),
                Field::text("opponent_won", "Points that its opponent wins")
                    .current(opponents_own_ruling(context))
                    .optional()
                    .hint("Leave it empty for the rest of the match's points."),
            ]
        },
    )
    .words("protest board penalty illegal"),
];

/// Returns the points that a ruling gave the picked team's opponent, unless they are just the rest of the
/// match's points.
fn opponents_own_ruling(context: &FormContext<'_>) -> Option<Points> {
    let rulings = &context.night()?.rulings;
    let team = context.team()?.id;
    let week = context.week();
    let opponent = context.season.only_match(team, week)?.opponent_of(team)?;
    let own = *rulings.get(&team)?;
    let theirs = *rulings.get(&opponent)?;
    (own + theirs != context.season.match_points(team, week)).then_some(theirs)
}

fn broken_game(context: &FormContext<'_>, rest: [Field; 4]) -> Vec<Field> {
    let rare = [
        context.teams("team", "Team, for a substitute").or("Their own").rare(),
        Field::number("position", "Place in the lineup", SMALL).rare(),
        Field::date("date", "Date, for a pre-bowl or a make-up").rare(),
        Field::confirmed("correct"),
    ];
    [context.this_week(), context.bowlers(), context.game_numbers()]
        .into_iter()
        .chain(rest)
        .chain(rare)
        .collect()
}
