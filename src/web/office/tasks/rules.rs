//! The rules form, which is made from the table of settings.

use super::{Desk, Section, Task};
use crate::{
    app::{Command, commands::SetRules, imports::ImportRules, listings::RulesInForce},
    league::{Refusal, Rules, Week, rules::HandicapRules},
    projections::Figures,
    reports::{Document, SeasonReport, capitalised},
    sheets::{SETTINGS, Setting, SettingKind, find_setting},
    web::office::form::{Answers, Control, Field},
};

pub const SECTION: Section =
    Section { slug: "rules", title: "Rules", tasks: TASKS, reports: || vec![Box::new(RulesInWords)] };

/// The field that remembers what the form showed, so that only what was changed is sent.
const SHOWN: &str = "shown";
const HANDICAP: &str = "handicap";

const TASKS: &[Task] = &[
    Task::running(
        SetRules::ACTION,
        |app, request, answers| Box::pin(async move { app.run(request, changes(answers)).await }),
        "Change the rules",
        "Open a heading, change what differs in your league, and save.",
        fields,
    )
    .common(),
    Task::running(
        "rules-load",
        |app, request, answers| {
            Box::pin(async move {
                app.import(request, answers.parse::<ImportRules>()?, answers.source("rules")).await
            })
        },
        "Load a rules file",
        "Replace this season's rules with those in a file.",
        |desk| vec![Field::new("rules", "Rules file", Control::File), from_week(desk)],
    ),
];

/// The rules in force, with each setting called what the form calls it.
struct RulesInWords;

impl SeasonReport for RulesInWords {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal> {
        RulesInForce::default().worded(figures, |key, value| {
            let value = match (find_setting(key).map(|setting| setting.kind), value) {
                (_, None) => "None".into(),
                (Some(SettingKind::YesNo), Some(yes)) => if yes == "true" { "Yes" } else { "No" }.into(),
                (Some(SettingKind::Choice(_)), Some(choice)) => in_words(choice),
                (_, Some(figure)) => figure.into(),
            };
            [in_words(&key.replace('.', ": ")), value]
        })
    }
}

fn from_week(desk: &Desk<'_>) -> Field {
    desk.weeks("from_week", "The rules from").or("The start of the season")
}

fn fields(desk: &Desk<'_>) -> Vec<Field> {
    let rules = desk.season.rules_in(desk.typed.parse("from_week").unwrap_or(Week::FIRST));
    let mut fields = Vec::new();
    for table in SETTINGS.chunk_by(|a, b| a.table() == b.table()) {
        if table.iter().any(|setting| setting.by_class) {
            fields.extend(handicap_fields(desk, table, rules));
        } else {
            fields.extend(table.iter().map(|setting| field(setting, setting.key, setting.value(rules))));
        }
    }
    let shown: Vec<_> = fields.iter().map(|field| (&field.name, field.values.concat())).collect();
    let shown = serde_urlencoded::to_string(shown).unwrap_or_default();
    let from = from_week(desk)
        .subject()
        .hint("Earlier weeks stay as they were. Segments and awards span the season.");
    fields.extend([Field::new(SHOWN, "", Control::Hidden).value(shown), from]);
    fields
}

fn handicap_fields(desk: &Desk<'_>, table: &[Setting], rules: &Rules) -> Vec<Field> {
    let kinds = [("given", "A handicap league"), ("none", "A scratch league, with no handicap")];
    let kind = Field::one_of(HANDICAP, "This is", &kinds).under(heading(HANDICAP));
    let mut fields = vec![kind.value(if rules.handicap.is_some() { "given" } else { "none" })];
    let offered =
        Rules { handicap: rules.handicap.clone().or(Some(HandicapRules::usual())), ..rules.clone() };
    fields.extend(table.iter().map(|setting| field(setting, setting.key, setting.value(&offered))));
    for class in desk.class_names() {
        fields.extend(table.iter().filter(|setting| setting.by_class).map(|setting| {
            let key = format!("{HANDICAP}.classes.{class}.{}", setting.name());
            let own = field(setting, &key, setting.value_for_class(rules, &class)).or("The league's");
            own.hint("Left empty, it is the league's.").under(format!("Handicap for the class “{class}”"))
        }));
    }
    fields
}

fn field(setting: &Setting, key: &str, value: Option<String>) -> Field {
    let control = match setting.kind {
        SettingKind::Whole(least, most) => Control::Number(least.into()..=most.into()),
        SettingKind::YesNo => {
            Control::Pick(vec![("true".into(), "Yes".into()), ("false".into(), "No".into())])
        }
        SettingKind::Choice(choices) => {
            Control::Pick(choices.iter().map(|&it| (it.into(), in_words(it))).collect())
        }
        _ => Control::Text(Vec::new()),
    };
    let hint = match (setting.example, setting.kind) {
        (Some(example), _) => format!("{} Give it as in {example}, or leave it empty.", setting.explanation),
        (None, SettingKind::Percent | SettingKind::Penalty) => {
            format!("{} Give {}.", setting.explanation, setting.kind.expected().replace('"', ""))
        }
        (None, _) => setting.explanation.into(),
    };
    let field = Field::new(key, in_words(setting.name()), control).current(value).hint(hint);
    if setting.example.is_some() { field.optional() } else { field }.under(heading(setting.table()))
}

fn heading(table: &str) -> String {
    match table {
        "" => "Teams and games".into(),
        "average" => "Averages".into(),
        "absent" => "Absent and late bowlers".into(),
        "vacancy" => "Vacancies".into(),
        "forfeit" => "Forfeits and byes".into(),
        "segments" => "Halves and thirds".into(),
        _ => in_words(table),
    }
}

fn in_words(key: &str) -> String {
    capitalised(&key.replace(['_', '-'], " "))
}

fn changes(answers: &Answers) -> SetRules {
    let shown: Vec<(String, String)> = serde_urlencoded::from_str(&answers.text(SHOWN)).unwrap_or_default();
    let is_scratch = answers.text(HANDICAP) == "none";
    let was_scratch = shown.iter().any(|(key, text)| key == HANDICAP && text == "none");
    let is_change = |key: &str, shown: &str, now: &str| match key.strip_prefix(HANDICAP) {
        Some("") => is_scratch && !was_scratch,
        Some(_) if is_scratch => false,
        Some(_) if was_scratch => !now.is_empty(),
        _ => now != shown,
    };
    let change = |(key, shown): &(String, String)| {
        let now = answers.text(key);
        is_change(key, shown, &now).then(|| format!("{key}={now}"))
    };
    SetRules {
        settings: shown.iter().filter_map(change).collect(),
        from_week: answers.text("from_week").parse().ok(),
    }
}
