//! Reads a rules file, and lists everything that is wrong with it.

use toml::de::{DeTable, DeValue};

use super::{
    SettingKind,
    change::apply,
    money::{self, is_about_money},
    settings::{self, CLASSES},
    typed_setting::{TypedSetting, excerpt},
};
use crate::{
    league::{Code, Place, Refusal, Rules, Warning, money::Terms, names},
    sheets::{Source, decode_text},
};

const LARGEST_FILE: usize = 128 * 1024;
const REQUIRED: [(&str, &str); 4] =
    [("league", "\"Tuesday Mixed\""), ("season", "\"2026-27\""), ("team_size", "4"), ("games", "3")];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RulesFile {
    pub league: String,
    pub season: String,
    pub rules: Rules,
    /// The money settings, or `None` if the file has none.
    pub terms: Option<Terms>,
    pub warnings: Vec<Warning>,
}

pub fn read_rules(source: &Source) -> Result<RulesFile, Vec<Refusal>> {
    let text = text_of(source).map_err(|refusal| vec![refusal])?;
    let (document, errors) = DeTable::parse_recoverable(&text);
    let mut reader = RulesReader { file: &source.name, text: &text, typed: vec![], refusals: vec![] };
    let mut refusals: Vec<_> = errors.iter().map(|error| reader.syntax_error(error)).collect();
    reader.walk("", document.get_ref());
    let read = reader.finish(refusals.is_empty());

    // A line with a syntax error gets only one error, because anything else that is found on it follows from
    // the first.
    let line = |refusal: &Refusal| refusal.place.as_ref().and_then(|place| place.line());
    refusals.sort_by_key(line);
    refusals.dedup_by_key(|refusal| line(refusal));
    let broken: Vec<_> = refusals.iter().map(line).collect();
    match read {
        Ok(file) if refusals.is_empty() => return Ok(file),
        Ok(_) => {}
        Err(more) => refusals.extend(more.into_iter().filter(|refusal| !broken.contains(&line(refusal)))),
    }
    refusals.sort_by(|a, b| a.place.cmp(&b.place));
    Err(refusals)
}

fn text_of(source: &Source) -> Result<String, Refusal> {
    if source.bytes.len() > LARGEST_FILE {
        let why = format!("a rules file can't be over {} KB: is this the right file?", LARGEST_FILE / 1024);
        return Err(source.refusal(Code::TooLarge, why));
    }
    // Text pasted from a web page often has no-break spaces.
    Ok(decode_text(source)?.replace('\u{a0}', " "))
}

/// Returns a line's key, or its whole text if it is a table's heading.
fn key_of(line: &str) -> &str {
    line.split('=').next().unwrap_or_default().trim()
}

struct RulesReader<'a> {
    file: &'a str,
    text: &'a str,
    typed: Vec<TypedSetting>,
    refusals: Vec<Refusal>,
}

impl RulesReader<'_> {
    fn place(&self, offset: usize, key: Option<&str>) -> Place {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let column = before.rsplit('\n').next().map(|start| start.chars().count() + 1);
        Place::in_file(self.file).on_line(before.split('\n').count()).in_column(column, key.map(excerpt))
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Refusal {
        let mut place = self.place(error.span().map_or(0, |span| span.start), None);
        let line = place.line().and_then(|line| self.text.lines().nth(line - 1)).unwrap_or_default();
        let setting = line.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
        place = place.in_column(place.column, setting.map(|(key, _)| excerpt(key)));
        let code = line.split('#').next().unwrap_or_default();
        // A line that can be read alone is wrong only by repeating an earlier one, or by following one that was left
        // open, such as a list with no closing bracket.
        let earlier: String = self.text.split_inclusive('\n').take(place.line().unwrap_or(1) - 1).collect();
        let has_the_same_key = |other: &str| key_of(other) == key_of(line);
        let is_repeated = !code.trim().is_empty()
            && DeTable::parse(line).is_ok()
            && (DeTable::parse(&earlier).is_ok() || earlier.lines().any(has_the_same_key));
        let why = match setting {
            _ if code.contains(['“', '”', '„', '‘', '’']) && code.matches('"').count() < 2 => {
                "this line has curly quotes, as a word processor makes them: type straight ones (\")".into()
            }
            _ if line.starts_with("```") => {
                "this line of backticks is no part of the rules: delete it".into()
            }
            _ if is_repeated => "this is given twice: keep one".into(),
            Some((_, "")) => "this needs a value after the =".into(),
            Some((key, value)) if !key.contains(' ') && !value.starts_with(['"', '\'', '[', '{']) => {
                let value = excerpt(value.split('#').next().unwrap_or_default().trim());
                format!(
                    "this is no plain number, true or false: if it is text, put it in quotes, as \"{value}\""
                )
            }
            _ => format!("this line can't be read ({}): write name = value, or [table]", error.message()),
        };
        Code::InvalidRules.because(why).at(place)
    }

    fn walk(&mut self, prefix: &str, table: &DeTable<'_>) {
        for (name, value) in table {
            let key = format!("{prefix}{}", name.get_ref());
            let at_key = self.place(name.span().start, Some(&key));
            let is_table = key == CLASSES
                || prefix.strip_suffix('.') == Some(CLASSES)
                || settings::tables().chain(money::TABLES).any(|table| table == key);
            let kind = match settings::find(&key) {
                _ if key == "league" || key == "season" => Ok(None),
                found => found.map(|(setting, _)| Some(setting.kind)),
            };
            let why = match (value.get_ref(), kind) {
                (DeValue::Table(inner), _) if is_table => {
                    if key == "handicap" && !inner.keys().any(|name| name.get_ref() == "negative") {
                        // Even an empty `[handicap]` table makes this a handicap league, so we add a setting
                        // to say so.
                        self.push(format!("{key}.negative"), "false".into(), value.span().start);
                    }
                    self.walk(&format!("{key}."), inner);
                    continue;
                }
                (given, _) if is_about_money(&key) && !given.is_table() => {
                    let text = typed_text(given, Some("; ")).unwrap_or_else(|| "[table]".into());
                    self.push(key.to_lowercase(), text, value.span().start);
                    continue;
                }
                (DeValue::Table(_), Err(_)) => {
                    format!(
                        "there is no such table{}",
                        names::hint(&key, settings::tables().chain([CLASSES]).chain(money::TABLES))
                    )
                }
                (_, Err(unknown)) => unknown,
                (given, Ok(kind)) => match typed_text(given, kind.and_then(SettingKind::separator)) {
                    Some(text) => {
                        self.push(key, text, value.span().start);
                        continue;
                    }
                    None => format!("give {}", kind.map_or("a name in quotes".into(), SettingKind::expected)),
                },
            };
            self.refusals.push(Code::InvalidRules.because(why).at(at_key));
        }
    }

    fn push(&mut self, key: String, text: String, offset: usize) {
        let place = Some(self.place(offset, Some(&key)));
        self.typed.push(TypedSetting { key, text, place });
    }

    /// Builds the rules from the collected settings. Missing required keys are reported only if
    /// `every_line_read`, because a broken line may hold one.
    fn finish(mut self, every_line_read: bool) -> Result<RulesFile, Vec<Refusal>> {
        let missing: Vec<_> = REQUIRED.into_iter().filter(|(key, _)| !self.mentions(key)).collect();
        if every_line_read {
            for (key, example) in missing {
                let why = format!("{key} is missing: add a line such as {key} = {example} at the top");
                self.refusals.push(Code::InvalidRules.because(why).at(self.place(0, Some(key))));
            }
        }
        let league = self.take_name("league");
        let season = self.take_name("season");
        let of_money: Vec<_> = self.typed.extract_if(.., |typed| is_about_money(&typed.key)).collect();
        let terms =
            money::apply(&Terms::default(), &of_money).map_err(|refusals| self.refusals.extend(refusals));
        match apply(&Rules::new(Rules::LARGEST_TEAM, 1), &self.typed) {
            Ok((rules, warnings)) if self.refusals.is_empty() => {
                let terms = if !of_money.is_empty() { terms.ok() } else { None };
                Ok(RulesFile { league, season, rules, terms, warnings })
            }
            applied => Err([self.refusals, applied.err().unwrap_or_default()].concat()),
        }
    }

    fn mentions(&self, key: &str) -> bool {
        let refused = self.refusals.iter().filter_map(|refusal| refusal.place.as_ref()?.heading.as_deref());
        self.typed.iter().map(|typed| typed.key.as_str()).chain(refused).any(|given| given == key)
    }

    fn take_name(&mut self, key: &str) -> String {
        let Some(typed) = self.typed.extract_if(.., |typed| typed.key == key).next() else {
            return String::new();
        };
        names::tidy(&typed.text).unwrap_or_else(|refusal| {
            self.refusals.push(typed.refusal(&refusal.to_string()));
            String::new()
        })
    }
}

/// Returns the value as it would be typed in a form. A number keeps its digits, and is never converted to a
/// float.
fn typed_text(value: &DeValue<'_>, separator: Option<&str>) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.trim().into()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Boolean(yes) => Some(yes.to_string()),
        DeValue::Datetime(date) => Some(date.to_string()),
        DeValue::Array(items) => {
            let items = items.iter().map(|item| typed_text(item.get_ref(), None));
            Some(items.collect::<Option<Vec<_>>>()?.join(separator?))
        }
        DeValue::Table(_) => None,
    }
}
