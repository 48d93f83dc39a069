//! Lists rules as settings, and finds the changes that lead from one set of rules to another.

use super::{
    SETTINGS,
    settings::{self, CLASSES},
};
use crate::league::Rules;

/// Returns each key with its value as it would be typed. For a scratch league, the only handicap key is
/// `handicap`, with no value.
pub fn settings_of(rules: &Rules) -> Vec<(String, Option<String>)> {
    let mut listed = Vec::new();
    for table in SETTINGS.chunk_by(|a, b| a.table() == b.table()) {
        let is_handicap = table.iter().any(|setting| setting.by_class);
        if is_handicap && rules.handicap.is_none() {
            listed.push(("handicap".into(), None));
            continue;
        }
        listed.extend(table.iter().map(|setting| (setting.key.into(), setting.value(rules))));
        if is_handicap {
            for class in rules.handicap.iter().flat_map(|it| it.classes.keys()) {
                listed.extend(settings::by_class().filter_map(|setting| {
                    let value = setting.value_for_class(rules, class)?;
                    Some((format!("{CLASSES}.{class}.{}", setting.name()), Some(value)))
                }));
            }
        }
    }
    listed
}

/// Returns the changes that [`super::change_rules`] needs to turn `old` into `new`.
pub fn changes_between(old: &Rules, new: &Rules) -> Vec<(String, String)> {
    let before = settings_of(old);
    let after = settings_of(new);
    let is_dropped = |key: &&String| {
        new.handicap.is_some() && key.starts_with(CLASSES) && after.iter().all(|(kept, _)| kept != *key)
    };
    let dropped = before.iter().map(|(key, _)| key).filter(is_dropped).map(|key| (key.clone(), None));
    let changed = after.iter().filter(|setting| !before.contains(setting)).cloned();
    changed.chain(dropped).map(|(key, value)| (key, value.unwrap_or_else(|| "none".into()))).collect()
}
