//! The forms for what the roster grid doesn't have: captains, withdrawals and overrides.

use super::{
    bowlers::{OverrideAverage, OverrideHandicap},
    teams::WithdrawTeam,
};
use crate::{
    features::standings::NameCaptain,
    forms::{Care, Control, Field, FormContext, Section, Task, scores},
};

pub const SECTION: Section =
    Section { title: "Teams and rosters", page: "/roster", is_money: false, tasks: TASKS };

const TASKS: &[Task] = &[
    Task::of::<NameCaptain>(
        "Name a team's captain",
        "The standings sheet can be sent to the captains.",
        |context| {
            let figures = context.figures;
            let week = context.figures.next_week();
            let roster = context.team().map(|team| context.season.roster(figures.people(), team.id, week));
            let captain =
                context.team().and_then(|team| context.season.captain(figures.people(), team.id, week));
            let names = roster.into_iter().flatten().map(|person| figures.name(person.id));
            let bowler = Field::new("bowler", "Captain", Control::pick(names))
                .current(captain.map(|it| figures.name(it.id)));
            vec![context.teams("team", "Team").subject(), bowler.blank_removes()]
        },
    )
    .for_teams(),
    Task::of::<WithdrawTeam>(
        "Withdraw a team",
        "Its results stand, and its later opponents have a bye.",
        |context| {
            vec![context.teams("team", "Team"), context.coming_week("from_week", "First week that it misses")]
        },
    )
    .words("quit drop left fold")
    .care(Care::Confirmed),
    Task::of::<OverrideAverage>(
        "Override an average for one night",
        "Use a figure of your own.",
        |context| {
            let people = context.figures.people();
            let set = context
                .person()
                .and_then(|it| context.season.average_override(people, it.id.into(), context.week()));
            vec![
                context.bowlers().subject(),
                context.this_week().subject(),
                overriding(average(context).current(set)),
            ]
        },
    ),
    Task::of::<OverrideAverage>(
        "Override an average from a week on",
        "For a bowler who is re-rated.",
        |context| {
            let member = context.member();
            let next = context.figures.next_week();
            let mut from = context.coming_week("from_week", "From");
            let mut set = member.fixed_average(next);
            // An override that has yet to begin is shown too, because saving an empty box would end it.
            let coming = member.fixed_averages.range(next..).find(|(_, average)| average.is_some());
            if set.is_none()
                && let Some((week, &average)) = coming
            {
                from = from.value(week);
                set = average;
            }
            vec![context.bowlers().subject(), from, overriding(average(context).current(set))]
        },
    )
    .words("rerate re-rate sandbag adjust")
    .named("override-average-from"),
    Task::of::<OverrideHandicap>(
        "Override a handicap for one night",
        "Use a figure of your own.",
        |context| {
            let people = context.figures.people();
            let set = context
                .person()
                .and_then(|it| context.season.handicap_override(people, it.id.into(), context.week()));
            let handicap = Field::number(
                "handicap",
                "Handicap per game",
                -scores(context).end()..=*scores(context).end(),
            );
            vec![
                context.bowlers().subject(),
                context.this_week().subject(),
                overriding(handicap.current(set)),
            ]
        },
    ),
];

fn average(context: &FormContext<'_>) -> Field {
    Field::number("average", "Average", scores(context))
}

fn overriding(figure: Field) -> Field {
    figure.blank_removes().hint("Leave it empty to go back to the league's rule.")
}
