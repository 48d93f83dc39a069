//! One question in a form, and how its answer becomes a field of a command.

use std::ops::RangeInclusive;

use chrono::NaiveDate;
use chrono_tz::TZ_VARIANTS;
use serde_json::Value;

use crate::scoring::System;

const RARE: &str = "More choices";

/// Each is a value, and what it is called.
pub type Options = Vec<(String, String)>;

#[derive(Debug, Clone)]
pub struct Field {
    /// The field of the command's struct.
    pub name: String,
    pub label: String,
    /// Unique on its page.
    pub id: String,
    pub hint: Option<String>,
    pub control: Control,
    /// What is recorded, until something is typed.
    pub values: Vec<String>,
    pub blank: Blank,
    pub place: Place,
    /// What is wrong with what it holds.
    pub mistake: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Control {
    /// With names to suggest.
    Text(Vec<String>),
    /// With an example.
    Lines(&'static str),
    /// Whether it is a new one.
    Password(bool),
    /// A text file.
    File,
    Number(RangeInclusive<i64>),
    /// With commas between.
    Numbers(RangeInclusive<i64>),
    Date,
    Dates,
    Tick,
    Pick(Options),
    PickNumber(Options),
    /// A few options, all in view.
    OneOf(Options),
    /// Any number of them, all in view.
    Ticks(Options),
    /// This many places, each picked from the options.
    Order(usize, Options),
    /// One to a line.
    Words,
    /// Only its label, to be read.
    Note,
    /// Sent back as it was given.
    Hidden,
    /// Always true, and never asked: the confirmation page stands in for it.
    Confirmed,
}

/// What it means to leave the field blank.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blank {
    Refused,
    /// With what a list calls that.
    LeftOut(&'static str),
    /// The command is given "".
    Clears,
    /// The command is given 0.
    Zero,
    /// The command is given `remove`.
    Removes,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    /// Picked first, because the other fields show its current values.
    Subject,
    Main,
    /// Folded away under this heading.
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
            place: Place::Main,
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

    /// A box that must be ticked.
    pub fn agreed(label: &str) -> Self {
        Self::new("agreed", label, Control::Tick)
    }

    pub fn one_of(name: &str, label: &str, options: &[(&str, &str)]) -> Self {
        let options = options.iter().map(|&(value, called)| (value.into(), called.into()));
        Self::new(name, label, Control::OneOf(options.collect()))
    }

    pub fn scoring() -> Self {
        Self::new("scoring", "Scoring", Control::pick(System::NAMES))
    }

    /// Where it has no value, the page's script picks the browser's own.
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

    /// From an `Option`, or from a list.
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
        Self { place: Place::Subject, ..self }
    }

    pub fn under(self, heading: impl Into<String>) -> Self {
        Self { place: Place::Folded(heading.into()), ..self }
    }

    /// For what is seldom needed.
    pub fn rare(self) -> Self {
        if self.is_required() { self.optional() } else { self }.under(RARE)
    }

    pub fn is_rare(&self) -> bool {
        matches!(&self.place, Place::Folded(heading) if heading == RARE)
    }

    pub fn is_required(&self) -> bool {
        self.blank == Blank::Refused && !matches!(self.control, Control::Confirmed)
    }

    /// Its name and value in the command, or what is wrong with what it holds.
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
    /// From names that stand for themselves.
    pub fn pick(names: impl IntoIterator<Item = impl ToString>) -> Self {
        Self::Pick(names.into_iter().map(|name| (name.to_string(), name.to_string())).collect())
    }

    fn read(&self, first: &str, all: &[&str]) -> Result<Value, String> {
        let text = first.trim();
        match self {
            Self::Lines(_) | Self::Password(_) | Self::File | Self::Hidden => Ok(first.into()),
            Self::Text(_) | Self::Note | Self::Pick(_) | Self::OneOf(_) => Ok(text.into()),
            Self::Number(range) => number(text, range),
            Self::PickNumber(_) => number(text, &(0..=i64::MAX)),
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
    let date = text.parse::<NaiveDate>().map_err(|_| "Give a date as year, month and day: 2026-09-08.")?;
    Ok(date.to_string().into())
}
