//! Writes a rules file, with comments that explain its settings.

use super::{
    SETTINGS, Setting, SettingKind,
    change::{bye_is_default, legal_lineup_is_default},
    settings::{self, CLASSES},
};
use crate::league::{Rules, rules::HandicapRules};

const COMMENT_WIDTH: usize = 86;

/// Writes every setting with its explanation. A setting is commented out if it is unset, or if its value
/// follows from another setting.
pub fn write_rules(league: &str, season: &str, rules: &Rules) -> String {
    let mut file = comment(
        "A league's rules, for pinfall. Only the first four settings are required. A line that starts \
         with # has no effect: take the # away from a setting to use it.",
    );
    file += &format!("\nleague = {}\nseason = {}\n", quoted(league), quoted(season));
    for group in SETTINGS.chunk_by(|a, b| a.table() == b.table()) {
        let table = group.first().map_or("", Setting::table);
        file += &heading(table, rules);
        file.extend(group.iter().map(|setting| entry(setting, rules)));
        if table == "handicap" {
            file += &classes(rules);
        }
    }
    file
}

fn heading(table: &str, rules: &Rules) -> String {
    match (table, &rules.handicap) {
        ("", _) => String::new(),
        ("handicap", None) => {
            "\n\n# This is a scratch league. For handicap, use this table.\n# [handicap]\n".into()
        }
        ("handicap", _) => "\n\n# For a scratch league, leave this whole table out.\n[handicap]\n".into(),
        _ => format!("\n\n[{table}]\n"),
    }
}

fn entry(setting: &Setting, rules: &Rules) -> String {
    let follows = match setting.key {
        "forfeit.legal_lineup" if legal_lineup_is_default(rules) => {
            " Unless given, half the team, rounded up."
        }
        "forfeit.bye" if bye_is_default(rules) => " Unless given, the same as opponent.",
        _ => "",
    };
    let mut explanation = comment(&format!("{}{follows}", setting.explanation));
    if matches!(
        setting.kind,
        SettingKind::Choice(_) | SettingKind::Penalty | SettingKind::Margin | SettingKind::Percent
    ) {
        explanation += &comment(&format!("Give {}.", setting.kind.expected()));
    }
    let value = setting.value(rules);
    let off = if value.is_some() && follows.is_empty() { "" } else { "# " };
    let with_handicap = || Rules { handicap: Some(HandicapRules::usual()), ..rules.clone() };
    let shown = value.or(setting.example.map(Into::into)).or_else(|| setting.value(&with_handicap()));
    format!("\n{explanation}{off}{}", assignment(setting, &shown.unwrap_or_default()))
}

fn classes(rules: &Rules) -> String {
    let names: Vec<_> = settings::by_class().map(Setting::name).collect();
    let mut text =
        format!("\n{}", comment(&format!("A roster class can have its own {}.", names.join(", "))));
    let classes: Vec<_> = rules.handicap.iter().flat_map(|handicap| handicap.classes.keys()).collect();
    if classes.is_empty() {
        text += &format!("# [{CLASSES}.women]\n# basis = 200\n");
    }
    for class in classes {
        let is_bare = class.bytes().all(|byte| byte.is_ascii_alphanumeric());
        text += &format!("[{CLASSES}.{}]\n", if is_bare { class.clone() } else { quoted(class) });
        let own = |setting: &Setting| Some(assignment(setting, &setting.value_for_class(rules, class)?));
        text.extend(settings::by_class().filter_map(own));
    }
    text
}

fn assignment(setting: &Setting, value: &str) -> String {
    format!("{} = {}\n", setting.name(), setting.kind.literal(value))
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn comment(text: &str) -> String {
    let mut lines: Vec<String> = vec![];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COMMENT_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(format!("# {word}")),
        }
    }
    lines.join("\n") + "\n"
}
