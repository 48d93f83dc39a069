use super::{Care, SCORES, SMALL, Section, Task, Then};
use crate::{
    app::{
        Result,
        commands::{
            Announce, CloseSeason, DescribeSeason, Record, RecordRollOff, RenameLeague, RenameSeason,
            ReopenSeason, StartNextSeason,
        },
        listings::Seasons,
    },
    reports::Winners,
    web::office::form::{Answers, Control, Field},
};

pub const SECTION: Section = Section {
    slug: "season",
    title: "League and season",
    tasks: TASKS,
    reports: || vec![Box::new(Winners::default()), Box::new(Seasons {})],
};

const TASKS: &[Task] = &[
    Task::of::<Announce>("Write an announcement", "It goes on that week's standings sheet.", |desk| {
        let text = Field::new("text", "Announcement", Control::Lines("No bowling on the 24th."));
        let written = desk.night().and_then(|night| night.announcement.as_ref());
        vec![desk.this_week().subject(), text.current(written).blank_clears()]
    })
    .common(),
    Task::of::<DescribeSeason>("Set the centre and officers", "They head the standings sheet.", |desk| {
        let season = desk.season;
        vec![
            Field::text("centre", "Bowling centre").current(&season.centre).blank_clears(),
            Field::text("certification", "Certification number")
                .current(&season.certification)
                .blank_clears(),
            Field::text("officers", "Officers").current(&season.officers).blank_clears(),
        ]
    })
    .common(),
    Task::running(
        "extra-game",
        |app, request, answers| Box::pin(async move { app.run(request, extra_game(answers)?).await }),
        "Record a roll-off game",
        "An extra game counts in the bowler's average and awards, and wins no points.",
        |desk| {
            let first = desk.season.rules_in(desk.week()).games + 1;
            vec![
                desk.this_week().subject(),
                desk.bowlers(),
                Field::number("game", "Which game of the night", SMALL).value(first),
                Field::number("pins", "Score", SCORES),
                desk.teams("team", "Team").or("Their own").rare(),
            ]
        },
    ),
    Task::of::<RecordRollOff>(
        "Record a roll-off's winner",
        "Between teams that are level on points, or between segment or division winners.",
        |desk| {
            let mut fields = vec![desk.teams("team", "Winner")];
            fields.extend((desk.season.segments().len() > 1).then(|| desk.segments().or("The whole season")));
            let division = desk.divisions().optional().hint("Leave it empty for the league's own title.");
            fields.extend((!desk.season.divisions().is_empty()).then_some(division));
            fields
        },
    ),
    Task::of::<CloseSeason>(
        "Close the season",
        "It records the final standings. Nothing in the season can then change, unless you reopen it.",
        |_| vec![Field::tick("unfinished", "Close it although some matches will never be bowled")],
    )
    .care(Care::Confirmed),
    Task::of::<StartNextSeason>(
        "Start next season",
        "With this one's rules, teams and rosters. Final averages become entering averages. Scorers need a new invitation.",
        |_| {
            let games = Field::number("minimum_games", "Games that a final average needs", 0..=999);
            vec![
                Field::text("name", "The new season's name"),
                games
                    .rare()
                    .hint("A bowler with fewer keeps the entering average that they had. It is usually 21."),
            ]
        },
    )
    .care(Care::Confirmed)
    .then(Then::NewestSeason),
    Task::of::<ReopenSeason>("Reopen the season", "So that a closed season can be corrected.", |_| {
        Vec::new()
    }),
    Task::of::<RenameLeague>("Rename the league", "Links to its pages keep working.", |desk| {
        vec![Field::text("name", "Name").value(&desk.figures.league.name)]
    }),
    Task::of::<RenameSeason>("Rename the season", "Such as 2026-27.", |desk| {
        vec![Field::text("name", "Name").value(desk.figures.season_name())]
    })
    .then(Then::NewestSeason),
];

fn extra_game(answers: &Answers) -> Result<Record> {
    let scores = [format!("x{}", answers.text("pins"))];
    answers.clone().without("pins").with("scores", scores.as_slice()).parse()
}
