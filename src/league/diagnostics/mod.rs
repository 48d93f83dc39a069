//! Refusals and warnings, as facts. No flag, route or page is named below the interfaces: each interface words a
//! [`Fix`] for itself.

mod codes;
mod fix;
mod place;

use std::fmt;

pub use codes::{Code, WarningCode};
pub use fix::{Action, Fix, Input, Step};
pub use place::{At, Place};

/// Why a command was not accepted.
pub type Refusal = Diagnostic<Code>;
/// What is doubtful about one that was.
pub type Warning = Diagnostic<WarningCode>;

/// Its `Display` has only the advice that holds at every interface.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic<C> {
    pub code: C,
    pub problem: String,
    pub field: Option<FieldAtFault>,
    /// Any one of them will do.
    pub fixes: Vec<Fix>,
    pub place: Option<Box<Place>>,
}

/// The part of a request that is at fault.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FieldAtFault {
    Input(Input),
    /// One of the league's rules, by its key.
    Setting(String),
}

impl Code {
    pub fn because(self, problem: impl ToString) -> Refusal {
        Diagnostic::new(self, problem)
    }
}

impl FieldAtFault {
    pub fn name(&self) -> &str {
        match self {
            Self::Input(input) => input.name(),
            Self::Setting(key) => key,
        }
    }
}

impl<C> Diagnostic<C> {
    pub fn new(code: C, problem: impl ToString) -> Self {
        Self { code, problem: problem.to_string(), field: None, fixes: Vec::new(), place: None }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }

    pub fn about(self, input: Input) -> Self {
        Self { field: Some(FieldAtFault::Input(input)), ..self }
    }

    pub fn fix(mut self, fix: impl Into<Fix>) -> Self {
        self.fixes.push(fix.into());
        self
    }

    /// The problem, and those of its mends that `step_wording` has words for.
    pub fn message(&self, step_wording: StepWording) -> String {
        let setting = match &self.field {
            Some(FieldAtFault::Setting(key)) if self.place.is_none() => format!("{key}: "),
            _ => String::new(),
        };
        let worded = |fix: &Fix| Some(format!("{}{}", fix.lead_in(), step_wording(&fix.step)?));
        let fixes: Vec<_> = self.fixes.iter().filter_map(worded).collect();
        let colon = if fixes.is_empty() { "" } else { ": " };
        format!("{setting}{}{colon}{}", self.problem, fixes.join(", or "))
    }

    /// The same, after its place.
    pub fn told(&self, step_wording: StepWording) -> String {
        match &self.place {
            Some(place) => format!("{place}: {}", self.message(step_wording)),
            None => self.message(step_wording),
        }
    }
}

impl Warning {
    pub fn needs_confirming(&self) -> bool {
        self.code == WarningCode::ProbableMistake
    }

    /// The refusal of a request that has this probable mistake and was not confirmed.
    pub fn unconfirmed(self) -> Refusal {
        self.refused_as(Code::NeedsConfirming).fix(Input::Yes.purpose("if it is right"))
    }

    pub fn refused_as(self, code: Code) -> Refusal {
        let Self { problem, field, fixes, place, .. } = self;
        Refusal { code, problem, field, fixes, place }
    }
}

/// An interface's words for a step, where it can be taken there.
pub type StepWording = fn(&Step) -> Option<String>;

impl<C> fmt::Display for Diagnostic<C> {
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
macro_rules! diagnostic {
    (@ $text:literal) => { format!($text) };
    (@ $other:expr) => { $other };
    ($code:expr, $problem:expr $(, $fix:expr)* $(,)?) => {
        $crate::league::Diagnostic::new($code, $crate::league::diagnostic!(@ $problem))
            $(.fix($crate::league::diagnostic!(@ $fix)))*
    };
}

/// `refusal!(UnknownWeek, "week {week} is not on the schedule", Action::WeekAdd)`
macro_rules! refusal {
    ($code:ident, $($rest:tt)+) => { $crate::league::diagnostic!($crate::league::Code::$code, $($rest)+) };
}

macro_rules! warning {
    ($code:ident, $($rest:tt)+) => { $crate::league::diagnostic!($crate::league::WarningCode::$code, $($rest)+) };
}

/// Returns early with a [`refusal!`].
macro_rules! refuse {
    ($($refusal:tt)+) => { return Err($crate::league::refusal!($($refusal)+).into()) };
}

pub(crate) use {diagnostic, refusal, refuse, warning};
