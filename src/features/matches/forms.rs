use serde_json::json;

use crate::{forms::{Desk, SMALL, Section, Task, new_bowler, scores, with_commas, Control, Field}, league::Points, features::schedule::Schedule};
use super::commands::{DeclareForfeit, Postpone, RecordPartial, RecordShared, RuleOnPoints};

pub const SECTION: Section = Section {
    slug: "odd-nights",
    title: "Odd nights",
    tasks: TASKS,
    reports: || vec![Box::new(Schedule::default())],
};

const TASKS: &[Task] = &[
    Task::of::<Postpone>(
        "Postpone or make up a match",
        "Its points are pending until it is bowled. Then enter the scores under its own week.",
        |desk| {
            let week = desk.typed.parse("week").unwrap_or(desk.figures.next_week());
            let night = desk.season.nights.get(&week);
            let until = night.zip(desk.team()).and_then(|(night, team)| *night.postponed.get(&team.id)?);
            vec![
                desk.coming_week("week", "Week").subject(),
                desk.teams("team", "Either of the two teams").subject(),
                Field::date("until", "Date of the make-up")
                    .current(until)
                    .optional()
                    .hint("Leave it empty until it is agreed."),
            ]
        },
    )
    .common(),
    Task::of::<DeclareForfeit>(
        "Declare a forfeit",
        "A team gives up its match, or some games of it.",
        |desk| {
            let declared =
                desk.night().zip(desk.team()).and_then(|(night, team)| night.forfeits.get(&team.id));
            let opponent = [("earns", "It must bowl near its average"), ("wins", "It simply wins them")];
            let opponent =
                Control::Pick(opponent.map(|(value, called)| (value.into(), called.into())).into());
            let is_part = |games: &&Vec<u8>| games.len() < desk.season.games_in(desk.week()).into();
            let some_games = declared.map(|forfeit| &forfeit.games).filter(is_part).map(with_commas);
            let mut fields = vec![
                desk.this_week().subject(),
                desk.teams("team", "Team that forfeits").subject(),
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
    .common(),
    Task::of::<RecordPartial>(
        "Record a partial game",
        "For a bowler who came late or left. The missed frames are figured by the league's rules.",
        |desk| {
            let causes =
                [("late", "Came late"), ("injured", "Was hurt or ill"), ("quit", "Quit without cause")];
            broken_game(
                desk,
                [
                    Field::one_of("cause", "Why frames were missed", &causes),
                    Field::number("frames", "Frames bowled", 1..=9).optional(),
                    Field::number("pins", "Pins in those frames", scores(desk)).optional(),
                    Field::text("marks", "Or those frames in marks").optional().hint("Such as X 7/ 9-"),
                ],
            )
        },
    ),
    Task::of::<RecordShared>(
        "Record a substitute in mid-game",
        "The game counts for the team, and in neither bowler's average.",
        |desk| {
            broken_game(
                desk,
                [
                    Field::number("after_frame", "Last frame that they bowled", 1..=9),
                    desk.anyone("by", "Who took over"),
                    new_bowler(),
                    Field::text("score", "The game's total"),
                ],
            )
        },
    ),
    Task::of::<RuleOnPoints>(
        "Record a ruling on points",
        "The board's decision stands over the scores.",
        |desk| {
            let ruled = desk.night().zip(desk.team()).and_then(|(night, team)| night.rulings.get(&team.id));
            vec![
                desk.this_week().subject(),
                desk.teams("team", "Team").subject(),
                Field::text("won", "Points that it wins")
                    .current(ruled)
                    .blank_removes()
                    .hint("Such as 3 or 2.5. Leave it empty to take a ruling back."),
                Field::text("opponent_won", "Points that its opponent wins")
                    .current(opponents_own_ruling(desk))
                    .optional()
                    .hint("Leave it empty for the rest of the match's points."),
            ]
        },
    ),
];

/// What the picked team's opponent was given, where that is not simply the rest of the match's points.
fn opponents_own_ruling(desk: &Desk<'_>) -> Option<Points> {
    let (rulings, team, week) = (&desk.night()?.rulings, desk.team()?.id, desk.week());
    let opponent = desk.season.only_match(team, week)?.opponent_of(team)?;
    let (own, theirs) = (*rulings.get(&team)?, *rulings.get(&opponent)?);
    (own + theirs != desk.season.match_points(team, week)).then_some(theirs)
}

fn broken_game(desk: &Desk<'_>, rest: [Field; 4]) -> Vec<Field> {
    let rare = [
        desk.teams("team", "Team, for a substitute").or("Their own").rare(),
        Field::number("position", "Place in the lineup", SMALL).rare(),
        Field::date("date", "Date, for a pre-bowl or a make-up").rare(),
        Field::confirmed("correct"),
    ];
    [desk.this_week(), desk.bowlers(), desk.game_numbers()].into_iter().chain(rest).chain(rare).collect()
}
