//! The list of questions, with the fields of each one's form.

use clap::ValueEnum;
use maud::{Markup, html};
use serde::de::DeserializeOwned;

use super::Question;
use crate::{
    app::{Query, Result},
    features::{
        money::Prizes,
        questions::{
            Achievements, GameKind, GameList, Grouping, Outlook, Records, Targets, VerificationLetter, Versus,
        },
        seasons::winners::segment_name,
    },
    forms::{Answers, Control, Field, Options},
    league::{Week, names},
    projections::{Figures, standings::last_week_played},
    reports::{
        capitalized,
        cells::{divisions_shown, week_name},
    },
    ui::{Tab, Urls},
};

pub static QUESTIONS: [Question; 8] = [
    Question {
        tab: Tab::Targets,
        title: "What do I need?",
        about: "The series that raises or keeps an average, or brings it to a number.",
        fields: |figures| vec![bowler(figures).optional(), score(figures, "average", "For an average of")],
        query: query::<Targets>,
        waits: false,
        spans_seasons: false,
    },
    Question {
        tab: Tab::Outlook,
        title: "Can we still win?",
        about: "Who has clinched, who is alive, and who is out of it.",
        fields: outlook,
        query: query::<Outlook>,
        waits: false,
        spans_seasons: false,
    },
    Question {
        tab: Tab::Versus,
        title: "Head to head",
        about: "How two teams, or two bowlers, have done against each other.",
        fields: |figures| {
            let names = Control::Text([teams(figures), bowlers(figures)].concat());
            vec![
                Field::new("first", "A team or a bowler", names.clone()),
                Field::new("second", "Against", names),
                Field::tick("bowlers", "They are bowlers, though teams have those names").rare(),
            ]
        },
        query: query::<Versus>,
        waits: true,
        spans_seasons: true,
    },
    Question {
        tab: Tab::Achievements,
        title: "Achievements",
        about: "What was earned on the night, and in the season.",
        fields: |figures| {
            let weeks = figures.nights.range(..=last_week_played(figures)).rev();
            let weeks = weeks.map(|(&week, _)| (week.to_string(), capitalized(&week_name(figures, week))));
            vec![
                Field::new("week", "Week", Control::PickNumber(weeks.collect())).or("The whole season"),
                bowler(figures).optional(),
            ]
        },
        query: |answers| Ok(Box::new(Achievements { whole_season: true, ..answers.parse()? })),
        waits: false,
        spans_seasons: false,
    },
    Question {
        tab: Tab::Records,
        title: "Records",
        about: "The league's all-time bests, and its champions.",
        fields: |_| vec![Field::number("places", "Places on each list", 1..=u8::MAX.into()).optional()],
        query: query::<Records>,
        waits: false,
        spans_seasons: true,
    },
    Question {
        tab: Tab::Prizes,
        title: "Prizes",
        about: "Who would win what, as things stand.",
        fields: |_| Vec::new(),
        query: query::<Prizes>,
        waits: false,
        spans_seasons: false,
    },
    Question {
        tab: Tab::Games,
        title: "Every game",
        about: "Search and sum them: who has the most 200s, and where do I bowl best?",
        fields: games,
        query: |answers| query::<GameList>(answers.in_a_list("by")),
        waits: true,
        spans_seasons: true,
    },
    Question {
        tab: Tab::Verification,
        title: "A letter for a tournament",
        about: "A bowler's averages on a date, for the secretary to sign.",
        fields: |figures| vec![bowler(figures), Field::date("on", "On this date").optional(), every_league()],
        query: query::<VerificationLetter>,
        waits: true,
        spans_seasons: true,
    },
];

fn query<Q: Query + DeserializeOwned + 'static>(answers: Answers) -> Result<Box<dyn Query>> {
    Ok(Box::new(answers.parse::<Q>()?))
}

fn outlook(figures: &Figures<'_>) -> Vec<Field> {
    let segments =
        (1..=figures.season.segments().len()).map(|it| (it.to_string(), segment_name(figures, it)));
    let mut fields = Vec::new();
    if figures.season.segments().len() > 1 {
        fields.push(
            Field::new("segment", "Part of the season", Control::PickNumber(segments.collect()))
                .or("This one"),
        );
        fields.push(Field::tick("whole_season", "The whole season together"));
    }
    if divisions_shown(figures).len() > 1 {
        fields.push(Field::tick("whole_league", "All divisions together"));
    }
    fields
}

fn games(figures: &Figures<'_>) -> Vec<Field> {
    let team = |name, label| Field::new(name, label, Control::Text(teams(figures))).rare();
    let seasons = figures.league.seasons.iter().rev().map(|season| &season.name);
    vec![
        bowler(figures).optional(),
        score(figures, "at_least", "Score at least"),
        Field::new("season", "Season", Control::pick(seasons)).or("All"),
        Field::new("by", "Sum them by", Control::Pick(options::<Grouping>())).or("No: list each game"),
        score(figures, "at_most", "Score at most").rare(),
        team("team", "For the team"),
        team("opponent", "Against the team"),
        Field::text("lanes", "On lanes").rare(),
        Field::date("from", "From").rare(),
        Field::date("to", "Through").rare(),
        Field::number("week", "In week", 1..=Week::LAST.0.into()).rare(),
        Field::new("kind", "Only these kinds", Control::Ticks(options::<GameKind>())).rare(),
        every_league().rare(),
    ]
}

pub fn games_to_try(urls: &Urls) -> Markup {
    let sum = |by: &str| urls.page_with(Tab::Games.path(), &[("by", &by)]);
    html! {
        p.actions {
            a.button href=(urls.page_with(Tab::Games.path(), &[("at_least", &200), ("by", &"bowler")])) { "Who has the most 200s?" }
            a.button href=(sum("lanes")) { "Which lanes score best?" }
            a.button href=(sum("game")) { "Is the first game the worst?" }
        }
    }
}

fn options<T: ValueEnum>() -> Options {
    let names = T::value_variants().iter().filter_map(T::to_possible_value);
    names.map(|value| (value.get_name().to_owned(), capitalized(value.get_name()))).collect()
}

fn bowler(figures: &Figures<'_>) -> Field {
    Field::new("bowler", "Bowler", Control::Text(bowlers(figures)))
}

fn score(figures: &Figures<'_>, name: &str, label: &str) -> Field {
    Field::number(name, label, 0..=figures.season.highest_score().into()).optional()
}

fn every_league() -> Field {
    Field::tick("all_leagues", "In every league on this site")
}

fn bowlers(figures: &Figures<'_>) -> Vec<String> {
    let mut people: Vec<_> = figures.people().iter().filter(|person| !person.erased).collect();
    people.sort_by_cached_key(|person| names::by_surname(person.name()));
    people.into_iter().map(|person| figures.name(person.id).into()).collect()
}

fn teams(figures: &Figures<'_>) -> Vec<String> {
    figures.season.teams_by_number().into_iter().map(|team| team.name.clone()).collect()
}
