use super::{
    commands::{CloseSeason, DescribeSeason, RenameSeason, ReopenSeason},
    last_games::CarryLastGames,
    next_season::StartNextSeason,
};
use crate::{
    features::standings::HandOverAchievements,
    features::{
        leagues::{RenameLeague, SetRegion},
        schedule::Announce,
    },
    forms::{Care, Control, Field, Section, Task, Then},
    projections::BOOK_GAMES,
};

pub const SECTION: Section =
    Section { title: "League and season", page: "/office", is_money: false, tasks: TASKS };

const TASKS: &[Task] = &[
    Task::of::<Announce>("Write an announcement", "It goes on that week's standings sheet.", |context| {
        let text = Field::new("text", "Announcement", Control::Lines("No bowling on the 24th."));
        let written = context.night().and_then(|night| night.announcement.as_ref());
        vec![context.this_week().subject(), text.current(written).blank_clears()]
    }).words("message note banquet")
    .common(),
    Task::of::<DescribeSeason>("Set the center and officers", "They head the standings sheet.", |context| {
        let season = context.season;
        vec![
            Field::text("centre", "Bowling center").current(&season.centre).blank_clears(),
            Field::text("start_time", "Start time")
                .current(season.start_time.map(|time| context.figures.league.region.time(time)))
                .blank_clears()
                .hint("Such as 6:30 PM."),
            Field::text("certification", "Certification number")
                .current(&season.certification)
                .blank_clears(),
            Field::text("officers", "Officers").current(&season.officers).blank_clears(),
        ]
    })
    .common(),
    Task::of::<HandOverAchievements>("Mark achievements as handed over", "All of a week's, or just one.", |context| {
        let mut titles: Vec<_> = context.season.latest_rules().achievements.table().iter().map(|it| it.title()).collect();
        titles.dedup();
        vec![
            context.this_week().subject(),
            context.bowlers().or("Everyone"),
            Field::new("achievement", "Achievement", Control::pick(titles)).or("All"),
            context.game_numbers().or("Any"),
            Field::tick("remove", "They are not handed over after all"),
        ]
    })
    .then(Then::Achievements),
    Task::of::<CloseSeason>(
        "Close the season",
        "It records the final standings. Nothing in the season can then change, unless you reopen it.",
        |_| vec![Field::tick("unfinished", "Close it although some matches will never be bowled")],
    ).words("end finish final")
    .care(Care::Confirmed),
    Task::of::<StartNextSeason>(
        "Start next season",
        "With this one's rules, teams, rosters and money. A bowler's final average carries over only if it has enough games. Scorers need a new invitation.",
        |_| {
            let games = Field::number("minimum_games", "Games that a final average needs", 0..=999);
            vec![
                Field::text("name", "The new season's name"),
                games.value(BOOK_GAMES).hint("A bowler with fewer keeps the entering average that they had. After a short season, lower it."),
            ]
        },
    ).words("new year summer")
    .care(Care::Confirmed)
    .then(Then::NewestSeason),
    Task::of::<CarryLastGames>(
        "Bring in last season's last games",
        "Where an average is that of the last so many games. Do it again after correcting last season.",
        |context| {
            let others = context.figures.league.seasons.iter().filter(|it| it.id != context.figures.season_id);
            vec![Field::new("from", "From", Control::pick(others.map(|it| &it.name))).or("The season before")]
        },
    ),
    Task::of::<ReopenSeason>("Reopen the season", "So that a closed season can be corrected.", |_| {
        Vec::new()
    }),
    Task::of::<RenameLeague>("Rename the league", "Links to its pages keep working.", |context| {
        vec![Field::text("name", "Name").value(&context.figures.league.name)]
    }),
    Task::of::<SetRegion>("Region and time zone", "Where the league bowls.", |context| {
        let league = context.figures.league;
        vec![
            Field::region().current(league.region.tag()),
            Field::time_zone().current(league.time_zone).hint("It decides which night is tonight."),
        ]
    })
    .words("country currency dollar sign date format paper letter a4 clock"),
    Task::of::<RenameSeason>("Rename the season", "Such as 2026-27.", |context| {
        vec![Field::text("name", "Name").value(context.figures.season_name())]
    })
    .then(Then::NewestSeason),
];
