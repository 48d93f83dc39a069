use crate::{
    features::{
        rosters::{CarryStanding, CarryTotals},
        rules::SetRules,
        seasons::{CarryWinner, NamePastChampion},
    },
    forms::{Field, Section, TOTALS, Task, WEEKS},
    league::Highs,
};

pub const SECTION: Section =
    Section { title: "Moving in", page: "/office/moving-in", is_money: false, tasks: TASKS };

const TASKS: &[Task] = &[
    Task::of::<CarryStanding>(
        "Carry over a team's points and pins",
        "From the last standings sheet of the program that you are leaving.",
        |context| {
            let last = context.team().and_then(|team| team.carried.last_key_value());
            let week = last.map(|(&week, _)| week);
            let carried = last.map(|(_, &carried)| carried);
            let figures = [
                context.teams("team", "Team").subject(),
                Field::number("week", "Last week on that sheet", WEEKS)
                    .current(week.or(context.season.moved_in_after()))
                    .hint(
                        "In a split season, give the figures since the start of that week's half or third.",
                    ),
                Field::text("won", "Points won").current(carried.map(|it| it.won)),
                Field::text("lost", "Points lost").current(carried.map(|it| it.lost)),
                pins("scratch_pins", "Scratch pins", carried.map(|it| it.scratch_pins)),
                pins("total_pins", "Pins with handicap", carried.map(|it| it.total_pins)),
                Field::text("unearned", "Points unearned")
                    .current(carried.map(|it| it.unearned))
                    .blank_is_zero()
                    .rare(),
            ];
            figures.into_iter().chain(highs(carried.unwrap_or_default().highs)).collect()
        },
    )
    .common(),
    Task::of::<CarryTotals>(
        "Carry over a bowler's pins and games",
        "So that their average goes on from where it was. A roster sheet can bring everyone's at once.",
        |context| {
            let carried = context.member().carried;
            let totals = [
                context.bowlers().subject(),
                pins("pins", "Scratch pins so far", Some(carried.tally.pins)),
                pins("games", "Games so far", Some(carried.tally.games)),
            ];
            totals.into_iter().chain(highs(carried.highs)).collect()
        },
    )
    .common(),
    Task::running(
        "season-split",
        |app, request, answers| {
            // The setting must list week 1 too. No user would think to type it, so it is added here.
            let typed = answers.text("start_weeks");
            let later: Vec<_> =
                typed.split([',', ' ']).filter(|week| !["", "1", "and"].contains(week)).collect();
            let weeks = if later.is_empty() { "none".to_owned() } else { format!("1, {}", later.join(", ")) };
            let setting = format!("segments.start_weeks={weeks}");
            Box::pin(app.run(request, SetRules { settings: vec![setting], from_week: None }))
        },
        "Split the season",
        "For a league whose points start again for each half or third.",
        |context| {
            let starts: Vec<_> =
                context.season.segments().iter().skip(1).map(|weeks| weeks.start().to_string()).collect();
            let weeks = Field::text("start_weeks", "The points start again in week").value(starts.join(", "));
            vec![weeks.optional().hint("Such as 17, or 12, 23 for thirds. Leave it empty if they never do.")]
        },
    )
    .words("half halves thirds segment"),
    Task::of::<CarryWinner>(
        "Carry over the winner of a half or a third",
        "For one that ended before you moved in.",
        |context| vec![context.segments(), context.teams("team", "Winner")],
    ),
    Task::of::<NamePastChampion>(
        "Name a past champion",
        "From the plaque on the wall, for the league's records.",
        |_| vec![Field::text("past_season", "Season").hint("Such as 2019-20."), Field::text("team", "Team")],
    ),
];

fn pins(name: &str, label: &str, carried: Option<i32>) -> Field {
    Field::number(name, label, TOTALS).current(carried).blank_is_zero()
}

fn highs(highs: Highs) -> [Field; 4] {
    [
        pins("high_game", "High game", highs.game),
        pins("high_series", "High series", highs.series),
        pins("high_handicap_game", "High game with handicap", highs.handicap_game),
        pins("high_handicap_series", "High series with handicap", highs.handicap_series),
    ]
    .map(|field| field.under("High games and series"))
}
