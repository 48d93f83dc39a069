//! The rules form, which is made from the table of settings.

use clap::ValueEnum;
use serde_json::json;

use super::{import::ImportRules, set::SetRules};
use crate::{
    app::Command,
    forms::{Answers, Control, Field, FormContext, Options, PlaceOnForm, Section, Task},
    league::{Preset, Rules, Week, rules::HandicapRules},
    reports::capitalized,
    sheets::{SETTINGS, Setting, SettingKind},
};

pub const SECTION: Section = Section { title: "Rules", page: "/rules", is_money: false, tasks: TASKS };

/// The field that remembers what the form showed, so that only what was changed is sent.
const SHOWN: &str = "shown";
const HANDICAP: &str = "handicap";
const PRESET: &str = "preset";

const TASKS: &[Task] = &[
    Task::running(
        SetRules::ACTION,
        |app, request, answers| Box::pin(async move { app.run(request, changes(answers)).await }),
        "Change the rules",
        "Most leagues need only the first few. The rest are under their headings.",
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
        |context| vec![Field::new("rules", "Rules file", Control::File), from_week(context)],
    ),
];

fn from_week(context: &FormContext<'_>) -> Field {
    context.weeks("from_week", "The rules from").or("The start of the season")
}

fn fields(context: &FormContext<'_>) -> Vec<Field> {
    let week = context.first_week_of_period(&context.season.rules);
    let rules = context.season.rules_in(week.unwrap_or(Week::FIRST));
    let mut fields = vec![preset(rules)];
    for table in SETTINGS.chunk_by(|a, b| a.table() == b.table()) {
        if table.iter().any(|setting| setting.by_class) {
            fields.extend(handicap_fields(context, table, rules));
        } else {
            fields.extend(table.iter().map(|setting| field(setting, setting.key, setting.value(rules))));
        }
    }
    fields.sort_by_key(|field| field.place != PlaceOnForm::Main);
    let from = from_week(context).current(week).subject().hint(
        "Earlier weeks stay as they were. Segments, awards, achievements, the tie-break and certification span the season.",
    );
    fields.extend([what_is_shown(&fields), from]);
    fields
}

pub fn what_is_shown(fields: &[Field]) -> Field {
    let shown: Vec<_> = fields.iter().map(|field| (&field.name, field.values.concat())).collect();
    Field::new(SHOWN, "", Control::Hidden).value(serde_urlencoded::to_string(shown).unwrap_or_default())
}

pub fn what_was_shown(answers: &Answers) -> Vec<(String, String)> {
    serde_urlencoded::from_str(&answers.text(SHOWN)).unwrap_or_default()
}

fn preset(rules: &Rules) -> Field {
    let stakes = |rules: &Rules| preset_settings().map(|setting| setting.value(rules)).collect::<Vec<_>>();
    let own = Preset::value_variants().iter().find(|preset| stakes(&preset.rules(1, 1)) == stakes(rules));
    let options = [preset_options(), vec![("own".into(), "The league's own, as set below".into())]].concat();
    Field::new(PRESET, "Points", Control::OneOf(options))
        .value(json!(own).as_str().unwrap_or("own"))
        .hint("Choosing another sets the points below when you save.")
}

pub fn preset_options() -> Options {
    let option = |preset: &Preset| {
        let name = json!(preset).as_str().unwrap_or_default().to_owned();
        let called = format!("{}: {}", in_words(&name), preset.description());
        (name, called)
    };
    Preset::value_variants().iter().map(option).collect()
}

/// Returns the settings whose values differ between presets.
fn preset_settings() -> impl Iterator<Item = &'static Setting> {
    let differs = |setting: &&Setting| {
        let values: Vec<_> =
            Preset::value_variants().iter().map(|it| setting.value(&it.rules(1, 1))).collect();
        values.windows(2).any(|pair| pair[0] != pair[1])
    };
    SETTINGS.iter().filter(differs)
}

fn handicap_fields(context: &FormContext<'_>, table: &[Setting], rules: &Rules) -> Vec<Field> {
    let kinds = [("given", "A handicap league"), ("none", "A scratch league, with no handicap")];
    let kind = Field::one_of(HANDICAP, "This is", &kinds);
    let mut fields = vec![kind.value(if rules.handicap.is_some() { "given" } else { "none" })];
    let offered =
        Rules { handicap: rules.handicap.clone().or(Some(HandicapRules::usual())), ..rules.clone() };
    fields.extend(table.iter().map(|setting| field(setting, setting.key, setting.value(&offered))));
    for class in context.class_names() {
        fields.extend(table.iter().filter(|setting| setting.by_class).map(|setting| {
            let key = format!("{HANDICAP}.classes.{class}.{}", setting.name());
            let own = field(setting, &key, setting.value_for_class(rules, &class)).or("The league's");
            own.hint("Left empty, it is the league's.").under(format!("Handicap for the class “{class}”"))
        }));
    }
    fields
}

pub fn control(kind: SettingKind) -> Control {
    match kind {
        SettingKind::Whole(least, most) => Control::Number(least.into()..=most.into()),
        SettingKind::YesNo => {
            Control::Pick(vec![("true".into(), "Yes".into()), ("false".into(), "No".into())])
        }
        SettingKind::Choice(choices) => {
            Control::Pick(choices.iter().map(|&it| (it.into(), in_words(it))).collect())
        }
        _ => Control::Text(Vec::new()),
    }
}

fn field(setting: &Setting, key: &str, value: Option<String>) -> Field {
    if setting.kind == SettingKind::Achievements {
        return achievements(setting, value);
    }
    let hint = match (setting.example, setting.kind) {
        (Some(_), SettingKind::Choice(_)) => setting.explanation.into(),
        (Some(example), _) => format!("{} Give it as in {example}, or leave it empty.", setting.explanation),
        (None, SettingKind::Percent | SettingKind::Penalty | SettingKind::Margin) => {
            format!("{} Give {}.", setting.explanation, setting.kind.expected().replace('"', ""))
        }
        (None, _) => setting.explanation.into(),
    };
    let label = setting.common_name.map_or_else(|| in_words(setting.name()), String::from);
    let field = Field::new(key, label, control(setting.kind)).current(value).hint(hint);
    let field = if setting.example.is_some() { field.or("None") } else { field };
    if setting.common_name.is_some() { field } else { field.under(heading(setting.table())) }
}

fn achievements(setting: &Setting, value: Option<String>) -> Field {
    let example = "200 pin: game of 200, average up to 160, once a season\n7-10 split converted";
    let hint = "One to a line. Give a game of 200, a series of 600, a game of 75 over average, a series of 140 over \
                average, a triplicate, a clean game, an all-spare game, a Dutch 200, 11 strikes in a row, or a 7-10 \
                split. After commas, add any limits: average up to 160, class women, after 12 games, once a season. \
                A name can stand before a colon.";
    let lines = value.map(|list| list.replace(setting.kind.separator().unwrap_or_default(), "\n"));
    let field = Field::new(setting.key, "The league's own", Control::Lines(example)).current(lines);
    field.hint(hint).optional().under(heading(setting.table()))
}

fn heading(table: &str) -> String {
    match table {
        "" => "Certification".into(),
        "handicap" => "More about handicap".into(),
        "points" => "More kinds of point".into(),
        "lineup" => "Lineups".into(),
        "average" => "Averages".into(),
        "absent" => "Absent and late bowlers".into(),
        "vacancy" => "Vacancies".into(),
        "forfeit" => "Forfeits and byes".into(),

        _ => in_words(table),
    }
}

fn in_words(key: &str) -> String {
    capitalized(&key.replace(['_', '-'], " "))
}

fn changes(answers: &Answers) -> SetRules {
    let shown = what_was_shown(answers);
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
    let (preset, settings): (Vec<_>, Vec<_>) = shown.iter().partition(|(key, _)| key == PRESET);
    let preset =
        preset.into_iter().find_map(change).and_then(|_| Preset::from_str(&answers.text(PRESET), false).ok());
    // If the user chose a new preset and also typed a point value, the typed value wins.
    let is_typed = |key: &str| settings.iter().any(|&shown| shown.0 == key && change(shown).is_some());
    let of_preset = preset_settings()
        .filter(|setting| !is_typed(setting.key))
        .filter_map(|setting| Some(format!("{}={}", setting.key, setting.value(&preset?.rules(1, 1))?)));
    SetRules {
        settings: of_preset.chain(settings.iter().copied().filter_map(change)).collect(),
        from_week: answers.text("from_week").parse().ok(),
    }
}
