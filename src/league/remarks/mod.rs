//! Refusals and warnings, as facts. No flag, route or page is named below the doors: each door words a
//! [`Mend`] for itself.

mod codes;
mod mend;
mod place;

use std::fmt;

pub use codes::{Code, Doubt};
pub use mend::{Action, Input, Mend, Step};
pub use place::{At, Place};

/// Why a command was not accepted.
pub type Refusal = Remark<Code>;
/// What is doubtful about one that was.
pub type Warning = Remark<Doubt>;

/// Its `Display` has only the advice that holds at every door.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remark<C> {
    pub code: C,
    pub problem: String,
    pub field: Option<Culprit>,
    /// Any one of them will do.
    pub mends: Vec<Mend>,
    pub place: Option<Box<Place>>,
}

/// The part of a request that is at fault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Culprit {
    Input(Input),
    /// One of the league's rules, by its key.
    Setting(String),
}

impl Code {
    pub fn because(self, problem: impl ToString) -> Refusal {
        Remark::new(self, problem)
    }
}

impl Culprit {
    pub fn name(&self) -> &str {
        match self {
            Self::Input(input) => input.name(),
            Self::Setting(key) => key,
        }
    }
}

impl<C> Remark<C> {
    pub fn new(code: C, problem: impl ToString) -> Self {
        Self { code, problem: problem.to_string(), field: None, mends: Vec::new(), place: None }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }

    pub fn about(self, input: Input) -> Self {
        Self { field: Some(Culprit::Input(input)), ..self }
    }

    pub fn mend(mut self, mend: impl Into<Mend>) -> Self {
        self.mends.push(mend.into());
        self
    }

    /// The problem, and those of its mends that `voice` has words for.
    pub fn message(&self, voice: Voice) -> String {
        let setting = match &self.field {
            Some(Culprit::Setting(key)) if self.place.is_none() => format!("{key}: "),
            _ => String::new(),
        };
        let worded = |mend: &Mend| Some(format!("{}{}", mend.lead_in(), voice(&mend.step)?));
        let mends: Vec<_> = self.mends.iter().filter_map(worded).collect();
        let colon = if mends.is_empty() { "" } else { ": " };
        format!("{setting}{}{colon}{}", self.problem, mends.join(", or "))
    }

    /// The same, after its place.
    pub fn told(&self, voice: Voice) -> String {
        match &self.place {
            Some(place) => format!("{place}: {}", self.message(voice)),
            None => self.message(voice),
        }
    }
}

impl Warning {
    pub fn needs_confirming(&self) -> bool {
        self.code == Doubt::LikelySlip
    }

    /// The refusal of a request that has this probable mistake and was not confirmed.
    pub fn unconfirmed(self) -> Refusal {
        self.refused_as(Code::NeedsConfirming).mend(Input::Yes.purpose("if it is right"))
    }

    pub fn refused_as(self, code: Code) -> Refusal {
        let Self { problem, field, mends, place, .. } = self;
        Refusal { code, problem, field, mends, place }
    }
}

/// A door's words for a step, where it can be taken there.
pub type Voice = fn(&Step) -> Option<String>;

impl<C> fmt::Display for Remark<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told(Step::advice))
    }
}

/// Gathers refusals, so that all of a file's are listed at once.
#[derive(Debug, Default)]
pub struct Problems(pub Vec<Refusal>);

impl Problems {
    /// The value, or `None` with the refusal noted: at its own place if it has one, else at `place`.
    pub fn note<T>(&mut self, place: &Place, result: Result<T, Refusal>) -> Option<T> {
        let placed =
            |refusal: Refusal| if refusal.place.is_some() { refusal } else { refusal.at(place.clone()) };
        result.map_err(|refusal| self.0.push(placed(refusal))).ok()
    }

    pub fn finish(mut self) -> Result<(), Vec<Refusal>> {
        // It would be said of every cell, and is the fault of none.
        if let Some(closed) = self.0.iter().find(|refusal| refusal.code == Code::SeasonClosed) {
            return Err(vec![Refusal { place: None, ..closed.clone() }]);
        }
        self.0.sort_by(|a, b| a.place.cmp(&b.place));
        self.0.dedup();
        if self.0.is_empty() { Ok(()) } else { Err(self.0) }
    }
}

/// A code, the problem, and any mends. A literal is a format string, and as a mend it is advice.
macro_rules! remark {
    (@ $text:literal) => { format!($text) };
    (@ $other:expr) => { $other };
    ($code:expr, $problem:expr $(, $mend:expr)* $(,)?) => {
        $crate::league::Remark::new($code, $crate::league::remark!(@ $problem))
            $(.mend($crate::league::remark!(@ $mend)))*
    };
}

/// `refusal!(UnknownWeek, "week {week} is not on the schedule", Action::WeekAdd)`
macro_rules! refusal {
    ($code:ident, $($rest:tt)+) => { $crate::league::remark!($crate::league::Code::$code, $($rest)+) };
}

macro_rules! warning {
    ($code:ident, $($rest:tt)+) => { $crate::league::remark!($crate::league::Doubt::$code, $($rest)+) };
}

/// Returns early with a [`refusal!`].
macro_rules! refuse {
    ($($refusal:tt)+) => { return Err($crate::league::refusal!($($refusal)+).into()) };
}

pub(crate) use {refusal, refuse, remark, warning};
