use super::{
    bowlers::{
        JoinRoster, LeaveRoster, MoveBowler, OverrideAverage, OverrideHandicap, SetClass, SetEnteringAverage,
        SetLineup,
    },
    import_typed_list::ImportRosterList,
    teams::{AddTeam, RenameTeam, SetDivision, WithdrawTeam},
};
use crate::{
    app::Import,
    features::standings::NameCaptain,
    forms::{Answers, Care, Control, Field, FormContext, SMALL, Section, Task, new_bowler, scores},
    league::names,
    reports::{Table, row},
    sheets::Calendar,
};

pub const SECTION: Section = Section {
    title: "Teams and rosters",
    page: "/office/reports/roster-list",
    is_money: false,
    tasks: TASKS,
};

const EXAMPLE: &str = "Alley Oops\nAda Okafor 172\nBen Ito 150\n\nTen Back\nCy Dunn 188\nDee Marsh\n\nSubstitutes\nEli Voss 140";

const SINGLES: &str = "Ada Okafor 172\nBen Ito\nCy Dunn 188";

const TASKS: &[Task] = &[
    Task::of::<JoinRoster>("Add a bowler", "To a team, or to the list of substitutes.", |context| {
        vec![
            context.anyone("bowler", "Name"),
            new_bowler().value(true),
            context.teams("team", "Team").or("None: a substitute"),
            Field::number("average", "Entering average", scores(context))
                .optional()
                .hint("Leave it empty for a newcomer."),
            Field::text("member_id", "Member number").optional(),
            context.coming_week("from_week", "First week"),
            context.classes().rare(),
            Field::tick("namesake", "Someone else in the league has the same name").rare(),
        ]
    }).words("new join sub substitute member").for_teams()
    .common(),
    Task::of::<LeaveRoster>("Take a bowler off a team", "Their scores and their average stay.", |context| {
        vec![
            context.bowlers(),
            context.coming_week("from_week", "First week that they miss"),
            Field::tick("substitute", "They stay on as a substitute"),
        ]
    }).words("quit leave left drop remove").for_teams()
    .common(),
    Task::of::<SetLineup>(
        "Set a team's lineup",
        "The order in which it usually bowls. Nights already recorded keep theirs.",
        |context| {
let people = context.figures.people();
let week = context.figures.next_week();
            let roster = context.team().map(|team| context.season.roster(people, team.id, week));
            vec![context.teams("team", "Team").subject(), context.order(&roster.unwrap_or_default())]
        },
    ).words("order lead-off anchor").for_teams()
    .common(),
    Task::of::<SetEnteringAverage>(
        "Change an entering average",
        "It is used until the bowler has established one this season.",
        |context| {
            let average = Field::number("average", "Entering average", scores(context))
                .current(context.member().entering.as_ref().map(|entering| entering.average));
            vec![context.bowlers().subject(), average.blank_removes().hint("Leave it empty for a newcomer.")]
        },
    ).words("book starting")
    .common(),
    Task::running(
        "import-roster",
        |app, request, answers| {
            Box::pin(async move {
                app.import(request, ImportRosterList(answers.parse()?), answers.source("roster")).await
            })
        },
        "List the teams and their bowlers",
        "Type them all at once, or paste them from an email or a spreadsheet.",
        |context| {
            if context.season.latest_rules().team_size == 1 {
                let hint = "One to a line, each with their entering average if they have one.";
                let own_teams = Field::tick("singles", "Each bowler is a team of their own name").value(true);
                return vec![Field::new("roster", "Bowlers", Control::Lines(SINGLES)).hint(hint), own_teams];
            }
            vec![Field::new("roster", "Teams and bowlers", Control::Lines(EXAMPLE)).hint(
                "Give a team's name, then its bowlers in lineup order, one to a line, each with their entering \
                 average if they have one. Leave an empty line before the next team.",
            )]
        },
    ).words("paste roster new add")
    .previewed(|_, answers| as_read(answers)),
    Task::of::<MoveBowler>(
        "Move a bowler to another team",
        "Their past scores stay with the old team, and their average goes with them.",
        |context| {
            vec![context.bowlers(), context.teams("to", "New team"), context.coming_week("from_week", "First week")]
        },
    ).words("trade transfer switch").for_teams(),
    Task::of::<AddTeam>(
        "Add a team",
        "Once there is a schedule, it can take the place of the bye.",
        |context| {
            let is_paired = context.season.nights.values().any(|night| !night.matches.is_empty());
            let from = context.coming_week("from_week", "First week").or("Not on the schedule yet");
            let mut fields = vec![Field::text("name", "Name")];
if is_paired { fields.push(from); }
            fields.extend([Field::number("number", "Team number", SMALL).rare(), context.divisions().rare()]);
            fields
        },
    ).words("new").for_teams(),
    Task::of::<RenameTeam>("Rename a team", "Its scores and points stay with it.", |context| {
        vec![context.teams("team", "Team"), Field::text("name", "New name")]
    }).words("name").for_teams(),
    Task::of::<NameCaptain>("Name a team's captain", "The standings sheet can be sent to the captains.", |context| {
let figures = context.figures;
let week = context.figures.next_week();
        let roster = context.team().map(|team| context.season.roster(figures.people(), team.id, week));
        let captain = context.team().and_then(|team| context.season.captain(figures.people(), team.id, week));
        let names = roster.into_iter().flatten().map(|person| figures.name(person.id));
        let bowler = Field::new("bowler", "Captain", Control::pick(names)).current(captain.map(|it| figures.name(it.id)));
        vec![context.teams("team", "Team").subject(), bowler.blank_removes()]
    }).for_teams(),
    Task::of::<SetDivision>("Put a team in a division", "Each division has its own standings.", |context| {
        let division = context.divisions().current(context.team().and_then(|team| team.division.as_ref()));
        vec![context.teams("team", "Team").subject(), division.blank_removes().hint("Leave it empty for none.")]
    }),
    Task::of::<WithdrawTeam>(
        "Withdraw a team",
        "Its results stand, and its later opponents have a bye.",
        |context| vec![context.teams("team", "Team"), context.coming_week("from_week", "First week that it misses")],
    ).words("quit drop left fold")
    .care(Care::Confirmed),
    Task::of::<SetClass>("Set a bowler's class", "A class can have its own handicap and awards.", |context| {
        let class = context.classes().current(context.member().class.as_ref());
        vec![
            context.bowlers().subject(),
            class.blank_removes().hint("Such as women or youth. Leave it empty for none."),
        ]
    }).words("gender men women youth senior"),
    Task::of::<OverrideAverage>("Override an average for one night", "Use a figure of your own.", |context| {
        let people = context.figures.people();
        let set =
            context.person().and_then(|it| context.season.average_override(people, it.id.into(), context.week()));
        vec![context.bowlers().subject(), context.this_week().subject(), overriding(average(context).current(set))]
    }),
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
            if let Some((week, &average)) = coming.filter(|_| set.is_none()) {
                from = from.value(week);
                set = average;
            }
            vec![context.bowlers().subject(), from, overriding(average(context).current(set))]
        },
    ).words("rerate re-rate sandbag adjust")
    .named("override-average-from"),
    Task::of::<OverrideHandicap>("Override a handicap for one night", "Use a figure of your own.", |context| {
        let people = context.figures.people();
        let set =
            context.person().and_then(|it| context.season.handicap_override(people, it.id.into(), context.week()));
        let handicap = Field::number("handicap", "Handicap per game", -scores(context).end()..=*scores(context).end());
        vec![context.bowlers().subject(), context.this_week().subject(), overriding(handicap.current(set))]
    }),
];

fn average(context: &FormContext<'_>) -> Field {
    Field::number("average", "Average", scores(context))
}

fn overriding(figure: Field) -> Field {
    figure.blank_removes().hint("Leave it empty to go back to the league's rule.")
}

/// Returns a preview of how the typed list was read. A list has no headings, so a team's name can be mistaken
/// for a bowler's.
fn as_read(answers: &Answers) -> Option<Table> {
    let mut table =
        Table::new(["team", "bowler", "average:Entering average"]).caption("How the list was read");
    for line in
        ImportRosterList(answers.parse().ok()?).parse(&answers.source("roster"), &Calendar::new()).ok()?.rows
    {
        table.push(row![
            line.team.map_or("Substitutes".into(), |team| team.value),
            if names::is_vacancy(&line.bowler.value) { "(a vacancy)".into() } else { line.bowler.value },
            line.entering_average
        ]);
    }
    Some(table)
}
