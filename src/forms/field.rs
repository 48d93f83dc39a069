//! One question in a form, and how its answer becomes a field of a command.

use std::ops::RangeInclusive;

use chrono_tz::TZ_VARIANTS;
use serde_json::Value;

use crate::{
    league::{Region, money::Money},
    reports::capitalized,
    scoring::System,
    sheets,
};

const RARE: &str = "More choices";

/// The options of a list, each as a value and its label.
pub type Options = Vec<(String, String)>;

#[derive(Debug, Clone)]
pub struct Field {
    /// The name of the matching field in the command's struct.
    pub name: String,
    pub label: String,
    /// The HTML id, which is unique on its page.
    pub id: String,
    pub hint: Option<String>,
    pub control: Control,
    /// The values to show. They are the recorded values until the user types something.
    pub values: Vec<String>,
    pub blank: Blank,
    pub place: PlaceOnForm,
    /// The error message about the field's value, if any.
    pub mistake: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Control {
    /// A line of text, with names to suggest.
    Text(Vec<String>),
    /// Several lines of text, with an example to show.
    Lines(&'static str),
    /// A password. The flag says whether the user is choosing a new one.
    Password(bool),
    /// An uploaded text file.
    File,
    Number(RangeInclusive<i64>),
    /// Numbers separated by commas.
    Numbers(RangeInclusive<i64>),
    Date,
    Dates,
    Tick,
    Pick(Options),
    PickNumber(Options),
    /// A choice of one from a few options, which are all visible.
    OneOf(Options),
    /// A choice of any number of options, which are all visible.
    Ticks(Options),
    /// An ordering with this many places, each picked from the options.
    Order(usize, Options),
    /// A list of words or phrases, one on each line.
    Words,
    /// A label to read, with no input.
    Note,
    /// A hidden value that the browser sends back unchanged.
    Hidden,
    /// A hidden value that is a number.
    HiddenNumber,
    /// A value that is always true and is never asked for, because the confirmation page takes the question's
    /// place.
    Confirmed,
}

/// What it means to leave the field blank.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blank {
    Refused,
    /// The field is left out of the command. The text labels the blank option in a list.
    LeftOut(&'static str),
    /// The command is given an empty string.
    Clears,
    /// The command is given 0.
    Zero,
    /// The command is given `remove`.
    Removes,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PlaceOnForm {
    /// The field is picked first, because the other fields show the current values of what it picks.
    Subject,
    Main,
    /// The field is in a collapsed group under this heading.
    Folded(String),
}

impl Field {
    pub fn new(name: impl Into<String>, label: impl Into<String>, control: Control) -> Self {
        let name: String = name.into();
        Self {
            id: name.replace(char::is_whitespace, "-"),
            name,
            label: label.into(),
            control,
            hint: None,
            values: Vec::new(),
            blank: Blank::Refused,
            place: PlaceOnForm::Main,
            mistake: None,
        }
    }

    pub fn text(name: &str, label: &str) -> Self {
        Self::new(name, label, Control::Text(Vec::new()))
    }

    pub fn number(name: &str, label: &str, range: RangeInclusive<i64>) -> Self {
        Self::new(name, label, Control::Number(range))
    }

    pub fn date(name: &str, label: &str) -> Self {
        Self::new(name, label, Control::Date)
    }

    pub fn tick(name: &str, label: &str) -> Self {
        Self::new(name, label, Control::Tick).optional()
    }

    /// Returns a checkbox that the user must check.
    pub fn agreed(label: &str) -> Self {
        Self::new("agreed", label, Control::Tick)
    }

    pub fn one_of(name: &str, label: &str, options: &[(&str, &str)]) -> Self {
        let options = options.iter().map(|&(value, called)| (value.into(), called.into()));
        Self::new(name, label, Control::OneOf(options.collect()))
    }

    pub fn scoring() -> Self {
        let options = System::ALL.map(|system| (system.to_string(), capitalized(system.in_words())));
        Self::new("scoring", "Scoring", Control::Pick(options.into()))
    }

    /// Returns a region field. If it has no value, the page's script picks the browser's region.
    pub fn region() -> Self {
        let option = |region: Region| {
            let sample = region.money(Money::whole(1250));
            Some((region.tag()?, format!("{region} ({sample})")))
        };
        let mut options: Options = Region::all().filter_map(option).collect();
        options.sort_by(|one, other| one.1.cmp(&other.1));
        Self::new("region", "Region", Control::Pick(options))
            .hint("It decides how dates and money are written, and the size of the paper.")
    }

    /// Returns a time zone field. If it has no value, the page's script picks the browser's time zone.
    pub fn time_zone() -> Self {
        let names = TZ_VARIANTS.iter().map(|zone| zone.name());
        let places = names.filter(|name| name.contains('/') && !name.starts_with("Etc/"));
        let options = places.map(|name| (name.to_owned(), name.replace('_', " ")));
        Self::new("time_zone", "Time zone", Control::Pick(options.collect()))
    }

    pub fn confirmed(name: &str) -> Self {
        Self::new(name, "", Control::Confirmed)
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn value(self, value: impl ToString) -> Self {
        self.current([value])
    }

    /// Sets the field's values from an `Option` or a list.
    pub fn current(self, values: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { values: values.into_iter().map(|value| value.to_string()).collect(), ..self }
    }

    pub fn optional(self) -> Self {
        self.or("")
    }

    pub fn or(self, otherwise: &'static str) -> Self {
        Self { blank: Blank::LeftOut(otherwise), ..self }
    }

    pub fn blank_clears(self) -> Self {
        Self { blank: Blank::Clears, ..self }
    }

    pub fn blank_is_zero(self) -> Self {
        Self { blank: Blank::Zero, ..self }
    }

    pub fn blank_removes(self) -> Self {
        Self { blank: Blank::Removes, ..self }
    }

    pub fn subject(self) -> Self {
        Self { place: PlaceOnForm::Subject, ..self }
    }

    pub fn under(self, heading: impl Into<String>) -> Self {
        Self { place: PlaceOnForm::Folded(heading.into()), ..self }
    }

    /// Makes a seldom-needed field optional, and puts it in the collapsed "More choices" group.
    pub fn rare(self) -> Self {
        if self.is_required() { self.optional() } else { self }.under(RARE)
    }

    pub fn is_rare(&self) -> bool {
        matches!(&self.place, PlaceOnForm::Folded(heading) if heading == RARE)
    }

    pub fn is_required(&self) -> bool {
        self.blank == Blank::Refused && !matches!(self.control, Control::Confirmed)
    }

    /// Returns the field's name and value for the command, `None` if the field is left out, or a message that
    /// says what is wrong with its value.
    pub fn read(&self) -> Result<Option<(String, Value)>, String> {
        let named = |value: Value| Ok(Some((self.name.clone(), value)));
        let given: Vec<_> =
            self.values.iter().map(String::as_str).filter(|text| !text.trim().is_empty()).collect();
        match (given.first(), self.blank) {
            _ if matches!(self.control, Control::Confirmed) => named(true.into()),
            (Some(first), _) => named(self.control.read(first, &given)?),
            (None, Blank::Refused) => Err("This is needed.".into()),
            (None, Blank::LeftOut(_)) => Ok(None),
            (None, Blank::Clears) => named("".into()),
            (None, Blank::Zero) => named(self.control.read("0", &[])?),
            (None, Blank::Removes) => Ok(Some(("remove".into(), true.into()))),
        }
    }
}

impl Control {
    /// Returns a list in which each name is both the value and the label.
    pub fn pick(names: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::Pick(names.into_iter().map(|name| (name.to_string(), name.to_string())).collect())
    }

    fn read(&self, first: &str, all: &[&str]) -> Result<Value, String> {
        let text = first.trim();
        match self {
            Self::Lines(_) | Self::Password(_) | Self::File | Self::Hidden => Ok(first.into()),
            Self::Text(_) | Self::Note | Self::Pick(_) | Self::OneOf(_) => Ok(text.into()),
            Self::Number(range) => number(text, range),
            Self::PickNumber(_) | Self::HiddenNumber => number(text, &(0..=i64::MAX)),
            Self::Numbers(range) => {
                text.split([',', ' ']).filter(|word| !word.is_empty()).map(|it| number(it, range)).collect()
            }
            Self::Date => date(text),
            Self::Dates => all.iter().map(|text| date(text.trim())).collect(),
            Self::Tick | Self::Confirmed => Ok(true.into()),
            Self::Order(..) | Self::Ticks(_) => Ok(all.into()),
            Self::Words => Ok(text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()),
        }
    }
}

fn number(text: &str, range: &RangeInclusive<i64>) -> Result<Value, String> {
    let number = text.parse::<i64>().ok().filter(|number| range.contains(number));
    number
        .map(Value::from)
        .ok_or_else(|| format!("Give a whole number from {} to {}.", range.start(), range.end()))
}

fn date(text: &str) -> Result<Value, String> {
    let date = sheets::read_date(text, Region::default()).map_err(|refusal| format!("{refusal}."))?;
    Ok(date.to_string().into())
}
